//! Finds the decimals. A sample may hold `3` where the statement allows any real number.

use crate::page::paste::Section;
use crate::page::statement::layout::{Kind, Layout};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Name};
use engine::basics::text;

pub fn learn(sentences: &[Sentence], layout: &mut Layout) {
    let places = layout.values.iter().map(|value| match value.kind {
        Kind::Decimal(places) => places,
        _ => 1,
    });
    let places = places.max().unwrap_or(1);
    for (index, sentence) in sentences.iter().enumerate() {
        for at in called_real(layout, sentence, index) {
            if layout.values[at].kind == Kind::Integer && !layout.is_count(&layout.values[at]) {
                layout.values[at].kind = Kind::Decimal(places);
            }
        }
    }
}

/// How many places a decimal has is never read.
pub fn note_places(layout: &mut Layout) {
    for value in &layout.values {
        if let Kind::Decimal(places) = value.kind {
            let places = text::count(places as usize, "decimal place");
            layout.guesses.push(format!("`{}` has no more than {places}", value.name));
        }
    }
}

/// The values after "real numbers", or else those before it, or else those of the sentence's line.
fn called_real(layout: &Layout, sentence: &Sentence, index: usize) -> Vec<usize> {
    // In a story, 실수 is also a mistake.
    let (Some(at), Section::Input | Section::Limits) = (sentence.real, sentence.section) else {
        return Vec::new();
    };
    let named = |tokens: &[Token]| -> Vec<usize> {
        let meant = |token: &Token| match token {
            Name(symbol) => layout.meant_by(symbol, index),
            _ => None,
        };
        tokens.iter().filter_map(meant).collect()
    };
    let ends_list = |token: &Token| matches!(token, Cue(Number | Topic | Given) | Compare(_));
    let after = sentence.tokens[at + 1..].split(ends_list).next().unwrap_or_default();
    let subject = sentence.tokens[..at].rsplit(|token| token.is(Topic)).nth(1).unwrap_or_default();
    let described =
        (0..layout.values.len()).filter(|&at| layout.values[at].sentences.contains(&index));
    let choices = [named(after), named(subject), described.collect()];
    choices.into_iter().find(|values| !values.is_empty()).unwrap_or_default()
}
