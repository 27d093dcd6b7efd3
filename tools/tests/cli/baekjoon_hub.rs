//! Clones in BaekjoonHub's layout. The problem is to count the items of a list that are above a bar.

use std::env;

use crate::sandbox::{Ran, Sandbox, outside, run};

const ID: &str = "programmers_8";
const STRESS: &str = "stress 8 --seed 1 --rounds 60";
const ONE: &str = "one/프로그래머스/Lv.2/8.\u{2005}막대\u{2005}넘기？";
const TWO: &str = "two/Python3/프로그래머스/unrated/8. 막대 넘기";
/// The table has the list first, but the site's `solution` has the bar first.
const README: &str = "# [level 2] 막대 넘기 - 8 \n\n### 성능 요약\n\n메모리: 4 MB, 시간: 1 ms\n\n\
    ### 문제 설명\n\n<p>jumps에서 bar보다 큰 수의 개수를 return 하세요.</p>\n\n<h5>제한사항</h5>\n\n<ul>\n\
    <li>jumps의 길이는 1 이상 50 이하입니다.</li>\n<li>jumps의 원소는 1 이상 9 이하입니다.</li>\n\
    <li>bar는 1 이상 9 이하입니다.</li>\n</ul>\n\n<h5>입출력 예</h5>\n<table>\
    <tr><th>jumps</th><th>bar</th><th>result</th></tr><tr><td>[1, 5, 7]</td><td>4</td><td>2</td></tr>\
    </table>\n\n> 출처: 프로그래머스";
const IN_PYTHON: &str =
    "def solution(bar, jumps):  # SPOILER\n    return sum(x > bar for x in jumps)\n";
const IN_CPP: &str = "#include <vector>\nint solution(int bar, std::vector<int> jumps) { // SPOILER\n\
    int count = 0; for (int x : jumps) count += x > bar; return count; }\n";

fn judge(sandbox: &Sandbox, words: &str, input: &str) -> Ran {
    let clones = env::join_paths(["one", "two"]).unwrap();
    run(sandbox.command(words).env("JUDGE_ARCHIVE", clones), input).never_says("SPOILER")
}

fn clones() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{ONE}/README.md"), README);
    sandbox.write(&format!("{ONE}/막대.swift"), "func solution() {}");
    sandbox.write(&format!("{TWO}/막대\u{2005}넘기.py"), IN_PYTHON);
    sandbox.write("two/Python3/프로그래머스/1/88. 다른 문제/다른.py", "def solution(): pass");
    sandbox
}

fn solve(sandbox: &Sandbox, test: &str) {
    let body = format!("jumps.iter().filter(|&&x| {test}).count()");
    sandbox.solution(ID, &format!("fn solution(bar: i64, jumps: Vec<i64>) -> usize {{ {body} }}"));
}

#[test]
fn the_number_gives_the_title_the_samples_the_spec_and_the_sites_order() {
    let sandbox = clones();
    judge(&sandbox, "new 8", "").exits(0).never_says("warning").never_says("paste");
    let source = sandbox.read(&format!("problems/src/bin/{ID}.rs"));
    assert!(source.starts_with("//! 막대 넘기\n"), "{source}");
    assert!(source.contains("fn solution(bar: i64, jumps: Vec<i64>) -> i64"), "{source}");
    assert_eq!(sandbox.stored(ID, "sample-1"), ["4\n[1, 5, 7]\n", "2\n"]);
    let spec = sandbox.read(&format!("testcases/{ID}/input.spec"));
    assert_eq!(spec, "bar: 1..=9\njumps: [1..=9; 1..=50]\n");

    solve(&sandbox, "x > bar");
    judge(&sandbox, "add 8", README).exits(0).says("already stored");
}

#[test]
fn a_find_is_confirmed_by_a_solution_from_another_clone() {
    let (Some(_), Some(_)) = (outside("g++"), outside("python3")) else { return };
    let sandbox = clones();
    judge(&sandbox, "new programmers_8", "").exits(0);
    solve(&sandbox, "x >= bar");
    judge(&sandbox, STRESS, "").exits(1).says("넘기.py, and no second reference has confirmed it");

    sandbox.write(&format!("{ONE}/막대.cpp"), IN_CPP);
    sandbox.write(&format!("{ONE}/막대.cc"), IN_CPP);
    judge(&sandbox, STRESS, "").exits(1).says("one/막대.cpp, and the archive's two/막대");
    solve(&sandbox, "x > bar");
    judge(&sandbox, STRESS, "").exits(0).says("no counterexample");
    judge(&sandbox, "add 8", "2\n[3,3]").exits(0);
    assert_eq!(sandbox.stored(ID, "1")[1], "2\n");
}

#[test]
fn a_number_that_no_archive_settles_makes_nothing() {
    let sandbox = clones();
    sandbox.write("one/백준/Gold/8. 다른 문제/README.md", "");
    for words in ["new 8", "new 150368"] {
        judge(&sandbox, words, "").exits(2).says("did you mean boj_");
    }
    assert!(sandbox.list("testcases").is_empty());
}

#[test]
fn an_odd_folder_gets_one_line() {
    let sandbox = clones();
    sandbox.write(
        "one/프로그래머스/1/10. 표/README.md",
        "# [level 1] 표 - 10\n\n### 문제 설명\n\n<p>SQL문을 쓰세요.</p>",
    );
    let ran = judge(&sandbox, "new programmers_10", "").exits(0).says("paste the problem's page");
    assert_eq!(ran.stdout.matches("warning").count(), 1, "{}", ran.stdout);
}

#[test]
fn a_boj_solution_is_a_reference_too_unless_several_answers_are_right() {
    let Some(_) = outside("python3") else { return };
    let (sandbox, folder) = (clones(), "one/백준/Bronze/4.\u{2005}두\u{2005}배");
    let page = "# [Bronze V] 두 배 - 4\n\n### 문제 설명\n\n<p>수를 출력하시오.</p>\n\n### 출력\n\n";
    sandbox.write(&format!("{folder}/README.md"), page);
    sandbox.write(&format!("{folder}/두 배.py"), "print(2 * int(input()))");
    sandbox.solution("boj_4", "fn main() { println!(\"2\") }");
    sandbox.spec("boj_4", "n: 1..=9");
    let ran = judge(&sandbox, "copy 4 --print", "").exits(1).says("there is no sample");
    ran.says("the archive's one/두 배.py");

    std::fs::remove_dir_all(sandbox.root.join("testcases/boj_4")).unwrap();
    sandbox.spec("boj_4", "n: 1..=9");
    let several = format!("{page}<p>답이 여러 가지인 경우 아무거나 출력한다.</p>");
    sandbox.write(&format!("{folder}/README.md"), several);
    judge(&sandbox, "stress 4", "").exits(0).says("several answers are right");
}
