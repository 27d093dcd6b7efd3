//! Looks for integer overflow, which wraps in silence in a judge's build.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::built::BuiltSolution;
use super::ending::{Panic, Stderr};
use super::verdict::{Judgement, Verdict};
use super::{OpenCase, Rules};
use crate::compile::{Builder, Profile};
use crate::process::Program;
use crate::scratch::DataFile;
use crate::units::Bytes;
use crate::workspace::Problem;
use crate::workspace::cases::{self, Case};

const CHECKED_SLOWDOWN: u32 = 3;
const UNOPTIMISED_SLOWDOWN: u32 = 100;
/// So many stored cases are looked at for an overflow that does no harm.
const CASES_TO_LEARN_FROM: usize = 5;

/// The solution with overflow checks and debug assertions. It is built when it is first needed.
/// Only its panics count: it is slower and larger than the judge's build.
#[derive(Clone)]
pub struct CheckedBuild<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    built: BuiltSolution,
    /// With no checker, and with room for this build.
    rules: Rules,
    profile: Profile,
    program: Arc<OnceLock<Option<Program>>>,
    harmless: Arc<OnceLock<Vec<HarmlessOverflow>>>,
    /// `sum` and `pow` overflow inside std. A backtrace has the line that called them, but is slow.
    pub finds_callers: bool,
}

/// An overflow on a stored case that the solution still gets right. It is taken to be meant, as
/// `y - 1` is in a grid search that then checks `y < rows`.
pub struct HarmlessOverflow {
    pub place: String,
    pub case: String,
}

/// Runs a failed case again with overflow checks. It costs a build, so ask once a problem. `time` is
/// what the judge's build took.
pub fn hint(
    builder: &Builder,
    problem: &Problem,
    built: &BuiltSolution,
    input: DataFile,
    time: Duration,
) -> Option<String> {
    let mut checked = CheckedBuild::of(builder, problem, built)?;
    if time * UNOPTIMISED_SLOWDOWN < checked.rules.limits.time {
        checked.profile = Profile::Hint;
    }
    let case = OpenCase { input, answer: None };
    let panic = checked.panic_on(&case).filter(Panic::is_overflow)?;
    Some(describe(checked.in_own_code(panic, &case)))
}

impl<'a> CheckedBuild<'a> {
    /// `None` if the solution says that it wraps on purpose.
    pub fn of(builder: &'a Builder, problem: &'a Problem, built: &BuiltSolution) -> Option<Self> {
        let mut rules = built.without_checker().rules;
        rules.limits.time *= CHECKED_SLOWDOWN;
        rules.limits.memory = rules.limits.memory + Bytes::mb(256);
        (!built.solution.settings.wraps).then(|| Self {
            builder,
            problem,
            built: built.clone(),
            rules,
            profile: Profile::Checked,
            program: Arc::default(),
            harmless: Arc::default(),
            finds_callers: true,
        })
    }

    pub fn program(&self) -> Option<&Program> {
        let build = || self.builder.program(&self.built.solution.source, self.profile).ok();
        self.program.get_or_init(build).as_ref()
    }

    /// A failure, if the case makes this build panic.
    pub fn find_panic(&self, case: &OpenCase) -> Option<Judgement> {
        let panic = self.panic_on(case)?;
        if !panic.is_overflow() {
            return Some(failure(self.in_own_code(panic, case)));
        }
        let harmless = self.harmless.get_or_init(|| self.find_harmless());
        if harmless.iter().any(|known| known.place == panic.place) {
            return None;
        }
        let mut judgement = failure(self.in_own_code(panic, case));
        judgement.hint("the judge's build gives a wrong number there, with no error; a wider type, such as `i64`, avoids that");
        judgement.hint("if it overflows on purpose, use methods such as `wrapping_sub` and `wrapping_mul`, or add `wrapping` to the `// judge:` line");
        Some(judgement)
    }

    /// One that `find_panic` has learned to let pass. This build stops there, so it sees no further.
    pub fn harmless_overflow(&self) -> Option<&HarmlessOverflow> {
        self.harmless.get()?.first()
    }

    fn find_harmless(&self) -> Vec<HarmlessOverflow> {
        let (folder, scratch) = (self.problem.case_folder(), &self.builder.scratch);
        let overflow_on = |stored: &Case| {
            let case = OpenCase::with_answer(stored, &folder, scratch)?;
            let Panic { place, .. } = self.panic_on(&case).filter(Panic::is_overflow)?;
            let is_right = self.built.judge(&case, scratch).passed();
            is_right.then(|| HarmlessOverflow { place, case: stored.name.clone() })
        };
        let mut stored = cases::list(&folder).unwrap_or_default();
        stored.retain(|case| !case.is_find());
        stored.sort_by_key(|case| !case.is_sample());
        stored.iter().take(CASES_TO_LEARN_FROM).filter_map(overflow_on).collect()
    }

    fn panic_on(&self, case: &OpenCase) -> Option<Panic> {
        self.stderr_of(self.program()?, case)?.panic
    }

    /// Moves a panic's place from inside std to the solution's line that led there.
    fn in_own_code(&self, panic: Panic, case: &OpenCase) -> Panic {
        let label = &self.built.solution.source.label;
        let caller = || {
            let tracing = self.program()?.clone().with_variable("RUST_BACKTRACE", "1");
            let trace = self.stderr_of(&tracing, case)?.rest;
            let trace = String::from_utf8_lossy(&trace).replace('\\', "/");
            trace.lines().find_map(|line| Some(line[line.find(label)?..].to_owned()))
        };
        let is_wanted = self.finds_callers && !panic.place.starts_with(label);
        Panic { place: is_wanted.then(caller).flatten().unwrap_or(panic.place), ..panic }
    }

    fn stderr_of(&self, program: &Program, case: &OpenCase) -> Option<Stderr> {
        Stderr::read(&super::run(program, case, &self.rules, &self.builder.scratch).ok()?.stderr)
            .ok()
    }
}

fn failure(panic: Panic) -> Judgement {
    Judgement::new(Verdict::RuntimeError, describe(panic))
}

fn describe(Panic { place, message }: Panic) -> String {
    format!("with overflow checks on, {place} panics: {message}")
}
