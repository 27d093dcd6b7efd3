use std::collections::VecDeque;

fn main() {
    let mut input = Input::new();
    let n: usize = input.read();
    let walls: Vec<Vec<u8>> = (0..n).map(|_| input.list(n)).collect();
    let mut best = vec![vec![[u32::MAX; 2]; n]; n];
    let mut queue = VecDeque::from([(0, 0, 0, 0), (0, 0, 1, 0)]);
    let mut seen = std::collections::HashSet::new();
    while let Some((y, x, axis, paid)) = queue.pop_front() {
        let (up, left) = (usize::wrapping_sub(y, 1), usize::wrapping_sub(x, 1));
        for (y, x, along) in [(y + 1, x, 0), (y, x + 1, 1), (up, x, 0), (y, left, 1)] {
            let paid = paid + if along == axis { 100 } else { 600 };
            let slot = along;
            if y < n && x < n && walls[y][x] == 0 && paid <= best[y][x][slot] {
                best[y][x][slot] = paid;
                if seen.insert((y, x, along, paid)) {
                    queue.push_back((y, x, along, paid));
                }
            }
        }
    }
    println!("{}", best[n - 1][n - 1].iter().min().unwrap());
}
