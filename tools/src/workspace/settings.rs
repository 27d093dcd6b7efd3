//! The settings line: `// judge: time=1s memory=128MB`.

use std::time::Duration;

use super::site::Site;
use crate::compile::Edition;
use crate::compile::rustc::Version;
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::basics::units::{self, Bytes};
use engine::running::compare::{Comparison, Mode};

const KEYS: [(&str, &str); 8] = [
    ("time", "time=1s, time=0.5s or time=500ms, an hour at most"),
    ("memory", "memory=128MB or memory=1GB"),
    ("compare", "compare=lines, compare=tokens or compare=json"),
    ("tolerance", "tolerance=1e-6, or another number below 1"),
    ("ignore-case", "ignore-case, with no value"),
    ("wrapping", "wrapping, with no value"),
    ("edition", "edition=2015, 2018, 2021 or 2024"),
    ("rust", "rust=1.73"),
];

#[derive(Clone, Copy)]
pub struct Settings {
    pub time: Duration,
    pub memory: Bytes,
    pub comparison: Comparison,
    /// Its arithmetic wraps around on purpose.
    pub wraps: bool,
    pub edition: Edition,
    pub rust: Option<Version>,
}

impl Settings {
    pub fn of(site: &Site) -> Self {
        let mode = if site.style == InputStyle::Function { Mode::Json } else { Mode::Lines };
        Self {
            time: site.time,
            memory: Bytes::mb(256),
            comparison: Comparison::exact(mode),
            wraps: false,
            edition: site.edition,
            rust: site.rust,
        }
    }

    /// Applies a source file's settings line. An error comes with its line number.
    pub fn overridden_by(mut self, source: &str) -> Result<Self, (usize, String)> {
        let lines = (1..).zip(source.trim_start_matches('\u{FEFF}').lines());
        if let Some((number, _)) = lines.clone().find(|(_, line)| is_near_miss(line)) {
            let cause = "to be read as settings, the line must start with `// judge:`";
            return Err((number, cause.into()));
        }
        let mut found = lines.filter_map(|(number, line)| Some((number, settings_in(line)?)));
        let Some((number, words)) = found.next() else { return Ok(self) };
        if let Some((second, _)) = found.next() {
            return Err((second, format!("a second settings line; merge it into line {number}")));
        }
        let mut seen = Vec::new();
        for word in words.split_whitespace().take_while(|word| !word.starts_with("//")) {
            let key = word.split('=').next().unwrap_or(word);
            let Some((_, usage)) = KEYS.iter().find(|(known, _)| *known == key) else {
                let guess = text::did_you_mean(key, KEYS.map(|(known, _)| known));
                return Err((number, format!("unknown setting `{key}`{guess}")));
            };
            if seen.contains(&key) {
                return Err((number, format!("`{key}` is set twice; keep one")));
            }
            seen.push(key);
            self.set(word)
                .ok_or_else(|| (number, format!("bad setting `{word}`; write {usage}")))?;
        }
        // A site that offers edition 2024 has at least the Rust that brought it.
        if self.edition == Edition(2024) && !seen.contains(&"rust") {
            self.rust = self.rust.map(|version| version.max(Version(85)));
        }
        Ok(self)
    }

    fn set(&mut self, word: &str) -> Option<()> {
        match word.split_once('=') {
            Some(("time", value)) => self.time = units::parse_time(value)?,
            Some(("memory", value)) => self.memory = Bytes::parse(value)?,
            Some(("compare", "lines")) => self.comparison.mode = Mode::Lines,
            Some(("compare", "tokens")) => self.comparison.mode = Mode::Tokens,
            Some(("compare", "json")) => self.comparison.mode = Mode::Json,
            Some(("tolerance", value)) => {
                let sane = |tolerance: &f64| (0.0..1.0).contains(tolerance);
                self.comparison.tolerance = Some(value.parse().ok().filter(sane)?);
            }
            None if word == "ignore-case" => self.comparison.ignore_case = true,
            None if word == "wrapping" => self.wraps = true,
            Some(("edition", year @ ("2015" | "2018" | "2021" | "2024"))) => {
                self.edition = Edition(year.parse().ok()?);
            }
            Some(("rust", value)) => self.rust = Some(Version::parse(value)?),
            _ => return None,
        }
        Some(())
    }
}

pub fn spell_limits(time: Duration, memory: Bytes) -> String {
    format!("time={} memory={}MB", units::time(time), memory.in_mb().ceil())
}

pub(super) fn settings_in(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("//")?.trim_start().strip_prefix("judge:")
}

/// As in `//! judge: time=1s`, `// judge time=1s` or such a comment after code, whose limit must
/// not be dropped in silence.
pub(super) fn is_near_miss(line: &str) -> bool {
    let is_for_the_judge = |comment: &str| {
        let comment = comment.trim_start_matches(['/', '*', '!', ' ', '\t']);
        let mut words = comment.split([':', ' ', '\t']).filter(|word| !word.is_empty());
        let is_setting = |word: &str| {
            let is_key = |(key, _)| KEYS.iter().any(|(known, _)| *known == key);
            word == "ignore-case" || word.split_once('=').is_some_and(is_key)
        };
        words.next().is_some_and(|label| label.eq_ignore_ascii_case("judge"))
            && words.next().is_some_and(is_setting)
    };
    let start = ["//", "/*"].iter().filter_map(|mark| line.find(mark)).min();
    let comment = start.map(|start| line.split_at(start));
    // After a quote, it may be part of a string.
    comment.is_some_and(|(code, comment)| !code.contains('"') && is_for_the_judge(comment))
        && settings_in(line).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::basics::random::Random;

    #[test]
    fn rendered_limits_parse_back() {
        let mut random = Random::new(5);
        for _ in 0..2000 {
            let time = Duration::from_millis(1 + random.below(3_600_000) as u64);
            let megabytes = 1 + random.below(4096) as u64;
            let line = format!("//judge: memory={megabytes}mb  time={}\r\n", units::time(time));
            let settings = Settings::of(&Site::OTHER).overridden_by(&line).unwrap();
            assert_eq!((settings.time, settings.memory), (time, Bytes::mb(megabytes)));
        }
    }

    #[test]
    fn any_line_is_refused_or_gives_usable_limits() {
        let pieces =
            ["time=", "memory=", " ", "=", "0", "9", ".", "-", "e", "s", "MB", "inf", "초"];
        let mut random = Random::new(6);
        for _ in 0..50_000 {
            let line = format!("// judge: {}", random.text(&pieces, 6));
            match Settings::of(&Site::OTHER).overridden_by(&line) {
                Ok(settings) => {
                    assert!(!settings.time.is_zero() && settings.memory.0 > 0, "{line}")
                }
                Err((number, _)) => assert_eq!(number, 1),
            }
        }
    }
}
