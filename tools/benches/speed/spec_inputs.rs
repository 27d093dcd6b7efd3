//! Compares two specs, by making inputs from one and checking them against the other.

use std::process::Stdio;

use crate::rig::Rig;

const SMALL_INPUTS: usize = 20;

/// Whether `judge` accepts every input that was made from `maker`.
pub fn allows_all_of(id: &str, judge: &str, maker: &str) -> bool {
    let rig = Rig::new("spec-inputs");
    rig.write(&format!("problems/src/bin/{id}.rs"), "fn main() {}\n");
    let (judge, maker) = (without_comments(judge), without_comments(maker));
    let run = |spec: &str, options: &str| {
        rig.write(&format!("testcases/{id}/input.spec"), spec);
        rig.judge(&format!("spec {id} {options}")).stdout(Stdio::piped()).output().unwrap()
    };

    let mut names = Vec::new();
    for (seed, (spec, option)) in variants(&maker).iter().enumerate() {
        let made = run(spec, &format!("--seed {seed} {option}"));
        if made.status.success() {
            let name = format!("made-{seed}.in");
            rig.write(&format!("testcases/{id}/{name}"), &String::from_utf8_lossy(&made.stdout));
            names.push(name);
        }
    }
    let misfits = |spec: &str| -> Vec<&String> {
        let output = run(spec, "");
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(!report.is_empty(), "{id}: {}", String::from_utf8_lossy(&output.stderr));
        names.iter().filter(|name| report.contains(*name)).collect()
    };
    // An input from a variant does not count if it breaks `maker` itself, as a changed graph may.
    let refused = misfits(&judge);
    let is_allowed = refused.is_empty() || {
        let broken = misfits(&maker);
        refused.iter().all(|name| broken.contains(name))
    };
    !names.is_empty() && is_allowed
}

/// The mark of a spec that the runner read goes too, so that the spec is checked in full.
fn without_comments(spec: &str) -> String {
    let lines = spec.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Each spec to make an input from, with an option for `spec`.
///
/// Random inputs seldom touch a bound, so each range in turn is held at each of its ends. The
/// largest input raises the first range to ten, because a total over tests needs several tests.
fn variants(spec: &str) -> Vec<(String, &'static str)> {
    let mut all = vec![(spec.to_owned(), ""); SMALL_INPUTS];
    for (number, (at, dots)) in spec.match_indices("..=").enumerate() {
        let (before, after) = (&spec[..at], &spec[at + dots.len()..]);
        let (before, low) = before.split_at(at - bound_length(before.bytes().rev(), b")]", b"(["));
        let (high, after) = after.split_at(bound_length(after.bytes(), b"([", b")]"));
        let (indent, low) = low.split_at(low.find("repeat ").map_or(0, |at| at + "repeat ".len()));
        let with = |low: &str, high: &str| format!("{before}{indent}{low}..={high}{after}");
        all.extend([(with(low, low), ""), (with(high, high), "")]);
        if number == 0 {
            let raised = with(&format!("min(max({low}, 10), {high})"), high);
            all.push((if low.contains('.') { spec.to_owned() } else { raised }, "--largest"));
        }
    }
    all
}

/// How many of these bytes belong to the bound that they start with.
fn bound_length(bytes: impl Iterator<Item = u8>, opening: &[u8], closing: &[u8]) -> usize {
    let mut depth = 0;
    let is_inside = |byte: &u8| {
        depth += i32::from(opening.contains(byte)) - i32::from(closing.contains(byte));
        depth > 0 || (depth == 0 && !b":,;|#\n".contains(byte))
    };
    bytes.take_while(is_inside).count()
}
