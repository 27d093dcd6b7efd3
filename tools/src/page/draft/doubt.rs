//! Tells whether a layout may fit the inputs only by chance.

use super::form::{Form, List};
use super::formula::{Formula, Variable};
use super::infer;
use super::outline::{self, Rounds, Step, Trace};

/// A line this short may be a fixed group of values, such as `x y z`.
const LONGEST_GROUP: usize = 4;

/// A count that takes several values is proved. One that never changes must be an ordinary one.
pub fn is_clear(trace: &Trace) -> bool {
    let Some(forms) = infer::forms(trace, usize::MAX) else { return false };
    let is_doubtful = |(step, kind): (usize, &Step)| match (kind, forms.get(&step)) {
        (_, Some(form)) if form.is_vague() => true,
        (_, Some(Form::Values(_, Some(List { count: Some(count), .. })))) => {
            is_doubtful_list(trace, step, *count)
        }
        (Step::Open(Rounds::Counted(count)), _) => {
            is_rare(*count) && trace.rounds[step].windows(2).all(|pair| pair[0] == pair[1])
        }
        _ => false,
    };
    !trace.outline.iter().enumerate().any(is_doubtful)
}

fn is_doubtful_list(trace: &Trace, step: usize, count: Formula) -> bool {
    let visits = &trace.visits[step];
    let length = trace.value(count, visits[0]);
    let is_always = |formula| visits.iter().all(|&visit| trace.value(formula, visit) == length);
    let counts_rows = |n| outline::block_counters(trace.outline).contains(&n);
    let may_be_group = matches!(count, Formula::Plain(n) if counts_rows(n))
        && visits.iter().any(|visit| visit.index > 1)
        && length <= Some(LONGEST_GROUP);
    // The line before may give the count instead.
    let before = Variable { step: step.saturating_sub(1), position: 0 };
    let has_rival = matches!(count, Formula::Plain(n) if n.step < before.step)
        && trace.outline[before.step] == Step::Line
        && trace.visits[before.step].iter().all(|at| trace.inputs.lines[at.line].words.len() == 1)
        && is_always(Formula::Plain(before));
    is_always(count) && (is_rare(count) || may_be_group || has_rival)
}

fn is_rare(count: Formula) -> bool {
    use Formula::{Double, OneMore, PowerOfTwo, Product, Sum};
    matches!(count, OneMore(_) | Double(_) | PowerOfTwo(_) | Sum(..) | Product(..))
}
