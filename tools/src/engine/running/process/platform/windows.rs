//! Windows: each program runs in a job object, which holds its whole tree and dies with the runner.

use std::ffi::c_void;
use std::fs::{File, Metadata};
use std::os::windows::fs::MetadataExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{io, ptr};

use super::{Freeze, Reading, UNWANTED_VARIABLES};
use crate::basics::units::Bytes;

pub const IDLE_GRACE: Duration = Duration::from_secs(1);

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const JOB_OBJECT_EXTENDED_LIMIT_INFORMATION: i32 = 9;
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
const FSCTL_SET_SPARSE: u32 = 0x9_00C4;
const FSCTL_SET_ZERO_DATA: u32 = 0x9_80C8;
const INFINITE: u32 = u32::MAX;
const WAIT_OBJECT_0: u32 = 0;
const ENABLE_PROCESSED_INPUT: u32 = 0x1;
const ENABLE_LINE_INPUT: u32 = 0x2;
const ENABLE_ECHO_INPUT: u32 = 0x4;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;

type Bool = i32;
/// Tenths of a microsecond. The system's struct is two halves of this, low one first.
type FileTime = u64;

/// `JOBOBJECT_BASIC_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct BasicLimits {
    time_limits: [i64; 2],
    flags: u32,
    working_set_sizes: [usize; 2],
    active_process_limit: u32,
    affinity: usize,
    classes: [u32; 2],
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct JobLimits {
    basic: BasicLimits,
    io_counters: [u64; 6],
    memory_limits_and_peaks: [usize; 4],
}

/// `PROCESS_MEMORY_COUNTERS`
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size: u32,
    page_faults: u32,
    peak_working_set: usize,
    rest: [usize; 7],
}

#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<JobLimits>() == 144 && size_of::<MemoryCounters>() == 72);

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> RawHandle;
    fn SetInformationJobObject(job: RawHandle, class: i32, info: &JobLimits, size: u32) -> Bool;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> Bool;
    fn TerminateJobObject(job: RawHandle, status: u32) -> Bool;
    fn WaitForSingleObject(object: RawHandle, milliseconds: u32) -> u32;
    fn GetExitCodeProcess(process: RawHandle, status: &mut u32) -> Bool;
    fn GetProcessTimes(
        process: RawHandle,
        creation: &mut FileTime,
        exit: &mut FileTime,
        kernel: &mut FileTime,
        user: &mut FileTime,
    ) -> Bool;
    safe fn GetSystemTimes(idle: &mut FileTime, kernel: &mut FileTime, user: &mut FileTime)
    -> Bool;
    fn K32GetProcessMemoryInfo(process: RawHandle, info: &mut MemoryCounters, size: u32) -> Bool;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> Bool, add: Bool) -> Bool;
    fn DeviceIoControl(
        file: RawHandle,
        code: u32,
        input: *const u64,
        input_size: u32,
        output: *mut c_void,
        output_size: u32,
        returned: &mut u32,
        overlapped: *mut c_void,
    ) -> Bool;
    fn GetConsoleMode(console: RawHandle, mode: &mut u32) -> Bool;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> Bool;
}

// `ResumeThread` needs a handle that stable Rust does not give out. This long-standing export
// takes the process's instead.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

fn check(succeeded: Bool) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

static FREEZE: OnceLock<Freeze> = OnceLock::new();

/// Runs on a thread of its own.
extern "system" fn handle_interrupt(_event: u32) -> Bool {
    if let Some(freeze) = FREEZE.get() {
        freeze(&|children| {
            children.iter().for_each(|child| child.kill_tree());
            std::process::exit(STATUS_CONTROL_C_EXIT as i32);
        });
    }
    0
}

/// Sets up what programs inherit, and has them end with the runner.
pub fn prepare(freeze: Freeze) {
    for name in UNWANTED_VARIABLES {
        // SAFETY: on Windows this is always sound.
        unsafe { std::env::remove_var(name) };
    }
    FREEZE.get_or_init(|| freeze);
    SetConsoleCtrlHandler(handle_interrupt, 1);
}

pub fn memory_file() -> Option<File> {
    None
}

/// The stack is only reserved: pages count once they are touched.
pub fn stack_link_flag(target: &str, size: Bytes) -> Option<String> {
    let flag = if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
    Some(format!("{flag}{}", size.min(Bytes::mb(1024)).0))
}

pub fn free_range(file: &File, start: Bytes, length: Bytes) {
    let (file, range, none) =
        (file.as_raw_handle(), [start.0, (start + length).0], ptr::null_mut());
    // SAFETY: the caller keeps the handle open, `range` is a `FILE_ZERO_DATA_INFORMATION` of 16
    // bytes, and each null comes with a size of 0.
    unsafe {
        DeviceIoControl(file, FSCTL_SET_SPARSE, ptr::null(), 0, none, 0, &mut 0, none);
        DeviceIoControl(file, FSCTL_SET_ZERO_DATA, range.as_ptr(), 16, none, 0, &mut 0, none);
    }
}

/// Differs between most files of the same size and time, as when one is renamed over the other.
pub fn file_identity(file: &Metadata) -> [u64; 2] {
    [file.creation_time(), file.file_attributes().into()]
}

pub fn forget_own_peak() {}

pub fn inherited_peak() -> Bytes {
    Bytes(0)
}

/// Keeps the console's Ctrl-C from reaching a program and those it starts.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub struct Child {
    process: OwnedHandle,
    job: OwnedHandle,
    load: Mutex<Load>,
}

/// A thread's state is costly to ask for. While no core idles, assume that it waits for one.
#[derive(Default)]
struct Load {
    idle: FileTime,
    total: FileTime,
    saturated: bool,
}

