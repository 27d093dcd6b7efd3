//! Lists the items of all the library's modules, following each `mod name;` to its file.

use std::collections::HashMap;
use std::iter;

use super::{File, ROOT};
use crate::compile::rust::Code;
use crate::compile::rust::items::Item;

pub struct Tree<'a> {
    pub files: &'a [File],
    /// One for each file.
    pub codes: &'a [Code],
    /// The number of `lib.rs` among the files.
    pub root: usize,
    /// A `mod` comes before the items in it.
    pub entries: Vec<Entry<'a>>,
    /// The entries that define each name.
    pub definitions: HashMap<&'a str, Vec<usize>>,
}

pub struct Entry<'a> {
    pub item: Item<'a>,
    pub file: usize,
    /// The entry of the `mod` that it is in. `None` at the top of `lib.rs`.
    pub parent: Option<usize>,
    /// The file of a `mod name;`, if that was found.
    pub body: Option<usize>,
}

impl<'a> Tree<'a> {
    /// One of the `files` must be `lib.rs`.
    pub fn of(files: &'a [File], codes: &'a [Code]) -> Self {
        let root = files.iter().position(|file| file.path == ROOT).expect("a library has a root");
        let mut tree =
            Self { files, codes, root, entries: Vec::new(), definitions: HashMap::new() };
        tree.add(codes[root].items().collect(), root, None, folder_of(ROOT));
        tree
    }

    /// The entry itself, and then the modules around it.
    pub fn outwards(&self, index: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(index), |&index| self.entries[index].parent)
    }

    pub fn items_in(&self, module: Option<usize>) -> impl Iterator<Item = &Item<'a>> {
        self.entries.iter().filter(move |entry| entry.parent == module).map(|entry| &entry.item)
    }

    /// `folder` has the files of the modules among these items.
    fn add(&mut self, items: Vec<Item<'a>>, file: usize, parent: Option<usize>, folder: &str) {
        let (files, codes) = (self.files, self.codes);
        for item in items {
            let mut own_folder = format!("{folder}/{}", item.plain_name());
            let mut paths = vec![format!("{own_folder}.rs"), format!("{own_folder}/mod.rs")];
            if let Some(attribute) = item.attribute("path") {
                let written = &files[file].text[codes[file].place_of_all(attribute)];
                let name = written.split('"').nth(1).unwrap_or_default();
                paths = vec![format!("{}/{name}", folder_of(&files[file].path))];
                own_folder = folder_of(&paths[0]).into();
            }
            let (body, inside) = match item.rest[..] {
                ["mod", _, ";"] => {
                    let body = self.unused_file(&paths);
                    (body, body.map_or(Vec::new(), |body| codes[body].items().collect()))
                }
                ["mod", ..] => (None, codes[file].items_inside(&item)),
                _ => (None, Vec::new()),
            };
            let index = self.entries.len();
            if item.is_definition() {
                self.definitions.entry(item.name()).or_default().push(index);
            }
            self.entries.push(Entry { item, file, parent, body });
            self.add(inside, body.unwrap_or(file), Some(index), &own_folder);
        }
    }

    /// No file is taken twice, so modules cannot form a circle.
    fn unused_file(&self, paths: &[String]) -> Option<usize> {
        let found = self.files.iter().position(|file| paths.contains(&file.path))?;
        let is_taken = found == self.root || self.entries.iter().any(|it| it.body == Some(found));
        (!is_taken).then_some(found)
    }
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
