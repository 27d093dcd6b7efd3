//! Finds the compiler and learns who it is.
//!
//! Asking takes longer than judging twenty cases, so the answer is remembered for as long as
//! nothing that picks or makes up the compiler has changed. That can be known for a real rustc and
//! for rustup's proxy. Any other wrapper is asked every time.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::cache::stamp;
use engine::basics::error::{Result, bail};
use engine::basics::text::digest;
use engine::running::process::{self, ask};
use engine::running::scratch;

/// A Rust release: 1.73 is `Version(73)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u16);

impl Version {
    /// Reads `1.73` or `1.73.0`.
    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("1.")?;
        let (minor, patch) = rest.split_once('.').unwrap_or((rest, "0"));
        patch.parse::<u16>().and(minor.parse()).ok().map(Self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}

pub struct Rustc {
    pub program: PathBuf,
    pub sysroot: PathBuf,
    /// What `rustc -vV` prints.
    description: String,
}

impl Rustc {
    pub fn find(root: &Path, cache: &Path) -> Result<Self> {
        let name = env::var_os("RUSTC").filter(|name| !name.is_empty());
        let name = name.unwrap_or("rustc".into());
        let Some(found) = process::find_program(&name) else {
            bail!(
                "cannot find `{}`; install Rust (https://rustup.rs), or set RUSTC to the compiler",
                name.display()
            )
        };
        let is_proxy = is_rustup_proxy(&found);
        let choice = digest(&(&found, stamp(&found), is_proxy.then(|| rustup_choice(root))));
        let memo = cache.join(format!("rustc-{choice}"));
        if let Some(remembered) = Self::recall(&memo) {
            return Ok(remembered);
        }

        let description = ask(&found, &["-vV"], root)?;
        let sysroot = PathBuf::from(ask(&found, &["--print", "sysroot"], root)?.trim());
        let real = tool(&sysroot, "rustc");
        if !real.is_file() || !(is_proxy || stamp(&real) == stamp(&found)) {
            return Ok(Self { program: found, sysroot, description });
        }
        let lines = format!("{}\n{}\n{description}", stamp(&real), sysroot.display());
        let _ = scratch::write_atomically(&memo, |path| fs::write(path, lines));
        Ok(Self { program: real, sysroot, description })
    }

    fn recall(memo: &Path) -> Option<Self> {
        let text = fs::read_to_string(memo).ok()?;
        let (stamped, rest) = text.split_once('\n')?;
        let (sysroot, description) = rest.split_once('\n')?;
        let (sysroot, description) = (PathBuf::from(sysroot), description.to_owned());
        let program = tool(&sysroot, "rustc");
        (stamped == stamp(&program)).then_some(Self { program, sysroot, description })
    }

    /// Differs between any two compilers that might build different programs.
    pub fn identity(&self) -> String {
        stamp(&self.program) + &self.description
    }

    pub fn host(&self) -> &str {
        self.field("host: ").unwrap_or_default()
    }

    pub fn version(&self) -> Option<Version> {
        Version::parse(self.field("release: ")?.split('-').next()?)
    }

    /// Another program of the same toolchain, if it is installed.
    pub fn sibling(&self, name: &str) -> Option<PathBuf> {
        Some(tool(&self.sysroot, name)).filter(|path| path.is_file())
    }

    fn field(&self, key: &str) -> Option<&str> {
        self.description.lines().find_map(|line| line.strip_prefix(key))
    }
}

fn tool(sysroot: &Path, name: &str) -> PathBuf {
    sysroot.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

fn is_rustup_proxy(rustc: &Path) -> bool {
    let size = |path: &Path| fs::metadata(path).ok().map(|file| file.len());
    size(rustc) == size(&rustc.with_file_name(format!("rustup{EXE_SUFFIX}")))
}

/// All that rustup consults to pick a toolchain.
fn rustup_choice(root: &Path) -> Vec<Option<Vec<u8>>> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")));
    let pins =
        |folder: &Path| ["rust-toolchain", "rust-toolchain.toml"].map(|name| folder.join(name));
    let files = root.ancestors().flat_map(pins).chain(home.map(|home| home.join("settings.toml")));
    let variable = env::var_os("RUSTUP_TOOLCHAIN").map(|name| name.into_encoded_bytes());
    files.map(|file| fs::read(file).ok()).chain([variable]).collect()
}
