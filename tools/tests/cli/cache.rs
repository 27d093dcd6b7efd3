//! Compiling as a judge would, and never running stale code.

use std::thread;

use crate::sandbox::{ECHO, Sandbox, run};

fn prints(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\"); }}\n")
}

#[test]
fn an_edit_is_always_seen_and_the_cache_does_not_grow() {
    let sandbox = Sandbox::with("p", &prints("1"));
    sandbox.case("p", "1", "", "1");
    sandbox.run("test p").exits(0);
    let files = sandbox.list("target/judge/build/p.judged").len();

    let source = std::fs::File::options()
        .write(true)
        .open(sandbox.root.join("problems/src/bin/p.rs"))
        .unwrap();
    let saved_at = source.metadata().unwrap().modified().unwrap();
    sandbox.solution("p", &prints("2"));
    source.set_modified(saved_at).unwrap();
    sandbox.run("test p").exits(1).says("got 2");
    assert_eq!(sandbox.list("target/judge/build/p.judged").len(), files);

    sandbox.solution("p", "fn main() {\n    oops\n}");
    sandbox.run("test p --json").exits(1).gives("null", "CE", "--> problems/src/bin/p.rs:2:5");
    sandbox.run("run p").exits(1).says("cannot find value `oops`");
}

#[test]
fn a_file_that_leans_on_another_is_refused() {
    let sandbox = Sandbox::with("p", "mod sibling; fn main() {}");
    sandbox.solution("sibling", ECHO);
    sandbox.case("p", "1", "", "");
    sandbox.run("test p --json").exits(1).gives("null", "CE", "sibling");
    sandbox.solution(
        "p",
        &format!("include!({:?});", sandbox.root.join("problems/src/bin/sibling.rs")),
    );
    sandbox.run("test p --json").exits(1).gives("null", "CE", "this one file alone");
    sandbox.solution("p", "fn main() { env!(\"CARGO_PKG_NAME\"); }");
    sandbox.run("test p --json").exits(1).gives("null", "CE", "CARGO_PKG_NAME");
}

#[test]
fn the_site_picks_the_edition_and_flags_unless_the_file_does() {
    let old = "fn main() { let async = 1; println!(\"{}\", async); }";
    let sandbox = Sandbox::with("boj_1", old);
    sandbox.solution("boj_2", &format!("// judge: edition=2015\n{old}"));
    sandbox.solution(
        "codeforces_1a",
        "fn main() { println!(\"{}\", u8::from(cfg!(ONLINE_JUDGE) && !cfg!(debug_assertions))); }",
    );
    sandbox.solution("domjudge_a", old);
    for id in ["boj_1", "boj_2", "codeforces_1a", "domjudge_a"] {
        sandbox.case(id, "1", "", "1");
    }
    assert_eq!(sandbox.run("test-all --json").column("verdict"), ["CE", "AC", "AC", "AC"]);
}

#[test]
fn another_source_goes_through_the_problems_cases_and_settings() {
    let sandbox = Sandbox::with("p", &format!("// judge: ignore-case\n{}", prints("no")));
    sandbox.case("p", "1", "", "YES");
    sandbox.write("right.rs", prints("yes"));
    sandbox.write("wrong.rs", "fn main() { panic!() }");
    sandbox.run("test p --source right.rs").exits(0);
    sandbox
        .run("test p --source wrong.rs")
        .exits(1)
        .says("wrong.rs:1:")
        .says("test p --source wrong.rs 1");
    sandbox.run("test p --source missing.rs").exits(2).says("cannot read missing.rs");
    sandbox.run("test p").exits(1);
}

#[test]
fn runners_at_once_each_judge_their_own_source() {
    let sandbox = Sandbox::new();
    (0..30).for_each(|number| sandbox.case("p", &number.to_string(), "", "0"));
    thread::scope(|scope| {
        for runner in 0..4 {
            let sandbox = &sandbox;
            scope.spawn(move || {
                sandbox.write(&format!("{runner}.rs"), prints(&(runner % 2).to_string()));
                let ran = sandbox.run(&format!("test p --json --source {runner}.rs"));
                assert_eq!(ran.column("verdict"), [["AC", "WA"][runner % 2]; 30], "{}", ran.stdout);
            });
        }
    });
    #[cfg(unix)] // on Windows, a virus scanner may put the clearing off until the next run
    assert!(sandbox.list("target/judge/run").iter().all(|name| name.ends_with(".lock")));
}

#[test]
fn a_missing_compiler_is_not_the_solutions_fault() {
    let sandbox = Sandbox::with("p", ECHO);
    run(sandbox.command("test p").env("RUSTC", "no-such-rustc"), "")
        .exits(2)
        .says("cannot find `no-such-rustc`");
}

