//! Compares an output with the expected one, streaming both.
//!
//! Every mode compares tokens. `lines` also wants the same whitespace between them.

mod scanner;

use std::io::{self, BufRead, BufReader};

use crate::basics::error::{At, Result};
use crate::basics::json::{self, Value};
use crate::running::scratch::DataFile;

pub use scanner::Place;
use scanner::Scanner;

#[derive(Clone, Copy)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Lines,
    Tokens,
    Json,
}

impl Comparison {
    pub fn exact(mode: Mode) -> Self {
        Self { mode, tolerance: None, ignore_case: false }
    }
}

/// The first place at which the two differ, on each side.
pub struct Difference {
    pub expected: Place,
    pub got: Place,
    /// The output ended there, with more expected.
    pub cut_short: bool,
    /// One of the two tokens is a number with a fraction.
    pub fractional: bool,
}

pub fn compare(
    expected: &DataFile,
    got: &DataFile,
    rules: Comparison,
) -> Result<Option<Difference>> {
    let open = |data| DataFile::rewound(data).map(BufReader::new);
    if identical(open(expected)?, open(got)?).at("compare with", &expected.path)? {
        return Ok(None);
    }
    first_difference(open(expected)?, open(got)?, rules).at("compare with", &expected.path)
}

fn identical(mut a: impl BufRead, mut b: impl BufRead) -> io::Result<bool> {
    loop {
        let (x, y) = (a.fill_buf()?, b.fill_buf()?);
        let common = x.len().min(y.len());
        if common == 0 || x[..common] != y[..common] {
            return Ok(x == y);
        }
        a.consume(common);
        b.consume(common);
    }
}

fn first_difference<R: BufRead>(
    expected: R,
    got: R,
    rules: Comparison,
) -> io::Result<Option<Difference>> {
    let [mut expected, mut got] =
        [expected, got].map(|side| Scanner::new(side, rules.mode == Mode::Json));
    loop {
        expected.advance()?;
        got.advance()?;
        if expected.token.is_empty() && got.token.is_empty() {
            return Ok(None);
        }
        let same_spacing = match rules.mode {
            Mode::Lines => expected.gap == got.gap,
            _ => expected.continues == got.continues,
        };
        if !same_spacing || !same_token(&expected.token, &got.token, rules) {
            return Ok(Some(Difference {
                expected: place_to_show(&expected, &got, rules.mode),
                got: place_to_show(&got, &expected, rules.mode),
                cut_short: got.token.is_empty(),
                fractional: is_fraction(&expected.token) || is_fraction(&got.token),
            }));
        }
    }
}

/// Where a reader should look in `side` to see how it differs from `other`.
fn place_to_show<R>(side: &Scanner<R>, other: &Scanner<R>, mode: Mode) -> Place {
    let Place { line, column } = side.place;
    let has_ended = side.token.is_empty();
    let other_is_earlier = !other.token.is_empty() && other.place.line < line;
    // By lines, both sides show one line: the first at which either has a token.
    if mode == Mode::Lines && (has_ended || other_is_earlier) {
        return other.place;
    }
    if has_ended && other.place.line != line {
        return Place { line: line + 1, column: 0 };
    }
    let same_bytes = side.token.iter().zip(&other.token).take_while(|(a, b)| a == b).count();
    Place { line, column: column + same_bytes as u64 }
}

fn is_fraction(token: &[u8]) -> bool {
    token.contains(&b'.') && str::from_utf8(token).ok().and_then(number).is_some()
}

fn same_token(expected: &[u8], got: &[u8], rules: Comparison) -> bool {
    if expected == got {
        return true;
    }
    let (Ok(expected), Ok(got)) = (str::from_utf8(expected), str::from_utf8(got)) else {
        return false;
    };
    if rules.mode == Mode::Json
        && let (Ok(expected), Ok(got)) = (json::parse(expected), json::parse(got))
    {
        return same_value(&expected, &got, rules);
    }
    same_text(expected, got, rules) || close(expected, got, rules)
}

