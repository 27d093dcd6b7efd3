fn main() {
    let mut input = Input::new();
    let n = input.read();
    let mut numbers: Vec<String> = input.list(n);
    let mut row = String::new();
    while !numbers.is_empty() {
        let joined = |a: usize, b: usize| [numbers[a].as_str(), &numbers[b]].concat();
        let better = |best, next| if joined(next, best) > joined(best, next) { next } else { best };
        row += &numbers.swap_remove((0..numbers.len()).fold(0, better));
    }
    println!("{:0>1}", row.trim_start_matches('0'));
}
