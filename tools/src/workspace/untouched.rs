//! A solution that is still its template. That is the only kind of file that is ever edited.

use std::fs;
use std::path::Path;

use super::Problem;
use super::header::{Facts, Header};
use super::notes::checksum;
use super::templates::Template;
use crate::compile::rust::{Signature, stub};
use crate::page::statement::Reading;
use crate::page::{draft, input_code};
use engine::basics::error::{At, Result};
use engine::running::{process, scratch};

/// The `checksum` of each template that earlier releases had.
const OLDER_TEMPLATES: [u64; 4] =
    [0xd5522098bd4415bb, 0x9d517d8640bd4323, 0x11dbc70f26817506, 0x327092bb710ce6f2];

pub struct Untouched<'a> {
    problem: &'a Problem,
    /// The whole file, with LF at line ends.
    source: String,
    header: Header,
    body: String,
    /// Not even its header was edited.
    may_be_edited: bool,
}

impl Problem {
    /// The solution, if it has no code but a template's. Its header may have been edited.
    pub fn untouched(&self) -> Option<Untouched<'_>> {
        let source = read(self)?;
        let (header, body) = Header::split(&source)?;
        let is_older = OLDER_TEMPLATES.contains(&checksum(body));
        let mut templates = vec![Template::built_in(self)];
        templates.extend(Template::of(self));
        templates.retain(|template| is_older || template.body == body);
        let may_be_edited = self.is_as_written(&source)
            || templates.iter().any(|it| header.is_as_new(&Header::new(self, &it.settings)));
        if templates.is_empty() && !may_be_edited {
            return None;
        }
        Some(Untouched { problem: self, body: body.into(), source, header, may_be_edited })
    }
}

impl Untouched<'_> {
    /// The parameters of its `solution` are a template's or the runner's, and not the user's choice.
    pub fn has_placeholders(&self) -> bool {
        self.problem.is_as_written(&self.source)
            || Template::of(self.problem).is_ok_and(|template| template.body == self.body)
    }

    /// Writes in what a page has told, if it may. Says what it wrote.
    pub fn fill_in(
        &self,
        facts: &Facts,
        signature: Option<&Signature>,
        spec: Option<&Reading>,
        samples: &[String],
    ) -> Result<Vec<String>> {
        if !self.may_be_edited {
            return Ok(Vec::new());
        }
        let (header, built_in) =
            (self.header.clone().with(facts), Template::built_in(self.problem));
        let mut changes = header.changes_from(&self.header);
        let mut body = self.body.clone();
        if let Some(signature) = signature
            && let Some(new) = stub::write(&body, signature)
            && new != body
        {
            body = new;
            changes.push(format!("`{signature}`"));
        }
        if let Some(new) = with_reading_code(&body, &built_in, spec, samples)
            && new != body
        {
            body = new;
            changes.push("the code that reads the input".into());
        }
        Ok(if self.save(&format!("{header}{body}"))? { changes } else { Vec::new() })
    }

    /// Says whether the file was changed.
    fn save(&self, source: &str) -> Result<bool> {
        let path = self.problem.solution_path();
        // The user may have saved it while the paste was awaited.
        if source == self.source || read(self.problem).as_ref() != Some(&self.source) {
            return Ok(false);
        }
        let target = fs::canonicalize(&path).at("find", &path)?;
        let permissions = target.metadata().at("read", &path)?.permissions();
        if permissions.readonly() {
            return Ok(false);
        }
        let write = |temporary: &Path| {
            fs::write(temporary, source)?;
            fs::set_permissions(temporary, permissions)
        };
        process::uninterrupted(|| scratch::write_atomically(&target, write)).at("write", &path)?;
        self.problem.note_written(source);
        Ok(true)
    }
}

/// The body with the lines that read the input, if it is the built-in template. Lines that were
/// written before give way only to those from a statement's spec.
fn with_reading_code(
    body: &str,
    built_in: &Template,
    spec: Option<&Reading>,
    samples: &[String],
) -> Option<String> {
    let (before, after) = built_in.around_example()?;
    let old = body.strip_prefix(before)?.strip_suffix(after)?;
    let has_our_code = old.trim_end().ends_with(input_code::LAST_LINE);
    let code = match spec {
        Some(spec) if has_our_code || body == built_in.body => input_code::of(spec)?,
        None if body == built_in.body => {
            let inputs = samples.iter().map(String::as_str).filter(|text| !text.trim().is_empty());
            input_code::of(&draft::for_stdin(&inputs.collect::<Vec<_>>())?)?
        }
        _ => return None,
    };
    Some(format!("{before}{code}{after}"))
}

fn read(problem: &Problem) -> Option<String> {
    Some(fs::read_to_string(problem.solution_path()).ok()?.replace("\r\n", "\n"))
}
