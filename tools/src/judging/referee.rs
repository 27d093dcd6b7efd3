//! Who decides whether an output is right. Every comparison of two answers is made here.

use super::helper::HelperProgram;
use super::verdict::{Judgement, Verdict};
use super::{OpenCase, excerpt};
use crate::compile::Builder;
use crate::workspace::settings::Settings;
use crate::workspace::{Helper, Problem};
use engine::basics::error::Result;
use engine::running::compare::{Comparison, Difference, Mode, compare};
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

    /// For answers that a reference wrote.
    pub fn for_made_answers(self, problem: &Problem) -> Self {
        match self {
            Self::Answer(rules) if rules.mode == Mode::Lines && problem.has_loose_answers() => {
                Self::Answer(Comparison { mode: Mode::Tokens, ..rules })
            }
            other => other,
        }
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
    judgement.hints.extend(hint_at(answer, output, &difference, comparison)?);
    Ok(judgement)
}

/// A likely cause of the difference.
fn hint_at(
    answer: &DataFile,
    output: &DataFile,
    difference: &Difference,
    rules: Comparison,
) -> Result<Option<String>> {
    let passes = |rules| compare(answer, output, rules).map(|difference| difference.is_none());
    let allow = |setting: &str| {
        format!("if the problem allows it, add `{setting}` to the `// judge:` line")
    };
    if output.size()?.0 == 0 {
        return Ok(Some("the output is empty; is it printed, and flushed before the exit?".into()));
    }
    if rules.mode == Mode::Lines && passes(Comparison { mode: Mode::Tokens, ..rules })? {
        return Ok(Some(format!("only whitespace differs; {}", allow("compare=tokens"))));
    }
    if !rules.ignore_case && passes(Comparison { ignore_case: true, ..rules })? {
        return Ok(Some(format!("only letter case differs; {}", allow("ignore-case"))));
    }
    for tolerance in [1e-9, 1e-6, 1e-4, 1e-3] {
        if difference.fractional && passes(Comparison { tolerance: Some(tolerance), ..rules })? {
            let remedy = match rules.tolerance {
                Some(_) => "to get within the tolerance, use `f64` and print more digits".into(),
                None => allow(&format!("tolerance={tolerance:e}")),
            };
            return Ok(Some(format!("the numbers are close; {remedy}")));
        }
    }
    Ok(difference
        .cut_short
        .then(|| "the output is cut short: it is right as far as it goes".into()))
}
