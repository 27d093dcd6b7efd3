//! Finds the cheapest layout that follows the prose and fits every sample.

use super::block::Drawn;
use super::candidate::{self, Candidate};
use super::lines::{self, Known, cost_of_skipping};
use super::part::Part;
use super::trace::{self, Sample, Trace};
use super::{Layout, Rounds};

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
/// What runs to the end of the file is likelier to be one line than several.
const TESTS_TO_THE_END: usize = 2;
const IGNORED_END: usize = 8;

struct Search<'a> {
    parts: &'a [Part],
    samples: &'a [Sample<'a>],
    known: Known<'a>,
    has_tests: bool,
    budget: usize,
    /// A layout must cost less than this.
    limit: usize,
    best: Option<Layout>,
}

/// `has_tests` and `runs_to_end` say whether the statement speaks of tests, and of the file's end.
pub fn best(
    parts: &[Part],
    has_tests: bool,
    runs_to_end: bool,
    queries: &[Drawn],
    inputs: &[&str],
) -> Option<Layout> {
    let samples: &Vec<Sample> = &inputs.iter().map(|input| trace::sample(input)).collect();
    let known = Known { queries, closing: trace::closing_line(samples), runs_to_end };
    let mut search =
        Search { parts, samples, known, has_tests, budget: BUDGET, limit: 0, best: None };
    LIMITS.into_iter().find_map(|limit| {
        search.limit = limit;
        search.go_on(&Candidate { layout: Layout::default(), cost: 0 }, parts);
        for closing in [search.known.closing.clone(), None] {
            let cost = match (&closing, has_tests) {
                (Some(_), true) => 0,
                (None, _) if runs_to_end => TESTS_TO_THE_END,
                (Some(_), false) | (None, true) => UNCOUNTED_TESTS,
                (None, false) => UNCOUNTED_TESTS + UNSTATED_TESTS,
            };
            let layout = Layout { tests: Some((0, Rounds::until(closing))), ..Layout::default() };
            search.go_on(&Candidate { layout, cost }, parts);
        }
        search.best.take().map(|layout| layout.with_text_lengths(samples))
    })
}

impl Search<'_> {
    fn is_worth(&self, candidate: &Candidate) -> bool {
        self.budget > 0 && candidate.cost < self.limit
    }

    fn go_on(&mut self, candidate: &Candidate, parts: &[Part]) {
        if !self.is_worth(candidate) {
            return;
        }
        let traces = self.samples.iter().map(|sample| Trace::of_start(&candidate.layout, sample));
        let Some(traces) = traces.collect::<Option<Vec<_>>>() else { return };
        let next: Vec<&[&str]> =
            traces.iter().filter_map(|trace| Some(&trace.rest.first()?[..])).collect();
        self.try_to_end(candidate, parts);
        if next.is_empty() {
            return;
        }
        if let Some(tests) = self.with_tests(candidate) {
            self.go_on(&tests, parts);
        }
        if let [part, later @ ..] = parts {
            self.go_on(&candidate.plus(cost_of_skipping(&candidate.layout, part)), later);
            self.add_part(candidate, part, &next, later);
        }
        // One part may describe several lines, without saying so.
        if let Some(previous) = self.parts[..self.parts.len() - parts.len()].last() {
            let has_names = !candidate::free_names(&candidate.layout, previous, &next).is_empty();
            if has_names || !previous.counts.is_empty() {
                self.add_part(&candidate.plus(SECOND_LINE), previous, &next, parts);
            }
        }
        let mut guessed = candidate.plus(UNDESCRIBED_LINE);
        let doubt = "the samples have a line that was not found in the statement";
        guessed.layout.doubts.push(doubt.into());
        self.add_part(&guessed, &Part::default(), &next, parts);
    }

    fn add_part(&mut self, candidate: &Candidate, part: &Part, next: &[&[&str]], later: &[Part]) {
        let candidates = lines::candidates(candidate, part, &self.known, next, self.limit);
        self.budget = self.budget.saturating_sub(candidates.len());
        candidates.iter().for_each(|longer| self.go_on(longer, later));
    }

    /// A first line with one value may count the tests.
    fn with_tests(&self, candidate: &Candidate) -> Option<Candidate> {
        let ([count], None) = (&candidate.layout.values[..], &candidate.layout.tests) else {
            return None;
        };
        let mut tests = candidate.clone();
        tests.layout.tests = Some((1, Rounds::Count(count.itself())));
        if !self.has_tests {
            tests.cost += UNSTATED_TESTS;
            tests.layout.doubts.push("the input is many tests".into());
        }
        let is_in_test =
            self.parts.iter().any(|part| part.is_of_test && part.sentences == count.sentences);
        (!candidate.layout.is_many(count) && !is_in_test).then_some(tests)
    }

    fn try_to_end(&mut self, candidate: &Candidate, unused: &[Part]) {
        let mut cost = candidate.cost
            + unused.iter().map(|part| cost_of_skipping(&candidate.layout, part)).sum::<usize>();
        let is_one_line_each =
            candidate.layout.rows.len() == 2 && candidate.layout.rows[1].rounds.is_some();
        if self.has_tests && candidate.layout.tests.is_none() && !is_one_line_each {
            cost += IGNORED_TESTS;
        }
        if self.known.runs_to_end && !candidate.layout.has_open_end() {
            cost += IGNORED_END;
        }
        let candidate = Candidate { cost, layout: candidate.layout.clone() };
        if self.is_worth(&candidate)
            && let Some(mut layout) = candidate.layout.fitted(self.samples)
        {
            if cost >= DOUBTFUL && layout.doubts.is_empty() {
                layout.doubts.push("the statement says little of what the samples show".into());
            }
            (self.best, self.limit) = (Some(layout), cost);
        }
    }
}
