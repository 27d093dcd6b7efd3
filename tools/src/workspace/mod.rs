//! Where things are: the workspace, its problems, and their files.

pub mod archive;
pub mod cases;
pub mod header;
mod helpers;
pub mod id;
pub mod identity;
mod layouts;
mod matching;
mod notes;
mod problem;
mod references;
pub mod settings;
pub mod site;
mod solution;
pub mod spec_file;
pub mod templates;
pub mod untouched;
pub mod watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::compile::Builder;
use engine::basics::error::{At, Result, bail};
pub use helpers::{Helper, HelperSource};
pub use problem::Problem;
pub use references::ReferenceFile;
pub use solution::Solution;

const SOLUTIONS: &str = "problems/src/bin";
const HELPERS: &str = "problems/examples";
const CASES: &str = "testcases";

#[derive(Clone)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    /// Walks up from the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().at("find", Path::new("the current folder"))?;
        let is_root = |path: &&Path| path.join("problems").is_dir() && path.join(CASES).is_dir();
        match here.ancestors().find(is_root) {
            Some(root) => Ok(Self { root: root.into() }),
            None => bail!(
                "no workspace at or above {}; go to one, or make the folders `problems` and `{CASES}`",
                here.display()
            ),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Holds nothing that cannot be made again.
    pub fn cache(&self) -> PathBuf {
        self.root.join("target").join("judge")
    }

    pub fn builder(&self) -> Result<Builder> {
        Builder::open(&self.root, &self.cache())
    }

    /// Whatever has a solution or a case folder, in natural order.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let mut ids = BTreeSet::new();
        let solutions = self.root.join(SOLUTIONS);
        for (name, _) in cases::entries(&solutions)? {
            let name = name.to_string_lossy();
            if let Some(id) = name.strip_suffix(".rs") {
                ids.insert(id.to_owned());
            } else if solutions.join(&*name).join("main.rs").exists() {
                ids.insert(name.into_owned()); // Cargo takes a folder, so say that no judge does
            }
        }
        for (name, is_folder) in cases::entries(&self.root.join(CASES))? {
            if is_folder {
                ids.insert(name.to_string_lossy().into_owned());
            }
        }
        let helper_names = Some(names_in(&self.root.join(HELPERS)));
        let problem = |id| Problem { helper_names: helper_names.clone(), ..Problem::new(self, id) };
        let mut problems: Vec<_> = ids.into_iter().map(problem).collect();
        problems.sort_by(|a, b| cases::natural_order(&a.id, &b.id));
        Ok(problems)
    }

    /// The problem with exactly this id, which need not exist yet but must be safe to create.
    pub fn problem_to_create(&self, id: &str) -> Result<Problem> {
        id::check(id)?;
        let is_twin =
            |other: &Problem| other.id != id && other.id.to_lowercase() == id.to_lowercase();
        if let Some(twin) = self.problems()?.into_iter().find(is_twin) {
            bail!("`{id}` and `{}` are one file on Windows and macOS; pick another id", twin.id);
        }
        Ok(Problem::new(self, id.into()))
    }
}

/// Sorted. A folder that cannot be listed has none.
fn names_in(folder: &Path) -> Arc<[String]> {
    let entries = cases::entries(folder).unwrap_or_default();
    let mut names: Vec<_> = entries.into_iter().flat_map(|(name, _)| name.into_string()).collect();
    names.sort_unstable();
    names.into()
}
