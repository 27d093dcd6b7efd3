//! `judge`: a local judge for single-file Rust solutions. `docs/code.md` maps the modules.

mod cli;
mod clipboard;
mod commands;
mod compile;
mod draft;
mod error;
mod http;
mod input_style;
mod json;
mod judging;
mod parallel;
mod process;
mod random;
mod report;
mod rust;
mod samples;
mod scratch;
mod spec;
mod store;
mod stress;
mod submission;
mod text;
mod units;
mod workspace;

use std::process::ExitCode;

use cli::Action;
use error::Result;
use judging::verdict::Status;
use report::Console;
use workspace::{Problem, Workspace};

fn main() -> ExitCode {
    process::prepare();
    let outcome = cli::parse(std::env::args_os().skip(1)).and_then(dispatch);
    let status = outcome.and_then(|status| report::check_writes().map(|()| status));
    ExitCode::from(status.unwrap_or_else(|error| report::error(&error)) as u8)
}

fn dispatch(action: Action) -> Result<Status> {
    use commands::{add, copy, listen, new, run, spec, stress, test};
    let show = |text: &str| {
        Console::Stdout.say(text);
        Ok(Status::Passed)
    };
    match action {
        Action::Help => show(&cli::help()),
        Action::Version => show(concat!("judge ", env!("CARGO_PKG_VERSION"))),
        Action::TestAll { filter, run } => test::all(&Workspace::find()?, &filter, run),
        Action::Test { id, cases, source, watch, run } => {
            let problem = problem(id.as_deref())?.with_substitute(source.as_deref())?;
            match watch {
                true => test::watch(problem, id.is_none(), &cases, run),
                false => test::one(&problem, &cases, run),
            }
        }
        Action::Run { id, case } => run::run(&problem(id.as_deref())?, case.as_deref()),
        Action::New { ids_or_urls } => new::new(&Workspace::find()?, &ids_or_urls),
        Action::Add { id, name, origin } => {
            add::add(&Workspace::find()?, id.as_deref(), name.as_deref(), origin)
        }
        Action::Listen { port } => listen::listen(&Workspace::find()?, port),
        Action::Spec { id, wanted } => spec::spec(&problem(id.as_deref())?, wanted),
        Action::Stress { id, seed, budget, against } => {
            let problem = problem(id.as_deref())?.with_brute_force(against.as_deref())?;
            stress::stress(&problem, seed, budget)
        }
        Action::Copy { id, destination, force } => {
            copy::copy(&problem(id.as_deref())?, destination, force)
        }
    }
}

fn problem(id: Option<&str>) -> Result<Problem> {
    let workspace = Workspace::find()?;
    match id {
        Some(id) => workspace.problem(id),
        None => workspace.latest_problem().inspect(report::latest_problem),
    }
}
