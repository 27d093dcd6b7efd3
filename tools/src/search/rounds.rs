//! Runs rounds on every core until one fails.
//!
//! A round's input depends only on the first seed and the round's place, and the earliest failing
//! round wins. So the result does not depend on how the cores share the work.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::coverage::{Coverage, Measured};
use super::pace::Patience;
use super::plan::{Budget, GROWING_ROUNDS, Phase, Spent, Stage};
use super::sources::{Made, Origin, Round, Sources};
use super::trial::{Trial, Tried};
use crate::judging::verdict::{Judgement, Verdict};
use crate::judging::{building, judge};
use engine::basics::error::Result;
use engine::basics::{parallel, units};
use engine::running::process::{TRUSTED_PEAK, platform};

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
    pub round: Round,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Outcome {
    pub coverage: Coverage,
    pub find: Option<Find>,
}

enum Played {
    Passed(Measured),
    /// With the reason.
    Skipped(String),
    Failed(Box<Find>),
}

impl Search<'_> {
    /// `progress` is told how many rounds are done.
    pub fn run(&self, progress: impl Fn(usize)) -> Result<Outcome> {
        let (started, built_before, mut outcome) =
            (Instant::now(), building::time(), Outcome::default());
        // Programs that are built on the way take none of the search's time.
        let clock = || started.elapsed().saturating_sub(building::time() - built_before);
        platform::forget_own_peak();
        for phase in self.budget.phases(self.sources.supply()) {
            let before = outcome.coverage.rounds;
            let end = phase.most_rounds.min(self.budget.rounds() - before);
            while let Some(found) = {
                let rounds = outcome.coverage.rounds - before..end;
                self.play_phase(&phase, rounds, &clock, &mut outcome, &progress)?
            } {
                outcome.find = self.timed_alone(found)?;
                if outcome.find.is_some() {
                    return Ok(outcome);
                }
            }
            if phase.stage == Stage::Battery {
                outcome.coverage.battery_left =
                    phase.most_rounds + before - outcome.coverage.rounds;
            }
        }
        outcome.find = self.measure_memory_again(&mut outcome.coverage)?;
        Ok(outcome)
    }

    fn play_phase(
        &self,
        phase: &Phase,
        rounds: Range<usize>,
        clock: &(impl Fn() -> Duration + Sync),
        outcome: &mut Outcome,
        progress: &impl Fn(usize),
    ) -> Result<Option<Find>> {
        // Asked once, because on Linux the answer comes from several files.
        let cores = parallel::cores();
        let spent = || {
            let waited = self.trial.reference().map(|it| it.waited()).unwrap_or_default();
            Spent { in_all: clock(), waiting: waited / cores as u32 }
        };
        let (earlier, end) = (spent(), AtomicUsize::new(rounds.end));
        let is_wanted = |index| {
            let number = rounds.start + index;
            number < end.load(Relaxed) && phase.has_time_for(number, spent())
        };
        let play = |index| {
            let (number, now) = (rounds.start + index, spent());
            let in_phase = Spent {
                in_all: now.in_all.saturating_sub(earlier.in_all),
                waiting: now.waiting - earlier.waiting,
            };
            let patience = match phase.stage {
                // A generator is written for its brute force, so each of its inputs is worth the wait.
                _ if self.sources.spec.is_none() => match self.budget {
                    Budget::Quick => Patience::Long,
                    _ => Patience::Full,
                },
                Stage::Growing if number < phase.least_rounds => Patience::Short,
                Stage::Fixed => Patience::Long,
                _ if !self.budget.may_wait(in_phase) => Patience::None,
                Stage::Battery => Patience::Long,
                Stage::Growing | Stage::Further => Patience::Short,
            };
            let played = self.play(self.round(phase.stage, number), patience);
            if matches!(played, Ok(Played::Failed(_)) | Err(_)) {
                end.fetch_min(number, Relaxed);
            }
            played
        };
        let mut found = Ok(None);
        parallel::in_order_while(cores, is_wanted, play, |_, played| {
            outcome.coverage.rounds += 1;
            progress(outcome.coverage.rounds);
            found = played.map(|played| outcome.add(played));
            if let Ok(None) = found { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }

    fn round(&self, stage: Stage, number: usize) -> Round {
        let seeds_used = if stage == Stage::Further { GROWING_ROUNDS } else { 0 };
        Round { stage, number, seed: self.first_seed.wrapping_add((seeds_used + number) as u64) }
    }

    fn play(&self, round: Round, patience: Patience) -> Result<Played> {
        let (input, origin) = match self.sources.make(round)? {
            Made::Input(input, origin) => (input, origin),
            Made::Skipped(reason) => return Ok(Played::Skipped(reason)),
        };
        let tried = self.trial.try_input(input, patience)?;
        Ok(match tried.judgement.passed() {
            true => Played::Passed(Measured::of(round, origin, &tried)?),
            false => Played::Failed(Box::new(Find { tried, round, origin })),
        })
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
        let Some((_, round)) = coverage.heaviest_round else { return Ok(None) };
        let Made::Input(input, origin) = self.sources.make(round)? else { return Ok(None) };
        let mut alone = self.trial.without_answers();
        alone.checked = None;
        platform::forget_own_peak();
        let tried = alone.try_input(input, Patience::None)?;
        if tried.judgement.verdict == Verdict::MemoryLimit {
            return Ok(Some(Find { tried, round, origin }));
        }
        if coverage.heaviest.as_ref().is_some_and(|(memory, _)| *memory < TRUSTED_PEAK) {
            coverage.heaviest = None;
        }
        coverage.add_figures(&Measured::of(round, origin, &tried)?);
        Ok(None)
    }
}

impl Outcome {
    fn add(&mut self, played: Played) -> Option<Find> {
        match played {
            Played::Failed(found) => return Some(*found),
            Played::Skipped(reason) => self.coverage.skip(reason),
            Played::Passed(measured) => self.coverage.add(&measured),
        }
        None
    }
}
