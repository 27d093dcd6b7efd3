//! The other languages that a helper can be written in. Each uses the user's own programs.

mod cpp;
mod java;
mod parameters;
mod script;
mod tool;

use std::fs;
use std::path::{Path, PathBuf};

use super::{BuildError, Builder, Diagnostics, cache};
use crate::compile::rust;
use engine::basics::error::{At, Result};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::running::process::Program;
use engine::running::scratch;

pub struct Language {
    pub extension: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Python,
    Cpp,
    C,
    Java,
    JavaScript,
}

pub static LANGUAGES: [Language; 7] = [
    Language { extension: "py", kind: Kind::Python },
    Language { extension: "cpp", kind: Kind::Cpp },
    Language { extension: "cc", kind: Kind::Cpp },
    Language { extension: "cxx", kind: Kind::Cpp },
    Language { extension: "c", kind: Kind::C },
    Language { extension: "java", kind: Kind::Java },
    Language { extension: "js", kind: Kind::JavaScript },
];

/// A source file that is not Rust.
pub struct ForeignSource {
    pub language: &'static Language,
    /// Names its place in the cache.
    pub slot: String,
    /// The path that messages show.
    pub label: String,
    pub path: PathBuf,
    pub text: String,
    /// In the function style, a file that has a `solution` has that called.
    pub style: InputStyle,
    /// Another folder with headers, besides the file's own.
    pub headers: Option<PathBuf>,
    /// Somebody's accepted solution, which would be a spoiler.
    pub is_secret: bool,
}

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES.iter().find(|language| extension.eq_ignore_ascii_case(language.extension))
    }

    /// Reads code as a web page or an editor left it: with odd spaces, or with comments in CP949.
    pub fn read_pasted(&self, path: &Path) -> Result<String> {
        let bytes = fs::read(path).at("read", path)?;
        let decoded = text::clean_bytes(&bytes).or_else(|error| {
            let as_ascii = |&byte: &u8| if byte.is_ascii() { byte as char } else { '?' };
            let ascii: String = bytes.iter().map(as_ascii).collect();
            let mut replaced = (0..bytes.len()).filter(|&at| !bytes[at].is_ascii());
            let loses_no_code = replaced.all(|at| self.ends_in_comment(&ascii[..at]));
            if loses_no_code { text::clean_bytes(ascii.as_bytes()) } else { Err(error) }
        });
        let is_wide_space = |c| matches!(c, '\u{2000}'..='\u{200A}' | '\u{3000}');
        Ok(decoded.at("read", path)?.0.replace(is_wide_space, " "))
    }

    /// A comment's mark counts even inside a string.
    fn ends_in_comment(&self, code: &str) -> bool {
        let line = code.rsplit('\n').next().unwrap_or_default();
        let is_in_block = || code.rsplit_once("/*").is_some_and(|(_, rest)| !rest.contains("*/"));
        match self.kind {
            Kind::Python => line.contains('#'),
            _ => line.contains("//") || is_in_block(),
        }
    }
}

impl ForeignSource {
    pub fn build(&self, builder: &Builder) -> Result<Program, BuildError> {
        let built = match self.language.kind {
            Kind::Python => script::python(builder, self),
            Kind::Cpp | Kind::C => cpp::build(builder, self, false),
            Kind::Java => java::build(builder, self),
            Kind::JavaScript => script::javascript(builder, self),
        };
        // A compiler's errors quote the source.
        let hidden =
            || Diagnostics { words: "the errors are not shown, to avoid a spoiler".into() };
        built.map_err(|error| error.reworded(|said| if self.is_secret { hidden() } else { said }))
    }

    /// C or C++, built to stop at a signed overflow or at an index outside a plain array.
    pub fn build_checked(&self, builder: &Builder) -> Option<Program> {
        match self.language.kind {
            Kind::Cpp | Kind::C => cpp::build(builder, self, true).ok(),
            _ => None,
        }
    }

    /// The names of `solution`'s parameters, in order. `None` if it has no such function.
    pub fn parameter_names(&self) -> Option<Vec<String>> {
        parameters::names(self.language.kind, &self.text)
    }

    pub fn is_testlib(&self) -> bool {
        self.text.contains("testlib.h")
    }

    /// The folder that the user's file is in.
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Whether the runner calls its `solution`, and not its `main`.
    fn is_function(&self) -> bool {
        self.style.is_function() && self.parameter_names().is_some()
    }
}

/// Whether the text has one of the usual ways to read standard input, in any of the languages.
pub fn may_read_input(text: &str) -> bool {
    let has_word = |(word, _)| ["stdin", "cin", "scanf", "getchar", "testlib"].contains(&word);
    let signs = ["System.in", "input()", "open(0", "readFileSync"];
    rust::words(text).any(has_word) || signs.iter().any(|sign| text.contains(sign))
}

/// Makes a new folder that holds these files.
fn folder_with(parent: &Path, files: &[(&str, &str)]) -> Result<PathBuf> {
    let folder = parent.join(cache::SOURCES);
    let _ = fs::remove_dir_all(&folder);
    for (name, text) in files {
        scratch::write(&folder.join(name), text)?;
    }
    Ok(folder)
}
