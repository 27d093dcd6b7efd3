//! `add`.

mod checks;
mod incoming;
mod wrong_page;

use std::slice;

use crate::commands::test_run::TestRun;
use crate::commands::{borrow, setting_up};
use crate::compile::Builder;
use crate::judging::verdict::Status;
use crate::report::{self, Console};
use crate::store::{self, Change, Name, StagedCase, Stored};
use crate::workspace::{Problem, Workspace, id};
use engine::basics::error::Result;
use engine::basics::text;
pub use incoming::Origin;

pub fn add(
    workspace: &Workspace,
    typed: Option<&str>,
    name: Option<&str>,
    origin: Origin,
) -> Result<Status> {
    let problem = &match typed {
        Some(typed) => workspace.problem_to_write_in(typed)?,
        None => report::saved_last(workspace.latest_problem()?),
    };
    if let Some(name) = name {
        id::check_case_name(name)?;
    }
    // Whatever is wrong with the compiler shows before the paste. But the paste may take long, and
    // `target/` may be deleted meanwhile, so nothing there is relied on across it.
    let paste = incoming::read_paste(problem, &origin, workspace.builder()?)?;
    if let Some(paste) = &paste {
        wrong_page::check(problem, &paste.stated, typed.is_some())?;
    }
    let builder = workspace.builder()?;
    let mut staged = incoming::stage(&origin, paste.as_ref(), &builder.scratch)?;
    match (name, &mut staged[..]) {
        (None, _) => {}
        (Some(name), [only]) => only.name = Name::Exact(name.into()),
        (Some(name), several) => {
            for (number, case) in (1..).zip(several) {
                case.name = Name::Preferred(format!("{name}-{number}"));
            }
        }
    }
    let problem = &borrow::for_one(&builder, problem, Console::Stdout);
    checks::warn_of_odd_inputs(problem, &staged)?;
    let by_spec = checks::warn_of_violations(problem, &staged);
    let by_validator = checks::validate(problem, &staged, &builder);
    for error in by_spec.err().into_iter().chain(by_validator.err()) {
        Console::Stderr.warn(&format!("the input was not checked\n{error}"));
    }
    checks::fill_in_answers(problem, &mut staged, &builder)?;
    let stored = store::store(problem, &staged, &builder.scratch)?;

    // The cases are stored, so whatever happens from here on, the status says so.
    let spec = paste.as_ref().and_then(|paste| setting_up::read_spec(problem, paste));
    if let Some(Err(error)) = spec.as_ref().map(|spec| setting_up::write_spec(problem, spec)) {
        report::error(&error);
    }
    let reported = match problem.untouched() {
        Some(untouched) => {
            let filled =
                setting_up::set_up(problem, &untouched, paste.as_ref(), spec.as_ref(), &stored);
            let (path, test) = (text::path(&problem.solution_path()), report::command(&["test"]));
            filled
                .map(|()| Console::Stdout.say(&format!("next: solve it in {path}, then `{test}`")))
        }
        None => show_and_judge(problem, &builder, &staged, stored),
    };
    if let Err(error) = reported {
        report::error(&error);
    }
    if let Some(paste) = &paste {
        setting_up::note_other_settings(problem, &paste.stated);
        setting_up::note_lack_of_checker(problem, &paste.stated);
    }
    Ok(Status::Passed)
}

fn show_and_judge(
    problem: &Problem,
    builder: &Builder,
    staged: &[StagedCase],
    stored: Vec<Stored>,
) -> Result<()> {
    report::stored::cases(&problem.case_folder(), staged, &stored)?;
    let new = stored.into_iter().filter(|case| case.change != Change::None);
    let new: Vec<String> = new.map(|case| case.name).collect();
    if !new.is_empty() {
        Console::Stdout.say("");
        TestRun::on(Console::Stdout).test(builder, slice::from_ref(problem), &new);
    }
    Ok(())
}
