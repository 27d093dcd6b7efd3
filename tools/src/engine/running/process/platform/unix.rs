//! What Linux and macOS share: process groups, signals, resource usage and the terminal.

use std::ffi::{OsStr, c_int, c_long, c_void};
use std::fs::Metadata;
use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[cfg(target_os = "linux")]
use super::linux as os;
#[cfg(target_os = "macos")]
use super::macos as os;
use super::{ForkServer, Freeze, Reading, UNWANTED_VARIABLES};
use crate::basics::units::Bytes;
pub use os::{
    IDLE_GRACE, forget_own_peak, free_range, inherited_peak, memory_file, stack_link_flag,
};

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const P_PID: c_int = 1;
const WEXITED: c_int = 4;
/// `CLD_EXITED`, `CLD_KILLED` and `CLD_DUMPED`
const CLD_ENDED: [c_int; 3] = [1, 2, 3];
const TCSANOW: c_int = 0;

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    microseconds: os::Microseconds,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    max_resident: c_long,
    rest: [c_long; 13],
}

#[repr(C)]
#[derive(Default)]
struct Siginfo {
    signal_and_error: [c_int; 2],
    code: c_int,
    rest: [u64; 16],
}

/// Room for a `termios` (72 bytes at most), whose fields only libc touches.
type Opaque = [u64; 16];

unsafe extern "C" {
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn write(fd: c_int, bytes: *const c_void, count: usize) -> isize;
    fn waitid(kind: c_int, id: u32, info: *mut Siginfo, options: c_int) -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Rusage) -> c_int;
    fn tcgetattr(fd: c_int, termios: *mut Opaque) -> c_int;
    fn tcsetattr(fd: c_int, when: c_int, termios: *const Opaque) -> c_int;
    fn cfmakeraw(termios: *mut Opaque);
}

/// The terminal's own settings, while a `RawInput` has replaced them.
static COOKED: Mutex<Option<Opaque>> = Mutex::new(None);
static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn forward_signal(number: c_int) {
    let byte = number as u8;
    // SAFETY: `write` may be called from a signal handler, and it reads one byte that lives.
    unsafe { write(SIGNAL_PIPE.load(SeqCst), (&raw const byte).cast(), 1) };
}

/// Sets up what programs inherit, and has them end or pause with the runner.
pub fn prepare(freeze: Freeze) {
    for name in UNWANTED_VARIABLES {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::remove_var(name) };
    }
    os::prepare();
    // SAFETY: the default action is valid for every signal. A parent may have left this one
    // ignored, and then no program could be waited for.
    unsafe { signal(os::SIGCHLD, SIG_DFL) };
    let Ok((mut reader, writer)) = io::pipe() else { return };
    SIGNAL_PIPE.store(writer.into_raw_fd(), SeqCst);
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, os::SIGTSTP] {
        let handler: extern "C" fn(c_int) = forward_signal;
        // SAFETY: the handler has the right type and only calls `write`.
        unsafe {
            if signal(number, handler as usize) == SIG_IGN && number != SIGINT {
                signal(number, SIG_IGN); // as under nohup
            }
        }
    }
    std::thread::spawn(move || {
        let mut number = [0];
        while reader.read_exact(&mut number).is_ok() {
            match c_int::from(number[0]) {
                os::SIGTSTP => freeze(&pause),
                number => freeze(&|children| end(children, number)),
            }
        }
    });
}

/// Left running, a program would have nobody to hold it to its limits.
fn pause(children: &[&Child]) {
    children.iter().for_each(|child| child.signal_tree(os::SIGSTOP));
    raise(os::SIGSTOP);
    children.iter().for_each(|child| child.signal_tree(os::SIGCONT));
}

fn end(children: &[&Child], number: c_int) {
    children.iter().for_each(|child| child.kill_tree());
    restore_terminal();
    // SAFETY: the default action is valid for every signal.
    unsafe { signal(number, SIG_DFL) };
    raise(number);
    std::process::exit(128 + number); // a container's first process is immune
}

/// Keeps the terminal's Ctrl-C from reaching a program and those it starts.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

pub struct Child {
    pid: c_int,
    _tether: Option<os::Tether>,
    /// The parent of a fork. Only a parent can wait for a process.
    server: Option<Arc<ForkServer>>,
}

impl Child {
    /// A program with a `time` limit is detached.
    pub fn spawn(mut command: Command, time: Option<Duration>) -> io::Result<Self> {
        if time.is_some() {
            detach(&mut command);
        }
        let pid = command.spawn()?.id() as c_int;
        Ok(Self { pid, _tether: time.and_then(|time| os::Tether::tie(pid, time)), server: None })
    }

