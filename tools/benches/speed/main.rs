//! The runner beside a bare spawn loop and `oj`, in one run. `docs/benchmark.md` has the method.
//!
//! Arguments pick parts by name, as in `cargo make bench cases edit`. The part `statements` runs
//! only alone, as in `cargo make bench statements FOLDER`.

mod bugs;
mod first_run;
mod languages;
mod making;
mod parts;
mod rig;
mod solutions;
mod spec_inputs;
mod statements;

use std::env;
use std::process::{Command, ExitCode};

const PARTS: [(&str, fn()); 10] = [
    ("cases", parts::cases),
    ("edit", parts::edit),
    ("stress", parts::stress),
    ("languages", languages::references),
    ("make", making::largest),
    ("big", parts::big),
    ("scale", parts::scale),
    ("solutions", solutions::compare),
    ("bugs", bugs::hunt),
    ("first", first_run::routes),
];

fn main() -> ExitCode {
    // Cargo's library path slows every spawn, which would flatter the ratios. Start over without it.
    if env::var_os("LD_LIBRARY_PATH").is_some() {
        let mut again = Command::new(env::current_exe().unwrap());
        let status =
            again.args(env::args().skip(1)).env_remove("LD_LIBRARY_PATH").status().unwrap();
        return if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    rig::build_as_users_do();
    let wanted: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [part, folder] = &wanted[..]
        && part == "statements"
    {
        statements::measure(&rig::project().join(folder));
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) = wanted.iter().find(|word| PARTS.iter().all(|(name, _)| name != word)) {
        let names = PARTS.map(|(name, _)| name).join(", ");
        eprintln!("no part `{unknown}`; pick from {names}, or give `statements FOLDER` alone");
        return ExitCode::FAILURE;
    }
    println!("{} cores; medians, each with its ratio to the first line of its group", rig::cores());
    for (name, part) in PARTS {
        // Hunting the bugs takes an hour or more, so it must be asked for.
        if wanted.is_empty() && name != "bugs" || wanted.iter().any(|word| word == name) {
            part();
        }
    }
    ExitCode::SUCCESS
}
