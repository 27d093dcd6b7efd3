//! Who decides whether an output is right. Every comparison of two answers is made here.

use super::helper::HelperProgram;
use super::verdict::{Judgement, Verdict};
use super::{OpenCase, excerpt, hints};
use crate::compile::Builder;
use crate::workspace::settings::Settings;
use crate::workspace::{Helper, Problem};
use engine::basics::error::Result;
use engine::running::compare::{Comparison, compare};
use engine::running::scratch::{DataFile, Scratch};

#[derive(Clone)]
pub enum Referee {
    /// The case's expected output, compared in this way.
    Answer(Comparison),
    Checker(HelperProgram),
    /// With the checker, if there is one, of the file that the interactor writes.
    Interactor(HelperProgram, Option<HelperProgram>),
}

impl Referee {
    pub fn build(builder: &Builder, problem: &Problem, settings: &Settings) -> Result<Self> {
        let build = |helper| HelperProgram::build(builder, problem, helper);
        Ok(match (build(Helper::Checker)?, build(Helper::Interactor)?) {
            (None, None) => Self::Answer(settings.comparison),
            (Some(checker), None) => Self::Checker(checker),
            (checker, Some(interactor)) => Self::Interactor(interactor, checker),
        })
    }

    pub fn needs_answer(&self) -> bool {
        matches!(self, Self::Answer(_))
    }

    /// Judges a finished output. After an interaction, that is the file which the interactor wrote.
    pub fn decide(
        &self,
        case: &OpenCase,
        output: &DataFile,
        scratch: &Scratch,
    ) -> Result<Judgement> {
        let decide = |answer: Option<&DataFile>| match (self, answer) {
            (Self::Checker(checker) | Self::Interactor(_, Some(checker)), _) => {
                checker.check(&case.input, output, answer, scratch)
            }
            (Self::Answer(comparison), Some(answer)) => against(answer, output, *comparison),
            (Self::Answer(_), None) | (Self::Interactor(_, None), _) => Ok(Judgement::accepted()),
        };
        let answer = case.answer.as_ref();
        let judgement = decide(answer.map(|answer| &answer.clean))?;
        match answer.and_then(|answer| answer.with_odd_spaces.as_ref()) {
            Some(original) if !judgement.passed() && decide(Some(original))?.passed() => {
                Ok(Judgement::accepted())
            }
            _ => Ok(judgement),
        }
    }
}

fn against(answer: &DataFile, output: &DataFile, comparison: Comparison) -> Result<Judgement> {
    let Some(difference) = compare(answer, output, comparison)? else {
        return Ok(Judgement::accepted());
    };
    let (sentence, diff) = excerpt::excerpt(answer, output, &difference)?;
    let mut judgement = Judgement::new(Verdict::WrongAnswer, sentence);
    judgement.diff = Some(diff);
    judgement.hints.extend(hints::for_difference(answer, output, &difference, comparison)?);
    Ok(judgement)
}
