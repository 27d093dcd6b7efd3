//! Checkers and interactors. The working ones are the manual's own examples.

use crate::sandbox::{Sandbox, project_file};

/// The code block in the manual whose first line names this file.
fn example(file: &str) -> String {
    let manual = project_file("docs/helpers.md");
    let mut blocks = manual.split("```rust\n").flat_map(|block| block.split("```").next());
    blocks
        .find(|block| block.starts_with("// ") && block.lines().next().unwrap().ends_with(file))
        .unwrap()
        .into()
}

/// The checker's template, with the manual's function `check` in it.
fn split_checker() -> String {
    let template = project_file("tools/templates/checker.rs");
    let (start, end) = (template.find("fn check").unwrap(), template.find("fn main").unwrap());
    template.replace(&template[start..end], &example("split_check.rs"))
}

const SPLITS: &str = "fn main() {
    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"{} {}\", n / 2, n / 2);
}";
const COUNTS_UP: &str = "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()); }";

#[test]
fn a_checker_decides_in_every_command() {
    let sandbox = Sandbox::with("split", SPLITS);
    sandbox.case("split", "even", "4", "1 3");
    sandbox.run("test split").exits(1);
    sandbox.helper("split", "check", &split_checker());
    sandbox.paste("add split no-answer", "6").exits(0).says("1 passed");
    assert!(!sandbox.has("testcases/split/no-answer.out"));
    sandbox.run("test-all").exits(0).says("2 passed");
    sandbox.run("copy split --print").exits(0);
    sandbox.helper("split", "gen", COUNTS_UP);
    sandbox.run("stress split --seed 8 --rounds 2").exits(1).says("add up to 9");
    sandbox.run("test-all --json").exits(1).gives("stress-1", "WA", "add up to 9");
}

#[test]
fn a_checker_that_lacks_its_answer_does_not_blame_the_solution() {
    let checker = "fn main() {
        let file = |n| std::fs::read(std::env::args_os().nth(n).unwrap()).unwrap();
        std::process::exit(i32::from(file(2) != file(3)))
    }";
    let sandbox = Sandbox::with("p", SPLITS);
    sandbox.helper("p", "check", checker);
    sandbox.helper("p", "gen", COUNTS_UP);
    sandbox.run("stress p --seed 4 --rounds 20").exits(0).says("answers were not checked");
    assert!(!sandbox.has("testcases/p"));
    sandbox.case("p", "answered", "4", "2 2");
    sandbox.write("testcases/p/open.in", "6");
    let ran = sandbox.run("test p --json").exits(2).gives("answered", "AC", "");
    ran.gives("open", "UNJUDGED", "needs an expected output").says("new p --helper brute");
}

#[test]
fn a_misnamed_helper_is_not_passed_over() {
    let sandbox = Sandbox::with("split", SPLITS);
    sandbox.case("split", "even", "4", "1 3");
    sandbox.helper("split", "generator", COUNTS_UP);
    sandbox
        .run("stress split")
        .exits(2)
        .says("split_generator.rs is misnamed")
        .says("split_gen.rs");
    assert!(!sandbox.has("problems/examples/split_gen.rs"));
    sandbox.helper("split", "checker", &split_checker());
    sandbox.run("test split --json").exits(2).gives("null", "UNJUDGED", "split_check.rs");
}

#[test]
fn a_broken_checker_is_not_wa() {
    let checker = r#"fn main() {
        let files: Vec<String> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
        eprint!("{files:?}");
        match files[0].trim() { "101" => panic!("my bug"), "6" => std::process::abort(), code => std::process::exit(code.parse().unwrap()) }
    }"#;
    let sandbox = Sandbox::with("p", SPLITS);
    sandbox.helper("p", "check", checker);
    ["0", "2", "3", "6", "101"].iter().for_each(|code| sandbox.case("p", code, code, "answer\r\n"));
    let ran = sandbox.run("test p --json").exits(2).gives("0", "AC", "").gives(
        "2",
        "WA",
        r#"\"1 1\\n\", \"answer\\n\""#,
    );
    ran.gives("3", "UNJUDGED", "exit status 3")
        .gives("6", "UNJUDGED", "the checker")
        .gives("101", "UNJUDGED", "my bug");
    sandbox.helper("p", "check", "oops");
    sandbox.run("test p --json").exits(2).gives("null", "UNJUDGED", "p_check.rs does not compile");
}

