//! Looks for integer overflow, which wraps in silence in a judge's build.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::built::BuiltSolution;
use super::ending::{Panic, Stderr};
use super::verdict::{Judgement, Verdict};
use super::{OpenCase, Rules, building, debug};
use crate::compile::{Builder, Profile};
use crate::workspace::Problem;
use crate::workspace::cases::Case;
use engine::basics::units::Bytes;
use engine::running::process::Program;
use engine::running::scratch::DataFile;

const CHECKED_SLOWDOWN: u32 = 3;
const UNOPTIMISED_SLOWDOWN: u32 = 100;
/// So many stored cases are looked at for an overflow that does no harm.
const CASES_TO_LEARN_FROM: usize = 5;
/// No subtraction leaves a signed type on an input this short, with numbers of this many digits.
const SMALL_INPUT: Bytes = Bytes::kb(1);
const SMALL_DIGITS: usize = 4;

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
    /// The places that overflow on a stored case that the solution still gets right.
    on_stored_cases: Arc<OnceLock<Vec<String>>>,
    /// The places whose overflow was taken to be meant. This build stops there, and sees no further.
    excused: Arc<Mutex<BTreeSet<String>>>,
    /// `sum` and `pow` overflow inside std. A backtrace has the line that called them, but is slow.
    pub finds_callers: bool,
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
    if checked.find_harmless().contains(&panic.place) {
        return None;
    }
    Some(describe(checked.in_own_code(panic, &case)))
}

/// Puts the build that `hint` most often needs into the cache.
pub fn build_for_hint(builder: &Builder, problem: &Problem) {
    if let (Ok(solution), false) = (problem.solution(), problem.is_debugged) {
        let _ = builder.program(&solution.source, Profile::Hint);
    }
}

impl<'a> CheckedBuild<'a> {
    /// `None` if the solution says that it wraps on purpose, or if `--debug` has these checks already.
    pub fn of(builder: &'a Builder, problem: &'a Problem, built: &BuiltSolution) -> Option<Self> {
        let mut rules = built.without_checker().rules;
        rules.limits.time *= CHECKED_SLOWDOWN;
        rules.limits.memory = rules.limits.memory + Bytes::mb(256);
        (!built.solution.settings.wraps && !problem.is_debugged).then(|| Self {
            builder,
            problem,
            built: built.clone(),
            rules,
            profile: Profile::Checked,
            program: Arc::default(),
            on_stored_cases: Arc::default(),
            excused: Arc::default(),
            finds_callers: true,
        })
    }

    pub fn program(&self) -> Option<&Program> {
        let build = || self.builder.program(&self.built.solution.source, self.profile).ok();
        let build = || building::as_named("your solution with overflow checks", build);
        self.program.get_or_init(build).as_ref()
    }

    /// A failure, if the case makes this build panic.
    pub fn find_panic(&self, case: &OpenCase) -> Option<Judgement> {
        let panic = self.panic_on(case)?;
        if !panic.is_overflow() {
            return Some(failure(self.in_own_code(panic, case)));
        }
        if self.is_meant(&panic, case) {
            self.excused.lock().unwrap().insert(panic.place);
            return None;
        }
        let mut judgement = failure(self.in_own_code(panic, case));
        judgement.hint("the judge's build gives a wrong number there, with no error; use a wider type, or take the remainder sooner");
        judgement.hint("if it overflows on purpose, use methods such as `wrapping_sub` and `wrapping_mul`, or add `wrapping` to the `// judge:` line");
        Some(judgement)
    }

    pub fn excused_places(&self) -> Vec<String> {
        self.excused.lock().unwrap().iter().cloned().collect()
    }

    /// A grid search computes `y - 1` for `y = 0`, and then checks that `y < rows`.
    fn is_meant(&self, panic: &Panic, case: &OpenCase) -> bool {
        let is_wrapped_index = panic.message.contains("subtract")
            && (has_small_values(&case.input)
                || self.code_at(&panic.place).is_some_and(subtracts_digit));
        is_wrapped_index
            || self.excused_places().contains(&panic.place)
            || self.on_stored_cases.get_or_init(|| self.find_harmless()).contains(&panic.place)
    }

    /// The rest of the user's line, from that place on.
    fn code_at(&self, place: &str) -> Option<String> {
        let source = &self.built.solution.source;
        let place = source.own_place(place)?;
        let (label, text) = source.files().into_iter().find(|file| place.starts_with(file.0))?;
        let (line, column) = place[label.len()..].strip_prefix(':')?.split_once(':')?;
        let line = text.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(line.chars().skip(column.parse::<usize>().ok()?.checked_sub(1)?).collect())
    }

    fn find_harmless(&self) -> Vec<String> {
        let scratch = &self.builder.scratch;
        let overflow_on = |stored: &Case| {
            let case = OpenCase::with_answer(stored, scratch)?;
            let Panic { place, .. } = self.panic_on(&case).filter(Panic::is_overflow)?;
            super::judge(&self.built, &case, scratch).passed().then_some(place)
        };
        let mut stored = self.problem.cases().unwrap_or_default();
        stored.retain(|case| !case.is_find());
        stored.sort_by_key(|case| !case.is_sample());
        stored.iter().take(CASES_TO_LEARN_FROM).filter_map(overflow_on).collect()
    }

    fn panic_on(&self, case: &OpenCase) -> Option<Panic> {
        self.stderr_of(self.program()?, case)?.panic
    }

    /// Moves a panic's place from inside std to the user's line that led there.
    fn in_own_code(&self, panic: Panic, case: &OpenCase) -> Panic {
        let source = &self.built.solution.source;
        let caller = || {
            let tracing = self.program()?.clone().with_variable("RUST_BACKTRACE", "1");
            debug::own_caller(&self.stderr_of(&tracing, case)?.rest, source)
        };
        if !self.finds_callers || source.own_place(&panic.place).is_some() {
            return panic;
        }
        Panic { place: caller().unwrap_or(panic.place), ..panic }
    }

    fn stderr_of(&self, program: &Program, case: &OpenCase) -> Option<Stderr> {
        let run = super::run(program, case, &self.rules, &self.builder.scratch).ok()?;
        Stderr::read(&run.stderr).ok()
    }
}

/// As in `y - 1` and `y -= 1`.
fn subtracts_digit(code: String) -> bool {
    let after_minus = code.split_once('-').unwrap_or_default().1;
    let mut chars = after_minus.trim_start_matches(['=', ' ']).chars();
    chars.next().is_some_and(|digit| digit.is_ascii_digit())
        && chars.next().is_none_or(|next| " ,;)]".contains(next))
}

fn has_small_values(input: &DataFile) -> bool {
    input.size().is_ok_and(|size| size <= SMALL_INPUT)
        && input.head(SMALL_INPUT).is_ok_and(|text| {
            text.split(|byte| !byte.is_ascii_digit()).all(|number| number.len() <= SMALL_DIGITS)
        })
}

fn failure(panic: Panic) -> Judgement {
    Judgement::new(Verdict::RuntimeError, describe(panic))
}

fn describe(Panic { place, message }: Panic) -> String {
    format!("with overflow checks on, {place} panics: {message}")
}
