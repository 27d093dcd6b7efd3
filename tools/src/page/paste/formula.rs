//! A browser copies each of AtCoder's formulas twice: with one symbol a line, and then as it looks.

use super::lines::{self, split_first};

/// A formula is looked for over this many lines.
const REACH: usize = 100;

/// Where the first formula's sentence starts, if the formula is above the first line of prose.
pub fn first_sentence(body: &str, first_prose: Option<usize>) -> Option<usize> {
    let first = split_first(body).0;
    // The output keeps its first line.
    let above = |offset: usize| body[first.len() + 1..offset].split_inclusive('\n').rev();
    let is_broken_off = |line: &str| line.ends_with(' ') && !first.ends_with(' ');
    let below_first = lines::with_offsets(body).skip(1);
    let mut up_to_prose =
        below_first.take_while(|&(offset, _)| offset <= first_prose.unwrap_or(offset));
    let formula = up_to_prose.find_map(|(offset, line)| {
        let has_words = Some(offset) == first_prose || is_broken_off(line) && has_letters(line);
        // Elsewhere, a line that repeats those above it is the output's own.
        if !(has_words || is_broken_off(line) || line.contains('=')) {
            return None;
        }
        let starts = above(offset).take(REACH).scan(offset, |start, line| {
            *start -= line.len();
            Some(*start)
        });
        let is_first_copy = |&start: &usize| opens_with(&body[offset..], &body[start..offset]);
        starts.skip(if has_words { 0 } else { 1 }).filter(is_first_copy).last()
    })?;
    // As in `Initially, ` or `A size-`.
    let opens_sentence = |line: &&str| {
        has_letters(line)
            && (is_broken_off(split_first(line).0) || line.contains(' ') && line.ends_with("-\n"))
    };
    Some(formula - above(formula).next().filter(opens_sentence).map_or(0, str::len))
}

fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

/// The text starts with the second copy of these symbols.
fn opens_with(mut text: &str, symbols: &str) -> bool {
    // The line breaks at the first subscript or power, and freely after that.
    let mut is_broken = false;
    for symbol in symbols.lines().map(str::trim) {
        is_broken |= text.starts_with(" \n");
        let rest = if is_broken { text.trim_start() } else { text }.strip_prefix(symbol);
        let is_word = symbol.len() > 1 && symbol.starts_with(|c: char| c.is_ascii_uppercase());
        let is_digit = |c: char| c.is_ascii_digit();
        match rest.filter(|rest| !(symbol.ends_with(is_digit) && rest.starts_with(is_digit))) {
            Some(rest) if !symbol.is_empty() && !is_word => text = rest,
            _ => return false,
        }
    }
    // `1st` is no copy of `1`.
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    !(symbols.trim_end().ends_with(is_in_word) && text.starts_with(is_in_word))
}
