//! Runs rounds on every core until one fails.
//!
//! Inputs are dealt in the order of the rounds, and the earliest failing round wins. So the result
//! does not depend on how the cores share the work.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::coverage::{self, COMPARED_START, Coverage, Measured};
use super::dealer::Dealer;
use super::pace::Patience;
use super::plan::{Budget, Phase, Spent, Stage};
use super::sources::{Made, Origin, Sources};
use super::trial::{Remark, Trial, Tried};
use crate::judging::verdict::{Judgement, Verdict};
use crate::judging::{building, judge};
use engine::basics::error::Result;
use engine::basics::{parallel, units};
use engine::running::process::{TRUSTED_PEAK, platform};
use engine::spec::OPENING_INPUTS;

/// The rounds are played in batches, each as long as all before it. Only between two does the spec
/// hear what the validator said, since a round cannot know of those that run beside it.
const FIRST_BATCH: usize = 16;

#[derive(Clone)]
pub struct Search<'a> {
    pub trial: Trial<'a>,
    pub sources: Sources<'a>,
    pub first_seed: u64,
    pub budget: Budget,
}

/// An input on which the solution fails.
pub struct Find {
    pub tried: Tried,
    pub origin: Origin,
}

pub struct Outcome {
    pub coverage: Coverage,
    pub find: Option<Find>,
}

enum Played {
    Passed(Box<Measured>),
    /// With the reason.
    Skipped(String),
    /// An earlier round had this input.
    Repeated,
    Failed(Box<Find>),
}

/// A search under way, with what its cores share.
struct Running<'s, 'a> {
    search: &'s Search<'a>,
    dealer: Mutex<Dealer<'s>>,
    /// The round that had each short input.
    seen: Mutex<HashMap<String, usize>>,
    is_in_vain: AtomicBool,
    /// The spec has few inputs. None comes twice, so each is worth the reference's time.
    can_try_all: bool,
    /// Asked once, because on Linux the answer comes from several files.
    cores: usize,
    clock: &'s (dyn Fn() -> Duration + Sync),
    progress: &'s (dyn Fn(usize) + Sync),
}

impl Running<'_, '_> {
    fn spent(&self) -> Spent {
        let waited = match self.search.trial.reference() {
            Some(reference) if !self.can_try_all => reference.waited(),
            _ => Duration::ZERO,
        };
        let (waiting, is_in_vain) = (waited / self.cores as u32, self.is_in_vain.load(Relaxed));
        Spent { in_all: (self.clock)(), waiting, is_in_vain }
    }

