//! Reads an input spec from a page's statement. `docs/spec.md` says what is read.
//!
//! The statement is cut into sentences of tokens. The layout comes first, from the sentences and the
//! samples. Then each sentence gives claims about the layout's values. A claim stays only if every
//! sample keeps it, and the spec quotes each sentence that was not fully used.

mod facts;
mod formula;
pub mod layout;
mod marks;
mod phrases;
mod sentence;
#[cfg(test)]
pub mod tests;
mod tokens;
mod vetted;
mod write;

use crate::page::paste::{Section, Statement};
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::{self, Tree};

use layout::{Layout, Value, arguments, block, prose};
use marks::Marks;
use sentence::Sentence;
use vetted::Vetted;

/// In bytes. A larger sample is not searched for its layout.
const LARGEST_SAMPLE: usize = 20_000;
const MAX_CLAIMS: usize = 300;

pub struct Reading {
    /// With the comments that say what to check.
    pub tree: Tree,
    pub layout: Layout,
    /// The values stand in the right lines and have the right types, so code can be written for them.
    pub is_layout_sure: bool,
}

/// `inputs` are the samples' inputs, and `parameters` are the names of `solution`'s parameters.
pub fn spec(
    statement: &Statement,
    inputs: &[&str],
    style: InputStyle,
    parameters: &[String],
) -> Option<Reading> {
    let mut sentences = sentence::all(&statement.passages, style)?;
    let small: Vec<&str> =
        inputs.iter().copied().filter(|input| input.len() <= LARGEST_SAMPLE).collect();
    let is_only_story = statement.passages.iter().all(|passage| passage.section == Section::Story);
    if small.is_empty() || is_only_story && (!style.is_function() || sentences.is_empty()) {
        return None;
    }
    if inputs.iter().all(|input| input.trim().is_empty()) {
        let blank = Tree { lines: vec![syntax::Statement::Values(Vec::new()).into()] };
        let has_no_input = !sentences.iter().any(Sentence::describes_input);
        return has_no_input.then_some(Reading {
            tree: blank,
            layout: Layout::default(),
            is_layout_sure: true,
        });
    }
    sentence::quote_letters(&mut sentences, &small);
    let mut layout = match style {
        InputStyle::Stdin => lines(statement, &sentences, &small)?,
        InputStyle::Function => arguments::layout(parameters, &sentences, &small)?,
    };
    let (findings, gists) = facts::all(&sentences, &mut layout, style);
    if findings.iter().map(|finding| finding.claims.len()).sum::<usize>() > MAX_CLAIMS {
        return None;
    }

    let mut vetted = Vetted::new(&mut layout, inputs, style)?;
    let outcome = vetted.add_all(&findings);
    let mut tree = vetted.tree;
    let marks =
        Marks { layout: vetted.layout, sentences: &sentences, gists: &gists, outcome: &outcome };
    marks.add_to(&mut tree.lines, &statement.repairs);
    let needs_text = sentences.iter().any(Sentence::has_long_number)
        && !layout.values.iter().any(Value::is_text);
    Some(Reading { tree, is_layout_sure: layout.doubts.is_empty() && !needs_text, layout })
}

/// A spec with a hole for each limit. Nothing, if the inputs do not fit the layout.
pub fn without_limits(layout: &mut Layout, inputs: &[&str], style: InputStyle) -> Option<Tree> {
    let findings = facts::guesses::of_form(layout);
    let mut vetted = Vetted::new(layout, inputs, style)?;
    vetted.add_all(&findings);
    Some(vetted.tree)
}

fn lines(statement: &Statement, sentences: &[Sentence], inputs: &[&str]) -> Option<Layout> {
    let passages = || statement.passages.iter();
    let blocks = passages().filter(|passage| passage.is_block && passage.section == Section::Input);
    let blocks: Vec<&str> = blocks.map(|block| block.text.as_str()).collect();
    let queries = block::listed_queries(passages().map(|passage| passage.text.as_str()));
    block::layout(&blocks, &queries, inputs).or_else(|| prose::layout(sentences, &queries, inputs))
}
