//! Likely causes of a failure. A hint never changes the verdict, and a pass never asks for one.

use super::built::BuiltSolution;
use super::referee::Referee;
use super::verdict::{Judgement, Status, Verdict};
use crate::compile::call;
use crate::compile::rust::Code;
use crate::workspace::Problem;
use crate::workspace::cases::Case;
use engine::basics::text;
use engine::running::scratch::DataFile;

/// A cause that only the source shows.
pub fn for_source(verdict: Verdict, built: &BuiltSolution) -> Option<String> {
    let is_interactive = matches!(built.rules.referee, Referee::Interactor(..));
    let source = &built.solution.source;
    let hint = match verdict {
        Verdict::TimeLimit if is_interactive && source.mentions("read_to_string") => {
            "`read_to_string` waits for the end of the input; use `read_line`"
        }
        // The stack of a spawned thread cannot be told from other memory.
        Verdict::MemoryLimit if source.mentions("stack_size") => {
            "on a thread with a big stack, endless recursion (a stack overflow) ends like this"
        }
        Verdict::WrongAnswer | Verdict::RuntimeError if source.style.is_function() => {
            let code = Code::of(&source.joined().text);
            if code.solution().is_some() || code.main_may_read() {
                return None;
            }
            call::NO_SOLUTION
        }
        _ => return None,
    };
    Some(hint.into())
}

/// A paste does not mark where a sample's output ends, so its explanation may have been stored too.
pub fn for_sample(judgement: &Judgement, case: &Case) -> Option<String> {
    if !case.is_sample() {
        return None;
    }
    let line = judgement.diff.as_ref()?.missing_from?;
    let file = text::path(case.answer.as_ref()?);
    Some(format!(
        "from line {line} on, {file} may be the page's explanation and no output; if so, delete those lines"
    ))
}

/// The solution may be right to fail on an input that the statement rules out.
pub fn for_input(judgement: &Judgement, problem: &Problem, input: &DataFile) -> Option<String> {
    if judgement.verdict.status() != Status::Failed {
        return None;
    }
    let file = problem.usable_spec()?;
    Some(format!("this input breaks {}, on its {}", file.label, file.violation(input).ok()??))
}
