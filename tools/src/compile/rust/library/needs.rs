//! Chooses what a solution needs of the library. A module, a macro or a `pub use` may be left out.
//!
//! It goes by names, and does not resolve them. So it may keep too much, which does no harm. What
//! could change the program in silence is kept. Any other mistake makes the build fail, and the
//! caller then takes the whole library.

use std::collections::HashSet;

use super::impls;
use super::tree::{Entry, Tree};
use crate::compile::rust::items::{Item, Path, imports, is_word};
use crate::compile::rust::{Code, words};

/// Code with one of these works without being named, or cannot be seen here.
const ALWAYS_KEPT: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "link_section", "include"];

/// What the solution, and all that is kept so far, speak of.
#[derive(Default)]
struct Mentions<'a> {
    words: HashSet<&'a str>,
    /// Those that may name a module or a macro of the library.
    paths: HashSet<&'a str>,
    /// The library's types and traits.
    types: HashSet<&'a str>,
}

/// Says for each entry whether it is kept.
pub fn choose(tree: &Tree, solution: &str, code: &Code) -> Vec<bool> {
    let (mut used, own_std) = (Mentions::default(), names_from_std(code));
    code.items().for_each(|item| used.add(&item, solution, &own_std));
    let from_std: Vec<_> = tree.codes.iter().map(names_from_std).collect();
    let targets = impls::targets(tree);
    let (mut is_kept, mut has_grown) = (vec![false; tree.entries.len()], true);
    while has_grown {
        has_grown = false;
        for (index, entry) in tree.entries.iter().enumerate() {
            let is_in_kept_module = entry.parent.is_none_or(|parent| is_kept[parent]);
            let is_wanted = || {
                is_in_kept_module && used.needs(&entry.item, tree)
                    || used.needs_from_anywhere(entry, tree)
                    || !targets[index].is_disjoint(&used.types)
            };
            if is_kept[index] || !is_wanted() {
                continue;
            }
            tree.outwards(index).for_each(|index| is_kept[index] = true);
            has_grown = true;
            // What is in a module has entries of its own.
            if entry.item.keyword() != "mod" {
                used.add(&entry.item, &tree.files[entry.file].text, &from_std[entry.file]);
                used.types.extend(types_made_by(&entry.item));
            }
        }
    }
    is_kept
}

impl<'a> Mentions<'a> {
    fn add(&mut self, item: &Item<'a>, source: &'a str, from_std: &HashSet<&str>) {
        self.words.extend(&item.tokens);
        // A format string can name a constant, as in `"{YES:>WIDTH$}"`.
        let text = &source[item.place.clone()];
        for (word, start) in words(text) {
            if text[..start].ends_with('{') || text[start + word.len()..].starts_with('$') {
                self.words.insert(word);
            }
        }
        let imported = all_imports(&item.tokens).filter(|path| !path.is_in_std());
        self.paths.extend(imported.flat_map(|path| path.segments));
        let is_linked =
            |a: &&str, b: &&str| is_word(a) && ["::", "!"].contains(b) || *a == "::" && is_word(b);
        for path in item.tokens.chunk_by(is_linked) {
            if path.len() > 1 && (path[1] == "!" || !from_std.contains(path[0])) {
                self.paths.extend(path);
            }
        }
    }

    /// Whether the item stays, once its module does.
    fn needs(&self, item: &Item, tree: &Tree) -> bool {
        match item.keyword() {
            "mod" | "macro_rules" => {
                self.paths.contains(item.name()) || self.paths.contains(item.plain_name())
            }
            "use" if item.is_public() => imports(&item.rest).iter().any(|it| self.takes(it, tree)),
            _ => true,
        }
    }

    /// Whether the item stays, even if no path leads to its module.
    fn needs_from_anywhere(&self, entry: &Entry, tree: &Tree) -> bool {
        let item = &entry.item;
        let is_seen_outside = || {
            let module = entry.parent.map(|parent| &tree.entries[parent].item);
            let inner_attributes = tree.items_in(entry.parent).filter(|it| it.rest.is_empty());
            item.attribute("macro_export").is_some()
                || inner_attributes.chain(module).any(|it| it.attribute("macro_use").is_some())
        };
        match item.keyword() {
            "mod" => item.attribute("path").is_some() && entry.body.is_none(),
            "macro_rules" => self.paths.contains(item.name()) && is_seen_outside(),
            _ => item.tokens.iter().any(|token| ALWAYS_KEPT.contains(token)),
        }
    }

    /// False only if a `pub use` of this path is sure to give nothing that is used.
    fn takes(&self, path: &Path, tree: &Tree) -> bool {
        match path.segments[..] {
            _ if path.is_in_std() => true,
            [.., owner, "*"] => {
                let may_give = |item: &Item| {
                    item.is_macro_call()
                        || item.is_public() && (!item.is_definition() || self.uses(item))
                };
                let gives = |&owner: &usize| {
                    tree.entries[owner].item.keyword() != "mod"
                        || tree.items_in(Some(owner)).any(may_give)
                };
                tree.definitions.get(owner).is_none_or(|owners| owners.iter().any(gives))
            }
            [.., name] => {
                let is_used = |&index: &usize| self.uses(&tree.entries[index].item);
                self.words.contains(path.alias.unwrap_or(name))
                    || tree.definitions.get(name).is_none_or(|found| found.iter().any(is_used))
            }
            [] => true,
        }
    }

    /// A `*` can bring in a trait, whose methods are then called without its name.
    fn uses(&self, definition: &Item) -> bool {
        let is_used_member = |pair: &[&str]| {
            ["fn", "const", "type"].contains(&pair[0]) && self.words.contains(pair[1])
        };
        self.words.contains(definition.name())
            || definition.keyword() == "trait"
                && self.paths.contains("*")
                && definition.rest.windows(2).any(is_used_member)
    }
}

/// A call of a macro may define any name with a capital letter that it is given.
fn types_made_by<'a>(item: &Item<'a>) -> Vec<&'a str> {
    match item.is_macro_call() {
        true => item.rest.iter().copied().filter(|it| it.starts_with(char::is_uppercase)).collect(),
        false => item.types().collect(),
    }
}

/// After `use std::io`, the path `io::stdin` says nothing about a module `io` of the library.
fn names_from_std(code: &Code) -> HashSet<&str> {
    let tokens = code.tokens();
    let imported = all_imports(&tokens).filter(Path::is_in_std).flat_map(|path| path.segments);
    imported.chain(["std", "core"]).collect()
}

fn all_imports<'a>(tokens: &[&'a str]) -> impl Iterator<Item = Path<'a>> {
    (0..tokens.len()).filter(|&it| tokens[it] == "use").flat_map(|it| imports(&tokens[it..]))
}
