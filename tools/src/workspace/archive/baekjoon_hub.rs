//! A repository that the BaekjoonHub extension fills. A problem's folder is
//! `<site>/<level>/<number>. <title>/`, at the top or below a folder that is named for a language.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Archived, file_name};
use crate::workspace::{Problem, names_in};

/// Each site's prefix in an id, and its folder.
const SITES: [(&str, &str); 2] = [("programmers", "프로그래머스"), ("boj", "백준")];
/// The extension writes this in place of a space.
const NARROW_SPACE: char = '\u{2005}';

pub fn is_clone(root: &Path) -> bool {
    SITES.iter().any(|(_, site)| !site_folders(root, site).is_empty())
}

/// Every file in the problem's folders.
pub fn solutions(root: &Path, problem: &Problem) -> Vec<Archived> {
    let mut files = Vec::new();
    for folder in problem_folders(root, problem) {
        files.extend(names_in(&folder).iter().map(|name| Archived {
            path: folder.join(name),
            label: format!("{}/{}", file_name(root), name.replace(NARROW_SPACE, " ")),
            root: root.into(),
        }));
    }
    files
}

pub fn pages(root: &Path, problem: &Problem) -> Vec<PathBuf> {
    let pages = problem_folders(root, problem).into_iter().map(|folder| folder.join("README.md"));
    pages.filter(|page| page.is_file()).collect()
}

/// Titles and levels are spelled in many ways, so only the number is matched.
fn problem_folders(root: &Path, problem: &Problem) -> Vec<PathBuf> {
    let on_site = |&(prefix, site)| Some((site, problem.number_on(prefix)?));
    let Some((site, number)) = SITES.iter().find_map(on_site) else { return Vec::new() };
    let levels = site_folders(root, site).into_iter().flat_map(|site| starting_with(&site, ""));
    levels.flat_map(|level| starting_with(&level, &format!("{number}."))).collect()
}

fn site_folders(root: &Path, site: &str) -> Vec<PathBuf> {
    let parents = [root.into()].into_iter().chain(starting_with(root, ""));
    parents.map(|parent| parent.join(site)).filter(|folder| folder.is_dir()).collect()
}

/// Sorted. What is no folder, or cannot be listed, has none.
fn starting_with(folder: &Path, start: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}
