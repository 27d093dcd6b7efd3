//! What `add` stored.

use std::path::Path;

use super::{Console, Line, Style, judgement};
use crate::judging::verdict::Quote;
use crate::store::{Change, StagedCase, Stored};
use engine::basics::error::Result;
use engine::basics::text;
use engine::running::scratch::DataFile;

/// After this many, a stored case gets one line.
const IN_DETAIL: usize = 5;

pub fn cases(folder: &Path, staged: &[StagedCase], stored: &[Stored]) -> Result<()> {
    let preview = |label, file: &Path| -> Result<_> {
        Ok(judgement::quote(&Quote::start(label, &DataFile::open(file)?)?))
    };
    for (index, (case, Stored { name, change })) in staged.iter().zip(stored).enumerate() {
        let (style, verb) = match change {
            Change::None => (Style::Dim, "already stored as "),
            Change::Answered => (Style::Green, "added the answer to "),
            Change::Added => (Style::Green, "stored "),
        };
        let mut lines =
            vec![Line::new(style, verb).and(Style::Plain, text::path(&folder.join(name)))];
        if *change != Change::None && index < IN_DETAIL {
            lines.extend(preview("input", &case.input)?);
            if let Some(answer) = &case.answer {
                lines.extend(preview("output", answer)?);
            }
        }
        Console::Stdout.print(&lines);
    }
    Ok(())
}

pub fn in_one_line(folder: &Path, stored: &[Stored]) {
    let new = stored.iter().filter(|case| case.change != Change::None);
    let names: Vec<&str> = new.map(|case| case.name.as_str()).collect();
    let mut words = format!("{} in {}", text::count(names.len(), "case"), text::path(folder));
    if !names.is_empty() {
        words += &format!(": {}", text::clip(&names.join(", "), 60));
    }
    if names.len() < stored.len() {
        words += &format!("; {} already stored", stored.len() - names.len());
    }
    Console::Stdout.print(&[Line::new(Style::Green, "stored ").and(Style::Plain, words)]);
}

pub fn spec(text: &str) {
    let lines = text.lines().map(|line| Line::new(Style::Plain, format!("    {line}")));
    Console::Stdout.print(&lines.collect::<Vec<_>>());
}
