//! Prints a tree in the spec's language.

use std::fmt::{Display, Formatter, Result};

use super::{
    COMPARISONS, Expr, ExprKind, FUNCTIONS, Field, Line, Number, OPERATORS, Operator, Precedence,
    Range, Shape, ShapeKind, Statement, Tree,
};
use crate::basics::text;

/// Lines that are longer than this do not push the other lines' comments to the right.
const MAX_ALIGNED: usize = 60;

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let rows = rows(&self.lines, "");
        let commented = rows.iter().filter(|(_, comment)| comment.is_some());
        let widths = commented.map(|(code, _)| code.chars().count());
        let width = widths.filter(|&width| width <= MAX_ALIGNED).max().unwrap_or(0);
        rows.iter().try_for_each(|(code, comment)| match comment {
            None => writeln!(f, "{code}"),
            Some(comment) if code.trim().is_empty() => writeln!(f, "{code}# {comment}"),
            Some(comment) => writeln!(f, "{code:width$}  # {comment}"),
        })
    }
}

/// Each line's code, and its comment. No text in a comment can start a new line.
fn rows(lines: &[Line], indent: &str) -> Vec<(String, Option<String>)> {
    let mut all = Vec::new();
    for Line { statement, comment } in lines {
        let comment = comment.as_ref().map(|comment| comment.replace(char::is_control, " "));
        all.push((format!("{indent}{}", statement.kind), comment));
        if let Statement::Repeat(_, body) = &statement.kind {
            all.extend(rows(body, &format!("{indent}  ")));
        }
    }
    all
}

/// Without the block of a `repeat`.
impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let form =
            |fields: &[Field]| if fields.is_empty() { "blank".into() } else { list(fields, ", ") };
        match self {
            Self::Empty => Ok(()),
            Self::Values(fields) => write!(f, "{}", form(fields)),
            Self::Or(fields) => write!(f, "or {}", form(fields)),
            Self::Let(fields) => write!(f, "let {}", list(fields, ", ")),
            Self::Repeat(length, _) => write!(f, "repeat {}", list(length, " | ")),
            Self::Where(condition) => write!(f, "where {condition}"),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.name {
            Some(name) => write!(f, "{}: {}", name.kind, self.shape),
            None => write!(f, "{}", self.shape),
        }
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let members = |fields: &[Field], conditions: &[Expr]| {
            let add = |text, condition| format!("{text}, where {condition}");
            conditions.iter().fold(list(fields, ", "), add)
        };
        match &self.kind {
            ShapeKind::Number(range) => write!(f, "{range}"),
            ShapeKind::Quoted(text) => write!(f, "{}", quoted(text)),
            ShapeKind::Bool(value) => write!(f, "{value}"),
            ShapeKind::Text(characters, length) => {
                let characters = characters.kind.as_deref().map_or("?".into(), quoted);
                write!(f, "text({characters}, {})", list(length, " | "))
            }
            ShapeKind::List(item, length) => write!(f, "[{item}; {}]", list(length, " | ")),
            ShapeKind::Group(fields, conditions) => write!(f, "({})", members(fields, conditions)),
            ShapeKind::Join(separator, fields, conditions) => {
                write!(f, "join({}, {})", quoted(separator), members(fields, conditions))
            }
            ShapeKind::Either(sides) => {
                let side = |side: &Shape| match side.kind {
                    ShapeKind::Either(_) => format!("({side})"),
                    _ => side.to_string(),
                };
                write!(f, "{}", list(sides.iter().map(side), " | "))
            }
        }
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let [low, high] = [self.low(), self.high()].map(|end| operand(end, Precedence::Sum));
        match self {
            Self::Exactly(_) => write!(f, "{low}"),
            Self::Inclusive(..) => write!(f, "{low}..={high}"),
            Self::Exclusive(..) => write!(f, "{low}..{high}"),
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.kind {
            ExprKind::Hole => write!(f, "?"),
            ExprKind::Number(number) => write!(f, "{number}"),
            ExprKind::Quoted(text) => write!(f, "{}", quoted(text)),
            ExprKind::Index => write!(f, "index"),
            ExprKind::Name(name) => write!(f, "{name}"),
            ExprKind::Item(list, at) => write!(f, "{list}[{}]", operand(at, Precedence::Sum)),
            ExprKind::Negative(inner) => write!(f, "-{}", operand(inner, Precedence::Sign)),
            ExprKind::Binary(Operator::Power, base, exponent) => {
                let base = operand(base, Precedence::Atom);
                write!(f, "{base}^{}", operand(exponent, Precedence::Sign))
            }
            ExprKind::Binary(operator, left, right) => {
                let (mark, own) = operator.syntax();
                // Operators group from the left, so one of the same precedence on the right needs brackets.
                let least = if precedence(right) == own { Precedence::Atom } else { own };
                write!(f, "{} {mark} {}", operand(left, own), operand(right, least))
            }
            ExprKind::Compare(first, rest) => {
                write!(f, "{}", operand(first, Precedence::Sum))?;
                rest.iter().try_for_each(|(comparison, next)| {
                    let mark = spelling(&COMPARISONS, comparison);
                    write!(f, " {mark} {}", operand(next, Precedence::Sum))
                })
            }
            ExprKind::Call(function, arguments) => {
                write!(f, "{}({})", spelling(&FUNCTIONS, function), list(arguments, ", "))
            }
        }
    }
}

/// As in `1000`, `200_000`, `2e9` and `00.50`.
impl Display for Number {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self { value, places, width } = *self;
        let (scale, digits) = (10_i128.pow(places), value.to_string());
        match (places as usize, width) {
            (0, 0) if digits.len() > 6 && digits.trim_end_matches('0').len() == 1 => {
                write!(f, "{}e{}", &digits[..1], digits.len() - 1)
            }
            (0, 0) if digits.len() > 4 => write!(f, "{}", text::grouped(value).replace(',', "_")),
            (0, _) => write!(f, "{value:0width$}"),
            (places, _) => write!(f, "{:0width$}.{:0places$}", value / scale, value % scale),
        }
    }
}

impl Operator {
    fn syntax(self) -> (&'static str, Precedence) {
        let row = OPERATORS.iter().find(|(_, operator, _)| *operator == self);
        row.map(|&(mark, _, precedence)| (mark, precedence)).expect("every operator has a row")
    }
}

fn precedence(expr: &Expr) -> Precedence {
    match &expr.kind {
        ExprKind::Binary(operator, ..) => operator.syntax().1,
        ExprKind::Compare(..) => Precedence::Comparison,
        ExprKind::Negative(_) => Precedence::Sign,
        _ => Precedence::Atom,
    }
}

/// In brackets, if it binds less tightly than `least`.
fn operand(expr: &Expr, least: Precedence) -> String {
    if precedence(expr) < least { format!("({expr})") } else { expr.to_string() }
}

fn spelling<T: PartialEq>(table: &[(&'static str, T)], wanted: &T) -> &'static str {
    table.iter().find(|(_, known)| known == wanted).expect("every variant has a row").0
}

fn list(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A spec knows these two escapes only.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
