# A sandwich takes the layers of the recipe. You have some of A, B and C, and can buy more at
# their prices. Print the most sandwiches that you can make.
recipe: text("ABC", 1..=100)
have_a: 1..=100, have_b: 1..=100, have_c: 1..=100
price_a: 1..=100, price_b: 1..=100, price_c: 1..=100
money: 1..=1e12
