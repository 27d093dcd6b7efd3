//! The counts of lines, items or characters that the search tries. A value gets its name from
//! what it turns out to count, so a formula becomes an `Expr` only when the search is over.

use engine::spec::syntax::Operator::{Add, Multiply, Power, Subtract};
use engine::spec::syntax::{Expr, ExprKind};

/// A word of the line that a step of the outline read last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    pub step: usize,
    pub position: usize,
}

impl Variable {
    /// Whether this comes next in the same line, or starts the next line.
    pub fn follows(self, other: Self) -> bool {
        let place = (self.step, self.position);
        place == (other.step, other.position + 1) || place == (other.step + 1, 0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    Fixed(usize),
    Plain(Variable),
    OneLess(Variable),
    OneMore(Variable),
    Double(Variable),
    PowerOfTwo(Variable),
    Sum(Variable, Variable),
    Product(Variable, Variable),
    Index,
    /// `n - index`: the rows of a triangle that narrows.
    AfterIndex(Variable),
    /// `n - index + 1`.
    FromIndex(Variable),
}

impl Formula {
    /// The formulas over these variables, the likeliest first.
    pub fn all_over(variables: &[Variable]) -> Vec<Self> {
        let mut formulas = Vec::new();
        for make in [Self::Plain, Self::OneLess, Self::Double, Self::OneMore, Self::PowerOfTwo] {
            formulas.extend(variables.iter().copied().map(make));
        }
        for (index, &first) in variables.iter().enumerate() {
            for &second in variables[index + 1..].iter().filter(|other| other.step == first.step) {
                formulas.extend([Self::Sum(first, second), Self::Product(first, second)]);
            }
        }
        formulas
    }

    pub fn triangles_over(variables: &[Variable]) -> impl Iterator<Item = Self> {
        let narrowing = variables.iter().flat_map(|&n| [Self::AfterIndex(n), Self::FromIndex(n)]);
        [Self::Index].into_iter().chain(narrowing)
    }

    /// The rarer in statements, the higher.
    pub fn cost(self) -> usize {
        match self {
            Self::Plain(_) => 0,
            Self::Index => 3,
            Self::OneLess(_) | Self::AfterIndex(_) | Self::FromIndex(_) => 5,
            Self::Sum(..) | Self::Double(_) => 15,
            Self::OneMore(_) | Self::Product(..) => 17,
            Self::PowerOfTwo(_) => 18,
            Self::Fixed(_) => 25,
        }
    }

    pub fn variables(self) -> Vec<Variable> {
        match self {
            Self::Fixed(_) | Self::Index => vec![],
            Self::Sum(first, second) | Self::Product(first, second) => vec![first, second],
            Self::Plain(n)
            | Self::OneLess(n)
            | Self::OneMore(n)
            | Self::Double(n)
            | Self::PowerOfTwo(n)
            | Self::AfterIndex(n)
            | Self::FromIndex(n) => vec![n],
        }
    }

    pub fn value(self, index: usize, read: impl Fn(Variable) -> Option<usize>) -> Option<usize> {
        match self {
            Self::Fixed(count) => Some(count),
            Self::Plain(n) => read(n),
            Self::OneLess(n) => read(n)?.checked_sub(1),
            Self::OneMore(n) => read(n)?.checked_add(1),
            Self::Double(n) => read(n)?.checked_mul(2),
            Self::PowerOfTwo(n) => 2_usize.checked_pow(read(n)?.try_into().ok()?),
            Self::Sum(n, m) => read(n)?.checked_add(read(m)?),
            Self::Product(n, m) => read(n)?.checked_mul(read(m)?),
            Self::Index => Some(index),
            Self::AfterIndex(n) => read(n)?.checked_sub(index),
            Self::FromIndex(n) => read(n)?.checked_add(1)?.checked_sub(index),
        }
    }

    pub fn expr(self, name: &impl Fn(Variable) -> Expr) -> Expr {
        let (one, two) = (Expr::integer(1), Expr::integer(2));
        match self {
            Self::Fixed(count) => Expr::integer(count),
            Self::Plain(n) => name(n),
            Self::OneLess(n) => Expr::binary(Subtract, name(n), one),
            Self::OneMore(n) => Expr::binary(Add, name(n), one),
            Self::Double(n) => Expr::binary(Multiply, two, name(n)),
            Self::PowerOfTwo(n) => Expr::binary(Power, two, name(n)),
            Self::Sum(n, m) => Expr::binary(Add, name(n), name(m)),
            Self::Product(n, m) => Expr::binary(Multiply, name(n), name(m)),
            Self::Index => ExprKind::Index.into(),
            Self::AfterIndex(n) => Expr::binary(Subtract, name(n), ExprKind::Index.into()),
            Self::FromIndex(n) => Expr::binary(Add, Self::AfterIndex(n).expr(name), one),
        }
    }
}
