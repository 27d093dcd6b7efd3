//! boj_6

// judge: time=1s memory=256MB

use problems::math::gcd;
use problems::{numbers, say};

fn main() {
    let v = numbers();
    say!(gcd(v[0], v[1]));
}
