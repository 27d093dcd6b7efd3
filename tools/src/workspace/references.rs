//! The files that can give a problem's answers, in the order in which they are asked.

use std::fs;
use std::path::{Path, PathBuf};

use super::archive::Archived;
use super::notes::checksum;
use super::{Helper, HelperSource, Problem};
use engine::basics::error::{Result, bail};
use engine::basics::text;
use engine::running::scratch;

pub enum ReferenceFile {
    /// `--against` names it now.
    Named(PathBuf),
    /// `--against` named it before. It may hold another problem's solution by now.
    Remembered {
        path: PathBuf,
        has_changed: bool,
    },
    Brute,
    Archived(Archived),
}

impl Problem {
    /// An interactor gives the verdict, and leaves no use for any.
    pub fn references(&self) -> Vec<ReferenceFile> {
        if self.has(Helper::Interactor) {
            return Vec::new();
        }
        let mut files = self.own_references();
        files.extend(self.archived(Helper::Brute).into_iter().map(ReferenceFile::Archived));
        files
    }

    pub(super) fn own_references(&self) -> Vec<ReferenceFile> {
        let named = self.against.clone().map(ReferenceFile::Named);
        let mut files = Vec::from_iter(named.or_else(|| self.remembered_against()));
        if self.has(Helper::Brute) {
            files.push(ReferenceFile::Brute);
        }
        files
    }

    /// It is an error if that is the solution's own code.
    pub fn reference_source(&self, file: &ReferenceFile) -> Result<HelperSource> {
        let source = match file {
            ReferenceFile::Named(path) | ReferenceFile::Remembered { path, .. } => {
                self.read_helper(Helper::Brute, path, "against")?
            }
            ReferenceFile::Brute => self.own_helper(Helper::Brute)?,
            ReferenceFile::Archived(file) => Some(self.borrowed_source(Helper::Brute, file)?),
        };
        let Some(source) = source else {
            bail!("the brute force still has its `todo!`; fill it in")
        };
        let solutions = [self.solution(), self.without_substitute().solution()];
        if solutions.iter().flatten().any(|own| code(&own.source.text) == code(source.text())) {
            let label = source.label();
            bail!("{label} is the same code as the solution, so it cannot check it; give another");
        }
        Ok(source)
    }

    /// The names of the parameters in each of the archives' `solution`s.
    pub fn accepted_parameters(&self) -> Vec<Vec<String>> {
        let names = |file: &Archived| match self.borrowed_source(Helper::Brute, file).ok()? {
            HelperSource::Foreign(source) => source.parameter_names(),
            HelperSource::Rust(_) => None, // the site takes no Rust
        };
        self.archived(Helper::Brute).iter().filter_map(names).collect()
    }

    /// It holds the path that `--against` last named, and a checksum of that file. A path inside the
    /// workspace starts at its top, so the workspace can move.
    pub fn against_note(&self) -> PathBuf {
        self.case_folder().join(".against")
    }

    pub fn remember_against(&self, file: &Path) -> Result<()> {
        let path = file.strip_prefix(self.workspace.root());
        let path = path.map_or_else(|_| file.display().to_string(), text::slashed);
        scratch::write(&self.against_note(), &format!("{path}\n{}\n", checksum_of(file)))
    }

    fn remembered_against(&self) -> Option<ReferenceFile> {
        let (note, _) = text::clean_bytes(&fs::read(self.against_note()).ok()?).ok()?;
        let mut lines = note.lines();
        let path = self.workspace.root().join(lines.next()?);
        let has_changed = lines.next() != Some(&checksum_of(&path));
        Some(ReferenceFile::Remembered { path, has_changed })
    }
}

fn checksum_of(file: &Path) -> String {
    checksum(&String::from_utf8_lossy(&fs::read(file).unwrap_or_default())).to_string()
}

/// Without its white space and its lines of comment.
fn code(source: &str) -> String {
    let lines = source.trim_start_matches('\u{FEFF}').lines();
    lines.filter(|line| !line.trim().starts_with("//")).flat_map(str::split_whitespace).collect()
}
