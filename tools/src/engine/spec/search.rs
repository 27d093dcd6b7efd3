//! Finds a value that passes a test, by ruling out whole intervals at a time.

use super::interval::{Domain, Interval};

/// A search in one direction gives up after this many tests.
const MOST_TESTS: usize = 300;

/// The value nearest to `target` that passes. `may_pass` must say yes to any interval that holds
/// such a value. `likely` is tried early: the result of a search much like this one.
pub fn nearest(
    domain: &Domain,
    target: i128,
    likely: Option<i128>,
    mut may_pass: impl FnMut(Interval) -> bool,
) -> Option<i128> {
    let target = domain.nearest(target)?;
    if may_pass(Interval::point(target)) {
        return Some(target);
    }
    let mut passes = |value: &i128| domain.contains(*value) && may_pass(Interval::point(*value));
    if let Some(neighbour) =
        [target.saturating_sub(1), target.saturating_add(1)].into_iter().find(&mut passes)
    {
        return Some(neighbour);
    }
    let below =
        first_passing(domain, Interval::new(i128::MIN, target), true, likely, &mut may_pass);
    let reach =
        below.map_or(i128::MAX, |below| target.saturating_add(target.saturating_sub(below)));
    let above = first_passing(domain, Interval::new(target, reach), false, likely, &mut may_pass);
    let ends = domain.hull().into_iter().flat_map(|hull| [hull.low, hull.high]);
    above.or(below).or_else(|| ends.into_iter().find(|&end| may_pass(Interval::point(end))))
}

fn first_passing(
    domain: &Domain,
    within: Interval,
    from_the_top: bool,
    likely: Option<i128>,
    may_pass: &mut impl FnMut(Interval) -> bool,
) -> Option<i128> {
    // The interval to test next is the last.
    let mut waiting: Vec<_> =
        domain.pieces().iter().filter_map(|piece| piece.overlap(within)).collect();
    if !from_the_top {
        waiting.reverse();
    }
    for _ in 0..MOST_TESTS {
        let range = waiting.pop()?;
        if !may_pass(range) {
            continue;
        }
        if range.value().is_some() {
            return range.value();
        }
        let middle = match likely.filter(|&likely| range.contains(likely)) {
            Some(likely) => likely.min(range.high - 1),
            None => (range.low >> 1) + (range.high >> 1) + (range.low & range.high & 1),
        };
        let halves = [Interval::new(range.low, middle), Interval::new(middle + 1, range.high)];
        waiting.extend(if from_the_top { halves } else { [halves[1], halves[0]] });
    }
    None
}
