numbers: [1..=9; 1..=5]
name: text("a-z", 1..=5)
