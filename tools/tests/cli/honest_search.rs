//! A search says no more than it measured, no helper weakens it, and it refuses no right solution.

use crate::sandbox::{ECHO, Sandbox, outside};

const STRESS: &str = "stress p --seed 1 --rounds 100";
const HANG: &str = "loop { std::hint::black_box(()) }";

/// A program that has all the numbers of its input in `v`, and prints what `body` gives.
fn program(body: &str) -> String {
    format!(
        "fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let v: Vec<i64> = input.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let answer: i64 = {{ {body} }};
    println!(\"{{answer}}\");
}}\n"
    )
}

fn problem(spec: &str, solution: &str, [input, answer]: [&str; 2]) -> Sandbox {
    let sandbox = Sandbox::with("p", &program(solution));
    sandbox.spec("p", spec);
    sandbox.case("p", "sample-1", input, answer);
    sandbox
}

const SUM: &str = "v[1..].iter().sum()";

fn sums(solution: &str) -> Sandbox {
    problem("n: 1..=10_000\na: [1..=1e9; n]\n", solution, ["2\n3 4\n", "7\n"])
}

#[test]
fn a_slow_brute_force_does_not_keep_copy_from_the_small_inputs() {
    let sandbox = sums(&format!("assert!(v[0] > 1); {SUM}"));
    sandbox.brute("p", &program(&format!("if v[0] > 500 {{ {HANG} }} {SUM}")));
    sandbox.run("copy p --print").exits(1).says("assertion failed");
    sandbox.solution("p", &program(&format!("if v[0] == 3 {{ 0 }} else {{ {SUM} }}")));
    sandbox.run("copy p --print").exits(1).says("  WA  ");
}

#[test]
fn a_brute_force_that_counts_up_to_the_answer_still_shows_a_small_bug() {
    let spec = "n: 1..=1e8, m: 1..=1e8, k: 1..=1e10";
    let wrong = "if v[0] == v[2] && v[1] != v[0] { 0 } else { v[0] * v[1] + v[2] }";
    let sandbox = problem(spec, wrong, ["1 2 3", "5"]);
    let counts = "(0..v[0] * v[1] + v[2]).map(|_| std::hint::black_box(1)).sum()";
    sandbox.brute("p", &program(counts));
    sandbox.run("stress p --seed 1").exits(1).says("  WA  ");
}

#[test]
fn a_brute_force_that_always_hangs_makes_the_search_inconclusive() {
    let sandbox = sums(SUM);
    sandbox.brute("p", &program(&format!("if v[0] > 0 {{ {HANG} }} {SUM}")));
    for words in ["stress p --rounds 20", "copy p --print"] {
        let ran = sandbox.run(words).exits(0).says("inconclusive").never_says("no counterexample");
        ran.says("the reference answered too few inputs");
    }
}

#[test]
fn a_generator_that_ignores_its_seed_makes_the_search_inconclusive() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.helper("p", "gen", "fn main() { println!(\"1\") }");
    sandbox.brute("p", ECHO);
    let ran =
        sandbox.run("stress p --rounds 20").exits(0).says("p  inconclusive  1 different input ");
    ran.says("every input was the same");
}

#[test]
fn a_small_range_waits_for_a_slow_reference() {
    let sandbox = problem("n: 1..=150", "v[0]", ["2", "2"]);
    let pause = "std::thread::sleep(std::time::Duration::from_millis(70));";
    sandbox.brute("p", &program(&format!("{pause} v[0]")));
    sandbox.run("stress p --seconds 30").exits(0).says("150 different inputs compared");
}

#[test]
fn a_generators_input_is_run_only_once() {
    let logs = "fn main() {
        let log = std::fs::File::options().append(true).open(LOG);
        std::io::Write::write_all(&mut log.unwrap(), b\"x\").unwrap();
    }";
    let sandbox = Sandbox::new();
    sandbox.write("log", "");
    sandbox.solution("p", &logs.replace("LOG", &format!("{:?}", sandbox.root.join("log"))));
    sandbox.brute("p", "fn main() {}");
    sandbox.helper("p", "gen", "fn main() { println!(\"1\") }");
    assert_eq!(sandbox.run("stress p --rounds 60").exits(0).rounds(), 60);
    // The first rounds start side by side, and a later one may get there first.
    assert!((1..10).contains(&sandbox.read("log").len()));
}

