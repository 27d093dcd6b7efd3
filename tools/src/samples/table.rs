//! Finds the tables in a paste, tab-separated, Markdown or HTML, and cuts them into cells.

use crate::json;

/// Marks the table of examples on a Programmers page.
const EXAMPLES_HEADING: &str = "입출력 예";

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
    line.contains(EXAMPLES_HEADING) && !line.contains("설명")
}

/// The rows at the start of `lines`, and how many lines they took.
fn tab_separated(lines: &[&str]) -> (Vec<Vec<String>>, usize) {
    // A line of data with no tab is a broken row, to be refused rather than dropped.
    let is_row = |(index, line): &(usize, &&str)| {
        line.trim().contains('\t')
            || *index > 0 && line.starts_with(|c: char| c.is_ascii_digit() || "[\"“".contains(c))
    };
    let cells = |(_, line): (usize, &&str)| {
        line.trim_end().split('\t').map(|cell| cell.trim().into()).collect()
    };
    let rows: Vec<_> = lines.iter().enumerate().take_while(is_row).map(cells).collect();
    let used = rows.len();
    (rows, used)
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
