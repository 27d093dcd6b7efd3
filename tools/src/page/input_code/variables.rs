//! The variables of the reading code: their names and their types in Rust.

use crate::compile::rust;
use crate::page::statement::layout::{self, Cell, Layout, Rounds};
use engine::spec::syntax::{Expr, ExprKind, Field, Line, Range, Shape, ShapeKind, Statement, Tree};

/// A value that bounds repeated values is a size if it is no larger than this, as in a graph.
const LARGEST_SIZE: i128 = 10_000_000;

/// There is one for each value of the layout.
#[derive(Default)]
pub struct Variable {
    pub name: String,
    /// Of a list, the type of its items.
    pub kind: Type,
    /// How many items it has, if it is a list.
    pub items: Option<Expr>,
    /// How many letters it has, if that may be 0. Then there is no word to read.
    pub letters: Option<Expr>,
    /// The code uses it to count what it reads.
    pub is_count: bool,
    least: Option<i128>,
    largest: Option<i128>,
    /// The value that bounds it from above, if it may be an index.
    pub limit: Option<usize>,
}

/// A later type can hold whatever an earlier one can, except that `Char` holds no number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    #[default]
    Usize,
    I64,
    I128,
    F64,
    Char,
    /// One of a few fixed words, as a `String`.
    Keyword,
    Bytes,
    Line,
}

/// Nothing, if plain code would misread some input.
pub fn all(tree: &Tree, layout: &Layout) -> Option<Vec<Variable>> {
    let all = layout.values.iter().map(|_| Variable::default()).collect();
    let mut variables = Variables { layout, all };
    for field in fields(&tree.lines) {
        if let Some(at) = field.name.as_ref().and_then(|name| layout.named(&name.kind)) {
            variables.declare(at, field)?;
        }
    }
    variables.find_sizes();
    variables.hold_closing_lines();

    // Reading a word passes over an empty line, but reading a line does not.
    let Variables { all, .. } = &variables;
    let mut lengths = all.iter().flat_map(|one| one.items.iter().chain(&one.letters));
    let has_empty_line =
        layout.blank_before.is_some() || lengths.any(|length| variables.may_be_zero(length));
    let is_unreadable = |one: &Variable| match one.kind {
        Type::Usize => false,
        Type::Line => has_empty_line || one.items.is_some(),
        _ => one.is_count,
    };
    let is_line = |cell: &Cell| matches!(*cell, Cell::Value(at) if all[at].kind == Type::Line);
    let mut forms = layout.rows.iter().flat_map(|row| row.lines.iter().flatten());
    let has_inner_line = forms.any(|form| form.iter().rev().skip(1).any(is_line));
    (!has_inner_line && !all.iter().any(is_unreadable)).then_some(variables.all)
}

fn fields(lines: &[Line]) -> Vec<&Field> {
    let mut all = Vec::new();
    for line in lines {
        match &line.statement.kind {
            Statement::Repeat(_, body) => all.extend(fields(body)),
            other => all.extend(other.fields()),
        }
    }
    all
}

struct Variables<'a> {
    layout: &'a Layout,
    all: Vec<Variable>,
}

