//! macOS: figures come from libproc, and the linker sets the stack, since `RLIMIT_STACK` stops at
//! 64 MB. `TaskInfo` is `proc_taskinfo`, from XNU's `sys/proc_info.h`.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::ptr;
use std::time::Duration;

use super::Reading;
use crate::basics::units::Bytes;

pub type Microseconds = i32;
pub const WNOWAIT: c_int = 0x20;
pub const SIGBUS: c_int = 10;
pub const SIGSTOP: c_int = 17;
pub const SIGTSTP: c_int = 18;
pub const SIGCONT: c_int = 19;
pub const SIGCHLD: c_int = 20;
pub const MAX_RESIDENT_UNIT: Bytes = Bytes(1);
/// The system holds a new executable while it scans it, which looks like idling.
pub const IDLE_GRACE: Duration = Duration::from_secs(5);

const F_PUNCHHOLE: c_int = 99;
const PROC_PIDTASKINFO: c_int = 4;
/// The most that the linker allows on arm64.
const MAX_STACK: Bytes = Bytes::mb(512);

#[repr(C)]
#[derive(Default)]
struct TaskInfo {
    virtual_size: u64,
    resident_size: u64,
    total_user: u64,
    total_system: u64,
    thread_times: [u64; 2],
    policy_and_counters: [i32; 10],
    running_threads: i32,
    priority: i32,
}
const _: () = assert!(size_of::<TaskInfo>() == 96);

/// `fpunchhole_t`
#[repr(C)]
struct Hole {
    flags_and_reserved: [u32; 2],
    start: u64,
    length: u64,
}

unsafe extern "C" {
    fn proc_pidinfo(pid: c_int, flavor: c_int, arg: u64, info: *mut TaskInfo, size: c_int)
    -> c_int;
    fn sysctlbyname(
        name: *const c_char,
        old: *mut u64,
        size: *mut usize,
        new: *const u8,
        new_size: usize,
    ) -> c_int;
    fn fcntl(fd: c_int, command: c_int, ...) -> c_int;
}

pub fn prepare() {}

pub fn memory_file() -> Option<File> {
    None
}

pub fn stack_link_flag(_target: &str, size: Bytes) -> Option<String> {
    let size = size.min(MAX_STACK).0.next_multiple_of(Bytes::mb(1).0);
    Some(format!("-Wl,-stack_size,{size:#x}"))
}

/// Nothing here ends a program when the runner is killed outright.
pub struct Tether;

impl Tether {
    pub fn tie(_pid: c_int, _time: Duration) -> Option<Self> {
        None
    }
}

pub fn free_range(file: &File, start: Bytes, length: Bytes) {
    let hole = Hole { flags_and_reserved: [0; 2], start: start.0, length: length.0 };
    // SAFETY: `file` keeps the descriptor open, and this command reads one live `Hole`.
    unsafe { fcntl(file.as_raw_fd(), F_PUNCHHOLE, &raw const hole) };
}

pub fn forget_own_peak() {}

pub fn inherited_peak() -> Bytes {
    Bytes(0)
}

pub fn reading(pid: c_int) -> Option<Reading> {
    let (mut info, size) = (TaskInfo::default(), size_of::<TaskInfo>() as c_int);
    // Under Rosetta, `mach_timebase_info` gives Intel's ticks, but these times stay in Apple's.
    let (name, mut frequency, mut room) = (c"hw.tbfrequency", 0, size_of::<u64>());
    // SAFETY: the pointers are to live values of the declared layouts and sizes, or null for "no
    // new value".
    let known = unsafe {
        proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &mut info, size) == size
            && sysctlbyname(name.as_ptr(), &mut frequency, &mut room, ptr::null(), 0) == 0
    };
    known.then_some(Reading {
        time: super::from_ticks(info.total_user + info.total_system, frequency)?,
        peak: Bytes(info.resident_size),
        stack: Bytes(0),
        runnable: info.running_threads > 0,
    })
}

/// Only the process group is followed here.
pub fn descendants(_pid: c_int) -> Vec<c_int> {
    Vec::new()
}
