//! All the references of a problem. The first that can be used gives the answers, and the others
//! are asked before its word goes against the user. Each is built when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::pace::Patience;
use super::reference::{Answer, Reference};
use crate::compile::Builder;
use crate::judging::OpenCase;
use crate::judging::helper::HelperProgram;
use crate::judging::referee::Referee;
use crate::judging::validator::Validator;
use crate::workspace::cases::Case;
use crate::workspace::{Helper, Problem, ReferenceFile};
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
use engine::running::process::Limits;
use engine::running::scratch::{CleanFile, DataFile};

/// So many further references are asked about one input, at most.
const FURTHER: usize = 2;

pub struct References<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    candidates: Vec<(ReferenceFile, OnceLock<Result<Reference<'a>>>)>,
    referee: OnceLock<Result<Referee>>,
}

/// What the further references say to the first one's answer.
#[derive(Clone, Default)]
pub enum SecondOpinion {
    /// There is none, or none could answer.
    #[default]
    Lacking,
    /// Each of these has the reference's name.
    Agrees(String),
    Differs(String),
    /// It differs, and the solution has its answer.
    SidesWithSolution(String),
}

impl<'a> References<'a> {
    pub fn of(builder: &'a Builder, problem: &'a Problem) -> Self {
        let candidates = problem.references().into_iter().map(|file| (file, OnceLock::new()));
        Self { builder, problem, candidates: candidates.collect(), referee: OnceLock::new() }
    }

    /// The problem's references, behind a program that is taken untried.
    pub fn led_by(builder: &'a Builder, problem: &'a Problem, helper: HelperProgram) -> Self {
        let mut references = Self::of(builder, problem);
        let ready = OnceLock::from(Ok(Reference::new(builder, helper, None)));
        references.candidates.insert(0, (ReferenceFile::Brute, ready));
        references
    }

