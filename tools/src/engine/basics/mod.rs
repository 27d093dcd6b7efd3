//! Small tools that every other folder shares.

pub mod error;
pub mod input_style;
pub mod json;
pub mod parallel;
pub mod random;
pub mod text;
pub mod units;
