//! Finds the cases in a folder.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::layouts::{self, FileRole};
use engine::basics::error::{At, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::{DataFile, Scratch};

/// Deeper than any real layout, so a loop of links ends here.
pub(super) const MAX_DEPTH: usize = 16;

/// While cases are being added, this file names them. An answer is placed before its input, so if
/// the runner is killed between the two, this shows that the lone answer is no case yet.
pub const UNFINISHED: &str = ".unfinished";

pub struct Case {
    pub name: String,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    /// Why it cannot be judged, whatever the solution does.
    pub trouble: Option<String>,
}

impl Case {
    /// It is one of the site's own: `sample-1`, or an imported `sample_1` or `00_sample_01`.
    pub fn is_sample(&self) -> bool {
        let first_word =
            self.name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        first_word.is_some_and(|word| word.eq_ignore_ascii_case("sample"))
    }

    /// `stress` saved it.
    pub fn is_find(&self) -> bool {
        self.name.starts_with("stress-")
    }

    /// That of its input.
    pub fn size(&self) -> Option<Bytes> {
        Some(Bytes(self.input.as_ref()?.metadata().ok()?.len()))
    }

    /// An error if the case is in trouble.
    pub fn input_path(&self) -> Result<&Path> {
        match (&self.trouble, &self.input) {
            (Some(trouble), _) => bail!("{trouble}"),
            (None, Some(input)) => Ok(input),
            (None, None) => {
                let answer = text::path(&self.answer.clone().unwrap_or_default());
                bail!("{answer} has no input; add {}.in beside it, or delete it", self.name)
            }
        }
    }

    /// As clean text.
    pub fn open_input(&self, scratch: &Scratch) -> Result<DataFile> {
        Ok(scratch.open_clean(self.input_path()?)?.clean)
    }
}

/// A problem's cases, in natural order. A file named as another tool would is a case in trouble.
pub fn list(folder: &Path) -> Result<Vec<Case>> {
    let (own, others): (Vec<_>, _) =
        files(folder)?.into_iter().partition(|file| layouts::own(file).is_some());
    let mut cases = pair(folder, own, layouts::own);
    if cases.iter().any(|case| case.input.is_none()) {
        let unfinished = unfinished(folder);
        cases.retain(|case| case.input.is_some() || !unfinished.contains(&case.name));
    }
    for file in others.into_iter().filter(|file| layouts::any(file).is_some()) {
        let trouble = format!(
            "{} is not named like a case; give it a free name such as 9.in or 9.out, \
             or take it in with `add --from {}` and then delete it",
            text::path(&folder.join(&file)),
            text::path(folder),
        );
        let (name, trouble) = (text::slashed(&file), Some(trouble));
        cases.push(Case { name, input: None, answer: None, trouble });
    }
    Ok(cases)
}

/// The names in the folder's `UNFINISHED` file.
pub fn unfinished(folder: &Path) -> HashSet<String> {
    let names = fs::read_to_string(folder.join(UNFINISHED)).unwrap_or_default();
    names.lines().map(String::from).collect()
}

/// The cases in a folder that any tool laid out. A name may be empty.
pub fn list_foreign(folder: &Path) -> Result<Vec<Case>> {
    let files = files(folder)?;
    let together = pair(folder, files.clone(), layouts::any);
    if together.iter().all(|case| case.trouble.is_none()) {
        return Ok(together);
    }
    // Two layouts may share a folder, and their numbers.
    let (own, others) = files.into_iter().partition(|file| layouts::own(file).is_some());
    Ok([own, others].into_iter().flat_map(|files| pair(folder, files, layouts::any)).collect())
}

/// The cases given by name, or by the input's name or path. One that fits none is an error.
pub fn select(folder: &Path, typed: &[String]) -> Result<Vec<Case>> {
    let mut cases = list(folder)?;
    let names: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    let mut wanted = HashSet::new();
    for typed in typed {
        let by_file = || {
            let path = below(folder, Path::new(typed));
            names.get(path.as_deref().unwrap_or(typed).strip_suffix(".in")?)
        };
        let Some(&name) = names.get(typed.as_str()).or_else(by_file) else {
            let names = cases.iter().map(|case| case.name.as_str());
            bail!("no case is named `{typed}`{}", text::did_you_mean(typed, names))
        };
        wanted.insert(name.to_owned());
    }
    cases.retain(|case| wanted.contains(case.name.as_str()));
    Ok(cases)
}

/// A file's path from `folder` on, if it is there.
fn below(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (fs::canonicalize(folder).ok()?, fs::canonicalize(file).ok()?);
    file.strip_prefix(folder).ok().map(text::slashed)
}

fn pair(
    folder: &Path,
    files: Vec<PathBuf>,
    classify: fn(&Path) -> Option<(String, FileRole)>,
) -> Vec<Case> {
    let with_role = |file: PathBuf| Some((classify(&file)?, folder.join(file)));
    let mut classified: Vec<_> = files.into_iter().filter_map(with_role).collect();
    classified.sort_unstable_by(|a, b| natural_order(&a.0.0, &b.0.0).then_with(|| a.1.cmp(&b.1)));
    let mut cases: Vec<Case> = Vec::new();
    for ((name, role), file) in classified {
        let same = cases.pop_if(|last| last.name == name);
        let mut case = same.unwrap_or(Case { name, input: None, answer: None, trouble: None });
        let place = if role == FileRole::Input { &mut case.input } else { &mut case.answer };
        if let Some(first) = place {
            let (first, second) = (text::path(first), text::path(&file));
            case.trouble = Some(format!("{first} and {second} claim the same place; keep one"));
        }
        *place = Some(file);
        cases.push(case);
    }
    cases
}

/// Every file below `folder` that is not hidden, relative to it.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(below) = folders.pop() {
        if below.components().count() > MAX_DEPTH {
            bail!(
                "{} is nested too deep; remove the link that loops",
                text::path(&folder.join(below))
            );
        }
        for (name, is_folder) in entries(&folder.join(&below))? {
            if is_folder { &mut folders } else { &mut files }.push(below.join(name));
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// The names in a folder that are not hidden, and which of them are folders. A missing one is empty.
pub(super) fn entries(folder: &Path) -> Result<Vec<(OsString, bool)>> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.at("list", folder)?,
    };
    let mut entries = Vec::new();
    for entry in listing {
        let entry = entry.at("list", folder)?;
        let (name, kind) = (entry.file_name(), entry.file_type().at("list", folder)?);
        if !name.as_encoded_bytes().starts_with(b".") {
            entries.push((name, kind.is_dir() || kind.is_symlink() && entry.path().is_dir()));
        }
    }
    Ok(entries)
}

/// Runs of digits compare as numbers, so 2 comes before 10.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
            (if run[0].is_ascii_digit() { b'0' } else { run[0] }, digits.len(), digits)
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}
