//! Small tools that every other folder shares.

pub mod any_json;
pub mod error;
pub mod input_style;
pub mod json;
pub mod parallel;
pub mod random;
pub mod text;
pub mod units;
