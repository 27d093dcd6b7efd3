//! `new ID --helper KIND`.

use crate::sandbox::{ECHO, Sandbox, outside, run};

const KINDS: [&str; 5] = ["brute", "gen", "check", "interact", "valid"];
const EVERY_TYPE: &str = "fn solution(n: i64, 이름: Vec<String>, grid: Vec<Vec<bool>>, part: f64) -> Vec<i64> { vec![n] }";

/// Makes the helper, and deletes its `todo!`, so that the template's example is in use.
fn start(sandbox: &Sandbox, kind: &str) {
    let path = format!("problems/examples/p_{kind}.rs");
    sandbox.run(&format!("new p --helper {kind}")).exits(0).says(&path);
    sandbox.run("test p").says("it still has its `todo!`");
    sandbox.write(&path, sandbox.read(&path).replace("todo!(", "// "));
}

#[test]
fn every_template_compiles_without_warnings_on_the_oldest_rust() {
    let Some(rustc) = outside("old_rustc") else { return };
    let sandbox = Sandbox::new();
    sandbox.run("new boj_1 programmers_2").exits(0);
    sandbox.solution("programmers_3", EVERY_TYPE);
    let shaped = ["brute", "gen", "valid"];
    let functions = ["programmers_2", "programmers_3"].map(|id| shaped.map(|kind| (id, kind)));
    for (id, kind) in KINDS.map(|kind| ("boj_1", kind)).into_iter().chain(functions.concat()) {
        sandbox.run(&format!("new {id} --helper {kind}")).exits(0);
        let mut check = sandbox.program(&rustc);
        check.args(["--edition=2021", "--emit=metadata", "-Dwarnings"]);
        run(check.arg(format!("problems/examples/{id}_{kind}.rs")), "").exits(0);
    }
}

#[test]
fn nothing_is_overwritten_and_no_problem_is_made() {
    let sandbox = Sandbox::with("boj_1000", ECHO);
    sandbox.run("new boj_100 --helper check").exits(2).says("there is no problem");
    sandbox.run("new 1000 --helper chek").exits(2).says(&KINDS.join(", "));
    sandbox.run("new 1000 1001 --helper check").exits(2).says("one id");
    sandbox.write("problems/examples/boj_1000_brute.py", "print(1)");
    sandbox
        .run("new 1000 --helper brute")
        .exits(2)
        .says("edit problems/examples/boj_1000_brute.py");
    sandbox.run("new --helper checker").exits(0).says("saved last");
    let begun = sandbox.read("problems/examples/boj_1000_check.rs") + "// mine\n";
    sandbox.helper("boj_1000", "check", &begun);
    sandbox.run("new 1000 --helper check").exits(2).says("exists already");
    assert_eq!(sandbox.read("problems/examples/boj_1000_check.rs"), begun);
    assert_eq!(sandbox.list("problems/examples"), ["boj_1000_brute.py", "boj_1000_check.rs"]);
}

#[test]
fn the_checker_takes_a_malformed_output_for_a_wrong_answer() {
    let prints_second_line =
        "fn main() { println!(\"{}\", std::io::stdin().lines().nth(1).unwrap().unwrap()); }";
    let sandbox = Sandbox::with("p", prints_second_line);
    let cases = [
        ("right", "5\n3\n", "AC", ""),
        ("large", "5\n6\n", "WA", "6 is not between 1 and 5"),
        ("word", "5\nx\n", "WA", "type i64"),
        ("empty", "5\n\n0\n", "WA", "got nothing"),
        ("long", "5\n3 3\n", "WA", "goes on"),
        ("bad-input", "x\n3\n", "UNJUDGED", "p_check.rs"),
    ];
    cases.iter().for_each(|(name, input, ..)| sandbox.case("p", name, input, "1\n"));
    start(&sandbox, "check");
    let ran = sandbox.run("test p --json");
    cases.iter().fold(ran, |ran, (name, _, verdict, words)| ran.gives(name, verdict, words));
}

#[test]
fn the_interactor_and_the_validator_work_once_their_todo_is_gone() {
    let counts_up = "fn main() { for guess in 1.. {
        println!(\"{guess}\");
        if !std::io::stdin().lines().next().is_some_and(|reply| reply.unwrap() == \"higher\") { return; }
    } }";
    let sandbox = Sandbox::with("p", counts_up);
    start(&sandbox, "interact");
    sandbox.run("test p").exits(2).says("is interactive").never_says("paste");
    sandbox.write("testcases/p/near.in", "7\n");
    sandbox.write("testcases/p/far.in", "8\n");
    sandbox.run("test p --json").gives("near", "AC", "").gives("far", "WA", "more than 7");
    start(&sandbox, "valid");
    sandbox.paste("add p", "2\n").says("rejects it: the input ends early");
}

#[test]
fn a_note_about_a_spec_gives_the_command_with_the_problems_own_id() {
    for spec in ["n: 1..=9\nwhere prime(n)", "a: 1..=1e9\nwhere a * a % 4 == 3"] {
        let sandbox = Sandbox::with("p", "fn main() {}");
        sandbox.spec("p", spec);
        sandbox.run("spec p").says("judge new p --helper gen`");
    }
}

#[test]
fn the_helpers_of_a_function_start_from_its_parameters() {
    let sandbox = Sandbox::with("programmers_1", EVERY_TYPE);
    sandbox.case("programmers_1", "sample-1", "2\n[\"a\"]\n[[true]]\n0.5\n", "[2]\n");
    for (kind, body) in [("gen", ""), ("brute", "vec![n.min(50)]"), ("valid", "n % 2 == 0")] {
        let path = format!("problems/examples/programmers_1_{kind}.rs");
        sandbox.run(&format!("new programmers_1 --helper {kind}")).exits(0);
        sandbox.write(&path, sandbox.read(&path).replace("todo!(", &format!("{body} // ")));
    }
    sandbox.run("stress --seed 1").exits(1).says("WA");
    let [input, answer] = sandbox.stored("programmers_1", "stress-1");
    let n: u32 = input.lines().next().unwrap().parse().unwrap();
    assert!(n > 50 && n.is_multiple_of(2) && input.lines().count() == 4, "{input}");
    assert_eq!(answer, "[50]\n");
}
