//! `copy`: its checks, and where the text goes.

use std::path::Path;

use crate::sandbox::{ECHO, Sandbox, clippy_beside};
#[cfg(unix)]
use crate::sandbox::{outside, run};

fn ready(id: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with(id, source);
    sandbox.case(id, "1", "3", "3");
    sandbox
}

fn korean() -> String {
    format!("// 동전 게임\r\n{}", ECHO.trim_end())
}

#[test]
fn the_text_is_the_file_byte_for_byte() {
    let sandbox = ready("p", &korean());
    let ran = sandbox.run("copy p --print").exits(0).says("pick Rust 2021");
    assert_eq!(
        ran.says("not checked: the site's Rust version").says("not checked: the size").stdout,
        korean()
    );
    sandbox
        .run("copy p")
        .exits(0)
        .says("no clipboard, so wrote target/judge/p.rs")
        .never_says("\x1B");
    assert_eq!(sandbox.read("target/judge/p.rs"), korean());
}

#[test]
fn a_file_is_replaced_only_if_copy_wrote_it() {
    let sandbox = ready("p", ECHO);
    sandbox.run("copy p --to out.rs").exits(0);
    sandbox.solution("p", &korean());
    sandbox.run("copy p --to out.rs").exits(0);
    assert_eq!(sandbox.read("out.rs"), korean());
    sandbox.run("copy p --to testcases/p/1.in").exits(2).says("did not write");
    assert_eq!(sandbox.read("testcases/p/1.in"), "3");
}

#[test]
fn a_failed_check_holds_the_text_back_unless_forced() {
    let long = format!("// judge: rust=1.999\n{ECHO}{}", "// padding\n".repeat(6000));
    let sandbox = ready("codeforces_1a", &long);
    sandbox.solution("wrong", "fn main() {}");
    sandbox.case("wrong", "1", "", "1");
    sandbox.solution("untested", ECHO);
    for (id, status, cause) in
        [("1a", 1, "limit of 64 KB"), ("wrong", 1, "WA"), ("untested", 2, "no cases")]
    {
        let ran = sandbox.run(&format!("copy {id} --print")).exits(status).says(cause);
        assert_eq!(ran.says("nothing was copied").stdout, "");
        let forced = sandbox.run(&format!("copy {id} --print --force")).exits(status);
        assert!(forced.says("forced").stdout.contains("fn main"));
    }
}

const TOO_NEW: &str =
    "#![allow(warnings, clippy::all)]\nfn main() {\n    println!(\"{}\", 10u64.isqrt());\n}\n";

#[test]
fn an_item_newer_than_the_sites_rust_is_caught_with_its_line() {
    let Some(()) = clippy_beside(Path::new("rustc")) else { return };
    let sandbox = ready("boj_1", TOO_NEW);
    sandbox
        .run("copy 1 --print")
        .exits(1)
        .says("Rust 1.73 would refuse")
        .says("problems/src/bin/boj_1.rs:3:");
    sandbox.solution("boj_1", &format!("// judge: rust=1.84\n{TOO_NEW}"));
    sandbox.run("copy 1 --print").exits(0).says("ok: ");
}

#[cfg(unix)]
#[test]
fn the_sites_own_toolchain_is_used_if_rustup_has_it() {
    let Some(old) = outside("old_rustc") else { return };
    let sandbox = ready("boj_1", ECHO);
    let answers = format!(
        "case $1 in toolchain) echo 1.73.0-host ;; which) echo '{}' ;; esac",
        old.display()
    );
    let rustup = crate::sandbox::script(&sandbox, "rustup", &answers);
    let copy = || {
        run(
            sandbox
                .command("copy 1 --print")
                .env("PATH", crate::sandbox::path_with(rustup.parent().unwrap())),
            "",
        )
    };
    copy().exits(0).says("builds on Rust 1.73");
    sandbox.solution("boj_1", "fn main() {\n    println!(\"{}\", const { 3 });\n}");
    copy().exits(1).says("problems/src/bin/boj_1.rs:2:");
}

#[cfg(target_os = "linux")]
#[test]
fn the_x11_clipboard_holds_the_text_after_copy_has_returned() {
    let (Some(xvfb), Some(xclip)) = (outside("Xvfb"), outside("xclip")) else { return };
    let sandbox = ready("p", &korean());
    let mut server = sandbox.program(xvfb);
    let mut server = crate::sandbox::Background::start(server.args([
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
    ]));
    let number =
        std::iter::repeat_with(|| server.wait_for("")).find(|line| line.parse::<u16>().is_ok());
    let on_display = |mut command: std::process::Command| {
        run(command.env("DISPLAY", format!(":{}", number.as_ref().unwrap())), "")
    };
    let paste = || {
        let mut command = sandbox.program(&xclip);
        command.args(["-selection", "clipboard", "-out"]);
        on_display(command).stdout
    };
    // On an empty clipboard xclip fails. If xsel is installed too, it then gives an empty text.
    let error = on_display(sandbox.command("add p --clipboard")).exits(2).stderr;
    assert!(error.contains("it holds no text") || error.contains("the paste is empty"), "{error}");
    // This reads the output to its end, so it would hang if xclip held on to the runner's.
    on_display(sandbox.command("copy p")).exits(0).says("copied to the clipboard");
    crate::sandbox::eventually(|| paste() == korean());

    let with_case = format!("{ECHO}/* 가\n---\n나 */\n");
    sandbox.solution("p", &with_case);
    on_display(sandbox.command("copy p")).exits(0);
    crate::sandbox::eventually(|| paste() == with_case);
    on_display(sandbox.command("add p --clipboard")).exits(0);
    assert_eq!(sandbox.stored("p", "2")[1], "나 */\n");
}

#[cfg(target_os = "linux")]
#[test]
fn wayland_and_wsl_get_the_text_through_their_programs() {
    for (variable, program) in
        [("WAYLAND_DISPLAY", "wl-copy"), ("WSL_DISTRO_NAME", "powershell.exe")]
    {
        let sandbox = ready("p", &korean());
        let stand_in = crate::sandbox::script(&sandbox, program, "cat > clipboard");
        let mut copy = sandbox.command("copy p");
        copy.env("PATH", crate::sandbox::path_with(stand_in.parent().unwrap()));
        run(copy.env(variable, "x").env_remove("SSH_CONNECTION").env_remove("SSH_TTY"), "")
            .exits(0)
            .says("copied");
        assert_eq!(sandbox.read("clipboard"), korean());
    }
}

#[test]
fn what_may_fail_only_on_the_site_gets_a_warning() {
    let sandbox = ready("p", "fn main() { eprintln!(\"debug\"); println!(\"3\") }");
    sandbox.run("copy p --print").exits(0).says("warning: the solution wrote to standard error");
    let old_edition = format!("// judge: edition=2021\n{ECHO}");
    ready("atcoder_a", &old_edition).run("copy a --print").exits(0).says("AtCoder has 2024 only");
    let mentioned = format!("// use std::os::unix;\n{ECHO}");
    ready("codeforces_1a", &mentioned).run("copy 1a --print").exits(0).never_says("warning");
    #[cfg(unix)]
    ready("codeforces_1a", &format!("use std::os::unix::io::FromRawFd;\n{ECHO}"))
        .run("copy 1a --print")
        .exits(0)
        .says("codeforces_1a.rs:1 uses `std::os::unix`, but Codeforces reportedly runs Windows");
}
