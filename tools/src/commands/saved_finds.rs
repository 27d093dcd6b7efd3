//! Gives an answer to the cases that `stress` saved without one, once a brute force can.

use std::fs;
use std::time::Duration;

use crate::commands::borrow;
use crate::compile::Builder;
use crate::judging::OpenCase;
use crate::judging::brute_check::TrustedBrute;
use crate::report::{Console, Progress};
use crate::search::brute::Brute;
use crate::store::{self, Change, Name, StagedCase};
use crate::workspace::cases::Case;
use crate::workspace::{Helper, Problem};
use engine::basics::error::{Result, bail};
use engine::basics::text;
use engine::running::process::Limits;
use engine::running::scratch::{CleanFile, DataFile};

/// What a brute force gets beyond the problem's time limit. The user is waiting for a verdict.
const EXTRA_TIME: Duration = Duration::from_secs(2);

/// For a command that has no other use for a brute force.
pub fn borrow_and_answer(builder: &Builder, problem: &Problem) {
    if !unanswered(problem).is_empty() {
        let problem = borrow::for_one(builder, problem, borrow::FOR_ANSWERING, Console::Stderr);
        answer(builder, &problem, Console::Stderr);
    }
}

pub fn answer(builder: &Builder, problem: &Problem, console: Console) {
    if to_ask_about(problem).is_empty() {
        return;
    }
    match TrustedBrute::build(builder, problem) {
        Ok(None) => {}
        Ok(Some(brute)) => answer_with(&Brute::new(brute, builder, problem, false), console),
        Err(error) => {
            console.warn(&format!("the cases that `stress` saved get no answer: {error}"))
        }
    }
}

pub fn answer_with(brute: &Brute, console: Console) {
    let (problem, author) = (brute.problem, &brute.trusted.helper.name);
    for (case, question) in to_ask_about(problem) {
        let _progress = Progress::start(&format!("asking for the answer to {}", case.name));
        let path = text::path(&problem.case_folder().join(&case.name));
        match answer_one(brute, &case, &question) {
            Ok(()) => console.say(&format!("made {path}.out; this answer comes from {author}")),
            Err(error) => console.warn(&format!("{path}.in still has no answer: {error}")),
        }
    }
}

fn answer_one(brute: &Brute, case: &Case, question: &str) -> Result<()> {
    let (problem, scratch) = (brute.problem, &brute.builder.scratch);
    let input = case.open_input(scratch)?;
    let answer = ask(brute, &input).inspect_err(|_| problem.note_unanswered(question))?;
    let answered = OpenCase { input, answer: Some(answer) };
    let staged =
        StagedCase::from_find(Name::Exact(case.name.clone()), &case.name, &answered, scratch)?;
    let stored = store::store(problem, &[staged], scratch)?.remove(0);
    if stored.change == Change::Answered {
        problem.note_author(&stored.name, &brute.trusted.helper.name);
    }
    if stored.name != case.name {
        bail!("the case {} has the same input; delete one of the two", stored.name);
    }
    Ok(())
}

fn ask(brute: &Brute, input: &DataFile) -> Result<CleanFile> {
    let (helper, scratch) = (&brute.trusted.helper, &brute.builder.scratch);
    let time = brute.problem.settings_or_defaults().time + EXTRA_TIME;
    let finished = helper.program.run(Some(input), Limits { time, ..helper.limits }, scratch)?;
    let answer = helper.output_of(finished, scratch)?;
    if brute.overflows_on(input) {
        bail!("{} overflows a number or an array on it", helper.name);
    }
    Ok(answer)
}

fn unanswered(problem: &Problem) -> Vec<Case> {
    let mut cases = problem.cases().unwrap_or_default();
    cases.retain(|case| case.is_find() && case.answer.is_none() && case.trouble.is_none());
    cases
}

/// Each case comes with a digest of its input and the brute force.
fn to_ask_about(problem: &Problem) -> Vec<(Case, String)> {
    let cases = unanswered(problem);
    let Some(brute) = (!cases.is_empty()).then(|| brute_text(problem)).flatten() else {
        return Vec::new();
    };
    let with_digest = |case: Case| {
        let question = text::digest(&(&brute, fs::read(case.input_path().ok()?).ok()?));
        (!problem.was_unanswered(&question)).then_some((case, question))
    };
    cases.into_iter().filter_map(with_digest).collect()
}

/// `None` if there is no brute force, or if it is the same code as the solution.
fn brute_text(problem: &Problem) -> Option<String> {
    let source = problem.helper_source(Helper::Brute).ok()??;

    let is_same = |problem: &Problem| {
        let solution = problem.solution().map(|solution| solution.source.text).unwrap_or_default();
        solution.split_whitespace().eq(source.text().split_whitespace())
    };
    (!is_same(problem) && !is_same(&problem.without_substitute())).then(|| source.text().into())
}
