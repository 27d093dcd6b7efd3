//! Pastes as browsers really make them. The pages are made up.

use crate::sandbox::Sandbox;

const BOJ_REST: &str = "시간 제한\t메모리 제한\n1 초\t8 MB\n예제 입력 1\n1\n예제 출력 1\n2\n";
const ATCODER_REST: &str =
    "Time Limit: 2 sec / Memory Limit: 64 MB\nSample Input 1\n1\nSample Output 1\n2\n";
const HTML_SAMPLE: &str = "<h2>예제 입력 1</h2><pre>1</pre><h2>예제 출력 1</h2><pre>2</pre>";

/// The last id is the one saved last.
fn started(ids: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (age, id) in (0..).zip(ids.rsplit(' ')) {
        sandbox.run(&format!("new {id}")).exits(0);
        let path = sandbox.root.join(format!("problems/src/bin/{id}.rs"));
        let time = std::time::SystemTime::now() - std::time::Duration::from_secs(60 * age);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    }
    sandbox
}

#[track_caller]
fn first_sample(id: &str, paste: &str) -> [String; 2] {
    let sandbox = started(id);
    sandbox.paste("add", paste).exits(0);
    sandbox.stored(id, "sample-1")
}

#[test]
fn a_formula_that_is_copied_twice_does_not_join_the_output() {
    for (answer, explanation, note) in [
        ("7\n", "2\n2 つの数を足します。\n", "taken to end"),
        ("2\n2\n2\n", "2\n2 つの数を足します。\n", "taken to end"),
        ("1\n2\n", "k\n=\n1\nk=1 is the best of them.\n", "taken to end"),
        (
            "No\n",
            "B\n1\n>\nB\n2\nB \n1\n\u{200B}\n >B \n2\n\u{200B}\n  is false.\n",
            "taken to end",
        ),
        ("10\n", "10\n3\n10 \n3\n  is too big.\n", "taken to end"),
        ("7\n", "3\n+\n4\n=\n7\n3+4=7\n", "taken to end"),
        ("7\n", "3\n3 cats, \n4\n4 dogs and no birds are here.\n", "taken to end"),
        ("4 5\n", "First, \nP\n=\n2\nP=2.\nThen it is doubled.\n", "taken to end"),
        ("7\n", "N\nN \nM\nM are both small.\n", "taken to end"),
        ("3\n1\n1 2 \n", "", "stored"),
        ("5\n1\n", "1st day: it rains on the hill.\n", "taken to end"),
        ("5\n1\n2\n", "12 is the sum of them.\n", "taken to end"),
        ("Yes\nNo\n", "No cat is in the box.\n", "taken to end"),
        ("3\n1\n1\n11\n", "", "stored"),
    ] {
        let sandbox = started("p");
        let page = format!("入力例 1\n3 4\n出力例 1\n{answer}{explanation}");
        sandbox.paste("add", &page).exits(0).says(note);
        assert_eq!(sandbox.stored("p", "sample-1")[1], answer, "{page}");
    }
}

#[test]
fn a_cell_is_read_as_a_browser_shows_it() {
    for (cell, value) in [
        ("\"06:10 \n  12 IN\"", "\"06:10 12 IN\""),
        ("\"a&nbsp; b\u{A0}\u{A0}c\"", "\"a  b  c\""),
        ("[<q>12</q>, <q>caf&eacute; &yuml;&times;</q>]", "[\"12\", \"café ÿ×\"]"),
        ("red<br>fox", "\"red fox\""),
    ] {
        let table = format!("<table><tr><th>s<th>result<tr><td>{cell}<td>1</table>");
        assert_eq!(first_sample("programmers_1", &table)[0], format!("{value}\n"));
    }
}

