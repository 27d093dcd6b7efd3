//! Which files are cases, and how they are read.

use crate::sandbox::{ECHO, Sandbox};

/// Prints its input escaped, so that any byte it should not have got shows.
const ESCAPE: &str =
    r#"fn main() { println!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;

/// The same text, as different programs would save it.
pub fn ways_to_save(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into(),
        text.replacen('\n', "\r\n", 1).into(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_way_of_saving_reads_as_the_clean_file() {
    let sandbox = Sandbox::with("p", ESCAPE);
    let files = ways_to_save("1 가\n2\n").into_iter().zip(ways_to_save("\"1 가\\n2\\n\"\n"));
    for (number, (input, answer)) in files.enumerate() {
        sandbox.case("p", &number.to_string(), input, answer);
    }
    sandbox.run("test p").exits(0).says("7 passed").never_says("zero-width");
    assert_eq!(sandbox.read("testcases/p/4.in"), "1 가\r2\r", "the file itself is left alone");
    assert_eq!(sandbox.run("run p 1").exits(0).stdout, "\"1 가\\n2\\n\"\n");
}

#[test]
fn a_browsers_odd_spaces_pass_with_a_note() {
    let sandbox = Sandbox::with("p", ESCAPE);
    sandbox.case("p", "1", "1\u{A0}2\u{200B}\n", "\"1\u{A0}2\\n\"\n");
    sandbox.run("test p").exits(0).says("no-break or zero-width spaces in testcases/p/1.in");
}

#[test]
fn cp949_is_named() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "동전", b"\xB5\xBF\xC0\xFC\n");
    sandbox.run("test p --json").exits(2).gives("1", "UNJUDGED", "CP949").says("1.out");
    sandbox.write("problems/src/bin/p.rs", b"// \xB5\xBF\xC0\xFC\nfn main() {}");
    sandbox.run("test p --json").exits(2).gives("null", "UNJUDGED", "CP949");
}

#[test]
fn half_a_case_or_a_misnamed_one_is_never_a_pass() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "good", "1", "1");
    sandbox.case("p", "twice", "1", "1");
    for file in ["1.in", "2.out", "3.in.txt", "input4.txt", "twice.ans", "in/5.txt"] {
        sandbox.write(&format!("testcases/p/{file}"), "1");
    }
    (sandbox.run("test p --json").exits(2).gives("good", "AC", ""))
        .gives("1", "UNJUDGED", "testcases/p/1.in has no expected output")
        .gives("2", "UNJUDGED", "testcases/p/2.out has no input")
        .gives("3.in.txt", "UNJUDGED", "not named like a case")
        .gives("input4.txt", "UNJUDGED", "add --from")
        .gives("in/5.txt", "UNJUDGED", "a free name")
        .gives("twice", "UNJUDGED", "keep one");
}

#[test]
fn cases_run_in_natural_order_and_clutter_is_ignored() {
    let sandbox = Sandbox::with("p", ECHO);
    for name in ["10", "2", "1", "secret/01", "큰 입력"] {
        sandbox.case("p", name, "1", "1");
    }
    let clutter =
        [".DS_Store", "._1.in", "README.md", "01.desc", "1.in~", "1.in.bak", "#1.in#", "notes.txt"];
    for file in clutter.into_iter().chain(["3.IN", "3.Ans"]) {
        sandbox.write(&format!("testcases/p/{file}"), "1");
    }
    let ran = sandbox.run("test p --json").exits(0);
    assert_eq!(ran.column("case"), ["1", "2", "3", "10", "secret/01", "큰 입력"]);
    assert_eq!(sandbox.run("test p secret/01 2 --json").column("case"), ["2", "secret/01"]);
    sandbox.run("test p secret/1").exits(2).says("did you mean `secret/01`");
}

#[test]
fn one_problems_trouble_does_not_stop_the_others() {
    let sandbox = Sandbox::with("a_no_cases", ECHO);
    sandbox.solution("c_bad_settings", &format!("// judge: time=fast\n{ECHO}"));
    sandbox.solution("d_broken", "fn main() { oops }");
    sandbox.solution("e_good", ECHO);
    for id in ["b_no_solution", "c_bad_settings", "d_broken", "e_good"] {
        sandbox.case(id, "1", "1", "1");
    }
    let ran = sandbox.run("test-all --json").exits(2);
    assert_eq!(ran.column("verdict"), ["UNJUDGED", "UNJUDGED", "UNJUDGED", "CE", "AC"]);
    assert_eq!(ran.column("case"), ["null", "null", "null", "null", "1"]);
    assert_eq!(ran.column("time_ms")[..4], ["null"; 4]);
    sandbox.run("test-all").exits(2).says("1 passed, 1 failed, 3 unjudged");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_reported() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    std::os::unix::fs::symlink(".", sandbox.root.join("testcases/p/again")).unwrap();
    sandbox.run("test p").exits(2).says("remove the link that loops");
}
