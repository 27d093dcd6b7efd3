//! Reads a solution, with its settings and the user's library.

use std::fs;
use std::path::Path;

use super::Problem;
use super::settings::Settings;
use crate::compile::SourceFile;
use crate::compile::rust::{Signature, library};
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
}

pub(super) fn read_source(path: &Path) -> Result<String> {
    let text = String::from_utf8(fs::read(path).at("read", path)?);
    text.map_err(|_| text::not_utf8()).at("read", path)
}

pub(super) fn read_settings(defaults: Settings, text: &str, path: &Path) -> Result<Settings> {
    let locate = |(line, cause)| Error(format!("{}:{line}: {cause}", text::path(path)));
    defaults.overridden_by(text).map_err(locate)
}
