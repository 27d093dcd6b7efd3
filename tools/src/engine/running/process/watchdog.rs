//! The list of live programs, and the one thread that holds them to their limits.
//!
//! A program is signalled only while it is on the list, and reaped only after it has left it, so
//! no signal can reach another process that was given the same id.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex, Once, OnceLock, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use super::observations::{Observations, RECENT};
use super::platform::{self, Child, Reading};
use super::{Exit, Limits, Overrun};
use crate::basics::error::{At, Result};
use crate::basics::units::Bytes;
use crate::running::scratch::DataFile;

const TICK: Duration = Duration::from_millis(10);
/// A smaller memory figure may be the runner's own, which a program inherits on Linux.
pub const TRUSTED_PEAK: Bytes = Bytes::mb(16);
/// Of a long standard error, this much of the start and of the end is kept.
const STDERR_KEPT: Bytes = Bytes::mb(8);

static LIVE: Mutex<Vec<Arc<Watched>>> = Mutex::new(Vec::new());
static PROGRAM_STARTED: Condvar = Condvar::new();
/// Work that Ctrl-C must not cut short holds this for reading, as a spawn does until it is listed.
static GATE: RwLock<()> = RwLock::new(());

/// A program on the list. Dropping this kills it.
pub struct Running(Arc<Watched>);

struct Watched {
    name: OsString,
    child: Child,
    stdout: Option<Arc<File>>,
    stderr: Option<Arc<File>>,
    started: Instant,
    last_busy: Arc<Mutex<Instant>>,
    /// When the other side of an interaction was last seen busy.
    partner_busy: OnceLock<Arc<Mutex<Instant>>>,
    observations: Mutex<Observations>,
}

/// Spawns a program and lists it. One without limits stays in the terminal's foreground.
pub fn start(
    command: Command,
    limits: Option<Limits>,
    stdout: Option<&DataFile>,
    stderr: Option<&DataFile>,
) -> Result<Running> {
    let name = command.get_program().to_owned();
    let spawn = || Child::spawn(command, limits.map(|limits| limits.time));
    watch(name, spawn, limits, stdout, stderr)
}

/// Lists the program that `spawn` starts.
pub fn watch(
    name: OsString,
    spawn: impl FnOnce() -> io::Result<Child>,
    limits: Option<Limits>,
    stdout: Option<&DataFile>,
    stderr: Option<&DataFile>,
) -> Result<Running> {
    static POLLING: Once = Once::new();
    POLLING.call_once(|| drop(thread::spawn(poll)));
    uninterrupted(|| {
        let child = spawn().at("run", Path::new(&name))?;
        let started = Instant::now();
        let watched = Arc::new(Watched {
            name,
            child,
            stdout: stdout.map(|data| Arc::clone(&data.file)),
            stderr: stderr.map(|data| Arc::clone(&data.file)),
            started,
            last_busy: Arc::new(Mutex::new(started)),
            partner_busy: OnceLock::new(),
            observations: Mutex::new(Observations::new(limits, Reading::default())),
        });
        LIVE.lock().unwrap().push(Arc::clone(&watched));
        PROGRAM_STARTED.notify_one();
        Ok(Running(watched))
    })
}

impl Running {
    /// From now on, neither of the two counts as idle while the other is busy.
    pub fn pair_with(&self, Self(partner): &Self) {
        self.0.partner_busy.get_or_init(|| Arc::clone(&partner.last_busy));
        partner.partner_busy.get_or_init(|| Arc::clone(&self.0.last_busy));
    }

