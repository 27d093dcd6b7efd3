//! Finds the tables in a paste, tab-separated, Markdown or HTML, and cuts them into cells.

mod cell;
mod columns;

use std::mem;

use super::Section;
use super::headings::{self, Part, bare};
use super::html::{self, entities};
use super::lines::{self, is_blank};
use super::marked::{Line, LineKind};
pub use columns::{key, take_examples};
use engine::basics::json;

/// A cell takes far more memory than its text, so reading stops after this many.
const MAX_CELLS: usize = 100_000;

type Row = Vec<String>;

pub struct Table {
    /// The header, if there is one, comes first.
    rows: Vec<Row>,
    under_examples_heading: bool,
}

/// Those above the heading of the examples explain the statement, and are left out.
pub fn in_html(lines: &[Line]) -> Vec<Table> {
    let start = lines.iter().position(|line| is_examples_heading(&line.text)).unwrap_or(0);
    let (mut tables, mut above) = (Vec::new(), "");
    for run in lines[start..].chunk_by(|a, b| a.kind == b.kind) {
        if let LineKind::Row(_) = run[0].kind {
            let rows = run
                .iter()
                .take(MAX_CELLS + 1)
                .map(|row| row.cells().take(MAX_CELLS + 1).collect())
                .collect();
            tables.push(Table { rows, under_examples_heading: is_examples_heading(above) });
        }
        above = &run[run.len() - 1].text;
    }
    tables
}

/// The same for plain text and Markdown.
pub fn in_text(text: &str) -> Vec<Table> {
    if text.contains("<table") {
        return in_html(&html::read(text, false).lines);
    }
    let examples = lines::split_before(text, is_examples_heading).1;
    let text = if examples.is_empty() { text } else { examples };
    let mut lines = text.lines().filter(|line| !is_blank(line)).peekable();
    let (mut tables, mut above, mut cells) = (Vec::<Table>::new(), "", 0);
    // How the line above was written, if it was a row.
    let mut open = None;
    while cells <= MAX_CELLS
        && let Some(line) = lines.next()
    {
        let below = lines.peek().copied().unwrap_or_default();
        if !open.is_some_and(|markup: Markup| markup.continues_with(line, below)) {
            open = Markup::starting_at(line, below);
            if open.is_some() {
                tables.push(Table {
                    rows: Vec::new(),
                    under_examples_heading: is_examples_heading(above),
                });
            }
            if open == Some(Markup::Markdown) {
                lines.next(); // the rule under the header
            }
        }
        if let (Some(markup), Some(table)) = (open, tables.last_mut()) {
            let row = markup.cells(line);
            cells += row.len();
            table.rows.push(row);
        }
        above = line;
    }
    tables
}

/// A few pages give each example as the two lines `입력: [1, 2]` and `출력: 3`. They name no parameter.
fn in_labelled_lines(text: &str) -> Option<Table> {
    let mut rows = vec![vec!["input".into(), "result".into()]];
    let below = text.lines().skip_while(|line| !is_examples_heading(line));
    for (label, value) in below.filter_map(|line| line.split_once(':')).take(MAX_CELLS) {
        match (bare(label).as_str(), &mut rows[1..]) {
            ("입력", _) if is_data(value.trim()) => rows.push(vec![value.trim().into()]),
            ("출력", [.., row]) => row.push(value.trim().into()),
            _ => {}
        }
    }
    (rows.len() > 1).then_some(Table { rows, under_examples_heading: true })
}

/// The text is a Programmers page, not just a table.
pub fn is_lesson_page(text: &str) -> bool {
    let is_telling = |part| matches!(part, Part::Start | Part::Kept(Section::Limits) | Part::Table);
    text.lines()
        .any(|line| !line.is_ascii() && !has_tab(line) && headings::parts(line).any(is_telling))
}

/// `입출력 예 #1` heads an explanation.
fn is_examples_heading(line: &str) -> bool {
    !line.is_ascii() && !line.contains(char::is_numeric) && headings::is(line, Part::Table)
}

/// The ways to write a table with one row a line.
#[derive(Clone, Copy, PartialEq)]
enum Markup {
    Tabs,
    Markdown,
}

impl Markup {
    fn starting_at(line: &str, below: &str) -> Option<Self> {
        let is_rule = |line: &str| {
            line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
        };
        match line.contains('|') && is_rule(below) {
            true => Some(Self::Markdown),
            false => has_tab(line).then_some(Self::Tabs),
        }
    }

    fn continues_with(self, line: &str, below: &str) -> bool {
        match self {
            Self::Tabs => has_tab(line) || is_broken_row(line.trim(), below),
            Self::Markdown => line.contains('|'),
        }
    }

    fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::Tabs => {
                let cells = line.trim_end().split('\t').take(MAX_CELLS + 1);
                cells.map(|cell| cell.trim().into()).collect()
            }
            Self::Markdown => markdown_cells(line),
        }
    }
}

fn has_tab(line: &str) -> bool {
    line.trim().contains('\t')
}

/// Data that has lost its tabs is a broken row, to be refused rather than dropped.
fn is_broken_row(line: &str, below: &str) -> bool {
    let is_heading = ["입출력", "예제", "설명"].iter().any(|word| line.contains(word));
    !is_heading && (is_data(line) || line.contains("  ") || has_tab(below))
}

fn is_data(text: &str) -> bool {
    text.starts_with(['[', '"', '“']) || json::check(text).is_ok()
}

fn markdown_cells(line: &str) -> Vec<String> {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = line.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(line);
    let mut previous = ' ';
    let is_border = |c| mem::replace(&mut previous, c) != '\\' && c == '|';
    line.split(is_border).take(MAX_CELLS + 1).map(without_markdown).collect()
}

fn without_markdown(cell: &str) -> String {
    let mut cell = cell.trim().replace("\\|", "|");
    let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark);
    if let Some(inner) = inside("`").or(inside("**")) {
        return inner.into();
    }
    if json::check(&cell).is_err() {
        cell = cell.replace("<br>", " ");
        cell = entities::decode(&cell).replace('\u{A0}', " ");
        for mark in ["[", "]", "*", "_", "#"] {
            cell = cell.replace(&format!("\\{mark}"), mark);
        }
    }
    cell
}
