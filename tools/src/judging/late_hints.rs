//! The hints that take a build of their own. No verdict on the screen waits for one.

use super::overflow;
use super::suite::Outcome;
use super::verdict::Verdict;
use crate::compile::{Builder, Edition, SourceFile};
use crate::workspace::Problem;

/// The newest comes first.
const EDITIONS: [Edition; 4] = [Edition(2024), Edition(2021), Edition(2018), Edition(2015)];

/// Whether another build may explain this failure.
pub fn may_help(Outcome { case, judgement, .. }: &Outcome) -> bool {
    match case {
        None => judgement.verdict == Verdict::CompileError,
        Some(_) => judgement.verdict.may_come_from_overflow() && judgement.time.is_some(),
    }
}

pub fn find(builder: &Builder, outcome: &Outcome) -> Option<String> {
    let Outcome { problem, built, judgement, .. } = outcome;
    let Some(case) = outcome.case else { return edition_hint(builder, problem) };
    if problem.untouched().is_some() {
        return None;
    }
    let input = case.open_input(&builder.scratch).ok()?;
    overflow::hint(builder, problem, (*built)?, input, judgement.time?)
}

fn edition_hint(builder: &Builder, problem: &Problem) -> Option<String> {
    let source = problem.solution().ok()?.source;
    let compiles = |edition| builder.check(&SourceFile { edition, ..source.clone() }).is_ok();
    let Edition(year) = EDITIONS.into_iter().find(|&it| it != source.edition && compiles(it))?;
    if compiles(source.edition) {
        return None; // it failed later, as in linking
    }
    Some(format!(
        "it compiles under edition {year}; if the site offers that, add `edition={year}` to the `// judge:` line"
    ))
}
