//! Finds the cheapest layout that follows the prose and fits every sample.

use super::block::Drawn;
use super::lines::{self, Forms, Way, cost_of_skipping};
use super::naming;
use super::part::Part;
use super::trace::{self, Sample, Trace};
use super::{Kind, Layout, Rounds, Value};

/// The search looks at no more than this many ways to go on.
const BUDGET: usize = 4000;
/// Cheap layouts are sought first, so that the budget is not spent on unlikely ones.
const LIMITS: [usize; 7] = [2, 4, 6, 8, 10, 12, 15];
/// A layout that costs this much is in doubt.
const DOUBTFUL: usize = 10;

// The costs.
const SECOND_LINE: usize = 2;
const UNDESCRIBED_LINE: usize = 3;
const UNSTATED_TESTS: usize = 5;
const IGNORED_TESTS: usize = 2;
const UNCOUNTED_TESTS: usize = 4;

struct Search<'a> {
    parts: &'a [Part],
    samples: &'a [Sample<'a>],
    forms: Forms<'a>,
    has_tests: bool,
    budget: usize,
    /// A layout must cost less than this.
    limit: usize,
    best: Option<Layout>,
}

pub fn best(parts: &[Part], has_tests: bool, queries: &[Drawn], inputs: &[&str]) -> Option<Layout> {
    let samples: &Vec<Sample> = &inputs.iter().map(|input| trace::sample(input)).collect();
    let forms = Forms { queries, closing: closing_line(samples) };
    let mut search =
        Search { parts, samples, forms, has_tests, budget: BUDGET, limit: 0, best: None };
    LIMITS.into_iter().find_map(|limit| {
        search.limit = limit;
        search.go_on(&Way { layout: Layout::default(), cost: 0 }, parts);
        for closing in [search.forms.closing.clone(), None] {
            let cost = match (&closing, has_tests) {
                (Some(_), true) => 0,
                (Some(_), false) | (None, true) => UNCOUNTED_TESTS,
                (None, false) => UNCOUNTED_TESTS + UNSTATED_TESTS,
            };
            let layout = Layout { tests: Some((0, Rounds::Until(closing))), ..Layout::default() };
            search.go_on(&Way { layout, cost }, parts);
        }
        search.best.take().map(|layout| with_text_lengths(layout, samples))
    })
}

/// The last line of every sample, if it is one such as `0 0`, `-1` or `#`.
fn closing_line(samples: &[Sample]) -> Option<String> {
    let last = samples.first()?.last()?;
    let is_mark = |word: &&str| ["0", "-1", "#", ".", "*", "END", "end"].contains(word);
    let is_shared = samples.iter().all(|sample| sample.last() == Some(last));
    (is_shared && last.iter().all(is_mark)).then(|| last.join(" "))
}

impl Search<'_> {
    fn is_worth(&self, way: &Way) -> bool {
        self.budget > 0 && way.cost < self.limit
    }

    fn go_on(&mut self, way: &Way, parts: &[Part]) {
        if !self.is_worth(way) {
            return;
        }
        let traces = self.samples.iter().map(|sample| Trace::of_start(&way.layout, sample));
        let Some(traces) = traces.collect::<Option<Vec<_>>>() else { return };
        let next: Vec<&[&str]> =
            traces.iter().filter_map(|trace| Some(&trace.rest.first()?[..])).collect();
        self.try_to_end(way, parts);
        if next.is_empty() {
            return;
        }
        if let Some(tests) = self.with_tests(way) {
            self.go_on(&tests, parts);
        }
        if let [part, later @ ..] = parts {
            self.go_on(&way.plus(cost_of_skipping(&way.layout, part)), later);
            self.add_part(way, part, &next, later);
        }
        // One part may describe several lines, without saying so.
        if let Some(previous) = self.parts[..self.parts.len() - parts.len()].last() {
            let has_names = !naming::candidates(&way.layout, previous, &next).is_empty();
            if has_names || !previous.counts.is_empty() {
                self.add_part(&way.plus(SECOND_LINE), previous, &next, parts);
            }
        }
        let mut guessed = way.plus(UNDESCRIBED_LINE);
        let doubt = "the samples have a line that was not found in the statement";
        guessed.layout.doubts.push(doubt.into());
        self.add_part(&guessed, &Part::default(), &next, parts);
    }

    fn add_part(&mut self, way: &Way, part: &Part, next: &[&[&str]], later: &[Part]) {
        let ways = lines::ways(way, part, &self.forms, next, self.limit);
        self.budget = self.budget.saturating_sub(ways.len());
        ways.iter().for_each(|longer| self.go_on(longer, later));
    }

    /// A first line with one value may count the tests.
    fn with_tests(&self, way: &Way) -> Option<Way> {
        let ([count], None) = (&way.layout.values[..], &way.layout.tests) else { return None };
        let mut tests = way.clone();
        tests.layout.tests = Some((1, Rounds::Count(count.itself())));
        if !self.has_tests {
            tests.cost += UNSTATED_TESTS;
            tests.layout.doubts.push("the input is many tests".into());
        }
        let is_in_test =
            self.parts.iter().any(|part| part.is_of_test && part.sentences == count.sentences);
        (!way.layout.is_many(count) && !is_in_test).then_some(tests)
    }

    fn try_to_end(&mut self, way: &Way, unused: &[Part]) {
        let mut cost =
            way.cost + unused.iter().map(|part| cost_of_skipping(&way.layout, part)).sum::<usize>();
        let is_one_line_each = way.layout.rows.len() == 2 && way.layout.rows[1].rounds.is_some();
        if self.has_tests && way.layout.tests.is_none() && !is_one_line_each {
            cost += IGNORED_TESTS;
        }
        let way = Way { cost, layout: way.layout.clone() };
        if self.is_worth(&way)
            && let Some(mut layout) = way.layout.fitted(self.samples)
        {
            if cost >= DOUBTFUL && layout.doubts.is_empty() {
                layout.doubts.push("the statement says little of what the samples show".into());
            }
            (self.best, self.limit) = (Some(layout), cost);
        }
    }
}

/// Finds the lengths that only the samples show, such as the width of a grid.
fn with_text_lengths(mut layout: Layout, samples: &[Sample]) -> Layout {
    const SHORTEST: usize = 3;
    for at in 0..layout.values.len() {
        let value = &layout.values[at];
        let is_grid = value.kind == Kind::Integer
            && layout.has_rounds(value)
            && value.words.len() >= SHORTEST;
        let is_long = value.words.iter().any(|word| word.len() >= SHORTEST + usize::from(is_grid));
        if !(is_grid || value.kind == Kind::Text(None)) || !is_long {
            continue;
        }
        let mut lengths: Vec<&Value> = layout.values[..at]
            .iter()
            .filter(|length| length.is_number() && !layout.is_many(length))
            .collect();
        lengths.sort_by_cached_key(|length| usize::from(layout.is_count(length)));
        let with_length = |length: &&Value| {
            let mut longer = layout.clone();
            longer.values[at].kind = Kind::Text(Some(length.itself()));
            longer.guesses.push(format!("`{}` has {} characters", value.name, length.name));
            longer.fitted(samples)
        };
        layout = lengths.iter().find_map(with_length).unwrap_or(layout.clone());
    }
    layout
}
