//! `test-all` and `test`.

use std::{slice, thread};

use crate::commands::test_run::TestRun;
use crate::commands::{borrow, made_answers};
use crate::judging::overflow;
use crate::judging::verdict::Status;
use crate::report::{self, Console, Focus, Line, Style};
use crate::workspace::watch::{Snapshot, Solutions};
use crate::workspace::{Problem, Workspace};
use engine::basics::error::{Result, bail};

pub fn all(workspace: &Workspace, filter: &str, run: TestRun) -> Result<Status> {
    let mut problems = workspace.problems()?;
    if problems.is_empty() {
        bail!(
            "there are no problems here; start one with `{}`",
            report::command(&["new", "boj_1000"])
        );
    }
    problems.retain(|problem| problem.id_or_title_holds(filter));
    if problems.is_empty() {
        bail!("no problem has `{filter}` in its id or its title; leave it out to judge them all");
    }
    let builder = workspace.builder()?;
    borrow::for_all(&builder, &mut problems, Console::Stderr);
    problems.iter().for_each(|problem| made_answers::complete(&builder, problem, Console::Stderr));
    Ok(TestRun { focus: Focus::Problems, ..run }.test(&builder, &problems, &[]))
}

pub fn one(problem: &Problem, cases: &[String], run: TestRun) -> Result<Status> {
    let focus = if cases.len() == 1 && !run.json { Focus::OneCase } else { Focus::Cases };
    let builder = problem.workspace.builder()?;
    let problem = borrow::for_one(&builder, problem, Console::Stderr);
    made_answers::complete(&builder, &problem, Console::Stderr);
    if problem.is_debugged
        && let Ok(solution) = problem.solution()
        && let Some(said) = builder.warnings(&solution.source)
    {
        Console::Stderr.say(&said.words);
    }
    let status = thread::scope(|scope| {
        // An edit after a failure often fails too, so a spare core starts on the hint.
        if run.jobs > 1 && problem.failed_last_time() {
            scope.spawn(|| overflow::build_for_hint(&builder, &problem));
        }
        TestRun { focus, ..run }.test(&builder, slice::from_ref(&problem), cases)
    });
    problem.note_failure(status == Status::Failed);
    Ok(status)
}

/// If it `follows_saves`, it moves on to any other solution that is saved.
pub fn watch(
    mut problem: Problem,
    follows_saves: bool,
    cases: &[String],
    run: TestRun,
) -> Result<Status> {
    let follows_saves = follows_saves && problem.substitute.is_none();
    loop {
        let solutions = follows_saves.then(|| Solutions::of(&problem.workspace));
        let next = |now: &Problem| {
            let saved = solutions.as_ref().and_then(|all| all.saved_since(&now.workspace));
            saved.unwrap_or_else(|| now.clone()).with_debug(now.is_debugged)
        };
        let judged = Snapshot::of(&problem);
        let status = one(&problem, cases, run).unwrap_or_else(|error| report::error(&error));
        if report::is_closed() {
            return Ok(status);
        }
        let watched = if follows_saves { "every solution" } else { &problem.id };
        let notice = format!("watching {watched} for changes; Ctrl-C stops");
        Console::Stderr.print(&[Line::new(Style::Dim, notice), Line::default()]);
        judged.wait_for_change(|| Snapshot::of(&next(&problem)));
        problem = next(&problem);
    }
}
