//! `judge`: a local judge for single-file Rust solutions. `docs/code.md` maps the modules.

mod cli;
mod clipboard;
mod commands;
mod compile;
mod draft;
mod error;
mod http;
mod input_code;
mod input_style;
mod json;
mod judging;
mod parallel;
mod process;
mod random;
mod reading;
mod report;
mod rust;
mod samples;
mod scratch;
mod spec;
mod store;
mod stress;
mod submission;
mod text;
mod units;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    process::prepare();
    let outcome = cli::run(std::env::args_os().skip(1));
    let status = outcome.and_then(|status| report::check_writes().map(|()| status));
    ExitCode::from(status.unwrap_or_else(|error| report::error(&error)) as u8)
}
