use crate::{answer, assert_refused};

#[allow(dead_code)] // its `main`
#[path = "../../examples/programmers_131703_brute.rs"]
mod brute;
#[allow(dead_code)] // its `main`
#[path = "../../src/bin/programmers_131703.rs"]
mod fast;

const PROGRAM: &str = env!("CARGO_BIN_EXE_programmers_131703");

type Grid = Vec<Vec<i32>>;

fn grid(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> usize) -> Grid {
    let row = |r| (0..columns).map(|c| cell(r, c) as i32 & 1).collect();
    (0..rows).map(row).collect()
}

fn agreed_answer(beginning: &Grid, target: &Grid) -> i32 {
    let expected = brute::solution(beginning.clone(), target.clone());
    let got = fast::solution(beginning.clone(), target.clone());
    assert_eq!(got, expected, "{beginning:?} to {target:?}");
    expected
}

#[test]
fn agrees_with_backtracking_on_every_difference_up_to_4_by_4() {
    for rows in 1..=4 {
        for columns in 1..=4 {
            let zeros = grid(rows, columns, |_, _| 0);
            for bits in 0..1 << (rows * columns) {
                agreed_answer(&zeros, &grid(rows, columns, |r, c| bits >> (r * columns + c)));
            }
        }
    }
}

#[test]
fn agrees_with_backtracking_on_seeded_boards_of_every_shape() {
    let mut state = 131_703_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize
    };
    for rows in 1..=10 {
        for columns in 1..=10 {
            let beginning = grid(rows, columns, |_, _| random());
            let (row_flips, column_flips) = (random(), random());
            let mut target = grid(rows, columns, |r, c| {
                beginning[r][c] as usize ^ row_flips >> r ^ column_flips >> c
            });
            assert_ne!(agreed_answer(&beginning, &target), -1);

            target[random() % rows][random() % columns] ^= 1;
            let unsolvable = agreed_answer(&beginning, &target) == -1;
            assert_eq!(unsolvable, rows > 1 && columns > 1);
        }
    }
}

#[test]
fn takes_loose_input() {
    let input = "\r\n [ [0,0, 0,0] ] \r\n\r\n[[0, 1, 1, 1]]";
    assert_eq!(answer(PROGRAM, input), "2\n");
}

#[test]
fn refuses_malformed_input() {
    for (input, cause) in [
        ("", "expected 2 grids"),
        ("[[0]]\n", "expected 2 grids"),
        ("[[0]]\n[[0]]\n[[0]]\n", "expected 2 grids"),
        ("[0]\n[0]\n", "must look like"),
        ("[[]]\n[[]]\n", "0 or 1"),
        ("[[0]]\n[[2]]\n", "not \"2\""),
        ("[[0 1]]\n[[0 1]]\n", "0 or 1"),
        ("[[0,1],[0]]\n[[0,1],[0]]\n", "differ in length"),
        ("[[0,1]]\n[[0],[1]]\n", "differ in shape"),
    ] {
        assert_refused(PROGRAM, input, cause);
    }
}
