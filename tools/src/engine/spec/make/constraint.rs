//! Meets a condition on all the items of a repetition. Before each item, a constraint restricts
//! the item's values. After the item, it rejects it or records it.

use std::collections::HashSet;

use super::SlotState;
use super::edges::{ANY_EDGE, Edge};
use super::items::Frame;
use super::pattern::Pattern;
use crate::basics::random::{self, Random};
use crate::spec::eval::Values;
use crate::spec::expr::{Expr, Query, Slot};
use crate::spec::interval::{Domain, Interval};

/// For so many tries at an item, a constraint insists on an even spread or on its planned edge.
const STRICT_TRIES: usize = 2;
/// For so many tries, an item that was not picked for a count must have another value.
const TRIES_TO_AVOID: usize = 3;
/// After so many tries, a count takes whatever comes.
const TRIES_TO_MATCH: usize = 30;

/// What the constraints ask of one slot in the current item.
pub struct Restriction {
    pub within: Interval,
    pub avoided: Vec<i128>,
    /// A count has picked this item.
    is_picked: bool,
    /// How many of the items to come the earlier counts need.
    reserved: i128,
}

pub struct Constraint<'a> {
    pub goal: &'a Query,
    pub strategy: Strategy<'a>,
    /// The slots that the goal asks about, and for each, whether it asks about whole words.
    pub columns: Vec<(Slot, bool)>,
    /// The length slot of the repetition whose items it restricts.
    pub item: Slot,
    /// The frame of the goal's own repetition, and the lengths from that one down to `item`.
    pub first_frame: usize,
    pub lengths: Vec<Interval>,
    /// How many values its first slot had before this item.
    pub filled: usize,
}

