# Print how many points two circles share, or -1 if there is no end to them.
x1: -10_000..=10_000, y1: -10_000..=10_000, r1: 1..=10_000
x2: -10_000..=10_000, y2: -10_000..=10_000, r2: 1..=10_000
