//! A note of the solution as the runner last wrote it. Without the note, a header with a page's
//! facts in it cannot be told from one that the user edited, so it is left alone.

use std::fs;
use std::path::PathBuf;

use super::Problem;
use crate::scratch;

pub fn write(problem: &Problem, source: &str) {
    let path = path(problem);
    if scratch::create_parent(&path).is_ok() {
        let _ = fs::write(path, checksum(source).to_string());
    }
}

pub fn matches(problem: &Problem, source: &str) -> bool {
    fs::read_to_string(path(problem)).is_ok_and(|sum| sum == checksum(source).to_string())
}

fn path(problem: &Problem) -> PathBuf {
    problem.workspace.cache().join("written").join(&problem.id)
}

/// FNV-1a, which unlike std's hasher is the same in every Rust release.
pub fn checksum(text: &str) -> u64 {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.trim().bytes().fold(0xCBF2_9CE4_8422_2325, add)
}
