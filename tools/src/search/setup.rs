//! Gathers what a search needs, and runs it.

use std::sync::Arc;
use std::thread;

use super::conclusion::{Conclusion, Counterexample};
use super::plan::Budget;
use super::references::References;
use super::rounds::Search;
use super::sources::Sources;
use super::trial::Trial;
use crate::compile::Builder;
use crate::judging::built::BuiltSolution;
use crate::judging::validator::Validator;
use crate::workspace::spec_file::SpecFile;
use crate::workspace::{Helper, Problem, ReferenceFile};
use engine::basics::error::{Error, Result};
use engine::basics::text;
use engine::basics::units::Bytes;

/// All that a search needs but the solution.
pub struct Setup<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    pub sources: Sources<'a>,
    pub references: Arc<References<'a>>,
    /// The user's own files that cannot be used. The search can do without them.
    pub troubles: Vec<Error>,
    pub warnings: Vec<String>,
}

/// What a search is doing.
pub enum Step {
    Rounds(usize),
    Shrinking(Bytes),
}

impl<'a> Setup<'a> {
    /// Builds, side by side, only what the first round needs.
    pub fn gather(builder: &'a Builder, problem: &'a Problem) -> Result<Self> {
        let references = Arc::new(References::of(builder, problem));
        let spec = problem.spec_for_search().map(|file| file.map(Arc::new));
        let mut sources = Sources::new(spec.clone().unwrap_or_default(), &builder.scratch);
        let (validator, generators) = thread::scope(|scope| {
            scope.spawn(|| references.first());
            let validator = scope.spawn(|| Validator::build(builder, problem));
            let generators = sources.add_generators(builder, problem);
            (validator.join().unwrap(), generators)
        });
        references.check_stored_cases()?;

        let (troubles, warnings) = (Vec::from_iter(generators.err()), Vec::new());
        let mut setup = Self { builder, problem, sources, references, troubles, warnings };
        setup.take_validator(validator);
        setup.check_spec(spec);
        setup.note_unusable_references();
        Ok(setup)
    }

    fn take_validator(&mut self, built: Result<Option<Validator>>) {
        match built {
            Ok(None) => {}
            Ok(Some(validator)) => {
                self.warnings.extend(validator.doubt(self.problem, &self.builder.scratch));
                self.sources.validator = Some(validator);
            }
            Err(error) if self.problem.borrowed_file(Helper::Validator).is_some() => {
                self.warnings.push(error.first_line().into());
            }
            Err(error) => self.troubles.push(error),
        }
    }

    fn check_spec(&mut self, spec: Result<Option<Arc<SpecFile>>>) {
        let problem = self.problem;
        let is_in_the_making = || problem.has_unfinished_spec() || problem.has_unchecked_spec();
        match spec {
            Ok(None) => {}
            Ok(Some(file)) => self.warnings.extend(file.doubt(problem)),
            Err(error) if is_in_the_making() && !self.sources.supply().is_empty() => {
                self.warnings.push(format!("only the generator is used, because {error}"));
            }
            Err(error) => self.troubles.push(error),
        }
    }

    /// The archive's files get one line in all, and only if none is left.
    fn note_unusable_references(&mut self) {
        let mut archived = None;
        for (file, error) in self.references.passed_over() {
            match file {
                ReferenceFile::Named(_) | ReferenceFile::Brute => self.troubles.push(error.clone()),
                ReferenceFile::Remembered { .. } => self.warnings.push(format!(
                    "the file from `--against` is not used: {error}\nto forget it, delete {}",
                    text::path(&self.problem.against_note())
                )),
                ReferenceFile::Archived(_) => archived = archived.or(Some(error.first_line())),
            }
        }
        if self.references.first().is_none() {
            self.warnings.extend(archived.map(String::from));
        }
    }

    pub fn search(
        &self,
        built: &BuiltSolution,
        first_seed: u64,
        budget: Budget,
        progress: &(dyn Fn(Step) + Sync),
    ) -> Result<Conclusion> {
        let conclusion = self.search_once(built, first_seed, budget, progress)?;
        if let Some(found) = &conclusion.counterexample
            && self.references.differs_afresh(&found.find.tried.case)?
        {
            return self.search_once(built, first_seed, budget, progress);
        }
        Ok(conclusion)
    }

    fn search_once(
        &self,
        built: &BuiltSolution,
        first_seed: u64,
        budget: Budget,
        progress: &(dyn Fn(Step) + Sync),
    ) -> Result<Conclusion> {
        let trial = Trial::new(self.builder, self.problem, built, self.references.clone());
        trial.prepare();
        let mut search = Search { trial, sources: self.sources.clone(), first_seed, budget };
        let mut outcome = search.run(|done| progress(Step::Rounds(done)))?;

        // A find that may be illegal must not hide a legal one.
        let mut doubt = outcome.find.as_ref().and_then(|find| self.sources.doubts(&find.origin));
        let others = Search { sources: self.sources.without_spec(), ..search.clone() };
        if doubt.is_some()
            && !others.sources.supply().is_empty()
            && let Ok(other) = others.run(|done| progress(Step::Rounds(done)))
            && other.find.is_some()
        {
            (search, outcome, doubt) = (others, other, None);
        }
        let show = |size| progress(Step::Shrinking(size));
        let refine = |find| Counterexample::refine(&search, find, doubt, &show);
        let counterexample = outcome.find.map(refine).transpose()?;
        Ok(Conclusion::draw(&search, outcome.coverage, counterexample))
    }
}
