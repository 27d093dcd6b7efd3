//! Builds and runs a problem's helpers. When one fails, that is never the solution's fault.

use std::time::Duration;

use super::ending::{self, Stderr};
use super::verdict::{Judgement, Quote, Verdict};
use super::{building, missing_code};
use crate::compile::{BuildError, Builder, Profile};
use crate::workspace::settings::Settings;
use crate::workspace::{Helper, HelperSource, Problem, Solution};
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::{Exit, Finished, Limits, Program};
use engine::running::scratch::{CleanFile, DataFile, Scratch};

/// The status that the launchers of other languages exit with.
const AFTER_EXCEPTION: i32 = 3;

#[derive(Clone)]
pub struct HelperProgram {
    pub program: Program,
    /// As in "the checker problems/examples/boj_1_check.rs".
    pub name: String,
    pub limits: Limits,
    pub is_rust: bool,
    /// It is compiled to machine code.
    pub is_native: bool,
    pub is_testlib: bool,
    /// It is the archive's.
    pub is_borrowed: bool,
    /// A traceback would show its source, and so spoil the problem.
    is_secret: bool,
}

impl HelperProgram {
    /// `None` if the problem has no such helper.
    pub fn build(builder: &Builder, problem: &Problem, helper: Helper) -> Result<Option<Self>> {
        let Some(source) = problem.helper_source(helper)? else { return Ok(None) };
        let is_borrowed = problem.borrowed_file(helper).is_some();
        Self::of(builder, problem, helper, &source, is_borrowed).map(Some)
    }

    pub fn of(
        builder: &Builder,
        problem: &Problem,
        helper: Helper,
        source: &HelperSource,
        is_borrowed: bool,
    ) -> Result<Self> {
        let title = if is_borrowed { "archive's" } else { helper.title() };
        let name = format!("the {title} {}", source.label());
        let built = building::as_named(source.label(), || match source {
            HelperSource::Rust(source) => {
                let profile =
                    if helper == Helper::Brute { Profile::Brute } else { Profile::Judged };
                let built = builder.program(source, profile);
                built.map_err(|error| error.reworded(|said| missing_code::explain(said, source)))
            }
            HelperSource::Foreign(source) => source.build(builder),
        });
        let program = match built {
            Ok(program) => program,
            // A compiler's errors quote the source, and the archive's is never shown.
            Err(BuildError::Refused(_)) if is_borrowed => bail!("{name} does not compile"),
            Err(BuildError::Refused(said)) => bail!("{name} does not compile\n{}", said.opening()),
            Err(BuildError::Trouble(error)) => return Err(error),
        };
        let (is_rust, is_native, is_testlib) = match source {
            HelperSource::Rust(_) => (true, true, false),
            HelperSource::Foreign(it) => (false, it.language.is_native(), it.is_testlib()),
        };
        let is_secret = is_borrowed && helper == Helper::Brute;
        let limits = limits(problem.settings_or_defaults());
        Ok(Self { program, name, limits, is_rust, is_native, is_testlib, is_borrowed, is_secret })
    }

    /// This brute force, built again so that a signed overflow or an index outside a plain array
    /// stops it. `None` unless it is in C or C++, and the compiler has those checks.
    pub fn with_checks(&self, builder: &Builder, source: &HelperSource) -> Option<Self> {
        let HelperSource::Foreign(source) = source else { return None };
        let name = format!("{} with overflow checks", source.label);
        let checked = building::as_named(&name, || source.build_checked(builder))?;
        Some(self.changed(|_| checked))
    }

    /// A solution, as the reference for another build of itself.
    pub fn reference(program: Program, solution: &Solution) -> Self {
        Self {
            program,
            name: format!("the solution {}", solution.source.label),
            limits: limits(solution.settings),
            is_rust: true,
            is_native: true,
            is_testlib: false,
            is_borrowed: false,
            is_secret: false,
        }
    }

    /// The same helper, started with more arguments or variables.
    pub fn changed(&self, change: impl FnOnce(Program) -> Program) -> Self {
        Self { program: change(self.program.clone()), name: self.name.clone(), ..*self }
    }

    /// What a generator or a brute force prints, as clean text.
    pub fn output(&self, input: Option<&DataFile>, scratch: &Scratch) -> Result<CleanFile> {
        self.output_of(self.program.run(input, self.limits, scratch)?, scratch)
    }

