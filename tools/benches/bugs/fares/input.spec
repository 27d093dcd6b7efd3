# Each bus goes one way. Print the cheapest fare from each town to each town, or else 0.
n: 2..=100, m: 1..=100_000
repeat m
  a: 1..=n, b: 1..=n, fare: 1..=100_000
  where a != b
