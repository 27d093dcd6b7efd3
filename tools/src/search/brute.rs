//! Asks a brute force for answers. It is a witness: it can be slow, crash or overflow.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::pace::{Hardness, Pace, Patience};
use crate::compile::Builder;
use crate::judging::brute_check::TrustedBrute;
use crate::judging::helper::HelperProgram;
use crate::workspace::{Helper, Problem};
use engine::basics::error::{Error, Result};
use engine::running::process::{Limits, Overrun};
use engine::running::scratch::{CleanFile, DataFile};

pub struct Brute<'a> {
    pub trusted: TrustedBrute,
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    /// It is meant to answer every input, so it gets a helper's whole time for each.
    must_answer: bool,
    pace: Mutex<Pace>,
    waited: Mutex<Duration>,
    /// Built with overflow checks, when its answer first goes against the solution.
    checked: OnceLock<Option<HelperProgram>>,
    /// The first time that it let the search down in a way that is no error.
    pub remark: OnceLock<String>,
}

pub enum Answer {
    Given(CleanFile),
    /// The input is too hard for it.
    Beyond,
    /// It should have answered.
    Failed(Error),
}

impl<'a> Brute<'a> {
    pub fn new(
        trusted: TrustedBrute,
        builder: &'a Builder,
        problem: &'a Problem,
        must_answer: bool,
    ) -> Self {
        let (pace, waited, checked, remark) = Default::default();
        let must_answer = must_answer || trusted.helper.is_borrowed;
        Self { trusted, builder, problem, must_answer, pace, waited, checked, remark }
    }

    /// For its answers so far, added up over all threads.
    pub(super) fn waited(&self) -> Duration {
        *self.waited.lock().unwrap()
    }

    pub(super) fn answer(&self, input: &DataFile, patience: Patience) -> Result<Answer> {
        let (helper, scratch) = (&self.trusted.helper, &self.builder.scratch);
        let hardness = Hardness::of(input)?;
        let is_always_long = self.must_answer && patience != Patience::None;
        let patience = if is_always_long { Patience::Long } else { patience };
        let Some(time) = self.pace.lock().unwrap().time_for(hardness, patience) else {
            return Ok(Answer::Beyond);
        };
        let limits =
            if self.must_answer { helper.limits } else { Limits { time, ..helper.limits } };
        let started = Instant::now();
        let finished = helper.program.run(Some(input), limits, scratch)?;
        *self.waited.lock().unwrap() += started.elapsed();
        let (time, overrun) = (finished.exit.time, finished.exit.overrun);

        let answer = helper.output_of(finished, scratch);
        let mut pace = self.pace.lock().unwrap();
        let error = match answer {
            Ok(answer) => {
                pace.note_answer(hardness, time);
                return Ok(Answer::Given(answer));
            }
            Err(error) => error,
        };
        let is_too_slow = overrun.is_some_and(|overrun| overrun != Overrun::Idle);
        let is_excused = !self.must_answer && (is_too_slow || pace.is_harder_than_ever(hardness));
        if is_excused || overrun.is_some() {
            pace.note_failure(hardness);
        }
        let cause = error.0.lines().next().unwrap_or_default();
        // It is the archive's and the input is validated, so the user can mend nothing.
        if helper.is_borrowed && self.problem.has(Helper::Validator) {
            self.remark.get_or_init(|| format!("on a legal input, {cause}"));
            return Ok(Answer::Beyond);
        }
        if is_excused && !is_too_slow {
            self.remark.get_or_init(|| format!("on a large input, {cause}"));
        }
        Ok(if is_excused { Answer::Beyond } else { Answer::Failed(error) })
    }

    /// Accepted C++ can overflow on a legal input that its judge never tried.
    pub fn overflows_on(&self, input: &DataFile) -> bool {
        let stops = |checked: &HelperProgram, input| {
            let finished = checked.program.run(Some(input), checked.limits, &self.builder.scratch);
            finished.is_ok_and(|run| run.exit.overrun.is_none() && !run.exit.status.success())
        };
        // One that overflows on a case that it gets right does so on purpose, as a hash may.
        let build = || {
            (self.trusted.helper.with_checks(self.builder, self.problem))
                .filter(|checked| !self.trusted.answered.iter().any(|input| stops(checked, input)))
        };
        let checked = self.checked.get_or_init(build).as_ref();
        let Some(checked) = checked.filter(|checked| stops(checked, input)) else { return false };
        self.remark.get_or_init(|| {
            format!(
                "{} overflows a number or an array on some inputs, so its answers to those were not used",
                checked.name
            )
        });
        true
    }

    /// A sample that any brute force should answer, but that this one did not.
    pub fn missed_tiny_sample(&self) -> Option<&str> {
        let is_tiny = |input| Hardness::of(input).is_ok_and(Hardness::is_tiny);
        let missed = self.trusted.unanswered_samples.iter().find(|(_, input)| is_tiny(input));
        missed.map(|(name, _)| name.as_str())
    }
}
