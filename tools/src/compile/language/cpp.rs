//! C and C++. One compiler builds both.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::tool::{self, Tool};
use super::{ForeignSource, Language, folder_with};
use crate::compile::rust::Code;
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
/// `-Og` builds in about 60% of the time of `-O1`, and a validator then reads 10 MB in 1.5 times the
/// time. `-O0` is no quicker to build. Most of testlib is unused, and `-fwhole-program` skips that.
/// The runner's inputs have LF on every system.
const TESTLIB_FLAGS: &[&str] = &["-Og", "-fwhole-program", "-DFOR_LINUX"];
const EVERY_HEADER: &str = "bits/stdc++.h";
/// For compilers that lack that header, as Apple's does.
const EVERY_HEADER_STAND_IN: &str = include_str!("../../../templates/launch/stdc++.h");
const GCC_NAMES: &str = include_str!("../../../templates/launch/gcc_names.h");
const CALLER: &str = include_str!("../../../templates/launch/call.h");

pub fn build(
    builder: &Builder,
    source: &ForeignSource,
    is_checked: bool,
) -> Result<Program, BuildError> {
    let compiler = compiler(&source.label)?;
    let (language, standards) =
        if source.language == Language::C { ("c", C_STANDARDS) } else { ("c++", CPP_STANDARDS) };
    let (slot_ending, checks) = if is_checked { (".checked", &CHECKS[..]) } else { ("", &[][..]) };
    let folders: Vec<&Path> =
        [source.folder()].into_iter().chain(source.headers.as_deref()).collect();
    let mut headers = BTreeMap::new();
    add_own_headers(&source.text, &folders, &mut headers);
    let text = whole_program(source);
    let testlib = headers.get(TESTLIB);
    let tuning = if testlib.is_some() { TESTLIB_FLAGS } else { &["-O2"] };
    let flags = [tuning, &["-w", "-DONLINE_JUDGE"]].concat();
    let shared_header = match testlib {
        Some(testlib) => Some((TESTLIB, testlib.as_str())),
        None if starts_with_every_header(&text) => {
            Some((EVERY_HEADER, "#include_next <bits/stdc++.h>\n"))
        }
        None => None,
    };
    let recipe = (&text, &headers, &flags, checks, &compiler, cache::stamp(&compiler));

    let slot = source.slot.clone() + slot_ending;
    let path = builder.cached(&slot, &recipe, env::consts::EXE_SUFFIX, |slot| {
        let folder =
            folder_with(slot, &[("main.cpp", &text), (EVERY_HEADER, EVERY_HEADER_STAND_IN)])?;
        let stack_flag = stack_flag(&compiler, &folder);
        with_any_standard(standards, &source.label, |standard_flag| {
            let mut command = Command::new(&compiler);
            // `missing_header` reads English.
            command.env("LANGUAGE", "C").args(&flags).arg(standard_flag);
            // If the compiled header does harm, the next standard is tried without it.
            if standard_flag.ends_with(CPP_STANDARDS[0])
                && let Some(header) = shared_header
                && let Ok(compiled) = precompile(builder, &command, header)
            {
                command.arg("-iquote").arg(&compiled).arg("-I").arg(&compiled);
            }
            command.args(checks); // only now, so that both builds share one compiled header
            // Not `-I`: a program named `queue` in that folder would hide the header.
            for folder in &folders {
                command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
            }
            command.args(["-idirafter", "."]);
            command.args(["-x", language, "main.cpp", "-o", "main.exe"]).args(&stack_flag);
            // Windows has no separate library for `math.h`.
            if cfg!(unix) {
                command.arg("-lm");
            }
            tool::compile(builder, command, &folder, "--version")
        })?;
        Ok(folder.join("main.exe"))
    })?;
    let program = Program::new(path);
    Ok(if source.is_function() { program.with_result_file() } else { program })
}

/// The source, with what it needs around it. The runner's code comes first, out of reach of the
/// source's macros.
fn whole_program(source: &ForeignSource) -> String {
    let mut before = String::new();
    if starts_with_every_header(&source.text) {
        before += "#include <bits/stdc++.h>\n";
    }
    if source.text.contains("__gcd") || source.text.contains("__lg") {
        before += GCC_NAMES;
    }
    let own = format!("#line 1 \"{}\"\n{}", escaped(&source.label), source.text);
    if !source.is_function() {
        return before + &own;
    }
    let code = Code::of_cpp_or_java(&source.text);
    let has_class =
        code.tokens().windows(2).any(|it| matches!(it, ["class" | "struct", "Solution"]));
    let owner = if has_class { "Solution::" } else { "" };
    // `int` may be a macro by then.
    let main = format!("signed main() {{ judge_call_solution(&{owner}solution); }}");
    format!("{before}{CALLER}#define main judge_unused_main\n{own}\n\n#undef main\n{main}\n")
}

/// Only then can no macro or pragma of the program change what the header means.
fn starts_with_every_header(text: &str) -> bool {
    let code = Code::of_cpp_or_java(text);
    code.tokens().concat().starts_with("#include<bits/stdc++.h>")
}

/// A folder with a header and its compiled form, which all problems share. GCC uses that form where
/// it fits, and otherwise reads the text. Clang always reads the text.
fn precompile(
    builder: &Builder,
    like: &Command,
    (name, text): (&str, &str),
) -> Result<PathBuf, BuildError> {
    let (compiler, flags) = (Path::new(like.get_program()), Vec::from_iter(like.get_args()));
    let recipe = (text, &flags, compiler, cache::stamp(compiler));
    // Each version has its own slot, because two of them can be in use at once.
    builder.cached(&format!("header.{}", text::digest(&recipe)), &recipe, "", |slot| {
        let folder = folder_with(slot, &[(name, text)])?;
        let mut command = Command::new(compiler);
        command.args(&flags).args(["-x", "c++-header", name, "-o", &format!("{name}.gch")]);
        tool::compile(builder, command, &folder, "--version")?;
        Ok(folder)
    })
}

/// If all fail, the errors are those of the newest standard that the compiler knows.
fn with_any_standard(
    standards: &[&str],
    label: &str,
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
        if let Some(header) = errors.lines().find_map(missing_header) {
            return Err(BuildError::Trouble(Error(format!(
                "{label} needs the header `{header}`, which was not found; \
                 install its library, or put it in the same folder"
            ))));
        }
    }
    Err(BuildError::refused(errors))
}

/// The header that a line from GCC or from Clang says is missing.
fn missing_header(line: &str) -> Option<&str> {
    let (_, cause) = line.split_once(": fatal error: ")?;
    let from_gcc = cause.strip_suffix(": No such file or directory");
    from_gcc.or_else(|| cause.strip_prefix('\'')?.strip_suffix("' file not found"))
}

fn compiler(label: &str) -> Result<PathBuf> {
    match env::var("CXX") {
        Ok(name) if !name.is_empty() => Tool { names: &[&name], ..COMPILER }.find(label),
        _ => COMPILER.find(label),
    }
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
