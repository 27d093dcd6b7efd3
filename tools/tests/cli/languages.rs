//! Helpers in Python, C++, Java and JavaScript, as blogs have them.

use crate::sandbox::{Sandbox, outside, run};

/// Adds two numbers, but is wrong if the first is 3.
const WRONG_SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", if numbers[0] == 3 { 0 } else { numbers[0] + numbers[1] });
}"#;
const PYTHON_SUM: &str = "print(sum(map(int, input().split())))\n";
const STRESS: &str = "stress p --seed 1 --rounds 60";

/// Has the same fault, but is no copy.
fn another_wrong_sum() -> String {
    WRONG_SUM.replace("numbers[0] + numbers[1]", "numbers[1] + numbers[0]")
}

fn sum_problem() -> Sandbox {
    let sandbox = Sandbox::with("p", WRONG_SUM);
    sandbox.case("p", "sample-1", "1 2\n", "3\n");
    sandbox.spec("p", "a: 1..=3, b: 1..=3");
    sandbox
}

fn with_helper(name: &str, source: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = sum_problem();
    sandbox.write(&format!("problems/examples/{name}"), source);
    sandbox
}

#[track_caller]
fn assert_finds_the_bug(sandbox: &Sandbox, words: &str) {
    sandbox.run(words).exits(1).says("WA");
    assert_eq!(sandbox.stored("p", "stress-1"), ["3 1\n", "4\n"]);
}

#[test]
fn python_may_recurse_deeply_and_have_a_web_pages_spaces() {
    let Some(_) = outside("python3") else { return };
    let source = "\u{FEFF}# 깊은 재귀\r\nfrom functools import lru_cache\r\n@lru_cache(None)\r\n\
        def depth(n):\r\n\u{A0}\u{A0}return n and 1 + depth(n - 1)\r\n\
        if __name__ == '__main__':\r\n\u{A0} a, b = map(int, open(0).read().split())\r\n\
        \u{A0} print(a + b + down(100000) - 100000 + depth(0))\r\n\u{A0} exit(0)";
    let source = source.replace("if __", "down = lambda n: n and 1 + down(n - 1)\r\nif __");
    assert_finds_the_bug(&with_helper("p_brute.py", source), STRESS);
}

#[test]
fn cpp_may_use_gccs_header_an_old_name_and_comments_in_cp949() {
    let Some(_) = outside("g++") else { return };
    let source =
        b"#include <bits/stdc++.h> // \xC7\xD1\xB1\xDB\nusing namespace std;\nint data[2];\n\
        /*\n \xC7\xD1 it's\n*/\n\
        int main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n\
        cin >> data[0] >> data[1]; cout << data[0] + data[1]; }";
    let sandbox = with_helper("p_brute.cpp", source);
    sandbox.write("problems/examples/queue", "a program that `make queue` left");
    assert_finds_the_bug(&sandbox, STRESS);
}

#[test]
fn a_helper_with_cp949_outside_its_comments_is_refused() {
    let sandbox = with_helper("p_brute.cpp", b"/* a */ auto yes = \"\xC7\xD1\"; // b\n");
    sandbox.run(STRESS).exits(2).says("p_brute.cpp").says("CP949");
}

#[test]
fn an_edit_to_a_header_beside_a_cpp_helper_is_seen() {
    let Some(_) = outside("g++") else { return };
    let source = "#include <cstdio>\n#include \"own.h\"\nint main() { printf(\"%d\", ANSWER); }";
    let sandbox = with_helper("p_brute.cpp", source);
    sandbox.write("problems/examples/own.h", "#define ANSWER 3");
    sandbox.paste("add p", "2 1").exits(0);
    sandbox.write("problems/examples/own.h", "#define ANSWER 5");
    sandbox.paste("add p", "2 2").exits(2).says("expected 3, got 5");
    sandbox.write("problems/examples/p_brute.cpp", "#include \"testlib.h\"\nint main() {}");
    sandbox.run(STRESS).exits(2).says("p_brute.cpp needs the header `testlib.h`");
}

#[test]
fn java_may_have_a_package_and_a_class_of_any_name() {
    let Some(_) = outside("javac") else { return };
    let source = "/* 더하기: src/*.txt */ package 백준.gold;\nimport java.util.*;\nclass Pair { int a; }\n\
        public final class BOJ_1000_더하기 {\n\
        static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }\n\
        public static void main(String[] args) { Scanner in = new Scanner(System.in);\n\
        System.out.println(in.nextInt() + in.nextInt() + down(500000) - 500000); } }";
    let sandbox = sum_problem();
    sandbox.write("blog/풀이.java", source);
    assert_finds_the_bug(&sandbox, &format!("{STRESS} --against blog/풀이.java"));
    assert!(!sandbox.has("problems/examples"));
    sandbox.write("blog/bad.java", "public class Main {\nvoid main() { int a = \"\"; } }");
    sandbox.run("stress p --against blog/bad.java").exits(2).says("blog/bad.java:2:");
}

#[test]
fn an_exception_in_a_checker_is_no_wrong_answer() {
    let java = "public class Main { public static void main(String[] a) {\n\
        new Thread(() -> { throw new Error(\"no idea\"); }).start(); } }";
    for (program, extension, source) in [
        ("python3", "py", "import sys\nraise ValueError('no idea')"),
        ("node", "js", "\nthrow new Error('no idea')"),
        ("javac", "java", java),
    ] {
        let Some(_) = outside(program) else { continue };
        let name = format!("p_check.{extension}");
        let ran = with_helper(&name, source).run("test p").exits(2);
        ran.says("UNJUDGED").says("no idea").says(&format!("{name}:2"));
    }
}

