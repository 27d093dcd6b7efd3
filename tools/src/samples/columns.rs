//! Picks the table of examples, and works out which columns are arguments and which the result.

use super::signature::{Shape, Signature};
use super::table::Table;
use super::{Expected, Sample, cell};
use crate::error::{Error, Result, bail};
use crate::{json, text};

/// Headers are matched as `key` spells them.
const RESULTS: [&str; 8] =
    ["result", "return", "answer", "output", "출력", "결과", "반환값", "정답"];
const COUNTERS: [&str; 7] = ["예제", "번호", "예제번호", "입출력예", "no", "case", ""];
const REMARKS: [&str; 5] = ["설명", "비고", "explanation", "description", "note"];

type Row = Vec<String>;

/// Empty if none of the tables holds examples.
pub fn samples(
    tables: &[Table],
    expected: &Expected,
    notes: &mut Vec<String>,
) -> Result<Vec<Sample>> {
    let names_result = |table: &&Table| {
        is_transposed(&table.rows) || table.rows[0].iter().any(|name| is(name, &RESULTS))
    };
    let (signature, chosen) = match expected {
        Expected::Text => (None, tables.iter().rfind(names_result)),
        Expected::Arguments(signature) => {
            let headed = tables.iter().find(|table| table.under_examples_heading);
            (signature.as_ref(), headed.or(tables.iter().rfind(names_result)).or(tables.last()))
        }
    };
    let Some(chosen) = chosen else { return Ok(Vec::new()) };
    let mut samples = Vec::new();
    // Some problems give each example a table of its own.
    for table in tables.iter().filter(|table| table.rows[0] == chosen.rows[0]) {
        for (input, output) in cases(&table.rows, signature, notes)? {
            samples.push(Sample { official: Some(samples.len() + 1), input, output: Some(output) });
        }
    }
    Ok(samples)
}

fn cases(
    rows: &[Row],
    signature: Option<&Signature>,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, String)>> {
    let rows = upright(rows)?;
    let (header, body) = (&rows[0], &rows[1..]);
    if body.is_empty() {
        bail!("the table has a header but no examples; select its rows too");
    }
    let (arguments, result) = roles(header, body, signature)?;
    for unused in
        (0..header.len()).filter(|column| *column != result && !arguments.contains(column))
    {
        notes.push(format!(
            "the column `{}` is neither an argument nor the result, and was left out",
            header[unused]
        ));
    }
    let read = |column: usize, shape: Option<&Shape>| {
        if let Some(short) = body.iter().position(|row| row.len() <= column) {
            bail!(
                "row {}, column `{}`: the cell is missing; each example must be on one line",
                short + 1,
                header[column]
            );
        }
        let cells: Vec<&str> = body.iter().map(|row| row[column].as_str()).collect();
        cell::read_column(&cells, shape.unwrap_or(&Shape::Unknown)).map_err(|(row, cause)| {
            Error(format!(
                "row {}, column `{}`: `{}` {cause}",
                row + 1,
                header[column],
                text::clip(cells[row], 40)
            ))
        })
    };
    let mut inputs = vec![String::new(); body.len()];
    for (index, &column) in arguments.iter().enumerate() {
        let values = read(column, signature.map(|signature| &signature.parameters[index].1))?;
        inputs.iter_mut().zip(values).for_each(|(input, value)| *input += &(value + "\n"));
    }
    let outputs = read(result, signature.map(|signature| &signature.result))?;
    Ok(inputs.into_iter().zip(outputs.into_iter().map(|output| output + "\n")).collect())
}

/// The table with a header on top and one example a row.
fn upright(rows: &[Row]) -> Result<Vec<Row>> {
    let width = rows[0].len();
    if let Some(index) =
        rows.iter().position(|row| row.len() > width || is_transposed(rows) && row.len() < width)
    {
        bail!(
            "row {index} has {}, but the header has {width}; each example must be on one line",
            text::count(rows[index].len(), "cell")
        );
    }
    if is_transposed(rows) {
        return Ok((0..width)
            .map(|column| rows[1..].iter().map(|row| row[column].clone()).collect())
            .collect());
    }
    if let Some(value) = rows[0].iter().find(|name| json::parse(name).is_ok()) {
        bail!(
            "the table starts with a value, `{}`; select its header row too",
            text::clip(value, 40)
        );
    }
    Ok(rows.to_vec())
}

/// The names run down the first column.
fn is_transposed(rows: &[Row]) -> bool {
    let names_result = |row: &Row| row.first().is_some_and(|name| is(name, &RESULTS));
    rows.len() > 2
        && rows.last().is_some_and(names_result)
        && !rows[0].iter().any(|name| is(name, &RESULTS))
}

/// The columns of the arguments, in order, and that of the result.
fn roles(header: &Row, body: &[Row], signature: Option<&Signature>) -> Result<(Vec<usize>, usize)> {
    let named = header.iter().rposition(|name| is(name, &RESULTS));
    let result = named.or(header.iter().rposition(|name| !is(name, &REMARKS))).unwrap_or(0);
    let column_of = |(parameter, _): &(String, Shape)| {
        header
            .iter()
            .position(|name| key(name) == key(parameter))
            .filter(|&column| column != result)
    };
    if let Some(by_name) =
        signature.and_then(|signature| signature.parameters.iter().map(column_of).collect())
    {
        return Ok((by_name, result));
    }
    let counts_rows = |column: usize| {
        let is_its_number = |(number, row): (usize, &Row)| {
            row.get(column).is_some_and(|cell| cell.trim_start_matches('#') == number.to_string())
        };
        is(&header[column], &COUNTERS) && (1..).zip(body).all(is_its_number)
    };
    let arguments: Vec<usize> = (0..result)
        .filter(|&column| !counts_rows(column) && !is(&header[column], &REMARKS))
        .collect();
    let wanted = signature.map_or(arguments.len().max(1), |signature| signature.parameters.len());
    if arguments.len() != wanted {
        bail!(
            "the columns ({}) do not fit a `solution` of {}; name its parameters as the columns are named",
            text::clip(&header.join(", "), 200),
            text::count(wanted, "parameter"),
        );
    }
    Ok((arguments, result))
}

fn is(name: &str, keys: &[&str]) -> bool {
    keys.contains(&key(name).as_str())
}

/// `캐시크기(cacheSize)` and `cache_size` both give `cachesize`.
fn key(name: &str) -> String {
    let inner = name.split_once('(').map_or(name, |(_, inner)| inner);
    inner.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
