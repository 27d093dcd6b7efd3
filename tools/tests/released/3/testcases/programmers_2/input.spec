# Read from the statement by the runner. Check it, and then delete this line.
numbers: [?..=?; 1..=?]
name: text(?, 1..=?)
