//! Promises and guesses beyond plain bounds. Every statement here was written for these tests.

use super::{read, read_call, statement};
use engine::basics::input_style::InputStyle;

/// The spec without its comments, and whether it had a guess among them.
fn lines(spec: &str) -> (String, bool) {
    let lines = spec.lines().filter(|line| !line.trim_start().starts_with('#'));
    (lines.flat_map(|line| [line, "\n"]).collect(), spec.contains("# guess: "))
}

fn guessed(spec: &str) -> (String, bool) {
    (spec.into(), true)
}

#[test]
fn a_problem_with_no_input_gets_a_spec_too() {
    assert_eq!(read("입력은 주어지지 않는다.", ""), "blank\n");
    let lines = statement("The input has up to 100 lines.");
    assert!(crate::page::statement::spec(&lines, &[""], InputStyle::Stdin, &[]).is_none());
}

#[test]
fn named_values_may_each_have_a_line() {
    let text = "P, Q, R이 한 줄에 하나씩 주어진다. (1 ≤ P ≤ 7, 0 ≤ Q, R ≤ 50) P는 3이 아니다.";
    let spec = "p: 1..=7\nwhere p != 3\nq: 0..=50\nr: 0..=50\n";
    assert_eq!(lines(&read(text, "2\n40\n0\n")), guessed(spec));
}

#[test]
fn a_subscript_tells_a_list_from_a_single_value_of_the_same_name() {
    let text = "The first line contains two integers $n$ and $w$ ($1≤n≤9$, $1≤w≤5$).
        Each of the next $n$ lines contains two integers $w_i$ and $c_i$ ($0≤w_i≤70$, $1≤c_i≤w$).";
    let spec = "n: 1..=9, w: 1..=5\nrepeat n\n  w_2: 0..=70, c: 1..=w\n";
    assert_eq!(read(text, "2 4\n3 1\n0 4\n"), spec);
}

#[test]
fn listed_capitals_are_characters_and_no_names() {
    let text = "첫째 줄에 문자열 S가 주어진다. S는 P와 Q로만 이루어져 있고, 길이는 30 이하이다.";
    assert_eq!(read(text, "PQQP\n"), "s: text(\"PQ\", 1..=30)\n");
}

#[test]
fn a_form_of_a_query_may_have_to_occur() {
    let blocks = "B:$Q$/$query_1$/…/$query_Q$\nB:$1$ $x$\nB:$2$\nL:$1≤Q,x≤9$";
    let spec = "q: 1..=9\nrepeat q\n  kind: 1, x: 1..=9\n  or kind: 2\nwhere count(kind, 2) >= 1\n";
    for query in ["query of the second kind", "query of type $2$", "type-$2$ query"] {
        let text = format!("{blocks}\nL:There is at least one {query}.");
        assert_eq!(read(&text, "2\n1 5\n2\n"), spec);
    }
}

#[test]
fn the_ends_of_a_list_and_the_rows_of_a_grid_have_their_own_promises() {
    let text = "B:$N$ $L$/$X_1$ … $X_N$\nL:$2≤N≤L≤90$\nL:$0=X_1<X_2<…<X_N=L$";
    let spec = "n: 2..=90, l: n..=90\nx: [0..=l; n]
where x[0] == 0\nwhere x[n - 1] == l\nwhere ascending(x)\nwhere distinct(x)\n";
    assert_eq!(read(text, "3 8\n0 5 8\n"), spec);

    let text = "B:$H$ $W$/$C_{1,1}$ … $C_{1,W}$/…/$C_{H,1}$ … $C_{H,W}$
        L:$1≤H,W,C_{i,j}≤9$
        L:$C_{i,j}≠C_{i,k}$";
    let spec = "h: 1..=9, w: 1..=9\nrepeat h\n  c: [1..=9; w]\n  where distinct(c)\n";
    assert_eq!(read(text, "2 2\n1 2\n2 1\n"), spec);
}

#[test]
fn a_cost_does_not_limit_the_ends_of_its_edge() {
    let text = "첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 40)
        다음 M개의 줄에 도로의 정보가 주어진다. 도로의 요금은 900 이하의 자연수이다.
        모든 마을은 서로 연결되어 있다.";
    let spec =
        "n: 2..=40, m: 2..=40\nrepeat m\n  a: 1..=n, b: 1..=n, c: 1..=900\nwhere connected(a, b)\n";
    assert_eq!(lines(&read(text, "3 2\n1 2 70\n3 2 5\n")), guessed(spec));
}

#[test]
fn the_samples_show_a_permutation_only_if_no_bound_is_given() {
    let text = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 50) 둘째 줄에 N개의 등수가 주어진다.";
    let spec = "n: 1..=50\na: [1..=n; n]\nwhere distinct(a)\n";
    assert_eq!(lines(&read(text, "5\n2 5 1 4 3\n")), guessed(spec));

    let bounded = format!("{text} 등수는 80 이하의 자연수이다.");
    assert_eq!(lines(&read(&bounded, "5\n2 5 1 4 3\n")).0, "n: 1..=50\na: [1..=80; n]\n");
}