    pub fn output_of(&self, finished: Finished, scratch: &Scratch) -> Result<CleanFile> {
        if !finished.exit.is_clean() {
            scratch.check_room()?;
            return Err(self.failure(&finished.exit, &Stderr::read(&finished.stderr)?));
        }
        let cleaned = scratch.cleaned(finished.stdout);
        let blame = |error| Error(format!("{} did not print text: {error}", self.name));
        cleaned.map_err(blame)
    }

    /// Asks a checker about an output.
    pub fn check(
        &self,
        input: &DataFile,
        output: &DataFile,
        answer: Option<&DataFile>,
        scratch: &Scratch,
    ) -> Result<Judgement> {
        let run = |output: &DataFile, answer: &DataFile| {
            let files = [&input.path, &output.path, &answer.path];
            let program = self.program.clone().with_arguments(files);
            let finished = program.run(None, self.limits, scratch)?;
            self.ruling(&finished.exit, &finished.stderr)
        };
        // The archive trims them so, and many of its checkers reject anything else.
        let ask = |answer: &DataFile| match self.is_borrowed {
            true => run(&scratch.trimmed(output)?, &scratch.trimmed(answer)?),
            false => run(output, answer),
        };
        if let Some(answer) = answer {
            return ask(answer);
        }
        let ruling = ask(&scratch.empty_file()?);
        // If the output passes as its own answer, all that was wrong was the lack of one.
        let passed = |ruling: &Result<Judgement>| ruling.as_ref().is_ok_and(Judgement::passed);
        if !passed(&ruling) && passed(&ask(output)) {
            let cause = format!("{} needs an expected output, and there is none", self.name);
            let unjudged = Judgement::new(Verdict::Unjudged, cause);
            return Ok(Judgement { lacks_answer: true, ..unjudged });
        }
        ruling
    }

    /// Reads the exit of a checker or an interactor, by testlib's convention.
    pub fn ruling(&self, exit: &Exit, stderr: &DataFile) -> Result<Judgement> {
        let said = Stderr::read(stderr)?;
        let (text, reason) = (String::from_utf8_lossy(&said.rest), last_lines(&said));
        // testlib's `_pc(n)` exits with n. `quitp` exits with 7, or in some versions with 0.
        let starts = |words| text.lines().any(|line| line.starts_with(words));
        let has_points = self.is_testlib && starts("points ") && !starts("ok");
        let is_score = has_points || text.contains("partially correct (");
        let wrong = |reason: String| Judgement::new(Verdict::WrongAnswer, reason);
        let mut judgement = match exit.status.code() {
            _ if exit.overrun.is_some() => return Err(self.failure(exit, &said)),
            Some(0) if text.contains("partially correct (0)") => {
                wrong(reason + "\ntestlib's `_pc(0)` gives the output no points")
            }
            Some(1 | 2) if reason.is_empty() => {
                wrong(format!("{} rejected it, and gave no reason", self.name))
            }
            Some(1 | 2) => wrong(reason),
            Some(_) if is_score => bail!(
                "{} gave a score with testlib's `quitp` or `_pc`, and the full score is not known\n\
                 {reason}\nend it with `quitf(_ok, ...)` for a full score, and else `quitf(_wa, ...)`",
                self.name
            ),
            Some(0) => Judgement::accepted(),
            Some(status @ (42 | 43)) => bail!(
                "{} failed: exit status {status}, as from a Kattis validator, which takes other arguments\n\
                 make it read the files that docs/helpers.md names, and exit with 0 for 42 and 1 for 43",
                self.name
            ),
            _ => return Err(self.failure(exit, &said)),
        };
        judgement.referee_said = Quote::messages("message", stderr)?;
        Ok(judgement)
    }

    fn failure(&self, exit: &Exit, stderr: &Stderr) -> Error {
        let cause = match exit.status.code() {
            _ if self.is_secret && stderr.panic.is_some() => "it stopped with an error".into(),
            Some(AFTER_EXCEPTION) if !self.is_rust => "it stopped with an error".into(),
            _ => ending::judgement(exit, self.limits, stderr).cause,
        };
        let said = if self.is_secret { String::new() } else { last_lines(stderr) };
        Error(format!("{} failed: {cause}\n{said}", self.name).trim_end().into())
    }
}

fn limits(settings: Settings) -> Limits {
    let time = settings.time + Duration::from_secs(10);
    Limits { time, memory: settings.memory.max(Bytes::mb(2048)), output: Bytes::mb(256) }
}

fn last_lines(stderr: &Stderr) -> String {
    let lines = text::short_lines(stderr.rest.trim_ascii());
    lines[lines.len().saturating_sub(5)..].join("\n")
}
