//! Runs a program as a fork of an interpreter that has started already. Each run is still a
//! process of its own, which the watchdog holds to its limits like any other.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::platform::{Child, ForkServer};
use super::{Finished, Limits, RESULT_VARIABLE, watchdog};
use crate::basics::error::{At, Result};
use crate::running::scratch::{DataFile, Scratch};

/// The servers of one program. Each serves one run at a time.
pub struct Forks {
    /// So many of a command's arguments start a server. The rest belong to one run.
    server_arguments: usize,
    has_result_file: bool,
    idle: Mutex<Vec<Arc<ForkServer>>>,
    /// A server did not get ready, as with a syntax error. A plain start then tells the cause.
    has_failed: AtomicBool,
}

impl Forks {
    pub fn new(server_arguments: usize, has_result_file: bool) -> Self {
        let (idle, has_failed) = Default::default();
        Self { server_arguments, has_result_file, idle, has_failed }
    }

    /// Does what starting the `command` would do. `None` if there is no server to do it.
    pub fn run(
        &self,
        command: &Command,
        input: Option<&DataFile>,
        limits: Limits,
        scratch: &Scratch,
    ) -> Result<Option<Finished>> {
        let folder = command.get_current_dir().unwrap_or(Path::new("."));
        let Some(server) = self.idle_server(command, folder) else { return Ok(None) };
        // The fork opens its files by their paths.
        let (output, stderr) = (scratch.empty_file()?, scratch.empty_file()?);
        let stdout = if self.has_result_file { &stderr.path } else { &output.path };
        let stdin = input.map_or(Path::new("/dev/null"), |input| &input.path);
        let stdin = path::absolute(stdin).at("read", stdin)?;
        let arguments = command.get_args().skip(self.server_arguments);
        let argument_count = arguments.len().to_string();

        let mut request = [&stderr.path, stdout, &stdin, folder].map(Path::as_os_str).to_vec();
        request.push(OsStr::new(&argument_count));
        request.extend(arguments);
        request
            .extend(command.get_envs().flat_map(|(name, value)| [name, value.unwrap_or_default()]));
        if self.has_result_file {
            request.extend([OsStr::new(RESULT_VARIABLE), output.path.as_os_str()]);
        }
        let fork = || Child::fork(Arc::clone(&server), &request, limits.time);
        let name = command.get_program().into();
        let running = watchdog::watch(name, fork, Some(limits), Some(&output), Some(&stderr))?;
        let exit = running.wait()?;
        self.idle.lock().unwrap().push(server);
        Finished::new(exit, [output, stderr], scratch).map(Some)
    }

    fn idle_server(&self, run: &Command, folder: &Path) -> Option<Arc<ForkServer>> {
        let idle = self.idle.lock().unwrap().pop();
        if idle.is_some() || self.has_failed.load(Relaxed) {
            return idle;
        }
        let mut command = Command::new(run.get_program());
        command.args(run.get_args().take(self.server_arguments));
        command.current_dir(folder).env("JUDGE_FORK_SERVER", "1");
        // macOS marks a socket close-on-exec in a second step, so no other program may start meanwhile.
        let server = watchdog::without_spawns(|| ForkServer::spawn(command));
        let ready = server.ok().filter(|server| server.wait().is_ok());
        self.has_failed.fetch_or(ready.is_none(), Relaxed);
        ready.map(Arc::new)
    }
}
