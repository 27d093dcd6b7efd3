//! Every command and option, declared once. Parsing, help and "did you mean" all read this.

use std::fmt;

use engine::basics::error::{Result, bail};
use engine::basics::text;

#[derive(Clone, Copy)]
pub enum Verb {
    TestAll,
    Test,
    Run,
    New,
    Add,
    Listen,
    Spec,
    Stress,
    Copy,
}

impl Verb {
    /// How many plain words may follow it.
    pub fn max_words(self) -> usize {
        match self {
            Self::Listen => 0,
            Self::Spec | Self::Stress | Self::Copy => 1,
            Self::Run | Self::Add => 2,
            Self::TestAll | Self::Test | Self::New => usize::MAX,
        }
    }
}

/// How one command is typed.
pub struct Syntax {
    pub verb: Verb,
    pub name: &'static str,
    pub words: &'static str,
    pub about: &'static str,
    pub flags: &'static [Flag],
}

/// An option, such as `--jobs N`.
#[derive(Clone, Copy, PartialEq)]
pub struct Flag {
    pub name: &'static str,
    /// What help calls its value, if it takes one.
    pub value: Option<&'static str>,
    pub about: &'static str,
}

pub const JSON: Flag = switch("--json", "print one JSON object a line");
pub const JOBS: Flag = valued("--jobs", "N", "run N cases at once (default: one a core)");
pub const SOURCE: Flag = valued("--source", "FILE", "judge this file instead of the solution");
pub const WATCH: Flag = switch("--watch", "judge again at every save");
pub const DEBUG: Flag = switch("--debug", "turn on debug checks, warnings and a backtrace");
pub const HELPER: Flag =
    valued("--helper", "KIND", "start a helper instead: brute, gen, check, interact or valid");
pub const CLIPBOARD: Flag = switch("--clipboard", "take the paste from the clipboard");
pub const INPUT: Flag = valued("--input", "FILE", "take one input from a file");
pub const OUTPUT: Flag = valued("--output", "FILE", "take its expected output from a file");
pub const FROM: Flag = valued("--from", "DIR", "take every case in another tool's folder");
pub const PORT: Flag = valued("--port", "N", "listen on this port (default: 10043)");
pub const SEED: Flag = valued("--seed", "N", "repeat a run");
pub const INPUT_SEED: Flag = valued("--seed", "N", "print one input, and nothing else");
pub const LARGEST: Flag = switch("--largest", "print one at the limits");
pub const ROUNDS: Flag = valued("--rounds", "N", "stop after N inputs");
pub const SECONDS: Flag =
    valued("--seconds", "N", "stop after N seconds (default: 10, unless --rounds is given)");
pub const AGAINST: Flag =
    valued("--against", "FILE", "use this file as the brute force, now and later");
pub const PRINT: Flag = switch("--print", "send the text to standard output instead");
pub const TO: Flag = valued("--to", "FILE", "write the text to a file instead");
pub const FORCE: Flag = switch("--force", "copy the text even if a check fails");

pub const COMMANDS: &[Syntax] = &[
    Syntax {
        verb: Verb::TestAll,
        name: "test-all",
        words: "[text]",
        about: "judge every problem, or those with this text in the id or title",
        flags: &[JSON, JOBS],
    },
    Syntax {
        verb: Verb::Test,
        name: "test",
        words: "[id [case...]]",
        about: "judge one problem; one case is shown in full",
        flags: &[JSON, JOBS, SOURCE, WATCH, DEBUG],
    },
    Syntax {
        verb: Verb::Run,
        name: "run",
        words: "[id [case]]",
        about: "run the solution on a case or on standard input, unjudged",
        flags: &[DEBUG],
    },
    Syntax {
        verb: Verb::New,
        name: "new",
        words: "<id | URL>...",
        about: "make the solution file and its case folder",
        flags: &[HELPER],
    },
    Syntax {
        verb: Verb::Add,
        name: "add",
        words: "[id [name]]",
        about: "add cases: paste a page, a table, or input --- output",
        flags: &[CLIPBOARD, INPUT, OUTPUT, FROM],
    },
    Syntax {
        verb: Verb::Listen,
        name: "listen",
        words: "",
        about: "take problems from Competitive Companion",
        flags: &[PORT],
    },
    Syntax {
        verb: Verb::Spec,
        name: "spec",
        words: "[id]",
        about: "draft the input spec, or check the cases against it",
        flags: &[INPUT_SEED, LARGEST],
    },
    Syntax {
        verb: Verb::Stress,
        name: "stress",
        words: "[id]",
        about: "look for a counterexample, shrink it, save it as a case",
        flags: &[SEED, ROUNDS, SECONDS, AGAINST],
    },
    Syntax {
        verb: Verb::Copy,
        name: "copy",
        words: "[id]",
        about: "check the solution, then put the text to paste on the clipboard",
        flags: &[PRINT, TO, FORCE],
    },
];

const fn switch(name: &'static str, about: &'static str) -> Flag {
    Flag { name, value: None, about }
}

const fn valued(name: &'static str, value: &'static str, about: &'static str) -> Flag {
    Flag { name, value: Some(value), about }
}

impl Syntax {
    pub fn named(typed: &str) -> Result<&'static Self> {
        let Some(syntax) = COMMANDS.iter().find(|syntax| syntax.name == typed) else {
            let names = COMMANDS.iter().map(|syntax| syntax.name);
            let guess = text::did_you_mean(typed, names.chain(["help", "--help", "--version"]));
            bail!("no command `{typed}`{guess}")
        };
        Ok(syntax)
    }

    pub fn flag(&self, typed: &str) -> Result<Flag> {
        let Some(&flag) = self.flags.iter().find(|flag| flag.name == typed) else {
            let guess = text::did_you_mean(typed, self.flags.iter().map(|flag| flag.name));
            bail!("`{}` has no option `{typed}`{guess}", self.name)
        };
        Ok(flag)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}`", self.name)
    }
}
