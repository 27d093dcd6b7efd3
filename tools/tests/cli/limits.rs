//! Programs that crash, hang, grow or flood.

use std::fs;

use crate::sandbox::{Background, Sandbox, eventually, field};

/// Does what the first line of its input says.
const ACTOR: &str = r#"
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Duration;
fn dive(depth: u64) -> u64 {
    let frame = black_box([depth; 6]);
    if depth == 0 { 0 } else { black_box(dive(depth - 1)) + frame[0] / depth }
}
fn spin() -> ! { loop { black_box(0); } }
fn beat(file: &str) -> ! {
    let lock = std::fs::File::create(file).unwrap();
    lock.lock().unwrap();
    (&lock).write_all(std::process::id().to_string().as_bytes()).unwrap();
    spin()
}
fn main() {
    if let Some(file) = std::env::args().nth(1) { beat(&file) }
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let (order, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    match order {
        "ok" => println!("1"),
        "debug" => { for _ in 0..50_000 { eprintln!("{}", "x".repeat(999)); } eprintln!("last words"); println!("1") }
        "panic" => { println!("1"); panic!("boom") }
        "exit" => { println!("1"); std::process::exit(3) }
        "abort" => std::process::abort(),
        "garbage" => { io::stdout().write_all(b"\xFF\x1B[2J\n").unwrap(); eprintln!("\x1B]0;title\x07") }
        "flood" => loop { io::stdout().write_all(&[b'y'; 1 << 16]).unwrap() },
        "drip" => loop { println!("12345678") },
        "loop" => { println!("1"); spin() }
        "sleep" => std::thread::sleep(Duration::from_secs(1000)),
        "doze" => loop { std::thread::sleep(Duration::from_micros(100)) },
        "noisy" => {
            io::stderr().write_all("x\n".repeat(rest.parse::<usize>().unwrap() / 2).as_bytes()).unwrap();
            let report = std::panic::take_hook(); // then it stays, so that the runner looks at the file once more
            std::panic::set_hook(Box::new(move |panic| { report(panic); std::thread::sleep(Duration::from_millis(200)) }));
            panic!("boom")
        }
        "echo" => drop(io::copy(&mut io::stdin(), &mut io::stdout())),
        "deep" => println!("{}", dive(1_000_000)),
        "endless" => println!("{}", dive(u64::MAX)),
        "touch" => println!("{}", black_box(vec![1_u8; 100 << 20])[0]),
        "reserve" => println!("{}", black_box(vec![0_u8; 1 << 30])[0] + 1),
        "impossible" => println!("{}", black_box(vec![1_u8; 1 << 60])[0]),
        "thread" => std::thread::Builder::new().stack_size(1 << 30).spawn(|| println!("1")).unwrap().join().unwrap(),
        "work" => { let start = std::time::Instant::now(); while start.elapsed().as_secs() < 3 {} println!("1") }
        _ => {
            let mut command = std::process::Command::new(std::env::current_exe().unwrap());
            #[cfg(target_os = "linux")]
            if order == "escape" { std::os::unix::process::CommandExt::process_group(&mut command, 0); }
            let mut child = command.arg(rest).spawn().unwrap();
            while std::fs::metadata(rest).map_or(true, |file| file.len() == 0) { std::thread::sleep(Duration::from_millis(5)) }
            if order == "desert" { return println!("1") }
            let _held = black_box(vec![1_u8; 100 << 20]); // passes a small limit, now that the child is there
            child.wait().unwrap();
        }
    }
}"#;

/// One case for each order, each expecting `1`.
fn actor(settings: &str, orders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with("p", &format!("// judge: {settings}{ACTOR}"));
    orders.iter().for_each(|order| sandbox.case("p", order, order, "1"));
    sandbox
}

/// A case whose grandchild holds a lock on the file returned, for as long as it lives.
fn grandchild(sandbox: &Sandbox, order: &str) -> std::path::PathBuf {
    let file = sandbox.root.join(order);
    sandbox.case("p", order, format!("{order} {}", file.display()), "1");
    file
}

fn assert_gone(file: &std::path::Path) {
    eventually(|| fs::File::open(file).unwrap().try_lock().is_ok());
}

#[test]
fn a_right_answer_does_not_excuse_a_bad_ending() {
    let ran = actor("", &["panic", "exit", "abort"]).run("test p --json").exits(1);
    let ran = ran
        .gives("panic", "RE", "panicked at problems/src/bin/p.rs:24:")
        .gives("panic", "RE", "boom");
    ran.gives("exit", "RE", "exit status 3")
        .gives("abort", "RE", "aborted")
        .never_says("backtrace");
}

#[test]
fn standard_error_is_kept_apart_bounded_and_shown_on_failure() {
    let sandbox = actor("time=10s", &["debug"]);
    sandbox.run("test p").exits(0).never_says("last words");
    sandbox.case("p", "debug", "debug", "2");
    assert!(sandbox.run("test p").exits(1).says("last words").stdout.len() < 4000);
}

#[test]
fn stray_bytes_and_escape_codes_are_shown_as_text() {
    let sandbox = actor("", &["garbage"]);
    sandbox
        .run("test p")
        .exits(1)
        .says(r"got \xFF\x1B[2J")
        .says(r"\x1B]0;title\x07")
        .never_says("\x1B");
    sandbox.run("test p --json").gives("garbage", "WA", r"\\xFF").never_says("\x1B");
}

#[test]
fn endless_output_is_ole_however_slowly_it_comes() {
    let ran = actor("time=1s", &["flood", "drip"]).run("test p --json").exits(1);
    ran.gives("flood", "OLE", "more than 64 MB").gives("drip", "OLE", "");
}

#[test]
fn a_big_answer_raises_the_output_cap() {
    let sandbox = actor("time=10s", &[]);
    let big = "0123456789abcde\n".repeat(70 << 16);
    sandbox.case("p", "big", format!("echo\n{big}"), &big);
    sandbox.run("test p").exits(0);
}

#[test]
fn looping_and_sleeping_are_tle() {
    let ran = actor("time=200ms", &["loop", "sleep"]).run("test p --json").exits(1);
    ran.gives("loop", "TLE", r"0.2s of CPU time\nprinted: 1").gives(
        "sleep",
        "TLE",
        "slept or waited",
    );
}

#[test]
fn neither_echoing_nor_ignoring_a_big_input_blocks() {
    let sandbox = actor("", &[]);
    let megabyte = "1234567\n".repeat(1 << 17);
    sandbox.case("p", "echo", format!("echo\n{megabyte}"), &megabyte);
    sandbox.case("p", "ignore", format!("ok\n{megabyte}"), "1");
    sandbox.run("test p").exits(0).says("2 passed");
}

#[test]
fn the_stack_is_a_judges_and_its_overflow_is_named() {
    let sandbox = actor("time=10s", &["endless"]);
    sandbox.case("p", "deep", "deep", "1000000");
    for _ in 0..3 {
        sandbox.run("test p --json").gives("deep", "AC", "").gives(
            "endless",
            "MLE",
            "stack overflow",
        );
    }
}

#[test]
fn memory_counts_what_is_touched() {
    let ran = actor("memory=50MB", &["touch", "ok", "reserve", "thread", "impossible"])
        .run("test p --json");
    let ran = ran.gives("touch", "MLE", "50 MB").gives("impossible", "MLE", "");
    let ran = ran.gives("reserve", "AC", "").gives("thread", "AC", "").gives("ok", "AC", "");
    let kilobytes = |case| field(ran.line(case), "memory_kb").parse::<u32>().unwrap();
    assert!(kilobytes("touch") > 50 << 10 && kilobytes("ok") < 10 << 10, "{}", ran.stdout);
}

#[test]
fn a_big_paste_does_not_count_against_the_solution() {
    let paste = format!("ok\n{}---\n1\n", "1\n".repeat(3 << 20));
    actor("memory=20MB", &[]).paste("add p", paste).exits(0).says("1 passed");
}

/// Eight programs share one core for three seconds, so each waits far longer than its limit.
#[cfg(target_os = "linux")]
#[test]
fn a_busy_machine_causes_no_false_tle() {
    let Some(taskset) = crate::sandbox::outside("taskset") else { return };
    let sandbox = actor("time=1s", &[]);
    (0..8).for_each(|number| sandbox.case("p", &number.to_string(), "work", "1"));
    let mut one_core = sandbox.program(taskset);
    one_core.args(["-c", "0", crate::sandbox::JUDGE, "test", "p", "--jobs", "8"]);
    crate::sandbox::run(&mut one_core, "").exits(0).says("8 passed");
}

#[test]
fn no_grandchild_survives_a_passed_limit_or_an_exit() {
    let sandbox = actor("time=1000s memory=50MB", &[]);
    let files = ["wait", "escape", "desert"].map(|order| grandchild(&sandbox, order));
    sandbox
        .run("test p --json")
        .gives("wait", "MLE", "")
        .gives("escape", "MLE", "")
        .gives("desert", "AC", "");
    files.iter().for_each(|file| assert_gone(file));
}

#[cfg(unix)]
#[test]
fn no_grandchild_survives_ctrl_c() {
    use std::os::unix::process::ExitStatusExt;
    let sandbox = actor("time=1000s", &[]);
    let file = grandchild(&sandbox, "wait");
    let mut runner = Background::start(&mut sandbox.command("test p"));
    eventually(|| fs::metadata(&file).is_ok_and(|file| file.len() > 0));
    signal(&sandbox, "INT", &runner);
    assert_eq!(runner.child.wait().unwrap().signal(), Some(2));
    assert_gone(&file);
}

#[cfg(any(windows, target_os = "linux"))]
#[test]
fn no_grandchild_survives_the_runner() {
    let sandbox = actor("time=1000s", &[]);
    let file = grandchild(&sandbox, "wait");
    let runner = Background::start(&mut sandbox.command("test p"));
    eventually(|| fs::metadata(&file).is_ok_and(|file| file.len() > 0));
    drop(runner);
    assert_gone(&file);
}

#[test]
fn the_runners_own_memory_is_never_an_mle() {
    let sandbox = actor("memory=8MB", &["ok"]);
    (0..20_000).for_each(|n| sandbox.write(&format!("testcases/p/{n}.out"), ""));
    sandbox.run("test p --json").gives("ok", "AC", "");
}

#[test]
fn parallel_cases_share_no_files() {
    let source = r#"fn main() {
        std::fs::write("t.txt", std::io::read_to_string(std::io::stdin()).unwrap()).unwrap();
        // Read it back only once all four have written theirs.
        std::fs::write(format!("{}/{}", MEETING, std::process::id()), "").unwrap();
        while std::fs::read_dir(MEETING).unwrap().count() < 4 { std::thread::yield_now() }
        print!("{}", std::fs::read_to_string("t.txt").unwrap());
    }"#;
    let sandbox = Sandbox::new();
    let meeting = sandbox.root.join("meeting");
    fs::create_dir(&meeting).unwrap();
    sandbox.solution(
        "p",
        &format!("// judge: time=100s\nconst MEETING: &str = {meeting:?};\n{source}"),
    );
    ["1", "2", "3", "4"].iter().for_each(|n| sandbox.case("p", n, n, n));
    sandbox.run("test p --jobs 4").exits(0);
    assert!(!sandbox.has("t.txt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_pauses_with_the_runner() {
    let sandbox = actor("time=1000s", &[]);
    let file = grandchild(&sandbox, "wait");
    let runner = Background::start(&mut sandbox.command("test p"));
    eventually(|| fs::metadata(&file).is_ok_and(|file| file.len() > 0));
    let stat = format!("/proc/{}/stat", fs::read_to_string(&file).unwrap());
    for (name, state) in [("TSTP", ") T "), ("CONT", ") R ")] {
        signal(&sandbox, name, &runner);
        eventually(|| fs::read_to_string(&stat).unwrap().contains(state));
    }
    signal(&sandbox, "TERM", &runner);
    assert_gone(&file);
}

#[cfg(unix)]
fn signal(sandbox: &Sandbox, name: &str, runner: &Background) {
    let kill = format!("kill -{name} {}", runner.child.id());
    crate::sandbox::run(sandbox.program("sh").args(["-c", &kill]), "").exits(0);
}

#[test]
fn many_short_sleeps_count_as_one_long_one() {
    actor("time=1s", &["doze"]).run("test p --json").gives("doze", "TLE", "slept or waited");
}

#[test]
fn a_panic_is_shown_after_any_amount_of_standard_error() {
    let sandbox = actor("time=10s", &[]);
    // The runner starts to drop the middle at 24 MB. In the first case, the panic lies across that.
    sandbox.case("p", "across", format!("noisy {}", (24 << 20) - 20), "1");
    sandbox.case("p", "beyond", format!("noisy {}", 33 << 20), "1");
    sandbox.run("test p --json").gives("across", "RE", ": boom").gives("beyond", "RE", ": boom");
}
