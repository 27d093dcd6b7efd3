//! Builds the pieces of a draft: fresh names, shapes with holes, and comments on what was seen.

use std::collections::{BTreeSet, HashSet};

use super::{seen, word};
use engine::basics::text;
use engine::spec::syntax::{
    Expr, Field, Length, Line, Range, Shape, ShapeKind, Statement, Tree, is_reserved,
};

pub const SIZE_NAMES: &str = "n m k q p r";
pub const VALUE_NAMES: &str = "a b c d e f g h x y z u v w";
pub const TEXT_NAMES: &str = "s w p q r u v";

const DECIMAL_TIP: &str = "Write a decimal's limits with all its places, as in 0.00..=9.99.";
const PADDING_TIP: &str = "If a number has zeros in front, write them in its limits: 00..=59.";
const UNSEEN_TIP: &str = "A case has a tab or an invisible character, which no spec allows.";

#[derive(Default)]
pub struct Builder {
    names: HashSet<String>,
    /// What was seen of the values in the line that is being built.
    notes: Vec<String>,
    /// Comments for the end of the draft.
    tips: BTreeSet<&'static str>,
}

impl Builder {
    /// The first free name among `choices`, which has spaces between them, or else `a2`, `a3`...
    pub fn fresh_name(&mut self, choices: &str) -> String {
        let first = choices.split(' ').next().unwrap_or(choices);
        let plain = choices.split(' ').map(|name| match is_reserved(name) {
            true => format!("{name}_"),
            false => name.into(),
        });
        let mut names = plain.chain((2..).map(|number| format!("{first}{number}")));
        names.find(|name| self.names.insert(name.clone())).unwrap_or_default()
    }

    pub fn note(&mut self, name: &str, seen: &str) {
        self.notes.push(format!("{name} {seen}"));
    }

    pub fn number(&mut self, name: &str, words: &[&str]) -> Shape {
        self.note(name, &seen::numbers(words));
        if words.iter().any(|word| word.contains('.')) {
            self.tips.insert(DECIMAL_TIP);
        }
        ShapeKind::Number(Range::holes()).into()
    }

    /// The shape of these words, which each have `count` numbers with `mark` between them.
    pub fn joined(&mut self, name: &str, words: &[&str], mark: char, count: usize) -> Shape {
        let seen = |part| seen::numbers(&word::parts_at(words, mark, part));
        self.note(name, &(0..count).map(seen).collect::<Vec<_>>().join(" then "));
        let is_padded = |part: &str| part.len() > 1 && part.starts_with('0');
        // A time such as `12:30` does not show the zeros that `09:05` would have.
        if mark == ':' || words.iter().flat_map(|word| word.split(mark)).any(is_padded) {
            self.tips.insert(PADDING_TIP);
        }
        let part = Field::from(Shape::from(ShapeKind::Number(Range::holes())));
        ShapeKind::Join(mark.into(), vec![part; count], vec![]).into()
    }

    pub fn text(&mut self, name: &str, words: &[&str], length: Option<Expr>) -> Shape {
        let mut seen = seen::characters(words);
        if length.is_none() {
            seen += " of length ";
            seen += &seen::counts(words.iter().map(|word| word.chars().count()));
        }
        self.note(name, &seen);
        if !words.iter().all(|word| word.chars().all(text::is_plain)) {
            self.tips.insert(UNSEEN_TIP);
        }
        ShapeKind::Text(None.into(), vec![length.map_or_else(Range::holes, Range::Exactly)]).into()
    }

    /// The count of a list or a block. If it is not known, the comment shows those that were seen.
    pub fn count(
        &mut self,
        known: Option<Expr>,
        counts: impl Iterator<Item = usize> + Clone,
    ) -> Length {
        if known.is_none() {
            self.note("count", &seen::counts(counts));
        }
        vec![known.map_or_else(Range::holes, Range::Exactly)]
    }

    /// The notes since the last line become its comment.
    pub fn line(&mut self, statement: Statement) -> Line {
        let notes = std::mem::take(&mut self.notes);
        let comment = (!notes.is_empty()).then(|| format!("seen: {}", notes.join(", ")));
        Line { statement: statement.into(), comment }
    }

    pub fn finish(self, mut lines: Vec<Line>) -> Tree {
        lines.extend(self.tips.into_iter().map(Line::comment));
        Tree { lines }
    }
}
