//! The archive that `JUDGE_ARCHIVE` names. The problem is to add two numbers, of which the first is
//! never 2.

use crate::sandbox::{Ran, Sandbox, files_below, outside, run};

const FOLDER: &str = "archive/testcase/boj/2";
const STRESS: &str = "stress 2 --seed 1 --rounds 60";
const METADATA: &str = "title: \"두 수: 합\"\ntimeLimitMs: 1500\nmemoryLimitMb: 64\n\
    authors:\n  correct_a.rs: somebody\n";
const GENERATOR: &str = r#"fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{} {}", seed % 5 + 1, if seed % 7 == 6 { 1 } else { 100 + seed });
}"#;

/// A program that reads `a` and `b`, and then runs the statement.
fn program(statement: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let (a, b) = (numbers[0], numbers[1]); {statement}; }}"
    )
}

fn sum_except(condition: &str) -> String {
    program(&format!("println!(\"{{}}\", if {condition} {{ 0 }} else {{ a + b }})"))
}

fn put(sandbox: &Sandbox, name: &str, content: &str) {
    sandbox.write(&format!("{FOLDER}/{name}"), content);
}

/// With a sample and a reference.
fn with_archive() -> Sandbox {
    let sandbox = Sandbox::new();
    put(&sandbox, "metadata.yaml", METADATA);
    put(&sandbox, "sample_1.in", "1 2\n");
    put(&sandbox, "sample_1.out", "3\n");
    put(&sandbox, "correct_a.rs", &program("println!(\"{}\", a + b) /* SPOILER */"));
    sandbox
}

/// With a generator and a validator too, after `new`.
fn started(solution: &str) -> Sandbox {
    let sandbox = with_archive();
    put(&sandbox, "generator_a.rs", GENERATOR);
    put(&sandbox, "validator.rs", &program("assert!(a != 2, \"a is two\")"));
    judge(&sandbox, "new boj_2").exits(0);
    sandbox.solution("boj_2", solution);
    sandbox
}

fn paste(sandbox: &Sandbox, words: &str, input: &str) -> Ran {
    run(sandbox.command(words).env("JUDGE_ARCHIVE", "archive"), input)
}

fn judge(sandbox: &Sandbox, words: &str) -> Ran {
    paste(sandbox, words, "")
}

#[test]
fn new_stores_the_samples_the_title_and_the_limits() {
    let sandbox = with_archive();
    put(&sandbox, "sample_2.in", "4 4\n"); // it has no answer
    judge(&sandbox, "new boj_2 boj_4").exits(0).says("stored 1 case").says("does not have boj_4");
    assert_eq!(sandbox.stored("boj_2", "sample-1"), ["1 2\n", "3\n"]);
    let solution = sandbox.read("problems/src/bin/boj_2.rs");
    assert!(
        solution.contains("두 수: 합") && solution.contains("time=1.5s memory=64MB"),
        "{solution}"
    );

    let page = "예제 입력 1\n1 2\n예제 출력 1\n3\n예제 입력 2\n5 5\n예제 출력 2\n10\n";
    paste(&sandbox, "add boj_2", page).exits(0);
    assert_eq!(sandbox.stored("boj_2", "sample-2"), ["5 5\n", "10\n"]);
    assert!(!sandbox.has("testcases/boj_2/sample-3.in"));
}

#[test]
fn an_odd_value_in_the_metadata_drops_only_itself() {
    let sandbox = with_archive();
    let odd = format!("\u{FEFF}{}", METADATA.replace("1500", "0").replace('\n', "\r\n"));
    put(&sandbox, "metadata.yaml", &odd);
    judge(&sandbox, "new boj_2").exits(0).says("odd `timeLimitMs`");
    assert!(sandbox.read("problems/src/bin/boj_2.rs").contains("time=2s memory=64MB"));
    assert!(sandbox.read("problems/src/bin/boj_2.rs").contains("두 수: 합"));
}

#[test]
fn a_wrong_path_gets_a_warning_and_no_variable_gets_a_mention() {
    let sandbox = with_archive();
    let mut new = sandbox.command("new boj_2");
    run(new.env("JUDGE_ARCHIVE", "elsewhere"), "").exits(0).says("JUDGE_ARCHIVE names elsewhere");
    sandbox.solution("boj_2", &sum_except("false"));
    sandbox.spec("boj_2", "a: 1..=3, b: 1..=3");
    sandbox.run(STRESS).exits(0).says("answers were not checked").says("docs/archive.md");
}

