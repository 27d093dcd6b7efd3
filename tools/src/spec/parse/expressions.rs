//! Reads expressions and conditions, and checks their types.

use super::tokens::Token;
use super::{Parsed, SpecParser};
use crate::spec::error::refuse;
use crate::spec::eval::apply;
use crate::spec::expr::{Expr, Operator, Query, Spelling, View};
use crate::spec::interval::Interval;
use crate::spec::part::{Content, Span};

/// A number, scaled by ten to the power of its decimal places.
#[derive(Clone)]
pub struct Amount {
    pub expr: Expr,
    pub places: u32,
}

/// An expression with its type.
#[derive(Clone)]
pub enum Typed {
    Amount(Amount),
    Character(Expr),
    Truth(Expr),
    Quoted(String),
    /// A list or a text.
    Many(View),
}

impl Amount {
    pub fn whole(expr: Expr) -> Self {
        Self { expr, places: 0 }
    }

    /// The two with the same places.
    pub fn aligned(left: Self, right: Self) -> ([Expr; 2], u32) {
        let places = left.places.max(right.places);
        ([left.with_places(places), right.with_places(places)], places)
    }

    pub fn with_places(self, places: u32) -> Expr {
        match places.saturating_sub(self.places) {
            0 => self.expr,
            more => Expr::binary(
                Operator::Multiply,
                self.expr,
                Expr::Constant(10_i128.saturating_pow(more)),
            ),
        }
    }
}

