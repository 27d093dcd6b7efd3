//! An input from a spec that the runner could not read in full is doubtful.

use crate::sandbox::Sandbox;

const MARK: &str =
    "# Read from the statement by the runner. Check it, and then delete this line.\n";
const SPEC: &str = "# unread: N is not a multiple of 7.\nn: 1..=30\n";
const STRESS: &str = "stress p --seed 1 --rounds 100";

/// Prints its input, which must pass the test.
fn asserting(test: &str) -> String {
    format!(
        "fn main() {{
            let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            assert!({test});
            println!(\"{{n}}\");
        }}"
    )
}

fn problem(spec: &str, test: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", &asserting(test));
    sandbox.spec("p", format!("{MARK}{spec}"));
    sandbox.case("p", "sample-1", "3\n", "3\n");
    sandbox
}

#[test]
fn a_doubtful_find_is_not_saved_and_holds_the_text_back_until_the_first_line_is_deleted() {
    let sandbox = problem(SPEC, "n % 7 != 0");
    let unread = "unread: N is not a multiple of 7.";
    sandbox
        .run("copy p --to out.rs")
        .exits(2)
        .says("input   | ")
        .says(unread)
        .says("nothing was copied");
    sandbox.run(STRESS).exits(2).says("a possible counterexample").says("input   | ").says(unread);
    assert!(!sandbox.has("out.rs") && !sandbox.has("testcases/p/stress-1.in"));
    sandbox.run("copy p --to out.rs --force").exits(2);
    assert!(sandbox.read("out.rs").contains("fn main"));

    sandbox.spec("p", SPEC);
    sandbox.run("copy p --to out.rs").exits(1).says("nothing was copied");
    sandbox.run(STRESS).exits(1).says("saved as");
}

#[test]
fn a_validator_lifts_the_doubt() {
    let sandbox = problem(SPEC, "n % 7 != 0 && n < 20");
    sandbox.helper("p", "valid", &asserting("n % 7 != 0"));
    sandbox.run("copy p --to out.rs").exits(1).says("nothing was copied");
    sandbox.run(STRESS).exits(1).says("found a counterexample").says("saved as");
}

#[test]
fn a_generator_may_break_it_and_its_finds_still_count() {
    let sandbox = problem(SPEC, "n != 99");
    sandbox.helper("p", "gen", "fn main() { println!(\"40\") }");
    sandbox.run(STRESS).exits(0).says("warning: ").says("printed an input that breaks");

    sandbox.solution("p", &asserting("n == 3"));
    sandbox.run(STRESS).exits(1).never_says("doubtful").says("saved as");
    assert_eq!(sandbox.read("testcases/p/stress-1.in"), "40\n");
    sandbox.run("copy p --print").exits(1);
}

#[test]
fn spec_shows_every_hole() {
    problem("n: 1..=?\nm: ?..=7\n", "n > 0").run("spec p").exits(0).says("m: ?..=7");
}

#[test]
fn holes_and_samples_that_break_it_stop_nothing() {
    for (spec, remark) in [("n: 1..=?\n", "not finished"), ("n: 5..=9\n", "sample-1")] {
        let sandbox = problem(spec, "n > 0");
        sandbox.run("spec p").exits(0).says(remark);
        sandbox.run("copy p --to out.rs").exits(0).says("input.spec").says("`stress` shows more");
        assert!(sandbox.read("out.rs").contains("fn main"));
        sandbox.run(STRESS).exits(2).says(remark);
        assert!(!sandbox.has("problems/examples/p_gen.rs"));
        sandbox.helper("p", "gen", "fn main() { println!(\"40\") }");
        sandbox.run(STRESS).exits(0).says("only the generator is used");
    }
}

#[test]
fn stress_shows_each_hole_with_the_sentences_that_may_fill_it() {
    let spec = "n: 1..=?\n# limit: N is small.\ns: text(\"?#\", 1) # what?\nm: ?..=7\n";
    let ran = problem(spec, "n > 0").run(STRESS).exits(2).never_says("s: text");
    ran.says("line 2: n: 1..=?\n      N is small.\n  line 5: m: ?..=7");
}

#[test]
fn a_page_that_was_read_in_full_counts_at_once() {
    let sandbox = Sandbox::with("p", "fn main() { println!(\"14\") }");
    sandbox.paste("add p", crate::sandbox::project_file("docs/example.txt")).exits(0);
    assert!(!sandbox.read("testcases/p/input.spec").contains('#'));
    let squares = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let items = text.split_whitespace().skip(1).map(|item| item.parse::<i128>().unwrap());
        println!(\"{}\", items.map(|item| item * item).sum::<i128>() % 1_000_000_007) }";
    sandbox.brute("p", squares);
    assert_eq!(sandbox.run("copy p --print").exits(1).says("  WA  ").stdout, "");
    sandbox.run(STRESS).exits(1).says("saved as");
}
