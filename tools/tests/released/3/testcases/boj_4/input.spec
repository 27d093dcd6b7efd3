# Read from the statement by the runner. Check it, and then delete this line.
n: 1..=100_000
a: [-1e9..=1e9; n]
# unread: The answer always exists.
