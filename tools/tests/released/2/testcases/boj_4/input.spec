# 수의 합
n: 1..=100
a: [1..=1e9; n]
where distinct(a) && ascending(a)