#[test]
fn a_column_of_row_labels_is_no_argument() {
    for (header, label) in [("no", "예N"), ("No.", "N번"), ("구분", "예제 #N")] {
        let [one, two] = ["1", "2"].map(|number| label.replace('N', number));
        let table = format!("{header}\tword\tresult\n{one}\t\"a\"\t1\n{two}\t\"b\"\t2\n");
        assert_eq!(first_sample("programmers_1", &table)[0], "\"a\"\n");
    }
    let data = "case\tn\tresult\n\"a1\"\t1\t1\n\"a2\"\t2\t2\n";
    assert_eq!(first_sample("programmers_1", data)[0], "\"a1\"\n1\n");
}

#[test]
fn a_page_with_no_table_of_examples_says_so() {
    let sandbox = started("programmers_1");
    for page in [
        "문제 설명\n별을 찍는다.\n",
        "문제 설명\n이름\t나이\n가\t3\n예를 들어 3이면 4이다.\n",
        "n\tresult\n1\t2\n입출력 예제\n3이면 4이다.\n",
        "<p>나눈다.</p><table><tr><th>n<th>result<tr><td>1<td>2</table><h3>입출력 예제</h3><p>3이면",
        "<h3>입출력 예</h3><p>3이면 4</p><table><tr><th>날<th>돈<tr><td>1<td>2</table>",
    ] {
        sandbox.paste("add", page).exits(2).says("no table of examples");
    }
}

#[test]
fn examples_may_be_labelled_lines() {
    let text = "입출력 예제\n입력: [\"b:1\", \"a\"]\n출력: 2\n\n입력: []\n출력: 0\n";
    let html = format!("<h3>{}", text.replace('\n', "<br>").replacen("<br>", "</h3><p>", 1));
    for page in [text, &html] {
        let sandbox = started("programmers_1");
        sandbox.paste("add", page).exits(0);
        assert_eq!(sandbox.stored("programmers_1", "sample-1"), ["[\"b:1\", \"a\"]\n", "2\n"]);
        assert_eq!(sandbox.stored("programmers_1", "sample-2"), ["[]\n", "0\n"]);
    }
}

#[test]
fn a_readme_of_baekjoonhub_is_read_as_its_page() {
    let html = "<p>귤의 수 <code>n</code>이 주어집니다.</p>\n<h5>제한사항</h5>\n\
        <ul>\n<li>1 ≤ <code>n</code> ≤ 10<sup>5</sup></li>\n</ul>\n\
        <h5>입출력 예</h5>\n<table><tr><th>n<th>result<tr><td>3<td>6</table>\n";
    let readme = format!(
        "# [level 2] [1차] 귤 - 세기 - 7 \n\n[문제 링크](https://school.programmers.co.kr/7) \n\n\
         ### 성능 요약\n\n메모리: 4 MB, 시간: 1 ms\n\n### 문제 설명\n\n{html}\n> 출처: 연습 10"
    );
    let (from_page, from_readme) = (started("programmers_7"), started("programmers_7"));
    from_page.paste("add", html).exits(0).says("n: 1..=100_000");
    from_readme.paste("add", &readme).exits(0).says("the title `[1차] 귤 - 세기`");
    for file in ["input.spec", "sample-1.in", "sample-1.out"] {
        let path = format!("testcases/programmers_7/{file}");
        assert_eq!(from_readme.read(&path), from_page.read(&path));
    }
    started("programmers_8").paste("add", &readme).exits(2).says("add programmers_7`");
    let boj = "# [Bronze V] 배 - 2\n### 문제 설명\n<p>배를 센다.</p>\n";
    started("boj_2").paste("add", boj).exits(2).says("this page has no samples");
}

#[test]
fn the_parameters_of_your_own_template_are_placeholders() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/templates/programmers.rs", "fn solution(n: i64) -> i64 {\n    n\n}\n");
    sandbox.run("new programmers_1").exits(0);
    sandbox.paste("add", "n\tk\tresult\n1\t2\t\"x\"\n").exits(0).says("(n: i64, k: i64) -> String");
    assert_eq!(sandbox.stored("programmers_1", "sample-1")[0], "1\n2\n");
}

