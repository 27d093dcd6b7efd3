//! Tries one input, and hears the references before it blames the solution.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::pace::Patience;
use super::reference::{Answer, Reference};
use super::references::{References, SecondOpinion};
use crate::compile::Builder;
use crate::judging::built::BuiltSolution;
use crate::judging::overflow::CheckedBuild;
use crate::judging::referee::Referee;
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
    references: Arc<References<'a>>,
    wants_answers: bool,
    /// It looks for overflow on the inputs whose answers cannot be compared.
    pub checked: Option<CheckedBuild<'a>>,
    /// It is learned from the first input that the checker cannot judge alone.
    checker_needs_answers: Arc<AtomicBool>,
}

pub struct Tried {
    pub case: OpenCase,
    pub judgement: Judgement,
    pub was_compared: bool,
    /// It is asked for only if the solution fails.
    pub second_opinion: SecondOpinion,
    pub remark: Option<Remark>,
}

/// Why an input showed less than it might have.
#[derive(Clone)]
pub enum Remark {
    ReferenceTooSlow,
    ReferenceFailed(Error),
    CheckerFailed(Error),
    ReferenceOverflowed,
    /// This further reference has the solution's answer.
    Overruled(String),
    /// The solution went over a limit, but so did this accepted code.
    AcceptedCodeFailsToo(String),
}

impl<'a> Trial<'a> {
    pub fn new(
        builder: &'a Builder,
        problem: &'a Problem,
        built: &BuiltSolution,
        references: Arc<References<'a>>,
    ) -> Self {
        Self {
            builder,
            problem,
            built: built.for_made_answers(problem),
            references,
            wants_answers: true,
            checked: CheckedBuild::of(builder, problem, built),
            checker_needs_answers: Arc::default(),
        }
    }

    pub fn reference(&self) -> Option<&Reference<'a>> {
        if self.wants_answers { self.references.first() } else { None }
    }

    /// The name of what judges the answers.
    pub fn judged_by(&self) -> Option<String> {
        match (self.reference(), &self.built.rules.referee) {
            (Some(reference), _) => Some(reference.helper.name.clone()),
            (None, Referee::Answer(_)) => None,
            _ if self.checker_needs_answers.load(Relaxed) => None,
            (None, Referee::Checker(helper) | Referee::Interactor(helper, _)) => {
                Some(helper.name.clone())
            }
        }
    }

    /// Builds now what every round will need, so that the rounds do not wait for it.
    pub fn prepare(&self) {
        if let (Some(checked), None) = (&self.checked, self.judged_by()) {
            checked.program();
        }
    }

    /// Judges only how the solution ends. A checker is not asked, as it may need the answer.
    pub(super) fn without_answers(&self) -> Self {
        Self { built: self.built.without_checker(), wants_answers: false, ..self.clone() }
    }

    pub(super) fn try_input(&self, input: DataFile, patience: Patience) -> Result<Tried> {
        let mut tried = Tried {
            case: OpenCase { input, answer: None },
            judgement: Judgement::accepted(),
            was_compared: false,
            second_opinion: SecondOpinion::Lacking,
            remark: None,
        };
        match self.reference().map(|it| it.answer(&tried.case.input, patience)).transpose()? {
            Some(Answer::Given(answer)) => tried.case.answer = Some(answer),
            Some(Answer::TooSlow) => tried.remark = Some(Remark::ReferenceTooSlow),
            Some(Answer::Failed(error)) => {
                tried.remark = Some(Remark::ReferenceFailed(with_input(error, &tried.case.input)));
            }
            None => {}
        }
        if tried.remark.is_none() && self.judged_by().is_some() {
            tried.was_compared = self.compare(&mut tried)?;
        }
        if !tried.was_compared {
            tried.case.answer = None;
            tried.judgement = self.judge_uncompared(&tried.case)?;
        }
        if matches!(tried.judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            let limits = self.built.rules.limits;
            if let Some(name) = self.references.one_that_breaks(limits, &tried.case.input)? {
                (tried.judgement, tried.was_compared) = (Judgement::accepted(), false);
                tried.remark = Some(Remark::AcceptedCodeFailsToo(name));
            }
        }
        Ok(tried)
    }

    /// Says whether the answer could be judged.
    fn compare(&self, tried: &mut Tried) -> Result<bool> {
        let judge = |case: &OpenCase| judge(&self.built, case, &self.builder.scratch);
        tried.judgement = judge(&tried.case);
        if tried.judgement.lacks_answer {
            self.checker_needs_answers.store(true, Relaxed);
            return Ok(false);
        }
        if tried.judgement.verdict == Verdict::Unjudged {
            let error = with_input(tried.judgement.clone().into(), &tried.case.input);
            tried.remark = Some(Remark::CheckerFailed(error));
            return Ok(false);
        }
        let (Some(reference), false) = (self.reference(), tried.judgement.passed()) else {
            return Ok(true);
        };
        if reference.overflows_on(&tried.case.input) {
            tried.remark = Some(Remark::ReferenceOverflowed);
            return Ok(false);
        }
        let is_wrong = tried.judgement.verdict == Verdict::WrongAnswer;
        let passes = |case: &OpenCase| is_wrong && judge(case).passed();
        tried.second_opinion = self.references.second_opinion(&tried.case, passes)?;
        if let SecondOpinion::SidesWithSolution(name) = &tried.second_opinion {
            tried.judgement = Judgement::accepted();
            tried.remark = Some(Remark::Overruled(name.clone()));
        }
        Ok(true)
    }

    fn judge_uncompared(&self, case: &OpenCase) -> Result<Judgement> {
        let mut judgement = judge(&self.built.without_checker(), case, &self.builder.scratch);
        if judgement.lacks_answer {
            judgement = Judgement::accepted(); // the interactor accepted, and its checker cannot say more
        }
        match (judgement.verdict, &self.checked) {
            (Verdict::Unjudged, _) => Err(with_input(judgement.into(), &case.input)),
            (Verdict::Accepted, Some(checked)) => Ok(checked.find_panic(case).unwrap_or(judgement)),
            _ => Ok(judgement),
        }
    }
}

fn with_input(error: Error, input: &DataFile) -> Error {
    let lines = Quote::start("input", input).map(|quote| quote.lines).unwrap_or_default();
    Error(format!("{error}\nthe input was:\n{}", lines.join("\n")))
}
