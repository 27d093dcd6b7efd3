//! Reads promises about a graph, such as "simple", "connected" and "it has no cycle".

use super::promises::property;
use super::scan::Scan;
use super::{Fact, Scope, Strength};
use crate::page::statement::layout::{Layout, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::Token;
use engine::spec::syntax::Property;

/// In a graph's line of three numbers, the first two are vertices, and only the third is a cost.
pub fn learn_ends(sentences: &[Sentence], layout: &mut Layout) {
    let greatest = |value: &Value| value.words.iter().flat_map(|word| word.parse::<i128>()).max();
    let Some(ends) = layout.edges() else { return };
    let Some(first) = layout.named(&ends[0].name) else { return };
    let width = layout.values.iter().filter(|value| value.row == ends[0].row).count();
    let vertices = layout.values[..first].iter().filter(|value| !layout.is_many(value));
    let most = vertices.filter_map(greatest).max();
    let is_graph = sentences.iter().any(|one| one.has(Edge) || one.has(Link) || one.has(Tree));
    if is_graph && width == 3 && ends.iter().all(|end| greatest(end) <= most) {
        layout.values[first..first + 2].iter_mut().for_each(|end| end.is_label = true);
    }
}

pub fn read(scan: &mut Scan) {
    let Some(ends) = scan.layout.edges().map(|ends| ends.map(Value::itself)) else { return };
    if scan.has(Allows) {
        return;
    }
    for at in 0..scan.tokens.len() {
        let Some((promise, is_sure)) = promise(scan, &scan.tokens[at]) else { continue };
        let strength =
            if is_sure && !scan.has(Unless) { Strength::Stated } else { Strength::Guessed };
        scan.claim(Fact::Condition(property(promise, ends.clone()), Scope::Test), strength);
        if scan.tokens[at].is(Same) {
            scan.take_all(&Token::Cue(Never));
        }
        scan.take(at..at + 1);
    }
}

/// What the token promises in this sentence, and whether that is sure.
fn promise(scan: &Scan, token: &Token) -> Option<(Property, bool)> {
    let Token::Cue(cue) = token else { return None };
    match (cue, scan.has(Never)) {
        (AtMostOne, _) if !scan.is_story => Some((Property::Simple, false)),
        (Same, true) if scan.has(Edge) || scan.has(SelfLoop) => Some((Property::Simple, false)),
        (Cycle, true) if !scan.is_story => Some((Property::Acyclic, false)),
        (Tree, false) => Some((Property::Tree, true)),
        (Simple, false) => Some((Property::Simple, true)),
        (Connected, false) => Some((Property::Connected, scan.has(Edge))),
        (Reaches, false) if scan.has(All) && !scan.has(Means) => Some((Property::Connected, false)),
        _ => None,
    }
}
