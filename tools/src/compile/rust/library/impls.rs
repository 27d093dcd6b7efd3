//! Finds the items that add to the types of other modules. No path leads to such an item, and yet
//! a program changes without it: think of an `impl Drop`.

use std::collections::{HashMap, HashSet};

use super::tree::{Entry, Tree};
use crate::compile::rust::items::{Item, imports};

/// An `impl` after one of these is a type, as in `-> impl Iterator`.
const BEFORE_A_TYPE: [&str; 7] = [":", ">", "<", "&", "mut", ",", "="];

/// For each entry, the words that may name what it adds to. Most entries have none.
pub fn targets<'a>(tree: &Tree<'a>) -> Vec<HashSet<&'a str>> {
    let mut aliases: HashMap<&str, Vec<&Item>> = HashMap::new();
    for Entry { item, .. } in &tree.entries {
        for name in alias_names(item) {
            aliases.entry(name).or_default().push(item);
        }
    }
    let targets_of = |Entry { item, parent, .. }: &Entry<'a>| {
        if ["mod", "macro_rules", "use"].contains(&item.keyword()) {
            return HashSet::new();
        }
        // The item, with all the macros and aliases that it leads to.
        let (mut items, mut words, mut unread) = (vec![item], HashSet::new(), item.tokens.clone());
        while let Some(word) = unread.pop() {
            if words.insert(word)
                && let Some(found) = aliases.get(word)
            {
                unread.extend(found.iter().flat_map(|alias| &alias.tokens));
                items.extend(found);
            }
        }
        let adds_to_others = |item: &Item| {
            let is_own = |word: &str| {
                item.types().any(|name| name == word)
                    || tree.items_in(*parent).any(|it| it.is_type() && it.name() == word)
            };
            // A path may lead elsewhere, and a bound does not say what the `impl` is for.
            let names_own = |pair: &[&str]| !["::", ":", "+"].contains(&pair[0]) && is_own(pair[1]);
            !heads(&item.tokens).all(|head| head.windows(2).any(names_own))
        };
        if items.into_iter().any(adds_to_others) { words } else { HashSet::new() }
    };
    tree.entries.iter().map(targets_of).collect()
}

/// The names by which this item stands for other code.
fn alias_names<'a>(item: &Item<'a>) -> Vec<&'a str> {
    match item.keyword() {
        "type" | "macro_rules" => vec![item.name()],
        "use" => imports(&item.rest).iter().filter_map(|path| path.alias).collect(),
        _ => Vec::new(),
    }
}

/// What stands between each `impl` and its `{`.
fn heads<'a>(tokens: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let is_start =
        |&it: &usize| tokens[it] == "impl" && (it == 0 || !BEFORE_A_TYPE.contains(&tokens[it - 1]));
    (0..tokens.len()).filter(is_start).filter_map(|it| tokens[it..].split(|&it| it == "{").next())
}
