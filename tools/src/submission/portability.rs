//! What builds on this machine, but may not on the site's.

use super::Check;
use crate::rust::{self, Code};
use crate::workspace::Solution;
use crate::workspace::site::Site;

/// The modules of `std::os` that Windows lacks.
const UNIX_ONLY: [&str; 4] = ["unix", "fd", "linux", "macos"];

pub fn check_portability(solution: &Solution, site: &Site) -> Vec<Check> {
    let files = solution.source.files().into_iter();
    let mut warnings: Vec<_> = files.flat_map(|(label, text)| in_file(label, text, site)).collect();
    if site.has_one_edition && solution.settings.edition != site.edition {
        let (own, only, name) = (solution.settings.edition.0, site.edition.0, site.name);
        warnings.push(format!("it was built under edition {own}, but {name} has {only} only"));
    }
    warnings.into_iter().map(Check::Warning).collect()
}

fn in_file(label: &str, text: &str, site: &Site) -> Vec<String> {
    let (code, name) = (Code::of(text), site.name);
    let words: Vec<_> = rust::words(code.text()).collect();
    let place = |offset| format!("{label}:{}", code.line_at(offset));
    let os_module = |modules: &[&str]| {
        let pair =
            words.windows(2).find(|pair| pair[0].0 == "os" && modules.contains(&pair[1].0))?;
        Some(format!("{} uses `std::os::{}`", place(pair[0].1), pair[1].0))
    };
    let mut warnings = Vec::new();
    if site.runs_windows {
        let cause = |used| format!("{used}, but {name} reportedly runs Windows, which lacks it");
        warnings.extend(os_module(&UNIX_ONLY).map(cause));
    } else {
        let cause = |used| format!("{used}, but most judges run Linux, which lacks it");
        warnings.extend(os_module(&["windows", "macos"]).map(cause));
    }
    if let Some(offset) = code.text().find("#![feature") {
        warnings.push(format!("{} uses a feature that stable Rust refuses", place(offset)));
    }
    warnings
}
