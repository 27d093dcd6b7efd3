fn main() {
    let mut input = Input::new();
    let (n, m): (usize, usize) = (input.read(), input.read());
    let buses: Vec<Vec<usize>> = (0..m).map(|_| input.list(3)).collect();
    for start in 1..=n {
        let mut best = vec![None; n + 1];
        best[start] = Some(0);
        let mut before = Vec::new();
        while before != best {
            before = best.clone();
            for bus in &buses {
                let offers = [best[bus[1]], best[bus[0]].map(|paid| paid + bus[2])];
                best[bus[1]] = offers.into_iter().flatten().min();
            }
        }
        let fares: Vec<_> = best[1..].iter().map(|fare| fare.unwrap_or(0).to_string()).collect();
        println!("{}", fares.join(" "));
    }
}
