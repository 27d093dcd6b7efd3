//! Arguments to a typed request.

mod arguments;
mod help;
mod syntax;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::commands::add::Origin;
use crate::commands::copy::Destination;
use crate::commands::spec::Wanted;
use crate::commands::test_run::TestRun;
use crate::error::{Error, Result, bail};
use crate::parallel;
use crate::report::{Console, Focus};
use crate::stress::search::Budget;
use arguments::Arguments;
pub use help::help;
use syntax::*;

const COMPANION_PORT: u16 = 10043;
const STRESS_TIME: Duration = Duration::from_secs(10);

/// With none, the solution that was saved last is meant.
type Id = Option<String>;

/// What the user asked for.
pub enum Action {
    Help,
    Version,
    TestAll { filter: String, run: TestRun },
    Test { id: Id, cases: Vec<String>, source: Option<PathBuf>, watch: bool, run: TestRun },
    Run { id: Id, case: Option<String> },
    New { ids_or_urls: Vec<String> },
    Add { id: Id, name: Option<String>, origin: Origin },
    Listen { port: u16 },
    Spec { id: Id, wanted: Option<Wanted> },
    Stress { id: Id, seed: Option<u64>, budget: Budget, against: Option<PathBuf> },
    Copy { id: Id, destination: Destination, force: bool },
}

pub fn parse(raw: impl Iterator<Item = OsString>) -> Result<Action> {
    let not_text =
        |raw: OsString| Error(format!("`{}` is not valid Unicode; rename it", raw.display()));
    let words = raw.map(|raw| raw.into_string().map_err(not_text)).collect::<Result<Vec<_>>>()?;
    let Some((name, rest)) = words.split_first() else { return Ok(Action::Help) };
    if name == "help" || words.iter().any(|word| word == "--help" || word == "-h") {
        return Ok(Action::Help);
    }
    if name == "--version" || name == "-V" {
        return Ok(Action::Version);
    }
    let syntax = Syntax::named(name)?;
    let mut arguments = Arguments::sort(syntax, rest)?;
    let action = action(syntax.verb, &mut arguments)?;
    if let Some(extra) = arguments.word() {
        bail!("`{name}` has no use for `{extra}`; see `help`");
    }
    Ok(action)
}

fn action(verb: Verb, arguments: &mut Arguments) -> Result<Action> {
    Ok(match verb {
        Verb::TestAll => Action::TestAll {
            filter: arguments.remaining_words().join(" "),
            run: test_run(arguments)?,
        },
        Verb::Test => Action::Test {
            id: arguments.id()?,
            cases: arguments.remaining_words(),
            source: arguments.path(SOURCE),
            watch: arguments.has(WATCH),
            run: test_run(arguments)?,
        },
        Verb::Run => Action::Run { id: arguments.id()?, case: arguments.word() },
        Verb::New => Action::New { ids_or_urls: arguments.ids()? },
        Verb::Add => {
            Action::Add { id: arguments.id()?, name: arguments.word(), origin: origin(arguments)? }
        }
        Verb::Listen => {
            let port = arguments.number(PORT, "a port from 0 to 65535")?;
            Action::Listen { port: port.unwrap_or(COMPANION_PORT) }
        }
        Verb::Spec => {
            let (seed, is_largest) = (seed(arguments, INPUT_SEED)?, arguments.has(LARGEST));
            let wanted = seed.or(is_largest.then_some(0)).map(|seed| Wanted { seed, is_largest });
            Action::Spec { id: arguments.id()?, wanted }
        }
        Verb::Stress => Action::Stress {
            id: arguments.id()?,
            seed: seed(arguments, SEED)?,
            budget: budget(arguments)?,
            against: arguments.path(AGAINST),
        },
        Verb::Copy => Action::Copy {
            id: arguments.id()?,
            destination: destination(arguments)?,
            force: arguments.has(FORCE),
        },
    })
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
        None => rounds.is_none().then_some(STRESS_TIME),
        Some(value) => match value.parse() {
            Ok(seconds @ 0.001..1e9) => Some(Duration::from_secs_f64(seconds)),
            _ => bail!("{SECONDS} takes a number above 0, not `{value}`"),
        },
    };
    Ok(Budget { rounds, time })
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
