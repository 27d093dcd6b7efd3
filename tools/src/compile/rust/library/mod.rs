//! Makes the user's library a module of a solution, for a site that takes one file.
//!
//! `tree` lists the library's items, `needs` chooses among them, and `rewrite` changes the paths.
//! Through these steps every line keeps its file and its number, so that errors name real places.
//! Only `into_one_text` puts the files together.

mod edit;
mod impls;
mod needs;
mod rewrite;
#[cfg(test)]
mod tests;
mod tree;

use super::Code;
use super::code::without_doc_comments;
use edit::{Edit, edited};
use tree::Tree;

/// What Cargo calls the library.
pub const NAME: &str = "problems";
pub const ROOT: &str = "problems/src/lib.rs";
/// How a solution declares the library as its module, while that is still in files.
const DECLARATION: &str = "#[path = \"problems/src/lib.rs\"] mod problems;";

#[derive(Clone, Hash)]
pub struct File {
    /// From the top of the workspace, with `/`.
    pub path: String,
    pub text: String,
}

/// How much of the library to keep.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Needed,
    Whole,
}

pub fn is_used_by(solution: &str) -> bool {
    solution.contains(NAME) && !rewrite::solution_paths(&Code::of(solution)).is_empty()
}

/// The solution with a `mod problems`, and the files of that module.
pub fn as_module(solution: &str, files: &[File], extent: Extent) -> (String, Vec<File>) {
    let files: Vec<File> = files.iter().map(rewrite::simplified).collect();
    let codes: Vec<Code> = files.iter().map(|file| Code::of(&file.text)).collect();
    let (tree, code) = (Tree::of(&files, &codes), Code::of(solution));
    let is_kept = match extent {
        Extent::Needed => needs::choose(&tree, solution, &code),
        Extent::Whole => vec![true; tree.entries.len()],
    };
    let files = rewrite::library(&tree, &is_kept, &code);

    // A macro of the solution reaches all that follows it, so the library must not follow one
    // whose name it calls.
    let is_called = |name: &str| files.iter().any(|file| file.text.contains(&format!("{name}!")));
    let clash = code.items().find(|item| {
        item.rest.windows(3).any(|it| matches!(it, ["macro_rules", "!", name] if is_called(name)))
    });
    let module = format!("#[allow(dead_code, unused_imports, unused_macros)] {DECLARATION}");
    let mut edits = rewrite::solution_paths(&code);
    edits.push(match clash {
        Some(item) => Edit::insert(code.offset_of(item.tokens[0]), module + " "),
        None => Edit::insert(solution.len(), format!("\n{module}\n")),
    });
    (edited(solution, edits), files)
}

/// Takes what `as_module` gave, and puts each file in the place of its `mod name;`.
pub fn into_one_text(solution: &str, files: &[File]) -> String {
    let codes: Vec<Code> = files.iter().map(|file| Code::of(&file.text)).collect();
    let tree = Tree::of(files, &codes);
    solution.replacen(DECLARATION, &format!("mod {NAME}{}", in_braces(&tree, tree.root)), 1)
}

fn in_braces(tree: &Tree, file: usize) -> String {
    let mut edits = Vec::new();
    for entry in tree.entries.iter().filter(|entry| entry.file == file) {
        if let Some(body) = entry.body {
            let semicolon = entry.item.place.end - 1..entry.item.place.end;
            edits.push(Edit::new(semicolon, in_braces(tree, body)));
        }
    }
    let text = edited(&tree.files[file].text, edits);
    format!(" {{\n{}\n}}", without_doc_comments(&text).trim())
}
