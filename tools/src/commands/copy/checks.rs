//! The checks that a solution goes through before it is handed over, each shown as it is made.

use std::slice;

use crate::commands::test_run::TestRun;
use crate::compile::{BuildError, Builder, Profile, call};
use crate::judging::built::BuiltSolution;
use crate::judging::helper::HelperProgram;
use crate::judging::suite::Plan;
use crate::judging::verdict::Status;
use crate::report::{self, Console, Progress};
use crate::search::conclusion::Conclusion;
use crate::search::plan::Budget;
use crate::search::references::References;
use crate::search::setup::Setup;
use crate::submission::{self, Check, javascript};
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
    /// No text could be made, so `--force` would not help.
    pub lacks_text: bool,
    /// That of the search, if there was one.
    pub conclusion: Option<Conclusion>,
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
        let setup = match &plan.ready {
            Ok(ready) if self.status == Status::Passed => self.search(&ready.built)?,
            _ => None,
        };
        if self.status != Status::Passed && !self.is_forced {
            return Ok(None);
        }
        let submission = match self.problem.site.style {
            InputStyle::Stdin => self.as_rust(solution, &mut plan)?,
            InputStyle::Function => self.as_javascript(&solution, &mut plan, setup)?,
        };
        match &submission {
            Some(made) => self.show(submission::check_size(&made.text, self.problem.site)),
            None => self.lacks_text = true,
        }
        Ok(submission)
    }

    /// Says whether the solution wrote to standard error.
    pub(super) fn judge_cases(&mut self, plan: &Plan) -> bool {
        let summary = TestRun::on(self.console).judge(self.builder, slice::from_ref(plan));
        self.status = self.status.max(summary.status);
        summary.wrote_to_stderr
    }

    /// Gives what it searched with.
    fn search(&mut self, built: &BuiltSolution) -> Result<Option<Setup<'a>>> {
        let _progress = Progress::start("compiling");
        let setup = match Setup::gather(self.builder, self.problem) {
            Ok(setup) => setup,
            Err(error) => {
                self.status = report::error(&error);
                return Ok(None);
            }
        };
        setup.warnings.iter().for_each(|warning| self.console.warn(&in_brief(warning)));
        for trouble in &setup.troubles {
            self.show(Check::NotMade(in_brief(&trouble.0)));
        }
        if setup.sources.supply().is_empty() {
            return Ok(Some(setup));
        }
        let stress = report::command(&["stress", &self.problem.id, "--seed", &SEED.to_string()]);
        let failure = format!("it fails on a made-up input; `{stress}` saves that as a case");
        self.conclusion = self.run_search(&setup, built, failure)?;
        if let Some(conclusion) = self.conclusion.as_ref().filter(|it| it.counterexample.is_none())
        {
            report::coverage::uncounted(self.console, conclusion);
            report::coverage::warnings(self.console, conclusion);
        }
        Ok(Some(setup))
    }

    /// `None` if a helper kept the search from its end.
    fn run_search(
        &mut self,
        setup: &Setup,
        built: &BuiltSolution,
        failure: String,
    ) -> Result<Option<Conclusion>> {
        let progress = Progress::start("searching");
        let show = |step| progress.set(report::stress::step(step));
        let conclusion = match setup.search(built, SEED, Budget::Quick, &show) {
            Ok(conclusion) => conclusion,
            Err(error) => {
                self.show(Check::NotMade(format!("made-up inputs: {error}")));
                return Ok(None);
            }
        };
        if let Some(found) = &conclusion.counterexample {
            self.show(match found.doubts {
                None => Check::Failed(failure),
                Some(_) => Check::Warning("it fails on a made-up input that may be illegal".into()),
            });
            report::stress::counterexample(self.console, &conclusion, found)?;
        }
        self.status = self.status.max(conclusion.status());
        Ok(Some(conclusion))
    }

    fn as_javascript(
        &mut self,
        solution: &Solution,
        plan: &mut Plan,
        setup: Option<Setup<'a>>,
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
        // A page's columns are not always in the site's order. Accepted code that passes the samples is.
        let reference = setup.as_ref().and_then(|setup| setup.references.first());
        let is_order_known = reference.is_some_and(|it| it.helper.is_borrowed);
        self.judge_what_is_handed_over(plan, &text, setup)?;
        self.show(submission::check_width(self.builder, &solution.source));
        if let Some(signature) = self.problem.signature()
            && signature.parameters.len() > 1
            && !is_order_known
        {
            let words = "the site must pass its arguments in this order; compare with its own code";
            self.show(Check::NotMade(format!("{words}\n{signature}")));
        }
        Ok(Some(Submission { text, language: "JavaScript".into(), extension: "js" }))
    }

    /// `main` may call anything, but the site calls `solution`. This judges that: as the very
    /// JavaScript, or without Node as Rust.
    fn judge_what_is_handed_over(
        &mut self,
        plan: &mut Plan,
        text: &str,
        setup: Option<Setup<'a>>,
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
        if let (Ok(ready), Some(mut setup), Status::Passed) = (&plan.ready, setup, self.status) {
            setup.references = References::led_by(self.builder, self.problem, rust).into();
            let failure = "on a made-up input, it does not give what the Rust gives";
            self.run_search(&setup, &ready.built, failure.into())?;
        }
        Ok(())
    }

    pub(super) fn show(&mut self, check: Check) {
        report::check::show(self.console, &check);
        if let Check::Failed(_) = check {
            self.status = self.status.max(Status::Failed);
        }
    }
}

/// `copy` runs many times a day, so it leaves the details to `stress`.
fn in_brief(message: &str) -> String {
    match message.split_once('\n') {
        Some((first, _)) => format!("{first} (`stress` shows more)"),
        None => message.into(),
    }
}
