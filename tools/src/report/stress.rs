//! What a search found.

use super::coverage::cap_advice;
use super::judgement::{self, INDENT};
use super::{Console, Line, Style};
use crate::judging::verdict::{Judgement, Quote};
use crate::search::search::Find;
use crate::search::shrink::Shrunk;
use engine::basics::error::{Error, Result};
use engine::basics::text;
use engine::basics::units::Bytes;

pub fn title(id: &str, style: Style, outcome: &str, facts: &str) {
    let line =
        Line::new(Style::Bold, id).and(style, format!("  {outcome}  ")).and(Style::Plain, facts);
    Console::Stdout.print(&[line]);
}

pub fn failure(id: &str, failure: &Judgement) {
    Console::Stdout.print(&[judgement::headline(Some(id), failure)]);
    Console::Stdout.print(&judgement::details(failure));
}

pub fn hint(hint: &str) {
    Console::Stdout.print(&[judgement::hint(hint)]);
}

pub fn example(input: &str) {
    Console::Stdout.print(&judgement::quote(&Quote::start_of("example", input.as_bytes())));
}

pub fn origin(console: Console, Find { origin, .. }: &Find) {
    if !origin.is_from_spec {
        console.say(&format!("the input came {}", origin.shape));
    }
}

pub fn shrinking(found: &Find, shrunk: &Shrunk, before: Bytes) -> Result<()> {
    Console::Stdout.say(&match *shrunk {
        Shrunk::Shortest(finds) => format!(
            "not shrunk: no spec fits it, and no generator recorded its draws; this is the shortest of {}",
            text::count(finds, "find")
        ),
        Shrunk::KeptAtLimits | Shrunk::Done { runs: 0, .. } => return Ok(()),
        Shrunk::Done { runs, out_of_time } => {
            let (after, runs) = (found.tried.case.input.size()?, text::count(runs, "run"));
            let ending = if out_of_time { ", until the time for it ran out" } else { "" };
            match after < before {
                true => format!("shrunk from {before} to {after} in {runs}{ending}"),
                false => format!("found nothing shorter in {runs}{ending}"),
            }
        }
    });
    Ok(())
}

pub fn counterexample(console: Console, found: &Find) -> Result<()> {
    let Find { tried, origin, .. } = found;
    let mut lines = vec![judgement::headline(None, &tried.judgement)];
    if origin.is_at_limits {
        lines.push(Line::new(Style::Plain, format!("{INDENT}at the limits: {}", origin.shape)));
    }
    lines.extend(judgement::quote(&Quote::start("input", &tried.case.input)?));
    lines.extend(judgement::details(&tried.judgement));
    lines.extend(origin.is_capped.then(|| judgement::hint(&cap_advice())));
    if origin.rests_on_spec {
        let advice = "check that the problem allows this input; if it does not, fix the spec";
        lines.push(Line::new(Style::Dim, format!("{INDENT}{advice}")));
    }
    console.print(&lines);
    Ok(())
}

/// What a helper failed on, and what the solution did there.
pub fn dispute(Find { tried, origin, .. }: &Find) -> String {
    let mut words = tried.helper_failure.as_ref().map(Error::to_string).unwrap_or_default();
    if !tried.judgement.passed() {
        words += &format!("\nthe solution fails on it too: {}", tried.judgement.cause);
    }
    let source = if origin.is_from_spec { "spec" } else { "generator" };
    format!(
        "{words}\nif the problem allows that input ({}), fix the helper; if it does not, the {source} lacks a rule",
        origin.shape
    )
}
