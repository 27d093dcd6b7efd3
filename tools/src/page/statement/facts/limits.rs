//! Reads limits in words, such as "at most 100", "1 이상" and "positive".

use std::ops::Range;

use super::scan::Scan;
use super::subject::Wanted;
use super::{Reach, Strength};
use crate::page::statement::formula::{self, constant, flipped};
use crate::page::statement::layout::{Layout, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark};
use engine::spec::syntax::Comparison::{self, AtLeast, AtMost, Equal, Unequal};
use engine::spec::syntax::{Expr, ExprKind, Function, Number};

/// How the subject compares with an expression.
type Limit = (Comparison, Expr);

pub fn read(scan: &mut Scan) {
    // In "1 이상 M 이하", M is no subject. So all limits are taken before any subject is sought.
    let mut phrases: Vec<(Range<usize>, Vec<Limit>)> = Vec::new();
    let whole = scan.tokens.clone();
    let mut at = 0;
    while at < whole.len() {
        let Some((limits, rest)) = phrase(&whole[..at], &whole[at..]) else {
            at += 1;
            continue;
        };
        let place = at..whole.len() - rest.len();
        at = place.end;
        let is_link = |token: &Token| token.joins() || matches!(token, Cue(Of | Given));
        match phrases.last_mut() {
            Some((last, all)) if whole[last.end..place.start].iter().all(is_link) => {
                // In "a natural number from 0 to 9", the numbers win.
                let is_needless = matches!(whole[place.start], Cue(Least(_)))
                    && all
                        .iter()
                        .any(|(sign, low)| *sign == AtLeast && formula::integer(low).is_some());
                last.end = place.end;
                all.extend(limits.into_iter().filter(|_| !is_needless));
            }
            _ => phrases.push((place, limits)),
        }
    }
    phrases.iter().for_each(|(place, _)| scan.take(place.clone()));

    for (place, limits) in phrases {
        let around = &whole[place.start.saturating_sub(2)..whole.len().min(place.end + 1)];
        let is_length = around.iter().any(|token| matches!(token, Cue(Length | Characters)));
        // "From 1 to 100 items" limits a list whose length is still free.
        let is_free = |term: &Expr| matches!(term.kind, ExprKind::Call(Function::Len, _));
        let mut subject = scan.subject(place.clone(), Wanted::Length);
        if !(is_length
            || whole[place.clone()].contains(&Cue(Counted)) && subject.terms.iter().any(is_free))
        {
            subject = scan.subject(place.clone(), Wanted::Number);
        }
        if scan.reach == Reach::Wide && subject.strength == Strength::Guessed && !scan.is_story {
            subject.terms.extend(counted(scan.layout, &whole, place.end));
        }
        if subject.terms.is_empty() || scan.has(Allows) && scan.has(Sum) {
            scan.tokens[place.clone()].clone_from_slice(&whole[place]);
            continue;
        }
        // "Positive integers a and b (0 ≤ a ≤ 9)" is common, and there the numbers win.
        // "From day 1 to day n" may only give the order of the values.
        let strength = match &whole[place] {
            [Cue(Least(_))] if subject.strength == Strength::Stated => Strength::Implied,
            [.., Token::Word(_) | Cue(Label), Cue(Until)] => Strength::Guessed,
            _ => subject.strength,
        };
        for term in &subject.terms {
            for (sign, limit) in &limits {
                // "N과 M이 둘 다 0은 아니다" allows one of them to be 0.
                let strength = if *sign == Unequal { Strength::Guessed } else { strength };
                scan.relate(term, *sign, limit, strength);
            }
        }
    }
}

/// The sizes that a limit may be about, if it counts something. The limit ends at `end`.
fn counted(layout: &Layout, tokens: &[Token], end: usize) -> Vec<Expr> {
    let has_letters =
        tokens.iter().any(|token| matches!(token, Cue(Characters | Alphabet("a-z" | "A-Z"))));
    // As in "차량의 수는 …" and "바위는 1개 이상".
    let counts = tokens[..end].windows(2).any(|two| {
        matches!(two, [Cue(Of) | Token::Word(_), Cue(Number)] | [Token::Number(_), Cue(Counted)])
    });
    let size = |value: &Value| match value.lists.first() {
        _ if has_letters => value.is_text().then(|| value.measure()),
        Some(None) if counts => Some(value.own_length(0)),
        _ => None,
    };
    layout.values.iter().filter_map(size).collect()
}

