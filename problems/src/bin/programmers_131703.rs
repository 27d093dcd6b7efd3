//! Programmers 131703, 2차원 동전 뒤집기:
//! <https://school.programmers.co.kr/learn/courses/30/lessons/131703>
//!
//! A move flips a row or a column of a grid of coins. Find the fewest moves from one grid to another.
//!
//! Flips commute and undo themselves, so a coin changes when its row or its column is flipped, but
//! not both. Suppose the top row stays. Then it dictates which columns flip, the left column
//! dictates which rows flip, and every other coin either agrees or proves the task impossible.
//! Flipping the top row instead reverses each of those choices, so k moves become
//! rows + columns − k, and the smaller of the two is the answer.
//!
//! O(rows × columns). Held against backtracking on every grid up to 4×4 and on seeded ones to 10×10.

use std::io;
use std::process;

type Grid = Vec<Vec<i32>>;

pub fn solution(beginning: Grid, target: Grid) -> i32 {
    let (rows, columns) = (beginning.len(), beginning[0].len());
    let differs = |r: usize, c: usize| beginning[r][c] != target[r][c];
    let flips_column = |c| differs(0, c);
    let flips_row = |r| differs(r, 0) != flips_column(0);

    let agrees = |r, c| differs(r, c) == (flips_row(r) != flips_column(c));
    if !(0..rows).all(|r| (0..columns).all(|c| agrees(r, c))) {
        return -1;
    }
    let moves = (0..rows).filter(|&r| flips_row(r)).count()
        + (0..columns).filter(|&c| flips_column(c)).count();
    moves.min(rows + columns - moves) as i32
}

/// Reads a literal such as `[[0, 1], [1, 0]]`.
fn parse_grid(line: &str) -> Result<Grid, String> {
    let literal: String = line.split_whitespace().collect();
    let rows = literal.strip_prefix("[[").and_then(|s| s.strip_suffix("]]"));
    let rows = rows.ok_or("a grid must look like [[0, 1], [1, 0]]")?;
    let parse_cell = |cell| match cell {
        "0" => Ok(0),
        "1" => Ok(1),
        _ => Err(format!("a cell must be 0 or 1, not {cell:?}")),
    };
    rows.split("],[").map(|row| row.split(',').map(parse_cell).collect()).collect()
}

fn read_grids() -> Result<(Grid, Grid), String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let lines: Vec<&str> = input.lines().filter(|s| !s.trim().is_empty()).collect();
    if lines.len() != 2 {
        return Err(format!("expected 2 grids, one a line, not {}", lines.len()));
    }
    let (beginning, target) = (parse_grid(lines[0])?, parse_grid(lines[1])?);
    let ragged = |grid: &Grid| grid.iter().any(|row| row.len() != grid[0].len());
    if ragged(&beginning) || ragged(&target) {
        return Err("the rows of a grid differ in length".into());
    }
    if (beginning.len(), beginning[0].len()) != (target.len(), target[0].len()) {
        return Err("the two grids differ in shape".into());
    }
    Ok((beginning, target))
}

fn main() {
    let (beginning, target) = read_grids().unwrap_or_else(|error| {
        eprintln!("bad input: {error}");
        process::exit(1)
    });
    println!("{}", solution(beginning, target));
}
