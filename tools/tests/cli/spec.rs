//! `spec`: it drafts a spec, checks cases against one, and makes inputs from one.

use crate::new::function_problem;
use crate::sandbox::{ECHO, Sandbox};

const PATH: &str = "testcases/p/input.spec";
const LIST: &str = "n: 1..=1000\na: [-50..=50; n]\n";

fn with_spec(spec: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.spec("p", spec);
    sandbox
}

/// The items of an input, once it has shown that the input fits `LIST`.
fn items_of(input: &str) -> Vec<i32> {
    let (count, items) = input.strip_suffix('\n').unwrap().split_once('\n').unwrap();
    let items: Vec<i32> = items.split(' ').map(|item| item.parse().unwrap()).collect();
    assert_eq!(count, items.len().to_string());
    assert!(items.len() <= 1000 && items.iter().all(|item| item.abs() <= 50), "{input}");
    items
}

#[test]
fn a_mistake_is_shown_with_its_line_and_marked() {
    let ran = with_spec("# 개수\n개수: 1..=9\n값: [1..=9; 갯수]\n").run("spec p").exits(2);
    let marked = ran.says(&format!("{PATH}:3:12: ")).says("3 | 값: [1..=9; 갯수]\n");
    assert_eq!(marked.says("  |             ^^^^\n").says("= help: ").stdout, "");
}

#[test]
fn each_mistake_has_its_place_and_remedy() {
    for (spec, place, remedy) in [
        ("count: 1..=9\na: [1..=9; cuont]", "2:12", "`count`"),
        ("n: 1..=9\na: [1..=9; n", "2:13", "`]`"),
        ("n: 1..=9\nrepeat n\nx: 1..=9", "2:1", "indent"),
        ("n: 1..=9\nm: 1..=2n", "2:8", "`2 * n`"),
        ("s: text(\"a-z, 5)", "1:9", "end the text"),
        ("a: [1..=9; 3]\nwhere distnct(a)", "2:7", "`distinct`"),
    ] {
        with_spec(spec).run("spec p").exits(2).says(&format!("{PATH}:{place}: ")).says(remedy);
    }
}

#[test]
fn what_is_pasted_from_a_statement_is_told_what_to_write() {
    for (spec, place, remedy) in [
        ("1 ≤ N ≤ 100", "1:3", "`n: 1..=100`"),
        ("n: 1..=2 × 10^5", "1:10", "write `*`"),
        ("n: 1..=1,000,000", "1:8", "write `1_000_000`"),
        ("n: −5..=5", "1:4", "write `-`"),
        ("n: 1..=10⁵", "1:10", "`10^5`"),
    ] {
        with_spec(spec).run("spec p").exits(2).says(&format!("{PATH}:{place}: ")).says(remedy);
    }
}

#[test]
fn a_spec_from_any_editor_means_the_same() {
    let plain = "# 시험\nt: 2..=5\nrepeat t\n  n: 1..=9\n  repeat n\n    x: 1..=99\n";
    let windows = format!("\u{FEFF}{}", plain.replace('\n', "\r\n"));
    let made = |spec: Vec<u8>| with_spec(spec).run("spec p --seed 3").exits(0).stdout;
    let expected = made(plain.into());
    assert!(expected.lines().count() >= 5, "{expected}");
    for spec in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        plain.replace("  ", "\t").into_bytes(),
    ] {
        assert_eq!(made(spec), expected);
    }
}

#[test]
fn a_file_that_is_no_spec_is_refused() {
    for content in [&b""[..], b"\xFF\x00\x1B[2J\x80", LIST.repeat(2000).as_bytes()] {
        with_spec(content).run("spec p").exits(2).says(PATH).never_says("\x1B");
    }
}

#[test]
fn a_spec_that_no_input_fits_is_refused_at_its_condition() {
    for (spec, condition) in [
        ("n: 9..=1", "9..=1"),
        ("a: 1..=5, b: 1..=5\nwhere a + b > 10", "a + b > 10"),
        ("a: [1..=3; 4]\nwhere distinct(a)", "distinct(a)"),
    ] {
        let sandbox = with_spec(spec);
        for words in ["spec p", "spec p --seed 1", "spec p --largest", "stress p --rounds 1"] {
            sandbox.run(words).exits(2).says(PATH).says(condition);
        }
    }
}

