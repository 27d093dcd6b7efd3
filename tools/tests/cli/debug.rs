//! `test --debug` and `run --debug`.

use crate::sandbox::Sandbox;

const SUMS: &str = "fn down(n: u8, steps: u8) -> u8 {
    if steps == 0 { problems::total(&[n, n]) } else { down(n, steps - 1) }
}
fn main() {
    let unused = 0;
    let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    #[cfg(debug_assertions)]
    eprintln!(\"1: n is {n}\");
    debug_assert!(n != 7, \"seven\");
    println!(\"{}\", down(n, 30));
}";

fn sums(settings: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", &format!("{SUMS}\n{settings}"));
    sandbox
        .write("problems/src/lib.rs", "pub fn total(all: &[u8]) -> u8 {\n    all.iter().sum()\n}");
    sandbox.case("p", "small", "1", "2");
    sandbox.case("p", "seven", "7", "14");
    sandbox.case("p", "wraps", "200", "144");
    sandbox
}

#[test]
fn checks_and_warnings_are_on_only_with_the_option() {
    let sandbox = sums("");
    let ran = sandbox.run("test p --debug --json").exits(1).says("unused variable: `unused`");
    let ran = ran.gives("small", "AC", "\"time_ms\":null").gives("seven", "RE", "seven");
    ran.gives("wraps", "RE", "attempt to add with overflow");
    sandbox.run("test p small --debug").exits(0).says("1: n is 1").says("unused variable");
    let ran = sandbox.run("run p small --debug").exits(0).says("1: n is 1").says("unused variable");
    assert_eq!(ran.stdout, "2\n");
    sandbox.run("test p").exits(0).never_says("unused");
    sandbox.run("run p small").exits(0).never_says("n is");
    sums("// judge: wrapping").run("test p wraps --debug").exits(0).says("n is 200");
}

#[test]
fn a_backtrace_has_only_the_users_own_calls() {
    let sandbox = sums("");
    for command in ["test p wraps", "test p", "run p wraps"] {
        let ran = sandbox.run(&format!("{command} --debug")).exits(1).never_says("RUST_BACKTRACE");
        let said = ran.stdout + &ran.stderr;
        let calls: Vec<_> =
            said.lines().filter_map(|line| Some(line.split_once("  in ")?.1)).collect();
        let own = [
            "problems::total at problems/src/lib.rs:2:16",
            "down at problems/src/bin/p.rs:2:21",
            "down at problems/src/bin/p.rs:2:55",
            "main at problems/src/bin/p.rs:10:20",
        ];
        assert!(calls.windows(4).any(|four| four == own) && !said.contains("core::"), "{said}");
    }
    let ran = sandbox.run("test p --debug").says("panicked at problems/src/lib.rs:2:16");
    ran.says("test p --debug wraps");
}

#[test]
fn a_panic_with_no_option_points_to_it() {
    let sandbox = Sandbox::with("p", "fn main() { panic!() }");
    sandbox.case("p", "1", "", "");
    sandbox.run("test p 1").exits(1).says("add `--debug`").never_says("RUST_BACKTRACE");
    sandbox.run("run p 1").exits(1).says("add `--debug`");
}

#[test]
fn a_program_that_never_ends_is_stopped_but_not_judged() {
    let sandbox = Sandbox::with("p", "// judge: time=50ms\nfn main() { loop {} }");
    sandbox.case("p", "1", "", "");
    sandbox.run("test p --debug --json").exits(2).gives("1", "UNJUDGED", "does not judge time");
}

#[test]
fn the_runners_call_of_a_function_is_never_shown() {
    let sandbox = Sandbox::with("programmers_1", "fn solution(n: u8) -> u8 {\n    n - 2\n}");
    sandbox.case("programmers_1", "1", "1", "255");
    let ran = sandbox.run("test programmers_1 --debug").exits(1).never_says("warning");
    ran.says("in solution at problems/src/bin/programmers_1.rs:2:5")
        .never_says("judge_call")
        .never_says("in main");
}

#[test]
fn a_line_from_dbg_is_not_taken_for_the_call_that_overflowed() {
    let source = "fn main() {\n    let n = dbg!(200u8);\n    println!(\"{}\", [n, n].iter().sum::<u8>());\n}";
    let sandbox = Sandbox::with("p", source);
    sandbox.case("p", "1", "", "400");
    sandbox.run("test p").exits(1).says("with overflow checks on, problems/src/bin/p.rs:3:");
}
