//! Understands a problem's page: its samples, its limits, and the code that reads its input.

pub mod draft;
pub mod input_code;
pub mod paste;
pub mod statement;
