//! Reads how often a character occurs, as in "S has exactly one `*`" and "'R'은 한 개".

use super::scan::Scan;
use super::subject::Wanted;
use super::{Fact, Scope, Strength};
use crate::reading::formula::{self, call, compare, constant};
use crate::reading::phrases::Cue::*;
use crate::reading::tokens::Token::{self, Cue, Quoted};
use crate::spec::syntax::{Comparison, Expr, ExprKind, Function};

pub fn read(scan: &mut Scan) {
    if scan.is_story || scan.has(Never) || scan.has(Allows) || scan.has(Unless) {
        return;
    }
    for at in 0..scan.tokens.len() {
        let Some((character, sign, times, rest)) = phrase(&scan.tokens[at..]) else { continue };
        let (character, place) = (character.to_owned(), at..scan.tokens.len() - rest.len());
        let is_last = !rest.iter().any(|token| matches!(token, Quoted(_) | Token::Word(_)));
        let subject = scan.subject(place.clone(), Wanted::Text);
        let [text] = &subject.terms[..] else { continue };
        let Some(text) = scan.layout.values_in(text).next() else { continue };
        let count = call(Function::Count, [text.itself(), ExprKind::Quoted(character).into()]);
        // In a grid, it may be about each row or about all of them.
        let is_sure = is_last && !scan.layout.is_many(text);
        let strength = if is_sure { subject.strength } else { Strength::Guessed };
        scan.claim(Fact::Condition(compare(count, sign, times), Scope::Test), strength);
        if strength == Strength::Stated {
            scan.take(place);
        }
    }
}

/// The character, how its count compares with an expression, and the tokens after the phrase.
fn phrase(tokens: &[Token]) -> Option<(&str, Comparison, Expr, &[Token])> {
    let is_character = |text: &str| text.chars().count() == 1;
    if let [Quoted(character), Cue(Topic), rest @ ..] = tokens
        && is_character(character)
    {
        let (sign, rest) = sign(rest).unwrap_or((Comparison::Equal, rest));
        // The 한 of 한 개 is left out of the tokens.
        let (times, [Cue(Counted), rest @ ..]) =
            formula::parse(rest).unwrap_or((constant(1), rest))
        else {
            return None;
        };
        let sign = if let [Cue(After(sign)), ..] = rest { *sign } else { sign };
        return Some((character, sign, times, rest));
    }
    let (sign, rest) = sign(tokens)?;
    let (times, rest) = formula::parse(rest)?;
    // "At least one `x`", or "at least one (i, j) such that S_{i,j} = `x`".
    let end = match rest.iter().position(|token| matches!(token, Quoted(_)))? {
        end if end == 0 || rest[end - 1] == Token::Compare(Comparison::Equal) => end,
        _ => return None,
    };
    let [Quoted(character), rest @ ..] = &rest[end..] else { return None };
    is_character(character).then_some((character, sign, times, rest))
}

fn sign(tokens: &[Token]) -> Option<(Comparison, &[Token])> {
    match tokens {
        [Cue(Before(sign)), rest @ ..] => Some((*sign, rest)),
        [Cue(Promises), rest @ ..] => Some((Comparison::Equal, rest)),
        _ => None,
    }
}
