//! The input spec: one description from which inputs are checked, made and shrunk. Nothing here
//! touches a file. `docs/spec.md` teaches the language.

mod check;
mod choices;
#[cfg(test)]
mod condition_tests;
mod error;
mod eval;
mod expr;
mod interval;
mod make;
mod parse;
mod part;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod write;

pub use check::Violation;
pub use error::Error;
pub use make::{MOST_VALUES, MadeInput, Recipe};
pub use part::Spec;

use crate::input_style::InputStyle;

impl Spec {
    /// A spec that no input can satisfy is refused.
    pub fn parse(source: &str, style: InputStyle) -> Result<Self, Error> {
        let spec = parse::parse(source, style)?;
        spec.check_satisfiable()?;
        Ok(spec)
    }
}
