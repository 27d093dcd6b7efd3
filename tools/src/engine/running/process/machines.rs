//! Calls a function in a Java machine that is kept from one input to the next.
//!
//! A machine prints a zero byte whenever it is ready. The runner then sends two lines: the paths of
//! the input and of the file for the result. After any failure the machine ends, and is replaced.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::process::{Command, ExitStatus};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, iter, path};

use super::{Exit, Finished, Limits, Running};
use crate::basics::error::{At, Result};
use crate::running::scratch::{DataFile, Scratch};

/// The time limit that a machine starts with. The system may hold all its runs together to it.
const LIFETIME: Duration = Duration::from_secs(60 * 60);

/// The machines of one program that wait for an input. The watchdog ends one that waits too long.
#[derive(Default)]
pub struct Machines(Mutex<Vec<Machine>>);

struct Machine {
    running: Running,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    stderr: DataFile,
}

impl Machines {
    /// Does what starting the `command` would do, except that what the function prints is lost.
    pub fn run(
        &self,
        command: Command,
        input: &DataFile,
        limits: Limits,
        scratch: &Scratch,
    ) -> Result<Finished> {
        let input = path::absolute(&input.path).at("read", &input.path)?;
        let result = scratch.empty_file()?;
        let mut idle = iter::from_fn(|| self.0.lock().unwrap().pop());
        let mut machine = match idle.find(|machine| machine.running.renew(limits)) {
            Some(machine) => machine,
            None => Machine::start(command, limits, scratch)?,
        };
        let request = format!("{}\n{}\n", input.display(), result.path.display());
        if !machine.answers(&request) {
            return Finished::new(machine.running.wait()?, [result, machine.stderr], scratch);
        }
        let time = machine.running.time_so_far();
        self.0.lock().unwrap().push(machine);
        let exit = Exit { status: ExitStatus::default(), time, memory: None, overrun: None };
        Finished::new(exit, [result, super::stderr_file(scratch)?], scratch)
    }
}

impl Machine {
    fn start(mut command: Command, limits: Limits, scratch: &Scratch) -> Result<Self> {
        let (folder, stderr) = (scratch.path("machine"), super::stderr_file(scratch)?);
        fs::create_dir(&folder).at("create", &folder)?;
        command.current_dir(folder).env("JUDGE_KEPT", "1");
        let (running, requests, replies) =
            Running::start(command, Limits { time: LIFETIME, ..limits }, &stderr)?;
        let mut machine = Self { running, requests, replies: BufReader::new(replies), stderr };
        // Its start must not count as an input's time. If it fails, the first request tells why.
        machine.answers("");
        machine.running.renew(limits);
        Ok(machine)
    }

    /// False if it ended instead. Java itself may print a warning before the answer.
    fn answers(&mut self, request: &str) -> bool {
        let mut reply = Vec::new();
        self.requests.write_all(request.as_bytes()).is_ok()
            && self.replies.read_until(0, &mut reply).is_ok()
            && reply.ends_with(&[0])
    }
}
