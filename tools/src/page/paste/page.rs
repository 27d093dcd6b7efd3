//! The samples on a BOJ, AtCoder or Codeforces page or in a lesson, copied as plain text or Markdown.

use super::headings::{self, Half, Heading, PageKind, fence_indent, is_button};
use super::lines::{self, block, is_blank, split_first, without_leading_blanks};
use super::{SEPARATOR, Sample, prose};
use engine::basics::error::{Result, bail};

/// What stands above the statement on each site.
const PAGE_MARKS: [(&str, PageKind); 4] = [
    ("시간 제한\t메모리 제한", PageKind::Boj),
    ("| 시간 제한 | 메모리 제한", PageKind::Boj),
    ("Time Limit: ", PageKind::AtCoder),
    ("time limit per test", PageKind::Codeforces),
];

/// Empty if the text is no such page.
pub fn samples(text: &str, notes: &mut Vec<String>) -> Result<Vec<Sample>> {
    let headings = headings::find(text)?;
    let Some(last) = headings.last() else {
        return refuse_page_without_samples(text).map(|()| Vec::new());
    };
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

    let mut samples = Vec::new();
    for (index, input) in headings.iter().enumerate().step_by(2) {
        let output = output_of(input, headings.get(index + 1), text)?;
        let number = input.number.unwrap_or(index / 2 + 1);
        let is_markdown = output.line.starts_with(['#', '*']);
        let read = |index: usize| Body::read(bodies[index], is_markdown, spaced);
        let input = match read(index) {
            Body::Marked(input) => block(&input),
            Body::Open(input) => block(input),
        };
        let answer = match read(index + 1) {
            Body::Marked(answer) => block(&answer),
            Body::Open(answer) => {
                let may_run_on = index + 2 == headings.len() || output.page == PageKind::AtCoder;
                let is_end = |line: &str| may_run_on && output.page.ends_samples(line);
                block(prose::cut(lines::split_before(answer, is_end).0, output.page, number, notes))
            }
        };
        samples.push(Sample { official: Some(number), input, output: Some(answer) });
    }
    Ok(samples)
}

/// What stands above the first sample.
pub fn statement(text: &str) -> Result<&str> {
    Ok(&text[..headings::find(text)?.first().map_or(text.len(), |first| first.offset)])
}

fn refuse_page_without_samples(text: &str) -> Result<()> {
    let mut lines = text.lines();
    let mark_in = |line: &str| PAGE_MARKS.iter().find(|(mark, _)| line.starts_with(mark));
    let Some(&(_, page)) = lines.find_map(mark_in) else { return Ok(()) };
    // On the other sites, what may follow the samples may also stand above them.
    if page == PageKind::Boj && lines.any(|line| page.ends_samples(line)) {
        bail!(
            "this page has no samples; write a case yourself: an input, a line `{SEPARATOR}`, \
             and the output"
        );
    }
    bail!(
        "this is a problem's page, but without its samples; select those too. If the page has \
         none, write an input, a line `{SEPARATOR}`, and the output"
    )
}

fn output_of<'a>(input: &Heading, next: Option<&'a Heading>, text: &str) -> Result<&'a Heading> {
    let missing = match (input.half, next) {
        (Half::Input, Some(next)) if next.half == Half::Output && next.number == input.number => {
            return Ok(next);
        }
        (Half::Input, _) => "output after",
        (Half::Output, _) => "input before",
    };
    bail!(
        "`{}` on line {} has no {missing} it; select whole samples",
        input.line.trim(),
        text[..input.offset].lines().count() + 1
    )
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
