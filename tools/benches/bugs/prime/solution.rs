fn main() {
    let n: u32 = Input::new().read();
    let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31];
    println!("{}", n > 1 && primes.iter().all(|&prime| n == prime || n % prime != 0));
}
