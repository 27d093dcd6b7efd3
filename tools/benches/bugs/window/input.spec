# Print the fewest numbers in a row whose sum reaches the goal, or else 0.
n: 10..=100_000, goal: 1..=1e8
a: [1..=10_000; n]
