//! The other languages that a helper can be written in. Each uses the user's own programs.

mod cpp;
mod java;
mod parameters;
mod script;
mod tool;

use std::fs;
use std::path::{Path, PathBuf};

use super::{BuildError, Builder, cache};
use crate::compile::rust;
use engine::basics::error::{At, Result};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::running::process::Program;
use engine::running::scratch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    Cpp,
    C,
    Java,
    JavaScript,
}

/// By the ends of their files' names.
pub const LANGUAGES: [(&str, Language); 7] = [
    ("py", Language::Python),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("cxx", Language::Cpp),
    ("c", Language::C),
    ("java", Language::Java),
    ("js", Language::JavaScript),
];

/// A source file that is not Rust.
pub struct ForeignSource {
    pub language: Language,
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
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Some(LANGUAGES.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?.1)
    }

    /// It is compiled to machine code.
    pub fn is_native(self) -> bool {
        matches!(self, Self::Cpp | Self::C)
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
        match self {
            Self::Python => line.contains('#'),
            _ => line.contains("//") || is_in_block(),
        }
    }
}

impl ForeignSource {
    pub fn build(&self, builder: &Builder) -> Result<Program, BuildError> {
        match self.language {
            Language::Python => script::python(builder, self),
            Language::Cpp | Language::C => cpp::build(builder, self, false),
            Language::Java => java::build(builder, self),
            Language::JavaScript => script::javascript(builder, self),
        }
    }

    /// C or C++, built to stop at a signed overflow or at an index outside a plain array.
    pub fn build_checked(&self, builder: &Builder) -> Option<Program> {
        if self.language.is_native() { cpp::build(builder, self, true).ok() } else { None }
    }

    /// The names of `solution`'s parameters, in order. `None` if it has no such function.
    pub fn parameter_names(&self) -> Option<Vec<String>> {
        parameters::names(self.language, &self.text)
    }

    /// Whether it includes testlib, or has testlib's name for an interactor's output file.
    pub fn is_testlib(&self) -> bool {
        self.text.contains("testlib.h")
            || super::rust::words(&self.text).any(|(word, _)| word == "tout")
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
