//! A browser copies each of AtCoder's formulas twice: with one symbol a line, and then as it looks.

use crate::page::paste::marked::FORMULA;

/// A formula has at most this many symbols, each of at most this many bytes.
pub const REACH: usize = 100;
const LONGEST_SYMBOL: usize = 30;

/// Puts each formula's TeX in place of its two copies.
pub fn undo(text: &str) -> String {
    if !text.contains("Constraints\n") && !text.contains("制約\n") {
        return text.into();
    }
    // KaTeX draws this sign as a stroke and `=`.
    let text = text.replace("\n\u{E020}\n=", "≠");
    let (mut single, mut rest) = (String::new(), text.as_str());
    while !rest.is_empty() {
        if let Some((tex, after)) = formula(rest) {
            single += &format!("{FORMULA}{tex}{FORMULA}");
            rest = after;
        }
        let line;
        (line, rest) = rest.split_at(rest.find('\n').map_or(rest.len(), |end| end + 1));
        single += line;
    }
    single
}

/// The longest formula that the text starts with, and what follows its two copies.
pub fn formula(text: &str) -> Option<(String, &str)> {
    // A section's first sentence may start with its heading.
    if text.starts_with("Input\n") || text.starts_with("入力\n") || text.starts_with("Output\n") {
        return None;
    }
    let lines = text.split_inclusive('\n').take(REACH);
    let (mut end, mut longest) = (0, None);
    for line in lines.take_while(|line| (2..=LONGEST_SYMBOL).contains(&line.len())) {
        end += line.len();
        let (symbols, rest) = text.split_at(end);
        // Nothing marks the start of a sum or a fraction that opens the formula.
        let found = [1, 2].into_iter().find_map(|depth| second_copy(symbols, rest, depth));
        longest = found.or(longest);
    }
    longest
}

/// Scripts, fractions and sums are stacks of rows. Each starts with ` \n` and ends with `\n `.
fn second_copy<'a>(symbols: &str, mut rest: &'a str, depth: usize) -> Option<(String, &'a str)> {
    let mut stacks = vec![vec![String::new()]; depth];
    let mut left = symbols.chars().filter(|&c| is_seen(c)).count();
    while left > 0 || stacks.len() > 1 {
        let end = ["\n\n ", "\n "].into_iter().find(|end| rest.starts_with(end));
        let c = rest.chars().next()?;
        let mut length = c.len_utf8();
        if let Some(end) = end {
            let rows = stacks.pop()?;
            let row = stacks.last_mut()?.last_mut()?;
            *row += &stacked(&rows, row, end == "\n ")?;
            length = end.len();
        } else if rest.starts_with(" \n") {
            stacks.push(vec![String::new()]);
            length = 2;
        } else if c == '\n' {
            stacks.get_mut(1..)?.last_mut().filter(|rows| rows.len() < 3)?.push(String::new());
        } else {
            left = left.checked_sub(usize::from(is_seen(c)))?;
            if c != ' ' && !symbols.contains(c) {
                return None;
            }
            let row = stacks.last_mut()?.last_mut()?;
            if " {}&".contains(c) {
                row.push('\\');
            }
            row.push(c);
        }
        rest = &rest[length..];
    }
    let tex = stacks.pop()?.pop()?;
    let in_order = |text: &str| text.replace(|c| !is_seen(c) || "\\{}()/^_".contains(c), "");
    let is_digit = |c: char| c.is_ascii_digit();
    let is_cut = tex.ends_with(is_digit) && rest.starts_with(is_digit);
    let has_base = tex.starts_with(|c| c != '_' && c != '^');
    (has_base && !is_cut && in_order(&tex) == in_order(symbols)).then_some((tex, rest))
}

/// The rows come from the bottom up.
fn stacked(rows: &[String], before: &str, is_raised: bool) -> Option<String> {
    let has_base = before.ends_with(|c: char| c.is_alphabetic() || c == '∑');
    Some(match rows {
        [power] if is_raised => format!("^{{{power}}}"),
        [index] => format!("_{{{index}}}"),
        [index, power] if has_base => format!("_{{{index}}}^{{{power}}}"),
        [below, above] => format!("({above})/({below})"),
        [from, sign, to] => format!("{sign}_{{{from}}}^{{{to}}}"),
        _ => return None,
    })
}

/// The first copy has a mark after a function's name.
fn is_seen(c: char) -> bool {
    !c.is_whitespace() && c != '\u{2061}'
}
