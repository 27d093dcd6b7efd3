//! The limits that a page states, so that a solution is not judged under looser ones unawares.

use std::time::Duration;

use engine::basics::units::{self, Bytes};

const LABELS: [&str; 5] =
    ["시간 제한", "Time Limit", "Time limit :", "time limit per test", "時間制限"];
const SECONDS: [&str; 2] = ["초", "sec"];
const MEGABYTES: [&str; 3] = ["MB", "MiB", "megabytes"];
/// Both figures stand within this many lines of the label.
const REACH: usize = 8;

pub fn stated(text: &str) -> Option<(Duration, Bytes)> {
    let has_label = |line: &str| LABELS.iter().any(|label| line.contains(label));
    let near: Vec<&str> = text.lines().skip_while(|line| !has_label(line)).take(REACH).collect();
    let figure = |units: &[&str]| near.iter().find_map(|line| number_before(line, units));
    let time = units::parse_time(&format!("{}s", figure(&SECONDS)?))?;
    Some((time, Bytes::parse(&format!("{}MB", figure(&MEGABYTES)?))?))
}

fn number_before<'a>(line: &'a str, units: &[&str]) -> Option<&'a str> {
    let before = line[..units.iter().find_map(|unit| line.find(unit))?].trim_end();
    let number = before.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next();
    number.filter(|number| !number.is_empty())
}
