//! The README's examples print what it shows. The clipboard is a stand-in for xclip.

use crate::sandbox::{Sandbox, path_with, project_file, run, script};

const CLIPBOARD: &str = r#"case "$*" in *html*) exit 1 ;; *) cat "$0.page" ;; esac"#;
const SOLUTION: &str = "problems/src/bin/squares.rs";
/// Stands for any number of lines.
const GAP: &str = "…";

#[test]
fn the_examples_print_what_is_shown() {
    let sandbox = Sandbox::new();
    script(&sandbox, "xclip", CLIPBOARD);
    sandbox.write("bin/xclip.page", project_file("docs/example.txt"));

    for block in project_file("README.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("console", session) => replay(&sandbox, session),
            ("rust", solve) => replace_solve(&sandbox, solve),
            _ => {}
        }
    }
    assert!(sandbox.has("testcases/squares/input.spec"));
    assert_eq!(sandbox.case_files("squares"), ["sample-1.in", "sample-1.out", "stress-1.in"]);
}

fn replay(sandbox: &Sandbox, session: &str) {
    for step in session["$ ".len()..].split("\n$ ") {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut judge = sandbox.command(command.strip_prefix("cargo judge ").unwrap());
        judge.env("DISPLAY", ":0").env("CARGO", "cargo");
        let ran = run(judge.env("PATH", path_with(&sandbox.root.join("bin"))), "");
        let printed = ran.stderr + &ran.stdout;
        let fits = is_shown_as(&without_figures(&printed), &without_figures(shown));
        assert!(fits, "`{command}` printed\n{printed}but the README shows\n{shown}");
    }
}

fn replace_solve(sandbox: &Sandbox, solve: &str) {
    let source = sandbox.read(SOLUTION);
    let (start, end) = (source.find("fn solve").unwrap(), source.find("\nfn main").unwrap());
    let reading: Vec<&str> = solve.lines().take(3).collect();
    assert!(source.contains(&reading.join("\n")), "{source}");
    sandbox.write(SOLUTION, [&source[..start], solve, &source[end..]].concat());
}

/// The lines, with each time and size as `N`.
fn without_figures(text: &str) -> Vec<String> {
    let mask = |line: &str| {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        for index in 1..words.len() {
            if ["ms", "s,", "KB,", "MB"].contains(&words[index]) {
                words[index - 1] = "N";
            }
        }
        words.join(" ")
    };
    text.lines().map(mask).collect()
}

fn is_shown_as(printed: &[String], shown: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [first, rest @ ..] if first == GAP => {
            (0..=printed.len()).any(|skipped| is_shown_as(&printed[skipped..], rest))
        }
        [first, rest @ ..] => printed.first() == Some(first) && is_shown_as(&printed[1..], rest),
    }
}
