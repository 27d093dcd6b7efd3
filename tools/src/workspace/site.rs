//! What is known of each judge. The part of an id before its first `_` picks one.

use engine::basics::input_style::InputStyle;
use std::time::Duration;

use crate::compile::Edition;
use crate::compile::rustc::Version;
use engine::basics::units::Bytes;

pub struct Site {
    pub prefix: &'static str,
    pub name: &'static str,
    pub style: InputStyle,
    pub time: Duration,
    /// What it gives a Rust program beyond a problem's memory limit.
    pub extra_memory: Bytes,
    pub edition: Edition,
    /// The site offers no other edition.
    pub has_one_edition: bool,
    pub rust: Option<Version>,
    pub flag: Option<&'static str>,
    pub source_limit: Option<Bytes>,
    pub runs_windows: bool,
    /// What a new solution's settings line starts with.
    pub new_settings: &'static str,
}

impl Site {
    pub const OTHER: Site = Site {
        prefix: "",
        name: "the site",
        style: InputStyle::Stdin,
        time: Duration::from_secs(2),
        extra_memory: Bytes(0),
        edition: Edition(2021),
        has_one_edition: false,
        rust: None,
        flag: None,
        source_limit: None,
        runs_windows: false,
        new_settings: "",
    };

    pub fn of(id: &str) -> &'static Site {
        let prefix = id.split('_').next().unwrap_or(id);
        let known = SITES.iter().find(|site| site.prefix.eq_ignore_ascii_case(prefix));
        known.unwrap_or(&Site::OTHER)
    }
}

static SITES: [Site; 7] = [
    Site {
        prefix: "boj",
        name: "BOJ",
        extra_memory: Bytes::mb(16),
        rust: Some(Version(73)),
        source_limit: Some(Bytes::kb(512)),
        ..Site::OTHER
    },
    Site {
        prefix: "programmers",
        name: "Programmers",
        style: InputStyle::Function,
        time: Duration::from_secs(10),
        ..Site::OTHER
    },
    Site {
        prefix: "atcoder",
        name: "AtCoder",
        edition: Edition(2024),
        has_one_edition: true,
        rust: Some(Version(89)),
        flag: Some("--cfg=atcoder"),
        source_limit: Some(Bytes::kb(512)),
        ..Site::OTHER
    },
    Site {
        prefix: "codeforces",
        name: "Codeforces",
        rust: Some(Version(89)),
        flag: Some("--cfg=ONLINE_JUDGE"),
        source_limit: Some(Bytes::kb(64)),
        runs_windows: true,
        ..Site::OTHER
    },
    Site {
        prefix: "kattis",
        name: "Kattis",
        rust: Some(Version(85)),
        source_limit: Some(Bytes::kb(128)),
        new_settings: " compare=tokens ignore-case",
        ..Site::OTHER
    },
    Site { prefix: "cses", name: "CSES", rust: Some(Version(75)), ..Site::OTHER },
    Site {
        prefix: "domjudge",
        name: "DOMjudge",
        edition: Edition(2015),
        source_limit: Some(Bytes::kb(256)),
        new_settings: " compare=tokens ignore-case",
        ..Site::OTHER
    },
];
