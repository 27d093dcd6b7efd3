//! A problem's `input.spec`.

use std::path::PathBuf;

use super::Problem;
use super::cases::Case;
use engine::basics::error::{At, Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;
use engine::spec::syntax::Tree;
use engine::spec::{self, MadeInput, Recipe, Spec, Violation};

const LARGEST_SPEC: Bytes = Bytes::kb(32);
/// An input is checked in memory, so a larger one is not checked.
pub const LARGEST_CHECKED: Bytes = Bytes::mb(256);

/// The first line of a spec that the runner could not read in full, until the user has checked it.
const UNCHECKED: &str =
    "# Read from the statement by the runner. Check it, and then delete this line.";
/// How the comments start in which the runner says what it was not sure of. The weightier comes first.
const DOUBTS: [&str; 2] = ["# unread:", "# guess:"];
/// A sentence that may hold the limit for the `?` above it.
const LIMIT: &str = "# limit:";

pub struct SpecFile {
    pub spec: Spec,
    id: String,
    /// Its path, as the user would type it.
    pub label: String,
    /// It starts with `UNCHECKED`, so an input from it may be illegal.
    pub is_unchecked: bool,
}

/// Why an input from an unchecked spec may be illegal.
pub struct Doubts {
    /// The spec's path.
    pub spec: String,
    pub lines: Vec<String>,
}

/// The text to store for a spec that was read from a statement.
pub fn text_from_statement(spec: &Tree) -> String {
    let text = spec.to_string();
    let is_in_doubt =
        text.lines().any(|line| has_hole(line) || DOUBTS.iter().any(|it| line.contains(it)));
    if is_in_doubt { format!("{UNCHECKED}\n{text}") } else { text }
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
        if spec.check_finished().is_err() {
            return Err(unfinished(&label, &source));
        }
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
    pub fn doubts(&self) -> Doubts {
        let comments =
            |start| self.spec.source.lines().filter_map(move |line| comment(line, start));
        let lines = DOUBTS.into_iter().flat_map(comments).map(String::from).collect();
        Doubts { spec: self.label.clone(), lines }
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

/// Shows each line that has a `?`, with the sentences that may hold its limit.
fn unfinished(label: &str, source: &str) -> Error {
    let mut message =
        format!("{label} is not finished; replace each `?` with a limit from the statement");
    let mut follows_hole = false;
    for (number, line) in (1..).zip(source.lines()) {
        match line.trim_start().strip_prefix(LIMIT) {
            Some(sentence) if follows_hole => message += &format!("\n   {sentence}"),
            Some(_) => {}
            None => {
                follows_hole = has_hole(line);
                if follows_hole {
                    message += &format!("\nline {number}: {}", line.trim());
                }
            }
        }
    }
    Error(message)
}

/// A `?` in a text or in a comment is none.
pub fn has_hole(line: &str) -> bool {
    let without_escapes = line.replace("\\\\", "").replace("\\\"", "");
    let outside_texts: String = without_escapes.split('"').step_by(2).collect();
    outside_texts.split('#').next().is_some_and(|code| code.contains('?'))
}

/// The comment that has this start, without its `#`.
fn comment<'a>(line: &'a str, start: &str) -> Option<&'a str> {
    Some(&line[line.find(start)? + "# ".len()..])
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
