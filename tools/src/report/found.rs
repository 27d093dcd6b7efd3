//! What `add` stored, what `stress` found, and what `copy` checked.

use std::path::Path;

use super::{Console, Line, Style, judgement};
use crate::error::Result;
use crate::judging::verdict::{Judgement, opening_lines};
use crate::scratch::DataFile;
use crate::store::{Change, Draft, Stored};
use crate::stress::{Find, Shrunk};
use crate::submission::Check;
use crate::text;
use crate::units::Bytes;

/// After this many, a stored case gets one line.
const IN_DETAIL: usize = 5;

pub fn stored(folder: &Path, drafts: &[Draft], stored: &[Stored]) -> Result<()> {
    let preview = |label, file: &Path| -> Result<_> {
        Ok(judgement::quote(label, &opening_lines(&DataFile::open(file)?)?))
    };
    for (index, (draft, Stored { name, change })) in drafts.iter().zip(stored).enumerate() {
        let (style, verb) = match change {
            Change::None => (Style::Dim, "already stored as "),
            Change::Answered => (Style::Green, "added the answer to "),
            Change::Added => (Style::Green, "stored "),
        };
        let mut lines =
            vec![Line::new(style, verb).and(Style::Plain, text::path(&folder.join(name)))];
        if *change != Change::None && index < IN_DETAIL {
            lines.extend(preview("input", &draft.input)?);
            if let Some(answer) = &draft.answer {
                lines.extend(preview("output", answer)?);
            }
        }
        Console::Stdout.print(&lines);
    }
    Ok(())
}

pub fn title(id: &str, style: Style, outcome: &str, facts: &str) {
    let line =
        Line::new(Style::Bold, id).and(style, format!("  {outcome}  ")).and(Style::Plain, facts);
    Console::Stdout.print(&[line]);
}

pub fn failure(id: &str, failure: &Judgement) {
    Console::Stdout.print(&[judgement::headline(Some(id), failure)]);
    Console::Stdout.print(&judgement::details(failure));
}

pub fn counterexample(find: &Find, shrunk: &Shrunk, before: Bytes) -> Result<()> {
    Console::Stdout.say(&match *shrunk {
        Shrunk::Unable => "not shrunk: the generator does not record its draws".into(),
        Shrunk::Done { runs, out_of_time } => {
            let (after, runs) = (find.input.size()?, text::count(runs, "run"));
            let ending = if out_of_time { ", until the time for it ran out" } else { "" };
            match after < before {
                true => format!("shrunk from {before} to {after} in {runs}{ending}"),
                false => format!("found nothing shorter in {runs}{ending}"),
            }
        }
    });
    let mut lines = vec![judgement::headline(None, &find.judgement)];
    lines.extend(judgement::quote("input", &opening_lines(&find.input)?));
    lines.extend(judgement::details(&find.judgement));
    Console::Stdout.print(&lines);
    Ok(())
}

pub fn check(console: Console, check: &Check) {
    let (style, label, text) = match check {
        Check::Passed(text) => (Style::Green, "ok: ", text),
        Check::Failed(text) => (Style::Red, "FAILED: ", text),
        Check::NotMade(text) => (Style::Yellow, "not checked: ", text),
    };
    console.print(&Line::new(style, label).and_text(text, "  "));
}
