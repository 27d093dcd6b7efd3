fn main() {
    let mut input = Input::new();
    let (n, goal): (usize, i64) = (input.read(), input.read());
    let a: Vec<i64> = input.list(n);
    let none = n + 1;
    let (mut best, mut start, mut sum) = (none, 0, 0);
    for end in 0..n {
        sum += a[end];
        while sum >= goal {
            best = best.min(end + 1 - start);
            sum -= a[start];
            start += 1;
        }
    }
    println!("{}", if best == none { 0 } else { best });
}
