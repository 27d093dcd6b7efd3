//! The user's clones of other people's accepted code. They are read in place, and never changed.

mod baekjoon_hub;
mod testcase_ac;

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{Helper, Problem, Workspace};
use crate::page::paste;
pub use testcase_ac::Entry;

const VARIABLE: &str = "JUDGE_ARCHIVE";
/// The languages that can be run, with the quickest round first.
const EXTENSIONS: [&str; 8] = ["cpp", "cc", "cxx", "c", "rs", "java", "py", "js"];

/// A program in an archive.
#[derive(Clone)]
pub struct Archived {
    pub path: PathBuf,
    /// What messages call it.
    pub label: String,
    /// The top folder of its clone.
    root: PathBuf,
}

pub fn is_set() -> bool {
    !named_folders().is_empty()
}

fn named_folders() -> Vec<PathBuf> {
    let list = env::var_os(VARIABLE).unwrap_or_default();
    env::split_paths(&list).filter(|named| named != Path::new("")).collect()
}

impl Workspace {
    /// One for each path in the variable that is no archive.
    pub fn archive_warnings(&self) -> Vec<String> {
        let is_archive =
            |root: PathBuf| testcase_ac::is_clone(&root) || baekjoon_hub::is_clone(&root);
        let others = named_folders().into_iter().filter(|named| !is_archive(self.root.join(named)));
        let warning = |named: PathBuf| {
            format!(
                "{VARIABLE} names {}, which has no folder testcase/boj, 프로그래머스 or 백준; \
                 give the top folder of a clone",
                named.display()
            )
        };
        others.map(warning).collect()
    }

    fn archives(&self) -> impl Iterator<Item = PathBuf> {
        named_folders().into_iter().map(|named| self.root.join(named))
    }
}

impl Problem {
    /// It is of a site that archives hold.
    pub fn may_be_archived(&self) -> bool {
        self.number_on("boj").or(self.number_on("programmers")).is_some()
    }

    pub fn is_archived(&self) -> bool {
        self.archive_entry().is_some() || !self.archived_pages().is_empty()
    }

    /// Whether an archive says that several answers are right.
    pub fn has_several_answers(&self) -> bool {
        if let Some(entry) = self.archive_entry() {
            return entry.has_several_answers();
        }
        let read = |page: &PathBuf| paste::parse_without_samples(&fs::read(page).ok()?);
        self.archived_pages()
            .iter()
            .find_map(read)
            .is_some_and(|page| page.stated.has_several_answers)
    }

    /// Its folder in testcase.ac's archive.
    pub fn archive_entry(&self) -> Option<Entry> {
        let number = self.number_on("boj")?;
        self.workspace.archives().find_map(|root| Entry::find(root, number))
    }

    /// The files that can be this helper. The references come in the order in which to ask them: the
    /// quickest first, but one from each clone before a second from any.
    pub fn archived(&self, helper: Helper) -> Vec<Archived> {
        let mut files = self.archive_entry().map(|it| it.programs(helper)).unwrap_or_default();
        if helper != Helper::Brute {
            return files;
        }
        for root in self.workspace.archives() {
            files.extend(baekjoon_hub::solutions(&root, self));
        }
        files.retain(|file| file.speed_rank().is_some());
        files.sort_by_key(Archived::speed_rank);
        let (mut firsts, mut further) = (Vec::<Archived>::new(), Vec::new());
        for file in files {
            let is_first = firsts.iter().all(|first| first.root != file.root);
            if is_first { firsts.push(file) } else { further.push(file) }
        }
        [firsts, further].concat()
    }

    /// Takes the checker and the validator that it lacks. An interactor leaves no use for a checker.
    pub fn borrow_helpers(&mut self) {
        for helper in [Helper::Checker, Helper::Validator] {
            let Some(file) = self.archived(helper).into_iter().next() else { continue };
            if !(self.has(helper) || helper == Helper::Checker && self.has(Helper::Interactor)) {
                self.borrowed.push((helper, file));
            }
        }
    }

    /// The copies of its statement.
    pub fn archived_pages(&self) -> Vec<PathBuf> {
        self.workspace.archives().flat_map(|root| baekjoon_hub::pages(&root, self)).collect()
    }

    /// Whether its answers come from an archive of BOJ solutions. Some of those break lines where
    /// the samples have spaces, and the other way round.
    pub fn has_loose_answers(&self) -> bool {
        self.number_on("boj").is_some()
            && !self.archived(Helper::Brute).is_empty()
            && self.own_references().is_empty()
    }

    /// 1000 for `boj_1000` on `boj`.
    fn number_on(&self, site: &str) -> Option<u32> {
        self.id.to_lowercase().strip_prefix(site)?.strip_prefix('_')?.parse().ok()
    }
}

impl Archived {
    fn speed_rank(&self) -> Option<usize> {
        EXTENSIONS.iter().position(|known| self.path.extension() == Some(known.as_ref()))
    }

    /// Where testcase.ac keeps `testlib.h`.
    pub(super) fn headers(&self) -> PathBuf {
        self.root.join("third_party").join("testlib")
    }

    /// It takes no seed, and prints one fixed input.
    pub fn is_single_generator(&self) -> bool {
        self.label.starts_with("singlegen")
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