    pub fn fork(server: Arc<ForkServer>, request: &[&OsStr], time: Duration) -> io::Result<Self> {
        let pid = server.fork(request)? as c_int;
        Ok(Self { pid, _tether: os::Tether::tie(pid, time), server: Some(server) })
    }

    pub fn reading(&self) -> Option<Reading> {
        os::reading(self.pid)
    }

    pub fn kill_tree(&self) {
        self.signal_tree(SIGKILL);
    }

    fn signal_tree(&self, signal: c_int) {
        let descendants = os::descendants(self.pid);
        for target in [-self.pid, self.pid].into_iter().chain(descendants) {
            kill(target, signal);
        }
    }

    pub fn wait_for_end(&self) -> io::Result<()> {
        if let Some(server) = &self.server {
            return server.wait();
        }
        let mut info = Siginfo::default();
        loop {
            // SAFETY: `info` starts as a `siginfo_t` does, and is larger.
            retry(|| unsafe { waitid(P_PID, self.pid as u32, &mut info, WEXITED | os::WNOWAIT) })?;
            if CLD_ENDED.contains(&info.code) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(10)); // macOS reports a stopped child too
        }
    }

    /// Ends what the program left behind, and gives its status, CPU time and peak memory.
    pub fn reap(&self) -> io::Result<(ExitStatus, Duration, Option<Bytes>)> {
        kill(-self.pid, SIGKILL);
        if let Some(server) = &self.server {
            let [status, microseconds, max_resident] = server.reap()?;
            let time = Duration::from_micros(microseconds as u64);
            let peak = os::MAX_RESIDENT_UNIT * max_resident as u64;
            return Ok((ExitStatus::from_raw(status as c_int), time, Some(peak)));
        }
        let (mut status, mut usage) = (0, Rusage::default());
        // SAFETY: both pointers are to live values of the declared layout.
        retry(|| unsafe { wait4(self.pid, &mut status, 0, &mut usage) })?;
        let duration = |time: Timeval| {
            Duration::from_secs(time.seconds as u64)
                + Duration::from_micros(time.microseconds as u64)
        };
        let time = duration(usage.user) + duration(usage.system);
        let peak = Bytes(usage.max_resident as u64 * os::MAX_RESIDENT_UNIT.0);
        Ok((ExitStatus::from_raw(status), time, Some(peak)))
    }
}

fn retry(mut call: impl FnMut() -> c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// What it means when the system, rather than the program, chose this status.
pub fn crash_meaning(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    let meaning = match number {
        4 => "SIGILL: an illegal instruction, such as reaching `unreachable_unchecked`",
        5 => "SIGTRAP: a trap, such as reaching `unreachable_unchecked`",
        6 => "SIGABRT: the program aborted",
        8 => "SIGFPE: an arithmetic fault, such as a division by zero",
        SIGKILL => "SIGKILL: killed from outside, often because the machine ran out of memory",
        11 => "SIGSEGV: an invalid memory access, from `unsafe` code or a stack overflow",
        13 => "SIGPIPE: it wrote to a closed pipe",
        os::SIGBUS => "SIGBUS: an invalid memory access, from `unsafe` code or a stack overflow",
        _ => return Some(format!("ended by signal {number}")),
    };
    Some(format!("ended by signal {number}, {meaning}"))
}

pub fn enable_colour() -> bool {
    true
}

/// While this lives, the terminal hands over each byte as it comes, without echo.
pub struct RawInput(());

impl RawInput {
    pub fn enter() -> io::Result<Self> {
        let mut saved = Opaque::default();
        // SAFETY: `saved` is larger than a `termios`.
        retry(|| unsafe { tcgetattr(0, &mut saved) })?;
        *COOKED.lock().unwrap() = Some(saved);
        let mut raw = saved;
        // SAFETY: `raw` holds the `termios` that was just read.
        retry(|| unsafe {
            cfmakeraw(&mut raw);
            tcsetattr(0, TCSANOW, &raw)
        })?;
        Ok(Self(()))
    }
}

impl Drop for RawInput {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    if let Some(cooked) = COOKED.lock().unwrap().take() {
        // SAFETY: this is the `termios` that `RawInput::enter` read.
        unsafe { tcsetattr(0, TCSANOW, &cooked) };
    }
}

/// Differs between two files of the same size and time, as when one is renamed over the other.
pub fn file_identity(file: &Metadata) -> [u64; 2] {
    [file.ino(), file.ctime_nsec() as u64]
}
