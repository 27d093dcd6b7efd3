//! Chooses one value: the recipe's wish, or the nearest to it that leaves the rest possible.

use super::pattern::{Habit, Pattern};
use super::recipe::Sizing;
use super::{Maker, Making};
use crate::spec::eval::Lookahead;
use crate::spec::expr::Slot;
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Kind, Layout, Part, Scalar, Span};
use crate::spec::search;

/// What a value must leave room for, beyond the spec's own rules.
#[derive(Clone, Copy, PartialEq)]
enum Caution {
    /// The input fits its room even if every later size is as large as this one.
    Balance,
    Room,
    None,
}

impl Maker<'_> {
    pub(super) fn choose(&mut self, part: &Part, scalar: &Scalar, limit: Interval) -> Making<i128> {
        let mut domain = std::mem::take(&mut self.domain);
        self.writer.values.evaluator().fill_domain(&scalar.ranges, &mut domain);
        domain.keep_within(limit);
        domain.keep_within(self.narrowed(scalar.slot));
        self.wishes[scalar.slot.0].avoided.iter().for_each(|&value| domain.remove(value));
        let value = domain
            .hull()
            .and_then(|hull| hull.value().or_else(|| self.choose_in(part, scalar.slot, &domain)));
        let lowest = domain.hull().map(|hull| hull.low);
        self.domain = domain;
        value
            .ok_or_else(|| lowest.and_then(|low| self.rule_against(part, low)).unwrap_or(part.rule))
    }

    /// The later rule that breaks if the part takes this value.
    fn rule_against(&self, part: &Part, value: i128) -> Option<Span> {
        let mut lookahead = Lookahead::new(&self.writer.values, part.numbers.start);
        lookahead.tried = Some(Interval::point(value));
        lookahead.walk(self.frame().body).err()
    }

    pub(super) fn narrowed(&self, slot: Slot) -> Interval {
        let caps = self.shortages.iter().filter(|(short, _)| *short == slot).map(|&(_, most)| most);
        let within = self.wishes[slot.0].within;
        caps.fold(within, |within, most| Interval::new(within.low, within.high.min(most)))
    }

    pub(super) fn habit(&self, slot: Slot) -> Habit {
        self.habits[slot.0].shaken(self.frame().failures)
    }

    fn choose_in(&mut self, part: &Part, slot: Slot, domain: &Domain) -> Option<i128> {
        let facts = self.spec.facts(slot);
        if facts.is_size {
            return self.choose_size(part, slot, domain);
        }
        let (habit, position) = (self.habit(slot), self.frame().position);
        let wish = habit.draw(domain, position, &mut self.random);
        if !self.frame().is_careful || !facts.is_limit {
            return Some(wish);
        }
        let value = self.nearest_possible(part, slot, domain, wish, Caution::None);
        self.frame_mut().was_narrowed |= value != Some(wish);
        value
    }

    fn choose_size(&mut self, part: &Part, slot: Slot, domain: &Domain) -> Option<i128> {
        let wish = self.wished_size(slot, domain);
        let cautions: &[Caution] = match self.recipe.sizing {
            Sizing::Balanced | Sizing::OneTest => &[Caution::Balance, Caution::Room],
            _ => &[Caution::Room],
        };
        for &caution in cautions {
            if let Some(size) = self.nearest_possible(part, slot, domain, wish, caution) {
                let next = Interval::point(size.saturating_add(1));
                self.is_capped = self.is_capped
                    || size < wish
                        && self.recipe.is_at_limits()
                        && self.size_after(part, next, caution).is_some();
                return Some(size);
            }
        }
        self.nearest_possible(part, slot, domain, 0, Caution::None)
    }

    fn wished_size(&mut self, slot: Slot, domain: &Domain) -> i128 {
        let (facts, failures) = (self.spec.facts(slot), self.frame().failures as i128);
        let Interval { low, high } = domain.hull().unwrap_or(Interval::point(0));
        let is_first =
            !self.spec.slots[..slot.0].iter().any(|other| other.is_size && !other.counts_tests);
        match self.recipe.sizing {
            // A size that counts nothing is a value too, and may be far larger in a small input.
            Sizing::UpTo(1..)
                if !facts.is_count && facts.name.is_some() && self.random.below(8) == 0 =>
            {
                let (habit, position) = (self.habit(slot), self.frame().position);
                habit.draw(domain, position, &mut self.random)
            }
            Sizing::UpTo(most) => {
                let most = match self.random.below(4) {
                    1.. if facts.counts_tests && self.frames.len() == 1 => most.min(2),
                    0 if most > 2 => most * 2,
                    _ => most,
                };
                let [a, b] = [(); 2].map(|()| self.random.below_wide(most + failures / 2 + 1));
                let wish = low.max(0).saturating_add(a.max(b));
                if wish > high { low.max(high - a.min(b)) } else { wish }
            }
            Sizing::Near(_) if facts.counts_tests => 1,
            Sizing::Near(size) => size >> failures.min(64),
            _ if failures > 5 => low + self.random.below_wide(Interval::new(low, high).size()),
            Sizing::OneTest if facts.counts_tests && facts.path.is_empty() => 1,
            Sizing::Only(only) if only != slot => 1,
            Sizing::Halves if facts.counts_tests => 1,
            Sizing::Halves if !is_first => high / 2,
            _ => high,
        }
    }

    fn nearest_possible(
        &mut self,
        part: &Part,
        slot: Slot,
        domain: &Domain,
        wish: i128,
        caution: Caution,
    ) -> Option<i128> {
        let room = self.frame().room.saturating_sub(self.writer.count) as i128;
        let mut tests = 0;
        let found = search::nearest(domain, wish, self.last_found[slot.0], |tried| {
            tests += 1;
            self.size_after(part, tried, caution)
                .is_some_and(|size| caution == Caution::None || size <= room)
        });
        self.last_found[slot.0] = found;
        self.waste += if found.is_none() && caution == Caution::None { tests } else { 0 };
        found
    }

    /// The fewest values that the item still needs if the part takes a value of `tried`, or `None`
    /// if the item cannot be finished then.
    fn size_after(&self, part: &Part, tried: Interval, caution: Caution) -> Option<i128> {
        let narrowed = |slot| self.narrowed(slot);
        let mut lookahead = Lookahead::new(&self.writer.values, part.numbers.start);
        (lookahead.narrowed, lookahead.tried) = (&narrowed, Some(tried));
        if caution == Caution::Balance {
            lookahead.least_size = tried.low;
        }
        let size = lookahead.walk(self.frame().body).ok()?;
        let is_met = |&(term, wanted): &(_, Interval)| {
            lookahead.evaluator.evaluate(term).is_none_or(|term| term.overlap(wanted).is_some())
        };
        self.frame().demands.iter().all(is_met).then_some(size.low)
    }

    pub(super) fn choose_side(&mut self, sides: &[Part]) -> usize {
        let (position, last) = (self.frame().position, sides.len() - 1);
        let are_forms = matches!(sides[0].kind, Kind::Sequence(_, Layout::Words));
        let pattern = if are_forms { self.recipe.forms } else { Some(self.recipe.pattern) };
        if self.frame().failures > 0 {
            return self.random.below(sides.len());
        }
        match (self.much_larger_side(sides), pattern) {
            (Some(side), _) => side,
            (_, Some(Pattern::Lowest | Pattern::Equal)) => 0,
            (_, Some(Pattern::Highest)) => last,
            (_, Some(Pattern::Rising)) => position.index * sides.len() / position.count,
            (_, Some(Pattern::Falling)) => last - position.index * sides.len() / position.count,
            (_, Some(Pattern::Zigzag)) => position.index % sides.len(),
            _ => self.random.below(sides.len()),
        }
    }

    /// At the limits, `0 | text(…)` must take the text.
    fn much_larger_side(&self, sides: &[Part]) -> Option<usize> {
        let has_repetition =
            |side: &Part| side.has(&|part| matches!(part.kind, Kind::Repetition(_)));
        if !self.recipe.is_at_limits() || !sides.iter().any(has_repetition) {
            return None;
        }
        let most = |side: &Part| {
            Lookahead::new(&self.writer.values, side.numbers.start)
                .walk(side)
                .map_or(0, |size| size.high)
        };
        let sizes: Vec<i128> = sides.iter().map(most).collect();
        let largest = (0..sides.len()).max_by_key(|&side| sizes[side])?;
        (0..sides.len())
            .all(|side| side == largest || sizes[side] < sizes[largest] / 50)
            .then_some(largest)
    }
}
