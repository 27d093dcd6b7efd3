//! `judge`: a local judge for single-file Rust solutions. `docs/code.md` maps the folders.

mod cli;
mod commands;
mod compile;
mod judging;
mod outside;
mod page;
mod report;
mod search;
mod store;
mod submission;
mod workspace;

use std::process::ExitCode;

use engine::running::process;

fn main() -> ExitCode {
    process::prepare();
    let outcome = cli::run(std::env::args_os().skip(1));
    let status = outcome.and_then(|status| report::check_writes().map(|()| status));
    ExitCode::from(status.unwrap_or_else(|error| report::error(&error)) as u8)
}
