//! Holds the two solutions against their references, and tries them on loose and malformed input.

mod boj_9079;
mod programmers_131703;

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn run(program: &str, input: &str) -> Output {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn answer(program: &str, input: &str) -> String {
    let output = run(program, input);
    assert!(output.status.success(), "{input:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_refused(program: &str, input: &str, cause: &str) {
    let output = run(program, input);
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{input:?}: {error}");
    assert!(output.stdout.is_empty(), "{input:?} got an answer");
    assert_eq!(error.lines().count(), 1, "{input:?}: {error}");
    assert!(error.contains(cause), "{input:?}: {error}");
}