#[test]
fn a_validator_leaves_the_inputs_the_same_on_any_number_of_cores() {
    let sandbox = problem("n: 5..=30\na: [1..=1e9; n]\n", SUM, ["5\n1 1 1 1 1\n", "5\n"]);
    sandbox.brute("p", &program(SUM));
    sandbox.helper("p", "valid", &program("assert!(v[1..].iter().all(|&x| x < 4)); 0"));
    let facts = |stdout: &str| {
        let (title, rest) = stdout.split_once(" in ").unwrap();
        [title, rest.lines().find(|line| line.contains("skipped")).unwrap()].join("\n")
    };
    let first = facts(&sandbox.run(STRESS).exits(0).stdout);
    assert_eq!(facts(&sandbox.run(STRESS).exits(0).stdout), first);
    #[cfg(target_os = "linux")]
    if let Some(taskset) = outside("taskset") {
        let mut one_core = sandbox.program(taskset);
        one_core.args(["-c", "0", crate::sandbox::JUDGE]).args(STRESS.split(' '));
        assert_eq!(facts(&crate::sandbox::run(&mut one_core, "").exits(0).stdout), first);
    }
}

#[test]
fn a_search_that_was_too_short_is_inconclusive_and_one_that_tried_all_inputs_is_not() {
    let sandbox = problem("n: 1..=3", "v[0]", ["2", "2"]);
    sandbox.brute("p", ECHO);
    assert!(sandbox.run("stress p --seconds 0.001").exits(0).rounds() >= 1);
    sandbox.run("stress p --rounds 2").exits(0).says("inconclusive").says("too few inputs");
    sandbox
        .run(STRESS)
        .exits(0)
        .says("no counterexample  3 different inputs compared, up to 2 bytes")
        .says("; 3 rounds in")
        .says("every input that the spec allows was tried");
    sandbox.run("copy p --print").exits(0).says("run on every input that the spec allows");
}

#[test]
fn a_checker_that_needs_an_answer_does_not_stop_the_search_for_crashes() {
    let sandbox = sums(SUM);
    let checker = "fn main() {
        let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
        std::process::exit(i32::from(read(2).trim() != read(3).trim()));
    }";
    sandbox.helper("p", "check", checker);
    sandbox.run(STRESS).exits(0).says("answers were not checked");
    sandbox.solution("p", &program(&format!("assert!(v[0] < 9000); {SUM}")));
    sandbox.run(STRESS).exits(1).says("assertion failed");
}

#[test]
fn a_crash_of_the_brute_force_costs_that_input() {
    let sandbox = problem("a: 0..=9, b: 0..=9", "v[0] / v[1]", ["7 2", "3"]);
    sandbox.brute("p", &program("v[0] / v[1]"));
    sandbox.run("copy p --print").exits(1).says("divide by zero").says("lacks a rule");

    sandbox.solution("p", &program("v[0].checked_div(v[1]).unwrap_or(0)"));
    let ran = sandbox.run(STRESS).exits(0).says("no counterexample").says("got no answer");
    ran.says("p_brute.rs failed").says("the input was:");
    sandbox.run("copy p --print").exits(0).says("checked: compared with the brute force");
    sandbox.solution("p", &program("if v[0] == 1 { 9 } else { v[0] / v[1].max(1) }"));
    sandbox.run(STRESS).exits(1).says("  WA  ");
    assert_eq!(sandbox.stored("p", "stress-1"), ["1 1\n", "1\n"]);
}

#[test]
fn a_reference_that_crashes_or_hangs_now_and_then_still_judges_long_inputs() {
    let first_forty = "v.iter().take(40).sum()";
    for trouble in ["assert!(v[v.len() - 1] != 0);", &format!("if v == [0] {{ {HANG} }}")] {
        let sandbox = problem("a: [0..=9; 1..=100]", first_forty, ["1 2", "3"]);
        sandbox.brute("p", &program(&format!("{trouble} v.iter().sum()")));
        sandbox.run("stress p --seed 1 --rounds 300").exits(1).says("  WA  ");
    }
}

#[test]
fn an_overflow_that_a_passing_case_has_too_is_no_hint() {
    let body = "if v[0] as usize - 1 < 5 { return; } v[1].min(8)";
    let sandbox = problem("a: 0..=9, b: 0..=9", body, ["0 1", "1"]);
    sandbox.case("p", "2", "0 9", "9");
    sandbox.run("test p").exits(1).says("WA").never_says("overflow");
}

#[test]
fn a_small_find_is_shown_whole() {
    let sandbox =
        problem("repeat 11\n  0..=1\n7", "0", ["0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n7", "0"]);
    sandbox.solution("p", &program("assert!(!v.contains(&1)); 0"));
    sandbox.run(STRESS).exits(1).says("| 7\n").never_says("| ...");
}

#[test]
fn a_brute_force_that_always_crashes_hides_no_crash_of_the_solution() {
    let sandbox = sums(&format!("assert!(v[0] != 3); {SUM}"));
    sandbox.brute("p", "fn main() { panic!() }");
    sandbox.run(STRESS).exits(1).says("assertion failed");
}

