//! Programmers files as people write them: with no `main`, in an `impl`, or with debug lines.

use crate::javascript::Toolchain;
use crate::new::{function_problem, use_the_templates_main};
use crate::sandbox::{Sandbox, project_file};

const ID: &str = "programmers_1";
const DOUBLE: &str = "fn solution(n: i32) -> i32 { println!(\"n is {n}\"); n * 2 }";

/// Each type that `solution` can take, with a value of it.
const TYPES: [(&str, &str); 33] = [
    ("i8", "-128"),
    ("i16", "-3"),
    ("i32", "7"),
    ("i64", "-9007199254740991"),
    ("i128", "-1"),
    ("isize", "-2"),
    ("u8", "255"),
    ("u16", "3"),
    ("u32", "4000000000"),
    ("u64", "9007199254740991"),
    ("u128", "1"),
    ("usize", "2"),
    ("f32", "0.5"),
    ("f64", "-2.25"),
    ("bool", "true"),
    ("char", r#""한""#),
    ("String", r#""a \"b\", [c]""#),
    ("&str", r#""\\ 😀""#),
    ("&String", r#""""#),
    ("Vec<i32>", "[1, -2]"),
    ("Vec<char>", r#"["a", ","]"#),
    ("Vec<&str>", r#"["a", "]"]"#),
    ("&[&str]", r#"["a", ""]"#),
    ("&[i64]", "[]"),
    ("&Vec<String>", r#"["x"]"#),
    ("Vec<Vec<&str>>", r#"[[], ["a"]]"#),
    ("&[Vec<bool>]", "[[true], [false]]"),
    ("[i32; 2]", "[1, 2]"),
    ("&[u8; 1]", "[9]"),
    ("Vec<[usize; 2]>", "[[1, 2], [3, 4]]"),
    ("&[[&str; 2]]", r#"[["a", "b"]]"#),
    ("&mut Vec<i32>", "[5]"),
    ("&mut [i32]", "[6, 7]"),
];

fn doubling(source: &str) -> Sandbox {
    let sandbox = Sandbox::with(ID, source);
    sandbox.case(ID, "1", "21", "42");
    sandbox
}

/// Judges a function through the template, with no `main`, and as JavaScript.
fn passes_by_every_route(solution: &str, input: &str, answer: &str) {
    let sandbox = function_problem(solution, input.lines().count());
    sandbox.case(ID, "1", input, answer);
    if !solution.contains("<(") {
        use_the_templates_main(&sandbox); // it reads no tuples
    }
    sandbox.run("test programmers_1").exits(0);
    sandbox.solution(ID, solution);
    match Toolchain::find() {
        Some(toolchain) => toolchain.copy(&sandbox, "").exits(0).says("under Node"),
        None => sandbox.run("test programmers_1").exits(0),
    };
}

#[test]
fn the_template_the_supplied_call_and_the_javascript_take_the_same_types() {
    for types in TYPES.chunks(12) {
        let list = |part: &dyn Fn(usize, &str, &str) -> String, between: &str| {
            let parts = types.iter().enumerate().map(|(i, (kind, value))| part(i, kind, value));
            parts.collect::<Vec<_>>().join(between)
        };
        let parameters = list(&|i, kind, _| format!("p{i}: {kind}"), ", ");
        let shown = list(&|i, _, _| format!("format!(\"{{p{i}:?}}\")"), ", ");
        let solution = format!("fn solution({parameters}) -> Vec<String> {{ vec![{shown}] }}");
        // These values read the same in JSON as Rust's `{:?}` prints them, but for a `char`.
        let printed = |kind: &str, value: &str| match kind.contains("char") {
            true => format!("{:?}", value.replace('"', "'")),
            false => format!("{value:?}"),
        };
        let answer = list(&|_, kind, value| printed(kind, value), ", ");
        let input = list(&|_, _, value| value.into(), "\n");
        passes_by_every_route(&solution, &input, &format!("[{answer}]"));
    }
}

#[test]
fn every_route_gives_back_chars_arrays_and_borrowed_values() {
    for (kind, value) in [("Vec<[char; 2]>", r#"[["a", "\""]]"#), ("&[&str]", r#"["a", "한"]"#)] {
        let kind = kind.replace('&', "&'a ");
        let solution = format!("fn solution<'a>(value: {kind}) -> {kind} {{ value }}");
        passes_by_every_route(&solution, value, value);
    }
}

#[test]
fn a_list_is_read_as_a_tuple_of_its_length() {
    let solution =
        "fn solution(v: Vec<(i64, i64)>, t: &(&str, (bool,), Vec<u8>)) -> Vec<(i64, String)> {
        v.iter().map(|&(a, b)| (a - b, format!(\"{}{}{}\", t.0, t.1.0, t.2.len()))).collect()
    }";
    let input = "[[5, 2], [ 1,4 ]]\n[\"a,\", [true], [7, 8]]";
    passes_by_every_route(solution, input, r#"[[3, "a,true2"], [-3, "a,true2"]]"#);

    let sandbox = Sandbox::with(ID, "fn solution(v: Vec<(i64, i64)>) -> usize { v.len() }");
    sandbox.case(ID, "long", "[[1, 2, 3]]", "1");
    sandbox.case(ID, "short", "[[1], [2]]", "1");
    sandbox.run("test 1 --json").gives("long", "RE", "no list of 2").gives(
        "short",
        "RE",
        "takes i64",
    );
    let Some(toolchain) = Toolchain::find() else { return };
    toolchain.copy(&sandbox, "--force").says("another length than its tuple");
}

#[test]
fn solution_is_called_wherever_people_put_it() {
    let tests = "#[cfg(test)] mod tests { fn main() {} #[test] fn solution() {} } // fn main() {}";
    for source in [
        "pub fn solution(n: i32) -> i32 { let main = n; main * 2 }",
        "impl Solution { pub fn solution(n: i32) -> i32 { n * 2 } }",
        "struct Solution; impl Solution { fn solution(self, n: i32) -> i32 { n * 2 } }",
        "pub struct Solution {} impl Solution { fn solution(&self, n: i32) -> i32 { n * 2 } }",
        "impl Solution { fn two() -> i32 { 2 } fn solution(&mut self, n: i32) -> i32 { n * Self::two() } }",
        "macro_rules! start { ($f:ident) => { fn $f() { print!(\"42\") } } } start!(main);",
    ] {
        doubling(&format!("{source}\n{tests}")).run("test 1").exits(0);
    }
    let Some(toolchain) = Toolchain::find() else { return };
    let method = "impl Solution { fn solution(&self, n: i32) -> i32 { dbg!(n) * 2 } }";
    toolchain.copy(&doubling(method), "").exits(0).says("under Node").never_says("standard error");
}

#[test]
fn what_solution_prints_is_debug_output() {
    let sandbox = doubling(DOUBLE);
    assert_eq!(sandbox.run("run 1 1").exits(0).stdout, "n is 21\n42\n");
    sandbox.run("test 1").exits(0).never_says("n is");
    sandbox.case(ID, "big", "2000000000", "4000000000");
    sandbox.run("test 1").exits(1).says("debug   | n is 2000000000").says("programmers_1.rs:1:");
}

#[test]
fn a_brute_force_and_a_substitute_need_no_main_either() {
    let sandbox = doubling(DOUBLE);
    sandbox.spec(ID, "n: 1..=50");
    sandbox.helper(ID, "brute", "impl Solution { fn solution(n: i32) -> i32 { n + n } }");
    sandbox.run("stress 1 --rounds 20").exits(0);
    sandbox.write("blog.rs", "fn solution(n: i32) -> i32 { n.max(10) * 2 }");
    sandbox.run("test 1 --source blog.rs").exits(0);
    let ran = sandbox.run("stress 1 --rounds 200 --against blog.rs").exits(0);
    ran.says("programmers_1_brute.rs has your answer there");
    std::fs::remove_file(sandbox.root.join("problems/examples/programmers_1_brute.rs")).unwrap();
    sandbox.run("stress 1 --rounds 200").exits(1).says("expected 20");
}

#[test]
fn only_a_function_style_site_gets_the_call() {
    let sandbox = Sandbox::with("boj_1", DOUBLE);
    sandbox.case("boj_1", "1", "21", "42");
    sandbox.run("test 1").exits(1).says("`main` function not found").never_says("edition");
}

/// What follows `solution` in a file of an earlier release.
fn released_main(file: &str) -> String {
    let source = project_file(&format!("tools/tests/released/{file}"));
    source[source.find("fn main").unwrap()..].into()
}

#[test]
fn a_templates_main_a_demo_and_one_that_is_left_out_are_set_aside() {
    let sandbox = Sandbox::new();
    sandbox.run("new programmers_1").exits(0);
    let new = sandbox.read("problems/src/bin/programmers_1.rs");
    let first = released_main("1/problems/src/bin/programmers_1.rs");
    sandbox.case(ID, "1", "21", "42");
    sandbox.case(ID, "2", "1", "3");
    for main in [
        &new[new.find("fn main").unwrap()..],
        &first.replace("arg(), arg()", "&arg::<Vec<i32>>()"),
        &released_main("2/problems/src/bin/programmers_4.rs"),
        "struct File;\nfn main() -> Result<(), ()> {\n assert_eq!(solution(5), 0); Ok(()) }",
        "#[cfg(feature = \"local\")] fn main() { std::io::stdin(); }",
        "#[cfg(unix)] fn main() {} #[cfg(not(unix))] fn main() {}",
    ] {
        sandbox.solution(ID, &format!("{main}\n{DOUBLE}"));
        let ran = sandbox.run("test 1").exits(1).says("1 passed, 1 failed");
        ran.says("debug   | n is 1").never_says("n is 21");
    }
    sandbox.solution(ID, "fn main() {\n\n}\nfn solution(_: i32) -> i32 { panic!() }");
    sandbox.run("test 1").exits(1).says("programmers_1.rs:4:");
}

#[test]
fn a_main_that_does_work_of_its_own_is_still_run() {
    let template = released_main("2/problems/src/bin/programmers_2.rs");
    let half = "fn solution(n: i32) -> i32 { n }";
    let own_type = "struct N(i32); fn solution(n: N) -> i32 { n.0 * 2 }
        impl case::Read for N { fn read(r: &mut &str) -> Option<N> { case::Read::read(r).map(N) } }";
    let reads = |from: &str| {
        format!(
            "fn main() {{ print!(\"{{}}\", 2 * solution({from}.unwrap().trim().parse().unwrap())) }}"
        )
    };
    for (solution, main) in [
        (own_type, template.clone()),
        (half, template.replace("solution(case::arg())", "solution(case::arg()) * 2")),
        (half, template.replace("case::arg())", "case::arg::<i32>() * 2)")),
        (half, format!("#[cfg(not(test))] {}", reads("std::io::read_to_string(std::io::stdin())"))),
        #[cfg(unix)]
        (half, reads("std::fs::read_to_string(\"/dev/stdin\")")),
    ] {
        doubling(&format!("{solution}\n{main}")).run("test 1").exits(0);
    }
}

#[test]
fn no_call_is_promised_to_a_file_with_no_solution() {
    let sandbox =
        doubling("fn solve(n: i32) -> i32 { n * 2 } fn main() { print!(\"{}\", solve(1)) }");
    sandbox.run("test 1").exits(1).says("give your function that name");
}

#[test]
fn a_table_is_read_by_the_types_of_a_method() {
    let source = "/* fn solution(old: i32) {} */ type Pair = [&'static str; 2];\n\
        impl Solution { fn solution(&self, pair: Pair, s: &str) -> String { pair.concat() + s } }";
    let sandbox = Sandbox::with(ID, source);
    sandbox.paste("add 1", "pair\ts\tresult\n[\"1\", \"2\"]\t3\t123\n").says("1 passed");
    assert_eq!(sandbox.stored(ID, "sample-1"), ["[\"1\", \"2\"]\n\"3\"\n", "\"123\"\n"]);
    sandbox.paste("add 1", "pair\ts\tresult\ntrue\t3\t123\n").exits(2).says("a list with each");
}

#[test]
fn a_lesson_that_reads_standard_input_is_named_and_its_remedy_works() {
    let page = "문제 설명\n받은 줄을 그대로 출력하세요.\n\n입출력 예\n입력 #1\n\n4 5\n출력 #1\n\n4 5\n\
        입력 #2\n\nab\n출력 #2\n\nab\n입출력 예 설명\n입출력 예 #1\n\n그대로 출력합니다.\n";
    let sandbox = Sandbox::with(ID, DOUBLE);
    let refusal = sandbox.paste("add 1", page).exits(2).says("reads standard input");
    refusal.says("`new lesson_1`").says("cannot make JavaScript").never_says("table");
    assert!(sandbox.list("testcases/programmers_1").is_empty());
    sandbox.run("new lesson_1").exits(0);
    sandbox.solution("lesson_1", crate::sandbox::ECHO);
    sandbox.paste("add lesson_1", page).exits(0).says("2 passed");
    assert_eq!(sandbox.stored("lesson_1", "sample-2"), ["ab\n", "ab\n"]);
}
