//! What a spec gives to `stress`, `copy`, `add` and `test`.

use crate::sandbox::{ECHO, Sandbox};

const LIST: &str = "n: 1..=1000\na: [1..=1e9; n]\n";
const SUM: &str = r#"println!("{}", a.iter().sum::<i64>());"#;
const NARROW_SUM: &str = r#"println!("{}", a.iter().map(|&x| x as i32).sum::<i32>());"#;
const SMALL_ARRAY: &str = r#"let mut b = [0; 100]; for i in 1..=a.len() { b[i] = a[i - 1] }
    println!("{}", b.iter().sum::<i64>());"#;
const HANG: &str = "loop { std::hint::black_box(()) }";
const STRESS: &str = "stress p --seed 1 --rounds 100";

/// A program that reads a `LIST` into `a`. Its `body` starts on line 4.
fn program(body: &str) -> String {
    let read = "let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = input.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();";
    format!("fn main() {{\n    {read}\n    {body}\n}}\n")
}

fn with_settings(settings: &str, body: &str) -> String {
    format!("// judge: {settings}\n{}", program(body))
}

/// The problem asks for the sum of a `LIST`.
fn problem(solution: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", solution);
    sandbox.spec("p", LIST);
    sandbox.case("p", "sample-1", "2\n3 4\n", "7\n");
    sandbox
}

fn saved_list(sandbox: &Sandbox) -> Vec<i64> {
    sandbox.run("spec p").exits(0).says("2 of 2 cases fit");
    let input = sandbox.read("testcases/p/stress-1.in");
    input.split_whitespace().skip(1).map(|item| item.parse().unwrap()).collect()
}

#[test]
fn an_overflow_is_found_with_no_brute_force_unless_it_is_on_purpose() {
    let sandbox = problem(&program(NARROW_SUM));
    let ran = sandbox.run(STRESS).exits(1).says("problems/src/bin/p.rs:4:").says("with overflow");
    ran.says("add `wrapping` to the `// judge:` line");
    let list = saved_list(&sandbox);
    assert!(list.len() <= 4 && list.iter().sum::<i64>() > i32::MAX.into(), "{list:?}");
    assert!(!sandbox.has("problems/examples/p_gen.rs"));

    sandbox.solution("p", &with_settings("wrapping", NARROW_SUM));
    sandbox.run(STRESS).exits(0).says("answers were not checked");
}

#[test]
fn an_array_that_is_one_too_short_is_found_and_its_case_can_get_an_answer() {
    let sandbox = problem(&program(SMALL_ARRAY));
    sandbox.spec("p", LIST.replace("1000", "100"));
    let ran = sandbox.run(STRESS).exits(1).says("index out of bounds").says("with no answer");
    ran.says("n = 100, a: all 1\n");
    let list = saved_list(&sandbox);
    assert_eq!(list, [1; 100]);
    sandbox.run("test p --json").exits(1).gives("stress-1", "RE", "index out of bounds");

    sandbox.solution("p", &program(SUM));
    let ran = sandbox.run("test p stress-1").exits(2).says("delete testcases/p/stress-1.in");
    ran.says("new p --helper brute");
    sandbox.brute("p", &program(SUM));
    sandbox.run("add p --input testcases/p/stress-1.in").exits(0);
    assert_eq!(sandbox.stored("p", "stress-1")[1], format!("{}\n", list.iter().sum::<i64>()));
    sandbox.run("test p").exits(0);
}

#[test]
fn a_tle_is_reported_at_the_limits_with_its_shape() {
    let body = format!("if a.len() > 500 && a.iter().all(|&x| x == a[0]) {{ {HANG} }} {SUM}");
    let sandbox = problem(&with_settings("time=500ms", &body));
    let ran = sandbox.run(STRESS).exits(1).says("  TLE  ").never_says("shrunk");
    ran.says("at the limits: n = 1,000, a: all ");
    assert_eq!(saved_list(&sandbox).len(), 1000);
}

#[test]
fn an_mle_is_reported_at_the_limits() {
    let body = format!("std::hint::black_box(vec![1_u8; a.len() * a.len() * 99]); {SUM}");
    let sandbox = problem(&with_settings("time=5s memory=60MB", &body));
    sandbox.run(STRESS).exits(1).says("  MLE  ").says("at the limits: n = 1,000");
}

