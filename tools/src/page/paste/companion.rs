//! A problem as the Competitive Companion extension sends it.

use std::time::Duration;

use super::Sample;
use engine::basics::error::{Error, Result, bail};
use engine::basics::json::{self, Value};
use engine::basics::text;
use engine::basics::units::{self, Bytes};

const MAX_LABEL: usize = 300;
const MAX_URL: usize = 2000;

pub struct Task {
    pub name: String,
    pub url: String,
    /// DOMjudge runs on any host, so its address does not tell.
    pub is_domjudge: bool,
    pub interactive: bool,
    /// The files that the site uses in place of standard input and output.
    pub files: Vec<String>,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub samples: Vec<Sample>,
}

pub fn parse(body: &[u8]) -> Result<Task> {
    let body = str::from_utf8(body).map_err(|_| Error("its body is not UTF-8".into()))?;
    let task = json::parse(body).map_err(|invalid| Error(format!("its body is {invalid}")))?;
    let Value::Array(tests) = task.get("tests") else { bail!("it has no list `tests`") };
    let sample = |(number, test): (usize, &Value)| {
        let clean = |key| super::decode(string(test, key)?.as_bytes(), &mut Vec::new());
        Ok(Sample {
            official: Some(number),
            input: clean("input")?,
            output: Some(clean("output")?),
        })
    };
    // A limit that no settings line could hold is left to the site's default.
    let quantity = |key, unit| match task.get(key) {
        Value::Number(number) => format!("{number}{unit}"),
        _ => String::new(),
    };
    let label = |text: &str, most| text::clip(&text::visible(text), most);
    let file = |stream| {
        let stream = task.get(stream);
        let is_file = matches!(string(stream, "type"), Ok("file" | "regex"));
        let name = string(stream, "fileName").or_else(|_| string(stream, "pattern"));
        is_file.then(|| label(name.unwrap_or("a file"), MAX_LABEL))
    };
    let site = string(&task, "group").ok().and_then(|group| group.split(" - ").next());
    Ok(Task {
        name: label(string(&task, "name")?, MAX_LABEL),
        url: label(string(&task, "url")?, MAX_URL),
        is_domjudge: site == Some("DOMjudge"),
        files: ["input", "output"].into_iter().filter_map(file).collect(),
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
