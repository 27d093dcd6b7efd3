//! A compiler or an interpreter that the user has installed.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::compile::{BuildError, Builder};
use engine::basics::error::{Error, Result};
use engine::running::process;

pub struct Tool<'a> {
    /// It may be installed under any of these.
    pub names: &'a [&'a str],
    pub remedy: &'static str,
}

impl Tool<'_> {
    pub fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().filter_map(process::find_program)
    }

    pub fn find(&self, label: &str) -> Result<PathBuf> {
        self.candidates().next().ok_or_else(|| self.missing(label))
    }

    pub fn missing(&self, label: &str) -> Error {
        let names = self.names.join("` or `");
        Error(format!("{label} needs `{names}`, which is not installed; {}", self.remedy))
    }
}

/// Runs a compiler in `folder`. `probe` is an option that any working one accepts.
pub fn compile(
    builder: &Builder,
    command: Command,
    folder: &Path,
    probe: &str,
) -> Result<(), BuildError> {
    let compiler = PathBuf::from(command.get_program());
    let (exit, said) = builder.run_compiler(command, folder)?;
    if exit.is_clean() {
        return Ok(());
    }
    // macOS has stand-ins for compilers that are not installed.
    process::ask(&compiler, &[probe], folder)?;
    Err(BuildError::refused(said))
}
