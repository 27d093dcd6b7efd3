//! From a fresh clone to the first verdict, by each of the README's routes, and at an earlier
//! commit. One lap each.

use std::env;
use std::time::{Duration, Instant};

use crate::rig::{Rig, project, project_file, succeed, time_to_line};

const FIRST_VERDICT: &str = "boj_9079 ";
/// The runner had 23,000 lines then.
const EARLIER_COMMIT: &str = "5af05db";

pub fn routes() {
    println!("\na fresh clone, to the first verdict");
    let direct = with_cargo_judge("HEAD");
    let show = |name: &str, time: Duration| {
        println!("  {name:24}{time:>10.1?}{:>10.2}x", time.div_duration_f64(direct));
    };
    show("cargo judge", direct);
    show(&format!("the same at {EARLIER_COMMIT}"), with_cargo_judge(EARLIER_COMMIT));
    match with_cargo_make() {
        Some(time) => show("install, cargo make", time),
        None => println!("  (cargo-make could not be installed, and is left out)"),
    }
}

fn fresh_clone(name: &str) -> Rig {
    let rig = Rig::new(name);
    succeed(rig.command("git", "clone --quiet").arg(project()).arg("."));
    rig
}

fn with_cargo_judge(commit: &str) -> Duration {
    let clone = fresh_clone(commit);
    succeed(clone.command("git", "checkout --quiet").arg(commit));
    time_to_line(&mut clone.command("cargo", "judge test-all"), FIRST_VERDICT, |_| {})
}

/// Installs cargo-make as the README says, into the clone.
fn with_cargo_make() -> Option<Duration> {
    let (clone, readme) = (fresh_clone("cargo-make"), project_file("README.md"));
    let line = readme.lines().find(|line| line.starts_with("cargo install cargo-make")).unwrap();
    let start = Instant::now();
    let mut install = clone.command("cargo", &line["cargo".len()..]);
    install.args(["--quiet", "--root", "."]).status().ok().filter(|status| status.success())?;
    let program = clone.root.join(format!("bin/cargo-make{}", env::consts::EXE_SUFFIX));
    let mut make = clone.command(program, "make test-all");
    make.env("CARGO_MAKE_DISABLE_UPDATE_CHECK", "1");
    Some(start.elapsed() + time_to_line(&mut make, FIRST_VERDICT, |_| {}))
}
