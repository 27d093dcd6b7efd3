//! The folder that a program runs in. It is empty at the start, so no run sees another's files.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

pub struct WorkingFolder<'a> {
    pub path: PathBuf,
    /// Where it waits for the next run if it stays empty, which is cheaper than making a new one.
    pub(super) spares: &'a Mutex<Vec<PathBuf>>,
}

impl Drop for WorkingFolder<'_> {
    fn drop(&mut self) {
        if fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none()) {
            self.spares.lock().unwrap().push(std::mem::take(&mut self.path));
        } else {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}
