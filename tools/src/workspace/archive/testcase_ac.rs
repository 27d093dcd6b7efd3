//! A clone of testcase.ac's archive. A BOJ problem's folder is `testcase/boj/<number>/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Archived;
use crate::workspace::header::Facts;
use crate::workspace::{Helper, names_in};
use engine::basics::error::At;
use engine::basics::units::Bytes;
use engine::basics::{json, text};

const LARGEST_LIMIT: u64 = 1_000_000;

/// The archive's folder for one problem.
pub struct Entry {
    root: PathBuf,
    folder: PathBuf,
    names: Arc<[String]>,
}

#[derive(Default)]
pub struct Metadata {
    pub facts: Facts,
    has_several_answers: bool,
    pub takes_no_input: bool,
    /// One for each thing that could not be read.
    pub warnings: Vec<String>,
}

pub fn is_clone(root: &Path) -> bool {
    root.join("testcase").join("boj").is_dir()
}

impl Entry {
    pub(super) fn find(root: PathBuf, number: u32) -> Option<Self> {
        let folder = root.join("testcase").join("boj").join(number.to_string());
        folder.is_dir().then(|| Self { names: names_in(&folder), folder, root })
    }

    /// The files that can be this helper.
    pub(super) fn programs(&self, helper: Helper) -> Vec<Archived> {
        let starts: &[&str] = match helper {
            Helper::Brute => &["correct"],
            Helper::Generator => &["generator", "singlegen"],
            Helper::Checker => &["checker."],
            Helper::Validator => &["validator."],
            Helper::Interactor => &[],
        };
        let archived = |path: PathBuf| Archived {
            label: super::file_name(&path),
            path,
            root: self.root.clone(),
        };
        self.files(starts).into_iter().map(archived).collect()
    }

    pub fn has_several_answers(&self) -> bool {
        !self.programs(Helper::Checker).is_empty() || self.metadata().has_several_answers
    }

    /// The inputs beside the samples.
    pub fn fixed_inputs(&self) -> Vec<PathBuf> {
        self.files(&["additional", "testcase"])
    }

    /// Each input with its answer.
    pub fn samples(&self) -> Vec<(PathBuf, PathBuf)> {
        let mut inputs = self.files(&["sample"]);
        inputs.sort_by_key(|input| input.as_os_str().len()); // `sample_2` before `sample_10`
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
            if path.exists() {
                metadata.warnings.push(error.0);
            }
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
            "outputOnly" => self.takes_no_input = scalar(value)?.parse().ok()?,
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
