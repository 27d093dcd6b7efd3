//! Meets a condition on all the items of a repetition. Before each item, a constraint restricts
//! the item's values. After the item, it rejects it or records it.

use std::collections::HashSet;

use super::edges::{ANY_EDGE, Edge};
use super::way::Pick;
use super::{Frame, SlotState};
use crate::basics::random::{self, Random};
use crate::spec::eval::Values;
use crate::spec::expr::{Expr, Query, Slot};
use crate::spec::interval::{Domain, Interval};

/// For so many tries at an item, a constraint insists on an even spread.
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
    Item {
        indices: Vec<i128>,
        value: i128,
    },
    Count(Count),
    Sorted(Sorted),
    Sum(Sum<'a>),
    /// For `min` and `max`: every item is in `all`, and one must still come that is in `one`.
    Extreme {
        term: &'a Expr,
        all: Interval,
        one: Option<Interval>,
    },
    /// The next edge is the last. If all are written as planned, the goals in `met` hold.
    Edges {
        queue: Vec<Edge>,
        met: Vec<&'a Query>,
    },
    /// The queue numbers the rows of the domains' product; the next is the last. `seen` is `None`
    /// where the queue alone keeps the rows apart.
    Distinct {
        domains: Vec<Domain>,
        queue: Vec<i128>,
        seen: Option<HashSet<u64>>,
    },
}

/// `left` more items must be this number or word.
pub struct Count {
    pub wanted: Vec<i128>,
    pub left: i128,
    /// The current item is one of them.
    pub is_picked: bool,
}

pub struct Sorted {
    pub is_rising: bool,
    pub step: i128,
    /// The values that can still come.
    pub range: Interval,
}

/// The terms to come are each in `each`, and add up to `left`.
pub struct Sum<'a> {
    pub term: &'a Expr,
    pub left: Interval,
    pub each: Interval,
    /// An item takes at most so many even shares of what is left.
    pub shares: Option<i128>,
}