#[cfg(unix)]
#[test]
fn only_what_changed_is_compiled_and_a_new_compiler_changes_all() {
    let sandbox = Sandbox::new();
    let wrapper = r#"case "$*" in *main.rs) echo >> "$LOG" ;; -vV) echo "build: $BUILD" ;; esac; exec rustc "$@""#;
    let rustc = crate::sandbox::script(&sandbox, "wrapper", wrapper);
    for id in ["a", "b", "c"] {
        sandbox.solution(id, &prints("1"));
        sandbox.case(id, "1", "", "1");
    }
    let compiled = |build: &str| {
        sandbox.write("log", "");
        run(
            sandbox
                .command("test-all")
                .env("RUSTC", &rustc)
                .env("BUILD", build)
                .env("LOG", sandbox.root.join("log")),
            "",
        )
        .exits(0);
        sandbox.read("log").len()
    };
    assert_eq!([compiled("old"), compiled("old")], [3, 0]);
    sandbox.solution("b", &(prints("1") + "// edited"));
    assert_eq!([compiled("old"), compiled("new")], [1, 3]);
}

#[test]
fn a_variable_that_is_baked_in_is_part_of_the_build() {
    let sandbox =
        Sandbox::with("p", r#"fn main() { println!("{}", option_env!("LOCAL").is_some()); }"#);
    sandbox.case("p", "1", "", "true");
    run(sandbox.command("test p").env("LOCAL", "yes"), "").exits(0);
    run(sandbox.command("test p").env_remove("LOCAL"), "").exits(1);
}

#[test]
fn a_compile_error_names_the_edition_that_would_work() {
    let sandbox = Sandbox::with("atcoder_a", "fn main() { let gen = 1; println!(\"{gen}\") }");
    let let_chain = "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") } }";
    sandbox.solution("atcoder_b", let_chain);
    sandbox.solution(
        "atcoder_c",
        "static mut N: [u8; 1] = [1];\nfn main() { println!(\"{}\", unsafe { N.len() }) }",
    );
    sandbox.solution("boj_1", let_chain);
    sandbox.solution("boj_2", "fn main() { oops }");
    for id in ["atcoder_a", "atcoder_b", "atcoder_c", "boj_1", "boj_2"] {
        sandbox.case(id, "1", "", "1");
    }
    sandbox.run("copy atcoder_a --print").exits(1).says("`edition=2021`");
    sandbox.run("test atcoder_b").exits(0);
    sandbox.run("test atcoder_c").exits(1).says("`edition=2021`");
    sandbox.run("test boj_1").exits(1).says("add `edition=2024`");
    sandbox.run("test boj_2").exits(1).never_says("edition");
}

#[cfg(target_os = "linux")]
#[test]
fn ids_that_differ_in_letter_case_keep_their_own_builds() {
    let sandbox = Sandbox::new();
    for id in ["A", "a"] {
        sandbox.solution(id, &prints(id));
        sandbox.case(id, "1", "", id);
    }
    sandbox.run("test-all").exits(0).says("2 passed");
}

#[test]
fn a_nightly_feature_does_not_outlast_the_variable_that_allowed_it() {
    let sandbox = Sandbox::with("p", "#![feature(never_type)]\nfn main() {}");
    sandbox.case("p", "1", "", "");
    run(sandbox.command("copy p --print").env("RUSTC_BOOTSTRAP", "1"), "")
        .exits(0)
        .says("stable Rust refuses");
    run(sandbox.command("test p --json").env_remove("RUSTC_BOOTSTRAP"), "")
        .gives("null", "CE", "feature");
}

#[test]
fn a_damaged_program_is_built_again() {
    let sandbox = Sandbox::with("p", &prints("1"));
    sandbox.case("p", "1", "", "1");
    sandbox.run("test p").exits(0);
    let slot = "target/judge/build/p.judged";
    let program = sandbox.list(slot).into_iter().find(|name| name.starts_with("p-")).unwrap();
    let file = std::fs::File::options().write(true).open(sandbox.root.join(slot).join(program));
    file.unwrap().set_len(5000).unwrap();
    sandbox.run("test p").exits(0);
}

#[test]
fn a_link_error_is_the_sources_unless_the_linker_is_broken() {
    let source = "extern \"C\" { fn getchr() -> i32; }\nfn main() { unsafe { getchr() }; }";
    let sandbox = Sandbox::with("p", source);
    sandbox.case("p", "1", "", "");
    sandbox.run("test p --json").exits(1).gives("null", "CE", "getchr").never_says(".rlib");
    #[cfg(target_os = "linux")]
    {
        let linker = crate::sandbox::script(&sandbox, "cc", "echo no crt1.o >&2; exit 1");
        let path = crate::sandbox::path_with(linker.parent().unwrap());
        let ran = run(sandbox.command("test p --json").env("PATH", path), "");
        ran.exits(2).gives("null", "UNJUDGED", "check the Rust installation");
    }
}

#[test]
fn a_baked_in_variable_is_not_taken_for_a_file() {
    let sandbox = Sandbox::with("p", r#"fn main() { println!("{}", option_env!("V").unwrap()); }"#);
    sandbox.case("p", "1", "", "/a:");
    run(sandbox.command("test p").env("V", "/a:"), "").exits(0);
}

#[test]
fn a_solution_in_a_folder_is_named_with_the_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/src/bin/boj_2/main.rs", ECHO);
    let ran = sandbox.run("test-all --json").exits(2);
    ran.gives("null", "UNJUDGED", "boj_2.rs is missing; make it with `new`, or move your file");
}
