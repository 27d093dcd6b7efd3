//! Finds the cheapest layout that fits all inputs, by best-first search.

use std::collections::{BTreeMap, HashMap};

use super::{cost, rows};
use crate::page::statement::layout::Layout;
use crate::page::statement::layout::trace::{self, Sample, Trace};

/// A layout that costs less than this much more than the best one is its rival.
const MARGIN: usize = 5;
/// A layout that costs this much explains too little to be worth offering.
const MAX_COST: usize = 160;
/// Of the layouts that have read the same lines, only the cheapest few go on.
const MAX_ALIKE: usize = 3;
/// The search ends after this many layouts; after fewer, the more words the inputs have.
const MAX_TRIES: usize = 5000;
const MIN_TRIES: usize = 100;
const MAX_WORDS_TRIED: usize = 5_000_000;

/// The layout, and whether it is sure: it has no rival, and it does not fit by chance.
pub fn best(samples: &[Sample]) -> Option<(Layout, bool)> {
    let closing = trace::closing_line(samples);
    let words: usize = samples.iter().flatten().map(Vec::len).sum();
    let max_tries = (MAX_WORDS_TRIED / words.max(1)).clamp(MIN_TRIES, MAX_TRIES);

    // It is sorted by cost, and then by age.
    let mut queue = BTreeMap::from([((0, 0, 0), Layout::default())]);
    let (mut found, mut limit) = (Vec::new(), MAX_COST);
    let mut alike = HashMap::new();
    for age in 1..=max_tries {
        let Some(((cost, ..), layout)) = queue.pop_first() else { break };
        if cost >= limit {
            break;
        }
        let traces = samples.iter().map(|sample| Trace::of_start(&layout, sample));
        let Some(traces) = traces.collect::<Option<Vec<_>>>() else { continue };
        if let Some(whole) = finished(&layout, samples) {
            let total = cost + cost::of_whole(&whole);
            limit = limit.min(total + MARGIN);
            found.push((total, whole));
        }
        let lines_left: Vec<usize> = traces.iter().map(|trace| trace.rest.len()).collect();
        let is_late = layout.tests.as_ref().map(|(start, _)| *start > 1);
        let times = alike.entry((lines_left, is_late)).or_insert(0);
        *times += 1;
        if *times > MAX_ALIKE {
            continue;
        }
        let longer = rows::after(&layout, &traces, closing.as_deref(), limit.saturating_sub(cost));
        for (place, (more, longer)) in longer.into_iter().enumerate() {
            queue.insert((cost + more, age, place), longer);
        }
    }
    found.retain(|(total, _)| *total < limit);
    let has_rival = found.len() > 1;
    let (_, best) = found.into_iter().min_by_key(|(total, one)| (*total, one.tests.is_none()))?;
    let is_sure = !has_rival && !cost::may_be_chance(&best);
    Some((best, is_sure))
}

/// The layout with the samples' words, if it reads them all.
fn finished(layout: &Layout, samples: &[Sample]) -> Option<Layout> {
    // A test of one line is the same as a row that repeats.
    match &layout.rows[layout.start_of_test()..] {
        [] => None,
        [only] if only.rounds.is_none() && layout.tests.is_some() => None,
        _ => Some(layout.clone().fitted(samples)?.with_text_lengths(samples)),
    }
}
