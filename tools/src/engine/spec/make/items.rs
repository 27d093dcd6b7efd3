//! Makes a repetition item by item, and makes an item again if it breaks a rule.

use super::constraint::{Restriction, Strategy, reserve_fixed_items};
use super::planner::Planner;
use super::recipe::Sizing;
use super::way::Position;
use super::{FAR_TOO_MANY, Frame, Maker, Making};
use crate::spec::check;
use crate::spec::choices::Node;
use crate::spec::eval::Lookahead;
use crate::spec::expr::{Property, Query, Slot};
use crate::spec::interval::Interval;
use crate::spec::part::{Kind, Part, Repetition, Span, Spec};

/// Checking a larger input would take as long as making it.
const MOST_VALUES_TO_CHECK: usize = 100_000;
const TRIES_PER_ITEM: usize = 200;
/// A cap on a length may come from bad luck, so it is dropped after so many tries.
const TRIES_PER_CAP: usize = 4;
/// Making gives up once failed tries have discarded this many values more than two whole inputs.
const DISCARD_BUDGET: usize = 150_000;
/// One item may use this share of that, so that some is left to try the values around it again.
const SHARES_OF_BUDGET: usize = 256;
/// Making also gives up once it has read about this many values, which takes a few seconds.
const MOST_WORK: usize = 200_000_000;
/// An item that succeeds in the end gets back up to this much of the budget that it spent.
const DISCARD_REFUND: usize = 200;

impl<'a> Maker<'a> {
    fn is_overworked(&self) -> bool {
        self.writer.values.work.get() > MOST_WORK
    }

    fn open_frame(&mut self, body: &'a Part, count: usize, room: usize) {
        let (row, failures) =
            self.frames.last().map_or((0, 0), |outer| (outer.position.index, outer.failures));
        let position = Position { index: 0, count, row };
        let (looks_ahead, was_narrowed, terms) = (true, false, Vec::new());
        self.frames.push(Frame {
            body,
            position,
            room,
            failures,
            looks_ahead,
            was_narrowed,
            terms,
        });
    }

    pub(super) fn whole_input(&mut self) -> Making {
        let (spec, body) = (self.spec, &self.spec.root);
        if self.recipe.sizing == Sizing::Numbered {
            self.part(body, Some(&Node::value(0)))?;
            return spec.check(&self.writer.text).map_err(|wrong| wrong.rule);
        }
        let least = Lookahead::new(&self.writer.values, 0).walk(body)?.low as usize;
        self.open_frame(body, 1, self.recipe.room().max(least.saturating_mul(2)));
        // It must also read back as it was meant, as a list of no fixed length might not.
        self.retry_item(None, |maker| match maker.writer.count {
            ..MOST_VALUES_TO_CHECK => spec.check(&maker.writer.text).map_err(|wrong| wrong.rule),
            _ => Ok(()),
        })
    }

    pub(super) fn make_items(
        &mut self,
        part: &'a Part,
        repetition: &'a Repetition,
        length: i128,
    ) -> Making {
        let room = if repetition.has_sizes { self.room_for(part, length) } else { 0 };
        let outer_constraints = self.constraints.len();
        self.add_constraints(part, repetition.length.slot, length)?;
        self.open_frame(&repetition.body, length as usize, 0);
        let is_done = self.make_plain_items(repetition);
        let made = if is_done { Ok(()) } else { self.make_each_item(repetition, room) };
        self.frames.pop();
        self.constraints.truncate(outer_constraints);
        made
    }

    /// How many values the input may have by the end of this repetition.
    fn room_for(&self, part: &Part, length: i128) -> usize {
        let lookahead = || Lookahead::trying(&self.writer.values, part, Interval::point(length));
        let least = |of: &Part| lookahead().walk(of).map_or(0, |size| size.low);
        let needed_after = (least(self.frame().body) - least(part)).clamp(0, FAR_TOO_MANY);
        self.frame().room.saturating_sub(needed_after as usize)
    }

    fn add_constraints(&mut self, part: &'a Part, slot: Slot, length: i128) -> Making {
        let goals = &self.spec.facts(slot).goals;
        if goals.is_empty() || length == 0 {
            return Ok(());
        }
        let (values, frame) = (&self.writer.values, &self.frames[self.frames.len() - 1]);
        let mut lookahead = Lookahead::trying(values, part, Interval::point(length));
        lookahead.walk(frame.body)?;
        let mut planner = Planner {
            part,
            slot,
            length: Interval::point(length),
            frame,
            values,
            ahead: lookahead.evaluator,
            slots: &self.slots,
            recipe: self.recipe,
            random: &mut self.random,
            settled: Vec::new(),
        };
        let mut constraints: Vec<_> =
            goals.iter().filter_map(|goal| planner.plan(goal, self.frames.len())).collect();
        constraints.sort_by_key(|constraint| constraint.strategy.priority());
        for constraint in constraints.iter().filter(|constraint| constraint.item == slot) {
            if let Strategy::Edges { queue: edges, .. } = &constraint.strategy
                && edges.len() < length as usize
            {
                self.length_caps.push((slot, edges.len() as i128));
                return Err(part.rule);
            }
        }
        reserve_fixed_items(&mut constraints);
        self.constraints.append(&mut constraints);
        Ok(())
    }

