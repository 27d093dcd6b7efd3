//! A table's cells to JSON. What is not JSON already is taken only where its meaning is plain.

use super::Row;
use crate::compile::rust::ValueType;
use engine::basics::error::{Error, Result, bail};
use engine::basics::json::{self, Invalid, Value};
use engine::basics::text;

const DOUBLE_QUOTES: [char; 3] = ['"', '“', '”'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const UNLIKE_ITS_COLUMN: &str = "is text, unlike other cells of its column; correct it, \
    or write `solution` first, so that its types decide";
const MAX_LOOSE_DEPTH: usize = 8;

enum Cell {
    Json(String),
    /// Bare words, which are a string unless the rest of the column says otherwise.
    Bare(String),
}

/// The values in one column. The first of the `rows` is the header.
pub fn read_column(rows: &[Row], column: usize, wanted: Option<&ValueType>) -> Result<Vec<String>> {
    let place = |row: usize| format!("row {row}, column `{}`", rows[0][column]);
    if let Some(short) = rows.iter().position(|row| row.len() <= column) {
        bail!("{}: the cell is missing; each example must be on one line", place(short));
    }
    let refusal = |row: usize, cause: &str| {
        Error(format!("{}: `{}` {cause}", place(row), text::clip(&rows[row][column], 40)))
    };
    let wanted = wanted.unwrap_or(&ValueType::Unknown);
    let read = |row: usize| read(&rows[row][column], wanted).map_err(|cause| refusal(row, &cause));
    let cells = (1..rows.len()).map(read).collect::<Result<Vec<_>>>()?;
    let mixed = cells.iter().any(|cell| matches!(cell, Cell::Json(json) if !json.starts_with('"')));
    let finish = |(row, cell)| match cell {
        Cell::Json(json) => Ok(json),
        Cell::Bare(_) if mixed => Err(refusal(row, UNLIKE_ITS_COLUMN)),
        Cell::Bare(text) => Ok(Value::String(text).to_string()),
    };
    (1..).zip(cells).map(finish).collect()
}

fn read(cell: &str, wanted: &ValueType) -> Result<Cell, String> {
    match json::check(cell) {
        Ok(()) if wanted.fits(cell) => return Ok(Cell::Json(cell.into())),
        Err(deep @ Invalid::TooDeep) => return Err(format!("is {deep}")),
        _ => {}
    }
    let (mut rest, mut json) = (cell, String::new());
    let is_whole = loose(&mut rest, wanted, 0, &mut json).is_some() && rest.trim().is_empty();
    let readings = [with_thousands(cell), is_whole.then_some(json)];
    if let Some(json) = readings.into_iter().flatten().find(|json| wanted.fits(json)) {
        return Ok(Cell::Json(json));
    }
    let is_quoted = cell.starts_with(DOUBLE_QUOTES) || cell.ends_with(DOUBLE_QUOTES);
    let is_data = cell.starts_with(['[', '{'])
        || cell.ends_with(']')
        || cell.chars().all(|c| c.is_ascii_digit() || ",.- ".contains(c));
    match wanted {
        ValueType::Text if !is_quoted && !cell.is_empty() => Ok(Cell::Bare(cell.into())),
        ValueType::Unknown if !is_quoted && !is_data => Ok(Cell::Bare(cell.into())),
        ValueType::Unknown => Err("has no plain meaning; write it as JSON".into()),
        _ => Err(format!("is not {wanted}, which `solution` has there; correct one of the two")),
    }
}

/// `1,234,567`
fn with_thousands(cell: &str) -> Option<String> {
    let whole = cell.trim_start_matches('-').split('.').next()?;
    let (first, groups) = whole.split_once(',')?;
    let is_grouped =
        (1..=3).contains(&first.len()) && groups.split(',').all(|group| group.len() == 3);
    let number = cell.replace(',', "");
    (is_grouped && json::check(&number).is_ok() && ValueType::Float.fits(&number)).then_some(number)
}

/// Moves one value from the start of `rest` to the end of `json`.
fn loose(rest: &mut &str, wanted: &ValueType, depth: usize, json: &mut String) -> Option<()> {
    *rest = rest.trim_start();
    if !rest.starts_with('[') || depth == MAX_LOOSE_DEPTH {
        *json += &loose_item(rest, wanted, depth)?.to_string();
        return Some(());
    }
    let item = if let ValueType::List(item) = wanted { item } else { &ValueType::Unknown };
    json.push('[');
    *rest = rest[1..].trim_start();
    while !rest.starts_with(']') {
        if !json.ends_with('[') {
            *rest = rest.strip_prefix(',')?;
            json.push(',');
        }
        loose(rest, item, depth + 1, json)?;
        *rest = rest.trim_start();
    }
    *rest = &rest[1..];
    json.push(']');
    Some(())
}

/// A value with curly or single quotes, `True`, or, in a list known to hold strings, no quotes.
fn loose_item(rest: &mut &str, wanted: &ValueType, depth: usize) -> Option<Value> {
    if let Some(quotes) =
        [DOUBLE_QUOTES, SINGLE_QUOTES].into_iter().find(|quotes| rest.starts_with(*quotes))
    {
        let text;
        (text, *rest) = rest.strip_prefix(quotes)?.split_once(quotes)?;
        return json::parse(&format!("\"{}\"", text.replace('"', "\\\""))).ok();
    }
    let word;
    (word, *rest) = rest.split_at(rest.find([',', ']']).unwrap_or(rest.len()));
    match (wanted, word.trim()) {
        (ValueType::Text, word) => (depth > 0 && !word.is_empty() && !word.contains(DOUBLE_QUOTES))
            .then(|| Value::String(word.into())),
        (_, word) => json::parse(&word.replace('−', "-").to_lowercase()).ok(),
    }
}
