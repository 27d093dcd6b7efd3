//! The runner's workloads.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::rig::{Race, Rig, cores, on_all_cores, project_file, spawn_on, succeed, time_to_line};

const SOLUTION: &str = "problems/src/bin/boj_9079.rs";
const BRUTE: &str = "problems/examples/boj_9079_brute.rs";
/// A generator for oj, which has no other source of inputs.
const ONE_BOARD: &str = r#"fn main() {
    println!("1");
    (0..9).for_each(|bit| print!("{}{}", ["H", "T"][std::process::id() as usize >> bit & 1], [" ", " ", "\n"][bit % 3]));
}"#;
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// BOJ 9079, with copies of its sample for cases.
fn coin_game(name: &str, cases: usize) -> Rig {
    let rig = Rig::new(name);
    rig.write(SOLUTION, &project_file(SOLUTION));
    for extension in ["in", "out"] {
        let sample = project_file(&format!("testcases/boj_9079/sample-1.{extension}"));
        (0..cases)
            .for_each(|case| rig.write(&format!("testcases/boj_9079/{case}.{extension}"), &sample));
    }
    rig
}

pub fn cases() {
    for (count, laps) in [(1000, 7), (20, 21)] {
        let rig = coin_game("cases", count);
        let program = rig.compile(SOLUTION);
        let input = |case| rig.root.join(format!("testcases/boj_9079/{case}.in"));
        let oj = format!("test -c ./boj_9079 -d testcases/boj_9079 -j {}", cores());
        Race::default()
            .with("bare spawn loop", || {
                on_all_cores(count, |case| spawn_on(&program, &input(case)))
            })
            .with_command("judge", rig.judge("test-all"))
            .with_command("oj", rig.oj(&oj))
            .run(&format!("{count} tiny cases, nothing to compile"), laps);
    }
}

pub fn edit() {
    let [passing, failing] = ["passing", "failing"].map(|name| coin_game(name, 3));
    let edits = Cell::new(0);
    let edit = |rig: &Rig, source: &str| {
        edits.set(edits.get() + 1);
        rig.write(SOLUTION, &source.replace("exit(1)", &format!("exit({})", edits.get())));
    };
    let right = project_file(SOLUTION);
    let overflows = right.replace("set.count_ones() as i32", "set.count_ones() as i32 * i32::MAX");
    assert_ne!(right, overflows);
    // An edit, timed up to the first line that has the `words`.
    let lap = |rig: &Rig, source: &str, words: &str| {
        edit(rig, source);
        time_to_line(&mut rig.judge("test 9079"), words, |_| {})
    };
    Race::default()
        .with("rustc -O alone", || drop(passing.compile(SOLUTION)))
        .with_timed("AC", || lap(&passing, &right, "3 passed"))
        .with_timed("WA", || lap(&failing, &overflows, "WA"))
        .with_timed("its hint", || lap(&failing, &overflows, "with overflow"))
        .run("an edit, to the verdict on 3 cases", 11);
}

pub fn stress() {
    const ROUNDS: usize = 1000;
    let rig = coin_game("stress", 1);
    for path in [BRUTE, "testcases/boj_9079/input.spec"] {
        rig.write(path, &project_file(path));
    }
    rig.write("generator.rs", ONE_BOARD);
    let [solution, ..] = [SOLUTION, BRUTE, "generator.rs"].map(|path| rig.compile(path));
    let input = rig.root.join("testcases/boj_9079/0.in");
    let jobs = cores();
    let oj = rig.oj(&format!(
        "generate-input -j {jobs} --hack-actual ./boj_9079 --hack-expected ./boj_9079_brute ./generator"
    ));
    let mut race = Race::default()
        .with("one spawn a round", || on_all_cores(ROUNDS, |_| spawn_on(&solution, &input)))
        .with_command("judge", rig.judge(&format!("stress 9079 --seed 0 --rounds {ROUNDS}")));
    if let Some(mut oj) = oj {
        // It runs until it finds a counterexample, so it has to be stopped.
        race = race.with_timed("oj", move || {
            time_to_line(&mut oj, &format!("{ROUNDS}-th attempt"), |oj| oj.kill().unwrap())
        });
    }
    race.run(&format!("{ROUNDS} stress rounds, from a spec"), 5);
}

pub fn big() {
    let rig = Rig::new("big");
    rig.write("problems/src/bin/p.rs", &format!("// judge: time=20s\n{ECHO}"));
    println!("\na 200 MB input and a 200 MB answer");
    for (title, line_end) in [("identical", "\n"), ("CRLF, spaces at ends", " \r\n")] {
        let lines = (200 << 20) / 16;
        rig.write("testcases/p/1.in", &"1234567 7654321\n".repeat(lines));
        rig.write("testcases/p/1.out", &format!("1234567 7654321{line_end}").repeat(lines));
        let start = Instant::now();
        let (mut runner, mut peak) = (rig.judge("test p").spawn().unwrap(), None);
        while runner.try_wait().unwrap().is_none() {
            peak = peak.max(peak_kilobytes(runner.id()));
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(runner.wait().unwrap().success());
        let peak = peak.map_or("measured on Linux only".into(), |peak| {
            format!("{:.1} MB", f64::from(peak) / 1024.0)
        });
        println!("  {title:24}{:>10.1?}   the runner's peak: {peak}", start.elapsed());
    }
}

fn peak_kilobytes(pid: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

pub fn scale() {
    let (few, many) = (coin_game("few", 1000), coin_game("many", 10_000));
    Race::default()
        .with_command("1,000 cases", few.judge("test-all"))
        .with_command("10,000 cases", many.judge("test-all"))
        .run("one problem", 3);

    let [few, many] = [50, 500].map(|problems| {
        let rig = Rig::new(&problems.to_string());
        for problem in 0..problems {
            rig.write(&format!("problems/src/bin/p{problem}.rs"), ECHO);
            for file in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
                rig.write(&format!("testcases/p{problem}/{file}"), "1\n");
            }
        }
        rig
    });
    Race::default()
        .with_command("50 problems", few.judge("test-all"))
        .with_command("500 problems", many.judge("test-all"))
        .run("3 cases a problem, nothing to compile", 5);

    for edit in 1..=3 {
        let before = files_below(&many.root.join("target/judge/build"));
        many.write("problems/src/bin/p7.rs", &format!("{ECHO} // {edit}"));
        succeed(&mut many.judge("test-all"));
        let after = files_below(&many.root.join("target/judge/build"));
        let new = after.iter().filter(|file| !before.contains(file));
        let compiled = new.filter(|(path, _)| path.extension() == Some("receipt".as_ref())).count();
        println!(
            "  edit {edit}: {compiled} of 500 compiled; cache files {} before, {} after",
            before.len(),
            after.len()
        );
    }
}

fn files_below(path: &Path) -> Vec<(PathBuf, SystemTime)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![(path.into(), File::open(path).unwrap().metadata().unwrap().modified().unwrap())]
        }
    }
}
