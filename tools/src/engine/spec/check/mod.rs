//! Holds an input against a spec.
//!
//! A part can often be read in several ways: either side of a `|`, or `123` as `1` and `23`. Each
//! line and each word is read again with other choices until one way fits, and is then final.

mod many_tests;
mod repetitions;
mod scalars;
mod violation;

use std::collections::HashMap;

use super::eval::{Mark, Values};
use super::expr::Slot;
use super::interval::Interval;
use super::part::{Format, Kind, Layout, Part, Spec};
pub use violation::Violation;
use violation::{Cause, Mismatch};

/// A line or a word gets this many readings, and more while they have read less than `PATIENCE` bytes.
const READINGS: usize = 40;
const PATIENCE: usize = 1 << 20;

/// The reason is in `Reader::mismatch`.
struct Backtrack;
type Fits = Result<(), Backtrack>;

struct Reader<'a, 'v> {
    input: &'a str,
    at: usize,
    values: &'a mut Values<'v>,
    /// The mismatch of the reading that got furthest.
    mismatch: Option<Mismatch>,
    choices: Choices,
    in_quotes: bool,
    in_join: bool,
    /// Any spaces and tabs may stand before a word.
    is_aligned: bool,
    lets: Lets,
}

/// A `let` value is read off a length that comes after it.
#[derive(Default)]
struct Lets {
    /// The values that lengths have shown, by their slot and the offset of their `let`.
    shown: HashMap<(Slot, usize), i128>,
    /// Each `let` that a length has shown, with its range before that.
    solved: Vec<(Slot, Interval)>,
    /// Where each was met.
    offsets: HashMap<Slot, usize>,
}

/// The choices of one reading, each with how many there were to pick from.
#[derive(Default)]
struct Choices {
    made: Vec<(usize, usize)>,
    used: usize,
}

#[derive(Clone, Copy)]
struct Bookmark {
    at: usize,
    values: Mark,
    solved: usize,
}

impl Spec {
    /// The input must be clean text.
    pub fn check(&self, input: &str) -> Result<(), Violation> {
        // Single spaces are tried first, since a space can also be a character of a text.
        let Err(mismatch) = self.read(input, false, &mut Values::new(self)) else { return Ok(()) };
        if !input.starts_with(' ') && !["  ", "\t", "\n "].iter().any(|gap| input.contains(gap)) {
            return Err(mismatch.explain(self, input));
        }
        let aligned = self.read(input, true, &mut Values::new(self));
        aligned.map_err(|other| other.or_further(Some(mismatch)).explain(self, input))
    }

    /// The choices that an input stands for, if it fits.
    pub(super) fn tape_of(&self, input: &str) -> Option<Vec<i128>> {
        [false, true].into_iter().find_map(|is_aligned| {
            let mut values = Values::new(self);
            values.tape = Some(Vec::new());
            self.read(input, is_aligned, &mut values).ok().and(values.tape)
        })
    }

    fn read(&self, input: &str, is_aligned: bool, values: &mut Values) -> Result<(), Mismatch> {
        let mut reader = Reader { is_aligned, ..Reader::new(input, 0, values) };
        let start = reader.bookmark();
        reader.whole_input(&self.root)?;
        // A `let` is known only after its list, too late for the ranges in that list and the tape.
        let is_needed = |slot| self.facts(slot).is_limit || reader.values.tape.is_some();
        if reader.lets.shown.keys().any(|&(slot, _)| is_needed(slot)) {
            reader.return_to(start);
            reader.values.latest.fill(Interval::ANY);
            reader.whole_input(&self.root)?;
        }
        Ok(())
    }
}

/// Whether the line at an offset fits a part. The values stay as they are.
pub(super) fn line_fits(line: &Part, input: &str, at: usize, values: &mut Values) -> bool {
    Reader::new(input, at, values).would_fit(line)
}

impl<'a, 'v> Reader<'a, 'v> {
    fn new(input: &'a str, at: usize, values: &'a mut Values<'v>) -> Self {
        let (mismatch, choices, in_quotes, in_join, is_aligned, lets) = Default::default();
        Self { input, at, values, mismatch, choices, in_quotes, in_join, is_aligned, lets }
    }

    fn whole_input(&mut self, root: &Part) -> Result<(), Mismatch> {
        let outcome = self.part(root).and_then(|()| {
            self.at = self.input.len() - self.rest().trim_start().len();
            if self.rest().is_empty() { Ok(()) } else { self.fail(root, Cause::ExtraLine) }
        });
        match (outcome, self.mismatch.take()) {
            (Err(Backtrack), Some(mismatch)) => Err(mismatch),
            _ => Ok(()),
        }
    }

    fn part(&mut self, part: &Part) -> Fits {
        match &part.kind {
            Kind::Scalar(scalar) if scalar.format == Format::Hidden => self.hidden(part, scalar),
            Kind::Scalar(scalar) => self.number(part, scalar),
            Kind::Literal(text) => self.literal(part, text),
            Kind::Either(sides) => {
                let side = self.choose(sides.len());
                self.values.record(side as i128);
                self.part(&sides[side])
            }
            Kind::Sequence(parts, Layout::Line) => self.in_any_way(|reader| {
                parts.iter().try_for_each(|part| reader.part(part))?;
                reader.line_end(part)
            }),
            Kind::Sequence(parts, layout) => self.sequence(part, parts, layout),
            Kind::Repetition(repetition) => self.repetition(part, repetition),
            Kind::Word { inner, is_quoted } => self.word(inner, *is_quoted),
            Kind::Spelled(slot, inner) => {
                let start = self.at;
                self.part(inner)?;
                self.values.set_spelling(*slot, &self.input[start..self.at], Some(start));
                Ok(())
            }
            Kind::Where(condition) if self.values.evaluator().may_hold(condition) => Ok(()),
            Kind::Where(condition) => self.fail(part, Cause::unmet(condition, self.values)),
        }
    }

