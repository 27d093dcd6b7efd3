//! Drafts an input spec from stored inputs: the layout is found, and each bound is left as `?`.
//!
//! For standard input, `search` tries outlines, which say only which lines repeat and how often.
//! `outline` deals the inputs' lines out to an outline's steps, `line` finds the form that each
//! step's lines share, `cost` weighs the result, and `wording` writes the cheapest one down.

mod arguments;
mod corpus;
mod cost;
mod form;
mod formula;
mod line;
mod outline;
mod page;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod word;
mod wording;

use crate::rust::Signature;
use corpus::Corpus;

/// A few small inputs are searched first; the others then only have to agree.
const FEW_INPUTS: usize = 16;
const SMALL_BYTES: usize = 4096;

pub fn for_stdin(inputs: &[String]) -> String {
    let all = Corpus::new(inputs.iter());
    let small =
        Corpus::new(inputs.iter().filter(|input| input.len() <= SMALL_BYTES).take(FEW_INPUTS));
    let draft_from = |corpus| wording::draft(&search::best_outline(corpus)?, &all);
    draft_from(&small)
        .or_else(|| (small.inputs.len() < all.inputs.len()).then(|| draft_from(&all))?)
        .unwrap_or_else(|| wording::any_lines(&all))
}

/// Each input has one JSON argument a line.
pub fn for_arguments(inputs: &[String], signature: Option<&Signature>) -> String {
    arguments::draft(inputs, signature)
}
