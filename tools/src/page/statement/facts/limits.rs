//! Reads limits in words, such as "at most 100", "1 이상" and "positive".

use std::ops::Range;

use super::scan::Scan;
use super::subject::{Subject, Wanted};
use super::{Reach, Strength};
use crate::page::statement::formula::{self, constant, flipped};
use crate::page::statement::layout::{Layout, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark};
use engine::spec::syntax::Comparison::{self, AtLeast, AtMost, Equal, Unequal};
use engine::spec::syntax::{Expr, ExprKind, Function, Number};

/// How the subject compares with an expression.
type Limit = (Comparison, Expr);

/// Some limits, and the tokens after the phrase that gave them.
type Parsed<'t> = Option<(Vec<Limit>, &'t [Token])>;

pub fn read(scan: &mut Scan) {
    // In "1 이상 M 이하", M is no subject. So all limits are taken before any subject is sought.
    let whole = scan.tokens.clone();
    let phrases = phrases(&whole);
    phrases.iter().for_each(|(place, _)| scan.take(place.clone()));

    for (place, limits) in phrases {
        let subject = subject(scan, &whole, place.clone());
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

/// Where each run of limits stands, as "at least 1 and at most 9" does.
fn phrases(tokens: &[Token]) -> Vec<(Range<usize>, Vec<Limit>)> {
    let mut phrases: Vec<(Range<usize>, Vec<Limit>)> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let Some((limits, rest)) = phrase(&tokens[..at], &tokens[at..]) else {
            at += 1;
            continue;
        };
        let place = at..tokens.len() - rest.len();
        at = place.end;
        let is_link = |token: &Token| token.joins() || matches!(token, Cue(Of | Given));
        match phrases.last_mut() {
            Some((last, all)) if tokens[last.end..place.start].iter().all(is_link) => {
                last.end = place.end;
                // In "a natural number from 0 to 9", the numbers win.
                let is_low = |(sign, low): &Limit| *sign == AtLeast && is_constant(low);
                if !matches!(tokens[place.start], Cue(Least(_))) || !all.iter().any(is_low) {
                    all.extend(limits);
                }
            }
            _ => phrases.push((place, limits)),
        }
    }
    phrases
}

/// The values or the lengths that the limits at this place of the `whole` sentence are about.
fn subject(scan: &Scan, whole: &[Token], place: Range<usize>) -> Subject {
    let around = &whole[place.start.saturating_sub(2)..whole.len().min(place.end + 1)];
    let mut subject = scan.subject(place.clone(), Wanted::Length);
    // "From 1 to 100 items" limits a list whose length is still free.
    let is_free = |term: &Expr| matches!(term.kind, ExprKind::Call(Function::Len, _));
    let is_length = around.iter().any(|token| matches!(token, Cue(Length | Characters)))
        || whole[place.clone()].contains(&Cue(Counted)) && subject.terms.iter().any(is_free);
    if !is_length {
        subject = scan.subject(place.clone(), Wanted::Number);
    }
    if scan.reach == Reach::Wide && subject.strength == Strength::Guessed && !scan.is_story {
        subject.terms.extend(counted(scan.layout, whole, place.end));
    }
    subject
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

/// The limits that the tokens start with.
fn phrase<'t>(before: &[Token], tokens: &'t [Token]) -> Parsed<'t> {
    if let [Cue(Least(_) | Before(_) | Between | From) | Compare(_) | Mark('∈'), ..] = tokens {
        return cue_first(before, tokens);
    }
    // The rest of a formula is no amount of its own.
    if matches!(before, [.., Mark('?' | '^' | '*' | '+' | '-' | '/')]) {
        return None;
    }
    let (first, rest) = amount(tokens)?;
    match rest {
        [Mark('~') | Cue(From), ..] if is_range_of_digits(rest) => None,
        _ => amount_first(first.clone(), rest).or_else(|| exact(before, first, rest)),
    }
}

