//! Pasted text to cases. Nothing here touches a file.

mod cell;
mod columns;
pub mod companion;
mod entities;
mod formula;
mod headings;
mod html;
mod limits;
mod lines;
mod page;
mod prose;
mod readme;
mod stated;
mod statement;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod title;
mod tolerance;

use std::path::Path;

use crate::compile::rust::Signature;
use columns::TableExamples;
use engine::basics::error::{At, Result, bail};
use engine::basics::units::Bytes;
use engine::basics::{json, text};
use lines::{block, is_blank};
use readme::Readme;
pub use stated::Stated;
pub use statement::{Passage, Section, Statement};

pub const PASTE_LIMIT: Bytes = Bytes::mb(16);
const SEPARATOR: &str = "---";
const LESSON: &str = "this lesson reads standard input (`입력 #1`, `출력 #1`), and has no `solution` to call
to practise it here, use an id without `programmers_`: run `new lesson_1`, then `add lesson_1`, and paste it again
`copy` cannot make JavaScript of such a lesson, and the site takes no Rust";
const NO_TABLE: &str = "this page has no table of examples; nothing was stored
write a case yourself: one argument a line as JSON, a line `---`, and the result
if the lesson reads standard input, use an id without `programmers_`, as in `new lesson_1`";

/// What the problem's cases hold.
pub enum Expected {
    Text,
    /// One JSON value a line; with the parameters of `solution`, once it is written.
    Arguments(Option<Signature>),
}

impl Expected {
    fn is_text(&self) -> bool {
        matches!(self, Self::Text)
    }

    fn signature(&self) -> Option<&Signature> {
        if let Self::Arguments(signature) = self { signature.as_ref() } else { None }
    }
}

#[derive(Debug, PartialEq)]
pub struct Sample {
    /// Its number, if it is one of the site's own.
    pub official: Option<usize>,
    pub input: String,
    pub output: Option<String>,
}

#[derive(Default)]
pub struct Paste {
    pub samples: Vec<Sample>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    pub stated: Stated,
    pub statement: Statement,
}

/// Works out what was pasted: a page, a table, an input and an output, or an input alone.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Paste> {
    if let Some(paste) = from_html(bytes, expected, false)? {
        return Ok(paste);
    }
    let mut notes = Vec::new();
    let text = decode(bytes, &mut notes)?;
    if text.trim().is_empty() {
        bail!(
            "the paste is empty; give a page, a table, or an input and an output \
             with a line `{SEPARATOR}` between them"
        );
    }
    from_text(&text, expected, notes)
}

/// Reads the HTML that a clipboard holds beside its text. Nothing, if the text should be read instead.
pub fn parse_html(bytes: &[u8], expected: &Expected) -> Result<Option<Paste>> {
    from_html(bytes, expected, true)
}

/// The title and the statement in a README of BaekjoonHub, with no samples: one of BOJ has none,
/// so `parse` refuses it. Nothing, if the file is no such README.
#[cfg_attr(not(test), allow(dead_code))]
pub fn parse_without_samples(bytes: &[u8]) -> Option<Paste> {
    let text = decode(bytes, &mut Vec::new()).ok()?;
    let readme = Readme::split(&text)?;
    let mut stated = Stated::read(&html::read(&readme.html, false).ok()?.text, "", Vec::new());
    readme.name(&mut stated);
    Some(Paste { stated, statement: Statement::from_html(&readme.html), ..Paste::default() })
}

fn from_html(bytes: &[u8], expected: &Expected, is_from_clipboard: bool) -> Result<Option<Paste>> {
    // Cleaning would make plain spaces of these, which then collapse.
    let spelled = str::from_utf8(bytes).ok().filter(|text| text.contains('\u{A0}'));
    let spelled = spelled.map(|text| text.replace('\u{A0}', "&nbsp;"));
    let bytes = spelled.as_ref().map_or(bytes, String::as_bytes);
    let Ok(text) = &decode(bytes, &mut Vec::new()) else { return Ok(None) };
    let readme = Readme::split(text);
    let text = readme.as_ref().map_or(text, |readme| &readme.html);
    // A page may have the separator in a sample, but then it still ends with a tag.
    let is_pair = text.lines().any(is_separator) && !text.trim_end().ends_with('>');
    if is_pair || !html::is_markup(text) {
        return Ok(None);
    }
    let page = html::read(text, is_from_clipboard)?;
    let mut notes = Vec::new();
    let mut found = TableExamples { samples: page.samples, parameters: Vec::new() };
    if expected.is_text() {
        stated::refuse_interactive(&page.text, &page.badges)?;
    } else if found.samples.is_empty() || headings::is_lesson(&page.text) {
        let mut tables = table::in_html(text);
        tables.extend(table::in_labelled_lines(&page.text));
        found = columns::examples(&tables, &page.text, expected, &mut notes)?;
    }
    if found.samples.is_empty() {
        return refuse_lesson_without_table(&page.text, expected).map(|()| None);
    }
    let mut stated = Stated::read(&page.text, &page.badges, found.parameters);
    stated.title = page.title.as_deref().and_then(title::tidy).or(stated.title);
    if let Some(readme) = &readme {
        readme.name(&mut stated);
    }
    Ok(Some(Paste { samples: found.samples, notes, stated, statement: Statement::from_html(text) }))
}

fn from_text(text: &str, expected: &Expected, mut notes: Vec<String>) -> Result<Paste> {
    let has_separator = text.lines().any(is_separator);
    let mut statement = page::statement(text)?;
    let is_pair = has_separator && statement.len() == text.len();
    if !is_pair && expected.is_text() {
        stated::refuse_interactive(statement, "")?;
    }
    let mut found = TableExamples::default();
    if expected.is_text() || !headings::is_lesson(text) {
        found.samples = page::samples(text, &mut notes)?;
    }
    if found.samples.is_empty() && !(has_separator && expected.is_text()) {
        let mut tables = table::find_all(text);
        tables.extend(table::in_labelled_lines(text));
        found = columns::examples(&tables, text, expected, &mut notes)?;
        statement = text;
    }
    let TableExamples { samples, parameters } = found;
    if !samples.is_empty() {
        let stated = Stated::read(statement, "", parameters);
        return Ok(Paste { samples, notes, stated, statement: Statement::from_text(text) });
    }
    refuse_lesson_without_table(text, expected)?;
    if !has_separator && Readme::split(text).is_some() {
        bail!("this README has no samples; copy the problem's own page instead");
    }
    if !has_separator && html::is_document(text) {
        bail!(
            "this HTML has no samples; save the problem's own page, or copy its text\n\
             if the HTML is an input, put a line `{SEPARATOR}` and the output after it"
        );
    }
    Ok(Paste { samples: vec![plain(text, expected)?], notes, ..Paste::default() })
}

fn refuse_lesson_without_table(text: &str, expected: &Expected) -> Result<()> {
    match expected {
        Expected::Arguments(_) if headings::is_lesson(text) => bail!("{LESSON}"),
        Expected::Arguments(_) if table::is_lesson_page(text) => bail!("{NO_TABLE}"),
        _ => Ok(()),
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
    if !expected.is_text() {
        let given = check_json(input, "input")?;
        let wanted = expected.signature().map_or(given, |signature| signature.parameters.len());
        if given != wanted {
            let (has, takes) = (text::count(given, "line"), text::count(wanted, "argument"));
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
    if !expected.is_text() && check_json(text, "output")? != 1 {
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
