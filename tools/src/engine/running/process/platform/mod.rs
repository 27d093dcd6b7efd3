//! Everything that differs between systems, and all the `unsafe`.
//!
//! Each platform gives the names below. A `Child` is spawned, then read or killed from any
//! thread, then waited for, and reaped last of all.
#![allow(unsafe_code)]

#[cfg(unix)]
mod fork_server;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

use crate::basics::units::Bytes;

#[cfg(unix)]
use unix as native;
#[cfg(windows)]
use windows as native;

#[cfg(unix)]
pub use fork_server::ForkServer;
pub use native::{
    Child, IDLE_GRACE, RawInput, crash_meaning, detach, enable_colour, file_identity,
    forget_own_peak, free_range, inherited_peak, memory_file, prepare, stack_link_flag,
};

/// Holds the runner still while it calls back with the live programs, for Ctrl-C and Ctrl-Z.
pub type Freeze = fn(&dyn Fn(&[&Child]));

/// A look at a running program.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// CPU time so far.
    pub time: Duration,
    pub peak: Bytes,
    /// The main thread's stack, or zero where the system does not tell.
    pub stack: Bytes,
    /// It is running, or only waits for a core or the disk.
    pub runnable: bool,
}

/// No judge sets these, and a backtrace makes a 2 MB panic read as over 40 MB.
const UNWANTED_VARIABLES: [&str; 3] = ["RUST_BACKTRACE", "RUST_LIB_BACKTRACE", "RUST_MIN_STACK"];

/// macOS counts CPU time in the ticks of a clock with this many a second.
#[cfg(any(target_os = "macos", test))]
fn from_ticks(ticks: u64, frequency: u64) -> Option<Duration> {
    let nanoseconds = (u128::from(ticks) * 1_000_000_000).checked_div(frequency.into())?;
    Some(Duration::from_nanos(nanoseconds.try_into().ok()?))
}

#[test]
fn ticks_are_read_by_the_clocks_own_frequency() {
    let second = Some(Duration::from_secs(1));
    assert_eq!(from_ticks(24_000_000, 24_000_000), second, "Apple silicon, also under Rosetta");
    assert_eq!(from_ticks(1_000_000_000, 1_000_000_000), second, "Intel");
    assert_eq!(from_ticks(1, 0), None);
}
