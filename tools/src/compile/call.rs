//! Supplies the call of `solution` for a function-style problem, by appending code to the source.
//! The user's lines keep their numbers.

use super::{BuildError, Builder, Profile, SourceFile};
use crate::compile::rust::{Code, Scope};
use engine::running::process::Program;

const TYPES: &str = include_str!("../../templates/call/types.rs");
const NATIVE: &str = include_str!("../../templates/call/native.rs");
const WASM: &str = include_str!("../../templates/call/wasm.rs");
pub const NO_SOLUTION: &str =
    "the site calls `fn solution`, but the file has none; give your function that name";

/// Whether the file leaves it to the runner to call `solution`: it has no `main`, or one that
/// reads no input, or a template's.
pub fn is_needed(source: &SourceFile) -> bool {
    if !source.style.is_function() {
        return false;
    }
    let code = Code::of(&source.text);
    let may_read = || {
        let text = source.joined().text;
        Code::of(&text).main_may_read() || text.contains("\"/dev/stdin\"")
    };
    let is_set_aside = code.mains().any(|main| main.is_template_main() || !may_read());
    !code.has_main() || is_set_aside && code.solution().is_some()
}

/// What runs a function-style source on a case: a call of its `solution`, or else its `main`.
pub(super) fn or_main(
    builder: &Builder,
    source: &SourceFile,
    profile: Profile,
) -> Result<Program, BuildError> {
    let through_main = || builder.build(source, profile).map(Program::new);
    if !is_needed(source) {
        return match through_main() {
            // A `#[cfg]` has left `main` out.
            Err(BuildError::Refused(said)) if said.words.contains("error[E0601]") => {
                native(builder, source, profile)
            }
            built => built,
        };
    }
    native(builder, source, profile).or_else(|error| {
        // The user may have taught a template's reader a type that the call does not know.
        match Code::of(&source.text).mains().any(|main| main.is_template_main()) {
            true => through_main().map_err(|_| error),
            false => Err(error),
        }
    })
}

/// A program that calls `solution` on a case.
pub fn native(
    builder: &Builder,
    source: &SourceFile,
    profile: Profile,
) -> Result<Program, BuildError> {
    let mut called = with_call(source, NATIVE);
    called.text += "fn main() { judge_call::run() }\n";
    called.slot += ".called";
    match builder.build(&called, profile) {
        Ok(path) => Ok(Program::new(path).with_result_file()),
        Err(error) => Err(error.reworded(|said| in_users_terms(said, builder, source))),
    }
}

/// A WebAssembly module that calls `solution` for its host.
pub fn wasm(source: &SourceFile) -> SourceFile {
    with_call(source, WASM)
}

/// The source with `main` emptied and renamed, since the site never runs it.
pub(super) fn as_library(source: &SourceFile) -> SourceFile {
    let code = Code::of(&source.text);
    let mut source = source.clone();
    for main in code.mains().collect::<Vec<_>>().iter().rev() {
        let place = code.offset_of(main.name)..code.offset_of(main.body) + main.body.len();
        let line_ends = "\n".repeat(code.text()[place.clone()].matches('\n').count());
        source.text.replace_range(place, &format!("_main() {{{line_ends}}}"));
    }
    // Code written on LeetCode's pattern has `impl Solution`, but no such struct.
    let has_impl = code.functions().any(|function| function.scope == Scope::Impl("Solution"));
    if has_impl && !code.has_type("Solution") {
        source.text += "\nstruct Solution;";
    }
    source
}

fn with_call(source: &SourceFile, host: &str) -> SourceFile {
    let code = Code::of(&source.text);
    let (path, receiver) = match code.solution().map(|found| (found.scope, found.takes_self())) {
        Some((Scope::Impl(owner), is_method)) => {
            (format!("{owner}::solution"), is_method.then_some(owner))
        }
        _ => ("solution".into(), None),
    };
    let receivers = usize::from(receiver.is_some());
    let mut call = format!("fn call_solution() {{ call(super::{path}, {receivers}) }}");
    if let Some(owner) = receiver {
        call += &format!(" impl Take for super::{owner} {{ fn take() -> Self {{ Self {{}} }} }}");
    }
    let own = as_library(source).text;
    let text =
        format!("{own}\n#[allow(warnings)]\nmod judge_call {{\n{TYPES}\n{host}\n{call}\n}}\n");
    SourceFile { text, ..source.clone() }
}

/// The appended code words its own errors; rustc's account of that code would only confuse.
pub fn in_users_terms(said: String, builder: &Builder, source: &SourceFile) -> String {
    if let Err(BuildError::Refused(own)) = builder.check(source) {
        return own.words;
    }
    let about_types = said.lines().find_map(|line| {
        line.strip_prefix("error[E0277]: ").filter(|rest| rest.starts_with("`solution`"))
    });
    match about_types {
        Some(cause) => format!(
            "{cause}; use integers, floats, bool, char, String or &str, and Vecs, slices, arrays or tuples of these"
        ),
        None if said.contains("cannot find value `solution`") => NO_SOLUTION.into(),
        None if said.contains("fn call_solution()") => {
            "`solution` cannot be called; give it no type parameters, and its struct no fields"
                .into()
        }
        None => said,
    }
}
