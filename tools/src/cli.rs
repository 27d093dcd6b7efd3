//! Arguments to a typed command.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::commands::add::Origin;
use crate::commands::copy::Destination;
use crate::commands::test::Options;
use crate::error::{Error, Result, bail};
use crate::stress::Budget;
use crate::{parallel, text};

pub const HELP: &str = include_str!("help.txt");

/// Each command with its options. Those that end in `=` take a value.
const COMMANDS: [(&str, &[&str]); 8] = [
    ("test-all", &["--json", "--jobs="]),
    ("test", &["--json", "--jobs=", "--source=", "--watch"]),
    ("run", &[]),
    ("new", &[]),
    ("add", &["--input=", "--output=", "--from=", "--clipboard"]),
    ("listen", &["--port="]),
    ("stress", &["--seed=", "--rounds=", "--seconds="]),
    ("copy", &["--print", "--to=", "--force"]),
];
const COMPANION_PORT: u16 = 10043;
const STRESS_TIME: Duration = Duration::from_secs(10);

pub enum Command {
    Help,
    Version,
    TestAll(Options),
    Test { id: String, cases: Vec<String>, source: Option<PathBuf>, watch: bool, options: Options },
    Run { id: String, case: Option<String> },
    New { id_or_url: String },
    Add { id: String, name: Option<String>, origin: Origin },
    Listen { port: u16 },
    Stress { id: String, seed: Option<u64>, budget: Budget },
    Copy { id: String, destination: Destination, force: bool },
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Command> {
    let not_text =
        |raw: OsString| Error(format!("`{}` is not valid Unicode; rename it", raw.display()));
    let words = arguments.map(|raw| raw.into_string().map_err(not_text));
    let words = words.collect::<Result<Vec<_>>>()?;
    let Some((name, rest)) = words.split_first() else { return Ok(Command::Help) };
    if name == "help" || words.iter().any(|word| word == "--help" || word == "-h") {
        return Ok(Command::Help);
    }
    if name == "--version" || name == "-V" {
        return Ok(Command::Version);
    }
    let mut given = Given::sort(name, rest)?;
    let command = given.command()?;
    if let Some(extra) = given.words.front() {
        bail!("`{name}` has no use for `{extra}`; see `help`");
    }
    Ok(command)
}

struct Given<'a> {
    name: &'a str,
    words: VecDeque<String>,
    options: Vec<(&'a str, &'a str)>,
}

impl<'a> Given<'a> {
    /// Sorts a command's arguments into options and plain words.
    fn sort(name: &'a str, arguments: &'a [String]) -> Result<Self> {
        let Some((_, known)) = COMMANDS.iter().find(|(known, _)| *known == name) else {
            let names =
                COMMANDS.iter().map(|(name, _)| *name).chain(["help", "--help", "--version"]);
            bail!("no command `{name}`{}", text::did_you_mean(name, names))
        };
        let mut given = Self { name, words: VecDeque::new(), options: Vec::new() };
        let mut arguments = arguments.iter();
        while let Some(word) = arguments.next() {
            if word == "--" {
                given.words.extend(arguments.by_ref().cloned());
            } else if !word.starts_with('-') {
                given.words.push_back(word.clone());
            } else {
                let (option, attached) =
                    word.split_once('=').map_or((&**word, None), |(a, b)| (a, Some(b)));
                let names = || known.iter().map(|known| known.trim_end_matches('='));
                let Some(index) = names().position(|known| known == option) else {
                    bail!(
                        "`{name}` has no option `{option}`{}",
                        text::did_you_mean(option, names())
                    )
                };
                let mut next =
                    || arguments.next().map(String::as_str).filter(|next| !next.starts_with("--"));
                let value = match (known[index].ends_with('='), attached) {
                    (true, _) => attached
                        .or_else(&mut next)
                        .ok_or(Error(format!("`{option}` needs a value")))?,
                    (false, None) => "",
                    (false, Some(_)) => bail!("`{option}` takes no value"),
                };
                if given.has(option) {
                    bail!("`{option}` is given twice; keep one");
                }
                given.options.push((option, value));
            }
        }
        Ok(given)
    }