fn same_value(expected: &Value, got: &Value, rules: Comparison) -> bool {
    match (expected, got) {
        (Value::Number(a), Value::Number(b)) => {
            exact(a).is_some_and(|a| Some(a) == exact(b)) || a == b || close(a, b, rules)
        }
        (Value::String(a), Value::String(b)) => same_text(a, b, rules),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b, rules))
        }
        (Value::Object(a), Value::Object(b)) => {
            let [a, b] = [a, b].map(|members| {
                let mut sorted = Vec::from_iter(members);
                sorted.sort_by_key(|(key, _)| key);
                sorted
            });
            a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && same_value(&a.1, &b.1, rules))
        }
        _ => expected == got,
    }
}

fn same_text(expected: &str, got: &str, rules: Comparison) -> bool {
    expected == got || rules.ignore_case && expected.to_lowercase() == got.to_lowercase()
}

fn close(expected: &str, got: &str, rules: Comparison) -> bool {
    let (Some(tolerance), Some(expected), Some(got)) =
        (rules.tolerance, number(expected), number(got))
    else {
        return false;
    };
    let scale = expected.abs().max(1.0);
    // Reading decimals rounds them, which must not fail a difference of exactly the tolerance.
    let rounding = (4.0 * f64::EPSILON).min(tolerance * 1e-3);
    tolerance > 0.0 && (expected - got).abs() <= (tolerance + rounding) * scale
}

/// `NaN` and `inf` are words, not numbers.
fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A JSON number as its sign, its significant digits and their power of ten.
fn exact(number: &str) -> Option<(bool, String, i64)> {
    let (mantissa, power) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{}{fraction}", whole.trim_start_matches('-'));
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    let power = i64::from(power.parse::<i32>().ok()?) + zeros as i64 - fraction.len() as i64;
    Some(match digits.trim_matches('0') {
        "" => Default::default(),
        significant => (whole.starts_with('-'), significant.into(), power),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::random::Random;

    fn agree(expected: &str, got: &str, mode: Mode) -> bool {
        let rules = Comparison::exact(mode);
        first_difference(expected.as_bytes(), got.as_bytes(), rules).unwrap().is_none()
    }

    #[test]
    fn streaming_agrees_with_the_plain_definitions() {
        let lines = |text: &str| {
            text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        };
        let mut random = Random::new(7);
        for _ in 0..100_000 {
            let [a, b] =
                [(); 2].map(|()| random.text(&["1", "1", "2", " ", "\t", "\n", "\r\n"], 5));
            assert_eq!(agree(&a, &b, Mode::Lines), lines(&a) == lines(&b), "{a:?} {b:?}");
            let same_words = a.split_whitespace().eq(b.split_whitespace());
            assert_eq!(agree(&a, &b, Mode::Tokens), same_words, "{a:?} {b:?}");
        }
    }

    #[test]
    fn json_agrees_with_parsing_both_sides() {
        let mut random = Random::new(8);
        for _ in 0..20_000 {
            let [a, b] = [(); 2].map(|()| json::arbitrary::any_value(&mut random, 2));
            assert_eq!(agree(&a.to_string(), &b.to_string(), Mode::Json), a == b, "{a} {b}");
            assert!(agree(&format!("[{a},{b}]"), &format!(" [ {a}\n, {b} ]\n"), Mode::Json));
        }
    }

    #[test]
    fn json_compares_values_and_not_their_spelling() {
        for (expected, got, same) in [
            ("5", "5.0", true),
            ("[0, 1200]", "[-0.0,1.2e3]", true),
            (r#"{"a": 1, "b": [2]}"#, r#"{"b":[2.0],"a":1}"#, true),
            (r#""한 글""#, r#""\ud55c \uae00""#, true),
            ("9007199254740993", "9007199254740992", false),
            ("5", r#""5""#, false),
            (r#""a b""#, r#""a  b""#, false),
            ("[1,2]", "[1 2]", false),
            ("[1,2]", "[1,2] 3", false),
            ("10", "1", false),
        ] {
            assert_eq!(agree(expected, got, Mode::Json), same, "{expected} {got}");
        }
    }

    #[test]
    fn a_token_that_comes_in_pieces_is_still_one_token() {
        let piece = "x".repeat(256 << 10);
        for mode in [Mode::Lines, Mode::Tokens, Mode::Json] {
            assert!(agree(&format!("{piece}y\n"), &format!("{piece}y "), mode));
            assert!(!agree(&format!("{piece}y"), &format!("{piece} y"), mode));
        }
    }
}
