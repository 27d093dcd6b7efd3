//! The cache of builds.
//!
//! Each source has one slot, which holds one program, named by a digest of the text, the flags and
//! the compiler. So a stale program is never found, and edits do not pile up. A receipt beside the
//! program shows that it is still as it was built. Compiled sources are not kept, since one may be a
//! spoiler.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use super::{BuildError, Builder};
use engine::basics::error::At;
use engine::basics::text;
use engine::running::scratch;

/// A folder in the slot, which lasts only as long as `make` works.
pub const SOURCES: &str = "sources";

impl Builder {
    /// What `make` made for this recipe, now or earlier. It works in the folder that it is given.
    pub(super) fn cached(
        &self,
        slot: &str,
        recipe: &impl Hash,
        suffix: &str,
        make: impl FnOnce(&Path) -> Result<PathBuf, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let id = slot.split('.').next().unwrap_or(slot);
        let name = format!("{id}-{}{suffix}", text::digest(recipe));
        let (lock, slot) = (self.builds.join(format!("{slot}.lock")), &self.builds.join(slot));
        let (program, receipt) = (slot.join(&name), slot.join(name + ".receipt"));
        let _lock = scratch::lock(&lock)?;
        if fs::read_to_string(&receipt).is_ok_and(|receipt| receipt == stamp(&program)) {
            return Ok(program);
        }
        // Another runner may still be using the old program; then a later build clears it.
        if self.scratch.is_alone() {
            let _ = fs::remove_dir_all(slot);
        }
        fs::create_dir_all(slot).at("create", slot)?;
        let stored = make(slot).and_then(|made| {
            let _ = fs::remove_dir_all(&program); // a rename replaces a file, but not a folder
            Ok(fs::rename(made, &program).at("write", &program)?)
        });
        let _ = fs::remove_dir_all(slot.join(SOURCES));
        stored?;
        fs::write(&receipt, stamp(&program)).at("write", &receipt)?;
        Ok(program)
    }
}

/// Changes when the file is replaced, written to or removed.
pub fn stamp(path: &Path) -> String {
    let facts = fs::metadata(path).map(|file| (file.len(), file.modified().ok()));
    format!("{:?}", facts.ok())
}
