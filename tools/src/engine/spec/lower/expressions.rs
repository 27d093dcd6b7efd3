//! Lowers expressions and conditions, and checks their types.

use super::Lowering;
use crate::spec::error::{Result, refuse};
use crate::spec::eval::apply;
use crate::spec::expr::{Expr, Operator, Query, Spelling, View};
use crate::spec::interval::Interval;
use crate::spec::part::Content;
use crate::spec::syntax::{self, Comparison, ExprKind, Span};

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

impl Lowering<'_> {
    pub(super) fn truth(&mut self, expr: &syntax::Expr) -> Result<Expr> {
        let Typed::Truth(truth) = self.typed(expr)? else {
            refuse!(expr.span, "this is no condition", "compare it with something, as in `a != b`")
        };
        Ok(truth)
    }

    pub(super) fn amount(&mut self, expr: &syntax::Expr) -> Result<Amount> {
        let typed = self.typed(expr)?;
        self.as_amount(typed, expr.span)
    }

    pub(super) fn typed(&mut self, expr: &syntax::Expr) -> Result<Typed> {
        let (span, whole) = (expr.span, |expr| Typed::Amount(Amount::whole(expr)));
        Ok(match &expr.kind {
            ExprKind::Hole => whole(self.hole(span)),
            ExprKind::Index => whole(Expr::Latest(self.names.index(span)?)),
            ExprKind::Number(number) => {
                Typed::Amount(Amount { expr: Expr::Constant(number.value), places: number.places })
            }
            ExprKind::Quoted(text) => Typed::Quoted(text.clone()),
            ExprKind::Name(_) | ExprKind::Item(..) => self.named(expr)?,
            ExprKind::Negative(inner) => {
                let zero = Amount::whole(Expr::Constant(0));
                Typed::Amount(combined(Operator::Subtract, zero, self.amount(inner)?, span)?)
            }
            ExprKind::Binary(operator, left, right) => match Operator::from(*operator) {
                logic @ (Operator::And | Operator::Or) => {
                    Typed::Truth(Expr::binary(logic, self.truth(left)?, self.truth(right)?))
                }
                other => {
                    Typed::Amount(combined(other, self.amount(left)?, self.amount(right)?, span)?)
                }
            },
            ExprKind::Compare(first, rest) => Typed::Truth(self.chain(first, rest, span)?),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, span)?,
        })
    }

    /// `1 <= l <= r` is `1 <= l && l <= r`.
    fn chain(
        &mut self,
        first: &syntax::Expr,
        rest: &[(Comparison, syntax::Expr)],
        span: Span,
    ) -> Result<Expr> {
        let (mut left, mut tests) = (self.typed(first)?, Vec::new());
        for (comparison, right) in rest {
            let right = self.typed(right)?;
            let [a, b] = self.comparable(left, right.clone(), span)?;
            tests.push(match comparison {
                Comparison::Less => Expr::binary(Operator::Less, a, b),
                Comparison::Greater => Expr::binary(Operator::Less, b, a),
                Comparison::AtMost => Expr::binary(Operator::AtMost, a, b),
                Comparison::AtLeast => Expr::binary(Operator::AtMost, b, a),
                Comparison::Equal => Expr::binary(Operator::Equal, a, b),
                Comparison::Unequal => Expr::binary(Operator::Unequal, a, b),
            });
            left = right;
        }
        Ok(Expr::all(tests))
    }

    /// Two numbers that compare as these two values do.
    pub(super) fn comparable(&self, left: Typed, right: Typed, span: Span) -> Result<[Expr; 2]> {
        if let (Typed::Truth(a), Typed::Truth(b)) = (&left, &right) {
            return Ok([a.clone(), b.clone()]);
        }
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
            _ => Amount::aligned(self.as_amount(left, span)?, self.as_amount(right, span)?).0,
        })
    }

    fn named(&mut self, expr: &syntax::Expr) -> Result<Typed> {
        let view = self.view(expr)?;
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

    /// A name, with any positions after it.
    fn view(&mut self, expr: &syntax::Expr) -> Result<View> {
        match &expr.kind {
            ExprKind::Name(name) => return self.names.view(name, expr.span),
            ExprKind::Item(list, position) => {
                let (mut view, position) = (self.view(list)?, self.amount(position)?);
                if self.levels_left(&view) > 0 && position.places == 0 {
                    view.indices.push(position.expr);
                    return Ok(view);
                }
            }
            _ => {}
        }
        refuse!(
            expr.span,
            "this is no item of a list",
            "only a list or a text has items, at `[0]`, `[1]` and so on"
        )
    }

    pub(super) fn levels_left(&self, view: &View) -> usize {
        self.names.slots[view.slot.0].depth() - view.level - view.indices.len()
    }

    fn is_word(&self, view: &View) -> bool {
        self.names.slots[view.slot.0].is_text() && self.levels_left(view) == 1
    }

    pub(super) fn as_amount(&self, typed: Typed, span: Span) -> Result<Amount> {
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
}

pub fn combined(operator: Operator, left: Amount, right: Amount, span: Span) -> Result<Amount> {
    let ([left, right], places) = match (operator, left.places + right.places, &right.expr) {
        (Operator::Multiply, places, _) => ([left.expr, right.expr], places),
        (Operator::Power, 1.., &Expr::Constant(power @ 0..=9)) if right.places == 0 => {
            ([left.expr, right.expr], left.places * power as u32)
        }
        (Operator::Power, 1.., _) => {
            refuse!(span, "this power is not exact", "use a whole exponent")
        }
        (Operator::Divide, places, _) => {
            let kept = left.places;
            ([left.with_places(places), right.expr], kept)
        }
        _ => Amount::aligned(left, right),
    };
    if places > 36 {
        refuse!(span, "this has too many decimal places", "use fewer");
    }
    Ok(Amount { expr: folded(Expr::binary(operator, left, right), span)?, places })
}

impl From<syntax::Operator> for Operator {
    fn from(operator: syntax::Operator) -> Self {
        match operator {
            syntax::Operator::Or => Self::Or,
            syntax::Operator::And => Self::And,
            syntax::Operator::Add => Self::Add,
            syntax::Operator::Subtract => Self::Subtract,
            syntax::Operator::Multiply => Self::Multiply,
            syntax::Operator::Divide => Self::Divide,
            syntax::Operator::Remainder => Self::Remainder,
            syntax::Operator::Power => Self::Power,
        }
    }
}

pub fn codes(text: &str) -> Vec<i128> {
    text.chars().map(|c| u32::from(c).into()).collect()
}

/// Works out an operation on constants, and refuses one that has no exact result.
pub fn folded(expr: Expr, span: Span) -> Result<Expr> {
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
