//! The forms that the user's library takes: the crate that Cargo would make of it, a module of the
//! solution, and a part of one text.

use std::ffi::OsString;

use super::{BuildError, Builder, Edition, HELPER_STACK, Profile, SourceFile};
use crate::compile::rust::library::{self, Extent, File, NAME, ROOT};
use engine::basics::text;

/// It has no files if the source does not use it.
#[derive(Clone, Default, Hash)]
pub struct Library {
    pub files: Vec<File>,
    /// The edition in its `Cargo.toml`, while it is a crate apart from the source.
    pub crate_edition: Option<Edition>,
}

impl SourceFile {
    /// The same program, with its library as a module. The library's lines stay in their files.
    pub fn with_library_as_module(&self, extent: Extent) -> Self {
        if self.library.crate_edition.is_none() {
            return self.clone();
        }
        let (text, files) = library::as_module(&self.text, &self.library.files, extent);
        Self { text, library: Library { files, crate_edition: None }, ..self.clone() }
    }

    /// The same program in a single text, as a judge must get it.
    pub fn joined(&self) -> Self {
        let source = self.with_library_as_module(Extent::Needed);
        if source.library.files.is_empty() {
            return source;
        }
        let text = library::into_one_text(&source.text, &source.library.files);
        Self { text, library: Library::default(), slot: source.slot + ".joined", ..source }
    }

    /// Whether this stands for the library itself, and not for a program.
    pub(super) fn is_library_crate(&self) -> bool {
        self.label == ROOT && !self.library.files.is_empty()
    }
}

impl Builder {
    /// The source to compile, and the flag that gives it its library.
    pub(super) fn with_library(
        &self,
        source: &SourceFile,
        profile: Profile,
    ) -> Result<(SourceFile, Option<OsString>), BuildError> {
        let mut source = source.clone();
        let Some(edition) = source.library.crate_edition else { return Ok((source, None)) };
        // Nothing in it depends on the solution, so that all solutions share its build.
        let library = SourceFile {
            slot: format!("library.{}", text::digest(&source.site_flag)), // must start with `lib`
            label: ROOT.into(),
            text: String::new(),
            library: Library { crate_edition: None, ..source.library.clone() },
            edition,
            stack: HELPER_STACK,
            ..source
        };
        let mut flag = OsString::from(format!("--extern={NAME}="));
        match self.build(&library, profile) {
            // The fault may be in a module that is not needed, such as one that WebAssembly cannot
            // have. If it is not, the source's own build will tell it.
            Err(BuildError::Refused(_)) => {
                return Ok((source.with_library_as_module(Extent::Needed), None));
            }
            built => flag.push(built?),
        }
        let declaration = format!("\nextern crate {NAME};");
        if source.edition == Edition(2015) && !source.text.contains(declaration.trim()) {
            source.text += &declaration;
        }
        Ok((source, Some(flag)))
    }
}
