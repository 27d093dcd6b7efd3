//! Drafts an input spec from stored inputs: the layout is found, and each bound is left as a hole.
//!
//! For standard input, `search` tries outlines, which say only which lines repeat and how often.
//! `outline` traces which step reads each line, `infer` finds the form that a step's lines share,
//! `cost` weighs the result, and `stdin` turns the cheapest outlines into trees.

mod arguments;
mod builder;
mod cost;
mod doubt;
mod form;
mod formula;
mod infer;
mod inputs;
mod outline;
mod search;
mod seen;
mod stdin;
#[cfg(test)]
mod tests;
mod word;

use crate::compile::rust::Signature;
use engine::basics::input_style::InputStyle;
use engine::spec::Spec;
use engine::spec::syntax::Tree;
use inputs::Inputs;

/// A few small inputs are searched first; the others then only have to agree.
const FEW_INPUTS: usize = 16;
const SMALL_BYTES: usize = 4096;

/// At least one draft, the likeliest first. Every input fits each of them, unless it has a
/// character that no spec allows.
pub fn for_stdin(texts: &[String]) -> Vec<Tree> {
    let all = Inputs::new(texts.iter());
    let small = Inputs::new(texts.iter().filter(|text| text.len() <= SMALL_BYTES).take(FEW_INPUTS));
    let any_lines = stdin::any_lines(&all);
    let legal: Vec<_> =
        texts.iter().filter(|&text| accepts(&any_lines, InputStyle::Stdin, [text])).collect();
    let drafts_from = |inputs| -> Vec<Tree> {
        let outlines = search::best_outlines(inputs);
        let drafts = outlines.iter().filter_map(|outline| stdin::draft(outline, &all));
        drafts.filter(|draft| accepts(draft, InputStyle::Stdin, legal.iter().copied())).collect()
    };
    let mut drafts = drafts_from(&small);
    if drafts.is_empty() && small.ranges.len() < all.ranges.len() {
        drafts = drafts_from(&all);
    }
    if drafts.is_empty() { vec![any_lines] } else { drafts }
}

/// The draft, if the inputs allow only one, and show each of its counts clearly.
pub fn beyond_doubt(texts: &[String]) -> Option<Tree> {
    let is_suitable = |text: &&String| !text.trim().is_empty() && text.len() <= SMALL_BYTES;
    let inputs = Inputs::new(texts.iter().filter(is_suitable).take(FEW_INPUTS));
    let outlines = (!inputs.lines.is_empty()).then(|| search::best_outlines(&inputs))?;
    let [outline] = &outlines[..] else { return None };
    let trace = outline::Trace::new(outline, &inputs)?;
    stdin::draft(outline, &inputs).filter(|_| doubt::is_clear(&trace))
}

/// Like `for_stdin`, for inputs with one JSON argument a line. If no draft fits them all,
/// there is only one, and its comments say what is wrong.
pub fn for_arguments(texts: &[String], signature: Option<&Signature>) -> Vec<Tree> {
    let mut drafts = arguments::drafts(texts, signature);
    let fits = |draft: &Tree| accepts(draft, InputStyle::Function, texts);
    if drafts.iter().any(fits) {
        drafts.retain(fits);
    } else {
        drafts.truncate(1);
    }
    drafts
}

fn accepts<'a>(
    tree: &Tree,
    style: InputStyle,
    texts: impl IntoIterator<Item = &'a String>,
) -> bool {
    Spec::from_tree(tree, style)
        .is_ok_and(|spec| texts.into_iter().all(|text| spec.check(text).is_ok()))
}
