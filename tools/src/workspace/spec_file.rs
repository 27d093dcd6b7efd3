//! A problem's `input.spec`.

use std::path::PathBuf;

use super::Problem;
use super::cases::Case;
use engine::basics::error::{At, Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;
use engine::spec::{self, MadeInput, Recipe, Spec, Violation};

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

impl Problem {
    pub fn spec_path(&self) -> PathBuf {
        self.case_folder().join("input.spec")
    }

    /// `None` if there is no spec. A mistake or a `?` in it is an error.
    pub fn spec(&self) -> Result<Option<SpecFile>> {
        if !self.spec_path().exists() {
            return Ok(None);
        }
        let (source, label) = (self.spec_text()?, text::path(&self.spec_path()));
        let show = |error| show(error, &self.id, &label, &source);
        let spec = Spec::parse(&source, self.site.style).map_err(show)?;
        spec.check_finished().map_err(show)?;
        Ok(Some(SpecFile { spec, id: self.id.clone(), label, is_unchecked: is_unchecked(&source) }))
    }

    /// A search is worthless if the spec leaves out inputs that the site itself shows.
    pub fn spec_for_search(&self) -> Result<Option<SpecFile>> {
        let Some(file) = self.spec()? else { return Ok(None) };
        for sample in self.cases()?.iter().filter(|case| case.is_sample()) {
            if let Some(violation) = file.violation_in(sample)? {
                bail!("an official sample breaks {}; fix the spec\n{violation}", file.label);
            }
        }
        Ok(Some(file))
    }

    /// For work that only gains a remark from a spec.
    pub fn usable_spec(&self) -> Option<SpecFile> {
        self.spec().ok()?
    }

    pub fn spec_text(&self) -> Result<String> {
        let path = self.spec_path();
        let Some(source) = read_text(&DataFile::open(&path)?, LARGEST_SPEC)? else {
            let label = text::path(&path);
            bail!("{label} is over {LARGEST_SPEC}; a spec describes the input in a few lines")
        };
        Ok(source)
    }

    /// This holds also if the spec has a `?` or a mistake.
    pub fn has_unchecked_spec(&self) -> bool {
        self.spec_text().is_ok_and(|source| is_unchecked(&source))
    }

    /// The spec has no mistake, but it still has a `?`.
    pub fn has_unfinished_spec(&self) -> bool {
        let parse = |source: String| Spec::parse(&source, self.site.style).ok();
        self.spec_text().ok().and_then(parse).is_some_and(|spec| spec.check_finished().is_err())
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

    /// A line that says where and how a stored case breaks the spec.
    pub fn violation_in(&self, case: &Case) -> Result<Option<String>> {
        let Ok(path) = case.input_path() else { return Ok(None) };
        let violation = self.violation(&DataFile::open(path)?)?;
        Ok(violation.map(|violation| format!("{}, {violation}", text::path(path))))
    }

    /// A warning if not one stored case fits. Samples that were typed in are not named as such.
    pub fn doubt(&self, problem: &Problem) -> Option<String> {
        let mut first_violation = None;
        let is_telling = |case: &&Case| !case.is_find() && case.size() <= Some(LARGEST_CHECKED);
        for case in problem.cases().ok()?.iter().filter(is_telling) {
            first_violation.get_or_insert(self.violation_in(case).ok()??);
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
