//! Reads comparisons such as `1 ≤ l ≤ r ≤ n` and `1 ≤ n ≤ 100, -5 ≤ x, y ≤ 5`.

use super::scan::Scan;
use super::{Fact, Scope, Strength, sets};
use crate::page::statement::formula::{self, call, compare};
use crate::page::statement::layout::Layout;
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark};
use engine::spec::syntax::{Comparison, Expr, ExprKind, Function, Operator, Property};

/// Groups of operands, with a sign between each two groups.
#[derive(Default)]
struct Chain {
    groups: Vec<Vec<Expr>>,
    signs: Vec<Comparison>,
}

/// `has_order` says that a run such as `a_1 < … < a_n` stands here as one term.
pub fn read(scan: &mut Scan, has_order: bool) {
    let mut at = 0;
    while at < scan.tokens.len() {
        if let Some((condition, scope, rest)) = unequal_pairs(&scan.tokens[at..]) {
            let end = scan.tokens.len() - rest.len();
            scan.claim(Fact::Condition(condition, scope), Strength::Stated);
            scan.take(at..end);
        } else if let Some((chain, rest)) = chain(&scan.tokens[at..]) {
            let end = scan.tokens.len() - rest.len();
            read_chain(scan, chain, at, end, has_order);
            at = end - 1;
        }
        at += 1;
    }
}

/// `(x, y) ≠ (0, 0)`, `(x_i, y_i) ≠ (x_j, y_j)` or `{u_i, v_i} ≠ {u_j, v_j}`.
fn unequal_pairs(tokens: &[Token]) -> Option<(Expr, Scope, &[Token])> {
    let [Mark(open @ ('(' | '{')), rest @ ..] = tokens else { return None };
    let (left, [Mark(')' | '}'), Compare(Comparison::Unequal), Mark('(' | '{'), rest @ ..]) =
        group(rest)?
    else {
        return None;
    };
    let (right, [Mark(')' | '}'), rest @ ..]) = group(rest)? else { return None };
    if left.len() == 2 && (left.iter().eq(right.iter().rev()) || *open == '{' && left == right) {
        return Some((call(Function::Property(Property::Simple), left), Scope::Test, rest));
    }
    if left == right {
        return Some((call(Function::Property(Property::Distinct), left), Scope::Test, rest));
    }
    let differences =
        left.into_iter().zip(right).map(|(left, right)| compare(left, Comparison::Unequal, right));
    Some((
        differences.reduce(|left, right| Expr::binary(Operator::Or, left, right))?,
        Scope::Round,
        rest,
    ))
}

/// Expressions with commas between them.
pub fn group(tokens: &[Token]) -> Option<(Vec<Expr>, &[Token])> {
    let (first, mut rest) = formula::parse(tokens)?;
    let mut group = vec![first];
    while let [Mark(','), after @ ..] = rest
        && let Some((next, after)) = formula::parse(after)
    {
        group.push(next);
        rest = after;
    }
    Some((group, rest))
}

/// The first chain ends where a comma parts it from the next.
fn chain(tokens: &[Token]) -> Option<(Chain, &[Token])> {
    let (first, mut rest) = group(tokens)?;
    let mut chain = Chain { groups: vec![first], signs: Vec::new() };
    while let [Compare(sign), after @ ..] = rest
        && let Some((operands, after_all)) = group(after)
    {
        let is_shared = chain.is_shared(*sign, &operands, after_all);
        chain.signs.push(*sign);
        if operands.len() > 1 && !is_shared {
            let (last, after) = formula::parse(after)?;
            chain.groups.push(vec![last]);
            return Some((chain, after));
        }
        chain.groups.push(operands);
        rest = after_all;
    }
    (!chain.signs.is_empty()).then_some((chain, rest))
}

impl Chain {
    /// In `1 ≤ x, y ≤ 9`, both stand in this chain. In `x ≤ n, y ≤ m`, the comma starts another.
    fn is_shared(&self, sign: Comparison, operands: &[Expr], after: &[Token]) -> bool {
        let is_position = |operand: &Expr| operand.kind == ExprKind::Index;
        let is_constant =
            |operand: &Expr| formula::names(operand).is_empty() && !is_position(operand);
        if self.groups.concat().iter().any(is_position) || operands.iter().any(is_constant) {
            return false;
        }
        let [Compare(next), ..] = after else { return true };
        let starts_low = self.signs.is_empty() && self.groups[0].iter().all(is_constant);
        starts_low && formula::direction(*next) == formula::direction(sign)
    }

