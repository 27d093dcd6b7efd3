//! The headings that samples stand under, site by site.

use super::is_separator;
use super::lines::{self, is_blank, is_english_sentence};
use engine::basics::error::{Error, Result};
use engine::basics::text;

/// In lower case, as `bare` spells them.
const HEADINGS: [(&str, PageKind, Half); 12] = [
    ("예제입력", PageKind::Boj, Half::Input),
    ("예제출력", PageKind::Boj, Half::Output),
    ("입력", PageKind::Lesson, Half::Input),
    ("출력", PageKind::Lesson, Half::Output),
    ("sampleinput", PageKind::AtCoder, Half::Input),
    ("sampleoutput", PageKind::AtCoder, Half::Output),
    ("outputforsampleinput", PageKind::AtCoder, Half::Output),
    ("outputforthesampleinput", PageKind::AtCoder, Half::Output),
    ("入力例", PageKind::AtCoder, Half::Input),
    ("出力例", PageKind::AtCoder, Half::Output),
    ("input", PageKind::Codeforces, Half::Input),
    ("output", PageKind::Codeforces, Half::Output),
];
const BOJ_SECTIONS: &str =
    "힌트 노트 출처 알고리즘분류 비슷한문제 시간제한 메모리제한 채점및기타정보 메모 예제설명";
const SHORTEST: usize = "input".len();
const LONGEST: usize = 100;
/// Bounds the memory that a paste of nothing but headings takes.
pub const MAX_HEADINGS: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum PageKind {
    Boj,
    AtCoder,
    Codeforces,
    /// A Programmers lesson that reads standard input.
    Lesson,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Input,
    Output,
}

pub struct Heading {
    pub line: String,
    /// Where its line starts in the paste.
    pub offset: usize,
    pub page: PageKind,
    pub half: Half,
    pub number: Option<usize>,
}

impl PageKind {
    /// The line starts whatever follows the samples on this site's pages.
    pub fn ends_samples(self, line: &str) -> bool {
        let is_one_of = |sections: &str| {
            let bare = bare(line);
            sections.split(' ').any(|section| section == bare)
        };
        match self {
            PageKind::Boj => is_one_of(BOJ_SECTIONS) || line.starts_with("Baekjoon Online Judge"),
            PageKind::Codeforces => is_one_of("Note Notes") || line.starts_with("Codeforces (c)"),
            PageKind::Lesson => is_one_of("입출력예설명 실행결과") || line.starts_with("solution."),
            PageKind::AtCoder => {
                is_one_of("ProblemStatement Note Notes Hint")
                    || line.starts_with("Score :")
                    || line.starts_with("Copyright Since")
            }
        }
    }
}

pub fn find(text: &str) -> Result<Vec<Heading>> {
    let Some(first) = all(text).next() else { return Ok(Vec::new()) };
    // The surest kinds come first, since a statement can have the others' headings.
    for pages in [&[PageKind::Boj, PageKind::AtCoder][..], &[PageKind::Lesson]] {
        let found = collect(all(text).filter(|heading| pages.contains(&heading.page)))?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let Some(start) = codeforces_start(text, first.offset) else { return Ok(Vec::new()) };
    let mut found = collect(all(text).filter(|heading| heading.offset >= start))?;
    // The notes may use the same headings again.
    let precedes_notes = |pair: &[Heading]| {
        let mut between = text[pair[0].offset..pair[1].offset].lines();
        pair[0].half == Half::Output && between.any(|line| PageKind::Codeforces.ends_samples(line))
    };
    if let Some(last) = found.windows(2).position(precedes_notes) {
        found.truncate(last + 1);
    }
    Ok(found)
}

pub fn is_lesson(text: &str) -> bool {
    all(text).any(|heading| heading.page == PageKind::Lesson)
}

/// Every line that reads as a heading, outside Markdown's code blocks.
fn all(text: &str) -> impl Iterator<Item = Heading> {
    let mut in_fence = false;
    lines::with_offsets(text).filter_map(move |(offset, line)| {
        in_fence ^= fence_indent(line).is_some();
        if in_fence || line.len() < SHORTEST { None } else { heading(line, offset) }
    })
}

fn collect(headings: impl Iterator<Item = Heading>) -> Result<Vec<Heading>> {
    let found: Vec<_> = headings.take(MAX_HEADINGS + 1).collect();
    if found.len() > MAX_HEADINGS {
        return Err(too_many());
    }
    Ok(found)
}

pub fn too_many() -> Error {
    Error(format!(
        "the paste has more than {MAX_HEADINGS} headings of samples; paste fewer at a time, \
         or use `--input` and `--output`"
    ))
}

pub fn ends_at(last: &Heading) -> Error {
    let line = last.line.trim();
    Error(format!(
        "the paste ends at `{line}`; select whole samples, or give an empty output with `--output`"
    ))
}

/// A statement has `Input` and `Output` too. Samples start under `Examples`, or with the first
/// that has a button, or, in a selection of nothing else, at the top.
fn codeforces_start(text: &str, first: usize) -> Option<usize> {
    let offsets = || all(text).map(|heading| heading.offset);
    let is_examples = |line| ["example", "examples"].contains(&bare(line).to_lowercase().as_str());
    let has_button =
        |&offset: &usize| text[offset..].lines().take(2).any(|line| bare(line).ends_with("Copy"));
    let is_all_samples = |second: usize| {
        is_blank(&text[..first])
            && !text.lines().any(is_separator)
            && !text[first..second].lines().any(is_english_sentence)
    };
    lines::with_offsets(text)
        .find_map(|(offset, line)| is_examples(line).then_some(offset))
        .or_else(|| offsets().find(has_button))
        .or_else(|| offsets().nth(1).is_some_and(is_all_samples).then_some(first))
}

pub fn heading(line: &str, offset: usize) -> Option<Heading> {
    let bare: String = bare(line).to_lowercase().chars().map(narrow_digit).collect();
    let title = bare.trim_end_matches("copy").trim_end_matches("복사");
    let answered = title.strip_suffix("に対する出力例").map(|input| input.replace('入', "出"));
    let title = answered.as_deref().unwrap_or(title);
    let name = title.trim_end_matches(|c: char| c.is_ascii_digit());
    let &(_, page, half) = HEADINGS.iter().find(|(known, ..)| *known == name)?;
    let number = title[name.len()..].parse().ok();
    // Without its `#1`, such a heading is a part of any Korean statement.
    let is_marked = number.is_some_and(|number| line.contains(&format!("#{number}")));
    let heading = Heading { line: line.into(), offset, page, half, number };
    (page != PageKind::Lesson || is_marked).then_some(heading)
}

/// Older AtCoder pages number their samples with wide digits.
fn narrow_digit(c: char) -> char {
    let digit = (c as u32).checked_sub('０' as u32);
    digit.and_then(|digit| char::from_digit(digit, 10)).unwrap_or(c)
}

/// A line without its spaces and Markdown; nothing, if it is too long for a heading.
pub fn bare(line: &str) -> String {
    let line = if line.len() > LONGEST { "" } else { line };
    text::composed(line).replace(|c: char| c.is_whitespace() || "#*_:`[]()".contains(c), "")
}

/// If the line opens or closes a Markdown code block, the spaces before it.
pub fn fence_indent(line: &str) -> Option<&str> {
    let fence = line.trim_start();
    let language = fence.strip_prefix("```")?.trim_start_matches('`');
    (!language.contains('`')).then_some(&line[..line.len() - fence.len()])
}

pub fn is_button(line: &str) -> bool {
    ["Copy", "복사"].contains(&bare(line).as_str())
}