impl Strategy<'_> {
    /// Where two restrictions conflict, the one with the lower number wins.
    pub fn priority(&self) -> usize {
        match self {
            Self::Item { .. } => 0,
            Self::Count(_) => 1,
            Self::Edges { .. } => 2,
            Self::Sorted(_) => 3,
            Self::Sum(_) | Self::Extreme { .. } => 4,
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
        let SlotState { restriction, way, .. } = &mut slots[slot.0];
        match &mut self.strategy {
            Strategy::Item { indices, value } => {
                let here = frames[self.first_frame..].iter().map(|frame| frame.position.index);
                if here.map(|index| index as i128).eq(indices.iter().copied()) {
                    restriction.narrow(Interval::point(*value));
                }
            }
            Strategy::Count(count) => {
                count.pick(restriction, is_free, after, random);
                if !is_word {
                    count.restrict(restriction, is_free && tries < TRIES_TO_AVOID);
                }
            }
            Strategy::Sorted(sorted) => {
                let wants_the_top = sorted.is_rising && way.usual == Pick::Highest;
                restriction.narrow(sorted.next(after, tries < STRICT_TRIES && !wants_the_top));
            }
            Strategy::Sum(sum) => {
                restrict_term(sum.term, sum.next(after, tries < STRICT_TRIES), slots, frames)
            }
            Strategy::Extreme { term, all, one } => {
                let is_picked = random.below_wide(after.low.saturating_add(1)) == 0;
                restrict_term(
                    term,
                    if is_picked { one.unwrap_or(*all) } else { *all },
                    slots,
                    frames,
                );
            }
            Strategy::Edges { queue, .. } => match (queue.last(), tries) {
                (Some(&ANY_EDGE), _) => {}
                (Some(&[a, b]), 0) => fix(&self.columns, slots, [a.into(), b.into()]),
                // The ranges may want the edge the other way round, or not at all.
                (Some(&[a, b]), 1) => fix(&self.columns, slots, [b.into(), a.into()]),
                _ => {}
            },
            Strategy::Distinct { domains, queue, .. } => {
                if is_free && let Some(row) = queue.pop() {
                    fix(&self.columns, slots, values_of_row(row, domains));
                    return self.columns.len() > 1;
                }
            }
        }
        false
    }

    pub fn accepts(&self, values: &Values, tries: usize) -> bool {
        match &self.strategy {
            Strategy::Count(Count { wanted, left, is_picked }) => {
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
        match &mut self.strategy {
            Strategy::Count(Count { wanted, left, .. }) => {
                *left -= i128::from(last_row(&self.columns, values).eq([&*wanted]));
            }
            Strategy::Sorted(sorted) => sorted.record(values.latest[self.columns[0].0.0].low),
            Strategy::Sum(Sum { term, left, .. }) => {
                *left = left.minus(values.evaluator().evaluate(term).unwrap_or(Interval::point(0)));
            }
            Strategy::Extreme { term, one, .. } => {
                let term = values.evaluator().evaluate(term);
                one.take_if(|one| term.is_some_and(|term| one.overlap(term).is_some()));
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

impl Count {
    /// Each item that is still open has the same chance. `after` more items come after this one.
    fn pick(
        &mut self,
        item: &mut Restriction,
        is_free: bool,
        after: Interval,
        random: &mut Random,
    ) {
        let open_items = after.low.saturating_add(1) - item.reserved;
        let may_pick = is_free && !item.is_picked && self.left > 0;
        self.is_picked = may_pick && random.below_wide(open_items.max(1)) < self.left;
        item.is_picked |= self.is_picked;
        item.reserved += self.left;
    }

    fn restrict(&self, item: &mut Restriction, may_avoid: bool) {
        if self.is_picked {
            item.narrow(Interval::point(self.wanted[0]));
        } else if may_avoid {
            item.avoided.push(self.wanted[0]);
        }
    }
}

impl Sorted {
    /// The values for the next item that leave room for those after it.
    fn next(&self, after: Interval, is_even: bool) -> Interval {
        let mut reach = (self.range.size() - 1).saturating_sub(self.step * after.low).max(0);
        if is_even {
            reach = reach.min((reach / (after.low + 1)).saturating_mul(2).max(1));
        }
        let low = if self.is_rising { self.range.low } else { self.range.high - reach };
        Interval::new(low, low + reach)
    }

    fn record(&mut self, value: i128) {
        self.range = match self.is_rising {
            true => Interval::new(value + self.step, self.range.high.max(value + self.step)),
            false => Interval::new(self.range.low.min(value - self.step), value - self.step),
        };
    }
}

impl Sum<'_> {
    /// The values for the next term that leave room for those after it.
    fn next(&self, after: Interval, is_even: bool) -> Interval {
        let mut own = self.left.minus(after.times(self.each));
        if is_even && let Some(shares) = self.shares {
            let share = (self.left.high / (after.low + 1)).saturating_mul(shares);
            own.high = own.high.min(share.max(own.low).max(self.each.low));
        }
        own
    }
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

/// Gives each column its value.
fn fix(columns: &[(Slot, bool)], slots: &mut [SlotState], values: impl IntoIterator<Item = i128>) {
    for ((slot, _), value) in columns.iter().zip(values) {
        slots[slot.0].restriction.narrow(Interval::point(value));
    }
}

/// A row's number has one digit for each domain.
fn values_of_row(mut row: i128, domains: &[Domain]) -> impl Iterator<Item = i128> {
    domains.iter().map(move |domain| {
        let rank = row % domain.size();
        row /= domain.size();
        domain.at(rank)
    })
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

impl Restriction {
    pub const NONE: Self =
        Self { within: Interval::ANY, avoided: Vec::new(), is_picked: false, reserved: 0 };

    /// Does nothing if no value would be left.
    fn narrow(&mut self, to: Interval) {
        self.within = self.within.overlap(to).unwrap_or(self.within);
    }
}
