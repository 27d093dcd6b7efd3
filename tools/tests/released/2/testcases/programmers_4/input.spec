let n: 1..=100
numbers: [1..=1e9; n]
name: text("a-z이", 1..=10)
