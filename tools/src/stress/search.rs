//! Runs rounds on every core until one fails.
//!
//! A round's input depends only on the first seed and the round's place, and the earliest failing
//! round wins. So the result does not depend on how the cores share the work.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::coverage::{Coverage, Passed};
use super::from_spec::FromSpec;
use super::generator::Generator;
use super::source::{Input, InputSource, Round, Stage};
use super::{Trial, Tried};
use crate::error::{Error, Result};
use crate::parallel;
use crate::process::{TRUSTED_PEAK, platform};
use crate::units::Bytes;

const GROWING_ROUNDS: usize = 220;

/// The search stops at whichever comes first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub rounds: Option<usize>,
    pub time: Option<Duration>,
}

pub struct Search<'a> {
    pub trial: Trial<'a>,
    /// At least one of these two.
    pub spec: Option<FromSpec<'a>>,
    pub generator: Option<Generator<'a>>,
    pub first_seed: u64,
    pub budget: Budget,
    pub is_battery_first: bool,
}

/// An input on which the solution fails.
pub struct Counterexample {
    pub tried: Tried,
    pub round: Round,
    pub shape: String,
    pub is_at_limits: bool,
    pub is_capped: bool,
}

enum Played {
    Passed(Passed),
    Failed(Box<Counterexample>),
}

/// A stage, with the most rounds that it gets and the share of the time by which it must end.
struct Phase {
    stage: Stage,
    rounds: usize,
    time_share: f64,
}

/// How far a search has come.
struct State {
    coverage: Coverage,
    /// The round at the limits that took the most memory, or with no figure, had the largest input.
    heaviest: Option<((Option<Bytes>, Bytes), Round)>,
}

