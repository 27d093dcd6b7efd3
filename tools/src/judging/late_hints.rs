//! The hints that take a build of their own. No verdict on the screen waits for one.

use super::overflow;
use super::suite::Outcome;
use super::verdict::{Judgement, Verdict};
use crate::compile::{Builder, Edition, SourceFile};
use crate::workspace::Problem;

/// The newest comes first.
const EDITIONS: [Edition; 4] = [Edition(2024), Edition(2021), Edition(2018), Edition(2015)];

/// Whether another build may explain this failure.
pub fn may_help(Outcome { case, judgement, .. }: &Outcome) -> bool {
    match case {
        None => may_come_from_edition(judgement),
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

/// An error that opens with a sentence of the runner's own is explained already.
fn may_come_from_edition(Judgement { verdict, cause, .. }: &Judgement) -> bool {
    let is_about_code = !cause.contains("linking with") && !cause.contains("one file alone");
    *verdict == Verdict::CompileError && cause.starts_with("error") && is_about_code
}

fn edition_hint(builder: &Builder, problem: &Problem) -> Option<String> {
    let (site, source) = (problem.site, problem.solution().ok()?.source);
    let compiles = |&edition: &Edition| {
        edition != source.edition
            && builder.check(&SourceFile { edition, ..source.clone() }).is_ok()
    };
    let Edition(year) = EDITIONS.into_iter().find(compiles)?;
    let setting = format!("add `edition={year}` to the `// judge:` line");
    Some(match site.has_one_edition && source.edition == site.edition {
        true => format!(
            "it compiles under edition {year}, but {} has edition {} only; if that has changed, {setting}",
            site.name, site.edition.0
        ),
        false => format!("it compiles under edition {year}; if the site offers that, {setting}"),
    })
}