impl Variables<'_> {
    fn declare(&mut self, at: usize, field: &Field) -> Option<()> {
        let (value, shape) = (&self.layout.values[at], &field.item().shape);
        let name =
            if is_reserved(&value.name) { format!("{}_", value.name) } else { value.name.clone() };
        // The forms of a query may share a name. Where the spec has a hole, the samples decide.
        let stated = self.type_of(shape)?.max(self.all[at].kind);
        let kind = match value.kind {
            layout::Kind::Sentence => Type::Line,
            layout::Kind::Decimal(_) => Type::F64,
            _ => value.words.iter().fold(stated, |kind, word| widened(kind, word)),
        };
        let mut new = Variable { name, kind, ..Variable::default() };
        if let ShapeKind::List(_, length) = &field.shape.kind {
            new.items = Some(exactly(length)?.clone());
        }
        match &shape.kind {
            ShapeKind::Number(range) => {
                (new.least, new.largest) = (self.least(range.low()), self.largest(range.high()));
                let is_small = new.largest.is_none_or(|high| high <= LARGEST_SIZE);
                let is_product = range.high().to_string().contains(['*', '^']);
                if is_small && !is_product && new.least >= Some(0) {
                    new.limit = self.named_in(range.high()).first().copied();
                    if has_index(range.high()) && kind == Type::I64 {
                        new.kind = Type::Usize;
                    }
                }
            }
            ShapeKind::Text(_, length) if kind == Type::Bytes => {
                if let Some(length) = exactly(length) {
                    self.named_in(length).into_iter().for_each(|at| self.make_size(at));
                    new.letters = Some(length.clone()).filter(|length| self.may_be_zero(length));
                }
            }
            _ => {}
        }
        self.all[at] = new;
        Some(())
    }

    /// A count is a size, and so is what bounds many values. What a size bounds is an index.
    fn find_sizes(&mut self) {
        let layout = self.layout;
        let rounds = layout.all_rounds().filter_map(Rounds::count);
        let lengths = self.all.iter().flat_map(|one| one.items.iter().chain(&one.letters));
        let counts: Vec<usize> = rounds.chain(lengths).flat_map(|n| self.named_in(n)).collect();
        for at in counts {
            self.all[at].is_count = true;
            self.make_size(at);
        }
        for (at, value) in layout.values.iter().enumerate() {
            let Some(limit) = self.all[at].limit else { continue };
            let row = layout.values[limit].row;
            let is_outer = layout.has_rounds(value) && row < value.row
                || (row + 1..=value.row).contains(&layout.start_of_test());
            if is_outer || !value.lists.is_empty() {
                self.make_size(limit);
            }
        }
        for at in 0..self.all.len() {
            let limit = self.all[at].limit.map(|limit| self.all[limit].kind);
            if matches!(limit, Some(Type::Usize | Type::Bytes)) {
                self.make_size(at);
            }
        }
    }

    /// A line such as `-1 -1` is read in place of the first line of a round.
    fn hold_closing_lines(&mut self) {
        let layout = self.layout;
        let of_rows =
            layout.rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.rounds.as_ref()?)));
        for (row, rounds) in of_rows.chain(layout.tests.iter().map(|(at, rounds)| (*at, rounds))) {
            for (cell, word) in layout.rows[row].lines[0][0].iter().zip(rounds.closing_words()) {
                if let Cell::Value(at) = *cell {
                    self.all[at].kind = widened(self.all[at].kind, word);
                }
            }
        }
    }

    fn make_size(&mut self, at: usize) {
        if self.all[at].kind == Type::I64 {
            self.all[at].kind = Type::Usize;
        }
    }

    fn named_in(&self, expr: &Expr) -> Vec<usize> {
        self.layout.values_in(expr).filter_map(|value| self.layout.named(&value.name)).collect()
    }

    fn largest(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|name| self.all[self.layout.named(name)?].largest)
    }

    fn least(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|name| self.all[self.layout.named(name)?].least)
    }

    fn may_be_zero(&self, count: &Expr) -> bool {
        self.least(count).is_some_and(|least| least <= 0)
    }

    /// An integer is never `Usize` here, since that depends on its use.
    fn type_of(&self, shape: &Shape) -> Option<Type> {
        Some(match &shape.kind {
            ShapeKind::Number(range) => {
                let ends = [range.low(), range.high()].map(|end| self.largest(end).unwrap_or(0));
                if ends.iter().all(|&end| i64::try_from(end).is_ok()) {
                    Type::I64
                } else {
                    Type::I128
                }
            }
            ShapeKind::Quoted(text) if text.contains(' ') => Type::Line,
            ShapeKind::Quoted(text) if text.chars().count() == 1 => Type::Char,
            ShapeKind::Quoted(_) | ShapeKind::Join(..) => Type::Keyword,
            ShapeKind::Text(characters, length) => match exactly(length) {
                _ if characters.kind.iter().any(|all| all.contains(' ')) => Type::Line,
                None if length.iter().any(|range| self.may_be_zero(range.low())) => Type::Line,
                Some(one) if *one == Expr::integer(1) => Type::Char,
                _ => Type::Bytes,
            },
            ShapeKind::Either(sides) => {
                let types: Vec<_> =
                    sides.iter().map(|side| self.type_of(side)).collect::<Option<_>>()?;
                match (*types.iter().min()?, *types.iter().max()?) {
                    (narrowest, Type::Char) if narrowest != Type::Char => Type::Keyword,
                    (_, widest) => widest,
                }
            }
            // Only the arguments of a function have these.
            ShapeKind::List(..) | ShapeKind::Group(..) | ShapeKind::Bool(_) => return None,
        })
    }
}

/// Rust or the code around the variables uses this name.
pub fn is_reserved(name: &str) -> bool {
    ["input", "out"].contains(&name) || rust::is_keyword(name)
}

pub fn has_index(count: &Expr) -> bool {
    match &count.kind {
        ExprKind::Binary(_, left, right) => has_index(left) || has_index(right),
        other => *other == ExprKind::Index,
    }
}

fn exactly(length: &[Range]) -> Option<&Expr> {
    if let [Range::Exactly(count)] = length { Some(count) } else { None }
}

/// The narrowest type that holds this word too.
fn widened(kind: Type, word: &str) -> Type {
    let holds = |kind: &Type| match kind {
        Type::Usize => word.parse::<usize>().is_ok(),
        Type::I64 => word.parse::<i64>().is_ok(),
        Type::I128 => word.parse::<i128>().is_ok(),
        Type::F64 => word.parse::<f64>().is_ok(),
        Type::Char => word.parse::<char>().is_ok(),
        Type::Keyword | Type::Bytes | Type::Line => true,
    };
    let mut wider = [kind, Type::I64, Type::I128, Type::F64].into_iter().filter(|&one| one >= kind);
    wider.find(holds).unwrap_or(Type::Bytes)
}
