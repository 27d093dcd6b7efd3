# Write all the numbers in a row, in any order. Print the largest number that this can give.
n: 1..=100_000
a: [0..=1000; n]
