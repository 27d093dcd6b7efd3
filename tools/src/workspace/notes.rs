//! The small files in which the runner remembers something about a problem.
//!
//! They are in the cache. The runner can do without them, so a failure to write one is no error.

use std::fs;
use std::path::PathBuf;

use super::Problem;
use super::cases::Case;
use engine::basics::text;
use engine::running::scratch;

impl Problem {
    /// Notes the solution as the runner wrote it. Without this note, a header with a page's facts
    /// in it cannot be told from one that the user edited, so it is left alone.
    pub(super) fn note_written(&self, source: &str) {
        let _ = scratch::write(&self.note("written"), &checksum(source).to_string());
    }

    pub(super) fn is_as_written(&self, source: &str) -> bool {
        fs::read_to_string(self.note("written"))
            .is_ok_and(|sum| sum == checksum(source).to_string())
    }

    /// A saved find's answer is a program's and not the site's, so it can be wrong. `author` is as
    /// in "the brute force blog.cpp".
    pub fn note_author(&self, case: &str, author: &str) {
        if let Ok(answer) = fs::read_to_string(self.case_folder().join(format!("{case}.out"))) {
            let _ = scratch::write(
                &self.note("authors").join(case),
                &format!("{} {author}", checksum(&answer)),
            );
        }
    }

    /// Says whose answer it is, and how to drop the case. `None` if it is no program's.
    pub fn doubt_about_answer(&self, case: &Case) -> Option<String> {
        if !case.is_find() {
            return None;
        }
        let answer = self.case_folder().join(format!("{}.out", case.name));
        let sum = checksum(&fs::read_to_string(&answer).ok()?);
        let note = fs::read_to_string(self.note("authors").join(&case.name));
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

    /// `question` is a digest of a brute force and of an input that it failed on. No later command
    /// waits for that answer again.
    pub fn note_unanswered(&self, question: &str) {
        let _ = scratch::write(&self.note("unanswered").with_file_name(question), "");
    }

    pub fn was_unanswered(&self, question: &str) -> bool {
        self.note("unanswered").with_file_name(question).exists()
    }

    pub fn note_failure(&self, has_failed: bool) {
        match has_failed {
            true => drop(scratch::write(&self.note("failed"), "")),
            false => drop(fs::remove_file(self.note("failed"))),
        }
    }

    pub fn failed_last_time(&self) -> bool {
        self.note("failed").exists()
    }

    fn note(&self, kind: &str) -> PathBuf {
        self.workspace.cache().join(kind).join(&self.id)
    }
}

/// FNV-1a, which unlike std's hasher is the same in every Rust release.
pub(super) fn checksum(text: &str) -> u64 {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.trim().bytes().fold(0xCBF2_9CE4_8422_2325, add)
}