/// The order of English: "positive", "at most 100" and "between 1 and 9".
fn cue_first<'t>(before: &[Token], tokens: &'t [Token]) -> Parsed<'t> {
    match tokens {
        [Cue(Least(least)), rest @ ..] => Some((vec![(AtLeast, constant(*least))], rest)),
        // "최대 길이는 20", but not "최대 크기는 9 x 9".
        [Cue(Before(sign)), Cue(Length), rest @ ..] => {
            let rest = rest.strip_prefix(&[Cue(Topic)]).unwrap_or(rest);
            let (limit, after) = amount(rest)?;
            let is_plain = matches!(rest, [Token::Number(_), ..]) && after.len() + 1 == rest.len();
            is_plain.then_some((vec![(*sign, limit)], after))
        }
        // These signs belong to a formula that was not read.
        [Compare(Equal | Unequal), ..] => None,
        [Compare(_), ..] if matches!(before, [.., Token::Term(_) | Mark('?' | ')')]) => None,
        [Cue(Before(sign)) | Compare(sign), rest @ ..] => {
            let (limit, rest) = amount(rest)?;
            // "At least one robot" counts something else.
            let is_other =
                matches!(rest, [Token::Word(_) | Cue(Line | Or | Of | Number | Alphabet(_)), ..])
                    && formula::integer(&limit).is_some_and(|count| count < 5);
            (!is_other).then_some((vec![(*sign, limit)], rest))
        }
        [Cue(Between) | Mark('∈'), Mark('['), rest @ ..] => {
            let (low, [Mark(','), rest @ ..]) = amount(rest)? else { return None };
            range(low, rest).filter(|(_, rest)| rest.first() == Some(&Mark(']')))
        }
        [Cue(Between | From), rest @ ..] => {
            let (low, [Cue(And | Until), rest @ ..]) = amount(rest)? else { return None };
            range(low, rest)
        }
        _ => None,
    }
}

/// The order of Korean and Japanese: "100 이하", "1부터 9까지" and "1과 9 사이".
fn amount_first(first: Expr, rest: &[Token]) -> Parsed<'_> {
    match rest {
        [Cue(After(sign)), rest @ ..] => Some((vec![(*sign, first)], rest)),
        [Mark('~'), rest @ ..] => range(first, rest),
        [Cue(And), Cue(Same), rest @ ..]
            if !rest.contains(&Cue(Never)) && !rest.contains(&Cue(Unless)) =>
        {
            Some((vec![(Equal, first)], rest))
        }
        _ if !is_constant(&first) => None,
        // "1 ≤ 가격"
        [Compare(sign), rest @ ..]
            if matches!(rest, [Token::Word(_) | Cue(_), ..]) && formula::direction(*sign) != 0 =>
        {
            Some((vec![(flipped(*sign), first)], rest))
        }
        [Cue(Topic), Cue(IsNot), rest @ ..] if rest.first() != Some(&Cue(Unless)) => {
            Some((vec![(Unequal, first)], rest))
        }
        [Cue(link @ (From | And)), rest @ ..] => match (link, range(first, rest)?) {
            (_, (limits, [Cue(Between), rest @ ..]))
            | (From, (limits, [Cue(Until), rest @ ..])) => Some((limits, rest)),
            _ => None,
        },
        _ => None,
    }
}

/// An amount with no word of comparison: "of length N", "N characters" or "`a`의 길이는 3입니다".
fn exact<'t>(before: &[Token], amount: Expr, rest: &'t [Token]) -> Parsed<'t> {
    let is_exact = match (before, rest) {
        (_, [Cue(From | And), ..]) if is_constant(&amount) => false,
        (_, [Cue(Characters), ..] | [Cue(Alphabet(_)), Cue(Characters), ..]) => true,
        ([.., Cue(Length)] | [.., Cue(Length), Cue(Topic)], _) => {
            is_exact_length(before, &amount, rest)
        }
        ([Token::Term(_), Cue(Topic)], [Cue(Given), Mark('.')]) => true,
        _ => false,
    };
    is_exact.then_some((vec![(Equal, amount)], rest))
}

/// From `low` to the amount that the tokens start with.
fn range(low: Expr, tokens: &[Token]) -> Parsed<'_> {
    let (high, rest) = amount(tokens)?;
    Some((vec![(AtLeast, low), (AtMost, high)], rest))
}

/// "The digits from 1 to 9" are characters. The tokens start after the 1.
fn is_range_of_digits(tokens: &[Token]) -> bool {
    let [_, Token::Number(Number { value: ..=9, .. }), after @ ..] = tokens else { return false };
    after.iter().take(3).any(|token| token.is(Alphabet("0-9"))) && after.contains(&Cue(ConsistsOf))
}

fn is_constant(amount: &Expr) -> bool {
    formula::integer(amount).is_some()
}

/// In "문자열의 길이 N이 주어진다", N only names the length.
fn is_exact_length(before: &[Token], length: &Expr, rest: &[Token]) -> bool {
    let is_named = matches!(rest, [Cue(Topic | And) | Mark('(' | ','), ..]) && !is_constant(length);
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
