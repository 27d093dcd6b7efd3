//! Replaces a counterexample with the simplest one that gets the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::pace::{Hardness, Patience};
use super::rounds::{Find, Search};
use super::sources::{Made, Origin, Source, Sources};
use super::trial::{Trial, Tried};
use crate::judging::verdict::Verdict;
use crate::workspace::spec_file::{LARGEST_CHECKED, read_text};
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;

/// An input is remembered as tried only if it is smaller than this.
const REMEMBERED: Bytes = Bytes::kb(64);
/// Where an input cannot be shrunk, the generators get this many more seeds, or this much time, to
/// make a shorter one that fails.
const FURTHER_SEEDS: u64 = 1000;
const FURTHER_TIME: Duration = Duration::from_secs(3);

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

pub fn shrink(search: &Search, found: Find, progress: impl Fn(Bytes)) -> (Find, Shrunk) {
    let verdict = found.tried.judgement.verdict;
    if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        // A TLE on few values is an endless loop, and is better shown small.
        let is_small = Hardness::of(&found.tried.case.input).is_ok_and(Hardness::has_few_values);
        if !is_small && let Some(larger) = at_limits(search, &found) {
            return (larger, Shrunk::KeptAtLimits);
        }
        if found.origin.is_at_limits {
            return (found, Shrunk::KeptAtLimits);
        }
    }
    let mut shrinker = Shrinker {
        sources: &search.sources,
        trial: trial_for(&found.tried, &search.trial),
        needs_answer: needs_answer(&found.tried),
        verdict,
        deadline: Instant::now() + search.budget.shrinking_time(),
        progress: &progress,
        harmless: HashSet::new(),
        smallest: None,
        origin: found.origin.clone(),
        runs: 0,
        out_of_time: false,
    };
    let shrunk = shrinker.shrink(&found.tried.case.input);
    let Some(tried) = shrinker.smallest.and_then(|input| confirm(&search.trial, input)) else {
        return (found, shrunk);
    };
    let mut origin = Origin { is_at_limits: false, is_capped: false, ..shrinker.origin };
    if let (Source::Spec(_), Some(file)) = (origin.source, &search.sources.spec) {
        let input = read_text(&tried.case.input, LARGEST_CHECKED).unwrap_or_default();
        origin.shape = input.and_then(|input| file.spec.shape_of(&input)).unwrap_or_default();
    }
    (Find { tried, origin }, shrunk)
}

/// The same kind of input at the limits, if it is larger and gets the same verdict.
fn at_limits(Search { sources, trial, .. }: &Search, found: &Find) -> Option<Find> {
    let Source::Spec(recipe) = found.origin.source else { return None };
    if recipe.is_at_limits() && found.origin.is_at_limits {
        return None;
    }
    let larger = Source::Spec(recipe.at_limits(&sources.spec.as_ref()?.spec));
    let Ok(Made::Input(input, origin)) = sources.make(larger, None) else { return None };
    let tried = trial.try_input(input, Patience::Long).ok()?;
    let is_same = tried.judgement.verdict == found.tried.judgement.verdict;
    is_same.then_some(Find { tried, origin })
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

/// A smaller input that the reference fails on may be illegal, so a crash must keep its answer too.
fn needs_answer(tried: &Tried) -> bool {
    tried.was_compared
        && !matches!(tried.judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// A trial that does only the work which this failure needs.
fn trial_for<'a>(tried: &Tried, trial: &Trial<'a>) -> Trial<'a> {
    let verdict = tried.judgement.verdict;
    let mut trial = if needs_answer(tried) { trial.clone() } else { trial.without_answers() };
    match &mut trial.checked {
        Some(checked) if verdict == Verdict::RuntimeError => checked.finds_callers = false,
        _ => trial.checked = None,
    }
    // The smallest input that passes a limit would pass it only now and then. Keep a margin.
    let limits = &mut trial.built.rules.limits;
    match verdict {
        Verdict::TimeLimit => limits.time += limits.time / 2,
        Verdict::MemoryLimit => limits.memory.0 += limits.memory.0 / 8,
        _ => {}
    }
    trial
}

struct Shrinker<'s, 'a> {
    sources: &'s Sources<'a>,
    trial: Trial<'a>,
    verdict: Verdict,
    needs_answer: bool,
    deadline: Instant,
    progress: &'s dyn Fn(Bytes),
    harmless: HashSet<String>,
    smallest: Option<DataFile>,
    /// Of the input that is being shrunk.
    origin: Origin,
    runs: usize,
    out_of_time: bool,
}

impl Shrinker<'_, '_> {
    /// Tries simpler forms of the input, in the best way that its source allows.
    fn shrink(&mut self, failing: &DataFile) -> Shrunk {
        let (sources, source) = (self.sources, self.origin.source);
        if let Source::Generator { number, seed } = source
            && sources.generators[number].shrink(seed, |input| self.still_fails(input))
        {
            return Shrunk::Done { runs: self.runs, out_of_time: self.out_of_time };
        }
        let still_fails =
            |text: &str| self.still_fails(sources.scratch.file_with(text.as_bytes()).ok()?);
        if let (Source::Spec(recipe), Some(file)) = (source, &sources.spec) {
            file.spec.shrink(recipe, still_fails);
        } else if let Some(file) = &sources.spec
            && !sources.has_doubtful_spec()
            && let Ok(Some(text)) = read_text(failing, LARGEST_CHECKED)
            && file.spec.check(&text).is_ok()
        {
            file.spec.shrink_text(&text, still_fails);
        } else {
            return Shrunk::Shortest(1 + self.try_further_seeds(failing));
        }
        Shrunk::Done { runs: self.runs, out_of_time: self.out_of_time }
    }

    /// Says how many shorter inputs it found.
    fn try_further_seeds(&mut self, failing: &DataFile) -> usize {
        let end = self.deadline.min(Instant::now() + FURTHER_TIME);
        let (mut shortest, mut finds) = (failing.size().unwrap_or_default(), 0);
        let first = if let Source::Generator { seed, .. } = self.origin.source { seed } else { 0 };
        let turns = (1..=FURTHER_SEEDS).zip((0..self.sources.generators.len()).cycle());
        for (step, number) in turns.take_while(|_| Instant::now() < end) {
            let source = Source::Generator { number, seed: first.wrapping_add(step) };
            let Ok(Made::Input(input, origin)) = self.sources.make(source, None) else { continue };
            let size = input.size().unwrap_or(shortest);
            if size < shortest && self.still_fails(input) == Some(true) {
                (shortest, finds, self.origin) = (size, finds + 1, origin);
            }
        }
        finds
    }

    /// `None` if the time is up.
    fn still_fails(&mut self, input: DataFile) -> Option<bool> {
        if !matches!(self.sources.objection(&input), Ok(None)) {
            return Some(false);
        }
        self.out_of_time = Instant::now() > self.deadline;
        // A helper that fails on a candidate only rules that candidate out.
        (!self.out_of_time).then(|| self.attempt(input).unwrap_or(false))
    }

    fn attempt(&mut self, input: DataFile) -> Result<bool> {
        let (size, key) = (input.size()?, text::digest(&input.head(REMEMBERED)?));
        if self.harmless.contains(&key) {
            return Ok(false);
        }
        self.runs += 1;
        let tried = self.trial.try_input(input, Patience::Long)?;
        let fails =
            tried.judgement.verdict == self.verdict && (tried.was_compared || !self.needs_answer);
        if fails {
            self.smallest = Some(tried.case.input);
            (self.progress)(size);
        } else if size < REMEMBERED {
            self.harmless.insert(key);
        }
        Ok(fails)
    }
}
