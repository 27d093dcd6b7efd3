//! Joins a solution to an interactor, keeps a transcript, and decides which of them failed.
//!
//! When one side ends, the other usually fails because of that. So neither sees the end of its
//! input until the runner has noted who ended first.

use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::ending::{self, Stderr};
use super::helper::HelperProgram;
use super::verdict::{Judgement, Quote, Verdict};
use super::{OpenCase, Rules, Run};
use engine::basics::error::Result;
use engine::basics::units::Bytes;
use engine::running::process::{Exit, Overrun, Program, Running};
use engine::running::scratch::Scratch;

/// A solution may crash on the interactor's last line, just before the interactor exits.
const EXIT_GRACE: Duration = Duration::from_millis(300);
const KEPT_LINES: usize = 1000;
const KEPT_BYTES_A_LINE: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

pub fn run(
    program: &Program,
    rules: &Rules,
    referee: &HelperProgram,
    has_checker: bool,
    case: &OpenCase,
    scratch: &Scratch,
) -> Result<Run> {
    let Rules { limits, is_in_full, .. } = *rules;
    let (written, no_answer) = (scratch.empty_file()?, scratch.empty_file()?);
    let (stderr, complaints) = (scratch.empty_file()?, scratch.empty_file()?);
    let (mut command, mut interact) = (program.command(), referee.program.command());
    let folders = [scratch.working_folder()?, scratch.working_folder()?];
    command.current_dir(&folders[0].path);
    let answer = case.answer.as_ref().map_or(&no_answer, |answer| &answer.clean);
    interact.current_dir(&folders[1].path).env("JUDGE_INTERACTOR", "1");
    interact.args([&case.input.path, &written.path]);
    // Interactors that users have stored may take exactly two arguments.
    if has_checker || referee.is_testlib {
        interact.arg(&answer.path);
    }
    let (interactor, to_interactor, from_interactor) =
        Running::start(interact, referee.limits, &complaints)?;
    let (solution, to_solution, from_solution) = Running::start(command, limits, &stderr)?;
    solution.pair_with(&interactor);

    let transcript = Arc::<Mutex<Transcript>>::default();
    let interactor_input = relay(Side::Solution, from_solution, to_interactor, &transcript);
    let solution_input = relay(Side::Interactor, from_interactor, to_solution, &transcript);

    let rule = |exit: Result<Exit>| {
        exit.and_then(|exit| referee.ruling(&exit, &complaints)).unwrap_or_else(Judgement::from)
    };
    let (mut exit, ruling) =
        finish((solution, solution_input), (interactor, interactor_input), rule)?;

    let transcript = transcript.lock().unwrap();
    let flooded = transcript.solution_bytes > limits.output.0;
    if flooded {
        exit.overrun = Some(Overrun::Output);
    }
    let mut judgement = match ruling {
        Some(ruling) if !flooded && (!ruling.passed() || exit.is_clean()) => ruling,
        _ => ending::judgement(&exit, limits, &Stderr::read(&stderr)?),
    };
    if judgement.passed() && has_checker {
        judgement = rules.referee.decide(case, &written, scratch).unwrap_or_else(Judgement::from);
    } else if judgement.passed() && !written.head(Bytes::kb(64))?.trim_ascii().is_empty() {
        let message = format!(
            "{} wrote to its OUTPUT (testlib's `tout`), and there is no checker to judge that\n\
             add the problem's checker; if the interactor decides alone, remove what it writes there",
            referee.name
        );
        judgement = Judgement::new(Verdict::Unjudged, message);
    }
    if is_in_full {
        judgement.quotes.push(Quote::all_of("transcript", &transcript.text()));
    } else if !judgement.passed() {
        judgement.quotes.extend(Quote::end("transcript", &transcript.text()));
    }
    if judgement.verdict == Verdict::TimeLimit && exit.overrun == Some(Overrun::Idle) {
        judgement.hint(
            "both sides were waiting; each must flush after every line, and read line by line",
        );
    }
    Ok(Run { judgement, exit, stdout: None, stderr })
}

/// The solution's exit, and the interactor's ruling unless the solution failed by itself. Each side
/// comes with the result of the `relay` to it.
fn finish(
    (solution, solution_input): (Running, Sender<()>),
    (interactor, interactor_input): (Running, Sender<()>),
    rule: impl Fn(Result<Exit>) -> Judgement,
) -> Result<(Exit, Option<Judgement>)> {
    thread::scope(|scope| {
        let (sender, endings) = mpsc::channel();
        for (side, running) in [(Side::Solution, &solution), (Side::Interactor, &interactor)] {
            let sender = sender.clone();
            scope.spawn(move || sender.send((side, running.wait())).is_ok());
        }
        let next = || endings.recv().expect("each side reports its end");
        match next() {
            (Side::Interactor, exit) => {
                let ruling = rule(exit);
                if ruling.passed() {
                    drop(solution_input);
                } else {
                    solution.kill();
                }
                Ok((next().1?, Some(ruling)))
            }
            (Side::Solution, Ok(exit)) if exit.is_clean() => {
                drop(interactor_input);
                let mut ruling = rule(next().1);
                if ruling.verdict == Verdict::Unjudged {
                    ruling.details.push("the solution had ended by then, perhaps too early".into());
                }
                Ok((exit, Some(ruling)))
            }
            (Side::Solution, exit) => {
                let ruling = endings.recv_timeout(EXIT_GRACE).ok().map(|(_, exit)| rule(exit));
                interactor.kill();
                Ok((exit?, ruling))
            }
        }
    })
}

/// Copies one side's output to the other's input, which stays open until the result is dropped.
///
/// The thread is not joined: a program that escaped its group could keep it reading for ever.
fn relay(
    side: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: &Arc<Mutex<Transcript>>,
) -> Sender<()> {
    let (keep_open, released) = mpsc::channel();
    let transcript = Arc::clone(transcript);
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            transcript.lock().unwrap().record(side, &buffer[..count]);
            // If the other side is gone, keep reading, so that this one meets no broken pipe.
            let _ = to.write_all(&buffer[..count]);
        }
        let _ = released.recv();
    });
    keep_open
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<(Side, Vec<u8>)>,
    line_is_open: bool,
    /// Its start was dropped.
    is_cut: bool,
    solution_bytes: u64,
}

impl Transcript {
    fn record(&mut self, side: Side, bytes: &[u8]) {
        if side == Side::Solution {
            self.solution_bytes += bytes.len() as u64;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let open =
                self.line_is_open && self.lines.back().is_some_and(|(last, _)| *last == side);
            let mut line =
                if open { self.lines.pop_back() } else { None }.unwrap_or((side, Vec::new()));
            line.1.extend(piece.iter().take(KEPT_BYTES_A_LINE - line.1.len()));
            self.lines.push_back(line);
            self.line_is_open = !piece.ends_with(b"\n");
            if self.lines.len() > KEPT_LINES {
                self.lines.pop_front();
                self.is_cut = true;
            }
        }
    }

    fn text(&self) -> Vec<u8> {
        let line = |(side, line): &(Side, Vec<u8>)| {
            let speaker = if *side == Side::Solution { "solution   > " } else { "interactor > " };
            [speaker.as_bytes(), line.trim_ascii_end(), b"\n"].concat()
        };
        let start: &[u8] = if self.is_cut { b"...\n" } else { b"" };
        start.iter().copied().chain(self.lines.iter().flat_map(line)).collect()
    }
}
