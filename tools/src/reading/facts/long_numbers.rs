//! Reads numbers that are too long for any integer type, as in `1 ≤ N < 10^1000`. They become texts.

use super::{Claim, Fact, Finding, Scope, Strength, names};
use crate::reading::formula::{compare, constant, item};
use crate::reading::layout::{Kind, Layout, Value};
use crate::reading::phrases::{self, Cue::*};
use crate::reading::sentence::Sentence;
use crate::reading::tokens::Token::{self, Compare, Cue, Mark, Name, Number};
use crate::samples::Section;
use crate::spec::syntax::{Comparison, Expr, ExprKind, Operator};

/// A spec's integers can have this many digits.
const MAX_DIGITS: i128 = 38;

pub fn learn(sentences: &[Sentence], layout: &mut Layout) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        let Some((digits, subject)) =
            digits(sentence).filter(|_| sentence.section != Section::Story)
        else {
            continue;
        };
        let may_be_zero = !sentence.has(Least(1)) && !sentence.tokens.iter().any(is_one);
        for at in meant(layout, subject, index) {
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

fn is_one(token: &Token) -> bool {
    matches!(token, Number(number) if number.value == 1)
}

/// The 1000 of `10^1000` or "1000자리", and the tokens that may name its numbers.
fn digits(sentence: &Sentence) -> Option<(i128, &[Token])> {
    let tokens = &sentence.tokens[..];
    let is_of_number = sentence.has(phrases::Cue::Number) && !sentence.has(Text);
    (0..tokens.len()).find_map(|at| {
        let digits = match &tokens[at..] {
            [Number(ten), Mark('^'), Number(digits), ..]
            | [Number(ten), Mark('^'), Mark('{'), Number(digits), ..]
                if ten.value == 10 =>
            {
                digits
            }
            [Number(digits), Cue(Characters), Cue(After(_)), ..] if is_of_number => digits,
            [Number(digits), ..] if sentence.has(Digits) => digits,
            _ => return None,
        };
        let subject = match &tokens[..at] {
            [chain @ .., Compare(_)] => {
                chain.rsplit(|token| !matches!(token, Name(_) | Mark(','))).next()?
            }
            before => before,
        };
        (digits.value > MAX_DIGITS).then_some((digits.value, subject))
    })
}

/// The numbers that the tokens name, or else those of the line that the sentence describes.
fn meant(layout: &Layout, tokens: &[Token], sentence: usize) -> Vec<usize> {
    let named = |token: &Token| match token {
        Name(symbol) => names::value_of(layout, symbol, sentence),
        _ => None,
    };
    let mut places: Vec<usize> = tokens.iter().filter_map(named).collect();
    if !tokens.iter().any(|token| matches!(token, Name(_))) {
        places.extend(
            (0..layout.values.len()).filter(|&at| layout.values[at].sentences.contains(&sentence)),
        );
    }
    let is_number =
        |word: &String| word.trim_start_matches('-').bytes().all(|c| c.is_ascii_digit());
    places.retain(|&at| {
        !layout.is_count(&layout.values[at]) && layout.values[at].words.iter().all(is_number)
    });
    places
}
