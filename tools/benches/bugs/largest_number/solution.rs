fn main() {
    let mut input = Input::new();
    let n = input.read();
    let mut numbers: Vec<String> = input.list(n);
    numbers.sort_by_cached_key(|number| number.repeat(12 / number.len()));
    numbers.reverse();
    println!("{}", if numbers[0] == "0" { "0".into() } else { numbers.concat() });
}
