//! The hints that take a build of their own. No verdict on the screen waits for one.

use std::time::Duration;

use super::built::BuiltSolution;
use super::overflow;
use super::verdict::{Judgement, Verdict};
use crate::compile::{Builder, Edition, SourceFile};
use crate::workspace::Problem;
use crate::workspace::cases::Case;

/// The newest comes first.
const EDITIONS: [Edition; 4] = [Edition(2024), Edition(2021), Edition(2018), Edition(2015)];

/// A failure that another build may explain.
pub struct PendingHint<'a> {
    pub problem: &'a Problem,
    /// `None` after a compile error.
    pub run: Option<(&'a BuiltSolution, &'a Case, Duration)>,
}

impl<'a> PendingHint<'a> {
    pub fn of(
        problem: &'a Problem,
        judged: Option<(&'a BuiltSolution, &'a Case)>,
        judgement: &Judgement,
    ) -> Option<Self> {
        let run = match judged {
            None if may_come_from_edition(judgement) => None,
            Some((built, case)) if judgement.verdict.may_come_from_overflow() => {
                Some((built, case, judgement.time?))
            }
            _ => return None,
        };
        Some(Self { problem, run })
    }

    pub fn find(&self, builder: &Builder) -> Option<String> {
        let Some((built, case, time)) = self.run else {
            return edition_hint(builder, self.problem);
        };
        if self.problem.untouched().is_some() {
            return None;
        }
        let input = case.input_in(&self.problem.case_folder()).ok()?;
        let input = builder.scratch.open_clean(&input).ok()?.clean;
        overflow::hint(builder, self.problem, built, input, time)
    }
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