#[test]
fn a_stored_case_that_fails_is_named() {
    let ran = sums("0").run(STRESS).exits(1).says("a stored case fails");
    ran.says("the case sample-1 gets WA").never_says("no RE");
}

#[test]
fn wrapped_indices_in_a_grid_search_get_a_warning_from_both_commands() {
    let body = "let (y, x) = (v[0] as usize % 3, v[1] as usize % 3);
        let near = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)];
        near.iter().filter(|(y, x)| *y < 3 && *x < 3).count() as i64";
    let sandbox = problem("y: 1e8..=1e9, x: 1e8..=1e9", body, ["100000000 100000000", "4"]);
    for words in [STRESS, "copy p --print"] {
        sandbox.run(words).exits(0).says("warning: a number wraps around at ").says("p.rs:5:22");
    }
    sandbox.solution(
        "p",
        &program("(-(v[0] as i32) - v[1] as i32 - v[1] as i32).min(4).max(4).into()"),
    );
    sandbox.run(STRESS).exits(1).says("attempt to subtract with overflow");
}

#[test]
fn a_reference_in_cpp_that_overflows_convicts_nobody() {
    let Some(_) = outside("g++") else { return };
    let sandbox = problem("n: 1..=1e6", "v[0] * v[0]", ["3", "9"]);
    let square =
        "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }";
    sandbox.write("problems/examples/p_brute.cpp", square);
    sandbox.run(STRESS).exits(0).says("the reference overflows");
    sandbox.solution("p", &program("if v[0] == 1 { 0 } else { v[0] * v[0] }"));
    sandbox.run(STRESS).exits(1).says("  WA  ");
}

#[test]
fn a_saved_case_says_whose_answer_it_holds() {
    let sandbox = problem("n: 0..=9", "v[0]", ["3", "3"]);
    sandbox.brute("p", &program("v[0].max(1)"));
    let whose = "the expected output comes from the brute force problems/examples/p_brute.rs; \
        if it is wrong, delete testcases/p/stress-1.in and stress-1.out";
    sandbox.run(STRESS).exits(1).says("p_brute.rs, and no second reference has confirmed it");
    sandbox.run("test p").exits(1).says(whose);
    sandbox.brute("p", ECHO);
    sandbox.run(STRESS).exits(2).says(whose);
    sandbox.write("testcases/p/stress-1.out", "5\n");
    sandbox.run("test p").exits(1).never_says("comes from");
}

#[test]
fn one_large_case_is_enough_for_a_tle() {
    let slow = program(&format!("if v[0] > 9000 {{ {HANG} }} {SUM}"));
    let sandbox = sums(SUM);
    sandbox.solution("p", &format!("// judge: time=200ms\n{slow}"));
    sandbox.run(STRESS).exits(1).says("saved as");
    sandbox
        .run("stress p --seed 2 --rounds 100")
        .exits(1)
        .says("not saved: the stored case stress-1");
    assert!(!sandbox.has("testcases/p/stress-2.in"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_time_just_over_the_limit_is_shown() {
    // It works until it has used 1.1 s of CPU time, in ticks of 10 ms.
    let works = r#"let ticks = || std::fs::read_to_string("/proc/self/stat").unwrap()
        .rsplit(") ").next().unwrap().split(' ').skip(11).take(2).map(|x| x.parse::<u32>().unwrap()).sum::<u32>();
        while v[0] == 1 && ticks() < 110 {} v[0]"#;
    let sandbox = problem("n: 1..=2", "", ["2", "2"]);
    sandbox.solution("p", &format!("// judge: time=1s\n{}", program(works)));
    let ran = sandbox.run("copy p --print").exits(1).says("TLE  took 1.");
    ran.says("just over the limit of 1s").says("the judge's machine may be faster");
}

#[test]
fn a_find_stands_although_the_reference_hangs_on_smaller_inputs() {
    let sandbox = problem("n: 1..=1_000_000", "v[0].min(5000)", ["7", "7"]);
    sandbox.brute("p", &program(&format!("if (2000..=5000).contains(&v[0]) {{ {HANG} }} v[0]")));
    sandbox.run("stress p --seed 1 --rounds 30").exits(1).says("  WA  ");
}

#[test]
fn a_checker_that_crashes_on_an_output_is_told_of() {
    let sandbox = problem("n: 1..=30", "v[0]", ["7", "7"]);
    let checker =
        "fn main() { assert!(std::fs::read(std::env::args().nth(2).unwrap()).unwrap().len() < 3) }";
    sandbox.helper("p", "check", checker);
    sandbox.run(STRESS).exits(2).says("inconclusive").says("21 inputs could not be checked");
    sandbox.run("copy p --print").exits(0).says("could not be checked");
}
