//! `stress`.

use std::ops::ControlFlow;
use std::time::{Instant, SystemTime};
use std::{slice, thread};

use crate::commands::{borrow, saved_finds};
use crate::compile::{BuildError, Builder};
use crate::judging::brute_check::TrustedBrute;
use crate::judging::built::BuiltSolution;
use crate::judging::failed_test;
use crate::judging::helper::HelperProgram;
use crate::judging::overflow;
use crate::judging::suite;
use crate::judging::verdict::{Judgement, Status, Verdict};
use crate::report::{self, Console, Progress, Style};
use crate::search::brute::Brute;
use crate::search::plan::Budget;
use crate::search::search::{Find, Outcome, Search};
use crate::search::shrink;
use crate::search::sources::Sources;
use crate::search::trial::{Trial, Tried};
use crate::store::{self, Change, Name, StagedCase, Stored};
use crate::workspace::spec_file::SpecFile;
use crate::workspace::{Helper, Problem, Solution, templates};
use engine::basics::error::{Error, Result, bail};
use engine::basics::parallel;
use engine::basics::text;
use engine::running::scratch::DataFile;

pub fn stress(problem: &Problem, seed: Option<u64>, budget: Budget) -> Result<Status> {
    let solution = problem.solution()?;
    if problem.against.is_some() && problem.own_helper(Helper::Interactor)?.is_some() {
        bail!("{} has an interactor, which gives the verdict; leave out `--against`", problem.id);
    }
    report::unused_helpers(problem);
    let (builder, named) = (problem.workspace.builder()?, &problem.against);
    let problem = &borrow::for_one(&builder, problem, borrow::FOR_SEARCHING, Console::Stdout);
    let spec = spec_to_use(problem)?;
    start_missing_helpers(problem, spec.is_some())?;
    let progress = Progress::start("compiling");
    let (built, sources, brute) = match build(&builder, problem, solution, spec.as_ref()) {
        Ok(programs) => programs,
        Err(error) => {
            let failure = Judgement::from(error);
            report::stress::failure(&problem.id, &failure);
            return Ok(failure.verdict.status());
        }
    };
    named.iter().try_for_each(|file| problem.remember_against(file))?;

    let scratch = &builder.scratch;
    let doubt = sources.validator.as_ref().and_then(|validator| validator.doubt(problem, scratch));
    doubt.inspect(|doubt| Console::Stdout.warn(doubt));
    let brute = brute.map(|brute| Brute::new(brute, &builder, problem, spec.is_none()));
    brute.as_ref().inspect(|brute| saved_finds::answer_with(brute, Console::Stdout));
    let mut trial = Trial::new(&builder, problem, built, brute.as_ref());
    trial.checked.take_if(|_| spec.is_none() && problem.borrowed.is_none());
    trial.prepare();
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let first_seed = seed.unwrap_or(clock.subsec_nanos().into());
    let mut search = Search { trial, sources, first_seed, budget };
    if let Some(status) = run_search(&search, progress)? {
        return Ok(status);
    }
    // A find that may be illegal must not hide what the other inputs would show.
    search.sources.spec = None;
    if search.sources.supply().is_empty() {
        return Ok(mention_failing_case(problem, &failing_cases(&search.trial)));
    }
    Console::Stdout.say("\nnow without the spec:");
    let status = run_search(&search, Progress::start("searching"))?;
    Ok(status.unwrap_or(Status::Passed))
}

/// `None` if the search ended at a find that only an unchecked spec allows.
fn run_search(search: &Search, progress: Progress) -> Result<Option<Status>> {
    let started = Instant::now();
    let tally = |rounds| {
        let (rounds, seconds) = (text::count(rounds, "round"), started.elapsed().as_secs_f64());
        format!("{rounds} in {seconds:.1} s, from seed {}", search.first_seed)
    };
    let mut outcome = search.run(|done| progress.set(tally(done)))?;
    let tally = tally(outcome.coverage.rounds);
    for generator in search.sources.generators.iter().filter(|_| search.sources.spec.is_some()) {
        generator.warning.get().inspect(|warning| Console::Stdout.warn(warning));
    }
    let Some(found) = outcome.counterexample.take() else {
        return report_no_find(search, outcome, &tally).map(Some);
    };
    let caveat = search.sources.caveat(&found.origin);
    let (style, title) = match caveat {
        Some(_) => (Style::Yellow, "found a possible counterexample"),
        None => (Style::Red, "found a counterexample"),
    };
    report::stress::title(&search.trial.problem.id, style, title, &tally);
    report::stress::origin(Console::Stdout, &found);
    let found = refine(search, found, outcome.disputed.is_some(), progress)?;
    if let Some(caveat) = caveat {
        Console::Stdout.warn(&format!("not saved: {caveat}"));
        return Ok(None);
    }
    save(&search.trial, &found)?;
    Ok(Some(Status::Failed))
}

