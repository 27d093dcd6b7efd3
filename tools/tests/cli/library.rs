//! The user's own library, in `problems/src/lib.rs`.

use std::path::Path;

use crate::javascript::Toolchain;
use crate::sandbox::{Background, ECHO, Sandbox, clippy_beside, outside, run};

/// Each part that no solution here needs has the word UNUSED in it.
const LIBRARY: [(&str, &str); 12] = [
    (
        "lib.rs",
        "\u{FEFF}//! My library.\r\n#![deny(dead_code)]\r\n#![allow(clippy::all)]\r\n\
         #[macro_use]\r\nmod private;\r\npub mod ds;\r\n/// UNUSED\r\npub mod io;\r\n\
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
        "//! UNUSED\n#[cfg(test)]\nuse crate::{io, ds}; // crate::io\n\n/// UNUSED\n#[test]\nfn t() {}\n\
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
        assert!(!text.contains("UNUSED"), "{text}");
        assert_eq!(alone(&sandbox, &text, Path::new("rustc"), "2024"), output);
        if let Some(old) = outside("old_rustc") {
            assert_eq!(alone(&sandbox, &text, &old, "2021"), output);
        }
        sandbox.solution("p", &text);
        assert_eq!(sandbox.run("copy p --print").exits(0).stdout, text);
    }
}

/// A library, a solution, and what that prints under Cargo.
const MEANINGS: [(&str, &str, &str); 14] = [
    (
        "pub mod prelude { pub use std::io::{stdout, Write}; }",
        r#"use problems::prelude::*; fn main() { writeln!(stdout(), "1").unwrap() }"#,
        "1",
    ),
    (
        r#"pub mod c { pub const YES: &str = "Yes"; } pub use c::*;"#,
        r#"use problems::*; fn main() { println!("{YES}") }"#,
        "Yes",
    ),
    (
        "pub mod m { pub struct ModInt(pub u8); }
         mod ops { use crate::m::ModInt as M;
             impl std::ops::Add for M { type Output = u8; fn add(self, b: M) -> u8 { self.0 + b.0 } } }",
        r#"use problems::m::ModInt; fn main() { println!("{}", ModInt(1) + ModInt(2)) }"#,
        "3",
    ),
    (
        "pub mod m { pub struct ModInt(pub u8); }
         mod ops { const _: () = { use crate::m::ModInt; impl std::ops::Add for ModInt {
             type Output = u8; fn add(self, b: Self) -> u8 { self.0 + b.0 } } }; }",
        r#"use problems::m::ModInt; fn main() { println!("{}", ModInt(1) + ModInt(2)) }"#,
        "3",
    ),
    (
        "pub mod a { pub struct Node; }
         pub mod b { pub struct Node; impl crate::a::Node { pub fn get(&self) -> u8 { 4 } } }",
        r#"fn main() { println!("{}", problems::a::Node.get()) }"#,
        "4",
    ),
    (
        "pub mod a { pub(crate) const MOD: u8 = 1; } pub mod b { pub const MOD: u8 = 5; }",
        r#"use problems::{a::*, b::*}; fn main() { println!("{}", MOD) }"#,
        "5",
    ),
    (
        "pub mod a { pub fn f() -> u8 { 3 } }",
        r#"extern crate problems as lib; mod inner { pub use lib::a::f; }
           fn main() { println!("{}", lib::a::f() + inner::f()) }"#,
        "6",
    ),
    (
        r#"pub mod out { pub struct Out; }
           mod flush { use crate::out::Out as O; impl Drop for O { fn drop(&mut self) { println!("7") } } }"#,
        "fn main() { let _out = problems::out::Out; }",
        "7",
    ),
    (
        "pub mod v { pub struct V(pub Vec<u8>); impl V { pub(crate) fn len(&self) -> usize { 0 } }
             impl std::ops::Deref for V { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } } }",
        r#"fn main() { println!("{}", problems::v::V(vec![0; 8]).len()) }"#,
        "8",
    ),
    (
        "mod a { #[macro_export] macro_rules! m { () => { 1 } } }
         mod b { macro_rules! m { () => { 2 } } #[macro_export] macro_rules! n { () => { 3 } } }",
        r#"use problems::{m, n}; fn main() { println!("{} {}", m!(), n!()) }"#,
        "1 3",
    ),
    (
        r#"pub mod out { pub struct Out; } mod names { pub type O = crate::out::Out; }
           #[macro_use] mod make { macro_rules! loud { ($t:ty) => {
               impl Drop for $t { fn drop(&mut self) { println!("dropped") } } } } }
           mod flush { loud!(crate::names::O); }"#,
        "fn main() { let _out = problems::out::Out; }",
        "dropped",
    ),
    (
        r#"pub fn show() { println!("library") }"#,
        r#"macro_rules! println { ($x:expr) => { print!("solution") } } fn main() { problems::show() }"#,
        "library",
    ),
    (
        "mod debug { #[cfg(debug_assertions)] #[macro_export] macro_rules! level { () => { 1 } }
             #[cfg(not(debug_assertions))] #[macro_export] macro_rules! level { () => { crate::LEVEL } } }",
        r#"const LEVEL: u8 = 2; fn main() { println!("{}", problems::level!()) }"#,
        "2",
    ),
    // No path names `a`, so only the whole library builds.
    (
        "pub mod a { pub const N: u8 = 9; } #[macro_export] macro_rules! n { ($m:ident) => { $crate::$m::N } }",
        r#"fn main() { println!("{}", problems::n!(a)) }"#,
        "9",
    ),
];

