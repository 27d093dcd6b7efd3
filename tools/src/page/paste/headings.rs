//! The headings of a page's sections and samples, site by site.

use super::lines::{self, is_blank, is_english_sentence};
use super::{Sample, Section, is_separator};
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;

/// Headings by their letters alone, in lower case. `Input` can head a section or a sample.
const HEADINGS: [(Part, &str); 16] = [
    (Part::Start, "문제설명 problemstatement 問題文 standardoutput stdout outputtxt"),
    (Part::Kept(Section::Story), "문제 problem statement description story 問題 ストーリー"),
    (Part::Kept(Section::Input), "입력 입력형식 input inputformat 入力 入力形式"),
    (
        Part::Kept(Section::Limits),
        "제한 제한사항 재한사항 제한조건 제약조건 제약사항 효율성테스트제한사항 \
         constraints constraint limits 制約 制限",
    ),
    (
        Part::Other,
        "출력 출력형식 서브태스크 서브태스크점 제한시간안내 테스트케이스구성안내 \
         정확성테스트제한사항 정확성테스트케이스제한사항 효율성테스트케이스제한사항 \
         output outputformat scoring subtasks partialscore partialscores \
         interaction inputandoutput 出力 入出力 部分点 注釈 注記 注意点",
    ),
    (
        Part::Notes,
        "힌트 노트 출처 알고리즘분류 비슷한문제 시간제한 메모리제한 채점및기타정보 메모 예제설명 \
         입출력예설명 실행결과 note notes hint",
    ),
    (Part::Table, "입출력예 입출력예제 입출력예시 예제입출력"),
    (Part::Examples, "예제 예시 example examples 入出力例"),
    (Part::Sample(PageKind::Boj, Half::Input), "예제입력"),
    (Part::Sample(PageKind::Boj, Half::Output), "예제출력"),
    (Part::Sample(PageKind::Lesson, Half::Input), "입력"),
    (Part::Sample(PageKind::Lesson, Half::Output), "출력"),
    (Part::Sample(PageKind::Codeforces, Half::Input), "input"),
    (Part::Sample(PageKind::Codeforces, Half::Output), "output"),
    (Part::Sample(PageKind::AtCoder, Half::Input), "sampleinput 入力例"),
    (
        Part::Sample(PageKind::AtCoder, Half::Output),
        "sampleoutput outputforsampleinput outputforthesampleinput 出力例 入力例に対する出力例",
    ),
];
const SHORTEST: usize = "input".len();
const LONGEST: usize = 100;
/// Bounds the memory that a paste of nothing but headings takes.
const MAX_HEADINGS: usize = 100_000;

/// What stands under a heading.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The story starts here. Above it is the site's own text, or the same page in Japanese.
    Start,
    Kept(Section),
    Other,
    /// These may follow the last sample.
    Notes,
    /// The table of examples on Programmers.
    Table,
    Examples,
    Sample(PageKind, Half),
}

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
        let (is_korean, footers): (bool, &[&str]) = match self {
            PageKind::Boj => (true, &["Baekjoon Online Judge"]),
            PageKind::Lesson => (true, &["solution."]),
            PageKind::Codeforces => (false, &["Codeforces (c)"]),
            PageKind::AtCoder => (false, &["Score :", "Problem Statement", "Copyright Since"]),
        };
        // An output may have the other language's word, or the same word with a number.
        let name = bare(line);
        let is_word =
            name.chars().all(char::is_alphabetic) && !name.starts_with(char::is_lowercase);
        is_word && name.is_ascii() != is_korean && is(line, Part::Notes)
            || footers.iter().any(|footer| line.trim_start_matches(['#', ' ']).starts_with(footer))
    }
}

/// The parts that the line may head.
pub fn parts(line: &str) -> impl Iterator<Item = Part> {
    let letters = bare(line).replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
    let name = letters.trim_end_matches("copy").trim_end_matches("복사").to_owned();
    let known = if name.is_empty() { &[] } else { &HEADINGS[..] };
    let fitting =
        known.iter().filter(move |(_, names)| names.split(' ').any(|known| known == name));
    fitting.map(|&(part, _)| part)
}

pub fn is(line: &str, part: Part) -> bool {
    parts(line).any(|found| found == part)
}

/// The headings of the samples in plain text or Markdown.
pub fn find(text: &str) -> Vec<Heading> {
    let Some(first) = all(text).next() else { return Vec::new() };
    let those = |is_wanted: &dyn Fn(&Heading) -> bool| -> Vec<Heading> {
        all(text).filter(is_wanted).take(MAX_HEADINGS + 1).collect()
    };
    // The surest kinds come first, since a statement can have the others' headings.
    for pages in [&[PageKind::Boj, PageKind::AtCoder][..], &[PageKind::Lesson]] {
        let found = those(&|heading| pages.contains(&heading.page));
        if !found.is_empty() {
            return found;
        }
    }
    let Some(start) = codeforces_start(text, first.offset) else { return Vec::new() };
    let mut found = those(&|heading| heading.offset >= start);
    // The notes may use the same headings again.
    let precedes_notes = |pair: &[Heading]| {
        let mut between = text[pair[0].offset..pair[1].offset].lines();
        pair[0].half == Half::Output && between.any(|line| PageKind::Codeforces.ends_samples(line))
    };
    if let Some(last) = found.windows(2).position(precedes_notes) {
        found.truncate(last + 1);
    }
    found
}

pub fn is_lesson(text: &str) -> bool {
    all(text).any(|heading| heading.page == PageKind::Lesson)
}

/// Every line that reads as a heading, outside Markdown's code blocks.
fn all(text: &str) -> impl Iterator<Item = Heading> {
    let mut in_fence = false;
    lines::with_offsets(text).filter_map(move |(offset, line)| {
        in_fence ^= fence_indent(line).is_some();
        if in_fence || line.len() < SHORTEST { None } else { of_sample(line, offset) }
    })
}

/// Makes a sample of each input and the output after it.
pub fn pair_up(halves: Vec<(&Heading, String)>) -> Result<Vec<Sample>> {
    if halves.len() > MAX_HEADINGS {
        bail!(
            "the paste has more than {MAX_HEADINGS} headings of samples; paste fewer at a time, \
             or use `--input` and `--output`"
        );
    }
    let (mut samples, mut halves) = (Vec::new(), halves.into_iter());
    while let Some((heading, input)) = halves.next() {
        let (line, number) = (heading.line.trim(), heading.number.unwrap_or(samples.len() + 1));
        if heading.half == Half::Output {
            bail!("`{line}` of sample {number} has no input before it; select whole samples");
        }
        let Some((_, output)) = halves.next().filter(|(next, _)| next.half == Half::Output) else {
            bail!("`{line}` of sample {number} has no output after it; select whole samples");
        };
        samples.push(Sample { official: Some(number), input, output: Some(output) });
    }
    Ok(samples)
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
    let is_examples = |line: &str| line.is_ascii() && is(line, Part::Examples);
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

pub fn of_sample(line: &str, offset: usize) -> Option<Heading> {
    let name = bare(line);
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(char::is_alphanumeric) {
        return None;
    }
    let Some(Part::Sample(page, half)) = parts(line).last() else { return None };
    let digits: String = name.chars().map(narrow_digit).filter(char::is_ascii_digit).collect();
    // Without its `#1`, such a heading is a part of any Korean statement.
    if page == PageKind::Lesson && (digits.is_empty() || !line.contains(&format!("#{digits}"))) {
        return None;
    }
    Some(Heading { line: line.into(), offset, page, half, number: digits.parse().ok() })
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