#[test]
fn a_wrong_answer_shrinks_to_the_same_case_on_any_number_of_cores() {
    let sandbox = problem(&program(&format!("let mut a = a; a.dedup(); {SUM}")));
    sandbox.brute("p", &program(SUM));
    let ran = sandbox.run(STRESS).exits(1).says("  WA  ");
    assert_eq!(sandbox.stored("p", "stress-1"), ["2\n1 1\n", "2\n"]);
    let (title, _) = ran.stdout.split_once(" in ").unwrap();
    assert!((1..=20).contains(&ran.rounds()), "{title}");
    sandbox.run(STRESS).exits(1).says(title).says("already stored as");
    #[cfg(target_os = "linux")]
    if let Some(taskset) = crate::sandbox::outside("taskset") {
        let mut one_core = sandbox.program(taskset);
        one_core.args(["-c", "0", crate::sandbox::JUDGE]).args(STRESS.split(' '));
        crate::sandbox::run(&mut one_core, "").exits(1).says(title).says("already stored as");
    }
}

#[test]
fn a_clean_run_says_what_it_covered() {
    let sandbox = problem(&with_settings("time=3s memory=64MB", SUM));
    sandbox.brute("p", &program(SUM));
    let ran = sandbox.run(STRESS).exits(0).says("no counterexample").says("inputs   100, ");
    let ran = ran.says("of them at the limits").says(" ms of 3s  (").says(" of 64 MB  (");
    ran.says("answers  were compared with ").never_says("where sum(");
    assert_eq!(sandbox.list("testcases/p"), ["input.spec", "sample-1.in", "sample-1.out"]);
}

#[test]
fn limits_that_multiply_get_the_advice_to_limit_a_total() {
    let reads = "fn main() { assert!(std::io::read_to_string(std::io::stdin()).is_ok()) }";
    let sandbox = Sandbox::with("p", &format!("// judge: wrapping\n{reads}"));
    sandbox.spec("p", "n: 1..=1e4\nrepeat n\n  row: text(\"a\", n)\n");
    sandbox.run("stress p --seed 1 --rounds 4").exits(0).says("5,000,000").says("where sum(");
}

#[test]
fn a_slow_brute_force_leaves_the_large_inputs_uncompared() {
    let sandbox = problem(&program(SUM));
    sandbox.brute("p", &program(&format!("if a.len() > 500 {{ {HANG} }} {SUM}")));
    let ran = sandbox.run(STRESS).exits(0).says("no counterexample");
    ran.says("the reference was too slow for");
}

