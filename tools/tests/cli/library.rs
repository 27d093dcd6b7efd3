//! The user's own library, in `problems/src/lib.rs`.

use std::path::Path;

use crate::javascript::Toolchain;
use crate::sandbox::{Background, ECHO, Sandbox, outside, run};

/// Each part that no solution here needs has the word UNUSED in it.
const LIBRARY: [(&str, &str); 12] = [
    (
        "lib.rs",
        "\u{FEFF}//! My library.\r\n#![deny(warnings)]\r\n#![allow(clippy::all)]\r\n\
         #[macro_use]\r\nmod private;\r\npub mod ds;\r\n/// UNUSED\r\npub mod io;\r\npub mod lost;\r\n\
         pub mod math;\r\npub mod show;\r\nmod ext;\r\n\
         pub use ds::{sum::Sum, tree::Tree};\r\npub use io::*;\r\n\
         pub mod prelude { pub use crate::{ext::Double, show, twice, io::slurp}; }\r\n\
         #[macro_export]\r\nmacro_rules! twice { ($x:expr) => { $crate::math::add($x, $x) }; }\r\n\
         #[macro_export]\r\nmacro_rules! other { () => { $crate::io::slurp(\"UNUSED\") }; }\r\n\
         #[cfg(test)]\r\nmod tests; // the last line",
    ),
    ("private.rs", "macro_rules! zero { () => { 0 }; }"),
    ("io.rs", "pub fn slurp(_: &str) { /* UNUSED */ }"),
    (
        "ext.rs",
        "pub trait Double { fn double(self) -> i64; }\nimpl Double for i64 { fn double(self) -> i64 { self * 2 } }",
    ),
    (
        "math.rs",
        "//! Sums.\n#[cfg(test)]\nuse crate::{io, ds}; // crate::io\n\n/// UNUSED\n#[test]\nfn t() {}\n\
         pub fn add(a: i64, b: i64) -> i64 {\n    assert!(a != 13, \"unlucky\");\n    a + b\n}\n\
         pub mod r#text { pub const PATH: &str = \"crate::io\r\n#[cfg(test)] mod a;\"; }",
    ),
    (
        "show.rs",
        "#[macro_export]\nmacro_rules! show {\n    ($x:expr) => { println!(\"{}\", $x) };\n    \
         ($x:expr, $($rest:expr),+) => { $crate::show!($x); show!($($rest),+) };\n}",
    ),
    ("ds/mod.rs", "pub mod sum;\npub mod tree;\nmod more;\nmod ops;"),
    (
        "ds/ops.rs",
        "macro_rules! neg { () => { impl super::sum::Sum { pub fn neg(&self) {} } } }\nneg!();",
    ),
    ("ds/tree.rs", "pub struct Tree; // UNUSED\nimpl Tree { pub fn new() {} }"),
    ("ds/more.rs", "impl super::sum::Sum { pub fn get(&self) -> i64 { self.0 } }"),
    (
        "ds/sum.rs",
        "mod step;\npub struct Sum(pub(in crate::ds) i64);\nimpl Sum {\n    \
         pub fn new() -> Self { Self(zero!()) }\n    #[cfg(test)]\n    fn peek() { crate::io::slurp(\"UNUSED\") }\n    \
         pub fn add(&mut self, x: i64) { self.0 = step::step(x, self.0) }\n}",
    ),
    (
        "ds/sum/step.rs",
        "pub fn step(a: i64, b: i64) -> i64 { super::super::super::math::add(a, b) }",
    ),
];

const DOUBLES: &str = "fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"{}\", problems::math::add(n, n));
}";

fn with_library(id: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with(id, source);
    for (file, text) in LIBRARY {
        sandbox.write(&format!("problems/src/{file}"), text);
    }
    sandbox.case(id, "1", "2", "4");
    sandbox
}

/// What the pasted text prints, when it is built alone.
fn alone(sandbox: &Sandbox, text: &str, rustc: &Path, edition: &str) -> String {
    sandbox.write("site/main.rs", text);
    let words = ["site/main.rs", "-o", "site/main.exe", "--edition", edition];
    run(sandbox.program(rustc).args(words), "").exits(0);
    run(&mut sandbox.program(sandbox.root.join("site/main.exe")), "").exits(0).stdout
}

