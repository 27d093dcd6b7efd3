//! What a search found.

use super::coverage::{self, cap_advice};
use super::judgement::{self, INDENT};
use super::{Console, Line, Style};
use crate::judging::verdict::{Judgement, Quote};
use crate::search::conclusion::{Conclusion, Counterexample};
use crate::search::references::SecondOpinion;
use crate::search::rounds::Find;
use crate::search::setup::Step;
use crate::search::shrink::Shrunk;
use crate::search::trial::Remark;
use crate::workspace::spec_file::Doubts;
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;

/// More sentences than this are not read.
const SHOWN_DOUBTS: usize = 5;
/// A longer input is also described in words.
const TAKEN_IN_AT_A_GLANCE: Bytes = Bytes(200);

pub fn step(step: Step) -> String {
    match step {
        Step::Rounds(done) => format!("searching: {}", text::count(done, "round")),
        Step::Shrinking(size) => format!("shrinking: {size}"),
    }
}

/// The first line of `stress`. The `tally` is as in "500 rounds in 2.1 s, from seed 1".
pub fn title(id: &str, conclusion: &Conclusion, has_failing_case: bool, tally: &str) {
    let (style, outcome) = match &conclusion.counterexample {
        Some(Counterexample { doubts: None, .. }) => (Style::Red, "found a counterexample"),
        Some(_) => (Style::Yellow, "found a possible counterexample"),
        None if has_failing_case => (Style::Red, "found nothing new, but a stored case fails"),
        None if !conclusion.gaps.is_empty() || conclusion.broken_helper.is_some() => {
            (Style::Yellow, "inconclusive")
        }
        None if conclusion.judged_by.is_some() => (Style::Green, "no counterexample"),
        None => (Style::Yellow, "no RE, TLE or MLE, but answers were not checked"),
    };
    let facts = match conclusion.counterexample {
        Some(_) => tally.into(),
        None => format!("{}; {tally}", coverage::extent(conclusion)),
    };
    let line = Line::new(Style::Bold, id).and(style, format!("  {outcome}  "));
    Console::Stdout.print(&[line.and(Style::Plain, facts)]);
}

pub fn failure(id: &str, failure: &Judgement) {
    Console::Stdout.print(&[judgement::headline(Some(id), failure)]);
    Console::Stdout.print(&judgement::details(failure));
}

pub fn example(input: &str) {
    Console::Stdout.print(&judgement::quote(&Quote::start_of("example", input.as_bytes())));
}

/// The input, what the solution did on it, and how sure that is.
pub fn counterexample(
    console: Console,
    conclusion: &Conclusion,
    found: &Counterexample,
) -> Result<()> {
    let Find { tried, origin, .. } = &found.find;
    if !origin.is_from_spec() {
        console.say(&format!("the input came {}", origin.shape));
    }
    if let Some(words) = shrinking(found)? {
        console.say(&words);
    }
    let mut lines = vec![judgement::headline(None, &tried.judgement)];
    if origin.is_at_limits {
        lines.push(Line::new(Style::Plain, format!("{INDENT}at the limits: {}", origin.shape)));
    } else if origin.is_from_spec() && tried.case.input.size()? > TAKEN_IN_AT_A_GLANCE {
        lines.push(Line::new(Style::Plain, format!("{INDENT}{}", origin.shape)));
    }
    lines.extend(judgement::quote(&Quote::input(&tried.case.input)?));
    lines.extend(judgement::details(&tried.judgement));
    if origin.is_capped {
        lines.push(judgement::hint(&cap_advice()));
    }
    if let Some(Remark::ReferenceFailed(error)) = &tried.remark {
        let words =
            "if the problem does not allow this input, the spec or the generator lacks a rule";
        lines.push(judgement::hint(&format!("{}; {words}", error.first_line())));
    }
    console.print(&lines);
    if let (Some(first), Some(_)) = (&conclusion.judged_by, &tried.case.answer) {
        let others = match &tried.second_opinion {
            SecondOpinion::Agrees(other) => format!("and {other} agrees"),
            SecondOpinion::Differs(other) => format!("but {other} gives another one"),
            _ => "and no second reference has confirmed it".into(),
        };
        console.say(&format!("the expected output comes from {first}, {others}"));
    }
    if let Some(doubts) = &found.doubts {
        console.print(&Line::new(Style::Yellow, "doubtful: ").and_text(&doubt(doubts), "  "));
    }
    Ok(())
}

fn shrinking(
    Counterexample { find, shrunk, first_size, .. }: &Counterexample,
) -> Result<Option<String>> {
    let size = find.tried.case.input.size()?;
    Ok(match *shrunk {
        Shrunk::Shortest(finds) => Some(format!(
            "not shrunk: no spec fits it, and no generator recorded its draws; this is the shortest of {}",
            text::count(finds, "find")
        )),
        Shrunk::Done { runs, out_of_time } if size < *first_size => {
            let ending = if out_of_time { ", until the time for it ran out" } else { "" };
            Some(format!(
                "shrunk from {first_size} to {size} in {}{ending}",
                text::count(runs, "run")
            ))
        }
        Shrunk::KeptAtLimits | Shrunk::Done { .. } => None,
    })
}

fn doubt(Doubts { spec, lines }: &Doubts) -> String {
    let mut words =
        format!("the problem may not allow this input, because {spec} is not checked yet\n");
    for line in lines.iter().take(SHOWN_DOUBTS) {
        words += &format!("  {line}\n");
    }
    if lines.len() > SHOWN_DOUBTS {
        words += &format!("  and {} more in that file\n", lines.len() - SHOWN_DOUBTS);
    }
    words
        + "if it is allowed, fix your solution; once you delete the spec's first line, `stress` saves such inputs\n\
           if it is not, add the missing rule to the spec, or write a validator"
}