    /// `1 ≤ i ≤ n` only says which `i` are meant.
    fn is_of_positions(&self, layout: &Layout) -> bool {
        let operands = self.groups.concat();
        let is_position = |operand: &Expr| {
            formula::names(operand).is_empty()
                && !formula::parts(operand, |part| part.kind == ExprKind::Index).is_empty()
        };
        // `1 ≤ j ≤ k_i`
        if let [low, middle, ..] = &self.groups[..]
            && middle.iter().all(is_position)
            && low.iter().all(|low| formula::integer(low).is_some())
        {
            return true;
        }
        let mut values = operands.iter().flat_map(|operand| layout.values_in(operand));
        operands.iter().any(is_position)
            && !values.any(|value| layout.is_many(value) || value.is_text())
    }

    /// It is a piece of something longer. "1 ≤ A의 약수 ≤ 9" is not about A, and `x = 1, 2` is a list.
    fn is_cut(&self, before: &[Token], after: &[Token]) -> bool {
        const NEAR: usize = 6;
        let has_next_sign = after.iter().take(NEAR).any(|token| matches!(token, Compare(_)));
        match (before, after) {
            ([.., Mark('?' | '*' | '+' | '-' | '^' | '/' | '…')], _) => true,
            (_, [Mark('?' | '*' | '+' | '^' | '/' | '!' | '…'), ..]) => true,
            (_, [Cue(Of) | Token::Word(_), ..]) => self.signs.len() == 1 && has_next_sign,
            (_, [Mark(','), Token::Number(_), ..]) => {
                self.signs == [Comparison::Equal] && chain(&after[1..]).is_none()
            }
            _ => false,
        }
    }
}

fn read_chain(scan: &mut Scan, mut chain: Chain, start: usize, end: usize, has_order: bool) {
    let (before, after) = (&scan.tokens[..start], &scan.tokens[end..]);
    let (if_before, if_after) =
        (matches!(before, [.., Cue(Unless)]), matches!(after, [Cue(Unless), ..]));
    if chain.is_of_positions(scan.layout) {
        return scan.take(start - usize::from(if_before)..end + usize::from(if_after));
    } else if if_before || if_after || chain.is_cut(before, after) {
        return;
    }
    let is_either = matches!(before, [.., Token::Used, Cue(Or)]) || matches!(after, [Cue(Or), ..]);
    if is_either && chain.signs.len() == 1 {
        if let Some(choice) = choice(&chain, after, scan.layout) {
            scan.claim(choice, Strength::Stated);
            scan.take(start..end);
        }
        return;
    }
    if let [.., Cue(Sum)] | [.., Cue(Sum), Cue(Of)] = before {
        chain.groups[0] =
            chain.groups[0].drain(..).map(|operand| call(Function::Sum, [operand])).collect();
    }
    for (pair, &sign) in chain.groups.windows(2).zip(&chain.signs) {
        for (left, right) in
            pair[0].iter().flat_map(|left| pair[1].iter().map(move |right| (left, right)))
        {
            let has_end = has_order && sign == Comparison::Equal;
            match equal_end(scan.layout, left, right) {
                Some((item, value)) if has_end => {
                    scan.relate(left, Comparison::AtMost, right, Strength::Stated);
                    scan.relate(&item, sign, value, Strength::Stated);
                }
                _ => scan.relate(left, sign, right, Strength::Stated),
            }
        }
    }
    scan.take(start..end);
}

/// In `0 = a_1 < … < a_m = n`, each `=` is about the item at one end. Gives that item and its value.
fn equal_end<'e>(layout: &Layout, left: &'e Expr, right: &'e Expr) -> Option<(Expr, &'e Expr)> {
    let count = |side| layout.count_of(layout.value(side).filter(|list| list.is_number())?);
    match (count(left), count(right)) {
        (None, Some(_)) => Some((formula::item(right.clone(), formula::constant(0)), left)),
        (Some(count), None) => Some((formula::item(left.clone(), formula::plus(count, -1)), right)),
        _ => None,
    }
}

/// The first half of `a = -1 or 1 ≤ a ≤ n`. What follows in `a = 0 or 1` is for the reader of sets.
fn choice(chain: &Chain, after: &[Token], layout: &Layout) -> Option<Fact> {
    let ([left, right], [Comparison::Equal]) = (&chain.groups.concat()[..], &chain.signs[..])
    else {
        return None;
    };
    let next = after.get(1..).and_then(formula::parse);
    let goes_on = next.is_some_and(|(_, rest)| !matches!(rest, [Compare(_), ..]));
    if goes_on || formula::integer(right).is_none() {
        return None;
    }
    Some(Fact::Choice(layout.value(left)?.name.clone(), vec![sets::exactly(right.clone())]))
}
