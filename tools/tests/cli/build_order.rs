//! How builds are linked and when they start, seen through a compiler that keeps a log.

use std::process::Command;

use crate::sandbox::{Background, Sandbox, eventually, run, script};

const OVERFLOWS: &str =
    r#"fn main() { println!("{}", i32::MAX + std::env::args().count() as i32) }"#;
const PASSES: &str = r#"fn main() { println!("2147483648") }"#;

/// `first` is shell code that the compiler runs before each build.
fn command_with(sandbox: &Sandbox, words: &str, first: &str) -> Command {
    let body = format!(r#"case "$*" in *main.rs) {first} ;; esac; exec rustc "$@""#);
    if !sandbox.has("bin/wrapper") {
        script(sandbox, "wrapper", &body);
    }
    let mut command = sandbox.command(words);
    command.env("RUSTC", sandbox.root.join("bin/wrapper")).env("ROOT", &sandbox.root);
    command
}

fn test_with(sandbox: &Sandbox, first: &str) -> Command {
    command_with(sandbox, "test p --jobs 2", first)
}

fn with_one_case(source: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", source);
    sandbox.case("p", "1", "", "2147483648");
    sandbox
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_solution_is_linked_statically_or_else_in_the_usual_way_without_a_word() {
    let tells_linking = r#"fn main() {
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
        println!("{}", if maps.contains("libc.so") { "dynamic" } else { "static" });
    }"#;
    let sandbox = Sandbox::with("p", tells_linking);
    sandbox.case("p", "1", "", "static");
    sandbox.run("test p").exits(0);

    let sandbox = Sandbox::with("p", tells_linking);
    sandbox.case("p", "1", "", "dynamic");
    let refusal = r#"case "$*" in *-static*) echo >>"$0.refused"; exit 1 ;; esac"#;
    let linker = script(&sandbox, "cc", &format!("{refusal}\nexec gcc \"$@\""));
    let path = crate::sandbox::path_with(linker.parent().unwrap());
    let test = || run(sandbox.command("test p").env("PATH", &path), "").exits(0).never_says("link");
    test();
    let tries = sandbox.read("bin/cc.refused");
    sandbox.solution("p", &format!("{tells_linking} // edited"));
    test();
    assert_eq!(sandbox.read("bin/cc.refused"), tries, "a way that failed is not tried again");
}

#[test]
fn a_verdict_does_not_wait_for_the_build_of_its_hint() {
    let sandbox = with_one_case(OVERFLOWS);
    let hold =
        r#"case "$*" in *overflow-checks*) until [ -e "$ROOT/go" ]; do sleep 0.05; done ;; esac"#;
    let mut test = Background::start(&mut test_with(&sandbox, hold));
    test.wait_for("WA");
    sandbox.write("go", "");
    test.wait_for("attempt to add with overflow");
}

#[test]
fn only_the_first_pass_after_a_failure_makes_a_build_for_a_hint() {
    let sandbox = with_one_case(OVERFLOWS);
    let log = r#"echo "$*" >>"$ROOT/builds""#;
    run(&mut test_with(&sandbox, log), "").exits(1).says("with overflow");
    for (edit, builds_for_hint) in [("first", true), ("second", false)] {
        sandbox.write("builds", "");
        sandbox.solution("p", &format!("{PASSES} // {edit}"));
        run(&mut test_with(&sandbox, log), "").exits(0).never_says("hint");
        assert_eq!(sandbox.read("builds").contains("overflow-checks"), builds_for_hint);
    }
}

#[test]
fn other_runners_can_store_cases_while_a_checker_is_built() {
    let sandbox = with_one_case(PASSES);
    sandbox.write("problems/examples/p_check.rs", "fn main() {}");
    sandbox.write("other.out", "another answer");
    let hold = r#"touch "$ROOT/building"; until [ -e "$ROOT/go" ]; do sleep 0.05; done"#;
    let words = "add p --input testcases/p/1.in --output other.out";
    let mut add = Background::start(&mut command_with(&sandbox, words, hold));
    eventually(|| sandbox.has("building"));
    let lock = std::fs::File::create(sandbox.root.join("target/judge/store.lock")).unwrap();
    let was_free = lock.try_lock().is_ok();
    drop(lock);
    sandbox.write("go", "");
    add.wait_for("already stored");
    assert!(was_free);
}
