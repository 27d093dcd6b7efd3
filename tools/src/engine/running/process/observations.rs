//! What the watchdog has seen of one program, and which limit that passes.

use std::time::Duration;

use super::platform::{self, Reading};
use super::{Limits, Overrun};
use crate::basics::units::Bytes;

/// How long a sign of life lasts: CPU clocks advance in steps of up to 16 ms.
pub const RECENT: Duration = Duration::from_millis(50);
/// A program may pass its memory limit by this much before it is killed. Where the stack is as
/// big as the limit, that lets endless recursion end as a stack overflow every time.
const MEMORY_SLACK: Bytes = Bytes::mb(16);

#[derive(Default)]
pub struct Observations {
    pub limits: Option<Limits>,
    pub reading: Reading,
    pub overrun: Option<Overrun>,
    /// The CPU time of a kept program's earlier runs, which does not count against this one.
    pub earlier: Duration,
    age: Duration,
    /// The time between looks that ended with the program asleep, and the CPU time within that.
    /// Their difference is its idle time, however short each sleep was.
    asleep: Duration,
    worked_meanwhile: Duration,
    printed: Bytes,
    /// The CPU time at which the output last grew.
    printed_at: Duration,
}

impl Observations {
    /// Of a run that starts after the program was seen like this.
    pub fn new(limits: Option<Limits>, reading: Reading) -> Self {
        Self { limits, reading, earlier: reading.time, ..Self::default() }
    }

    /// Takes in one look, `gap` after the one before. Waiting for a busy partner is not idling.
    pub fn add(&mut self, reading: Reading, printed: Bytes, gap: Duration, partner_is_busy: bool) {
        self.age += gap;
        if !reading.runnable && !partner_is_busy {
            self.asleep += gap;
            self.worked_meanwhile += reading.time.saturating_sub(self.reading.time);
        }
        if printed > self.printed {
            (self.printed, self.printed_at) = (printed, reading.time);
        }
        self.reading = Reading { peak: reading.peak.max(self.reading.peak), ..reading };
    }

    pub fn passed_limit(&self, limits: Limits) -> Option<Overrun> {
        let Reading { time, peak, stack, .. } = self.reading;
        let idle = self.asleep.saturating_sub(self.worked_meanwhile);
        // The last resort, for a program that always seems about to run and never does.
        let is_stalled = self.age > limits.time * 30 + Duration::from_secs(60);
        if peak > limits.memory + MEMORY_SLACK {
            Some(if stack * 2 > peak { Overrun::Stack } else { Overrun::Memory })
        } else if self.printed > limits.output {
            Some(Overrun::Output)
        } else if time > self.earlier + limits.time {
            let printing = self.printed.0 > 0 && time <= self.printed_at + RECENT;
            Some(if printing { Overrun::TimeWhilePrinting } else { Overrun::Time })
        } else if idle > limits.time + platform::IDLE_GRACE || is_stalled {
            Some(Overrun::Idle)
        } else {
            None
        }
    }
}
