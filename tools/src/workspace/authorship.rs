//! Whose answer a saved find holds. It is a program's and not the site's, so it can be wrong.

use std::fs;
use std::path::{Path, PathBuf};

use super::cases::Case;
use super::{Problem, receipt};
use crate::{scratch, text};

impl Problem {
    /// `author` is as in "the brute force blog.cpp".
    pub fn note_author(&self, case: &str, author: &str) {
        let note = self.author_path(case);
        if let (Some(sum), Ok(())) =
            (checksum(&self.answer_path(case)), scratch::create_parent(&note))
        {
            let _ = fs::write(note, format!("{sum} {author}"));
        }
    }

    /// Says whose answer it is, and how to drop the case. `None` if it is no program's.
    pub fn doubt_about_answer(&self, case: &Case) -> Option<String> {
        let answer = self.answer_path(&case.name);
        let sum = checksum(Some(&answer).filter(|_| case.is_find())?)?;
        let note = fs::read_to_string(self.author_path(&case.name));
        let author = match &note {
            Ok(note) => note.strip_prefix(&format!("{sum} "))?,
            Err(_) => "a brute force, unless you wrote it",
        };
        Some(format!(
            "the expected output comes from {author}; if it is wrong, delete {} and {}.out",
            text::path(&answer.with_extension("in")),
            case.name,
        ))
    }

    fn answer_path(&self, case: &str) -> PathBuf {
        self.case_folder().join(format!("{case}.out"))
    }

    fn author_path(&self, case: &str) -> PathBuf {
        self.workspace.cache().join("authors").join(&self.id).join(case)
    }
}

fn checksum(answer: &Path) -> Option<u64> {
    fs::read_to_string(answer).ok().map(|answer| receipt::checksum(&answer))
}
