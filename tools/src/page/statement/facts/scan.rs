//! One sentence while it is read: each rule takes the tokens that it understands, and makes claims.

use std::ops::Range;

use super::{Claim, Fact, Reach, Scope, Strength};
use crate::page::statement::formula::{self, compare, flipped};
use crate::page::statement::layout::Layout;
use crate::page::statement::phrases::Cue::{self, *};
use crate::page::statement::tokens::Token;
use engine::spec::syntax::{Comparison, Expr, ExprKind, Function, Operator};

pub struct Scan<'a> {
    pub layout: &'a Layout,
    pub tokens: Vec<Token>,
    /// The values that the sentence is about, if it names none.
    pub nearby: &'a [usize],
    pub is_story: bool,
    pub reach: Reach,
    pub claims: Vec<Claim>,
}

impl Scan<'_> {
    pub fn has(&self, cue: Cue) -> bool {
        self.tokens.contains(&Token::Cue(cue))
    }

    /// The clause around this token says what may happen.
    pub fn allows(&self, at: usize) -> bool {
        let is_comma = |token: &Token| *token == Token::Mark(',');
        self.tokens[..at].contains(&Token::Cue(Allows))
            || self.tokens[at..]
                .split(is_comma)
                .next()
                .is_some_and(|clause| clause.contains(&Token::Cue(Allows)))
    }

    pub fn take(&mut self, place: Range<usize>) {
        self.tokens[place].fill(Token::Used);
    }

    pub fn take_all(&mut self, wanted: &Token) {
        self.tokens
            .iter_mut()
            .filter(|token| *token == wanted)
            .for_each(|token| *token = Token::Used);
    }

    pub fn claim(&mut self, fact: Fact, strength: Strength) {
        self.claims.push(Claim { fact, strength });
    }

    pub fn relate(&mut self, left: &Expr, sign: Comparison, right: &Expr, strength: Strength) {
        use Comparison::*;
        let is_text = |side: &Expr| self.layout.value(side).is_some_and(|value| value.is_text());
        if sign == Unequal && is_text(left) && is_text(right) {
            return self.claim(
                Fact::Condition(compare(left.clone(), sign, right.clone()), Scope::Round),
                strength,
            );
        }
        let is_one_item =
            |side: &Expr| matches!(&side.kind, ExprKind::Item(_, at) if at.kind != ExprKind::Index);
        let shift = self
            .layout
            .values_in(left)
            .chain(self.layout.values_in(right))
            .map(|value| value.index_shift)
            .max();
        let [left, right] = [left, right].map(|side| self.as_number(side, shift.unwrap_or(0)));
        let is_below_sum = matches!(right.kind, ExprKind::Call(Function::Sum, _)) && sign != Equal;
        match (&left.kind, sign) {
            _ if left == right => {}
            (_, Greater | AtLeast) => self.relate(&right, flipped(sign), &left, strength),
            _ if is_below_sum || is_one_item(&left) || is_one_item(&right) => {
                self.claim(Fact::Condition(compare(left, sign, right), Scope::Test), strength);
            }
            (_, Unequal) => {
                self.claim(Fact::Condition(compare(left, sign, right), Scope::Round), strength)
            }
            (ExprKind::Call(Function::Abs, inner), Less | AtMost)
                if self.layout.value(&inner[0]).is_some() =>
            {
                self.relate(&inner[0], sign, &right, strength);
                self.relate(&formula::negative(right), sign, &inner[0], strength);
            }
            (ExprKind::Call(Function::Sum, inner), _) => {
                let is_of_tests = self.has(Tests) && !self.has(Each)
                    || self.layout.values_in(&left).all(|value| !self.layout.is_many(value));
                let scope = if is_of_tests { Scope::Input } else { Scope::Test };
                self.imply(&inner[0], &right, strength);
                self.claim(Fact::Condition(compare(left, sign, right), scope), strength);
            }
            _ => {
                if matches!(left.kind, ExprKind::Binary(..)) {
                    self.imply(&left, &right, strength);
                }
                self.claim(Fact::Relation(left, sign, right), strength);
            }
        }
    }

    /// No part of a sum or a product is larger than the whole.
    fn imply(&mut self, whole: &Expr, most: &Expr, strength: Strength) {
        if let ExprKind::Binary(Operator::Add | Operator::Multiply, left, right) = &whole.kind {
            self.imply(left, most, strength);
            self.imply(right, most, strength);
        } else if formula::is_slot(whole) && strength == Strength::Stated {
            self.claim(
                Fact::Relation(whole.clone(), Comparison::AtMost, most.clone()),
                Strength::Implied,
            );
        }
    }

    /// A text stands for its length, and the statement's `i` for the spec's `index`.
    fn as_number(&self, side: &Expr, shift: i128) -> Expr {
        formula::rewrite(side, &mut |part| match &part.kind {
            ExprKind::Index => Some(formula::plus(part.clone(), shift)),
            ExprKind::Item(..) | ExprKind::Call(Function::Len, _) => Some(part.clone()),
            ExprKind::Call(Function::Abs, inner) => self
                .layout
                .value(&inner[0])
                .filter(|value| value.is_text())
                .map(|text| text.measure()),
            _ => self.layout.value(part).map(|value| value.measure()),
        })
    }

    /// What stands in a story, or beside an "if", may not be about every input.
    pub fn into_claims(mut self) -> Vec<Claim> {
        let is_story = self.is_story;
        let is_torn = self.tokens.iter().any(|token| matches!(token, Token::Compare(_)));
        if is_story || self.has(Allows) && self.has(Sum) {
            self.claims
                .retain(|claim| !matches!(claim.fact, Fact::Relation(_, Comparison::Equal, _)));
        }
        if is_story || is_torn && self.has(Unless) {
            self.claims.iter_mut().for_each(|claim| claim.strength = Strength::Guessed);
        }
        self.claims
    }
}
