//! How values are spread over their ranges. Uniform draws seldom give a tie, a zero or a bound.

use super::edges::BAND;
use super::recipe::Recipe;
use crate::basics::random::{self, Random};
use crate::spec::expr::Slot;
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::Spec;

/// After so many failures at an item, its values leave the recipe's pattern, and then its window.
const FAILURES_IN_PATTERN: usize = 2;
const FAILURES_IN_WINDOW: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Random,
    Lowest,
    Highest,
    Equal,
    FewDistinct,
    Rising,
    Falling,
    AtBounds,
    AnyScale,
    /// At or next to a square, a power of 2 or of 10, or a sum 1 + 2 + ... + k.
    Landmarks,
    Zigzag,
    /// One value is much more common than the others, as open cells are in a maze.
    Skewed,
    Sparse,
    LastDiffers,
    /// Two values, and every row is the first or its opposite.
    Plaid,
    /// These five are for pairs of positions, such as edges and ranges.
    Path,
    Star,
    StarInwards,
    Widest,
    /// Each vertex is joined to the next few, and a weight is the square of the gap. A search that
    /// takes vertices in the wrong order then finds a shorter way again and again.
    Band,
    /// These four give each name a pattern of its own. In the first two, a number that the input
    /// has just once is at its highest. The others are random, or at their lowest.
    Largest,
    LargestOfSmall,
    Mixed,
    Extremes,
}

impl Pattern {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random | Self::Largest => "random",
            Self::Lowest => "all lowest",
            Self::Highest => "all highest",
            Self::Equal => "all equal",
            Self::FewDistinct => "few distinct values",
            Self::Rising => "sorted",
            Self::Falling => "reversed",
            Self::AtBounds => "values at the bounds",
            Self::AnyScale => "values of every scale",
            Self::Landmarks => "values next to squares and powers",
            Self::Skewed => "one common value",
            Self::Zigzag => "lowest and highest in turn",
            Self::Sparse => "nearly all equal",
            Self::LastDiffers => "all equal but the last",
            Self::Plaid => "stripes",
            Self::Path => "a path",
            Self::Star | Self::StarInwards => "a star",
            Self::Widest => "the widest ranges",
            Self::Band => "near vertices joined, and long edges heavy",
            Self::Mixed => "mixed",
            Self::Extremes | Self::LargestOfSmall => "some lowest, some highest",
        }
    }
}

/// Where a value stands: it is item `index` of `count`, in row `row` of the repetition around that.
#[derive(Clone, Copy)]
pub struct Position {
    pub index: usize,
    pub count: usize,
    pub row: usize,
}

/// How one slot's values are drawn in one input.
#[derive(Clone, Copy)]
pub struct Distribution {
    pub pattern: Pattern,
    window: Option<i128>,
    /// A seed that is the same for every slot, so that names with one range get ties.
    shared_seed: u64,
    own_seed: u64,
    /// Of a pair of positions, this is the second.
    is_second: bool,
}

impl Distribution {
    pub fn of(spec: &Spec, slot: Slot, recipe: Recipe) -> Self {
        use Pattern::*;
        let facts = spec.facts(slot);
        let mut random = random::Random::new(random::hash(recipe.seed, &[slot.0 as i128]));
        let is_position = facts.bounded_by.is_some();
        let pattern = match recipe.pattern {
            Mixed => random.pick(&[
                Random,
                Random,
                Random,
                FewDistinct,
                AtBounds,
                AnyScale,
                Equal,
                Rising,
                Falling,
                Sparse,
                Lowest,
                Highest,
            ]),
            Largest | LargestOfSmall if spec.is_single_number(slot) && !is_position => Highest,
            Largest => Random,
            LargestOfSmall => Lowest,
            Extremes => random.pick(&[Lowest, Highest, Random]),
            Path | Widest if !is_position => Highest,
            Band if !is_position && facts.weighs.is_none() => Highest,
            Star | StarInwards if !is_position => Random,
            pattern => pattern,
        };
        let beside = spec.slots[..slot.0]
            .iter()
            .filter(|other| other.bounded_by.is_some() && other.path == facts.path);
        let keeps_window = !is_position && (recipe.pattern != Mixed || random.below(4) > 0);
        let window = recipe.window.filter(|_| keeps_window);
        Self {
            pattern,
            window,
            shared_seed: recipe.seed,
            own_seed: random.draw(),
            is_second: beside.count() % 2 == 1,
        }
    }

    /// After failed tries, values are random, and ever further from zero.
    pub fn after(self, failures: usize) -> Self {
        if failures < FAILURES_IN_PATTERN {
            return self;
        }
        let window = self.window.filter(|_| failures < FAILURES_IN_WINDOW);
        let window = window.map(|window| window << (failures - FAILURES_IN_PATTERN));
        Self { pattern: Pattern::Random, window, ..self }
    }

    /// The ranks in a domain to draw from: at least `needed` of them, if it has so many.
    pub fn ranks(self, domain: &Domain, needed: i128) -> Interval {
        let all = Interval::new(0, domain.size() - 1);
        let Some(window) = self.window else { return all };
        let reach = Interval::new(-window.max(needed), window.max(needed));
        Interval::point(domain.rank_of_zero()).plus(reach).overlap(all).unwrap_or(all)
    }

    /// The domain must not be empty.
    pub fn draw(self, domain: &Domain, at: Position, random: &mut Random) -> i128 {
        self.draw_among(domain, self.ranks(domain, 0), at, random)
    }

