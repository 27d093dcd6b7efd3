//! Carries out the plans of `goals`: before each item it narrows the item's values, and after the
//! item it takes note of them, or turns the item down.

use std::collections::HashSet;

use super::items::Frame;
use super::{Maker, Pattern};
use crate::random::{self, QuickHash, Random};
use crate::spec::eval::Values;
use crate::spec::expr::{Expr, Query, Slot};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Kind, Part, Span};

/// What the steerings ask of one slot in the current item.
pub struct Wish {
    pub within: Interval,
    pub avoided: Vec<i128>,
    /// How many of the rows to come are promised to other counts.
    promised: i128,
}

pub struct Steering<'a> {
    goal: &'a Query,
    slots: Vec<Slot>,
    aim: Aim<'a>,
    /// The length slot of the repetition whose items it steers.
    pub item: Slot,
    /// The frame of the goal's own repetition, and the lengths from that one down to `item`.
    first_frame: usize,
    lengths: Vec<Interval>,
    /// How many values its first slot had before this item.
    filled: usize,
}

/// In the order in which they have their say.
pub enum Aim<'a> {
    Pin {
        indices: Vec<i128>,
        value: i128,
    },
    Count {
        wanted: Vec<i128>,
        is_word: bool,
        left: i128,
        is_chosen: bool,
    },
    /// `range` holds the values that can still come.
    Sorted {
        is_rising: bool,
        step: i128,
        range: Interval,
    },
    /// An item takes at most `shares` even shares of what is left.
    Total {
        term: &'a Expr,
        left: Interval,
        each: Interval,
        shares: Option<i128>,
    },
    /// Every item is in `all`, and one must still come that is in `one`.
    Extreme {
        term: &'a Expr,
        all: Interval,
        one: Option<Interval>,
    },
    /// The next edge comes last.
    Edges {
        queue: Vec<Option<[i128; 2]>>,
    },
    /// The queue numbers the rows of the domains' product; the next comes last. `seen` is
    /// `None` where the queue alone keeps the rows apart.
    Distinct {
        are_words: Vec<bool>,
        domains: Vec<Domain>,
        queue: Vec<i128>,
        seen: Option<HashSet<u64, QuickHash>>,
    },
}

/// All that a steering sees and changes as an item begins.
struct Turn<'m, 'a> {
    wishes: &'m mut [Wish],
    frames: &'m mut [Frame<'a>],
    random: &'m mut Random,
    tries: usize,
    keeps_to_the_top: bool,
}

impl<'a> Maker<'a> {
    /// Says whether the item came from a queue that has more to offer.
    pub(super) fn make_wishes(&mut self, item: Option<Slot>, tries: usize) -> bool {
        let mut is_queued = false;
        for steering in self.steerings.iter_mut().filter(|steering| Some(steering.item) == item) {
            let keeps_to_the_top = self.habits[steering.slots[0].0].pattern == Pattern::Highest;
            steering.filled = self.writer.values.column(steering.slots[0]).values.len();
            let (wishes, frames, random) = (&mut self.wishes, &mut self.frames, &mut self.random);
            is_queued |=
                steering.wish(&mut Turn { wishes, frames, random, tries, keeps_to_the_top });
        }
        is_queued
    }

    /// If every steering takes the finished item, they all take note of it.
    pub(super) fn accepts(&mut self, item: Option<Slot>, tries: usize) -> bool {
        let (values, is_own) =
            (&self.writer.values, |steering: &Steering| Some(steering.item) == item);
        let all_accept = self
            .steerings
            .iter()
            .all(|steering| !is_own(steering) || steering.accepts(values, tries));
        if all_accept {
            self.steerings
                .iter_mut()
                .filter(|steering| is_own(steering))
                .for_each(|steering| steering.note(values));
        }
        all_accept
    }

    pub(super) fn clear_wishes(&mut self, item: Option<Slot>) {
        for steering in self.steerings.iter().filter(|steering| Some(steering.item) == item) {
            for slot in &steering.slots {
                let wish = &mut self.wishes[slot.0];
                (wish.within, wish.promised) = (Interval::ANY, 0);
                wish.avoided.clear();
            }
        }
        self.frame_mut().demands.clear();
    }

