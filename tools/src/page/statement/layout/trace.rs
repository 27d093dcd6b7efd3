//! Follows a layout through a sample, to see whether it fits, and which words each value gets.

use super::{Cell, Form, Kind, Layout, Rounds, Row};
use crate::page::statement::formula;
use engine::spec::syntax::Expr;

/// The words of each line that is not empty.
pub type Sample<'a> = Vec<Vec<&'a str>>;

pub struct Trace<'a> {
    layout: &'a Layout,
    /// The lines that are left.
    pub rest: &'a [Vec<&'a str>],
    /// For each value.
    pub words: Vec<Vec<&'a str>>,
}

pub fn sample(input: &str) -> Sample<'_> {
    let lines = input.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    lines.filter(|words| !words.is_empty()).collect()
}

impl<'a> Trace<'a> {
    /// Up to the end of the first test, as far as the layout goes.
    pub fn of_start(layout: &'a Layout, sample: &'a Sample) -> Option<Self> {
        let mut trace = Self { layout, rest: sample, words: vec![Vec::new(); layout.values.len()] };
        trace.rows(&layout.rows)?;
        Some(trace)
    }

    pub fn of_whole(layout: &'a Layout, sample: &'a Sample) -> Option<Self> {
        let mut trace = Self { layout, rest: sample, words: vec![Vec::new(); layout.values.len()] };
        match &layout.tests {
            Some((start, rounds)) => {
                let (head, test) = layout.rows.split_at(*start);
                trace.rows(head)?;
                trace.repeat(rounds, |trace| trace.rows(test))?;
            }
            None => trace.rows(&layout.rows)?,
        }
        trace.rest.is_empty().then_some(trace)
    }

    fn rows(&mut self, rows: &[Row]) -> Option<()> {
        rows.iter().try_for_each(|row| {
            let lines = |trace: &mut Self| row.lines.iter().try_for_each(|forms| trace.line(forms));
            match &row.rounds {
                Some(rounds) => self.repeat(rounds, lines),
                None => lines(self),
            }
        })
    }

    fn repeat(&mut self, rounds: &Rounds, round: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        let advance = |trace: &mut Self| {
            let before = trace.rest.len();
            round(trace).filter(|()| trace.rest.len() < before)
        };
        match rounds {
            Rounds::Count(count) => (0..self.count(count)?).try_for_each(|_| advance(self)),
            Rounds::Until(closing) => {
                while self.rest.first().map(|words| words.join(" ")) != *closing {
                    advance(self)?;
                }
                self.rest = self.rest.get(1..).unwrap_or_default();
                Some(())
            }
        }
    }

    fn line(&mut self, forms: &[Form]) -> Option<()> {
        // An empty list has an empty line, or none.
        if self.form(&forms[0], &[]).is_some() {
            return Some(());
        }
        let (words, rest) = self.rest.split_first()?;
        self.rest = rest;
        forms.iter().find_map(|form| self.form(form, words))
    }

    fn form(&mut self, form: &Form, mut words: &[&'a str]) -> Option<()> {
        for cell in form {
            let index = match cell {
                Cell::Value(index) => *index,
                Cell::Fixed(word) => {
                    words = words.split_first().filter(|(first, _)| *first == word)?.1;
                    continue;
                }
            };
            let value = &self.layout.values[index];
            let count = match value.lists.first() {
                Some(Some(count)) => self.count(count)?,
                None if value.kind != Kind::Sentence => 1,
                _ => words.len().max(1),
            };
            let own;
            (own, words) = words.split_at_checked(count)?;
            if let Kind::Text(Some(length)) = &value.kind {
                let length = self.count(length)?;
                own.iter().all(|word| word.chars().count() == length).then_some(())?;
            }
            self.words[index].extend(own);
        }
        words.is_empty().then_some(())
    }

    fn count(&self, count: &Expr) -> Option<usize> {
        let latest = |name: &str| self.words[self.layout.named(name)?].last()?.parse().ok();
        formula::value(count, &latest)?.try_into().ok()
    }
}

impl Layout {
    /// The layout with its values' words and kinds, if all the samples fit it.
    pub(super) fn fitted(mut self, samples: &[Sample]) -> Option<Self> {
        let mut words = vec![Vec::new(); self.values.len()];
        for sample in samples {
            for (all, more) in words.iter_mut().zip(Trace::of_whole(&self, sample)?.words) {
                all.extend(more.into_iter().map(String::from));
            }
        }
        for (value, words) in self.values.iter_mut().zip(words) {
            if value.kind == Kind::Integer {
                value.kind = Kind::of(&words);
            }
            value.words = words;
        }
        Some(self)
    }
}
