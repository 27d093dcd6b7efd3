//! How one name's values are chosen in one input. Uniform draws seldom give a tie, a zero or a bound.
//!
//! A way is put together from a few parts, each drawn by itself, as in swarm testing. So a search
//! also meets inputs that nobody thought of, such as "mostly the lowest, and once the highest".

use crate::basics::random::{self, Random};
use crate::spec::interval::{Domain, Interval};

/// After so many failures at an item, its values leave their way, and then their window.
const FAILURES_IN_WAY: usize = 2;
const FAILURES_IN_WINDOW: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub struct Way {
    pub usual: Pick,
    /// The values that are not picked in the usual way, and where they stand.
    pub other: Option<(Pick, Mix)>,
    pub window: Option<Window>,
    /// Names that share a way share this too, and so they get ties.
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Any,
    Lowest,
    Highest,
    /// The lowest of so many draws, or the highest. Of two values, one is then the more common.
    Low(u8),
    High(u8),
    /// One of so many values.
    Few(u8),
    Rising,
    Falling,
    /// At or next to the lowest, the highest or zero.
    NearBound,
    AnyScale,
    /// At or next to a square, a power of 2, a number such as 300, or a sum 1 + 2 + ... + k.
    Round,
    /// For pairs of positions: each in turn, so many times, and each of so many after it.
    From(u8),
    To(u8),
    /// For the weight of such a pair: the square of the gap between them.
    Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mix {
    /// So many of a hundred.
    Share(u8),
    /// Just one, so many hundredths along the list.
    Outlier(u8),
    /// A value stays for so many items.
    Runs(u8),
    /// The first so many values come again and again.
    Period(u8),
    /// Every row is the first or its opposite.
    Plaid,
}

/// Values stay this near to zero or to the highest, as far as their range allows.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    reach: u32,
    is_at_top: bool,
}

/// Where a value stands: it is item `index` of `count`, in row `row` of the repetition around that.
#[derive(Clone, Copy)]
pub struct Position {
    pub index: usize,
    pub count: usize,
    pub row: usize,
}

impl Way {
    pub const NEAR_ZERO: Self =
        Self { window: Some(Window { reach: 2, is_at_top: false }), ..Self::only(Pick::Any) };

    pub const fn only(usual: Pick) -> Self {
        Self { usual, other: None, window: None, seed: 0 }
    }

    pub fn drawn(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let (usual, other) = (Pick::drawn(random), Pick::drawn(random));
        let other = match random.below(16) {
            0..3 => Some((other, Mix::Share(random.pick(&[10, 20, 30, 50])))),
            3..5 => Some((other, Mix::Outlier(random.pick(&[0, 40, 99, 100])))),
            5 => Some((other, Mix::Runs(2 + random.below(10) as u8))),
            6 => Some((other, Mix::Period(random.pick(&[2, 3, 4])))),
            7 => Some((other, Mix::Plaid)),
            _ => None,
        };
        let reach = random.pick(&[1, 2, 3, 5, 10, 30, 100, 1000]);
        let reach = reach - random.below(reach as usize / 4 + 1) as u32;
        let window = match random.below(16) {
            0..7 => Some(Window { reach, is_at_top: false }),
            7 => Some(Window { reach, is_at_top: true }),
            _ => None,
        };
        Self { usual, other, window, seed }
    }

    /// All values are at one end of their range, or all but one.
    pub fn at_corner(seed: u64) -> Self {
        let (mut ends, random) = ([Pick::Lowest, Pick::Highest], &mut Random::new(seed));
        random.shuffle(&mut ends);
        let outlier = (ends[1], Mix::Outlier(random.pick(&[0, 100])));
        Self { other: random.pick(&[None, Some(outlier)]), ..Self::only(ends[0]) }
    }

    /// After failed tries, values are random, in an ever wider window.
    pub fn after(self, failures: usize) -> Self {
        let window = match (failures, self.window) {
            (..FAILURES_IN_WAY, _) => return self,
            (..FAILURES_IN_WINDOW, Some(old)) => {
                Some(Window { reach: old.reach << (failures - FAILURES_IN_WAY), ..old })
            }
            _ => None,
        };
        Self { window, ..Self::only(Pick::Any) }
    }

    /// The ranks in a domain to draw from: at least `needed` of them, if it has so many.
    pub fn ranks(&self, domain: &Domain, needed: i128) -> Interval {
        let all = Interval::new(0, domain.size() - 1);
        let Some(Window { reach, is_at_top }) = self.window else { return all };
        let middle = Interval::point(if is_at_top { all.high } else { domain.rank_of(0) });
        let reach = needed.max(reach.into());
        middle.plus(Interval::new(-reach, reach)).overlap(all).unwrap_or(all)
    }

    /// The domain must not be empty.
    pub fn draw(&self, domain: &Domain, at: Position, random: &mut Random) -> i128 {
        domain.at(self.rank(domain, self.ranks(domain, 0), at, random))
    }

    /// Ranks drawn in this way, and pushed apart until all differ. The first to be used is the last.
    pub fn distinct_ranks(&self, domain: &Domain, count: usize, random: &mut Random) -> Vec<i128> {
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
        match self.usual {
            Pick::Falling => {}
            Pick::Rising | Pick::Lowest | Pick::From(_) | Pick::To(_) => drawn.reverse(),
            _ => random.shuffle(&mut drawn),
        }
        drawn
    }

