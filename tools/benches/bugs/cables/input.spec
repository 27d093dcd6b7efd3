# Cut the cables into at least `wanted` pieces of one whole length. Print the longest, or else 0.
n: 1..=10_000, wanted: 1..=1e6
repeat n
  length: 1..=2^31 - 1
