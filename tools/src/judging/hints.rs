//! Likely causes of a failure. A hint never changes the verdict, and a pass never asks for one.

use super::compare::{Difference, compare};
use super::verdict::{Judgement, Status, Verdict};
use crate::compile::SourceFile;
use crate::error::Result;
use crate::rust::Code;
use crate::scratch::{DataFile, Scratch};
use crate::text;
use crate::units::Bytes;
use crate::workspace::Problem;
use crate::workspace::cases::Case;
use crate::workspace::settings::{Comparison, Mode};

pub fn for_difference(
    answer: &DataFile,
    output: &DataFile,
    difference: &Difference,
    rules: Comparison,
    scratch: &Scratch,
) -> Result<Option<String>> {
    let passes = |rules| compare(answer, output, rules).map(|difference| difference.is_none());
    let allow = |setting: &str| {
        format!("if the problem allows it, add `{setting}` to the `// judge:` line")
    };
    if output.size()?.0 == 0 {
        return Ok(Some("the output is empty; is it printed, and flushed before the exit?".into()));
    }
    if rules.mode == Mode::Json && ends_with_answer(answer, output, rules, scratch)? {
        let hint = "the answer is right, but debug lines come before it; print those with `eprintln!`, \
            or delete `main`, and the runner judges only what `solution` returns";
        return Ok(Some(hint.into()));
    }
    if rules.mode == Mode::Lines && passes(Comparison { mode: Mode::Tokens, ..rules })? {
        return Ok(Some(format!("only whitespace differs; {}", allow("compare=tokens"))));
    }
    if !rules.ignore_case && passes(Comparison { ignore_case: true, ..rules })? {
        return Ok(Some(format!("only letter case differs; {}", allow("ignore-case"))));
    }
    for tolerance in [1e-9, 1e-6, 1e-4, 1e-3] {
        if difference.fractional && passes(Comparison { tolerance: Some(tolerance), ..rules })? {
            let remedy = match rules.tolerance {
                Some(_) => "to get within the tolerance, use `f64` and print more digits".into(),
                None => allow(&format!("tolerance={tolerance:e}")),
            };
            return Ok(Some(format!("the numbers are close; {remedy}")));
        }
    }
    Ok(difference
        .cut_short
        .then(|| "the output is cut short: it is right as far as it goes".into()))
}

fn ends_with_answer(
    answer: &DataFile,
    output: &DataFile,
    rules: Comparison,
    scratch: &Scratch,
) -> Result<bool> {
    let tail = output.tail(Bytes::mb(1))?;
    let Some(end) = tail.trim_ascii_end().iter().rposition(|&byte| byte == b'\n') else {
        return Ok(false);
    };
    Ok(compare(answer, &scratch.file_with(&tail[end + 1..])?, rules)?.is_none())
}

/// A cause that only the source shows.
pub fn for_source(
    judgement: &Judgement,
    source: &SourceFile,
    is_interactive: bool,
) -> Option<String> {
    let hint = match judgement.verdict {
        Verdict::TimeLimit if is_interactive && source.text.contains("read_to_string") => {
            "`read_to_string` waits for the end of the input; use `read_line`"
        }
        // The stack of a spawned thread cannot be told from other memory.
        Verdict::MemoryLimit if source.text.contains("stack_size") => {
            "on a thread with a big stack, endless recursion (a stack overflow) ends like this"
        }
        Verdict::WrongAnswer | Verdict::RuntimeError if main_ignores_input(source) => {
            "`main` reads no input; delete `main`, and the runner calls `solution` with each case's arguments"
        }
        _ => return None,
    };
    Some(hint.into())
}

/// As when `main` only tries `solution` on an example that is written in the file.
fn main_ignores_input(source: &SourceFile) -> bool {
    let code = Code::of(&source.text);
    source.style.is_function() && code.has_main() && !code.main_may_read()
}

/// A paste does not mark where a sample's output ends, so its explanation may have been stored too.
pub fn for_sample(judgement: &Judgement, problem: &Problem, case: &Case) -> Option<String> {
    let line = judgement.diff.as_ref()?.missing_from.filter(|_| case.is_sample())?;
    let file = text::path(&problem.case_folder().join(case.answer.as_ref()?));
    Some(format!(
        "from line {line} on, {file} may be the page's explanation and no output; if so, delete those lines"
    ))
}

/// The solution may be right to fail on an input that the statement rules out.
pub fn for_input(judgement: &Judgement, problem: &Problem, input: &DataFile) -> Option<String> {
    let file = (judgement.verdict.status() == Status::Failed).then(|| problem.usable_spec())??;
    Some(format!("this input breaks {}, on its {}", file.label, file.violation(input).ok()??))
}
