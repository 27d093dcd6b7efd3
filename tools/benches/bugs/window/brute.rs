fn main() {
    let mut input = Input::new();
    let (n, goal): (usize, i64) = (input.read(), input.read());
    let a: Vec<i64> = input.list(n);
    let reaches = |&length: &usize| a.windows(length).any(|row| row.iter().sum::<i64>() >= goal);
    println!("{}", (1..=n).find(reaches).unwrap_or(0));
}
