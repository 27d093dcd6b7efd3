//! The samples in a page's HTML. Each half is the `<pre>` under its heading, so its ends are exact.

use super::Page;
use super::entities;
use super::tags::{HtmlPiece, Tag};
use crate::page::paste::Sample;
use crate::page::paste::headings::{self, Half};
use crate::page::paste::lines::block;
use engine::basics::error::{Result, bail};

impl Page {
    pub fn samples(&self) -> Result<Vec<Sample>> {
        let (mut japanese, mut other) = (Vec::new(), Vec::new());
        for (heading, data) in &self.halves {
            let Some(data) = data else {
                bail!("the HTML ends in the middle of `{}`; give the whole page", heading.line);
            };
            // AtCoder's pages hold every sample twice, in Japanese and in English.
            let language = if heading.line.contains('例') { &mut japanese } else { &mut other };
            language.push((heading, block(data)));
        }
        if let Some((last, Some(data))) = self.halves.last()
            && last.half == Half::Output
            && data.trim().is_empty()
            && self.lines.last().is_some_and(|line| line.shown() == last.line)
        {
            return Err(headings::ends_at(last));
        }
        headings::pair_up(if japanese.len() > other.len() { japanese } else { other })
    }
}

/// The text up to `</pre>`; nothing, if that never comes. In a page's source, a line break right
/// after `<pre>` means nothing. In a browser's copy it is data.
pub fn preformatted<'a>(
    pieces: impl Iterator<Item = HtmlPiece<'a>>,
    is_copy: bool,
) -> Option<String> {
    let is_line = |tag: &Tag| tag.is_one_of(&["div", "li"]);
    let mut data = String::new();
    // Where the open line element started. Even an empty one is a line.
    let mut line_start = None;
    for (index, piece) in pieces.enumerate() {
        let is_mid_line = !data.is_empty() && !data.ends_with('\n');
        match piece {
            HtmlPiece::Text(text) if index == 0 && !is_copy && text.starts_with('\n') => {
                data += &entities::decode(&text[1..]);
            }
            HtmlPiece::Text(text) => data += &entities::decode(text),
            HtmlPiece::Open(tag) if tag.is("br") => data.push('\n'),
            HtmlPiece::Open(tag) | HtmlPiece::Close(tag) if tag.is("q") => data.push('"'),
            HtmlPiece::Open(tag) if is_line(&tag) => {
                data += if is_mid_line { "\n" } else { "" };
                line_start = Some(data.len());
            }
            HtmlPiece::Close(tag) if is_line(&tag) => {
                let is_empty = line_start.take() == Some(data.len());
                data += if is_mid_line || is_empty { "\n" } else { "" };
            }
            HtmlPiece::Close(tag) if tag.is("pre") => {
                return Some(data.replace('\u{A0}', " ").replace('\r', ""));
            }
            _ => {}
        }
    }
    None
}
