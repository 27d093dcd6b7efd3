//! Builds a brute force and tries it on the stored cases, so that a wrong one is not trusted.

use std::time::{Duration, Instant};

use super::OpenCase;
use super::helper::HelperProgram;
use super::referee::Referee;
use super::verdict::{Judgement, Verdict};
use crate::compile::Builder;
use crate::workspace::{Helper, Problem};
use engine::basics::error::{Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::Limits;
use engine::running::scratch::{CleanFile, DataFile, Scratch};

const TIME_A_CASE: Duration = Duration::from_secs(2);
/// No further case is started after this long.
const TIME_IN_ALL: Duration = Duration::from_secs(2);

/// A brute force that got no stored case wrong.
pub struct TrustedBrute {
    pub helper: HelperProgram,
    /// The first input that it got right.
    pub answered: Option<DataFile>,
    /// The official samples that it was too slow for or crashed on, with their inputs. That is no
    /// error: it may be written for small inputs only.
    pub unanswered_samples: Vec<(String, DataFile)>,
}

impl TrustedBrute {
    pub fn untried(helper: HelperProgram) -> Self {
        Self { helper, answered: None, unanswered_samples: Vec::new() }
    }

    /// `None` if the problem has no brute force, or has an interactor and so needs no answers.
    pub fn build(builder: &Builder, problem: &Problem) -> Result<Option<Self>> {
        if problem.own_helper(Helper::Interactor)?.is_some() {
            return Ok(None);
        }
        let helper = HelperProgram::build(builder, problem, Helper::Brute)?;
        let Some(mut brute) = helper.map(Self::untried) else { return Ok(None) };
        let referee = Referee::build(builder, problem, &problem.settings_or_defaults())?;
        brute.try_cases(problem, &referee, &builder.scratch)?;
        Ok(Some(brute))
    }

    /// Fails if it gives a wrong answer.
    fn try_cases(&mut self, problem: &Problem, referee: &Referee, scratch: &Scratch) -> Result<()> {
        let (spec, mut stored, started) = (problem.usable_spec(), problem.cases()?, Instant::now());
        stored.sort_by_cached_key(|case| (!case.is_sample(), case.size()));

        for case in stored.iter().take_while(|_| started.elapsed() < TIME_IN_ALL) {
            let Some(mut opened) = OpenCase::with_answer(case, scratch) else { continue };
            if let Some(spec) = &spec
                && let Ok(Some(_)) = spec.violation(&opened.input)
            {
                continue;
            }
            let limits = Limits { time: TIME_A_CASE, ..self.helper.limits };
            let finished = self.helper.program.run(Some(&opened.input), limits, scratch)?;
            let Ok(output) = self.helper.output_of(finished, scratch) else {
                self.unanswered_samples
                    .extend(case.is_sample().then(|| (case.name.clone(), opened.input)));
                continue;
            };
            let Some(cause) = disagreement(&mut opened, output, referee, scratch)? else {
                self.answered.get_or_insert(opened.input);
                continue;
            };
            let advice = match (problem.doubt_about_answer(case), referee.needs_answer()) {
                (Some(doubt), _) => format!("\n{doubt}"),
                (None, true) => format!(
                    "\nif several answers are right, write a checker: {}",
                    problem.how_to_start(Helper::Checker)
                ),
                (None, false) => String::new(),
            };
            let remedy = match self.helper.is_borrowed {
                true => "check that the case is legal and right",
                false => "fix it, or the case if that is wrong",
            };
            bail!(
                "{} fails the case {}, so it is not trusted\n{cause}\n\
                 {remedy}{advice}",
                self.helper.name,
                text::path(&problem.case_folder().join(&case.name)),
            );
        }
        Ok(())
    }
}

fn disagreement(
    case: &mut OpenCase,
    output: CleanFile,
    referee: &Referee,
    scratch: &Scratch,
) -> Result<Option<String>> {
    let Judgement { verdict, cause, .. } = referee.decide(case, &output.clean, scratch)?;
    let (Verdict::WrongAnswer, Some(answer)) = (verdict, case.answer.take()) else {
        return Ok(None);
    };
    // For a checker, a brute force may print less than a whole output, such as only the best cost.
    if !referee.needs_answer() && words(&output.clean)? < words(&answer.clean)? {
        case.answer = Some(output);
        if referee.decide(case, &answer.clean, scratch).is_ok_and(|ruling| ruling.passed()) {
            return Ok(None);
        }
    }
    Ok(Some(cause))
}

fn words(file: &DataFile) -> Result<usize> {
    Ok(String::from_utf8_lossy(&file.head(Bytes::kb(64))?).split_whitespace().count())
}
