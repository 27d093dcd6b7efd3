# Check the layout against the statement, and put its limits in place of the question marks.
n: ?..=?       # seen: n 3
a: [?..=?; n]  # seen: a 1 to 3
