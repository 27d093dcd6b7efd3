//! What expressions mean, on values that are known and on values that are still to come.

mod lookahead;
mod memo;
mod properties;
mod values;

use std::borrow::Cow;

use super::expr::{Expr, Operator, Query, Slot, Spelling, View};
use super::interval::{Domain, Interval};
use super::part::Bounds;
pub use lookahead::Lookahead;
pub use properties::Witness;
use values::ListAt;
pub use values::{Mark, Values};

pub struct Evaluator<'a> {
    values: &'a Values<'a>,
    pub latest: Cow<'a, [Interval]>,
    /// The parts from this number on are still to come.
    horizon: usize,
    /// Queries whose answers are taken as given.
    pub assumed: &'a [(&'a Query, Interval)],
}

impl<'a> Values<'a> {
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator {
            values: self,
            latest: Cow::Borrowed(&self.latest),
            horizon: usize::MAX,
            assumed: &[],
        }
    }
}

impl<'a> Evaluator<'a> {
    /// `None` if it has no value, as after a division by zero or an index past the end.
    pub fn evaluate(&self, expr: &Expr) -> Option<Interval> {
        match expr {
            Expr::Constant(value) => Some(Interval::point(*value)),
            Expr::Hole => Some(Interval::ANY),
            Expr::Latest(slot) => Some(self.latest[slot.0]),
            Expr::Abs(inner) => Some(self.evaluate(inner)?.abs()),
            Expr::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                let [left, right] =
                    [0, 1].map(|side| self.evaluate(&sides[side]).unwrap_or(Interval::FALSE));
                apply(*operator, left, right)
            }
            Expr::Binary(operator, sides) => {
                apply(*operator, self.evaluate(&sides[0])?, self.evaluate(&sides[1])?)
            }
            Expr::Query(query) => self.ask(query),
        }
    }

    pub fn may_hold(&self, condition: &Expr) -> bool {
        self.evaluate(condition).is_some_and(|truth| truth.high > 0)
    }

    /// `None` if the range is empty.
    pub fn range(&self, bounds: &Bounds) -> Option<Interval> {
        if let Bounds { low: Expr::Constant(low), high: Some(Expr::Constant(high)) } = *bounds {
            return (low <= high).then_some(Interval::new(low, high));
        }
        let low = self.evaluate(&bounds.low)?;
        let high = bounds.high.as_ref().map_or(Some(low), |high| self.evaluate(high))?;
        (low.low <= high.high).then_some(Interval::new(low.low, high.high))
    }

    pub fn fill_domain(&self, ranges: &[Bounds], domain: &mut Domain) {
        domain.clear();
        ranges.iter().filter_map(|bounds| self.range(bounds)).for_each(|range| domain.add(range));
    }

    pub fn domain(&self, ranges: &[Bounds]) -> Domain {
        let mut domain = Domain::default();
        self.fill_domain(ranges, &mut domain);
        domain
    }

    /// Every value that a slot can take, as far as the values so far tell.
    pub fn domain_of(&self, slot: Slot) -> Domain {
        self.domain(&self.values.spec.facts(slot).ranges)
    }

    pub fn ask(&self, query: &Query) -> Option<Interval> {
        if let Some(&(_, answer)) = self.assumed.iter().find(|(assumed, _)| *assumed == query) {
            return Some(answer);
        }
        if query.views().iter().any(|view| self.values.spec.facts(view.slot).part >= self.horizon) {
            return self.foresee(query);
        }
        match query {
            Query::Item(view) => self.flat(view)?.first().copied().map(Interval::point),
            Query::Length(view) => {
                let list = self.list(view)?;
                let items = self.values.column(view.slot).inside(list, list.level + 1);
                Some(Interval::point(items.len() as i128))
            }
            Query::Fold(operator, term, views) => {
                let fold = || self.fold(*operator, term, views).map(|all| vec![all.low, all.high]);
                self.remembered(query, &fold, &|ends| Interval::new(ends[0], ends[1]))
            }
            Query::Count(view, wanted) => {
                let (is_fixed, wanted) =
                    (matches!(wanted, Expr::Constant(_)), self.evaluate(wanted)?);
                let sorted = || {
                    let values = self.flat(view)?.iter().copied();
                    let mut kept =
                        Vec::from_iter(values.filter(|&value| !is_fixed || wanted.contains(value)));
                    kept.sort_unstable();
                    Some(kept)
                };
                self.remembered(query, &sorted, &|all| {
                    let up_to = all.partition_point(|&value| value <= wanted.high);
                    let most = (up_to - all.partition_point(|&value| value < wanted.low)) as i128;
                    Interval::new(if wanted.value().is_some() { most } else { 0 }, most)
                })
            }
            Query::CountWords(view, word) => {
                let rows = self.rows(view)?;
                let count = || Some(vec![rows.iter().filter(|row| row == word).count() as i128]);
                self.remembered(query, &count, &|count| Interval::point(count[0]))
            }
            Query::Order(view, other) => {
                let other = match other {
                    Spelling::Of(other) => self.flat(other)?,
                    Spelling::Fixed(word) => word,
                };
                Some(Interval::point(self.flat(view)?.cmp(other) as i128))
            }
            Query::Property(property, views) => {
                let holds = || Some(vec![self.witness(*property, views).is_none().into()]);
                self.remembered(query, &holds, &|holds| Interval::point(holds[0]))
                    .or(Some(Interval::FALSE))
            }
        }
    }

    fn fold(&self, operator: Operator, term: &Expr, views: &[View]) -> Option<Interval> {
        let columns: Vec<&[i128]> =
            views.iter().map(|view| self.flat(view)).collect::<Option<_>>()?;
        let mut row = Evaluator { latest: self.latest.clone(), ..*self };
        let mut result = (operator == Operator::Add).then_some(Interval::point(0));
        for number in 0..columns.iter().map(|column| column.len()).min()? {
            for (view, column) in views.iter().zip(&columns) {
                row.latest.to_mut()[view.slot.0] = Interval::point(column[number]);
            }
            let value = row.evaluate(term)?;
            result = result.map_or(Some(value), |so_far| apply(operator, so_far, value));
        }
        result
    }

    fn list(&self, view: &View) -> Option<ListAt> {
        let column = self.values.column(view.slot);
        view.indices.iter().try_fold(column.latest_list(view.level)?, |list, index| {
            let index = usize::try_from(self.evaluate(index)?.low).ok()?;
            let level = list.level + 1;
            Some(ListAt { level, number: column.inside(list, level).nth(index)? })
        })
    }

    fn flat(&self, view: &View) -> Option<&'a [i128]> {
        Some(self.values.column(view.slot).flat(self.list(view)?))
    }
}

pub fn apply(operator: Operator, left: Interval, right: Interval) -> Option<Interval> {
    let is_one_value = left.value().is_some() && left == right;
    let may_be_equal = left.overlap(right).is_some();
    Some(match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right)?,
        Operator::Remainder => left.remainder(right)?,
        Operator::Power => left.power(right)?,
        Operator::Min | Operator::And => {
            Interval::new(left.low.min(right.low), left.high.min(right.high))
        }
        Operator::Max | Operator::Or => {
            Interval::new(left.low.max(right.low), left.high.max(right.high))
        }
        Operator::Less => Interval::truth(left.high < right.low, left.low < right.high),
        Operator::AtMost => Interval::truth(left.high <= right.low, left.low <= right.high),
        Operator::Equal => Interval::truth(is_one_value, may_be_equal),
        Operator::Unequal => Interval::truth(!may_be_equal, !is_one_value),
    })
}
