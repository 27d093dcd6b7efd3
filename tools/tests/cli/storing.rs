//! The store: all of the cases or none, never over a file, and never half a case.

use std::io::Write;

use crate::sandbox::{Background, ECHO, Sandbox, eventually};

#[test]
fn when_one_case_cannot_be_placed_those_before_it_are_taken_back() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.write("testcases/p/open.in", "1\n");
    sandbox.write("testcases/p/secret", "a file where the folder would go");
    for (name, number) in [("a", "1"), ("b", "2"), ("secret/c", "3")] {
        sandbox.write(&format!("theirs/{name}.in"), number);
        sandbox.write(&format!("theirs/{name}.out"), number);
    }
    sandbox.run("add p --from theirs").exits(2).says("cannot write testcases/p/secret/c");
    assert_eq!(sandbox.list("testcases/p"), ["open.in", "secret"]);
    assert_eq!(sandbox.read("testcases/p/open.in"), "1\n");
}

#[test]
fn a_case_is_not_stored_when_one_half_cannot_be_placed() {
    let sandbox = Sandbox::with("p", ECHO);
    for half in ["1.out", "1.in"] {
        sandbox.write(&format!("testcases/p/{half}/notes.md"), "mine");
        sandbox
            .paste("add p", "1\n---\n1\n")
            .exits(2)
            .says(&format!("cannot write testcases/p/{half}"));
        assert_eq!(sandbox.list("testcases/p"), [half]);
        std::fs::remove_dir_all(sandbox.root.join("testcases/p")).unwrap();
    }
}

#[test]
fn an_add_that_is_killed_while_it_places_files_leaves_only_whole_cases() {
    let sandbox = Sandbox::with("p", ECHO);
    for number in 0..1500 {
        for extension in ["in", "out"] {
            sandbox.write(&format!("theirs/{number}.{extension}"), number.to_string());
        }
    }
    let add = Background::start(&mut sandbox.command("add p --from theirs"));
    eventually(|| sandbox.has("testcases/p/0.in"));
    drop(add);
    for input in sandbox.list("testcases/p").iter().filter_map(|file| file.strip_suffix(".in")) {
        assert!(sandbox.has(&format!("testcases/p/{input}.out")), "{input}");
    }
    sandbox.run("test p").exits(0);
}

#[test]
fn the_lone_answer_of_a_killed_add_is_no_case_and_is_cleared() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    sandbox.write("testcases/p/2.out", "2");
    sandbox.write("testcases/p/.unfinished", "1\n2\n3\n");
    sandbox.run("test p").exits(0).says("1 passed");
    sandbox.paste("add p", "5\n---\n5").exits(0);
    assert_eq!(sandbox.list("testcases/p"), ["1.in", "1.out", "2.in", "2.out"]);
    assert_eq!(sandbox.stored("p", "2"), ["5\n", "5\n"]);
}

#[test]
fn two_answers_are_compared_as_the_problem_compares_them() {
    let sandbox = Sandbox::with("p", &format!("// judge: tolerance=1e-6\n{ECHO}"));
    sandbox.case("p", "sample-1", "1", "0.500000");
    sandbox.paste("add p", "1\n---\n0.5").exits(0).says("already stored");
    sandbox.paste("add p", "1\n---\n0.6").exits(2).says("another answer");
    let checker = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(i32::from(!output.starts_with("0.")))
    }"#;
    sandbox.helper("p", "check", checker);
    sandbox.paste("add p", "1\n---\n0.6").exits(0).says("already stored");
    sandbox.paste("add p", "1\n---\n7").exits(2).says("another answer");
}

#[test]
fn a_paste_outlives_the_cache() {
    let sandbox = Sandbox::with("p", ECHO);
    let mut add = Background::start(&mut sandbox.command("add p"));
    let mut stdin = add.child.stdin.take().unwrap();
    // More than a pipe holds, so once it is written, `add` is reading.
    stdin.write_all("1\n".repeat(1 << 19).as_bytes()).unwrap();
    let _ = std::fs::remove_dir_all(sandbox.root.join("target"));
    stdin.write_all(b"---\n1\n").unwrap();
    drop(stdin);
    add.wait_for("stored testcases/p/1");
}

#[test]
fn part_of_a_number_is_refused_and_a_file_that_is_not_json_gets_a_warning() {
    let sandbox = Sandbox::with("programmers_11047", "");
    sandbox.paste("add 1047", "1\n---\n1").exits(2).says("did you mean `programmers_11047`");
    sandbox.write("words", "1\ntwo words\n");
    let ran = sandbox.run("add 11047 --input words --output words").exits(0);
    ran.says("warning: words: line 2 of the input is not valid JSON");
    assert_eq!(sandbox.list("testcases/programmers_11047").len(), 2);
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_folder_of_cases_is_refused() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.write("theirs/1.out", "1");
    crate::sandbox::run(sandbox.program("mkfifo").arg("theirs/1.in"), "").exits(0);
    sandbox.run("add p --from theirs").exits(2).says("not a regular file");
}
