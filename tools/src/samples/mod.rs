//! Pasted text to cases. Nothing here touches a file.

mod cell;
mod columns;
pub mod companion;
mod entities;
mod headings;
mod html;
#[cfg(test)]
mod html_tests;
mod limits;
mod lines;
mod page;
mod prose;
mod sentences;
#[cfg(test)]
mod stated_tests;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod title;
mod tolerance;

use std::path::Path;
use std::time::Duration;

use crate::error::{At, Result, bail};
use crate::rust::Signature;
use crate::units::Bytes;
use crate::{json, text};
use columns::TableExamples;
use lines::{block, is_blank};

pub const PASTE_LIMIT: Bytes = Bytes::mb(16);
const SEPARATOR: &str = "---";
const LESSON: &str = "this lesson reads standard input (`입력 #1`, `출력 #1`), and has no `solution` to call
to practise it here, use an id without `programmers_`: run `new lesson_1`, then `add lesson_1`, and paste it again
`copy` cannot make JavaScript of such a lesson, and the site takes no Rust";

/// What the problem's cases hold.
pub enum Expected {
    Text,
    /// One JSON value a line; with the parameters of `solution`, once it is written.
    Arguments(Option<Signature>),
}

#[derive(Debug, PartialEq)]
pub struct Sample {
    /// Its number, if it is one of the site's own.
    pub official: Option<usize>,
    pub input: String,
    pub output: Option<String>,
}

pub struct Paste {
    pub samples: Vec<Sample>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    pub stated: Stated,
}

/// What a page says of its problem, beside the samples.
#[derive(Default)]
pub struct Stated {
    pub title: Option<String>,
    pub boj_id: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub tolerance: Option<f64>,
    pub has_several_answers: bool,
    /// The headers of the table's columns of arguments, in order.
    pub parameters: Vec<String>,
}

/// Works out what was pasted: a page, a table, an input and an output, or an input alone.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Paste> {
    let mut notes = Vec::new();
    let text = decode(bytes, &mut notes)?;
    if text.trim().is_empty() {
        bail!(
            "the paste is empty; give a page, a table, or an input and an output \
             with a line `{SEPARATOR}` between them"
        );
    }
    match from_html(&text, expected)? {
        Some(paste) => Ok(paste),
        None => from_text(&text, expected, notes),
    }
}

/// Reads the HTML that a clipboard holds beside its text. Nothing, if the text should be read instead.
pub fn parse_html(bytes: &[u8], expected: &Expected) -> Result<Option<Paste>> {
    decode(bytes, &mut Vec::new()).map_or(Ok(None), |text| from_html(&text, expected))
}

fn from_html(text: &str, expected: &Expected) -> Result<Option<Paste>> {
    // A page may have the separator in a sample, but then it still ends with a tag.
    let is_pair = text.lines().any(is_separator) && !text.trim_end().ends_with('>');
    if is_pair || !html::is_markup(text) {
        return Ok(None);
    }
    let page = html::read(text)?;
    let mut notes = Vec::new();
    let mut found = TableExamples { samples: page.samples, parameters: Vec::new() };
    if matches!(expected, Expected::Arguments(_)) {
        let is_lesson = headings::is_lesson(&page.text);
        if is_lesson || found.samples.is_empty() {
            found = columns::examples(&table::in_html(text), expected, &mut notes)?;
        }
        if is_lesson && found.samples.is_empty() {
            bail!("{LESSON}");
        }
    }
    if found.samples.is_empty() {
        return Ok(None);
    }
    let mut stated = Stated::read(&page.text, found.parameters);
    stated.title = page.title.as_deref().and_then(title::tidy).or(stated.title);
    Ok(Some(Paste { samples: found.samples, notes, stated }))
}

