//! Linux: figures come from `/proc`, and programs inherit their stack limit from the runner.

use std::ffi::{c_char, c_int, c_long, c_uint};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, ptr};

use super::Reading;
use crate::basics::units::Bytes;

pub type Microseconds = c_long;
pub const WNOWAIT: c_int = 0x100_0000;
pub const SIGBUS: c_int = 7;
pub const SIGCHLD: c_int = 17;
pub const SIGCONT: c_int = 18;
pub const SIGSTOP: c_int = 19;
pub const SIGTSTP: c_int = 20;
pub const MAX_RESIDENT_UNIT: Bytes = Bytes::kb(1);
pub const IDLE_GRACE: Duration = Duration::from_secs(1);

const F_SETFL: c_int = 4;
const F_SETOWN: c_int = 8;
const F_SETSIG: c_int = 10;
const O_ASYNC: c_int = 0o20000;
const SIGKILL: c_int = 9;
/// `FALLOC_FL_PUNCH_HOLE` and `FALLOC_FL_KEEP_SIZE`
const PUNCH_HOLE: c_int = 3;
const MFD_CLOEXEC: c_uint = 1;
const MADV_DONTNEED: c_int = 4;
const RLIMIT_CPU: c_int = 0;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
/// The memory limit binds first, as on most judges.
const STACK: Bytes = Bytes::mb(1024);
/// The unit of times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: u64,
    hard: u64,
}

unsafe extern "C" {
    #[cfg_attr(target_env = "gnu", link_name = "prlimit64")]
    fn prlimit(pid: c_int, resource: c_int, new: *const Rlimit, old: *mut Rlimit) -> c_int;
    #[cfg_attr(target_env = "gnu", link_name = "fallocate64")]
    safe fn fallocate(fd: c_int, mode: c_int, start: u64, length: u64) -> c_int;
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    fn fcntl(fd: c_int, command: c_int, ...) -> c_int;
    fn madvise(start: usize, length: usize, advice: c_int) -> c_int;
    #[cfg(target_env = "gnu")]
    safe fn malloc_trim(keep: usize) -> c_int;
}

/// Sets a limit of process `pid` (0 is the runner), or gets as near as its hard limit allows.
fn set_limit(pid: c_int, resource: c_int, value: u64) {
    let mut limit = Rlimit { soft: value, hard: value };
    // SAFETY: each pointer is null, which the call allows, or to a live `Rlimit`.
    unsafe {
        if prlimit(pid, resource, &limit, ptr::null_mut()) != 0
            && prlimit(pid, resource, ptr::null(), &mut limit) == 0
        {
            limit.soft = limit.hard;
            prlimit(pid, resource, &limit, ptr::null_mut());
        }
    }
}

pub fn prepare() {
    set_limit(0, RLIMIT_STACK, STACK.0);
    set_limit(0, RLIMIT_CORE, 0);
    drop_cargos_library_folders();
}

/// `cargo judge` adds folders that the loader would search in vain at every spawn.
fn drop_cargos_library_folders() {
    let (Some(folders), Ok(runner)) = (env::var_os("LD_LIBRARY_PATH"), env::current_exe()) else {
        return;
    };
    let is_cargos = |folder: &PathBuf| {
        runner
            .parent()
            .is_some_and(|target| folder.starts_with(target) && target.join("deps").is_dir())
            || folder.iter().any(|part| part == "rustlib" || part == ".rustup")
    };
    if let Ok(others) =
        env::join_paths(env::split_paths(&folders).filter(|folder| !is_cargos(folder)))
    {
        // SAFETY: no other thread exists yet.
        unsafe { env::set_var("LD_LIBRARY_PATH", others) };
    }
}

pub fn stack_link_flag(_target: &str, _size: Bytes) -> Option<String> {
    None
}

/// Has the kernel end a program's group even if the runner is killed outright.
///
/// It is a pipe that only the runner holds. When either end closes, the other's owner gets SIGKILL.
/// `PR_SET_PDEATHSIG` would do as much, but needs a fork, which slows every spawn.
pub struct Tether {
    _ends: (PipeReader, PipeWriter),
}

