//! In WebAssembly `usize` has 32 bits. A sum or a product that overflows it traps, but literals,
//! casts, shifts and parsing differ in silence. This names the places that can be found; no search
//! of the source can show that there are no others.

use std::collections::BTreeSet;
use std::process::Command;

use super::Check;
use crate::compile::rust::Code;
use crate::compile::rust::library::Extent;
use crate::compile::{Builder, SourceFile, WASM_TARGET, call};

const NARROW: &str = "`usize` has 32 bits in WebAssembly";
/// What gives another result at another width, with no error.
const WIDTH_MATTERS: [&str; 12] = [
    "<<",
    "parse",
    "from_str",
    "try_from",
    "try_into",
    "checked_",
    "wrapping_",
    "saturating_",
    "overflowing_",
    "leading_",
    "rotate_",
    "size::BITS",
];

pub fn check_width(builder: &Builder, source: &SourceFile) -> Check {
    let source = &source.with_library_as_module(Extent::Needed);
    let clippy = builder.rustc.sibling("clippy-driver");
    let mut command = Command::new(clippy.as_ref().unwrap_or(&builder.rustc.program));
    command.args(["--target", WASM_TARGET, "--crate-type=cdylib", "--emit=metadata"]);
    command.args(["--error-format=short", "--cap-lints=allow"]);
    command.args([
        "--force-warn=overflowing_literals",
        "--force-warn=clippy::cast_possible_truncation",
    ]);
    let folder = builder.scratch.path("width");
    let said = builder.compile_alone(command, &call::wasm(source), &folder).unwrap_or_default();
    let list = |find: &dyn Fn(&str, &str) -> BTreeSet<usize>| -> String {
        let places = source.files().into_iter().flat_map(|(label, text)| {
            let own = find(label, text).into_iter().filter(|&line| line <= text.lines().count());
            own.map(move |line| format!("\n{label}:{line}"))
        });
        places.collect()
    };

    let literals = list(&|label, _| warned_lines(&said, label, "literal out of range for"));
    if !literals.is_empty() {
        let cause = format!("{NARROW}, too few for a number here; use `u64`, or `usize::MAX`");
        return Check::Failed(cause + &literals);
    }
    // Clippy says "casting `i64` to `usize` may truncate the value".
    let places =
        list(&|label, text| &warned_lines(&said, label, "` to") | &lines_where_width_matters(text));
    let advice = "use `u64` for any value that can pass 4,294,967,295";
    let casts =
        if clippy.is_none() { "; to find casts, run `rustup component add clippy`" } else { "" };
    Check::NotMade(match places.as_str() {
        "" => format!("{NARROW}; {advice}{casts}"),
        places => {
            format!("{NARROW}, so these lines may give another result; {advice}{casts}{places}")
        }
    })
}

/// The lines of one file's warnings in which `usize` or `isize` follows these words.
fn warned_lines(warnings: &str, label: &str, words: &str) -> BTreeSet<usize> {
    let phrases = ["usize", "isize"].map(|name| format!("{words} `{name}`"));
    let warnings = warnings.lines().filter(|line| line.replace('\\', "/").starts_with(label));
    let warnings = warnings.filter_map(|line| line.split_once(": warning: "));
    let hits = warnings.filter(|(_, text)| phrases.iter().any(|phrase| text.contains(phrase)));
    hits.filter_map(|(place, _)| place.rsplit(':').nth(1)?.parse().ok()).collect()
}

/// Such operations in any function that has a `usize` in it. `main` is not handed over, and
/// neither is the template's `mod case`, which only `main` uses.
fn lines_where_width_matters(source: &str) -> BTreeSet<usize> {
    let code = Code::of(source);
    let mut lines = BTreeSet::new();
    for item in code.items() {
        if let ["fn", "main", ..] | ["mod", "case", "{", ..] = item.rest[..] {
            continue;
        }
        let text = &code.text()[item.place.clone()];
        let has_usize = text.contains("usize") || text.contains("isize");
        for (number, line) in (code.line_at(item.place.start)..).zip(text.split('\n')) {
            let is_on_usize = has_usize || line.contains(".len()");
            if is_on_usize && WIDTH_MATTERS.iter().any(|word| line.contains(word)) {
                lines.insert(number);
            }
        }
    }
    lines
}
