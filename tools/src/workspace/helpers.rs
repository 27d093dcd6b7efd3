//! Finds a problem's helpers, and the files that look like helpers but are not used.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archived;
use super::settings::Settings;
use super::site::Site;
use super::solution::{read_settings, read_source};
use super::{HELPERS, Problem, SOLUTIONS, names_in};
use crate::compile::language::{ForeignSource, LANGUAGES, Language, may_read_input};
use crate::compile::rust::Code;
use crate::compile::{HELPER_STACK, SourceFile};
use engine::basics::error::{Error, Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::text;

/// While a helper holds this in its code, it counts as missing.
pub(super) const UNFILLED: &str = "todo!(\"judge:";
/// What compilers and editors leave beside a source file.
const BY_PRODUCTS: [&str; 12] =
    ["bak", "class", "dsym", "exe", "o", "obj", "orig", "out", "pdb", "pyc", "swp", "tmp"];
/// A file in one of these is surely meant as a helper, so going on without it would mislead.
const UNSUPPORTED_LANGUAGES: [&str; 7] = ["cs", "go", "kt", "rb", "sh", "swift", "ts"];

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    Brute,
    Generator,
    Checker,
    Interactor,
    Validator,
}

pub enum HelperSource {
    Rust(SourceFile),
    Foreign(ForeignSource),
}

impl Helper {
    const ALL: [Self; 5] =
        [Self::Brute, Self::Generator, Self::Checker, Self::Interactor, Self::Validator];

    /// The helper that a word such as `check` or `checker` names.
    pub fn named(word: &str) -> Result<Self> {
        let kinds = Self::ALL.map(Self::suffix).join(", ");
        let found = Self::ALL.into_iter().find(|helper| helper.names().contains(&word));
        found.ok_or_else(|| Error(format!("`{word}` is no kind of helper; use one of {kinds}")))
    }

    fn suffix(self) -> &'static str {
        self.names()[0]
    }

    /// Its suffix, then what people call it instead.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Brute => &["brute", "bruteforce", "naive"],
            Self::Generator => &["gen", "generator"],
            Self::Checker => &["check", "checker"],
            Self::Interactor => &["interact", "interactor"],
            Self::Validator => &["valid", "validator"],
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Brute => "brute force",
            Self::Generator => "generator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
        }
    }

    /// The helper that a name such as `brute2.py` suggests.
    fn suggested_by(name: &str) -> Option<Self> {
        Self::named(name.split(|c: char| !c.is_alphabetic()).next()?).ok()
    }
}

impl HelperSource {
    pub fn text(&self) -> &str {
        match self {
            Self::Rust(source) => &source.text,
            Self::Foreign(source) => &source.text,
        }
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Rust(source) => &source.label,
            Self::Foreign(source) => &source.label,
        }
    }
}

impl Problem {
    /// Where the helper is if it is written in Rust.
    pub fn helper_path(&self, helper: Helper) -> PathBuf {
        self.path_in(HELPERS, format!("{}_{}.rs", self.id, helper.suffix()))
    }

    /// For a note that asks for a helper which the problem lacks: the user's next step.
    pub fn how_to_start(&self, helper: Helper) -> String {
        match self.helper_path(helper) {
            path if path.exists() => format!("fill in {}", text::path(&path)),
            _ => format!("start one with {}", text::helper_command(&self.id, helper.suffix())),
        }
    }

    /// An interactor that is still its template shows this too.
    pub fn is_interactive(&self) -> bool {
        self.has(Helper::Interactor) || self.helper_path(Helper::Interactor).exists()
    }

    /// Of its own or borrowed. One that is in trouble counts too.
    pub fn has(&self, helper: Helper) -> bool {
        self.borrowed_file(helper).is_some() || !matches!(self.own_helper(helper), Ok(None))
    }

    pub fn borrowed_file(&self, helper: Helper) -> Option<&Archived> {
        self.borrowed.iter().find(|(kind, _)| *kind == helper).map(|(_, file)| file)
    }

