//! How to start a built program, whatever made it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

#[cfg(unix)]
use super::forks::Forks;
use super::machines::Machines;
use super::{Finished, Limits, RESULT_VARIABLE};
use crate::basics::error::Result;
use crate::running::scratch::{DataFile, Scratch};

/// A native program, or an interpreter with the script as its argument.
#[derive(Clone, Default)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    /// It writes its output to the file that `JUDGE_RESULT` names; all that it prints is for debugging.
    has_result_file: bool,
    #[cfg(unix)]
    forks: Option<Arc<Forks>>,
    machines: Option<Arc<Machines>>,
}

impl Program {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn with_argument(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn with_arguments(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        arguments.into_iter().fold(self, Self::with_argument)
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn with_result_file(self) -> Self {
        Self { has_result_file: true, ..self }
    }

    /// For a launcher that can be a fork server. The variables, and any arguments that are added later,
    /// are sent with each run. Windows cannot fork, so nothing changes there.
    pub fn with_forks(self) -> Self {
        Self {
            #[cfg(unix)]
            forks: Some(Forks::new(self.arguments.len(), self.has_result_file).into()),
            ..self
        }
    }

    /// For a launcher that can stay, and call a function on one input after another.
    pub fn with_machines(self) -> Self {
        Self { machines: Some(Arc::default()), ..self }
    }

    /// The same program, started anew for every run: with no kept machine, and with no fork.
    pub fn fresh(&self) -> Self {
        Self {
            #[cfg(unix)]
            forks: None,
            machines: None,
            ..self.clone()
        }
    }

    pub fn has_result_file(&self) -> bool {
        self.has_result_file
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).envs(self.variables.iter().cloned());
        command
    }

    /// Runs in an empty folder, so that files it writes vanish with the run.
    pub fn run(
        &self,
        input: Option<&DataFile>,
        limits: Limits,
        scratch: &Scratch,
    ) -> Result<Finished> {
        if let (Some(machines), Some(input)) = (&self.machines, input) {
            return machines.run(self.command(), input, limits, scratch);
        }
        let (mut command, folder) = (self.command(), scratch.working_folder()?);
        command.current_dir(&folder.path);
        #[cfg(unix)]
        if let Some(forks) = &self.forks
            && let Some(finished) = forks.run(&command, input, limits, scratch)?
        {
            return Ok(finished);
        }
        if !self.has_result_file {
            return super::run(command, input, limits, scratch);
        }
        let (result, debug) = (scratch.empty_file()?, scratch.empty_file()?);
        command.env(RESULT_VARIABLE, &result.path).stdout(debug.stream()?);
        super::finish(command, input, limits, [result, debug], scratch)
    }
}
