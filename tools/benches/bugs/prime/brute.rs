fn main() {
    let n: u32 = Input::new().read();
    println!("{}", (1..=n).filter(|divisor| n % divisor == 0).count() == 2);
}
