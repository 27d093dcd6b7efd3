//! Writes the needed part of the library, both as one block and as files.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::modules::{Export, Module};
use super::{File, Library, NAME};
use crate::compile::rust::items::Path;

/// The module that gives the `#[macro_export]` macros their paths.
const MACROS: &str = "exported_macros";

/// Puts other text in a place. An edit inside the place of another has no effect.
#[derive(Clone)]
pub struct Edit {
    place: Range<usize>,
    text: String,
    /// The text of a module's file, which only the block takes in.
    is_for_block: bool,
}

impl Edit {
    pub fn new(place: Range<usize>, text: impl Into<String>) -> Self {
        Self { place, text: text.into(), is_for_block: false }
    }
}

#[derive(Default)]
pub struct Edited {
    for_block: String,
    /// Empty lines stand for what was removed.
    pub with_all_lines: String,
}

pub fn edited(source: &str, mut edits: Vec<Edit>) -> Edited {
    edits.push(Edit::new(source.len()..source.len(), ""));
    edits.sort_by_key(|Edit { place, .. }| (place.start, !place.is_empty(), Reverse(place.end)));
    let (mut result, mut done) = (Edited::default(), 0);
    for Edit { place, text, is_for_block } in edits {
        let Some(kept) = source.get(done..place.start) else { continue };
        let old = &source[place.clone()];
        let same_lines = text.clone() + &"\n".repeat(old.matches('\n').count());
        result.for_block.extend([kept, &text]);
        result.with_all_lines.extend([kept, if is_for_block { old } else { &same_lines }]);
        done = place.end;
    }
    result
}

pub fn library(modules: &[Module]) -> Library {
    let macros = modules.iter().flat_map(|module| &module.macros);
    let exported = macros.filter(|it| it.is_needed && it.export.is_some());
    let macros = exported.map(|it| it.name.as_str()).collect();
    let mut writer = Writer { modules, macros, files: Vec::new() };
    let mut edits = writer.edits(0);
    let Some(root) = &modules[0].file else { return Library::default() };
    // `#[macro_export]` would put a macro beside the solution's own names. So it is taken off,
    // `#[macro_use]` carries the macro to the end of the library, and this gives it a path there.
    let names = Vec::from_iter(writer.macros.iter().copied()).join(", ");
    let paths = format!(
        "\npub mod {MACROS} {{ pub(crate) use {{{names}}}; }}\npub(crate) use self::{MACROS}::*;"
    );
    edits.extend((!names.is_empty()).then(|| Edit::new(root.text.len()..root.text.len(), paths)));
    let block = format!("mod {NAME}{}", writer.body(root, edits));
    Library { block, files: writer.files }
}

struct Writer<'a> {
    modules: &'a [Module],
    /// The exported macros that are needed.
    macros: BTreeSet<&'a str>,
    files: Vec<File>,
}

impl Writer<'_> {
    /// Adds the file, and gives its text in braces.
    fn body(&mut self, file: &File, edits: Vec<Edit>) -> String {
        let Edited { for_block, with_all_lines } = edited(&file.text, edits);
        self.files.push(File { path: file.path.clone(), text: with_all_lines });
        format!(" {{\n{}\n}}", for_block.trim())
    }

    /// The changes to the file that this module stands in.
    fn edits(&mut self, index: usize) -> Vec<Edit> {
        let (modules, module) = (self.modules, &self.modules[index]);
        let mut edits = module.edits.clone();
        edits.extend(module.exports.iter().map(|export| self.export(export)));
        for found in &module.macros {
            let removed = |export| if found.is_needed { export } else { found.place.clone() };
            edits.extend(found.export.clone().map(|export| Edit::new(removed(export), "")));
        }
        for (number, child) in modules.iter().enumerate().filter(|it| it.1.parent == Some(index)) {
            if !child.is_needed {
                edits.push(Edit::new(child.place.clone(), ""));
                continue;
            }
            if !child.has_macro_use && self.exports_macro(number) {
                edits.push(Edit::new(child.start..child.start, "#[macro_use] "));
            }
            let inside = self.edits(number);
            let Some(file) = &child.file else {
                edits.extend(inside);
                continue;
            };
            let (place, text) = (child.place.end - 1..child.place.end, self.body(file, inside));
            edits.push(Edit { place, text, is_for_block: true });
        }
        edits
    }

    fn exports_macro(&self, index: usize) -> bool {
        let mut children =
            (0..self.modules.len()).filter(|&it| self.modules[it].parent == Some(index));
        self.modules[index].macros.iter().any(|it| it.is_needed && it.export.is_some())
            || children.any(|child| self.exports_macro(child))
    }

    /// Writes a `pub use` again, with only its needed paths. A macro cannot be more than `pub(crate)`.
    fn export(&self, Export { place, statement, needed, .. }: &Export) -> Edit {
        let written = |Path { segments, alias }: &Path| {
            let mut segments = segments.clone();
            segments.splice(1..1, (segments[0] == "crate").then(|| NAME.into()));
            segments.join("::") + &alias.as_ref().map_or(String::new(), |it| format!(" as {it}"))
        };
        let paths = match &needed.iter().map(written).collect::<Vec<_>>()[..] {
            [] => return Edit::new(place.clone(), ""),
            [path] => path.clone(),
            paths => format!("{{{}}}", paths.join(", ")),
        };
        Edit::new(statement.clone(), format!("pub(crate) use {paths};"))
    }
}
