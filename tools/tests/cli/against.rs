//! `--against`: which files it takes, and when it remembers one.

use crate::sandbox::{ECHO, Sandbox};

const NOTE: &str = "testcases/p/.against";
const SAME_IN_OTHER_WORDS: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

fn problem() -> Sandbox {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.spec("p", "n: 1..=100");
    sandbox
}

#[test]
fn the_solution_is_never_its_own_reference() {
    let sandbox = problem();
    sandbox.write("copy.rs", format!("// from a blog\r\n  {ECHO}"));
    for file in ["problems/src/bin/p.rs", "copy.rs"] {
        sandbox
            .run(&format!("stress p --against {file}"))
            .exits(2)
            .says("same code as the solution");
    }
    assert!(!sandbox.has(NOTE));
    sandbox.case("p", "1", "1", "1");
    sandbox.helper("p", "brute", ECHO);
    sandbox.run("copy p --print").exits(0).says("same code").says("answers were not compared");
}

#[test]
fn a_file_that_has_not_passed_the_sample_is_not_remembered() {
    let sandbox = problem();
    sandbox.case("p", "sample-1", "1", "1");
    sandbox.write("broken.rs", "fn main() { panic!() }");
    sandbox.run("stress p --against broken.rs --rounds 5").exits(2).says("broken.rs failed");
    sandbox.write(
        "part.rs",
        SAME_IN_OTHER_WORDS.replace("unwrap())", "ok().filter(|n| n.trim() != \"1\").unwrap())"),
    );
    sandbox.run("stress p --against part.rs --rounds 5").exits(0);
    assert!(!sandbox.has(NOTE));
}

#[test]
fn a_remembered_file_that_has_changed_must_pass_a_case_again() {
    let sandbox = problem();
    sandbox.write("blog.rs", SAME_IN_OTHER_WORDS);
    sandbox.run("stress p --against blog.rs --rounds 5").exits(0);
    sandbox.write("blog.rs", "fn main() { println!(\"another problem\") }");
    sandbox.paste("add p", "5").exits(2).says("blog.rs has changed");
    assert!(!sandbox.has("testcases/p/1.in"));

    sandbox.write("blog.rs", format!("{SAME_IN_OTHER_WORDS} // edited"));
    sandbox.case("p", "sample-1", "1", "1");
    sandbox.paste("add p", "5").exits(0);
    assert_eq!(sandbox.stored("p", "1"), ["5\n", "5\n"]);
}
