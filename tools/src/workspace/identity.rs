//! Decides which problem of the workspace a site's problem is, so that no two share an id.
//!
//! Most ids say it themselves: `boj_1000` can be one problem only. For the others, a hidden file in
//! the case folder holds the problem's key. It outlives the solution's header and the cache.
//! Without that file, the header's link tells.

use std::fs;
use std::path::PathBuf;

use super::id::{self, Address};
use super::{Problem, Workspace};
use engine::basics::error::Result;
use engine::basics::text;

/// They number their problems. Names, as on Kattis, can differ and still give one id.
const NUMBERED_SITES: [&str; 4] = ["boj", "programmers", "codeforces", "cses"];

/// A problem as its site shows it.
#[derive(Default)]
pub struct Identity<'a> {
    pub url: &'a str,
    pub title: &'a str,
    /// The site's prefix, where the address does not tell it.
    pub site: Option<&'a str>,
    /// Tells apart two problems of one title that came with no address.
    pub digest_of_samples: &'a str,
}

impl Identity<'_> {
    /// The problem that is this one already, or else one with a free id.
    pub fn problem_in(&self, workspace: &Workspace) -> Result<Problem> {
        let Address { id, key } = self.address();
        let problems = workspace.problems()?;
        let mut alike = problems.iter().filter(|problem| has_stem(&problem.id, &id));
        if let Some(same) = alike.find(|problem| self.key_of(problem).as_ref() == Some(&key)) {
            return Ok(same.clone());
        }
        let holder = |id: &str| problems.iter().find(|problem| problem.id == id);
        // A problem of which nothing is known is taken to be this one.
        if holder(&id).is_none_or(|problem| self.key_of(problem).is_none()) {
            return workspace.problem_to_create(&id);
        }
        let (mut free, mut seed) = (id.clone(), self.url.to_owned());
        while holder(&free).is_some() {
            free = format!("{id}_{:.4}", text::digest(&seed));
            seed.push('+');
        }
        workspace.problem_to_create(&free)
    }

    /// What `key_path` must hold, unless the id says it all.
    pub fn key_to_keep(&self, problem: &Problem) -> Option<String> {
        let key = self.address().key;
        let id_tells = key == problem.id && NUMBERED_SITES.contains(&problem.site.prefix);
        if id_tells { None } else { Some(key) }
    }

    fn address(&self) -> Address {
        id::from_url(self.url).unwrap_or_else(|| {
            let place = if self.url.is_empty() { self.digest_of_samples } else { self.url };
            // Some sites show all the problems of a contest at one address.
            let key = format!("{place} {}", self.title).trim().into();
            Address { id: id::from_title(self.site, self.url, self.title), key }
        })
    }

    /// The key of a problem that has this one's id.
    fn key_of(&self, problem: &Problem) -> Option<String> {
        if let Ok(kept) = fs::read_to_string(key_path(problem)) {
            return Some(kept.trim().into());
        }
        let linked = Identity { url: &problem.linked_url()?, ..*self }.address();
        // Otherwise the header was copied from another solution.
        has_stem(&problem.id, &linked.id).then_some(linked.key)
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
