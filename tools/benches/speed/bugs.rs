//! In how many rounds `stress` finds planted bugs from a spec, and how small it makes their inputs.
//!
//! Each folder in `benches/bugs/` is a problem: `input.spec`, its samples, a right `solution.rs`,
//! a slow `brute.rs`, maybe a `valid.rs`, and `bugs.txt`. In that file, blank lines part the bugs.
//! A bug is a kind and a name, then one or more replacements in the solution:
//!
//! ```text
//! overflow: sums in 32 bits
//! - Vec<i64>
//! + Vec<i32>
//! ```

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::rig::{Rig, project_file};

/// An infinity that is too small counts as `overflow`, and an array that is too small as `bounds`.
const KINDS: [&str; 5] = ["logic", "overflow", "bounds", "time", "memory"];
const SEEDS: usize = 20;
/// About what `copy` has time for, and a part of what `stress` has.
const ROUNDS: [usize; 2] = [250, 2000];

struct Bug {
    kind: String,
    name: String,
    source: String,
}

struct Find {
    round: usize,
    /// How many values the saved input has.
    values: usize,
}

pub fn hunt() {
    println!("\nplanted bugs: how many of {SEEDS} seeds find each within {ROUNDS:?} rounds");
    let mut results = Vec::new();
    let mut false_finds = 0;
    let ids = file_names("").into_iter().filter(|name| name != "input.rs").collect::<Vec<_>>();
    for id in &ids {
        println!("  {id}");
        let solution = data(&format!("{id}/solution.rs"));
        false_finds += usize::from(stress(&workspace(id, &solution), id, 1).is_some());
        for text in data(&format!("{id}/bugs.txt")).split("\n\n") {
            let bug = plant(text, &solution);
            let rig = workspace(id, &bug.source);
            let finds: Vec<_> = (1..=SEEDS).filter_map(|seed| stress(&rig, id, seed)).collect();
            let [early, late] = ROUNDS.map(|rounds| within(rounds, &finds));
            println!("    {early:>4}{late:>4}  {}: {}", bug.kind, bug.name);
            results.push((bug, finds));
        }
    }
    println!();
    for kind in KINDS {
        print_shares(kind, &Vec::from_iter(results.iter().filter(|(bug, _)| bug.kind == kind)));
    }
    print_shares("all", &Vec::from_iter(&results));
    println!("finds against right solutions: {false_finds} of {}", ids.len());
    print_median_size(&results);
}

fn within(rounds: usize, finds: &[Find]) -> usize {
    finds.iter().filter(|find| find.round <= rounds).count()
}

fn print_shares(title: &str, results: &[&(Bug, Vec<Find>)]) {
    let [early, late] = ROUNDS.map(|rounds| {
        let found: usize = results.iter().map(|(_, finds)| within(rounds, finds)).sum();
        100.0 * found as f64 / (SEEDS * results.len()) as f64
    });
    println!("{title:9}{:>3} bugs{early:>5.0}%{late:>5.0}%", results.len());
}

fn print_median_size(results: &[(Bug, Vec<Find>)]) {
    let logic = results.iter().filter(|(bug, _)| bug.kind == "logic");
    let mut sizes: Vec<_> = logic.flat_map(|(_, finds)| finds).map(|find| find.values).collect();
    sizes.sort();
    let median = sizes.get(sizes.len() / 2).map_or("none was found".into(), usize::to_string);
    println!("median number of values in the shrunk input of a logic bug: {median}");
}

/// Applies one entry of a `bugs.txt`.
fn plant(text: &str, solution: &str) -> Bug {
    let lines: Vec<&str> = text.lines().collect();
    let (kind, name) = lines[0].split_once(": ").expect("a bug starts with `kind: name`");
    assert!(KINDS.contains(&kind), "{name}: the kind must be one of {KINDS:?}");
    let mut source = solution.to_owned();
    for pair in lines[1..].chunks(2) {
        let from = pair[0].strip_prefix('-').expect("a line with `-`").trim();
        let to = pair[1].strip_prefix('+').expect("a line with `+`").trim();
        assert_eq!(source.matches(from).count(), 1, "{name}: `{from}` must occur once");
        source = source.replace(from, to);
    }
    Bug { kind: kind.into(), name: name.into(), source }
}

/// The saved case is deleted, so that no search sees an earlier find.
fn stress(rig: &Rig, id: &str, seed: usize) -> Option<Find> {
    let (status, report) = judge(rig, &format!("stress {id} --seed {seed} --rounds {}", ROUNDS[1]));
    match status {
        Some(0) => return None,
        Some(1) => {}
        _ => panic!("{id}: `stress` could not search\n{report}"),
    }
    let before_rounds = report.split(" round").next().unwrap();
    let round = before_rounds.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap();
    let case = rig.root.join(format!("testcases/{id}/stress-1.in"));
    let values = count_values(&fs::read_to_string(&case).unwrap(), id.starts_with("programmers_"));
    fs::remove_file(&case).unwrap();
    let _ = fs::remove_file(case.with_extension("out")); // a crash may have no answer
    Some(Find { round, values })
}

/// The program must pass the samples.
fn workspace(id: &str, source: &str) -> Rig {
    let (rig, reader) = (Rig::new("bugs"), data("input.rs"));
    rig.write(&format!("problems/src/bin/{id}.rs"), &format!("{source}\n{reader}"));
    for name in file_names(id) {
        let text = data(&format!("{id}/{name}"));
        if name == "input.spec" || name.starts_with("sample-") {
            rig.write(&format!("testcases/{id}/{name}"), &text);
        } else if name == "brute.rs" || name == "valid.rs" {
            rig.write(&format!("problems/examples/{id}_{name}"), &format!("{text}\n{reader}"));
        }
    }
    let (status, report) = judge(&rig, &format!("test {id}"));
    assert_eq!(status, Some(0), "{id}: a program fails its samples\n{report}\n{source}");
    rig
}

/// The exit status, and all that was printed.
fn judge(rig: &Rig, words: &str) -> (Option<i32>, String) {
    let output = rig.judge(words).stdout(Stdio::piped()).output().unwrap();
    let report = [output.stdout, output.stderr].concat();
    (output.status.code(), String::from_utf8_lossy(&report).into_owned())
}

/// A number is one value, and so is each character of any other word.
fn count_values(input: &str, is_json: bool) -> usize {
    let words = input.split(|c: char| c.is_whitespace() || (is_json && "[],\"".contains(c)));
    words.map(|word| if word.parse::<i64>().is_ok() { 1 } else { word.chars().count() }).sum()
}

fn data(path: &str) -> String {
    project_file(&format!("tools/benches/bugs/{path}"))
}

fn file_names(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/bugs").join(folder);
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}