impl Search<'_> {
    pub fn run(&self, progress: impl Fn(usize)) -> Result<(Coverage, Option<Counterexample>)> {
        let (started, mut state) =
            (Instant::now(), State { coverage: Coverage::default(), heaviest: None });
        platform::forget_own_peak();
        for phase in self.phases() {
            let before = state.coverage.rounds;
            let rounds =
                phase.rounds.min(self.budget.rounds.map_or(usize::MAX, |rounds| rounds - before));
            let deadline = self.budget.time.map(|time| started + time.mul_f64(phase.time_share));
            let found = self.play_phase(phase.stage, rounds, deadline, &mut state, &progress)?;
            if found.is_some() {
                return Ok((state.coverage, found));
            }
            if phase.stage == Stage::Battery {
                state.coverage.battery_left = phase.rounds - (state.coverage.rounds - before);
            }
        }
        let found = self.measure_memory_again(&mut state)?;
        Ok((state.coverage, found))
    }

    /// With both sources, the generator takes every third round outside the battery.
    pub fn is_from_spec(&self, round: Round) -> bool {
        self.spec.is_some()
            && (self.generator.is_none() || round.stage == Stage::Battery || round.number % 3 != 2)
    }

    pub(super) fn source(&self, round: Round) -> &dyn InputSource {
        match (&self.spec, &self.generator) {
            (Some(spec), _) if self.is_from_spec(round) => spec,
            (_, Some(generator)) => generator,
            _ => unreachable!("a search has a source"),
        }
    }

    fn phases(&self) -> Vec<Phase> {
        let further = Phase { stage: Stage::Further, rounds: usize::MAX, time_share: 1.0 };
        let Some(spec) = &self.spec else { return vec![further] };
        let small_rounds =
            GROWING_ROUNDS.min(self.budget.rounds.map_or(usize::MAX, |rounds| rounds - rounds / 4));
        let growing =
            |time_share| Phase { stage: Stage::Growing, rounds: small_rounds, time_share };
        let battery =
            |time_share| Phase { stage: Stage::Battery, rounds: spec.battery_size(), time_share };
        if self.is_battery_first {
            vec![battery(0.7), growing(1.0)]
        } else {
            vec![growing(0.4), battery(1.0), further]
        }
    }

    fn play_phase(
        &self,
        stage: Stage,
        rounds: usize,
        deadline: Option<Instant>,
        state: &mut State,
        progress: &impl Fn(usize),
    ) -> Result<Option<Counterexample>> {
        let seeds_used =
            if stage == Stage::Further && self.spec.is_some() { GROWING_ROUNDS } else { 0 };
        let round = |number: usize| Round {
            stage,
            number,
            seed: self.first_seed.wrapping_add((seeds_used + number) as u64),
        };
        let end = AtomicUsize::new(rounds);
        let is_wanted = |number| {
            number < end.load(Relaxed) && deadline.is_none_or(|deadline| Instant::now() < deadline)
        };
        let play = |number: usize| {
            let played = self.play(round(number));
            if !matches!(played, Ok(Played::Passed(_))) {
                end.fetch_min(number, Relaxed);
            }
            played
        };
        let mut outcome = Ok(None);
        parallel::in_order_while(parallel::cores(), is_wanted, play, |number, played| {
            state.coverage.rounds += 1;
            progress(state.coverage.rounds);
            outcome = played.map(|played| state.add(round(number), played));
            if matches!(outcome, Ok(None)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        outcome
    }

    fn play(&self, round: Round) -> Result<Played> {
        let at_round = |error| Error(format!("with seed {}, {error}", round.seed));
        let input = self.source(round).make(round).map_err(at_round)?;
        self.play_input(round, input).map_err(|error| match self.is_from_spec(round) {
            true => Error(format!(
                "{error}\nif the problem allows that input, fix the helper; if it does not, fix the spec"
            )),
            false => at_round(error),
        })
    }

    fn play_input(&self, round: Round, input: Input) -> Result<Played> {
        let Input { file, shape, is_at_limits, is_capped } = input;
        let tried = self.trial.try_input(file, is_at_limits)?;
        if !tried.judgement.passed() {
            return Ok(Played::Failed(Box::new(Counterexample {
                tried,
                round,
                shape,
                is_at_limits,
                is_capped,
            })));
        }
        let (size, Tried { judgement, was_compared, .. }) = (tried.case.input.size()?, tried);
        Ok(Played::Passed(Passed {
            shape,
            size,
            is_at_limits,
            is_capped,
            was_compared,
            time: judgement.time,
            memory: judgement.memory,
        }))
    }

    /// The same kind of input at the limits, if it gets the same verdict.
    pub(super) fn at_limits(&self, found: &Counterexample) -> Option<Counterexample> {
        match self.play_input(found.round, self.source(found.round).enlarge(found.round)?) {
            Ok(Played::Failed(larger))
                if larger.tried.judgement.verdict == found.tried.judgement.verdict =>
            {
                Some(*larger)
            }
            _ => None,
        }
    }

    /// While the runner holds large inputs, its own size hides the exact memory figure of a smaller
    /// program. So the heaviest input is run once more, alone.
    fn measure_memory_again(&self, state: &mut State) -> Result<Option<Counterexample>> {
        let Some((_, round)) = state.heaviest else { return Ok(None) };
        let input = self.source(round).make(round)?;
        platform::forget_own_peak();
        let alone = Search {
            trial: Trial { checked: None, ..self.trial.without_answers() },
            spec: None,
            generator: None,
            ..*self
        };
        Ok(match alone.play_input(round, input)? {
            Played::Failed(found) => Some(*found),
            Played::Passed(passed) => {
                state.coverage.heaviest.take_if(|(memory, _)| *memory < TRUSTED_PEAK);
                state.coverage.add_figures(&passed);
                None
            }
        })
    }
}

impl State {
    fn add(&mut self, round: Round, played: Played) -> Option<Counterexample> {
        let passed = match played {
            Played::Passed(passed) => passed,
            Played::Failed(found) => return Some(*found),
        };
        let weight = (passed.memory, passed.size);
        if passed.is_at_limits && self.heaviest.is_none_or(|(most, _)| weight > most) {
            self.heaviest = Some((weight, round));
        }
        self.coverage.add(&passed);
        None
    }
}
