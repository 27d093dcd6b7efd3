//! Finds the tables in a paste, tab-separated, Markdown or HTML, and cuts them into cells.

use super::headings::bare;
use crate::json;

/// What stands above the table of examples on a Programmers page, as `bare` spells it.
const EXAMPLES_HEADINGS: [&str; 4] = ["입출력예", "입출력예제", "입출력예시", "예제입출력"];

pub struct Table {
    /// The header, if there is one, comes first.
    pub rows: Vec<Vec<String>>,
    pub under_examples_heading: bool,
}

pub fn find_all(text: &str) -> Vec<Table> {
    let html = html(text);
    if !html.is_empty() {
        return html;
    }
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let (mut tables, mut index) = (Vec::new(), 0);
    while index < lines.len() {
        let (rows, used) =
            markdown(&lines[index..]).unwrap_or_else(|| tab_separated(&lines[index..]));
        if !rows.is_empty() {
            let under_examples_heading = index > 0 && is_examples_heading(lines[index - 1]);
            tables.push(Table { rows, under_examples_heading });
        }
        index += used.max(1);
    }
    tables
}

fn is_examples_heading(line: &str) -> bool {
    EXAMPLES_HEADINGS.contains(&bare(line).as_str())
}

/// The rows at the start of `lines`, and how many lines they took.
fn tab_separated(lines: &[&str]) -> (Vec<Vec<String>>, usize) {
    let has_tab = |index: usize| lines.get(index).is_some_and(|line| line.trim().contains('\t'));
    // Data that has lost its tabs is a broken row, to be refused rather than dropped.
    let is_broken_row = |index: usize| {
        let line = lines[index].trim();
        let is_heading = ["입출력", "예제", "설명"].iter().any(|word| line.contains(word));
        let is_data = line.starts_with(['[', '"', '“']) || json::parse(line).is_ok();
        index > 0 && !is_heading && (is_data || line.contains("  ") || has_tab(index + 1))
    };
    let used = (0..lines.len()).take_while(|&index| has_tab(index) || is_broken_row(index)).count();
    let cells = |line: &&str| line.trim_end().split('\t').map(|cell| cell.trim().into()).collect();
    (lines[..used].iter().map(cells).collect(), used)
}

fn markdown(lines: &[&str]) -> Option<(Vec<Vec<String>>, usize)> {
    let [header, rule, body @ ..] = lines else { return None };
    let is_rule =
        rule.contains('|') && rule.contains('-') && rule.chars().all(|c| "|-: \t".contains(c));
    if !is_rule || !header.contains('|') {
        return None;
    }
    let body = body.iter().take_while(|line| line.contains('|'));
    let rows: Vec<_> = [header].into_iter().chain(body).map(|line| markdown_cells(line)).collect();
    let used = rows.len() + 1;
    Some((rows, used))
}

fn markdown_cells(line: &str) -> Vec<String> {
    // Cleaned text has no NUL, so it can stand in for an escaped bar.
    let line = line.trim().replace("\\|", "\0");
    let line = line.strip_prefix('|').unwrap_or(&line);
    let unmark = |cell: &str| {
        let cell = cell.trim().replace('\0', "|");
        let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark);
        match inside("`").or(inside("**")) {
            Some(inner) => inner.to_owned(),
            None if json::parse(&cell).is_ok() => cell,
            None => {
                "[]*_#".chars().fold(without_entities(&cell.replace("<br>", " ")), |cell, c| {
                    cell.replace(&format!("\\{c}"), &c.to_string())
                })
            }
        }
    };
    line.strip_suffix('|').unwrap_or(line).split('|').map(unmark).collect()
}

fn html(text: &str) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut cell, mut after_heading) = (None::<String>, false);
    for piece in text.split('<').skip(1) {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let Some((tag, content)) = piece.split_once('>').filter(|_| is_tag) else {
            cell.iter_mut().for_each(|cell| cell.extend(["<", piece]));
            continue;
        };
        let tag = tag.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        if ["td", "th", "tr", "table"].contains(&tag.trim_start_matches('/'))
            && let (Some(cell), Some(row)) =
                (cell.take(), tables.last_mut().and_then(|table| table.rows.last_mut()))
        {
            row.push(without_entities(&cell.replace('\n', " ")).trim().into());
        }
        match (tag.as_str(), tables.last_mut()) {
            ("table", _) => tables.push(Table {
                rows: Vec::new(),
                under_examples_heading: std::mem::take(&mut after_heading),
            }),
            ("tr", Some(table)) => table.rows.push(Vec::new()),
            ("td" | "th", _) => cell = Some(String::new()),
            _ => after_heading |= is_examples_heading(content),
        }
        cell.iter_mut().for_each(|cell| *cell += content);
    }
    tables.iter_mut().for_each(|table| table.rows.retain(|row| !row.is_empty()));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn without_entities(text: &str) -> String {
    let entity = |name: &str| match name {
        "quot" => Some('"'),
        "apos" => Some('\''),
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "nbsp" => Some(' '),
        "ldquo" => Some('“'),
        "rdquo" => Some('”'),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (c, rest) = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)))
            .unwrap_or(('&', piece));
        plain.push(c);
        plain += rest;
    }
    plain
}
