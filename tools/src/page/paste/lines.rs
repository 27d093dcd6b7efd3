//! Cuts clean text at line ends. A paste may have millions of lines, so they are never listed.

/// Each line, with the offset at which it starts.
pub fn with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_terminator('\n').scan(0, |next, line| {
        let offset = *next;
        *next += line.len() + 1;
        Some((offset, line))
    })
}

/// The first line, and the text after it.
pub fn split_first(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// Splits before the first line that `is_start` accepts, or else at the end.
pub fn split_before(text: &str, mut is_start: impl FnMut(&str) -> bool) -> (&str, &str) {
    let start = with_offsets(text).find(|(_, line)| is_start(line));
    text.split_at(start.map_or(text.len(), |(offset, _)| offset))
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn without_leading_blanks(text: &str) -> &str {
    split_before(text, |line| !is_blank(line)).1
}

/// The lines as a file's text, without blank ones at the end.
pub fn block(text: &str) -> String {
    if is_blank(text) {
        return String::new();
    }
    let (words, spaces) = text.split_at(text.trim_end().len());
    [words, split_first(spaces).0, "\n"].concat()
}

pub fn is_english_sentence(line: &str) -> bool {
    words(line).count() >= 3 && line.trim_end().ends_with(['.', ':'])
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(' ').map(|word| word.trim_matches([',', '.', ':']));
    words.filter(|word| word.contains(char::is_alphabetic))
}