fn from_text(text: &str, expected: &Expected, mut notes: Vec<String>) -> Result<Paste> {
    let is_lesson = matches!(expected, Expected::Arguments(_)) && headings::is_lesson(text);
    let samples = if is_lesson { Vec::new() } else { page::samples(text, &mut notes)? };
    if !samples.is_empty() {
        let stated = Stated::read(page::statement(text)?, Vec::new());
        return Ok(Paste { samples, notes, stated });
    }
    let has_separator = text.lines().any(is_separator);
    if !(has_separator && matches!(expected, Expected::Text)) {
        let TableExamples { samples, parameters } =
            columns::examples(&table::find_all(text), expected, &mut notes)?;
        if !samples.is_empty() {
            return Ok(Paste { samples, notes, stated: Stated::read(text, parameters) });
        }
    }
    if is_lesson {
        bail!("{LESSON}");
    }
    if !has_separator && html::is_document(text) {
        bail!(
            "this HTML has no samples; save the problem's own page, or copy its text\n\
             if the HTML is an input, put a line `{SEPARATOR}` and the output after it"
        );
    }
    Ok(Paste { samples: vec![plain(text, expected)?], notes, stated: Stated::default() })
}

/// How statements say that several answers are right.
const ANY_ANSWER: [&str; 6] = [
    "아무거나 출력",
    "아무 거나 출력",
    "아무것이나 출력",
    "print any of them",
    "output any of them",
    "どれを出力しても",
];

impl Stated {
    fn read(statement: &str, parameters: Vec<String>) -> Self {
        let (time, memory) = limits::stated(statement).unzip();
        // A table of examples is data, whatever it says.
        let is_prose = |line: &&str| parameters.is_empty() || !line.contains(['\t', '|']);
        let prose: String = statement.split_inclusive('\n').filter(is_prose).collect();
        let (title, tolerance) = (title::stated(statement), tolerance::stated(&prose));
        let has_several_answers = ANY_ANSWER.iter().any(|words| prose.contains(words));
        let boj_id = title::boj_id(statement);
        Self { title, boj_id, time, memory, tolerance, has_several_answers, parameters }
    }
}

impl Paste {
    pub fn lacks_output(&self) -> bool {
        self.samples.iter().any(|sample| sample.output.is_none())
    }

    /// Gives an input alone its output. An empty one leaves it alone.
    pub fn set_output(&mut self, bytes: &[u8], expected: &Expected) -> Result<()> {
        let text = decode(bytes, &mut self.notes)?;
        if let [sample] = &mut self.samples[..]
            && !text.trim().is_empty()
        {
            sample.output = Some(output(&text, expected)?);
        }
        Ok(())
    }
}

fn decode(bytes: &[u8], notes: &mut Vec<String>) -> Result<String> {
    if Bytes(bytes.len() as u64) > PASTE_LIMIT {
        bail!(
            "the paste is over the limit of {PASTE_LIMIT}; save it as files, and use `--input` and `--output`"
        );
    }
    let (text, cleaned) = text::clean_bytes(bytes).at("read", Path::new("the paste"))?;
    notes.extend(
        cleaned.odd_spaces.then(|| "no-break or zero-width spaces were read as plain text".into()),
    );
    Ok(text)
}

fn plain(text: &str, expected: &Expected) -> Result<Sample> {
    let (input, rest) = lines::split_before(text, is_separator);
    let (_, answer) = lines::split_first(rest);
    if answer.lines().any(is_separator) {
        bail!(
            "several lines are `{SEPARATOR}`, so the end of the input is unclear; use `--input` and `--output`"
        );
    }
    if let Expected::Arguments(signature) = expected {
        let arguments = check_json(input, "input")?;
        if let Some(signature) =
            signature.as_ref().filter(|signature| signature.parameters.len() != arguments)
        {
            let (has, takes) = (
                text::count(arguments, "line"),
                text::count(signature.parameters.len(), "argument"),
            );
            bail!("the input has {has}, but `solution` takes {takes}; give one JSON value a line");
        }
    }
    let output = if is_blank(answer) { None } else { Some(output(answer, expected)?) };
    Ok(Sample { official: None, input: block(input), output })
}

fn is_separator(line: &str) -> bool {
    line.trim_end() == SEPARATOR
}

fn output(text: &str, expected: &Expected) -> Result<String> {
    if matches!(expected, Expected::Arguments(_)) && check_json(text, "output")? != 1 {
        bail!("the output must be one JSON value, on one line");
    }
    Ok(block(text))
}

/// Counts the values.
fn check_json(text: &str, part: &str) -> Result<usize> {
    let values = (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line));
    for (number, line) in values.clone() {
        if let Err(invalid) = json::check(line) {
            bail!(
                "line {number} of the {part} is {invalid}; give one value a line, with strings in \
                 double quotes, or paste the example table"
            );
        }
    }
    Ok(values.count())
}
