//! Reads an input spec from a page's statement. `docs/statement.md` says what is read.
//!
//! The statement is cut into sentences of tokens. The layout comes first, from the sentences and the
//! samples. Then each sentence gives claims about the layout's values. A claim stays only if every
//! sample keeps it, and the spec quotes each sentence that was not fully used.

mod facts;
mod formula;
mod layout;
mod phrases;
mod sentence;
#[cfg(test)]
mod tests;
mod tokens;
mod vetted;
mod write;

use std::collections::HashSet;

use crate::page::paste::{Section, Statement};
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::{self, Line, Tree};

use layout::{Layout, arguments, block, prose};
use sentence::Sentence;
use vetted::Vetted;

/// In bytes. A larger sample is not searched for its layout.
const LARGEST_SAMPLE: usize = 20_000;
const MAX_CLAIMS: usize = 300;
/// With these, a spec is still far smaller than the largest that the runner opens.
const MAX_REMARKS: usize = 25;
const LONGEST_REMARK: usize = 250;

/// `inputs` are the samples' inputs, and `parameters` are the names of `solution`'s parameters.
pub fn spec(
    statement: &Statement,
    inputs: &[&str],
    style: InputStyle,
    parameters: &[String],
) -> Option<Tree> {
    let mut sentences = sentence::all(&statement.passages, style)?;
    let small: Vec<&str> =
        inputs.iter().copied().filter(|input| input.len() <= LARGEST_SAMPLE).collect();
    let is_only_story = statement.passages.iter().all(|passage| passage.section == Section::Story);
    if small.is_empty() || is_only_story && (!style.is_function() || sentences.is_empty()) {
        return None;
    }
    if inputs.iter().all(|input| input.trim().is_empty()) {
        let blank = Tree { lines: vec![syntax::Statement::Values(Vec::new()).into()] };
        return (!sentences.iter().any(Sentence::describes_input)).then_some(blank);
    }
    sentence::quote_letters(&mut sentences, &small);
    let mut layout = match style {
        InputStyle::Stdin => lines(statement, &sentences, &small)?,
        InputStyle::Function => arguments::layout(parameters, &sentences, &small)?,
    };
    let findings = facts::all(&sentences, &mut layout, style);
    if findings.iter().map(|finding| finding.claims.len()).sum::<usize>() > MAX_CLAIMS {
        return None;
    }

    let mut vetted = Vetted::new(&layout, inputs, style)?;
    let doubts = layout.doubts.iter().map(|doubt| format!("the layout is a guess: {doubt}"));
    let guesses = layout.guesses.iter().map(|guess| format!("a guess from the samples: {guess}"));
    let remarks =
        doubts.chain(guesses).chain(statement.repairs.clone()).chain(vetted.add_all(&findings));
    let remarks = comments(remarks.collect());
    vetted.tree.lines.extend(remarks);
    Some(vetted.tree)
}

fn lines(statement: &Statement, sentences: &[Sentence], inputs: &[&str]) -> Option<Layout> {
    let passages = || statement.passages.iter();
    let blocks = passages().filter(|passage| passage.is_block && passage.section == Section::Input);
    let blocks: Vec<&str> = blocks.map(|block| block.text.as_str()).collect();
    let queries = block::listed_queries(passages().map(|passage| passage.text.as_str()));
    block::layout(&blocks, &queries, inputs).or_else(|| prose::layout(sentences, &queries, inputs))
}

fn comments(mut remarks: Vec<String>) -> Vec<Line> {
    let mut seen = HashSet::new();
    remarks.retain(|remark| seen.insert(remark.clone()));
    if remarks.len() > MAX_REMARKS {
        let left_out = remarks.split_off(MAX_REMARKS - 1).len();
        remarks.push(format!("{left_out} more sentences"));
    }
    let comment = |remark: &String| {
        let mut shown: String = remark.chars().filter(|&c| c != '$').take(LONGEST_REMARK).collect();
        shown.extend((remark.chars().count() > LONGEST_REMARK).then_some('…'));
        Line::comment(&format!("unread: {shown}"))
    };
    remarks.iter().map(comment).collect()
}
