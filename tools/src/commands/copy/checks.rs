//! The checks that a solution goes through before it is handed over, each shown as it is made.

use std::slice;

use crate::commands::borrow;
use crate::commands::test_run::TestRun;
use crate::compile::{BuildError, Builder, Profile, call};
use crate::judging::brute_check::TrustedBrute;
use crate::judging::built::BuiltSolution;
use crate::judging::helper::HelperProgram;
use crate::judging::suite::Plan;
use crate::judging::verdict::Status;
use crate::report::{self, Console, Progress};
use crate::search::brute::Brute;
use crate::search::plan::Budget;
use crate::search::search::{Outcome, Search};
use crate::search::sources::Sources;
use crate::search::trial::Trial;
use crate::submission::{self, Check, javascript};
use crate::workspace::spec_file::SpecFile;
use crate::workspace::{Problem, Solution};
use engine::basics::error::Result;
use engine::basics::input_style::InputStyle;

/// Always the same, so that the same inputs are tried each time, and `stress` can repeat them.
const SEED: u64 = 1;

pub struct Checks<'a> {
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    pub console: Console,
    /// Goes on after a check has failed.
    pub is_forced: bool,
    pub status: Status,
}

/// The text to paste.
pub struct Submission {
    pub text: String,
    pub language: String,
    pub extension: &'static str,
}

impl<'a> Checks<'a> {
    /// `None` if it stopped before there was a text.
    pub fn run(&mut self) -> Result<Option<Submission>> {
        let mut plan = TestRun::on(self.console)
            .build(self.builder, slice::from_ref(self.problem), &[])
            .remove(0);
        // The text that was judged, even if the file has been saved since.
        let solution = match &plan.ready {
            Ok(ready) => ready.built.solution.clone(),
            Err(_) => self.problem.solution()?,
        };
        if self.judge_cases(&plan) {
            let warning = "the solution wrote to standard error; that takes time on a big input, so remove any `eprintln!` and `dbg!`";
            self.show(Check::Warning(warning.into()));
        }
        let spec = match &plan.ready {
            Ok(ready) if self.status == Status::Passed => self.try_limits(&ready.built)?,
            _ => None,
        };
        if self.status != Status::Passed && !self.is_forced {
            return Ok(None);
        }
        let submission = match self.problem.site.style {
            InputStyle::Stdin => self.as_rust(solution, &mut plan)?,
            InputStyle::Function => self.as_javascript(&solution, &mut plan, spec.as_ref())?,
        };
        if let Some(Submission { text, .. }) = &submission {
            self.show(submission::check_size(text, self.problem.site));
        }
        Ok(submission)
    }

    /// Says whether the solution wrote to standard error.
    pub(super) fn judge_cases(&mut self, plan: &Plan) -> bool {
        let summary = TestRun::on(self.console).judge(self.builder, slice::from_ref(plan));
        // A spec's finds often have no answer. Once they end cleanly, they must not block the way.
        let has_spec = self.problem.spec_path().exists();
        let status = summary.status_of_answered.filter(|_| has_spec).unwrap_or(summary.status);
        if status == Status::Passed && summary.status != status {
            self.show(Check::NotMade("the output on each UNJUDGED case above".into()));
        }
        self.status = self.status.max(status);
        summary.wrote_to_stderr
    }

    /// Gives the spec, if there is one to use.
    fn try_limits(&mut self, built: &BuiltSolution) -> Result<Option<SpecFile>> {
        let spec = self.usable_spec();
        if let Some(doubt) = spec.as_ref().and_then(|spec| spec.doubt(self.problem)) {
            self.show(Check::Warning(doubt));
        }
        let Some(sources) = self.sources(spec.as_ref()) else { return Ok(spec) };
        let brute = TrustedBrute::build(self.builder, self.problem);
        let brute = brute.unwrap_or_else(|error| {
            self.show(Check::NotMade(format!("answers at the limits: {error}")));
            None
        });
        let brute = brute.map(|brute| Brute::new(brute, self.builder, self.problem, false));
        let trial = Trial::new(self.builder, self.problem, built.clone(), brute.as_ref());
        let stress = report::command(&["stress", &self.problem.id, "--seed", &SEED.to_string()]);
        let maker =
            if self.problem.borrowed.is_some() { "for this problem" } else { "from the spec" };
        let failure = format!("an input made {maker} fails; `{stress}` shrinks and saves one");
        let lacks_reference = !trial.checks_answers();
        self.search(trial, sources, &format!("inputs made {maker} pass"), &failure)?;
        if lacks_reference {
            borrow::mention_archive(self.problem, self.console);
        }
        Ok(spec)
    }

