//! What a search that found nothing has measured, and whether that is enough to go by.

use super::judgement::milliseconds;
use super::{Console, Line, Style};
use crate::search::coverage::Coverage;
use crate::search::search::Search;
use engine::basics::{text, units};
use engine::spec::MOST_VALUES;

/// A search that compared fewer different inputs has shown next to nothing.
const FEWEST_INPUTS: usize = 10;
const MORE_LEGAL: &str = "make the spec or the generator keep the rule that the validator checks";
const MORE_TIME: &str = "give `stress` more `--seconds` or `--rounds`";

/// As in "210 different inputs compared, up to 5 KB (n = 800, random)".
pub fn extent(search: &Search, coverage: &Coverage) -> String {
    let (inputs, verb) = match search.trial.checks_answers() {
        true => (&coverage.compared, "compared"),
        false => (&coverage.tried, "tried"),
    };
    let count = text::count(inputs.count(), "different input");
    match &inputs.largest {
        Some((size, shape)) => format!("{count} {verb}, up to {size} ({shape})"),
        None => format!("{count} {verb}"),
    }
}

/// Why the search is inconclusive, each cause with its remedy. None if it is not.
pub fn gaps(search: &Search, coverage: &Coverage) -> Vec<String> {
    let Search { trial, sources, .. } = search;
    let (tried, compared) = (coverage.tried.count(), coverage.compared.count());
    let mut gaps = Vec::new();
    // A spec can allow only a few inputs, and then they come again and again.
    let is_exhausted = sources.spec.is_some()
        && coverage.at_limits > 0
        && coverage.rounds - coverage.skipped > 4 * tried;
    if tried < FEWEST_INPUTS && !is_exhausted {
        gaps.push(match (tried, coverage.rounds) {
            _ if coverage.skipped > coverage.rounds / 2 => format!("most inputs were skipped; {MORE_LEGAL}"),
            _ if !sources.supply().is_endless => "the archive has no generator for this problem; write a spec".into(),
            (1, 2..) if sources.spec.is_none() => {
                "every input was the same; the generator must use the seed, which is its first argument".into()
            }
            (_, FEWEST_INPUTS..) => "the inputs hardly differ; let the spec or the generator vary more".into(),
            _ => format!("too few inputs were tried; {MORE_TIME}"),
        });
    }
    let missed_sample = trial.brute.and_then(|brute| brute.missed_tiny_sample());
    if let Some(brute) = trial.brute
        && (missed_sample.is_some() || compared < FEWEST_INPUTS.min(tried))
    {
        let missed = missed_sample.unwrap_or("most of the small inputs");
        gaps.push(format!(
            "{} did not answer {missed}; check that it ends and does not crash, or give a faster one with `--against`",
            brute.trusted.helper.name
        ));
    }
    if sources.spec.is_some() && coverage.at_limits == 0 {
        gaps.push(match &coverage.shortfall {
            _ if coverage.skipped > 0 => format!("no legal input came near the limits; {MORE_LEGAL}"),
            Some(shortfall) => format!(
                "no input came near the limits: {shortfall}; write a generator for large inputs ({}), or leave out the condition that is hard to meet", text::helper_command(&trial.built.rules.id, "gen")
            ),
            None => format!("no input came near the limits; {MORE_TIME}"),
        });
    }
    gaps
}

pub fn show(console: Console, search: &Search, coverage: &Coverage) {
    let (trial, limits) = (&search.trial, search.trial.built.rules.limits);
    let mut rows: Vec<_> = gaps(search, coverage).into_iter().map(|gap| ("cause", gap)).collect();
    if search.sources.spec.is_some() {
        let rounds = text::grouped(coverage.rounds as i128);
        let mut inputs = format!("{rounds}, {} of them at the limits", coverage.at_limits);
        if coverage.battery_left > 0 {
            inputs += &format!("; there was no time for {} more of those", coverage.battery_left);
        }
        rows.push(("inputs", inputs));
    }
    if let Some(reason) = &coverage.skip_reason {
        let (skipped, all) =
            (text::grouped(coverage.skipped as i128), text::count(coverage.rounds, "input"));
        let reason = reason.lines().next().unwrap_or_default();
        rows.push(("skipped", format!("{skipped} of {all}; the first because {reason}")));
    }
    if let Some((time, shape)) = &coverage.slowest {
        let (time, limit) = (milliseconds(*time), units::time(limits.time));
        rows.push(("slowest", format!("{time} ms of {limit}  ({shape})")));
    }
    if let Some((memory, shape)) = &coverage.heaviest {
        rows.push(("largest", format!("{memory} of {}  ({shape})", limits.memory)));
    }
    rows.push(("answers", answers(search, coverage)));
    rows.extend(
        trial.brute.and_then(|brute| brute.remark.get()).map(|remark| ("note", remark.clone())),
    );
    if let Some(shortfall) = coverage.shortfall.as_ref().filter(|_| coverage.at_limits > 0) {
        rows.push(("note", format!("some inputs fell short of the limits: {shortfall}")));
    }
    rows.extend(coverage.is_capped.then(|| ("note", cap_advice())));
    let line = |(label, text): (&str, String)| {
        Line::new(Style::Dim, format!("  {label:9}")).and(Style::Plain, text)
    };
    console.print(&rows.into_iter().map(line).collect::<Vec<_>>());

    let places = trial.checked.as_ref().map(|checked| checked.excused_places().join(", "));
    if let Some(places) = places.filter(|places| !places.is_empty()) {
        console.warn(&format!(
            "a number wraps around at {places}, but the run ends cleanly, so this was taken as meant\n\
             the code after it was not checked for overflow; to check it, use a method such as `wrapping_sub` there"
        ));
    }
}

fn answers(Search { trial, .. }: &Search, coverage: &Coverage) -> String {
    if !trial.checks_answers() {
        let has_checker = !trial.built.rules.referee.needs_answer();
        let lack = if has_checker { "the checker needs them, and " } else { "" };
        return format!("were not compared: {lack}there is no brute force");
    }
    match (&coverage.compared.largest, coverage.uncompared) {
        (None, _) => "were not compared on any input".into(),
        (Some(_), 0) => "were compared on every input".into(),
        (Some((size, _)), left) => format!(
            "were compared on inputs of up to {size}; the brute force could not answer {} more",
            text::grouped(left as i128)
        ),
    }
}

pub(super) fn cap_advice() -> String {
    format!(
        "the limits allow more than {} values, so inputs stop there; if the statement limits a total, add a line such as `where sum(n) <= 2e5`",
        text::grouped(MOST_VALUES as i128)
    )
}
