//! Drafts an input spec from stored inputs alone: the layout is found, and each limit is a hole.
//!
//! A draft is a `statement::Layout` like any other, so it is traced and written by the same code.
//! Only the choice of rows is its own: `rows` offers them, `cost` weighs them, and `search` picks.

mod cost;
mod rows;
mod search;
mod seen;
#[cfg(test)]
mod tests;

use crate::page::statement::layout::{Layout, arguments, trace};
use crate::page::statement::{self, Reading};
use engine::basics::input_style::InputStyle;
use engine::basics::json;
use engine::spec::syntax::Line;

/// A few small inputs are searched first; the others then only have to agree.
const FEW_INPUTS: usize = 16;
const SMALL_BYTES: usize = 4096;

const UNSURE: &str = "The cases fit more than one layout, or none of them well.";

/// Nothing, if no spec fits the inputs.
pub fn for_stdin(inputs: &[&str]) -> Option<Reading> {
    let all: Vec<_> = inputs.iter().map(|input| trace::sample(input)).collect();
    let small = inputs.iter().filter(|input| input.len() <= SMALL_BYTES).take(FEW_INPUTS);
    let small: Vec<_> = small.map(|input| trace::sample(input)).collect();
    let from = |samples| {
        let (layout, is_sure) = search::best(samples)?;
        draft(layout.fitted(&all)?, inputs, InputStyle::Stdin, is_sure)
    };
    from(&small)
        .or_else(|| if small.len() < all.len() { from(&all) } else { None })
        .or_else(|| draft(rows::any_lines(&all).fitted(&all)?, inputs, InputStyle::Stdin, false))
}

/// The same for inputs with one JSON argument a line. Those that have other text are left out.
pub fn for_arguments(inputs: &[&str], parameters: &[String]) -> Option<Reading> {
    let is_json = |input: &&str| input.lines().all(|line| json::parse(line).is_ok());
    let calls: Vec<&str> = inputs.iter().map(|input| input.trim()).filter(is_json).collect();
    let arity = calls.first()?.lines().count();
    let unnamed = vec![String::new(); arity];
    let names = if parameters.len() == arity { parameters } else { &unnamed };
    draft(arguments::layout(names, &[], &calls)?, &calls, InputStyle::Function, true)
}

fn draft(mut layout: Layout, inputs: &[&str], style: InputStyle, is_sure: bool) -> Option<Reading> {
    let mut tree = statement::without_limits(&mut layout, inputs, style)?;
    seen::add_to(&mut tree.lines, &layout);
    if !is_sure {
        tree.lines.insert(0, Line::comment(UNSURE));
    }
    Some(Reading { tree, layout, is_layout_sure: is_sure })
}
