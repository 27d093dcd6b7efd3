//! A browser copies each of AtCoder's formulas twice: with one symbol a line, and then as it looks.

use super::lines::split_first;

/// A formula is looked for over this many lines.
const REACH: usize = 100;

/// Where the first formula starts, if that is above the first line that reads as prose.
pub fn first_copy(body: &str, first_prose: usize) -> Option<usize> {
    let first = split_first(body).0;
    // The output keeps its first line.
    let above = body.get(first.len() + 1..first_prose)?;
    let mut lines: Vec<&str> = above.split_inclusive('\n').rev().take(REACH).collect();
    lines.reverse();
    let mut offset = first_prose - lines.iter().map(|line| line.len()).sum::<usize>();
    for end in 1..=lines.len() {
        offset += lines[end - 1].len();
        let line = split_first(&body[offset..]).0;
        // Elsewhere, a line that repeats those above it is an output's own.
        let is_broken_off = line.ends_with(' ') && !first.ends_with(' ');
        if offset == first_prose || is_broken_off || line.contains('=') {
            let mut endings = (0..end).map(|start| &lines[start..end]);
            if let Some(symbols) = endings.find(|symbols| opens_with(&body[offset..], symbols)) {
                return Some(offset - symbols.iter().map(|line| line.len()).sum::<usize>());
            }
        }
    }
    None
}

/// The text starts with the second copy of these symbols.
fn opens_with(mut text: &str, symbols: &[&str]) -> bool {
    // The line breaks at the first subscript or power, and freely after that.
    let mut is_broken = false;
    for symbol in symbols.iter().map(|line| line.trim()) {
        is_broken |= text.starts_with(" \n");
        let rest = if is_broken { text.trim_start() } else { text }.strip_prefix(symbol);
        let is_word = symbol.len() > 1 && symbol.starts_with(|c: char| c.is_ascii_uppercase());
        let is_digit = |c: char| c.is_ascii_digit();
        match rest.filter(|rest| !(symbol.ends_with(is_digit) && rest.starts_with(is_digit))) {
            Some(rest) if !symbol.is_empty() && !is_word => text = rest,
            _ => return false,
        }
    }
    !text.starts_with(|c: char| c.is_ascii_alphanumeric())
}
