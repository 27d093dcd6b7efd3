//! Reads lists of the numbers that a value may be.

use std::collections::HashMap;

use super::scan::Scan;
use super::subject::{Wanted, named_values};
use super::{Fact, Strength, chains};
use crate::page::statement::formula;
use crate::page::statement::layout::{Kind, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark};
use engine::spec::syntax::{Comparison, Expr, Range, Shape, ShapeKind};

/// The characters or numbers that earlier sentences gave. A grid often has a sentence for each.
/// The key is a value's name, and whether the story gave them.
#[derive(Default)]
pub struct Seen(HashMap<(String, bool), Vec<String>>);

impl Seen {
    /// The story counts only if the other sections gave nothing.
    pub fn of(&mut self, value: &Value, is_story: bool) -> Option<&mut Vec<String>> {
        let is_too_late = is_story && self.0.contains_key(&(value.name.clone(), false));
        (!is_too_late).then(|| self.0.entry((value.name.clone(), is_story)).or_default())
    }
}

pub fn read(scan: &mut Scan, seen: &mut Seen) {
    if !scan.is_story {
        (0..scan.tokens.len()).for_each(|at| list(scan, at).unwrap_or(()));
        codes(scan, seen);
    }
}

/// As in "C_i is 0 or 1" and `C_i ∈ {0, 1}`.
fn list(scan: &mut Scan, at: usize) -> Option<()> {
    let start = match &scan.tokens[at..] {
        [Mark('∈'), Mark('{'), ..] => at + 2,
        [Compare(Comparison::Equal), ..] => at + 1,
        _ => at,
    };
    let has_sign = start > at;
    let (mut numbers, mut rest) = chains::group(&scan.tokens[start..])?;
    let mut is_list =
        has_sign || matches!(rest, [Cue(Or | ConsistsOf), ..] | [Cue(Of), _, Cue(ConsistsOf), ..]);
    while let [Cue(Or), after @ ..] | [Mark(','), Cue(Or), after @ ..] = rest
        && let Some((more, after)) = chains::group(after)
    {
        numbers.extend(more);
        (rest, is_list) = (after, true);
    }
    let goes_on = matches!(rest, [Token::Used | Compare(_) | Cue(Counted | Label), ..]);
    let has_name = numbers.iter().any(|number| formula::integer(number).is_none());
    if !is_list || numbers.len() < 2 || goes_on || has_name {
        return None;
    }

    let end = scan.tokens.len() - rest.len();
    let mut subject = scan.subject(at..end, Wanted::Number);
    if has_sign && scan.tokens[..at].contains(&Token::Used) {
        // In `u ≠ v, b = 0 or 1`, only `b` is meant.
        subject.terms.drain(..subject.terms.len().saturating_sub(1));
    }
    let shapes: Vec<_> = numbers.into_iter().map(exactly).collect();
    for value in subject.terms.iter().filter_map(|term| scan.layout.value(term)) {
        scan.claim(Fact::Choice(value.name.clone(), shapes.clone()), subject.strength);
        scan.take(at..end);
    }
    Some(())
}

/// As in "0 is an empty cell, and 1 is a wall".
fn codes(scan: &mut Scan, seen: &mut Seen) {
    let is_list = |value: &&Value| value.kind == Kind::Integer && scan.layout.is_many(value);
    let only_list = |places: &[usize]| {
        let lists = places.iter().map(|&at| &scan.layout.values[at]).filter(is_list);
        if let [list] = lists.collect::<Vec<_>>()[..] { Some(list) } else { None }
    };
    let named = named_values(scan.layout, &scan.tokens);
    let Some(list) = only_list(scan.nearby).or(only_list(&named)) else { return };
    let Some(codes) = seen.of(list, false) else { return };
    for at in 0..scan.tokens.len() {
        let sign = if matches!(scan.tokens[..at], [.., Mark('-')]) { "-" } else { "" };
        if let Some(code) = digit(&scan.tokens, at).map(|digit| format!("{sign}{digit}"))
            && !codes.contains(&code)
        {
            codes.push(code);
        }
    }
    let shapes: Vec<_> =
        codes.iter().flat_map(|code| code.parse()).map(formula::constant).map(exactly).collect();
    if shapes.len() > 1 {
        scan.claim(Fact::Choice(list.name.clone(), shapes), Strength::Guessed);
    }
}

pub fn exactly(number: Expr) -> Shape {
    ShapeKind::Number(Range::Exactly(number)).into()
}

/// A digit that counts nothing, and is no part of a formula.
pub fn digit(tokens: &[Token], at: usize) -> Option<String> {
    let (before, [Token::Number(digit), after @ ..]) = tokens.split_at(at) else { return None };
    let counts = matches!(
        after,
        [Cue(Nth | Line | Counted | Label | Number | Text | Characters | Rows | Columns), ..]
    );
    let is_in_formula =
        matches!(before, [.., Mark('+' | '*' | '^')] | [.., Token::Term(_), Mark('-')])
            || matches!(after, [Token::Term(_) | Mark('*' | '^'), ..]);
    Some(digit.to_string()).filter(|digit| digit.len() == 1 && !counts && !is_in_formula)
}
