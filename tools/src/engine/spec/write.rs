//! Writes an input, value by value, and can take the latest back.

use std::fmt::Write;
use std::sync::LazyLock;

use super::eval::{Mark, Values};
use super::expr::Slot;
use super::interval::Interval;
use super::part::{Format, Layout, Repetition, Scalar, Spec};
use super::tally::Tally;

/// A generous guess, since room that is never written to costs nothing.
const BYTES_PER_VALUE: usize = 24;

pub struct Writer<'a> {
    pub text: String,
    pub values: Values<'a>,
    /// How many numbers and characters there are.
    pub count: usize,
    /// The largest value of each size, and of each value that is not repeated.
    pub peaks: Vec<Option<i128>>,
    /// What the peaks were before each change, so that it can be taken back.
    old_peaks: Vec<(Slot, Option<i128>)>,
    /// For each slot. They also hold the values that were taken back.
    pub tallies: Vec<Tally>,
    pub taken_back: usize,
    in_quotes: bool,
}

#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub text: usize,
    pub count: usize,
    pub values: Mark,
    peaks: usize,
}

impl<'a> Writer<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let (text, count, old_peaks, taken_back, in_quotes) = Default::default();
        let (values, slots) = (Values::new(spec), spec.slots.len());
        let (peaks, tallies) = (vec![None; slots], vec![Tally::default(); slots]);
        Self { text, values, count, peaks, old_peaks, tallies, taken_back, in_quotes }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (values, peaks) = (self.values.mark(), self.old_peaks.len());
        Checkpoint { text: self.text.len(), count: self.count, values, peaks }
    }

    pub fn rewind(&mut self, to: Checkpoint) {
        self.text.truncate(to.text);
        self.values.rewind(to.values);
        self.taken_back += self.count - to.count;
        self.count = to.count;
        for (slot, peak) in self.old_peaks.drain(to.peaks..).rev() {
            self.peaks[slot.0] = peak;
        }
    }

    /// Makes room for so many more values of a slot, which saves copying them as they grow.
    pub fn reserve(&mut self, slot: Slot, count: usize) {
        self.text.reserve(count * BYTES_PER_VALUE);
        self.values.reserve(slot, count);
    }

    pub fn scalar(&mut self, scalar: &Scalar, value: i128) {
        self.values.record(value);
        self.values.set(scalar.slot, value, None);
        let (facts, peak) = (self.values.spec.facts(scalar.slot), &mut self.peaks[scalar.slot.0]);
        if (facts.is_size || facts.path.is_empty()) && *peak < Some(value) {
            self.old_peaks.push((scalar.slot, peak.replace(value)));
        }
        match scalar.format {
            Format::Hidden => return,
            Format::Character => self.character(character(value)),
            Format::Number { places, width } => {
                write_number(&mut self.text, value, places, width);
            }
        }
        self.tallies[scalar.slot.0].add(value);
        self.count += 1;
    }

    pub fn literal(&mut self, text: &str) {
        text.chars().for_each(|c| self.character(c));
        self.count += text.chars().count().max(1);
    }

    fn character(&mut self, c: char) {
        if self.in_quotes && matches!(c, '"' | '\\') {
            self.text.push('\\');
        }
        self.text.push(c);
    }

    /// Gives the lengths of the text before and after the word's opening, for `end_word`.
    #[inline]
    pub fn begin_word(&mut self, is_quoted: bool) -> [usize; 2] {
        let before = self.text.len();
        if is_quoted {
            self.text.push('"');
        } else if !self.values.spec.style.is_function()
            && before > 0
            && self.text.as_bytes()[before - 1] != b'\n'
        {
            self.text.push(' ');
        }
        self.in_quotes = is_quoted;
        [before, self.text.len()]
    }

    pub fn end_word(&mut self, [before, start]: [usize; 2]) {
        if std::mem::take(&mut self.in_quotes) {
            self.text.push('"');
        } else if self.text.len() == start {
            self.text.truncate(before);
        }
    }

    pub fn open(&mut self, layout: &Layout) {
        if *layout == Layout::Array {
            self.text.push('[');
        }
    }

    #[inline]
    pub fn begin_item(&mut self, repetition: &Repetition, index: usize) {
        self.values.latest[repetition.length.slot.index().0] = Interval::point(index as i128 + 1);
        if index > 0 {
            self.separate(&repetition.layout);
        }
    }

    pub fn separate(&mut self, layout: &Layout) {
        match layout {
            Layout::Array => self.text += ", ",
            Layout::Joined(separator) if !separator.is_empty() => self.literal(separator),
            _ => {}
        }
    }

    #[inline]
    pub fn close(&mut self, layout: &Layout) {
        match layout {
            Layout::Array => self.text.push(']'),
            Layout::Line => self.text.push('\n'),
            _ => {}
        }
    }
}

/// A value as an input shows it.
pub fn spell(value: i128, format: Format) -> String {
    let mut text = String::new();
    match format {
        Format::Character => text.push(character(value)),
        Format::Hidden => write_number(&mut text, value, 0, 0),
        Format::Number { places, width } => write_number(&mut text, value, places, width),
    }
    text
}

fn character(code: i128) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn write_number(text: &mut String, value: i128, places: u32, width: usize) {
    if value < 0 {
        text.push('-');
    }
    let size = value.unsigned_abs();
    if let (Ok(small), 0, 0) = (u64::try_from(size), places, width) {
        return write_digits(text, small);
    }
    let scale = 10_u128.saturating_pow(places);
    let _ = match places {
        0 => write!(text, "{size:0width$}"),
        _ => write!(text, "{:0width$}.{:02$}", size / scale, size % scale, places as usize),
    };
}

/// By far the most common case, and quicker than `write!`.
fn write_digits(text: &mut String, number: u64) {
    static GROUPS: LazyLock<String> =
        LazyLock::new(|| (0..1000).map(|group| format!("{group:03}")).collect());
    let last_three = || &GROUPS[3 * (number % 1000) as usize..][..3];
    match number {
        0..10 => text.push(char::from(b'0' + number as u8)),
        10..100 => text.push_str(&last_three()[1..]),
        100..1000 => text.push_str(last_three()),
        _ => {
            write_digits(text, number / 1000);
            text.push_str(last_three());
        }
    }
}
