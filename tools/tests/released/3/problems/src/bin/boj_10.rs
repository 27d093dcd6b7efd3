//! boj_10

// judge: time=1s memory=256MB

fn main() {
    let n = problems::numbers()[0];
    println!("{}", [1, 2, 3][n as usize]);
}
