fn main() {
    let mut input = Input::new();
    let n: usize = input.read();
    let mut walls: Vec<Vec<u8>> = (0..n).map(|_| input.list(n)).collect();
    let mut waiting = vec![(0, 0)];
    while let Some((y, x)) = waiting.pop() {
        if y < n && x < n && walls[y][x] == 0 {
            walls[y][x] = 2;
            waiting.extend([(y + 1, x), (y, x + 1), (y.max(1) - 1, x), (y, x.max(1) - 1)]);
        }
    }
    assert!(walls[n - 1][n - 1] == 2, "there is no way");
}