    /// Waits for the program itself to end, then ends whatever it started. Call it once.
    pub fn wait(&self) -> Result<Exit> {
        let (watched, name) = (&self.0, Path::new(&self.0.name));
        watched.child.wait_for_end().at("wait for", name)?;
        LIVE.lock().unwrap().retain(|other| !Arc::ptr_eq(other, watched));
        let (status, time, peak) = watched.child.reap().at("wait for", name)?;
        let seen = watched.observations.lock().unwrap();
        let time = time.saturating_sub(seen.earlier);
        // A figure that matters must be the program's own, and not one inherited from the runner.
        let trusted_below =
            seen.limits.map_or(TRUSTED_PEAK, |limits| limits.memory.min(TRUSTED_PEAK));
        let peak = peak.filter(|&peak| peak < trusted_below || peak > platform::inherited_peak());
        let memory = peak.max(Some(seen.reading.peak)).filter(|peak| peak.0 > 0);
        // A short run can pass a limit and end between two looks.
        let overrun = seen.limits.and_then(|limits| match seen.overrun {
            Some(Overrun::Stack) => seen.overrun,
            _ if memory > Some(limits.memory) => Some(Overrun::Memory),
            _ if size(&watched.stdout) > limits.output => Some(Overrun::Output),
            None if time > limits.time => Some(Overrun::Time),
            overrun => overrun,
        });
        Ok(Exit { status, time, memory, overrun })
    }

    /// Gives a kept program the limits of its next run. False if it has been killed for passing one.
    pub(super) fn renew(&self, limits: Limits) -> bool {
        let mut seen = self.0.observations.lock().unwrap();
        if seen.overrun.is_none() {
            *seen = Observations::new(Some(limits), seen.reading);
        }
        seen.overrun.is_none()
    }

    /// The CPU time of a kept program's run, as of the last look.
    pub(super) fn time_so_far(&self) -> Duration {
        let seen = self.0.observations.lock().unwrap();
        seen.reading.time.saturating_sub(seen.earlier)
    }

    /// Says whether it was still on the list.
    pub fn kill(&self) -> bool {
        let live = LIVE.lock().unwrap();
        let is_listed = live.iter().any(|other| Arc::ptr_eq(other, &self.0));
        if is_listed {
            self.0.child.kill_tree();
        }
        is_listed
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.kill() {
            let _ = self.wait();
        }
    }
}

/// Calls `action` with the live programs. Until `action` returns, none starts and none gets a verdict.
pub fn freeze(action: &dyn Fn(&[&Child])) {
    without_spawns(|| {
        let live = LIVE.lock().unwrap();
        action(&live.iter().map(|watched| &watched.child).collect::<Vec<_>>());
    });
}

/// Holds Ctrl-C off during something short.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _gate = GATE.read();
    work()
}

pub fn without_spawns<T>(work: impl FnOnce() -> T) -> T {
    let _gate = GATE.write();
    work()
}

fn poll() {
    loop {
        drop(PROGRAM_STARTED.wait_while(LIVE.lock().unwrap(), |live| live.is_empty()));
        let before = Instant::now();
        thread::sleep(TICK);
        // A longer gap means that the runner was suspended or starved: not the programs' fault.
        let gap = before.elapsed().min(RECENT);
        let live = LIVE.lock().unwrap();
        for watched in live.iter().filter(|watched| watched.started < before) {
            watched.inspect(gap);
        }
    }
}

impl Watched {
    fn inspect(&self, gap: Duration) {
        let mut seen = self.observations.lock().unwrap();
        let (Some(limits), None) = (seen.limits, seen.overrun) else { return };
        self.trim_stderr();
        let reading = self.child.reading().unwrap_or(Reading { runnable: false, ..seen.reading });
        if reading.runnable || reading.time > seen.reading.time {
            *self.last_busy.lock().unwrap() = Instant::now();
        }
        let is_recent = |busy: &Arc<Mutex<Instant>>| busy.lock().unwrap().elapsed() <= RECENT;
        let partner_is_busy = self.partner_busy.get().is_some_and(is_recent);
        seen.add(reading, size(&self.stdout), gap, partner_is_busy);
        seen.overrun = seen.passed_limit(limits);
        if seen.overrun.is_some() {
            self.child.kill_tree();
        }
    }

    /// Frees the middle. Emptying the file instead could lose a panic that has just been written.
    fn trim_stderr(&self) {
        let whole_parts = size(&self.stderr).0 / STDERR_KEPT.0;
        if whole_parts > 2
            && let Some(file) = &self.stderr
        {
            platform::free_range(file, STDERR_KEPT, STDERR_KEPT * (whole_parts - 2));
        }
    }
}

fn size(file: &Option<Arc<File>>) -> Bytes {
    let metadata = file.as_ref().and_then(|file| file.metadata().ok());
    Bytes(metadata.map_or(0, |metadata| metadata.len()))
}
