//! Every statement here was written for these tests.

mod promises;

use crate::page::paste::{Passage, Section, Statement};
use engine::basics::input_style::InputStyle;
use engine::basics::random::Random;
use engine::spec::Spec;

/// Each line is a passage. `S:` starts one of the story, `L:` a limit, and `B:` a block with `/` for line ends.
fn statement(text: &str) -> Statement {
    let passage = |line: &str| {
        let (section, text) = match line.trim().split_at_checked(2) {
            Some(("S:", text)) => (Section::Story, text.into()),
            Some(("L:", text)) => (Section::Limits, text.into()),
            Some(("B:", text)) => (Section::Input, text.replace('/', "\n")),
            _ => (Section::Input, line.trim().into()),
        };
        Passage { section, depth: 0, is_block: line.trim().starts_with("B:"), text }
    };
    Statement { passages: text.lines().map(passage).collect(), repairs: Vec::new() }
}

fn read(text: &str, input: &str) -> String {
    super::spec(&statement(text), &[input], InputStyle::Stdin, &[]).unwrap().tree.to_string()
}

fn read_call(text: &str, parameters: &str, input: &str) -> String {
    let parameters: Vec<String> = parameters.split(' ').map(String::from).collect();
    super::spec(&statement(text), &[input], InputStyle::Function, &parameters)
        .unwrap()
        .tree
        .to_string()
}

#[test]
fn korean_prose_gives_names_bounds_and_promises() {
    let text = "첫째 줄에 섬의 개수 N과 배편의 개수 M이 주어진다. N은 2보다 크거나 같고, 3만보다 작거나 같은 자연수이다.
        둘째 줄부터 M개의 줄에 두 정수 u, v와 요금 c가 주어진다. (1 ≤ u, v ≤ N, u ≠ v, 0 < c < 10^6)
        마지막 줄에 서로 다른 정수 P_1, P_2, …, P_N이 오름차순으로 주어진다.
        L:0 ≤ M ≤ N(N-1)/2
        L:|P_i| ≤ 500";
    let spec = "n: 2..=30_000, m: 0..=n * (n - 1) / 2
repeat m
  u: 1..=n, v: 1..=n, c: 1..=999_999
  where u != v
p: [-500..=500; n]
where distinct(p)
where ascending(p)
";
    assert_eq!(read(text, "3 2\n1 2 7\n3 2 9\n-4 0 5\n"), spec);
}

#[test]
fn english_prose_gives_tests_texts_and_totals() {
    let text = "The first line contains one integer $t$ ($1≤t≤10^4$) — the number of test cases.
        The first line of each test case contains two integers $n$ and $q$ ($1≤n≤2*10^5,0≤q<n$).
        The second line contains a string $s$ of length $n$, consisting of the letters `x` and `y`.
        Each of the next $q$ lines contains two integers $l$ and $r$ ($1≤l≤r≤n$).
        It is guaranteed that the sum of $n$ and the sum of $q$ over all test cases do not exceed $3*10^5$.";
    let spec = r#"t: 1..=10_000
repeat t
  n: 1..=200_000, q: 0..=n - 1
  s: text("xy", n)
  repeat q
    l: 1..=n, r: l..=n
where sum(n) <= 300_000
where sum(q) <= 300_000
"#;
    assert_eq!(read(text, "2\n3 1\nxyx\n1 3\n4 2\nyyyx\n2 2\n1 4\n"), spec);
}

#[test]
fn a_block_gives_the_layout_in_english_and_in_japanese() {
    let blocks = "B:$N$ $Q$/$u_1$ $v_1$/…/$u_{N-1}$ $v_{N-1}$/$query_1$/…/$query_Q$
        B:$1$ $x$
        B:$2$ $L$ $R$
        L:$1≤u_i<v_i≤N$
        L:$2≤N≤2.5*10^5$
        L:$1≤L≤R≤N$
        L:$x∈{0,1,5}$";
    let spec = "n: 2..=250_000, q: 1..=100
repeat n - 1
  u: 1..=n - 1, v: u + 1..=n
where tree(u, v)
repeat q
  1, x: 0 | 1 | 5
  or 2, l: 1..=n, r: l..=n
";
    for words in [
        "L:$Q$ is an integer between $1$ and $100$, inclusive.\nL:The given graph is a tree.",
        "L:$Q$ は $1$ 以上 $100$ 以下の整数\nL:与えられるグラフは木である",
    ] {
        assert_eq!(read(&format!("{blocks}\n{words}"), "3 2\n1 2\n1 3\n1 5\n2 2 3\n"), spec);
    }
}

#[test]
fn the_limits_of_a_function_give_lengths_groups_and_alphabets() {
    let text = "L:2 ≤ `teamNames`의 길이 ≤ 50
        L:`teamNames`의 원소는 길이가 1 이상 8 이하이고, 알파벳 대문자 'A', 'B', 'C'로만 이루어져 있습니다.
        L:`games`의 길이는 1000 미만의 자연수입니다.
        L:`games`의 원소는 [x, y] 형태입니다.
        L:0 ≤ x < y < `teamNames`의 길이";
    let spec = r#"team_names: [text("ABC", 1..=8); 2..=50]
games: [(x: 0..=len(team_names) - 2, y: x + 1..=len(team_names) - 1); 1..=999]
"#;
    let input = "[\"AB\", \"C\", \"CCA\"]\n[[0, 2], [1, 2]]\n";
    assert_eq!(read_call(text, "teamNames games", input), spec);
}

