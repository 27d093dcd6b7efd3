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

#[test]
fn a_module_imports_only_those_after_it_in_the_map() {
    let map = project_file("docs/code.md");
    let rows = map.lines().skip_while(|line| !line.starts_with("| Modules"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let order: Vec<&str> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(first_word).collect();
    let rank = |module: &str| {
        let rank = order.iter().position(|name| *name == module);
        rank.unwrap_or_else(|| panic!("docs/code.md lacks `{module}`"))
    };
    for (file, text) in sources() {
        let own = first_word(file.to_str().unwrap());
        for path in text.split("use crate::").skip(1) {
            let group = path.strip_prefix('{').and_then(|group| group.split('}').next());
            for used in group.unwrap_or(first_word(path)).split(',').map(str::trim) {
                assert!(rank(first_word(used)) >= rank(own), "{file:?} imports {used}");
            }
        }
        assert!(own != "commands" || !text.contains("super::"), "{file:?} imports a command");
    }
}
