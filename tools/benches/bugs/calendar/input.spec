# Print which day of its year the date is.
year: 1..=9999, month: 1..=12, day: 1..=28
