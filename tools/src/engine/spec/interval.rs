//! Arithmetic on "some number from here to there". A known value is an interval of one number, so
//! one evaluator serves both for checking and for looking ahead.

/// Both ends are included. Results saturate, so the ends of `i128` stand for "no bound".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(-i128::MAX, i128::MAX);
    pub const NATURAL: Self = Self::new(0, i128::MAX);
    pub const FALSE: Self = Self::point(0);
    pub const MAYBE: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn truth(is_certain: bool, is_possible: bool) -> Self {
        Self::new(is_certain.into(), is_possible.into())
    }

    pub fn value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// How many numbers it holds.
    pub fn size(self) -> i128 {
        self.high.saturating_sub(self.low).saturating_add(1)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.max(self.low).min(self.high)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        (both.low <= both.high).then_some(both)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    pub fn minus(self, other: Self) -> Self {
        Self::new(self.low.saturating_sub(other.high), self.high.saturating_sub(other.low))
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// Rounds down. `None` for a division by zero.
    pub fn divided_by(self, other: Self) -> Option<Self> {
        let signs = [Self::new(i128::MIN, -1), Self::new(1, i128::MAX)];
        let divisors = signs.into_iter().filter_map(|sign| other.overlap(sign));
        divisors.map(|divisor| self.corners(divisor, divide)).reduce(Self::hull)
    }

    /// What `divided_by` leaves over.
    pub fn remainder(self, other: Self) -> Option<Self> {
        let quotient = self.divided_by(other)?;
        Some(match (quotient.value(), other.value()) {
            (Some(_), Some(_)) => self.minus(quotient.times(other)),
            _ if other.low >= 0 => Self::new(0, other.high - 1),
            _ => Self::new(other.low, other.high.max(0)),
        })
    }

    /// `None` for a negative exponent.
    pub fn power(self, exponent: Self) -> Option<Self> {
        // Every larger exponent saturates too, but odd and even must stay apart.
        let raise = |base: i128, to: i128| base.saturating_pow(to.min(128 + to % 2) as u32);
        let exponent = exponent.overlap(Self::NATURAL)?;
        if self.low >= 0 || self.value().is_some() && exponent.value().is_some() {
            return Some(self.corners(exponent, raise));
        }
        let largest = raise(self.abs().high, exponent.high).max(1);
        Some(Self::new(-largest, largest))
    }

    pub fn abs(self) -> Self {
        let (low, high) = (self.low.saturating_abs(), self.high.saturating_abs());
        Self::new(if self.contains(0) { 0 } else { low.min(high) }, low.max(high))
    }

    /// For an operation that only rises or only falls with each of its two arguments.
    pub fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let first = Self::point(operation(self.low, other.low));
        if self.value().is_some() && other.value().is_some() {
            return first;
        }
        let others = [(self.low, other.high), (self.high, other.low), (self.high, other.high)];
        others.into_iter().fold(first, |all, (a, b)| all.hull(Self::point(operation(a, b))))
    }
}

fn divide(dividend: i128, divisor: i128) -> i128 {
    let towards_zero = dividend.saturating_div(divisor);
    let was_rounded_up = dividend.wrapping_rem(divisor) != 0 && (dividend < 0) != (divisor < 0);
    towards_zero - i128::from(was_rounded_up)
}

/// The values that something may take: intervals in rising order, with no two touching.
#[derive(Clone, Default)]
pub struct Domain(Vec<Interval>);

impl From<Interval> for Domain {
    fn from(interval: Interval) -> Self {
        Self(vec![interval])
    }
}

