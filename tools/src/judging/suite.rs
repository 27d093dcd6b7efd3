//! Judges problems on their stored cases: all builds in parallel, then all cases.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::verdict::{Judgement, Status};
use super::{Entrant, Judge, Referee};
use crate::compile::Toolbox;
use crate::error::{Error, Result, bail};
use crate::process::platform;
use crate::scratch::DataFile;
use crate::workspace::Problem;
use crate::workspace::cases::{self, Case};
use crate::{parallel, text};

/// A problem that is built and has cases.
pub struct Plan<'a> {
    pub judge: Judge<'a>,
    folder: PathBuf,
    cases: Vec<Case>,
}

/// One line of results: a case's, or with no case the whole problem's.
pub struct Outcome<'a> {
    pub problem: &'a str,
    pub case: Option<&'a str>,
    pub input: Option<PathBuf>,
    pub judgement: &'a Judgement,
    /// The problem has no further outcomes.
    pub is_last: bool,
}

/// Where outcomes go, in a stable order. It may break to end the run.
pub type Listener<'a> = dyn FnMut(&Outcome) -> ControlFlow<()> + 'a;

impl<'a> Plan<'a> {
    /// With no `names`, takes every case.
    pub fn new(tools: &'a Toolbox, problem: &Problem, names: &[String]) -> Result<Self, Judgement> {
        let solution = problem.solution()?;
        let folder = problem.case_folder();
        let mut cases = cases::list(&folder)?;
        if !names.is_empty() {
            let mut wanted = vec![false; cases.len()];
            for name in names {
                wanted[cases::position(&cases, name)?] = true;
            }
            let mut wanted = wanted.into_iter();
            cases.retain(|_| wanted.next() == Some(true));
        }
        if cases.is_empty() {
            let folder = text::path(&folder);
            return Err(Error(format!(
                "no cases in {folder}; paste some with `add`, or put 1.in and 1.out there"
            ))
            .into());
        }
        Ok(Self { judge: Judge::new(tools, problem, solution)?, folder, cases })
    }

    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    fn judge_case(&self, entrant: &Entrant, case: &Case) -> Result<Judgement> {
        let mut odd_files = Vec::new();
        let mut open = |path: PathBuf| -> Result<DataFile> {
            let (data, cleaned) = self.judge.tools.scratch.open_clean(&path)?;
            odd_files.extend(cleaned.odd_spaces.then(|| text::path(&path)));
            Ok(data)
        };
        let input_path = case.input_in(&self.folder)?;
        if case.answer.is_none() && matches!(self.judge.referee, Referee::Answer) {
            bail!(
                "{} has no expected output; write it in {}.out",
                text::path(&input_path),
                case.name
            );
        }
        let input = open(input_path)?;
        let answer = case.answer.as_ref().map(|file| open(self.folder.join(file))).transpose()?;

        let mut judgement = self.judge.judge(entrant, &input, answer.as_ref());
        if !odd_files.is_empty() {
            let note = format!(
                "no-break or zero-width spaces in {} were read as plain text",
                odd_files.join(" and ")
            );
            match judgement.passed() {
                true => judgement.message = note,
                false => judgement.hint(note),
            }
        }
        Ok(judgement)
    }
}

/// Builds every problem. `built` hears how many are done.
pub fn plan<'a>(
    tools: &'a Toolbox,
    problems: &[Problem],
    names: &[String],
    jobs: usize,
    built: impl Fn(usize),
) -> Vec<Result<Plan<'a>, Judgement>> {
    let mut plans = Vec::new();
    let build = |index: usize| Plan::new(tools, &problems[index], names);
    parallel::in_order(jobs, problems.len(), build, |_, plan| {
        plans.push(plan);
        built(plans.len());
        ControlFlow::Continue(())
    });
    plans
}

/// Judges each problem by its plan. A run that the listener ends early is `Trouble`.
pub fn run(
    problems: &[Problem],
    plans: &[Result<Plan, Judgement>],
    jobs: usize,
    listener: &mut Listener,
) -> Status {
    let size = |plan: &Result<Plan, _>| plan.as_ref().map_or(1, Plan::case_count);
    let steps = plans.iter().enumerate().flat_map(|(p, plan)| (0..size(plan)).map(move |c| (p, c)));
    let steps: Vec<(usize, usize)> = steps.collect();
    let judge = |step: usize| {
        let (p, c) = steps[step];
        let plan = plans[p].as_ref().ok()?;
        Some(plan.judge_case(&plan.judge.entrant, &plan.cases[c]).unwrap_or_else(Judgement::from))
    };

    platform::forget_own_peak();
    let (mut status, mut hinted) = (Status::Passed, None);
    parallel::in_order(jobs, steps.len(), judge, |step, mut judged| {
        let (p, c) = steps[step];
        let (case, input, judgement) = match (&plans[p], &mut judged) {
            (Ok(plan), Some(judgement)) => {
                let input = plan.cases[c].input_in(&plan.folder).ok();
                if judgement.may_come_from_overflow()
                    && hinted.replace(p) != Some(p)
                    && let Some(Ok((input, _))) =
                        input.as_ref().map(|path| plan.judge.tools.scratch.open_clean(path))
                {
                    plan.judge.hint_at_overflow(judgement, &input);
                }
                (Some(plan.cases[c].name.as_str()), input, &*judgement)
            }
            (Err(judgement), _) => (None, None, judgement),
            (Ok(_), None) => unreachable!("a plan's cases are all judged"),
        };
        status = status.max(judgement.verdict.status());
        let is_last = c + 1 == size(&plans[p]);
        let flow = listener(&Outcome { problem: &problems[p].id, case, input, judgement, is_last });
        if flow.is_break() && step + 1 < steps.len() {
            status = Status::Trouble;
        }
        flow
    });
    status
}
