//! Finds the range of one slot: a number, or the length of a list or a text.

use std::cmp::Reverse;

use crate::page::statement::facts::{Claim, Fact, Strength};
use crate::page::statement::formula::{self, call, direction, flipped, integer, plus};
use engine::spec::syntax::{Comparison, Expr, ExprKind, Function, Number, Operator};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

/// One end of a range.
#[derive(Clone, PartialEq)]
pub struct Bound {
    pub limit: Expr,
    /// The limit itself is outside the range.
    pub is_strict: bool,
}

pub struct Bounds<'a> {
    pub claims: &'a [&'a Claim],
    /// Whether an expression can be computed where the slot stands.
    pub is_known: &'a dyn Fn(&Expr) -> bool,
}

impl Side {
    /// One step from this end into the range.
    fn inwards(self) -> i128 {
        if self == Self::Low { 1 } else { -1 }
    }
}

impl Bound {
    pub fn of_integer(self, side: Side) -> Expr {
        let step = side.inwards();
        match self.limit.kind {
            _ if !self.is_strict => self.limit,
            // The spec's `/` rounds down, so `d < n / 2` is `d <= (n - 1) / 2`.
            ExprKind::Binary(Operator::Divide, left, right) if side == Side::High => {
                Expr::binary(Operator::Divide, plus(*left, step), *right)
            }
            _ => plus(self.limit, step),
        }
    }

    /// With at least this many places, if the limit is a constant.
    pub fn of_decimal(&self, side: Side, places: u32) -> Option<Expr> {
        let (sign, magnitude) = match &self.limit.kind {
            ExprKind::Negative(inner) => (-1, &inner.kind),
            other => (1, other),
        };
        let ExprKind::Number(number) = magnitude else { return None };
        let places = places.max(number.places);
        let step = if self.is_strict { side.inwards() } else { 0 };
        let unit = 10_i128.checked_pow(places - number.places)?;
        let scaled = number.value.checked_mul(unit * sign)?.checked_add(step)?;
        let magnitude =
            ExprKind::Number(Number { value: scaled.checked_abs()?, places, width: 0 }).into();
        Some(if scaled < 0 { formula::negative(magnitude) } else { magnitude })
    }
}

impl Bounds<'_> {
    /// What the slot is compared with, and how.
    fn relations(&self, slot: &Expr, strength: Strength) -> Vec<(Comparison, &Expr)> {
        let claims = self.claims.iter().filter(|claim| claim.strength == strength);
        let relations = claims.filter_map(|claim| match &claim.fact {
            Fact::Relation(left, sign, right) if left == slot => Some((*sign, right)),
            Fact::Relation(left, sign, right) if right == slot => Some((flipped(*sign), left)),
            _ => None,
        });
        relations.collect()
    }

    pub fn exactly(&self, slot: &Expr) -> Option<Expr> {
        let mut stated = self.relations(slot, Strength::Stated).into_iter();
        stated
            .find(|&(sign, other)| sign == Comparison::Equal && (self.is_known)(other))
            .map(|(_, other)| other.clone())
    }

    /// All the stated bounds, or else the best that can be found.
    pub fn on(&self, slot: &Expr, side: Side) -> Vec<Bound> {
        let mut stated = self.direct(slot, side, Strength::Stated);
        stated.retain(|bound| (self.is_known)(&bound.limit));
        if stated.is_empty() {
            stated.extend(self.any(slot, side, &mut Vec::new()));
        }
        stated
    }

    fn direct(&self, slot: &Expr, side: Side, strength: Strength) -> Vec<Bound> {
        let other_way = if side == Side::Low { -1 } else { 1 };
        let relations = self
            .relations(slot, strength)
            .into_iter()
            .filter(|(sign, _)| direction(*sign) != other_way);
        let bound = |(sign, limit): (Comparison, &Expr)| Bound {
            limit: limit.clone(),
            is_strict: matches!(sign, Comparison::Less | Comparison::Greater),
        };
        relations.map(bound).collect()
    }

    /// In `l ≤ r ≤ n`, the bound of `l` goes through `r`, which comes later.
    fn any(&self, slot: &Expr, side: Side, seen: &mut Vec<Expr>) -> Option<Bound> {
        if seen.contains(slot) {
            return None;
        }
        seen.push(slot.clone());
        [Strength::Stated, Strength::Implied, Strength::Guessed].into_iter().find_map(|strength| {
            let (known, later): (Vec<_>, Vec<_>) = self
                .direct(slot, side, strength)
                .into_iter()
                .partition(|bound| (self.is_known)(&bound.limit));
            // "Positive" and "at least 2" may both be guessed, and then the greater one holds.
            let best = match side {
                Side::Low => {
                    known.into_iter().min_by_key(|bound| integer(&bound.limit).map(Reverse))
                }
                Side::High => known.into_iter().next(),
            };
            best.or_else(|| later.iter().find_map(|bound| self.through(bound, side, seen)))
        })
    }

    /// The limit is a later value, perhaps with a constant as in `r - 1`. Puts that value's own bound in.
    fn through(&self, bound: &Bound, side: Side, seen: &mut Vec<Expr>) -> Option<Bound> {
        let limit = match &bound.limit.kind {
            ExprKind::Binary(operator, later, constant)
                if *operator != Operator::Remainder && integer(constant).is_some() =>
            {
                let own = self.any(later, side, seen)?.of_integer(side);
                formula::folded(Expr::binary(*operator, own, *constant.clone()))
            }
            _ => self.any(&bound.limit, side, seen)?.of_integer(side),
        };
        Some(Bound { limit, is_strict: bound.is_strict })
    }
}

/// `extremes` gives the least and the greatest that an expression can be.
pub fn tightest(
    limits: Vec<Expr>,
    side: Side,
    extremes: &dyn Fn(&Expr) -> Option<[i128; 2]>,
) -> Option<Expr> {
    let unpacked = limits.into_iter().flat_map(|limit| match limit.kind {
        ExprKind::Call(Function::Max, parts) if side == Side::Low && parts.len() > 1 => parts,
        ExprKind::Call(Function::Min, parts) if side == Side::High && parts.len() > 1 => parts,
        _ => vec![limit],
    });
    let makes_needless = |tight: &Expr, loose: &Expr| match (extremes(tight), extremes(loose), side)
    {
        _ if tight == loose => true,
        (Some([least, _]), Some([_, greatest]), Side::Low) => least >= greatest,
        (Some([_, greatest]), Some([least, _]), Side::High) => greatest <= least,
        _ => false,
    };
    let mut kept: Vec<Expr> = Vec::new();
    for limit in unpacked {
        if !kept.iter().any(|old| makes_needless(old, &limit)) {
            kept.retain(|old| !makes_needless(&limit, old));
            kept.push(limit);
        }
    }
    kept.into_iter().reduce(|left, right| {
        call(if side == Side::Low { Function::Max } else { Function::Min }, [left, right])
    })
}
