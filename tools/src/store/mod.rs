//! Adds cases to a problem's folder: all of them or none, and never over an existing file.
//!
//! Files are written in the scratch folder and linked into place whole, under a lock.

mod fingerprint;
mod placing;

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::judging::OpenCase;
use crate::judging::referee::Referee;
use crate::page::paste::Sample;
use crate::workspace::{Helper, Problem};
use engine::basics::error::{At, Result, bail};
use engine::basics::text;
use engine::running::scratch::{self, CleanFile, DataFile, Scratch};
use fingerprint::fingerprint;

/// A case whose files are clean, and wait in the scratch folder.
pub struct StagedCase {
    pub name: Name,
    /// Where it came from, for messages.
    pub origin: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub enum Name {
    /// The user's: if it is taken, that is an error.
    Exact(String),
    /// If it is taken, the number at its end becomes the next free one.
    Preferred(String),
}

pub struct Stored {
    pub name: String,
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Added,
    /// The input was there, without an answer.
    Answered,
    None,
}

impl StagedCase {
    pub fn from_files(
        name: String,
        input: &Path,
        answer: Option<&Path>,
        scratch: &Scratch,
    ) -> Result<Self> {
        let copy = |path: &Path| write_clean(File::open(path).at("read", path)?, path, scratch);
        Ok(Self {
            name: Name::Preferred(name),
            origin: text::path(input),
            input: copy(input)?,
            answer: answer.map(copy).transpose()?,
        })
    }

    pub fn from_sample(sample: &Sample, scratch: &Scratch) -> Result<Self> {
        let copy = |text: &String| write_clean(text.as_bytes(), Path::new("the sample"), scratch);
        let (name, origin) = match sample.official {
            Some(number) => (format!("sample-{number}"), format!("sample {number}")),
            None => ("1".into(), "the paste".into()),
        };
        let answer = sample.output.as_ref().map(copy).transpose()?;
        Ok(Self { name: Name::Preferred(name), origin, input: copy(&sample.input)?, answer })
    }

    /// An input that `stress` found, with the brute force's answer if there is one.
    pub fn from_find(name: Name, origin: &str, case: &OpenCase, scratch: &Scratch) -> Result<Self> {
        let input = write_clean(case.input.rewound()?, &case.input.path, scratch)?;
        let answer = case.answer.as_ref().map(|answer| stage_answer(answer, scratch));
        Ok(Self { name, origin: origin.into(), input, answer: answer.transpose()? })
    }
}

/// A copy of a brute force's output. Odd spaces stay: a brute force that printed them meant them.
pub fn stage_answer(answer: &CleanFile, scratch: &Scratch) -> Result<PathBuf> {
    let source = answer.with_odd_spaces.as_ref().unwrap_or(&answer.clean);
    let path = scratch.path("case");
    let mut copy = File::create_new(&path).at("create", &path)?;
    io::copy(&mut source.rewound()?, &mut copy).at("write", &path)?;
    Ok(path)
}

fn write_clean(mut reader: impl Read, origin: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let path = scratch.path("case");
    text::clean(&mut reader, &mut File::create_new(&path).at("create", &path)?)
        .at("read", origin)?;
    Ok(path)
}

/// A case that the folder holds, or is about to.
struct KnownCase {
    name: String,
    answer: Option<PathBuf>,
}

/// Says what became of each case, in order.
pub fn store(
    problem: &Problem,
    new_cases: &[StagedCase],
    scratch: &Scratch,
) -> Result<Vec<Stored>> {
    let referees = referees(problem); // before the lock, so that no other runner waits for a build
    let _lock = scratch::lock(&problem.workspace.cache().join("store.lock"))?;
    let (folder, style) = (problem.case_folder(), problem.site.style);
    placing::clear_unfinished(&folder);
    let existing = problem.cases()?;
    let mut names = Names {
        taken: existing.iter().map(|case| case.name.to_lowercase()).collect(),
        next: HashMap::new(),
    };
    let mut known = HashMap::new();
    for case in existing.into_iter().rev() {
        // One that cannot be read is for `test` to complain about.
        if let Ok(key) = case.input_path().and_then(|input| fingerprint(input, style)) {
            known.insert(key, KnownCase { name: case.name, answer: case.answer });
        }
    }

    let (mut stored, mut files) = (Vec::new(), Vec::new());
    for staged in new_cases {
        let key = fingerprint(&staged.input, style)?;
        let (mut case, change) = match known.remove(&key) {
            None => (KnownCase { name: names.claim(&staged.name)?, answer: None }, Change::Added),
            Some(case) if case.answer.is_none() && staged.answer.is_some() => {
                (case, Change::Answered)
            }
            Some(case) => (case, Change::None),
        };
        refuse_another_answer(problem, &case, staged, &referees, scratch)?;
        if change != Change::None {
            let target = |extension| folder.join(format!("{}.{extension}", case.name));
            // The answer comes first, so that the input is never seen without it.
            files.extend(staged.answer.as_deref().map(|answer| (answer, target("out"))));
            if change == Change::Added {
                files.push((&staged.input, target("in")));
            }
            case.answer.clone_from(&staged.answer);
        }
        stored.push(Stored { name: case.name.clone(), change });
        known.insert(key, case);
    }
    placing::place_all(&folder, &stored, &files)?;
    Ok(stored)
}

/// The settings, and then the checker. A broken one is an error only if it is asked.
fn referees(problem: &Problem) -> Vec<Result<Referee>> {
    let settings = problem.settings_or_defaults();
    let mut referees = vec![Ok(Referee::Answer(settings.comparison))];
    if problem.has(Helper::Checker) {
        let builder = problem.workspace.builder();
        referees.push(builder.and_then(|builder| Referee::build(&builder, problem, &settings)));
    }
    referees
}

/// Two answers to one input agree if a referee takes the new one for the old.
fn refuse_another_answer(
    problem: &Problem,
    case: &KnownCase,
    staged: &StagedCase,
    referees: &[Result<Referee>],
    scratch: &Scratch,
) -> Result<()> {
    let (Some(old), Some(new)) = (&case.answer, &staged.answer) else { return Ok(()) };
    let (input, new) = (DataFile::open(&staged.input)?, DataFile::open(new)?);
    let stored = OpenCase { input, answer: Some(scratch.open_clean(old)?) };
    for referee in referees {
        if referee.clone()?.decide(&stored, &new, scratch)?.passed() {
            return Ok(());
        }
    }
    let remedy = match old.starts_with(problem.case_folder()) {
        true => format!("if {} is wrong, delete it first", text::path(old)),
        false => "both are among those being added, so leave one out".into(),
    };
    let (origin, name) = (&staged.origin, &case.name);
    bail!("{origin} has the input of case {name}, but another answer; nothing was stored\n{remedy}")
}

struct Names {
    /// In lower case, as Windows and macOS see them.
    taken: HashSet<String>,
    next: HashMap<String, usize>,
}

impl Names {
    fn claim(&mut self, name: &Name) -> Result<String> {
        let mut claim = |name: &str| self.taken.insert(name.to_lowercase());
        match name {
            Name::Exact(name) | Name::Preferred(name) if claim(name) => Ok(name.clone()),
            Name::Exact(name) => bail!(
                "another case is named {name} already; nothing was stored, so pick another name"
            ),
            Name::Preferred(name) => loop {
                let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
                let number =
                    self.next.entry(stem.into()).and_modify(|number| *number += 1).or_insert(1);
                let numbered = format!("{stem}{number}");
                if claim(&numbered) {
                    return Ok(numbered);
                }
            },
        }
    }
}
