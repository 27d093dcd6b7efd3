//! The variables of a plan: their names and their types in Rust.

use super::plan::{Id, Kind, Value};
use crate::compile::rust;
use engine::spec::syntax::{Expr, Range, Shape, ShapeKind};

/// The names that the code around the variables uses.
const TAKEN: [&str; 3] = ["input", "out", "_"];
/// A value that bounds repeated values is a size if it is no larger than this, as in a graph.
const LARGEST_SIZE: i128 = 10_000_000;

#[derive(Default)]
pub struct Values {
    pub all: Vec<Value>,
    /// Those that the code can use at this point, the latest last.
    pub visible: Vec<Id>,
}

impl Values {
    /// A new variable. Without a name in the spec, it gets the first free one of `choices`.
    pub fn declare(&mut self, in_spec: &str, choices: &str) -> Id {
        let is_plain = in_spec.starts_with(|c: char| c.is_ascii_alphabetic())
            && in_spec.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_');
        let own = in_spec.to_lowercase();
        let choices = if is_plain { format!("{own} {own}_") } else { choices.into() };
        self.add(self.free_name(&choices), in_spec)
    }

    pub fn add(&mut self, name: String, in_spec: &str) -> Id {
        self.visible.push(self.all.len());
        self.all.push(Value { name, in_spec: in_spec.into(), ..Value::default() });
        self.all.len() - 1
    }

    pub fn free_name(&self, choices: &str) -> String {
        let is_free = |name: &String| {
            let is_used = self.visible.iter().any(|&id| self.all[id].name == *name);
            !is_used && !TAKEN.contains(&name.as_str()) && !rust::is_keyword(name)
        };
        let numbered = (2..).map(|number| format!("a{number}"));
        choices.split(' ').map(String::from).chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Declares a single value, and notes what its bounds tell. `outer` has the values from
    /// outside the nearest list or block.
    pub fn declare_single(&mut self, name: &str, shape: &Shape, outer: &[Id]) -> Option<Id> {
        let mut value = Value { kind: self.kind_of(shape)?, ..Value::default() };
        match &shape.kind {
            ShapeKind::Number(range) => {
                (value.least, value.largest) =
                    (self.least(range.low()), self.largest(range.high()));
                value.is_never_negative = self.is_never_negative(range.low());
                let is_small = value.largest.is_none_or(|high| high <= LARGEST_SIZE);
                let is_product = range.high().to_string().contains(['*', '^']);
                if is_small && !is_product && value.kind == Kind::I64 && value.is_never_negative {
                    value.limit = self.first_name_in(range.high());
                }
                if let Some(limit) = value.limit
                    && outer.contains(&limit)
                {
                    self.make_size(limit);
                }
            }
            ShapeKind::Text(characters, length) => {
                value.may_have_spaces = characters.kind.is_none();
                if let [Range::Exactly(length)] = &length[..]
                    && let Some(id) = self.first_name_in(length)
                {
                    self.make_size(id);
                }
            }
            _ => {}
        }
        let id =
            self.declare(name, if value.kind <= Kind::F64 { "a b c d x y z" } else { "s t u" });
        let Value { name, in_spec, .. } = std::mem::take(&mut self.all[id]);
        self.all[id] = Value { name, in_spec, ..value };
        Some(id)
    }

    pub fn find(&self, in_spec: &str) -> Option<Id> {
        self.visible.iter().copied().rfind(|&id| self.all[id].in_spec == in_spec)
    }

    fn first_name_in(&self, expr: &Expr) -> Option<Id> {
        rust::words(&expr.to_string()).find_map(|(word, _)| self.find(word))
    }

    fn is_never_negative(&self, expr: &Expr) -> bool {
        let text = expr.to_string();
        let mut named = rust::words(&text).filter_map(|(word, _)| self.find(word));
        !text.contains(['-', '?']) && named.all(|id| self.all[id].is_never_negative)
    }

    pub fn make_size(&mut self, id: Id) {
        if self.all[id].kind == Kind::I64 {
            self.all[id].kind = Kind::Usize;
        }
    }

    /// What a size or a text's length bounds is an index.
    pub fn finish(mut self) -> Vec<Value> {
        for id in 0..self.all.len() {
            let limit = self.all[id].limit.map(|limit| self.all[limit].kind);
            if matches!(limit, Some(Kind::Usize | Kind::Bytes)) {
                self.make_size(id);
            }
        }
        self.all
    }

    fn largest(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|name| self.all[self.find(name)?].largest)
    }

    fn least(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|name| self.all[self.find(name)?].least)
    }

    pub fn may_be_zero(&self, count: &Expr) -> bool {
        self.least(count).is_some_and(|least| least <= 0)
    }

    /// An integer is never `Usize` here, since that depends on its use.
    fn kind_of(&self, shape: &Shape) -> Option<Kind> {
        Some(match &shape.kind {
            ShapeKind::Number(range) => self.kind_of_number(range),
            ShapeKind::Quoted(text) if text.contains(' ') => Kind::Line,
            ShapeKind::Quoted(text) if text.chars().count() == 1 => Kind::Char,
            ShapeKind::Quoted(_) | ShapeKind::Bool(_) => Kind::Keyword,
            ShapeKind::Text(characters, length) => {
                let may_be_empty = length.iter().any(|range| {
                    !matches!(range, Range::Exactly(_)) && self.may_be_zero(range.low())
                });
                match characters.kind.iter().any(|all| all.contains(' ')) || may_be_empty {
                    true => Kind::Line,
                    false if *length == [Range::Exactly(Expr::integer(1))] => Kind::Char,
                    false => Kind::Bytes,
                }
            }
            ShapeKind::Join(separator, ..) if separator.contains(' ') => Kind::Line,
            ShapeKind::Join(..) => Kind::Keyword,
            ShapeKind::Either(sides) => {
                let kinds: Vec<_> =
                    sides.iter().map(|side| self.kind_of(side)).collect::<Option<_>>()?;
                match (*kinds.iter().min()?, *kinds.iter().max()?) {
                    (narrowest, Kind::Char) if narrowest != Kind::Char => Kind::Keyword,
                    (_, widest) => widest,
                }
            }
            ShapeKind::List(..) | ShapeKind::Group(..) => return None,
        })
    }

    fn kind_of_number(&self, range: &Range) -> Kind {
        let [low, high] = [range.low(), range.high()].map(|end| self.largest(end).unwrap_or(0));
        let last = high.saturating_sub(matches!(range, Range::Exclusive(..)).into());
        if format!("{}{}", range.low(), range.high()).contains('.') {
            Kind::F64
        } else if i64::try_from(low).is_ok() && i64::try_from(last).is_ok() {
            Kind::I64
        } else {
            Kind::I128
        }
    }
}