fn guessing(solution: &str) -> Sandbox {
    let sandbox = Sandbox::with("guess", &format!("// judge: time=500ms\n{solution}"));
    sandbox.helper("guess", "interact", &example("guess_interact.rs"));
    sandbox.write("testcases/guess/1.in", "37");
    sandbox
}

#[test]
fn an_interactor_decides_in_every_command() {
    let halving = r#"fn main() {
        let (mut low, mut high) = (1, 100);
        let mut replies = std::io::stdin().lines();
        loop {
            let guess = (low + high) / 2;
            println!("{guess}");
            match replies.next().unwrap().unwrap().as_str() {
                "higher" => low = guess + 1,
                "lower" => high = guess - 1,
                _ => return,
            }
        }
    }"#;
    let sandbox = guessing(halving);
    sandbox.run("test-all").exits(0);
    sandbox.run("copy guess --print").exits(0);
    sandbox.helper("guess", "gen", COUNTS_UP);
    sandbox.run("stress guess --seed 1 --rounds 100").exits(0).says("no counterexample");
    sandbox
        .run("stress guess --seed 101 --rounds 1")
        .exits(1)
        .says("solution   > 100")
        .says("interactor > higher");
}

#[test]
fn a_solution_that_never_flushes_gets_tle_and_a_hint() {
    let buffered = r#"use std::io::Write;
    fn main() {
        println!("50");
        let mut out = std::io::BufWriter::new(std::io::stdout());
        for _ in std::io::stdin().lines() { writeln!(out, "37").unwrap(); }
    }"#;
    guessing(buffered)
        .run("test-all --json")
        .exits(1)
        .gives("1", "TLE", "flush")
        .says("interactor > lower")
        .never_says("read_to_string");
    guessing(SPLITS).run("test-all --json").gives("1", "TLE", "`read_to_string` waits");
}

/// Each case tells both sides how to behave; the interactor passes the solution its order.
#[test]
fn the_blame_is_right_whichever_side_ends_first() {
    let solution = r#"// judge: time=500ms
    fn main() {
        let mut lines = std::io::stdin().lines();
        match lines.next().unwrap().unwrap().as_str() {
            "crash" => panic!("solution's bug"),
            "quit" => {}
            "spin" => loop {},
            "reply" => { println!("hi"); lines.next().unwrap().unwrap(); }
            _ => { println!("hi"); lines.for_each(drop); panic!("after the last words") }
        }
    }"#;
    let interactor = r#"fn main() {
        let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        let (theirs, mine) = case.trim().split_once('-').unwrap();
        println!("{theirs}");
        if std::io::stdin().lines().next().is_none() { eprintln!("no reply"); std::process::exit(1) }
        match mine {
            "reject" => { println!("-1"); eprintln!("wrong reply"); std::process::exit(1) }
            "crash" => panic!("interactor's bug"),
            "slow" => { let start = std::time::Instant::now(); while start.elapsed().as_secs() < 3 {} println!("ok") }
            _ => println!("ok"),
        }
    }"#;
    let sandbox = Sandbox::with("p", solution);
    sandbox.helper("p", "interact", interactor);
    let rows = [
        ("reply-accept", "AC", ""),
        ("reply-slow", "AC", ""),
        ("crash-accept", "RE", "solution's bug"),
        ("quit-accept", "WA", "no reply"),
        ("spin-accept", "TLE", "CPU time"),
        ("choke-reject", "WA", "wrong reply"),
        ("choke-accept", "RE", "after the last words"),
        ("reply-crash", "UNJUDGED", "interactor's bug"),
    ];
    rows.iter().for_each(|(case, ..)| sandbox.write(&format!("testcases/p/{case}.in"), case));
    rows.iter().fold(sandbox.run("test p --json"), |ran, (case, verdict, words)| {
        ran.gives(case, verdict, words)
    });
}
