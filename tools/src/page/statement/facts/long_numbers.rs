//! Reads numbers that are too long for any integer type, as in `1 ≤ N < 10^1000`. They become texts.

use super::{Claim, Fact, Finding, Scope, Strength, names};
use crate::page::paste::Section;
use crate::page::statement::formula::{compare, constant, item};
use crate::page::statement::layout::{Kind, Layout, Value};
use crate::page::statement::phrases::{self, Cue::*};
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark, Name, Number};
use engine::spec::syntax::{Comparison, Expr, ExprKind, Operator};

/// A spec's integers can have this many digits.
const MAX_DIGITS: i128 = 38;

pub fn learn(sentences: &[Sentence], layout: &mut Layout) -> Vec<Finding> {
    // A value in a comparison has a bound of its own, which a sentence in words does not lift.
    let compared = |(index, sentence): (usize, &Sentence)| {
        let chains = sentence.tokens.split(ends_chain);
        let chains = chains.filter(|chain| matches!(chain, [.., Compare(_)]));
        chains.flat_map(|chain| named(layout, chain, index)).collect::<Vec<_>>()
    };
    let bounded: Vec<usize> = sentences.iter().enumerate().flat_map(compared).collect();
    let mut findings = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        let Some((digits, subject)) =
            digits(&sentence.tokens).filter(|_| sentence.section != Section::Story)
        else {
            continue;
        };
        let may_be_zero = !sentence.has(Least(1)) && !sentence.tokens.iter().any(is_one);
        for at in meant(layout, subject, index, &bounded) {
            let number = &mut layout.values[at];
            (number.kind, number.is_long_number) = (Kind::Text(None), true);
            let facts = [
                Fact::Alphabet(number.name.clone(), "0-9".into()),
                Fact::Relation(number.measure(), Comparison::AtMost, constant(digits)),
                Fact::Condition(no_leading_zero(number, may_be_zero), Scope::Round),
            ];
            let claims = facts.map(|fact| Claim { fact, strength: Strength::Guessed }).into();
            findings.push(Finding { text: sentence.text.clone(), claims, has_more: true });
        }
    }
    findings
}

pub fn no_leading_zero(text: &Value, may_be_zero: bool) -> Expr {
    let zero = ExprKind::Quoted("0".into()).into();
    let starts_well = compare(item(text.itself(), constant(0)), Comparison::Unequal, zero);
    let is_one_digit = compare(text.measure(), Comparison::Equal, constant(1));
    if may_be_zero { Expr::binary(Operator::Or, is_one_digit, starts_well) } else { starts_well }
}

fn ends_chain(token: &Token) -> bool {
    !matches!(token, Name(_) | Mark(',') | Compare(_))
}

fn is_one(token: &Token) -> bool {
    matches!(token, Number(number) if number.value == 1)
}

/// The 1000 of `10^1000`, "1000자리" or "수의 길이는 1000", and the tokens that may name its numbers.
fn digits(tokens: &[Token]) -> Option<(i128, &[Token])> {
    // Any other word, as in "the answer is", makes the sentence one about something else.
    let is_subject = |token: &Token| {
        token.joins()
            || matches!(token, Name(_) | Cue(Each | All | Of | phrases::Cue::Number | Digits))
    };
    let topic = tokens.iter().position(|token| token.is(Topic));
    let subject = topic.map(|end| &tokens[..end]).filter(|words| words.iter().all(is_subject));
    let subject = subject.filter(|_| !tokens.contains(&Cue(Text)));

    (0..tokens.len()).find_map(|at| {
        let (before, power) = (&tokens[..at], power_of_ten(&tokens[at..]));
        let found = match (before, &tokens[at..]) {
            ([.., Compare(_)], _) => (power?, chain_at_end(before)?),
            (_, [Number(digits), Cue(Characters), Cue(After(_)), ..]) => (digits.value, subject?),
            (_, [Number(digits), ..]) if subject?.last() == Some(&Cue(Digits)) => {
                (digits.value, subject?)
            }
            _ => (power?, subject?),
        };
        (found.0 > MAX_DIGITS).then_some(found)
    })
}

/// The exponent, if the tokens start with a power of ten.
fn power_of_ten(tokens: &[Token]) -> Option<i128> {
    match tokens {
        [Number(ten), Mark('^'), Number(exponent), ..]
        | [Number(ten), Mark('^'), Mark('{'), Number(exponent), ..] => {
            (ten.value == 10).then_some(exponent.value)
        }
        _ => None,
    }
}

/// The `a ≤ b ≤` of `1 ≤ a ≤ b ≤`. Nothing, if the names are only a part of a formula.
fn chain_at_end(tokens: &[Token]) -> Option<&[Token]> {
    let chain = tokens.rsplit(ends_chain).next()?;
    let is_in_formula = matches!(chain, [Name(_), ..])
        && matches!(
            tokens[..tokens.len() - chain.len()],
            [.., Mark('^' | '*' | '+' | '-' | '/') | Cue(Of)]
        );
    (!is_in_formula && chain.iter().any(|token| matches!(token, Name(_)))).then_some(chain)
}

/// The numbers that the tokens name, or else those of the line that the sentence describes.
fn meant(layout: &Layout, tokens: &[Token], sentence: usize, bounded: &[usize]) -> Vec<usize> {
    let mut places = named(layout, tokens, sentence);
    if !tokens.iter().any(|token| matches!(token, Name(_))) {
        let is_near = |&at: &usize| layout.values[at].sentences.contains(&sentence);
        places.extend((0..layout.values.len()).filter(is_near));
    }
    let is_chain = matches!(tokens, [.., Compare(_)]);
    let is_number =
        |word: &String| word.trim_start_matches('-').bytes().all(|c| c.is_ascii_digit());
    places.retain(|at| {
        let value = &layout.values[*at];
        (is_chain || !bounded.contains(at))
            && !layout.is_count(value)
            && value.words.iter().all(is_number)
    });
    places
}

fn named(layout: &Layout, tokens: &[Token], sentence: usize) -> Vec<usize> {
    let place = |token: &Token| match token {
        Name(symbol) => names::value_of(layout, symbol, sentence),
        _ => None,
    };
    tokens.iter().filter_map(place).collect()
}
