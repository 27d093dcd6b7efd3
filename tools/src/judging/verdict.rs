//! The result of judging, as a value.

use std::time::Duration;

use super::excerpt::Diff;
use crate::compile::BuildError;
use engine::basics::error::{Error, Result};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;

const SHOWN_LINES: usize = 10;
const SHOWN_MESSAGES: Bytes = Bytes::mb(1);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Not the solution's fault, and never a pass.
    Unjudged,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unjudged => "UNJUDGED",
        }
    }

    pub fn may_come_from_overflow(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Passed,
            Self::Unjudged => Status::Trouble,
            _ => Status::Failed,
        }
    }
}

/// The exit status. The greater of two wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Trouble = 2,
}

/// A verdict and the evidence for it. `report` lays it out.
#[derive(Clone, Default)]
pub struct Judgement {
    pub verdict: Verdict,
    /// What went wrong, in one line.
    pub cause: String,
    /// Further lines of the cause, such as the compiler's words.
    pub details: Vec<String>,
    /// The lines around the first difference, if the output was compared.
    pub diff: Option<Diff>,
    pub quotes: Vec<Quote>,
    /// All that a checker or an interactor wrote to standard error.
    pub referee_said: Option<Quote>,
    pub hints: Vec<String>,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub wrote_to_stderr: bool,
    /// It is `Unjudged` only because the case has no expected output.
    pub lacks_answer: bool,
}

impl Judgement {
    /// The first line of `message` is the cause, and any others are its details.
    pub fn new(verdict: Verdict, message: impl AsRef<str>) -> Self {
        let mut lines = message.as_ref().lines().map(String::from);
        let (cause, details) = (lines.next().unwrap_or_default(), lines.collect());
        Self { verdict, cause, details, ..Self::default() }
    }

    pub fn accepted() -> Self {
        Self::default()
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn hint(&mut self, hint: impl Into<String>) {
        self.hints.push(hint.into());
    }
}

/// A few lines of what a program read or wrote, ready to show.
#[derive(Clone)]
pub struct Quote {
    pub label: &'static str,
    pub lines: Vec<String>,
}

impl Quote {
    pub fn start(label: &'static str, data: &DataFile) -> Result<Self> {
        Ok(Self::start_of(label, &data.head(Bytes::kb(16))?))
    }

    pub fn start_of(label: &'static str, text: &[u8]) -> Self {
        let mut lines = text::short_lines(text);
        if lines.len() > SHOWN_LINES {
            lines.splice(SHOWN_LINES.., ["...".into()]);
        }
        Self { label, lines }
    }

    /// A found input is the thing to study, so a small one is shown whole.
    pub fn input(data: &DataFile) -> Result<Self> {
        let (text, most) = (data.head(Bytes::kb(16))?, 4 * SHOWN_LINES);
        let is_whole = data.size()? < Bytes::kb(4) && text::short_lines(&text).len() <= most;
        Ok(if is_whole { Self::all_of("input", &text) } else { Self::start_of("input", &text) })
    }

    /// Of a file that is larger than `most`, the middle is left out.
    pub fn whole(label: &'static str, data: &DataFile, most: Bytes) -> Result<Self> {
        let (size, half) = (data.size()?, Bytes(most.0 / 2));
        if size <= most {
            return Ok(Self::all_of(label, &data.head(most)?));
        }
        let gap = format!(
            "\n... {} are left out: at most {most} are shown ...\n",
            Bytes(size.0 - most.0)
        );
        Ok(Self::all_of(label, &[data.head(half)?, gap.into(), data.tail(half)?].concat()))
    }

    /// A program's standard error in full, or `None` if it is empty.
    pub fn messages(label: &'static str, stderr: &DataFile) -> Result<Option<Self>> {
        let quote = Self::whole(label, stderr, SHOWN_MESSAGES)?;
        Ok(if quote.lines.is_empty() { None } else { Some(quote) })
    }

    pub fn all_of(label: &'static str, text: &[u8]) -> Self {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        Self { label, lines: lines.map(|line| text::visible(line.trim_ascii_end())).collect() }
    }

    /// `None` if there is no output.
    pub fn end(label: &'static str, output: &[u8]) -> Option<Self> {
        let mut lines = text::short_lines(output.trim_ascii_end());
        if lines.len() > SHOWN_LINES {
            lines.splice(..lines.len() - SHOWN_LINES, ["...".into()]);
        }
        (!lines.is_empty()).then_some(Self { label, lines })
    }
}

impl From<Error> for Judgement {
    fn from(error: Error) -> Self {
        Self::new(Verdict::Unjudged, error.0)
    }
}

impl From<BuildError> for Judgement {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Refused(said) => Self::new(Verdict::CompileError, said.opening()),
            BuildError::Trouble(error) => error.into(),
        }
    }
}

/// For a command that cannot go on after `UNJUDGED`: the error that caused it.
impl From<Judgement> for Error {
    fn from(judgement: Judgement) -> Self {
        Self([vec![judgement.cause], judgement.details].concat().join("\n"))
    }
}
