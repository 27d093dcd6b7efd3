//! One paste sets up a solution that is still its template, and no other file.

use crate::new::assert_compiles_without_warnings;
use crate::sandbox::{Sandbox, project_file};

const BOJ: &str = "problems/src/bin/boj_1.rs";
const PROGRAMMERS: &str = "problems/src/bin/programmers_1.rs";
const PAGE: &str = "1번\n제출\n나누기\n시간 제한\t메모리 제한\t제출\n0.5 초\t64 MB\t10\n문제\n나눈다.\n\
    출력\n절대/상대 오차는 10^-6까지 허용한다.\n예제 입력 1\n1 2\n예제 출력 1\n0.5\n\
    예제 입력 2\n4 2\n예제 출력 2\n2\n";
const TABLE: &str = "cacheSize\ttype\tgrid\tN\tresult\n\
    3\t\"a\"\t[]\t1\t[true]\n5\t\"b\"\t[[1], [2.5]]\t2\t[]\n";

fn started(id: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("new {id}")).exits(0);
    sandbox
}

#[test]
fn a_page_gives_the_title_the_limits_and_the_tolerance() {
    let sandbox = started("acmicpc.net/problem/1");
    let template = sandbox.read(BOJ);
    let ran = sandbox.paste("add", PAGE).exits(0).says("stored 2 cases").never_says("failed");
    assert_eq!(ran.stdout.lines().count(), 3, "{}", ran.stdout);
    let header =
        "//! 나누기: <acmicpc.net/problem/1>\n\n// judge: time=0.5s memory=64MB tolerance=1e-6";
    let body = template[template.find("\n\nuse ").unwrap()..]
        .replace(
            "example: i64 = input.read();",
            "n: i64 = input.read();\n    let m: i64 = input.read();",
        )
        .replace("{example}", "{n:?} {m:?}")
        .replace("replace this example", "replace the example output");
    assert_eq!(sandbox.read(BOJ), format!("{header}{body}"));

    sandbox.paste("add", PAGE.replace("64 MB", "32 MB")).exits(0).says("2 already stored");
    assert!(sandbox.read(BOJ).contains("memory=32MB tolerance=1e-6"));
    sandbox.run("test-all").exits(1).says("boj_1  not started  나누기\n").never_says("WA");
    sandbox.run("test-all --json").exits(1).gives("sample-1", "WA", "");
}

#[test]
fn a_file_that_the_user_has_changed_is_never_edited() {
    for (old, new) in [("time=2s", "time=3s"), ("//! boj_1", "//! mine"), ("Ok(())", " Ok(())")] {
        let sandbox = started("boj_1");
        let changed = sandbox.read(BOJ).replace(old, new);
        sandbox.write(BOJ, &changed);
        sandbox.paste("add", PAGE).exits(0).says("memory=64MB tolerance=1e-6` on the `// judge:`");
        assert_eq!(sandbox.read(BOJ), changed);
    }
}

#[test]
fn a_table_gives_the_signature_and_its_main() {
    let sandbox = started("programmers_1");
    let signature =
        "fn solution(cache_size: i64, type_: String, grid: Vec<Vec<f64>>, n: i64) -> Vec<bool>";
    sandbox.paste("add", TABLE).exits(0).says(signature);
    assert_compiles_without_warnings(&sandbox, "rustc".as_ref(), PROGRAMMERS, "2015");
    sandbox.run("test-all").exits(1).says("not started");

    let source = sandbox.read(PROGRAMMERS);
    let todo = source.lines().find(|line| line.contains("todo!")).unwrap();
    sandbox.write(PROGRAMMERS, source.replace(todo, "vec![true; 2 - n as usize]"));
    sandbox.paste("add", TABLE).exits(0).says("already stored as");
    sandbox.run("test-all").exits(0).says("2 passed");
}

#[test]
fn an_earlier_releases_template_counts_as_untouched() {
    let sandbox = Sandbox::new();
    let older = project_file("tools/tests/released/1/problems/src/bin/untouched.rs");
    sandbox.solution("untouched", &older.replace('\n', "\r\n"));
    sandbox.paste("add", PAGE).exits(0).says("filled in");
    let source = sandbox.read("problems/src/bin/untouched.rs");
    assert!(
        source.starts_with("//! 나누기") && source.ends_with(&older[older.find("use ").unwrap()..])
    );
}

#[test]
fn another_problems_page_does_not_go_to_the_solution_saved_last() {
    let sandbox = started("boj_2");
    sandbox.paste("add", PAGE).exits(2).says("the page is of boj_1").says("add boj_1`");
    assert!(sandbox.list("testcases/boj_2").is_empty());
    sandbox.paste("add 2", PAGE).exits(0).says("warning: the page is of boj_1");

    let unnumbered = PAGE.replace("1번\n", "");
    sandbox.paste("add", &unnumbered).exits(0).never_says("the page is of");
    sandbox
        .paste("add", unnumbered.replace("나누기", "곱하기"))
        .exits(2)
        .says("of `곱하기`")
        .never_says("add boj_2");
}

#[cfg(unix)]
#[test]
fn filling_in_keeps_the_files_permissions_and_spares_a_read_only_one() {
    use std::os::unix::fs::PermissionsExt;
    for (mode, is_filled_in) in [(0o600, true), (0o400, false)] {
        let sandbox = started("boj_1");
        let path = sandbox.root.join(BOJ);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        sandbox.paste("add", PAGE).exits(0);
        assert_eq!(sandbox.read(BOJ).contains("나누기"), is_filled_in);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_page_that_allows_several_answers_asks_for_a_checker() {
    let (sandbox, page) =
        (started("boj_1"), PAGE.replace("나눈다.", "여럿이면 아무거나 출력한다."));
    sandbox.paste("add", &page).exits(0).says("new boj_1 --helper check");
    sandbox.helper("boj_1", "check", "fn main() {}");
    sandbox.paste("add", &page).exits(0).never_says("checker");
}
