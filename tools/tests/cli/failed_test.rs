//! Where an input holds many tests, a wrong answer shows the test that failed.

use crate::sandbox::Sandbox;

const SPEC: &str = "t: 1..=10\nrepeat t\n  n: 1..=5\n  a: [1..=9; n]\n";
const INPUT: &str = "3\n1\n4\n2\n7 8\n3\n1 2 3\n";

/// Prints the sum of each test. It runs `start` before each.
fn sums(start: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
            let mut sum = 0;
            for _ in 0..numbers.next().unwrap() {{
                let n = numbers.next().unwrap();
                {start}
                sum += numbers.by_ref().take(n as usize).sum::<i32>();
                println!(\"{{sum}}\");
            }}
        }}"
    )
}

fn with(start: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", &sums(start));
    sandbox.spec("p", SPEC);
    sandbox.case("p", "1", INPUT, "4\n15\n6\n");
    sandbox
}

#[test]
fn the_test_is_shown_with_its_own_input() {
    let sandbox = with("sum = n / 3;");
    let ran = sandbox.run("test p").exits(1).says("line 3: expected 6, got 7");
    ran.says("test 3 of the 3").says("test    | 3\n              | 1 2 3\n").never_says("alone");
    sandbox.case("p", "1", format!("\u{FEFF}{}", INPUT.replace('\n', "\r\n")), "4\r\n15\r\n6");
    sandbox.run("test p --json").exits(1).gives("1", "WA", r"test: 3\n1 2 3");
}

#[test]
fn a_test_that_passes_alone_points_to_the_earlier_ones_once() {
    let sandbox = with("");
    sandbox.case("p", "2", "2\n1\n1\n1\n2\n", "1\n2\n");
    let ran = sandbox.run("test p").exits(1).says("test 2 of the 3").says("test 2 of the 2");
    assert_eq!(ran.stdout.matches("left over from an earlier test").count(), 1, "{}", ran.stdout);
    sandbox.helper("p", "brute", &sums("sum = 0;"));
    sandbox
        .run("stress p --seed 1 --rounds 200")
        .exits(1)
        .says("test 2 of the 2")
        .says("left over");
}

#[test]
fn tests_may_end_at_a_closing_line() {
    let source = sums("if n == 0 { break; }").replace("0..numbers.next().unwrap()", "0..");
    let sandbox = Sandbox::with("p", &source);
    sandbox.spec("p", "repeat 1..=10\n  n: 1..=5\n  a: [1..=9; n]\n0\n");
    sandbox.case("p", "1", "1\n4\n2\n7 8\n0\n", "4\n15\n");
    sandbox.run("test p").exits(1).says("test 2 of the 2").says("left over");
}

#[test]
fn nothing_is_said_where_the_test_is_not_known() {
    let sandbox = with("sum = 0; if n == 1 { println!(\"4\"); }");
    let is_silent = || drop(sandbox.run("test p").exits(1).says("WA").never_says("this is test"));
    is_silent(); // line 2 is one too many of test 1
    sandbox.solution("p", &sums(""));
    sandbox.case("p", "1", INPUT, "4\n15\n6\n6\n");
    is_silent(); // the answer has more lines than there are tests
    sandbox.case("p", "1", INPUT, "4\n15\n6\n");
    for spec in [
        "t: 1..=2\nrepeat t\n  n: 1..=5\n  a: [1..=9; n]\n",
        "t: ?",
        "m: 1..=9\nrepeat 2 * m\n  [1..=9; 1..=3]\n",
    ] {
        sandbox.spec("p", spec);
        is_silent();
    }
}
