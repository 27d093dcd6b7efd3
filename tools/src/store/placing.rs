//! Moves finished files into a case folder, so that it only ever shows whole cases.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{At, Result};
use crate::workspace::cases::{self, UNFINISHED};
use crate::workspace::id;
use crate::{process, scratch};

/// The files that one case gains.
pub struct Addition<'a> {
    pub name: String,
    pub input: Option<&'a Path>,
    pub answer: Option<&'a Path>,
}

/// Places every file, or takes back those that it placed.
pub fn place_all(folder: &Path, additions: &[Addition]) -> Result<()> {
    if additions.is_empty() {
        return Ok(());
    }
    let names: String = additions.iter().map(|case| format!("{}\n", case.name)).collect();
    let (marker, mut placed) = (folder.join(UNFINISHED), Vec::new());
    process::uninterrupted(|| {
        fs::create_dir_all(folder).at("create", folder)?;
        let outcome = fs::write(&marker, names).at("write in", folder).and_then(|()| {
            additions.iter().try_for_each(|case| place_case(folder, case, &mut placed))
        });
        if outcome.is_err() {
            placed.iter().rev().for_each(|file| drop(fs::remove_file(file)));
        }
        let _ = fs::remove_file(&marker);
        outcome
    })
}

/// Removes the lone answer that a killed runner may have left.
pub fn clear_unfinished(folder: &Path) {
    for name in cases::unfinished(folder).iter().filter(|name| id::check_case_name(name).is_ok()) {
        if !folder.join(format!("{name}.in")).exists() {
            let _ = fs::remove_file(folder.join(format!("{name}.out")));
        }
    }
    let _ = fs::remove_file(folder.join(UNFINISHED));
}

fn place_case(folder: &Path, case: &Addition, placed: &mut Vec<PathBuf>) -> Result<()> {
    for (staged, extension) in [(case.answer, "out"), (case.input, "in")] {
        let Some(staged) = staged else { continue };
        let target = folder.join(format!("{}.{extension}", case.name));
        place(staged, &target).at("write", &target)?;
        placed.push(target);
    }
    Ok(())
}

fn place(staged: &Path, target: &Path) -> io::Result<()> {
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    fs::hard_link(staged, target).or_else(|error| {
        if target.symlink_metadata().is_ok() {
            return Err(error);
        }
        // Another disk, or one without links.
        scratch::write_atomically(target, |temporary| fs::copy(staged, temporary).map(drop))
    })
}