    pub fn rank(
        &self,
        domain: &Domain,
        ranks: Interval,
        at: Position,
        random: &mut Random,
    ) -> i128 {
        let Some((other, mix)) = self.other else {
            return self.usual.rank(domain, ranks, at, self.seed, random);
        };
        let fixed_by = |key: usize| Random::new(random::hash(self.seed, &[key as i128]));
        let random = match mix {
            Mix::Runs(length) => &mut fixed_by(at.row * at.count + at.index / usize::from(length)),
            Mix::Period(length) => &mut fixed_by(at.index % usize::from(length)),
            _ => random,
        };
        let is_other = match mix {
            Mix::Share(share) => random.below(100) < share.into(),
            Mix::Outlier(place) => {
                at.index == (at.count * usize::from(place) / 100).min(at.count - 1)
            }
            Mix::Runs(_) | Mix::Period(_) => random.below(2) == 0,
            Mix::Plaid => fixed_by(2 * at.index).below(2) != fixed_by(2 * at.row + 1).below(2),
        };
        let (pick, seed) = if is_other { (other, !self.seed) } else { (self.usual, self.seed) };
        pick.rank(domain, ranks, at, seed, random)
    }
}

impl Pick {
    fn drawn(random: &mut Random) -> Self {
        match random.below(21) {
            0..4 => Self::Any,
            4..6 => Self::Low(random.pick(&[2, 3])),
            6..8 => Self::High(random.pick(&[2, 3])),
            8..10 => Self::Few(random.pick(&[1, 2, 3])),
            10..12 => Self::Lowest,
            12..14 => Self::Highest,
            14..16 => Self::AnyScale,
            16..18 => Self::Round,
            _ => random.pick(&[Self::Rising, Self::Falling, Self::NearBound]),
        }
    }

    fn rank(
        self,
        domain: &Domain,
        ranks: Interval,
        at: Position,
        seed: u64,
        random: &mut Random,
    ) -> i128 {
        let (size, zero) = (ranks.size(), || ranks.nearest(domain.rank_of(0)));
        let along = |index: usize, gap: usize| {
            let first = domain.at(0).clamp(0, 1);
            let steps = (domain.at(ranks.high) - first).max(1);
            domain.rank_of(first + index as i128 % steps + gap as i128)
        };
        ranks.nearest(match self {
            // In `-1 | 1..=n`, the -1 matters as much as all the others.
            Self::Any if domain.pieces().len() > 1 && random.below(4) == 0 => {
                let piece = random.pick(domain.pieces());
                return domain.rank_of(piece.low + random.below_wide(piece.size()));
            }
            Self::Any => ranks.low + random.below_wide(size),
            Self::Lowest => ranks.low,
            Self::Highest | Self::Gap => ranks.high,
            Self::Low(draws) => ranks.low + least_of(draws, size, random),
            Self::High(draws) => ranks.high - least_of(draws, size, random),
            Self::Few(count) => {
                ranks.low + Random::new(!seed ^ random.below(count.into()) as u64).below_wide(size)
            }
            Self::Rising => ranks.low + step(size, at, random),
            Self::Falling => ranks.high - step(size, at, random),
            Self::NearBound => {
                let bound = random.pick(&[ranks.low, ranks.high, zero()]);
                bound.saturating_add(random.pick(&[0, 0, -1, 1]))
            }
            Self::AnyScale => {
                let scale = size >> random.below(1 + size.ilog2() as usize);
                let sign = if zero() > ranks.low { random.pick(&[-1, 1]) } else { 1 };
                zero().saturating_add(sign * random.below_wide(scale))
            }
            Self::Round => domain.rank_of(round_number(domain.at(ranks.high), random)),
            Self::From(width) => along(at.index / usize::from(width), 0),
            Self::To(_) if at.count == 1 => ranks.high,
            Self::To(width) => {
                along(at.index / usize::from(width), 1 + at.index % usize::from(width))
            }
        })
    }
}

pub fn least_of(draws: u8, bound: i128, random: &mut Random) -> i128 {
    (0..draws).map(|_| random.below_wide(bound)).min().unwrap_or(0)
}

/// One that is not far above `most`.
fn round_number(most: i128, random: &mut Random) -> i128 {
    let scale = most.clamp(1, u64::MAX.into()) >> random.pick(&[0, 0, 4, 8, 16]);
    let value = 1 + random.below_wide(scale.max(1));
    let rows = ((8 * value + 1).isqrt() - 1) / 2;
    let (square, staircase) = (value.isqrt().pow(2), rows * (rows + 1) / 2);
    let tens = 10_i128.pow(value.ilog10());
    let round = random.pick(&[square, staircase, 1 << value.ilog2(), tens, value / tens * tens]);
    round + random.pick(&[-1, 0, 0, 1])
}

/// The ranks are cut into equal stretches, one for each item. This gives a rank in an item's own.
fn step(size: i128, at: Position, random: &mut Random) -> i128 {
    let (index, count) = (at.index as i128, at.count as i128);
    match size / count {
        0 => size * index / count,
        stretch => stretch * index + random.below_wide(stretch),
    }
}
