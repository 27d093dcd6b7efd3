//! Judges problems on their stored cases: all builds in parallel, then all cases.

use std::ops::ControlFlow;
use std::path::Path;

use super::built::BuiltSolution;
use super::overflow::CheckedBuild;
use super::referee::Referee;
use super::verdict::{Judgement, Status, Verdict};
use super::{OpenCase, failed_test, hints, judge};
use crate::compile::{BuildError, Builder};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Helper, Problem};
use engine::basics::error::{Result, bail};
use engine::basics::{parallel, text};
use engine::running::process::platform;
use engine::running::scratch::{CleanFile, Scratch};

/// A problem that is built and has cases, or the verdict that kept it from that.
pub struct Plan {
    pub problem: Problem,
    pub ready: Result<Ready, Judgement>,
}

pub struct Ready {
    pub built: BuiltSolution,
    cases: Vec<Case>,
}

/// One line of results: a case's, or with no case the whole problem's.
pub struct Outcome<'a> {
    pub problem: &'a Problem,
    pub case: Option<&'a Case>,
    pub built: Option<&'a BuiltSolution>,
    pub judgement: Judgement,
    /// The problem has no further outcomes.
    pub is_last: bool,
}

impl Outcome<'_> {
    /// A crash that `stress` saved with no answer, and that is mended. It changes no status.
    pub fn is_mended_find(&self) -> bool {
        self.judgement.lacks_answer && self.case.is_some_and(Case::is_find)
    }
}

impl Plan {
    /// With no `names`, takes every case.
    fn new(builder: &Builder, problem: &Problem, names: &[String]) -> Self {
        let prepare = || -> Result<Ready, BuildError> {
            let solution = problem.solution()?;
            let cases = chosen_cases(problem, names)?;
            Ok(Ready { built: BuiltSolution::build(builder, problem, solution)?, cases })
        };
        Self { problem: problem.clone(), ready: prepare().map_err(Judgement::from) }
    }

    pub fn case_count(&self) -> usize {
        self.ready.as_ref().map_or(0, |ready| ready.cases.len())
    }

    /// Judges one case. A plan that is not ready has a single outcome.
    fn outcome(&self, builder: &Builder, number: usize) -> Outcome<'_> {
        let problem = &self.problem;
        let (case, judgement) = match &self.ready {
            Ok(Ready { built, cases }) => {
                let judgement = judge_stored(builder, problem, built, &cases[number]);
                (Some(&cases[number]), judgement.unwrap_or_else(Judgement::from))
            }
            Err(judgement) => (None, judgement.clone()),
        };
        let built = self.ready.as_ref().ok().map(|ready| &ready.built);
        Outcome { problem, case, built, judgement, is_last: number + 1 >= self.case_count() }
    }
}

fn chosen_cases(problem: &Problem, names: &[String]) -> Result<Vec<Case>> {
    let folder = problem.case_folder();
    let cases =
        if names.is_empty() { cases::list(&folder)? } else { cases::select(&folder, names)? };
    if cases.is_empty() {
        let folder = text::path(&folder);
        if problem.is_interactive() {
            bail!(
                "no cases in {folder}; the problem is interactive, so put 1.in there, with the input that its interactor reads"
            );
        }
        bail!("no cases in {folder}; paste some with `add`, or put 1.in and 1.out there");
    }
    Ok(cases)
}

/// Builds every problem. `progress` is told how many are done.
pub fn plan(
    builder: &Builder,
    problems: &[Problem],
    names: &[String],
    jobs: usize,
    progress: impl Fn(usize),
) -> Vec<Plan> {
    let mut plans = Vec::new();
    let build = |index: usize| Plan::new(builder, &problems[index], names);
    parallel::in_order(jobs, problems.len(), build, |_, plan| {
        plans.push(plan);
        progress(plans.len());
        ControlFlow::Continue(())
    });
    plans
}

