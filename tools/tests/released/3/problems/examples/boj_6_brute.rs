fn main() {
    let v = problems::numbers();
    println!("{}", (1..=v[0]).rev().find(|d| v[0] % d == 0 && v[1] % d == 0).unwrap());
}
