//! Has a reference write what a problem's cases lack: the answers to saved finds, or a first case.

use std::fs;

use crate::compile::Builder;
use crate::judging::OpenCase;
use crate::report::{Console, Progress};
use crate::search::pace::Patience;
use crate::search::references::References;
use crate::search::setup::Setup;
use crate::store::{self, Change, Name, StagedCase};
use crate::workspace::Problem;
use crate::workspace::cases::Case;
use engine::basics::error::{Result, bail};
use engine::basics::text;

/// For a command that judges the stored cases.
pub fn complete(builder: &Builder, problem: &Problem, console: Console) {
    let Ok(cases) = problem.cases() else { return };
    let done = match cases.is_empty() {
        true => make_first_case(builder, problem, console),
        false => answer_finds(builder, problem, cases, console),
    };
    warn_of(done, console);
}

pub fn for_finds(builder: &Builder, problem: &Problem, console: Console) {
    let cases = problem.cases().unwrap_or_default();
    warn_of(answer_finds(builder, problem, cases, console), console);
}

fn warn_of(done: Result<()>, console: Console) {
    if let Err(error) = done {
        console.warn(&format!("the reference wrote no answer: {error}"));
    }
}

/// Many of the archive's problems have no sample, and `test` should have something to judge.
fn make_first_case(builder: &Builder, problem: &Problem, console: Console) -> Result<()> {
    if !problem.is_archived() || problem.untouched().is_some() {
        return Ok(());
    }
    let _progress = Progress::start("making a case");
    let Setup { sources, references, .. } = Setup::gather(builder, problem)?;
    let Some(first) = references.first() else { return Ok(()) };
    let Some(input) = sources.short_input()? else { return Ok(()) };
    let case = references.answered(input, Patience::Full)?;
    let path = save(builder, problem, "stress-1", &case, &first.helper.name)?;
    let author = &first.helper.name;
    console.say(&format!("there is no sample, so made {path}.in; its answer comes from {author}"));
    Ok(())
}

fn answer_finds(
    builder: &Builder,
    problem: &Problem,
    mut cases: Vec<Case>,
    console: Console,
) -> Result<()> {
    cases.retain(|case| case.is_find() && case.answer.is_none() && case.trouble.is_none());
    if cases.is_empty() {
        return Ok(());
    }
    // A question is a digest of the references and an input. One that failed is not asked again.
    let sources = problem.references().into_iter().flat_map(|file| problem.reference_source(&file));
    let texts: Vec<String> = sources.map(|source| source.text().into()).collect();
    let references = References::of(builder, problem);
    for case in cases {
        let question = text::digest(&(&texts, fs::read(case.input_path()?).ok()));
        if texts.is_empty() || problem.was_unanswered(&question) {
            continue;
        }
        let _progress = Progress::start(&format!("asking for the answer to {}", case.name));
        let author = &references.trusted()?.helper.name;
        let input = case.open_input(&builder.scratch)?;
        match references.answered(input, Patience::Long) {
            Ok(answered) => {
                let path = save(builder, problem, &case.name, &answered, author)?;
                console.say(&format!("made {path}.out; this answer comes from {author}"));
            }
            Err(error) => {
                problem.note_unanswered(&question);
                console.warn(&format!("the case {} still has no answer: {error}", case.name));
            }
        }
    }
    Ok(())
}

/// Gives the case's path, without an extension.
fn save(
    builder: &Builder,
    problem: &Problem,
    name: &str,
    case: &OpenCase,
    author: &str,
) -> Result<String> {
    let staged = StagedCase::from_find(Name::Exact(name.into()), name, case, &builder.scratch)?;
    let stored = store::store(problem, &[staged], &builder.scratch)?.remove(0);
    if stored.change != Change::None {
        problem.note_author(&stored.name, author);
    }
    if stored.name != name {
        bail!("the cases {name} and {} have the same input; delete one of the two", stored.name);
    }
    Ok(text::path(&problem.case_folder().join(name)))
}