impl Tether {
    pub fn tie(pid: c_int, time: Duration) -> Option<Self> {
        set_limit(pid, RLIMIT_CPU, time.as_secs() * 2 + 5); // for children that leave the group
        let ends = io::pipe().ok()?;
        for end in [ends.0.as_raw_fd(), ends.1.as_raw_fd()] {
            for (command, value) in [(F_SETOWN, -pid), (F_SETSIG, SIGKILL), (F_SETFL, O_ASYNC)] {
                // SAFETY: `ends` keeps the descriptor open, and each of these commands takes an int.
                unsafe { fcntl(end, command, value) };
            }
        }
        Some(Self { _ends: ends })
    }
}

/// A file with no name, held in memory. It is made several times as quickly as one on a disk.
pub fn memory_file() -> Option<File> {
    // SAFETY: the name ends in a NUL.
    let descriptor = unsafe { memfd_create(c"judge".as_ptr(), MFD_CLOEXEC) };
    // SAFETY: the descriptor is new, so nothing else owns it.
    (descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) })
}

pub fn free_range(file: &File, start: Bytes, length: Bytes) {
    fallocate(file.as_raw_fd(), PUNCH_HOLE, start.0, length.0);
}

/// A child's `ru_maxrss` starts at the runner's own peak, so bring that down before judging:
/// give back the free heap and the code that only start-up needed, then reset the peak.
pub fn forget_own_peak() {
    #[cfg(target_env = "gnu")]
    malloc_trim(0);
    let maps = read_lossy("/proc/self/maps").unwrap_or_default();
    for code in maps.lines().filter(|line| line.contains(" r-xp ") && line.contains(" /")) {
        let mut bounds =
            code.split([' ', '-']).map_while(|hex| usize::from_str_radix(hex, 16).ok());
        if let (Some(start), Some(end)) = (bounds.next(), bounds.next()) {
            // SAFETY: these pages are unchanged copies of a file, and are read again when needed.
            unsafe { madvise(start, end - start, MADV_DONTNEED) };
        }
    }
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The most that a child's figure can owe to the runner. The kernel's counters are a little loose.
pub fn inherited_peak() -> Bytes {
    let own = read_lossy("/proc/self/status").and_then(|status| status_size(&status, "VmHWM:"));
    Bytes(own.unwrap_or_default().0 + Bytes::kb(512).0)
}

pub fn reading(pid: c_int) -> Option<Reading> {
    let status = read_lossy(&format!("/proc/{pid}/status"))?;
    let stat = Stat::read(&format!("/proc/{pid}"))?;
    let threads = || fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let runnable = |thread: fs::DirEntry| Some(Stat::read(thread.path().to_str()?)?.runnable);
    Some(Reading {
        time: stat.time,
        peak: status_size(&status, "VmHWM:")?,
        stack: status_size(&status, "VmStk:").unwrap_or_default(),
        runnable: stat.runnable || threads().any(|thread| runnable(thread) == Some(true)),
    })
}

/// Finds even those that have left the process group.
pub fn descendants(pid: c_int) -> Vec<c_int> {
    let with_parent = |entry: fs::DirEntry| {
        let pid: c_int = entry.file_name().to_str()?.parse().ok()?;
        Some((pid, Stat::read(&format!("/proc/{pid}"))?.parent))
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<_> = entries.filter_map(with_parent).collect();
    let mut family = vec![pid];
    while let Some(index) = others.iter().position(|(_, parent)| family.contains(parent)) {
        family.push(others.swap_remove(index).0);
    }
    family.split_off(1)
}

/// A program's name is cut at 15 bytes, even within a character, so this need not be UTF-8.
fn read_lossy(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

fn status_size(status: &str, key: &str) -> Option<Bytes> {
    let value = status.lines().find_map(|line| line.strip_prefix(key))?;
    Some(Bytes::kb(value.split_whitespace().next()?.parse().ok()?))
}

struct Stat {
    runnable: bool,
    parent: c_int,
    time: Duration,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let text = read_lossy(&format!("{folder}/stat"))?;
        // proc(5) numbers these from 3. The name before them may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let own_and_reaped_children = fields.get(11..15)?.iter();
        let ticks: u32 = own_and_reaped_children.flat_map(|n| n.parse::<u32>()).sum();
        Some(Self {
            runnable: matches!(fields[0], "R" | "D"),
            parent: fields[1].parse().ok()?,
            time: CLOCK_TICK * ticks,
        })
    }
}