    /// The condition that turned an item down.
    pub(super) fn unmet_goal(&self, item: Option<Slot>) -> Span {
        fn find(part: &Part, goal: &Query) -> Option<Span> {
            match &part.kind {
                Kind::Where(condition) if condition.queries().contains(&goal) => Some(part.rule),
                _ => part.children().iter().find_map(|child| find(child, goal)),
            }
        }
        let refuses = |steering: &&Steering| {
            Some(steering.item) == item && !steering.accepts(&self.writer.values, 0)
        };
        let refusing = self.steerings.iter().find(refuses);
        refusing
            .and_then(|steering| find(&self.spec.root, steering.goal))
            .unwrap_or(self.frame().body.rule)
    }
}

impl<'a> Steering<'a> {
    pub fn new(
        goal: &'a Query,
        aim: Aim<'a>,
        item: Slot,
        first_frame: usize,
        lengths: Vec<Interval>,
    ) -> Self {
        let slots = goal.views().iter().map(|view| view.slot).collect();
        Self { goal, slots, aim, item, first_frame, lengths, filled: 0 }
    }

    pub fn urgency(&self) -> usize {
        match self.aim {
            Aim::Pin { .. } => 0,
            Aim::Count { .. } => 1,
            Aim::Sorted { .. } => 2,
            Aim::Total { .. } | Aim::Extreme { .. } => 3,
            Aim::Edges { .. } => 4,
            Aim::Distinct { .. } => 5,
        }
    }

    /// How many items its repetition has room for, where the plan shows that.
    pub fn most_items(&self) -> Option<i128> {
        match &self.aim {
            Aim::Edges { queue } if self.lengths.len() == 1 => Some(queue.len() as i128),
            _ => None,
        }
    }

