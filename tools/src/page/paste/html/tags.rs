//! Cuts HTML into tags and text, in one pass. Comments, scripts and styles are left out.

use std::iter;

/// Their content is not markup, and is not a part of the page's text.
const UNSEEN: [&str; 5] = ["script", "style", "textarea", "title", "noscript"];

pub enum HtmlPiece<'a> {
    Open(Tag<'a>),
    Close(Tag<'a>),
    /// With its entities still in it.
    Text(&'a str),
}

pub struct Tag<'a> {
    pub name: &'a str,
    attributes: &'a str,
}

impl Tag<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_one_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    /// The attribute's value has this word, as `class="a b"` has `b`.
    pub fn has(&self, attribute: &str, word: &str) -> bool {
        self.value(attribute)
            .is_some_and(|value| value.split_whitespace().any(|found| found == word))
    }

    /// With its entities still in it.
    pub fn value(&self, attribute: &str) -> Option<&str> {
        let mut rest = self.attributes;
        while let Some((name, value, after)) = split_attribute(rest) {
            if name.eq_ignore_ascii_case(attribute) {
                return Some(value);
            }
            rest = after;
        }
        None
    }
}

pub fn pieces(mut html: &str) -> impl Iterator<Item = HtmlPiece<'_>> {
    iter::from_fn(move || {
        while starts_with_comment(html) {
            let end = if html.starts_with("<!--") { "-->" } else { ">" };
            html = html.split_once(end)?.1;
        }
        let piece;
        (piece, html) = if starts_with_tag(html) { split_tag(html)? } else { split_text(html)? };
        if let HtmlPiece::Open(tag) = &piece
            && tag.is_one_of(&UNSEEN)
            && !tag.attributes.ends_with('/')
        {
            html = from_closing_tag(html, tag.name);
        }
        Some(piece)
    })
}

fn starts_with_tag(html: &str) -> bool {
    let name = html.strip_prefix("</").or(html.strip_prefix('<'));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn starts_with_comment(html: &str) -> bool {
    html.starts_with("<!") || html.starts_with("<?")
}

fn split_text(html: &str) -> Option<(HtmlPiece<'_>, &str)> {
    let ends_text = |&at: &usize| starts_with_tag(&html[at..]) || starts_with_comment(&html[at..]);
    let end = html.match_indices('<').map(|(at, _)| at).find(ends_text);
    let (text, rest) = html.split_at(end.unwrap_or(html.len()));
    (!text.is_empty()).then_some((HtmlPiece::Text(text), rest))
}

/// Nothing, if the tag never ends.
fn split_tag(html: &str) -> Option<(HtmlPiece<'_>, &str)> {
    let inside = html.strip_prefix("</").unwrap_or(&html[1..]);
    let (name, after_name) = inside.split_at(inside.find(ends_name)?);
    let mut rest = after_name;
    while let Some((_, _, after)) = split_attribute(rest) {
        rest = after;
    }
    let end = after_name.len() - rest.len() + rest.find('>')?;
    let tag = Tag { name, attributes: &after_name[..end] };
    let piece = if html.starts_with("</") { HtmlPiece::Close(tag) } else { HtmlPiece::Open(tag) };
    Some((piece, &after_name[end + 1..]))
}

fn ends_name(c: char) -> bool {
    c.is_ascii_whitespace() || c == '/' || c == '>'
}

/// The first attribute's name and value, and what follows them.
fn split_attribute(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_ascii_whitespace() || c == '/');
    if text.is_empty() || text.starts_with('>') {
        return None;
    }
    let (name, rest) = text.split_at(text.find(|c| ends_name(c) || c == '=').unwrap_or(text.len()));
    let Some(rest) = rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else {
        return Some((name, "", rest));
    };
    let (value, rest) = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..].split_once(quote).unwrap_or_default(),
        _ => rest.split_at(rest.find([' ', '\t', '\n', '>']).unwrap_or(rest.len())),
    };
    Some((name, value, rest))
}

fn from_closing_tag<'a>(html: &'a str, name: &str) -> &'a str {
    let closes = |rest: &&str| {
        rest[2..].get(..name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name))
    };
    html.match_indices("</").map(|(at, _)| &html[at..]).find(closes).unwrap_or_default()
}
