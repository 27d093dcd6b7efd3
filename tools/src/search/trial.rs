//! Tries one input. A helper that fails on it never keeps the solution from being run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::brute::{Answer, Brute};
use super::pace::Patience;
use crate::compile::Builder;
use crate::judging::built::BuiltSolution;
use crate::judging::overflow::CheckedBuild;
use crate::judging::verdict::{Judgement, Quote, Verdict};
use crate::judging::{OpenCase, judge};
use crate::workspace::Problem;
use engine::basics::error::{Error, Result};
use engine::running::scratch::DataFile;

#[derive(Clone)]
pub struct Trial<'a> {
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    pub built: BuiltSolution,
    pub brute: Option<&'a Brute<'a>>,
    /// It looks for overflow on the inputs whose answers cannot be compared.
    pub checked: Option<CheckedBuild<'a>>,
    /// It is learned from the first input that the checker cannot judge alone.
    checker_needs_answers: Arc<AtomicBool>,
}

pub struct Tried {
    pub case: OpenCase,
    pub judgement: Judgement,
    pub was_compared: bool,
    /// The brute force or the checker failed, so the judgement is only of how the solution ended.
    pub helper_failure: Option<Error>,
}

impl<'a> Trial<'a> {
    pub fn new(
        builder: &'a Builder,
        problem: &'a Problem,
        built: BuiltSolution,
        brute: Option<&'a Brute<'a>>,
    ) -> Self {
        let checked = CheckedBuild::of(builder, problem, &built);
        Self { builder, problem, built, brute, checked, checker_needs_answers: Arc::default() }
    }

    pub fn checks_answers(&self) -> bool {
        self.brute.is_some()
            || !self.built.rules.referee.needs_answer() && !self.checker_needs_answers.load(Relaxed)
    }

    /// Builds now what every round will need, so that it takes none of the search's time.
    pub fn prepare(&self) {
        if let Some(checked) = self.checked.as_ref().filter(|_| !self.checks_answers()) {
            checked.program();
        }
    }

    /// Judges only how the solution ends. A checker is not asked, as it may need the answer.
    pub(super) fn without_answers(&self) -> Self {
        Self { built: self.built.without_checker(), brute: None, ..self.clone() }
    }

    pub(super) fn try_input(&self, input: DataFile, patience: Patience) -> Result<Tried> {
        let answer = self.brute.map(|brute| brute.answer(&input, patience)).transpose()?;
        let (answer, mut helper_failure) = match answer {
            Some(Answer::Given(answer)) => (Some(answer), None),
            Some(Answer::Failed(error)) => (None, Some(error)),
            Some(Answer::Beyond) | None => (None, None),
        };
        let mut case = OpenCase { input, answer };
        if case.answer.is_some() || self.brute.is_none() && self.checks_answers() {
            let judgement = judge(&self.built, &case, &self.builder.scratch);
            let is_doubtful = || self.brute.is_some_and(|brute| brute.overflows_on(&case.input));
            if judgement.lacks_answer {
                self.checker_needs_answers.store(true, Relaxed);
            } else if judgement.verdict == Verdict::Unjudged {
                helper_failure = Some(judgement.into());
            } else if judgement.passed() || !is_doubtful() {
                return Ok(Tried { case, judgement, was_compared: true, helper_failure });
            }
            case.answer = None;
        }
        let judgement = self.judge_uncompared(&case);
        if judgement.verdict == Verdict::Unjudged {
            return Err(with_input(judgement.into(), &case.input));
        }
        let helper_failure = helper_failure.map(|error| with_input(error, &case.input));
        Ok(Tried { case, judgement, was_compared: false, helper_failure })
    }

    fn judge_uncompared(&self, case: &OpenCase) -> Judgement {
        let mut judgement = judge(&self.built.without_checker(), case, &self.builder.scratch);
        if judgement.lacks_answer {
            judgement = Judgement::accepted(); // the interactor accepted, and its checker cannot say more
        }
        let checked = self.checked.as_ref().filter(|_| judgement.passed());
        checked.and_then(|checked| checked.find_panic(case)).unwrap_or(judgement)
    }
}

fn with_input(error: Error, input: &DataFile) -> Error {
    let lines = Quote::start("input", input).map(|quote| quote.lines).unwrap_or_default();
    Error(format!("{error}\nthe input was:\n{}", lines.join("\n")))
}
