//! Builds a file as a judge would: a lone copy, with bare rustc.

mod cache;
pub mod call;
mod error;
pub mod language;
mod library;
mod linking;
pub mod rust;
pub mod rustc;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use crate::compile::rust::library::{NAME, ROOT};
use engine::basics::error::{Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::{self, Exit, Finished, Limits, Program, platform};
use engine::running::scratch::{self, Scratch};
pub use error::{BuildError, Diagnostics};
pub use library::Library;
use rustc::Rustc;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
pub const HELPER_STACK: Bytes = Bytes::mb(512);
const LONE_COPY: &str = "main.rs";
/// How compilers and linkers say it, on Unix and on Windows.
const DISK_FULL: [&str; 2] = ["No space left on device", "(os error 112)"];
const LIMITS: Limits =
    Limits { time: Duration::from_secs(300), memory: Bytes::mb(8192), output: Bytes::mb(64) };

#[derive(Clone, Copy, Hash, PartialEq, PartialOrd)]
pub struct Edition(pub u16);

/// A source file, and how its site compiles it.
#[derive(Clone)]
pub struct SourceFile {
    /// Names its place in the cache.
    pub slot: String,
    /// The path that compiler messages and panics show.
    pub label: String,
    pub text: String,
    pub library: Library,
    pub edition: Edition,
    pub site_flag: Option<&'static str>,
    pub stack: Bytes,
    /// In the function style, the runner may call `solution` itself.
    pub style: InputStyle,
}

impl SourceFile {
    /// The label and the text of each of the user's files in it. Its own comes first.
    pub fn files(&self) -> Vec<(&str, &str)> {
        let own = (self.label.as_str(), self.text.as_str());
        let others = self.library.files.iter().map(|file| (file.path.as_str(), file.text.as_str()));
        [own].into_iter().chain(others).collect()
    }

    /// Whether any of its files has this text.
    pub fn mentions(&self, words: &str) -> bool {
        self.files().iter().any(|(_, text)| text.contains(words))
    }

    /// The end of a line of a backtrace, from `file:line`, if that is a line that the user wrote.
    pub fn own_place(&self, line: &str) -> Option<String> {
        let line = line.trim_end().replace('\\', "/");
        self.files().into_iter().find_map(|(label, text)| {
            let (_, numbers) = line.rsplit_once(&format!("{label}:"))?;
            let number: usize = numbers.split(':').next()?.parse().ok()?;
            (number <= text.lines().count()).then(|| format!("{label}:{numbers}"))
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Profile {
    /// Not incremental: that would shorten rebuilds, but the programs run slower than a judge's.
    Judged,
    /// The same with overflow checks, since an answer that wrapped would be stored as right.
    Brute,
    /// With overflow checks, debug assertions and line numbers.
    Checked,
    /// With overflow checks and line numbers, but not optimised, so that it is built quickly.
    Hint,
    /// For `--debug`: not optimised, with debug assertions, overflow checks and line numbers.
    Debug,
    /// The same, for a solution that overflows on purpose.
    DebugWrapping,
    /// A small WebAssembly module in which overflow traps.
    Wasm,
}

/// The compiler, its cache, and this run's temporary files.
pub struct Builder {
    pub rustc: Rustc,
    pub scratch: Scratch,
    builds: PathBuf,
}

impl Builder {
    pub fn open(root: &Path, cache: &Path) -> Result<Self> {
        let scratch = Scratch::claim(cache)?;
        let rustc = Rustc::find(root, cache)?;
        Ok(Self { rustc, scratch, builds: cache.join("build") })
    }

    /// What runs the source on a case: its `main`, or else a call of its `solution`.
    pub fn program(&self, source: &SourceFile, profile: Profile) -> Result<Program, BuildError> {
        match source.style {
            InputStyle::Function => call::or_main(self, source, profile),
            InputStyle::Stdin => self.build(source, profile).map(Program::new),
        }
    }

    pub fn build(&self, source: &SourceFile, profile: Profile) -> Result<PathBuf, BuildError> {
        let flags = self.flags(source, profile);
        let SourceFile { text, library, label, edition, site_flag, .. } = source;
        let compiler = (self.rustc.identity(), env::var_os("RUSTC_BOOTSTRAP"));
        let recipe =
            (text, library, label, edition, site_flag, &flags, compiler, variables_used(source));
        let slot = format!("{}.{}", source.slot, format!("{profile:?}").to_lowercase());
        let suffix = if source.is_library_crate() { ".rlib" } else { env::consts::EXE_SUFFIX };
        self.cached(&slot, &recipe, suffix, |folder| {
            let (source, library_flag) = &self.with_library(source, profile)?;
            self.link_best_way(source, profile, |link_flag| {
                let mut command = Command::new(&self.rustc.program);
                command.args(&flags).args(link_flag).args(library_flag);
                command.args(["-Awarnings", "--emit=link=main.exe,dep-info=main.d"]);
                self.compile_alone(command, source, folder).map(drop)
            })?;
            match other_file_used(folder, source) {
                None => Ok(folder.join("main.exe")),
                Some(other) => Err(BuildError::refused(format!(
                    "error: it uses {other}, but a judge gets this one file alone"
                ))),
            }
        })
    }

    /// Asks whether rustc takes the user's own code, short of making a program of it.
    pub fn check(&self, source: &SourceFile) -> Result<(), BuildError> {
        self.lint(source, &["-Awarnings"]).map(drop)
    }

    /// What rustc warns of in the user's own code. An error is left for the build to tell.
    pub fn warnings(&self, source: &SourceFile) -> Option<Diagnostics> {
        // Nothing in the file calls a `solution`.
        let flags = if source.style.is_function() { &["-Adead_code"][..] } else { &[] };
        let words = self.lint(source, flags).ok()?;
        (!words.is_empty()).then_some(Diagnostics { words })
    }

    fn lint(&self, source: &SourceFile, flags: &[&str]) -> Result<String, BuildError> {
        let mut command = Command::new(&self.rustc.program);
        command.args(flags).arg("--emit=metadata");
        if source.style.is_function() {
            command.arg("--crate-type=lib");
        }
        let source =
            if call::is_needed(source) { call::as_library(source) } else { source.clone() };
        let (source, library_flag) = self.with_library(&source, Profile::Debug)?;
        command.args(library_flag);
        self.compile_alone(command, &source, &self.scratch.path("check"))
    }

    /// Runs a rustc-like `command` on a lone copy in `folder`. If it succeeds, gives its warnings.
    pub fn compile_alone(
        &self,
        mut command: Command,
        source: &SourceFile,
        folder: &Path,
    ) -> Result<String, BuildError> {
        scratch::write(&folder.join(LONE_COPY), &source.text)?;
        for file in &source.library.files {
            scratch::write(&folder.join(&file.path), &file.text)?;
        }
        // rustc splits this flag at its last `=`.
        let remap = format!("--remap-path-prefix={LONE_COPY}={}", source.label.replace('=', "-"));
        command.arg(format!("--edition={}", source.edition.0)).args(source.site_flag);
        let root = if source.is_library_crate() { ROOT } else { LONE_COPY };
        command.args([&remap, "--color=never", root]);
        // What `cargo judge` sets must not make an `env!` compile here that fails on the site.
        let is_cargos = |name: &OsString| {
            name.as_encoded_bytes().starts_with(b"CARGO_") && name != "CARGO_HOME"
        };
        for name in env::vars_os().map(|(name, _)| name).filter(is_cargos) {
            command.env_remove(name);
        }
        let compiler = text::path(Path::new(command.get_program()));

        let finished = self.run_compiler(command, folder);
        let _ = fs::remove_file(folder.join(LONE_COPY)); // it may be a spoiler
        let _ = fs::remove_dir_all(folder.join(NAME));
        let (Exit { status, .. }, said) = finished?;
        let link_failed = said.contains("error: linking with `");
        match status.code() {
            Some(0) => Ok(said),
            Some(1) if link_failed && self.can_link(None) => {
                Err(BuildError::refused(linkers_words(&said)))
            }
            Some(1) if !link_failed && !said.starts_with("error: linker `") => {
                Err(BuildError::refused(said))
            }
            _ => bail!(
                "{compiler} could not work on {} ({status}); check the Rust installation\n{said}",
                source.label
            ),
        }
    }

    /// How a compiler of any language ended, and what it said. A full disk is an error.
    fn run_compiler(&self, mut command: Command, folder: &Path) -> Result<(Exit, String)> {
        command.current_dir(folder);
        let Finished { exit, stderr, .. } = process::run(command, None, LIMITS, &self.scratch)?;
        let said = String::from_utf8_lossy(&stderr.head(Bytes::kb(64))?).into_owned();
        let is_full = !exit.status.success() && DISK_FULL.iter().any(|words| said.contains(words));
        if is_full { Err(self.scratch.full_disk()) } else { Ok((exit, said)) }
    }

    fn flags(&self, source: &SourceFile, profile: Profile) -> Vec<String> {
        let fixed = match profile {
            Profile::Judged => "-O -Cstrip=symbols",
            Profile::Brute => "-O -Cstrip=symbols -Coverflow-checks=on",
            // Code for `cfg(debug_assertions)` often reads a local file, which is not there.
            Profile::Checked if source.mentions("debug_assertions") => {
                "-Copt-level=2 -Coverflow-checks=on -Cdebuginfo=1"
            }
            Profile::Checked => "-Copt-level=2 -Cdebug-assertions=on -Cdebuginfo=1",
            Profile::Hint => {
                "-Cdebug-assertions=off -Coverflow-checks=on -Cdebuginfo=line-tables-only"
            }
            Profile::Debug => "-Cdebuginfo=1",
            Profile::DebugWrapping => "-Cdebuginfo=1 -Coverflow-checks=off",
            Profile::Wasm => {
                "--cap-lints=allow -Copt-level=3 -Clto -Ccodegen-units=1 \
                 -Cpanic=abort -Cstrip=symbols -Coverflow-checks=on \
                 -Clink-arg=--compress-relocations -Clink-arg=-zstack-size=67108864"
            }
        };
        let mut flags: Vec<String> = fixed.split(' ').map(String::from).collect();
        if source.is_library_crate() {
            flags.extend(["--crate-type=rlib".into(), format!("--crate-name={NAME}")]);
        } else if let Profile::Wasm = profile {
            flags.push("--crate-type=cdylib".into());
        }
        if let Profile::Wasm = profile {
            flags.push(format!("--target={WASM_TARGET}"));
            // With rust-src installed, panics in std would carry this machine's paths.
            flags.push(format!("--remap-path-prefix={}=", self.rustc.sysroot.display()));
        } else if let Some(flag) = platform::stack_link_flag(self.rustc.host(), source.stack) {
            flags.push(format!("-Clink-arg={flag}"));
        }
        flags
    }
}

/// The variables that `env!` or `option_env!` might bake into the program.
fn variables_used(source: &SourceFile) -> Vec<(OsString, OsString)> {
    if !source.mentions("env!") {
        return Vec::new();
    }
    env::vars_os().filter(|(name, _)| source.mentions(&format!("{name:?}"))).collect()
}

/// A file that `include!` or `#[path]` reached, going by the dependency list that rustc wrote.
fn other_file_used(slot: &Path, source: &SourceFile) -> Option<String> {
    let rules = fs::read_to_string(slot.join("main.d")).ok()?;
    let rules = rules.lines().filter(|line| !line.starts_with("# "));
    let mut files = rules.filter_map(|line| line.strip_suffix(':'));
    let is_library =
        |file| source.library.files.iter().any(|own| Path::new(&own.path) == Path::new(file));
    files.find(|&file| file != LONE_COPY && !is_library(file)).map(String::from)
}

/// rustc's account of a failed link, without the long command line in it.
fn linkers_words(said: &str) -> String {
    let is_command = |line: &str| line.contains("\" \"") || line.contains("arguments are omitted");
    said.lines().filter(|line| !is_command(line)).map(|line| text::clip(line, 300) + "\n").collect()
}
