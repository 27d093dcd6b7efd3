//! Short ways to build the common pieces of a tree.

use super::{Expr, ExprKind, Field, Line, Number, Range, Shape, Statement};

impl Line {
    pub fn comment(text: &str) -> Self {
        Self { statement: Statement::Empty.into(), comment: Some(text.into()) }
    }
}

impl From<Statement> for Line {
    fn from(statement: Statement) -> Self {
        Self { statement: statement.into(), comment: None }
    }
}

impl Field {
    pub fn named(name: &str, shape: Shape) -> Self {
        Self { name: Some(name.to_owned().into()), shape }
    }
}

impl From<Shape> for Field {
    fn from(shape: Shape) -> Self {
        Self { name: None, shape }
    }
}

impl Range {
    /// `?..=?`
    pub fn holes() -> Self {
        Self::Inclusive(ExprKind::Hole.into(), ExprKind::Hole.into())
    }
}

impl Expr {
    pub fn name(name: &str) -> Self {
        ExprKind::Name(name.into()).into()
    }

    pub fn integer(value: usize) -> Self {
        ExprKind::Number(Number { value: value as i128, places: 0, width: 0 }).into()
    }
}
