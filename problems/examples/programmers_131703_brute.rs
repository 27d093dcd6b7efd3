//! Programmers 131703, 2차원 동전 뒤집기, the classic way:
//! <https://school.programmers.co.kr/learn/courses/30/lessons/131703>
//!
//! Order is irrelevant and a second flip undoes the first, so go through the rows and then the
//! columns, try each both ways, and compare with the target once all are decided.
//!
//! O(2^(rows + columns) × rows × columns).

use std::io;
use std::process;

type Grid = Vec<Vec<i32>>;

pub fn solution(mut beginning: Grid, target: Grid) -> i32 {
    search(&mut beginning, &target, 0).unwrap_or(-1)
}

/// The fewest moves to the target that flip only `line` and those after it.
fn search(grid: &mut Grid, target: &Grid, line: usize) -> Option<i32> {
    if line == grid.len() + grid[0].len() {
        return (grid == target).then_some(0);
    }
    let kept = search(grid, target, line + 1);
    flip(grid, line);
    let flipped = search(grid, target, line + 1).map(|moves| moves + 1);
    flip(grid, line);
    kept.into_iter().chain(flipped).min()
}

/// Lines are numbered through the rows first, then the columns.
fn flip(grid: &mut Grid, line: usize) {
    match line.checked_sub(grid.len()) {
        None => grid[line].iter_mut().for_each(|coin| *coin ^= 1),
        Some(column) => grid.iter_mut().for_each(|row| row[column] ^= 1),
    }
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