#[test]
fn a_grid_may_have_one_start_and_at_least_one_wall() {
    let text =
        "B:$H$ $W$/$S_1$/…/$S_H$\nL:$1≤H,W≤9$\nL:$S_i$ is a string of length $W$ consisting of";
    let spec = "h: 1..=9, w: 1..=9\nrepeat h\n  s: text(\".#G\", w)\nwhere count(s, \"G\") == 1\n";
    let start = format!("{text} `.`, `#` and `G`.");
    assert_eq!(lines(&read(&start, "2 3\n.#G\n#..\n")), guessed(spec));

    let spec = "h: 1..=9, w: 1..=9\nrepeat h\n  s: text(\".#\", w)\nwhere count(s, \"#\") >= 1\n";
    let wall = format!("{text} `.` and `#`.\nL:There is at least one wall.");
    assert_eq!(lines(&read(&wall, "2 3\n.#.\n#..\n")), guessed(spec));
}

#[test]
fn the_words_for_the_values_of_a_row_are_their_names() {
    let text = "L:1 ≤ `shops`의 길이 = 가게의 개수 ≤ 20
        L:`shops`의 원소는 [`여는 시각`, `가격`] 형태입니다.
        L:0 ≤ `여는 시각` ≤ 23
        L:10 ≤ `가격` ≤ 900
        L:`가격`은 10의 배수입니다.";
    let spec = "shops: [(a: 0..=23, b: 10..=900, where b % 10 == 0); 1..=20]\n";
    assert_eq!(read_call(text, "shops", "[[9, 50], [0, 120]]\n"), spec);
}

#[test]
fn a_count_with_no_name_is_the_length_of_a_list() {
    let text = "L:1 ≤ `weights`의 원소 ≤ 60\nL:짐은 2개 이상 400개 이하입니다.";
    let spec = "weights: [1..=60; 2..=400]\n";
    assert_eq!(lines(&read_call(text, "weights", "[7, 1, 7]\n")), guessed(spec));
}

#[test]
fn a_count_of_letters_is_the_length_of_each_word() {
    let text = "L:`codes`는 최소 길이 2, 최대 길이 70인 배열입니다.
        L:모든 암호는 알파벳 대문자 4글자로 이루어져 있습니다.";
    let spec = "let width: 4\ncodes: [text(\"A-Z\", width); 2..=70]\n";
    assert_eq!(lines(&read_call(text, "codes", "[\"WXYZ\", \"ABCD\"]\n")).0, spec);
}

#[test]
fn rows_that_grow_by_one_are_a_triangle() {
    let text = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 30) 둘째 줄부터 N개의 줄에 탑이 주어진다.
        각 수는 0 이상 99 이하의 정수이다.";
    let spec = "n: 1..=30\nrepeat n\n  a: [0..=99; index]\n";
    assert_eq!(lines(&read(text, "4\n5\n6 0\n9 9 2\n1 7 3 8\n")), guessed(spec));
}

#[test]
fn a_story_that_gives_two_lists_one_length_is_quoted() {
    let text = "S:길이가 같은 두 줄이 있습니다.\nL:1 ≤ `p`의 길이, `q`의 길이 ≤ 9\nL:1 ≤ `p`의 원소, `q`의 원소 ≤ 5";
    let spec = "p: [1..=5; 1..=9]\nq: [1..=5; 1..=9]\n# unread: 길이가 같은 두 줄이 있습니다.\n";
    assert_eq!(read_call(text, "p q", "[1, 2]\n[5, 5]\n"), spec);
}

#[test]
fn a_word_about_digits_or_a_long_answer_leaves_an_integer_as_it_is() {
    let line = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 500)";
    for sentence in [
        "N의 자릿수의 합은 50 이하이다.",
        "N은 세 자릿수이다.",
        "수의 길이는 100을 넘지 않는다.",
        "The answer is less than $10^{100}$.",
        "$2^N≤10^{100}$",
    ] {
        let quoted = sentence.replace('$', "");
        let spec = read(&format!("{line}\n{sentence}"), "123\n");
        assert_eq!(spec, format!("n: 1..=500\n# unread: {quoted}\n"));
    }
    let count = read("첫째 줄에 자릿수 N(1 ≤ N ≤ 100)이 주어진다.", "3\n");
    assert_eq!(lines(&count).0, "n: 1..=100\n");
}

#[test]
fn capitals_with_bounds_are_names_whatever_the_samples_hold() {
    let text = "The first line contains three integers $A$, $B$, $C$ ($1≤A,B,C≤100$).
        The second line contains a string $S$ ($1≤|S|≤10$) of uppercase letters.";
    let spec = "a: 1..=100, b: 1..=100, c: 1..=100\ns: text(\"A-Z\", 1..=10)\n";
    assert_eq!(read(text, "1 2 3\nAB\n"), spec);
}

#[test]
fn one_text_of_zeros_and_ones_takes_no_digits_from_another() {
    let text = "첫째 줄에 문자열 S, 둘째 줄에 문자열 T가 주어진다. S와 T의 길이는 20 이하이다.
        S는 숫자로 이루어져 있다. T는 소문자와 숫자로 이루어져 있다.";
    let spec = "s: text(\"0-9\", 1..=20)\nt: text(\"a-z0-9\", 1..=20)\n";
    assert_eq!(read(text, "101000100101101\nabc\n"), spec);
}
