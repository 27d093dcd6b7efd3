fn solution(example: i64) -> i64 {
    example // replace this example with your answer
}

// The runner calls `solution` with each case's arguments, as the site does. Only Cargo needs this.
fn main() {
    let _ = solution;
}