    pub fn first(&self) -> Option<&Reference<'a>> {
        self.usable().next()
    }

    /// The first, for a command that stores its answers and so cannot do without it.
    pub fn trusted(&self) -> Result<&Reference<'a>> {
        self.check_stored_cases()?;
        match (self.first(), self.passed_over().next()) {
            (Some(first), _) => Ok(first),
            (None, Some((_, error))) => Err(error.clone()),
            (None, None) => bail!("there is no brute force"),
        }
    }

    /// The files that stand before the first one that can be used, each with its trouble.
    pub fn passed_over(&self) -> impl Iterator<Item = (&ReferenceFile, &Error)> {
        self.all().map_while(|(file, prepared)| Some((file, prepared.as_ref().err()?)))
    }

    fn usable(&self) -> impl Iterator<Item = &Reference<'a>> {
        self.all().filter_map(|(_, prepared)| prepared.as_ref().ok())
    }

    fn all(&self) -> impl Iterator<Item = (&ReferenceFile, &Result<Reference<'a>>)> {
        self.candidates.iter().map(|(file, cell)| (file, cell.get_or_init(|| self.prepare(file))))
    }

    fn prepare(&self, file: &ReferenceFile) -> Result<Reference<'a>> {
        let (builder, problem) = (self.builder, self.problem);
        let is_archived = matches!(file, ReferenceFile::Archived(_));
        if is_archived && lacks_checker(problem) {
            bail!(
                "the archive's reference is not used: several answers are right, and there is no checker"
            );
        }
        let source = problem.reference_source(file)?;
        let helper = HelperProgram::of(builder, problem, Helper::Brute, &source, is_archived)?;
        let mut reference = Reference::new(builder, helper, Some(source));
        reference.try_stored_cases(problem, self.referee()?)?;
        if let ReferenceFile::Remembered { has_changed: true, .. } = file
            && reference.passed.is_empty()
        {
            bail!("{} has changed, and has passed no case since", reference.helper.name);
        }
        Ok(reference)
    }

    fn referee(&self) -> Result<&Referee> {
        let build = || {
            let settings = self.problem.settings_or_defaults();
            Ok(Referee::build(self.builder, self.problem, &settings)?
                .for_made_answers(self.problem))
        };
        self.referee.get_or_init(build).as_ref().map_err(Error::clone)
    }

    /// Fails if the first reference and a legal case disagree, and no other reference backs the case.
    /// Only the user can tell which of the two is wrong.
    pub fn check_stored_cases(&self) -> Result<()> {
        let Some(first) = self.first() else { return Ok(()) };
        for (case, difference) in &first.failed {
            let backs = |other: &Reference| other.passed.iter().any(|it| it.name == case.name);
            if self.is_illegal(case)? || self.usable().skip(1).take(FURTHER).any(backs) {
                continue;
            }
            let usual = format!(
                "one of the two is wrong, so fix it; if several answers are right, write a checker: {}",
                self.problem.how_to_start(Helper::Checker)
            );
            bail!(
                "{} fails the case {}\n{difference}\n{}",
                first.helper.name,
                text::path(&self.problem.case_folder().join(&case.name)),
                self.problem.doubt_about_answer(case).unwrap_or(usual),
            );
        }
        Ok(())
    }

    fn is_illegal(&self, case: &Case) -> Result<bool> {
        let scratch = &self.builder.scratch;
        let input = case.open_input(scratch)?;
        if let Ok(Some(validator)) = Validator::build(self.builder, self.problem) {
            return Ok(validator.objection(&input, scratch)?.is_some());
        }
        let spec = self.problem.usable_spec();
        Ok(spec.is_some_and(|spec| matches!(spec.violation(&input), Ok(Some(_)))))
    }

    /// The `case` has the first reference's answer. `passes` judges the solution on another one.
    pub(super) fn second_opinion(
        &self,
        case: &OpenCase,
        passes: impl Fn(&OpenCase) -> bool,
    ) -> Result<SecondOpinion> {
        let mut opinion = SecondOpinion::Lacking;
        for other in self.usable().skip(1).take(FURTHER) {
            let Answer::Given(answer) = other.answer(&case.input, Patience::Long)? else {
                continue;
            };
            let name = other.helper.name.clone();
            if self.agrees(case, &answer) {
                return Ok(SecondOpinion::Agrees(name));
            }
            if passes(&OpenCase { input: DataFile::open(&case.input.path)?, answer: Some(answer) })
            {
                return Ok(SecondOpinion::SidesWithSolution(name));
            }
            opinion = SecondOpinion::Differs(name);
        }
        Ok(opinion)
    }

    /// Whether a new process of the first reference gives another answer than the case has. A kept
    /// Java machine may remember an earlier input. From now on, every input gets a new process.
    pub(super) fn differs_afresh(&self, case: &OpenCase) -> Result<bool> {
        let (Some(first), Some(_)) = (self.first(), &case.answer) else { return Ok(false) };
        first.starts_afresh.store(true, Relaxed);
        let again = first.answer(&case.input, Patience::Full)?;
        Ok(matches!(again, Answer::Given(answer) if !self.agrees(case, &answer)))
    }

    fn agrees(&self, case: &OpenCase, answer: &CleanFile) -> bool {
        let decide = || self.referee()?.decide(case, &answer.clean, &self.builder.scratch);
        decide().is_ok_and(|ruling| ruling.passed())
    }

    /// The name of accepted code that goes over the limits on this input.
    pub(super) fn one_that_breaks(
        &self,
        limits: Limits,
        input: &DataFile,
    ) -> Result<Option<String>> {
        let mut accepted: Vec<_> =
            self.usable().filter(|it| it.helper.is_borrowed).take(FURTHER).collect();
        // A script may have been accepted under a quicker interpreter, so compiled code has the say.
        if accepted.iter().any(|it| it.helper.is_native) {
            accepted.retain(|it| it.helper.is_native);
        }
        for accepted in accepted {
            if accepted.breaks(limits, input)? {
                return Ok(Some(accepted.helper.name.clone()));
            }
        }
        Ok(None)
    }

    /// An answer that can be stored, with the input. The stored cases must have been checked.
    pub fn answered(&self, input: DataFile, patience: Patience) -> Result<OpenCase> {
        let Some(first) = self.first() else { bail!("there is no brute force") };
        let name = &first.helper.name;
        let case = match first.answer(&input, patience)? {
            Answer::Given(answer) => OpenCase { input, answer: Some(answer) },
            Answer::TooSlow => bail!("{name} ran out of time on it"),
            Answer::Failed(error) => return Err(error),
        };
        if first.overflows_on(&case.input) {
            bail!("{name} overflows a number or an array on it");
        }
        if let SecondOpinion::Differs(other) = self.second_opinion(&case, |_| false)? {
            bail!("{name} and {other} give different answers to it");
        }
        Ok(case)
    }
}

/// Where several answers are right, a bare comparison with a reference would blame right ones.
fn lacks_checker(problem: &Problem) -> bool {
    let is_bare = !problem.has(Helper::Checker)
        && problem.settings_or_defaults().comparison.tolerance.is_none();
    is_bare && problem.has_several_answers()
}
