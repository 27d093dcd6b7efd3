use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

fn main() {
    let mut input = Input::new();
    let n: i32 = input.read();
    let cells: Vec<u8> = input.list((n * n) as usize);
    let is_open = |y, x| 0 <= y && y < n && 0 <= x && x < n && cells[(y * n + x) as usize] == 0;
    // Each move is a whole straight stretch, and pays for the turn before it.
    let mut heap = BinaryHeap::from([Reverse((-500, 0, 0))]);
    let mut done = HashSet::new();
    while let Some(Reverse((paid, y, x))) = heap.pop() {
        if (y, x) == (n - 1, n - 1) {
            return println!("{paid}");
        }
        if !done.insert((y, x)) {
            continue;
        }
        for (dy, dx) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            for steps in (1..).take_while(|steps| is_open(y + dy * steps, x + dx * steps)) {
                heap.push(Reverse((paid + 500 + 100 * steps, y + dy * steps, x + dx * steps)));
            }
        }
    }
}
