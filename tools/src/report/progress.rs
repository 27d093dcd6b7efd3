//! One line on a terminal's standard error that says what a long run is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::judging::building;
use engine::basics::text;

/// A run shorter than this shows no progress at all.
const PERIOD: Duration = Duration::from_millis(250);
const COLUMNS: usize = 75;

static STATE: Mutex<State> = Mutex::new(State { text: String::new(), drawn: 0 });

pub struct State {
    text: String,
    /// How many columns are on the screen.
    drawn: usize,
}

/// The line shows for as long as this lives.
pub struct Progress {
    _stop_on_drop: Sender<()>,
}

impl Progress {
    pub fn start(text: &str) -> Self {
        let (sender, stop) = mpsc::channel();
        if io::stderr().is_terminal() {
            thread::spawn(move || {
                while stop.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                    let mut state = hide();
                    let line = text::clip(&text::visible(words(&state)), COLUMNS);
                    let _ = io::stderr().write_all(line.as_bytes());
                    state.drawn = text::width(&line);
                }
            });
        }
        let progress = Self { _stop_on_drop: sender };
        progress.set(text.into());
        progress
    }

    pub fn set(&self, text: String) {
        STATE.lock().unwrap().text = text;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        hide().text.clear();
    }
}

/// Whatever the run is doing, a build is what the user waits for.
fn words(state: &State) -> String {
    match &building::names()[..] {
        [] => state.text.clone(),
        names => format!("building {}", names.join(", ")),
    }
}

/// Erases the line, and keeps it away while the result lives.
pub fn hide() -> MutexGuard<'static, State> {
    let mut state = STATE.lock().unwrap();
    if state.drawn > 0 {
        let eraser = format!("\r{}\r", " ".repeat(std::mem::take(&mut state.drawn)));
        let _ = io::stderr().write_all(eraser.as_bytes());
    }
    state
}