impl Load {
    fn is_saturated(&mut self) -> bool {
        let (mut idle, mut kernel_and_idle, mut user) = (0, 0, 0);
        GetSystemTimes(&mut idle, &mut kernel_and_idle, &mut user);
        // These clocks move in steps of 16 ms, and between two steps there is no news.
        let total = kernel_and_idle + user;
        if total != self.total {
            *self = Self { idle, total, saturated: idle == self.idle };
        }
        self.saturated
    }
}

impl Child {
    /// A program with a `time` limit is detached.
    pub fn spawn(mut command: Command, time: Option<Duration>) -> io::Result<Self> {
        let job = new_job()?;
        // It starts suspended, so that it cannot start another before it is in the job.
        let group = if time.is_some() { CREATE_NEW_PROCESS_GROUP } else { 0 };
        let mut child = command.creation_flags(CREATE_SUSPENDED | group).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: `job` and `child` keep both handles open.
        let started = unsafe {
            check(AssignProcessToJobObject(job.as_raw_handle(), process)).and_then(|()| {
                match NtResumeProcess(process) {
                    0.. => Ok(()),
                    status => {
                        Err(io::Error::other(format!("it could not be resumed ({status:#X})")))
                    }
                }
            })
        };
        if let Err(error) = started {
            let _ = child.kill();
            return Err(error);
        }
        Ok(Self { process: child.into(), job, load: Mutex::default() })
    }

    pub fn reading(&self) -> Option<Reading> {
        let runnable = self.load.lock().unwrap().is_saturated();
        Some(Reading { time: self.time().ok()?, peak: self.peak()?, stack: Bytes(0), runnable })
    }

    pub fn kill_tree(&self) {
        // SAFETY: `self` keeps the handle open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    pub fn wait_for_end(&self) -> io::Result<()> {
        // SAFETY: `self` keeps the handle open.
        let outcome = unsafe { WaitForSingleObject(self.process.as_raw_handle(), INFINITE) };
        check((outcome == WAIT_OBJECT_0).into())
    }

    /// Ends what the program left behind, and gives its status, CPU time and peak memory.
    pub fn reap(&self) -> io::Result<(ExitStatus, Duration, Option<Bytes>)> {
        let mut status = 0;
        // SAFETY: `self` keeps the handle open.
        check(unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut status) })?;
        self.kill_tree();
        Ok((ExitStatus::from_raw(status), self.time()?, self.peak()))
    }

    fn time(&self) -> io::Result<Duration> {
        let (process, mut kernel, mut user) = (self.process.as_raw_handle(), 0, 0);
        // SAFETY: `self` keeps the handle open.
        check(unsafe { GetProcessTimes(process, &mut 0, &mut 0, &mut kernel, &mut user) })?;
        Ok(Duration::from_micros((kernel + user) / 10))
    }

    fn peak(&self) -> Option<Bytes> {
        let size = size_of::<MemoryCounters>() as u32;
        let mut info = MemoryCounters { size, ..Default::default() };
        // SAFETY: `self` keeps the handle open, and `size` is that of `info`.
        let known =
            unsafe { K32GetProcessMemoryInfo(self.process.as_raw_handle(), &mut info, size) };
        (known != 0).then_some(Bytes(info.peak_working_set as u64))
    }
}

/// A job that dies with its last handle, and shows no dialog after a crash.
fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JobLimits::default();
    limits.basic.flags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, size_of::<JobLimits>() as u32);
    // SAFETY: null asks for the defaults; the handle is checked, and then has this one owner;
    // `class` and `size` describe `limits`.
    unsafe {
        let handle = CreateJobObjectW(ptr::null(), ptr::null());
        check((!handle.is_null()).into())?;
        let job = OwnedHandle::from_raw_handle(handle);
        check(SetInformationJobObject(handle, class, &limits, size))?;
        Ok(job)
    }
}

/// What it means when the system, rather than the program, chose this status.
pub fn crash_meaning(status: ExitStatus) -> Option<String> {
    let code = status.code()? as u32;
    let meaning = match code {
        0xC000_0005 => "an invalid memory access, from `unsafe` code",
        0xC000_001D => "an illegal instruction, such as reaching `unreachable_unchecked`",
        0xC000_0094 => "a division by zero",
        0xC000_00FD => "a stack overflow",
        0xC000_0409 => "the program aborted",
        _ => return None,
    };
    Some(format!("ended by exception {code:#X}: {meaning}"))
}

/// Changes a console's mode and gives the old one.
fn change_mode(console: RawHandle, change: impl Fn(u32) -> u32) -> io::Result<u32> {
    let mut mode = 0;
    // SAFETY: callers pass a standard handle, and both calls fail cleanly if it is no console.
    unsafe {
        check(GetConsoleMode(console, &mut mode))?;
        check(SetConsoleMode(console, change(mode)))?;
    }
    Ok(mode)
}

/// Korean needs no such step: std writes UTF-16 to a console, whatever its code page.
pub fn enable_colour() -> bool {
    let enable = |console| change_mode(console, |mode| mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    enable(io::stdout().as_raw_handle()).is_ok() | enable(io::stderr().as_raw_handle()).is_ok()
}

/// While this lives, the console hands over each key as it comes, without echo.
pub struct RawInput(u32);

impl RawInput {
    pub fn enter() -> io::Result<Self> {
        let cooked = ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT;
        change_mode(io::stdin().as_raw_handle(), |mode| mode & !cooked).map(Self)
    }
}

impl Drop for RawInput {
    fn drop(&mut self) {
        let _ = change_mode(io::stdin().as_raw_handle(), |_| self.0);
    }
}
