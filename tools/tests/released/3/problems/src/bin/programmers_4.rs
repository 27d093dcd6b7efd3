//! programmers_4

fn solution(numbers: Vec<i64>, name: String) -> String {
    format!("{name}{}", numbers.iter().sum::<i64>())
}

fn main() {}