    fn sequence(&mut self, whole: &Part, parts: &[Part], layout: &Layout) -> Fits {
        let was_in_join = self.in_join;
        self.in_join |= matches!(layout, Layout::Joined(_));
        let outcome = self.bracket(whole, layout, "[").and_then(|()| {
            for (index, part) in parts.iter().enumerate() {
                if index > 0 && part.is_shown() {
                    self.separator(part, layout)?;
                }
                self.part(part)?;
            }
            self.bracket(whole, layout, "]")
        });
        self.in_join = was_in_join;
        outcome
    }

    fn word(&mut self, inner: &Part, is_quoted: bool) -> Fits {
        let before = self.at;
        if self.is_aligned || self.values.spec.style.is_function() {
            self.skip_spaces();
        } else if !self.is_at_line_start() && !self.is_at_line_end() && !self.eat(" ") {
            return self.fail(inner, Cause::Value(None));
        }
        let start = self.at;
        let outcome = self.in_any_way(|reader| {
            reader.in_quotes = is_quoted;
            reader.quote(inner)?;
            reader.part(inner)?;
            reader.quote(inner)?;
            if reader.is_at_word_end() { Ok(()) } else { reader.fail(inner, Cause::Value(None)) }
        });
        self.in_quotes = false;
        if outcome.is_ok() && self.at == start {
            self.at = before; // an empty word has no space before it
        }
        outcome
    }

    fn quote(&mut self, part: &Part) -> Fits {
        if !self.in_quotes || self.eat("\"") { Ok(()) } else { self.fail(part, Cause::Value(None)) }
    }

    fn bracket(&mut self, part: &Part, layout: &Layout, mark: &'static str) -> Fits {
        if *layout != Layout::Array {
            return Ok(());
        }
        self.skip_spaces();
        if self.eat(mark) { Ok(()) } else { self.fail(part, Cause::Lacks(mark)) }
    }

    fn separator(&mut self, next: &Part, layout: &Layout) -> Fits {
        match layout {
            Layout::Array => self.bracket(next, layout, ","),
            Layout::Joined(separator) => self.literal(next, separator),
            _ => Ok(()),
        }
    }

    /// The end of the input counts as any number of empty lines.
    fn line_end(&mut self, line: &Part) -> Fits {
        self.skip_spaces();
        if self.eat("\n") || self.rest().is_empty() {
            Ok(())
        } else {
            self.fail(line, Cause::ExtraValue)
        }
    }

    /// Calls `read` with every set of choices in turn, until one fits.
    fn in_any_way(&mut self, mut read: impl FnMut(&mut Self) -> Fits) -> Fits {
        let (outer, start) = (std::mem::take(&mut self.choices), self.bookmark());
        let (mut readings, mut bytes_read) = (0, 0);
        let outcome = loop {
            if read(self).is_ok() {
                break Ok(());
            }
            readings += 1;
            bytes_read += self.at - start.at + 1;
            self.return_to(start);
            if !self.choices.advance() || readings > READINGS && bytes_read > PATIENCE {
                break Err(Backtrack);
            }
        };
        self.choices = outer;
        outcome
    }

    fn would_fit(&mut self, line: &Part) -> bool {
        let (start, mismatch) = (self.bookmark(), self.mismatch.take());
        let fits = self.part(line).is_ok();
        self.return_to(start);
        self.mismatch = mismatch;
        fits
    }

    fn choose(&mut self, options: usize) -> usize {
        let Choices { made, used } = &mut self.choices;
        if *used == made.len() {
            made.push((0, options));
        }
        *used += 1;
        made[*used - 1].0
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark { at: self.at, values: self.values.mark(), solved: self.lets.solved.len() }
    }

    fn return_to(&mut self, bookmark: Bookmark) {
        self.at = bookmark.at;
        self.values.rewind(bookmark.values);
        for (slot, range) in self.lets.solved.drain(bookmark.solved..).rev() {
            self.values.latest[slot.0] = range;
        }
    }

    fn fail<T>(&mut self, part: &Part, cause: Cause) -> Result<T, Backtrack> {
        let mismatch = Mismatch { at: self.at, rule: part.rule, cause };
        self.mismatch = Some(mismatch.or_further(self.mismatch.take()));
        Err(Backtrack)
    }

    fn rest(&self) -> &'a str {
        &self.input[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    fn skip_spaces(&mut self) {
        self.at = self.input.len() - self.rest().trim_start_matches([' ', '\t']).len();
    }

    fn is_at_line_start(&self) -> bool {
        self.at == 0 || self.input.as_bytes()[self.at - 1] == b'\n'
    }

    fn is_at_line_end(&self) -> bool {
        self.rest()
            .bytes()
            .find(|byte| !matches!(byte, b' ' | b'\t'))
            .is_none_or(|byte| byte == b'\n')
    }

    fn is_at_word_end(&self) -> bool {
        match self.rest().bytes().next() {
            Some(b',' | b']') => self.values.spec.style.is_function(),
            next => next.is_none_or(|byte| byte.is_ascii_whitespace()),
        }
    }
}

impl Choices {
    /// Moves to the next set of choices, if there is one.
    fn advance(&mut self) -> bool {
        self.made.truncate(std::mem::take(&mut self.used));
        while self.made.pop_if(|(choice, options)| *choice + 1 == *options).is_some() {}
        self.made.last_mut().map(|(choice, _)| *choice += 1).is_some()
    }
}
