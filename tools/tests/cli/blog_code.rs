//! References that were written for one judge's compiler, and run here as they are.

use crate::sandbox::{Sandbox, outside, run};

/// Has `add` ask the brute force for the answer to `12 18`.
#[track_caller]
fn assert_answers(sandbox: &Sandbox, variables: &[(&str, &std::path::Path)], answer: &str) {
    run(sandbox.command("add p").envs(variables.iter().copied()), "12 18").exits(0);
    assert_eq!(sandbox.stored("p", "1")[1].trim(), answer);
}

fn with_brute(extension: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", "fn main() {}");
    sandbox.write(&format!("problems/examples/p_brute.{extension}"), source);
    sandbox
}

#[test]
fn c_and_the_other_names_of_cpp_are_built() {
    let Some(_) = outside("g++") else { return };
    let c = "#include <stdio.h>\n#include <stdlib.h>\n#include <math.h>\n\
        int main() { int class, *new = malloc(4); scanf(\"%d %d\", &class, new);\n\
        printf(\"%d\", (int)sqrt(2 * *new) + class); }";
    let cpp = "#include <cstdio>\nint main() { std::printf(\"%d\", int{18}); }";
    for (extension, source) in [("c", c), ("cc", cpp), ("cxx", cpp)] {
        assert_answers(&with_brute(extension, source), &[], "18");
    }
}

#[test]
fn cpp23_is_tried_and_gives_the_errors() {
    let Some(_) = outside("g++") else { return };
    let source = "#include <cstdio>\n#include <string_view>\n\
        int main() { std::printf(\"%d\", std::string_view(\"ab\").contains('b')); }";
    assert_answers(&with_brute("cpp", source), &[], "1");
    let with_typo = with_brute("cpp", &source.replace("; }", ";\ntypo; }"));
    with_typo.paste("add p", "1").exits(2).says("p_brute.cpp:4:").never_says("p_brute.cpp:3:");
}

#[cfg(unix)]
#[test]
fn a_standard_that_the_compiler_lacks_gives_no_errors() {
    let Some(_) = outside("g++") else { return };
    let sandbox = with_brute("cpp", "int main() { typo; }");
    let old = r#"case "$*" in *gnu++2b*) echo "no option '-std=gnu++2b'" >&2; exit 1;; esac
        exec g++ "$@""#;
    let compiler = crate::sandbox::script(&sandbox, "old-g++", old);
    run(sandbox.command("add p").env("CXX", compiler), "1").exits(2).says("typo");
}

#[cfg(unix)]
#[test]
fn gccs_gcd_and_lg_work_with_another_library() {
    let Some(_) = outside("g++") else { return };
    let source = "#include <stdio.h>\n#include <numeric>\nusing namespace std;\n\
        int main() { printf(\"%d %d %lld\", __gcd(12, 18), __lg(18), std::__lg(1LL << 40)); }";
    let sandbox = with_brute("cpp", source);
    // Like libc++, this library has a `__config`, no `__lg`, and a `__gcd` that refuses an `int`.
    sandbox.write("library/__config", "");
    let numeric = "#pragma once\nnamespace std { template <class T> T __gcd(T a, T) {\n\
        static_assert(T(-1) > 0, \"\"); return a; } }";
    sandbox.write("library/numeric", numeric);
    let body = format!("exec g++ -nostdinc++ -I '{}/library' \"$@\"", sandbox.root.display());
    let compiler = crate::sandbox::script(&sandbox, "other-g++", &body);
    assert_answers(&sandbox, &[("CXX", &compiler)], "6 4 40");
}

#[test]
fn javas_public_class_runs_and_may_import_from_its_own_package() {
    let Some(_) = outside("javac") else { return };
    let source = "package 백준.gold;\nimport 백준.gold.Sum.Node;\n\
        class Attempt { public static void main(String[] a) { System.out.println(0); } }\n\
        public class Sum { static class Node { int value = 30; }\n\
        public static void main(String[] a) { System.out.println(new Node().value); } }";
    assert_answers(&with_brute("java", source), &[], "30");
}

