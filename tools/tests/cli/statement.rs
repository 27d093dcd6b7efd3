//! A paste gives a spec. Every page here was written for these tests.

use crate::case_files::ways_to_save;
use crate::sandbox::Sandbox;

const SPEC_PATH: &str = "testcases/boj_1/input.spec";
const PAGE: &str = "문제\n곱을 구한다.\n입력\n첫째 줄에 수의 개수 N(1 ≤ N ≤ 1,000)이 주어진다. \
    둘째 줄에 A1, A2, ..., AN이 주어진다. (-50 ≤ Ai ≤ 50)\n\
    곱이 제곱수인 경우만 입력으로 주어진다.\n출력\n곱을 출력한다.\n\
    예제 입력 1\n3\n2 4 8\n예제 출력 1\n64\n";
const SPEC: &str = "# Read from the statement by the runner. Check it, and then delete this line.
n: 1..=1000
a: [-50..=50; n]
# unread: 곱이 제곱수인 경우만 입력으로 주어진다.
";

fn started(id: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("new {id}")).exits(0);
    sandbox
}

#[test]
fn a_page_gives_the_same_spec_however_it_was_saved() {
    for page in ways_to_save(PAGE) {
        let sandbox = started("boj_1");
        sandbox.paste("add", page).exits(0).says("a: [-50..=50; n]");
        assert_eq!(sandbox.read(SPEC_PATH), SPEC);
        assert!(
            sandbox.read("problems/src/bin/boj_1.rs").contains("let a: Vec<i64> = input.vec(n);")
        );
        sandbox.run("spec").exits(0);
    }
}

/// Each Hangul syllable as its two or three letters (NFD), as macOS can save it.
fn decomposed(text: &str) -> String {
    let letters = |c: char| match (c as u32).checked_sub('가' as u32) {
        Some(n @ ..11172) if n % 28 == 0 => vec![0x1100 + n / 588, 0x1161 + n % 588 / 28],
        Some(n @ ..11172) => vec![0x1100 + n / 588, 0x1161 + n % 588 / 28, 0x11A7 + n % 28],
        _ => vec![c as u32],
    };
    text.chars().flat_map(letters).filter_map(char::from_u32).collect()
}

#[test]
fn decomposed_hangul_is_read_in_the_statement_and_kept_in_the_samples() {
    assert_eq!(decomposed("한 개"), "\u{1112}\u{1161}\u{11AB} \u{1100}\u{1162}");
    let statement = PAGE.split("예제").next().unwrap();
    let statement = format!("시간 제한\t메모리 제한\n3 초\t64 MB\n{statement}");
    let text =
        format!("{statement}예제 입력 1\n3\n2 4 8\n예제 출력 1\n제곱\n\n곱은 64이다.\n힌트\n");
    let html = format!(
        "<p>{}<h2>예제 입력 1</h2><pre>3\n2 4 8</pre><h2>예제 출력 1</h2><pre>제곱</pre>",
        statement.replace('\n', "<p>")
    );
    for page in [text, html] {
        let sandbox = started("boj_1");
        sandbox.paste("add", decomposed(&page)).exits(0).says("time=3s");
        assert_eq!(sandbox.read(SPEC_PATH), SPEC);
        assert_eq!(sandbox.stored("boj_1", "sample-1")[1], decomposed("제곱\n"));
    }
}

#[test]
fn a_spec_that_is_there_is_kept() {
    let sandbox = started("boj_1");
    sandbox.spec("boj_1", "n: 1..=5\na: [1..=9; n]\n");
    sandbox.paste("add", PAGE).exits(0).never_says("input.spec");
    assert_eq!(sandbox.read(SPEC_PATH), "n: 1..=5\na: [1..=9; n]\n");
}

#[test]
fn a_power_that_plain_text_lost_is_restored_and_marked() {
    let sandbox = started("boj_1");
    sandbox.paste("add", PAGE.replace("1,000", "105")).exits(0).says("n: 1..=100_000");
    assert!(
        sandbox
            .read(SPEC_PATH)
            .lines()
            .any(|line| line.starts_with("# guess:") && line.contains("105"))
    );
}

#[test]
fn a_spec_that_was_read_in_full_needs_no_check() {
    let sandbox = started("boj_1");
    sandbox.paste("add", PAGE.replace("곱이 제곱수인 경우만 입력으로 주어진다.\n", "")).exits(0);
    assert_eq!(sandbox.read(SPEC_PATH), "n: 1..=1000\na: [-50..=50; n]\n");
}

#[test]
fn a_programmers_page_gives_the_spec_of_its_arguments() {
    let page = "<h6>문제 설명</h6><p>점수를 더합니다.</p><h5>제한사항</h5><ul>\
        <li>2 ≤ <code>scores</code>의 길이 ≤ 10<sup>5</sup></li>\
        <li><code>scores</code>의 원소는 0 이상 100 이하이며, 모두 서로 다릅니다.</li></ul>\
        <h5>입출력 예</h5><table><tr><th>scores</th><th>result</th></tr>\
        <tr><td>[1, 2]</td><td>3</td></tr></table>";
    let spec = "    scores: [0..=100; 2..=100_000]\n    where distinct(scores)\n\n";
    started("programmers_1").paste("add", page).exits(0).says(spec);
}

#[test]
fn the_text_of_a_statement_stays_text() {
    let page = "<h2>Input</h2><p>The only line contains a string s (1 ≤ |s| ≤ 9) consisting of \
        <code>\"</code>, <code>\\</code> and <code>#</code>.</p>\
        <p>It is guaranteed that\nrepeat 9 \u{1B}[31m */ is fine.</p>\
        <h2>Sample Input 1</h2><pre>#\"\\</pre><h2>Sample Output 1</h2><pre>1</pre>";
    let sandbox = started("boj_1");
    sandbox.paste("add", page).exits(0).says(r#"s: text("\"\\#", 1..=9)"#).never_says("\u{1B}");
    assert!(sandbox.read(SPEC_PATH).contains("# unread: It is guaranteed that repeat 9 "));
    sandbox.run("spec").exits(0).never_says("error");
}
