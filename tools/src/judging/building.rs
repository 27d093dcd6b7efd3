//! Which programs are being built right now. A search builds each one when it first needs it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

static STATE: Mutex<State> =
    Mutex::new(State { names: Vec::new(), since: None, earlier: Duration::ZERO });

struct State {
    names: Vec<String>,
    /// When `names` was last empty, unless it is now.
    since: Option<Instant>,
    earlier: Duration,
}

pub fn as_named<T>(name: &str, build: impl FnOnce() -> T) -> T {
    let mut state = STATE.lock().unwrap();
    state.names.push(name.into());
    state.since.get_or_insert_with(Instant::now);
    drop(state);

    let built = build();

    let mut state = STATE.lock().unwrap();
    state.names.retain(|other| other != name);
    if state.names.is_empty() {
        let spell = state.since.take().map(|since| since.elapsed());
        state.earlier += spell.unwrap_or_default();
    }
    built
}

pub fn names() -> Vec<String> {
    STATE.lock().unwrap().names.clone()
}

/// For how long anything was being built, so far.
pub fn time() -> Duration {
    let state = STATE.lock().unwrap();
    state.earlier + state.since.map(|since| since.elapsed()).unwrap_or_default()
}
