//! `judge`: a local judge for single-file Rust solutions. `docs/code.md` maps the modules.

#[cfg(test)]
mod any_json;
mod cli;
mod clipboard;
mod commands;
mod compile;
mod draft;
mod http;
mod input_code;
mod judging;
mod parallel;
mod reading;
mod report;
mod rust;
mod samples;
mod store;
mod stress;
mod submission;
mod workspace;

use std::process::ExitCode;

use judge::{compare, error, input_style, json, process, random, scratch, spec, text, units};

fn main() -> ExitCode {
    process::prepare();
    let outcome = cli::run(std::env::args_os().skip(1));
    let status = outcome.and_then(|status| report::check_writes().map(|()| status));
    ExitCode::from(status.unwrap_or_else(|error| report::error(&error)) as u8)
}
