//! `stress`.

use std::thread;
use std::time::{Instant, SystemTime};

use crate::compile::{Profile, Toolbox};
use crate::error::{Result, bail};
use crate::judging::helper::HelperProgram;
use crate::judging::verdict::{self, Judgement, Status};
use crate::judging::{Judge, Referee};
use crate::process::platform;
use crate::report::{self, Console, Line, Progress, Style, judgement};
use crate::store::{self, Change, Draft, Name};
use crate::stress::{Budget, Find, Search, Shrunk, Stress};
use crate::text;
use crate::workspace::{Helper, Problem, templates};

pub fn stress(problem: &Problem, seed: Option<u64>, budget: Budget) -> Result<Status> {
    problem.solution()?;
    start_missing_helpers(problem)?;
    let tools = problem.workspace.toolbox()?;
    let progress = Progress::start("compiling");
    let stress = match build(&tools, problem) {
        Ok(stress) => stress,
        Err(failure) => {
            Console::Stdout.print(&[judgement::headline(Some(&problem.id), &failure)]);
            Console::Stdout.print(&judgement::details(&failure));
            return Ok(failure.verdict.status());
        }
    };

    let seed = seed.unwrap_or_else(|| {
        SystemTime::UNIX_EPOCH.elapsed().map_or(1, |now| now.subsec_nanos().into())
    });
    let started = Instant::now();
    let tally = |rounds| {
        format!("{} in {:.1} s", text::count(rounds, "round"), started.elapsed().as_secs_f64())
    };
    platform::forget_own_peak();
    let Search { rounds, find } =
        stress.search(seed, budget, |rounds| progress.set(tally(rounds)))?;
    let title = |style, outcome: &str| {
        let facts = format!("  {}, from seed {seed}", tally(rounds));
        Console::Stdout.print(&[Line::new(Style::Bold, &problem.id)
            .and(style, format!("  {outcome}"))
            .and(Style::Plain, facts)]);
    };
    let Some((failing_seed, mut find)) = find else {
        match (&stress.brute, &stress.judge.referee) {
            (None, Referee::Answer) => {
                title(Style::Yellow, "no RE, TLE or MLE, but answers were not checked")
            }
            _ => title(Style::Green, "no counterexample"),
        }
        return Ok(Status::Passed);
    };

    title(Style::Red, "found a counterexample");
    let before = find.input.size()?;
    progress.set(format!("shrinking: {before}"));
    let shrunk = stress
        .shrink(failing_seed, &mut find, |size| progress.set(format!("shrinking: {size}")))?;
    Console::Stdout.say(&match shrunk {
        Shrunk::Unable => {
            "not shrunk: the generator does not record its draws, as the template's does".into()
        }
        Shrunk::Done { runs, out_of_time } => format!(
            "shrunk from {before} to {} in {}{}",
            find.input.size()?,
            text::count(runs, "run"),
            if out_of_time { ", until the time for it ran out" } else { "" },
        ),
    });
    stress.judge.hint_at_overflow(&mut find.judgement, &find.input);
    drop(progress);
    show_and_save(problem, &stress, &find)?;
    Ok(Status::Failed)
}

fn start_missing_helpers(problem: &Problem) -> Result<()> {
    let has = |helper| problem.helper(helper).map(|source| source.is_some());
    let path = |helper| text::path(&problem.helper_path(helper));
    if !has(Helper::Brute)? && !has(Helper::Checker)? && !has(Helper::Interactor)? {
        let verb = if templates::create_brute(problem)? { "made" } else { "still to fill in:" };
        let task = "replace its `todo!` with a slow, plainly right solution; until then only RE, TLE and MLE can be found";
        Console::Stdout.say(&format!("{verb} {}\n  {task}", path(Helper::Brute)));
    }
    if !has(Helper::Generator)? {
        let verb = if templates::create_generator(problem)? { "made" } else { "still to fill in:" };
        let task = "replace its `todo!` with code that prints one random input";
        Console::Stdout.say(&format!("{verb} {}\n  {task}", path(Helper::Generator)));
        bail!(
            "there is no generator yet; fill it in, then run `{}` again",
            report::command(&["stress", &problem.id])
        );
    }
    Ok(())
}

fn build<'a>(tools: &'a Toolbox, problem: &Problem) -> Result<Stress<'a>, Judgement> {
    let solution = problem.solution()?;
    let settings = solution.settings;
    let helper = |helper| HelperProgram::build(tools, problem, helper, &settings);
    // Fill the cache on several cores; the calls below then report any failure.
    thread::scope(|scope| {
        scope.spawn(|| drop(helper(Helper::Generator)));
        scope.spawn(|| drop(helper(Helper::Brute)));
        drop(tools.build(&solution.source, Profile::Judged));
    });
    let judge = Judge::new(tools, problem, solution)?;
    let generator = helper(Helper::Generator)?
        .ok_or(crate::error::Error("the generator is gone; run this again".into()))?;
    let brute =
        if matches!(judge.referee, Referee::Interactor(_)) { None } else { helper(Helper::Brute)? };
    Ok(Stress { judge, generator, brute })
}

fn show_and_save(problem: &Problem, stress: &Stress, find: &Find) -> Result<()> {
    let mut lines = vec![judgement::headline(None, &find.judgement)];
    lines.extend(judgement::quote("input", &verdict::opening_lines(&find.input)?));
    lines.extend(judgement::details(&find.judgement));
    Console::Stdout.print(&lines);

    let scratch = &stress.judge.tools.scratch;
    let draft = Draft {
        name: Name::Wanted("stress-1".into()),
        origin: "the counterexample".into(),
        input: store::stage(&find.input, scratch)?,
        answer: find.answer.as_ref().map(|answer| store::stage(answer, scratch)).transpose()?,
    };
    for stored in store::store(problem, &[draft], scratch)? {
        let verb = if stored.change == Change::Added { "saved as" } else { "already stored as" };
        let path = text::path(&problem.case_folder().join(&stored.name));
        Console::Stdout.say(&format!(
            "{verb} {path}.in    again: {}",
            report::command(&["test", &problem.id, &stored.name])
        ));
        if find.answer.is_none() && matches!(stress.judge.referee, Referee::Answer) {
            Console::Stdout.say(&format!(
                "with no brute force to answer it, the case is UNJUDGED until you write {path}.out"
            ));
        }
    }
    Ok(())
}