#[test]
fn a_condition_that_is_never_hit_ends_in_a_refusal() {
    let ran = with_spec("a: 1..=1e9\nwhere a * a % 4 == 3").run("spec p").exits(2);
    ran.says(PATH).says("no input was found").says("a * a % 4 == 3").says("write a generator");
}

#[test]
fn a_draft_has_the_layout_and_is_not_used_until_it_has_its_bounds() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.run("spec p").exits(2).says("no cases to draft");
    sandbox.run("spec p --seed 1").exits(2).says(&format!("there is no {PATH}"));
    for (name, input) in [("sample-1", "3\n10 40 25\n"), ("sample-2", "5\n7 9 31 8 8\n")] {
        sandbox.case("p", name, input, input);
    }
    sandbox.run("spec p").exits(0).says(&format!("made {PATH} from 2 cases"));

    let draft = sandbox.read(PATH);
    let line = 1 + draft.lines().position(|line| line.contains("..=?")).unwrap();
    for words in ["spec p", "spec p --seed 1", "stress p"] {
        sandbox.run(words).exits(2).says(&format!("line {line}:")).says("not finished");
    }
    sandbox.run("copy p --print").exits(0).says("only the stored cases").says("not finished");
    sandbox.run("test p").exits(0).never_says("spec");
    assert_eq!(sandbox.read(PATH), draft);

    sandbox.spec("p", draft.replace("?..=", "1..=").replace("..=?", "..=50"));
    sandbox.run("spec p").exits(0).says("2 of 2 cases fit");
    assert_eq!(items_of(&sandbox.run("spec p --largest").exits(0).stdout).len(), 50);
}

#[test]
fn a_draft_for_programmers_has_the_names_of_the_parameters() {
    let solution = "fn solution(prices: Vec<i32>, budget: i32) -> i32 { prices[0] + budget }";
    let sandbox = function_problem(solution, 2);
    sandbox.case("programmers_1", "sample-1", "[4, 8, 6]\n20\n", "24");
    sandbox.run("spec 1").exits(0).says("prices: [?..=?; ").says("budget: ?..=?");
}

#[test]
fn a_case_that_breaks_the_spec_is_named_with_its_line_value_and_rule() {
    let sandbox = with_spec(LIST);
    sandbox.run("spec p").exits(0).says("there are no cases to check");
    sandbox.case("p", "fits", "\u{FEFF}2 \r\n-50 50\r\n\r\n", "");
    sandbox.run("spec p").exits(0).says("1 of 1 case fit").says("example");
    sandbox.case("p", "high", "2\n7 51\n", "");
    sandbox.case("p", "long", "1\n7\n8\n", "");
    sandbox.case("p", "short", "3\n7 8\n", "");
    let ran = sandbox.run("spec p").exits(2).says("1 of 4 cases fit").never_says("fits.in");
    let ran = ran.says("testcases/p/long.in, line 3").says("testcases/p/short.in, line 2");
    ran.says("testcases/p/high.in, line 2").says("51").says("-50..=50");
}

#[test]
fn a_seed_prints_one_input_and_nothing_else() {
    let sandbox = with_spec(LIST);
    let made = |options: &str| {
        let ran = sandbox.run(&format!("spec p {options}")).exits(0);
        assert_eq!(ran.stderr, "");
        items_of(&ran.stdout)
    };
    assert_eq!(made("--seed 1"), made("--seed 1"));
    assert_ne!(made("--seed 1"), made("--seed 2"));
    assert_eq!(made("--seed 1 --largest").len(), 1000);
    assert_ne!(made("--seed 1 --largest"), made("--seed 2 --largest"));
}

#[test]
fn the_largest_input_keeps_to_a_total_limit() {
    let sandbox = with_spec("t: 1..=100\nrepeat t\n  n: 1..=500\n  a: [7; n]\nwhere sum(n) <= 600");
    let input = sandbox.run("spec p --largest").exits(0).stdout;
    let total = input.lines().skip(2).step_by(2).flat_map(str::split_whitespace).count();
    assert!((500..=600).contains(&total), "{total}");
}

#[test]
fn limits_that_multiply_stop_at_five_million_values() {
    let sandbox = with_spec("n: 1..=1e4\nrepeat n\n  row: text(\"a\", n)\n");
    let letters = sandbox.run("spec p --largest").exits(0).stdout.matches('a').count();
    assert!((4_000_000..=5_000_000).contains(&letters), "{letters}");
}