fn spec_to_use(problem: &Problem) -> Result<Option<SpecFile>> {
    let is_in_the_making = || problem.has_unfinished_spec() || problem.has_unchecked_spec();
    match problem.spec_for_search() {
        Ok(Some(file)) => {
            file.doubt(problem).inspect(|doubt| Console::Stdout.warn(doubt));
            Ok(Some(file))
        }
        Err(error) if is_in_the_making() && has_other_inputs(problem) => {
            Console::Stdout.warn(&format!("only the generator is used\n{error}"));
            Ok(None)
        }
        missing_or_wrong => missing_or_wrong,
    }
}

fn start_missing_helpers(problem: &Problem, has_spec: bool) -> Result<()> {
    let has = |helper| problem.helper_source(helper).map(|source| source.is_some());
    let start = |helper, task: &str| -> Result<()> {
        let is_new = templates::create_helper(problem, helper)?;
        let verb = if is_new { "made" } else { "still to fill in:" };
        Console::Stdout
            .say(&format!("{verb} {}\n  {task}", text::path(&problem.helper_path(helper))));
        Ok(())
    };
    if !has(Helper::Brute)? && !has(Helper::Checker)? && !has(Helper::Interactor)? {
        if problem.has_unchecked_spec() && !problem.helper_path(Helper::Brute).exists() {
            Console::Stdout.say(&format!(
                "to find wrong answers too, give an accepted solution with `--against FILE`;\n  \
                 or write a brute force: {}",
                problem.how_to_start(Helper::Brute)
            ));
            borrow::mention_archive(problem, Console::Stdout);
            return Ok(());
        }
        let task = "to find wrong answers too, replace its `todo!` with a slow, plainly right solution,\n  \
            or give an accepted solution with `--against FILE` (.cpp, .py, .java or .rs)";
        start(Helper::Brute, task)?;
        borrow::mention_archive(problem, Console::Stdout);
    }
    if !has(Helper::Generator)? && !has_spec && !has_other_inputs(problem) {
        start(Helper::Generator, "replace its `todo!` with code that prints one random input")?;
        bail!(
            "there is no spec and no generator yet, so no inputs can be made\n\
             `{}` drafts a spec, which needs no code; or fill in the generator",
            report::command(&["spec", &problem.id]),
        );
    }
    Ok(())
}

/// A generator, or anything from the archive that gives an input.
fn has_other_inputs(problem: &Problem) -> bool {
    let fixed = problem.borrowed.as_ref().map(|borrowed| borrowed.entry.fixed_inputs());
    problem.has(Helper::Generator) || fixed.is_some_and(|inputs| !inputs.is_empty())
}

fn build<'a>(
    builder: &'a Builder,
    problem: &Problem,
    solution: Solution,
    spec: Option<&'a SpecFile>,
) -> Result<(BuiltSolution, Sources<'a>, Option<TrustedBrute>), BuildError> {
    let (built, sources) = thread::scope(|scope| {
        // The brute force goes into the cache meanwhile. It is run only if the others compile.
        scope.spawn(|| HelperProgram::build(builder, problem, Helper::Brute));
        let sources =
            scope.spawn(|| Sources::new(builder, problem, spec)?.with_generators(builder, problem));
        (BuiltSolution::build(builder, problem, solution), sources.join().unwrap())
    });
    let (built, sources) = (built?, sources?);
    let brute = match TrustedBrute::build(builder, problem) {
        Err(error) if problem.borrowed_file(Helper::Brute).is_some() => {
            Console::Stdout.warn(&error.0);
            None
        }
        brute => brute?,
    };
    Ok((built, sources, brute))
}

