//! Finds the tables in a paste, tab-separated, Markdown or HTML, and cuts them into cells.

use std::mem;

use super::entities;
use super::headings::bare;
use super::lines::is_blank;
use super::tags::{self, HtmlPiece};
use engine::basics::json;

/// What stands above the table of examples on a Programmers page, as `bare` spells it.
const EXAMPLES_HEADINGS: [&str; 4] = ["입출력예", "입출력예제", "입출력예시", "예제입출력"];
/// Other headings of such a page.
const STATEMENT_HEADINGS: [&str; 3] = ["문제설명", "제한사항", "제한조건"];
/// A cell takes far more memory than its text, so reading stops after this many.
pub const MAX_CELLS: usize = 100_000;

pub type Row = Vec<String>;

pub struct Table {
    /// The header, if there is one, comes first.
    pub rows: Vec<Row>,
    pub under_examples_heading: bool,
    /// Reading stopped here, at `MAX_CELLS`.
    pub is_cut_short: bool,
}

/// Those above the heading of the examples explain the statement, and are left out.
pub fn find_all(text: &str) -> Vec<Table> {
    let html = in_html(text);
    if !html.is_empty() {
        return html;
    }
    let mut lines = text.lines().filter(|line| !is_blank(line)).peekable();
    let (mut tables, mut above, mut cells) = (Vec::<Table>::new(), "", 0);
    // How the line above was written, if it was a row.
    let (mut open, mut in_statement) = (None, true);
    while let Some(line) = lines.next() {
        if is_examples_heading(line) && mem::take(&mut in_statement) {
            tables.clear();
        }
        let below = lines.peek().copied().unwrap_or_default();
        if !open.is_some_and(|markup: Markup| markup.continues_with(line, below)) {
            open = Markup::starting_at(line, below);
            if open.is_some() {
                tables.push(Table::new(is_examples_heading(above)));
            }
            if open == Some(Markup::Markdown) {
                lines.next(); // the rule under the header
            }
        }
        if let (Some(markup), Some(table)) = (open, tables.last_mut()) {
            let row = markup.cells(line);
            cells += row.len();
            table.rows.push(row);
            if cells > MAX_CELLS {
                table.is_cut_short = true;
                break;
            }
        }
        above = line;
    }
    tables
}

/// A few pages give each example as the two lines `입력: [1, 2]` and `출력: 3`. They name no parameter.
pub fn in_labelled_lines(text: &str) -> Option<Table> {
    let mut rows = vec![vec!["input".into(), "result".into()]];
    let below = text.lines().skip_while(|line| !is_examples_heading(line));
    for (label, value) in below.filter_map(|line| line.split_once(':')).take(MAX_CELLS) {
        match (bare(label).as_str(), &mut rows[1..]) {
            ("입력", _) if is_data(value.trim()) => rows.push(vec![value.trim().into()]),
            ("출력", [.., row]) => row.push(value.trim().into()),
            _ => {}
        }
    }
    (rows.len() > 1).then_some(Table { rows, ..Table::new(true) })
}

impl Table {
    fn new(under_examples_heading: bool) -> Self {
        Self { rows: Vec::new(), under_examples_heading, is_cut_short: false }
    }
}

/// The text is a Programmers page, not just a table.
pub fn is_lesson_page(text: &str) -> bool {
    let is_heading =
        |line: &str| is_examples_heading(line) || STATEMENT_HEADINGS.contains(&bare(line).as_str());
    text.lines().any(|line| !line.is_ascii() && is_heading(line))
}

fn is_examples_heading(line: &str) -> bool {
    EXAMPLES_HEADINGS.contains(&bare(line).as_str())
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
        cell = entities::decode(&cell);
        for mark in ["[", "]", "*", "_", "#"] {
            cell = cell.replace(&format!("\\{mark}"), mark);
        }
    }
    cell
}

pub fn in_html(text: &str) -> Vec<Table> {
    const PARTS: [&str; 4] = ["td", "th", "tr", "table"];
    let mut tables: Vec<Table> = Vec::new();
    let (mut cell, mut after_heading) = (None::<String>, false);
    let (mut parts, mut in_statement) = (0, true);
    for piece in tags::pieces(text) {
        if let HtmlPiece::Open(tag) | HtmlPiece::Close(tag) = &piece
            && tag.is_one_of(&PARTS)
            && let (Some(cell), Some(row)) =
                (cell.take(), tables.last_mut().and_then(|table| table.rows.last_mut()))
        {
            row.push(entities::decode_collapsed(&cell).trim().into());
        }
        match piece {
            HtmlPiece::Text(text) => match &mut cell {
                Some(cell) => *cell += text,
                None if text.contains(char::is_alphabetic) => {
                    after_heading = is_examples_heading(&entities::decode(text));
                    if after_heading && mem::take(&mut in_statement) {
                        tables.clear();
                    }
                }
                None => {}
            },
            HtmlPiece::Open(tag) | HtmlPiece::Close(tag) if tag.is_one_of(&["q", "br", "p"]) => {
                cell.iter_mut().for_each(|cell| cell.push(if tag.is("q") { '"' } else { ' ' }));
            }
            HtmlPiece::Open(tag) if tag.is_one_of(&PARTS) => {
                if tag.is("table") {
                    tables.push(Table::new(mem::take(&mut after_heading)));
                } else if !tag.is("tr") {
                    cell = Some(String::new());
                } else if let Some(table) = tables.last_mut() {
                    table.rows.push(Vec::new());
                }
                // Rows and tables count too, since they may be empty.
                parts += 1;
            }
            _ => {}
        }
        if parts > 2 * MAX_CELLS {
            tables.iter_mut().for_each(|table| table.is_cut_short = true);
            break;
        }
    }
    tables.iter_mut().for_each(|table| table.rows.retain(|row| !row.is_empty()));
    tables.retain(|table| !table.rows.is_empty());
    tables
}
