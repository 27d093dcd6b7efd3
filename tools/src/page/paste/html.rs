//! The samples in a page's HTML. Each half is the `<pre>` under its heading, so its ends are exact.

use std::mem;

use super::headings::{self, Half, Heading, MAX_HEADINGS, PageKind, is_button};
use super::lines::{block, is_blank};
use super::tags::{self, HtmlPiece, Tag};
use super::title::{INTERACTIVE, SPECIAL_JUDGE};
use super::{Sample, entities};
use engine::basics::error::{Result, bail};

/// The elements that stand on lines of their own.
pub const BLOCKS: [&str; 15] = [
    "div", "p", "li", "tr", "table", "section", "header", "ul", "ol", "h1", "h2", "h3", "h4", "h5",
    "h6",
];
/// The elements whose text must not run into that before them.
const SET_APART: [&str; 3] = ["math", "annotation", "sup"];
/// How a saved page or a browser's copy starts, in lower case. The last is Windows' header.
const DOCUMENT_STARTS: [&str; 5] =
    ["<!doctype html", "<html", "<meta ", "<!-- saved from", "version:"];

pub struct HtmlPage {
    pub samples: Vec<Sample>,
    /// What a browser shows, without the `<pre>` blocks.
    pub text: String,
    /// Only if the markup names it.
    pub title: Option<String>,
    /// BOJ's labels beside the title, as it words them.
    pub badges: String,
}

pub fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with('<')
        || text.starts_with("Version:")
            && text.lines().take(3).any(|line| line.starts_with("StartHTML:"))
}

/// More than a few tags, which could be a problem's input.
pub fn is_document(text: &str) -> bool {
    let start = text.trim_start().chars().take(20).collect::<String>().to_lowercase();
    is_markup(text) && DOCUMENT_STARTS.iter().any(|known| start.starts_with(known))
}

/// In a page's source, a line break right after `<pre>` means nothing. In a browser's copy it is data.
pub fn read(html: &str, is_from_clipboard: bool) -> Result<HtmlPage> {
    let is_copy = is_from_clipboard || html.starts_with("Version:") || html.starts_with("<meta ");
    let mut reader = PageReader::default();
    // Windows puts a header before the markup.
    let mut pieces = tags::pieces(&html[html.find('<').unwrap_or(0)..]);
    while let Some(piece) = pieces.next() {
        match piece {
            HtmlPiece::Open(tag) if tag.is("pre") => {
                reader.take_block(preformatted(&mut pieces, is_copy))?
            }
            HtmlPiece::Open(tag) => reader.open(&tag),
            HtmlPiece::Close(tag) if tag.is_one_of(&BLOCKS) => reader.end_line(),
            HtmlPiece::Close(_) => {}
            HtmlPiece::Text(text) => reader.line += &text.replace('\t', " "),
        }
    }
    reader.end_line();
    if let Some((label, data)) = reader.halves.last()
        && label.half == Half::Output
        && data.is_empty()
        && reader.text.trim_end().ends_with(&label.line)
    {
        return Err(headings::ends_at(label));
    }
    // AtCoder's pages hold every sample twice, in Japanese and in English.
    let (japanese, other): (Vec<_>, Vec<_>) =
        reader.halves.into_iter().partition(|(label, _)| label.line.contains('例'));
    let samples = pair_up(if japanese.len() > other.len() { japanese } else { other })?;
    Ok(HtmlPage { samples, text: reader.text, title: marked_title(html), badges: reader.badges })
}

#[derive(Default)]
struct PageReader {
    text: String,
    badges: String,
    /// As in the markup, with a tab before each cell.
    line: String,
    /// On Codeforces, this tells a sample's `Input` from the statement's.
    line_has_title_class: bool,
    /// The last line, if it was a sample's heading.
    label: Option<Heading>,
    halves: Vec<(Heading, String)>,
}

impl PageReader {
    fn open(&mut self, tag: &Tag) {
        if tag.is_one_of(&BLOCKS) || tag.is("br") {
            self.end_line();
            self.line_has_title_class = tag.has("class", "title");
        } else if tag.is_one_of(&["td", "th"]) {
            self.line.push('\t');
        } else if tag.is_one_of(&SET_APART) {
            self.line.push(' ');
        } else if tag.has("class", "problem-label-spj") {
            self.badges += SPECIAL_JUDGE;
        } else if tag.has("class", "problem-label-interactive") {
            self.badges += INTERACTIVE;
        }
    }

