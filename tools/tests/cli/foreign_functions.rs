//! A function `solution` in Python, JavaScript, C++ or Java, as Programmers takes it.

use crate::sandbox::{Sandbox, outside};

const ID: &str = "programmers_1";
/// The answer is the argument.
const SAME: &str = "fn solution(n: i64) -> i64 { n }";

fn with_brute(extension: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with(ID, "fn main() {}");
    sandbox.write(&format!("problems/examples/{ID}_brute.{extension}"), source);
    sandbox
}

/// What `add` stores as the answer, without spaces.
#[track_caller]
fn answer(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.paste(&format!("add {ID} asked"), arguments).exits(0);
    sandbox.stored(ID, "asked")[1].split_whitespace().collect()
}

#[test]
fn it_is_called_and_what_it_prints_is_no_answer() {
    let python = "def solution(names, n):\n    print('debug')\n    return (names[0] * n, names[1])\n\
        print(solution(['a', 'b'], 1))";
    let javascript =
        "const solution = (names, n) => { console.log(1); return [names[0].repeat(n), names[1]] }";
    let cpp = "#include <iostream>\n#include <vector>\n#define int long long\nusing namespace std;\n\
        int y1, index, result;\nvector<string> solution(const vector<string> &names, int n) {\n\
        cout << 1; string all; while (n--) all += names[0]; return {all, names[1]}; }\n\
        signed main() { int n; cin >> n; } // the end";
    let java = "package 프로그래머스;\nimport java.util.*;\nclass Method {}\n\
        public class 풀이 { public static void main(String[] a) { new Scanner(System.in).next(); } }\n\
        class Solution { public List<String> solution(String names[], int n) { System.out.print(1);\n\
        return List.of(names[0].repeat(n), names[1]); } int solution(int n) { return n; } }";
    for (program, extension, source) in [
        ("python3", "py", python),
        ("node", "js", javascript),
        ("g++", "cpp", cpp),
        ("javac", "java", java),
    ] {
        let Some(_) = outside(program) else { continue };
        let names = r#"["가\uac01\ud83d\ude00", "\"]\\,\/"]"#;
        let answer = answer(&with_brute(extension, source), &format!("{names}\n2"));
        assert_eq!(answer, r#"["가각😀가각😀","\"]\\,/"]"#, "{extension}");
    }
}

#[test]
fn cpp_and_java_take_the_sites_types() {
    let cpp = "#include <vector>\nusing namespace std;\nclass Solution { public:\n\
        vector<vector<double>> solution(vector<vector<int> > &grid, vector<bool> flags, long long big,\n\
        double part, char letter, bool yes) { return {{}, {grid[1][0] + part, double(big % 10),\n\
        double(flags[1] && yes && grid[0].empty()), double(letter)}}; } };";
    let java = "import java.util.*;\nclass Solution { static Object[] solution(List<List<Integer>> grid,\n\
        boolean[] flags, long big, double part, char letter, Boolean yes) {\n\
        return new Object[] {new int[0], List.of(grid.get(1).get(0) + part, big % 10,\n\
        flags[1] && yes && grid.get(0).isEmpty() ? 1 : 0, (int) letter)}; } }";
    for (program, extension, source) in [("g++", "cpp", cpp), ("javac", "java", java)] {
        let Some(_) = outside(program) else { continue };
        let sandbox = with_brute(extension, source);
        let arguments = "[[], [-3, 4]]\n[false,true]\n9007199254740993\n0.1\n\"a\"\ntrue";
        assert_eq!(answer(&sandbox, arguments), "[[],[-2.9,3,1,97]]");
        // A number that was cut to fit would give the answer to another input.
        let too_large = arguments.replace("-3", "3000000000");
        sandbox.paste(&format!("add {ID}"), too_large).exits(2).says("failed");
    }
}

#[test]
fn one_that_ends_the_program_gives_no_answer() {
    for (program, extension, source) in [
        ("python3", "py", "def solution(n): exit()"),
        ("node", "js", "function solution(n) { process.exit(0) }"),
        ("g++", "cpp", "int solution(int n) { exit(0); }"),
        ("javac", "java", "class Solution { int solution(int n) { System.exit(0); return n; } }"),
    ] {
        let Some(_) = outside(program) else { continue };
        let ran = with_brute(extension, source).paste(&format!("add {ID}"), "1");
        ran.exits(2).says("returned nothing");
    }
}

#[test]
fn big_integers_in_a_javascript_result_stay_exact() {
    let Some(_) = outside("node") else { return };
    let brute = "function solution(a) { return [[BigInt(a) ** 2n], new BigInt64Array([-1n])] }";
    assert_eq!(answer(&with_brute("js", brute), "99999999"), "[[9999999800000001],[-1]]");
}

/// A Java reference that notes its process in the file `notes`, and then runs the `statements`.
fn kept_java(statements: &str) -> Sandbox {
    let sandbox = Sandbox::with(ID, SAME);
    sandbox.case(ID, "sample-1", "1\n", "1\n");
    sandbox.spec(ID, "n: 1..=1000");
    let source = format!(
        "import java.util.*;\nclass Solution {{ static int calls;\n\
         int solution(int n) throws Exception {{\n\
         try (var notes = new java.io.FileWriter({:?}, true)) {{\n\
         notes.write(ProcessHandle.current().pid() + \"\\n\"); }}\n{statements} }} }}",
        sandbox.root.join("notes")
    );
    sandbox.write(&format!("problems/examples/{ID}_brute.java"), source);
    sandbox
}

#[test]
fn a_java_machine_is_kept_and_each_input_starts_clean() {
    let Some(_) = outside("javac") else { return };
    let sandbox = kept_java(
        "if (Locale.getDefault() == Locale.GERMANY || System.in.read() >= 0) return 0;\n\
         Locale.setDefault(Locale.GERMANY); System.out.print('\\0'); System.out.close();\n\
         return n + calls++;",
    );
    sandbox
        .run("stress --seed 1 --rounds 200")
        .exits(0)
        .never_says("warning")
        .never_says("too slow");
    let notes = sandbox.read("notes");
    let machines: std::collections::HashSet<&str> = notes.lines().collect();
    assert!(machines.len() * 2 < notes.lines().count(), "{} machines", machines.len());
    for pid in machines {
        assert!(!std::path::Path::new("/proc").join(pid).exists(), "{pid} outlives the runner");
    }
}

/// `add` first asks the same machine about the stored cases, and leaves out those that it fails on.
#[test]
fn a_java_machine_is_replaced_after_a_crash_an_exit_or_a_timeout() {
    let Some(_) = outside("javac") else { return };
    let sandbox =
        kept_java("if (n == 3) System.exit(0); while (n == 4); return n * (n - 2) / (n - 2);");
    for n in ["2", "3", "4"] {
        sandbox.case(ID, &format!("sample-{n}"), n, n);
    }
    assert_eq!(answer(&sandbox, "5"), "5");
    sandbox.paste(&format!("add {ID}"), "2").exits(2).says("_brute.java:6").says("by zero");
}