#[test]
fn a_search_skips_illegal_inputs_and_copies_or_changes_no_file() {
    let sandbox = started(&sum_except("a == 2"));
    let archived = || {
        let files = files_below(&sandbox.root.join(FOLDER)).into_iter();
        Vec::from_iter(files.map(|file| sandbox.read(&format!("{FOLDER}/{}", file.display()))))
    };
    let before = archived();
    let ran = judge(&sandbox, STRESS).exits(0).says("no counterexample").says("12 of 60 inputs");
    ran.says("compared with the archive's correct_a.rs").says("a is two");
    judge(&sandbox, "copy 2 --print").exits(0).says("checked: compared with the archive's");
    assert_eq!(archived(), before);
    for file in files_below(&sandbox.root).iter().filter(|file| !file.starts_with("archive")) {
        let bytes = std::fs::read(sandbox.root.join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("SPOILER"), "{file:?}");
    }
}

#[test]
fn a_find_is_the_shortest_of_several_or_is_shrunk_by_the_spec() {
    let sandbox = started(&sum_except("a == 3"));
    judge(&sandbox, "copy 2 --print").exits(1).says("from the archive's generator_a.rs");
    judge(&sandbox, STRESS).exits(1).says("the shortest of 2 finds");
    assert_eq!(sandbox.stored("boj_2", "stress-1"), ["3 1\n", "4\n"]);

    // The spec's own inputs do not find this one.
    sandbox.solution("boj_2", &sum_except("a == 987654"));
    put(&sandbox, "additional_1.in", "987654 5000\n");
    sandbox.spec("boj_2", "a: 1..=1e6, b: 1..=1e6");
    judge(&sandbox, STRESS).exits(1).says("from the archive's additional_1.in").says("shrunk from");
    assert_eq!(sandbox.stored("boj_2", "stress-2"), ["987654 1\n", "987655\n"]);
}

#[test]
fn every_generator_and_every_fixed_input_is_tried() {
    let sandbox = started(&sum_except("a == 70"));
    put(&sandbox, "generator_b.rs", "fn main() { println!(\"70 1\") }");
    put(&sandbox, "singlegen_a.rs", "fn main() { println!(\"80 1\") }");
    put(&sandbox, "testcase_a.txt", "90 1");
    for (first, file) in [(70, "generator_b.rs"), (80, "singlegen_a.rs"), (90, "testcase_a.txt")] {
        sandbox.solution("boj_2", &sum_except(&format!("a == {first}")));
        judge(&sandbox, STRESS).exits(1).says(&format!("came from the archive's {file}"));
    }
}

#[test]
fn the_users_own_helper_wins() {
    let sandbox = started(&sum_except("a == 3"));
    sandbox.brute("boj_2", &sum_except("a == 3"));
    judge(&sandbox, STRESS).exits(0).says("no counterexample").never_says("correct_a.rs");
}

#[test]
fn where_several_answers_are_right_only_a_checker_judges() {
    let sandbox = started(&program("println!(\"+{}\", a + b)"));
    put(&sandbox, "metadata.yaml", "isSpecialJudge: true\n");
    judge(&sandbox, STRESS).says("reference is not used").never_says("found a counterexample");
    let checker = "fn main() {
        let text = |n| std::fs::read_to_string(std::env::args_os().nth(n).unwrap()).unwrap();
        std::process::exit(i32::from(text(2).trim().parse::<i64>() != text(3).trim().parse()))
    }";
    put(&sandbox, "checker.rs", checker);
    judge(&sandbox, "test 2 --json").exits(0).gives("sample-1", "AC", "");
    judge(&sandbox, STRESS).exits(0).says("no counterexample");
    sandbox.run("test 2").exits(1);
}

