//! The user's clone of testcase.ac's archive. Its files are read in place, and never changed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use super::header::Facts;
use super::helpers::names_in;
use super::{Helper, Problem};
use engine::basics::error::{At, Result, bail};
use engine::basics::units::Bytes;
use engine::basics::{json, text};

pub const VARIABLE: &str = "JUDGE_ARCHIVE";
const LARGEST_LIMIT: u64 = 1_000_000;

/// The archive's folder for one problem.
#[derive(Clone)]
pub struct Entry {
    folder: PathBuf,
    pub(super) testlib: PathBuf,
    names: Arc<[String]>,
}

/// What a command takes from the archive.
#[derive(Clone)]
pub struct Borrowed {
    pub entry: Entry,
    /// Each of these was built. Only generators can be several.
    pub programs: Vec<(Helper, PathBuf)>,
}

#[derive(Default)]
pub struct Metadata {
    pub facts: Facts,
    pub has_several_answers: bool,
    /// One for each thing that could not be read.
    pub warnings: Vec<String>,
}

/// The folder that the user has named as the archive.
pub fn named_folder() -> Option<PathBuf> {
    env::var_os(VARIABLE).filter(|named| !named.is_empty()).map(PathBuf::from)
}

impl Problem {
    /// `None` if there is no archive, or if it lacks this problem.
    pub fn archive_entry(&self) -> Result<Option<Entry>> {
        let (Some(number), Some(named)) = (self.boj_number(), named_folder()) else {
            return Ok(None);
        };
        let root = self.workspace.root().join(&named);
        let problems = root.join("testcase").join("boj");
        if !problems.is_dir() {
            bail!(
                "{VARIABLE} is {}, which has no folder testcase/boj; set it to your clone of testcase-ac",
                named.display()
            );
        }
        let (folder, testlib) =
            (problems.join(number.to_string()), root.join("third_party").join("testlib"));
        Ok(folder.is_dir().then(|| Entry { names: names_in(&folder), folder, testlib }))
    }

    pub fn boj_number(&self) -> Option<u32> {
        self.id.to_lowercase().strip_prefix("boj_")?.parse().ok()
    }
}

impl Entry {
    /// The files that can be this helper, with the quickest to start first.
    pub fn programs(&self, helper: Helper) -> Vec<PathBuf> {
        let starts: &[&str] = match helper {
            Helper::Brute => &["correct"],
            Helper::Generator => &["generator", "singlegen"],
            Helper::Checker => &["checker."],
            Helper::Validator => &["validator."],
            Helper::Interactor => &[],
        };
        let mut files = self.files(starts);
        let is_native = |file: &Path| {
            matches!(file.extension().and_then(OsStr::to_str), Some("cpp" | "c" | "rs"))
        };
        files.sort_by_cached_key(|file| usize::from(!is_native(file)));
        files
    }

    /// The inputs beside the samples.
    pub fn fixed_inputs(&self) -> Vec<PathBuf> {
        self.files(&["additional", "testcase"])
    }

    /// Each input with its answer.
    pub fn samples(&self) -> Vec<(PathBuf, PathBuf)> {
        let mut inputs = self.files(&["sample"]);
        inputs.sort_by_cached_key(|input| input.as_os_str().len()); // `sample_2` before `sample_10`
        let with_answer = |input: PathBuf| (input.clone(), input.with_extension("out"));
        inputs.into_iter().map(with_answer).filter(|(_, answer)| answer.is_file()).collect()
    }

    fn files(&self, starts: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |name: &&String| {
            starts.iter().any(|start| name.starts_with(start)) && !name.contains(".out")
        };
        self.names.iter().filter(is_wanted).map(|name| self.folder.join(name)).collect()
    }

    /// Only the lines `key: value` at the top level are read.
    pub fn metadata(&self) -> Metadata {
        let (path, mut metadata) = (self.folder.join("metadata.yaml"), Metadata::default());
        let read = fs::read(&path).and_then(|yaml| text::clean_bytes(&yaml)).at("read", &path);
        let yaml = read.map(|(yaml, _)| yaml).unwrap_or_else(|error| {
            metadata.warnings.extend(path.exists().then_some(error.0));
            String::new()
        });
        for (key, value) in yaml.lines().filter_map(|line| line.split_once(':')) {
            if metadata.set(key, value.trim()).is_none() {
                let odd =
                    format!("{} has an odd `{key}`, so that value is not used", path.display());
                metadata.warnings.push(odd);
            }
        }
        metadata
    }
}

impl Metadata {
    /// `None` if the value makes no sense for this key.
    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let is_sane = |limit: &u64| (1..=LARGEST_LIMIT).contains(limit);
        let limit = || scalar(value)?.parse().ok().filter(is_sane);
        match key {
            "title" => self.facts.title = Some(scalar(value)?),
            "externalLink" => self.facts.url = Some(scalar(value)?),
            "timeLimitMs" => self.facts.time = Some(Duration::from_millis(limit()?)),
            "memoryLimitMb" => self.facts.memory = Some(Bytes::mb(limit()?)),
            "isSpecialJudge" => self.has_several_answers = scalar(value)?.parse().ok()?,
            _ => {}
        }
        Some(())
    }
}

/// A YAML value on one line, with or without quotes.
fn scalar(value: &str) -> Option<String> {
    match value.chars().next()? {
        '"' => match json::parse(value) {
            Ok(json::Value::String(text)) => Some(text),
            _ => None,
        },
        '\'' => Some(value[1..].strip_suffix('\'')?.replace("''", "'")),
        '|' | '>' | '[' | '{' => None,
        _ => value.split(" #").next().map(|plain| plain.trim().into()),
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// It takes no seed, and prints one fixed input.
pub fn is_single_generator(path: &Path) -> bool {
    file_name(path).starts_with("singlegen")
}
