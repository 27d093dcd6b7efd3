//! Reads how often a character or a query occurs, as in "S has exactly one `*`" and "'R'은 한 개".

use super::scan::Scan;
use super::subject::Wanted;
use super::{Fact, Scope, Strength};
use crate::page::statement::formula::{self, constant, occurs};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Cue, Quoted};
use engine::spec::syntax::Comparison::{self, AtLeast};
use engine::spec::syntax::{Expr, ExprKind, Number};

pub fn read(scan: &mut Scan) {
    if scan.is_story || scan.has(Never) || scan.has(Allows) || scan.has(Unless) {
        return;
    }
    query(scan);
    let before = scan.claims.len();
    for at in 0..scan.tokens.len() {
        let Some((character, sign, times, rest)) = phrase(&scan.tokens[at..]) else { continue };
        let (character, place) = (character.to_owned(), at..scan.tokens.len() - rest.len());
        let is_last = !rest.iter().any(|token| matches!(token, Quoted(_) | Token::Word(_)));
        let subject = scan.subject(place.clone(), Wanted::Text);
        let [text] = &subject.terms[..] else { continue };
        let Some(text) = scan.layout.values_in(text).next() else { continue };
        let promise = occurs(text.itself(), ExprKind::Quoted(character).into(), sign, times);
        // In a grid, it may be about each row or about all of them.
        let is_sure = is_last && !scan.layout.is_many(text);
        let strength = if is_sure { subject.strength } else { Strength::Guessed };
        scan.claim(Fact::Condition(promise, Scope::Test), strength);
        if strength == Strength::Stated {
            scan.take(place);
        }
    }
    if scan.claims.len() == before {
        not_empty(scan);
    }
}

/// If a grid has only `.` and `#`, then "there is at least one wall" is about `#`.
fn not_empty(scan: &mut Scan) {
    let is_one = |two: &[Token]| {
        matches!(
            two,
            [Cue(Before(AtLeast)), Cue(Numeral(1)) | Token::Word(_)]
                | [Cue(Topic | Promises), Cue(After(AtLeast))]
        )
    };
    if !scan.tokens.windows(2).any(is_one) {
        return;
    }
    let is_blank = |symbol: &Expr| ["0", "\"0\"", "\".\""].contains(&symbol.to_string().as_str());
    for grid in scan.layout.values.iter().filter(|value| scan.layout.is_grid(value)) {
        let (blank, filled): (Vec<Expr>, Vec<Expr>) =
            grid.symbols().into_iter().partition(is_blank);
        if let Some(first) = filled
            .first()
            .filter(|first| !blank.is_empty() && filled.iter().all(|other| other == *first))
        {
            let promise = occurs(grid.itself(), first.clone(), AtLeast, constant(1));
            scan.claim(Fact::Condition(promise, Scope::Test), Strength::Guessed);
        }
    }
}

/// "There is at least one query of type 2", or "2번 쿼리는 하나 이상 주어진다".
fn query(scan: &mut Scan) -> Option<()> {
    let key = |token: &Token| match token {
        Cue(Kind(key)) | Token::Number(Number { value: key, .. }) => Some(*key),
        _ => None,
    };
    let is_once = |token: &Token| matches!(token, Cue(Before(AtLeast) | After(AtLeast) | Promises));
    let is_of_query = |token: &Token| {
        key(token).is_some() || matches!(token, Cue(Query | Of) | Token::Mark('-' | '.'))
    };
    let (key, strength) = match &scan.tokens[..] {
        [_, Cue(Topic), Cue(Before(AtLeast)), Cue(Numeral(1)), rest @ ..]
            if rest.iter().all(is_of_query) =>
        {
            (rest.iter().find_map(key)?, Strength::Stated)
        }
        [first, Cue(Label), _, Cue(Topic), rest @ ..] if rest.iter().any(is_once) => {
            (key(first)?, Strength::Guessed)
        }
        _ => return None,
    };
    scan.layout.rows.iter().find(|row| row.has_forms())?;
    scan.claim(Fact::Occurs(key), strength);
    scan.take(0..scan.tokens.len());
    Some(())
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
