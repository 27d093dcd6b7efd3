//! Gives problems the helpers that they lack: a remembered `--against`, and the archive's files.
//! What cannot be used gets one line, and is left out.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::slice;

use crate::compile::Builder;
use crate::judging::helper::HelperProgram;
use crate::report::{Console, Line, Progress, Style};
use crate::workspace::archive::{self, Borrowed};
use crate::workspace::{Helper, Problem};
use engine::basics::error::Error;
use engine::basics::{parallel, text};

pub const FOR_JUDGING: &[Helper] = &[Helper::Checker];
pub const FOR_ANSWERING: &[Helper] = &[Helper::Brute, Helper::Checker, Helper::Validator];
pub const FOR_SEARCHING: &[Helper] =
    &[Helper::Brute, Helper::Checker, Helper::Validator, Helper::Generator];

/// One helper that a problem lacks. The first of the files that builds is taken.
struct Need {
    problem: usize,
    helper: Helper,
    files: Vec<PathBuf>,
}

pub fn for_one(
    builder: &Builder,
    problem: &Problem,
    kinds: &[Helper],
    console: Console,
) -> Problem {
    let mut problem = problem.clone();
    if kinds.contains(&Helper::Brute) {
        recall_against(&mut problem, console);
    }
    for_all(builder, slice::from_mut(&mut problem), kinds, console);
    problem
}

pub fn for_all(builder: &Builder, problems: &mut [Problem], kinds: &[Helper], console: Console) {
    let mut needs = Vec::new();
    for (index, problem) in problems.iter_mut().enumerate() {
        let entry = match problem.archive_entry() {
            Ok(Some(entry)) => entry,
            Ok(None) => continue,
            Err(error) => return console.warn(&error.0),
        };
        for &helper in kinds.iter().filter(|&&helper| lacks(problem, helper)) {
            let files = entry.programs(helper);
            let choices = if helper == Helper::Generator { 1 } else { files.len().max(1) };
            let need = |files: &[PathBuf]| Need { problem: index, helper, files: files.into() };
            needs.extend(files.chunks(choices).map(need));
        }
        problem.borrowed = Some(Borrowed { entry, programs: Vec::new() });
    }
    let built = build(builder, problems, &needs, console);
    for (need, file) in needs.iter().zip(built) {
        if let Some(borrowed) = &mut problems[need.problem].borrowed {
            borrowed.programs.extend(file.map(|file| (need.helper, file)));
        }
    }
    for problem in problems.iter_mut().filter(|problem| problem.borrowed.is_some()) {
        drop_reference_without_checker(problem, console);
        show(problem, kinds.contains(&Helper::Generator), console);
    }
}

/// For a search that has no reference.
pub fn mention_archive(problem: &Problem, console: Console) {
    if problem.boj_number().is_some() && archive::named_folder().is_none() {
        console.say(&format!(
            "note: testcase.ac's archive has a reference and inputs for most BOJ problems; see {} in docs/archive.md",
            archive::VARIABLE
        ));
    }
}

fn recall_against(problem: &mut Problem, console: Console) {
    let is_open = problem.against.is_none() && !problem.has(Helper::Interactor);
    let Some(file) = problem.remembered_against().filter(|_| is_open) else { return };
    let (name, note) = (text::path(&file), text::path(&problem.against_note()));
    if file.is_file() {
        console.say(&format!(
            "the brute force is {name}, from `--against`; to forget it, delete {note}"
        ));
        problem.against = Some(file);
    } else {
        console.warn(&format!("{name}, from `--against`, is gone; to forget it, delete {note}"));
    }
}

/// An interactor leaves no use for the archive's reference and checker.
fn lacks(problem: &Problem, helper: Helper) -> bool {
    let judges_answers = matches!(helper, Helper::Brute | Helper::Checker);
    !(problem.has(helper) || judges_answers && problem.has(Helper::Interactor))
}

/// The file that meets each need.
fn build(
    builder: &Builder,
    problems: &[Problem],
    needs: &[Need],
    console: Console,
) -> Vec<Option<PathBuf>> {
    let meet = |index: usize| {
        let Need { problem, helper, files } = &needs[index];
        let problem = &problems[*problem];
        let mut first_error = None;
        for file in files {
            match HelperProgram::borrow(builder, problem, *helper, file) {
                Ok(_) => return Ok(file.clone()),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.expect("a need has a file"))
    };
    let words = |done| format!("building the archive's programs {done}/{}", needs.len());
    let (progress, mut built) = (Progress::start(&words(0)), Vec::new());
    parallel::in_order(parallel::cores(), needs.len(), meet, |index, file| {
        if let Err(Error(cause)) = &file {
            // The rest of a compiler's message would show the source.
            let (id, cause) = (&problems[needs[index].problem].id, cause.lines().next());
            console.warn(&format!("{id} does without a file: {}", cause.unwrap_or_default()));
        }
        built.push(file.ok());
        progress.set(words(built.len()));
        ControlFlow::Continue(())
    });
    built
}

/// Where several answers are right, a bare comparison with the reference would blame right ones.
fn drop_reference_without_checker(problem: &mut Problem, console: Console) {
    let is_bare = !problem.has(Helper::Checker)
        && problem.settings_or_defaults().comparison.tolerance.is_none();
    let Some(Borrowed { entry, programs }) = &mut problem.borrowed else { return };
    let Some(reference) = programs.iter().position(|(helper, _)| *helper == Helper::Brute) else {
        return;
    };
    let lists_checker = !entry.programs(Helper::Checker).is_empty();
    if is_bare && (lists_checker || entry.metadata().has_several_answers) {
        programs.remove(reference);
        console.warn("the archive's reference is not used: several answers are right, and there is no checker");
    }
}

fn show(problem: &Problem, with_inputs: bool, console: Console) {
    let Some(Borrowed { entry, programs }) = &problem.borrowed else { return };
    let mut names: Vec<_> = programs.iter().map(|(_, file)| archive::file_name(file)).collect();
    let fixed = entry.fixed_inputs().len();
    names.extend((with_inputs && fixed > 0).then(|| text::count(fixed, "fixed input")));
    if !names.is_empty() {
        let words = format!("{} takes from the archive: {}", problem.id, names.join(", "));
        console.print(&[Line::new(Style::Dim, words)]);
    }
}
