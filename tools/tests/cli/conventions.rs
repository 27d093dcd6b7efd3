//! Checkers and interactors that follow the conventions of testlib or Kattis.

use crate::sandbox::{Sandbox, outside, run};

const REPEATS: &str = "// judge: time=5s
fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }";
const SAME_AS_ANSWER: &str = "import sys\ngot, wanted = (open(path).read().split() for path in sys.argv[2:])\n\
    if got != wanted: sys.exit(f'{got} is not {wanted}')";

fn interactive(interactor: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", REPEATS);
    sandbox.write("problems/examples/p_interact.py", interactor);
    sandbox.case("p", "right", "7", "7");
    sandbox
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let Some(_) = outside("python3") else { return };
    let sandbox = interactive(
        "import sys\n_, case, output, answer = sys.argv\nprint(open(case).read().strip())\n\
         with open(output, 'w') as tout: tout.write(input())\n\
         if 'stop' in open(answer).read(): sys.exit('saw the answer')",
    );
    sandbox.case("p", "wrong", "8", "9");
    sandbox.case("p", "rejected", "stop", "stop");
    let ran = sandbox.run("test p --json").gives("rejected", "WA", "saw the answer");
    ran.gives("right", "UNJUDGED", "`tout`").gives(
        "wrong",
        "UNJUDGED",
        "add the problem's checker",
    );

    sandbox.write("problems/examples/p_check.py", SAME_AS_ANSWER);
    sandbox.write("testcases/p/open.in", "5");
    let ran = sandbox.run("test p --json").gives("rejected", "WA", "saw the answer");
    let ran = ran.gives("right", "AC", "").gives("wrong", "WA", "['8'] is not ['9']");
    ran.gives("open", "UNJUDGED", "needs an expected output");
}

#[test]
fn an_answer_that_any_interactor_only_wrote_down_is_not_accepted() {
    let Some(_) = outside("python3") else { return };
    let sandbox = interactive(
        "import sys\n_, case, output = sys.argv\nprint(7)\nopen(output, 'w').write(input())",
    );
    sandbox.run("test p --json").gives("right", "UNJUDGED", "wrote to its OUTPUT");
    std::fs::remove_file(sandbox.root.join("problems/examples/p_interact.py")).unwrap();
    let in_rust = "fn main() { println!(\"7\"); \
        std::fs::write(std::env::args().nth(2).unwrap(), \"7\").unwrap() }";
    sandbox.helper("p", "interact", in_rust);
    sandbox.run("test p --json").gives("right", "UNJUDGED", "wrote to its OUTPUT");
}

#[test]
fn a_python_interactor_flushes_where_a_pipe_says_that_it_can_seek() {
    let Some(_) = outside("python3") else { return };
    let sandbox = interactive("import sys\nprint(7)\nsys.exit(sys.stdin.readline() != '7\\n')");
    let as_on_windows = "import io, sys\nclass Pipe(io.TextIOWrapper):\n  seekable = lambda _: True\n\
        sys.stdout = Pipe(open(1, 'wb', closefd=False))";
    sandbox.write("python/sitecustomize.py", as_on_windows);
    run(sandbox.command("test p").env("PYTHONPATH", sandbox.root.join("python")), "").exits(0);
}

/// Each case's input tells the checker how to end.
#[test]
fn a_score_or_a_kattis_status_is_never_accepted() {
    let Some(_) = outside("g++") else { return };
    let checker = "#include \"testlib.h\"\nint main(int, char **argv) { int status; char said[99];\n\
        fscanf(fopen(argv[1], \"r\"), \"%d %[^\\n]\", &status, said); fputs(said, stderr); return status; }";
    let sandbox = Sandbox::with("p", "fn main() {}");
    sandbox.write("problems/examples/testlib.h", "#include <stdio.h>");
    sandbox.write("problems/examples/p_check.cpp", checker);
    let rows = [
        ("full", "0 ok points are on a line", "AC", ""),
        ("none", "0 partially correct (0) too long", "WA", "`_pc(0)`"),
        ("some", "50 partially correct (50) long", "UNJUDGED", "`_pc`"),
        ("points", "7 points 0.5", "UNJUDGED", "`quitp`"),
        ("old-points", "0 points 0", "UNJUDGED", "`quitp`"),
        ("kattis-yes", "42 yes", "UNJUDGED", "Kattis"),
        ("kattis-no", "43 no", "UNJUDGED", "Kattis"),
    ];
    rows.iter().for_each(|(case, input, ..)| sandbox.case("p", case, input, "answer"));
    rows.iter().fold(sandbox.run("test p --json"), |ran, (case, _, verdict, words)| {
        ran.gives(case, verdict, words)
    });
}
