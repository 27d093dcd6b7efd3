//! The file that `--against` last named for a problem.

use std::fs;
use std::path::{Path, PathBuf};

use super::Problem;
use crate::error::{At, Result};
use crate::{scratch, text};

impl Problem {
    /// It holds one path. A path inside the workspace starts at its top, so the workspace can move.
    pub fn against_note(&self) -> PathBuf {
        self.case_folder().join(".against")
    }

    pub fn remember_against(&self, file: &Path) -> Result<()> {
        let note = self.against_note();
        let path = file.strip_prefix(self.workspace.root());
        let path = path.map_or_else(|_| file.display().to_string(), text::slashed);
        scratch::create_parent(&note)?;
        fs::write(&note, path + "\n").at("write", &note)
    }

    pub fn remembered_against(&self) -> Option<PathBuf> {
        let (note, _) = text::clean_bytes(&fs::read(self.against_note()).ok()?).ok()?;
        Some(self.workspace.root().join(note.lines().next()?))
    }
}
