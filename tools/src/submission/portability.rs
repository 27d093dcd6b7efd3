//! What builds on this machine, but may not on the site's.

use super::Check;
use crate::compile::rust::{self, Code};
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
    let code = Code::of(text);
    let words: Vec<_> = rust::words(code.text()).collect();
    let place = |offset| format!("{label}:{}", code.line_at(offset));
    let (lacking, cause): (&[&str], _) = match site.runs_windows {
        true => (&UNIX_ONLY, format!("{} reportedly runs Windows", site.name)),
        false => (&["windows", "macos"], "most judges run Linux".into()),
    };
    let mut warnings = Vec::new();
    let is_lacking = |pair: &&[(&str, usize)]| pair[0].0 == "os" && lacking.contains(&pair[1].0);
    if let Some(&[(_, offset), (module, _)]) = words.windows(2).find(is_lacking) {
        let place = place(offset);
        warnings.push(format!("{place} uses `std::os::{module}`, but {cause}, which lacks it"));
    }
    if let Some(offset) = code.text().find("#![feature") {
        warnings.push(format!("{} uses a feature that stable Rust refuses", place(offset)));
    }
    warnings
}
