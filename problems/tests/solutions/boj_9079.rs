use crate::{answer, assert_refused};

#[allow(dead_code)] // its `main`
#[path = "../../examples/boj_9079_brute.rs"]
mod brute;

const PROGRAM: &str = env!("CARGO_BIN_EXE_boj_9079");

#[test]
fn agrees_with_the_search_on_all_boards() {
    let (mut input, mut expected) = (String::from("512\n"), String::new());
    for board in 0..512 {
        for coin in 0..9 {
            input.push(if board >> coin & 1 == 1 { 'T' } else { 'H' });
            input.push(if coin % 3 == 2 { '\n' } else { ' ' });
        }
        expected += &format!("{}\n", brute::search(board));
    }
    assert_eq!(answer(PROGRAM, &input), expected);
}

#[test]
fn the_reference_has_the_known_spread_of_answers() {
    let boards_with = |moves| (0..512).filter(|&b| brute::search(b) == moves).count();
    let spread = [-1, 0, 1, 2, 3, 4].map(boards_with);
    assert_eq!(spread, [384, 2, 16, 44, 48, 18]);
}

#[test]
fn takes_loose_input() {
    let input = "\r\n 2 \r\n\r\nHTT\r\nh t t\r\n\r\nT\tH  H\r\nthh\nHHH\nHHH";
    assert_eq!(answer(PROGRAM, input), "2\n-1\n");
}

#[test]
fn refuses_malformed_input() {
    for (input, cause) in [
        ("", "number of boards"),
        ("HHH\nHHH\nHHH\n", "number of boards"),
        ("2\nHHH\nHHH\nHHH\n", "expected 2 × 3 rows, found 3"),
        ("1\nHHH\nHHH\nHHH\nHHH\n", "found 4"),
        ("18446744073709551615\n", "found 0"),
        ("1\nHHH\nH X H\nHHH\n", "H X H"),
        ("1\nHH\nHHHH\nHHH\n", "three coins"),
        ("1\n앞\nHHH\nHHH\n", "three coins"),
    ] {
        assert_refused(PROGRAM, input, cause);
    }
}
