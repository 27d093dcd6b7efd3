//! Runs programs under limits and reports the facts. What they mean is for `judging` to say.
//!
//! Limits are enforced by polling (see `watchdog`), not by address-space caps, which would refuse
//! legal idioms such as a thread with a 1 GB stack or a big untouched vector.

#[cfg(unix)]
mod forks;
mod machines;
mod observations;
pub mod platform;
mod program;
#[cfg(test)]
mod tests;
mod watchdog;

use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::basics::error::{At, Error, Result, bail};
use crate::basics::text;
use crate::basics::units::Bytes;
use crate::running::scratch::{DataFile, LEAST_ROOM, Scratch};
pub use program::Program;
pub use watchdog::{Running, TRUSTED_PEAK, uninterrupted};

/// Names the file for a function's result.
const RESULT_VARIABLE: &str = "JUDGE_RESULT";

#[derive(Clone, Copy)]
pub struct Limits {
    /// CPU time. Time spent asleep or blocked is allowed separately, and a little longer.
    pub time: Duration,
    /// Peak resident memory.
    pub memory: Bytes,
    pub output: Bytes,
}

/// The limit that a program passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Time,
    TimeWhilePrinting,
    Idle,
    Memory,
    /// Memory, and most of it was the stack.
    Stack,
    Output,
}

pub struct Exit {
    pub status: ExitStatus,
    pub time: Duration,
    pub memory: Option<Bytes>,
    pub overrun: Option<Overrun>,
}

impl Exit {
    pub fn is_clean(&self) -> bool {
        self.status.success() && self.overrun.is_none()
    }
}

pub struct Finished {
    pub exit: Exit,
    pub stdout: DataFile,
    pub stderr: DataFile,
}

impl Finished {
    /// Fails if the output may have been cut short by a full disk.
    fn new(exit: Exit, [stdout, stderr]: [DataFile; 2], scratch: &Scratch) -> Result<Self> {
        if stdout.size()? + stderr.size()? > LEAST_ROOM {
            scratch.check_room()?;
        }
        Ok(Self { exit, stdout, stderr })
    }
}

/// Call once, before any thread starts.
pub fn prepare() {
    platform::prepare(watchdog::freeze);
}

/// Runs a command to its end, with its output in temporary files.
pub fn run(
    mut command: Command,
    input: Option<&DataFile>,
    limits: Limits,
    scratch: &Scratch,
) -> Result<Finished> {
    let (stdout, stderr) = (scratch.empty_file()?, stderr_file(scratch)?);
    command.stdout(stdout.stream()?);
    finish(command, input, limits, [stdout, stderr], scratch)
}

/// The watchdog keeps standard error small, so it can be held in memory.
fn stderr_file(scratch: &Scratch) -> Result<DataFile> {
    match platform::memory_file() {
        Some(file) => Ok(DataFile::nameless(file, "standard error")),
        None => scratch.empty_file(),
    }
}

/// Runs a command that knows where its output goes.
fn finish(
    mut command: Command,
    input: Option<&DataFile>,
    limits: Limits,
    [stdout, stderr]: [DataFile; 2],
    scratch: &Scratch,
) -> Result<Finished> {
    command.stdin(input.map_or(Ok(Stdio::null()), DataFile::stream)?).stderr(stderr.stream()?);
    let exit = watchdog::start(command, Some(limits), Some(&stdout), Some(&stderr))?.wait()?;
    Finished::new(exit, [stdout, stderr], scratch)
}

/// Runs a command on the user's terminal, without limits.
pub fn run_attached(command: Command) -> Result<Exit> {
    watchdog::start(command, None, None, None)?.wait()
}

impl Running {
    /// Starts a program whose standard input and output are pipes.
    pub fn start(
        mut command: Command,
        limits: Limits,
        stderr: &DataFile,
    ) -> Result<(Self, PipeWriter, PipeReader)> {
        // macOS marks a pipe close-on-exec in a second step, so no other program may start meanwhile.
        let pipes = watchdog::without_spawns(|| io::Result::Ok((io::pipe()?, io::pipe()?)));
        let ((stdin, to_stdin), (from_stdout, stdout)) =
            pipes.map_err(|error| Error(format!("cannot make a pipe: {error}")))?;
        command.stdin(stdin).stdout(stdout).stderr(stderr.stream()?);
        let running = watchdog::start(command, Some(limits), None, Some(stderr))?;
        Ok((running, to_stdin, from_stdout))
    }
}

/// Looks a program up on `PATH`, unless `name` is a path already.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    let folders = match name.components().count() {
        1 => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
        _ => vec![PathBuf::new()],
    };
    let spellings = |folder: PathBuf| {
        let mut suffixed = folder.join(name).into_os_string();
        suffixed.push(std::env::consts::EXE_SUFFIX);
        [suffixed.into(), folder.join(name)]
    };
    let found = folders.into_iter().flat_map(spellings).find(|path| path.is_file())?;
    std::path::absolute(found).ok()
}

/// What a quick and trusted command prints.
pub fn ask(program: &Path, arguments: &[&str], folder: &Path) -> Result<String> {
    let output = Command::new(program).args(arguments).current_dir(folder).output();
    let output = output.at("run", program)?;
    if !output.status.success() {
        let (program, arguments) = (text::path(program), arguments.join(" "));
        let cause = String::from_utf8_lossy(&output.stderr);
        bail!("`{program} {arguments}` failed; check that it is properly installed\n{cause}");
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