/// The limits that the tokens start with, and the tokens after them.
fn phrase<'t>(before: &[Token], tokens: &'t [Token]) -> Option<(Vec<Limit>, &'t [Token])> {
    let range = |low, tokens: &'t [Token]| {
        let (high, rest) = amount(tokens)?;
        Some((vec![(AtLeast, low), (AtMost, high)], rest))
    };
    match tokens {
        [Cue(Least(least)), rest @ ..] => return Some((vec![(AtLeast, constant(*least))], rest)),
        // "최대 길이는 20", but not "최대 크기는 9 x 9".
        [Cue(Before(sign)), Cue(Length), rest @ ..] => {
            let rest = rest.strip_prefix(&[Cue(Topic)]).unwrap_or(rest);
            let (limit, after) = amount(rest)?;
            let is_plain = matches!(rest, [Token::Number(_), ..]) && after.len() + 1 == rest.len();
            return is_plain.then_some((vec![(*sign, limit)], after));
        }
        [Cue(Before(sign)) | Compare(sign), rest @ ..] => {
            let (limit, rest) = amount(rest)?;
            // "At least one robot" counts something else.
            let is_other =
                matches!(rest, [Token::Word(_) | Cue(Line | Or | Of | Number | Alphabet(_)), ..])
                    && formula::integer(&limit).is_some_and(|count| count < 5);
            let is_loose = matches!(tokens[0], Compare(_))
                && (matches!(before, [.., Token::Term(_) | Mark('?' | ')')])
                    || formula::direction(*sign) == 0);
            return (!is_other && !is_loose).then_some((vec![(*sign, limit)], rest));
        }
        [Cue(Between) | Mark('∈'), Mark('['), rest @ ..] => {
            let (low, [Mark(','), rest @ ..]) = amount(rest)? else { return None };
            return range(low, rest).filter(|(_, rest)| rest.first() == Some(&Mark(']')));
        }
        [Cue(Between | From), rest @ ..] => {
            let (low, [Cue(And | Until), rest @ ..]) = amount(rest)? else { return None };
            return range(low, rest);
        }
        _ => {}
    }
    if matches!(before, [.., Mark('?' | '^' | '*' | '+' | '-' | '/')]) {
        return None;
    }
    let (first, rest) = amount(tokens)?;
    // "The digits from 1 to 9" are characters.
    if let [Cue(From) | Mark('~'), Token::Number(Number { value: ..=9, .. }), after @ ..] = rest
        && after.iter().take(3).any(|token| token.is(Alphabet("0-9")))
        && after.contains(&Cue(ConsistsOf))
    {
        return None;
    }
    match rest {
        [Cue(After(sign)), rest @ ..] => Some((vec![(*sign, first)], rest)),
        [Compare(sign), rest @ ..]
            if matches!(rest, [Token::Word(_) | Cue(_), ..])
                && formula::direction(*sign) != 0
                && formula::integer(&first).is_some() =>
        {
            Some((vec![(flipped(*sign), first)], rest))
        }
        [Cue(And), Cue(Same), rest @ ..]
            if !rest.contains(&Cue(Never)) && !rest.contains(&Cue(Unless)) =>
        {
            Some((vec![(Equal, first)], rest))
        }
        [Cue(Topic), Cue(IsNot), rest @ ..]
            if formula::integer(&first).is_some() && rest.first() != Some(&Cue(Unless)) =>
        {
            Some((vec![(Unequal, first)], rest))
        }
        [Mark('~'), rest @ ..] => range(first, rest),
        [Cue(From | And), after @ ..] if formula::integer(&first).is_some() => {
            match (range(first, after)?, &rest[0]) {
                ((limits, [Cue(Between), rest @ ..]), _) => Some((limits, rest)),
                ((limits, [Cue(Until), rest @ ..]), Cue(From)) => Some((limits, rest)),
                _ => None,
            }
        }
        // "Of length N", 길이가 N인 and "N characters".
        _ if matches!(before, [.., Cue(Length)] | [.., Cue(Length), Cue(Topic)])
            && is_exact_length(before, &first, rest) =>
        {
            Some((vec![(Equal, first)], rest))
        }
        // "The length of `box` is 3."
        [Cue(Given), Mark('.')] if matches!(before, [Token::Term(_), Cue(Topic)]) => {
            Some((vec![(Equal, first)], rest))
        }
        [Cue(Characters), ..] | [Cue(Alphabet(_)), Cue(Characters), ..] => {
            Some((vec![(Equal, first)], rest))
        }
        _ => None,
    }
}

/// In "문자열의 길이 N이 주어진다", N only names the length.
fn is_exact_length(before: &[Token], length: &Expr, rest: &[Token]) -> bool {
    let is_named = matches!(rest, [Cue(Topic | And) | Mark('(' | ','), ..])
        && formula::integer(length).is_none();
    !is_named
        || matches!(before, [.., Cue(Of), Cue(Length)])
            && matches!(rest, [Cue(And) | Mark('(' | ','), ..])
            && before.contains(&Cue(Text))
}

/// An expression with its unit, as in 100개.
fn amount(tokens: &[Token]) -> Option<(Expr, &[Token])> {
    let is_unit = |token: &Token| {
        token.is(Characters)
            || matches!(token, Token::Word(word) if !word.is_ascii() && word.chars().count() == 1)
    };
    match formula::parse(tokens)? {
        (_, [Mark('?' | '^' | '*' | '!'), ..]) => None,
        (amount, [unit, rest @ ..])
            if is_unit(unit) && matches!(rest, [Cue(After(_) | From | Until), ..]) =>
        {
            Some((amount, rest))
        }
        (amount, [Cue(Counted | Label), rest @ ..] | rest) => Some((amount, rest)),
    }
}
