//! One failure, laid out for people.

use std::time::Duration;

use super::{Console, Line, Style};
use crate::judging::excerpt::{DiffRow, has_hidden_spaces};
use crate::judging::verdict::{Judgement, Quote};
use crate::workspace::settings::Settings;
use engine::basics::{text, units};
use engine::running::process::Exit;

pub const INDENT: &str = "      ";

/// Rounded up, so that a program that ran never reads as 0.
pub fn milliseconds(time: Duration) -> u128 {
    time.as_micros().div_ceil(1000)
}

/// The verdict, the case and the cause. A pass has no cause, but may have a note.
pub fn headline(case: Option<&str>, judgement: &Judgement) -> Line {
    let verdict = judgement.verdict;
    let words = if judgement.passed() { &judgement.hints.join("; ") } else { &judgement.cause };
    Line::new(verdict.status().into(), format!("  {}  ", verdict.code()))
        .and(Style::Bold, case.map(|case| format!("{case}  ")).unwrap_or_default())
        .and(Style::Plain, words)
}

/// All that stands under a headline.
pub fn details(judgement: &Judgement) -> Vec<Line> {
    let indented = |line| Line::new(Style::Plain, format!("{INDENT}{line}").trim_end());
    let mut lines: Vec<Line> = judgement.details.iter().map(indented).collect();
    lines.extend(judgement.diff.iter().flat_map(|lines| diff(&lines.rows)));
    lines.extend(judgement.quotes.iter().flat_map(quote));
    if !judgement.passed() {
        lines.extend(judgement.hints.iter().map(|text| hint(text)));
    }
    lines
}

pub fn hint(text: &str) -> Line {
    Line::new(Style::Yellow, format!("{INDENT}hint: ")).and(Style::Plain, text)
}

/// Some text beside its label. The bar keeps leading spaces in sight.
pub fn quote(&Quote { label, lines: ref quoted }: &Quote) -> Vec<Line> {
    if quoted.is_empty() {
        return vec![Line::new(Style::Dim, format!("{INDENT}{label:7} (empty)"))];
    }
    let line = |(index, line): (usize, &String)| {
        let label = if index == 0 { label.into() } else { " ".repeat(label.len()) };
        Line::new(Style::Dim, format!("{INDENT}{label:7} |"))
            .and(Style::Plain, format!(" {line}").trim_end())
    };
    quoted.iter().enumerate().map(line).collect()
}

fn diff(rows: &[DiffRow]) -> Vec<Line> {
    let cell = |line: &Option<String>| match line {
        Some(line) if has_hidden_spaces(line) => line.replace(' ', "·"),
        line => line.clone().unwrap_or_default(),
    };
    let widest = |side: fn(&DiffRow) -> &Option<String>, title: &str| {
        rows.iter().map(|row| text::width(&cell(side(row)))).fold(title.len(), usize::max) + 3
    };
    let (left, right) = (widest(|row| &row.expected, "expected"), widest(|row| &row.got, "got"));
    let digits = rows.last().map_or(1, |row| row.number.to_string().len());

    let titles = format!("{INDENT}{:digits$} {}got", "", text::pad("expected", left));
    let line = |row: &DiffRow| {
        let number = Line::new(Style::Dim, format!("{INDENT}{:digits$} ", row.number));
        let (expected, got) = (text::pad(&cell(&row.expected), left), cell(&row.got));
        match row.differs {
            true => {
                number.and(Style::Green, expected).and(Style::Red, text::pad(&got, right) + "<")
            }
            false => number.and(Style::Plain, (expected + &got).trim_end()),
        }
    };
    [Line::new(Style::Dim, titles)].into_iter().chain(rows.iter().map(line)).collect()
}

/// The time and memory of a run that had no limits, beside the problem's.
pub fn figures(exit: &Exit, limits: &Settings) {
    let style = |is_over| if is_over { Style::Red } else { Style::Dim };
    let time = format!("{} ms of {}", milliseconds(exit.time), units::time(limits.time));
    let memory = exit.memory.map(|used| format!(", {:.1} MB of {}", used.in_mb(), limits.memory));
    let line = Line::new(style(exit.time > limits.time), time)
        .and(style(exit.memory > Some(limits.memory)), memory.unwrap_or_default());
    Console::Stderr.print(&[Line::default(), line]);
}
