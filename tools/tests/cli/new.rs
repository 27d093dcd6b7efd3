//! `new` and its templates.

use std::io::Write;

use crate::sandbox::{Background, Sandbox, run};

#[track_caller]
pub fn assert_compiles_without_warnings(
    sandbox: &Sandbox,
    rustc: &std::path::Path,
    file: &str,
    edition: &str,
) {
    let mut command = sandbox.program(rustc);
    command.args(["--edition", edition, "-Dwarnings", "--emit=metadata", "-o", "out.rmeta", file]);
    run(&mut command, "").exits(0);
}

#[test]
fn an_address_gives_the_id() {
    let sandbox = Sandbox::new();
    for (url, id) in [
        ("https://www.acmicpc.net/problem/1000", "boj_1000"),
        ("acmicpc.net/problem/1001/", "boj_1001"),
        (
            "https://school.programmers.co.kr/learn/courses/30/lessons/42?language=java",
            "programmers_42",
        ),
        ("https://atcoder.jp/contests/abc300/tasks/abc300_a#top", "atcoder_abc300_a"),
        ("https://codeforces.com/problemset/problem/4/A", "codeforces_4a"),
        ("https://m1.codeforces.com/contest/1850/problem/C1", "codeforces_1850c1"),
        ("https://open.kattis.com/problems/hello", "kattis_hello"),
        ("https://cses.fi/problemset/task/1068", "cses_1068"),
        ("https://cses.fi/241/task/A", "cses_241_a"),
        ("codeforces.com/problemset/gymProblem/100001/A", "codeforces_100001a"),
        ("codeforces.com/problemsets/acmsguru/problem/99999/100", "codeforces_acmsguru_100"),
        ("https://codeforces.net/contest/5/problem/A", "codeforces_5a"),
        ("https://codeforc.es/contest/6/problem/A", "codeforces_6a"),
        ("open.kattis.com/problems/carrots/en", "kattis_carrots"),
        ("icpc.me/2000", "boj_2000"),
        ("noj.am/2001", "boj_2001"),
        ("acmicpc.net/submit/2002", "boj_2002"),
    ] {
        sandbox.run(&format!("new {url}")).exits(0).says(&format!("{id}.rs")).never_says("note");
        assert!(sandbox.read(&format!("problems/src/bin/{id}.rs")).contains(url));
        assert!(sandbox.has(&format!("testcases/{id}")));
    }
    sandbox.run("new https://codeforces.com/contest/1850").exits(2).says("not a problem's page");
    sandbox.run("new boj1002").exits(0).says("names no site");
}

#[test]
fn a_harmful_id_is_refused_and_an_existing_file_is_kept() {
    let sandbox = Sandbox::with("boj_1", "mine");
    for id in [
        "../x", "/x", "a/b", "a\\b", "a.b", "build", "deps", "examples", "judge", "NUL", "com1",
        "boj_1", "BOJ_1",
    ] {
        sandbox.run(&format!("new {id}")).exits(2).says(id);
    }
    assert_eq!(sandbox.list("problems/src/bin"), ["boj_1.rs"]);
    assert_eq!(sandbox.read("problems/src/bin/boj_1.rs"), "mine");
}

#[test]
fn every_template_compiles_without_warnings() {
    let sandbox = Sandbox::new();
    for id in ["boj_1", "programmers_1"] {
        sandbox.run(&format!("new {id}")).exits(0);
        for kind in ["brute", "gen"] {
            sandbox.run(&format!("new {id} --helper {kind}")).exits(0);
        }
        for file in
            [format!("src/bin/{id}"), format!("examples/{id}_brute"), format!("examples/{id}_gen")]
        {
            for edition in ["2015", "2021", "2024"] {
                assert_compiles_without_warnings(
                    &sandbox,
                    "rustc".as_ref(),
                    &format!("problems/{file}.rs"),
                    edition,
                );
            }
        }
        sandbox.paste(&format!("add {id}"), "7\n---\n7\n").exits(0);
        sandbox.run(&format!("test {id}")).says("1 passed");
    }
}