#[test]
fn a_generator_takes_rounds_too_and_is_blamed_for_an_illegal_input() {
    let sandbox = problem(&program(&format!("assert!(a != [123_456, 654_321]); {SUM}")));
    sandbox.helper("p", "gen", r#"fn main() { println!("2\n5 0") }"#);
    let ran = sandbox.run(STRESS).exits(2).says("line 2");
    ran.says("p_gen.rs printed an input that breaks testcases/p/input.spec");
    assert!(!sandbox.has("testcases/p/stress-1.in"));
    sandbox.helper("p", "gen", r#"fn main() { println!("2\n123456 654321") }"#);
    sandbox.run(STRESS).exits(1);
    assert_eq!(saved_list(&sandbox), [123_456, 654_321]);
}

#[test]
fn only_an_official_sample_that_breaks_the_spec_stops_the_search() {
    let sandbox = problem(&with_settings("wrapping", SUM));
    sandbox.case("p", "mine", "1\n0\n", "0\n");
    sandbox.run("stress p --rounds 1").exits(0);
    sandbox.case("p", "sample-2", "1\n0\n", "0\n");
    let ran = sandbox.run(STRESS).exits(2).says("an official sample breaks");
    ran.says("testcases/p/sample-2.in, line 2");
    sandbox.run("copy p --print").exits(0).says("not checked: an official sample");
}

#[test]
fn copy_holds_the_text_back_on_a_find_and_otherwise_says_what_is_known() {
    let sandbox = problem(&program(SMALL_ARRAY));
    sandbox.spec("p", LIST.replace("1000", "100"));
    let ran = sandbox.run("copy p --print").exits(1).says("index out of bounds");
    assert_eq!(ran.says("stress p --seed 1").says("nothing was copied").stdout, "");
    assert_eq!(sandbox.run("copy p --print --force").exits(1).stdout, program(SMALL_ARRAY));
    assert!(!sandbox.has("testcases/p/stress-1.in"));

    sandbox.solution("p", &program(SUM));
    let ran = sandbox.run("copy p --print").exits(0).never_says("slowest");
    assert_eq!(
        ran.says("checked: run at the limits").says("were not compared").stdout,
        program(SUM)
    );
}

#[test]
fn without_a_spec_copy_says_so_and_stress_points_to_one() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    let ran = sandbox.run("copy p --print").exits(0);
    assert!(ran.stderr.ends_with("checked: only the stored cases\n"), "{}", ran.stderr);
    sandbox.run("stress p").exits(2).says("spec p` draft a spec");
    sandbox.helper("p", "gen", "fn main() { println!(\"1\") }");
    sandbox.run("stress p --rounds 1").exits(0).says("write a spec");
}

#[test]
fn add_and_test_tell_of_a_case_that_breaks_the_spec_but_judge_it_as_ever() {
    let sandbox = problem(&program(SUM));
    sandbox.paste("add p", "1\n5\n---\n5\n").exits(0).never_says("breaks");
    let ran = sandbox.paste("add p", "1\n0\n---\n0\n").exits(0);
    ran.says("breaks testcases/p/input.spec, on its line 2");
    sandbox.run("test p").exits(0).never_says("breaks");

    sandbox.case("p", "legal", "1\n8\n", "9\n");
    sandbox.case("p", "illegal", "1\n-8\n", "9\n");
    sandbox.run("test p legal").exits(1).never_says("breaks");
    let ran = sandbox.run("test p illegal").exits(1);
    ran.says("this input breaks testcases/p/input.spec, on its line 2");

    sandbox.spec("p", "n: 1 ≤ 5");
    sandbox.run("test p --json").exits(1).gives("sample-1", "AC", "").gives("illegal", "WA", "");
    sandbox.paste("add p", "1\n6\n---\n6\n").exits(0).says("input.spec:1:6");
}

#[test]
fn a_checker_does_not_hide_the_overflow_for_which_a_case_was_saved() {
    let sandbox = problem(&program(NARROW_SUM));
    sandbox.helper("p", "check", "fn main() {}");
    sandbox.write("testcases/p/stress-1.in", "3\n1000000000 1000000000 1000000000\n");
    sandbox.run("test p --json").exits(1).gives("stress-1", "RE", "with overflow");
    sandbox.solution("p", &program(SUM));
    sandbox.run("test p").exits(0);
}

#[test]
fn an_overflow_that_a_passing_sample_has_too_is_no_find() {
    let idiom =
        "let before = (a.len() - a.len()) - std::env::args().count(); // as in a grid search
    assert!(before >= a.len());";
    let sandbox = problem(&program(&format!("{idiom} {SUM}")));
    sandbox
        .run(STRESS)
        .exits(0)
        .says("wraps around at problems/src/bin/p.rs:4:18")
        .says("`wrapping_sub`");
    sandbox.run("copy p --print").exits(0);
    sandbox.solution("p", &program(&format!("{NARROW_SUM} {idiom}")));
    sandbox.run(STRESS).exits(1).says("attempt to add with overflow");
}

#[test]
fn a_find_with_no_answer_stops_copy_only_until_it_is_fixed() {
    let sandbox = problem(&program(NARROW_SUM));
    sandbox.run(STRESS).exits(1);
    sandbox.run("copy p --print").exits(1);
    sandbox.solution("p", &program(SUM));
    let ran = sandbox.run("copy p --print").exits(0).says("stress-1 now ends cleanly");
    assert_eq!(ran.stdout, program(SUM));
    sandbox.write("testcases/p/own.in", "1\n1\n");
    sandbox.run("copy p --print").exits(2);
}

#[test]
fn a_spec_that_fits_no_case_gets_a_warning() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.spec("p", "n: 1..=9, m: 1..=9");
    sandbox.case("p", "1", "2\n1 2\n", "2\n1 2\n");
    for words in ["stress p --rounds 1", "copy p --print"] {
        sandbox.run(words).exits(0).says("none of your cases fits");
    }
    sandbox.case("p", "2", "1 2\n", "1 2\n");
    sandbox.run("stress p --rounds 1").exits(0).never_says("none of your cases");
}

#[test]
fn words_in_a_list_share_a_length_only_where_a_case_shows_that() {
    let sandbox = Sandbox::with("programmers_1", "fn solution(names: Vec<String>) -> i64 { 0 }");
    sandbox.case("programmers_1", "1", r#"["a", "b", "c"]"#, "0");
    sandbox.case("programmers_1", "2", r#"["zz"]"#, "0");
    sandbox.run("spec").exits(0).says("names: [text(?, 1..=?); 1..=?]");
}
