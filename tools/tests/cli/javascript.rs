//! `copy` for Programmers: Rust as WebAssembly inside JavaScript, run under Node.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use crate::new::function_problem;
use crate::sandbox::{Ran, Sandbox, clippy_beside, outside, path_with, run, skip};

pub struct Toolchain {
    rustc: PathBuf,
    node: PathBuf,
}

fn has_wasm(rustc: &Path) -> bool {
    let mut command = std::process::Command::new(rustc);
    let output =
        command.args(["--print", "target-libdir", "--target", "wasm32-unknown-unknown"]).output();
    Path::new(String::from_utf8(output.unwrap().stdout).unwrap().trim()).is_dir()
}

impl Toolchain {
    pub fn find() -> Option<Self> {
        let rustc =
            PathBuf::from(std::env::var_os("JUDGE_TEST_WASM_RUSTC").unwrap_or("rustc".into()));
        if !has_wasm(&rustc) {
            return skip("the wasm32-unknown-unknown target");
        }
        Some(Self { rustc, node: outside("node")? })
    }

    fn copy_with_path(&self, sandbox: &Sandbox, options: &str, path: OsString) -> Ran {
        let mut command = sandbox.command(&format!("copy programmers --print {options}"));
        run(command.env("RUSTC", &self.rustc).env("PATH", path), "")
    }

    pub fn copy(&self, sandbox: &Sandbox, options: &str) -> Ran {
        self.copy_with_path(sandbox, options, path_with(self.node.parent().unwrap()))
    }

    /// Runs the text with a script of our own after it, as the site does.
    fn node(&self, sandbox: &Sandbox, text: &str, script: &str) -> Ran {
        sandbox.write("site.cjs", format!("{text}\n{script}"));
        run(sandbox.program(&self.node).arg("site.cjs"), "")
    }
}

/// Two random boards nearly never have a solution. So the target is the beginning with some rows
/// and columns flipped, and for an odd seed, with its first coin flipped too.
fn coin_boards(seed: u64) -> String {
    let draw = |what: &str, row: u64, column: u64| {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, what, row, column))
    };
    let (rows, columns) = (1 + draw("rows", 0, 0) % 10, 1 + draw("columns", 0, 0) % 10);
    let board = |coin: &dyn Fn(u64, u64) -> u64| -> Vec<Vec<u64>> {
        (0..rows).map(|row| (0..columns).map(|column| coin(row, column) % 2).collect()).collect()
    };
    let beginning = board(&|row, column| draw("coin", row, column));
    let mut target = board(&|row, column| {
        draw("coin", row, column) ^ draw("row", row, 0) ^ draw("column", 0, column)
    });
    target[0][0] ^= seed % 2;
    format!("{beginning:?}\n{target:?}\n")
}

#[test]
fn the_coin_flip_is_small_and_agrees_with_the_reference_on_1000_boards() {
    let Some(toolchain) = Toolchain::find() else { return };
    let id = "programmers_131703";
    let sandbox = Sandbox::shipped(id);
    let text =
        toolchain.copy(&sandbox, "").exits(0).says("under Node").says("pick JavaScript").stdout;
    assert!(text.len() < 30_000, "{} bytes", text.len());
    assert!(text.contains("// pub fn solution(beginning: Grid, target: Grid) -> i32 {\n"));

    let source = format!("problems/examples/{id}_brute.rs");
    run(sandbox.program("rustc").args(["-O", "--edition=2021", &source]), "").exits(0);
    let brute = sandbox.root.join(format!("{id}_brute"));
    let (mut script, mut answers) = (String::new(), String::new());
    for seed in 0..1000 {
        let boards = coin_boards(seed);
        script += &format!("console.log(solution({}));\n", boards.replace('\n', ","));
        answers += &run(&mut sandbox.program(&brute), boards).exits(0).stdout;
    }
    assert!((200..800).contains(&answers.matches("-1").count()));
    assert_eq!(toolchain.node(&sandbox, &text, &script).exits(0).stdout, answers);

    let module = text.split("Buffer.from(\"").nth(1).unwrap().split('"').next().unwrap();
    let decoded = toolchain.node(&sandbox, "", &format!("console.log(atob('{module}'))")).stdout;
    let home = std::env::home_dir().unwrap();
    let toolchain_folder =
        toolchain.rustc.ancestors().nth(2).filter(|folder| folder.is_absolute()).unwrap_or(&home);
    for local in [toolchain_folder.to_str().unwrap(), "target/judge", ".rustup", "judge 시험"] {
        assert!(!text.contains(local) && !decoded.contains(local), "{local}");
    }
}