/// A Programmers solution made from the template.
pub fn function_problem(solution: &str, parameters: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new programmers_1").exits(0);
    let template = sandbox.read("problems/src/bin/programmers_1.rs");
    let main = &template[template.find("fn main").unwrap()..];
    let arguments = vec!["case::arg()"; parameters].join(", ");
    let main = main.replace("solution(case::arg())", &format!("solution({arguments})"));
    sandbox.solution("programmers_1", &format!("{solution}\n{main}"));
    sandbox
}

/// A line of the user's own in `main` keeps the runner from calling `solution` itself.
pub fn use_the_templates_main(sandbox: &Sandbox) {
    let source = sandbox.read("problems/src/bin/programmers_1.rs");
    sandbox.solution("programmers_1", &source.replace("fn main() {", "fn main() { eprintln!();"));
}

#[test]
fn the_function_template_reads_and_prints_every_kind_of_value() {
    let solution = r#"fn solution(n: i64, x: f64, b: bool, s: &str, v: Vec<Vec<String>>) -> Vec<Vec<String>> {
        [vec![vec![format!("{n} {x} {b}"), s.into()]], v].concat()
    }"#;
    let sandbox = function_problem(solution, 5);
    use_the_templates_main(&sandbox);
    let text = r#""한 \"a\", [b] \\ \n\t \ud83d\ude00😀""#;
    let input = format!("-9007199254740993\n2.5e0\n\ntrue\n{text}\n[ [], [\"\", \"]\"] ]\n");
    sandbox.case(
        "programmers_1",
        "all",
        &input,
        format!(r#"[["-9007199254740993 2.5 true", {text}], [], ["", "]"]]"#),
    );
    sandbox.case("programmers_1", "few", "1\n", "0");
    sandbox.case("programmers_1", "many", format!("{input}1\n"), "0");
    sandbox.case("programmers_1", "wrong", "\"1\"\n", "0");
    let ran = sandbox.run("test-all --json").gives("all", "AC", "");
    ran.gives("few", "RE", "too few").gives("many", "RE", "too many").gives(
        "wrong",
        "RE",
        "is not a i64",
    );
}

#[test]
fn a_new_solution_follows_its_sites_rules() {
    let sandbox = Sandbox::new();
    sandbox.run("new domjudge_a").exits(0);
    assert!(sandbox.read("problems/src/bin/domjudge_a.rs").contains("compare=tokens ignore-case"));
    sandbox
        .solution("atcoder_a", "fn main() { if let Some(n) = Some(1) && n > 0 { print!(\"1\") } }");
    sandbox.case("atcoder_a", "1", "", "1");
    sandbox.run("test atcoder_a").exits(0);
}

#[cfg(unix)]
#[test]
fn a_template_that_cannot_be_written_leaves_nothing() {
    let sandbox = Sandbox::new();
    // As on a full disk, a file can be made, but nothing can be written to it.
    let run_without_space = |words: &str| {
        let mut shell = sandbox.program("sh");
        let line = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {words}");
        run(shell.args(["-c", &line, crate::sandbox::JUDGE]), "").exits(2)
    };
    for problem in ["boj_1", "cses.fi/241/task/A"] {
        run_without_space(&format!("new {problem}")).says("cannot write");
        assert!(sandbox.list("problems").is_empty() && sandbox.list("testcases").is_empty());
    }
    sandbox.run("new boj_1").exits(0);
    sandbox.paste("add boj_1", "7\n---\n7\n").exits(0);
    run_without_space("new boj_1 --helper gen").says("cannot write problems/examples");
    assert!(!sandbox.has("problems/examples"));
}

#[test]
fn several_ids_are_made_even_if_one_is_refused() {
    let sandbox = Sandbox::with("boj_2", "mine");
    let ran = sandbox.run("new boj_1 boj_2 1003").exits(2).says("boj_2.rs exists already");
    ran.says("1003 names no site, so nothing was made; did you mean boj_1003 or");
    assert_eq!(sandbox.list("problems/src/bin"), ["boj_1.rs", "boj_2.rs"]);
}

