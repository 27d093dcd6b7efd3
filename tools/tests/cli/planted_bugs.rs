//! The search still finds some of the benchmark's planted bugs early, and makes their inputs small.

use crate::sandbox::{Sandbox, project_file};

/// A problem of `benches/bugs/`, with the bug of this name in its solution.
fn planted(id: &str, bug: &str) -> Sandbox {
    let data = |path: &str| project_file(&format!("tools/benches/bugs/{path}"));
    let program = |name: &str| data(&format!("{id}/{name}.rs")) + &data("input.rs");
    let bugs = data(&format!("{id}/bugs.txt"));
    let entry = bugs.split("\n\n").find(|entry| entry.contains(bug)).unwrap();
    let edits: Vec<_> = entry.lines().skip(1).map(|line| line[1..].trim()).collect();
    let source =
        edits.chunks(2).fold(program("solution"), |source, edit| source.replace(edit[0], edit[1]));

    let sandbox = Sandbox::with("p", &source);
    sandbox.helper("p", "brute", &program("brute"));
    sandbox.spec("p", data(&format!("{id}/input.spec")));
    sandbox
}

/// Two seeds of three must do, so that a change in the order of random draws seldom fails a test.
#[track_caller]
fn assert_finds(sandbox: &Sandbox, most_rounds: usize, most_bytes: usize) {
    let finds = |seed: &usize| {
        let ran = sandbox.run(&format!("stress p --seed {seed} --rounds {most_rounds}"));
        if !ran.stdout.contains("found a counterexample") {
            return false;
        }
        let input = sandbox.read("testcases/p/stress-1.in");
        assert!(input.len() <= most_bytes, "{}", ran.stdout);
        sandbox.run("spec p").exits(0);
        for file in ["stress-1.in", "stress-1.out"] {
            std::fs::remove_file(sandbox.root.join("testcases/p").join(file)).unwrap();
        }
        true
    };
    assert_eq!((1..=3).filter(finds).take(2).count(), 2);
}

#[test]
fn a_bug_at_the_lowest_value_is_found_at_once() {
    assert_finds(&planted("rising", "the guard value is itself a legal value"), 3, 14);
}

#[test]
fn a_bug_that_needs_mixed_signs_is_found() {
    assert_finds(&planted("best_stretch", "starts again at every negative number"), 250, 12);
}

#[test]
fn a_bug_that_needs_repeated_letters_is_found() {
    assert_finds(&planted("occurrences", "falls back once"), 250, 16);
}

#[test]
fn a_bug_that_needs_a_shuffled_tree_is_found() {
    assert_finds(&planted("tree_distances", "takes the lower number of an edge"), 60, 20);
}

#[test]
fn a_bug_that_needs_one_value_at_its_highest_and_others_at_their_lowest_is_found() {
    assert_finds(&planted("sandwiches", "searches only up to the most money"), 250, 40);
}

#[test]
fn a_bug_that_needs_many_low_items_and_one_high_is_found() {
    assert_finds(&planted("counters", "adds up far more people"), 250, 2000);
}
