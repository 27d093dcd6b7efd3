//! One problem: its solution and its case folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Borrowed;
use super::cases::{self, Case};
use super::settings::Settings;
use super::site::Site;
use super::{CASES, SOLUTIONS, Workspace};
use crate::compile::SourceFile;
use crate::compile::rust::{Signature, library};
use engine::basics::error::{At, Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;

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
    /// `None` unless the archive has the problem, and the command has asked.
    pub borrowed: Option<Borrowed>,
    /// The names in the helpers' folder, where many problems share one look at it.
    pub(super) helper_names: Option<Arc<[String]>>,
}

#[derive(Clone)]
pub struct Solution {
    pub source: SourceFile,
    pub settings: Settings,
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
            borrowed: None,
            helper_names: None,
        }
    }

    pub fn with_substitute(self, file: Option<&Path>) -> Result<Self> {
        Ok(Self { substitute: file.map(absolute).transpose()?, ..self })
    }

    pub fn without_substitute(&self) -> Self {
        Self { substitute: None, ..self.clone() }
    }

    pub fn with_brute_force(self, file: Option<&Path>) -> Result<Self> {
        Ok(Self { against: file.map(absolute).transpose()?, ..self })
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

    pub fn solution(&self) -> Result<Solution> {
        let path = self.solution_path();
        if self.substitute.is_none() && !path.exists() {
            let in_folder = path.with_extension("").join("main.rs");
            if in_folder.exists() {
                let (in_folder, path) = (text::path(&in_folder), text::path(&path));
                bail!("a judge takes one file, not a folder; move {in_folder} to {path}");
            }
            let (folder, path) = (text::path(&self.case_folder()), text::path(&path));
            bail!(
                "{folder} has no solution: {path} is missing; make it with `new`, or rename the folder"
            );
        }
        let text = read_source(&path)?;
        let mut settings = Settings::of(self.site);
        let mut slot = self.id.clone();
        if self.substitute.is_some() {
            // The limits are the problem's: they hold for a substitute, unless it sets its own.
            let own = self.without_substitute();
            if own.solution_path().exists() {
                settings = own.solution()?.settings;
            }
            slot += ".source";
        }
        let settings = read_settings(settings, &text, &path)?;
        let source = self.source(slot, &path, text, &settings);
        Ok(Solution { source, settings })
    }

    /// That of `solution`, once it is written.
    pub fn signature(&self) -> Option<Signature> {
        Signature::find(&fs::read_to_string(self.solution_path()).ok()?)
    }

    /// For work that can go on while the solution is missing or its settings line is broken.
    pub fn settings_or_defaults(&self) -> Settings {
        self.solution().map_or(Settings::of(self.site), |solution| solution.settings)
    }

    /// A path as compilers' messages show it.
    pub(super) fn label(&self, path: &Path) -> String {
        text::slashed(path.strip_prefix(self.workspace.root()).unwrap_or(path))
    }

    pub(super) fn source(
        &self,
        slot: String,
        path: &Path,
        text: String,
        settings: &Settings,
    ) -> SourceFile {
        let label = self.label(path);
        // Just over the limit, so that a stack overflow has always passed the limit too.
        let stack = settings.memory + Bytes::mb(8);
        let read = |file: &str| {
            String::from_utf8(fs::read(self.workspace.root.join(file))?)
                .map_err(|_| text::not_utf8())
        };
        let (text, library) = library::join(&text, &read).unwrap_or((text, Default::default()));
        SourceFile {
            slot,
            label,
            text,
            library,
            edition: settings.edition,
            site_flag: self.site.flag,
            stack,
            style: self.site.style,
        }
    }

    pub(super) fn path_in(&self, folder: &str, name: String) -> PathBuf {
        let mut path = self.workspace.root.clone();
        path.extend(folder.split('/').chain([name.as_str()]));
        path
    }
}

fn absolute(file: &Path) -> Result<PathBuf> {
    std::path::absolute(file).at("find", file)
}

pub(super) fn read_source(path: &Path) -> Result<String> {
    let text = String::from_utf8(fs::read(path).at("read", path)?);
    text.map_err(|_| text::not_utf8()).at("read", path)
}

pub(super) fn read_settings(defaults: Settings, text: &str, path: &Path) -> Result<Settings> {
    let locate = |(line, cause)| Error(format!("{}:{line}: {cause}", text::path(path)));
    defaults.overridden_by(text).map_err(locate)
}
