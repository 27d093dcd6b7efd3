//! What kind of input to make, and in which order to try the kinds.
//!
//! Small inputs find the logic bugs, and most of those fall to the very first few. The largest
//! inputs find the rest: overflow, small arrays, and time on one bad shape.

use super::edges::GraphShape;
use super::pattern::Pattern;
use crate::basics::random::Random;
use crate::spec::eval::{Lookahead, Values};
use crate::spec::expr::{Query, Slot};
use crate::spec::part::{Kind, Layout, Part, Spec};

/// No input has more numbers and characters than this, unless its smallest legal form does.
pub const MOST_VALUES: usize = 5_000_000;
/// So many inputs stay small; the next ones grow quickly.
const SMALL_ROUNDS: usize = 180;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub(super) seed: u64,
    pub(super) sizing: Sizing,
    pub(super) pattern: Pattern,
    /// Values stay this near to zero, as far as their ranges allow.
    pub(super) window: Option<i128>,
    pub(super) graph: GraphShape,
    /// Every line with `or` forms takes its first form, or every one its last.
    pub(super) forms: Option<Pattern>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sizing {
    /// Each size is up to this far above its lowest.
    UpTo(i128),
    /// Each size is as near to this as it can be.
    Near(i128),
    /// Every size is at its highest. Where they cannot all be, they are about equal.
    Balanced,
    /// The same, with as few tests as there can be.
    OneTest,
    /// Each size in turn takes all that it can.
    FirstCome,
    /// The first size is at its highest, and the others at half of theirs.
    Halves,
    /// This size is at its highest, and the others at their lowest.
    Only(Slot),
}

impl Recipe {
    /// The input numbered `round` of a search that starts with the smallest and grows.
    pub fn growing(round: usize, seed: u64) -> Self {
        match round {
            0 => Self::new(seed, Sizing::UpTo(0), Pattern::Lowest),
            1 => Self::new(seed, Sizing::UpTo(0), Pattern::Highest),
            2 => Self::new(seed, Sizing::UpTo(1), Pattern::Highest),
            3..SMALL_ROUNDS => Self::varied(seed, Sizing::UpTo(1 + round as i128 / 16)),
            _ => {
                let grown = (SMALL_ROUNDS..round).take(40).fold(12, |size, _| size + size / 6);
                match round % 2 {
                    0 => Self::varied(seed, Sizing::UpTo(grown)),
                    _ => Self::extreme(seed, grown, round / 2),
                }
            }
        }
    }

    /// An input for after the battery: mostly small, at times medium, and now and then large.
    pub fn further(spec: &Spec, round: usize, seed: u64) -> Self {
        let mut random = Random::new(!seed);
        let sizing = match round % 128 {
            turn if turn % 32 == 15 => {
                return Self::extreme(seed, 16 << random.below(8), round / 32);
            }
            // The largest amount from the smallest coin gives the largest answer.
            32 => return Self::new(seed, Sizing::UpTo(0), Pattern::LargestOfSmall),
            127 => random.pick(&[spec.largest_sizing(), Sizing::Balanced, Sizing::Halves]),
            turn if turn % 8 == 7 => Sizing::UpTo(16 << random.below(8)),
            _ => Sizing::UpTo(2 + random.below(12) as i128),
        };
        Self::varied(seed, sizing)
    }

    /// An input that is short enough to read.
    pub fn small(seed: u64) -> Self {
        Self::varied(seed, Sizing::UpTo(6))
    }

    pub fn largest(spec: &Spec, seed: u64) -> Self {
        Self::new(seed, spec.largest_sizing(), Pattern::Largest)
    }

    /// The inputs at the limits, the likeliest to fail first.
    pub fn battery(spec: &Spec, seed: u64) -> Vec<Self> {
        use Pattern::*;
        let largest = |pattern| Self::new(seed, spec.largest_sizing(), pattern);
        let sizes: Vec<Slot> = (0..spec.slots.len())
            .map(Slot)
            .filter(|&slot| spec.facts(slot).is_size)
            .take(6)
            .collect();
        let mut all = Vec::from([Random, Highest, Lowest].map(largest));
        let has_pairs =
            spec.has_graph() || spec.slots.iter().any(|facts| facts.bounded_by.is_some());
        let is_one_test = spec.largest_sizing() == Sizing::OneTest;
        all.extend(is_one_test.then(|| Self::new(seed, Sizing::FirstCome, Highest)));
        all.extend(spec.slots.iter().any(|facts| facts.weighs.is_some()).then(|| largest(Band)));
        all.extend([Path, Widest].map(largest).into_iter().filter(|_| has_pairs));
        all.extend([Rising, Falling].map(largest));
        all.extend([Star, StarInwards].map(largest).into_iter().filter(|_| has_pairs));
        all.extend([Equal, Largest].map(largest));
        all.extend(is_one_test.then(|| Self::new(seed, Sizing::Balanced, Random)));
        if spec.has_graph() {
            all.extend(
                [GraphShape::ShuffledPath, GraphShape::Binary]
                    .map(|graph| Self { graph, ..largest(Random) }),
            );
        }
        if spec.root.has(&has_forms) {
            all.extend([Lowest, Highest].map(|form| Self { forms: Some(form), ..largest(Widest) }));
            all.push(Self { forms: Some(Rising), ..largest(Random) });
        }
        if sizes.len() > 1 {
            all.extend(sizes.iter().map(|&slot| Self::new(seed, Sizing::Only(slot), Highest)));
            all.extend(
                [Lowest, LastDiffers].map(|pattern| Self::new(seed, Sizing::Halves, pattern)),
            );
        }
        all.extend([FewDistinct, Zigzag, Extremes, Extremes, Extremes, AtBounds].map(largest));
        for (recipe, number) in all.iter_mut().zip(0..) {
            recipe.seed = seed.wrapping_add(number);
        }
        all
    }

