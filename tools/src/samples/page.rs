//! The samples on a BOJ, AtCoder or Codeforces page, copied as plain text or Markdown.
//!
//! Fences say exactly where a block ends. Plain text does not: an explanation may follow an output
//! with nothing to mark it, so that cut is a judgement, and a note reports it.

use super::{Sample, block};
use crate::error::{Result, bail};
use crate::text;

/// Headings are matched in lower case, without spaces or Markdown.
const SAMPLE_HEADINGS: [(&str, Site, Role); 8] = [
    ("예제입력", Site::Boj, Role::Input),
    ("예제출력", Site::Boj, Role::Output),
    ("sampleinput", Site::AtCoder, Role::Input),
    ("sampleoutput", Site::AtCoder, Role::Output),
    ("入力例", Site::AtCoder, Role::Input),
    ("出力例", Site::AtCoder, Role::Output),
    ("input", Site::Codeforces, Role::Input),
    ("output", Site::Codeforces, Role::Output),
];
const CLOSING_HEADINGS: [&str; 14] = [
    "힌트",
    "노트",
    "출처",
    "알고리즘분류",
    "비슷한문제",
    "시간제한",
    "메모리제한",
    "채점및기타정보",
    "메모",
    "예제설명",
    "Note",
    "Notes",
    "Hint",
    "ProblemStatement",
];
const FOOTERS: [&str; 4] =
    ["Codeforces (c)", "Baekjoon Online Judge", "Copyright Since", "Score :"];
const BUTTONS: [&str; 2] = ["copy", "복사"];

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Boj,
    AtCoder,
    Codeforces,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
}

#[derive(Clone, Copy)]
struct Heading {
    line: usize,
    site: Site,
    role: Role,
    number: Option<usize>,
}

/// Empty if the text is no such page.
pub fn samples(text: &str, notes: &mut Vec<String>) -> Result<Vec<Sample>> {
    let lines: Vec<&str> = text.lines().collect();
    let headings = headings(&lines);
    let body = |index: usize| {
        let end = headings.get(index + 1).map_or(lines.len(), |next| next.line);
        &lines[headings[index].line + 1..end]
    };
    let mut samples = Vec::new();
    for (index, input) in headings.iter().enumerate().step_by(2) {
        let completes = |output: &&Heading| {
            (input.role, output.role) == (Role::Input, Role::Output)
                && input.number == output.number
        };
        let Some(output) = headings.get(index + 1).filter(completes) else {
            let missing = if input.role == Role::Input { "output after" } else { "input before" };
            bail!(
                "`{}` on line {} has no {missing} it; select whole samples",
                lines[input.line].trim(),
                input.line + 1
            )
        };
        let number = input.number.unwrap_or(index / 2 + 1);
        let is_markdown = lines[output.line].starts_with(['#', '*']);
        let (answer, prose) = content(body(index + 1), is_markdown, Some(output.site));
        if let Some(prose) = prose {
            notes.push(format!(
                "sample {number}'s output was taken to end before \"{}\"",
                text::clip(prose, 40)
            ));
        }
        let input = content(body(index), is_markdown, None).0;
        samples.push(Sample { official: Some(number), input, output: Some(answer) });
    }
    Ok(samples)
}

fn headings(lines: &[&str]) -> Vec<Heading> {
    let (mut found, mut in_fence) = (Vec::new(), false);
    let mut examples_start = None;
    for (index, line) in lines.iter().enumerate() {
        in_fence ^= is_fence(line);
        if !in_fence && line.len() < 100 {
            let bare = bare(line).to_lowercase();
            if bare == "example" || bare == "examples" {
                examples_start.get_or_insert(index);
            }
            found.extend(heading(&bare, index));
        }
    }
    if found.iter().any(|heading| heading.site != Site::Codeforces) {
        found.retain(|heading| heading.site != Site::Codeforces);
        return found;
    }
    // A statement has `Input` and `Output` too. Samples start under `Examples`, or with the first
    // that has a button, or, in a selection of nothing else, at the top.
    let has_button = |heading: &&Heading| {
        lines[heading.line..].iter().take(2).any(|line| bare(line).to_lowercase().ends_with("copy"))
    };
    let top = lines.iter().position(|line| !line.trim().is_empty());
    let at_top = found.first().filter(|first| Some(first.line) == top && found.len() > 1);
    let start =
        examples_start.or(found.iter().find(has_button).or(at_top).map(|heading| heading.line));
    found.retain(|heading| start.is_some_and(|start| heading.line >= start));
    // The notes may quote a sample again.
    let end = found
        .first()
        .and_then(|first| (first.line..lines.len()).find(|&index| bare(lines[index]) == "Note"));
    if let Some(end) =
        end.filter(|&end| found.iter().filter(|heading| heading.line < end).count() % 2 == 0)
    {
        found.retain(|heading| heading.line < end);
    }
    found
}

