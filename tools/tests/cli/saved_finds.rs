//! A case that `stress` saved with no answer gets one from a trusted brute force, and from no other.

use crate::sandbox::{ECHO, Sandbox};

const ANSWER: &str = "testcases/p/stress-1.out";

/// A program that prints this expression of its input `n`.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{
            let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            println!(\"{{}}\", {expression});
        }}"
    )
}

fn with_find() -> Sandbox {
    let sandbox = Sandbox::with("p", &printing("n + 2"));
    sandbox.case("p", "sample-1", "2\n", "4\n");
    sandbox.write("testcases/p/stress-1.in", "5\n");
    sandbox
}

#[test]
fn every_command_that_judges_asks_the_brute_force() {
    let sandbox = with_find();
    sandbox.spec("p", "n: 2..=2\n");
    for words in ["test p", "test-all", "copy p --print"] {
        sandbox.run(words).exits(0).says("stress-1 now ends cleanly").says("1 passed, 0 failed\n");
    }
    sandbox.run("test p stress-1").exits(2).says("new p --helper brute");
    sandbox.helper("p", "brute", &printing("n * 2"));
    for words in ["test p", "test-all", "copy p --print", "stress p --rounds 1"] {
        let ran = sandbox.run(words).exits(1).says("WA");
        ran.says(
            "stress-1.out; this answer comes from the brute force problems/examples/p_brute.rs",
        );
        assert_eq!(sandbox.read(ANSWER), "10\n");
        std::fs::remove_file(sandbox.root.join(ANSWER)).unwrap();
    }
    assert_eq!(sandbox.run("test p --json").column("verdict"), ["AC", "WA"]);
    sandbox.write(ANSWER, "7\n");
    sandbox.run("test p").exits(0).never_says("comes from");
}

#[test]
fn no_answer_comes_from_the_solution_or_from_a_brute_force_that_fails() {
    let sandbox = with_find();
    sandbox.helper("p", "brute", ECHO);
    sandbox.run("test p").exits(0).says("so it is not trusted");
    sandbox.helper("p", "brute", &printing("n + 2"));
    sandbox.run("test p").exits(0);
    sandbox.helper("p", "brute", &printing("n * 2"));
    sandbox.run("test p --source problems/examples/p_brute.rs").exits(0);
    sandbox.helper("p", "brute", &printing("n * 1_000_000_000 / 500_000_000"));
    sandbox.run("test p").exits(0).says("still has no answer").says("overflow");
    sandbox.run("test p").exits(0).never_says("still has no answer");
    assert!(!sandbox.has(ANSWER));

    sandbox.write("right.rs", printing("2 * n"));
    sandbox.write("testcases/p/.against", "right.rs\n");
    sandbox.write("testcases/p/mine.in", "6\n");
    sandbox.run("test p").says("this answer comes from the brute force right.rs");
    assert!(sandbox.has(ANSWER) && !sandbox.has("testcases/p/mine.out"));
}
