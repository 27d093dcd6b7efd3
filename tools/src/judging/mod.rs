//! Judges a program on a case.

pub mod building;
pub mod built;
pub mod debug;
mod ending;
pub mod excerpt;
pub mod failed_test;
pub mod helper;
mod hints;
mod in_full;
mod interaction;
pub mod late_hints;
mod missing_code;
pub mod overflow;
pub mod referee;
pub mod suite;
pub mod validator;
pub mod verdict;

use crate::workspace::cases::Case;
use built::BuiltSolution;
use ending::Stderr;
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::{Exit, Finished, Limits, Overrun, Program};
use engine::running::scratch::{CleanFile, DataFile, Scratch};
use referee::Referee;
use verdict::{Judgement, Quote, Verdict};

/// A case's files, open and as clean text.
pub struct OpenCase {
    pub input: DataFile,
    pub answer: Option<CleanFile>,
}

impl OpenCase {
    /// `None` if the case has no answer, or cannot be read. It is for `test` to complain about that.
    pub fn with_answer(stored: &Case, scratch: &Scratch) -> Option<Self> {
        let answer = scratch.open_clean(stored.answer.as_ref()?).ok()?;
        Some(Self { input: stored.open_input(scratch).ok()?, answer: Some(answer) })
    }
}

#[derive(Clone)]
pub struct Rules {
    /// The problem's id, for the commands that hints give.
    pub id: String,
    pub limits: Limits,
    pub referee: Referee,
    /// A judgement quotes all that was read and written, even after a pass.
    pub is_in_full: bool,
    pub is_debugged: bool,
}

/// A judgement, with how the program ended and what it wrote.
struct Run {
    judgement: Judgement,
    exit: Exit,
    /// `None` after an interaction.
    stdout: Option<DataFile>,
    stderr: DataFile,
}

/// With no answer and no helper to ask, any clean run passes.
pub fn judge(built: &BuiltSolution, case: &OpenCase, scratch: &Scratch) -> Judgement {
    let run = run(&built.program, case, &built.rules, scratch);
    run.and_then(|run| conclude(run, built, case, scratch)).unwrap_or_else(Judgement::from)
}

/// Adds the figures, the quotes and the hints to a run's judgement.
fn conclude(
    mut run: Run,
    built: &BuiltSolution,
    case: &OpenCase,
    scratch: &Scratch,
) -> Result<Judgement> {
    let BuiltSolution { solution, program, rules } = built;
    let label = if program.has_result_file() { "debug" } else { "stderr" };
    if rules.is_debugged {
        debug::cut_down(&mut run, &solution.source, scratch)?;
    }
    if rules.is_in_full {
        in_full::quote_all(&mut run, case, label)?;
        in_full::hint_at_checker(&mut run, case, rules)?;
    }
    let Run { mut judgement, exit, stderr, .. } = run;
    if judgement.lacks_answer {
        let command = text::helper_command(&rules.id, "brute");
        judgement.cause += &format!("; write a `.out`, or start a brute force with {command}");
    }
    judgement.referee_said = None; // thousands of judgements may wait to be shown
    judgement.wrote_to_stderr = !program.has_result_file() && stderr.size()? > Bytes(0);
    if !judgement.passed() && !rules.is_in_full {
        judgement.quotes.extend(Quote::end(label, Stderr::read(&stderr)?.rest.trim_ascii()));
    }
    match rules.is_debugged {
        true => debug::withhold_limit_verdict(&mut judgement),
        false => (judgement.time, judgement.memory) = (Some(exit.time), exit.memory),
    }
    judgement.hints.extend(hints::for_source(judgement.verdict, built));
    Ok(judgement)
}

fn run(program: &Program, case: &OpenCase, rules: &Rules, scratch: &Scratch) -> Result<Run> {
    if let Referee::Interactor(interactor, checker) = &rules.referee {
        return interaction::run(program, rules, interactor, checker.is_some(), case, scratch);
    }
    let expected_size = case.answer.as_ref().map(|answer| answer.clean.size()).transpose()?;
    let output = rules.limits.output.max(expected_size.unwrap_or_default() * 2);
    let limits = Limits { output, ..rules.limits };
    let Finished { exit, stdout, stderr } = program.run(Some(&case.input), limits, scratch)?;

    let mut judgement = if exit.is_clean() {
        rules.referee.decide(case, &stdout, scratch)?
    } else if is_slow_flood(&exit, stdout.size()?, expected_size) {
        let cause = "was still printing, far past the expected size, when its time ran out";
        Judgement::new(Verdict::OutputLimit, cause)
    } else {
        ending::judgement(&exit, limits, &Stderr::read(&stderr)?)
    };
    if !judgement.passed() {
        scratch.check_room()?;
    }
    if !judgement.passed() && judgement.diff.is_none() && stdout.size()? > Bytes(0) {
        judgement.quotes.push(Quote::start("printed", &stdout)?);
    }
    Ok(Run { judgement, exit, stdout: Some(stdout), stderr })
}

/// A loop around `println!` is too slow to reach the output cap in time, but it is the same fault.
fn is_slow_flood(exit: &Exit, printed: Bytes, expected: Option<Bytes>) -> bool {
    exit.overrun == Some(Overrun::TimeWhilePrinting)
        && expected.is_some_and(|expected| printed > expected * 2 + Bytes::kb(32))
}
