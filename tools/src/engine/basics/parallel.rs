//! Work on many threads, results in a stable order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Results are collected in batches: waking a thread for each would show on thousands of tiny cases.
const BATCH: Duration = Duration::from_millis(20);
const MAX_THREADS: usize = 256;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for `0..count`, and hands `take` the results in that order until it breaks.
pub fn in_order<R: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize) -> R + Sync,
    take: impl FnMut(usize, R) -> ControlFlow<()>,
) {
    in_order_while(jobs.min(count), |index| index < count, work, take);
}

/// The same for 0, 1, 2 and so on, as long as the next one is `wanted`.
pub fn in_order_while<R: Send>(
    jobs: usize,
    wanted: impl Fn(usize) -> bool + Sync,
    work: impl Fn(usize) -> R + Sync,
    mut take: impl FnMut(usize, R) -> ControlFlow<()>,
) {
    const STOPPED: usize = usize::MAX;
    let next = AtomicUsize::new(0);
    let results = Mutex::new(HashMap::new());
    let claim =
        || next.fetch_update(Relaxed, Relaxed, |i| (i != STOPPED && wanted(i)).then(|| i + 1));
    // Nothing is sent: the channel closes when the last worker ends.
    let (working, workers) = mpsc::channel::<()>();
    thread::scope(|scope| {
        for working in vec![working; jobs.min(MAX_THREADS)] {
            scope.spawn(|| {
                while let Ok(index) = claim() {
                    let result = work(index);
                    results.lock().unwrap().insert(index, result);
                }
                drop(working);
            });
        }
        let ready = |index| results.lock().unwrap().remove(&index);
        let mut taken = 0;
        let mut finished = false;
        while !finished {
            finished = workers.recv_timeout(BATCH) == Err(RecvTimeoutError::Disconnected);
            while let Some(result) = ready(taken) {
                if take(taken, result).is_break() {
                    return next.store(STOPPED, Relaxed);
                }
                taken += 1;
            }
        }
    });
}
