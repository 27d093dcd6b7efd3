fn main() {
    let mut input = Input::new();
    let (n, wanted): (usize, i64) = (input.read(), input.read());
    let lengths: Vec<i64> = input.list(n);
    let (mut low, mut high) = (0, *lengths.iter().max().unwrap());
    while low < high {
        let middle = (low + high + 1) / 2;
        if lengths.iter().map(|length| length / middle).sum::<i64>() >= wanted {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    println!("{low}");
}
