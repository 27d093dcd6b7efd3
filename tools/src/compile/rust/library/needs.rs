//! Chooses the modules, macros and `pub use` paths that a solution needs, directly or not.
//!
//! It goes by names, and does not resolve them. So it may keep a module too many, which does no harm.

use std::collections::BTreeSet;
use std::mem;

use super::modules::{Definition, Module};
use crate::compile::rust::items::{Path, imports, is_word};

/// The names that some code uses.
#[derive(Default)]
pub struct Mentions {
    words: BTreeSet<String>,
    /// Those in a `use` or before a `::`, unless the path leads into std.
    modules: BTreeSet<String>,
    /// Those in a `use` or before a `!`.
    macros: BTreeSet<String>,
}

impl Mentions {
    pub fn of(tokens: &[&str]) -> Self {
        let (mut mentions, mut in_std) = (Self::default(), vec!["std".to_owned(), "core".into()]);
        let mut rest = Vec::new();
        for statement in tokens.split_inclusive(|&token| token == ";") {
            let start = statement.iter().position(|&it| it == "use").unwrap_or(statement.len());
            rest.extend(&statement[..start]);
            for path in imports(&statement[start..]) {
                match path.segments[0].as_str() {
                    "std" | "core" => in_std.push(path.name().into()),
                    _ => mentions.add_path(&path),
                }
            }
        }
        for path in
            rest.chunk_by(|a: &&str, b| *a == "::" && is_word(b) || is_word(a) && *b == "::")
        {
            let segments = path.iter().filter(|it| is_word(it)).map(|&it| it.to_owned());
            mentions.words.extend(segments.clone());
            if path.len() > 1 && !in_std.iter().any(|name| name == path[0]) {
                mentions.modules.extend(segments);
            }
        }
        let calls = rest.windows(2).filter(|pair| pair[1] == "!");
        mentions.macros.extend(calls.map(|pair| pair[0].into()));
        mentions
    }

    fn add_path(&mut self, path: &Path) {
        for names in [&mut self.words, &mut self.modules, &mut self.macros] {
            names.extend(path.segments.iter().cloned());
        }
    }

    fn add(&mut self, other: Self) {
        self.words.extend(other.words);
        self.modules.extend(other.modules);
        self.macros.extend(other.macros);
    }

    fn names(&self, Module { name, .. }: &Module) -> bool {
        self.modules.contains(name) || self.modules.contains(&format!("r#{name}"))
    }

    fn uses(&self, Definition { name, methods, .. }: &Definition) -> bool {
        // Only a `*` brings in a trait without its name.
        let calls_method = || methods.iter().any(|method| self.words.contains(method));
        self.words.contains(name) || self.modules.contains("*") && calls_method()
    }
}

/// Marks what is needed. `used` starts as the solution's own names.
pub fn choose(modules: &mut [Module], mut used: Mentions) {
    let mut has_grown = true;
    while mem::take(&mut has_grown) {
        for index in 0..modules.len() {
            let mut next = is_wanted(&modules[index], modules, &used).then_some(index);
            while let Some(module) = next.map(|it| &mut modules[it]).filter(|it| !it.is_needed) {
                used.add(mem::take(&mut module.mentions));
                (module.is_needed, has_grown, next) = (true, true, module.parent);
            }
            if modules[index].is_needed {
                has_grown |= choose_inside(index, modules, &mut used);
            }
        }
    }
}

/// Says whether a further macro or path of this module is needed.
fn choose_inside(index: usize, modules: &mut [Module], used: &mut Mentions) -> bool {
    let mut has_grown = false;
    for found in modules[index].macros.iter_mut().filter(|it| !it.is_needed) {
        if used.macros.contains(&found.name) {
            used.add(mem::take(&mut found.mentions));
            (found.is_needed, has_grown) = (true, true);
        }
    }
    for export in 0..modules[index].exports.len() {
        let paths = mem::take(&mut modules[index].exports[export].unused);
        let (needed, unused): (Vec<_>, _) =
            paths.into_iter().partition(|path| is_used(path, modules, used, &mut Vec::new()));
        needed.iter().for_each(|path| used.add_path(path));
        has_grown |= !needed.is_empty();
        modules[index].exports[export].needed.extend(needed);
        modules[index].exports[export].unused = unused;
    }
    has_grown
}

fn is_wanted(module: &Module, all: &[Module], used: &Mentions) -> bool {
    let Some(parent) = module.parent else { return true };
    let mut macros = module.macros.iter().filter(|it| module.has_macro_use || it.export.is_some());
    // No path names a module that only adds methods to the type of another.
    let extends_another = |head: &Vec<String>| {
        let is_named =
            |it: &Definition| it.name.starts_with(char::is_uppercase) && head.contains(&it.name);
        !module.definitions.iter().any(|it| it.is_certain && is_named(it))
            && all.iter().any(|owner| owner.is_needed && owner.definitions.iter().any(is_named))
    };
    all[parent].is_needed && used.names(module)
        || macros.any(|it| used.macros.contains(&it.name))
        || !module.is_needed && module.impls.iter().any(extends_another)
}

/// Whether the code uses what a `pub use` of this path gives. `seen` ends a circle of `*`.
fn is_used<'a>(
    path: &'a Path,
    all: &'a [Module],
    used: &Mentions,
    seen: &mut Vec<&'a str>,
) -> bool {
    let [.., owner, last] = &path.segments[..] else { return used.words.contains(path.name()) };
    if last != "*" {
        let mut definitions = all.iter().flat_map(|module| &module.definitions);
        return used.words.contains(path.name())
            || definitions.any(|it| it.name == *last && used.uses(it));
    }
    if seen.contains(&owner.as_str()) {
        return false;
    }
    seen.push(owner);
    let owners: Vec<usize> = (0..all.len()).filter(|&it| all[it].name == *owner).collect();
    let gives_used_name = |&index: &usize| {
        let Module { definitions, macros, exports, .. } = &all[index];
        let mut paths = exports.iter().flat_map(|it| it.unused.iter().chain(&it.needed));
        definitions.iter().any(|it| used.uses(it))
            || macros.iter().any(|it| used.macros.contains(&it.name))
            || all.iter().any(|it| it.parent == Some(index) && used.names(it))
            || paths.any(|path| is_used(path, all, used, seen))
    };
    owners.is_empty() || owners.iter().any(gives_used_name)
}