fn report_no_find(search: &Search, outcome: Outcome, tally: &str) -> Result<Status> {
    let Outcome { coverage, disputed, .. } = outcome;
    let (problem, failing) = (search.trial.problem, failing_cases(&search.trial));
    let is_conclusive = disputed.is_none() && report::coverage::gaps(search, &coverage).is_empty();
    let (style, title) = match failing.first() {
        Some(_) => (Style::Red, "found nothing new, but a stored case fails"),
        None if !is_conclusive => (Style::Yellow, "inconclusive"),
        None if search.trial.checks_answers() => (Style::Green, "no counterexample"),
        None => (Style::Yellow, "no RE, TLE or MLE, but answers were not checked"),
    };
    let facts = format!("{}; {tally}", report::coverage::extent(search, &coverage));
    report::stress::title(&problem.id, style, title, &facts);
    report::coverage::show(Console::Stdout, search, &coverage);
    if !problem.spec_path().exists() {
        let command = report::command(&["spec", &problem.id]);
        Console::Stdout.say(&format!("to try the largest inputs too, write a spec: `{command}`"));
    }
    let status = mention_failing_case(problem, &failing);
    if let Some(find) = disputed {
        let dispute = report::stress::dispute(&find);
        let Some(caveat) = search.sources.caveat(&find.origin) else { return Err(Error(dispute)) };
        Console::Stdout.warn(&format!("{dispute}\n{caveat}"));
    }
    Ok(status)
}

fn mention_failing_case(problem: &Problem, failing: &[(String, Verdict)]) -> Status {
    let Some((case, verdict)) = failing.first() else { return Status::Passed };
    let command = report::command(&["test", &problem.id, case]);
    Console::Stdout.say(&format!("the case {case} gets {}; see `{command}`", verdict.code()));
    Status::Failed
}

/// The stored cases that the solution fails, by name.
fn failing_cases(&Trial { builder, problem, .. }: &Trial) -> Vec<(String, Verdict)> {
    let plans = suite::plan(builder, slice::from_ref(problem), &[], 1, |_| {});
    let mut failing = Vec::new();
    suite::run(builder, &plans, parallel::cores(), |outcome| {
        let verdict = outcome.judgement.verdict;
        let case = outcome.case.filter(|_| verdict.status() == Status::Failed);
        failing.extend(case.map(|case| (case.name.clone(), verdict)));
        ControlFlow::Continue(())
    });
    failing
}

/// Shrinks the counterexample, and shows it with its hints.
fn refine(search: &Search, found: Find, has_disputes: bool, progress: Progress) -> Result<Find> {
    let Trial { builder, problem, built, .. } = &search.trial;
    let before = found.tried.case.input.size()?;
    let show_size = |size| progress.set(format!("shrinking: {size}"));
    show_size(before);
    let (mut found, shrunk) = shrink::shrink(search, found, has_disputes, show_size);
    let Tried { case, judgement, .. } = &mut found.tried;
    failed_test::explain(judgement, problem, built, case, &builder.scratch);
    drop(progress);
    report::stress::shrinking(&found, &shrunk, before)?;
    report::stress::counterexample(Console::Stdout, &found)?;

    // A panic of the checked build has no time, and needs no hint that tells of it again.
    let Tried { case, judgement, .. } = &found.tried;
    if let Some(time) = judgement.time.filter(|_| judgement.verdict.may_come_from_overflow()) {
        let input = DataFile::open(&case.input.path)?;
        overflow::hint(builder, problem, built, input, time)
            .inspect(|hint| report::stress::hint(hint));
    }
    Ok(found)
}

fn save(trial: &Trial, found: &Find) -> Result<()> {
    let (problem, scratch) = (trial.problem, &trial.builder.scratch);
    let (case, verdict) = (&found.tried.case, found.tried.judgement.verdict);
    // Inputs at the limits are large, and one is enough to show that the solution is too slow.
    if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && let Some((name, _)) = failing_cases(trial).iter().find(|(_, other)| *other == verdict)
    {
        let code = verdict.code();
        Console::Stdout.say(&format!("not saved: the stored case {name} gets {code} too"));
        return Ok(());
    }
    let name = Name::Preferred("stress-1".into());
    let staged = StagedCase::from_find(name, "the counterexample", case, scratch)?;
    let Stored { name, change } = store::store(problem, &[staged], scratch)?.remove(0);
    let verb = if change == Change::Added { "saved as" } else { "already stored as" };
    let path = text::path(&problem.case_folder().join(&name));
    let again = report::command(&["test", &problem.id, &name]);
    Console::Stdout.say(&format!("{verb} {path}.in    in full: {again}"));
    if let Some(brute) = trial.brute.filter(|_| case.answer.is_some() && change != Change::None) {
        let author = &brute.trusted.helper.name;
        problem.note_author(&name, author);
        Console::Stdout.say(&format!(
            "the expected output comes from {author}; if it is wrong, delete {path}.in and {name}.out"
        ));
    } else if trial.built.rules.referee.needs_answer() && change == Change::Added {
        Console::Stdout.say(&format!(
            "its answer is not known, so after you fix this, the case is UNJUDGED until a brute force can answer it, or you write {path}.out"
        ));
    }
    Ok(())
}
