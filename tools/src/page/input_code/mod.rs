//! Writes the Rust lines that read a problem's input, for `solve` in the standard-input template.
//!
//! The layout says what stands in each line. `variables` takes each value's type from the spec,
//! and `print` follows the layout and writes the code.

mod print;
#[cfg(test)]
mod tests;
mod variables;

use crate::page::statement::Reading;

pub use print::LAST_LINE;

/// The body of `solve`. `None` if the layout is in doubt, or too unusual.
pub fn of(spec: &Reading) -> Option<String> {
    if !spec.is_layout_sure || spec.layout.values.is_empty() {
        return None;
    }
    print::body(&spec.layout, &variables::all(&spec.tree, &spec.layout)?)
}
