//! Picks the table of examples, and works out which columns are arguments and which the result.

use super::{MAX_CELLS, Row, Table, cell, in_labelled_lines, is_lesson_page};
use crate::compile::rust::{Signature, ValueType};
use crate::page::paste::{Expected, Paste, Sample};
use engine::basics::error::{Result, bail};
use engine::basics::{json, text};

/// Headers are matched as `key` spells them.
const RESULTS: [&str; 3] = ["result", "return", "answer"];
const RARER_RESULTS: [&str; 5] = ["output", "출력", "결과", "반환값", "정답"];
const COUNTERS: [&str; 10] =
    ["예", "예제", "예시", "번호", "예제번호", "입출력예", "no", "case", "example", ""];
const REMARKS: [&str; 5] = ["설명", "비고", "explanation", "description", "note"];

const MAX_COLUMNS: usize = 64;
const LONGEST_NAME: usize = 100;

/// Adds nothing if none of the tables holds examples. `text` is the whole paste, as a reader sees it.
pub fn take_examples(
    mut tables: Vec<Table>,
    text: &str,
    expected: &Expected,
    paste: &mut Paste,
) -> Result<()> {
    tables.extend(in_labelled_lines(text));
    let Some(chosen) = choose(&tables, text, expected)? else { return Ok(()) };
    if tables.iter().flat_map(|table| &table.rows).map(Vec::len).sum::<usize>() > MAX_CELLS {
        bail!(
            "the paste's tables have more than {MAX_CELLS} cells; paste fewer rows at a time, \
             or use `--input` and `--output`"
        );
    }
    let header = &chosen.rows[0];
    let mut examples = vec![&chosen.rows[..]];
    if is_transposed(&chosen.rows) {
        // Each example then has a table of its own, and one may run straight into the next.
        let alike = tables.iter().filter(|table| table.rows[0] == *header);
        examples = alike.flat_map(|table| table.rows.chunk_by(|_, next| next != header)).collect();
    }
    examples.into_iter().try_for_each(|rows| add(&upright(rows)?, expected.signature(), paste))
}

fn choose<'a>(tables: &'a [Table], text: &str, expected: &Expected) -> Result<Option<&'a Table>> {
    let headed = tables.iter().find(|table| table.under_examples_heading);
    let named = || tables.iter().find(|table| table.rows[0].iter().any(|name| is(name, &RESULTS)));
    let transposed = || tables.iter().find(|table| is_transposed(&table.rows));
    Ok(match (headed.or_else(named), expected, tables) {
        (found @ Some(_), ..) | (found, Expected::Text, _) => found,
        (None, ..) if is_lesson_page(text) => transposed(),
        (None, _, [] | [_]) => tables.first(),
        (None, ..) => match transposed() {
            None => bail!("the paste has several tables; select the one of examples alone"),
            found => found,
        },
    })
}

fn add(rows: &[Row], signature: Option<&Signature>, paste: &mut Paste) -> Result<()> {
    let (header, body) = (&rows[0], &rows[1..]);
    if body.is_empty() {
        bail!("the table has a header but no examples; select its rows too");
    }
    let (arguments, result) = roles(header, body, signature)?;
    paste.notes.extend(notes_on_roles(header, &arguments, result));
    paste.stated.parameters = arguments.iter().map(|&column| header[column].clone()).collect();
    let mut inputs = vec![String::new(); body.len()];
    for (index, &column) in arguments.iter().enumerate() {
        let wanted = signature.map(|signature| &signature.parameters[index].1);
        let values = cell::read_column(rows, column, wanted)?;
        inputs.iter_mut().zip(values).for_each(|(input, value)| input.extend([&value, "\n"]));
    }
    let outputs = cell::read_column(rows, result, signature.map(|signature| &signature.result))?;
    for (input, output) in inputs.into_iter().zip(outputs) {
        let official = Some(paste.samples.len() + 1);
        paste.samples.push(Sample { official, input, output: Some(output + "\n") });
    }
    Ok(())
}

fn notes_on_roles(header: &Row, arguments: &[usize], result: usize) -> Vec<String> {
    let mut notes = Vec::new();
    if !is_result(&header[result]) {
        notes.push(format!("the column `{}` was taken as the result", header[result]));
    }
    for (column, name) in header.iter().enumerate() {
        let cause = match column < result && !is(name, &COUNTERS) && !is(name, &REMARKS) {
            _ if column == result || arguments.contains(&column) => continue,
            true => "`solution` has no such parameter, and needs one if the site passes it",
            false => "it is neither an argument nor the result",
        };
        notes.push(format!("the column `{name}` was left out: {cause}"));
    }
    notes
}

