//! Says how large an input really is. A recipe only aims at a size, and a condition can make it miss.

use super::recipe::{Recipe, Sizing};
use super::{MadeInput, Maker};
use crate::basics::text;
use crate::spec::eval::{Lookahead, Values};
use crate::spec::expr::Slot;
use crate::spec::part::{Content, Format, Spec};
use crate::spec::write::spell;

/// A shape names no more sizes than this.
const MOST_NAMED: usize = 6;
/// A random value that was moved to the same one so often in a row hardly varies.
const STUCK: usize = 100;

/// A size, or in a spec with none, a number that is not repeated.
struct Measure {
    slot: Slot,
    /// Its largest value in the input.
    reached: i128,
}

impl Maker<'_> {
    /// `wanted` is the recipe that was asked for, of which the maker's own may be a smaller form.
    pub(super) fn measured(self, wanted: Recipe) -> MadeInput {
        let spec = self.spec;
        let has_sizes = spec.slots.iter().any(|facts| facts.is_size);
        let measures = self.measures();
        let is_near = |measure: &Measure, limit: i128| measure.reached >= limit - limit.abs() / 2;
        let missed = measures.iter().find_map(|measure| {
            let aim = self.slots[measure.slot.0].aim.filter(|&aim| !is_near(measure, aim))?;
            let [reached, aim] = [measure.reached, aim].map(|value| spec.show(measure.slot, value));
            let name = spec.name_of(measure.slot).unwrap_or("a size".into());
            Some(format!("{name} reached {reached} of {aim}"))
        });
        // Sizes may share a limit, as in `h * w <= 1e6`. So it is enough that each met its aim.
        let aims_high = wanted.is_at_limits() && !matches!(wanted.sizing, Sizing::Only(_));
        let is_at_limits = missed.is_none()
            && if has_sizes {
                let is_large = |own: &Measure| is_near(own, spec.limit_of(own.slot));
                !measures.is_empty() && (aims_high || measures.iter().all(is_large))
            } else {
                let limit = |own: &Measure| self.slots[own.slot.0].aim;
                let limit = measures
                    .iter()
                    .map(|own| limit(own).unwrap_or_else(|| spec.limit_of(own.slot)))
                    .max();
                limit.is_none_or(|limit| measures.iter().any(|own| is_near(own, limit)))
            };
        let is_capped = self.is_capped && missed.is_none();
        MadeInput {
            recipe: wanted,
            shape: self.shape(),
            is_at_limits: is_at_limits || is_capped,
            is_capped,
            shortfall: missed.or_else(|| self.sameness()),
            count: self.writer.count,
            text: self.writer.text,
        }
    }

    fn measures(&self) -> Vec<Measure> {
        let spec = self.spec;
        let has_sizes = spec.slots.iter().any(|facts| facts.is_size);
        (0..spec.slots.len())
            .map(Slot)
            .filter(|&slot| spec.facts(slot).is_size || !has_sizes && spec.is_single_number(slot))
            .filter_map(|slot| Some(Measure { slot, reached: self.writer.peaks[slot.0]? }))
            .collect()
    }

    fn sameness(&self) -> Option<String> {
        if !self.recipe.is_random() || !self.recipe.is_at_limits() {
            return None;
        }
        let slot = Slot(self.slots.iter().position(|own| own.stuck >= STUCK)?);
        let value = self.spec.show(slot, self.slots[slot.0].last_found?);
        let name = self.spec.name_of(slot)?;
        Some(format!("{name} is nearly always {value}, because a condition is hard to meet"))
    }

    pub(super) fn shape(&self) -> String {
        let (spec, measures) = (self.spec, self.measures());
        let named = measures.iter().filter_map(|&Measure { slot, reached }| {
            let sign = if spec.facts(slot).path.is_empty() { "=" } else { "up to" };
            Some(format!("{} {sign} {}", spec.name_of(slot)?, spec.show(slot, reached)))
        });
        let mut words: Vec<String> = named.take(MOST_NAMED).collect();
        if words.len() < measures.len().max(1) {
            words.push(format!("{} values", text::grouped(self.writer.count as i128)));
        }
        let repeated = (0..spec.slots.len()).map(Slot).filter(|&slot| !spec.facts(slot).is_size);
        words.extend(repeated.filter_map(|slot| self.values_of(slot)).take(MOST_NAMED));
        words.join(", ")
    }

    fn values_of(&self, slot: Slot) -> Option<String> {
        let show = |value| self.spec.show(slot, value);
        let values = self.writer.tallies[slot.0].describe(self.writer.taken_back, &show)?;
        Some(format!("{}: {values}", self.spec.facts(slot).name.as_ref()?))
    }
}

impl Spec {
    /// A number with a range of its own, which the input has just once.
    pub(super) fn is_single_number(&self, slot: Slot) -> bool {
        let facts = self.facts(slot);
        let has_range = facts.ranges.iter().any(|bounds| bounds.high.is_some());
        facts.path.is_empty() && !facts.is_text() && has_range
    }

    /// The highest value that the ranges allow a slot.
    fn limit_of(&self, slot: Slot) -> i128 {
        let values = Values::new(self);
        let mut lookahead = Lookahead::new(&values, 0);
        lookahead.walk(&self.root).map_or(0, |_| lookahead.evaluator.latest[slot.0].high)
    }

    /// A length has no name of its own, so it is called after what it holds.
    fn name_of(&self, slot: Slot) -> Option<String> {
        self.facts(slot).name.clone().or_else(|| {
            let mut held = self.slots.iter().filter(|facts| facts.path.last() == Some(&slot));
            held.find_map(|facts| Some(format!("len({})", facts.name.as_ref()?)))
        })
    }

    fn show(&self, slot: Slot, value: i128) -> String {
        match self.facts(slot).content {
            Content::Number { places: places @ 1.. } => {
                spell(value, Format::Number { places, width: 0 })
            }
            Content::Characters => format!("\"{}\"", spell(value, Format::Character)),
            _ => text::grouped(value),
        }
    }
}
