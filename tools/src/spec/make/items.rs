//! Makes a repetition item by item, and makes an item again if it breaks a rule.

use super::pattern::Position;
use super::{FAR_TOO_MANY, Maker, Making};
use crate::spec::check;
use crate::spec::eval::Lookahead;
use crate::spec::expr::{Expr, Slot};
use crate::spec::interval::Interval;
use crate::spec::part::{Part, Repetition};

const MOST_READ_BACK: usize = 100_000;
const MOST_TRIES: usize = 200;
/// The work that may come to nothing, beside twice the room of the input.
const MOST_WASTE: usize = 150_000;
/// An item that succeeds in the end is forgiven this much of it.
const FORGIVEN_WASTE: usize = 200;

/// An item that is being made.
pub struct Frame<'a> {
    pub body: &'a Part,
    pub position: Position,
    /// The input may have this many values by the item's end.
    pub room: usize,
    /// How often it and the items around it have failed.
    pub failures: usize,
    /// Values are chosen with a look ahead. That is slow, so most items are first tried without.
    pub is_careful: bool,
    pub was_narrowed: bool,
    /// What the item must add to each total that is being steered.
    pub demands: Vec<(&'a Expr, Interval)>,
}

impl<'a> Maker<'a> {
    pub(super) fn frame(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    pub(super) fn frame_mut(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    pub(super) fn whole_input(&mut self) -> Making {
        let (spec, body) = (self.spec, &self.spec.root);
        let least = Lookahead::new(&self.writer.values, 0).walk(body)?.low as usize;
        let room = self.recipe.room().max(least.saturating_mul(2));
        self.open_frame(body, 1, room, true);
        // It must also read back as it was meant, as a list of no fixed length might not. On a large
        // input, that test would take as long as the making.
        self.item(None, |maker| match maker.writer.count {
            ..MOST_READ_BACK => spec.check(&maker.writer.text).map_err(|violation| violation.rule),
            _ => Ok(()),
        })
    }

    pub(super) fn repetition(&mut self, part: &'a Part, repetition: &'a Repetition) -> Making {
        let length = self.choose(part, &repetition.length, Interval::new(0, FAR_TOO_MANY))?;
        let room = if repetition.has_sizes { self.room_for(part, length) } else { 0 };
        let steerings = self.steerings.len();
        let made = self.start_steering(part, repetition, length).and_then(|()| {
            self.writer.scalar(&repetition.length, length);
            self.writer.values.enter(repetition);
            self.writer.open(&repetition.layout);
            self.open_frame(&repetition.body, length as usize, 0, repetition.has_sizes);
            let made = if self.make_plain_items(repetition) {
                Ok(())
            } else {
                self.all_items(repetition, room)
            };
            self.frames.pop();
            self.writer.close(&repetition.layout);
            made
        });
        self.steerings.truncate(steerings);
        made
    }

    fn open_frame(&mut self, body: &'a Part, count: usize, room: usize, is_careful: bool) {
        let (row, failures) =
            self.frames.last().map_or((0, 0), |outer| (outer.position.index, outer.failures));
        let position = Position { index: 0, count, row };
        self.frames.push(Frame {
            body,
            position,
            room,
            failures,
            is_careful,
            was_narrowed: false,
            demands: Vec::new(),
        });
    }

    /// How many values the input may have by the end of this repetition.
    fn room_for(&self, part: &Part, length: i128) -> usize {
        let least = |of: &Part| {
            let mut lookahead = Lookahead::new(&self.writer.values, part.numbers.start);
            lookahead.tried = Some(Interval::point(length));
            lookahead.walk(of).map_or(0, |size| size.low)
        };
        let needed_after = (least(self.frame().body) - least(part)).clamp(0, FAR_TOO_MANY);
        self.frame().room.saturating_sub(needed_after as usize)
    }

    fn all_items(&mut self, repetition: &'a Repetition, room: usize) -> Making {
        let (slot, count) = (repetition.length.slot, self.frame().position.count);
        let (start, mut sort_keys) = (self.writer.checkpoint(), Vec::new());
        let sorted_by = self.words_to_sort(slot);
        for index in 0..count {
            let made_so_far = self.writer.count;
            let frame = self.frame_mut();
            frame.position.index = index;
            frame.is_careful = repetition.has_sizes || std::mem::take(&mut frame.was_narrowed);
            if repetition.has_sizes {
                frame.room = made_so_far + room.saturating_sub(made_so_far) / (count - index);
            }
            self.writer.values.latest[slot.index().0] = Interval::point(index as i128 + 1);
            if index > 0 {
                self.writer.separate(&repetition.layout);
            }
            let text_start = self.writer.text.len();
            let is_no_ending = |maker: &mut Self| match &repetition.until {
                Some(line)
                    if check::line_fits(
                        line,
                        &maker.writer.text,
                        text_start,
                        &mut maker.writer.values,
                    ) =>
                {
                    Err(line.rule)
                }
                _ => Ok(()),
            };
            if let Err(rule) = self.item(Some(slot), is_no_ending) {
                self.shortages.extend((index > 0).then_some((slot, index as i128)));
                return Err(rule);
            }
            sort_keys.extend(
                sorted_by
                    .map(|(words, _)| self.writer.values.column(words).last_entry(true).to_vec()),
            );
        }
        sorted_by.map_or(Ok(()), |(_, is_rising)| {
            self.sort_items(repetition, start, sort_keys, is_rising)
        })
    }

    /// Makes the innermost frame's body, until it passes. `of` is its repetition's length slot.
    fn item(&mut self, of: Option<Slot>, passes: impl Fn(&mut Self) -> Making) -> Making {
        let (start, waste, shortages) =
            (self.writer.checkpoint(), self.waste, self.shortages.len());
        let (body, failures_around) = (self.frame().body, self.frame().failures);
        let mut tries = 0;
        let outcome = loop {
            let is_queued = self.make_wishes(of, tries);
            let made = self.part(body).and_then(|()| passes(self));
            let outcome = made.and_then(|()| {
                if self.accepts(of, tries) { Ok(()) } else { Err(self.unmet_goal(of)) }
            });
            self.clear_wishes(of);
            if outcome.is_ok() {
                self.waste = waste.max(self.waste.saturating_sub(FORGIVEN_WASTE));
                self.shortages.truncate(shortages);
                break outcome;
            }
            // A queue of every possible item has some that are not legal. Passing those is free.
            if !is_queued {
                tries += 1;
                self.waste += 1 + self.writer.count - start.count;
            }
            if tries == MOST_TRIES || self.waste > MOST_WASTE + 2 * self.frames[0].room {
                break outcome;
            }
            self.writer.rewind(start);
            if tries % 4 == 3 {
                self.shortages.truncate(shortages);
            }
            let frame = self.frame_mut();
            (frame.failures, frame.is_careful) =
                (failures_around.max(tries), frame.is_careful || !is_queued);
        };
        self.frame_mut().failures = failures_around;
        outcome
    }
}
