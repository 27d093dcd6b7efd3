//! Gives a line's formulas, signs and numbers one spelling.

use super::tex;
use crate::page::paste::marked::{FORMULA, LITERAL};

/// What stands around TeX in a page's text. The longest come first.
const DELIMITERS: [(&str, &str); 6] = [
    ("$$$$$$", "$$$$$$"),
    ("$$$", "$$$"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
];
/// A formula's end is looked for over this many characters.
const REACH: usize = 1000;
/// Each sign, and its other spellings.
const SIGNS: [(&str, &[&str]); 9] = [
    ("≤", &["<=", "≦", "⩽"]),
    ("≥", &[">=", "≧", "⩾"]),
    ("≠", &["!=", "=\u{338}"]),
    ("*", &["×", "⋅", "·", "∗", "∙", "✕"]),
    ("-", &["−", "–", "‐", "‑", "⁻"]),
    ("…", &["⋯", "⋮", "⋱", "***", "....", "...", ". . .", "・・・", "……"]),
    ("⇒", &["⟹"]),
    ("|", &["∣"]),
    ("~", &["∼", "〜"]),
];
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn normal(line: &str) -> String {
    let line: String = line.chars().filter_map(visible).collect();
    let mut normal = String::new();
    for (index, part) in with_formulas_marked(&line).split(FORMULA).enumerate() {
        if index % 2 == 0 {
            normal += &spelled(part, false);
            continue;
        }
        let formula = formula(part);
        let is_literal = formula.split('`').step_by(2).all(|outside| outside.trim().is_empty());
        normal += &if is_literal { formula } else { format!("${}$", formula.trim()) };
    }
    // Formulas that touch are one.
    normal.replace("$$", "").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn formula(tex: &str) -> String {
    spelled(&tex::plain(tex), true)
}

fn visible(c: char) -> Option<char> {
    match c {
        FORMULA | LITERAL => Some(c),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => None,
        '\u{2060}'..='\u{2069}' | '\u{FEFF}' => None,
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() => None,
        '＄' | '｀' => Some(c),
        // The full-width forms of ASCII.
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        _ => Some(c),
    }
}

fn with_formulas_marked(mut rest: &str) -> String {
    let mut marked = String::new();
    while let Some(c) = rest.chars().next() {
        let length = if let Some((tex, length)) = delimited(rest) {
            marked += &format!("{FORMULA}{tex}{FORMULA}");
            length
        } else {
            let length = match c {
                FORMULA | LITERAL => rest[1..].find(c).map_or(rest.len(), |end| end + 2),
                _ if rest.starts_with("\\$") => 2,
                _ => c.len_utf8(),
            };
            marked += &rest[..length].replace("\\$", "$");
            length
        };
        rest = &rest[length..];
    }
    marked
}

/// The TeX that the text starts with, and its length with the delimiters.
fn delimited(text: &str) -> Option<(&str, usize)> {
    let (open, close) = DELIMITERS.iter().find(|(open, _)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let near = rest.char_indices().take(REACH).take_while(|&(_, c)| c != FORMULA && c != LITERAL);
    let mut places = near.map(|(at, _)| rest.split_at(at));
    let (tex, after) =
        places.find(|(tex, after)| after.starts_with(close) && !tex.ends_with('\\'))?;
    let is_price = *open == "$" && after[1..].starts_with(|c: char| c.is_ascii_digit());
    (!is_price).then_some((tex, open.len() + tex.len() + close.len()))
}

/// Literal text keeps its own spelling, unless it is a bound.
fn spelled(text: &str, is_formula: bool) -> String {
    let text =
        text.replace('$', "＄").replace('`', "｀").replace(&format!("{LITERAL}{LITERAL}"), "");
    let parts = text.split(LITERAL).enumerate().map(|(index, part)| {
        let quote = if index % 2 == 1 { "`" } else { "" };
        if index % 2 == 1 && !part.contains(" <= ") {
            return format!("`{}`", with_short_scripts(part));
        }
        let mut part = with_powers(part);
        for (sign, others) in SIGNS {
            part = others.iter().fold(part, |part, other| part.replace(other, sign));
        }
        format!("{quote}{}{quote}", with_short_scripts(&with_joined_digits(&part, is_formula)))
    });
    parts.collect()
}

fn with_powers(text: &str) -> String {
    let raised = |c: char| RAISED_DIGITS.chars().position(|digit| digit == c);
    let chars: Vec<char> = text.chars().collect();
    let runs = chars.chunk_by(|&a, &b| raised(a).is_some() == raised(b).is_some()).map(|run| {
        let digits: String = run.iter().filter_map(|&c| Some(raised(c)?.to_string())).collect();
        if digits.is_empty() { run.iter().collect() } else { format!("^{{{digits}}}") }
    });
    runs.collect()
}

/// `A_{i}` is `A_i`, and `10^{18}` is `10^18`.
fn with_short_scripts(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut pieces = text.split('{');
    let mut short = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let script = piece.split_once('}').filter(|(script, after)| {
            let script = script.trim();
            let is_number = script.chars().all(is_digit) && !after.starts_with(is_digit);
            let is_letter = script.chars().count() == 1 && script.starts_with(char::is_alphabetic);
            short.ends_with(['_', '^']) && !script.is_empty() && (is_number || is_letter)
        });
        short.extend(script.map_or(["{", piece], |(script, after)| [script.trim(), after]));
    }
    short
}

/// `100,000` and `100 000` are one number, but `1,2,100` and `[1,100]` are lists.
fn with_joined_digits(mut rest: &str, is_formula: bool) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits = |text: &str| text.len() - text.trim_start_matches(is_digit).len();
    let mut joined = String::new();
    while let Some(start) = rest.find(is_digit) {
        joined += &rest[..start];
        rest = &rest[start..];
        let first = digits(rest);
        let mut end = first;
        let is_script = joined.trim_end_matches('{').ends_with('_') || joined.ends_with('^');
        let gap = [", ", ",", " "].into_iter().find(|gap| rest[end..].starts_with(gap));
        while let Some(group) = gap.and_then(|gap| rest[end..].strip_prefix(gap))
            && digits(group) == 3
            && first <= 3
            && !is_script
        {
            end = rest.len() - group.len() + 3;
        }
        let number;
        (number, rest) = rest.split_at(end);
        let is_between = |before: &[char], after: &[char]| {
            joined.trim_end().ends_with(before) && rest.trim_start().starts_with(after)
        };
        let is_list = joined.ends_with(',')
            || rest.strip_prefix(',').is_some_and(|next| digits(next) > 0)
            || gap == Some(", ")
            || gap == Some(" ") && !is_formula && !joined.ends_with("≤ ")
            || is_between(&['[', '(', '{'], &[']', ')', '}'])
            || is_between(&['≤', '<'], &['≤', '<']);
        // No item of a list starts with a zero.
        let has_zeros = number.split([',', ' ']).skip(1).any(|group| group.starts_with('0'));
        let is_one = has_zeros && !number.starts_with('0') || !is_list;
        joined.extend(number.chars().filter(|&c| is_digit(c) || !is_one));
    }
    joined + rest
}
