use std::process::{Command, Stdio};

use super::*;
use crate::page::draft;
use crate::page::statement::tests::golden;
use engine::basics::input_style::InputStyle;
use engine::spec::{Recipe, Spec};

/// The code for an example of the reader's golden file, without its last line and its first indent.
fn code(title: &str) -> Option<String> {
    let example = golden().into_iter().find(|example| example.title.starts_with(title)).unwrap();
    let code = of(&example.read()?)?;
    let lines = code.lines().filter(|line| !line.ends_with(LAST_LINE));
    Some(lines.map(|line| &line[4..]).collect::<Vec<_>>().join("\n"))
}

#[test]
fn tests_get_a_loop_and_repeated_lines_are_tuples() {
    assert_eq!(
        code("English prose gives").unwrap(),
        r#"let t: usize = input.read();
for _ in 0..t {
    let n: usize = input.read();
    let q: usize = input.read();
    let s: Vec<u8> = input.bytes();
    for _ in 0..q {
        let l: usize = input.read();
        let r: usize = input.read();
        writeln!(out, "{n:?} {s:?} {l:?} {r:?}")?;
    }
}"#
    );
}

#[test]
fn each_shape_gets_its_type_and_each_loop_its_form() {
    for (title, wanted) in [
        ("Korean prose gives", "let edges: Vec<(usize, usize, i64)> ="),
        ("A grid has one start", "let s: Vec<Vec<u8>> = (0..h).map(|_| input.bytes()).collect();"),
        ("A grid may be drawn", "let a: Vec<Vec<i64>> = (0..h).map(|_| input.vec(w)).collect();"),
        ("Real numbers stay", "let x: f64 = input.read();\nlet y: f64 = input.read();"),
        (
            "There are at most so many",
            "while !input.is_at_end() {\n    let s: String = input.line();",
        ),
        ("Lines run to the end", "while !input.is_at_end() {"),
        ("A closing line", "if a == -1 && b == -1 {"),
        ("Rows that grow", "(1..=n).map(|i| input.vec(i))"),
        ("The forms of a query in a list", r#""clear" => {}"#),
    ] {
        let code = code(title).unwrap_or_default();
        assert!(code.contains(wanted), "{title}\n{code}");
    }
}

#[test]
fn the_samples_give_the_type_of_a_hole() {
    for (samples, wanted) in [
        (&["1.5\n"][..], "n: f64"),
        (&["99999999999999999999\n"], "n: i128"),
        (&["3\nso it goes\nnever mind\nall is well here\n"], "s: Vec<String>"),
        (&["3\n9 8 7 9 8 7 9 8\n", "1\n7 8\n"], "a: Vec<i64> = input.vec(1 << n)"),
    ] {
        let code = of(&draft::for_stdin(samples).unwrap()).unwrap_or_default();
        assert!(code.contains(wanted), "{samples:?}\n{code}");
    }
}

#[test]
fn a_layout_or_a_type_in_doubt_gives_no_code() {
    assert_eq!(code("A line that the statement does not have"), None);
    assert_eq!(code("A number that is too long"), None);
}

/// A function with the code, and a call of it for each input that must be read to its end.
fn trial(title: &str, code: &str, inputs: &[String]) -> String {
    format!(
        "{{ fn solve(input: &mut Input, out: &mut impl Write) -> io::Result<()> {{\n{code}}}
        for text in {inputs:?} {{
            eprintln!(\"{{}}: {{text:?}}\", {title:?});
            let mut input = Input {{ text: text.into(), at: 0 }};
            solve(&mut input, &mut io::sink()).unwrap();
            assert!(input.is_at_end(), \"a part is left\");
        }} }}\n"
    )
}

#[test]
fn the_code_reads_every_input_that_its_own_spec_makes() {
    let mut trials = Vec::new();
    for example in golden().iter().filter(|example| example.style() == InputStyle::Stdin) {
        let Some(reading) = example.read() else { continue };
        let Some(code) = of(&reading) else { continue };
        let filled = reading.tree.to_string().replace("?..=", "0..=").replace("..=?", "..=9");
        let spec = Spec::parse(&filled.replace("text(?", "text(\"ab\""), InputStyle::Stdin);
        let spec = spec.unwrap_or_else(|error| panic!("{}", error.show(&example.title, &filled)));
        let made = (0..20).filter_map(|seed| spec.make(Recipe::small(seed)).ok());
        let inputs: Vec<_> = made.map(|made| made.text).chain(example.inputs.clone()).collect();
        trials.push(trial(&example.title, &code, &inputs));
    }
    assert!(trials.len() > 50, "only {} examples have code", trials.len());

    let template = include_str!("../../../templates/stdin.rs");
    let (imports, _) = template.split_once("fn solve").unwrap();
    let reader = &template[template.find("#[derive(Default)]").unwrap()..];
    let program =
        format!("#![allow(unused_imports)] {imports} fn main() {{ {} }} {reader}", trials.concat());
    let folder = std::env::temp_dir().join(format!("judge-reading-code-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("all.rs"), program).unwrap();
    let run = |command: &mut Command| command.current_dir(&folder).stdin(Stdio::null()).output();
    let Ok(built) =
        run(Command::new("rustc").args(["--edition=2021", "-Dwarnings", "all.rs", "-oall.exe"]))
    else {
        return eprintln!("skipped: there is no rustc");
    };
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = run(&mut Command::new(folder.join("all.exe"))).unwrap();
    std::fs::remove_dir_all(&folder).unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success(), "{:#?}", said.lines().rev().take(6).collect::<Vec<_>>());
}
