//! A Python helper is started once and forked for each run, and behaves as if it were started anew.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::{Background, Sandbox, eventually, outside, run};

const SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}"#;
const STRESS: &str = "stress p --seed 1 --rounds 12";

fn sum_problem() -> Sandbox {
    let sandbox = Sandbox::with("p", SUM);
    sandbox.case("p", "sample-1", "1 2\n", "3\n");
    sandbox.spec("p", "a: 1..=1000, b: 1..=1000");
    sandbox
}

/// Writes a helper in which `note(…)` adds a line to the file `notes`.
fn write_python(sandbox: &Sandbox, kind: &str, source: &str) {
    let note = format!(
        "import os, sys\ndef note(*words):\n    with open({:?}, 'a') as f: print(*words, file=f)\n",
        sandbox.root.join("notes")
    );
    sandbox.write(&format!("problems/examples/p_{kind}.py"), note + source);
}

/// The different words in one column of the notes.
fn noted(sandbox: &Sandbox, column: usize) -> BTreeSet<String> {
    sandbox.read("notes").lines().map(|line| line.split(' ').nth(column).unwrap().into()).collect()
}

fn assert_noted_processes_end(sandbox: &Sandbox) {
    for pid in sandbox.read("notes").split_whitespace() {
        let stat = || fs::read_to_string(format!("/proc/{pid}/stat"));
        eventually(|| stat().ok().is_none_or(|stat| stat.contains(") Z ")));
    }
}

#[test]
fn every_kind_of_helper_is_forked_and_starts_clean() {
    let Some(_) = outside("python3") else { return };
    let checks = "import builtins, collections, random\n\
        assert 'left' not in {*vars(builtins), *vars(collections), *os.environ, *os.listdir()}\n\
        builtins.left = collections.left = os.environ['left'] = open('left', 'w').name\n\
        assert __name__ == '__main__' and sys.argv[0] == __file__\n\
        assert sys.getrecursionlimit() > 5000\nsys.setrecursionlimit(5000)\n\
        is_fork = os.path.samefile(f'/proc/{os.getppid()}/exe', '/proc/self/exe')\n\
        note(is_fork, random.random(), os.getppid())\nrandom.seed(1)\n";
    for (kind, work) in [
        ("brute", "print(sum(map(int, input().split())))"),
        ("gen", "_, seed = sys.argv\nprint(int(seed) % 1000 + 1, 1)"),
        ("valid", "assert sys.stdin.read(1) in '123456789'"),
        (
            "check",
            "a, b = (open(p).read() for p in sys.argv[1:3])\nexit(eval(a.replace(' ', '+')) != int(b))",
        ),
    ] {
        let sandbox = sum_problem();
        write_python(&sandbox, kind, &format!("{checks}{work}"));
        sandbox
            .run("stress p --seed 1 --rounds 300")
            .exits(0)
            .never_says("skipped")
            .never_says("warning");
        let runs = sandbox.read("notes").lines().count();
        assert_eq!(noted(&sandbox, 0), ["True".into()].into(), "{kind}");
        assert_eq!(noted(&sandbox, 1).len(), runs, "{kind}: random numbers repeat");
        assert!(noted(&sandbox, 2).len() < runs, "{kind}: a server for each of {runs} runs");
    }
}

#[test]
fn a_fork_reads_writes_and_ends_in_all_the_usual_ways() {
    let Some(_) = outside("python3") else { return };
    let sandbox = sum_problem();
    sandbox.write("problems/examples/heapq.py", "own = print");
    for source in [
        "print(add(sys.stdin.readline()))",
        "print(add(open(0).read()))",
        "print(add(open('/dev/stdin').read()))",
        "os.write(1, b'%d' % add(os.read(0, os.fstat(0).st_size)))\nos._exit(0)",
        "input()\nsys.stdin.seek(0)\nsys.stdout.buffer.write(b'%d' % add(sys.stdin.buffer.read()))",
        "import threading, time\nthreading.stack_size(1 << 28)\n\
         threading.Thread(target=lambda: time.sleep(0.01) or print(add(input()))).start()",
        "import atexit\natexit.register(print, add(input()))\nsys.exit()",
        "import io\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint(add(input()))",
        "sys.left_open = open(1, 'w')\nsys.left_open.write(str(add(input())))",
        "print(add(input()))\nsys.stdout.close()",
        "import heapq\nheapq.own(add(input()))",
    ] {
        let add = "add = lambda text: sum(map(int, text.split()))";
        write_python(&sandbox, "brute", &format!("{add}\n{source}"));
        sandbox.run(STRESS).exits(0).says("12 rounds").never_says("warning");
    }
}

#[test]
fn a_fork_that_fails_is_reported_with_its_cause() {
    let Some(_) = outside("python3") else { return };
    let sandbox = sum_problem();
    for (source, words) in [
        ("1 / 0", "p_check.py:4: 1 / 0"),
        ("print 1", "SyntaxError"),
        ("sys.exit(7)", "exit status 7"),
        ("os.abort()", "SIGABRT"),
        ("while True: print('x' * 99999)", "printed more than"),
        ("os.kill(os.getppid(), 9)", "ended from outside"),
    ] {
        write_python(&sandbox, "check", source);
        sandbox.run("test p").exits(2).says(words);
    }
}

#[test]
fn no_fork_or_server_outlives_the_runner() {
    let Some(_) = outside("python3") else { return };
    let start = "import subprocess\nnote(os.getpid(), os.getppid(), subprocess.Popen(['sleep', '999']).pid)\n";
    let sandbox = sum_problem();
    write_python(&sandbox, "check", start);
    sandbox.run("test p").exits(0);
    assert_noted_processes_end(&sandbox);

    write_python(&sandbox, "check", &format!("{start}while True: pass"));
    for signal in ["-INT", "-KILL"] {
        sandbox.write("notes", "");
        let mut runner = Background::start(&mut sandbox.command("test p"));
        eventually(|| sandbox.read("notes").ends_with('\n'));
        run(sandbox.program("kill").args([signal, &runner.child.id().to_string()]), "").exits(0);
        runner.child.wait().unwrap();
        assert_noted_processes_end(&sandbox);
    }
}
