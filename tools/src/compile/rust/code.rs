//! Tells code from comments and strings.

use std::iter;

/// A source with its comments, strings and character literals replaced by spaces. Every byte keeps
/// its offset, and every line its number.
pub struct Code(String);

impl Code {
    pub fn of(source: &str) -> Self {
        Self::blanked(source, nested_comment)
    }

    /// Their strings are near enough to Rust's, but their block comments do not nest.
    pub fn of_cpp_or_java(source: &str) -> Self {
        Self::blanked(source, |comment| Some(comment[2..].find("*/")? + "/**/".len()))
    }

    fn blanked(source: &str, block_comment: fn(&str) -> Option<usize>) -> Self {
        let mut code = String::with_capacity(source.len());
        for (piece, is_code) in pieces(source, block_comment) {
            match is_code {
                true => code += piece,
                false => code.extend(piece.bytes().map(|c| if c == b'\n' { '\n' } else { ' ' })),
            }
        }
        Self(code)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// The number of the line that holds this offset, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.0[..offset].matches('\n').count() + 1
    }

    /// Where a slice of `text()` starts.
    pub fn offset_of(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.0.as_ptr().addr()
    }
}

/// It also leaves no two empty lines in a row.
pub fn without_doc_comments(source: &str) -> String {
    let mut text = String::new();
    for (piece, _) in pieces(source, nested_comment) {
        match piece.get(..3).unwrap_or(piece) {
            "///" | "//!" => {
                let before = text.trim_end_matches([' ', '\t']);
                text.truncate(before.strip_suffix('\n').unwrap_or(before).len());
            }
            "/**" | "/*!" => text.push(' '),
            "\n" if text.ends_with("\n\n") => {}
            _ => text += piece,
        }
    }
    text
}

/// Each word, mark, comment and literal, and whether it is code.
fn pieces(
    mut rest: &str,
    block_comment: fn(&str) -> Option<usize>,
) -> impl Iterator<Item = (&str, bool)> {
    iter::from_fn(move || {
        let (hidden, piece) = (comment_or_literal(rest, block_comment), rest);
        let length = hidden.unwrap_or_else(|| word_or_mark(rest));
        rest = &rest[length..];
        (length > 0).then(|| (&piece[..length], hidden.is_none()))
    })
}

/// The names, keywords and numbers in some code, with their offsets.
pub fn words(code: &str) -> impl Iterator<Item = (&str, usize)> {
    let words = code.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
    words.map(|word| (word, word.as_ptr().addr() - code.as_ptr().addr()))
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the word, or else of the one character, that `text` starts with.
pub(super) fn word_or_mark(text: &str) -> usize {
    let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
    word.max(text.chars().next().map_or(0, char::len_utf8))
}

/// The length of the comment or the literal that `text` starts with. One left open runs to the end.
/// A script's first line, such as `#!/usr/bin/env cargo`, counts as a comment.
fn comment_or_literal(text: &str, block_comment: fn(&str) -> Option<usize>) -> Option<usize> {
    let length = if text.starts_with("//") || text.starts_with("#!/") {
        text.find('\n')
    } else if text.starts_with("/*") {
        block_comment(text)
    } else if text.starts_with('"') {
        quoted(text, b'"')
    } else if text.starts_with('\'') {
        // A lifetime has no closing quote.
        let is_literal = text.starts_with("'\\") || text.chars().nth(2) == Some('\'');
        if is_literal { quoted(text, b'\'') } else { return None }
    } else {
        let hashes = text.strip_prefix(['b', 'c']).unwrap_or(text).strip_prefix('r')?;
        let body = hashes.trim_start_matches('#').strip_prefix('"')?;
        let closing = format!("\"{}", &hashes[..hashes.len() - body.len() - 1]);
        body.find(&closing).map(|end| text.len() - body.len() + end + closing.len())
    };
    Some(length.unwrap_or(text.len()))
}

fn nested_comment(text: &str) -> Option<usize> {
    let (mut depth, mut offset) = (1, 2);
    while depth > 0 {
        let (change, step) = match text.as_bytes().get(offset..offset + 2)? {
            b"/*" => (1, 2),
            b"*/" => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        offset += step;
    }
    Some(offset)
}

fn quoted(text: &str, quote: u8) -> Option<usize> {
    let mut offset = 1;
    loop {
        match *text.as_bytes().get(offset)? {
            b'\\' => offset += 2,
            byte if byte == quote => return Some(offset + 1),
            _ => offset += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::basics::random::Random;

    #[test]
    fn only_real_top_level_functions_are_found() {
        let noise = [
            "// fn hidden() {\n",
            "/* /* fn hidden() { */ 한 } */",
            "const A: &str = \"\\\" fn hidden() {\";",
            "const B: &[u8] = br##\"\"# fn hidden() {\"##;",
            "const C: [char; 3] = ['{', '\\'', '\"'];",
            "impl<'a> D<'a> { fn hidden(&'a self) {} }",
            "type E = fn(i32);",
            "#[cfg(test)] mod tests { fn hidden() {} }",
        ];
        let mut random = Random::new(15);
        for _ in 0..2000 {
            let [before, inside, after] = [(); 3].map(|()| random.text(&noise, 3));
            let source = format!("{before}pub fn real(_: [u8; 2]) {{ {inside} }}{after}");
            let offset = before.len() + "pub fn ".len();
            let code = Code::of(&source);
            let found = code.functions().map(|found| (found.name, code.offset_of(found.name)));
            assert_eq!(found.collect::<Vec<_>>(), [("real", offset)], "{source}");
        }
    }

    #[test]
    fn a_comment_of_cpp_or_java_ends_at_the_first_closing_mark() {
        let code = Code::of_cpp_or_java("/* a /* it's */ b \"*/\" /*/ c */ 1'000 d");
        assert!(words(code.text()).map(|(word, _)| word).eq(["b", "1", "000", "d"]));
    }

    #[test]
    fn any_text_keeps_its_offsets_and_lines() {
        let pieces = ["\"", "'", "\\", "r", "#", "/", "*", "\n", "한", "fn ", "{", "}", "b"];
        let mut random = Random::new(16);
        for _ in 0..50_000 {
            let source = random.text(&pieces, 9);
            let code = Code::of(&source);
            assert_eq!(code.text().len(), source.len(), "{source:?}");
            assert!(code.text().match_indices('\n').eq(source.match_indices('\n')), "{source:?}");
            assert!(code.functions().all(|f| source[code.offset_of(f.name)..].starts_with(f.name)));
        }
    }
}
