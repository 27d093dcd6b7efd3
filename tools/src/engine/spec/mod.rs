//! The input spec: one description from which inputs are checked, made and shrunk. Nothing here
//! touches a file. Text is parsed to a `syntax::Tree`, which is lowered to a `Spec`.
//! `docs/spec.md` teaches the language.

mod check;
mod choices;
mod error;
mod eval;
mod expr;
mod interval;
mod lower;
mod make;
mod part;
mod search;
mod shrink;
pub mod syntax;
mod tally;
#[cfg(test)]
mod tests;
mod write;

pub use check::Violation;
pub use error::Error;
pub use make::{MOST_VALUES, MadeInput, OPENING_INPUTS, Recipe, Swarm};
pub use part::Spec;

use crate::basics::input_style::InputStyle;

use syntax::Tree;

impl Spec {
    /// A spec that no input can satisfy is refused. One with holes can only check inputs.
    pub fn parse(source: &str, style: InputStyle) -> Result<Self, Error> {
        let spec = lower::lower(&Tree::parse(source)?, source, style)?;
        if spec.first_hole.is_none() {
            spec.check_satisfiable()?;
        }
        Ok(spec)
    }

    /// For a tree that the runner built. It has no source, so messages cannot quote it.
    pub fn from_tree(tree: &Tree, style: InputStyle) -> Result<Self, Error> {
        lower::lower(tree, "", style)
    }

    /// An error if the spec has a hole.
    pub fn check_finished(&self) -> Result<(), Error> {
        let remedy = "replace each `?` with a limit from the statement";
        self.first_hole
            .map_or(Ok(()), |hole| Err(Error::new(hole, "the spec is not finished", remedy)))
    }
}