#[test]
fn a_page_never_goes_to_a_problem_that_it_does_not_name() {
    let (atcoder, boj) = (format!("A - Figs\n{ATCODER_REST}"), format!("1000번\n배\n{BOJ_REST}"));
    let codeforces = "B1. Figs\ntime limit per test1 second\nExample\nInput\n1\nOutput\n2\n";
    for (ids, page, advice) in [
        ("atcoder_abc300_a atcoder_abc300_b", &*atcoder, "add atcoder_abc300_a`"),
        ("atcoder_abc300_b", &atcoder, "of `Figs`"),
        ("codeforces_4a", &atcoder, "of `Figs`"),
        ("codeforces_4b1 codeforces_4b2", codeforces, "add codeforces_4b1`"),
        ("codeforces_4a", &boj, "add boj_1000`"),
        ("boj_1000 mine", &boj, "add boj_1000`"),
        ("boj_1", "귤\n문제 설명\nn\tresult\n1\t2\n", "of `귤`"),
    ] {
        started(ids).paste("add", page).exits(2).says("nothing was stored").says(advice);
    }
    for (id, letter) in
        [("atcoder_abc300_a", "A"), ("atcoder_abc300_h", "Ex"), ("atcoder_x_1", "A")]
    {
        first_sample(id, &format!("{letter} - Figs\n{ATCODER_REST}"));
    }
}

#[test]
fn a_title_has_no_menu_or_header_in_it() {
    let html = format!(
        "<span class=h2>A - Twice\n<a>Editorial</a></span><span><img> / <img></span>\
         <p>Time Limit: 2 sec / Memory Limit: 64 MB</p>{HTML_SAMPLE}"
    );
    let windows = format!("Version:0.9\r\nStartHTML:0000000105\r\n<html><body>{html}");
    for page in [html, windows, format!("A - Twice Editorial / \n{ATCODER_REST}")] {
        started("p").paste("add", page).exits(0).says("the title `Twice`");
    }
}

#[test]
fn a_special_judge_needs_a_checker_unless_a_tolerance_does_its_work() {
    let html = format!("<span class='problem-label problem-label-spj'></span>{HTML_SAMPLE}");
    let text = format!("배 성공스페셜 저지\n{BOJ_REST}");
    for page in [&html, &text] {
        started("p").paste("add", page).exits(0).says("new p --helper check");
    }
    let close_enough = text.replace("MB\n", "MB\n절대 오차는 0.01까지 허용한다.\n");
    started("p").paste("add", close_enough).exits(0).never_says("checker");
}

#[test]
fn an_interactive_page_says_so() {
    let sandbox = started("p");
    for page in [
        "Guess it.\nThis is an interactive problem.\nExample\nInput\n1\nOutput\n? 2\n",
        "<p>この問題は <strong>インタラクティブ</strong> な問題です。</p>",
        &format!("배 인터랙티브\n{BOJ_REST}"),
    ] {
        sandbox.paste("add", page).exits(2).says("is interactive").says("new p --helper interact");
    }
    sandbox.paste("add", "This is an interactive problem.\n---\n5\n").exits(0);
}

#[test]
fn an_outputs_heading_may_name_its_input() {
    for (input, output) in [
        ("入力例 1", "入力例 1 に対する出力例"),
        ("Sample Input 1", "Output for the Sample Input 1"),
    ] {
        let html = format!("<h3>{input}</h3><pre>1</pre><h3>{output}</h3><pre>2</pre>");
        for page in [html, format!("{input}\n1\n{output}\n2\n")] {
            assert_eq!(first_sample("p", &page), ["1\n", "2\n"]);
        }
    }
}

#[test]
fn files_that_a_folder_leaves_behind_are_named() {
    let sandbox = started("p");
    for file in ["1.in", "1.out", "testcase_1.txt"] {
        sandbox.write(&format!("theirs/{file}"), "1\n");
    }
    sandbox.run("add --from theirs").exits(0).says("left out 1 file").says(": testcase_1.txt");
}
