//! A validator of the user's own, and a remembered `--against`.

use crate::sandbox::{ECHO, Sandbox};

const STRESS: &str = "stress p --seed 1 --rounds 200";

/// A program that reads `n`, and then runs the statement.
fn program(statement: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let n: i64 = text.trim().parse().unwrap(); {statement}; }}"
    )
}

/// The answer is the input.
fn problem(solution: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", solution);
    sandbox.case("p", "sample-1", "2\n", "2\n");
    sandbox.spec("p", "n: 1..=100");
    sandbox
}

#[test]
fn the_search_and_the_shrinker_skip_what_the_validator_rejects() {
    let sandbox = problem(&program("assert!(n % 2 == 0); println!(\"{n}\")"));
    sandbox.helper("p", "valid", &program("assert!(n % 2 == 0, \"n is odd\")"));
    sandbox.run(STRESS).exits(0).says("of 200 inputs").says("p_valid.rs rejects it: n is odd");
    sandbox.run("copy p --print").exits(0).says("skipped");
    sandbox.paste("add p", "3\n---\n3\n").exits(0).says("may be illegal");

    sandbox.solution("p", &program("assert!(n < 41); println!(\"{n}\")"));
    sandbox.run(STRESS).exits(1).never_says("fix the spec");
    let shrunk: u32 = sandbox.read("testcases/p/stress-1.in").trim().parse().unwrap();
    assert!(shrunk > 41 && shrunk.is_multiple_of(2), "{shrunk}");
}

#[test]
fn a_validator_that_rejects_everything_or_does_not_compile_gives_no_pass() {
    let sandbox = problem(ECHO);
    sandbox.helper("p", "valid", "fn main() { std::process::exit(1) }");
    let ran = sandbox.run(STRESS).says("inconclusive").says("most inputs were skipped");
    ran.says("sample-1 is official");
    sandbox.helper("p", "valid", "fn main() {");
    sandbox.run(STRESS).exits(2).says("p_valid.rs does not compile");
}

#[test]
fn against_is_remembered_by_stress_copy_and_add() {
    let sandbox = problem(ECHO);
    sandbox.write("blog/풀이.rs", ECHO);
    sandbox.run(&format!("{STRESS} --against blog/풀이.rs")).exits(0);
    assert_eq!(sandbox.read("testcases/p/.against"), "blog/풀이.rs\n");
    sandbox.run("stress p --against missing.rs").exits(2);

    sandbox.solution("p", &program("println!(\"{}\", n.min(50))"));
    sandbox.run("copy p --print").exits(1).says("from `--against`").says("WA");
    sandbox.run(STRESS).exits(1).says("from `--against`");
    assert_eq!(sandbox.stored("p", "stress-1"), ["51\n", "51\n"]);
    sandbox.paste("add p mine", "60\n").exits(0).says("from `--against`");
    assert_eq!(sandbox.stored("p", "mine"), ["60\n", "60\n"]);

    std::fs::remove_file(sandbox.root.join("blog/풀이.rs")).unwrap();
    sandbox.run(STRESS).says("is gone; to forget it, delete").says("a stored case fails");
}
