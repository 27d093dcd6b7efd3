//! The input formats in `docs/spec.md` work as the page shows them.

use crate::sandbox::{ECHO, Sandbox, project_file};

/// Each `spec` block of the page that a `text` block follows, with that block.
fn formats(page: &str) -> Vec<(&str, &str)> {
    let blocks: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    let pairs = blocks
        .windows(2)
        .map(|pair| pair[0].strip_prefix("spec\n").zip(pair[1].strip_prefix("text\n")));
    pairs.flatten().collect()
}

#[test]
fn each_format_accepts_its_example_and_the_inputs_that_it_makes() {
    let page = project_file("docs/spec.md");
    let formats = formats(&page);
    assert!(formats.len() >= 8, "the page has only {} formats", formats.len());
    for (spec, example) in formats {
        println!("{spec}"); // After a failure, the last spec in the output is the one at fault.
        let id = if spec.starts_with("# Programmers") { "programmers_1" } else { "boj_1" };
        let sandbox = Sandbox::with(id, ECHO);
        sandbox.spec(id, spec);
        let accepts = |input: &str| {
            sandbox.case(id, "1", input, "0\n");
            sandbox.run(&format!("spec {id}")).exits(0);
        };
        accepts(example);
        for options in ["--seed 1", "--seed 2", "--seed 1 --largest"] {
            accepts(&sandbox.run(&format!("spec {id} {options}")).exits(0).stdout);
        }
    }
}
