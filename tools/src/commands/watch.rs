//! `test --watch`. It polls, which works alike on every system and for every way of saving.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::test::{self, Options};
use crate::error::Result;
use crate::judging::verdict::Status;
use crate::report::{self, Console, Line, Style};
use crate::workspace::{Helper, Problem, cases};

const PERIOD: Duration = Duration::from_millis(150);
/// An editor may take several steps to save.
const SETTLE: Duration = Duration::from_millis(40);

type Snapshot = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

pub fn watch(problem: &Problem, cases: &[String], options: Options) -> Result<Status> {
    let mut judged = snapshot(problem);
    loop {
        let status =
            test::one(problem, cases, options).unwrap_or_else(|error| report::error(&error));
        if report::is_closed() {
            return Ok(status);
        }
        let notice = format!("watching {} for changes; Ctrl-C stops", problem.id);
        Console::Stderr.print(&[Line::new(Style::Dim, notice), Line::default()]);
        judged = next_change(problem, &judged);
    }
}

fn next_change(problem: &Problem, judged: &Snapshot) -> Snapshot {
    let mut previous = judged.clone();
    loop {
        let started = Instant::now();
        let now = snapshot(problem);
        match (now != *judged, now == previous) {
            (true, true) => return now,
            (true, false) => thread::sleep(SETTLE),
            // With thousands of cases, look less often rather than stay busy.
            (false, _) => thread::sleep(PERIOD.max(started.elapsed() * 30)),
        }
        previous = now;
    }
}

fn snapshot(problem: &Problem) -> Snapshot {
    let folder = problem.case_folder();
    let files = cases::files(&folder).unwrap_or_default().into_iter().map(|file| folder.join(file));
    let sources = Helper::ALL.map(|helper| problem.helper_path(helper));
    let stamp = |path: PathBuf| {
        let facts = fs::metadata(&path).and_then(|file| Ok((file.len(), file.modified()?)));
        (path, facts.ok())
    };
    files.chain(sources).chain([problem.solution_path()]).map(stamp).collect()
}