    /// Plays the next rounds of a phase, which began with the round `first`.
    fn play_batch(
        &self,
        phase: &Phase,
        first: usize,
        coverage: &mut Coverage,
    ) -> Result<Option<Find>> {
        let (Search { sources, budget, .. }, start) = (self.search, coverage.rounds);
        let mut end = first.saturating_add(phase.most_rounds).min(budget.rounds());
        if sources.spec.is_some() && sources.validator.is_some() {
            end = end.min(start + start.max(FIRST_BATCH));
        }
        let (earlier, end) = (self.spent(), AtomicUsize::new(end));
        let is_wanted = |index| {
            start + index < end.load(Relaxed)
                && phase.has_time_for(start + index - first, self.spent())
        };
        let play = |index| {
            let round = start + index;
            let dealt = self.dealer.lock().unwrap().deal(round, phase.stage);
            let Some((source, ready)) = dealt else {
                end.fetch_min(round, Relaxed);
                return None;
            };
            let patience = self.patience(phase, round - first, earlier);
            let played =
                sources.make(source, ready).and_then(|made| self.play(round, made, patience));
            if matches!(played, Ok(Played::Failed(_)) | Err(_)) {
                end.fetch_min(round, Relaxed);
            }
            Some((source, played))
        };
        let (mut found, mut validated) = (Ok(None), Vec::new());
        parallel::in_order_while(self.cores, is_wanted, play, |_, result| {
            let Some((source, played)) = result else { return ControlFlow::Break(()) };
            coverage.rounds += 1;
            (self.progress)(coverage.rounds);
            validated.push((source, !matches!(played, Ok(Played::Skipped(_)))));
            found = played.map(|played| played.count_in(coverage));
            if let Ok(None) = found { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.dealer.lock().unwrap().note(&validated, coverage);
        found
    }

    fn patience(&self, phase: &Phase, number: usize, earlier: Spent) -> Patience {
        let (Search { sources, budget, .. }, now) = (self.search, self.spent());
        let in_all = now.in_all.saturating_sub(earlier.in_all);
        let since = Spent { in_all, waiting: now.waiting - earlier.waiting, ..now };
        match phase.stage {
            // A generator is written for its brute force, so each of its inputs is worth the wait.
            _ if sources.spec.is_none() => match budget {
                Budget::Quick => Patience::Long,
                _ => Patience::Full,
            },
            // These have the highest values, and will not come again at the limits.
            Stage::Growing if number < OPENING_INPUTS => Patience::Long,
            Stage::Growing if number < phase.least_rounds => Patience::Short,
            Stage::Fixed => Patience::Long,
            _ if !budget.may_wait(since) => Patience::None,
            Stage::Battery => Patience::Long,
            Stage::Growing | Stage::Further => Patience::Short,
        }
    }

    fn play(&self, round: usize, made: Made, patience: Patience) -> Result<Played> {
        let (input, origin) = match made {
            Made::Input(input, origin) => (input, origin),
            Made::Skipped(reason) => return Ok(Played::Skipped(reason)),
        };
        if input.size()? <= COMPARED_START {
            let digest = coverage::digest(&input)?;
            if *self.seen.lock().unwrap().entry(digest).or_insert(round) < round {
                return Ok(Played::Repeated);
            }
        }
        let tried = self.search.trial.try_input(input, patience)?;
        if let Some(Remark::AcceptedCodeFailsToo(_)) = tried.remark {
            self.is_in_vain.store(true, Relaxed);
        }
        Ok(match tried.judgement.passed() {
            true => Played::Passed(Box::new(Measured::of(origin, &tried)?)),
            false => Played::Failed(Box::new(Find { tried, origin })),
        })
    }
}

impl Search<'_> {
    /// `progress` is told how many rounds are done.
    pub fn run(&self, progress: impl Fn(usize) + Sync) -> Result<Outcome> {
        let (started, built_before) = (Instant::now(), building::time());
        let dealer = Dealer::new(&self.sources, self.first_seed);
        let running = Running {
            search: self,
            can_try_all: dealer.can_try_all(),
            dealer: Mutex::new(dealer),
            seen: Mutex::default(),
            is_in_vain: AtomicBool::new(false),
            cores: parallel::cores(),
            // Programs that are built on the way take none of the search's time.
            clock: &|| started.elapsed().saturating_sub(building::time() - built_before),
            progress: &progress,
        };
        let mut coverage = Coverage::default();
        platform::forget_own_peak();
        for phase in self.budget.phases(self.sources.supply()) {
            let first = coverage.rounds;
            loop {
                let before = coverage.rounds;
                if let Some(found) = running.play_batch(&phase, first, &mut coverage)?
                    && let find @ Some(_) = self.timed_alone(found)?
                {
                    return Ok(Outcome { coverage, find });
                }
                if coverage.rounds == before {
                    break;
                }
            }
        }
        let find = self.measure_memory_again(&mut coverage)?;
        Ok(Outcome { coverage, find })
    }

    /// Programs that run side by side slow each other, so a TLE is run again, with more time.
    /// `None` if it now passes.
    fn timed_alone(&self, mut found: Find) -> Result<Option<Find>> {
        let mut built = self.trial.built.clone();
        let limit = built.rules.limits.time;
        let Tried { case, judgement, was_compared, .. } = &mut found.tried;
        if judgement.verdict != Verdict::TimeLimit || judgement.time < Some(limit) {
            return Ok(Some(found));
        }
        built = if *was_compared { built } else { built.without_checker() };
        built.rules.limits.time += limit / 2;
        let again = judge(&built, case, &self.trial.builder.scratch);
        match again.time {
            _ if again.verdict == Verdict::TimeLimit => {}
            Some(time) if again.passed() && time > limit => {
                let (took, limit) = (time.as_secs_f64(), units::time(limit));
                let cause =
                    format!("took {took:.2} s when it ran alone, just over the limit of {limit}");
                *judgement = Judgement { cause, time: again.time, ..judgement.clone() };
                judgement.hint(
                    "the judge's machine may be faster than this one, so this may pass there",
                );
            }
            _ if again.passed() => return Ok(None),
            _ => *judgement = again,
        }
        Ok(Some(found))
    }

    /// While the runner holds large inputs, its own size hides the exact memory figure of a smaller
    /// program. So the heaviest input is run once more, alone.
    fn measure_memory_again(&self, coverage: &mut Coverage) -> Result<Option<Find>> {
        let Some((_, source)) = coverage.heaviest_source else { return Ok(None) };
        let Made::Input(input, origin) = self.sources.make(source, None)? else { return Ok(None) };
        let mut alone = self.trial.without_answers();
        alone.checked = None;
        platform::forget_own_peak();
        let tried = alone.try_input(input, Patience::None)?;
        if tried.judgement.verdict == Verdict::MemoryLimit {
            return Ok(Some(Find { tried, origin }));
        }
        if coverage.heaviest.as_ref().is_some_and(|(memory, _)| *memory < TRUSTED_PEAK) {
            coverage.heaviest = None;
        }
        coverage.add_figures(&Measured::of(origin, &tried)?);
        Ok(None)
    }
}

impl Played {
    fn count_in(self, coverage: &mut Coverage) -> Option<Find> {
        match self {
            Self::Failed(found) => return Some(*found),
            Self::Skipped(reason) => coverage.skip(reason),
            Self::Passed(measured) => coverage.add(&measured),
            Self::Repeated => {}
        }
        None
    }
}
