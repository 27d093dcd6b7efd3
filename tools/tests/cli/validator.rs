//! A validator of the user's own, and a remembered `--against`.

use crate::sandbox::{ECHO, Sandbox, outside};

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
    sandbox.run(STRESS).exits(0).says("of 100 inputs").says("p_valid.rs rejects it: n is odd");
    sandbox.run("copy p --print").exits(0);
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
fn on_programmers_a_validator_is_a_function_unless_it_reads_the_input() {
    let reads = "def solution(n): return n // 2\nexit(solution(n := int(input())) * 2 != n)";
    for (program, extension, source) in [
        ("rustc", "rs", "fn solution(n: i64) -> bool { n % 2 == 0 }".into()),
        ("rustc", "rs", self::program("assert!(n % 2 == 0)")),
        ("python3", "py", "def solution(n): return n % 2 == 0".into()),
        ("python3", "py", reads.into()),
        ("node", "js", "const solution = n => n % 2 == 0".into()),
        ("g++", "cpp", "bool solution(int n) { return n % 2 == 0; }".into()),
        ("javac", "java", "class S { boolean solution(int n) { return n % 2 == 0; } }".into()),
    ] {
        let Some(_) = outside(program) else { continue };
        let sandbox = Sandbox::with("programmers_1", "fn main() {}");
        sandbox.write(&format!("problems/examples/programmers_1_valid.{extension}"), &source);
        sandbox.paste("add programmers_1", "2\n---\n2\n").exits(0).never_says("illegal");
        sandbox.paste("add programmers_1", "3\n---\n3\n").exits(0).says("may be illegal");
    }
}

#[test]
fn a_function_that_returns_no_bool_is_no_validator() {
    let sandbox = Sandbox::with("programmers_1", "fn solution(n: i64) -> i64 { n }");
    sandbox.spec("programmers_1", "n: 1..=9");
    sandbox.helper("programmers_1", "valid", "fn solution(n: i64) -> i64 { n % 2 }");
    sandbox.run("stress --seed 1").exits(2).says("neither true nor false");
}

#[test]
fn against_is_remembered_by_stress_copy_and_add() {
    let sandbox = problem(ECHO);
    sandbox.write("blog/풀이.rs", program("println!(\"{n}\")"));
    sandbox.run(&format!("{STRESS} --against blog/풀이.rs")).exits(0);
    assert!(sandbox.read("testcases/p/.against").starts_with("blog/풀이.rs\n"));
    sandbox.run("stress p --against missing.rs").exits(2);

    sandbox.solution("p", &program("println!(\"{}\", n.min(50))"));
    sandbox.run("copy p --print").exits(1).says("blog/풀이.rs").says("WA");
    sandbox.run(STRESS).exits(1).says("blog/풀이.rs");
    assert_eq!(sandbox.stored("p", "stress-1"), ["51\n", "51\n"]);
    sandbox.paste("add p mine", "60\n").exits(0).says("blog/풀이.rs");
    assert_eq!(sandbox.stored("p", "mine"), ["60\n", "60\n"]);

    std::fs::remove_file(sandbox.root.join("blog/풀이.rs")).unwrap();
    sandbox.run(STRESS).says("to forget it, delete").says("a stored case fails");
}