    /// A generator is used only for a problem that the archive has. `None` if there are no inputs.
    fn sources<'b>(&mut self, spec: Option<&'b SpecFile>) -> Option<Sources<'b>>
    where
        'a: 'b,
    {
        let (builder, problem) = (self.builder, self.problem);
        let sources = match &problem.borrowed {
            Some(_) => Sources::new(builder, problem, spec)
                .and_then(|sources| sources.with_generators(builder, problem)),
            None => Sources::new(builder, problem, Some(spec?)),
        };
        let sources = sources
            .inspect_err(|error| self.show(Check::NotMade(format!("made-up inputs: {error}"))));
        sources.ok().filter(|sources| !sources.supply().is_empty())
    }

    fn usable_spec(&mut self) -> Option<SpecFile> {
        let draft = report::command(&["spec", &self.problem.id]);
        let why_not = match self.problem.spec_for_search() {
            Ok(Some(file)) => return Some(file),
            Ok(None) => format!("there is no spec; `{draft}` drafts one"),
            Err(error) => error.0,
        };
        self.show(Check::NotMade(format!("the limits were not tried: {why_not}")));
        None
    }

    fn search(
        &mut self,
        trial: Trial,
        sources: Sources,
        success: &str,
        failure: &str,
    ) -> Result<()> {
        let progress = Progress::start("trying made-up inputs");
        trial.prepare();
        let mut search = Search { trial, sources, first_seed: SEED, budget: Budget::Quick };
        let mut outcome = search.run(|_| {});
        drop(progress);
        if let Ok(Outcome { counterexample: Some(found), .. }) = &outcome
            && let Some(caveat) = search.sources.caveat(&found.origin)
        {
            self.show(Check::Warning(format!("it fails on an input made from the spec\n{caveat}")));
            report::stress::counterexample(self.console, found)?;
            search.sources.spec = None;
            if search.sources.supply().is_empty() {
                return Ok(());
            }
            outcome = search.run(|_| {});
        }
        match outcome {
            Err(error) => self.show(Check::NotMade(format!("the limits: {error}"))),
            Ok(Outcome { counterexample: Some(found), .. }) => {
                self.show(Check::Failed(failure.into()));
                report::stress::origin(self.console, &found);
                report::stress::counterexample(self.console, &found)?;
            }
            Ok(Outcome { coverage, disputed, .. }) => {
                let extent = report::coverage::extent(&search, &coverage);
                self.show(match report::coverage::gaps(&search, &coverage)[..] {
                    [] if disputed.is_none() => Check::Passed(format!("{success}: {extent}")),
                    _ => Check::Inconclusive(extent),
                });
                report::coverage::show(self.console, &search, &coverage);
                if let Some(find) = disputed {
                    let is_excused = find.tried.judgement.passed()
                        || search.sources.caveat(&find.origin).is_some();
                    let check = if is_excused { Check::Warning } else { Check::Failed };
                    self.show(check(report::stress::dispute(&find)));
                }
            }
        }
        Ok(())
    }

    fn as_javascript(
        &mut self,
        solution: &Solution,
        plan: &mut Plan,
        spec: Option<&SpecFile>,
    ) -> Result<Option<Submission>> {
        let text = match javascript::build(self.builder, &solution.source) {
            Ok(text) => text,
            Err(BuildError::Trouble(error)) => return Err(error),
            Err(BuildError::Refused(said)) => {
                let why = said.opening();
                self.show(Check::Failed(format!("no JavaScript could be made: {why}")));
                return Ok(None);
            }
        };
        self.judge_what_is_handed_over(plan, &text, spec)?;
        self.show(submission::check_width(self.builder, &solution.source));
        Ok(Some(Submission { text, language: "JavaScript".into(), extension: "js" }))
    }

    /// `main` may call anything, but the site calls `solution`. This judges that: as the very
    /// JavaScript, or without Node as Rust.
    fn judge_what_is_handed_over(
        &mut self,
        plan: &mut Plan,
        text: &str,
        spec: Option<&SpecFile>,
    ) -> Result<()> {
        let not_run = |why| Check::NotMade(format!("the JavaScript was not run: {why}"));
        let Ok(ready) = &mut plan.ready else {
            self.show(not_run("there is nothing to judge it on"));
            return Ok(());
        };
        let rust = HelperProgram::reference(ready.built.program.clone(), &ready.built.solution);
        if let Some((version, built)) = javascript::under_node(self.builder, text, &ready.built)? {
            let site = javascript::SITE_NODE;
            self.console
                .say(&format!("\nas JavaScript, under Node {version} (the site has {site}):"));
            ready.built = built;
        } else {
            self.show(not_run("Node is not installed"));
            let source = &ready.built.solution.source;
            if call::is_needed(source) {
                return Ok(()); // the cases were judged by this very call
            }
            self.console
                .say("\nas Rust, with `solution` called as the site calls it, not through `main`:");
            match call::native(self.builder, source, Profile::Judged) {
                Ok(program) => ready.built.program = program,
                Err(error) => plan.ready = Err(error.into()),
            }
        }
        self.judge_cases(plan);
        if self.status == Status::Failed {
            self.console.say("`test` runs the Rust, through its `main` if that reads the input; to run this again, repeat `copy`");
            return Ok(());
        }
        let (Ok(ready), Some(spec)) = (&plan.ready, spec) else { return Ok(()) };
        let rust = Brute::new(TrustedBrute::untried(rust), self.builder, self.problem, true);
        let mut trial = Trial::new(self.builder, self.problem, ready.built.clone(), Some(&rust));
        trial.checked = None;
        self.search(
            trial,
            Sources::new(self.builder, self.problem, Some(spec))?,
            "it agrees with the Rust on inputs made from the spec",
            "on an input made from the spec, it does not give what the Rust gives",
        )
    }

    pub(super) fn show(&mut self, check: Check) {
        report::check::show(self.console, &check);
        if let Check::Failed(_) = check {
            self.status = self.status.max(Status::Failed);
        }
    }
}
