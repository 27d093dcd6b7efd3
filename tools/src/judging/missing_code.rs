//! Says what a file that does not compile needs and a judge lacks: a crate, or another file.

use crate::compile::rust::library::{NAME, ROOT};
use crate::compile::rust::{self, Code};
use crate::compile::{Diagnostics, SourceFile, call};

/// Crates that solutions use. Any other name in a path may be a typo, unless it is imported.
const CRATES: &str = "ac_library amplify anyhow bitset_fixed bitvec either fixedbitset fxhash \
    hashbrown im_rc indexmap itertools itertools_num lazy_static libc libm maplit memoise multimap \
    nalgebra ndarray num num_bigint num_complex num_integer num_rational num_traits once_cell \
    ordered_float pathfinding permutohedron petgraph primal proconio rand rand_chacha rand_distr \
    rand_pcg rayon regex rustc_hash serde serde_json smallvec superslice text_io whiteread";
const ONE_FILE: &str = "but a judge gets this one file alone; paste that code into this file";

/// Puts a sentence before rustc's text, if one of its errors is about such a lack.
pub fn explain(said: Diagnostics, source: &SourceFile) -> Diagnostics {
    let code = Code::of(&source.text);
    match said.words.split("\n\n").find_map(|error| sentence(error, source, &code)) {
        Some(sentence) => said.opened_by(&sentence),
        None => said,
    }
}

fn sentence(error: &str, source: &SourceFile, code: &Code) -> Option<String> {
    let (kind, headline) = error.lines().next()?.split_once(": ")?;
    if kind == "error" && headline.starts_with("couldn't read") {
        return Some(format!("`#[path]` or `include!` names another file, {ONE_FILE}"));
    }
    let name = headline.split('`').nth(1)?;
    let has_library = !source.library.files.is_empty();
    match kind {
        // rustc's own words fit a mistake in the library, or in a path to it.
        _ if has_library && (!error.contains(&source.label) || name.contains(NAME)) => None,
        "error[E0583]" => Some(format!("`mod {name};` names another file, {ONE_FILE}")),
        "error[E0463]" if name == NAME => Some(no_library()),
        "error[E0463]" if name != "std" => Some(outside_crate(name)),
        "error[E0432]" | "error[E0433]" => unresolved(name, error, code),
        "error[E0425]" if name == "solution" && source.style.is_function() => {
            let is_called = headline.starts_with("cannot find function");
            (is_called && code.solution().is_none()).then(|| call::lack_of_solution(code))
        }
        _ => None,
    }
}

/// `path` is as much of a path as rustc's headline gives.
fn unresolved(path: &str, error: &str, code: &Code) -> Option<String> {
    let inside = path.strip_prefix("crate::").and_then(|rest| rest.split("::").next());
    let name = inside.unwrap_or(path);
    let words: Vec<&str> = rust::words(code.text()).map(|(word, _)| word).collect();
    let follows = |keyword: &str| words.windows(2).any(|pair| pair == [keyword, name]);
    let is_defined = ["mod", "enum", "struct"].into_iter().any(follows);
    if is_defined || error.contains(&format!("std::{name}")) {
        return None;
    }
    if inside.is_none() && CRATES.split(' ').any(|known| known == name) {
        Some(outside_crate(name))
    } else if name == NAME {
        Some(no_library())
    } else if error.contains("similar") {
        None
    } else if inside.is_some() || follows("crate") {
        Some(format!(
            "`crate::{name}` is not in this file; if it is in your library, write `problems::{name}`"
        ))
    } else if follows("use") && name.starts_with(char::is_lowercase) {
        Some(format!(
            "`{name}` is not in this file or in std, and this workspace has no other crates; use std, or paste that code into this file"
        ))
    } else {
        None
    }
}

fn outside_crate(name: &str) -> String {
    format!("`{name}` is a crate, but this workspace is std only; write that part with std")
}

fn no_library() -> String {
    format!("`{NAME}` is your own library, but {ROOT} is missing; write that file")
}