/// A solution made from the standard-input template, with this as the body of `solve`.
fn stdin_problem(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new p").exits(0);
    let template = sandbox.read("problems/src/bin/p.rs");
    let (start, end) = (template.find("let example").unwrap(), template.find("Ok(())").unwrap());
    sandbox.solution("p", &format!("{}{body}{}", &template[..start], &template[end..]));
    sandbox
}

#[test]
fn the_stdin_template_reads_values_words_and_lines_up_to_the_end() {
    let sandbox = stdin_problem(
        r#"let count = input.read();
        let (sum, word) = (input.vec::<i64>(count).iter().sum::<i64>(), input.bytes());
        writeln!(out, "{sum} {}", word.len())?;
        while !input.is_at_end() { writeln!(out, "[{}]", input.line())?; }"#,
    );
    sandbox.case("p", "short", "2\n\n3\t-1 가a \n  a b \n\nc\n", "2 4\n[  a b ]\n[]\n[c]");
    sandbox.case("p", "rest", "0 word and more\nend", "0 4\n[and more]\n[end]");
    let (numbers, line) = ("12345 ".repeat(30_000), "한 글".repeat(30_000));
    let answer = format!("{} 30000\n[{line}]\n[x]", 12345 * 30_000);
    sandbox.case("p", "long", format!("30000\n{numbers}{}\n{line}\nx", "w".repeat(30_000)), answer);
    sandbox.case("p", "few", "2 1", "");
    sandbox.case("p", "wrong", "two", "");
    let ran = sandbox.run("test p --json").gives("short", "AC", "").gives("rest", "AC", "");
    ran.gives("long", "AC", "").gives("few", "RE", "ended early").gives("wrong", "RE", "is not a");
    sandbox.paste("run p", "1\r\n5\r\nab\r\nc d\r\n").exits(0).says("5 2\n[c d]\n");
}

#[test]
fn the_stdin_template_answers_before_the_input_has_ended() {
    let sandbox = stdin_problem(
        r#"loop { writeln!(out, "twice is {}", input.read::<i32>() * 2)?; out.flush()?;
        writeln!(out, "heard {}", input.line())?; out.flush()?; if input.is_at_end() { break } }"#,
    );
    let mut talk = Background::start(&mut sandbox.command("run p"));
    for (said, reply) in [("4\n", "twice is 8"), ("a b\n", "heard a b"), ("5\n", "twice is 10")] {
        talk.child.stdin.as_mut().unwrap().write_all(said.as_bytes()).unwrap();
        talk.wait_for(reply);
    }
}

#[test]
fn a_users_template_is_taken_for_its_site_or_for_standard_input() {
    let sandbox = Sandbox::new();
    let own = "\u{FEFF}// judge: edition=2024 time=3s\r\n#![allow(unused)]\r\nfn main() {}\r\n";
    sandbox.write("problems/templates/boj.rs", own);
    sandbox.write("problems/templates/default.rs", "fn main() { /* default */ }");
    sandbox.run("new boj_1 kattis_a programmers_1").exits(0);
    let read = |id: &str| sandbox.read(&format!("problems/src/bin/{id}.rs"));
    let header = "//! boj_1\n\n// judge: time=3s memory=256MB edition=2024\n\n";
    assert_eq!(read("boj_1"), format!("{header}#![allow(unused)]\nfn main() {{}}\n"));
    assert!(read("kattis_a").ends_with("ignore-case\n\nfn main() { /* default */ }\n"));
    assert!(read("programmers_1").contains("fn solution("));
    std::fs::remove_dir_all(sandbox.root.join("target")).unwrap();
    sandbox.run("test-all").says("3 problems not started");

    sandbox.write("problems/templates/boj.rs", "// judge: tme=1s");
    sandbox.run("new boj_2").exits(2).says("problems/templates/boj.rs:1: unknown setting");
    assert!(!sandbox.has("testcases/boj_2"));
}
