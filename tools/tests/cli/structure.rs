//! Holds the runner's source to what `docs/code.md` says of it.

use std::path::PathBuf;

use crate::sandbox::{files_below, project, project_file};

/// Each file of the runner, by its path below `tools/src`.
fn sources() -> Vec<(PathBuf, String)> {
    let read = |file: PathBuf| {
        let text = project_file(&format!("tools/src/{}", file.display()));
        (file, text)
    };
    files_below(&project().join("tools/src")).into_iter().map(read).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// What follows each `prefix` in some code. A group such as `{a, b::{c, d}}` gives `a` and `b`.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (start, _) in code.match_indices(prefix) {
        let (before, path) = (&code[..start], &code[start + prefix.len()..]);
        if before.ends_with(['"', '`']) {
            continue; // a string or a comment that speaks of a path
        }
        let mut depth = 0;
        names.push(first_word(path));
        for (offset, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(path[offset + 1..].trim_start())),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn paths_are_seen_in_imports_in_groups_and_in_expressions() {
    let code = "use crate::a::{x, y}; use crate::{b::{x, y},\n c,}; crate::d::x(\"crate::x\");";
    assert_eq!(names_after("crate::", code), ["a", "b", "c", "d"]);
}

#[test]
fn a_module_uses_only_those_after_it_in_the_map() {
    let map = project_file("docs/code.md");
    let rows = map.lines().skip_while(|line| !line.starts_with("| Modules"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let order: Vec<&str> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(first_word).collect();
    let rank = |module: &str| {
        let rank = order.iter().position(|name| *name == module);
        rank.unwrap_or_else(|| panic!("docs/code.md lacks `{module}`"))
    };
    for (file, text) in sources().iter().filter(|(file, _)| !file.ends_with("tests.rs")) {
        let names: Vec<&str> = file.iter().map(|name| first_word(name.to_str().unwrap())).collect();
        let rules = match names[..] {
            ["page", "mod"] | ["engine", "lib"] => vec![],
            ["engine", own, ..] => vec![(own, "crate::")],
            ["page", own, ..] => vec![("page", "crate::"), (own, "crate::page::")],
            _ => vec![(names[0], "crate::")],
        };
        for (own, prefix) in rules {
            for used in names_after(prefix, text) {
                assert!(rank(used) >= rank(own), "{file:?} uses {used}");
            }
        }
    }
}

#[test]
fn no_command_uses_another() {
    for (file, text) in sources().iter().filter(|(file, _)| file.starts_with("commands")) {
        let mut used = names_after("commands::", text);
        // In the other files of a command's folder, `super` is that command.
        if file.components().count() == 2 || file.ends_with("mod.rs") {
            used.extend(names_after("super::", text));
        }
        assert!(
            used.iter()
                .all(|name| ["test_run", "borrow", "made_answers", "setting_up"].contains(name)),
            "{file:?} uses {used:?}"
        );
    }
}