    fn make_each_item(&mut self, repetition: &'a Repetition, room: usize) -> Making {
        let (slot, count) = (repetition.length.slot, self.frame().position.count);
        let (start, mut words) = (self.writer.checkpoint(), Vec::new());
        let word_order = word_order(self.spec, slot);
        for index in 0..count {
            if self.is_overworked() {
                return Err(repetition.body.rule);
            }
            let made_so_far = self.writer.count;
            let frame = self.frame_mut();
            frame.position.index = index;
            frame.looks_ahead = repetition.has_sizes || std::mem::take(&mut frame.was_narrowed);
            if repetition.has_sizes {
                frame.room = made_so_far + room.saturating_sub(made_so_far) / (count - index);
            }
            self.writer.begin_item(repetition, index);
            let from = self.writer.text.len();
            let made =
                self.retry_item(Some(slot), |Maker { writer, .. }| match &repetition.until {
                    // An item must not look like the line that ends its block.
                    Some(end) if check::line_fits(end, &writer.text, from, &mut writer.values) => {
                        Err(end.rule)
                    }
                    _ => Ok(()),
                });
            if made.is_err() && index > 0 {
                self.length_caps.push((slot, index as i128));
            }
            made?;
            if let Some((word, _)) = word_order {
                words.push(self.writer.values.column(word).last_entry(true).to_vec());
            }
        }
        // Words cannot be drawn in order, so their items are sorted and written again.
        let Some((_, is_rising)) = word_order else { return Ok(()) };
        let tape = self.writer.values.tape.as_deref().unwrap_or_default();
        let mut tape = tape[start.values.tape..].iter().copied();
        let with_item = |word| (word, Node::from_tape(&repetition.body, &mut tape));
        let mut items: Vec<_> = words.into_iter().map(with_item).collect();
        items.sort_by(|(a, _), (b, _)| if is_rising { a.cmp(b) } else { b.cmp(a) });
        self.writer.rewind(start);
        let replayed = self.replay_items(repetition, items.iter().map(|(_, item)| item));
        replayed.map_err(|_| repetition.body.rule)
    }

    /// Makes the innermost frame's body, until it passes. `of` is its repetition's length slot.
    fn retry_item(&mut self, of: Option<Slot>, passes: impl Fn(&mut Self) -> Making) -> Making {
        let (start, discarded_before) = (self.writer.checkpoint(), self.discarded);
        let (outer_caps, outer_failures) = (self.length_caps.len(), self.frame().failures);
        let mut tries = 0;
        let outcome = loop {
            let is_listed = self.restrict_item(of, tries);
            let made = self.part(self.frame().body, None).and_then(|()| passes(self));
            let outcome = self.finish_item(of, tries, made);
            if outcome.is_ok() {
                self.discarded =
                    discarded_before.max(self.discarded.saturating_sub(DISCARD_REFUND));
                self.length_caps.truncate(outer_caps);
                break outcome;
            }
            // A list of all rows has some that are illegal. Skipping those costs no try.
            if !is_listed {
                tries += 1;
                self.discarded += 1 + self.writer.count - start.count;
                self.frame_mut().looks_ahead = true;
            }
            let budget = DISCARD_BUDGET + 2 * self.frames[0].room;
            let share =
                budget / SHARES_OF_BUDGET + TRIES_PER_ITEM * (1 + self.writer.count - start.count);
            let has_used_its_share = of.is_some() && self.discarded > discarded_before + share;
            if tries == TRIES_PER_ITEM
                || self.discarded > budget
                || has_used_its_share
                || self.is_overworked()
            {
                break outcome;
            }
            self.writer.rewind(start);
            if (tries + 1) % TRIES_PER_CAP == 0 {
                self.length_caps.truncate(outer_caps);
            }
            self.frame_mut().failures = outer_failures.max(tries);
        };
        self.frame_mut().failures = outer_failures;
        outcome
    }

    /// Says whether the item comes from a list of all rows.
    fn restrict_item(&mut self, of: Option<Slot>, tries: usize) -> bool {
        let Self { constraints, slots, frames, random, writer, .. } = self;
        let mut is_listed = false;
        for constraint in constraints.iter_mut().filter(|own| Some(own.item) == of) {
            constraint.filled = writer.values.column(constraint.columns[0].0).values.len();
            is_listed |= constraint.restrict(slots, frames, random, tries);
        }
        is_listed
    }

    /// Lifts the restrictions. If every constraint accepts the item, they all record it.
    fn finish_item(&mut self, of: Option<Slot>, tries: usize, made: Making) -> Making {
        self.frame_mut().terms.clear();
        let values = &self.writer.values;
        let own = || self.constraints.iter().filter(|own| Some(own.item) == of);
        for (slot, _) in own().flat_map(|constraint| &constraint.columns) {
            self.slots[slot.0].restriction = Restriction::NONE;
        }
        made?;
        if let Some(unmet) = own().find(|constraint| !constraint.accepts(values, tries)) {
            return Err(rule_with(unmet.goal, &self.spec.root).unwrap_or(self.frame().body.rule));
        }
        for constraint in self.constraints.iter_mut().filter(|own| Some(own.item) == of) {
            constraint.record(values);
        }
        Ok(())
    }
}

/// The slot of the words that a repetition must have in order, and whether they rise.
pub fn word_order(spec: &Spec, length: Slot) -> Option<(Slot, bool)> {
    spec.facts(length).goals.iter().find_map(|goal| {
        let Query::Property(order, views) = goal else { return None };
        let is_order = matches!(order, Property::Ascending | Property::Descending);
        (is_order && spec.has_words(&views[0]))
            .then(|| (views[0].slot, *order == Property::Ascending))
    })
}

/// The condition in which a goal stands.
fn rule_with(goal: &Query, part: &Part) -> Option<Span> {
    match &part.kind {
        Kind::Where(condition) if condition.queries().contains(&goal) => Some(part.rule),
        _ => part.children().iter().find_map(|child| rule_with(goal, child)),
    }
}
