//! The samples on a BOJ, AtCoder or Codeforces page or in a lesson, copied as plain text or Markdown.

use super::headings::{self, Half, Heading, PageKind, fence_indent, is_button};
use super::lines::{self, block, is_blank, split_first, without_leading_blanks};
use super::{Sample, explanation};
use engine::basics::error::Result;

pub fn read(text: &str, headings: &[Heading], notes: &mut Vec<String>) -> Result<Vec<Sample>> {
    let Some(last) = headings.last() else { return Ok(Vec::new()) };
    let ends = headings.iter().skip(1).map(|next| next.offset).chain([text.len()]);
    let body = |(heading, end): (&Heading, usize)| split_first(&text[heading.offset..end]).1;
    let bodies: Vec<&str> = headings.iter().zip(ends).map(body).collect();
    if last.half == Half::Output
        && body((last, text.len())).lines().all(|line| is_blank(line) || is_button(line))
    {
        return Err(headings::ends_at(last));
    }
    // A blank line under every heading is layout. Under just one, it is data.
    let spaced = bodies.iter().all(|body| is_blank(split_first(body).0));

    let is_markdown = last.line.starts_with(['#', '*']);
    let mut halves = Vec::new();
    for (index, (heading, body)) in headings.iter().zip(bodies).enumerate() {
        let data = match Body::read(body, is_markdown, spaced) {
            Body::Marked(data) => block(&data),
            Body::Open(input) if heading.half == Half::Input => block(input),
            Body::Open(output) => {
                let (page, number) = (heading.page, heading.number.unwrap_or(index / 2 + 1));
                let may_run_on = index + 1 == headings.len() || page == PageKind::AtCoder;
                let is_end = |line: &str| may_run_on && page.ends_samples(line);
                block(explanation::cut(lines::split_before(output, is_end).0, page, number, notes))
            }
        };
        halves.push((heading, data));
    }
    headings::pair_up(halves)
}

/// The lines under a heading.
enum Body<'a> {
    /// Markdown says exactly where they end.
    Marked(String),
    /// Prose may follow, with nothing to mark it.
    Open(&'a str),
}

impl<'a> Body<'a> {
    fn read(mut body: &'a str, is_markdown: bool, spaced: bool) -> Self {
        let (button, rest) = split_first(without_leading_blanks(body));
        if is_button(button) {
            body = rest;
        }
        let text = without_leading_blanks(body);
        let (first, rest) = split_first(text);
        if let Some(indent) = fence_indent(first) {
            let code = rest.lines().take_while(|line| fence_indent(line).is_none());
            return Self::marked(code.map(|line| line.strip_prefix(indent).unwrap_or(line)));
        }
        if !is_markdown {
            return Self::Open(if spaced { text } else { body });
        }
        if first.starts_with("    ") {
            let unindent =
                |line: &'a str| line.strip_prefix("    ").or(is_blank(line).then_some(""));
            return Self::marked(text.lines().map_while(unindent));
        }
        let mut follows_blank = true;
        let ends_section = |line: &str| {
            let is_rule = follows_blank && ["---", "* * *"].contains(&line.trim());
            follows_blank = is_blank(line);
            is_rule || is_markdown_title(line)
        };
        Self::Open(lines::split_before(text, ends_section).0)
    }

    fn marked(lines: impl Iterator<Item = &'a str>) -> Self {
        Self::Marked(lines.flat_map(|line| [line, "\n"]).collect())
    }
}

fn is_markdown_title(line: &str) -> bool {
    let title = line.trim_start_matches('#').strip_prefix(' ');
    line.starts_with('#') && title.is_some_and(|title| title.starts_with(char::is_alphabetic))
}
