fn main() {
    let mut input = Input::new();
    let (people, n): (i64, usize) = (input.read(), input.read());
    let times: Vec<i64> = input.list(n);
    let (mut low, mut high) = (1, people * times.iter().max().unwrap());
    while low < high {
        let middle = (low + high) / 2;
        let done: i64 = times.iter().map(|time| (middle / time).min(people)).sum();
        (low, high) = if done >= people { (low, middle) } else { (middle + 1, high) };
    }
    println!("{low}");
}
