fn main() {
    let v: Vec<i128> = Input::new().list(6);
    if v[..3] == v[3..] {
        return println!("-1");
    }
    // By Heron's rule, this is 16 times the squared area between the centres and a shared point.
    let (a, b, c) = ((v[0] - v[3]).pow(2) + (v[1] - v[4]).pow(2), v[2].pow(2), v[5].pow(2));
    let area = 2 * (a * b + b * c + c * a) - (a * a + b * b + c * c);
    println!("{}", area.signum() + 1);
}
