//! The few lines around a difference, and the sentence that states it.

use std::io::{self, BufRead, BufReader, Read};

use engine::basics::error::{At, Result};
use engine::basics::text;
use engine::running::compare::{Difference, Place};
use engine::running::scratch::DataFile;

const COLUMNS: usize = 36;
/// A line is shown from its start unless the difference is further in than this many bytes.
const NEAR_START: u64 = 28;
const LEAD_IN: u64 = 12;

#[derive(Clone)]
pub struct Diff {
    pub rows: Vec<DiffRow>,
    /// The first expected line, from 1, that the output stopped short of, if all before it are right.
    pub missing_from: Option<u64>,
}

/// `None` stands for a line past the end.
#[derive(Clone)]
pub struct DiffRow {
    pub number: u64,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub differs: bool,
}

pub fn excerpt(expected: &DataFile, got: &DataFile, at: &Difference) -> Result<(String, Diff)> {
    let around =
        |data: &DataFile, place| lines_around(data.rewound()?, place).at("read", &data.path);
    let (expected, got) = (around(expected, at.expected)?, around(got, at.got)?);
    let missing_from =
        (at.cut_short && at.expected.line > 0 && got[1].as_deref().is_none_or(str::is_empty))
            .then_some(at.expected.line + 1);
    let column = match at.got.column > NEAR_START {
        true => format!(", byte {}", at.got.column + 1),
        false => String::new(),
    };
    let (wanted, found) = (phrase(&expected[1]), phrase(&got[1]));
    let sentence = format!("line {}{column}: expected {wanted}, got {found}", at.got.line + 1);

    let row = |(index, (expected, got))| DiffRow {
        number: at.got.line + index,
        expected,
        got,
        differs: index == 1,
    };
    let rows = (0..).zip(expected.into_iter().zip(got)).map(row);
    let worth_showing =
        |row: &DiffRow| row.number > 0 && (row.expected.is_some() || row.got.is_some());
    Ok((sentence, Diff { rows: rows.filter(worth_showing).collect(), missing_from }))
}

/// Spaces that a reader would miss unless they were marked.
pub fn has_hidden_spaces(line: &str) -> bool {
    line.starts_with(' ') || line.contains("  ")
}

fn phrase(line: &Option<String>) -> String {
    match line.as_deref() {
        None => "nothing".into(),
        Some("") => "an empty line".into(),
        Some(line) if has_hidden_spaces(line) => format!("\"{line}\""),
        Some(line) => line.into(),
    }
}

/// The line at `place`, between the one before it and the one after.
fn lines_around(file: impl Read, place: Place) -> io::Result<[Option<String>; 3]> {
    let mut reader = BufReader::new(file);
    for _ in 1..place.line {
        reader.skip_until(b'\n')?;
    }
    let skip = if place.column > NEAR_START { place.column - LEAD_IN } else { 0 };
    let before = if place.line > 0 { next_line(&mut reader, 0)? } else { None };
    Ok([before, next_line(&mut reader, skip)?, next_line(&mut reader, 0)?])
}

/// Reads one line of any length, and keeps a short piece that starts `skip` bytes in.
fn next_line(reader: &mut impl BufRead, skip: u64) -> io::Result<Option<String>> {
    let mut skipped = reader.by_ref().take(skip);
    skipped.skip_until(b'\n')?;
    if skipped.limit() > 0 {
        return Ok(Some("...".into()));
    }
    let mut bytes = Vec::new();
    if reader.by_ref().take(4 * COLUMNS as u64 + 4).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
    }
    if skip > 0 {
        let rest_of_a_character =
            bytes.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
        bytes.splice(..rest_of_a_character, *b"...");
    }
    Ok(Some(text::clip(&text::visible(bytes.trim_ascii_end()), COLUMNS)))
}