fn heading(bare: &str, line: usize) -> Option<Heading> {
    let title = BUTTONS.iter().fold(bare, |title, button| title.trim_end_matches(button));
    let name = title.trim_end_matches(|c: char| c.is_ascii_digit());
    let &(_, site, role) = SAMPLE_HEADINGS.iter().find(|(known, ..)| *known == name)?;
    Some(Heading { line, site, role, number: title[name.len()..].parse().ok() })
}

fn bare(line: &str) -> String {
    line.replace(|c: char| c.is_whitespace() || "#*_:`[]()".contains(c), "")
}

fn is_fence(line: &str) -> bool {
    let marks = line.trim_start().strip_prefix("```");
    marks.is_some_and(|rest| rest.trim_start_matches('`').trim().chars().all(char::is_alphanumeric))
}

/// The block under a heading. For an `output`, also the first line that was left out as prose.
fn content<'a>(
    mut lines: &[&'a str],
    is_markdown: bool,
    output: Option<Site>,
) -> (String, Option<&'a str>) {
    let skip_blanks = |lines: &mut &[&str]| {
        *lines = &lines[lines.iter().take_while(|line| line.trim().is_empty()).count()..]
    };
    skip_blanks(&mut lines);
    if let [button, rest @ ..] = lines
        && ["Copy", "복사"].contains(&bare(button).as_str())
    {
        lines = rest;
        skip_blanks(&mut lines);
    }
    if let [fence, rest @ ..] = lines
        && is_fence(fence)
    {
        return (block(rest.split(|line| is_fence(line)).next().unwrap_or(rest)), None);
    }
    if is_markdown && lines.first().is_some_and(|line| line.starts_with("    ")) {
        let code = lines
            .iter()
            .map_while(|line| line.strip_prefix("    ").or(line.trim().is_empty().then_some("")));
        return (block(&code.collect::<Vec<_>>()), None);
    }
    let Some(site) = output else { return (block(lines), None) };
    let closes = |line: &&str| {
        line.len() < 100 && CLOSING_HEADINGS.contains(&bare(line).as_str())
            || FOOTERS.iter().any(|footer| line.starts_with(footer))
            || is_markdown
                && line.starts_with('#')
                && line.trim_start_matches(['#', ' ']).starts_with(char::is_alphabetic)
    };
    let lines = lines.split(closes).next().unwrap_or(lines);
    let prose = prose_start(lines, site);
    (block(&lines[..prose.unwrap_or(lines.len())]), prose.map(|index| lines[index]))
}

/// Prose is told from output by being unlike the output's first line.
fn prose_start(lines: &[&str], site: Site) -> Option<usize> {
    let first = *lines.first()?;
    let is_asian = |line: &str| line.contains(|c| matches!(c, '가'..='힣' | 'ぁ'..='ヿ' | '。'));
    let is_sentence = |line: &str| {
        let words = line.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        words >= 3 && line.trim_end().ends_with(['.', ':'])
            || line.trim_end().ends_with("다.")
            || line.contains('。')
    };
    let paragraph = lines.split(|line| line.trim().is_empty()).next()?;
    let (asian_output, wordy_output) =
        (is_asian(first), paragraph.iter().any(|line| is_sentence(line)));
    let alphabet: std::collections::HashSet<char> =
        paragraph.iter().flat_map(|line| line.chars()).chain("0123456789 -".chars()).collect();
    (1..lines.len()).find(|&index| {
        let line = lines[index];
        match lines[index - 1].trim().is_empty() {
            false => is_asian(line) && is_sentence(line) && !asian_output,
            true if site == Site::AtCoder => {
                is_sentence(line) || !line.chars().all(|c| alphabet.contains(&c))
            }
            true => is_asian(line) && !asian_output || is_sentence(line) && !wordy_output,
        }
    })
}
