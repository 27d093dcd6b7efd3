//! Moves finished files into a case folder, so that it only ever shows whole cases.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Change, Stored};
use crate::workspace::cases::{self, UNFINISHED};
use crate::workspace::id;
use engine::basics::error::{At, Result};
use engine::running::{process, scratch};

/// Puts each staged file at its target, or takes back those that it placed.
pub fn place_all(folder: &Path, cases: &[Stored], files: &[(&Path, PathBuf)]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let changed = cases.iter().filter(|case| case.change != Change::None);
    let names: String = changed.map(|case| format!("{}\n", case.name)).collect();
    let marker = folder.join(UNFINISHED);
    process::uninterrupted(|| {
        fs::create_dir_all(folder).at("create", folder)?;
        let mut outcome = fs::write(&marker, names).at("write in", folder);
        for (count, (staged, target)) in files.iter().enumerate() {
            outcome = outcome.and_then(|()| place(staged, target).at("write", target));
            if outcome.is_err() {
                files[..count].iter().rev().for_each(|(_, placed)| drop(fs::remove_file(placed)));
                break;
            }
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
