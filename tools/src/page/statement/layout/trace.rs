//! Follows a layout through a sample, to see whether it fits, and which words each value gets.

use super::{Cell, Form, Kind, Layout, Rounds, Row, Value};
use engine::spec::syntax::Expr;

/// The words of each line that is not empty.
pub type Sample<'a> = Vec<Vec<&'a str>>;

pub struct Trace<'a> {
    layout: &'a Layout,
    /// The lines that are left.
    pub rest: &'a [Vec<&'a str>],
    /// For each value.
    words: Vec<Vec<&'a str>>,
    /// The round of the innermost block, from 1.
    index: usize,
}

pub fn sample(input: &str) -> Sample<'_> {
    let lines = input.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    lines.filter(|words| !words.is_empty()).collect()
}

/// The last line of every sample, if it is one such as `0 0`, `-1` or `#`.
pub fn closing_line(samples: &[Sample]) -> Option<String> {
    const MARKS: [&str; 9] = ["0", "-1", "0.0", "#", ".", "*", "***", "END", "end"];
    let last = samples.first()?.last()?;
    let is_shared = samples.iter().all(|sample| sample.last() == Some(last));
    (is_shared && last.iter().all(|word| MARKS.contains(word))).then(|| last.join(" "))
}

impl<'a> Trace<'a> {
    fn new(layout: &'a Layout, sample: &'a Sample) -> Self {
        Self { layout, rest: sample, words: vec![Vec::new(); layout.values.len()], index: 1 }
    }

    /// Up to the end of the first test, as far as the layout goes.
    pub fn of_start(layout: &'a Layout, sample: &'a Sample) -> Option<Self> {
        let mut trace = Self::new(layout, sample);
        trace.rows(&layout.rows)?;
        Some(trace)
    }

    fn of_whole(layout: &'a Layout, sample: &'a Sample) -> Option<Self> {
        let mut trace = Self::new(layout, sample);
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
        let count = if let Rounds::Count(count) = rounds { Some(self.count(count)?) } else { None };
        for index in 1.. {
            if let Rounds::Until { closing, .. } = rounds
                && self.rest.first().map(|words| words.join(" ")) == *closing
            {
                self.rest = self.rest.get(1..).unwrap_or_default();
                break;
            } else if count.is_some_and(|count| index > count) {
                break;
            }
            let before = self.rest.len();
            self.index = index;
            round(self)?;
            // Only the last row of a triangle may be empty.
            if self.rest.len() == before && (count != Some(index) || index == 1) {
                return None;
            }
        }
        Some(())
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
                if own.iter().any(|word| word.chars().count() != length) {
                    return None;
                }
            }
            self.words[index].extend(own);
        }
        if words.is_empty() { Some(()) } else { None }
    }

    /// What the value with this name was last.
    pub fn latest(&self, name: &str) -> Option<i128> {
        self.words[self.layout.named(name)?].last()?.parse().ok()
    }

    pub fn count(&self, count: &Expr) -> Option<usize> {
        let named = |name: &str| match name {
            "index" => Some(self.index as i128),
            _ => self.latest(name),
        };
        count.value(&named)?.try_into().ok()
    }
}

impl Layout {
    /// The layout with its values' words and kinds, if all the samples fit it.
    pub fn fitted(mut self, samples: &[Sample]) -> Option<Self> {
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

    /// Finds the lengths that only the samples show, such as the width of a grid.
    pub fn with_text_lengths(self, samples: &[Sample]) -> Self {
        let places = 0..self.values.len();
        places.fold(self, |layout, at| layout.with_text_length(at, samples).unwrap_or(layout))
    }

    fn with_text_length(&self, at: usize, samples: &[Sample]) -> Option<Self> {
        const SHORTEST: usize = 3;
        let value = &self.values[at];
        let is_binary = value.words.concat().chars().all(|digit| digit == '0' || digit == '1');
        let is_telling = is_binary || value.words.len() >= SHORTEST;
        let is_grid = value.kind == Kind::Integer && self.has_rounds(value) && is_telling;
        let is_long = value.words.iter().any(|word| word.len() >= SHORTEST + usize::from(is_grid));
        if !(is_grid || value.kind == Kind::Text(None)) || !is_long {
            return None;
        }
        let is_single = |length: &&Value| length.is_number() && !self.is_many(length);
        let mut lengths: Vec<&Value> = self.values[..at].iter().filter(is_single).collect();
        lengths.sort_by_key(|length| self.is_count(length));
        lengths.iter().find_map(|length| {
            let mut longer = self.clone();
            longer.values[at].kind = Kind::Text(Some(length.itself()));
            longer.guess(format!("`{}` has {} characters", value.name, length.name));
            longer.fitted(samples)
        })
    }
}
