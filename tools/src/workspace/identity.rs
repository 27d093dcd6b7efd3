//! Decides which problem of the workspace a site's problem is, so that no two share an id.
//!
//! Most ids say it themselves: `boj_1000` can be one problem only. For the others, a hidden file in
//! the case folder holds the problem's key. It outlives the solution's header and the cache. An
//! older workspace lacks that file, so there the header's link tells, or else the samples.

use std::fs;
use std::path::PathBuf;

use super::id::{self, Address};
use super::{Problem, Workspace, header};
use engine::basics::error::Result;
use engine::basics::text;

/// They number their problems. Names, as on Kattis, can differ and still give one id.
const NUMBERED_SITES: [&str; 4] = ["boj", "programmers", "codeforces", "cses"];

/// A problem as its site shows it.
#[derive(Default)]
pub struct Identity<'a> {
    /// Empty if the site gives none.
    pub url: &'a str,
    pub title: &'a str,
    /// The site's prefix, where the address does not tell it.
    pub site: Option<&'a str>,
    /// Inputs with their outputs.
    pub samples: Vec<(&'a str, &'a str)>,
}

/// What a problem of the workspace is to the one that is looked for.
#[derive(PartialEq)]
enum Likeness {
    Same,
    Different,
    Unknown,
}

impl Identity<'_> {
    /// The problem that is this one already, or else one with a free id.
    pub fn problem_in(&self, workspace: &Workspace) -> Result<Problem> {
        let Address { id, older_id, .. } = self.address();
        let problems = workspace.problems()?;
        let stems = [Some(id.clone()), older_id, Some(id::from_title(self.url, self.title))];
        for stem in stems.iter().flatten() {
            let mut alike = problems.iter().filter(|problem| has_stem(&problem.id, stem));
            if let Some(same) = alike.find(|problem| self.likeness(problem) == Likeness::Same) {
                return Ok(same.clone());
            }
        }
        let holder = |id: &str| problems.iter().find(|problem| problem.id == id);
        if holder(&id).is_none_or(|problem| self.likeness(problem) == Likeness::Unknown) {
            return workspace.problem_to_create(&id);
        }
        let (mut free, mut seed) = (id.clone(), self.url.to_owned());
        while holder(&free).is_some() {
            free = format!("{id}_{:.4}", text::digest(&seed));
            seed.push('+');
        }
        workspace.problem_to_create(&free)
    }

    /// What `key_path` must hold, unless the id says it all or there is no address to go by.
    pub fn key_to_keep(&self, problem: &Problem) -> Option<String> {
        let key = self.address().key;
        let id_tells = key == problem.id && NUMBERED_SITES.contains(&problem.site.prefix);
        (!id_tells && !self.url.is_empty()).then_some(key)
    }

    fn address(&self) -> Address {
        id::from_url(self.url).unwrap_or_else(|| Address {
            id: match self.site {
                Some(site) => id::on_site(site, self.url, self.title),
                None => id::from_title(self.url, self.title),
            },
            // Some sites show all the problems of a contest at one address.
            key: format!("{} {}", self.url, self.title),
            older_id: None,
        })
    }

    fn likeness(&self, problem: &Problem) -> Likeness {
        let same_if = |is_same| if is_same { Likeness::Same } else { Likeness::Different };
        let key = self.address().key;
        if let Ok(kept) = fs::read_to_string(key_path(problem)) {
            return same_if(kept.trim() == key.trim());
        }
        if let Some(url) = linked_url(problem) {
            match id::from_url(&url) {
                Some(linked) if linked.key == key => return Likeness::Same,
                Some(linked) if linked.gives(&problem.id) => return Likeness::Different,
                None if key != problem.id => return same_if(url == self.url),
                _ => {} // the header was copied from another solution
            }
        }
        if key == problem.id {
            return Likeness::Same;
        }
        let stored = stored_samples(problem);
        if stored.is_empty() || self.samples.is_empty() {
            return Likeness::Unknown;
        }
        let same_words = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
        same_if(stored.iter().any(|(input, output)| {
            self.samples.iter().any(|own| same_words(own.0, input) && same_words(own.1, output))
        }))
    }
}

pub(super) fn key_path(problem: &Problem) -> PathBuf {
    problem.case_folder().join(".problem")
}

/// The id is the stem, alone or with the suffix that sets two problems apart.
fn has_stem(id: &str, stem: &str) -> bool {
    let suffix = id.strip_prefix(stem).and_then(|rest| rest.strip_prefix('_'));
    let is_digest = |text: &str| text.len() == 4 && text.chars().all(|c| c.is_ascii_hexdigit());
    id == stem || suffix.is_some_and(is_digest)
}

/// The address in the header that the solution was made with, if it is still there, and whole.
fn linked_url(problem: &Problem) -> Option<String> {
    let source = fs::read_to_string(problem.solution_path()).ok()?;
    let url = header::title_and_url(source.lines().next()?).1?;
    (!url.is_empty() && !url.ends_with("...")).then(|| url.into())
}

/// One that cannot be read is for `test` to complain about.
fn stored_samples(problem: &Problem) -> Vec<(String, String)> {
    let read = |file: Option<PathBuf>| fs::read_to_string(file.filter(|path| path.is_file())?).ok();
    let samples = problem.cases().unwrap_or_default().into_iter().filter(|case| case.is_sample());
    samples.filter_map(|case| Some((read(case.input)?, read(case.answer)?))).collect()
}
