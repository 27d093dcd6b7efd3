# Each counter takes its own time for one person. Print when all the people can be done.
people: 1..=1e9, n: 1..=100_000
times: [1..=1e9; n]
