//! A page's statement as clean passages, with every formula in one spelling.

mod copied;
pub mod doubled;
pub mod notation;
mod powers;
mod sections;
#[cfg(test)]
mod tests;
mod tex;

use super::marked::Line;

/// In bytes. No real statement is longer, so a longer one is not read.
pub const LONGEST: usize = 200_000;

#[derive(Debug, Default, PartialEq)]
pub struct Statement {
    pub passages: Vec<Passage>,
    /// Guesses made while reading, such as "`105` was read as 10^5".
    pub repairs: Vec<String>,
}

/// A paragraph, a list item, a line that `<br>` ends, a table's row or a `<pre>` block.
#[derive(Debug, PartialEq)]
pub struct Passage {
    pub section: Section,
    /// 0 for a paragraph, 1 for a list item, 2 for a nested one.
    pub depth: usize,
    /// A `<pre>` block, such as AtCoder's input format. Only this has line breaks.
    pub is_block: bool,
    /// Formulas stand between `$` signs, and literal text between backticks.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Story,
    Input,
    Limits,
}

impl Statement {
    pub(super) fn from_lines(lines: &[Line]) -> Self {
        Self { passages: passages(lines), repairs: Vec::new() }
    }

    pub(super) fn from_text(text: &str) -> Self {
        let mut passages = with_format_blocks(passages(&copied::lines(text)));
        let mut repairs = Vec::new();
        passages.iter_mut().for_each(|passage| powers::repair(passage, &mut repairs));
        Self { passages, repairs }
    }
}

fn passages(lines: &[Line]) -> Vec<Passage> {
    let mut passages = sections::passages(lines);
    if passages.iter().map(|passage| passage.text.len()).sum::<usize>() > LONGEST {
        return Vec::new();
    }
    for passage in &mut passages {
        let lines = passage.text.lines().map(notation::normal).filter(|line| !line.is_empty());
        let lines = lines.map(|line| match line.as_str() {
            ":" | "$:$" if passage.is_block => line.replace(':', "…"),
            _ => line,
        });
        passage.text = lines.collect::<Vec<_>>().join(if passage.is_block { "\n" } else { " " });
    }
    passages.retain(|passage| !passage.text.is_empty());
    passages
}

/// Plain text has no `<pre>`. AtCoder's input format is the lines of symbols under a sentence.
fn with_format_blocks(passages: Vec<Passage>) -> Vec<Passage> {
    // As `N`, `…`, `C_1` and both halves of `A_{1, 1}` are.
    let is_symbol = |word: &str| {
        word.chars().count() < 2 || word.contains(['_', '}']) && word.replace('…', "").is_ascii()
    };
    let mut joined: Vec<Passage> = Vec::new();
    for mut passage in passages {
        let mut outside = passage.text.split('$').step_by(2);
        let is_format = passage.section == Section::Input
            && !passage.text.contains(['≤', '<'])
            && outside.all(|text| text.split(' ').all(is_symbol));
        match joined.last_mut() {
            Some(last) if is_format && !passage.is_block && last.is_block => {
                last.text.extend(["\n", if passage.text == ":" { "…" } else { &passage.text }]);
            }
            _ => {
                passage.is_block |= is_format;
                joined.push(passage);
            }
        }
    }
    joined
}