#[test]
fn javascript_reads_the_input_on_any_system() {
    let Some(_) = outside("node") else { return };
    let source = "const own = require('path').join(__dirname, 'input.txt');\n\
        const path = process.platform === 'linux' ? '/dev/stdin' : own;\n\
        const [a, b] = require('fs').readFileSync(path, 'utf8').split(' ').map(Number);\n\
        process.stdout.write(`${a + b}`); process.exit(0);";
    let sandbox = with_brute("js", source);
    sandbox.write("mac.js", "Object.defineProperty(process, 'platform', { value: 'darwin' });");
    let option = format!("--require {:?}", sandbox.root.join("mac.js"));
    assert_answers(&sandbox, &[("NODE_OPTIONS", option.as_ref())], "30");
}

#[cfg(unix)]
#[test]
fn a_missing_header_is_named_at_once_and_no_other_standard_is_tried() {
    let Some(_) = outside("g++") else { return };
    let sandbox = with_brute("cpp", "#include <absent/big.hpp>\nint main() {}");
    let log = sandbox.root.join("log");
    let body = format!("echo \"$*\" >> '{}'; exec g++ \"$@\"", log.display());
    let compiler = crate::sandbox::script(&sandbox, "noting-g++", &body);
    let ran = run(sandbox.command("add p").env("CXX", compiler), "1").exits(2);
    ran.says("p_brute.cpp needs the header `absent/big.hpp`").never_says("#include");
    assert_eq!(sandbox.read("log").matches("-std=").count(), 1);
}

/// With `-H`, GCC lists the headers that it reads, and marks a compiled one with `!`.
#[cfg(target_os = "linux")]
#[test]
fn gccs_header_is_compiled_once_and_used_only_where_it_comes_first() {
    let Some(_) = outside("g++") else { return };
    let sandbox = Sandbox::with("p", "fn main() {}");
    let log = sandbox.root.join("log");
    let body = format!("echo \"$*\" >> '{0}'; exec g++ -H \"$@\" 2>> '{0}'", log.display());
    let compiler = crate::sandbox::script(&sandbox, "noting-g++", &body);
    for (case, opening, is_used) in [
        ("1", "// 풀이\n# include <bits/stdc++.h>", true),
        ("2", "#include<bits/stdc++.h>\n#define int long long\n#include <bits/stdc++.h>", true),
        ("3", "#define NDEBUG\n#include <bits/stdc++.h>", false),
    ] {
        let main = "signed main() { int n = 0; assert(++n);\n#ifdef NDEBUG\nn++;\n#endif\nstd::cout << n; }";
        sandbox.write("problems/examples/p_brute.cpp", format!("{opening}\n{main}"));
        sandbox.write("log", "");
        run(sandbox.command("add p").env("CXX", &compiler), case).exits(0);
        assert_eq!(sandbox.stored("p", case)[1].trim(), "1");
        let log = sandbox.read("log");
        assert_eq!(log.lines().any(|line| line.starts_with("! ")), is_used, "{case}");
        assert_eq!(log.matches("c++-header").count(), usize::from(case == "1"), "{case}");
    }
}

#[test]
fn python_runs_on_the_main_thread_and_prints_long_numbers() {
    let Some(_) = outside("python3") else { return };
    let source = "import asyncio, signal\nsignal.signal(signal.SIGINT, signal.SIG_DFL)\n\
        async def read(): return __builtins__.input()\n\
        line = asyncio.get_event_loop().run_until_complete(read())\n\
        print(line, len(str(10**5000)))";
    assert_answers(&with_brute("py", source), &[], "12 18 5001");
}

#[cfg(target_os = "linux")]
#[test]
fn python_recurses_deeply_whatever_stack_its_main_thread_has() {
    let Some(_) = outside("python3") else { return };
    // A call through `map` uses the system's stack, in every version of Python.
    let source = "down = lambda n: n and 1 + sum(map(down, [n - 1]))\nprint(down(50000))";
    for start in ["exec \"$@\"", "ulimit -s 4096; exec \"$@\""] {
        let sandbox = with_brute("py", source);
        let mut shell = sandbox.program("sh");
        run(shell.args(["-c", start, "sh", crate::sandbox::JUDGE, "add", "p"]), "1").exits(0);
        assert_eq!(sandbox.stored("p", "1")[1], "50000\n");
    }
}
