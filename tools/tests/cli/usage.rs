//! Commands, options, ids and the settings line.

use crate::sandbox::{ECHO, Sandbox, project_file, run};

#[test]
fn a_mistake_is_named_with_its_remedy() {
    let sandbox = Sandbox::with("boj_9079", ECHO);
    sandbox.solution("boj_19079", ECHO);
    for (words, remedy) in [
        ("tset 9079", "did you mean `test`"),
        ("test 9079 --jsno", "did you mean `--json`"),
        ("test 9097", "did you mean `boj_9079`"),
        ("test boj", "fits several problems"),
        ("new", "needs a problem's id"),
        ("test-all --jobs 0", "1 or more"),
        ("test-all --jobs", "needs a value"),
        ("test-all --json=yes", "takes no value"),
        ("copy 9079 extra", "no use for `extra`"),
        ("add 9079 --output x", "needs `--input`"),
        ("add 9079 --from x --clipboard", "only one of"),
        ("copy 9079 --print --to x", "only one of"),
        ("stress 9079 --seconds NaN", "above 0"),
        ("listen --port 70000", "0 to 65535"),
        ("stress 9079 --seed -1", "whole number"),
        ("spec 9079 --seed x", "whole number"),
        ("spec 9079 --larges", "did you mean `--largest`"),
    ] {
        assert_eq!(sandbox.run(words).exits(2).says(remedy).stdout, "");
    }
}

#[test]
fn help_and_the_manual_name_every_command_and_option() {
    let sandbox = Sandbox::new();
    let (help, manual) = (sandbox.run("help").exits(0).stdout, project_file("docs/commands.md"));
    assert_eq!(sandbox.run("--help").exits(0).stdout, help);
    for words in ["help test", "test --help", "test 1000 -h"] {
        sandbox.run(words).exits(0).says("--watch").never_says("stress").never_says("test-all");
    }
    assert_eq!(sandbox.run("help tset").exits(0).stdout, help);
    let names = "test-all run new add listen spec stress copy --json --jobs --source --watch --input --output --from \
        --clipboard --port --seed --largest --rounds --seconds --print --to --force";
    for name in names.split(' ') {
        assert!(help.contains(name) && manual.contains(name), "{name}");
    }
    sandbox.run("--version").exits(0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_workspace_is_found_from_below_and_missed_from_outside() {
    let sandbox = Sandbox::with("boj_9079", ECHO);
    sandbox.solution("boj_19079", ECHO);
    sandbox.case("boj_9079", "1", "1", "1");
    run(sandbox.command("test 9079").current_dir(sandbox.root.join("problems/src")), "").exits(0);
    run(sandbox.command("test-all").current_dir(std::env::temp_dir()), "")
        .exits(2)
        .says("no workspace");
    Sandbox::new().run("test-all").exits(2).says("no problems");
}

#[test]
fn only_the_settings_line_is_settings_and_it_must_be_right() {
    let sandbox = Sandbox::new();
    sandbox.case("p", "1", "1", "1");
    for (line, remedy) in [
        ("// judge: tiem=1s", "p.rs:2: unknown setting `tiem`; did you mean `time`"),
        ("//! judge: time=1s", "must start with `// judge:`"),
        ("// judge memory=16MB", "must start with `// judge:`"),
        ("/* judge: ignore-case */", "must start with `// judge:`"),
        ("use std::io; // judge: time=1s", "must start with `// judge:`"),
        ("// judge: eps=1e-9", "`eps`; there are: time, memory, compare, tolerance"),
        ("// judge: tolerance=1e9", "below 1"),
        ("// judge: time=1", "time=500ms"),
        ("// judge: time=0s", "bad setting"),
        ("// judge: memory=-5MB", "memory=128MB"),
        ("// judge: tolerance=NaN", "tolerance=1e-6"),
        ("// judge: compare=exact", "compare=tokens"),
        ("// judge: ignore-case=no", "with no value"),
        ("// judge: edition=2020", "2021"),
        ("// judge: time=1s time=2s", "set twice"),
        ("// judge: time=1s\n// judge: memory=1GB", "p.rs:3: a second settings line"),
    ] {
        sandbox.solution("p", &format!("\n{line}\n{ECHO}"));
        sandbox.run("test p --json").exits(2).gives("null", "UNJUDGED", remedy);
    }
    let comments = "// Time: O(n)\n// Judge: BOJ\n// time=soon\n// judge time is short\n\
        // judge: tolerance=1e-9 // 상대 오차\n";
    sandbox.solution("p", &format!("{comments}{ECHO}"));
    sandbox.run("test p").exits(0);
}

#[test]
fn run_passes_input_and_output_through_unjudged() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.write("testcases/p/1.in", "from a case\n");
    assert_eq!(sandbox.paste("run p", "typed").exits(0).stdout, "typed");
    assert_eq!(sandbox.run("run p 1").exits(0).stdout, "from a case\n");
    assert_eq!(sandbox.run("run p testcases/p/1.in").exits(0).stdout, "from a case\n");
    sandbox.run("run p testcases/q/1.in").exits(2).says("no case is named");
    sandbox.run("run p 2").exits(2).says("no case is named `2`");
    sandbox.solution("p", "fn main() { std::process::exit(9) }");
    sandbox.run("run p").exits(1);
}
