//! A solution that is still its template. That is the only kind of file that is ever edited.

use std::fs;
use std::path::{Path, PathBuf};

use super::Problem;
use super::header::{Facts, Header};
use super::stub::Stub;
use super::templates::Template;
use crate::error::{At, Result};
use crate::{process, scratch};

/// The `checksum` of each template that earlier releases had.
const OLDER_TEMPLATES: [u64; 2] = [0xd5522098bd4415bb, 0x9d517d8640bd4323];

pub struct Untouched<'a> {
    problem: &'a Problem,
    /// The whole file, with LF at line ends.
    source: String,
    header: Header,
    body: String,
}

impl Problem {
    /// The solution, if it has no code but a template's. Its header may have been edited.
    pub fn untouched(&self) -> Option<Untouched<'_>> {
        let source = read(self)?;
        let (header, body) = Header::split(&source)?;
        let is_made_from = |template: &Template| {
            let filled_in = || Stub::find(body)?.put_into(&template.body);
            template.body == body || filled_in().is_some_and(|text| text == body)
        };
        let is_template = OLDER_TEMPLATES.contains(&checksum(body))
            || is_made_from(&Template::built_in(self))
            || has_receipt(self, &source)
            || Template::of(self).is_ok_and(|template| is_made_from(&template));
        is_template.then(|| Untouched {
            problem: self,
            body: body.into(),
            header,
            source: source.clone(),
        })
    }
}

impl Untouched<'_> {
    /// Not even its header was edited.
    pub fn may_be_edited(&self) -> bool {
        let is_as_new = |template: Template| {
            (template.body == self.body || self.is_older())
                && self.header.is_as_new(&Header::new(self.problem, &template.settings))
        };
        has_receipt(self.problem, &self.source)
            || is_as_new(Template::built_in(self.problem))
            || Template::of(self.problem).is_ok_and(is_as_new)
    }

    fn is_older(&self) -> bool {
        OLDER_TEMPLATES.contains(&checksum(&self.body))
    }

    /// Writes in what a page has told, if it may. Says what it wrote.
    pub fn fill_in(&self, facts: &Facts, stub: Option<&Stub>) -> Result<Vec<String>> {
        if !self.may_be_edited() {
            return Ok(Vec::new());
        }
        let header = self.header.clone().with(facts);
        let mut changes = header.changes_from(&self.header);
        let template =
            if self.is_older() { Template::built_in(self.problem).body } else { self.body.clone() };
        let body = stub.and_then(|stub| stub.put_into(&template)).unwrap_or(self.body.clone());
        changes.extend(stub.filter(|_| body != self.body).map(|stub| format!("`{stub}`")));

        let (path, source) = (self.problem.solution_path(), format!("{header}{body}"));
        // The user may have saved it while the paste was awaited.
        if source == self.source || read(self.problem).as_ref() != Some(&self.source) {
            return Ok(Vec::new());
        }
        let target = fs::canonicalize(&path).at("find", &path)?;
        let permissions = target.metadata().at("read", &path)?.permissions();
        if permissions.readonly() {
            return Ok(Vec::new());
        }
        let write = |temporary: &Path| {
            fs::write(temporary, &source)?;
            fs::set_permissions(temporary, permissions)
        };
        process::uninterrupted(|| scratch::write_atomically(&target, write)).at("write", &path)?;
        leave_receipt(self.problem, &source);
        Ok(changes)
    }
}

/// Notes what the runner wrote. Without the note, a header with a page's facts in it cannot be told
/// from one that the user edited, so it is left alone.
pub(super) fn leave_receipt(problem: &Problem, source: &str) {
    let path = receipt_path(problem);
    if scratch::create_parent(&path).is_ok() {
        let _ = fs::write(path, checksum(source).to_string());
    }
}

fn has_receipt(problem: &Problem, source: &str) -> bool {
    fs::read_to_string(receipt_path(problem)).is_ok_and(|sum| sum == checksum(source).to_string())
}

fn receipt_path(problem: &Problem) -> PathBuf {
    problem.workspace.cache().join("written").join(&problem.id)
}

fn read(problem: &Problem) -> Option<String> {
    Some(fs::read_to_string(problem.solution_path()).ok()?.replace("\r\n", "\n"))
}

/// FNV-1a, which unlike std's hasher is the same in every Rust release.
fn checksum(text: &str) -> u64 {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.trim().bytes().fold(0xCBF2_9CE4_8422_2325, add)
}
