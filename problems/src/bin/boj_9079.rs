//! BOJ 9079, 동전 게임: <https://www.acmicpc.net/problem/9079>
//!
//! A move flips a row, a column or a diagonal of a 3×3 board of coins. Find the fewest moves that
//! leave all nine alike.
//!
//! Flips commute and undo themselves, so order is irrelevant and no move is worth making twice:
//! only the 2⁸ sets of moves matter. A set solves exactly two boards, the one whose tails it flips
//! and the one whose heads it flips. One pass over the sets therefore answers every board.
//!
//! O(2⁸ × 8) for the table, then O(1) a board. Held against a breadth-first search on all 512.

// judge: time=1s memory=128MB

use std::io;
use std::process;

/// One bit a coin, set for tails. Each octal digit is a row.
type Board = usize;

const ALL: Board = 0o777;
const MOVES: [Board; 8] = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];

/// The fewest moves for each board, or -1 where no set of moves solves it.
pub fn fewest_moves() -> [i32; ALL + 1] {
    let mut fewest = [-1; ALL + 1];
    for set in 0..=u8::MAX {
        let chosen = (0..MOVES.len()).filter(|i| set >> i & 1 == 1);
        let flipped = chosen.fold(0, |board, i| board ^ MOVES[i]);
        let count = set.count_ones() as i32;
        if fewest[flipped] == -1 || count < fewest[flipped] {
            fewest[flipped] = count;
            fewest[flipped ^ ALL] = count;
        }
    }
    fewest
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
    let fewest = fewest_moves();
    for board in boards {
        println!("{}", fewest[board]);
    }
}
