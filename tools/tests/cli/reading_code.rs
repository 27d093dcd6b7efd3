//! A paste writes the code that reads the input into an untouched template.

use crate::sandbox::{Sandbox, outside, run};

const PATH: &str = "problems/src/bin/p.rs";
const FILLED_IN: &str = "the code that reads the input";
const LIST: &str = "3\n10 -20 30\n---\n20\n";

fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new p").exits(0);
    sandbox
}

#[test]
fn the_code_compiles_on_rust_1_73_and_reads_the_whole_sample() {
    let Some(rustc) = outside("old_rustc") else { return };
    for (input, read) in [
        ("3\n10 -20 30\n", "[10, -20, 30]\n"),
        ("2 5\n.#...\n#....\n", "5 [[46, 35, 46, 46, 46], [35, 46, 46, 46, 46]]\n"),
        ("11 12\n13 14\n15 16\n0 0\n", "11 12\n13 14\n15 16\n"),
        ("5\npush 17\npop\npush 21\npush 30\npop\n", "17\n21\n30\n"),
    ] {
        let sandbox = started();
        sandbox.paste("add p", format!("{input}---\n1\n")).exits(0).says(FILLED_IN);
        let program = sandbox.root.join("program.exe");
        let mut compile = sandbox.program(&rustc);
        run(compile.args(["--edition=2021", "-Dwarnings", PATH, "-o"]).arg(&program), "").exits(0);
        run(&mut sandbox.program(&program), input).exits(0).says(read);
    }
}

#[test]
fn lines_that_run_to_the_end_of_the_file_are_all_read() {
    let page = "Input\nEach line has two integers a and b (1 ≤ a, b ≤ 100). Read until the end of the file.\n\
        Output\nPrint each sum.\nSample Input 1\n1 2\n3 4\nSample Output 1\n3\n7\n";
    let sandbox = started();
    sandbox.paste("add p", page).exits(0).says("repeat 1..=?").says(FILLED_IN);
    sandbox.paste("run p", "1 2\n3 4\n5 6\n").exits(0).says("1 2\n3 4\n5 6\n");
}

#[test]
fn the_solution_still_counts_as_not_started() {
    let sandbox = started();
    sandbox.paste("add p", LIST).exits(0).says(FILLED_IN);
    let source = sandbox.read(PATH);
    assert!(source.contains("let a: Vec<i64> = input.vec(n);"), "{source}");
    sandbox.paste("add p", "1\n5\n---\n5\n").exits(0).says("next: solve it").never_says("WA");
    assert_eq!(sandbox.read(PATH), source);
}

#[test]
fn a_doubtful_layout_an_edit_or_an_own_template_leaves_the_file_alone() {
    let doubtful = started();
    let template = doubtful.read(PATH);
    let edited = Sandbox::with("p", &template.replace("{example}", "{example} "));
    let own = Sandbox::new();
    own.write("problems/templates/default.rs", "fn main() {}\n");
    own.run("new p").exits(0);
    let square = "4 4\n1 2\n2 3\n3 4\n4 1\n---\n1\n";
    for (sandbox, paste) in [(doubtful, square), (edited, LIST), (own, LIST)] {
        let before = sandbox.read(PATH);
        sandbox.paste("add p", paste).exits(0).never_says(FILLED_IN);
        assert_eq!(sandbox.read(PATH), before);
    }
}