    /// A slot with the ranks of its next `count` distinct values, if that is all there is to steer.
    pub fn sure_ranks(&mut self, count: usize) -> Option<(Slot, &mut Vec<i128>)> {
        match &mut self.aim {
            Aim::Distinct { queue, seen: None, .. }
                if self.lengths.len() == 1 && queue.len() >= count =>
            {
                Some((self.slots[0], queue))
            }
            _ => None,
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

    fn wish(&mut self, turn: &mut Turn<'_, 'a>) -> bool {
        let (slot, after) = (self.slots[0], self.items_after(turn.frames));
        let is_free = self.slots.iter().all(|slot| turn.wishes[slot.0].within.value().is_none());
        match &mut self.aim {
            Aim::Pin { indices, value } => {
                let here = turn.frames[self.first_frame..]
                    .iter()
                    .map(|frame| frame.position.index as i128);
                if here.eq(indices.iter().copied()) {
                    turn.narrow(slot, Interval::point(*value));
                }
            }
            Aim::Count { wanted, is_word, left, is_chosen } => {
                let wish = &mut turn.wishes[slot.0];
                let open_rows = after.low.saturating_add(1) - wish.promised;
                *is_chosen = is_free
                    && wish.promised >= 0
                    && *left > 0
                    && turn.random.below_wide(open_rows.max(1)) < *left;
                wish.promised =
                    if *is_chosen || wish.promised < 0 { -1 } else { wish.promised + *left };
                match (*is_word, *is_chosen) {
                    (false, true) => turn.narrow(slot, Interval::point(wanted[0])),
                    (false, false) if is_free && turn.tries < 3 => wish.avoided.push(wanted[0]),
                    _ => {}
                }
            }
            Aim::Sorted { is_rising, step, range } => {
                let spare = (range.size() - 1).saturating_sub(*step * after.low).max(0);
                let is_bold = turn.tries > 1 || turn.keeps_to_the_top && *is_rising;
                let reach = if is_bold {
                    spare
                } else {
                    spare.min((spare / (after.low + 1)).saturating_mul(2).max(1))
                };
                let next = if *is_rising {
                    Interval::new(range.low, range.low + reach)
                } else {
                    Interval::new(range.high - reach, range.high)
                };
                turn.narrow(slot, next);
            }
            Aim::Total { term, left, each, shares } => {
                let mut own = left.minus(after.times(*each));
                if let Some(shares) = shares.filter(|_| turn.tries < 2) {
                    let share = (left.high / (after.low + 1)).saturating_mul(shares);
                    own.high = own.high.min(share.max(own.low).max(each.low));
                }
                turn.demand(term, own);
            }
            Aim::Extreme { term, all, one } => {
                let is_its_turn =
                    one.is_some() && turn.random.below_wide(after.low.saturating_add(1)) == 0;
                turn.demand(term, one.filter(|_| is_its_turn).unwrap_or(*all));
            }
            Aim::Edges { queue } => {
                // The ranges may want the edge the other way round, or not at all.
                if let Some(&Some(ends)) = queue.last().filter(|_| turn.tries < 2) {
                    (0..2).for_each(|end| {
                        turn.narrow(self.slots[end], Interval::point(ends[end ^ turn.tries]))
                    });
                }
            }
            Aim::Distinct { domains, queue, .. } => {
                let Some(mut number) = queue.pop_if(|_| is_free) else { return false };
                for (slot, domain) in self.slots.iter().zip(domains.iter()) {
                    let size = domain.size();
                    let rank = number % size;
                    number /= size;
                    turn.narrow(*slot, Interval::point(domain.at(rank)));
                }
                return self.slots.len() > 1;
            }
        }
        false
    }

    fn is_filled(&self, values: &Values) -> bool {
        !values.spec.facts(self.slots[0]).is_optional
            || values.column(self.slots[0]).values.len() > self.filled
    }

    fn accepts(&self, values: &Values, tries: usize) -> bool {
        match &self.aim {
            Aim::Count { is_chosen, .. } => {
                tries > 30
                    || self.is_counted(values) == *is_chosen
                    || !is_chosen && tries > 2 && self.has_some_left()
            }
            Aim::Distinct { seen: Some(seen), .. } => {
                !self.is_filled(values) || !seen.contains(&self.key(values))
            }
            _ => true,
        }
    }

    fn has_some_left(&self) -> bool {
        matches!(self.aim, Aim::Count { left: 1.., .. })
    }

    fn note(&mut self, values: &Values) {
        if !self.is_filled(values) {
            return;
        }
        let (is_counted, key) = (self.is_counted(values), self.key(values));
        let (latest, evaluator) = (values.latest[self.slots[0].0].low, values.evaluator());
        match &mut self.aim {
            Aim::Pin { .. } => {}
            Aim::Count { left, .. } => *left -= i128::from(is_counted),
            Aim::Sorted { is_rising: true, step, range } => {
                *range = Interval::new(latest + *step, range.high.max(latest + *step))
            }
            Aim::Sorted { is_rising: false, step, range } => {
                *range = Interval::new(range.low.min(latest - *step), latest - *step)
            }
            Aim::Total { term, left, .. } => {
                *left = left.minus(evaluator.evaluate(term).unwrap_or(Interval::point(0)))
            }
            Aim::Extreme { term, one, .. } => {
                one.take_if(|one| {
                    evaluator.evaluate(term).is_some_and(|term| one.overlap(term).is_some())
                });
            }
            Aim::Edges { queue } => drop(queue.pop()),
            Aim::Distinct { seen, .. } => drop(seen.as_mut().map(|seen| seen.insert(key))),
        }
    }

    fn is_counted(&self, values: &Values) -> bool {
        let Aim::Count { wanted, is_word, .. } = &self.aim else { return false };
        self.is_filled(values) && values.column(self.slots[0]).last_entry(*is_word) == wanted
    }

    /// Two rows that differ have the same key only by rare chance, which just costs one more try.
    fn key(&self, values: &Values) -> u64 {
        let Aim::Distinct { are_words, seen: Some(_), .. } = &self.aim else { return 0 };
        let entries = self
            .slots
            .iter()
            .zip(are_words)
            .map(|(&slot, &is_word)| values.column(slot).last_entry(is_word));
        entries.fold(0, random::hash)
    }
}

impl<'a> Turn<'_, 'a> {
    /// An earlier wish wins over one that it leaves no room for.
    fn narrow(&mut self, slot: Slot, within: Interval) {
        let wish = &mut self.wishes[slot.0].within;
        *wish = wish.overlap(within).unwrap_or(*wish);
    }

    fn demand(&mut self, term: &'a Expr, within: Interval) {
        match (term, self.frames.last_mut()) {
            (Expr::Latest(slot), _) => self.narrow(*slot, within),
            (_, Some(frame)) => {
                frame.demands.push((term, within));
                frame.is_careful = true;
            }
            (_, None) => {}
        }
    }
}

impl Default for Wish {
    fn default() -> Self {
        Self { within: Interval::ANY, avoided: Vec::new(), promised: 0 }
    }
}
