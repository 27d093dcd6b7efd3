//! A problem's `input.spec`.

use std::path::{Path, PathBuf};

use super::{Problem, cases};
use crate::error::{At, Error, Result, bail};
use crate::scratch::DataFile;
use crate::spec::{self, MadeInput, Recipe, Spec, Violation};
use crate::text;
use crate::units::Bytes;

const LARGEST_SPEC: Bytes = Bytes::kb(32);
/// An input is checked in memory, so a larger one is not checked.
pub const LARGEST_CHECKED: Bytes = Bytes::mb(256);

/// The first line of a spec that the runner read from a statement, until the user has checked it.
pub const UNCHECKED: &str =
    "# Read from the statement by the runner. Check it, and then delete this line.";

pub struct SpecFile {
    pub spec: Spec,
    id: String,
    /// Its path, as the user would type it.
    pub label: String,
    /// It starts with `UNCHECKED`, so it may be wrong, and nothing fails on its word alone.
    pub is_unchecked: bool,
}

pub enum SpecState {
    Missing,
    /// It still has a `?`. The error says where.
    Unfinished(Error),
    Ready(SpecFile),
}

impl Problem {
    pub fn spec_path(&self) -> PathBuf {
        self.case_folder().join("input.spec")
    }

    /// A mistake in the spec is an error.
    pub fn spec(&self) -> Result<SpecState> {
        let (path, label) = (self.spec_path(), text::path(&self.spec_path()));
        if !path.exists() {
            return Ok(SpecState::Missing);
        }
        let Some(source) = read_text(&DataFile::open(&path)?, LARGEST_SPEC)? else {
            bail!("{label} is over {LARGEST_SPEC}; a spec describes the input in a few lines")
        };
        let show = |error| show(error, &self.id, &label, &source);
        let spec = Spec::parse(&source, self.site.style).map_err(show)?;
        if let Err(hole) = spec.check_finished() {
            return Ok(SpecState::Unfinished(show(hole)));
        }
        let (id, is_unchecked) = (self.id.clone(), is_unchecked(&source));
        Ok(SpecState::Ready(SpecFile { spec, id, label, is_unchecked }))
    }

    /// This holds also if the spec has a hole or a mistake.
    pub fn has_unchecked_spec(&self) -> bool {
        let source =
            DataFile::open(&self.spec_path()).and_then(|file| read_text(&file, LARGEST_SPEC));
        source.is_ok_and(|source| source.is_some_and(|source| is_unchecked(&source)))
    }

    /// For work that only gains a remark from a spec.
    pub fn usable_spec(&self) -> Option<SpecFile> {
        if let Ok(SpecState::Ready(file)) = self.spec() { Some(file) } else { None }
    }
}

impl SpecFile {
    /// Why an input made from an unchecked spec may be illegal.
    pub fn caveat(&self) -> String {
        let mut caveat = format!(
            "the problem may not allow this input, because the runner read {} from the statement\n\
             check that file, and then delete its first line",
            self.label
        );
        let unread = self.spec.source.lines().filter_map(|line| line.split_once("# unread:"));
        caveat.extend(unread.map(|(_, sentence)| format!("\nunread:{sentence}")));
        caveat
    }

    pub fn make(&self, recipe: Recipe) -> Result<MadeInput> {
        self.spec
            .make(recipe)
            .map_err(|error| show(error, &self.id, &self.label, &self.spec.source))
    }

    pub fn violation(&self, input: &DataFile) -> Result<Option<Violation>> {
        Ok(read_text(input, LARGEST_CHECKED)?.and_then(|input| self.spec.check(&input).err()))
    }

    /// For each of these cases that breaks the spec, a line that says where and how.
    pub fn violations<'a>(
        &self,
        folder: &Path,
        cases: impl Iterator<Item = &'a cases::Case>,
    ) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for path in cases.filter_map(|case| case.input_in(folder).ok()) {
            let violation = self.violation(&DataFile::open(&path)?)?;
            lines.extend(violation.map(|violation| format!("{}, {violation}", text::path(&path))));
        }
        Ok(lines)
    }

    /// A search is worthless if the spec leaves out inputs that the site itself shows.
    pub fn check_samples(&self, problem: &Problem) -> Result<()> {
        let folder = problem.case_folder();
        let cases = cases::list(&folder)?;
        match self.violations(&folder, cases.iter().filter(|case| case.is_sample()))?.first() {
            Some(violation) => {
                bail!("an official sample breaks {}; fix the spec\n{violation}", self.label)
            }
            None => Ok(()),
        }
    }

    /// A warning if not one stored case fits. Samples that were typed in are not named as such.
    pub fn doubt(&self, problem: &Problem) -> Option<String> {
        let folder = problem.case_folder();
        let mut first_violation = None;
        let is_telling =
            |case: &&cases::Case| !case.is_find() && !case.is_over(LARGEST_CHECKED, &folder);
        for case in cases::list(&folder).ok()?.iter().filter(is_telling) {
            let violation = self.violations(&folder, [case].into_iter()).ok()?.pop()?;
            first_violation.get_or_insert(violation);
        }
        Some(format!("none of your cases fits {}; check it\n{}", self.label, first_violation?))
    }
}

/// A spec does not know its problem, so its messages have `ID` in place of the id.
fn show(error: spec::Error, id: &str, label: &str, source: &str) -> Error {
    let command = text::helper_command(id, "gen");
    Error(error.show(label, source).replace("`new ID --helper gen`", &command))
}

fn is_unchecked(source: &str) -> bool {
    source.trim_start().starts_with(UNCHECKED)
}

/// The file as clean text, unless it is larger than `most`.
pub fn read_text(file: &DataFile, most: Bytes) -> Result<Option<String>> {
    if file.size()? > most {
        return Ok(None);
    }
    Ok(Some(text::clean_bytes(&file.head(most)?).at("read", &file.path)?.0))
}
