//! `copy`.

mod as_rust;
mod checks;

use std::fs;
use std::path::PathBuf;

use crate::commands::{borrow, made_answers};
use crate::compile::Builder;
use crate::judging::verdict::Status;
use crate::outside::clipboard;
use crate::report::{self, Console, Line, Style};
use crate::submission;
use crate::workspace::Problem;
use checks::{Checks, Submission};
use engine::basics::error::{At, Result};
use engine::basics::text;

pub enum Destination {
    Clipboard,
    File(PathBuf),
    Stdout,
}

pub fn copy(problem: &Problem, destination: Destination, force: bool) -> Result<Status> {
    let console =
        if let Destination::Stdout = destination { Console::Stderr } else { Console::Stdout };
    let builder = problem.workspace.builder()?;
    let problem = &borrow::for_one(&builder, problem, console);
    made_answers::complete(&builder, problem, console);
    let mut checks = Checks {
        builder: &builder,
        problem,
        console,
        is_forced: force,
        status: Status::Passed,
        lacks_text: false,
        conclusion: None,
    };
    let submission = checks.run()?;
    let status = checks.status;
    let (Some(submission), true) = (submission, status == Status::Passed || force) else {
        let remedy =
            if force || checks.lacks_text { "" } else { "; to copy it anyway, add `--force`" };
        console.print(&[Line::new(Style::Red, "nothing was copied").and(Style::Plain, remedy)]);
        return Ok(status);
    };
    let done = hand_over(&builder, problem, &submission, destination)?;
    let advice = format!("; on {}, pick {}", problem.site.name, submission.language);
    let warning = if status == Status::Passed { "" } else { " (forced: not every check passed)" };
    console.print(&[Line::new(status.into(), done)
        .and(Style::Plain, advice)
        .and(Style::Red, warning)]);
    if status == Status::Passed {
        console.print(&[report::coverage::what_is_known(checks.conclusion.as_ref())]);
    }
    Ok(status)
}

/// Says where the text went.
fn hand_over(
    builder: &Builder,
    problem: &Problem,
    Submission { text, extension, .. }: &Submission,
    destination: Destination,
) -> Result<String> {
    match destination {
        Destination::Stdout => {
            Console::Stdout.write_verbatim(text);
            Ok("printed".into())
        }
        Destination::File(path) => {
            submission::write_file(&problem.workspace, &path, text)?;
            Ok(format!("wrote {}", text::path(&path)))
        }
        Destination::Clipboard if clipboard::write(text, &builder.scratch)? => {
            Ok("copied to the clipboard".into())
        }
        Destination::Clipboard => {
            let path = problem.workspace.cache().join(format!("{}.{extension}", problem.id));
            fs::write(&path, text).at("write", &path)?;
            let terminal = [Console::Stderr, Console::Stdout]
                .into_iter()
                .find(|console| console.is_terminal());
            let (Some(terminal), true) = (terminal, clipboard::is_over_ssh()) else {
                return Ok(format!("found no clipboard, so wrote {}", text::path(&path)));
            };
            terminal.write_verbatim(&clipboard::terminal_request(text));
            Ok(format!(
                "sent to your terminal's clipboard (OSC 52), and wrote {} in case it declines",
                text::path(&path)
            ))
        }
    }
}
