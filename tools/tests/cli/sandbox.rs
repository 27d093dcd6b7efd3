//! A temporary workspace, and ways to run the binary in it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
/// Prints what it reads, so a case's input is also the solution's output.
pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";
/// Bounds a wait for something that must happen. It measures nothing.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sandbox {
    pub root: PathBuf,
}

impl Sandbox {
    /// Its path has a space and Korean in it.
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("judge 시험 {}-{}", std::process::id(), COUNT.fetch_add(1, Relaxed));
        let root = env::temp_dir().join(name);
        let _ = fs::remove_dir_all(&root);
        for folder in ["problems", "testcases"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        Self { root }
    }

    pub fn with(id: &str, source: &str) -> Self {
        let sandbox = Self::new();
        sandbox.solution(id, source);
        sandbox
    }

    /// A copy of one of the project's own problems, with its brute force, spec and cases.
    pub fn shipped(id: &str) -> Self {
        let sandbox = Self::with(id, &project_file(&format!("problems/src/bin/{id}.rs")));
        sandbox.helper(id, "brute", &project_file(&format!("problems/examples/{id}_brute.rs")));
        sandbox.copy_in(&project().join("testcases").join(id), &format!("testcases/{id}"));
        sandbox
    }

    pub fn copy_in(&self, from: &Path, to: &str) {
        for file in files_below(from) {
            let target = Path::new(to).join(&file);
            self.write(target.to_str().unwrap(), fs::read(from.join(file)).unwrap());
        }
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// The names in a folder, sorted. A missing folder has none.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The files in a problem's case folder, apart from its spec.
    pub fn case_files(&self, id: &str) -> Vec<String> {
        let mut files = self.list(&format!("testcases/{id}"));
        files.retain(|file| file != "input.spec");
        files
    }

    pub fn solution(&self, id: &str, source: &str) {
        self.write(&format!("problems/src/bin/{id}.rs"), source);
    }

    pub fn helper(&self, id: &str, kind: &str, source: &str) {
        self.write(&format!("problems/examples/{id}_{kind}.rs"), source);
    }

    /// A brute force that does what `source` does. It is no copy, because a copy of the solution is refused.
    pub fn brute(&self, id: &str, source: &str) {
        self.helper(id, "brute", &format!("{source}\nconst _: () = ();\n"));
    }

    pub fn spec(&self, id: &str, spec: impl AsRef<[u8]>) {
        self.write(&format!("testcases/{id}/input.spec"), spec);
    }

    pub fn case(&self, id: &str, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("testcases/{id}/{name}.in"), input);
        self.write(&format!("testcases/{id}/{name}.out"), answer);
    }

    pub fn stored(&self, id: &str, name: &str) -> [String; 2] {
        ["in", "out"].map(|extension| self.read(&format!("testcases/{id}/{name}.{extension}")))
    }

    /// `words` are split at spaces. No command can reach the real clipboard.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(JUDGE);
        command.args(words.split_whitespace());
        command
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let desktop = ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "WSL_INTEROP"];
        for name in desktop.into_iter().chain(["NO_COLOR", "JUDGE_ARCHIVE"]) {
            command.env_remove(name);
        }
        command.env("SSH_CONNECTION", "test").env("RUST_BACKTRACE", "1").current_dir(&self.root);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        run(&mut self.command(words), "")
    }

    pub fn paste(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        run(&mut self.command(words), input)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Relative to `folder`.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let below = |entry: fs::DirEntry| -> Vec<PathBuf> {
        let name = PathBuf::from(entry.file_name());
        match entry.path().is_dir() {
            true => files_below(&entry.path()).iter().map(|file| name.join(file)).collect(),
            false => vec![name],
        }
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(below).collect()
}

pub fn project_file(path: &str) -> String {
    fs::read_to_string(project().join(path)).unwrap().replace("\r\n", "\n")
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), stdout, stderr }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let found = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(found, "no {words:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        let found = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(!found, "{words:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Under `--json`: checks a case's verdict, and that its line has the `words`.
    #[track_caller]
    pub fn gives(self, case: &str, verdict: &str, words: &str) -> Self {
        let line = self.line(case);
        assert!(
            field(line, "verdict") == verdict && line.contains(words),
            "not {verdict} with {words:?}: {line}"
        );
        self
    }

    #[track_caller]
    pub fn line(&self, case: &str) -> &str {
        let line = self.stdout.lines().find(|line| field(line, "case") == case);
        line.unwrap_or_else(|| panic!("no case {case} in\n{}{}", self.stdout, self.stderr))
    }

    /// How many inputs `stress` says that it tried.
    #[track_caller]
    pub fn rounds(&self) -> usize {
        let before = self.stdout.split(" round").next().unwrap();
        let count = before.rsplit(' ').next().unwrap().replace(',', "");
        count.parse().unwrap_or_else(|_| panic!("no rounds in\n{}{}", self.stdout, self.stderr))
    }

    pub fn column(&self, key: &str) -> Vec<&str> {
        self.stdout.lines().map(|line| field(line, key)).collect()
    }
}

/// A member of a JSON line that holds no comma.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let (_, rest) =
        line.split_once(&format!("\"{key}\":")).unwrap_or_else(|| panic!("no {key} in {line}"));
    rest.split([',', '}']).next().unwrap().trim_matches('"')
}

