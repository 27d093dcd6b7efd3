//! Drives the real binary in temporary workspaces, with real compilers.

mod add;
mod against;
mod archive;
mod baekjoon_hub;
mod bench_data;
#[cfg(unix)]
mod blog_code;
#[cfg(unix)]
mod build_order;
mod cache;
mod case_files;
mod comparing;
mod compile_errors;
mod conventions;
mod copy;
mod daily;
mod debug;
mod failed_test;
#[cfg(target_os = "linux")]
mod foreign_functions;
mod forks;
#[cfg(target_os = "linux")]
mod full_disk;
mod functions;
mod helper_templates;
mod helpers;
mod honest_search;
mod html;
mod isolation;
mod javascript;
mod languages;
mod library;
mod limits;
mod listen;
mod manual;
mod new;
mod pastes;
mod planted_bugs;
mod reading_code;
#[cfg(target_os = "linux")]
mod readme;
mod released;
mod reporting;
mod sandbox;
mod saved_finds;
mod setting_up;
mod shipped;
mod spec;
mod spec_largest;
mod spec_leniency;
mod spec_manual;
mod spec_search;
mod statement;
mod storing;
mod stress;
mod structure;
#[cfg(target_os = "linux")]
mod terminal;
mod unchecked_spec;
mod usage;
mod validator;
mod watch;
