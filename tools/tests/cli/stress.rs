//! `stress`: planted bugs are found, shrunk and saved, and helpers get their own blame.

use crate::sandbox::{ECHO, Sandbox};

const BOJ: &str = "boj_9079";
const PROGRAMMERS: &str = "programmers_131703";
/// A generator that only takes a seed, and prints no final newline.
const PLAIN_GENERATOR: &str = "fn main() { print!(\"{}\", std::env::args().nth(1).unwrap()); }";

/// A shipped problem with a bug, its brute force and its spec, but no cases.
fn with_bug(id: &str, right: &str, wrong: &str) -> Sandbox {
    let sandbox = Sandbox::shipped(id);
    let source = sandbox.read(&format!("problems/src/bin/{id}.rs"));
    assert!(source.contains(right), "the solution no longer has {right:?}");
    sandbox.solution(id, &source.replace(right, wrong));
    let spec = sandbox.read(&format!("testcases/{id}/input.spec"));
    std::fs::remove_dir_all(sandbox.root.join("testcases").join(id)).unwrap();
    sandbox.spec(id, spec);
    sandbox
}

/// Gives the saved input, once it has shown that the case is red with the bug and green without.
fn find(id: &str, right: &str, wrong: &str) -> String {
    let sandbox = with_bug(id, right, wrong);
    sandbox.run(&format!("stress {id} --seed 1 --rounds 5000")).exits(1).says("saved as");
    sandbox.run("test-all").exits(1).says("stress-1");
    sandbox.solution(id, &crate::sandbox::project_file(&format!("problems/src/bin/{id}.rs")));
    sandbox.run("test-all").exits(0);
    sandbox.read(&format!("testcases/{id}/stress-1.in"))
}

#[test]
fn a_forgotten_diagonal_or_goal_shrinks_to_one_board() {
    for (right, wrong) in [("0o421, 0o124]", "0o421, 0]"), ("fewest[flipped ^ ALL] = count;", "")] {
        let input = find(BOJ, right, wrong);
        assert!(input.starts_with("1\n") && input.lines().count() == 4, "{input}");
    }
}

#[test]
fn a_forgotten_complement_or_a_square_board_shrinks_to_at_most_four_cells() {
    for (right, wrong) in [
        ("moves.min(rows + columns - moves)", "moves"),
        ("(beginning.len(), beginning[0].len());", "(beginning.len(), beginning.len());"),
    ] {
        let input = find(PROGRAMMERS, right, wrong);
        assert!(input.matches(['0', '1']).count() <= 2 * 4, "{input}");
    }
}

#[test]
fn the_same_seed_gives_the_same_case_on_any_number_of_cores() {
    let sandbox = with_bug(PROGRAMMERS, "return -1;", "return if rows > 2 { 0 } else { -1 };");
    let words = "stress 131703 --seed 5 --rounds 1000";
    sandbox.run(words).exits(1).says("saved as");
    sandbox.run(words).exits(1).says("already stored as");
    #[cfg(target_os = "linux")]
    if let Some(taskset) = crate::sandbox::outside("taskset") {
        let mut one_core = sandbox.program(taskset);
        one_core.args(["-c", "0", crate::sandbox::JUDGE]).args(words.split(' '));
        crate::sandbox::run(&mut one_core, "").exits(1).says("already stored as");
    }
    let files = sandbox.list(&format!("testcases/{PROGRAMMERS}"));
    assert_eq!(files, ["input.spec", "stress-1.in", "stress-1.out"]);
}

#[test]
fn the_generators_template_shrinks() {
    let crashes = "fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().contains(\"77\")); }";
    let sandbox = Sandbox::with("p", crashes);
    sandbox.run("stress p").exits(2).says("new p --helper gen");
    assert!(!sandbox.has("problems/examples"));
    sandbox.run("new p --helper gen").exits(0);
    sandbox.run("stress p").exits(2).says("fill in problems/examples/p_gen.rs");
    sandbox.paste("add p", "1").exits(2).says("no brute force");
    let template = sandbox.read("problems/examples/p_gen.rs");
    sandbox.helper(
        "p",
        "gen",
        &template.replace("todo!(\"judge: print an input, such as ", "println!(\""),
    );
    sandbox
        .run("stress p --seed 1 --rounds 5000")
        .exits(1)
        .says("shrunk from")
        .says("RE  panicked")
        .says("with no answer");
    assert_eq!(sandbox.read("testcases/p/stress-1.in"), "1 and [77]\n");
    sandbox.run("test-all --json").exits(1).gives("stress-1", "RE", "panicked");
    sandbox.solution("p", ECHO);
    sandbox.run("test-all --json").exits(2).gives("stress-1", "UNJUDGED", "no expected output");
}

