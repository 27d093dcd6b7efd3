//! Cuts a statement into sentences.

use super::phrases::{Cue, is_hangul};
use super::tokens::{self, Token};
use crate::input_style::InputStyle;
use crate::samples::{Passage, Section};

/// What is longer than this is no statement, and only its start is read.
const MAX_SENTENCES: usize = 300;
const MAX_TOKENS: usize = 200;

pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    pub section: Section,
}

impl Sentence {
    pub fn has(&self, cue: Cue) -> bool {
        self.tokens.contains(&Token::Cue(cue))
    }
}

/// Nothing, if the statement is far too long.
pub fn all(passages: &[Passage], style: InputStyle) -> Option<Vec<Sentence>> {
    let mut sentences = Vec::new();
    for passage in passages.iter().filter(|passage| !passage.is_block) {
        for text in split(&passage.text) {
            if sentences.len() == MAX_SENTENCES {
                return None;
            }
            let start: String = text.chars().take(MAX_TOKENS * 10).collect();
            let mut tokens = tokens::of(&start, style);
            if tokens.contains(&Token::Cue(Cue::Example)) {
                tokens.clear();
            } else if tokens.len() > MAX_TOKENS || start.len() < text.len() {
                tokens = vec![Token::Cue(Cue::Promises)];
            }
            sentences.push(Sentence { text: text.into(), tokens, section: passage.section });
        }
    }
    Some(sentences)
}

/// A full stop ends a sentence, except inside a formula, a literal or a number.
fn split(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    let (mut is_enclosed, mut previous) = (false, ' ');
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        is_enclosed ^= c == '$' || c == '`';
        let is_stop =
            c == '.' && (is_hangul(previous) || text[end..].starts_with(' ') && previous != ' ');
        // Limits in brackets often follow the full stop of the sentence that they belong to.
        let so_far = || text[start..end].trim_start();
        let ends_limits = c == ')'
            && text[end..].starts_with(' ')
            && so_far().starts_with('(')
            && so_far().contains(['≤', '<', '≠'])
            && so_far().matches('(').count() == so_far().matches(')').count();
        if !is_enclosed && (is_stop || c == '。' || ends_limits) {
            sentences.push(text[start..end].trim());
            start = end;
        }
        previous = c;
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