impl Domain {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, mut new: Interval) {
        if self.0.last().is_none_or(|last| last.high.saturating_add(1) < new.low) {
            return self.0.push(new);
        }
        let reach = new.plus(Interval::new(-1, 1));
        for touched in self.0.extract_if(.., |old| old.overlap(reach).is_some()) {
            new = new.hull(touched);
        }
        self.0.insert(self.0.partition_point(|old| old.low < new.low), new);
    }

    pub fn keep_within(&mut self, limit: Interval) {
        self.0.retain_mut(|piece| piece.overlap(limit).map(|both| *piece = both).is_some());
    }

    /// Keeps the divisors of a number that are quick to find, unless it holds none of them.
    pub fn prefer_divisors_of(&mut self, multiple: i128) {
        let Ok(size @ 1..) = u64::try_from(multiple.unsigned_abs()) else { return };
        let small = (1..=size.isqrt().min(1000)).filter(|divisor| size % divisor == 0);
        let both = small.flat_map(|divisor| [divisor, size / divisor].map(i128::from));
        let mut kept = Self::default();
        for divisor in both.flat_map(|divisor| [divisor, -divisor]) {
            if self.contains(divisor) {
                kept.add(Interval::point(divisor));
            }
        }
        if kept.size() > 0 {
            *self = kept;
        }
    }

    pub fn remove(&mut self, value: i128) {
        let Some(index) = self.0.iter().position(|piece| piece.contains(value)) else { return };
        let Interval { low, high } = self.0[index];
        let below = (low < value).then(|| Interval::new(low, value - 1));
        let above = (value < high).then(|| Interval::new(value + 1, high));
        self.0.splice(index..=index, below.into_iter().chain(above));
    }

    pub fn pieces(&self) -> &[Interval] {
        &self.0
    }

    /// `None` if it is empty.
    pub fn hull(&self) -> Option<Interval> {
        Some(self.0.first()?.hull(*self.0.last()?))
    }

    pub fn contains(&self, value: i128) -> bool {
        self.0.iter().any(|piece| piece.contains(value))
    }

    pub fn nearest(&self, value: i128) -> Option<i128> {
        self.0.iter().map(|piece| piece.nearest(value)).min_by_key(|near| near.abs_diff(value))
    }

    pub fn size(&self) -> i128 {
        self.0.iter().fold(0, |size, piece| piece.size().saturating_add(size))
    }

    /// The value that has `rank` smaller ones. The rank must be below the size.
    pub fn at(&self, mut rank: i128) -> i128 {
        for piece in &self.0 {
            if rank < piece.size() {
                return piece.low + rank;
            }
            rank -= piece.size();
        }
        self.hull().map_or(0, |hull| hull.high)
    }

    /// The rank of the first value from this one on, or else of the last.
    pub fn rank_of(&self, value: i128) -> i128 {
        let lower = Interval::new(i128::MIN, value.saturating_sub(1));
        let lower = self.0.iter().filter_map(|piece| piece.overlap(lower));
        lower.fold(0, |size, piece| piece.size().saturating_add(size)).min(self.size() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::random::Random;

    #[test]
    fn a_result_holds_the_result_for_every_pair_of_members() {
        let floor = |a: i128, b: i128| (b != 0).then(|| (a as f64 / b as f64).floor() as i128);
        let mut random = Random::new(17);
        for _ in 0..20_000 {
            let [(a, x), (b, y)] = [(); 2].map(|()| {
                let low = random.below(13) as i128 - 6;
                let member = low + random.below(3) as i128;
                (member, Interval::new(low, member + random.below(3) as i128))
            });
            for (exact, interval) in [
                (Some(a * b), Some(x.times(y))),
                (Some(a - b), Some(x.minus(y))),
                (Some(a.abs()), Some(x.abs())),
                (floor(a, b), x.divided_by(y)),
                (floor(a, b).map(|quotient| a - quotient * b), x.remainder(y)),
                ((b >= 0).then(|| a.pow(b as u32)), x.power(y)),
            ] {
                assert!(exact.is_none_or(|exact| interval.unwrap().contains(exact)), "{x:?} {y:?}");
                if x.value().is_some() && y.value().is_some() {
                    assert_eq!(interval, exact.map(Interval::point), "{x:?} {y:?}");
                }
            }
        }
    }
}