#[test]
fn a_plain_generator_works_unshrunk() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.helper("p", "gen", PLAIN_GENERATOR);
    assert!(sandbox.run("stress p --seconds 1").exits(0).rounds() >= 1);
    sandbox.run("stress p --rounds 20").exits(0).says("20 rounds").says("answers were not checked");
    sandbox.brute("p", r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().replace("13", "x")); }"#);
    sandbox.run("stress p --seed 0 --rounds 13").exits(0).says("no counterexample");
    sandbox.run("stress p --seed 0 --rounds 5000").exits(1).says("14 rounds").says("not shrunk");
    assert_eq!(sandbox.stored("p", "stress-1"), ["13\n", "x\n"]);
}

#[test]
fn tle_and_mle_are_found_without_a_brute_force() {
    for (body, verdict) in
        [("loop {}", "TLE"), ("std::hint::black_box(vec![1_u8; 99 << 20]);", "MLE")]
    {
        let time = if verdict == "TLE" { "100ms" } else { "5s" };
        let sandbox = Sandbox::with(
            "p",
            &format!("// judge: time={time} memory=30MB\nfn main() {{ {body} }}"),
        );
        sandbox.helper("p", "gen", PLAIN_GENERATOR);
        sandbox.run("stress p --rounds 1").exits(1).says(&format!("  {verdict}  "));
    }
}

#[test]
fn a_failing_helper_is_not_the_solutions_fault() {
    let sandbox = Sandbox::with("p", "fn main() {}");
    sandbox.helper("p", "gen", "fn main() { panic!(\"no idea\") }");
    sandbox
        .run("stress p --seed 4")
        .exits(2)
        .says("with seed 4, the generator problems/examples/p_gen.rs failed")
        .says("no idea");
    sandbox.helper("p", "gen", PLAIN_GENERATOR);
    sandbox.brute("p", "fn main() { std::process::exit(1) }");
    sandbox
        .run("stress p --seed 4 --rounds 5")
        .exits(2)
        .says("the brute force")
        .says("the input was:");
    let wraps = "fn main() {\nprintln!(\"{}\", std::hint::black_box(i32::MAX) + 1) }";
    sandbox.brute("p", wraps);
    sandbox.run("stress p --rounds 5").exits(2).says("p_brute.rs:2:").says("with overflow");
    sandbox.paste("add p", "1").exits(2).says("with overflow");
    sandbox.brute("p", "oops");
    sandbox.run("stress p").exits(2).says("p_brute.rs does not compile");
    assert!(!sandbox.has("testcases/p"));
}

#[test]
fn a_generator_that_draws_until_values_differ_shrinks_too() {
    let sandbox = Sandbox::with("p", "fn main() { panic!() }");
    let template = crate::sandbox::project_file("tools/templates/generator.rs");
    let redraw =
        "let other = loop { let other = random.range(1, 10); if other != count { break other } };";
    sandbox.helper(
        "p",
        "gen",
        &template.replace(
            "todo!(\"judge: print an input, such as",
            &format!("{redraw} println!(\"{{other}}"),
        ),
    );
    sandbox.run("stress p --seed 1 --rounds 1").exits(1);
    assert_eq!(sandbox.read("testcases/p/stress-1.in"), "2 1 and [1]\n");
}

#[test]
fn a_todo_that_is_commented_out_leaves_the_brute_force_in_use() {
    let sandbox = Sandbox::with("p", "fn main() {}");
    sandbox.helper("p", "gen", PLAIN_GENERATOR);
    sandbox.helper(
        "p",
        "brute",
        &format!("// todo!(\"judge: answer\")\n/* todo!(\"judge: x\") */{ECHO}"),
    );
    sandbox.run("stress p --rounds 1").exits(1).says("WA");
}

#[test]
fn a_no_break_space_that_both_print_is_no_difference() {
    let prints = |last: &str| format!("fn main() {{ println!(\"a\\u{{A0}}{last}\") }}");
    let sandbox = Sandbox::with("p", &prints("b"));
    sandbox.helper("p", "gen", PLAIN_GENERATOR);
    sandbox.brute("p", &prints("b"));
    sandbox.run("stress p --rounds 2").exits(0);
    sandbox.paste("add p", "1").exits(0).says("1 passed");
    sandbox.case("p", "plain", "2", "a b");
    sandbox.run("test p --json").gives("plain", "WA", "");
}
