//! The two promises: what an earlier release stored still opens, and its scripts still work.
//!
//! Each folder in `tests/released/` is a workspace as that release wrote it, with its results.

use crate::sandbox::{Sandbox, field, outside, project};

const JSON_KEYS: [&str; 6] = ["problem", "case", "verdict", "time_ms", "memory_kb", "message"];

/// Runs each command of a workspace's `results.txt`, in order, and compares what it gives.
fn replay(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&project().join("tools/tests/released").join(release), "");
    let results = sandbox.read("results.txt");
    for entry in results.split("\n$ ").skip(1) {
        let (words, expected) = entry.split_once('\n').unwrap();
        let ran = match words.split_once(" < ") {
            Some((words, file)) => sandbox.paste(words, sandbox.read(file)),
            None => sandbox.run(words),
        };
        let mut got = format!("exit {}\n", ran.status.unwrap());
        for line in ran.stdout.lines().filter(|_| words.contains("--json")) {
            let [problem, case, verdict, ..] = JSON_KEYS.map(|key| field(line, key));
            got += &format!("{problem} {case} {verdict}\n");
        }
        for (file, text) in expected.lines().filter_map(|line| line.split_once(" has ")) {
            let verb = if sandbox.read(file).contains(text) { "has" } else { "lacks" };
            got += &format!("{file} {verb} {text}\n");
        }
        assert_eq!(got, expected, "{words}\n{}{}", ran.stdout, ran.stderr);
    }
    sandbox
}

#[test]
fn a_workspace_of_format_1_gives_the_results_that_it_gave() {
    let sandbox = replay("1");
    assert_eq!(sandbox.read("testcases/wrong/stress-1.in"), "4\n", "the generator was not shrunk");
}

#[test]
fn a_workspace_of_format_2_gives_the_results_that_it_gave() {
    if outside("python3").is_some() {
        replay("2");
    }
}

#[test]
fn a_workspace_of_format_3_gives_the_results_that_it_gave() {
    if outside("python3").is_some() {
        replay("3");
    }
}
