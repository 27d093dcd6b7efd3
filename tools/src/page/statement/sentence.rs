//! Cuts a statement into sentences.

use super::phrases::{Cue, is_hangul};
use super::tokens::{self, Token};
use crate::page::paste::{Passage, Section};
use engine::basics::input_style::InputStyle;

/// What is longer than this is no statement, and only its start is read.
const MAX_SENTENCES: usize = 300;
const MAX_TOKENS: usize = 200;

pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    pub section: Section,
    /// The place of the token that stood for "real number".
    pub real: Option<usize>,
}

impl Sentence {
    pub fn has(&self, cue: Cue) -> bool {
        self.tokens.contains(&Token::Cue(cue))
    }

    /// It says what to print or return. "Only inputs whose result is at most 9 are given" does not.
    pub fn is_of_output(&self) -> bool {
        use Cue::{After, Guarantees, Line};
        let is_of_input = |token: &Token| {
            matches!(token, Token::Cue(Guarantees | After(_) | Line) | Token::Compare(_))
        };
        let is_return = |token: &Token| matches!(token, Token::Name(name) if name.base == "return");
        (self.has(Cue::Output) || self.tokens.iter().any(is_return))
            && !self.tokens.iter().any(is_of_input)
    }

    /// It allows a number that no integer type holds, as `10^100` and "100자리" do.
    pub fn has_long_number(&self) -> bool {
        use Token::{Mark, Number};
        const MAX_DIGITS: i128 = 38;
        let is_long = |at: usize| match &self.tokens[at..] {
            [Number(ten), Mark('^'), Number(digits), ..]
            | [Number(ten), Mark('^'), Mark('{'), Number(digits), ..] => {
                ten.value == 10 && digits.value > MAX_DIGITS
            }
            [Number(digits), next, ..] if next.is(Cue::Characters) || self.has(Cue::Digits) => {
                digits.value > MAX_DIGITS
            }
            _ => false,
        };
        self.section != Section::Story && (0..self.tokens.len()).any(is_long)
    }

    /// "There is no input" does not.
    pub fn describes_input(&self) -> bool {
        use Cue::{Line, Number, Text};
        let is_of_value =
            |token: &Token| matches!(token, Token::Name(_) | Token::Cue(Line | Number | Text));
        self.section != Section::Story && self.tokens.iter().any(is_of_value)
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
            let real = tokens.iter().position(|token| token.is(Cue::Real));
            for token in tokens.iter_mut().filter(|token| token.is(Cue::Real)) {
                *token = Token::Cue(Cue::Number);
            }
            sentences.push(Sentence { text: text.into(), tokens, section: passage.section, real });
        }
    }
    Some(sentences)
}

/// In "it consists of A, C and G", the capitals are no names if a word of a sample is made of them.
pub fn quote_letters(sentences: &mut [Sentence], inputs: &[&str]) {
    let is_sign = |token: &Token| matches!(token, Token::Compare(_));
    let ends_list = |token: &Token| {
        let is_link = token.joins() || matches!(token, Token::Cue(Cue::Or | Cue::ConsistsOf));
        !is_link && !is_sign(token) && capital(token).is_none()
    };
    let lists = sentences.iter().flat_map(|sentence| sentence.tokens.split(ends_list));
    let bounded: Vec<char> =
        lists.filter(|list| list.iter().any(is_sign)).flatten().filter_map(capital).collect();

    for list in sentences.iter_mut().flat_map(|sentence| sentence.tokens.split_mut(ends_list)) {
        let letters: Vec<char> = list.iter().filter_map(capital).collect();
        let is_whole =
            letters.len() > 2 || matches!(list, [.., Token::Cue(Cue::Or | Cue::ConsistsOf)]);
        let are_names = letters.iter().all(|letter| bounded.contains(letter));
        let mut words = inputs.iter().flat_map(|input| input.split_whitespace());
        if is_whole && !are_names && words.any(|word| word.chars().all(|c| letters.contains(&c))) {
            for token in list {
                if let Some(letter) = capital(token) {
                    *token = Token::Quoted(letter.into());
                }
            }
        }
    }
}

fn capital(token: &Token) -> Option<char> {
    let Token::Name(symbol) = token else { return None };
    symbol.spelling().parse().ok().filter(char::is_ascii_uppercase)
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
