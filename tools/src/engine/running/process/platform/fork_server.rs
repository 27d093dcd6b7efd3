//! Talks to an interpreter that has started once, and forks for each run.
//!
//! Its standard input is a socket. It sends an empty line when it is ready. Then, for each run:
//!
//! | The runner sends | The server answers with a line |
//! |---|---|
//! | a line with the request's length, then the request | the id of the fork, which leads a new group |
//! | nothing | empty, once the fork has ended |
//! | an empty line, to have the fork reaped | its wait status, microseconds of CPU and `ru_maxrss` |
//!
//! The server ends when the socket closes, so it does not outlive the runner.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{self, Command, Stdio};
use std::sync::Mutex;

pub struct ForkServer {
    process: process::Child,
    socket: Mutex<BufReader<UnixStream>>,
}

impl ForkServer {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        super::detach(&mut command);
        Ok(Self { process: command.spawn()?, socket: Mutex::new(BufReader::new(ours)) })
    }

    /// Waits until the server is ready, or until its fork has ended.
    pub fn wait(&self) -> io::Result<()> {
        self.ask(b"").map(|[]| ())
    }

    /// Gives the id of the fork.
    pub(super) fn fork(&self, request: &[&OsStr]) -> io::Result<i64> {
        let request = request.join(OsStr::new("\0")).into_encoded_bytes();
        let length = format!("{}\n", request.len());
        self.ask(&[length.as_bytes(), &request].concat()).map(|[pid]| pid)
    }

    pub(super) fn reap(&self) -> io::Result<[i64; 3]> {
        self.ask(b"\n")
    }

    fn ask<const N: usize>(&self, message: &[u8]) -> io::Result<[i64; N]> {
        let (mut socket, mut line) = (self.socket.lock().unwrap(), String::new());
        socket.get_mut().write_all(message)?;
        socket.read_line(&mut line)?;
        let numbers: Vec<i64> = line.split_whitespace().flat_map(str::parse).collect();
        match numbers.try_into() {
            Ok(answer) if line.ends_with('\n') => Ok(answer),
            _ => Err(io::Error::other("it was ended from outside; run the command again")),
        }
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
