const FAR: i64 = 1 << 40;

fn main() {
    let mut input = Input::new();
    let (n, m): (usize, usize) = (input.read(), input.read());
    let mut best = vec![vec![FAR; n]; n];
    for _ in 0..m {
        let (a, b, fare): (usize, usize, i64) = (input.read(), input.read(), input.read());
        best[a - 1][b - 1] = fare.min(best[a - 1][b - 1]);
    }
    for first in 0..n {
        for second in 0..n {
            for third in 0..n {
                let (via, a, b) = (first, second, third);
                best[a][b] = best[a][b].min(best[a][via] + best[via][b]);
            }
        }
    }
    for (a, row) in best.iter().enumerate() {
        let fare = |b: usize| if a == b || row[b] == FAR { 0 } else { row[b] };
        println!("{}", (0..n).map(|b| fare(b).to_string()).collect::<Vec<_>>().join(" "));
    }
}