    /// The helper that is in use, borrowed or the user's own.
    pub fn helper_source(&self, helper: Helper) -> Result<Option<HelperSource>> {
        match self.borrowed_file(helper) {
            Some(file) => self.borrowed_source(helper, file).map(Some),
            None => self.own_helper(helper),
        }
    }

    /// One of the archive's programs.
    pub fn borrowed_source(&self, helper: Helper, file: &Archived) -> Result<HelperSource> {
        let (name, path) = (file.label.clone(), &file.path);
        if !is_rust(path) && Language::of(path).is_none() {
            bail!("the archive's {name} is in a language that the runner cannot build");
        }
        Ok(match self.read_helper(helper, path, &format!("archive.{}", text::digest(path)))? {
            None => bail!("the archive's {name} is not finished"),
            Some(HelperSource::Rust(source)) => {
                HelperSource::Rust(SourceFile { label: name, ..source })
            }
            Some(HelperSource::Foreign(source)) => HelperSource::Foreign(ForeignSource {
                label: name,
                headers: Some(file.headers()),
                is_secret: helper == Helper::Brute,
                ..source
            }),
        })
    }

    /// The user's helper, unless it is missing or still an unfilled template.
    pub fn own_helper(&self, helper: Helper) -> Result<Option<HelperSource>> {
        let own = self.helper_path(helper);
        if own.exists()
            && let Some(source) = self.read_helper(helper, &own, helper.suffix())?
        {
            return Ok(Some(source));
        }
        let mut files = self.files_named(helper.names());
        files.retain(|file| *file != own);
        let is_usable =
            |file: &&PathBuf| file.file_stem() == own.file_stem() && Language::of(file).is_some();
        let usable: Vec<_> = files.iter().filter(is_usable).collect();
        match (&usable[..], files.first()) {
            ([file], _) => self.read_helper(helper, file, helper.suffix()),
            ([one, other, ..], _) => {
                let (one, other) = (text::path(one), text::path(other));
                bail!("{one} and {other} are both the {}; keep one", helper.title())
            }
            ([], Some(file)) => {
                bail!("{} {}", text::path(file), self.why_unusable(helper, file))
            }
            ([], None) => Ok(None),
        }
    }

    /// A warning for each file that looks like one of this problem's helpers, but is not used.
    pub fn unused_helpers(&self) -> Vec<String> {
        let warning = |(helper, file): (Helper, PathBuf)| {
            let used = self.own_helper(helper).ok()?;
            let reason = match used.as_ref().map(HelperSource::label) {
                // Only a search uses the other two, and it tells of them itself.
                None if file == self.helper_path(helper)
                    && !matches!(helper, Helper::Brute | Helper::Generator) =>
                {
                    "it still has its `todo!`".into()
                }
                _ if file == self.helper_path(helper) => return None,
                Some(used) if used == self.label(&file) => return None,
                Some(used) => format!("the {} is {used}", helper.title()),
                None => format!("it {}", self.why_unusable(helper, &file)),
            };
            Some(format!("{} is not used: {reason}", text::path(&file)))
        };
        self.files_like_helpers().into_iter().filter_map(warning).collect()
    }

    /// The files whose names are this problem's id and a helper's name, in any spelling. For a
    /// problem on its own, that takes in the other folders where people put them.
    pub fn files_like_helpers(&self) -> Vec<(Helper, PathBuf)> {
        let short_id = self.id.split_once('_').map_or(&*self.id, |(_, number)| number);
        let starts = [self.id.to_lowercase(), short_id.to_lowercase()];
        let like_helpers = |folder: PathBuf, names: Arc<[String]>, may_lack_id: bool| {
            let suggested = |name: &String| {
                let lower = name.to_lowercase();
                let after_id =
                    |start| lower.strip_prefix(start)?.strip_prefix(['_', '-', '.', ' ']);
                let rest = starts.iter().find_map(after_id);
                let rest = if may_lack_id { rest.unwrap_or(&lower) } else { rest? };
                let helper = Helper::suggested_by(rest)?;
                is_source(name).then(|| (helper, folder.join(name)))
            };
            names.iter().filter_map(suggested).collect::<Vec<_>>()
        };
        let mut files =
            like_helpers(self.path_in(HELPERS, String::new()), self.helper_names(), false);
        if self.helper_names.is_none() {
            for (folder, may_lack_id) in
                [(self.path_in(SOLUTIONS, String::new()), false), (self.case_folder(), true)]
            {
                let mut found = like_helpers(folder.clone(), names_in(&folder), may_lack_id);
                found.retain(|(_, file)| {
                    Language::of(file).is_some() || may_lack_id && is_rust(file)
                });
                files.extend(found);
            }
        }
        files
    }

