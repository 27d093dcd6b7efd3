//! Gives problems the archive's checker and validator, where they lack their own.

use std::ops::ControlFlow;
use std::slice;

use crate::compile::Builder;
use crate::judging::helper::HelperProgram;
use crate::report::{Console, Progress};
use crate::workspace::{Helper, Problem};
use engine::basics::parallel;

pub fn for_one(builder: &Builder, problem: &Problem, console: Console) -> Problem {
    let mut problem = problem.clone();
    for_all(builder, slice::from_mut(&mut problem), console);
    problem
}

/// A checker that cannot be built gets one line, and is left out.
pub fn for_all(builder: &Builder, problems: &mut [Problem], console: Console) {
    let warnings = problems.first().map(|problem| problem.workspace.archive_warnings());
    warnings.iter().flatten().for_each(|warning| console.warn(warning));
    problems.iter_mut().for_each(Problem::borrow_helpers);
    let mut borrowers: Vec<_> =
        problems.iter_mut().filter(|it| it.borrowed_file(Helper::Checker).is_some()).collect();

    let (_progress, mut failures) = (Progress::start("compiling"), Vec::new());
    let build = |index: usize| HelperProgram::build(builder, borrowers[index], Helper::Checker);
    parallel::in_order(parallel::cores(), borrowers.len(), build, |index, built| {
        failures.extend(built.err().map(|error| (index, error)));
        ControlFlow::Continue(())
    });
    for (index, error) in failures {
        console.warn(&format!("{} has no checker: {}", borrowers[index].id, error.first_line()));
        borrowers[index].borrowed.retain(|(helper, _)| *helper != Helper::Checker);
    }
}
