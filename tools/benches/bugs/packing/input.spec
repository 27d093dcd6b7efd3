# A run of two or more equal letters is packed as its length and the letter, as in `3a`.
# Print the length of the packed word.
word: text("a-z", 1..=1000)
