//! Looks ahead: can the rest of an input still be legal, and how large will it be?
//!
//! Each value that is still to come stands for the interval of all that it could be. So "no" is
//! certain, and "yes" only means that nothing rules it out.

use super::{Evaluator, Values};
use crate::spec::expr::{Operator, Property, Query, Slot, View};
use crate::spec::interval::Interval;
use crate::spec::part::{Content, Kind, Layout, Part, Repetition, Scalar, Span};

pub struct Lookahead<'a> {
    pub evaluator: Evaluator<'a>,
    /// Limits on slots, beyond their own ranges.
    pub narrowed: &'a dyn Fn(Slot) -> Interval,
    /// Sizes that are still to come are at least this, where they can be.
    pub least_size: i128,
    /// The value of the part at the horizon.
    tried: Option<Interval>,
}

impl<'a> Lookahead<'a> {
    /// Everything before the part numbered `horizon` is known.
    pub fn new(values: &'a Values<'a>, horizon: usize) -> Self {
        let evaluator = Evaluator { horizon, ..values.evaluator() };
        Self { evaluator, narrowed: &|_| Interval::ANY, least_size: i128::MIN, tried: None }
    }

    /// Everything before `part` is known, and its value or length is in `tried`.
    pub fn trying(values: &'a Values<'a>, part: &Part, tried: Interval) -> Self {
        Self { tried: Some(tried), ..Self::new(values, part.numbers.start) }
    }

    /// How many values are still to come in `part`, or the rule that cannot be kept.
    pub fn walk(&mut self, part: &Part) -> Result<Interval, Span> {
        let (nothing, horizon) = (Interval::point(0), self.evaluator.horizon);
        if part.numbers.end <= horizon {
            return Ok(nothing);
        }
        match &part.kind {
            Kind::Scalar(scalar) => {
                self.settle(part, scalar, Interval::ANY)?;
                Ok(Interval::point(part.is_shown().into()))
            }
            Kind::Literal(text) => Ok(Interval::point(text.chars().count().max(1) as i128)),
            Kind::Where(condition) if self.evaluator.may_hold(condition) => Ok(nothing),
            Kind::Where(_) => Err(part.rule),
            Kind::Repetition(repetition) => self.repetition(part, repetition),
            Kind::Either(sides) if part.numbers.start >= horizon => self.any_side(part, sides),
            Kind::Either(sides) => sides
                .iter()
                .find(|side| side.numbers.contains(&horizon))
                .map_or(Ok(nothing), |side| self.walk(side)),
            kind => {
                let separators = match kind {
                    Kind::Sequence(parts, Layout::Joined(text)) => {
                        text.chars().count() * parts.len().saturating_sub(1)
                    }
                    _ => 0,
                };
                let add = |size: Interval, child| Ok(size.plus(self.walk(child)?));
                part.children().iter().try_fold(Interval::point(separators as i128), add)
            }
        }
    }

    fn settle(&mut self, part: &Part, scalar: &Scalar, limit: Interval) -> Result<Interval, Span> {
        let ranges = scalar.ranges.iter().filter_map(|bounds| self.evaluator.range(bounds));
        let limit = limit.overlap((self.narrowed)(scalar.slot)).ok_or(part.rule)?;
        let mut range = ranges
            .filter_map(|range| range.overlap(limit))
            .reduce(Interval::hull)
            .ok_or(part.rule)?;
        if let Some(tried) = self.tried
            && part.numbers.start == self.evaluator.horizon
        {
            range = tried;
        } else if self.evaluator.values.spec.facts(scalar.slot).is_size {
            range.low = range.nearest(self.least_size);
        }
        self.evaluator.latest.to_mut()[scalar.slot.0] = range;
        Ok(range)
    }

    fn repetition(&mut self, part: &Part, repetition: &Repetition) -> Result<Interval, Span> {
        let length = self.settle(part, &repetition.length, Interval::NATURAL)?;
        self.evaluator.latest.to_mut()[repetition.length.slot.index().0] =
            Interval::new(1, length.high.max(1));
        match self.walk(&repetition.body) {
            // Even an empty line takes room.
            Ok(item) => Ok(length.times(Interval::new(item.low.max(1), item.high.max(1)))),
            Err(_) if length.contains(0) => {
                self.evaluator.latest.to_mut()[repetition.length.slot.0] = Interval::point(0);
                Ok(Interval::point(0))
            }
            Err(rule) => Err(rule),
        }
    }

