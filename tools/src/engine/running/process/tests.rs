//! The same tests for every platform. They need no compiler, so they also run under Wine: the
//! program that they watch is this test binary, told by a variable how to behave.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::{env, fs, thread};

use super::*;

const ROOMY: Limits =
    Limits { time: Duration::from_secs(20), memory: Bytes::mb(1024), output: Bytes::mb(64) };
const BRIEF: Limits = Limits { time: Duration::from_millis(300), ..ROOMY };

fn actor(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "running::process::tests::act", "--ignored", "--nocapture"]);
    command.env("ROLE", role);
    command
}

#[test]
#[ignore = "the program that the other tests run"]
fn act() {
    let Ok(role) = env::var("ROLE") else { return };
    match role.as_str() {
        "echo" => println!("got {}", io::stdin().lines().next().unwrap().unwrap()),
        "fail" => std::process::exit(7),
        "abort" => std::process::abort(),
        "spin" => loop {
            black_box(0);
        },
        "flood" => while io::stdout().write_all(&[b'\n'; 1 << 16]).is_ok() {},
        "hog" => {
            let _held = black_box(vec![1_u8; 200 << 20]);
            thread::sleep(Duration::from_secs(60));
        }
        "sleep" => {
            println!("asleep");
            thread::sleep(Duration::from_secs(60));
            println!("survived");
        }
        "parent" => assert!(actor("sleep").status().unwrap().success()),
        "deserter" => drop(actor("sleep").spawn()),
        _ => panic!("no role {role}"),
    }
}

fn with_scratch(name: &str, test: impl FnOnce(&Scratch)) {
    let folder = env::temp_dir().join(format!("judge-process-{}-{name}", std::process::id()));
    test(&Scratch::claim(&folder).unwrap());
    let _ = fs::remove_dir_all(folder);
}

fn exit_of(role: &str, limits: Limits, check: impl FnOnce(Exit)) {
    with_scratch(role, |scratch| check(run(actor(role), None, limits, scratch).unwrap().exit));
}

#[test]
fn input_reaches_the_program_and_its_output_comes_back() {
    with_scratch("echo", |scratch| {
        let input = scratch.file_with("동전\n".as_bytes()).unwrap();
        for _reusing_the_files in 0..2 {
            let finished = run(actor("echo"), Some(&input), ROOMY, scratch).unwrap();
            let output = String::from_utf8(finished.stdout.head(Bytes::kb(4)).unwrap()).unwrap();
            assert!(finished.exit.is_clean());
            assert_eq!(output.matches("got 동전").count(), 1, "{output}");
        }
    });
}

#[test]
fn an_exit_status_is_told_from_a_crash() {
    exit_of("fail", ROOMY, |exit| {
        assert_eq!((exit.status.code(), exit.overrun), (Some(7), None));
        assert_eq!(platform::crash_meaning(exit.status), None);
    });
    exit_of("abort", ROOMY, |exit| {
        assert!(platform::crash_meaning(exit.status).unwrap().contains("aborted"));
    });
}

/// Wine 8 gives the caller's CPU time for any process, so there the two clocks cannot be told apart.
fn assert_out_of_time(exit: Exit, clock: Overrun) {
    if env::var_os("JUDGE_TEST_WINE").is_some() {
        assert!(matches!(
            exit.overrun,
            Some(Overrun::Time | Overrun::TimeWhilePrinting | Overrun::Idle)
        ));
    } else {
        assert_eq!(exit.overrun, Some(clock));
    }
}

#[test]
fn a_busy_program_is_stopped() {
    exit_of("spin", BRIEF, |exit| assert_out_of_time(exit, Overrun::Time));
}

#[test]
fn a_sleeping_program_is_stopped() {
    let limits = Limits { time: Duration::from_secs(1), ..ROOMY };
    exit_of("sleep", limits, |exit| assert_out_of_time(exit, Overrun::Idle));
}

#[test]
fn a_greedy_program_is_stopped_and_measured() {
    exit_of("hog", Limits { memory: Bytes::mb(100), ..ROOMY }, |exit| {
        assert_eq!(exit.overrun, Some(Overrun::Memory));
        assert!((Bytes::mb(100)..Bytes::mb(300)).contains(&exit.memory.unwrap()));
    });
}

#[test]
fn endless_output_is_stopped() {
    exit_of("flood", ROOMY, |exit| assert_eq!(exit.overrun, Some(Overrun::Output)));
}

/// The grandchild shares the pipe, which therefore closes only once it is gone too.
#[test]
fn a_grandchild_does_not_outlive_a_kill_or_an_exit() {
    with_scratch("tree", |scratch| {
        for role in ["parent", "deserter"] {
            let stderr = scratch.empty_file().unwrap();
            let (running, _input, output) = Running::start(actor(role), ROOMY, &stderr).unwrap();
            let mut lines = BufReader::new(output).lines().map(Result::unwrap);
            assert!(lines.any(|line| line.contains("asleep")));
            if role == "parent" {
                running.kill();
            }
            assert_eq!(running.wait().unwrap().status.success(), role == "deserter");
            assert!(!lines.any(|line| line.contains("survived")));
        }
    });
}
