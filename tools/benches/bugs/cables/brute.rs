fn main() {
    let mut input = Input::new();
    let (n, wanted): (usize, u64) = (input.read(), input.read());
    let lengths: Vec<u64> = input.list(n);
    let mut best = 0;
    for bit in (0..31).rev() {
        let piece = best | 1 << bit;
        if lengths.iter().map(|length| length / piece).sum::<u64>() >= wanted {
            best = piece;
        }
    }
    println!("{best}");
}
