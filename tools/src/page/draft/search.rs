//! Finds the cheapest outlines that fit all inputs, by best-first search.

use std::collections::BTreeMap;

use super::form::Forms;
use super::formula::Formula;
use super::inputs::Inputs;
use super::outline::{self, Rounds, Step, Trace};
use super::{cost, infer};

/// The search gives at most this many outlines, which cost less than `MARGIN` more than the best.
/// Its time grows steeply with the margin.
const MAX_RESULTS: usize = 5;
const MARGIN: usize = 5;
/// It looks at this many lines of a step, and this many items of a list.
const SAMPLE_SIZE: usize = 48;
const MAX_STEPS: usize = 20;
const MAX_DEPTH: usize = 3;
/// An outline that costs more than this explains too little to be worth offering.
const MAX_COST: usize = 160;
/// The search ends after this many outlines; after fewer, the larger the inputs are. On a page's
/// samples, each takes about 10 microseconds.
const MAX_TRIES: usize = 8_000;
const MIN_TRIES: usize = 400;
const MAX_BYTES_TRIED: usize = 200_000_000;

pub fn best_outlines<'a>(inputs: &'a Inputs<'a>) -> Vec<Vec<Step<'a>>> {
    let sentinels = sentinels(inputs);
    let bytes: usize = inputs.lines.iter().map(|line| line.text.len() + 1).sum();
    let max_tries = (MAX_BYTES_TRIED / bytes.max(1)).clamp(MIN_TRIES, MAX_TRIES);
    // Both are sorted by cost, and then by age. The queue's costs are only estimates, so that
    // most outlines with a rare count never have to be traced.
    let (mut queue, mut found) = (BTreeMap::from([((0, 0, 0), vec![])]), BTreeMap::new());
    let mut max_cost = MAX_COST;
    for age in 1..=max_tries {
        let Some(((estimate, ..), outline)) = queue.pop_first() else { break };
        if estimate >= max_cost {
            break;
        }
        let Some(trace) = Trace::new(&outline, inputs) else { continue };
        let Some(forms) = infer::forms(&trace, SAMPLE_SIZE) else { continue };
        let cost = cost::of(&trace, &forms);
        // Empty inputs fit the empty outline, but a draft needs a line.
        if trace.is_complete() && !outline.is_empty() {
            max_cost = max_cost.min(cost + MARGIN);
            found.insert((cost, age, 0), outline);
        } else if cost < max_cost && outline.len() < MAX_STEPS {
            for (place, step) in next_steps(&trace, &forms, &sentinels).into_iter().enumerate() {
                let estimate = cost + cost::of_step(&outline, step);
                if estimate < max_cost {
                    queue.insert((estimate, age, place), [&outline[..], &[step]].concat());
                }
            }
        }
    }
    let cheap = found.into_iter().take_while(|&((cost, ..), _)| cost < max_cost);
    cheap.map(|(_, outline)| outline).take(MAX_RESULTS).collect()
}

fn next_steps<'a>(trace: &Trace, forms: &Forms, sentinels: &[&'a str]) -> Vec<Step<'a>> {
    let outline = trace.outline;
    let depth = outline::open_blocks(outline).count();
    let mut steps = vec![Step::Line];
    let has_just_opened = matches!(outline.last(), Some(Step::Open(_)));
    if depth > 0 && !has_just_opened {
        steps.push(Step::Close);
    }
    if depth == MAX_DEPTH {
        return steps;
    }
    let mut counts = Formula::all_over(&infer::variables(outline, forms));
    if has_just_opened {
        counts.retain(|count| matches!(count, Formula::Plain(_)));
    }
    counts.extend(fixed_counts(trace, depth).into_iter().map(Formula::Fixed));
    let mut blocks: Vec<_> = counts.into_iter().map(Rounds::Counted).collect();
    blocks.extend(sentinels.iter().copied().map(Rounds::Until));
    blocks.extend((depth == 0).then_some(Rounds::ToEnd));
    steps.extend(blocks.into_iter().map(Step::Open));
    steps
}

/// Counts that the statement may fix. One input alone cannot tell such a count from any other.
fn fixed_counts(trace: &Trace, depth: usize) -> Vec<usize> {
    match trace.left_over[..] {
        _ if depth == 1 => (3..=10).collect(),
        [first, _, ..]
            if depth == 0 && first >= 6 && trace.left_over.iter().all(|&left| left == first) =>
        {
            vec![first]
        }
        _ => vec![],
    }
}

/// The lines that may end a list: such marks among the first input's last lines.
fn sentinels<'a>(inputs: &'a Inputs) -> Vec<&'a str> {
    let lines = inputs.ranges.first().map_or(&[][..], |input| &inputs.lines[input.clone()]);
    let last_lines = lines.iter().rev().take(2).filter(|line| line.is_sentinel());
    let mut sentinels: Vec<_> = last_lines.map(|line| line.text).collect();
    sentinels.dedup();
    sentinels
}