/// The table with a header on top and one example a row.
fn upright(rows: &[Row]) -> Result<Vec<Row>> {
    let (width, transposed) = (rows[0].len(), is_transposed(rows));
    if width.max(if transposed { rows.len() } else { 0 }) > MAX_COLUMNS {
        bail!("the table has more than {MAX_COLUMNS} columns, so it cannot be one of examples");
    }
    if let Some(index) =
        rows.iter().position(|row| row.len() > width || transposed && row.len() < width)
    {
        bail!(
            "row {index} has {}, but the header has {width}; each example must be on one line",
            text::count(rows[index].len(), "cell")
        );
    }
    if transposed {
        let column = |column: usize| rows[1..].iter().map(|row| row[column].clone()).collect();
        return Ok((0..width).map(column).collect());
    }
    if let Some(value) = rows[0].iter().find(|name| json::check(name).is_ok()) {
        bail!(
            "the table starts with a value, `{}`; select its header row too",
            text::clip(value, 40)
        );
    }
    Ok(rows.into())
}

/// The names run down the first column.
fn is_transposed(rows: &[Row]) -> bool {
    let ends_with_result =
        rows.last().and_then(|row| row.first()).is_some_and(|name| is_result(name));
    rows.len() > 2 && ends_with_result && !rows[0].iter().any(|name| is_result(name))
}

/// The columns of the arguments, in order, and that of the result.
fn roles(header: &Row, body: &[Row], signature: Option<&Signature>) -> Result<(Vec<usize>, usize)> {
    let named = header.iter().rposition(|name| is_result(name));
    let result = named.or(header.iter().rposition(|name| !is(name, &REMARKS))).unwrap_or(0);
    let column_of = |(parameter, _): &(String, ValueType)| {
        let column = header.iter().position(|name| key(name) == key(parameter));
        column.filter(|&column| column != result)
    };
    let by_name: Option<Vec<usize>> =
        signature.and_then(|signature| signature.parameters.iter().map(column_of).collect());
    match by_name {
        Some(columns) if columns.is_sorted() => return Ok((columns, result)),
        // Cases stored in another order would pass here, and the solution would fail there.
        Some(_) => bail!(
            "cases hold the arguments in the table's order ({}), which is nearly always the site's; put the parameters of `solution` in that order",
            text::clip(&header.join(", "), 200)
        ),
        None => {}
    }
    let counts_rows = |column: usize| {
        (1..).zip(body).all(|(number, row)| {
            row.get(column).is_some_and(|cell| is_row_label(cell, number, &header[column]))
        })
    };
    let arguments: Vec<usize> = (0..result)
        .filter(|&column| !counts_rows(column) && !is(&header[column], &REMARKS))
        .collect();
    if arguments.is_empty() {
        bail!("no column of arguments stands before `{}`; select the whole table", header[result]);
    }
    let wanted = signature.map_or(arguments.len(), |signature| signature.parameters.len());
    if arguments.len() != wanted {
        bail!(
            "the columns ({}) do not fit a `solution` of {}; name its parameters as the columns are named",
            text::clip(&header.join(", "), 200),
            text::count(wanted, "parameter"),
        );
    }
    Ok((arguments, result))
}

/// As `2` or `2번` under `no`, or `예2` under any header.
fn is_row_label(cell: &str, number: usize, header: &str) -> bool {
    let Some((before, after)) = cell.split_once(&number.to_string()) else { return false };
    let is_data = |text: &str| text.contains(|c: char| c.is_ascii_digit() || "\"“'[-".contains(c));
    let says_so = is(header, &COUNTERS) || !key(before).is_empty() && is(before, &COUNTERS);
    says_so && !is_data(before) && !is_data(after)
}

fn is_result(name: &str) -> bool {
    is(name, &RESULTS) || is(name, &RARER_RESULTS)
}

fn is(name: &str, keys: &[&str]) -> bool {
    name.len() <= LONGEST_NAME && keys.contains(&key(name).as_str())
}

/// `캐시크기(cacheSize)` and `cache_size` both give `cachesize`.
pub fn key(name: &str) -> String {
    let inner = name.split_once('(').map_or(name, |(_, inner)| inner);
    text::composed(inner).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
