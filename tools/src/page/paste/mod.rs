//! Pasted text or HTML to cases, the page's own facts, and its statement. Nothing here touches a file.

pub mod companion;
mod explanation;
mod headings;
mod html;
mod lines;
mod marked;
mod passages;
mod readme;
mod stated;
mod tables;
#[cfg(test)]
mod tests;
mod text_samples;

use std::path::Path;

use crate::compile::rust::Signature;
use engine::basics::error::{At, Result, bail};
use engine::basics::units::Bytes;
use engine::basics::{json, text};
use lines::{block, is_blank};
pub use passages::{Passage, Section, Statement};
use readme::Readme;
pub use stated::Stated;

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

#[derive(Debug, Hash, PartialEq)]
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

/// All that a page's HTML or a README of BaekjoonHub gives, but its samples. A README of BOJ has
/// none, so `parse` refuses it. Nothing, if the bytes are neither of the two.
pub fn parse_without_samples(bytes: &[u8]) -> Option<Paste> {
    read_html(bytes, false).map(|(_, paste)| paste)
}

/// The page, and all that it gives but its samples. Nothing, if the bytes are no HTML.
fn read_html(bytes: &[u8], is_from_clipboard: bool) -> Option<(html::Page, Paste)> {
    // Cleaning would make plain spaces of these, which then collapse.
    let spelled = str::from_utf8(bytes).ok().filter(|text| text.contains('\u{A0}'));
    let spelled = spelled.map(|text| text.replace('\u{A0}', "&nbsp;"));
    let text = decode(spelled.as_ref().map_or(bytes, String::as_bytes), &mut Vec::new()).ok()?;
    let readme = Readme::split(&text);
    let text = readme.as_ref().map_or(&text, |readme| &readme.html);
    // A page may have the separator in a sample, but then it still ends with a tag.
    let is_pair = text.lines().any(is_separator) && !text.trim_end().ends_with('>');
    if is_pair || !html::is_markup(text) {
        return None;
    }
    let page = html::read(text, is_from_clipboard);
    let mut stated = Stated::read(&page.text(), &page.badges);
    stated.title = stated::title::tidy(&page.title).or(stated.title);
    if let Some(readme) = &readme {
        readme.name(&mut stated);
    }
    let statement = Statement::from_lines(&page.lines);
    Some((page, Paste { stated, statement, ..Paste::default() }))
}

fn from_html(bytes: &[u8], expected: &Expected, is_from_clipboard: bool) -> Result<Option<Paste>> {
    let Some((page, mut paste)) = read_html(bytes, is_from_clipboard) else { return Ok(None) };
    if paste.stated.is_interactive {
        return Ok(Some(paste));
    }
    let text = page.text();
    if expected.is_text() || !headings::is_lesson(&text) {
        paste.samples = page.samples()?;
    }
    if paste.samples.is_empty() && !expected.is_text() {
        tables::take_examples(tables::in_html(&page.lines), &text, expected, &mut paste)?;
    }
    if paste.samples.is_empty() {
        return refuse_lesson_without_table(&text, expected).map(|()| None);
    }
    Ok(Some(paste))
}

fn from_text(text: &str, expected: &Expected, notes: Vec<String>) -> Result<Paste> {
    let has_separator = text.lines().any(is_separator);
    let headings = headings::find(text);
    let is_pair = has_separator && headings.is_empty() && expected.is_text();
    // Only samples can lie beyond this.
    let end = text.len().min(passages::LONGEST);
    let end = (0..=end).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let above_samples = &text[..headings.first().map_or(end, |first| first.offset.min(end))];
    let mut paste = Paste { notes, stated: Stated::read(above_samples, ""), ..Paste::default() };
    if paste.stated.is_interactive && !is_pair {
        return Ok(paste);
    }
    if expected.is_text() || !headings::is_lesson(text) {
        paste.samples = text_samples::read(text, &headings, &mut paste.notes)?;
    }
    if paste.samples.is_empty() && !is_pair {
        tables::take_examples(tables::in_text(text), text, expected, &mut paste)?;
    }
    if !paste.samples.is_empty() {
        return Ok(Paste { statement: Statement::from_text(&text[..end]), ..paste });
    }
    refuse_lesson_without_table(text, expected)?;
    let is_saved_page = html::is_document(text) || Readme::split(text).is_some();
    if paste.stated.time.is_some() || is_saved_page && !has_separator {
        bail!(
            "this page has no samples; copy the problem's own page, down to its last sample\n\
             if it has none, or if this is an input, give an input, a line `{SEPARATOR}`, and the output"
        );
    }
    Ok(Paste { samples: vec![plain(text, expected)?], notes: paste.notes, ..Paste::default() })
}

fn refuse_lesson_without_table(text: &str, expected: &Expected) -> Result<()> {
    match expected {
        Expected::Arguments(_) if headings::is_lesson(text) => bail!("{LESSON}"),
        Expected::Arguments(_) if tables::is_lesson_page(text) => bail!("{NO_TABLE}"),
        _ => Ok(()),
    }
}

impl Paste {
    /// The place of each name among the parameters. `None` unless the names are just those.
    pub fn columns_named(&self, names: &[String]) -> Option<Vec<usize>> {
        let keys: Vec<String> = self.stated.parameters.iter().map(|it| tables::key(it)).collect();
        let place = |name: &String| keys.iter().position(|key| *key == tables::key(name));
        let places: Vec<usize> = names.iter().map(place).collect::<Option<_>>()?;
        (places.len() == keys.len() && (0..keys.len()).all(|it| places.contains(&it)))
            .then_some(places)
    }

    /// Puts the parameters, and the lines of each input, in this order.
    pub fn reorder(&mut self, places: &[usize]) {
        self.stated.parameters =
            places.iter().map(|&it| self.stated.parameters[it].clone()).collect();
        for sample in &mut self.samples {
            let lines: Vec<&str> = sample.input.split_inclusive('\n').collect();
            sample.input = places.iter().filter_map(|&it| lines.get(it).copied()).collect();
        }
    }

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
    if cleaned.odd_spaces {
        notes.push("no-break or zero-width spaces were read as plain text".into());
    }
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
