//! `new`.

use std::fs;
use std::path::Path;

use crate::commands::setting_up;
use crate::judging::verdict::Status;
use crate::page::paste::{self, Paste, Sample};
use crate::report::{self, Console};
use crate::store::{self, StagedCase};
use crate::workspace::header::Facts;
use crate::workspace::identity::Identity;
use crate::workspace::{Helper, Problem, Workspace, archive, id, spec_file, templates};
use engine::basics::error::{At, Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::running::scratch::Scratch;

/// One that cannot be made does not stop the others.
pub fn new(workspace: &Workspace, ids_or_urls: &[String]) -> Result<Status> {
    workspace.archive_warnings().iter().for_each(|warning| Console::Stdout.warn(warning));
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
        None if id_or_url.parse::<u32>().is_ok() => {
            (with_site(workspace, id_or_url)?, Facts::default(), None)
        }
        None => (workspace.problem_to_create(id_or_url)?, Facts::default(), None),
    };
    if let Some(metadata) = problem.archive_entry().map(|entry| entry.metadata()) {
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
    if problem.is_archived() {
        set_up_from_archive(&problem).unwrap_or_else(|error| Console::Stdout.warn(&error.0));
    } else if archive::is_set() && problem.may_be_archived() {
        Console::Stdout.say(&format!("note: the archive does not have {id}"));
    } else if problem.site.prefix.is_empty() {
        Console::Stdout.say(&format!(
            "note: the id {id} names no site, so no site's rules apply; an id with a site looks like boj_1000"
        ));
    }
    Ok(problem)
}

/// A number alone is enough if the archives have it for only one site.
fn with_site(workspace: &Workspace, number: &str) -> Result<Problem> {
    let [boj, programmers] = ["boj", "programmers"].map(|site| format!("{site}_{number}"));
    let mut problems =
        vec![workspace.problem_to_create(&boj)?, workspace.problem_to_create(&programmers)?];
    problems.retain(Problem::is_archived);
    if problems.len() != 1 {
        bail!("{number} names no site, so nothing was made; did you mean {boj} or {programmers}?");
    }
    Ok(problems.remove(0))
}

/// Does what a paste of the page would do.
fn set_up_from_archive(problem: &Problem) -> Result<()> {
    let page = archived_page(problem)?;
    let scratch = Scratch::claim(&problem.workspace.cache())?;
    let stage = |sample| StagedCase::from_sample(sample, &scratch);
    let staged = page.samples.iter().map(stage).collect::<Result<Vec<_>>>()?;
    let stored = store::store(problem, &staged, &scratch)?;

    // A README of BOJ lacks the page's section of limits. A spec with a `?` from it would only
    // stand in the way of the one that a paste gives.
    let mut spec = setting_up::read_spec(problem, &page);
    if problem.site.style == InputStyle::Stdin {
        spec = spec.filter(|spec| !spec.tree.to_string().lines().any(spec_file::has_hole));
    }
    if let Some(spec) = &spec {
        setting_up::write_spec(problem, spec)?;
    }
    if let Some(untouched) = problem.untouched() {
        setting_up::set_up(problem, &untouched, Some(&page), spec.as_ref(), &stored)?;
    }
    setting_up::note_lack_of_checker(problem, &page.stated);
    Ok(())
}

/// For BOJ, one archive has the statement and another the samples.
fn archived_page(problem: &Problem) -> Result<Paste> {
    let read = |path: &Path| fs::read(path).at("read", path);
    let mut pages = problem.archived_pages().into_iter().map(|path| read(&path));
    if problem.site.style == InputStyle::Function {
        let parse = |page: Vec<u8>| setting_up::read_page(problem, |it| paste::parse(&page, it));
        let mut first_error = None;
        for page in pages {
            match page.and_then(parse) {
                Ok(paste) if !paste.stated.parameters.is_empty() => return Ok(paste),
                odd => first_error = first_error.or(odd.err()),
            }
        }
        let cause =
            first_error.as_ref().map_or("it has no table of examples", |it| it.first_line());
        bail!("the archive's statement gives no samples: {cause}");
    }
    let mut page =
        pages.find_map(|page| paste::parse_without_samples(&page.ok()?)).unwrap_or_default();
    let samples = problem.archive_entry().map(|entry| entry.samples()).unwrap_or_default();
    for (number, (input, answer)) in (1..).zip(samples) {
        let text =
            |path: &Path| text::clean_bytes(&read(path)?).at("read", path).map(|(text, _)| text);
        page.samples.push(Sample {
            official: Some(number),
            input: text(&input)?,
            output: Some(text(&answer)?),
        });
    }
    Ok(page)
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
    let mut steps = String::from("next:\n");
    if !problem.spec_path().exists() {
        let purpose = if has_cases { ", if you want its spec too" } else { "" };
        steps += &format!("  {add}paste the problem's page{purpose}\n");
    }
    Console::Stdout.say(&format!(
        "{steps}  {test}judge it, once you have written `{work}`\n  {copy}get the text to submit"
    ));
}
