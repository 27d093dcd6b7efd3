//! What is read of a page beside its samples.

use std::time::Duration;

use super::*;

const SAMPLE: &str = "예제 입력 1\n1\n예제 출력 1\n2\n";
const HTML_SAMPLE: &str = "<h2>예제 입력 1</h2><pre>1</pre><h2>예제 출력 1</h2><pre>2</pre>";
const BOJ_LIMITS: &str = "시간 제한\t메모리 제한\t제출\n2 초\t128 MB\t7";

fn stated(text: &str) -> Stated {
    parse(text.as_bytes(), &Expected::Text).unwrap().stated
}

fn of_table(text: &str) -> Stated {
    parse(text.as_bytes(), &Expected::Arguments(None)).unwrap().stated
}

#[test]
fn a_title_is_read_only_where_its_place_is_certain() {
    let atcoder = "Time Limit: 2 sec / Memory Limit: 1024 MB";
    for (above, limits, title) in [
        ("질문 게시판\n사과 나누기 성공스페셜 저지다국어\n한국어", BOJ_LIMITS, Some("사과 나누기")),
        ("7번 - 사과\n", BOJ_LIMITS, Some("사과")),
        ("대성공 실패", BOJ_LIMITS, None),
        ("", BOJ_LIMITS, None),
        ("Ex - Pears - Hard Editorial\n /", atcoder, Some("Pears - Hard")),
        ("Submit", atcoder, None),
        ("B2. Mr. Plum", "time limit per test1 second", Some("Mr. Plum")),
        ("B. \u{1B}[2J", "time limit per test1 second", None),
    ] {
        let page = format!("{above}\n{limits}\n{SAMPLE}");
        assert_eq!(stated(&page).title.as_deref(), title, "{page}");
    }
    let lesson = |above| of_table(&format!("{above}\n문제 설명\nn\tresult\n1\t2\n")).title;
    assert_eq!(lesson("코딩테스트 연습\n귤 세기\n도움말\n컴파일 옵션").unwrap(), "귤 세기");
    assert_eq!(lesson("귤 세기\nsublimevimemacs\nJavaScript"), None);
}

#[test]
fn html_states_the_title_and_the_limits() {
    let boj = "<h1><span id=problem_title>A&amp;B 대성공</span> <span>성공</span></h1><table>\
        <tr><th>시간 제한<th>메모리 제한<tr><td>2 초 <td>128 MB</table>";
    let atcoder = "<span class=h2>\n A - Figs\n <a>Editorial</a></span><hr>\
        <p>\n Time Limit: 2 sec / Memory Limit: 128 MiB</p>";
    let codeforces = "<div class=title>A. Figs</div><div><div>time limit per test</div>2 seconds\
        </div><div><div>memory limit per test</div>128 megabytes</div>";
    for (head, title) in [(boj, "A&B 대성공"), (atcoder, "Figs"), (codeforces, "Figs")] {
        let found = stated(&format!("{head}{HTML_SAMPLE}"));
        assert_eq!(found.title.as_deref(), Some(title));
        assert_eq!(
            (found.time, found.memory),
            (Some(Duration::from_secs(2)), Some(Bytes::mb(128)))
        );
    }
}

#[test]
fn a_tolerance_is_read_in_every_notation() {
    for (sentence, tolerance) in [
        ("절대/상대 오차는 10-9까지 허용한다.", Some(1e-9)),
        ("0.5를 더한다. 0.001 이하의 오차는 허용한다.", Some(1e-3)),
        ("The absolute or relative error may be $$$10^{-6}$$$.", Some(1e-6)),
        ("An absolute error of 1e-6 is fine.", Some(1e-6)),
        ("Keep the relative error below 10 \n−6\n .", Some(1e-6)),
        ("Keep the relative error below 10−1010−10.", Some(1e-10)),
        ("Keep the relative error below 5 \\times 10^{-7}.", Some(5e-7)),
        ("絶対誤差が 10⁻⁴ 以下なら正解です。", Some(1e-4)),
        ("소수점 아래 셋째 자리에서 0.01 단위로 반올림한다.", None),
        ("저울의 오차는 0.5이다.", None),
        ("절대 오차는 2까지 허용한다. 0.5도 있다.", None),
        ("상대 오차는 0.1%까지 허용한다.", None),
    ] {
        assert_eq!(stated(&format!("{sentence}\n{SAMPLE}")).tolerance, tolerance, "{sentence}");
    }
    let html = format!("<p>절대 오차는 10<sup>&minus;6</sup>까지 허용한다.</p>{HTML_SAMPLE}");
    assert_eq!(stated(&html).tolerance, Some(1e-6));
}

#[test]
fn data_states_nothing() {
    let data = "absolute error 0.5";
    let html = HTML_SAMPLE.replace(">1<", &format!(">{data}<"));
    for paste in [SAMPLE.replace("\n1\n", &format!("\n{data}\n")), html, format!("{data}\n---\n1")]
    {
        assert_eq!(stated(&paste).tolerance, None, "{paste}");
    }
    assert_eq!(of_table(&format!("s\tresult\n\"{data}\"\t1\n")).tolerance, None);
}

#[test]
fn the_parameters_are_the_headers_of_the_arguments() {
    for table in [
        "예제\twords\tk\tresult\t설명\n1\t[\"a\"]\t2\t3\t하나\n",
        "이름\t값\nwords\t[\"a\"]\nk\t2\nresult\t3\n",
        "<table><tr><th>words<th>k<th>return<tr><td>[\"a\"]<td>2<td>3</table>",
    ] {
        assert_eq!(of_table(table).parameters, ["words", "k"], "{table}");
    }
}

#[test]
fn a_readme_with_no_samples_has_a_title_and_a_statement() {
    let readme = "# [Gold II] 배 - 20 \n\n[문제 링크](https://www.acmicpc.net/problem/20) \n\n\
        ### 성능 요약\n\n메모리: 9 KB\n\n### 문제 설명\n\n<p>배를 센다.</p>\n\n\
        ### 입력 \n\n <p>N ≤ 10<sup>5</sup></p>\n\n### 출력 \n\n <p>절대 오차는 0.1까지 허용한다.</p>\n";
    let Paste { stated, statement, .. } = parse_without_samples(readme.as_bytes()).unwrap();
    assert_eq!((stated.title.unwrap(), stated.id.unwrap()), ("배".into(), "boj_20".into()));
    assert_eq!((stated.memory, stated.tolerance), (None, Some(0.1)));
    let passages: Vec<_> = statement.passages.iter().map(|it| (it.section, &*it.text)).collect();
    assert_eq!(passages, [(Section::Story, "배를 센다."), (Section::Input, "N ≤ 10^5")]);
}
