//! Supplies the call of `solution` for a function-style problem, by appending code to the source.
//! The user's lines keep their numbers.

use super::{BuildError, Builder, Diagnostics, Profile, SourceFile};
use crate::process::Program;
use crate::rust::{Code, Scope};

const TYPES: &str = include_str!("../../templates/call/types.rs");
const NATIVE: &str = include_str!("../../templates/call/native.rs");
const WASM: &str = include_str!("../../templates/call/wasm.rs");

/// Whether the file leaves it to the runner to call `solution`.
pub fn is_needed(source: &SourceFile) -> bool {
    source.style.is_function() && !Code::of(&source.text).has_main()
}

/// A program that calls `solution` on a case. A `main` of the file's own is set aside.
pub fn native(
    builder: &Builder,
    source: &SourceFile,
    profile: Profile,
) -> Result<Program, BuildError> {
    let mut called = with_call(source, NATIVE);
    let code = Code::of(&source.text);
    if let Some(offset) = code.main().map(|main| code.offset_of(main.name)) {
        called.text.replace_range(offset..offset + "main".len(), "_own");
    }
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

/// Code written on LeetCode's pattern has `impl Solution`, but no such struct.
pub(super) fn with_owner(source: &SourceFile) -> SourceFile {
    let code = Code::of(&source.text);
    let has_impl = code.functions().any(|function| function.scope == Scope::Impl("Solution"));
    let mut source = source.clone();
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
    let own = with_owner(source).text;
    let text =
        format!("{own}\n#[allow(warnings)]\nmod judge_call {{\n{TYPES}\n{host}\n{call}\n}}\n");
    SourceFile { text, ..source.clone() }
}

/// The appended code words its own errors; rustc's account of that code would only confuse.
pub fn in_users_terms(said: Diagnostics, builder: &Builder, source: &SourceFile) -> Diagnostics {
    if let Err(BuildError::Refused(own)) = builder.check(source) {
        return own;
    }
    let about_types = said.words.lines().find_map(|line| {
        line.strip_prefix("error[E0277]: ").filter(|rest| rest.starts_with("`solution`"))
    });
    let words = match about_types {
        Some(cause) => format!(
            "{cause}; use integers, floats, bool, char, String or &str, and Vecs, slices or arrays of these"
        ),
        None if said.words.contains("cannot find value `solution`") => {
            lack_of_solution(&Code::of(&source.text))
        }
        None if said.words.contains("fn call_solution()") => {
            "`solution` cannot be called; give it no type parameters, and its struct no fields"
                .into()
        }
        None => said.words,
    };
    Diagnostics { words }
}

/// The sentence for a file that has no `solution`.
pub fn lack_of_solution(code: &Code) -> String {
    let others = code.functions().filter(|function| function.name != "main");
    let names: Vec<String> = others.map(|function| format!("`{}`", function.name)).collect();
    let remedy = match &names[..] {
        [] => "none at its top level; write one there".into(),
        [name] => format!("only {name}; rename it to `solution`"),
        _ => format!("only {}; rename one of them to `solution`", names.join(", ")),
    };
    format!("the site calls `fn solution`, but the file has {remedy}")
}
