//! Chooses one value: the one that the recipe draws, or the nearest to it that leaves the rest possible.

use super::recipe::{Sizing, Ways};
use super::way::{Pick, Way, least_of};
use super::{Maker, Making};
use crate::basics::random;
use crate::spec::eval::Lookahead;
use crate::spec::expr::Slot;
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Kind, Part};
use crate::spec::search;

/// After so many failures, the sizes of an input at the limits are drawn at random.
const FAILURES_AT_THE_LIMITS: i128 = 5;
/// Looking ahead once takes about as long as reading so many values.
const WORK_PER_TEST: usize = 4;

/// How a value must keep the input within its room, beyond the spec's own rules.
#[derive(Clone, Copy, PartialEq)]
enum SizeLimit {
    /// The input fits even if every later size is as large as this one.
    Balanced,
    /// The input fits if every later size is at its lowest.
    Greedy,
    None,
}

impl Maker<'_> {
    pub(super) fn choose(&mut self, part: &Part, slot: Slot, domain: &mut Domain) -> Making<i128> {
        domain.keep_within(self.narrowed(slot));
        self.slots[slot.0].restriction.avoided.iter().for_each(|&value| domain.remove(value));
        let hull = domain.hull().ok_or(part.rule)?;
        let value = hull.value().or_else(|| self.choose_in(part, slot, domain));
        let is_aimed = self.spec.facts(slot).is_size || self.recipe.is_random();
        if is_aimed && self.recipe.is_at_limits() {
            self.slots[slot.0].aim = self.slots[slot.0].aim.or(value);
        }
        value.ok_or_else(|| {
            // The rule to blame is the later one that the lowest value would break.
            let mut lookahead =
                Lookahead::trying(&self.writer.values, part, Interval::point(hull.low));
            lookahead.walk(self.frame().body).err().unwrap_or(part.rule)
        })
    }

    fn narrowed(&self, slot: Slot) -> Interval {
        let Interval { low, high } = self.slots[slot.0].restriction.within;
        let caps = self.length_caps.iter().filter(|(capped, _)| *capped == slot);
        Interval::new(low, caps.fold(high, |high, &(_, cap)| high.min(cap)))
    }

    pub(super) fn way(&self, slot: Slot) -> Way {
        self.slots[slot.0].way.after(self.frame().failures)
    }

    fn choose_in(&mut self, part: &Part, slot: Slot, domain: &Domain) -> Option<i128> {
        let facts = self.spec.facts(slot);
        if facts.is_size {
            return self.choose_size(part, slot, domain);
        }
        let (way, latest) = (self.way(slot), &self.writer.values.latest);
        let target = match (way.usual, facts.weighs) {
            (Pick::Gap, Some([a, b])) => {
                domain.nearest(latest[a.0].minus(latest[b.0]).low.saturating_pow(2))?
            }
            _ => way.draw(domain, self.frame().position, &mut self.random),
        };
        if !self.frame().looks_ahead || !facts.is_limit {
            return Some(target);
        }
        let before = self.slots[slot.0].last_found;
        let value = self.nearest_possible(part, slot, domain, target, SizeLimit::None);
        let stuck = &mut self.slots[slot.0].stuck;
        *stuck = if value == before && value != Some(target) { *stuck + 1 } else { 0 };
        self.frame_mut().was_narrowed |= value != Some(target);
        value
    }

    fn choose_size(&mut self, part: &Part, slot: Slot, domain: &Domain) -> Option<i128> {
        let target = self.target_size(slot, domain);
        let limits: &[SizeLimit] = match self.recipe.sizing {
            Sizing::Balanced | Sizing::OneTest => &[SizeLimit::Balanced, SizeLimit::Greedy],
            _ => &[SizeLimit::Greedy],
        };
        for &limit in limits {
            if let Some(size) = self.nearest_possible(part, slot, domain, target, limit) {
                let next = Interval::point(size.saturating_add(1));
                self.is_capped = self.is_capped
                    || size < target
                        && self.recipe.is_at_limits()
                        && self.size_after(part, next, limit).is_some();
                return Some(size);
            }
        }
        self.nearest_possible(part, slot, domain, 0, SizeLimit::None)
    }

    fn target_size(&mut self, slot: Slot, domain: &Domain) -> i128 {
        let (facts, failures) = (self.spec.facts(slot), self.frame().failures as i128);
        let Interval { low, high } = domain.hull().unwrap_or(Interval::point(0));
        let is_first =
            !self.spec.slots[..slot.0].iter().any(|other| other.is_size && !other.counts_tests);
        match self.recipe.sizing {
            Sizing::UpTo(most) => self.size_up_to(most, slot, domain),
            _ if failures > FAILURES_AT_THE_LIMITS => {
                low + self.random.below_wide(Interval::new(low, high).size())
            }
            Sizing::OneTest if facts.counts_tests && facts.path.is_empty() => 1,
            Sizing::Only(only) if only != slot => 1,
            Sizing::Halves if facts.counts_tests => 1,
            Sizing::Halves if !is_first => high / 2,
            _ => high,
        }
    }

    fn size_up_to(&mut self, most: i128, slot: Slot, domain: &Domain) -> i128 {
        let (facts, failures) = (self.spec.facts(slot), self.frame().failures as i128);
        let Interval { low, high } = domain.hull().unwrap_or(Interval::point(0));
        let (low, is_tests) = (low.max(0), facts.counts_tests && self.frames.len() == 1);
        let most = if is_tests && self.random.below(4) > 0 { most.min(2) } else { most };
        let most = if facts.is_count { most } else { most.saturating_mul((low / 2).max(1)) };
        let top = low.saturating_add(most.saturating_add(failures / 2)).min(high).max(low);
        let way = match self.recipe.ways {
            _ if failures > 0 => usize::MAX,
            Ways::Drawn(seed) => random::hash(seed, &[slot.0 as i128, 0]) as usize % 16,
            Ways::Corner(_) if self.way(slot).usual == Pick::Lowest => 4,
            _ => 0,
        };
        match way {
            0..4 => top,
            4..6 => low,
            // A size that counts nothing is a value too, and may be far larger in a small input.
            6..9 if !facts.is_count && facts.name.is_some() => {
                self.way(slot).draw(domain, self.frame().position, &mut self.random)
            }
            _ => top - least_of(2, top - low + 1, &mut self.random),
        }
    }

    fn nearest_possible(
        &mut self,
        part: &Part,
        slot: Slot,
        domain: &Domain,
        target: i128,
        limit: SizeLimit,
    ) -> Option<i128> {
        let room = self.frame().room.saturating_sub(self.writer.count) as i128;
        let mut tests = 0;
        let found = search::nearest(domain, target, self.slots[slot.0].last_found, |tried| {
            tests += 1;
            self.size_after(part, tried, limit)
                .is_some_and(|size| limit == SizeLimit::None || size <= room)
        });
        self.slots[slot.0].last_found = found;
        self.writer.values.spend(tests * WORK_PER_TEST);
        self.discarded += if found.is_none() && limit == SizeLimit::None { tests } else { 0 };
        found
    }

    /// The fewest values that the item still needs if the part takes a value of `tried`, or `None`
    /// if the item cannot be finished then.
    fn size_after(&self, part: &Part, tried: Interval, limit: SizeLimit) -> Option<i128> {
        let narrowed = |slot| self.narrowed(slot);
        let mut lookahead = Lookahead::trying(&self.writer.values, part, tried);
        lookahead.narrowed = &narrowed;
        if limit == SizeLimit::Balanced {
            lookahead.least_size = tried.low;
        }
        let size = lookahead.walk(self.frame().body).ok()?;
        let is_met = |&(term, wanted): &(_, Interval)| {
            lookahead.evaluator.evaluate(term).is_none_or(|term| term.overlap(wanted).is_some())
        };
        self.frame().terms.iter().all(is_met).then_some(size.low)
    }

    pub(super) fn choose_side(&mut self, sides: &[Part]) -> usize {
        if self.frame().failures > 0 {
            return self.random.below(sides.len());
        }
        self.much_larger_side(sides).unwrap_or_else(|| {
            self.domain.clear();
            self.domain.add(Interval::new(0, sides.len() as i128 - 1));
            let way = self.recipe.way_of_sides(sides);
            way.draw(&self.domain, self.frame().position, &mut self.random) as usize
        })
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
