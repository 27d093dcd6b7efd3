//! Everything that is printed. All of it is escaped on the way, so users' text stays text.

pub mod check;
pub mod coverage;
mod json;
mod judgement;
mod progress;
pub mod prompt;
mod results;
pub mod stored;
pub mod stress;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{LazyLock, OnceLock};

use crate::judging::verdict::Status;
use crate::workspace::Problem;
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
pub use engine::basics::text::command;
use engine::running::process::platform;
pub use json::json_line;
pub use judgement::figures;
pub use progress::Progress;
pub use results::{Focus, Results};

static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// The value is the terminal's code for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain = 0,
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
}

impl From<Status> for Style {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => Style::Green,
            Status::Failed => Style::Red,
            Status::Trouble => Style::Yellow,
        }
    }
}

#[derive(Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        Self::default().and(style, text)
    }

    pub fn and(mut self, style: Style, text: impl AsRef<str>) -> Self {
        self.0.push((style, text::visible(text.as_ref())));
        self
    }

    /// Adds text that may have several lines. Those after the first are indented.
    pub fn and_text(self, text: &str, indent: &str) -> Vec<Line> {
        let mut lines = text.lines();
        let first = self.and(Style::Plain, lines.next().unwrap_or_default());
        let further =
            lines.map(|line| Line::new(Style::Plain, format!("{indent}{line}").trim_end()));
        [first].into_iter().chain(further).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Console {
    Stdout,
    Stderr,
}

impl Console {
    pub fn say(self, text: &str) {
        self.print(&Line::default().and_text(text, ""));
    }

    pub fn warn(self, text: &str) {
        self.print(&Line::new(Style::Yellow, "warning: ").and_text(text, "  "));
    }

    pub fn print(self, lines: &[Line]) {
        let colour = self.has_colour();
        let mut out = String::new();
        for line in lines {
            for (style, text) in &line.0 {
                match colour && *style != Style::Plain {
                    true => out += &format!("\x1B[{}m{text}\x1B[0m", *style as u8),
                    false => out += text,
                }
            }
            out.push('\n');
        }
        self.write_verbatim(&out);
    }

    /// For text that is escaped already, or that the user asked to have byte for byte.
    pub fn write_verbatim(self, text: &str) {
        let _hidden = progress::hide();
        match self {
            Console::Stderr => drop(io::stderr().write_all(text.as_bytes())),
            Console::Stdout => {
                let mut stdout = io::stdout().lock();
                if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
                {
                    STDOUT_FAILURE.get_or_init(|| error);
                }
            }
        }
    }

    pub fn is_terminal(self) -> bool {
        match self {
            Console::Stdout => io::stdout().is_terminal(),
            Console::Stderr => io::stderr().is_terminal(),
        }
    }

    fn has_colour(self) -> bool {
        static WANTED: LazyLock<bool> = LazyLock::new(|| {
            std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
                && platform::enable_colour()
        });
        self.is_terminal() && *WANTED
    }
}

/// Nobody reads standard output any more, as after `| head`.
pub fn is_closed() -> bool {
    STDOUT_FAILURE.get().is_some()
}

/// A reader that left is no error; a full disk is.
pub fn check_writes() -> Result<()> {
    match STDOUT_FAILURE.get().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        Some(error) => bail!("cannot write to standard output: {error}"),
        None => Ok(()),
    }
}

pub fn error(error: &Error) -> Status {
    Console::Stderr.print(&Line::new(Style::Red, "error: ").and_text(&error.0, "  "));
    Status::Trouble
}

/// Names the problem that was taken because no id was given. Standard output may be for a program.
pub fn saved_last(problem: Problem) -> Problem {
    let title = problem.title().map(|title| format!("  {title}")).unwrap_or_default();
    let line = Line::new(Style::Bold, &problem.id).and(Style::Plain, text::clip(&title, 60));
    Console::Stderr.print(&[line.and(Style::Dim, "  (saved last)")]);
    problem
}

pub fn unused_helpers(problem: &Problem) {
    problem.unused_helpers().iter().for_each(|warning| Console::Stderr.warn(warning));
}
