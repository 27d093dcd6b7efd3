# Print whether n is a prime.
n: 1..=1000
