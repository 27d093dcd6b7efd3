//! The lines that open a solution: its title, its link and its settings.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use super::Problem;
use super::settings::{Settings, is_near_miss, spell_limits};
use engine::basics::text;
use engine::basics::units::{self, Bytes};

const SETTINGS_MARK: &str = "// judge: ";
const LONGEST_FIRST_LINE: Bytes = Bytes::kb(4);

/// What is known of a problem from its page.
#[derive(Default)]
pub struct Facts {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub tolerance: Option<f64>,
}

#[derive(Clone, PartialEq)]
pub struct Header {
    title: String,
    url: Option<String>,
    /// Such as `time=1s`.
    settings: Vec<String>,
}

impl Header {
    /// For a problem of which only the id is known. A template may bring settings of its own.
    pub(super) fn new(problem: &Problem, own_settings: &str) -> Self {
        let defaults = Settings::of(problem.site);
        let limits = spell_limits(defaults.time, defaults.memory);
        let mut header =
            Self { title: text::visible(&problem.id), url: None, settings: Vec::new() };
        for words in [&limits, problem.site.new_settings, own_settings] {
            header.set(words);
        }
        header
    }

    /// The header and the rest, if the source opens exactly as a header is written.
    pub(super) fn split(source: &str) -> Option<(Self, &str)> {
        let (first, rest) = source.strip_prefix("//! ")?.split_once("\n\n")?;
        let (settings, body) = rest.strip_prefix(SETTINGS_MARK)?.split_once("\n\n")?;
        let (title, url) = title_and_url(first);
        let settings = settings.split(' ').map(String::from).collect();
        let header = Self { title: title.into(), url: url.map(String::from), settings };
        (!first.contains('\n') && source.strip_suffix(body) == Some(&header.to_string()))
            .then_some((header, body))
    }

    pub(super) fn with(mut self, facts: &Facts) -> Self {
        if let Some(title) = &facts.title {
            self.title = text::visible(title);
        }
        if is_near_miss(&format!("//! {}", self.title)) {
            self.title.insert_str(0, "Problem "); // or it would be taken for a misspelled settings line
        }
        self.url = facts.url.as_ref().map(text::visible).or(self.url);
        if let Some(time) = facts.time {
            self.set(&format!("time={}", units::time(time)));
        }
        if let Some(memory) = facts.memory {
            self.set(&format!("memory={}MB", memory.in_mb().ceil()));
        }
        if let Some(tolerance) = facts.tolerance {
            self.set(&format!("tolerance={tolerance:e}"));
        }
        self
    }

    /// `new` writes the link too, where it was given one.
    pub(super) fn is_as_new(&self, new: &Self) -> bool {
        (&self.title, &self.settings) == (&new.title, &new.settings)
    }

    /// What this has and an older one lacks, in words.
    pub(super) fn changes_from(&self, old: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        if self.title != old.title {
            changes.push(format!("the title `{}`", self.title));
        }
        if self.settings != old.settings {
            changes.push(format!("`{}`", self.settings.join(" ")));
        }
        changes
    }

    fn set(&mut self, words: &str) {
        let key = |word: &str| word.split('=').next().map(String::from);
        for word in words.split_whitespace().take_while(|word| !word.starts_with("//")) {
            match self.settings.iter_mut().find(|old| key(old) == key(word)) {
                Some(old) => *old = word.into(),
                None => self.settings.push(word.into()),
            }
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let link = self.url.as_ref().map(|url| format!(": <{url}>")).unwrap_or_default();
        let (title, settings) = (&self.title, self.settings.join(" "));
        write!(formatter, "//! {title}{link}\n\n{SETTINGS_MARK}{settings}\n\n")
    }
}

impl Problem {
    /// From the solution's first line, if that says more than the id.
    pub fn title(&self) -> Option<String> {
        let line = self.first_comment()?;
        let title = title_and_url(&line).0.trim_end_matches(':');
        (title != self.id && !title.is_empty()).then(|| title.into())
    }

    /// The address in the header that the solution was made with, if it is still there, and whole.
    pub(super) fn linked_url(&self) -> Option<String> {
        let url = title_and_url(&self.first_comment()?).1?.to_owned();
        (!url.is_empty() && !url.ends_with("...")).then_some(url)
    }

    fn first_comment(&self) -> Option<String> {
        let file = File::open(self.solution_path()).ok()?.take(LONGEST_FIRST_LINE.0);
        let line = BufReader::new(file).lines().next()?.ok()?;
        Some(line.trim_start_matches('\u{FEFF}').strip_prefix("//!")?.trim().into())
    }
}

fn title_and_url(line: &str) -> (&str, Option<&str>) {
    match line.strip_suffix('>').and_then(|line| line.rsplit_once(": <")) {
        Some((title, url)) => (title, Some(url)),
        None => (line, None),
    }
}
