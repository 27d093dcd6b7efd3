//! One problem: its solution and its case folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archived;
use super::cases::{self, Case};
use super::site::Site;
use super::{CASES, Helper, SOLUTIONS, Workspace};
use engine::basics::error::Result;
use engine::basics::text;

#[derive(Clone)]
pub struct Problem {
    pub id: String,
    pub site: &'static Site,
    pub workspace: Workspace,
    /// Another file to judge in the solution's place.
    pub substitute: Option<PathBuf>,
    /// Another file to use as the brute force.
    pub against: Option<PathBuf>,
    /// `--debug` was given.
    pub is_debugged: bool,
    /// What it takes from the archive, once the command has asked.
    pub borrowed: Vec<(Helper, Archived)>,
    /// The names in the helpers' folder, where many problems share one look at it.
    pub(super) helper_names: Option<Arc<[String]>>,
}

impl Problem {
    pub(super) fn new(workspace: &Workspace, id: String) -> Self {
        let (site, workspace) = (Site::of(&id), workspace.clone());
        Self {
            id,
            site,
            workspace,
            substitute: None,
            against: None,
            is_debugged: false,
            borrowed: Vec::new(),
            helper_names: None,
        }
    }

    pub fn without_substitute(&self) -> Self {
        Self { substitute: None, ..self.clone() }
    }

    pub fn with_debug(self, is_debugged: bool) -> Self {
        Self { is_debugged, ..self }
    }

    pub fn solution_path(&self) -> PathBuf {
        let own = || self.path_in(SOLUTIONS, format!("{}.rs", self.id));
        self.substitute.clone().unwrap_or_else(own)
    }

    pub fn case_folder(&self) -> PathBuf {
        self.path_in(CASES, self.id.clone())
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        cases::list(&self.case_folder())
    }

    /// A path as compilers' messages show it.
    pub(super) fn label(&self, path: &Path) -> String {
        text::slashed(path.strip_prefix(self.workspace.root()).unwrap_or(path))
    }

    pub(super) fn path_in(&self, folder: &str, name: String) -> PathBuf {
        let mut path = self.workspace.root.clone();
        path.extend(folder.split('/').chain([name.as_str()]));
        path
    }
}
