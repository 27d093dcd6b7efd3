//! Checks that an input keeps the statement's promises. A failed `assert!` rejects the input.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut number = || -> i64 { words.next().expect("the input ends early").parse().unwrap() };

    let count = number();
    let numbers: Vec<i64> = (0..count).map(|_| number()).collect();
    assert!(numbers.contains(&1), "no number is 1");
    todo!("judge: replace this example with the promises of your problem")
}