#[test]
fn a_count_of_characters_and_the_forms_of_a_query_are_read_from_prose() {
    let text = "The first line contains a string $s$ ($1≤|s|≤9$) consisting of `.` and `@`. $s$ contains exactly one `@`.
        The second line contains an integer $q$ ($1≤q≤5$). Each of the next $q$ lines contains a query.
        If $t=1$, then the line also contains two integers $p$ and $x$ ($1≤p,x≤7$).
        If $t=2$, then the line also contains an integer $y$ ($0≤y≤3$).";
    let spec = r#"s: text(".@", 1..=9)
where count(s, "@") == 1
q: 1..=5
repeat q
  1, p: 1..=7, x: 1..=7
  or 2, y: 0..=3
"#;
    let read = read(text, ".@.\n3\n1 2 7\n2 0\n1 1 1\n");
    assert!(read.starts_with(spec), "{read}");
}

#[test]
fn what_is_not_read_is_a_hole_or_a_quoted_sentence() {
    let line = "The only line contains two integers $a$ and $b$ ($1≤a≤9$).";
    assert_eq!(
        read(line, "3 4\n"),
        "a: 1..=9, b: ?..=?\n# limit: The only line contains two integers a and b (1≤a≤9).\n"
    );
    let line = "The only line contains two integers $a$ and $b$ ($1≤a,b≤9$).";
    for sentence in [
        "It is guaranteed that the answer exists.",
        "$a$ and $b$ are coprime.",
        "L:$b$ is a power of two.",
        "L:If $a=1$, then $b=1$.",
        "S:It is guaranteed that the king can reach the castle.",
        // The sample breaks this one.
        "L:$5≤b$",
    ] {
        let quoted =
            sentence.trim_start_matches(['L', 'S']).trim_start_matches(':').replace('$', "");
        let spec = read(&format!("{line}\n{sentence}"), "3 4\n");
        assert_eq!(spec, format!("a: 1..=9, b: 1..=9\n# unread: {quoted}\n"));
    }
}

#[test]
fn a_closing_line_ends_the_pairs() {
    let text =
        "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9) 둘째 줄부터 각 줄에 a와 b가 주어진다. (1 ≤ a, b ≤ N)";
    let spec = read(text, "5\n1 2\n2 3\n4 1\n-1 -1\n");
    assert_eq!(
        spec,
        "n: 1..=9\nrepeat 1..=?\n  # limit: 첫째 줄에 N이 주어진다.\n  a: 1..=n, b: 1..=n\n-1, -1\n"
    );
}

#[test]
fn a_guess_is_marked() {
    let text =
        "첫째 줄에 상자의 수 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 둘째 줄에 각 상자의 무게가 주어진다.
        다음 N개의 줄에 창고의 지도가 주어진다. '.'은 빈 칸이고, '#'은 벽이다.
        L:상자의 무게는 70 이하의 자연수이다.";
    let spec = read(text, "4 5\n70 3 9 9\n..#..\n#....\n.....\n...#.\n");
    for expected in [
        "a: [1..=70; n]\nrepeat n\n  s: text(\".#\", m)\n",
        "# guess: `s` has m characters, as in the samples\n",
        "# guess: this is about `s`: '.'은 빈 칸이고, '#'은 벽이다.\n",
        "# guess: this is about `a`: 상자의 무게는 70 이하의 자연수이다.\n",
    ] {
        assert!(spec.contains(expected), "{spec}");
    }
}

#[test]
fn any_statement_gives_nothing_or_a_spec_that_its_sample_fits() {
    #[rustfmt::skip]
    let pieces = [
        "N", "M", "$a_i$", "$A_{i,j}$", "S", "i", "$a_1,…,a_N$", "1", "0", "10^18", "2.5", "99999999999999999999999999999999999999",
        "≤", "≤", "<", "≠", "=", "∈", "∑", "+", "-", "*", "/", "^", "|", "(", ")", "{", "}", "[", "]", ",", "…", "~", "'", "`", "$", "\"x\"", "#",
        " ", " ", ". ", "\n", "\nL:", "\nS:", "\nB:", "첫째 줄에 ", "개의 줄에 ", "이 주어진다", "의 길이는 ", "의 원소", " 이하", " 이상 ", "부터 ", "까지 ",
        "서로 다른 ", "합은 ", "의 배수", "소문자", "로 이루어진 ", " lines ", " each test case ", " contains ", " sum of ", " or ", " tree ", " string ", "以下",
    ];
    let inputs = ["3\n", "3 2\n1 2 3\n", "2\n1 2\n2 1\n", "2 3\nabc\n101\n", "2\n1.5 -2\n0 0\n"];
    let (mut random, mut specs) = (Random::new(19), 0);
    for round in 0..600 {
        let text = format!(
            "첫째 줄에 N, M이 주어진다. 다음 줄에 $a_i$와 S가 주어진다.\n{}",
            random.text(&pieces, 40)
        );
        let (style, input) = match round % 3 {
            0 => (InputStyle::Function, "3\n[[1, 2], [2, 3]]\n[\"ab\", \"c\"]\n"),
            _ => (InputStyle::Stdin, random.pick(&inputs)),
        };
        let parameters = ["N", "A", "S"].map(String::from);
        let Some(super::Reading { tree, .. }) =
            super::spec(&statement(&text), &[input], style, &parameters)
        else {
            continue;
        };
        let printed = engine::spec::syntax::Tree::parse(&tree.to_string());
        let fits = printed
            .and_then(|tree| Spec::from_tree(&tree, style))
            .is_ok_and(|spec| spec.check(input).is_ok());
        assert!(fits, "{text}\n{tree}");
        specs += 1;
    }
    assert!(specs > 400, "{specs}");
}
