//! Commands with no id, one case in full, and `test-all` on many problems.

use std::time::{Duration, SystemTime};

use crate::sandbox::{Background, ECHO, Sandbox};

/// The solutions were saved in this order, and each has one case that it passes.
fn saved_in_order(ids: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (age, id) in (1..).zip(ids.iter().rev()) {
        sandbox.solution(id, ECHO);
        sandbox.case(id, "1", "7", "7");
        let path = sandbox.root.join(format!("problems/src/bin/{id}.rs"));
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
    }
    sandbox
}

#[test]
fn with_no_id_the_solution_saved_last_is_named_and_taken() {
    Sandbox::new().run("test").exits(2).says("there are no solutions");
    let sandbox = saved_in_order(&["boj_3", "boj_1", "boj_2"]);
    sandbox.spec("boj_2", "n: 7..=7");
    for (words, input, stdout) in
        [("run", "5", "5"), ("spec --seed 1", "", "7\n"), ("copy --print", "", ECHO)]
    {
        let ran = sandbox.paste(words, input).exits(0);
        assert!(ran.stderr.starts_with("boj_2  (saved last)\n"), "{}", ran.stderr);
        assert_eq!(ran.stdout, stdout);
    }
    sandbox.paste("add", "8\n---\n8").exits(0).says("testcases/boj_2/2");
    assert_eq!(sandbox.run("test --json").exits(0).column("problem"), ["boj_2"; 2]);
    sandbox.run("stress --rounds 1").exits(0).says("boj_2  inconclusive");
    sandbox.run("test boj").exits(2).says("(boj_2, boj_1, boj_3)");
}

#[test]
fn a_watch_with_no_id_follows_whichever_is_saved() {
    let sandbox = saved_in_order(&["first", "second"]);
    let mut watch = Background::start(&mut sandbox.command("test --watch"));
    watch.wait_for("second  1/1");
    sandbox.solution("first", "fn main() {}");
    watch.wait_for("first  0/1");
}

#[test]
fn matching_ignores_underscores_and_letter_case() {
    let sandbox = saved_in_order(&["atcoder_abc299_a", "atcoder_abc300_a", "boj_1000"]);
    for typed in [
        "300a",
        "ABC300A",
        "atcoderabc_300a",
        "problems/src/bin/atcoder_abc300_a.rs",
        "https://atcoder.jp/contests/abc300/tasks/abc300_a",
    ] {
        sandbox.run(&format!("spec {typed} --seed 1")).says("testcases/atcoder_abc300_a/");
    }
    sandbox.paste("add boj100", "1\n---\n1").exits(2).says("did you mean `boj_1000`");
}

#[test]
fn one_case_is_shown_in_full_whether_it_passes_or_not() {
    let source =
        "fn main() { (1..=300).for_each(|step| eprintln!(\"step {step}\")); print!(\"1 2\") }";
    let sandbox = Sandbox::with("p", source);
    let input: String = (1..=30).map(|line| format!("line {line} {}\n", "x".repeat(200))).collect();
    sandbox.case("p", "right", &input, "1 2");
    sandbox.run("test p").exits(0).never_says("step").says("to see that: cargo judge test p right");
    let ran = sandbox.run("test p right").exits(0).says("| step 1\n").says("| step 300\n");
    ran.says(&format!("| line 30 {}\n", "x".repeat(200))).says("printed | 1 2");

    sandbox.case("p", "wrong", "", "2 1");
    sandbox.run("test p").exits(1).never_says("step 1\n").never_says("checker").says("in full: ");
    sandbox.run("test p wrong").exits(1).says("| step 1\n").says("new p --helper check");
    sandbox.run("test p wrong --json").exits(1).never_says("step 1\\n");
    sandbox.helper("p", "check", "fn main() { eprintln!(\"ok, cost 3\") }");
    sandbox.run("test p wrong").exits(0).says("message | ok, cost 3");
}

#[test]
fn of_endless_standard_error_both_ends_are_shown() {
    let source = "fn main() { eprintln!(\"first\\n{}last\", \"noise\\n\".repeat(1 << 20)) }";
    let sandbox = Sandbox::with("p", source);
    sandbox.case("p", "1", "", "");
    let ran = sandbox.run("test p 1").exits(0).says("| first").says("| last").says("at most 1 MB");
    assert!(ran.stdout.matches("noise").count() < 200_000);
}

#[test]
fn test_all_shows_titles_takes_a_filter_and_ends_with_what_failed() {
    let sandbox = saved_in_order(&["boj_1", "boj_2", "boj_3"]);
    sandbox.solution("boj_1", &format!("//! 동전 Game: <https://boj.kr/1>\n{ECHO}"));
    sandbox.case("boj_2", "2", "1", "2");
    sandbox.write("testcases/boj_3/2.out", "");
    sandbox.run("new boj_4").exits(0);
    let ran =
        sandbox.run("test-all").exits(2).says(" MB  동전 Game\n").says("\nboj_4  not started\n");
    let ending = "3 passed, 1 failed, 1 unjudged; 1 problem not started\n\
        failed: boj_2\nnot judged: boj_3\nnext: cargo judge test boj_2\n";
    assert!(ran.stdout.ends_with(ending), "{}", ran.stdout);
    for filter in ["동전", "동전 game", "BOJ1"] {
        let ran = sandbox.run(&format!("test-all {filter} --json")).exits(0);
        assert_eq!(ran.column("problem"), ["boj_1"]);
    }
    sandbox.run("test-all zzz").exits(2).says("no problem has `zzz`");
}