#[test]
fn a_python_generator_checker_and_interactor_follow_the_protocols() {
    let Some(_) = outside("python3") else { return };
    let sandbox = with_helper("p_gen.py", "import sys\nprint(int(sys.argv[1]) % 3 + 1, 1)");
    std::fs::remove_file(sandbox.root.join("testcases/p/input.spec")).unwrap();
    let checker = "import sys\nasked, got = (open(path).read().split() for path in sys.argv[1:3])\n\
        if sum(map(int, asked)) != int(got[0]): sys.exit('합이 아님')";
    sandbox.write("problems/examples/p_check.py", checker);
    sandbox.run(STRESS).exits(1).says("WA  합이 아님");

    let interactor =
        "import sys\nprint(open(sys.argv[1]).read().strip())\nsys.exit(input() != '7')";
    sandbox.write("problems/examples/q_interact.py", interactor);
    let repeats =
        "fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }";
    sandbox.solution("q", repeats);
    sandbox.write("testcases/q/right.in", "7");
    sandbox.write("testcases/q/wrong.in", "8");
    sandbox.run("test q --json").gives("right", "AC", "").gives("wrong", "WA", "");
}

#[test]
fn a_missing_program_is_named_with_its_remedy() {
    let sandbox = with_helper("p_brute.cpp", "int main() {}");
    run(sandbox.command(STRESS).env("CXX", "no-such-compiler"), "")
        .exits(2)
        .says("p_brute.cpp needs `no-such-compiler`");
    sandbox.run("test p").exits(0); // which also leaves the solution built
    let rustc = outside("rustc").unwrap();
    for (file, words) in [("a.py", "install Python"), ("a.java", "(JDK)"), ("a.cpp", "`clang++`")] {
        sandbox.write(file, "main()");
        let mut command = sandbox.command(&format!("stress p --against {file}"));
        run(command.env("RUSTC", &rustc).env("PATH", "").env_remove("CXX"), "")
            .exits(2)
            .says(words);
    }
}

#[test]
fn no_file_that_looks_like_a_helper_is_passed_over_in_silence() {
    let Some(_) = outside("python3") else { return };
    for (name, words) in [
        ("p_brute.go", "must end in one of .rs, .py, .cpp"),
        ("p_brute.py.txt", "cannot be the brute force"),
        ("p_naive.py", "rename it to problems/examples/p_brute.py"),
    ] {
        with_helper(name, PYTHON_SUM).run(STRESS).exits(2).says(name).says(words);
    }
    let sandbox = with_helper("p_brute.py", PYTHON_SUM);
    sandbox.write("problems/examples/p_brute.exe", "");
    sandbox.write("problems/examples/p_general_brute.py", "");
    sandbox.run("test p").exits(0).never_says("warning");
    for path in
        ["problems/examples/P-Brute2.py", "problems/src/bin/p_brute.py", "testcases/p/gen.py"]
    {
        sandbox.write(path, "");
        sandbox.run("test p").exits(0).says(&format!("{path} is not used"));
    }

    sandbox.write("problems/examples/p_brute.c", "");
    sandbox.run(STRESS).exits(2).says("p_brute.c and problems/examples/p_brute.py are both");
    sandbox.helper("p", "brute", &another_wrong_sum());
    let ran = sandbox.run(STRESS).exits(0);
    ran.says("p_brute.py is not used: the brute force is problems/examples/p_brute.rs");
}

#[test]
fn an_unfilled_rust_template_gives_way() {
    let Some(_) = outside("python3") else { return };
    let sandbox = sum_problem();
    sandbox.run("new p --helper brute").exits(0).says("made problems/examples/p_brute.rs");
    sandbox.run("stress p --against problems/examples/p_brute.rs").exits(2).says("fill it in");
    sandbox.write("problems/examples/p_brute.py", PYTHON_SUM);
    assert_finds_the_bug(&sandbox, STRESS);
}

#[test]
fn a_brute_force_that_fails_a_stored_case_is_not_trusted() {
    let sandbox = with_helper("p_brute.rs", another_wrong_sum());
    sandbox.case("p", "edge", "3 3\n", "6\n");
    for ran in [sandbox.run(STRESS), sandbox.paste("add p", "2 2")] {
        ran.exits(2).says("p_brute.rs fails the case testcases/p/edge").says("expected 6, got 0");
    }
    assert_eq!(sandbox.list("testcases/p").len(), 5);

    let for_small_inputs = WRONG_SUM.replace("{ 0 }", "{ loop {} }");
    sandbox.helper("p", "brute", &for_small_inputs);
    sandbox.paste("add p", "2 2").exits(0);
    sandbox.run("stress p --against missing.py").exits(2).says("cannot read missing.py");
}

#[test]
fn notes_and_old_copies_of_a_helper_only_get_a_warning() {
    for name in ["p_check.md", "p_checker.txt", "p_check.old.rs", "p_check.rs.old"] {
        with_helper(name, "").run("test p").exits(0).says(&format!("{name} is not used"));
    }
}
