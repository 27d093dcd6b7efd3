# Check the layout against the statement, and put its limits in place of the question marks.
let n: ?..=?         # seen: n 1 to 3
numbers: [?..=?; n]  # seen: numbers 1 to 5
name: text(?, n)     # seen: name "ikm이"