    fn helper_names(&self) -> Arc<[String]> {
        self.helper_names.clone().unwrap_or_else(|| names_in(&self.path_in(HELPERS, String::new())))
    }

    /// The programs in the helpers' folder that are named `<id>_<one of the names>`. Notepad may
    /// have added `.txt`.
    fn files_named(&self, names: &[&str]) -> Vec<PathBuf> {
        let is_named = |file: &&String| {
            let rest = file.strip_prefix(&self.id).and_then(|rest| rest.strip_prefix('_'));
            let parts = rest.and_then(|rest| rest.trim_end_matches(".txt").split_once('.'));
            parts.is_some_and(|(name, extension)| names.contains(&name) && is_code(extension))
        };
        let files = self.helper_names();
        files.iter().filter(is_named).map(|file| self.path_in(HELPERS, file.clone())).collect()
    }

    /// Completes a sentence that starts with the file.
    fn why_unusable(&self, helper: Helper, file: &Path) -> String {
        let (title, known) = (helper.title(), Vec::from_iter(extensions()));
        match known
            .iter()
            .find(|&it| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
        {
            Some(extension) => {
                let path = text::path(&self.helper_path(helper).with_extension(extension));
                format!("is misnamed for the {title}; rename it to {path}")
            }
            None => {
                format!("cannot be the {title}; its name must end in one of .{}", known.join(", ."))
            }
        }
    }

    /// `None` for an unfilled template.
    pub(super) fn read_helper(
        &self,
        helper: Helper,
        path: &Path,
        slot: &str,
    ) -> Result<Option<HelperSource>> {
        let slot = format!("{}.{slot}", self.id);
        let takes_arguments = matches!(helper, Helper::Brute | Helper::Validator);
        let style = if takes_arguments { self.site.style } else { InputStyle::Stdin };
        if let Some(language) = Language::of(path) {
            let text = language.read_pasted(path)?;
            // Such a validator may have a `solution` only to see that an answer exists.
            let is_program = helper == Helper::Validator && may_read_input(&text);
            return Ok(Some(HelperSource::Foreign(ForeignSource {
                language,
                slot: format!("{slot}.{language:?}"),
                label: self.label(path),
                path: path.into(),
                text,
                style: if is_program { InputStyle::Stdin } else { style },
                headers: None,
                is_secret: false,
            })));
        }
        if !is_rust(path) {
            bail!("{} {}", text::path(path), self.why_unusable(helper, path));
        }
        let text = read_source(path)?;
        if is_unfilled(&text) {
            return Ok(None);
        }
        // Helpers are never handed in, so the site has no say in how they are built.
        let settings = read_settings(Settings::of(&Site::OTHER), &text, path)?;
        let settings = Settings { memory: HELPER_STACK, ..settings };
        Ok(Some(HelperSource::Rust(SourceFile {
            style,
            ..self.source(slot, path, text, &settings)
        })))
    }
}

/// Those that the runner can build.
fn extensions() -> impl Iterator<Item = &'static str> {
    ["rs"].into_iter().chain(LANGUAGES.map(|(extension, _)| extension))
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn is_code(extension: &str) -> bool {
    extensions().chain(UNSUPPORTED_LANGUAGES).any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_source(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension.is_some_and(|extension| !BY_PRODUCTS.contains(&&*extension) && !name.ends_with('~'))
}

fn is_unfilled(helper: &str) -> bool {
    let is_code = |(offset, _)| Code::of(helper).text()[offset..].starts_with("todo!");
    helper.match_indices(UNFILLED).any(is_code)
}
