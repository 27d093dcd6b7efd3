# Build a track from the top left to the bottom right over the zeros. A step costs 100, and a turn
# 500 more. Print the lowest cost. There is always a way, which only the validator knows.
n: 3..=25
repeat n
  row: [0..=1; n]
