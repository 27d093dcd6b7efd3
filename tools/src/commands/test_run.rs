//! Builds and judges stored cases while it shows progress and results, for any command.

use std::ops::ControlFlow;

use crate::compile::Builder;
use crate::judging::late_hints;
use crate::judging::suite::{self, Outcome, Plan};
use crate::judging::verdict::Status;
use crate::report::{self, Console, Focus, Progress, Results};
use crate::workspace::Problem;
use engine::basics::parallel;

#[derive(Clone, Copy)]
pub struct TestRun {
    pub console: Console,
    pub json: bool,
    pub jobs: usize,
    pub focus: Focus,
}

pub struct Summary {
    pub status: Status,
    pub wrote_to_stderr: bool,
}

impl TestRun {
    /// For people, on every core.
    pub fn on(console: Console) -> Self {
        Self { console, json: false, jobs: parallel::cores(), focus: Focus::Cases }
    }

    /// With no `cases`, takes every case.
    pub fn test(self, builder: &Builder, problems: &[Problem], cases: &[String]) -> Status {
        self.judge(builder, &self.build(builder, problems, cases)).status
    }

    pub fn build(self, builder: &Builder, problems: &[Problem], cases: &[String]) -> Vec<Plan> {
        problems.iter().for_each(report::unused_helpers);
        let progress = Progress::start("compiling");
        let show = |done| progress.set(format!("compiling {done}/{}", problems.len()));
        let mut plans = suite::plan(builder, problems, cases, self.jobs, show);
        for ready in plans.iter_mut().flat_map(|plan| &mut plan.ready) {
            ready.built.rules.is_in_full = self.focus == Focus::OneCase;
        }
        plans
    }

    pub fn judge(self, builder: &Builder, plans: &[Plan]) -> Summary {
        let (total, mut done) = (plans.iter().map(Plan::case_count).sum::<usize>(), 0);
        let progress = Progress::start(&format!("judging 0/{total}"));
        let mut results = Results::new(self.console, self.focus, plans);
        let mut wrote_to_stderr = false;
        // The first failure of each problem that another build may explain.
        let mut unexplained: Vec<Outcome> = Vec::new();
        let status = suite::run(builder, plans, self.jobs, |mut outcome| {
            done += usize::from(outcome.case.is_some());
            wrote_to_stderr |= outcome.judgement.wrote_to_stderr;
            progress.set(format!("judging {done}/{total}"));
            let wants_hint = late_hints::may_help(&outcome)
                && unexplained.last().is_none_or(|last| last.problem.id != outcome.problem.id);
            if self.json {
                // A line of JSON must wait for its hint.
                if wants_hint && let Some(hint) = late_hints::find(builder, &outcome) {
                    outcome.judgement.hint(hint);
                }
                self.console.write_verbatim(&report::json_line(&outcome));
            } else {
                results.add(&outcome);
            }
            if wants_hint {
                unexplained.push(outcome);
            }
            if report::is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if !self.json && !report::is_closed() {
            progress.set("looking for hints".into());
            let ask = |index: usize| late_hints::find(builder, &unexplained[index]);
            parallel::in_order(self.jobs, unexplained.len(), ask, |index, hint| {
                if let Some(hint) = hint {
                    results.add_hint(&unexplained[index], &hint);
                }
                ControlFlow::Continue(())
            });
            results.finish();
        }
        Summary { status, wrote_to_stderr }
    }
}
