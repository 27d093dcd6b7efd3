//! Writes the Rust lines that read a problem's input, for `solve` in the standard-input template.
//!
//! `planner` turns a spec's tree into a `plan`, with names and types from `values`. `trial` follows
//! the plan through the samples, and `print` writes it as Rust.

mod plan;
mod planner;
mod print;
#[cfg(test)]
mod tests;
mod trial;
mod values;

use engine::spec::syntax::Tree;

pub use print::LAST_LINE;

/// The body of `solve`. `None` if the layout is too unusual, or if the code would not read each
/// sample to its end.
pub fn from_tree(tree: &Tree, samples: &[String]) -> Option<String> {
    let mut plan = planner::plan(tree)?;
    samples.iter().try_for_each(|sample| trial::run(&mut plan, sample))?;
    Some(print::body(&plan))
}
