//! `run`: the solution on the user's terminal, with no limits and no verdict.

use std::io::{self, BufRead, BufReader};
use std::process::Command;
use std::thread;

use crate::compile::{BuildError, SourceFile};
use crate::judging::built;
use crate::judging::debug::{self, Backtraces};
use crate::judging::verdict::Status;
use crate::report::{self, Console};
use crate::workspace::{Problem, cases};
use engine::basics::error::{Error, Result};
use engine::running::process::{self, Exit, platform};

const PANIC_STATUS: i32 = 101;

pub fn run(problem: &Problem, case: Option<&str>) -> Result<Status> {
    let builder = problem.workspace.builder()?;
    let find = |name: &str| {
        cases::select(&problem.case_folder(), &[name.into()])?[0].open_input(&builder.scratch)
    };
    let input = case.map(find).transpose()?;
    let solution = problem.solution()?;
    let mut command = match built::program(&builder, problem, &solution) {
        Ok(program) => program.command(),
        Err(BuildError::Refused(diagnostics)) => {
            Console::Stderr.say(&diagnostics.words);
            return Ok(Status::Failed);
        }
        Err(BuildError::Trouble(error)) => return Err(error),
    };
    let folder = builder.scratch.working_folder()?;
    if let Some(input) = &input {
        command.stdin(input.stream()?).current_dir(&folder.path);
    }
    platform::forget_own_peak();
    let exit = if problem.is_debugged {
        if let Some(warnings) = builder.warnings(&solution.source) {
            Console::Stderr.say(&warnings.words);
        }
        run_with_short_backtraces(command, &solution.source)?
    } else {
        process::run_attached(command)?
    };
    if exit.status.code() == Some(PANIC_STATUS) && !problem.is_debugged {
        Console::Stderr.say(debug::ADVICE);
    }
    if let Some(meaning) = platform::crash_meaning(exit.status) {
        Console::Stderr.say(&meaning);
    }
    if Console::Stderr.is_terminal() && !problem.is_debugged {
        report::figures(&exit, &solution.settings);
    }
    Ok(if exit.is_clean() { Status::Passed } else { Status::Failed })
}

fn run_with_short_backtraces(mut command: Command, source: &SourceFile) -> Result<Exit> {
    let (reader, writer) =
        io::pipe().map_err(|error| Error(format!("cannot make a pipe: {error}")))?;
    command.stderr(writer);
    thread::scope(|scope| {
        scope.spawn(|| {
            let (mut backtraces, mut reader) = (Backtraces::of(source), BufReader::new(reader));
            let mut line = Vec::new();
            while reader.read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
                Console::Stderr.write_verbatim(&String::from_utf8_lossy(&backtraces.cut(&line)));
                line.clear();
            }
        });
        process::run_attached(command)
    })
}
