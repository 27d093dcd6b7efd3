//! One program that gives answers. It is a witness: it can be slow, crash, overflow or be wrong.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::pace::{Hardness, Pace, Patience};
use crate::compile::Builder;
use crate::judging::OpenCase;
use crate::judging::helper::HelperProgram;
use crate::judging::referee::Referee;
use crate::judging::verdict::{Judgement, Verdict};
use crate::workspace::cases::Case;
use crate::workspace::{HelperSource, Problem};
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::{Limits, Overrun};
use engine::running::scratch::{CleanFile, DataFile, Scratch};

/// No further stored case is started after this long.
const TIME_FOR_CASES: Duration = Duration::from_secs(2);

pub struct Reference<'a> {
    pub helper: HelperProgram,
    builder: &'a Builder,
    /// `None` for another build of the solution.
    source: Option<HelperSource>,
    /// The stored cases that it gets right.
    pub passed: Vec<Case>,
    /// Those that it answers in another way, each with the difference. None of them is a sample.
    pub(super) failed: Vec<(Case, String)>,
    pace: Mutex<Pace>,
    /// Each input gets a new process, even where one could be kept.
    pub(super) starts_afresh: AtomicBool,
    /// Built with overflow checks, when its answer first goes against the solution.
    checked: OnceLock<Option<HelperProgram>>,
}

pub enum Answer {
    Given(CleanFile),
    /// It ran out of time, or was not asked because it would.
    TooSlow,
    Failed(Error),
}

impl<'a> Reference<'a> {
    pub fn new(builder: &'a Builder, helper: HelperProgram, source: Option<HelperSource>) -> Self {
        let (passed, failed, pace, starts_afresh, checked) = Default::default();
        Self { helper, builder, source, passed, failed, pace, starts_afresh, checked }
    }

    /// Fails if a sample discredits it. A brute force may be written for small inputs only, but
    /// accepted code must answer every sample.
    pub(super) fn try_stored_cases(&mut self, problem: &Problem, referee: &Referee) -> Result<()> {
        let (mut stored, started) = (problem.cases()?, Instant::now());
        stored.sort_by_cached_key(|case| (!case.is_sample(), case.size()));
        let scratch = &self.builder.scratch;
        for case in stored.into_iter().take_while(|_| started.elapsed() < TIME_FOR_CASES) {
            let Some(opened) = OpenCase::with_answer(&case, scratch) else { continue };
            let must_answer = self.helper.is_borrowed && case.is_sample();
            let patience = if must_answer { Patience::Full } else { Patience::Long };
            let difference = match self.answer(&opened.input, patience)? {
                Answer::Given(output) => disagreement(opened, output, referee, scratch)?,
                Answer::Failed(error) if must_answer => return Err(error),
                Answer::Failed(_) | Answer::TooSlow => continue,
            };
            match difference {
                None => self.passed.push(case),
                Some(difference) if case.is_sample() => bail!(
                    "{} fails the case {}, so it is not trusted\n{difference}",
                    self.helper.name,
                    text::path(&problem.case_folder().join(&case.name)),
                ),
                Some(difference) => self.failed.push((case, difference)),
            }
        }
        Ok(())
    }

    pub fn answer(&self, input: &DataFile, patience: Patience) -> Result<Answer> {
        let (hardness, scratch) = (Hardness::of(input)?, &self.builder.scratch);
        let Some(time) = self.pace.lock().unwrap().time_for(hardness, patience) else {
            return Ok(Answer::TooSlow);
        };
        let limits = Limits { time: time.min(self.helper.limits.time), ..self.helper.limits };
        let started = Instant::now();
        let kept = &self.helper.program;
        let program = if self.starts_afresh.load(Relaxed) { &kept.fresh() } else { kept };
        let finished = program.run(Some(input), limits, scratch)?;
        let (time, overrun) = (finished.exit.time, finished.exit.overrun);
        let output = self.helper.output_of(finished, scratch);

        let mut pace = self.pace.lock().unwrap();
        pace.waited += started.elapsed();
        Ok(match (output, overrun) {
            (Ok(answer), _) => {
                pace.note_answer(hardness, time);
                Answer::Given(answer)
            }
            (Err(_), Some(Overrun::Time | Overrun::TimeWhilePrinting | Overrun::Idle)) => {
                pace.note_timeout(hardness, time);
                Answer::TooSlow
            }
            (Err(error), _) => Answer::Failed(error),
        })
    }

    /// For its answers so far, added up over all threads.
    pub(super) fn waited(&self) -> Duration {
        self.pace.lock().unwrap().waited
    }

    pub fn has_answered(&self) -> bool {
        self.pace.lock().unwrap().has_answered()
    }

    /// Whether it would not get through a judge's test with this input. Sites give slower languages
    /// more time, and these use whatever memory there is.
    pub(super) fn breaks(&self, limits: Limits, input: &DataFile) -> Result<bool> {
        let time = limits.time * 3 + Duration::from_secs(2);
        let generous = Limits { time: time.min(self.helper.limits.time), ..self.helper.limits };
        let limits = if self.helper.is_native { limits } else { generous };
        let finished = self.helper.program.run(Some(input), limits, &self.builder.scratch)?;
        Ok(finished.exit.overrun.is_some())
    }

    /// Accepted C++ can overflow on a legal input that its judge never tried.
    pub(super) fn overflows_on(&self, input: &DataFile) -> bool {
        let scratch = &self.builder.scratch;
        let stops = |checked: &HelperProgram, input: &DataFile| {
            let finished = checked.program.run(Some(input), checked.limits, scratch);
            finished.is_ok_and(|run| run.exit.overrun.is_none() && !run.exit.status.success())
        };
        let build = || {
            let checked = self.helper.with_checks(self.builder, self.source.as_ref()?)?;
            // One that overflows on a case that it gets right does so on purpose, as a hash may.
            let passed = self.passed.first().and_then(|case| case.open_input(scratch).ok());
            if passed.is_some_and(|input| stops(&checked, &input)) { None } else { Some(checked) }
        };
        self.checked.get_or_init(build).as_ref().is_some_and(|checked| stops(checked, input))
    }
}

fn disagreement(
    mut case: OpenCase,
    output: CleanFile,
    referee: &Referee,
    scratch: &Scratch,
) -> Result<Option<String>> {
    let Judgement { verdict, cause, .. } = referee.decide(&case, &output.clean, scratch)?;
    let (Verdict::WrongAnswer, Some(answer)) = (verdict, case.answer.take()) else {
        return Ok(None);
    };
    // For a checker, a brute force may print less than a whole output, such as only the best cost.
    if !referee.needs_answer() && words(&output.clean)? < words(&answer.clean)? {
        case.answer = Some(output);
        if referee.decide(&case, &answer.clean, scratch).is_ok_and(|ruling| ruling.passed()) {
            return Ok(None);
        }
    }
    Ok(Some(cause))
}

fn words(file: &DataFile) -> Result<usize> {
    Ok(String::from_utf8_lossy(&file.head(Bytes::kb(64))?).split_whitespace().count())
}