    fn command(&mut self) -> Result<Command> {
        Ok(match self.name {
            "test-all" => Command::TestAll(self.test_options()?),
            "test" => Command::Test {
                id: self.id()?,
                cases: self.words.drain(..).collect(),
                source: self.path("--source"),
                watch: self.has("--watch"),
                options: self.test_options()?,
            },
            "run" => Command::Run { id: self.id()?, case: self.words.pop_front() },
            "new" => Command::New { id_or_url: self.id()? },
            "add" => Command::Add {
                id: self.id()?,
                name: self.words.pop_front(),
                origin: self.origin()?,
            },
            "listen" => {
                let port = self.number("--port", "a port from 0 to 65535")?;
                Command::Listen { port: port.unwrap_or(COMPANION_PORT) }
            }
            "stress" => Command::Stress {
                id: self.id()?,
                seed: self.number("--seed", "a whole number, 0 or more")?,
                budget: self.budget()?,
            },
            "copy" => Command::Copy {
                id: self.id()?,
                destination: self.destination()?,
                force: self.has("--force"),
            },
            _ => unreachable!("`sort` lets only these commands through"),
        })
    }

    fn test_options(&self) -> Result<Options> {
        let jobs = self.count::<NonZeroUsize>("--jobs")?;
        Ok(Options {
            json: self.has("--json"),
            jobs: jobs.map_or_else(parallel::cores, usize::from),
        })
    }

    fn origin(&self) -> Result<Origin> {
        let output = self.path("--output");
        Ok(match (self.path("--input"), self.path("--from"), self.has("--clipboard")) {
            (Some(input), None, false) => Origin::Files { input, output },
            (None, ..) if output.is_some() => bail!("`--output` needs `--input`"),
            (None, Some(folder), false) => Origin::Folder(folder),
            (None, None, true) => Origin::Clipboard,
            (None, None, false) => Origin::Stdin,
            _ => bail!("give only one of `--input`, `--from` and `--clipboard`"),
        })
    }

    fn budget(&self) -> Result<Budget> {
        let rounds = self.count::<NonZeroUsize>("--rounds")?.map(usize::from);
        let time = self.value("--seconds").map(|value| {
            let time = value.parse().ok().filter(|seconds| (0.001..1e9).contains(seconds));
            time.map(Duration::from_secs_f64)
                .ok_or(Error(format!("`--seconds` takes a number above 0, not `{value}`")))
        });
        let time = time.transpose()?;
        Ok(Budget { rounds, time: time.or(rounds.is_none().then_some(STRESS_TIME)) })
    }

    fn destination(&self) -> Result<Destination> {
        Ok(match (self.has("--print"), self.path("--to")) {
            (false, None) => Destination::Clipboard,
            (false, Some(file)) => Destination::File(file),
            (true, None) => Destination::Stdout,
            (true, Some(_)) => bail!("give only one of `--print` and `--to`"),
        })
    }

    fn id(&mut self) -> Result<String> {
        let id = self.words.pop_front().filter(|id| !id.is_empty());
        id.ok_or_else(|| {
            Error(format!("`{0}` needs a problem's id, as in `{0} boj_1000`", self.name))
        })
    }

    fn value(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| *name == option).map(|(_, value)| *value)
    }

    fn has(&self, option: &str) -> bool {
        self.value(option).is_some()
    }

    fn path(&self, option: &str) -> Option<PathBuf> {
        self.value(option).map(PathBuf::from)
    }

    fn count<T: FromStr>(&self, option: &str) -> Result<Option<T>> {
        self.number(option, "a whole number, 1 or more")
    }

    fn number<T: FromStr>(&self, option: &str, kind: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.parse().map_err(|_| Error(format!("`{option}` takes {kind}, not `{value}`")))
        };
        self.value(option).map(parse).transpose()
    }
}