#[test]
fn the_pasted_text_has_only_what_is_needed_and_builds_alone() {
    let solutions = [
        (
            "use std::io::{self, Write};\nuse problems::{math::text, show, Sum};\n\
             mod inner { pub fn four() -> i64 { problems::twice!(2) } }\n\
             fn main() { let mut sum = Sum::new(); sum.neg(); sum.add(inner::four());\n\
             show!(sum.get(), text::PATH, \"problems::io\"); io::stdout().flush().unwrap() } // end",
            "4\ncrate::io\n#[cfg(test)] mod a;\nproblems::io\n",
        ),
        ("\u{FEFF}use problems::prelude::*;\r\nfn main() { show!(twice!(1).double()); }", "4\n"),
        (
            "#[macro_use]\nextern crate problems;\nfn main() { show!(::problems::math::add(1, 3)); }",
            "4\n",
        ),
    ];
    for (source, output) in solutions {
        let sandbox = with_library("p", source);
        sandbox.case("p", "1", "", output);
        let text = sandbox.run("copy p --print").exits(0).stdout;
        assert!(!text.contains("UNUSED") && !text.contains("lost"), "{text}");
        assert_eq!(alone(&sandbox, &text, Path::new("rustc"), "2024"), output);
        if let Some(old) = outside("old_rustc") {
            assert_eq!(alone(&sandbox, &text, &old, "2021"), output);
        }
        sandbox.solution("p", &text);
        assert_eq!(sandbox.run("copy p --print").exits(0).stdout, text);
    }
}

#[test]
fn a_method_with_the_same_name_does_not_bring_in_a_trait() {
    let sandbox = Sandbox::with("p", "use problems::Own; fn main() { Own.size() }");
    let library = "mod a { pub struct Own; impl Own { pub fn size(&self) {} } } pub use a::Own;
        mod b { pub trait UNUSED { fn size(); } } pub use b::UNUSED;";
    sandbox.write("problems/src/lib.rs", library);
    sandbox.case("p", "1", "", "");
    sandbox.run("copy p --print").exits(0).never_says("UNUSED");
}

#[test]
fn a_file_that_uses_no_library_is_copied_as_it_is() {
    let source = format!(
        "// problems::math\r\n{ECHO}fn f(problems: u8) {{}} #[cfg(test)] mod t {{ use problems::io; }}"
    );
    let sandbox = with_library("p", &source);
    sandbox.case("p", "1", "1", "1");
    assert_eq!(sandbox.run("copy p --print").exits(0).stdout, source);
}

#[test]
fn errors_and_panics_name_the_librarys_file_and_line() {
    let sandbox = with_library("p", DOUBLES);
    sandbox.case("p", "2", "13", "26");
    sandbox.case("p", "3", "9000000000000000000", "0");
    sandbox.run("test p 2").exits(1).says("panicked at problems/src/math.rs:9:5: unlucky");
    sandbox.run("run p 2").exits(1).says("problems/src/math.rs:9:5");
    sandbox.run("test p 3").exits(1).says("checks on, problems/src/math.rs:10:5 panics");
    sandbox.write(
        "problems/src/math.rs",
        "#[test]\nfn t() {}\npub fn add(_: i64, _: i64) -> i64 { typo }",
    );
    sandbox.run("test p").exits(1).says("--> problems/src/math.rs:3:37");
    sandbox.write("problems/src/math.rs", b"// \xC7\xD1");
    sandbox.run("test p").exits(1).says("cannot read problems/src/math.rs");
    sandbox.solution("p", "use problems::lost::f; fn main() {}");
    let ran =
        sandbox.run("test p").exits(1).says("`mod lost;` has no file; write problems/src/lost.rs");
    ran.says("--> problems/src/lib.rs:9:");
}

#[test]
fn an_edit_of_the_library_is_judged_at_once() {
    let sandbox = with_library("p", DOUBLES);
    let mut watch = Background::start(&mut sandbox.command("test p --watch"));
    watch.wait_for("1 passed, 0 failed");
    sandbox.write("problems/src/math.rs", "pub fn add(_: i64, _: i64) -> i64 { 77 }");
    watch.wait_for("got 77");
}

#[test]
fn helpers_use_the_library_too() {
    let sandbox = with_library("p", &DOUBLES.replace("add(n, n)", "add(n, 2)"));
    sandbox.helper("p", "brute", DOUBLES);
    sandbox.helper("p", "gen", "fn main() { problems::show!(5); }");
    sandbox.run("stress p --rounds 3").exits(1).says("expected 10, got 7");
}

#[test]
fn a_function_uses_the_library_also_as_javascript() {
    let source = "use problems::twice;\nfn solution(n: i64) -> i64 { twice!(n) }";
    let sandbox = with_library("programmers_1", source);
    sandbox.run("test programmers_1").exits(0);
    let Some(toolchain) = Toolchain::find() else { return };
    toolchain.copy(&sandbox, "").exits(0).says("// pub fn add(").never_says("UNUSED");
    sandbox.case("programmers_1", "2", "13", "26");
    toolchain
        .copy(&sandbox, "--force")
        .exits(1)
        .says("panicked at problems/src/math.rs:9: unlucky");
}
