//! Replaces a counterexample with the simplest one that gets the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::pace::{Hardness, Patience};
use super::search::{Find, Search};
use super::simpler::{Attempt, Way};
use super::sources::Origin;
use super::trial::{Trial, Tried};
use crate::error::Result;
use crate::judging::verdict::Verdict;
use crate::scratch::DataFile;
use crate::text;
use crate::units::Bytes;

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// An input is remembered as tried only if it is smaller than this.
const REMEMBERED: Bytes = Bytes::kb(64);

pub enum Shrunk {
    /// The source cannot shrink, so the shortest of this many finds was kept.
    Shortest(usize),
    /// Time and memory are a matter of the largest inputs.
    KeptAtLimits,
    Done {
        runs: usize,
        out_of_time: bool,
    },
}

/// With `has_disputes`, a helper has failed on some input, which may be illegal. So it is asked
/// about every candidate.
pub fn shrink(
    search: &Search,
    found: Find,
    has_disputes: bool,
    progress: impl Fn(Bytes),
) -> (Find, Shrunk) {
    let verdict = found.tried.judgement.verdict;
    if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        if found.origin.is_at_limits {
            return (found, Shrunk::KeptAtLimits);
        }
        // A TLE on few values is an endless loop, and is better shown small.
        let is_small = Hardness::of(&found.tried.case.input).is_ok_and(Hardness::has_few_values);
        if !is_small && let Some(larger) = at_limits(search, &found) {
            return (larger, Shrunk::KeptAtLimits);
        }
    }
    let mut attempts = Attempts::new(&search.trial, verdict, has_disputes);
    let mut finds = 1;
    let way = search.sources.shrink(found.round, &found.tried.case.input, &mut |input| {
        let size = input.size().unwrap_or_default();
        // A helper that fails on a candidate only rules that candidate out.
        let attempt = attempts.attempt(input).unwrap_or(Attempt::Harmless);
        if attempt == Attempt::StillFails {
            finds += 1;
            progress(size);
        }
        attempt
    });
    let Attempts { runs, out_of_time, smallest, .. } = attempts;
    let shrunk = match way {
        Way::Spec | Way::Draws => Shrunk::Done { runs, out_of_time },
        Way::FurtherSeeds => Shrunk::Shortest(finds),
    };
    match smallest.and_then(|smallest| confirm(&search.trial, smallest.case.input)) {
        Some(tried) => {
            let rests_on_spec = way == Way::Spec && search.sources.validator.is_none();
            let origin =
                Origin { rests_on_spec, is_at_limits: false, is_capped: false, ..found.origin };
            (Find { tried, origin, ..found }, shrunk)
        }
        None => (found, shrunk),
    }
}

/// The same kind of input at the limits, if it gets the same verdict.
fn at_limits(search: &Search, found: &Find) -> Option<Find> {
    let (input, origin) = search.sources.enlarge(found.round)?;
    let tried = search.trial.try_input(input, Patience::Long).ok()?;
    let is_same = tried.judgement.verdict == found.tried.judgement.verdict;
    is_same.then_some(Find { tried, origin, round: found.round })
}

/// Judges it once more under the real limits, which is what `test` will do with it. An overflow
/// that leaves this answer right is shown all the same, since it may not on a larger input.
fn confirm(trial: &Trial, input: DataFile) -> Option<Tried> {
    let mut tried = trial.try_input(input, Patience::Long).ok()?;
    if tried.judgement.passed() {
        tried = trial.without_answers().try_input(tried.case.input, Patience::Long).ok()?;
    }
    (!tried.judgement.passed()).then_some(tried)
}

struct Attempts<'a> {
    trial: Trial<'a>,
    verdict: Verdict,
    deadline: Instant,
    harmless: HashSet<String>,
    smallest: Option<Tried>,
    runs: usize,
    out_of_time: bool,
}

impl<'a> Attempts<'a> {
    fn new(trial: &Trial<'a>, verdict: Verdict, has_disputes: bool) -> Self {
        let needs_answers =
            has_disputes || matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit);
        let mut trial = if needs_answers { trial.clone() } else { trial.without_answers() };
        trial.checked.take_if(|_| verdict != Verdict::RuntimeError);
        trial.checked.iter_mut().for_each(|checked| checked.finds_callers = false);
        // The smallest input that passes a limit would pass it only now and then. Keep a margin.
        let limits = &mut trial.built.rules.limits;
        match verdict {
            Verdict::TimeLimit => limits.time += limits.time / 2,
            Verdict::MemoryLimit => limits.memory.0 += limits.memory.0 / 8,
            _ => {}
        }
        let (deadline, harmless) = (Instant::now() + SHRINK_TIME, HashSet::new());
        Self { trial, verdict, deadline, harmless, smallest: None, runs: 0, out_of_time: false }
    }

    fn attempt(&mut self, input: DataFile) -> Result<Attempt> {
        if Instant::now() > self.deadline {
            self.out_of_time = true;
            return Ok(Attempt::OutOfTime);
        }
        let (size, key) = (input.size()?, text::digest(&input.head(REMEMBERED)?));
        if self.harmless.contains(&key) {
            return Ok(Attempt::Harmless);
        }
        self.runs += 1;
        match self.trial.try_input(input, Patience::Long)? {
            found if found.judgement.verdict == self.verdict && found.helper_failure.is_none() => {
                self.smallest = Some(found);
                Ok(Attempt::StillFails)
            }
            _ => {
                self.harmless.extend((size < REMEMBERED).then_some(key));
                Ok(Attempt::Harmless)
            }
        }
    }
}
