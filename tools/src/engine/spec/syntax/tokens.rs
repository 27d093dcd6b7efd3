//! Cuts a spec into lines of tokens. What is pasted from a statement gets told what to write.

use super::{Number, Span};
use crate::spec::error::{Error, Result, refuse};

/// The longer of two that start alike comes first.
const MARKS: [&str; 28] = [
    "..=", "..", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "|",
    ",", ":", ";", "(", ")", "[", "]", "=", "!", "&", "?",
];
/// Characters that statements use, each with what a spec has instead.
const PASTED: [(&str, &str); 13] = [
    ("≤≦⩽", "a range such as `n: 1..=100`, or `<=` in a `where` line"),
    ("≥≧⩾", "a range such as `n: 1..=100`, or `>=` in a `where` line"),
    ("≠", "`!=`"),
    ("×·⋅∙✕", "`*`, as in `2 * 10^5`, or `2e5`"),
    ("÷", "`/`"),
    (
        "：；，（）［］＜＞＝＋－＊／．％＾｜＆！＿？＃＂",
        "the narrow form of this mark, as in `a: [1..=9; n]`",
    ),
    ("０１２３４５６７８９", "narrow digits, as in `1..=5`"),
    (".", "a range as `1..=5`, a decimal as `0.5`, and a length as `len(s)`"),
    ("−–—", "`-`"),
    ("~∼～…", "a range such as `1..=100`"),
    ("⁰¹²³⁴⁵⁶⁷⁸⁹", "a power with `^`, as in `10^5`"),
    ("'‘’“”", "plain double quotes, as in `\"abc\"`"),
    ("{}$\\", "plain text with no LaTeX, as in `10^5`; a block is indented, and has no braces"),
];
const MAX_TOKENS_A_LINE: usize = 1000;
const MAX_PLACES: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(Number),
    Quoted(String),
    Mark(&'static str),
    End,
}

/// A line that is not empty. Its last token is `End`.
pub struct TokenLine<'a> {
    pub indent: usize,
    pub tokens: Vec<(Token<'a>, Span)>,
    pub comment: Option<&'a str>,
}

impl TokenLine<'_> {
    pub fn has_code(&self) -> bool {
        self.tokens.len() > 1
    }
}

pub fn lines(source: &str) -> Result<Vec<TokenLine<'_>>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in source.split('\n') {
        if !line.trim().is_empty() {
            lines.push(token_line(line, start)?);
        }
        start += line.len() + 1;
    }
    Ok(lines)
}

fn token_line(line: &str, line_start: usize) -> Result<TokenLine<'_>> {
    let spaces = line.chars().take_while(|c| c.is_whitespace());
    let indent =
        spaces.fold(0, |column, c| if c == '\t' { column / 4 * 4 + 4 } else { column + 1 });
    let (mut tokens, mut rest, mut end) = (Vec::new(), line.trim_start(), line_start);
    while let Some(first) = rest.chars().next().filter(|&c| c != '#') {
        let start = line_start + line.len() - rest.len();
        let span = |length| Span { start, end: start + length };
        let (token, length) = if first.is_ascii_digit() {
            number(rest, start)?
        } else if first == '"' {
            quoted(rest, start)?
        } else if first.is_alphabetic() || first == '_' {
            let is_in_word = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            (Token::Word(&rest[..length]), length)
        } else if rest.starts_with("//") {
            refuse!(span(2), "a spec has no `//`", "start a comment with `#`; to divide, write `/`")
        } else if rest.starts_with("...") {
            refuse!(span(3), "a spec has no `...`", "write `..=`, as in `1..=5`")
        } else if let Some(mark) = MARKS.iter().find(|mark| rest.starts_with(**mark)) {
            (Token::Mark(mark), mark.len())
        } else {
            return Err(stray(first, span(first.len_utf8())));
        };
        if tokens.len() == MAX_TOKENS_A_LINE {
            refuse!(span(length), "this line is too long", "use a list or a range");
        }
        tokens.push((token, span(length)));
        (rest, end) = (rest[length..].trim_start(), start + length);
    }
    tokens.push((Token::End, Span { start: end, end }));
    Ok(TokenLine { indent, tokens, comment: rest.strip_prefix('#').map(str::trim) })
}

