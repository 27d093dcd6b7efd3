//! A throwaway workspace, the contenders, and the stopwatch.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// oj asks for updates at every start, which would time the network.
const OFFLINE_OJ: &str = "import onlinejudge_command.update_checking as u; u.run = lambda: True; \
    from onlinejudge_command.main import main; main()";

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn project_file(path: &str) -> String {
    fs::read_to_string(project().join(path)).unwrap()
}

/// `cargo bench` optimises all of the runner. This puts the build of `cargo judge` in its place.
pub fn build_as_users_do() {
    succeed(Command::new("cargo").args(["judge", "--version"]).current_dir(project()));
}

pub struct Rig {
    pub root: PathBuf,
}

impl Rig {
    pub fn new(name: &str) -> Self {
        let root = env::temp_dir().join(format!("judge-bench-{}-{name}", std::process::id()));
        fs::create_dir_all(&root).unwrap();
        Self { root }
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(&self.root);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command
    }

    pub fn judge(&self, words: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_judge"), words)
    }

    /// `None` unless `python3` can import oj.
    pub fn oj(&self, words: &str) -> Option<Command> {
        let oj = |words: &str| {
            let mut command = self.command("python3", "-c");
            command.arg(OFFLINE_OJ).args(words.split_whitespace()).stderr(Stdio::null());
            command
        };
        oj("--help").status().is_ok_and(|status| status.success()).then(|| oj(words))
    }

    /// Builds a file with plain `rustc -O`.
    pub fn compile(&self, source: &str) -> PathBuf {
        succeed(&mut self.command("rustc", &format!("-O --edition=2021 {source}")));
        self.root.join(Path::new(source).file_stem().unwrap())
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?} failed");
}

/// The time until a command prints a line with these words. `then` may stop it.
pub fn time_to_line(command: &mut Command, words: &str, then: impl FnOnce(&mut Child)) -> Duration {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(words)), "{command:?} never printed {words:?}");
    let time = start.elapsed();
    then(&mut child);
    lines.for_each(drop);
    child.wait().unwrap();
    time
}

/// Spawns a program on a file and waits: no limits, no figures, and the output is thrown away.
pub fn spawn_on(program: &Path, input: &Path) {
    succeed(Command::new(program).stdin(File::open(input).unwrap()).stdout(Stdio::null()));
}

pub fn on_all_cores(count: usize, work: impl Fn(usize) + Sync) {
    let (cores, work) = (cores(), &work);
    thread::scope(|scope| {
        for first in 0..cores {
            scope.spawn(move || (first..count).step_by(cores).for_each(work));
        }
    });
}

/// Contenders that take turns, so that a change in the machine's load hits them alike.
#[derive(Default)]
pub struct Race<'a>(Vec<(&'static str, Work<'a>)>);
type Work<'a> = Box<dyn FnMut() -> Duration + 'a>;

impl<'a> Race<'a> {
    pub fn with(self, name: &'static str, mut work: impl FnMut() + 'a) -> Self {
        self.with_timed(name, move || {
            let start = Instant::now();
            work();
            start.elapsed()
        })
    }

    /// For work that has a part that does not count, and so times itself.
    pub fn with_timed(mut self, name: &'static str, work: impl FnMut() -> Duration + 'a) -> Self {
        self.0.push((name, Box::new(work)));
        self
    }

    pub fn with_command(self, name: &'static str, command: impl Into<Option<Command>>) -> Self {
        match command.into() {
            Some(mut command) => self.with(name, move || succeed(&mut command)),
            None => {
                println!("\n({name} is not installed, and is left out of the next group)");
                self
            }
        }
    }

    /// One unmeasured lap warms the caches.
    pub fn run(mut self, title: &str, laps: usize) {
        let mut times = vec![Vec::new(); self.0.len()];
        for _ in 0..=laps {
            for ((_, work), times) in self.0.iter_mut().zip(&mut times) {
                times.push(work());
            }
        }
        let median = |times: &mut Vec<Duration>| *times[1..].select_nth_unstable(laps / 2).1;
        let medians: Vec<_> = times.iter_mut().map(median).collect();
        println!("\n{title}");
        for ((name, _), median) in self.0.iter().zip(&medians) {
            println!("  {name:24}{median:>10.1?}{:>10.2}x", median.div_duration_f64(medians[0]));
        }
    }
}
