//! In plain text, 10<sup>5</sup> has become `105`.

use super::{Passage, Section};

/// Restores each sure power, and writes `?` for each number that may be one.
pub fn repair(passage: &mut Passage, repairs: &mut Vec<String>) {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut text, mut rest) = (String::new(), passage.text.as_str());
    let mut is_marked = false;
    while let Some(start) = rest.find(is_digit) {
        text += &rest[..start];
        is_marked ^= rest[..start].matches(['$', '`']).count() % 2 == 1;
        let number;
        (number, rest) = rest[start..]
            .split_at(rest[start..].len() - rest[start..].trim_start_matches(is_digit).len());
        let is_whole =
            !is_marked && !text.ends_with(['^', '_', '.', '"']) && !rest.starts_with('^');
        let (true, Some((base, exponent))) = (is_whole, split(number)) else {
            text += number;
            continue;
        };
        let follows_sign = text.trim_end().ends_with(['≤', '<', '*']);
        let is_sure = match (base, exponent) {
            (10, 3..=9 | 12..=18) => follows_sign || passage.section != Section::Story,
            (2, 31 | 32 | 63 | 64) => rest.trim_start().starts_with('-') || text.ends_with('-'),
            _ => false,
        };
        let power = format!("{base}^{exponent}");
        text += if is_sure { &power } else { "?" };
        let repair = match is_sure {
            true => format!("`{number}` was read as {power}"),
            false => format!("`{number}` may be {power}, so it was not read"),
        };
        if !repairs.contains(&repair) {
            repairs.push(repair);
        }
    }
    passage.text = text + rest;
}

/// The base and the exponent, if a statement is likely to have that power.
fn split(number: &str) -> Option<(u32, u32)> {
    let base = if number.starts_with("10") { 10 } else { 2 };
    let digits =
        number.strip_prefix(&base.to_string()).filter(|digits| !digits.starts_with('0'))?;
    let exponent = digits.parse().ok()?;
    let is_likely = match base {
        10 => {
            (2..=20).contains(&exponent)
                || exponent % 10 == 0 && digits.trim_end_matches('0').len() == 1
        }
        _ => (10..=64).contains(&exponent) && ![50, 55, 56].contains(&exponent),
    };
    is_likely.then_some((base, exponent))
}
