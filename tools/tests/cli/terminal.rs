//! What happens only on a terminal, which util-linux's `script` provides.

use std::io::Write;
use std::process::Command;

use crate::sandbox::{Background, ECHO, JUDGE, Sandbox, outside, run};

fn on_terminal(sandbox: &Sandbox, words: &str) -> Option<Command> {
    let mut command = sandbox.program(outside("script")?);
    command.args(["-qefc", &format!("\"$JUDGE\" {words}"), "/dev/null"]);
    command.env("JUDGE", JUDGE).env("TERM", "xterm").env("SHELL", "/bin/sh");
    Some(command)
}

fn type_in(session: &mut Background, keys: &str) {
    session.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
}

#[test]
fn colour_and_progress_show_on_a_terminal_only() {
    let sandbox =
        Sandbox::with("p", "fn main() { std::thread::sleep(std::time::Duration::from_secs(1)); }");
    sandbox.case("p", "1", "", "");
    let Some(mut test) = on_terminal(&sandbox, "test p") else { return };
    run(&mut test, "").exits(0).says("\x1B[32m1 passed").says("judging 0/1");
    run(test.env("NO_COLOR", "1"), "").exits(0).never_says("\x1B");
    sandbox.run("test p").exits(0).never_says("\x1B").never_says("judging");
}

#[test]
fn prompts_take_a_line_of_any_length_and_simple_edits() {
    let sandbox = Sandbox::with("p", ECHO);
    let Some(mut add) = on_terminal(&sandbox, "add p") else { return };
    let mut session = Background::start(&mut add);
    let long = "가 7 ".repeat(5000);
    session.wait_for("Ctrl-D");
    type_in(&mut session, &format!("{long}\r\noops\x15typo \x17\x01a한\x7F\x1B[Db\x04"));
    session.wait_for("expected output");
    type_in(&mut session, " 1\r\r2\r\x04");
    session.wait_for("failed");
    assert_eq!(sandbox.stored("p", "1"), [format!("{long}\nab\n"), " 1\n\n2\n".into()]);
}

#[test]
fn a_pasted_page_needs_no_second_prompt_and_ctrl_c_stores_nothing() {
    let sandbox = Sandbox::with("p", ECHO);
    for (keys, outcome) in [
        ("1\r---\r1\r\x03", "nothing was stored"),
        ("예제 입력 1\r5\r예제 출력 1\r5\x04", "1 passed"),
    ] {
        let Some(mut add) = on_terminal(&sandbox, "add p") else { return };
        let mut session = Background::start(&mut add);
        session.wait_for("Ctrl-D");
        type_in(&mut session, keys);
        session.wait_for(outcome);
    }
    assert_eq!(sandbox.list("testcases/p"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn over_ssh_the_text_goes_to_the_terminals_clipboard() {
    let sandbox = Sandbox::with("p", "fn main() {} // 가");
    sandbox.case("p", "1", "", "");
    let Some(mut copy) = on_terminal(&sandbox, "copy p") else { return };
    run(&mut copy, "")
        .exits(0)
        .says("\x1B]52;c;Zm4gbWFpbigpIHt9IC8vIOqwgA==\x07")
        .says("target/judge/p.rs");
}

#[test]
fn the_terminal_is_restored_when_the_prompt_is_ended_by_a_signal() {
    let sandbox = Sandbox::with("p", ECHO);
    let words = "add p </dev/tty & echo $! >pid; wait; stty -a";
    let Some(mut add) = on_terminal(&sandbox, words) else { return };
    let mut session = Background::start(&mut add);
    session.wait_for("Ctrl-D");
    crate::sandbox::eventually(|| sandbox.has("pid") && sandbox.read("pid").ends_with('\n'));
    run(sandbox.program("sh").args(["-c", "kill -TERM $(cat pid)"]), "").exits(0);
    assert!(!session.wait_for("icanon").contains("-icanon"));
}

#[test]
fn run_ends_with_its_figures_on_a_terminal_only() {
    let sandbox = Sandbox::with("p", "// judge: time=3s memory=64MB\nfn main() {}");
    let Some(mut command) = on_terminal(&sandbox, "run p") else { return };
    run(&mut command, "").exits(0).says(" ms of 3s").says(" MB of 64 MB");
    assert_eq!(sandbox.run("run p").exits(0).stderr, "");
}

#[test]
fn an_interactive_problem_is_not_asked_for_an_output() {
    let sandbox = Sandbox::with("p", "fn main() {}");
    sandbox.helper("p", "interact", "fn main() {}");
    let Some(mut add) = on_terminal(&sandbox, "add p") else { return };
    let mut session = Background::start(&mut add);
    session.wait_for("Ctrl-D");
    type_in(&mut session, "37\r\x04");
    session.wait_for("1 passed");
    assert_eq!(sandbox.list("testcases/p"), ["1.in"]);
}
