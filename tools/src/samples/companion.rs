//! A problem as the Competitive Companion extension sends it.

use std::time::Duration;

use super::Sample;
use crate::error::{Error, Result, bail};
use crate::json::{self, Value};
use crate::text;
use crate::units::{self, Bytes};

const MAX_LABEL: usize = 300;

pub struct Task {
    pub name: String,
    pub url: String,
    pub interactive: bool,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub samples: Vec<Sample>,
}

pub fn parse(body: &[u8]) -> Result<Task> {
    let body = str::from_utf8(body).map_err(|_| Error("its body is not UTF-8".into()))?;
    let task = json::parse(body).map_err(|invalid| Error(format!("its body is {invalid}")))?;
    let Value::Array(tests) = task.get("tests") else { bail!("it has no list `tests`") };
    let sample = |(number, test): (usize, &Value)| {
        let (input, output) = (string(test, "input")?.into(), string(test, "output")?.into());
        Ok(Sample { official: Some(number), input, output: Some(output) })
    };
    // A limit that no settings line could hold is left to the site's default.
    let quantity = |key, unit| match task.get(key) {
        Value::Number(number) => format!("{number}{unit}"),
        _ => String::new(),
    };
    let label = |key| string(&task, key).map(|label| text::clip(&text::visible(label), MAX_LABEL));
    Ok(Task {
        name: label("name")?,
        url: label("url")?,
        interactive: *task.get("interactive") == Value::Bool(true),
        time: units::parse_time(&quantity("timeLimit", "ms")),
        memory: Bytes::parse(&quantity("memoryLimit", "MB")),
        samples: (1..).zip(tests).map(sample).collect::<Result<_>>()?,
    })
}

fn string<'a>(object: &'a Value, key: &str) -> Result<&'a str> {
    match object.get(key) {
        Value::String(text) => Ok(text),
        _ => bail!("it lacks the string `{key}`"),
    }
}
