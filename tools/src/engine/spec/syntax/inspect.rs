//! Questions about the pieces of a tree.

use super::{
    Expr, ExprKind, Field, Function, Number, Operator, Range, Shape, ShapeKind, Statement,
};

impl Statement {
    /// The values of its own line, with the members of their groups.
    pub fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Values(fields) | Self::Or(fields) | Self::Let(fields) => with_members(fields),
            Self::Empty | Self::Repeat(..) | Self::Where(_) => Vec::new(),
        }
    }
}

fn with_members(fields: &[Field]) -> Vec<&Field> {
    let mut all = Vec::new();
    for field in fields {
        all.push(field);
        if let ShapeKind::Group(members, _) = &field.item().shape.kind {
            all.extend(with_members(members));
        }
    }
    all
}

impl Field {
    /// What stands inside all its lists. That is the field itself if it is no list.
    pub fn item(&self) -> &Self {
        if let ShapeKind::List(item, _) = &self.shape.kind { item.item() } else { self }
    }
}

impl Range {
    /// One of its ends is a `?`.
    pub fn has_hole(&self) -> bool {
        self.low().kind == ExprKind::Hole || self.high().kind == ExprKind::Hole
    }
}

impl Shape {
    /// The members of a group do not count, because they are values of their own.
    pub fn has_hole(&self) -> bool {
        match &self.kind {
            ShapeKind::Number(range) => range.has_hole(),
            ShapeKind::Text(characters, length) => {
                characters.kind.is_none() || length.iter().any(Range::has_hole)
            }
            ShapeKind::List(item, length) => {
                item.shape.has_hole() || length.iter().any(Range::has_hole)
            }
            ShapeKind::Join(_, parts, _) => parts.iter().any(|part| part.shape.has_hole()),
            ShapeKind::Either(sides) => sides.iter().any(Self::has_hole),
            ShapeKind::Quoted(_) | ShapeKind::Bool(_) | ShapeKind::Group(..) => false,
        }
    }
}

impl Expr {
    /// Its value, if that is an integer. `named` gives the value of a name, or of `index`.
    pub fn value(&self, named: &dyn Fn(&str) -> Option<i128>) -> Option<i128> {
        match &self.kind {
            ExprKind::Number(Number { value, places: 0, .. }) => Some(*value),
            ExprKind::Name(name) => named(name),
            ExprKind::Index => named("index"),
            ExprKind::Negative(inner) => inner.value(named)?.checked_neg(),
            ExprKind::Call(Function::Min, parts) if parts.len() == 2 => {
                Some(parts[0].value(named)?.min(parts[1].value(named)?))
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (left.value(named)?, right.value(named)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide if right > 0 => Some(left.div_euclid(right)),
                    Operator::Power => left.checked_pow(right.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
