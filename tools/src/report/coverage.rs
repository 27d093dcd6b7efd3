//! What a search that found nothing has checked.

use super::judgement::milliseconds;
use super::{Console, Line, Style};
use crate::search::conclusion::{Conclusion, Gap};
use crate::search::trial::Remark;
use engine::basics::{text, units};
use engine::spec::MOST_VALUES;

/// As in "210 different inputs compared, up to 5 KB (n = 800, a: mostly 0)".
pub fn extent(Conclusion { coverage, judged_by, .. }: &Conclusion) -> String {
    let (inputs, verb) = match judged_by {
        Some(_) => (&coverage.compared, "compared"),
        None => (&coverage.tried, "tried"),
    };
    let count = text::count(inputs.count(), "different input");
    match &inputs.largest {
        Some((size, shape)) => format!("{count} {verb}, up to {size} ({shape})"),
        None => format!("{count} {verb}"),
    }
}

/// The last line of `copy`. There is no `conclusion` if there was no search.
pub fn what_is_known(conclusion: Option<&Conclusion>) -> Line {
    let only_stored = Line::new(Style::Yellow, "checked: only the stored cases");
    let Some(Conclusion { coverage, judged_by, .. }) = conclusion else { return only_stored };
    let (tried, compared) = (coverage.tried.count(), coverage.compared.count());
    let reach = match coverage.at_limits {
        _ if coverage.is_complete => "run on every input that the spec allows",
        0 => "not run at the limits",
        _ => "run at the limits",
    };
    match judged_by {
        Some(name) if compared > 0 => {
            let inputs = text::count(compared, "input");
            Line::new(
                Style::Green,
                format!("checked: compared with {name} on {inputs}, and {reach}"),
            )
        }
        _ if tried == 0 => only_stored,
        _ => {
            let inputs = text::count(tried, "input");
            let words = format!(
                "checked: {reach}; {inputs} ended cleanly, but their answers were not compared"
            );
            Line::new(Style::Yellow, words)
        }
    }
}

/// For `copy`, which shows no table: the inputs on which the solution may have failed, uncounted.
pub fn uncounted(console: Console, conclusion: &Conclusion) {
    for (kind, count) in &conclusion.coverage.remarks {
        if let Remark::CheckerFailed(_) | Remark::AcceptedCodeFailsToo(_) = kind {
            console.warn(&remark(kind, *count));
        }
    }
}

/// What may make a pass worth less.
pub fn warnings(console: Console, conclusion: &Conclusion) {
    for gap in &conclusion.gaps {
        console.print(&[Line::new(Style::Yellow, "inconclusive: ").and(Style::Plain, cause(gap))]);
    }
    conclusion.warnings.iter().for_each(|warning| console.warn(warning));
    if !conclusion.wraps_at.is_empty() {
        console.warn(&format!(
            "a number wraps around at {}, so the code after it was not checked for overflow; use `wrapping_sub` or the like there",
            conclusion.wraps_at.join(", ")
        ));
    }
}

pub fn table(console: Console, Conclusion { coverage, judged_by, limits, .. }: &Conclusion) {
    let mut rows = Vec::new();
    if coverage.is_complete {
        rows.push(("inputs", "every input that the spec allows was tried".into()));
    } else if coverage.at_limits > 0 {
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
    if let Some(name) = judged_by {
        rows.push(("answers", format!("were compared with {name}")));
    }
    rows.extend(coverage.remarks.iter().map(|(kind, count)| ("note", remark(kind, *count))));
    if let (Some(shortfall), 1..) = (&coverage.shortfall, coverage.at_limits) {
        rows.push(("note", format!("some inputs fell short of the limits: {shortfall}")));
    }
    if coverage.is_capped {
        rows.push(("note", cap_advice()));
    }
    for (label, words) in rows {
        console.print(
            &Line::new(Style::Dim, format!("  {label:9}")).and_text(&words, &" ".repeat(11)),
        );
    }
}

fn cause(gap: &Gap) -> String {
    let more_time = "give `stress` more `--seconds` or `--rounds`";
    match gap {
        Gap::MostSkipped => "most inputs were skipped; make the spec or the generator keep the rule that the validator checks".into(),
        Gap::NoGenerator => "the archive has no generator for this problem; write a spec".into(),
        Gap::SeedIgnored => "every input was the same; the generator must use the seed, which is its first argument".into(),
        Gap::FewRounds => format!("too few inputs were tried; {more_time}"),
        Gap::FewAnswers => "the reference answered too few inputs; check that it ends and does not crash, or give a faster one with `--against`".into(),
        Gap::LimitsMissed(None) => format!("no legal input came near the limits; if the validator rejects them, add its rule to the spec, and otherwise {more_time}"),
        Gap::LimitsMissed(Some(shortfall)) => format!(
            "no input came near the limits: {shortfall}; write a generator for large inputs, or leave out the condition that is hard to meet"
        ),
    }
}

fn remark(remark: &Remark, count: usize) -> String {
    let inputs = text::count(count, "input");
    match remark {
        Remark::ReferenceTooSlow => format!("the reference was too slow for {inputs}"),
        Remark::ReferenceFailed(error) => format!("{inputs} got no answer; on the first, {error}"),
        Remark::CheckerFailed(error) => {
            format!("{inputs} could not be checked; on the first, {error}")
        }
        Remark::ReferenceOverflowed => {
            format!(
                "the reference overflows a number or an array on {inputs}, so its answer was not used there"
            )
        }
        Remark::Overruled(name) => {
            format!("the reference is wrong on {inputs}: {name} has your answer there")
        }
        Remark::AcceptedCodeFailsToo(name) => format!(
            "your solution goes over a limit on {inputs}, but so does {name}, so the judge has no such test"
        ),
    }
}

pub(super) fn cap_advice() -> String {
    format!(
        "the limits allow more than {} values, so inputs stop there; if the statement limits a total, add a line such as `where sum(n) <= 2e5`",
        text::grouped(MOST_VALUES as i128)
    )
}
