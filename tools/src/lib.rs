//! The part of the runner whose speed matters. `cargo judge` builds only this part with optimisation.
//!
//! It is no API for other programs. `docs/code.md` maps the modules.

#[cfg(test)]
mod any_json;
pub mod compare;
pub mod error;
pub mod input_style;
pub mod json;
pub mod process;
pub mod random;
pub mod scratch;
pub mod spec;
pub mod text;
pub mod units;
