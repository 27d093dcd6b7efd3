//! `--debug`: a run that is slower and larger than a judge's, and that shows the calls before a panic.

use super::Run;
use super::ending::{Panic, Stderr};
use super::verdict::{Judgement, Verdict};
use crate::compile::SourceFile;
use engine::basics::error::Result;
use engine::basics::units::Bytes;
use engine::running::process::Limits;
use engine::running::scratch::Scratch;

/// Rust's own advice is to set a variable, which the runner keeps from a solution.
pub const ADVICE: &str =
    "note: to see the calls that led to the panic, add `--debug` to this command";
const SLOWDOWN: u32 = 10;
const KEPT_STDERR: Bytes = Bytes::mb(1);

/// They only stop a program that would never end.
pub fn limits(judged: Limits) -> Limits {
    Limits { time: judged.time * SLOWDOWN, memory: memory(judged.memory), ..judged }
}

/// A recursion takes more stack when it is not optimised.
pub fn memory(judged: Bytes) -> Bytes {
    judged + Bytes::mb(512)
}

/// The time and the memory of this build say nothing about the judge's.
pub(super) fn withhold_limit_verdict(judgement: &mut Judgement) {
    if matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        judgement.verdict = Verdict::Unjudged;
        judgement.hint("it was stopped, but `--debug` does not judge time or memory; for a verdict, leave it out");
    }
}

/// Cuts each backtrace in standard error down to the user's own code, line by line.
pub struct Backtraces<'a> {
    source: &'a SourceFile,
    /// The last function that the backtrace named. `None` outside a backtrace.
    function: Option<String>,
    /// A recursion has the same call many times.
    last_call: String,
}

impl<'a> Backtraces<'a> {
    pub fn of(source: &'a SourceFile) -> Self {
        Self { source, function: None, last_call: String::new() }
    }

    /// What to show for this line, which may be nothing.
    pub fn cut(&mut self, line: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(line);
        let text = text.trim();
        let frame = text.split_once(": ").filter(|(number, _)| number.parse::<u32>().is_ok());
        match (&self.function, frame) {
            _ if text == "stack backtrace:" => {
                (self.function, self.last_call) = (Some(String::new()), String::new());
            }
            (Some(_), Some((_, name))) => {
                self.function = Some(name.strip_prefix("main::").unwrap_or(name).into());
            }
            (Some(function), None) if text.starts_with("at ") => {
                let call =
                    self.source.own_place(text).map(|at| format!("  in {function} at {at}\n"));
                if let Some(call) = call.filter(|call| *call != self.last_call) {
                    self.last_call.clone_from(&call);
                    return call.into();
                }
            }
            (Some(_), None) if text.starts_with("[... omitted") => {}
            (Some(_), None) if text.starts_with("note: Some details") => self.function = None,
            _ => return line.into(),
        }
        Vec::new()
    }
}

/// Cuts the backtraces of a run. A panic inside std is then told at the user's line that led there.
pub(super) fn cut_down(run: &mut Run, source: &SourceFile, scratch: &Scratch) -> Result<()> {
    let (end, mut backtraces) = (run.stderr.tail(KEPT_STDERR)?, Backtraces::of(source));
    let lines = end.split_inclusive(|&byte| byte == b'\n');
    let cut: Vec<u8> = lines.flat_map(|line| backtraces.cut(line)).collect();
    if cut != end {
        run.stderr = scratch.file_with(&cut)?;
    }
    if let Some(Panic { place, .. }) = Stderr::read(&run.stderr)?.panic
        && source.own_place(&place).is_none()
        && let Some(own) = own_caller(&end, source)
    {
        run.judgement.cause = run.judgement.cause.replace(&place, &own);
    }
    Ok(())
}

/// The first line of the user's that a backtrace in `stderr` names.
pub(super) fn own_caller(stderr: &[u8], source: &SourceFile) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    text.lines().find_map(|line| source.own_place(line.trim_start().strip_prefix("at ")?))
}
