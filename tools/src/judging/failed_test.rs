//! Says which test a wrong answer belongs to, where one input holds many. It only adds words.

use std::ops::Range;

use super::built::BuiltSolution;
use super::verdict::{Judgement, Quote, Verdict};
use super::{OpenCase, judge};
use crate::workspace::Problem;
use crate::workspace::spec_file::read_text;
use engine::basics::units::Bytes;
use engine::running::scratch::Scratch;

/// A larger input or answer is not cut into tests.
const LARGEST: Bytes = Bytes::mb(16);

/// Adds nothing unless the answer has one line for each test, and runs of the solution confirm the
/// test: the input passes if it is cut before that test, and fails if it is cut after it.
pub fn explain(
    judgement: &mut Judgement,
    problem: &Problem,
    built: &BuiltSolution,
    case: &OpenCase,
    scratch: &Scratch,
) -> Option<()> {
    let number = judgement.diff.as_ref()?.rows.iter().find(|row| row.differs)?.number as usize;
    let spec = problem.usable_spec()?.spec;
    let input = read_text(&case.input, LARGEST).ok()??.trim_end().to_owned() + "\n";
    let answer = read_text(&case.answer.as_ref()?.clean, LARGEST).ok()??;
    let (tests, lines) = (spec.tests_in(&input)?, Vec::from_iter(answer.trim_end().lines()));
    let (count, index) = (tests.each.len(), number - 1);
    if count < 2 || count != lines.len() || number > count {
        return None;
    }
    let verdict_on = |some: Range<usize>| {
        let input = scratch.file_with(tests.input_of(some.clone()).as_bytes()).ok()?;
        let answer = scratch.file_with(lines[some].join("\n").as_bytes()).ok()?;
        Some(judge(built, &OpenCase { input, answer: Some(answer.into()) }, scratch).verdict)
    };
    if index > 0 && verdict_on(0..index)? != Verdict::Accepted
        || verdict_on(0..number)? != Verdict::WrongAnswer
    {
        return None;
    }
    judgement.details.push(format!("this is test {number} of the {count} in the input"));
    judgement.quotes.insert(0, Quote::start_of("test", tests.each[index].as_bytes()));
    if index > 0 && verdict_on(index..number)? == Verdict::Accepted {
        judgement.hint(
            "this test passes alone, so something is left over from an earlier test; \
             reset your variables for each test, and read all of its input",
        );
    }
    Some(())
}