fn stray(c: char, span: Span) -> Error {
    let instead = PASTED.iter().find(|(pasted, _)| pasted.contains(c));
    let remedy = instead
        .map_or("remove it; a comment starts with `#`".into(), |(_, it)| format!("write {it}"));
    Error::new(span, format!("a spec has no `{c}`"), remedy)
}

/// Reads `100_000`, `2e5`, `1e+9`, `0.25` or `00`, and gives its length.
fn number(text: &str, start: usize) -> Result<(Token<'static>, usize)> {
    let span = |rest: &str| Span { start, end: start + text.len() - rest.len() };
    let (whole, mut rest) = digits(text);
    let mut part_after = |marks: &[&str]| {
        let after = marks
            .iter()
            .find_map(|mark| rest.strip_prefix(mark))
            .filter(|after| after.starts_with(|c: char| c.is_ascii_digit()));
        let part;
        (part, rest) = after.map_or((String::new(), rest), digits);
        part
    };
    let (fraction, exponent) = (part_after(&["."]), part_after(&["e+", "E+", "e", "E"]));

    let mut after_groups = rest;
    while let Some((group, after)) = after_groups.strip_prefix(',').map(digits)
        && group.len() == 3
    {
        after_groups = after;
    }
    if after_groups.len() < rest.len() {
        let written = text[..text.len() - after_groups.len()].replace(',', "_");
        refuse!(
            span(after_groups),
            "a number has no commas",
            "write `{written}`; between two values, put a space after the comma"
        );
    }
    if rest.starts_with("e-") || rest.starts_with("E-") {
        refuse!(
            span(rest),
            "an exponent cannot be negative",
            "write the decimal out, as in `0.000001`"
        );
    }
    if rest.starts_with(char::is_alphabetic) {
        refuse!(
            span(rest),
            "a letter follows this number",
            "to multiply, write `*`, as in `2 * n`"
        );
    }
    let Some((value, places)) = scaled(&whole, &fraction, &exponent) else {
        refuse!(
            span(rest),
            "this number has too many digits",
            "numbers have 128 bits and up to {MAX_PLACES} decimal places; for a longer one, use `text(\"0-9\", length)`"
        )
    };
    let width = if whole.len() > 1 && whole.starts_with('0') { whole.len() } else { 0 };
    Ok((Token::Number(Number { value, places, width }), text.len() - rest.len()))
}

fn digits(text: &str) -> (String, &str) {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    (text[..length].replace('_', ""), &text[length..])
}

/// The value as a whole number, and its decimal places.
fn scaled(whole: &str, fraction: &str, exponent: &str) -> Option<(i128, u32)> {
    let exponent: u32 = if exponent.is_empty() { 0 } else { exponent.parse().ok()? };
    let (value, written) =
        (format!("{whole}{fraction}").parse::<i128>().ok()?, fraction.len() as u32);
    let places = Some(written.saturating_sub(exponent)).filter(|&places| places <= MAX_PLACES)?;
    Some((value.checked_mul(10_i128.checked_pow(exponent.saturating_sub(written))?)?, places))
}

fn quoted(text: &str, start: usize) -> Result<(Token<'static>, usize)> {
    let (mut content, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((offset, c)) = chars.next() {
        let span = Span { start: start + offset, end: start + offset + c.len_utf8() };
        match c {
            '"' => return Ok((Token::Quoted(content), offset + 1)),
            '\\' => match chars.next() {
                Some((_, escaped @ ('"' | '\\'))) => content.push(escaped),
                _ => refuse!(
                    span,
                    "this escape is unknown",
                    "write `\\\\` for a backslash, and `\\\"` for a quote"
                ),
            },
            _ if c.is_control() => {
                refuse!(span, "a text cannot hold a tab or a control code", "remove it")
            }
            _ => content.push(c),
        }
    }
    refuse!(Span { start, end: start + 1 }, "this quote is never closed", "end the text with `\"`")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remedy(source: &str) -> Option<String> {
        lines(source).err().map(|error| error.remedy)
    }

    #[test]
    fn a_rust_comment_and_a_wide_mark_get_told_what_to_write() {
        assert!(remedy("n: 1..=9 // the size").unwrap().starts_with("start a comment with `#`"));
        assert!(remedy("n： 1..=9").unwrap().contains("narrow form"));
        assert_eq!(remedy("\"//\", 4 / 2 # https://example.com"), None);
    }
}