/// Judges each problem by its plan. The `listener` gets the outcomes in a stable order; a run that
/// it ends early is `Trouble`, and so is one with nothing to go by.
pub fn run<'a>(
    builder: &Builder,
    plans: &'a [Plan],
    jobs: usize,
    mut listener: impl FnMut(Outcome<'a>) -> ControlFlow<()>,
) -> Status {
    let steps_of = |plan: &'a Plan| (0..plan.case_count().max(1)).map(move |case| (plan, case));
    let steps: Vec<_> = plans.iter().flat_map(steps_of).collect();
    let work = |index: usize| steps[index].0.outcome(builder, steps[index].1);
    let mut status = None;
    platform::forget_own_peak();
    parallel::in_order(jobs, steps.len(), work, |index, outcome| {
        if !outcome.is_mended_find() {
            status = status.max(Some(outcome.judgement.verdict.status()));
        }
        let flow = listener(outcome);
        if flow.is_break() && index + 1 < steps.len() {
            status = Some(Status::Trouble);
        }
        flow
    });
    status.unwrap_or(Status::Trouble)
}

fn judge_stored(
    builder: &Builder,
    problem: &Problem,
    built: &BuiltSolution,
    stored: &Case,
) -> Result<Judgement> {
    let (case, note) = open(stored, &builder.scratch)?;
    let built = if stored.is_find() { &built.for_made_answers(problem) } else { built };
    let mut judgement = judge(built, &case, &builder.scratch);
    // Where no answer shows an overflow, the checked build must. A checker needs no answer, but
    // may miss the overflow for which `stress` saved a case.
    let panic = || CheckedBuild::of(builder, problem, built)?.find_panic(&case);
    let failure = match (&built.rules.referee, judgement.verdict) {
        _ if case.answer.is_some() => None,
        (Referee::Answer(_), Verdict::Accepted) => {
            panic().or_else(|| Some(lack_of_answer(problem, stored)))
        }
        (Referee::Checker(_), Verdict::Accepted | Verdict::Unjudged) if stored.is_find() => panic(),
        _ => None,
    };
    if let Some(failure) = failure {
        return Ok(Judgement { quotes: judgement.quotes, ..failure });
    }
    failed_test::explain(&mut judgement, problem, built, &case, &builder.scratch);
    judgement.hints.extend(hints::for_input(&judgement, problem, &case.input));
    judgement.hints.extend(hints::for_sample(&judgement, stored));
    if judgement.verdict == Verdict::WrongAnswer {
        judgement.hints.extend(problem.doubt_about_answer(stored));
    }
    judgement.hints.extend(note);
    Ok(judgement)
}

/// The case's files, and a note if they hold spaces that the user cannot see.
fn open(case: &Case, scratch: &Scratch) -> Result<(OpenCase, Option<String>)> {
    let mut odd_files = Vec::new();
    let mut open = |path: &Path| -> Result<CleanFile> {
        let file = scratch.open_clean(path)?;
        if file.with_odd_spaces.is_some() {
            odd_files.push(text::path(path));
        }
        Ok(file)
    };
    let input = open(case.input_path()?)?.clean;
    let answer = case.answer.as_deref().map(open).transpose()?;
    let note = (!odd_files.is_empty()).then(|| {
        let files = odd_files.join(" and ");
        format!("no-break or zero-width spaces in {files} were read as plain text")
    });
    Ok((OpenCase { input, answer }, note))
}

/// For a case with no answer, on which the solution ended cleanly.
fn lack_of_answer(problem: &Problem, case: &Case) -> Judgement {
    let input = case.input_path().map(text::path).unwrap_or_default();
    let ask = format!("run `add {} --input {input}`", problem.id);
    let start = problem.how_to_start(Helper::Brute);
    let other_way = match !problem.references().is_empty() {
        true => format!("to ask the brute force, {ask}"),
        false if case.is_find() => format!("write a brute force: {start}"),
        false => format!("write a brute force ({start}), and {ask}"),
    };
    let message = format!(
        "{input} has no expected output; the solution ends cleanly on it\n\
         to give it an answer, write {}.out; or {other_way}\n\
         to drop the case, delete {input}",
        case.name
    );
    Judgement { lacks_answer: true, ..Judgement::new(Verdict::Unjudged, message) }
}
