//! Remembers what was worked out from a whole list. A range such as `1..=sum(a)` is needed again
//! on each line of a `repeat`, and reading the list each time would take quadratic time.

use super::Evaluator;
use crate::spec::expr::{Expr, Query};
use crate::spec::interval::Interval;

/// A shorter list is quicker to read again.
const FEWEST_VALUES: usize = 16;

pub struct Memo {
    query: Query,
    /// All that the result depends on: the state of each list, and the other values that it reads.
    basis: Vec<Interval>,
    result: Vec<i128>,
}

impl Evaluator<'_> {
    /// Calls `read` on the result of `work_out`, which is called only if its basis has changed.
    pub(super) fn remembered<T>(
        &self,
        query: &Query,
        work_out: impl FnOnce() -> Option<Vec<i128>>,
        read: impl FnOnce(&[i128]) -> T,
    ) -> Option<T> {
        let views = query.views();
        let length = self.flat(views[0])?.len();
        let term = if let Query::Fold(_, term, _) = query { term } else { &Expr::Hole };
        if length < FEWEST_VALUES || !term.queries().is_empty() {
            self.values.spend(length);
            return Some(read(&work_out()?));
        }
        let others =
            term.slots().into_iter().filter(|&slot| views.iter().all(|of| of.slot != slot));
        let mut basis: Vec<Interval> = others.map(|slot| self.latest[slot.0]).collect();
        for view in &views {
            let changes = self.values.column(view.slot).changes;
            basis.extend([changes, self.list(view)?.number].map(|at| Interval::point(at as i128)));
        }
        let mut memos = self.values.memos.borrow_mut();
        if let Some(memo) = memos.iter().find(|memo| memo.query == *query && memo.basis == basis) {
            return Some(read(&memo.result));
        }
        self.values.spend(length);
        memos.retain(|memo| memo.query != *query);
        memos.push(Memo { query: query.clone(), basis, result: work_out()? });
        memos.last().map(|memo| read(&memo.result))
    }
}