    fn end_line(&mut self) {
        let line = mem::take(&mut self.line);
        let cells = line.split('\t').map(entities::decode_collapsed);
        let line = cells.fold(String::new(), |line, cell| line + "\t" + &cell);
        let line = line.trim();
        if line.is_empty() || is_button(line) {
            return;
        }
        self.label = headings::heading(line, 0)
            .filter(|heading| heading.page != PageKind::Codeforces || self.line_has_title_class);
        self.text.extend([line, "\n"]);
    }

    fn take_block(&mut self, data: Option<String>) -> Result<()> {
        self.end_line();
        let Some(label) = self.label.take() else { return Ok(()) };
        let Some(data) = data else {
            bail!("the HTML ends in the middle of `{}`; give the whole page", label.line);
        };
        if self.halves.len() == MAX_HEADINGS {
            return Err(headings::too_many());
        }
        self.halves.push((label, block(&data)));
        Ok(())
    }
}

/// The text up to `</pre>`; nothing, if that never comes.
fn preformatted<'a>(pieces: impl Iterator<Item = HtmlPiece<'a>>, is_copy: bool) -> Option<String> {
    let is_line = |tag: &Tag| tag.is_one_of(&["div", "li"]);
    let mut data = String::new();
    // Where the open line element started. Even an empty one is a line.
    let mut line_start = None;
    for (index, piece) in pieces.enumerate() {
        let is_mid_line = !data.is_empty() && !data.ends_with('\n');
        match piece {
            HtmlPiece::Text(text) => {
                let text = entities::decode(text).replace('\r', "");
                data += text.strip_prefix('\n').filter(|_| index == 0 && !is_copy).unwrap_or(&text);
            }
            HtmlPiece::Open(tag) if tag.is("br") => data.push('\n'),
            HtmlPiece::Open(tag) | HtmlPiece::Close(tag) if tag.is("q") => data.push('"'),
            HtmlPiece::Open(tag) if is_line(&tag) => {
                data.extend(is_mid_line.then_some('\n'));
                line_start = Some(data.len());
            }
            HtmlPiece::Close(tag) if is_line(&tag) => {
                let is_empty = line_start.take() == Some(data.len());
                data.extend((is_mid_line || is_empty).then_some('\n'));
            }
            HtmlPiece::Close(tag) if tag.is("pre") => return Some(data),
            _ => {}
        }
    }
    None
}

fn pair_up(halves: Vec<(Heading, String)>) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    let mut halves = halves.into_iter();
    while let Some((label, input)) = halves.next() {
        if label.half == Half::Output {
            bail!("`{}` has no input before it; select whole samples", label.line);
        }
        let Some((_, output)) = halves.next().filter(|(next, _)| next.half == Half::Output) else {
            bail!("`{}` has no output after it; select whole samples", label.line);
        };
        let number = label.number.unwrap_or(samples.len() + 1);
        samples.push(Sample { official: Some(number), input, output: Some(output) });
    }
    Ok(samples)
}

/// BOJ and Programmers give the title a `<span>` of its own.
fn marked_title(html: &str) -> Option<String> {
    let is_title = |tag: &Tag| {
        tag.is("span") && (tag.has("id", "problem_title") || tag.has("class", "challenge-title"))
    };
    let mut pieces = tags::pieces(html);
    pieces.find(|piece| matches!(piece, HtmlPiece::Open(tag) if is_title(tag)))?;
    let (mut title, mut depth) = (String::new(), 0);
    for piece in pieces {
        match piece {
            HtmlPiece::Text(text) => title += &entities::decode(text),
            HtmlPiece::Open(tag) if tag.is("span") => depth += 1,
            HtmlPiece::Close(tag) if tag.is("span") && depth == 0 => break,
            HtmlPiece::Close(tag) if tag.is("span") => depth -= 1,
            _ => {}
        }
    }
    (!is_blank(&title)).then_some(title)
}