#[test]
fn every_kind_of_value_crosses_in_both_directions() {
    let Some(toolchain) = Toolchain::find() else { return };
    let solution = r#"// A comment with */ and `${x}` and a line separator: <LS> oops(
    fn solution(n: i64, x: f64, b: bool, s: &str, t: String, v: &[u32], g: &Vec<Vec<String>>, e: Vec<bool>) -> Vec<Vec<String>> {
        let sum: u64 = v.iter().map(|&item| u64::from(item)).sum();
        [vec![vec![format!("{n} {x} {b} {sum} {}", e.len()), s.into(), t]], g.clone()].concat()
    }"#;
    let sandbox = function_problem(&solution.replace("<LS>", "\u{2028}"), 8);
    let text = r#""한 \"😀\" \\ \n""#;
    let million = "4000000000,".repeat(1_000_000);
    let input =
        format!("-9007199254740991\n2.5\ntrue\n{text}\n\"\"\n[{million}1]\n[[], [\"a\"]]\n[]\n");
    let answer =
        format!(r#"[["-9007199254740991 2.5 true 4000000000000001 0", {text}, ""], [], ["a"]]"#);
    sandbox.case("programmers_1", "all", input, answer);
    toolchain.copy(&sandbox, "").exits(0).says("under Node");

    for (result, body, answer) in [
        ("bool", "true", "true"),
        ("Vec<f32>", "vec![0.1, 3.0]", "[0.1, 3]"),
        ("&'static str", "\"예\"", "\"예\""),
    ] {
        let sandbox =
            function_problem(&format!("fn solution(_: usize) -> {result} {{ {body} }}"), 1);
        sandbox.case("programmers_1", "1", "1", answer);
        toolchain.copy(&sandbox, "").exits(0).says("under Node");
    }
}

#[test]
fn what_webassembly_cannot_do_is_an_error_and_never_a_wrong_answer() {
    let Some(toolchain) = Toolchain::find() else { return };
    let solution =
        "fn dive(n: i64) -> i64 { if n == 0 { 0 } else { std::hint::black_box(dive(n - 1)) + 1 } }
    static CALLS: std::sync::atomic::AtomicI64 = std::sync::atomic::AtomicI64::new(0);
    fn solution(task: u8, n: i64) -> i64 {
        match task {
            0 => (n as usize * n as usize) as i64,
            1 => n * n,
            2 => dive(n),
            _ => CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
        }
    }";
    let sandbox = function_problem(solution, 2);
    sandbox.case("programmers_1", "usize", "0\n100000", "10000000000");
    assert_eq!(
        toolchain.copy(&sandbox, "").exits(1).says("programmers_1.rs:5").says("32 bits").stdout,
        ""
    );

    let text = toolchain.copy(&sandbox, "--force").stdout;
    let call = |arguments: &str| {
        toolchain.node(&sandbox, &text, &format!("try {{ console.log(solution({arguments})) }} catch (error) {{ console.log(error.message) }}"))
    };
    call("1, 94906267").says("an integer that JavaScript cannot hold");
    call("1, 2 ** 53").says("below 2^53");
    call("256, 1").says("from 0 to 255");
    call("1, 0.5").says("takes an integer");
    call("1").says("takes 2 arguments");
    call("2, 1000000").says("recursion is too deep");
    assert_eq!(call("2, 5000").stdout, "5000\n");
    assert_eq!(call("3, 0), solution(3, 0").stdout, "0 0\n");
}

#[test]
fn what_a_32_bit_usize_would_cut_in_silence_is_named_with_its_line() {
    let Some(toolchain) = Toolchain::find() else { return };
    let Some(()) = clippy_beside(&toolchain.rustc) else { return };
    let copy = |body: &str| {
        let sandbox = function_problem(&format!("fn solution(n: i64) -> usize {{\n{body}\n}}"), 1);
        sandbox.case("programmers_1", "1", "7", "7");
        toolchain.copy(&sandbox, "")
    };
    let literal = copy("usize::try_from(n).unwrap().min(10_000_000_000)").exits(1);
    assert_eq!(literal.says("FAILED: `usize` has 32 bits").says("programmers_1.rs:2").stdout, "");
    for body in ["n as usize", "(7_usize << n) >> n", "n.to_string().parse::<usize>().unwrap()"] {
        copy(body).exits(0).says("not checked: `usize` has 32 bits").says("programmers_1.rs:2\n");
    }
    let plain = copy("n as i32 as usize").exits(0).says("not checked: `usize` has 32 bits");
    plain.never_says("programmers_1.rs:");
}

#[test]
fn with_a_spec_the_javascript_is_held_against_the_rust() {
    let Some(toolchain) = Toolchain::find() else { return };
    let sandbox = function_problem("fn solution(a: usize) -> usize { (a << 20) >> 20 }", 1);
    sandbox.case("programmers_1", "1", "7", "7");
    sandbox.spec("programmers_1", "a: 1..=1e6");
    let ran = toolchain.copy(&sandbox, "").exits(1).says("does not give what the Rust gives");
    assert_eq!(ran.stdout, "");
    sandbox.spec("programmers_1", "a: 1..=4095");
    toolchain.copy(&sandbox, "").exits(0).says("checked: run at the limits");
}

#[cfg(unix)]
#[test]
fn without_node_the_function_that_is_handed_over_is_still_judged() {
    let Some(toolchain) = Toolchain::find() else { return };
    let source = "fn solution(n: i32) -> i32 { n + 1 }\nfn solution2(n: i32) -> i32 { n }\n\
        fn main() { std::io::stdin(); println!(\"{}\", solution2(1)) }";
    let sandbox = Sandbox::with("programmers_1", source);
    sandbox.case("programmers_1", "1", "1", "1");
    let broken_node = crate::sandbox::script(&sandbox, "node", "exit 127");
    let ran = toolchain.copy_with_path(&sandbox, "", path_with(broken_node.parent().unwrap()));
    assert_eq!(ran.exits(1).says("expected 1, got 2").stdout, "");
}

#[test]
fn an_unsupported_type_is_named_in_the_users_terms() {
    let Some(toolchain) = Toolchain::find() else { return };
    for (solution, cause) in [
        ("fn solution(_: Vec<Option<i32>>) -> i32 { 1 }", "`solution` takes `Option<i32>`"),
        ("fn solution(_: i32) -> Option<i32> { None }", "`solution` returns `Option<i32>`"),
        ("", "calls `fn solution`"),
    ] {
        let sandbox = Sandbox::with(
            "programmers_1",
            &format!("{solution}\nfn main() {{ std::io::stdin(); println!(\"1\"); }}"),
        );
        sandbox.case("programmers_1", "1", "1", "1");
        assert_eq!(
            toolchain.copy(&sandbox, "").exits(1).says(cause).never_says("judge_call").stdout,
            ""
        );
    }
}

#[cfg(unix)]
#[test]
fn without_node_the_check_is_named_as_not_made() {
    let Some(toolchain) = Toolchain::find() else { return };
    let sandbox = function_problem("fn solution(n: i32) -> i32 { n }", 1);
    sandbox.case("programmers_1", "1", "1", "1");
    let broken_node = crate::sandbox::script(&sandbox, "node", "exit 127");
    let ran = toolchain.copy_with_path(&sandbox, "", path_with(broken_node.parent().unwrap()));
    assert!(
        ran.exits(0)
            .says("not checked: the JavaScript was not run")
            .stdout
            .contains("function solution(")
    );
}

#[cfg(unix)]
#[test]
fn without_the_target_the_one_command_to_run_is_given() {
    let sandbox = function_problem("fn solution(n: i32) -> i32 { n }", 1);
    sandbox.case("programmers_1", "1", "1", "1");
    let rustc =
        crate::sandbox::script(&sandbox, "bare", r#"[ "$2" = sysroot ] && pwd || exec rustc "$@""#);
    let ran = run(sandbox.command("copy 1 --print").env("RUSTC", rustc), "");
    assert_eq!(ran.exits(2).says("rustup target add wasm32-unknown-unknown").stdout, "");
}
