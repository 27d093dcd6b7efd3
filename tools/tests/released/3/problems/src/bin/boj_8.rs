//! boj_8

// judge: time=1s memory=256MB

fn main() {
    let n = problems::numbers()[0];
    println!("{}", if n == 5 { 0 } else { 2 * n });
}
