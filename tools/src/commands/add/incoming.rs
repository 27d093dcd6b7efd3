//! Where the cases come from.

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::commands::setting_up;
use crate::compile::Builder;
use crate::outside::clipboard;
use crate::page::paste::{self, Expected, PASTE_LIMIT, Paste};
use crate::report::Console;
use crate::report::prompt::Prompt;
use crate::store::StagedCase;
use crate::workspace::{Helper, Problem, cases, id};
use engine::basics::error::{At, Result, bail};
use engine::basics::text;
use engine::running::scratch::{DataFile, Scratch};

pub enum Origin {
    Stdin,
    Clipboard,
    Files { input: PathBuf, output: Option<PathBuf> },
    Folder(PathBuf),
}

/// `None` if the cases are in files.
pub fn read_paste(problem: &Problem, origin: &Origin, builder: Builder) -> Result<Option<Paste>> {
    if let Origin::Files { .. } | Origin::Folder(_) = origin {
        return Ok(None);
    }
    let paste = setting_up::read_page(problem, |expected| match origin {
        Origin::Clipboard => read_clipboard(expected, &builder.scratch),
        _ if io::stdin().is_terminal() => ask(problem, expected),
        _ => read_to_end(expected),
    })?;
    if paste.stated.is_interactive {
        bail!(
            "this problem is interactive, so its samples are no cases; nothing was stored\n\
             start an interactor with {}, and add the inputs that it reads",
            text::helper_command(&problem.id, "interact")
        );
    }
    for note in &paste.notes {
        Console::Stdout.say(&format!("note: {note}"));
    }
    Ok(Some(paste))
}

pub fn stage(origin: &Origin, paste: Option<&Paste>, scratch: &Scratch) -> Result<Vec<StagedCase>> {
    match origin {
        Origin::Files { input, output } => {
            Ok(vec![StagedCase::from_files("1".into(), input, output.as_deref(), scratch)?])
        }
        Origin::Folder(folder) => from_folder(folder, scratch),
        Origin::Stdin | Origin::Clipboard => {
            let samples = paste.iter().flat_map(|paste| &paste.samples);
            samples.map(|sample| StagedCase::from_sample(sample, scratch)).collect()
        }
    }
}

/// Prefers HTML, since it marks where each sample ends.
fn read_clipboard(expected: &Expected, scratch: &Scratch) -> Result<Paste> {
    if let Some(html) = clipboard::read_html(PASTE_LIMIT, scratch)?
        && let Some(paste) = paste::parse_html(&html, expected)?
    {
        return Ok(paste);
    }
    let Some(text) = clipboard::read_text(PASTE_LIMIT, scratch)? else {
        bail!(
            "cannot read the clipboard: it holds no text, or there is none here \
             (Linux needs wl-clipboard, xclip or xsel)\nrun `add` without `--clipboard`, and paste"
        );
    };
    paste::parse(&text, expected)
}

fn read_to_end(expected: &Expected) -> Result<Paste> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(PASTE_LIMIT.0 + 1).read_to_end(&mut bytes);
    read.at("read", Path::new("standard input"))?;
    paste::parse(&bytes, expected)
}

fn ask(problem: &Problem, expected: &Expected) -> Result<Paste> {
    let Some(mut prompt) = Prompt::open() else {
        // As in Git Bash, whose terminal is no Windows console.
        Console::Stderr.say(
            "Paste a page, a table, or input --- output. Then press Ctrl-D on a line of its own.",
        );
        Console::Stderr.say("This terminal may cut very long lines; for those, use `--clipboard`.");
        return read_to_end(expected);
    };
    let first = prompt.ask(&format!(
        "Paste the page of {}, its example table, or one input. Then press Ctrl-D.",
        problem.id
    ))?;
    let mut paste = paste::parse(&first, expected)?;
    if paste.lacks_output() && !problem.has(Helper::Interactor) {
        let output = prompt.ask(
            "Paste the expected output, or nothing if you have a brute force or a checker. \
             Then press Ctrl-D.",
        )?;
        paste.set_output(&output, expected)?;
    }
    Ok(paste)
}

fn from_folder(folder: &Path, scratch: &Scratch) -> Result<Vec<StagedCase>> {
    fs::read_dir(folder).at("list", folder)?;
    let listed = cases::list_foreign(folder)?;
    let taken: HashSet<_> =
        listed.iter().flat_map(|case| [&case.input, &case.answer]).flatten().collect();
    let mut others = cases::files(folder)?;
    others.retain(|file| !taken.contains(&folder.join(file)));
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|file| text::path(file)).collect();
        Console::Stdout.say(&format!(
            "note: left out {} with no name like 1.in or 1.out: {}",
            text::count(names.len(), "file"),
            text::clip(&names.join(", "), 200),
        ));
    }
    if listed.is_empty() {
        bail!(
            "no cases in {}; their names should be like 1.in and 1.out, or input1.txt and output1.txt",
            text::path(folder)
        );
    }
    let stage = |case: &cases::Case| {
        let name = if id::check_case_name(&case.name).is_ok() { &case.name } else { "1" };
        let (input, answer) = (case.input_path()?, case.answer.as_deref());
        // Reading a pipe or a device could wait for ever.
        answer.into_iter().chain([input]).try_for_each(|file| DataFile::open(file).map(drop))?;
        StagedCase::from_files(name.into(), input, answer, scratch)
    };
    listed.iter().map(stage).collect()
}
