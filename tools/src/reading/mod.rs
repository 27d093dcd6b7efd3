//! Reads an input spec from a page's statement.

use crate::input_style::InputStyle;
use crate::samples::Statement;
use crate::spec::syntax::Tree;

/// `inputs` are the samples' inputs, and `parameters` are the names of `solution`'s parameters.
pub fn spec(
    _statement: &Statement,
    _inputs: &[&str],
    _style: InputStyle,
    _parameters: &[String],
) -> Option<Tree> {
    None
}