#[test]
fn a_strict_checker_sees_no_spaces_at_the_ends_of_lines_and_no_last_newline() {
    let sandbox = started(&program(r#"print!("{} \t\r\n\n  !  \n\n", a + b)"#));
    put(&sandbox, "correct_a.rs", &program(r#"print!("{}  \n\n  ! ", a + b)"#));
    sandbox.case("boj_2", "sample-1", "1 2\n", "3\n\n  !\n");
    let checker = r#"fn main() {
        let text = |n| std::fs::read_to_string(std::env::args_os().nth(n).unwrap()).unwrap();
        std::process::exit(i32::from(text(2) != text(3) || !text(2).ends_with("\n\n  !")))
    }"#;
    put(&sandbox, "checker.rs", checker);
    judge(&sandbox, STRESS).exits(0).says("no counterexample").never_says("not trusted");
}

#[test]
fn a_file_that_cannot_be_built_gets_one_line_and_the_rest_works() {
    let sandbox = started(&sum_except("a == 3"));
    put(&sandbox, "correct_0.rs", "fn main() { SPOILER }");
    put(&sandbox, "generator_b.go", "package main");
    put(&sandbox, "generator_c.cpp", "int main() {}");
    let stress = || {
        let mut stress = sandbox.command(STRESS);
        run(stress.env("JUDGE_ARCHIVE", "archive").env("CXX", "no-such-compiler"), "")
    };
    stress().exits(1).says("comes from the archive's correct_a.rs").never_says("SPOILER");
    sandbox.solution("boj_2", &sum_except("false"));
    put(&sandbox, "validator.rs", "fn main() {}");
    stress().exits(0).says("generator_b.go is in a language");
}

#[test]
fn testlib_is_compiled_once_for_all_problems_and_again_after_an_edit() {
    let Some(_) = outside("g++") else { return };
    let sandbox = Sandbox::new();
    let set_header = |first: u32| {
        let header =
            format!("#ifndef LIB\n#define LIB\n#include <cstdio>\nint first = {first};\n#endif\n");
        sandbox.write("archive/third_party/testlib/testlib.h", header);
    };
    let compiled_headers = || {
        let files = files_below(&sandbox.root.join("target"));
        files.iter().filter(|file| file.ends_with("testlib.h.gch")).count()
    };
    set_header(7);
    // GCC cannot use a compiled header after another header.
    for (number, first_header) in [(2, "\"testlib.h\""), (4, "<cmath>")] {
        let generator = format!(
            "#include {first_header}\n#include \"testlib.h\"\nint main() {{ printf(\"%d 1\\n\", first); }}"
        );
        sandbox.write(&format!("archive/testcase/boj/{number}/generator.cpp"), generator);
        sandbox.solution(&format!("boj_{number}"), &program("panic!()"));
        judge(&sandbox, &format!("stress boj_{number} --rounds 1")).exits(1).says("| 7 1");
    }
    assert_eq!(compiled_headers(), 1);
    set_header(8);
    judge(&sandbox, "stress boj_2 --rounds 1").exits(1).says("| 8 1");
}

#[test]
fn the_reference_answers_a_saved_find() {
    let sandbox = started(&sum_except("a == 3"));
    sandbox.write("testcases/boj_2/stress-1.in", "3 4\n");
    judge(&sandbox, "test 2").exits(1).says("this answer comes from the archive's correct_a.rs");
    assert_eq!(sandbox.stored("boj_2", "stress-1")[1], "7\n");
}

#[test]
fn only_a_sample_discredits_a_reference() {
    let sandbox = started(&program("println!(\"{}\", (a + b) % 10)"));
    sandbox.case("boj_2", "mine", "9 9\n", "8\n");
    for words in [STRESS, "copy 2 --print"] {
        judge(&sandbox, words).exits(2).says("fails the case testcases/boj_2/mine");
    }
    sandbox.case("boj_2", "mine", "2 9\n", "1\n"); // the validator rejects this one
    judge(&sandbox, STRESS).exits(1).says("found a counterexample");
}

#[test]
fn a_second_reference_is_asked_before_the_solution_is_blamed() {
    let sandbox = started(&sum_except("false"));
    put(&sandbox, "correct_0.rs", &sum_except("a == 1 && b == 2")); // it fails the sample
    put(&sandbox, "correct_1.rs", &sum_except("a == 3"));
    let ran = judge(&sandbox, STRESS).exits(0).says("compared with the archive's correct_1.rs");
    ran.says("correct_a.rs has your answer there").never_says("correct_0");
    judge(&sandbox, "copy 2 --print").exits(0);
    paste(&sandbox, "add 2", "3 3").exits(2).says("give different answers");

    sandbox.solution("boj_2", &sum_except("a == 4"));
    judge(&sandbox, STRESS).exits(1).says("correct_1.rs, and the archive's correct_a.rs agrees");
}

#[test]
fn too_slow_means_slower_than_accepted_code() {
    let slow = |first| {
        program(&format!(
            "while a == {first} {{ std::hint::black_box(()) }} println!(\"{{}}\", b + a)"
        ))
    };
    let sandbox = started(&format!("// judge: time=200ms\n{}", slow("70")));
    put(&sandbox, "additional_1.in", "70 1\n");
    put(&sandbox, "correct_a.rs", &slow("7 * 10"));
    judge(&sandbox, "copy 2 --print").exits(0).says("but so does the archive's correct_a.rs");
    put(&sandbox, "correct_a.rs", &sum_except("false"));
    put(
        &sandbox,
        "correct_b.py",
        "a, b = map(int, input().split())\nwhile a == 70: pass\nprint(a + b)",
    );
    judge(&sandbox, "copy 2 --print").exits(1).says("TLE");
}

#[test]
fn a_reference_may_break_lines_in_other_places() {
    let sandbox = started(&program("println!(\"{a}\\n{}\", if a == 3 { 0 } else { b })"));
    sandbox.case("boj_2", "sample-1", "1 2\n", "1\n2\n");
    put(&sandbox, "correct_a.rs", &program("println!(\"{a} {b}\")"));
    judge(&sandbox, STRESS).exits(1).says("input   | 3 ");
    sandbox.solution("boj_2", &program("println!(\"{a}\\n{b}\")"));
    judge(&sandbox, STRESS).exits(0).says("no counterexample");
}

#[test]
fn a_problem_with_no_sample_gets_a_case_from_the_reference() {
    let sandbox = started(&sum_except("false"));
    std::fs::remove_dir_all(sandbox.root.join("testcases/boj_2")).unwrap();
    judge(&sandbox, "copy 2 --print").exits(0).says("there is no sample").says("checked: compared");
    assert_eq!(sandbox.stored("boj_2", "stress-1"), ["3 102\n", "105\n"]);
    sandbox.solution("boj_2", &sum_except("true"));
    judge(&sandbox, "test 2").exits(1).says("comes from the archive's correct_a.rs");
}

#[test]
fn a_problem_that_takes_no_input_has_one_empty_input() {
    let sandbox = Sandbox::with("boj_2", "fn main() { println!(\"cat\") }");
    put(&sandbox, "metadata.yaml", "outputOnly: true\n");
    put(&sandbox, "correct.rs", "fn main() { print!(\"cat\") }");
    judge(&sandbox, STRESS).exits(0).says("no counterexample");
    sandbox.solution("boj_2", "fn main() { println!(\"dog\") }");
    judge(&sandbox, "test 2").exits(1).says("expected cat");
}

#[test]
fn boj_gives_rust_more_memory() {
    let sandbox = Sandbox::new();
    for (id, status) in [("boj_2", 0), ("other", 1)] {
        let source =
            "// judge: memory=8MB\nfn main() { std::hint::black_box(vec![1_u8; 12 << 20]); }";
        sandbox.solution(id, source);
        sandbox.case(id, "1", "", "");
        sandbox.run(&format!("test {id}")).exits(status);
    }
}

#[test]
fn a_panic_does_not_show_the_references_source() {
    let sandbox = started(&sum_except("false"));
    put(
        &sandbox,
        "correct_a.rs",
        &program("assert!(a != 3, \"SPOILER\"); println!(\"{}\", a + b)"),
    );
    judge(&sandbox, STRESS).exits(0).says("got no answer").never_says("SPOILER");
}

#[test]
fn a_find_is_compared_by_lines_where_the_archive_lacks_the_problem() {
    let sandbox = with_archive();
    sandbox.solution("boj_4", "fn main() { println!(\"1 2\") }");
    sandbox.case("boj_4", "stress-1", "", "1\n2\n");
    judge(&sandbox, "test boj_4").exits(1).says("only whitespace differs");
}
