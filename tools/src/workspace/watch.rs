//! Notices that a problem's files were saved. It polls, which works alike on every system and for
//! every way of saving.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::{Problem, Workspace, cases};
use engine::running::process::platform;

const PERIOD: Duration = Duration::from_millis(150);
/// An editor may take several steps to save.
const SETTLE: Duration = Duration::from_millis(40);

#[derive(Clone, PartialEq)]
pub struct Snapshot(Vec<(PathBuf, Option<Stamp>)>);

#[derive(Clone, PartialEq)]
struct Stamp {
    size: u64,
    saved: SystemTime,
    identity: [u64; 2],
}

impl Snapshot {
    pub fn of(problem: &Problem) -> Self {
        let folder = problem.case_folder();
        let cases = cases::files(&folder).unwrap_or_default();
        let mut paths: Vec<_> = cases.into_iter().map(|file| folder.join(file)).collect();
        paths.extend(problem.files_like_helpers().into_iter().map(|(_, path)| path));
        // The problem's own file gives the settings, also while another is judged in its place.
        paths.extend([problem.solution_path(), problem.without_substitute().solution_path()]);
        paths.extend(problem.workspace.library_files());
        Self(paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect())
    }

    /// Calls `look` until it differs from this and has stopped changing.
    pub fn wait_for_change(&self, look: impl Fn() -> Self) {
        let mut previous = self.clone();
        loop {
            let started = Instant::now();
            let now = look();
            match (now != *self, now == previous) {
                (true, true) => return,
                (true, false) => thread::sleep(SETTLE),
                // With thousands of cases, look less often rather than stay busy.
                (false, _) => thread::sleep(PERIOD.max(started.elapsed() * 30)),
            }
            previous = now;
        }
    }
}

/// Every solution as it was at one moment, by its id.
pub struct Solutions(HashMap<String, Stamp>);

impl Solutions {
    pub fn of(workspace: &Workspace) -> Self {
        Self(stamped(workspace).map(|(problem, stamp)| (problem.id, stamp)).collect())
    }

    /// The one that was saved since. Any change counts, for a file's time can be wrong.
    pub fn saved_since(&self, workspace: &Workspace) -> Option<Problem> {
        let saved =
            stamped(workspace).filter(|(problem, now)| self.0.get(&problem.id) != Some(now));
        let (last, _) = saved.max_by_key(|(_, stamp)| stamp.saved)?;
        Some(Problem::new(workspace, last.id))
    }
}

fn stamped(workspace: &Workspace) -> impl Iterator<Item = (Problem, Stamp)> {
    let problems = workspace.problems().unwrap_or_default().into_iter();
    problems.filter_map(|problem| Stamp::of(&problem.solution_path()).map(|stamp| (problem, stamp)))
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let identity = platform::file_identity(&file);
        Some(Self { size: file.len(), saved: file.modified().ok()?, identity })
    }
}