impl SpecParser<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let typed = self.expression()?;
        self.as_truth(typed, start)
    }

    /// The sides of `a && b && c`.
    pub(super) fn conjunction(&mut self) -> Parsed<Vec<(Expr, Span)>> {
        let mut sides = Vec::new();
        while sides.is_empty() || self.eat("&&") {
            let start = self.span();
            let side = self.comparison()?;
            sides.push((self.as_truth(side, start)?, self.since(start)));
        }
        Ok(sides)
    }

    pub(super) fn amount(&mut self) -> Parsed<Amount> {
        let start = self.span();
        let typed = self.sum()?;
        self.as_amount(typed, start)
    }

    pub(super) fn expression(&mut self) -> Parsed<Typed> {
        self.logic("||", Operator::Or, |parser| parser.logic("&&", Operator::And, Self::comparison))
    }

    fn logic(
        &mut self,
        mark: &'static str,
        operator: Operator,
        side: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let start = self.span();
        let mut left = side(self)?;
        while self.eat(mark) {
            let right = side(self)?;
            left = Typed::Truth(Expr::binary(
                operator,
                self.as_truth(left, start)?,
                self.as_truth(right, start)?,
            ));
        }
        Ok(left)
    }

    /// `1 <= l <= r` is `1 <= l && l <= r`.
    fn comparison(&mut self) -> Parsed<Typed> {
        let start = self.span();
        let (mut left, mut all) = (self.sum()?, None);
        while let Token::Mark(mark @ ("<" | "<=" | ">" | ">=" | "==" | "!=")) = *self.peek(0) {
            self.used += 1;
            let right = self.sum()?;
            let [a, b] = self.comparable(left, right.clone(), start)?;
            let test = match mark {
                "<" => Expr::binary(Operator::Less, a, b),
                ">" => Expr::binary(Operator::Less, b, a),
                "<=" => Expr::binary(Operator::AtMost, a, b),
                ">=" => Expr::binary(Operator::AtMost, b, a),
                "==" => Expr::binary(Operator::Equal, a, b),
                _ => Expr::binary(Operator::Unequal, a, b),
            };
            all = all
                .into_iter()
                .chain([test])
                .reduce(|all, test| Expr::binary(Operator::And, all, test));
            left = right;
        }
        Ok(all.map_or(left, Typed::Truth))
    }

    /// Two numbers that compare as these two values do.
    fn comparable(&self, left: Typed, right: Typed, start: Span) -> Parsed<[Expr; 2]> {
        let character = |typed: &Typed| match typed {
            Typed::Character(expr) => Some(expr.clone()),
            Typed::Quoted(text) => {
                text.parse::<char>().ok().map(|c| Expr::Constant(u32::from(c).into()))
            }
            _ => None,
        };
        let word = |typed: &Typed| match typed {
            Typed::Many(view) if self.is_word(view) => Some(Spelling::Of(view.clone())),
            Typed::Quoted(text) => Some(Spelling::Fixed(codes(text))),
            _ => None,
        };
        let zero = Expr::Constant(0);
        Ok(match (character(&left), character(&right), word(&left), word(&right)) {
            (Some(a), Some(b), ..) => [a, b],
            (.., Some(Spelling::Of(view)), Some(other)) => [Query::Order(view, other).into(), zero],
            (.., Some(other), Some(Spelling::Of(view))) => [zero, Query::Order(view, other).into()],
            _ => Amount::aligned(self.as_amount(left, start)?, self.as_amount(right, start)?).0,
        })
    }

    fn sum(&mut self) -> Parsed<Typed> {
        self.arithmetic(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed<Typed> {
        let operators =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.arithmetic(&operators, Self::signed)
    }

    fn arithmetic(
        &mut self,
        operators: &[(&'static str, Operator)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let start = self.span();
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(mark, _)| self.eat(mark)) {
            let right = operand(self)?;
            left = self.combined(operator, left, right, start)?;
        }
        Ok(left)
    }

    /// `^` binds tighter than a sign, so `-2^63` is negative.
    fn signed(&mut self) -> Parsed<Typed> {
        let start = self.span();
        if self.eat("-") {
            let (zero, operand) =
                (Typed::Amount(Amount::whole(Expr::Constant(0))), self.nested(Self::signed)?);
            return self.combined(Operator::Subtract, zero, operand, start);
        }
        let base = self.atom()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.combined(Operator::Power, base, exponent, start)
    }

    pub(super) fn combined(
        &self,
        operator: Operator,
        left: Typed,
        right: Typed,
        start: Span,
    ) -> Parsed<Typed> {
        let (left, right) = (self.as_amount(left, start)?, self.as_amount(right, start)?);
        let ([left, right], places) = match (operator, left.places + right.places, &right.expr) {
            (Operator::Multiply, places, _) => ([left.expr, right.expr], places),
            (Operator::Power, 1.., &Expr::Constant(power @ 0..=9)) if right.places == 0 => {
                ([left.expr, right.expr], left.places * power as u32)
            }
            (Operator::Power, 1.., _) => {
                refuse!(self.since(start), "this power is not exact", "use a whole exponent")
            }
            (Operator::Divide, places, _) => {
                let kept = left.places;
                ([left.with_places(places), right.expr], kept)
            }
            _ => Amount::aligned(left, right),
        };
        if places > 36 {
            refuse!(self.since(start), "this has too many decimal places", "use fewer");
        }
        Ok(Typed::Amount(Amount {
            expr: folded(Expr::binary(operator, left, right), self.since(start))?,
            places,
        }))
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let (start, token) = (self.span(), self.peek(0).clone());
        if matches!(token, Token::End) || matches!(token, Token::Mark(mark) if mark != "(") {
            return Err(self.unexpected("a value"));
        }
        self.used += 1;
        Ok(match token {
            Token::Number { value, places, .. } => {
                Typed::Amount(Amount { expr: Expr::Constant(value), places })
            }
            Token::Quoted(text) => Typed::Quoted(text),
            Token::Word(truth @ ("true" | "false")) => Typed::Quoted(truth.into()),
            Token::Word("index") => {
                Typed::Amount(Amount::whole(Expr::Latest(self.names.index(start)?)))
            }
            Token::Word(name) if self.eat("(") => self.nested(|parser| parser.call(name, start))?,
            Token::Word(name) => self.named(name, start)?,
            _ => {
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                inner
            }
        })
    }

    /// A name, with any indices after it.
    fn named(&mut self, name: &str, start: Span) -> Parsed<Typed> {
        let mut view = self.names.view(name, start)?;
        while self.eat("[") {
            let index = self.nested(Self::amount)?;
            self.expect("]")?;
            if self.levels_left(&view) == 0 || index.places > 0 {
                refuse!(
                    self.since(start),
                    "this is no item of a list",
                    "only a list or a text has items, at `[0]`, `[1]` and so on"
                );
            }
            view.indices.push(index.expr);
        }
        if self.levels_left(&view) > 0 && !self.is_in_fold(&view) {
            return Ok(Typed::Many(view));
        }
        let content = self.names.slots[view.slot.0].content;
        let expr = match view.indices.is_empty() {
            true => Expr::Latest(view.slot),
            false => Query::Item(view).into(),
        };
        Ok(match content {
            Content::Number { places } => Typed::Amount(Amount { expr, places }),
            _ => Typed::Character(expr),
        })
    }

    pub(super) fn levels_left(&self, view: &View) -> usize {
        self.names.slots[view.slot.0].depth() - view.level - view.indices.len()
    }

    fn is_word(&self, view: &View) -> bool {
        self.names.slots[view.slot.0].is_text() && self.levels_left(view) == 1
    }

    pub(super) fn as_amount(&self, typed: Typed, start: Span) -> Parsed<Amount> {
        let span = self.since(start);
        match typed {
            Typed::Amount(amount) => Ok(amount),
            Typed::Truth(_) => refuse!(
                span,
                "this is a condition, but a number is needed",
                "put it on a `where` line of its own"
            ),
            Typed::Many(view) if !self.is_word(&view) => {
                let name = self.names.slots[view.slot.0].name.as_deref().unwrap_or_default();
                refuse!(
                    span,
                    "`{name}` stands for many values here, but one number is needed",
                    "write `sum({name})`, `max({name})` or `{name}[0]`, or move this into the `repeat` of `{name}`"
                )
            }
            _ => refuse!(
                span,
                "this mixes text with numbers",
                "compare text with text in quotes, or use `len(…)` or `count(…)`"
            ),
        }
    }

    fn as_truth(&self, typed: Typed, start: Span) -> Parsed<Expr> {
        match typed {
            Typed::Truth(expr) => Ok(expr),
            _ if matches!(self.peek(0), Token::Mark("=" | "&" | "!")) => {
                Err(self.unexpected("a comparison"))
            }
            _ => refuse!(
                self.since(start),
                "this is no condition",
                "compare it with something, as in `a != b`"
            ),
        }
    }
}

pub fn codes(text: &str) -> Vec<i128> {
    text.chars().map(|c| u32::from(c).into()).collect()
}

/// Works out an operation on constants, and refuses one that has no exact result.
pub fn folded(expr: Expr, span: Span) -> Parsed<Expr> {
    let Expr::Binary(operator, sides) = expr else { return Ok(expr) };
    let [left, right] = sides.map(|side| folded(side, span));
    let (left, right) = (left?, right?);
    let (&Expr::Constant(a), &Expr::Constant(b)) = (&left, &right) else {
        return Ok(Expr::binary(operator, left, right));
    };
    match apply(operator, Interval::point(a), Interval::point(b)).and_then(Interval::value) {
        None => {
            refuse!(span, "this has no value", "do not divide by zero or use a negative exponent")
        }
        Some(value) if value.saturating_abs() == i128::MAX => {
            refuse!(
                span,
                "this number does not fit in 128 bits",
                "for a longer one, use `text(\"0-9\", length)`"
            )
        }
        Some(value) => Ok(Expr::Constant(value)),
    }
}
