//! C and C++. One compiler builds both.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::tool::{self, Tool};
use super::{ForeignSource, Kind, folder_with};
use crate::compile::{BuildError, Builder, HELPER_STACK, cache};
use engine::basics::error::{Error, Result};
use engine::basics::text;
use engine::running::process::{self, Program, platform};

const COMPILER: Tool =
    Tool { names: &["g++", "clang++"], remedy: "install one, or set CXX to your C++ compiler" };
/// The usual one, then the others from old to new. Old code may have a global named `data` or
/// `size`, which C++17 refuses.
const CPP_STANDARDS: &[&str] = &["gnu++17", "gnu++11", "gnu++2a", "gnu++2b"];
const C_STANDARDS: &[&str] = &["gnu11", "gnu89", "gnu2x"];
/// A trap needs no sanitizer library, which MinGW lacks.
const CHECKS: [&str; 2] =
    ["-fsanitize=signed-integer-overflow,bounds", "-fsanitize-undefined-trap-on-error"];
const TESTLIB: &str = "testlib.h";
/// Most of testlib is unused, and these flags skip it. The runner's inputs have LF on every system.
const TESTLIB_FLAGS: &[&str] = &["-O1", "-fwhole-program", "-DFOR_LINUX"];
/// For compilers that lack GCC's `bits/stdc++.h`, as Apple's does.
const EVERY_HEADER: &str = include_str!("../../../templates/launch/stdc++.h");
const GCC_NAMES: &str = include_str!("../../../templates/launch/gcc_names.h");

pub fn build(
    builder: &Builder,
    source: &ForeignSource,
    is_checked: bool,
) -> Result<Program, BuildError> {
    source.check_has_main()?;
    let compiler = compiler(&source.label)?;
    let (language, standards) =
        if source.language.kind == Kind::C { ("c", C_STANDARDS) } else { ("c++", CPP_STANDARDS) };
    let (slot_ending, checks) = if is_checked { (".checked", &CHECKS[..]) } else { ("", &[][..]) };
    let folders: Vec<&Path> =
        [source.folder()].into_iter().chain(source.headers.as_deref()).collect();
    let mut headers = BTreeMap::new();
    add_own_headers(&source.text, &folders, &mut headers);
    let uses_gcc_names = source.text.contains("__gcd") || source.text.contains("__lg");
    let prelude = if uses_gcc_names { GCC_NAMES } else { "" };
    let text = format!("{prelude}#line 1 \"{}\"\n{}", escaped(&source.label), source.text);
    let testlib = headers.get(TESTLIB);
    let tuning = if testlib.is_some() { TESTLIB_FLAGS } else { &["-O2"] };
    let flags = [tuning, &["-w", "-DONLINE_JUDGE"], checks].concat();
    let recipe = (&text, &headers, &flags, &compiler, cache::stamp(&compiler));

    let slot = source.slot.clone() + slot_ending;
    let path = builder.cached(&slot, &recipe, env::consts::EXE_SUFFIX, |slot| {
        let folder = folder_with(slot, &[("main.cpp", &text), ("bits/stdc++.h", EVERY_HEADER)])?;
        let stack_flag = stack_flag(&compiler, &folder);
        with_any_standard(standards, |standard_flag| {
            let mut command = Command::new(&compiler);
            command.args(&flags).arg(standard_flag);
            // If the compiled header does harm, the next standard is tried without it.
            if let Some(header) = testlib.filter(|_| standard_flag.ends_with(CPP_STANDARDS[0]))
                && let Ok(compiled) = precompile(builder, &command, header)
            {
                command.arg("-iquote").arg(compiled);
            }
            // Not `-I`: a program named `queue` in that folder would hide the header.
            for folder in &folders {
                command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
            }
            command.args(["-idirafter", "."]);
            command.args(["-x", language, "main.cpp", "-o", "main.exe"]);
            // Windows has no separate library for `math.h`.
            command.args(&stack_flag).args(cfg!(unix).then_some("-lm"));
            tool::compile(builder, command, &folder, "--version")
        })?;
        Ok(folder.join("main.exe"))
    });
    let lacks_testlib = source.text.contains(TESTLIB) && testlib.is_none();
    path.map(Program::new).map_err(|error| match lacks_testlib {
        true => error.reworded(|said| said.opened_by("put `testlib.h` in the same folder")),
        false => error,
    })
}

/// A folder with `testlib.h` and its compiled form, which all problems share. GCC uses that form
/// where it fits, and otherwise reads the text. Clang always reads the text.
fn precompile(builder: &Builder, like: &Command, header: &str) -> Result<PathBuf, BuildError> {
    let (compiler, flags) = (Path::new(like.get_program()), Vec::from_iter(like.get_args()));
    let recipe = (header, &flags, compiler, cache::stamp(compiler));
    // Each version has its own slot, because two of them can be in use at once.
    builder.cached(&format!("testlib.{}", text::digest(&recipe)), &recipe, "", |slot| {
        let folder = folder_with(slot, &[(TESTLIB, header)])?;
        let mut command = Command::new(compiler);
        command.args(&flags).args(["-x", "c++-header", TESTLIB, "-o", "testlib.h.gch"]);
        tool::compile(builder, command, &folder, "--version")?;
        Ok(folder)
    })
}

/// If all fail, the errors are those of the newest standard that the compiler knows.
fn with_any_standard(
    standards: &[&str],
    compile: impl Fn(&str) -> Result<(), BuildError>,
) -> Result<(), BuildError> {
    let mut errors = String::new();
    for standard in standards {
        let flag = format!("-std={standard}");
        match compile(&flag) {
            Err(BuildError::Refused(said)) if said.words.contains(&flag) && !errors.is_empty() => {}
            Err(BuildError::Refused(said)) => errors = said.words,
            done => return done,
        }
    }
    Err(BuildError::refused(errors))
}

fn compiler(label: &str) -> Result<PathBuf> {
    let Some(name) = env::var_os("CXX").filter(|name| !name.is_empty()) else {
        return COMPILER.find(label);
    };
    process::find_program(&name).ok_or_else(|| {
        let name = name.display();
        Error(format!("{label} needs `{name}`, which is not installed; check the variable CXX"))
    })
}

/// On Windows, clang++ may use Microsoft's linker, which has a flag of its own.
fn stack_flag(compiler: &Path, folder: &Path) -> Option<String> {
    let target = process::ask(compiler, &["-dumpmachine"], folder).unwrap_or_default();
    let flag = platform::stack_link_flag(target.trim(), HELPER_STACK)?;
    Some(format!("-Wl,{}", flag.trim_start_matches("-Wl,")))
}

/// The included files that are in these folders. An edit to one of them must cause a build.
fn add_own_headers(text: &str, folders: &[&Path], headers: &mut BTreeMap<String, String>) {
    let includes = text.lines().filter(|line| line.contains('#') && line.contains("include"));
    for name in includes.filter_map(|line| line.split(['"', '<', '>']).nth(1)) {
        if !headers.contains_key(name)
            && let Some(bytes) = folders.iter().find_map(|folder| fs::read(folder.join(name)).ok())
        {
            let header = String::from_utf8_lossy(&bytes);
            headers.insert(name.into(), header.to_string());
            add_own_headers(&header, folders, headers);
        }
    }
}

fn escaped(label: &str) -> String {
    label.replace('\\', "/").replace(|c: char| c == '"' || c.is_control(), "_")
}
