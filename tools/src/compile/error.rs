//! Why a build gave no program.

use engine::basics::error::Error;

const SHOWN_LINES: usize = 40;

/// Why the compiler refused a source, in its own words.
pub struct Diagnostics {
    pub words: String,
}

impl Diagnostics {
    /// As much as is worth showing at once.
    pub fn opening(&self) -> String {
        let mut lines: Vec<&str> = self.words.trim_end().lines().collect();
        if lines.len() > SHOWN_LINES {
            lines.splice(SHOWN_LINES.., ["..."]);
        }
        lines.join("\n")
    }
}

pub enum BuildError {
    /// The source is at fault.
    Refused(Diagnostics),
    /// The compiler could not do its job.
    Trouble(Error),
}

impl BuildError {
    pub fn refused(words: impl Into<String>) -> Self {
        Self::Refused(Diagnostics { words: words.into() })
    }

    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Refused(said) => Self::refused(reword(said.words)),
            trouble => trouble,
        }
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Trouble(error)
    }
}
