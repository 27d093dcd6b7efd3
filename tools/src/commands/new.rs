//! `new`.

use std::path::PathBuf;

use crate::judging::verdict::Status;
use crate::report::{self, Console};
use crate::store::{self, StagedCase};
use crate::workspace::archive::{self, Entry};
use crate::workspace::header::Facts;
use crate::workspace::identity::Identity;
use crate::workspace::{Helper, Problem, Workspace, id, settings, templates};
use engine::basics::error::{Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::running::scratch::Scratch;

/// One that cannot be made does not stop the others.
pub fn new(workspace: &Workspace, ids_or_urls: &[String]) -> Result<Status> {
    let (mut status, mut made) = (Status::Passed, Vec::new());
    for id_or_url in ids_or_urls {
        match make(workspace, id_or_url) {
            Ok(problem) => made.push(problem),
            Err(error) => status = report::error(&error),
        }
    }
    if let Some(first) = made.first() {
        say_what_is_next(first, made.len() > 1);
    }
    Ok(status)
}

/// Starts a helper from its template.
pub fn helper(problem: &Problem, helper: Helper) -> Result<Status> {
    let (title, path) = (helper.title(), text::path(&problem.helper_path(helper)));
    if let Some(own) = problem.own_helper(helper)? {
        bail!("{} has its {title} already, so nothing was made; edit {}", problem.id, own.label());
    }
    if !templates::create_helper(problem, helper)? {
        bail!("{path} exists already, and was left as it is; fill it in");
    }
    Console::Stdout.say(&format!(
        "made {path}\nnext: write the {title} there; it is used as soon as its `todo!` is gone"
    ));
    Ok(Status::Passed)
}

fn make(workspace: &Workspace, id_or_url: &str) -> Result<Problem> {
    let (problem, mut facts, key) = match id::from_url(id_or_url) {
        Some(_) => {
            let identity = Identity { url: id_or_url, ..Identity::default() };
            let problem = identity.problem_in(workspace)?;
            let key = identity.key_to_keep(&problem);
            (problem, Facts { url: Some(id_or_url.into()), ..Facts::default() }, key)
        }
        None if id_or_url.contains("://") => bail!(
            "`{id_or_url}` is not a problem's page on BOJ, Programmers, AtCoder, Codeforces, \
             Kattis or CSES; give an id instead, as in boj_1000"
        ),
        None => (workspace.problem_to_create(id_or_url)?, Facts::default(), None),
    };
    let entry = archive_entry(&problem);
    if let Some(metadata) = entry.as_ref().map(Entry::metadata) {
        metadata.warnings.iter().for_each(|warning| Console::Stdout.warn(warning));
        facts = Facts { url: facts.url.or(metadata.facts.url), ..metadata.facts };
    }
    let (id, path) = (&problem.id, text::path(&problem.solution_path()));
    if problem.solution_path().exists() || !templates::create_solution(&problem, &facts, key)? {
        bail!(
            "{path} exists already, and was left as it is; `{}` adds cases",
            report::command(&["add", id])
        );
    }
    Console::Stdout.say(&format!("made {path} and {}/", text::path(&problem.case_folder())));
    if let Some(entry) = entry {
        store_samples(&problem, &entry).unwrap_or_else(|error| Console::Stdout.warn(&error.0));
    }
    if problem.site.prefix.is_empty() {
        let advice = match id.bytes().all(|byte| byte.is_ascii_digit()) {
            true => format!("did you mean boj_{id} or programmers_{id}?"),
            false => "an id with a site looks like boj_1000".into(),
        };
        Console::Stdout
            .say(&format!("note: the id {id} names no site, so no site's rules apply; {advice}"));
    }
    Ok(problem)
}

fn archive_entry(problem: &Problem) -> Option<Entry> {
    problem.number_on("boj")?;
    if !archive::is_set() {
        return None;
    }
    problem.workspace.archive_warnings().iter().for_each(|it| Console::Stdout.warn(it));
    let entry = problem.archive_entry();
    if entry.is_none() {
        Console::Stdout.say(&format!("note: the archive does not have {}", problem.id));
    }
    entry
}

fn store_samples(problem: &Problem, entry: &Entry) -> Result<()> {
    let scratch = Scratch::claim(&problem.workspace.cache())?;
    let stage = |(number, (input, answer)): (usize, (PathBuf, PathBuf))| {
        StagedCase::from_files(format!("sample-{number}"), &input, Some(&answer), &scratch)
    };
    let staged = (1..).zip(entry.samples()).map(stage).collect::<Result<Vec<_>>>()?;
    let stored = store::store(problem, &staged, &scratch)?;
    let (title, settings) = (problem.title().unwrap_or_default(), problem.settings_or_defaults());
    Console::Stdout.say(&format!(
        "from the archive: {}, `{}`, {title}",
        text::count(stored.len(), "sample"),
        settings::spell_limits(settings.time, settings.memory),
    ));
    Ok(())
}

fn say_what_is_next(problem: &Problem, is_one_of_several: bool) {
    let work = match problem.site.style {
        InputStyle::Stdin => "solve",
        InputStyle::Function => "solution",
    };
    // Once the solution has been saved, it is the one that a command with no id takes.
    let [test, copy] = ["test", "copy"].map(|verb| report::command(&[verb]));
    let add = match is_one_of_several {
        true => report::command(&["add", &problem.id]),
        false => report::command(&["add"]),
    };
    let width = text::width(&add).max(copy.len()) + 3;
    let [add, test, copy] = [add, test, copy].map(|command| text::pad(&command, width));
    let has_cases = problem.cases().is_ok_and(|cases| !cases.is_empty());
    let purpose = if has_cases { ", if you want its spec too" } else { "" };
    Console::Stdout.say(&format!(
        "next:\n  {add}paste the problem's page{purpose}\n  {test}judge it, once you have written `{work}`\n  \
         {copy}get the text to submit"
    ));
}
