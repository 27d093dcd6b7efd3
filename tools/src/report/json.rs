//! An outcome as one line of JSON.

use crate::json::Value;
use crate::judging::suite::Outcome;
use crate::judging::verdict::Evidence;

pub fn json_line(outcome: &Outcome) -> String {
    let judgement = outcome.judgement;
    let mut message = judgement.message.clone();
    for evidence in &judgement.evidence {
        match evidence {
            Evidence::Diff(_) => {}
            Evidence::Quote { label, lines } => {
                message += &format!("\n{label}: {}", lines.join("\n"))
            }
            Evidence::Hint(hint) => message += &format!("\nhint: {hint}"),
        }
    }
    let string = |text: &str| Value::String(text.into());
    let number =
        |figure: Option<u128>| figure.map_or(Value::Null, |n| Value::Number(n.to_string()));
    let members = [
        ("problem", string(outcome.problem)),
        ("case", outcome.case.map_or(Value::Null, string)),
        ("verdict", string(judgement.verdict.code())),
        ("time_ms", number(judgement.time.map(super::judgement::milliseconds))),
        ("memory_kb", number(judgement.memory.map(|memory| (memory.0 / 1024).into()))),
        ("message", Value::String(message)),
    ];
    format!("{}\n", Value::Object(members.map(|(key, value)| (key.into(), value)).into()))
}