    pub fn draw_among(
        self,
        domain: &Domain,
        ranks: Interval,
        at: Position,
        random: &mut Random,
    ) -> i128 {
        let hull = domain.hull().unwrap_or(Interval::point(0));
        let along = |index: usize, gap: usize| {
            let first = hull.low.clamp(0, 1);
            first + index as i128 % (hull.high - first).max(1) + gap as i128
        };
        let target = match (self.pattern, self.is_second) {
            (Pattern::Path, is_second) => along(at.index, is_second.into()),
            (Pattern::Star, true) | (Pattern::StarInwards, false) => along(at.index, 1),
            (Pattern::Star | Pattern::StarInwards, _) | (Pattern::Widest, false) => hull.low,
            (Pattern::Widest, true) => hull.high,
            (Pattern::Band, true) if at.count == 1 => hull.high,
            (Pattern::Band, is_second) => {
                let gap = if is_second { 1 + at.index % BAND } else { 0 };
                along(at.index / BAND, gap)
            }
            (Pattern::Landmarks, _) => {
                let scale = hull.high.clamp(1, u64::MAX.into()) >> random.pick(&[0, 0, 4, 8, 16]);
                landmark(1 + random.below_wide(scale.max(1)), random) + random.pick(&[-1, 0, 1])
            }
            // In `-1 | 1..=n`, the -1 matters as much as all the others.
            _ if domain.pieces().len() > 1
                && self.pattern == Pattern::Random
                && random.below(4) == 0 =>
            {
                let piece = random.pick(domain.pieces());
                piece.low + random.below_wide(piece.size())
            }
            _ => return domain.at(self.rank(domain, ranks, at, random)),
        };
        domain.nearest(target).unwrap_or(target)
    }

    /// Ranks by the pattern, pushed apart until all differ. The first to be used is the last.
    pub fn distinct_ranks(self, domain: &Domain, count: usize, random: &mut Random) -> Vec<i128> {
        let ranks = self.ranks(domain, count as i128);
        let mut drawn = vec![ranks.low; count];
        if ranks.size() > count as i128 {
            for (index, rank) in drawn.iter_mut().enumerate() {
                *rank = self.rank(domain, ranks, Position { index, count, row: 0 }, random);
            }
            drawn.sort_unstable();
        }
        let mut lowest_free = ranks.low;
        for (index, rank) in drawn.iter_mut().enumerate() {
            *rank = (*rank).max(lowest_free).min(ranks.high - (count - 1 - index) as i128);
            lowest_free = *rank + 1;
        }
        match self.pattern {
            Pattern::Falling => {}
            Pattern::Rising | Pattern::Lowest | Pattern::Path => drawn.reverse(),
            _ => random.shuffle(&mut drawn),
        }
        drawn
    }

    fn rank(self, domain: &Domain, ranks: Interval, at: Position, random: &mut Random) -> i128 {
        let (size, top) = (ranks.size(), ranks.size() - 1);
        let pooled = |number: usize| {
            Random::new(self.shared_seed.wrapping_add(number as u64)).below_wide(size)
        };
        let bit = |key: usize| random::hash(self.own_seed, &[key as i128]) & 1 == 1;
        let either_end = |is_high: bool| if is_high { top } else { 0 };
        let near_zero = || domain.rank_of_zero() - ranks.low;
        let above_low = match self.pattern {
            Pattern::Lowest => 0,
            Pattern::Highest => top,
            Pattern::Equal => pooled(0),
            Pattern::FewDistinct => pooled(random.below(3)),
            Pattern::Rising => step(size, at.index, at.count, random),
            Pattern::Falling => top - step(size, at.index, at.count, random),
            Pattern::AtBounds => {
                let anchor = random.pick(&[0, top, near_zero()]);
                anchor.saturating_add(random.pick(&[0, 0, -1, 1]))
            }
            Pattern::AnyScale => {
                let scale = size >> random.below(128 - size.leading_zeros() as usize);
                let sign = if near_zero() > 0 { random.pick(&[-1, 1]) } else { 1 };
                near_zero().saturating_add(sign * random.below_wide(scale))
            }
            Pattern::Zigzag => either_end((at.index + at.row) % 2 == 1),
            Pattern::Skewed if random.below(2) > 0 => pooled(0),
            Pattern::Sparse if random.below(at.count.clamp(4, 50)) > 0 => pooled(0),
            Pattern::LastDiffers => i128::from(at.index + 1 == at.count),
            Pattern::Plaid => either_end(bit(2 * at.index) != bit(2 * at.row + 1)),
            _ => random.below_wide(size),
        };
        ranks.low + above_low.clamp(0, top)
    }
}

/// A notable number that is not above this positive one.
fn landmark(value: i128, random: &mut Random) -> i128 {
    let rows = ((8 * value + 1).isqrt() - 1) / 2;
    let square = value.isqrt().pow(2);
    random.pick(&[square, rows * (rows + 1) / 2, 1 << value.ilog2(), 10_i128.pow(value.ilog10())])
}

/// A rank in the `index`th of `count` equal stretches.
fn step(size: i128, index: usize, count: usize, random: &mut Random) -> i128 {
    let (index, count) = (index as i128, count as i128);
    match size / count {
        0 => size * index / count,
        stretch => stretch * index + random.below_wide(stretch),
    }
}
