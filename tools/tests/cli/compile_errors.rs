//! The sentence that stands before rustc's text when a file needs what a judge lacks.

use crate::sandbox::{ECHO, Ran, Sandbox};

fn refused(id: &str, source: &str) -> Ran {
    let sandbox = Sandbox::with(id, source);
    sandbox.write("problems/src/bin/util.rs", "pub fn f() {}");
    sandbox.case(id, "1", "1", "1");
    sandbox.run(&format!("test {id}")).exits(1)
}

#[track_caller]
fn opens_with(source: &str, sentence: &str) {
    let ran = refused("p", &format!("{source}\nfn main() {{}}"));
    ran.says(&format!("CE  {sentence}")).says("  error").never_says("edition");
}

#[test]
fn a_crate_or_another_file_is_named() {
    for (source, name) in [
        ("use proconio::{input, marker::Chars};", "proconio"),
        ("#[macro_use] extern crate my_io;", "my_io"),
        ("#[proconio::fastout] fn f() {}", "proconio"),
        ("fn f(_: impl itertools::Itertools) {}", "itertools"),
        ("fn f() { num::integer::gcd(4, 6); }", "num"),
        ("// judge: edition=2015\nuse rand::Rng;", "rand"),
        ("use segment_tree::Tree;", "segment_tree"),
        ("mod util;", "util"),
        ("#[path = \"util.rs\"] mod u;", "util.rs"),
        ("include!(\"util.rs\");", "util.rs"),
        ("use problems::util::f;", "problems"),
        ("use crate::lib;", "lib"),
        ("fn g() { crate::lib::f() }", "lib"),
    ] {
        opens_with(source, &format!("`{name}` is not in this file or in std, and you cannot use"));
    }
}

#[test]
fn a_typo_or_a_forgotten_use_gets_no_sentence() {
    for source in [
        "use std::colections::HashMap;",
        "use std::{colections::HashMap, io};",
        "use sdt::io;",
        "use collections::HashMap;",
        "use io::Read;",
        "fn f() { HashMap::new(); io::stdin(); cmp::max(1, 2); }",
        "fn f(_: num::ParseIntError) {}",
        "mod util { pub fn f() {} } use crate::util::g; use util::h;",
        "fn f() { solution(); }",
    ] {
        opens_with(source, "error[E04");
    }
}

#[test]
fn a_function_with_another_name_must_be_renamed() {
    for source in ["fn solve(n: i32) -> i32 { n }", "impl Solution { fn two_sum() {} }", ""] {
        let ran = refused("programmers_1", source).says("CE  the site calls `fn solution`, but");
        ran.never_says("call_solution").never_says("edition");
    }
}

#[test]
fn errors_in_a_file_with_no_main_never_show_the_supplied_call() {
    for (source, words) in [
        ("fn solution(n: i32) -> i32 { n", "unclosed delimiter"),
        ("use itertools::Itertools; fn solution() {}", "CE  `itertools` is not in this file"),
        ("fn solution(_: Option<i32>) -> i32 { 1 }", "CE  `solution` takes `Option<i32>`"),
        ("struct S(i32); impl S { fn solution(&self) -> i32 { 1 } }", "its struct no fields"),
    ] {
        refused("programmers_1", source).says(words).never_says("judge_call").never_says("edition");
    }
    let old = "fn solution(async: i32) -> i32 { async }";
    refused("programmers_1", old).says("it compiles under edition 2015");
}

#[test]
fn run_and_helpers_show_the_sentence_too() {
    let (source, sentence) = ("use rand::Rng; fn main() {}", "`rand` is not in this file");
    assert!(Sandbox::with("p", source).run("run p").exits(1).stderr.starts_with(sentence));
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    sandbox.helper("p", "check", source);
    sandbox.run("test p").exits(2).says("does not compile").says(sentence);
}

#[test]
fn code_that_only_the_site_builds_is_built_here_too() {
    for (id, flag) in [("atcoder_abc1_a", "atcoder"), ("codeforces_1a", "ONLINE_JUDGE")] {
        let sandbox =
            Sandbox::with(id, &format!("#[cfg({flag})] fn f() {{ typo() }} fn main() {{}}"));
        sandbox.case(id, "1", "", "");
        sandbox.run(&format!("copy {id} --print")).exits(1).says("cannot find function `typo`");
    }
}
