//! A search against the same reference in C++, Python and Java.

use crate::rig::{Race, Rig, cores, succeed, time_to_line};

const ROUNDS: usize = 1000;
const SOLUTION: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}"#;
/// A generator for oj, which has no other source of inputs.
const GENERATOR: &str = r#"fn main() { println!("{} 1", std::process::id()); }"#;
const CPP: &str = "#include <iostream>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }";
const PYTHON: &str = "import sys\nprint(sum(map(int, sys.stdin.readline().split())))";
const JAVA: &str = r#"import java.io.*;
public class Main { public static void main(String[] arguments) throws IOException {
    String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
    System.out.println(Long.parseLong(words[0]) + Long.parseLong(words[1]));
} }"#;
const FUNCTION: &str = "fn solution(a: i64, b: i64) -> i64 { a + b }";
const CPP_FUNCTION: &str = "long long solution(long long a, long long b) { return a + b; }";
const JAVA_FUNCTION: &str =
    "class Solution { public long solution(long a, long b) { return a + b; } }";

pub fn references() {
    functions();
    programs();
}

fn functions() {
    let rig = Rig::new("functions");
    for (path, text) in [
        ("problems/src/bin/programmers_1.rs", FUNCTION),
        ("testcases/programmers_1/sample-1.in", "1\n2\n"),
        ("testcases/programmers_1/sample-1.out", "3\n"),
        ("testcases/programmers_1/input.spec", "a: 1..=1e9\nb: 1..=1e9\n"),
        ("sum.cpp", CPP_FUNCTION),
        ("Solution.java", JAVA_FUNCTION),
    ] {
        rig.write(path, text);
    }
    let stress = |file| rig.judge(&format!("stress --seed 0 --rounds {ROUNDS} --against {file}"));
    Race::default()
        .with_command("judge, C++", stress("sum.cpp"))
        .with_command("judge, Java", stress("Solution.java"))
        .run(&format!("{ROUNDS} stress rounds against a function `solution`"), 5);
}

fn programs() {
    let rig = Rig::new("languages");
    for (path, text) in [
        ("problems/src/bin/p.rs", SOLUTION),
        ("testcases/p/sample-1.in", "1 2\n"),
        ("testcases/p/sample-1.out", "3\n"),
        ("testcases/p/input.spec", "a: 1..=1e9, b: 1..=1e9\n"),
        ("generator.rs", GENERATOR),
        ("sum.cpp", CPP),
        ("sum.py", PYTHON),
        ("Main.java", JAVA),
    ] {
        rig.write(path, text);
    }
    for source in ["problems/src/bin/p.rs", "generator.rs"] {
        rig.compile(source);
    }
    succeed(&mut rig.command("g++", "-O2 -o sum sum.cpp"));
    succeed(&mut rig.command("javac", "Main.java"));

    let stress = |file| rig.judge(&format!("stress p --seed 0 --rounds {ROUNDS} --against {file}"));
    let cpp_first = || Race::default().with_command("judge, C++", stress("sum.cpp"));
    cpp_first()
        .with_command("judge, Python", stress("sum.py"))
        .run(&format!("{ROUNDS} stress rounds, by the language of the reference"), 5);

    let mut race = cpp_first().with_command("judge, Java", stress("Main.java"));
    let hack = format!("generate-input -j {} ./generator --hack-actual ./p", cores());
    for (name, reference) in
        [("oj, C++", "./sum"), ("oj, Python", "python3 sum.py"), ("oj, Java", "java Main")]
    {
        let Some(mut oj) = rig.oj(&hack) else { break };
        oj.args(["--hack-expected", reference]);
        // It runs until it finds a counterexample, so it has to be stopped.
        race = race.with_timed(name, move || {
            time_to_line(&mut oj, &format!("{ROUNDS}-th attempt"), |oj| oj.kill().unwrap())
        });
    }
    race.run("the same with Java and with oj, in one lap", 1);
}
