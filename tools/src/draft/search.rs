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
/// The search ends after this many outlines; after fewer, the larger the inputs are.
const MAX_TRIES: usize = 60_000;
const MIN_TRIES: usize = 400;
const MAX_BYTES_TRIED: usize = 200_000_000;

/// An outline that fits so far.
struct Candidate<'a> {
    outline: Vec<Step<'a>>,
    cost: usize,
    is_complete: bool,
    next_steps: Vec<Step<'a>>,
}

pub fn best_outlines<'a>(inputs: &'a Inputs<'a>) -> Vec<Vec<Step<'a>>> {
    let sentinels = sentinels(inputs);
    let bytes: usize = inputs.lines.iter().map(|line| line.text.len() + 1).sum();
    let max_tries = (MAX_BYTES_TRIED / bytes.max(1)).clamp(MIN_TRIES, MAX_TRIES);
    // Both are sorted by cost, and then by age.
    let (mut queue, mut found) = (BTreeMap::new(), BTreeMap::new());
    queue.extend(Candidate::new(vec![], inputs, &sentinels).map(|root| ((0, 0), root)));
    let (mut max_cost, mut tries) = (MAX_COST, 0);
    while let Some((_, parent)) = queue.pop_first()
        && parent.cost < max_cost
        && tries < max_tries
    {
        for step in parent.next_steps {
            tries += 1;
            let outline = [&parent.outline[..], &[step]].concat();
            let Some(child) = Candidate::new(outline, inputs, &sentinels) else { continue };
            if child.is_complete {
                max_cost = max_cost.min(child.cost + MARGIN);
                found.insert((child.cost, tries), child.outline);
            } else if child.cost < max_cost {
                queue.insert((child.cost, tries), child);
            }
        }
    }
    found.retain(|&(cost, _), _| cost < max_cost);
    found.into_values().take(MAX_RESULTS).collect()
}

impl<'a> Candidate<'a> {
    fn new(outline: Vec<Step<'a>>, inputs: &'a Inputs, sentinels: &[&'a str]) -> Option<Self> {
        let trace = Trace::new(&outline, inputs)?;
        let forms = infer::forms(&trace, SAMPLE_SIZE)?;
        let is_complete = trace.is_complete();
        if forms.keys().any(|&step| trace.visits[step].is_empty()) {
            return None;
        }
        let cost = cost::of(&trace, &forms);
        let next_steps = next_steps(&trace, &forms, sentinels);
        Some(Self { outline, cost, is_complete, next_steps })
    }
}

fn next_steps<'a>(trace: &Trace, forms: &Forms, sentinels: &[&'a str]) -> Vec<Step<'a>> {
    let outline = trace.outline;
    let depth = outline::open_blocks(outline).len();
    let mut steps = vec![Step::Line];
    if outline.len() >= MAX_STEPS {
        return vec![];
    }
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
