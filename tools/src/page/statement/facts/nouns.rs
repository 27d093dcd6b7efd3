//! Finds the values that a phrase is about if it has no name for them, as in "each cost is positive".

use super::scan::Scan;
use super::subject::{Subject, Wanted, is_count};
use super::{Reach, Strength};
use crate::page::statement::layout::{Kind, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Cue, Term, Word};
use engine::spec::syntax::Expr;

impl<'a> Scan<'a> {
    /// `phrase` stands before the limit, and `description` after it.
    pub fn by_nouns(&self, phrase: &[Token], description: &[Token], wanted: Wanted) -> Subject {
        let words = [phrase, description].concat();
        let mut all = self.candidates(0..self.layout.values.len(), &words, wanted);
        all.retain(|value| value.is_text() || !words.contains(&Cue(Digits)));
        if self.reach == Reach::Wide {
            return Subject { terms: self.possible(&words, &all), strength: Strength::Guessed };
        }
        // A story says much that is not about the input.
        if self.is_story && wanted != Wanted::Text && !words.contains(&Cue(Label)) {
            return Subject { terms: Vec::new(), strength: Strength::Guessed };
        }
        let nearby = self.candidates(self.nearby.iter().copied(), &words, wanted);
        let has_noun = has_noun(&words);

        // "The strings have …" is about all of them, unless it stands where one line is described.
        let texts = kept(&all, Value::is_text);
        let names_texts = phrase.contains(&Cue(Text)) || wanted == Wanted::Text && !has_noun;
        let is_of_texts =
            names_texts && wanted != Wanted::Any && !self.has(Line) && !texts.is_empty();
        let meant =
            if is_of_texts { texts } else { self.best_described(&words, &all, &nearby, wanted) };

        let has_no_rival =
            !has_noun && nearby.len() == 1 || wanted == Wanted::Text && all.len() == 1;
        let strength =
            if meant.len() == 1 && has_no_rival { Strength::Stated } else { Strength::Guessed };
        Subject { terms: meant.into_iter().map(Value::itself).collect(), strength }
    }

    fn candidates(
        &self,
        places: impl Iterator<Item = usize>,
        words: &[Token],
        wanted: Wanted,
    ) -> Vec<&'a Value> {
        let suits = |value: &&Value| {
            let is_other_kind =
                value.kind == Kind::Hidden || wanted == Wanted::Number && value.is_text();
            // "The distance is at most 9" is not about the towns in the same line.
            let is_label = value.is_label
                && wanted != Wanted::Any
                && self.layout.is_many(value)
                && !words.contains(&Cue(Label))
                && !words.contains(&Cue(All));
            !is_other_kind && !is_label && self.suits(&value.itself(), wanted)
        };
        places.map(|at| &self.layout.values[at]).filter(suits).collect()
    }

    /// The values that share any word with the phrase. "The integers" may be any that repeat.
    fn possible(&self, words: &[Token], all: &[&Value]) -> Vec<Expr> {
        // "The number of the numbers" is no bound of theirs.
        if words.windows(3).any(|three| three == [Cue(Number), Cue(Of), Cue(Length)]) {
            return Vec::new();
        }
        let is_general = !has_noun(words) && words.contains(&Cue(Number));
        let many = kept(all, |value| self.layout.is_many(value));
        let is_only =
            |value: &Value| all.len() == 1 || many.len() == 1 && many[0].name == value.name;
        let is_possible = |value: &Value| {
            let shares = words.iter().any(|word| value.nouns.contains(word) && !word.is(Length));
            (shares || is_only(value)) && !self.is_story || is_general && self.layout.is_many(value)
        };
        kept(all, is_possible).into_iter().map(Value::itself).collect()
    }

    /// The values whose descriptions share the most words with the phrase. Those nearby go first.
    fn best_described(
        &self,
        words: &[Token],
        all: &[&'a Value],
        nearby: &[&'a Value],
        wanted: Wanted,
    ) -> Vec<&'a Value> {
        let shared = |value: &Value| {
            words.iter().filter(|word| value.nouns.contains(word) && !word.is(Item)).count()
        };
        let most = all.iter().map(|value| shared(value)).max().unwrap_or(0);
        if words.contains(&Cue(All)) && (most > 0 || !has_noun(words)) {
            return kept(all, |value| most == 0 || shared(value) > 0);
        }
        let best_nearby = kept(nearby, |value| shared(value) == most);
        let may_be_far =
            most > 0 || wanted == Wanted::Text || nearby.is_empty() && !has_noun(words);
        if !best_nearby.is_empty() || !may_be_far {
            return best_nearby;
        }
        // "The number of stones in each place" is not the number of places.
        let best = kept(all, |value| shared(value) == most);
        let many = kept(all, |value| self.layout.is_many(value));
        let misses_many = most == 0 || !best.iter().any(|value| self.layout.is_many(value));
        if words.contains(&Cue(Each)) && !many.is_empty() && misses_many { many } else { best }
    }
}

fn kept<'a>(values: &[&'a Value], is_kept: impl Fn(&Value) -> bool) -> Vec<&'a Value> {
    values.iter().copied().filter(|value| is_kept(value)).collect()
}

/// "The numbers" may be any values, but "the costs" are only some.
fn has_noun(words: &[Token]) -> bool {
    words.iter().enumerate().any(|(at, word)| match word {
        Term(_) => !is_count(&words[at + 1..]),
        _ => matches!(word, Word(_) | Cue(Coordinate | Query)),
    })
}
