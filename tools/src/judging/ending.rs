//! What it means when a program did not end cleanly.

use super::verdict::{Judgement, Verdict};
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::{self, Bytes};
use engine::running::process::{Exit, Limits, Overrun, platform};
use engine::running::scratch::DataFile;

/// The end of a program's standard error, with the first panic in it taken out.
pub struct Stderr {
    pub panic: Option<Panic>,
    pub rest: Vec<u8>,
}

pub struct Panic {
    /// `file:line:column`
    pub place: String,
    pub message: String,
}

impl Panic {
    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to") && self.message.ends_with("overflow")
    }
}

impl Stderr {
    pub fn read(file: &DataFile) -> Result<Self> {
        let tail = file.tail(Bytes::kb(32))?;
        let (mut panic, mut rest) = (None, Vec::new());
        let mut lines = tail.split_inclusive(|&byte| byte == b'\n');
        while let Some(line) = lines.next() {
            let shown = text::visible(line.trim_ascii_end());
            match shown.split_once(" panicked at ") {
                Some((thread, place)) if panic.is_none() && thread.starts_with("thread '") => {
                    let message = lines.next().map(text::short_lines).unwrap_or_default().concat();
                    panic = Some(Panic { place: place.trim_end_matches(':').into(), message });
                }
                _ if shown.starts_with("note: run with `RUST_BACKTRACE") => {}
                _ => rest.extend(line),
            }
        }
        Ok(Self { panic, rest })
    }

    fn mentions(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.rest).contains(words)
    }
}

/// The verdict and its cause, for an exit that is not clean.
pub fn judgement(exit: &Exit, limits: Limits, stderr: &Stderr) -> Judgement {
    use Verdict::*;
    let (time, memory) = (units::time(limits.time), limits.memory);
    let crash = platform::crash_meaning(exit.status);
    let overflowed = crash.is_some() && stderr.mentions("has overflowed its stack");
    let deep = "stack overflow: the recursion is endless or too deep";
    let panic = stderr.panic.as_ref().map(|it| format!("panicked at {}: {}", it.place, it.message));
    let status = format!("ended with exit status {}", exit.status.code().unwrap_or(-1));
    // Memory comes first, so the verdict is the same whether the watchdog or the guard page struck.
    let (verdict, message) = match exit.overrun {
        Some(Overrun::Stack) => (MemoryLimit, format!("{deep} for {memory}")),
        Some(Overrun::Memory) if overflowed => (MemoryLimit, format!("{deep} for {memory}")),
        Some(Overrun::Memory) => (MemoryLimit, format!("used more than {memory} of memory")),
        Some(Overrun::Output) => (OutputLimit, format!("printed more than {}", limits.output)),
        _ if overflowed => (RuntimeError, deep.into()),
        Some(Overrun::Time | Overrun::TimeWhilePrinting) => {
            (TimeLimit, format!("used more than {time} of CPU time"))
        }
        Some(Overrun::Idle) => (TimeLimit, format!("slept or waited for more than {time}")),
        None if crash.is_some() && stderr.mentions("memory allocation of") => {
            (MemoryLimit, "asked for more memory than the system would give".into())
        }
        None => (RuntimeError, panic.or(crash).unwrap_or(status)),
    };
    Judgement::new(verdict, message)
}