    fn any_side(&mut self, part: &Part, sides: &[Part]) -> Result<Interval, Span> {
        let mut merged: Option<(Interval, Vec<Interval>)> = None;
        for side in sides {
            let Ok(size) = self.walk(side) else { continue };
            let (sizes, latest) =
                merged.get_or_insert_with(|| (size, self.evaluator.latest.to_vec()));
            *sizes = sizes.hull(size);
            for (slot, (all, own)) in
                latest.iter_mut().zip(self.evaluator.latest.iter()).enumerate()
            {
                let is_first_filled_here =
                    side.numbers.contains(&self.evaluator.values.spec.slots[slot].part);
                *all = if is_first_filled_here { *own } else { all.hull(*own) };
            }
        }
        let (sizes, latest) = merged.ok_or(part.rule)?;
        self.evaluator.latest = latest.into();
        Ok(sizes)
    }
}

impl Evaluator<'_> {
    /// How many numbers, characters or words a view will have.
    pub fn rows_to_come(&self, view: &View, as_words: bool) -> Interval {
        let facts = self.values.spec.facts(view.slot);
        let levels =
            facts.path.len() - usize::from(as_words && facts.content == Content::Characters);
        let lengths = facts.path.iter().take(levels).skip(view.level + view.indices.len());
        let lengths = lengths.map(|length| {
            self.latest[length.0].overlap(Interval::NATURAL).unwrap_or(Interval::point(0))
        });
        let rows = lengths.fold(Interval::point(1), Interval::times);
        match facts.content {
            Content::Spelling if !as_words => Interval::NATURAL,
            _ if facts.is_optional => Interval::new(0, rows.high),
            _ => rows,
        }
    }

    /// All the answers that a query could get, once its values have come.
    pub(super) fn foresee(&self, query: &Query) -> Option<Interval> {
        Some(match query {
            Query::Item(view) if self.values.spec.facts(view.slot).content == Content::Spelling => {
                Interval::NATURAL
            }
            Query::Item(view) => self.latest[view.slot.0],
            Query::Length(_) => Interval::NATURAL,
            Query::Order(..) => Interval::new(-1, 1),
            Query::Fold(Operator::Add, term, views) => {
                let term = self.evaluate(term).unwrap_or(Interval::point(0));
                self.rows_to_come(&views[0], false).times(term)
            }
            Query::Fold(_, term, _) => self.evaluate(term)?,
            Query::CountWords(view, _) => Interval::new(0, self.rows_to_come(view, true).high),
            Query::Count(view, wanted) => {
                let (rows, value) =
                    (self.rows_to_come(view, false), self.ask(&Query::Item(view.clone()))?);
                rows.times(super::apply(Operator::Equal, value, self.evaluate(wanted)?)?)
            }
            Query::Property(property, views) if self.has_room_for(*property, views) => {
                Interval::MAYBE
            }
            Query::Property(..) => Interval::FALSE,
        })
    }

    fn has_room_for(&self, property: Property, views: &[View]) -> bool {
        let is_words = |view: &View| self.values.spec.has_words(view);
        let rows = self.rows_to_come(&views[0], is_words(&views[0]));
        let most_vertices = || self.vertices(views).map_or(0, Interval::size);
        match property {
            Property::Ascending | Property::Descending => true,
            Property::Distinct => {
                let choices = |view| {
                    if is_words(view) {
                        self.words_possible(view.slot)
                    } else {
                        self.domain_of(view.slot).size()
                    }
                };
                rows.low <= views.iter().map(choices).fold(1, i128::saturating_mul)
            }
            Property::Simple => rows.low <= most_vertices().saturating_mul(most_vertices() - 1) / 2,
            Property::Acyclic => rows.low == 0 || most_vertices() > 1,
            Property::Connected => rows.high >= self.fewest_vertices(views) - 1,
            Property::Tree => {
                rows.high >= self.fewest_vertices(views) - 1 && rows.low < most_vertices().max(1)
            }
        }
    }

    fn words_possible(&self, slot: Slot) -> i128 {
        let facts = self.values.spec.facts(slot);
        if facts.content != Content::Characters || facts.is_optional {
            return i128::MAX;
        }
        let length = facts.path[facts.path.len() - 1];
        let (letters, length) = (self.domain_of(slot).size(), self.latest[length.0]);
        if letters == 1 || length.high > 128 {
            return if letters == 1 { length.size() } else { i128::MAX };
        }
        (length.low.max(0)..=length.high)
            .fold(0, |words, length| letters.saturating_pow(length as u32).saturating_add(words))
    }

    /// The vertices that the graph has whatever the values to come are.
    fn fewest_vertices(&self, views: &[View]) -> i128 {
        let ranges = || views.iter().flat_map(|view| &self.values.spec.facts(view.slot).ranges);
        let lows = ranges().filter_map(|bounds| Some(self.evaluate(&bounds.low)?.high));
        let highs = ranges().filter_map(|bounds| Some(self.evaluate(bounds.ends().last()?)?.low));
        lows.min().zip(highs.max()).map_or(0, |(low, high)| Interval::new(low, high).size().max(0))
    }
}
