//! Makes one text of a solution and the user's library.

use crate::compile::rust::library::Extent;
use crate::compile::{BuildError, Builder, Profile, SourceFile};
use engine::running::process::Program;

pub struct Joined {
    pub text: String,
    /// The very text, built.
    pub program: Program,
    /// The same code in the user's own files, for the checks that name a place.
    pub in_files: SourceFile,
}

/// The shortest text that builds. If none does, the error is that of the shortest.
pub fn join(builder: &Builder, source: &SourceFile) -> Result<Joined, BuildError> {
    let attempt = |extent| {
        let in_files = source.with_library_as_module(extent);
        let joined = in_files.joined();
        match builder.program(&joined, Profile::Judged) {
            Ok(program) => Ok(Joined { text: joined.text, program, in_files }),
            // The user can open the files, but not the text.
            Err(error) => Err(builder.check(&in_files).err().unwrap_or(error)),
        }
    };
    attempt(Extent::Needed).or_else(|error| attempt(Extent::Whole).map_err(|_| error))
}
