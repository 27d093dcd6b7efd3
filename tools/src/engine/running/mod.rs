//! Runs a program under limits, keeps its files, and compares its output with an answer.

pub mod compare;
pub mod process;
pub mod scratch;
