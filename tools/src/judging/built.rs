//! A problem's solution, compiled, with the rules that its settings and helpers make.

use super::referee::Referee;
use super::{Rules, debug, missing_code};
use crate::compile::{BuildError, Builder, Profile, SourceFile};
use crate::workspace::{Problem, Solution};
use engine::basics::units::Bytes;
use engine::running::process::{Limits, Program};

const OUTPUT_CAP: Bytes = Bytes::mb(64);

#[derive(Clone)]
pub struct BuiltSolution {
    pub solution: Solution,
    pub program: Program,
    pub rules: Rules,
}

impl BuiltSolution {
    pub fn build(
        builder: &Builder,
        problem: &Problem,
        solution: Solution,
    ) -> Result<Self, BuildError> {
        let settings = &solution.settings;
        let referee = Referee::build(builder, problem, settings)?;
        let program = program(builder, problem, &solution)?;
        let limits = Limits {
            time: settings.time,
            memory: settings.memory + problem.site.extra_memory,
            output: OUTPUT_CAP,
        };
        let (id, is_debugged) = (problem.id.clone(), problem.is_debugged);
        let limits = if is_debugged { debug::limits(limits) } else { limits };
        let rules = Rules { id, limits, referee, is_in_full: false, is_debugged };
        Ok(Self { solution, program, rules })
    }

    /// The same, for cases whose answers a reference wrote.
    pub fn for_made_answers(&self, problem: &Problem) -> Self {
        let mut built = self.clone();
        built.rules.referee = built.rules.referee.for_made_answers(problem);
        built
    }

    /// The same, for cases that have no answer.
    pub fn without_checker(&self) -> Self {
        let mut built = self.clone();
        if let Referee::Checker(_) = built.rules.referee {
            built.rules.referee = Referee::Answer(built.solution.settings.comparison);
        }
        built
    }
}

/// Builds a solution as its site would, or for `--debug`. A compile error opens with what the site
/// lacks, if it can.
pub fn program(
    builder: &Builder,
    problem: &Problem,
    solution: &Solution,
) -> Result<Program, BuildError> {
    let Solution { source, settings } = solution;
    let built = if problem.is_debugged {
        let profile = if settings.wraps { Profile::DebugWrapping } else { Profile::Debug };
        let source =
            SourceFile { stack: debug::memory(settings.memory) + Bytes::mb(8), ..source.clone() };
        builder.program(&source, profile).map(|it| it.with_variable("RUST_BACKTRACE", "1"))
    } else {
        builder.program(source, Profile::Judged)
    };
    built.map_err(|error| error.reworded(|said| missing_code::explain(said, source)))
}
