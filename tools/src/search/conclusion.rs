//! What a search found, how sure that is, and what it did and did not check.

use super::coverage::Coverage;
use super::rounds::{Find, Search};
use super::shrink::{self, Shrunk};
use super::trial::{Remark, Trial, Tried};
use crate::judging::verdict::Status;
use crate::judging::{failed_test, overflow};
use crate::workspace::Helper;
use crate::workspace::spec_file::Doubts;
use engine::basics::error::{Error, Result};
use engine::basics::units::Bytes;
use engine::running::process::Limits;
use engine::running::scratch::DataFile;

/// A search that compared fewer different inputs has shown next to nothing.
const FEWEST_INPUTS: usize = 10;

pub struct Conclusion {
    pub counterexample: Option<Counterexample>,
    pub coverage: Coverage,
    /// The name of what judged the answers. `None` if nothing could.
    pub judged_by: Option<String>,
    /// Why the search has shown too little to go by.
    pub gaps: Vec<Gap>,
    /// The places whose overflow was taken to be meant.
    pub wraps_at: Vec<String>,
    pub warnings: Vec<String>,
    /// The user's own checker has failed, or their reference has done nothing else.
    pub broken_helper: Option<Error>,
    pub limits: Limits,
}

pub struct Counterexample {
    pub find: Find,
    /// Why the input may be illegal. `None` if it is legal.
    pub doubts: Option<Doubts>,
    pub shrunk: Shrunk,
    pub first_size: Bytes,
}

pub enum Gap {
    MostSkipped,
    NoGenerator,
    SeedIgnored,
    FewRounds,
    FewAnswers,
    /// With the way in which the inputs fell short, if any aimed at them.
    LimitsMissed(Option<String>),
}

impl Conclusion {
    pub fn status(&self) -> Status {
        match &self.counterexample {
            None => Status::Passed,
            Some(Counterexample { doubts: None, .. }) => Status::Failed,
            Some(Counterexample { doubts: Some(_), .. }) => Status::Trouble,
        }
    }

    pub(super) fn draw(
        search: &Search,
        coverage: Coverage,
        counterexample: Option<Counterexample>,
    ) -> Self {
        let Search { trial, sources, .. } = search;
        let is_silent =
            trial.reference().is_some_and(|it| !it.has_answered() && !it.helper.is_borrowed);
        let has_own_checker = trial.problem.borrowed_file(Helper::Checker).is_none();
        let broken_helper = coverage.remarks.iter().find_map(|(remark, _)| match remark {
            Remark::ReferenceFailed(error) if is_silent => Some(error.clone()),
            Remark::CheckerFailed(error) if has_own_checker => Some(error.clone()),
            _ => None,
        });
        Self {
            counterexample,
            judged_by: trial.judged_by(),
            gaps: gaps(search, &coverage),
            wraps_at: trial.checked.iter().flat_map(|checked| checked.excused_places()).collect(),
            warnings: sources
                .generators
                .iter()
                .filter_map(|it| it.warning.get().cloned())
                .collect(),
            broken_helper,
            limits: trial.built.rules.limits,
            coverage,
        }
    }
}

fn gaps(Search { trial, sources, .. }: &Search, coverage: &Coverage) -> Vec<Gap> {
    let (tried, compared) = (coverage.tried.count(), coverage.compared.count());
    let mut gaps = Vec::new();
    let has_tried_all = coverage.is_exhausted && tried > 0;
    if tried < FEWEST_INPUTS && !has_tried_all && !sources.has_only_the_empty_input() {
        gaps.push(match (tried, coverage.rounds) {
            _ if coverage.skipped > coverage.rounds / 2 => Gap::MostSkipped,
            _ if sources.spec.is_none() && sources.generators.is_empty() => Gap::NoGenerator,
            (1, 2..) if sources.spec.is_none() => Gap::SeedIgnored,
            _ => Gap::FewRounds,
        });
    }
    let is_mostly_silent = compared < FEWEST_INPUTS.min(tried.div_ceil(2));
    if trial.reference().is_some() && is_mostly_silent {
        gaps.push(Gap::FewAnswers);
    }
    if sources.spec.is_some() && coverage.at_limits == 0 && !coverage.is_complete {
        gaps.push(Gap::LimitsMissed(coverage.shortfall.clone()));
    }
    gaps
}

impl Counterexample {
    /// Shrinks the find, and adds its hints.
    pub(super) fn refine(
        search: &Search,
        find: Find,
        doubts: Option<Doubts>,
        progress: &dyn Fn(Bytes),
    ) -> Result<Self> {
        let Trial { builder, problem, built, .. } = &search.trial;
        let first_size = find.tried.case.input.size()?;
        progress(first_size);
        let (mut find, shrunk) = shrink::shrink(search, find, progress);
        let Tried { case, judgement, .. } = &mut find.tried;
        failed_test::explain(judgement, problem, built, case, &builder.scratch);
        // A panic of the checked build has no time, and needs no hint that tells of it again.
        if let Some(time) = judgement.time
            && judgement.verdict.may_come_from_overflow()
        {
            let input = DataFile::open(&case.input.path)?;
            judgement.hints.extend(overflow::hint(builder, problem, built, input, time));
        }
        Ok(Self { find, doubts, shrunk, first_size })
    }
}