#[test]
fn a_library_means_what_it_means_under_cargo() {
    for (library, solution, output) in MEANINGS {
        let sandbox = Sandbox::with("p", solution);
        sandbox.write("problems/src/lib.rs", library);
        sandbox.case("p", "1", "", output);
        // `copy` judges the crate as `test` does, and then the text.
        let ran = sandbox.run("copy p --print").exits(0).says("as one text, with 1 file");
        assert_eq!(ran.stderr.matches("1 passed").count(), 2, "{}", ran.stderr);
    }
}

#[test]
fn a_text_that_differs_or_does_not_build_is_not_copied() {
    let sandbox = Sandbox::with("p", r#"fn main() { println!("{}", problems::name()) }"#);
    sandbox.write("problems/src/lib.rs", "pub fn name() -> &'static str { module_path!() }");
    sandbox.case("p", "1", "", "problems");
    sandbox.run("test p").exits(0);
    assert_eq!(sandbox.run("copy p --print").exits(1).says("got main::problems").stdout, "");

    sandbox.write("problems/src/lib.rs", "pub fn name() -> &'static str { include!(\"name.rs\") }");
    sandbox.write("problems/src/name.rs", "\"problems\"");
    sandbox.run("test p").exits(0);
    let ran = sandbox.run("copy p --print --force").exits(1).says("does not build as one text");
    assert_eq!(ran.says("problems/src/lib.rs:1:").stdout, "");
}

#[test]
fn a_broken_module_stops_only_the_solutions_that_need_it() {
    let sandbox = with_library("p", DOUBLES);
    sandbox.write("problems/src/io.rs", "use rand::Rng; pub fn slurp(_: &str) {}");
    sandbox.run("copy p --print").exits(0);
    sandbox.case("p", "2", "13", "26");
    sandbox.run("test p 2").exits(1).says("panicked at problems/src/math.rs:9:5: unlucky");
    sandbox.solution("p", "fn main() { problems::io::slurp(\"\") }");
    sandbox.run("test p").exits(1).says("--> problems/src/io.rs:1:5");
}

#[test]
fn the_library_has_cargos_edition_and_the_sites_flag() {
    let source = r#"use problems::f; fn main() { println!("{}", f()) }"#;
    let sandbox = Sandbox::with("atcoder_a", source);
    sandbox.solution("domjudge_a", source);
    sandbox.write("problems/Cargo.toml", "[package]\nedition = \"2018\"\n");
    // Since 2021, `into_iter` of an array gives values, which have one byte here.
    let library = "pub fn f() -> String { let item = [0u8].into_iter().next().unwrap();
        format!(\"{} {}\", std::mem::size_of_val(&item) > 1, cfg!(atcoder)) }";
    sandbox.write("problems/src/lib.rs", library);
    sandbox.case("atcoder_a", "1", "", "true true");
    sandbox.case("domjudge_a", "1", "", "true false");
    sandbox.run("test-all").exits(0);
}

#[cfg(unix)]
#[test]
fn the_library_is_built_once_and_only_if_it_is_used() {
    let sandbox = with_library("a", DOUBLES);
    let wrapper = r#"case "$*" in *lib.rs) echo >> "$LOG" ;; esac; exec rustc "$@""#;
    let rustc = crate::sandbox::script(&sandbox, "wrapper", wrapper);
    let builds = |words: &str| {
        sandbox.write("log", "");
        let mut command = sandbox.command(words);
        run(command.env("RUSTC", &rustc).env("LOG", sandbox.root.join("log")), "").exits(0);
        sandbox.read("log").len()
    };
    sandbox.solution("b", ECHO);
    sandbox.case("b", "1", "0", "0");
    assert_eq!(builds("test b"), 0);
    sandbox.solution("b", &format!("// judge: memory=64MB edition=2024\n{DOUBLES}"));
    assert_eq!([builds("test-all"), builds("test a --debug")], [1, 1]);
    sandbox.solution("a", &format!("{DOUBLES} // edited"));
    assert_eq!(builds("test a"), 0);
}

#[test]
fn a_main_that_reads_through_the_library_is_the_one_that_is_judged() {
    let solution = "fn solution(n: i64) -> i64 { n }";
    let library = "pub mod input { pub fn read() -> String { std::io::read_to_string(std::io::stdin()).unwrap() } }
        pub fn zero() -> i64 { 0 }";
    for (main, output) in [("problems::input::read().len()", "2"), ("problems::zero()", "7")] {
        let source = format!("{solution} fn main() {{ println!(\"{{}}\", {main}) }}");
        let sandbox = Sandbox::with("programmers_1", &source);
        sandbox.write("problems/src/lib.rs", library);
        sandbox.case("programmers_1", "1", "7", output);
        sandbox.run("test programmers_1").exits(0);
    }
}

#[test]
fn an_item_that_is_too_new_is_named_in_its_file_with_the_edition_that_has_it() {
    let Some(rustc) = outside("rustc") else { return };
    let Some(()) = clippy_beside(&rustc) else { return };
    let source = r#"fn main() { println!("{}", problems::f()) }"#;
    let sandbox = Sandbox::with("boj_1", source);
    sandbox.case("boj_1", "1", "", "2");
    sandbox.write(
        "problems/src/lib.rs",
        "\npub fn f() -> usize { std::iter::repeat_n(0, 2).count() }",
    );
    let ran = sandbox.run("copy boj_1 --print").exits(1);
    ran.says("add `edition=2024`").says("problems/src/lib.rs:2:");
    sandbox.solution("boj_1", &format!("// judge: edition=2024\n{source}"));
    sandbox.run("copy boj_1 --print").exits(0);
    sandbox.solution("boj_1", &format!("// judge: rust=1.70\n{source}"));
    sandbox.run("copy boj_1 --print").exits(1).says("Rust 1.70 would refuse it");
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
    sandbox
        .run("test p 2 --debug")
        .exits(1)
        .says("in problems::math::add at problems/src/math.rs:9");
    sandbox.run("run p 2").exits(1).says("problems/src/math.rs:9:5");
    sandbox.run("test p 3").exits(1).says("checks on, problems/src/math.rs:10:5 panics");
    sandbox.write(
        "problems/src/math.rs",
        "#[test]\nfn t() {}\npub fn add(_: i64, _: i64) -> i64 { typo }",
    );
    sandbox.run("test p").exits(1).says("--> problems/src/math.rs:3:37");
    sandbox.write("problems/src/math.rs", b"// \xC7\xD1");
    sandbox.run("test p").exits(1).says("cannot read problems/src/math.rs");
    sandbox.write("problems/src/lib.rs", "\npub mod lost;");
    sandbox.solution("p", "use problems::lost::f; fn main() {}");
    let ran = sandbox.run("test p").exits(1).says("file not found for module `lost`");
    ran.says("--> problems/src/lib.rs:2:").never_says("one file alone");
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
    sandbox
        .write("problems/src/io.rs", "use std::os::unix::io::FromRawFd; pub fn slurp(_: &str) {}");
    toolchain.copy(&sandbox, "").exits(0);
    sandbox.write("problems/src/io.rs", "pub fn slurp(_: &str) {}");
    sandbox.case("programmers_1", "2", "13", "26");
    toolchain
        .copy(&sandbox, "--force")
        .exits(1)
        .says("panicked at problems/src/math.rs:9: unlucky");
}