/// A program that goes on running, and is killed with this.
pub struct Background {
    pub child: Child,
    lines: Receiver<String>,
    pub seen: String,
}

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let (sender, lines) = (sender.clone(), BufReader::new(stream).lines());
            thread::spawn(move || {
                lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        Self { child, lines, seen: String::new() }
    }

    /// The next line that has the `words`.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            self.seen += &format!("{line}\n");
            if line.contains(words) {
                return line;
            }
        }
        panic!("no {words:?} in\n{}", self.seen)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// An outside program: the one that `JUDGE_TEST_<NAME>` names, or else the one on `PATH`.
pub fn outside(name: &str) -> Option<PathBuf> {
    let named = env::var_os(format!("JUDGE_TEST_{}", name.to_uppercase())).map(PathBuf::from);
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let on_path = || {
        env::split_paths(&env::var_os("PATH")?)
            .map(|folder| folder.join(&file))
            .find(|path| path.is_file())
    };
    named.or_else(on_path).or_else(|| skip(name))
}

/// `None` if this compiler comes without a working clippy.
pub fn clippy_beside(rustc: &Path) -> Option<()> {
    let ran = Command::new(rustc.with_file_name("clippy-driver")).arg("-V").output();
    ran.is_ok_and(|ran| ran.status.success()).then_some(()).or_else(|| skip("clippy"))
}

/// Says that the test is skipped, past the harness's capture. Under CI nothing may be missing.
pub fn skip<T>(missing: &str) -> Option<T> {
    assert!(env::var_os("CI").is_none(), "{missing} is missing; .ci/run installs it");
    let test = thread::current();
    let _ =
        writeln!(io::stderr(), "skipped {}: {missing} is missing", test.name().unwrap_or_default());
    None
}

/// `PATH` with a folder in front.
pub fn path_with(folder: &Path) -> std::ffi::OsString {
    let path = env::var_os("PATH").unwrap();
    env::join_paths([folder.into()].into_iter().chain(env::split_paths(&path))).unwrap()
}

/// A stand-in for an outside program, as `bin/<name>`.
#[cfg(unix)]
pub fn script(sandbox: &Sandbox, name: &str, body: &str) -> PathBuf {
    // Written by another process: one forked from this could hold it open, and so make it busy.
    let mut write = sandbox.program("sh");
    write.args(["-c", r#"mkdir -p bin && cat > "bin/$0" && chmod +x "bin/$0""#, name]);
    run(&mut write, format!("#!/bin/sh\n{body}\n")).exits(0);
    sandbox.root.join("bin").join(name)
}

/// Runs `script` in a copy of the workspace on a disk of 12 MB, where `judge` is the runner.
#[cfg(target_os = "linux")]
pub fn on_small_disk(sandbox: &Sandbox, script: &str) -> Option<Ran> {
    let unshare = outside("unshare")?;
    let in_namespace = |script: &str| {
        let mount = "mkdir -p disk && mount -t tmpfs -o size=12m none disk";
        let mut command = sandbox.program(&unshare);
        command.args(["-rm", "sh", "-c", &format!("{mount} && {{ {script}\n}}")]);
        run(command.env("PATH", path_with(Path::new(JUDGE).parent().unwrap())), "")
    };
    if in_namespace("true").status != Some(0) {
        return skip("the right to mount a small disk");
    }
    Some(in_namespace(&format!("cp -r problems testcases disk && cd disk && {{ {script}\n}}")))
}