    pub fn is_at_limits(self) -> bool {
        !matches!(self.sizing, Sizing::UpTo(_) | Sizing::Near(_))
    }

    /// The same kind of input, as large as it can be.
    pub fn at_limits(self, spec: &Spec) -> Self {
        Self { sizing: spec.largest_sizing(), ..self }
    }

    /// The same kind of input, with smaller sizes.
    pub(in crate::spec) fn up_to(self, size: i128) -> Self {
        Self { sizing: Sizing::UpTo(size), ..self }
    }

    /// How many values the input may have.
    pub(super) fn room(self) -> usize {
        match self.sizing {
            Sizing::UpTo(size) | Sizing::Near(size) => {
                (size as usize).saturating_mul(20).clamp(300, MOST_VALUES)
            }
            _ => MOST_VALUES,
        }
    }

    fn new(seed: u64, sizing: Sizing, pattern: Pattern) -> Self {
        let graph = match pattern {
            Pattern::Path | Pattern::Widest | Pattern::Highest | Pattern::Rising => {
                GraphShape::Path
            }
            Pattern::Star | Pattern::StarInwards | Pattern::Lowest => GraphShape::Star,
            Pattern::Band => GraphShape::Band,
            _ => GraphShape::Random,
        };
        Self { seed, sizing, pattern, window: None, graph, forms: None }
    }

    /// One of the battery's shapes, but small enough for a brute force to answer.
    fn extreme(seed: u64, size: i128, turn: usize) -> Self {
        use Pattern::*;
        let patterns = [Path, Lowest, Path, Rising, Highest, Falling];
        Self::new(seed, Sizing::Near(size), patterns[turn % patterns.len()])
    }

    fn varied(seed: u64, sizing: Sizing) -> Self {
        use Pattern::*;
        let mut random = crate::basics::random::Random::new(seed ^ 0x5EED);
        let (pattern, window) = match random.below(9) {
            0..3 => (Random, Some(random.pick(&[1, 2, 3, 5, 10, 30, 100]))),
            3..5 => (Mixed, Some(random.pick(&[2, 4, 10, 100, 1000]))),
            5 => (Mixed, None),
            6 => (random.pick(&[Random, AtBounds, AnyScale, Landmarks, Extremes]), None),
            7 => (Skewed, Some(random.pick(&[1, 3, 10]))),
            _ => {
                (random.pick(&[Plaid, Plaid, Sparse, FewDistinct, Path, Rising, Falling]), Some(10))
            }
        };
        let graph = random.pick(&[
            GraphShape::Random,
            GraphShape::Random,
            GraphShape::ShuffledPath,
            GraphShape::Path,
            GraphShape::Star,
        ]);
        Self { window, graph, ..Self::new(seed, sizing, pattern) }
    }
}

impl Spec {
    /// Where tests share a limit, one huge test is the hardest input.
    fn largest_sizing(&self) -> Sizing {
        let limits_a_size = |goal: &Query| {
            matches!(goal, Query::Fold(..))
                && goal.views().iter().any(|view| {
                    self.facts(view.slot).is_size
                        || self.facts(view.slot).path.len() > view.level + 1
                })
        };
        let has_total = self.slots.iter().any(|facts| facts.goals.iter().any(limits_a_size));
        let values = Values::new(self);
        let is_huge = Lookahead::new(&values, 0)
            .walk(&self.root)
            .is_ok_and(|size| size.high > MOST_VALUES as i128);
        let has_tests = self.slots.iter().any(|facts| facts.counts_tests);
        if has_tests && (has_total || is_huge) { Sizing::OneTest } else { Sizing::Balanced }
    }

    pub(super) fn has_graph(&self) -> bool {
        let mut goals = self.slots.iter().flat_map(|facts| &facts.goals);
        goals.any(|goal| matches!(goal, Query::Property(property, _) if property.is_of_graph()))
    }
}

fn has_forms(part: &Part) -> bool {
    matches!(&part.kind, Kind::Sequence(parts, Layout::Line) if matches!(parts[0].kind, Kind::Either(_)))
}
