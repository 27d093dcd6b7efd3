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

/// In "it consists of A, C and G", the capitals are no names if a word of a sample is made of them.
pub fn quote_letters(tokens: &mut [Token], inputs: &[&str]) {
    let letter = |token: &Token| match token {
        Token::Name(symbol) => symbol.spelling().parse().ok().filter(char::is_ascii_uppercase),
        _ => None,
    };
    let is_listed = |token: &Token| {
        token.joins()
            || letter(token).is_some()
            || matches!(token, Token::Cue(Cue::Or | Cue::ConsistsOf))
    };
    for list in tokens.split_mut(|token| !is_listed(token)) {
        let letters: Vec<char> = list.iter().filter_map(letter).collect();
        let is_whole =
            letters.len() > 2 || matches!(list, [.., Token::Cue(Cue::Or | Cue::ConsistsOf)]);
        let mut words = inputs.iter().flat_map(|input| input.split_whitespace());
        if is_whole && words.any(|word| word.chars().all(|c| letters.contains(&c))) {
            for token in list {
                if let Some(letter) = letter(token) {
                    *token = Token::Quoted(letter.into());
                }
            }
        }
    }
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
