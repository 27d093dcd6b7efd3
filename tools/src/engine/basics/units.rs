//! Sizes and times, as a settings line spells them.

use std::fmt;
use std::ops::{Add, Mul};
use std::time::Duration;

/// A size. As on the judges, a KB is 1,024 bytes and an MB is 1,024 KB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn kb(count: u64) -> Self {
        Self(count << 10)
    }

    pub const fn mb(count: u64) -> Self {
        Self(count << 20)
    }

    pub fn in_mb(self) -> f64 {
        self.0 as f64 / Self::mb(1).0 as f64
    }

    /// Reads `512KB`, `128MB` or `1.5GB`, from 1 KB to 1,024 GB.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = quantity(text, &[("kb", 1 << 10), ("mb", 1 << 20), ("gb", 1 << 30)])?;
        (1 << 10..=1 << 40).contains(&bytes).then_some(Self(bytes))
    }
}

impl Add for Bytes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u64> for Bytes {
    type Output = Self;

    fn mul(self, factor: u64) -> Self {
        Self(self.0 * factor)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        match self.0 {
            ..0x400 => write!(formatter, "{} bytes", self.0),
            0x400..0x10_0000 => write!(formatter, "{} KB", tenths(self.in_mb() * 1024.0)),
            _ => write!(formatter, "{} MB", tenths(self.in_mb())),
        }
    }
}

/// Reads `1s`, `0.5s` or `500ms`, from a millisecond to an hour.
pub fn parse_time(text: &str) -> Option<Duration> {
    let millis = quantity(text, &[("ms", 1), ("s", 1000)])?;
    let sane = (1..=3_600_000).contains(&millis);
    sane.then_some(Duration::from_millis(millis))
}

/// The shortest spelling that `parse_time` reads back.
pub fn time(time: Duration) -> String {
    format!("{}s", time.as_millis() as f64 / 1000.0)
}

fn quantity(text: &str, units: &[(&str, u64)]) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic())?);
    let (_, scale) = units.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?;
    Some((number.parse::<f64>().ok()? * *scale as f64).round() as u64)
}
