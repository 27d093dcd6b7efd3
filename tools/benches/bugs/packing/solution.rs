fn digits(run: usize) -> usize {
    match run {
        1 => 0,
        2..=9 => 1,
        10..=99 => 2,
        100..=999 => 3,
        _ => 4,
    }
}

fn main() {
    let word = Input::new().word().as_bytes();
    let runs = word.chunk_by(|a, b| a == b);
    println!("{}", runs.map(|run| digits(run.len()) + 1).sum::<usize>());
}
