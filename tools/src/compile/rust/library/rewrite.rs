//! The changes that let a crate's code mean the same as a module of the solution.

use std::collections::HashMap;

use super::edit::{Edit, edited};
use super::tree::Tree;
use super::{File, NAME};
use crate::compile::rust::items::{Item, imports, is_word};
use crate::compile::rust::{Code, is_keyword};

/// Inner attributes that are meant for a whole library, and could refuse a part of it.
const WHOLE_CRATE: [&str; 5] = ["deny", "forbid", "warn", "doc", "no_std"];
/// Where the library is, once it is a module of the solution.
const PATH: &str = "crate::problems";
/// In any module, this one names the `#[macro_export]` macros that are defined inside.
const MACROS: &str = "exported_macros";

/// Makes the solution's paths to the library start at `crate`, which every inner module can see.
pub fn solution_paths(code: &Code) -> Vec<Edit> {
    let tokens: Vec<&str> = code.items().flat_map(|item| item.tokens).collect();
    if tokens.windows(2).any(|pair| pair == ["mod", NAME]) {
        return Vec::new(); // it was joined before, or has a module of that name
    }
    let (mut edits, mut names) = (Vec::new(), vec![NAME]);
    for item in code.items().filter(|item| item.rest.starts_with(&["crate", NAME])) {
        let mut text = String::new();
        if item.attribute("macro_use").is_some() {
            text += &format!("use {PATH}::{MACROS}::*;");
        }
        if let [_, _, "as", alias, ..] = item.rest[..] {
            names.push(alias);
            text += &format!("use {PATH} as {alias};");
        }
        edits.push(Edit::new(code.place_of_all(&item.tokens), text));
    }
    for (index, name) in tokens.iter().enumerate().filter(|(_, token)| names.contains(token)) {
        let first = match (&tokens[..index], tokens.get(index + 1)) {
            ([.., before, "::"], _) if is_segment(before) => continue,
            ([.., colons @ "::"], Some(&"::")) => colons,
            ([.., "use"], _) | (_, Some(&"::")) => name,
            _ => continue,
        };
        edits.push(Edit::new(code.place_of(first, name), PATH));
    }
    edits
}

/// Whether a `::` after this token continues a path.
fn is_segment(token: &str) -> bool {
    is_word(token) && (!is_keyword(token) || ["crate", "self", "super"].contains(&token))
}

/// Without its tests, and with one path in each `pub use`, so that each can be left out alone.
pub fn simplified(file: &File) -> File {
    let (code, mut edits) = (Code::of(&file.text), Vec::new());
    let mut items = code.items_of(&code.tokens(), 0);
    while let Some(item) = items.pop() {
        let is_for_crate = WHOLE_CRATE.iter().any(|name| item.attribute(name).is_some());
        if item.is_for_tests() || item.rest.is_empty() && is_for_crate {
            edits.push(Edit::new(item.place, ""));
        } else if item.tokens.starts_with(&["pub", "use"]) && item.tokens.contains(&"{") {
            let lines = imports(&item.rest).into_iter().map(|path| format!("pub use {path};"));
            edits.push(Edit::new(code.place_of_all(&item.tokens), Vec::from_iter(lines).join(" ")));
        } else if ["mod", "impl"].contains(&item.keyword()) {
            items.extend(code.items_inside(&item));
        }
    }
    File { path: file.path.clone(), text: edited(&file.text, edits) }
}

/// The files of the modules that are kept.
pub fn library(tree: &Tree, is_kept: &[bool], solution: &Code) -> Vec<File> {
    let mut edits: Vec<Vec<Edit>> = tree.files.iter().map(|_| Vec::new()).collect();
    let (mut kept_files, own_words) = (vec![tree.root], solution.tokens());
    for (entry, &is_kept) in tree.entries.iter().zip(is_kept) {
        let (item, code) = (&entry.item, &tree.codes[entry.file]);
        if is_kept {
            let runs_in_solution =
                item.attribute("macro_export").is_some() && own_words.contains(&item.name());
            edits[entry.file].extend(library_paths(item, code, runs_in_solution));
            kept_files.extend(entry.body);
        } else {
            edits[entry.file].push(Edit::new(item.place.clone(), ""));
        }
    }
    export_macros(tree, is_kept, &mut edits);
    let files = tree.files.iter().zip(edits).enumerate().filter(|it| kept_files.contains(&it.0));
    files
        .map(|(_, (file, edits))| File { path: file.path.clone(), text: edited(&file.text, edits) })
        .collect()
}

/// In a macro that `runs_in_solution`, a `crate` with no `$` means the solution already.
fn library_paths(item: &Item, code: &Code, runs_in_solution: bool) -> Vec<Edit> {
    let (tokens, mut edits) = (&item.tokens, Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        let text = match (&tokens[..index], token, tokens.get(index + 1)) {
            ([.., "mod", _], "{", _) if item.keyword() == "mod" => break, // other entries
            // A macro that is not exported cannot be `pub`. The solution sees this just the same.
            (_, "pub", Some(&"use")) => "pub(crate)".into(),
            ([.., "$"], "crate", _) => PATH.into(),
            _ if runs_in_solution => continue,
            ([.., "extern"], "crate", _) => continue,
            ([.., "pub", "("], "crate", Some(&")")) => format!("in {PATH}"),
            (_, "crate", _) => PATH.into(),
            _ => continue,
        };
        edits.push(Edit::new(code.place_of(token, token), text));
    }
    edits
}

/// `#[macro_export]` would put a macro beside the solution's own names. So it is taken off, and each
/// module hands the macro on to its parent, up to the top of the library.
fn export_macros(tree: &Tree, is_kept: &[bool], edits: &mut [Vec<Edit>]) {
    let mut handed_on: HashMap<Option<usize>, String> = HashMap::new();
    let at_end = |file: usize, text| Edit::insert(tree.files[file].text.len(), format!("\n{text}"));
    for (index, entry) in tree.entries.iter().enumerate().rev().filter(|it| is_kept[it.0]) {
        let (item, code, name) = (&entry.item, &tree.codes[entry.file], entry.item.name());
        let conditions = item.attributes.iter().filter(|it| it.get(2) == Some(&"cfg"));
        let written = conditions.map(|it| &tree.files[entry.file].text[code.place_of_all(it)]);
        let cfg = String::from_iter(written).replace('\n', " ");
        let source = if let Some(export) = item.attribute("macro_export") {
            let holder = format!("export_of_{}", item.plain_name());
            let text = format!(" {cfg}mod {holder} {{ pub(crate) use {name}; }}");
            edits[entry.file].push(Edit::new(code.place_of_all(export), ""));
            edits[entry.file].push(Edit::insert(item.place.end, text));
            holder
        } else if let Some(inside) = handed_on.remove(&Some(index)) {
            let text = format!("pub(crate) mod {MACROS} {{ {inside}}}");
            match entry.body {
                Some(body) => edits[body].push(at_end(body, text)),
                None => edits[entry.file].push(Edit::insert(item.place.end - 1, text)),
            }
            format!("{name}::{MACROS}")
        } else {
            continue;
        };
        *handed_on.entry(entry.parent).or_default() +=
            &format!("{cfg}pub(crate) use super::{source}::*; ");
    }
    let all = handed_on.remove(&None).unwrap_or_default();
    let text = format!("pub(crate) mod {MACROS} {{ {all}}}\npub(crate) use self::{MACROS}::*;");
    edits[tree.root].push(at_end(tree.root, text));
}
