//! One command's arguments, sorted into options and plain words.

use std::path::{self, PathBuf};
use std::str::FromStr;

use super::syntax::{Flag, Syntax};
use engine::basics::error::{At, Error, Result, bail};

pub struct Arguments<'a> {
    command: &'static str,
    pub words: Vec<String>,
    /// A switch has an empty value.
    flags: Vec<(Flag, &'a str)>,
}

impl<'a> Arguments<'a> {
    pub fn sort(syntax: &Syntax, typed: &'a [String]) -> Result<Self> {
        let mut sorted = Self { command: syntax.name, words: Vec::new(), flags: Vec::new() };
        let mut rest = typed.iter().map(String::as_str);
        while let Some(word) = rest.next() {
            if word == "--" {
                sorted.words.extend(rest.by_ref().map(String::from));
            } else if word.starts_with('-') {
                let (flag, value) = read_flag(syntax, word, &mut rest)?;
                if sorted.has(flag) {
                    bail!("{flag} is given twice; keep one");
                }
                sorted.flags.push((flag, value));
            } else {
                sorted.words.push(word.into());
            }
        }
        match sorted.words.get(syntax.verb.max_words()) {
            Some(extra) => bail!("`{}` has no use for `{extra}`; see `help`", syntax.name),
            None => Ok(sorted),
        }
    }

    /// The problem's id, if there is one. An empty one is more likely a script's mistake.
    pub fn id(&self) -> Result<Option<&str>> {
        match self.words.first().map(String::as_str) {
            Some("") => Err(self.lack_of_id()),
            id => Ok(id),
        }
    }

    /// All the plain words, of which there must be some.
    pub fn ids(&self) -> Result<&[String]> {
        if self.words.is_empty() || self.words.iter().any(String::is_empty) {
            return Err(self.lack_of_id());
        }
        Ok(&self.words)
    }

    fn lack_of_id(&self) -> Error {
        Error(format!("`{0}` needs a problem's id, as in `{0} boj_1000`", self.command))
    }

    pub fn value(&self, flag: Flag) -> Option<&str> {
        self.flags.iter().find(|(given, _)| *given == flag).map(|(_, value)| *value)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.value(flag).is_some()
    }

    pub fn path(&self, flag: Flag) -> Option<PathBuf> {
        self.value(flag).map(PathBuf::from)
    }

    pub fn absolute_path(&self, flag: Flag) -> Result<Option<PathBuf>> {
        self.path(flag).map(|file| path::absolute(&file).at("find", &file)).transpose()
    }

    pub fn number<T: FromStr>(&self, flag: Flag, kind: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.parse().map_err(|_| Error(format!("{flag} takes {kind}, not `{value}`")))
        };
        self.value(flag).map(parse).transpose()
    }
}

/// Reads `--json`, `--jobs=4`, or `--jobs` with the `4` that comes next.
fn read_flag<'a>(
    syntax: &Syntax,
    word: &'a str,
    rest: &mut impl Iterator<Item = &'a str>,
) -> Result<(Flag, &'a str)> {
    let (name, attached) = match word.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (word, None),
    };
    let flag = syntax.flag(name)?;
    let value = match (flag.value, attached) {
        (None, None) => "",
        (None, Some(_)) => bail!("{flag} takes no value"),
        (Some(_), Some(value)) => value,
        (Some(_), None) => match rest.next() {
            Some(value) if !value.starts_with("--") => value,
            _ => bail!("{flag} needs a value"),
        },
    };
    Ok((flag, value))
}