pub enum Strategy<'a> {
    /// The item at these indices has this value.
    Item { indices: Vec<i128>, value: i128 },
    /// `left` more items must be this number or word. `is_picked` is about the current one.
    Count { wanted: Vec<i128>, left: i128, is_picked: bool },
    /// `range` holds the values that can still come.
    Sorted { is_rising: bool, step: i128, range: Interval },
    /// An item takes at most `shares` even shares of what is left.
    Sum { term: &'a Expr, left: Interval, each: Interval, shares: Option<i128> },
    /// For `min` and `max`: every item is in `all`, and one must still come that is in `one`.
    Extreme { term: &'a Expr, all: Interval, one: Option<Interval> },
    /// The next edge is the last. If all are written as planned, the goals in `met` hold.
    Edges { queue: Vec<Edge>, met: Vec<&'a Query> },
    /// The queue numbers the rows of the domains' product; the next is the last. `seen` is `None`
    /// where the queue alone keeps the rows apart.
    Distinct { domains: Vec<Domain>, queue: Vec<i128>, seen: Option<HashSet<u64>> },
}

impl Strategy<'_> {
    /// Where two restrictions conflict, the one with the lower number wins.
    pub fn priority(&self) -> usize {
        match self {
            Self::Item { .. } => 0,
            Self::Count { .. } => 1,
            Self::Edges { .. } => 2,
            Self::Sorted { .. } => 3,
            Self::Sum { .. } | Self::Extreme { .. } => 4,
            Self::Distinct { .. } => 5,
        }
    }
}

impl<'a> Constraint<'a> {
    /// Says whether the item comes from a list of all rows, in which some may be illegal.
    pub fn restrict(
        &mut self,
        slots: &mut [SlotState],
        frames: &mut [Frame<'a>],
        random: &mut Random,
        tries: usize,
    ) -> bool {
        let after = self.items_after(frames);
        let is_open = |&(slot, _): &(Slot, _)| slots[slot.0].restriction.within.value().is_none();
        let is_free = self.columns.iter().all(is_open);
        let (slot, is_word) = self.columns[0];
        let SlotState { restriction, distribution, .. } = &mut slots[slot.0];
        match &mut self.strategy {
            Strategy::Item { indices, value } => {
                let here = frames[self.first_frame..].iter().map(|frame| frame.position.index);
                if here.map(|index| index as i128).eq(indices.iter().copied()) {
                    restriction.narrow(Interval::point(*value));
                }
            }
            Strategy::Count { wanted, left, is_picked } => {
                let open_items = after.low.saturating_add(1) - restriction.reserved;
                let may_pick = is_free && !restriction.is_picked && *left > 0;
                *is_picked = may_pick && random.below_wide(open_items.max(1)) < *left;
                restriction.is_picked |= *is_picked;
                restriction.reserved += *left;
                if !is_word && *is_picked {
                    restriction.narrow(Interval::point(wanted[0]));
                } else if !is_word && is_free && tries < TRIES_TO_AVOID {
                    restriction.avoided.push(wanted[0]);
                }
            }
            Strategy::Sorted { is_rising, step, range } => {
                let mut reach = (range.size() - 1).saturating_sub(*step * after.low).max(0);
                let wants_the_top = *is_rising && distribution.pattern == Pattern::Highest;
                if tries < STRICT_TRIES && !wants_the_top {
                    reach = reach.min((reach / (after.low + 1)).saturating_mul(2).max(1));
                }
                let low = if *is_rising { range.low } else { range.high - reach };
                restriction.narrow(Interval::new(low, low + reach));
            }
            Strategy::Sum { term, left, each, shares } => {
                let mut own = left.minus(after.times(*each));
                if let Some(shares) = shares.filter(|_| tries < STRICT_TRIES) {
                    let share = (left.high / (after.low + 1)).saturating_mul(shares);
                    own.high = own.high.min(share.max(own.low).max(each.low));
                }
                restrict_term(term, own, slots, frames);
            }
            Strategy::Extreme { term, all, one } => {
                let picked = one.filter(|_| random.below_wide(after.low.saturating_add(1)) == 0);
                restrict_term(term, picked.unwrap_or(*all), slots, frames);
            }
            // The ranges may want the edge the other way round, or not at all.
            Strategy::Edges { queue, .. } => {
                if let Some(&[a, b]) =
                    queue.last().filter(|&&edge| edge != ANY_EDGE && tries < STRICT_TRIES)
                {
                    let ends = if tries == 0 { [a, b] } else { [b, a] };
                    for ((slot, _), end) in self.columns.iter().zip(ends) {
                        slots[slot.0].restriction.narrow(Interval::point(end.into()));
                    }
                }
            }
            Strategy::Distinct { domains, queue, .. } => {
                let Some(mut row) = queue.pop_if(|_| is_free) else { return false };
                for ((slot, _), domain) in self.columns.iter().zip(domains) {
                    let value = domain.at(row % domain.size());
                    slots[slot.0].restriction.narrow(Interval::point(value));
                    row /= domain.size();
                }
                return self.columns.len() > 1;
            }
        }
        false
    }

    pub fn accepts(&self, values: &Values, tries: usize) -> bool {
        match &self.strategy {
            Strategy::Count { wanted, left, is_picked } => {
                let may_come_early = !is_picked && *left > 0 && tries >= TRIES_TO_AVOID;
                let matches =
                    self.is_filled(values) && last_row(&self.columns, values).eq([wanted]);
                matches == *is_picked || may_come_early || tries > TRIES_TO_MATCH
            }
            Strategy::Distinct { seen: Some(seen), .. } => {
                !self.is_filled(values) || !seen.contains(&hash_of_last_row(&self.columns, values))
            }
            _ => true,
        }
    }

    pub fn record(&mut self, values: &Values) {
        if !self.is_filled(values) {
            return;
        }
        let latest = values.latest[self.columns[0].0.0].low;
        let value_of = |term| values.evaluator().evaluate(term);
        match &mut self.strategy {
            Strategy::Count { wanted, left, .. } => {
                *left -= i128::from(last_row(&self.columns, values).eq([&*wanted]));
            }
            Strategy::Sorted { is_rising: true, step, range } => {
                *range = Interval::new(latest + *step, range.high.max(latest + *step));
            }
            Strategy::Sorted { is_rising: false, step, range } => {
                *range = Interval::new(range.low.min(latest - *step), latest - *step);
            }
            Strategy::Sum { term, left, .. } => {
                *left = left.minus(value_of(term).unwrap_or(Interval::point(0)));
            }
            Strategy::Extreme { term, one, .. } => {
                one.take_if(|one| value_of(term).is_some_and(|term| one.overlap(term).is_some()));
            }
            Strategy::Edges { queue, .. } => drop(queue.pop()),
            Strategy::Distinct { seen: Some(seen), .. } => {
                seen.insert(hash_of_last_row(&self.columns, values));
            }
            Strategy::Item { .. } | Strategy::Distinct { .. } => {}
        }
    }

    /// How many items come after this one.
    fn items_after(&self, frames: &[Frame]) -> Interval {
        let (mut after, mut in_each) = (Interval::point(0), Interval::point(1));
        for (frame, length) in frames[self.first_frame..].iter().zip(&self.lengths).rev() {
            let later = frame.position.count - frame.position.index - 1;
            after = after.plus(in_each.times(Interval::point(later as i128)));
            in_each = in_each.times(*length);
        }
        after
    }

    /// Whether the item has the slot at all: it may have taken another side of a `|` or an `or`.
    fn is_filled(&self, values: &Values) -> bool {
        let (slot, _) = self.columns[0];
        !values.spec.facts(slot).is_optional || values.column(slot).values.len() > self.filled
    }
}

/// With `distinct(a) && a[0] == 1`, no other item may take the 1.
pub fn reserve_fixed_items(constraints: &mut [Constraint]) {
    for at in 0..constraints.len() {
        let Strategy::Item { value, .. } = constraints[at].strategy else { continue };
        let columns = constraints[at].columns.clone();
        for other in constraints.iter_mut().filter(|other| other.columns == columns) {
            if let Strategy::Distinct { domains, queue, .. } = &mut other.strategy {
                queue.retain(|&rank| domains[0].at(rank) != value);
            }
        }
    }
}

fn last_row<'v>(columns: &[(Slot, bool)], values: &'v Values) -> impl Iterator<Item = &'v [i128]> {
    columns.iter().map(|&(slot, is_word)| values.column(slot).last_entry(is_word))
}

/// Two rows that differ have the same hash only by rare chance, which just costs one more try.
fn hash_of_last_row(columns: &[(Slot, bool)], values: &Values) -> u64 {
    last_row(columns, values).fold(0, random::hash)
}

/// A term of several values, such as `h * w`, can be met only by looking ahead.
fn restrict_term<'a>(
    term: &'a Expr,
    to: Interval,
    slots: &mut [SlotState],
    frames: &mut [Frame<'a>],
) {
    if let Expr::Latest(slot) = term {
        slots[slot.0].restriction.narrow(to);
    } else if let Some(frame) = frames.last_mut() {
        frame.terms.push((term, to));
        frame.looks_ahead = true;
    }
}

impl Restriction {
    pub const NONE: Self =
        Self { within: Interval::ANY, avoided: Vec::new(), is_picked: false, reserved: 0 };

    /// Does nothing if no value would be left.
    fn narrow(&mut self, to: Interval) {
        self.within = self.within.overlap(to).unwrap_or(self.within);
    }
}
