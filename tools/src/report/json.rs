//! An outcome as one line of JSON.

use crate::judging::suite::Outcome;
use crate::judging::verdict::{Judgement, Quote};
use engine::basics::json::Value;

pub fn json_line(outcome: &Outcome) -> String {
    let judgement = &outcome.judgement;
    let string = |text: &str| Value::String(text.into());
    let number =
        |figure: Option<u128>| figure.map_or(Value::Null, |n| Value::Number(n.to_string()));
    let members = [
        ("problem", string(&outcome.problem.id)),
        ("case", outcome.case.map_or(Value::Null, |case| string(&case.name))),
        ("verdict", string(judgement.verdict.code())),
        ("time_ms", number(judgement.time.map(super::judgement::milliseconds))),
        ("memory_kb", number(judgement.memory.map(|memory| (memory.0 / 1024).into()))),
        ("message", Value::String(message(judgement))),
    ];
    format!("{}\n", Value::Object(members.map(|(key, value)| (key.into(), value)).into()))
}

fn message(judgement: &Judgement) -> String {
    if judgement.passed() {
        return judgement.hints.join("\n");
    }
    let quote = |Quote { label, lines }: &Quote| format!("{label}: {}", lines.join("\n"));
    let mut lines = vec![judgement.cause.clone()];
    lines.extend(judgement.details.iter().cloned());
    lines.extend(judgement.quotes.iter().map(quote));
    lines.extend(judgement.hints.iter().map(|hint| format!("hint: {hint}")));
    lines.join("\n")
}
