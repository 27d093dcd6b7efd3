//! `stress`.

use std::ops::ControlFlow;
use std::time::{Instant, SystemTime};
use std::{slice, thread};

use crate::commands::{borrow, made_answers};
use crate::compile::Builder;
use crate::judging::built::BuiltSolution;
use crate::judging::suite;
use crate::judging::verdict::{Judgement, Status, Verdict};
use crate::report::{self, Console, Progress};
use crate::search::conclusion::Conclusion;
use crate::search::plan::Budget;
use crate::search::setup::Setup;
use crate::search::trial::Tried;
use crate::store::{self, Change, Name, StagedCase, Stored};
use crate::workspace::{Helper, Problem, archive};
use engine::basics::error::{Result, bail};
use engine::basics::{parallel, text};

const CONSOLE: Console = Console::Stdout;

pub fn stress(problem: &Problem, seed: Option<u64>, budget: Budget) -> Result<Status> {
    let (started, solution) = (Instant::now(), problem.solution()?);
    if problem.against.is_some() && problem.has(Helper::Interactor) {
        bail!("{} has an interactor, which gives the verdict; leave out `--against`", problem.id);
    }
    report::unused_helpers(problem);
    let builder = &problem.workspace.builder()?;
    let problem = &borrow::for_one(builder, problem, CONSOLE);
    let progress = Progress::start("compiling");
    let (built, setup) = thread::scope(|scope| {
        let setup = scope.spawn(|| Setup::gather(builder, problem));
        (BuiltSolution::build(builder, problem, solution), setup.join().unwrap())
    });
    let built = match built.map_err(Judgement::from) {
        Ok(built) => built,
        Err(failure) => {
            report::stress::failure(&problem.id, &failure);
            return Ok(failure.verdict.status());
        }
    };
    let setup = setup?;
    check_ready(problem, &setup)?;
    made_answers::for_finds(builder, problem, CONSOLE);

    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = seed.unwrap_or(clock.subsec_nanos().into());
    let show = |step| progress.set(report::stress::step(step));
    let conclusion = setup.search(&built, seed, budget, &show)?;
    drop(progress);
    remember_against(problem, &setup)?;
    let (rounds, seconds) = (conclusion.coverage.rounds, started.elapsed().as_secs_f64());
    let tally = format!("{} in {seconds:.1} s, from seed {seed}", text::count(rounds, "round"));
    act_on(builder, problem, conclusion, &tally)
}

fn check_ready(problem: &Problem, setup: &Setup) -> Result<()> {
    setup.warnings.iter().for_each(|warning| CONSOLE.warn(warning));
    if let Some(trouble) = setup.troubles.first() {
        return Err(trouble.clone());
    }
    remember_against(problem, setup)?;
    if setup.sources.supply().is_empty() {
        bail!(
            "there is no spec and no generator yet, so no inputs can be made\n\
             paste the problem's page with `{}`, or let `{}` draft a spec\n\
             or write a generator: {}",
            report::command(&["add", &problem.id]),
            report::command(&["spec", &problem.id]),
            problem.how_to_start(Helper::Generator),
        );
    }
    Ok(())
}

/// The file must have passed a case. Where there is no sample, any answer is enough.
fn remember_against(problem: &Problem, setup: &Setup) -> Result<()> {
    let (Some(file), Some(reference)) = (&problem.against, setup.references.first()) else {
        return Ok(());
    };
    let has_sample = problem.cases()?.iter().any(|case| case.is_sample());
    if !reference.passed.is_empty() || !has_sample && reference.has_answered() {
        problem.remember_against(file)?;
    }
    Ok(())
}

fn act_on(
    builder: &Builder,
    problem: &Problem,
    conclusion: Conclusion,
    tally: &str,
) -> Result<Status> {
    let status = conclusion.status();
    // After a legal find, the stored cases change neither the title nor the status.
    let failing =
        if status == Status::Failed { Vec::new() } else { failing_cases(builder, problem) };
    report::stress::title(&problem.id, &conclusion, !failing.is_empty(), tally);
    if let Some(found) = &conclusion.counterexample {
        report::stress::counterexample(CONSOLE, &conclusion, found)?;
        if status == Status::Failed {
            save(builder, problem, &found.find.tried, conclusion.judged_by.as_deref())?;
            return Ok(status);
        }
    } else {
        report::coverage::table(CONSOLE, &conclusion);
        report::coverage::warnings(CONSOLE, &conclusion);
        advise(problem, &conclusion);
    }
    if let Some((case, verdict)) = failing.first() {
        let command = report::command(&["test", &problem.id, case]);
        CONSOLE.say(&format!("the case {case} gets {}; see `{command}`", verdict.code()));
        return Ok(Status::Failed);
    }
    match conclusion.broken_helper {
        Some(error) => bail!("the search is not to be trusted: {}", error.first_line()),
        None => Ok(status),
    }
}

/// Says what would make the search stronger.
fn advise(problem: &Problem, conclusion: &Conclusion) {
    if conclusion.judged_by.is_none() {
        let brute = problem.how_to_start(Helper::Brute);
        CONSOLE.say(&format!(
            "to find wrong answers too, give an accepted solution with `--against FILE`, or write a brute force: {brute}"
        ));
        if !archive::is_set() && problem.may_be_archived() {
            CONSOLE.say("an archive may have one too; see docs/archive.md");
        }
    }
    if !problem.spec_path().exists() {
        let command = report::command(&["add", &problem.id]);
        CONSOLE.say(&format!(
            "to try the largest inputs too, write a spec, or paste the page with `{command}`"
        ));
    }
}

/// The stored cases that the solution fails, by name.
fn failing_cases(builder: &Builder, problem: &Problem) -> Vec<(String, Verdict)> {
    let plans = suite::plan(builder, slice::from_ref(problem), &[], 1, |_| {});
    let mut failing = Vec::new();
    suite::run(builder, &plans, parallel::cores(), |outcome| {
        let verdict = outcome.judgement.verdict;
        if let (Some(case), Status::Failed) = (outcome.case, verdict.status()) {
            failing.push((case.name.clone(), verdict));
        }
        ControlFlow::Continue(())
    });
    failing
}

fn save(
    builder: &Builder,
    problem: &Problem,
    Tried { case, judgement, was_compared, .. }: &Tried,
    author: Option<&str>,
) -> Result<()> {
    // Inputs at the limits are large, and one is enough to show that the solution is too slow.
    if matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && let Some((name, verdict)) =
            failing_cases(builder, problem).iter().find(|(_, it)| *it == judgement.verdict)
    {
        CONSOLE.say(&format!("not saved: the stored case {name} gets {} too", verdict.code()));
        return Ok(());
    }
    let name = Name::Preferred("stress-1".into());
    let staged = StagedCase::from_find(name, "the counterexample", case, &builder.scratch)?;
    let Stored { name, change } = store::store(problem, &[staged], &builder.scratch)?.remove(0);
    let verb = if change == Change::Added { "saved as" } else { "already stored as" };
    let path = text::path(&problem.case_folder().join(&name));
    let again = report::command(&["test", &problem.id, &name]);
    let lack = if *was_compared { "" } else { ", with no answer" };
    CONSOLE.say(&format!("{verb} {path}.in{lack}    in full: {again}"));
    if let Some(author) = author
        && change != Change::None
    {
        problem.note_author(&name, author);
    }
    Ok(())
}
