//! Reads the arguments, and starts the command that they name.

mod arguments;
mod help;
mod syntax;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::commands::add::{Origin, add};
use crate::commands::copy::{Destination, copy};
use crate::commands::test_run::TestRun;
use crate::commands::{listen, new, run, spec, stress, test};
use crate::judging::verdict::Status;
use crate::report::{self, Console, Focus};
use crate::search::plan::Budget;
use crate::workspace::{Helper, Problem, Workspace};
use arguments::Arguments;
use engine::basics::error::{Error, Result, bail};
use engine::basics::parallel;
use syntax::*;

const COMPANION_PORT: u16 = 10043;

pub fn run(raw: impl Iterator<Item = OsString>) -> Result<Status> {
    let not_text =
        |raw: OsString| Error(format!("`{}` is not valid Unicode; rename it", raw.display()));
    let words = raw.map(|raw| raw.into_string().map_err(not_text)).collect::<Result<Vec<_>>>()?;
    let name = words.first().map_or("help", String::as_str);
    if name == "help" || words.iter().any(|word| word == "--help" || word == "-h") {
        let command = words.iter().find_map(|word| Syntax::named(word).ok());
        Console::Stdout.say(&command.map_or_else(help::for_all, help::for_one));
    } else if name == "--version" || name == "-V" {
        Console::Stdout.say(concat!("judge ", env!("CARGO_PKG_VERSION")));
    } else {
        let syntax = Syntax::named(name)?;
        return dispatch(syntax.verb, &Arguments::sort(syntax, &words[1..])?);
    }
    Ok(Status::Passed)
}

/// Each command reads its options first, so that a mistake in them is told in any folder.
fn dispatch(verb: Verb, arguments: &Arguments) -> Result<Status> {
    let after_id = arguments.words.get(1..).unwrap_or_default();
    let case = after_id.first().map(String::as_str);
    match verb {
        Verb::TestAll => {
            let run = test_run(arguments)?;
            test::all(&Workspace::find()?, &arguments.words.join(" "), run)
        }
        Verb::Test => {
            let run = test_run(arguments)?;
            let mut problem = problem(arguments)?.with_debug(arguments.has(DEBUG));
            problem.substitute = arguments.absolute_path(SOURCE)?;
            match arguments.has(WATCH) {
                true => test::watch(problem, arguments.words.is_empty(), after_id, run),
                false => test::one(&problem, after_id, run),
            }
        }
        Verb::Run => run::run(&problem(arguments)?.with_debug(arguments.has(DEBUG)), case),
        Verb::New => {
            let Some(helper) = arguments.value(HELPER).map(Helper::named).transpose()? else {
                let ids_or_urls = arguments.ids()?;
                return new::new(&Workspace::find()?, ids_or_urls);
            };
            match arguments.id()? {
                _ if !after_id.is_empty() => bail!("{HELPER} is for one problem; give one id"),
                Some(id) => new::helper(&Workspace::find()?.problem_to_write_in(id)?, helper),
                None => new::helper(&problem(arguments)?, helper),
            }
        }
        Verb::Add => {
            let (id, origin) = (arguments.id()?, origin(arguments)?);
            add(&Workspace::find()?, id, case, origin)
        }
        Verb::Listen => {
            let port = arguments.number(PORT, "a port from 0 to 65535")?;
            listen::listen(&Workspace::find()?, port.unwrap_or(COMPANION_PORT))
        }
        Verb::Spec => {
            let (seed, is_largest) = (seed(arguments, INPUT_SEED)?, arguments.has(LARGEST));
            spec::spec(&problem(arguments)?, seed.or(is_largest.then_some(0)), is_largest)
        }
        Verb::Stress => {
            let (seed, budget) = (seed(arguments, SEED)?, budget(arguments)?);
            let mut problem = problem(arguments)?;
            problem.against = arguments.absolute_path(AGAINST)?;
            stress::stress(&problem, seed, budget)
        }
        Verb::Copy => {
            let destination = destination(arguments)?;
            copy(&problem(arguments)?, destination, arguments.has(FORCE))
        }
    }
}

/// With no id, the solution that was saved last is meant.
fn problem(arguments: &Arguments) -> Result<Problem> {
    match arguments.id()? {
        Some(id) => Workspace::find()?.problem(id),
        None => Workspace::find()?.latest_problem().map(report::saved_last),
    }
}

fn test_run(arguments: &Arguments) -> Result<TestRun> {
    let jobs = count(arguments, JOBS)?.unwrap_or_else(parallel::cores);
    Ok(TestRun { console: Console::Stdout, json: arguments.has(JSON), jobs, focus: Focus::Cases })
}

fn origin(arguments: &Arguments) -> Result<Origin> {
    let output = arguments.path(OUTPUT);
    Ok(match (arguments.path(INPUT), arguments.path(FROM), arguments.has(CLIPBOARD)) {
        (Some(input), None, false) => Origin::Files { input, output },
        (None, ..) if output.is_some() => bail!("{OUTPUT} needs {INPUT}"),
        (None, Some(folder), false) => Origin::Folder(folder),
        (None, None, true) => Origin::Clipboard,
        (None, None, false) => Origin::Stdin,
        _ => bail!("give only one of {INPUT}, {FROM} and {CLIPBOARD}"),
    })
}

fn budget(arguments: &Arguments) -> Result<Budget> {
    let rounds = count(arguments, ROUNDS)?;
    let time = match arguments.value(SECONDS) {
        None if rounds.is_none() => return Ok(Budget::Usual),
        None => None,
        Some(value) => match value.parse() {
            Ok(seconds @ 0.001..1e9) => Some(Duration::from_secs_f64(seconds)),
            _ => bail!("{SECONDS} takes a number above 0, not `{value}`"),
        },
    };
    Ok(Budget::Given { rounds, time })
}

fn destination(arguments: &Arguments) -> Result<Destination> {
    Ok(match (arguments.has(PRINT), arguments.path(TO)) {
        (false, None) => Destination::Clipboard,
        (false, Some(file)) => Destination::File(file),
        (true, None) => Destination::Stdout,
        (true, Some(_)) => bail!("give only one of {PRINT} and {TO}"),
    })
}

fn count(arguments: &Arguments, flag: Flag) -> Result<Option<usize>> {
    Ok(arguments.number::<NonZeroUsize>(flag, "a whole number, 1 or more")?.map(usize::from))
}

fn seed(arguments: &Arguments, flag: Flag) -> Result<Option<u64>> {
    arguments.number(flag, "a whole number, 0 or more")
}
