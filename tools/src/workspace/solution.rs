//! Reads a solution, with its settings and the user's library.

use std::fs;
use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{Problem, Workspace, cases};
use crate::compile::rust::Signature;
use crate::compile::rust::library::{self, File};
use crate::compile::{Edition, Library, SourceFile};
use engine::basics::error::{At, Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;

#[derive(Clone)]
pub struct Solution {
    pub source: SourceFile,
    pub settings: Settings,
}

impl Problem {
    pub fn solution(&self) -> Result<Solution> {
        let path = self.solution_path();
        if self.substitute.is_none() && !path.exists() {
            let (id, path) = (&self.id, text::path(&path));
            bail!(
                "{id} has no solution: {path} is missing; make it with `new`, or move your file there"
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

    pub(super) fn source(
        &self,
        slot: String,
        path: &Path,
        text: String,
        settings: &Settings,
    ) -> SourceFile {
        let label = self.label(path);
        // Just over the limit, so that a stack overflow has always passed the limit too.
        let stack = settings.memory + self.site.extra_memory + Bytes::mb(8);
        let library =
            if library::is_used_by(&text) { self.workspace.library() } else { Library::default() };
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
}

impl Workspace {
    /// The Rust files in and below the library's folder, without the solutions.
    pub(super) fn library_files(&self) -> Vec<PathBuf> {
        let root = self.root.join(library::ROOT);
        if !root.is_file() {
            return Vec::new();
        }
        let folder = root.with_file_name("");
        let mut files = cases::files(&folder).unwrap_or_else(|_| vec!["lib.rs".into()]);
        files.retain(|file| !file.starts_with("bin") && file.extension() == Some("rs".as_ref()));
        files.into_iter().map(|file| folder.join(file)).collect()
    }

    /// A file that cannot be read is a compile error, and only for a solution that needs it.
    fn library(&self) -> Library {
        let read = |path: PathBuf| {
            let text =
                read_source(&path).unwrap_or_else(|it| format!("compile_error!({:?});", it.0));
            let path = path.strip_prefix(&self.root).unwrap_or(&path).to_string_lossy();
            let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
            File { path: path.replace('\\', "/"), text }
        };
        let files: Vec<File> = self.library_files().into_iter().map(read).collect();
        if !files.iter().any(|file| file.path == library::ROOT) {
            return Library::default();
        }
        let manifest =
            fs::read_to_string(self.root.join("problems/Cargo.toml")).unwrap_or_default();
        let line = manifest.lines().find(|line| line.starts_with("edition"));
        let year = line.and_then(|line| line.split('"').nth(1)?.parse().ok());
        Library { files, crate_edition: Some(Edition(year.unwrap_or(2021))) }
    }
}

pub(super) fn read_source(path: &Path) -> Result<String> {
    let text = String::from_utf8(fs::read(path).at("read", path)?);
    text.map_err(|_| text::not_utf8()).at("read", path)
}

pub(super) fn read_settings(defaults: Settings, text: &str, path: &Path) -> Result<Settings> {
    let locate = |(line, cause)| Error(format!("{}:{line}: {cause}", text::path(path)));
    defaults.overridden_by(text).map_err(locate)
}
