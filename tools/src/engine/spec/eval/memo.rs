//! Remembers what was worked out from a whole list. A range such as `1..=sum(a)` is needed again
//! on each line of a `repeat`, and reading the list each time would take quadratic time.

use super::Evaluator;
use crate::spec::expr::Query;
use crate::spec::interval::Interval;

/// A shorter list is quicker to read again.
const FEWEST_VALUES: usize = 16;

/// The results of one query, by the number of the list. `sum(grid[row])` has one for each row.
pub struct Memo(Query, Vec<Option<Known>>);

struct Known {
    /// All that the result depends on: the state of each list, and the other values that it reads.
    basis: Vec<Interval>,
    result: Vec<i128>,
}

impl Evaluator<'_> {
    /// For a property that the values are known to have. It is forgotten when they change.
    pub fn remember_as_true(&self, property: &Query) {
        self.remembered(property, &|| Some(vec![1]), &|_| Interval::MAYBE);
    }

    /// Calls `read` on the result of `work_out`, which is called only if its basis has changed.
    pub(super) fn remembered(
        &self,
        query: &Query,
        work_out: &dyn Fn() -> Option<Vec<i128>>,
        read: &dyn Fn(&[i128]) -> Interval,
    ) -> Option<Interval> {
        let view = query.views()[0];
        let list = self.list(view)?;
        let length = self.values.column(view.slot).flat(list).len();
        let Some(basis) = (length >= FEWEST_VALUES).then(|| self.basis(query)).flatten() else {
            self.values.spend(length);
            return Some(read(&work_out()?));
        };
        let mut memos = self.values.memos.borrow_mut();
        let at = memos.iter().position(|memo| memo.0 == *query).unwrap_or_else(|| {
            memos.push(Memo(query.clone(), Vec::new()));
            memos.len() - 1
        });
        let lists = &mut memos[at].1;
        lists.resize_with(lists.len().max(list.number + 1), || None);
        if let Some(known) = lists[list.number].as_ref().filter(|known| known.basis == basis) {
            return Some(read(&known.result));
        }
        drop(memos); // a query inside this one needs them
        self.values.spend(length);
        let result = work_out()?;
        let answer = read(&result);
        self.values.memos.borrow_mut()[at].1[list.number] = Some(Known { basis, result });
        Some(answer)
    }

    /// `None` if the query also asks about a list that is still to come.
    fn basis(&self, query: &Query) -> Option<Vec<Interval>> {
        let (views, mut basis) = (query.views(), Vec::new());
        let changes = |slot| Interval::point(self.values.column(slot).changes as i128);
        for view in &views {
            basis.extend([changes(view.slot), Interval::point(self.list(view)?.number as i128)]);
        }
        let Query::Fold(_, term, _) = query else { return Some(basis) };
        let is_known = term.all_reads(&mut |slot, is_list| {
            if is_list || views.iter().all(|view| view.slot != slot) {
                basis.push(if is_list { changes(slot) } else { self.latest[slot.0] });
            }
            !is_list || self.values.spec.facts(slot).part < self.horizon
        });
        is_known.then_some(basis)
    }
}
