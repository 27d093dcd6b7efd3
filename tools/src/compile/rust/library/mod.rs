//! Joins a solution and the modules of the user's library that it needs into one text.
//!
//! The library becomes `mod problems` after the solution's last line. `modules` reads it, `needs`
//! chooses from it, and `write` makes the text.

mod modules;
mod needs;
#[cfg(test)]
mod tests;
mod write;

use std::io;

use super::Code;
use super::items::is_word;
use needs::Mentions;
use write::Edit;

/// What Cargo calls the library.
pub const NAME: &str = "problems";
pub const ROOT: &str = "problems/src/lib.rs";

/// As much of the library as one solution needs, in two forms that hold the same code.
#[derive(Clone, Default, Hash)]
pub struct Library {
    /// One block, as it stands in the text to paste.
    pub block: String,
    /// With every line at its own number, so that errors and panics name the user's file and line.
    pub files: Vec<File>,
}

#[derive(Clone, Hash)]
pub struct File {
    /// From the top of the workspace, with `/`.
    pub path: String,
    pub text: String,
}

/// Gives the text of a file, by its path from the top of the workspace.
pub type Read<'a> = &'a dyn Fn(&str) -> io::Result<String>;

impl Library {
    /// The joined `text`, with a `mod` that names the `files` in place of the block.
    pub fn with_files(&self, text: &str) -> String {
        match self.files.is_empty() {
            true => text.into(),
            false => text.replacen(&self.block, &format!("#[path = {ROOT:?}] mod {NAME};"), 1),
        }
    }
}

/// The text to paste, and the library in it. `None` if the solution uses no library.
pub fn join(solution: &str, read: Read) -> Option<(String, Library)> {
    let code = Code::of(solution.contains(NAME).then_some(solution)?);
    if code.tokens().windows(2).any(|pair| pair == ["mod", NAME]) {
        return None; // it was joined before, or has a module of that name
    }
    let (mut edits, mut used, mut uses_library) = (Vec::new(), Vec::new(), false);
    for item in code.items() {
        used.extend(&item.tokens);
        if let ["crate", NAME, end @ ";"] = item.rest[..] {
            let import = item.attribute("macro_use").map(|_| format!("use {NAME}::*;"));
            edits.push(Edit::new(code.place_of(item.tokens[0], end), import.unwrap_or_default()));
            uses_library = true;
        }
        for (index, window) in item.tokens.windows(3).enumerate() {
            let [before, name @ NAME, after] = *window else { continue };
            let is_first = before != "::" || index == 0 || !is_segment(item.tokens[index - 1]);
            if !is_first || after != "::" && before != "use" {
                continue;
            }
            uses_library = true;
            // Only the top level of the file sees `mod problems` by its bare name.
            if before == "::" || ["mod", "macro_rules"].contains(&item.keyword()) {
                let first = if before == "::" { before } else { name };
                edits.push(Edit::new(code.place_of(first, name), format!("crate::{NAME}")));
            }
        }
        uses_library |= item.tokens.starts_with(&[NAME, "::"]);
    }
    let mut modules = modules::read(uses_library.then_some(read)?)?;
    needs::choose(&mut modules, Mentions::of(&used));
    let library = write::library(&modules);
    let own = write::edited(solution, edits).with_all_lines;
    let allow = "#[allow(dead_code, unused_imports, unused_macros)]";
    Some((format!("{own}\n{allow}\n{}\n", library.block), library))
}

/// Whether a `::` after this token continues a path.
fn is_segment(token: &str) -> bool {
    is_word(token) && (!super::is_keyword(token) || ["crate", "self", "super"].contains(&token))
}
