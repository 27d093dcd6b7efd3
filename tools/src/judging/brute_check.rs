//! Builds a brute force and tries it on the stored cases, so that a wrong one is not trusted.

use std::time::{Duration, Instant};

use super::OpenCase;
use super::helper::HelperProgram;
use super::referee::Referee;
use super::verdict::{Judgement, Verdict};
use crate::compile::Builder;
use crate::error::{Result, bail};
use crate::process::Limits;
use crate::scratch::{CleanFile, DataFile, Scratch};
use crate::text;
use crate::units::Bytes;
use crate::workspace::settings::Settings;
use crate::workspace::{Helper, Problem, cases};

const TIME_A_CASE: Duration = Duration::from_secs(2);
/// No further case is started after this long.
const TIME_IN_ALL: Duration = Duration::from_secs(2);

/// `None` if the problem has no brute force, or has an interactor and so needs no answers.
pub fn trusted_brute(
    builder: &Builder,
    problem: &Problem,
    settings: &Settings,
) -> Result<Option<HelperProgram>> {
    if problem.helper(Helper::Interactor)?.is_some() {
        return Ok(None);
    }
    let brute = HelperProgram::build(builder, problem, Helper::Brute, settings)?;
    if let Some(brute) = &brute {
        let referee = Referee::build(builder, problem, settings)?;
        check_on_cases(brute, problem, &referee, &builder.scratch)?;
    }
    Ok(brute)
}

/// Fails if the brute force gives a wrong answer. A case that it is too slow for, or that it
/// crashes on, shows nothing: it may be written for small inputs only.
fn check_on_cases(
    brute: &HelperProgram,
    problem: &Problem,
    referee: &Referee,
    scratch: &Scratch,
) -> Result<()> {
    let (folder, spec, started) = (problem.case_folder(), problem.usable_spec(), Instant::now());
    let mut stored = cases::list(&folder)?;
    let size = |case: &cases::Case| Some(case.input_in(&folder).ok()?.metadata().ok()?.len());
    stored.sort_by_cached_key(|case| (!case.is_sample(), size(case)));

    for case in stored.iter().take_while(|_| started.elapsed() < TIME_IN_ALL) {
        let Some(opened) = OpenCase::with_answer(case, &folder, scratch) else { continue };
        if spec.as_ref().is_some_and(|spec| matches!(spec.violation(&opened.input), Ok(Some(_)))) {
            continue;
        }
        let limits = Limits { time: TIME_A_CASE, ..brute.limits };
        let finished = brute.program.run(Some(&opened.input), limits, scratch)?;
        let Ok(output) = brute.output_of(finished, scratch) else { continue };
        let Some(cause) = disagreement(opened, output, referee, scratch)? else { continue };
        let advice = match referee.needs_answer() {
            true => "; if several answers are right, write a checker",
            false => "",
        };
        bail!(
            "{} fails the case {}, so it is not trusted\n{cause}\n\
             fix it, or the case if that is wrong{advice}",
            brute.name,
            text::path(&folder.join(&case.name)),
        );
    }
    Ok(())
}

fn disagreement(
    case: OpenCase,
    output: CleanFile,
    referee: &Referee,
    scratch: &Scratch,
) -> Result<Option<String>> {
    let Judgement { verdict, cause, .. } = referee.decide(&case, &output.clean, scratch)?;
    let (Verdict::WrongAnswer, Some(answer)) = (verdict, case.answer) else { return Ok(None) };
    // For a checker, a brute force may print less than a whole output, such as only the best cost.
    if !referee.needs_answer() && words(&output.clean)? < words(&answer.clean)? {
        let swapped = OpenCase { input: case.input, answer: Some(output) };
        if referee.decide(&swapped, &answer.clean, scratch).is_ok_and(|ruling| ruling.passed()) {
            return Ok(None);
        }
    }
    Ok(Some(cause))
}

fn words(file: &DataFile) -> Result<usize> {
    Ok(String::from_utf8_lossy(&file.head(Bytes::kb(64))?).split_whitespace().count())
}
