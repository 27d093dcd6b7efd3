//! BOJ 9079, 동전 게임, the classic way: <https://www.acmicpc.net/problem/9079>
//!
//! The 512 boards are the nodes of a graph and the eight moves are its edges. A breadth-first
//! search from the given board meets a uniform one after the fewest moves, if it ever does.
//!
//! O(2⁹ × 8) a board.

use std::collections::VecDeque;
use std::io;
use std::process;

/// One bit a coin, set for tails, row by row.
type Board = usize;

const ALL: Board = (1 << 9) - 1;
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The fewest moves that leave all coins alike, or -1.
pub fn search(start: Board) -> i32 {
    let mut seen = [false; ALL + 1];
    seen[start] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((board, moves)) = queue.pop_front() {
        if board == 0 || board == ALL {
            return moves;
        }
        for line in LINES {
            let next = line.iter().fold(board, |board, coin| board ^ 1 << coin);
            if !seen[next] {
                seen[next] = true;
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
}

fn parse_row(line: &str) -> Result<Board, String> {
    let coins = line.split_whitespace().collect::<String>().to_uppercase();
    if coins.len() != 3 || coins.contains(|coin| coin != 'H' && coin != 'T') {
        return Err(format!("{line:?} is not a row of three coins, H or T"));
    }
    let push = |row, coin| row << 1 | Board::from(coin == 'T');
    Ok(coins.chars().fold(0, push))
}

fn read_boards() -> Result<Vec<Board>, String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let mut lines = input.lines().map(str::trim).filter(|line| !line.is_empty());
    let count = lines.next().and_then(|line| line.parse::<usize>().ok());
    let count = count.ok_or("the first line must be the number of boards")?;
    let rows = lines.map(parse_row).collect::<Result<Vec<_>, _>>()?;
    let found = rows.len();
    if count.checked_mul(3) != Some(found) {
        return Err(format!("expected {count} × 3 rows, found {found}"));
    }
    let join = |rows: &[Board]| rows[0] << 6 | rows[1] << 3 | rows[2];
    Ok(rows.chunks(3).map(join).collect())
}

fn main() {
    let boards = read_boards().unwrap_or_else(|error| {
        eprintln!("bad input: {error}");
        process::exit(1)
    });
    for board in boards {
        println!("{}", search(board));
    }
}
