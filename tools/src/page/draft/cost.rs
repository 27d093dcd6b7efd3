//! How unlikely an outline is. A plain line costs about 10, and whatever is rare in statements, or
//! leaves the samples unexplained, costs more. The weights come from trials on real problems.

use super::form::{Form, Forms};
use super::formula::{Formula, Variable};
use super::outline::{self, Rounds, Step, Trace};

/// No line but a blank one costs less.
const CHEAPEST_LINE: usize = 8;

pub fn of(trace: &Trace, forms: &Forms) -> usize {
    let of_lines: usize = forms.values().map(Form::cost).sum();
    let of_block = |(step, kind): (usize, &Step)| match *kind {
        Step::Open(rounds) => {
            of_opening(step, rounds) + of_rounds(trace, step, rounds) + of_body(trace, forms, step)
        }
        Step::Line | Step::Close => 0,
    };
    let of_blocks: usize = trace.outline.iter().enumerate().map(of_block).sum();
    let of_rest = if trace.is_complete() {
        of_unused_values(trace, forms)
    } else {
        of_next_line(trace.outline)
    };
    of_lines + of_blocks + of_rest
}

/// What a further step adds to an outline's cost at least, before any line is read.
pub fn of_step(outline: &[Step], step: Step) -> usize {
    let Step::Open(rounds) = step else { return 0 };
    of_opening(outline.len(), rounds) + CHEAPEST_LINE - of_next_line(outline)
}

/// An unfinished outline needs another line, unless closing a block may finish it.
fn of_next_line(outline: &[Step]) -> usize {
    let has_just_opened = matches!(outline.last(), Some(Step::Open(_)));
    if has_just_opened || outline::open_blocks(outline).count() == 0 { CHEAPEST_LINE } else { 0 }
}

fn of_opening(open: usize, rounds: Rounds) -> usize {
    match (rounds, open) {
        (Rounds::Counted(count @ Formula::Fixed(_)), 0) => count.cost(),
        (Rounds::Counted(count @ Formula::Fixed(_)), _) => count.cost() + 10,
        (Rounds::Counted(count), _) => count.cost() + 2,
        (Rounds::Until(_), 0) => 0,
        (Rounds::Until(_), _) => 14,
        (Rounds::ToEnd, 0) => 22,
        (Rounds::ToEnd, _) => 36,
    }
}

fn of_rounds(trace: &Trace, open: usize, rounds: Rounds) -> usize {
    let counts = &trace.rounds[open];
    let most = counts.iter().copied().max();
    // Lines are counted, not rounds, or a body with the same line twice would cost less.
    let lines = outline::own_lines(trace.outline, open + 1).count().max(1);
    let unexplained = 3 * (most.unwrap_or(0) * lines).min(10);
    let never_varies = counts.len() > 1 && counts.iter().all(|&count| count == counts[0]);
    match rounds {
        Rounds::Counted(Formula::Fixed(_)) => 0,
        Rounds::Counted(count) => {
            // Samples in which a block never repeats do not prove it, unless it follows another.
            let is_unproven = matches!(most, Some(0 | 1)) && trace.outline[open - 1] != Step::Close;
            if is_unproven { 4 + count.cost() } else { 0 }
        }
        Rounds::Until(_) => unexplained,
        Rounds::ToEnd => unexplained + 10 * usize::from(never_varies),
    }
}

fn of_body(trace: &Trace, forms: &Forms, open: usize) -> usize {
    let body = open + 1..outline::end_of_block(trace.outline, open);
    if body.len() <= 1 {
        return 0;
    }
    // A block of several lines is most often a test: all that follows its count, and self-contained.
    let mut counters = outline::block_counters(&trace.outline[body.clone()]);
    counters.extend(forms.range(body).flat_map(|(_, form)| form.counters()));
    let uses_outer_value = counters.iter().any(|counter| counter.step < open);
    let is_test =
        open == 0 || open == 1 && forms.get(&0).is_some_and(|form| form.integers() == [0]);
    match (is_test, uses_outer_value) {
        (true, false) => 0,
        (false, false) => 5,
        (false, true) => 11,
        (true, true) => 18,
    }
}

/// Integers before other lines most often count something, and seldom count twice.
fn of_unused_values(trace: &Trace, forms: &Forms) -> usize {
    let mut counters = outline::block_counters(trace.outline);
    let reused = (0..counters.len()).filter(|&at| counters[..at].contains(&counters[at])).count();
    counters.extend(forms.values().flat_map(Form::counters));
    let of_line = |(&step, form): (&usize, &Form)| {
        let is_unused = |&position: &usize| !counters.contains(&Variable { step, position });
        let integers = form.integers();
        let unused: Vec<usize> = integers.iter().copied().filter(is_unused).collect();
        let is_one = |&position: &usize| {
            trace.visits[step]
                .iter()
                .all(|visit| trace.inputs.lines[visit.line].number(position) == Some(1))
        };
        let is_last = matches!(trace.outline.get(step + 1), None | Some(Step::Close));
        match unused[..] {
            _ if is_last || unused.is_empty() => 0,
            // A sample with a single test.
            [0] if step == 0 && integers.len() == 1 && is_one(&0) && forms.len() > 2 => 10,
            _ if step > 0 && counters.is_empty() => 0,
            _ if unused == integers => 4,
            _ if unused.iter().any(is_one) => 3,
            // Where vertices and edges are as many, the edges count the lines.
            _ => usize::from(unused.contains(&1)),
        }
    };
    2 * reused + forms.iter().map(of_line).sum::<usize>()
}
