//! The values of an input so far.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::memo::Memo;
use crate::basics::json;
use crate::spec::expr::{Slot, View};
use crate::spec::interval::Interval;
use crate::spec::part::{Repetition, Spec};

pub struct Values<'a> {
    pub spec: &'a Spec,
    /// Each slot's latest value. One that is not known yet is an interval.
    pub latest: Vec<Interval>,
    columns: Vec<Column>,
    /// Each addition to a column, so that it can be taken back: the slot, and the level or `VALUE`.
    journal: Vec<(u16, u8)>,
    /// Every value, length and side that was read or chosen, in order, if that is wanted.
    pub tape: Option<Vec<i128>>,
    pub(super) memos: RefCell<Vec<Memo>>,
    /// About how many values were read to answer questions.
    pub work: Cell<usize>,
}

const VALUE: u8 = u8::MAX;

/// A state to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    journal: usize,
    pub tape: usize,
}

/// All the values of one slot, and how they are grouped in nested lists.
#[derive(Default)]
pub struct Column {
    pub values: Vec<i128>,
    /// Where each value stands, in an input that is being checked.
    pub offsets: Vec<u32>,
    /// For each level, where each of its lists starts among the entries of the next level. The
    /// entries of the last level are the values.
    starts: Vec<Vec<usize>>,
    /// How often it has changed.
    pub(super) changes: usize,
}

/// One of a column's lists.
#[derive(Clone, Copy)]
pub struct ListAt {
    pub level: usize,
    pub number: usize,
}

impl Spec {
    /// Whether the view is a list of texts, and not one text or a list of numbers.
    pub(in crate::spec) fn has_words(&self, view: &View) -> bool {
        let facts = self.facts(view.slot);
        facts.is_text() && view.level + view.indices.len() + 1 < facts.depth()
    }
}

impl<'a> Values<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let column = |depth| Column { starts: vec![Vec::new(); depth], ..Column::default() };
        let columns = spec.slots.iter().map(|facts| column(facts.depth())).collect();
        let (journal, tape, memos, work) = Default::default();
        let latest = vec![Interval::ANY; spec.slots.len()];
        Self { spec, latest, columns, journal, tape, memos, work }
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub fn column(&self, slot: Slot) -> &Column {
        &self.columns[slot.0]
    }

    pub fn reserve(&mut self, slot: Slot, count: usize) {
        if self.spec.facts(slot).is_kept {
            self.columns[slot.0].values.reserve(count);
            self.journal.reserve(2 * count);
        }
    }

    #[inline]
    pub fn record(&mut self, choice: i128) {
        if let Some(tape) = &mut self.tape {
            tape.push(choice);
        }
    }

    pub fn set(&mut self, slot: Slot, value: i128, offset: Option<usize>) {
        self.latest[slot.0] = Interval::point(value);
        if self.spec.facts(slot).is_kept {
            self.columns[slot.0].values.push(value);
            if let Some(offset) = offset {
                self.columns[slot.0].offsets.push(offset as u32);
            }
            self.columns[slot.0].changes += 1;
            self.journal.push((slot.0 as u16, VALUE));
        }
    }

    /// For a `let` value, which is known only after it was kept.
    pub fn replace_latest(&mut self, slot: Slot, value: i128) {
        self.latest[slot.0] = Interval::point(value);
        if let Some(last) = self.columns[slot.0].values.last_mut() {
            *last = value;
        }
        self.columns[slot.0].changes += 1;
    }

    /// Keeps a word by its characters, whatever quotes and spaces the input has around them.
    pub fn set_spelling(&mut self, slot: Slot, written: &str, offset: Option<usize>) {
        let facts = self.spec.facts(slot);
        if !facts.is_kept {
            return;
        }
        let word = match (self.spec.style.is_function(), json::parse(written)) {
            (true, Ok(json::Value::String(word))) => word,
            (true, Ok(other)) => other.to_string(),
            _ => written.trim_start().into(),
        };
        self.start_list(slot, facts.depth() - 1);
        word.chars().for_each(|c| self.set(slot, u32::from(c).into(), offset));
    }

    pub fn enter(&mut self, repetition: &Repetition) {
        let level = self.spec.facts(repetition.length.slot).path.len();
        repetition.kept.iter().for_each(|&slot| self.start_list(slot, level));
    }

    fn start_list(&mut self, slot: Slot, level: usize) {
        let column = &mut self.columns[slot.0];
        let start = column.entries_at(level + 1);
        column.starts[level].push(start);
        column.changes += 1;
        self.journal.push((slot.0 as u16, level as u8));
    }

    pub fn mark(&self) -> Mark {
        Mark { journal: self.journal.len(), tape: self.tape.as_ref().map_or(0, Vec::len) }
    }

    /// Takes back all that was kept since `mark`.
    pub fn rewind(&mut self, mark: Mark) {
        if let Some(tape) = &mut self.tape {
            tape.truncate(mark.tape);
        }
        for (slot, level) in self.journal.drain(mark.journal..) {
            let column = &mut self.columns[usize::from(slot)];
            column.changes += 1;
            if level == VALUE {
                column.values.pop();
                column.offsets.pop();
            } else {
                column.starts[usize::from(level)].pop();
            }
        }
    }
}

impl Column {
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    /// How many lists a level has, or past the last level, how many values there are.
    pub fn entries_at(&self, level: usize) -> usize {
        self.starts.get(level).map_or(self.values.len(), Vec::len)
    }

    pub fn latest_list(&self, level: usize) -> Option<ListAt> {
        Some(ListAt { level, number: self.entries_at(level).checked_sub(1)? })
    }

    /// The numbers of all that a list holds at a deeper level.
    pub fn inside(&self, list: ListAt, deeper: usize) -> Range<usize> {
        let start_of = |level: usize, number: usize| {
            self.starts[level].get(number).copied().unwrap_or_else(|| self.entries_at(level + 1))
        };
        let descend =
            |range: Range<usize>, level| start_of(level, range.start)..start_of(level, range.end);
        (list.level..deeper).fold(list.number..list.number + 1, descend)
    }

    pub fn flat(&self, list: ListAt) -> &[i128] {
        &self.values[self.inside(list, self.depth())]
    }

    /// The last word, or the last number.
    pub fn last_entry(&self, is_word: bool) -> &[i128] {
        let list = self.latest_list(self.depth() - usize::from(is_word));
        list.map_or(&[], |list| self.flat(list))
    }
}
