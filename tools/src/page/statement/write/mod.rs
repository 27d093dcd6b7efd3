//! Writes a spec from a layout and the claims about its values.

mod bounds;
mod shapes;

use super::facts::{Claim, Fact, KIND, Scope, Strength};
use super::formula::{self, compare, constant};
use super::layout::{Cell, Form, Kind, Layout, Rounds, Value};
use engine::spec::syntax::{
    Comparison, Expr, ExprKind, Field, Line, Range, ShapeKind, Statement, Tree,
};

struct Writer<'a> {
    layout: &'a Layout,
    claims: &'a [&'a Claim],
    /// The values that an expression can name here.
    visible: Vec<usize>,
    /// The `let`s that the line in hand needs before it.
    lets: Vec<Field>,
    /// The least and the greatest that each slot so far can be.
    extremes: Vec<(Expr, [i128; 2])>,
}

pub fn tree(layout: &Layout, claims: &[&Claim]) -> Tree {
    let mut writer =
        Writer { layout, claims, visible: Vec::new(), lets: Vec::new(), extremes: Vec::new() };
    let start = layout.tests.as_ref().map_or(layout.rows.len(), |(start, _)| *start);
    let mut lines: Vec<Line> = (0..start).flat_map(|row| writer.row(row)).collect();
    if let Some((_, rounds)) = &layout.tests {
        let mut test: Vec<_> = (start..layout.rows.len()).flat_map(|row| writer.row(row)).collect();
        test.extend(writer.blank_before(layout.rows.len()));
        lines.extend(repeat(rounds, test));
    }
    lines.extend(wheres(writer.conditions(Scope::Input, &|_| true)));
    Tree { lines }
}

impl Writer<'_> {
    fn blank_before(&self, row: usize) -> Option<Line> {
        (self.layout.blank_before == Some(row)).then(|| Statement::Values(Vec::new()).into())
    }

    fn row(&mut self, index: usize) -> Vec<Line> {
        let (layout, mut lines) = (self.layout, Vec::new());
        let own = || (0..layout.values.len()).filter(|&at| layout.values[at].row == index);
        // Texts that are chosen from a few need no length.
        let is_chosen = |text: &Value| text.is_text() && !self.choices(text).is_empty();
        let has_let =
            !own().any(|at| layout.values[at].lists.len() == 1 && is_chosen(&layout.values[at]));
        for hidden in own().filter(|&at| has_let && layout.values[at].kind == Kind::Hidden) {
            let field = self.field(hidden);
            self.lets.push(field);
        }
        for forms in &layout.rows[index].lines {
            let before = self.visible.len();
            for (at, form) in forms.iter().enumerate() {
                self.visible.truncate(before);
                let mut fields = self.form(form);
                if forms.len() > 1 && !self.occurrences().is_empty() {
                    fields[0].name = Some(KIND.to_owned().into());
                }
                lines.extend(self.lets.drain(..).map(|field| Statement::Let(vec![field]).into()));
                lines.push(
                    if at == 0 { Statement::Values(fields) } else { Statement::Or(fields) }.into(),
                );
            }
        }
        self.visible.extend(own());
        lines.extend(wheres(
            self.conditions(Scope::Round, &|last| last.row == index && last.member_of.is_none()),
        ));
        if let Some(rounds) = &layout.rows[index].rounds {
            lines = repeat(rounds, lines);
        }
        lines.extend(wheres(self.conditions(Scope::Test, &|last| last.row == index)));
        if layout.rows[index].has_forms() {
            lines.extend(wheres(self.occurrences()));
        }
        self.blank_before(index).into_iter().chain(lines).collect()
    }

    /// A condition for each form of a query that must occur.
    fn occurrences(&self) -> Vec<Expr> {
        let occurrence = |claim: &&Claim| {
            let Fact::Occurs(key) = claim.fact else { return None };
            Some(formula::occurs(Expr::name(KIND), constant(key), Comparison::AtLeast, constant(1)))
        };
        self.claims.iter().filter_map(occurrence).collect()
    }

    fn form(&mut self, form: &Form) -> Vec<Field> {
        let field = |cell: &Cell| match cell {
            Cell::Value(index) => self.field(*index),
            Cell::Fixed(word) => fixed(word),
        };
        form.iter().map(field).collect()
    }

    /// A condition stands after the last value that it names.
    fn conditions(&self, scope: Scope, is_here: &dyn Fn(&Value) -> bool) -> Vec<Expr> {
        let last = |expr: &Expr| self.layout.last_in(expr);
        let is_own = |side: &Expr, other: &Expr| {
            let is_own_length = last(side) == last(other)
                && formula::parts(other, formula::is_slot) != [side.clone()];
            formula::is_slot(side) && (last(side) > last(other) || is_own_length)
        };
        let mut conditions = Vec::new();
        for claim in self.claims {
            let condition = match &claim.fact {
                Fact::Condition(condition, own) if *own == scope => condition.clone(),
                Fact::Relation(left, sign, right)
                    if scope == Scope::Round
                        && claim.strength == Strength::Stated
                        && !is_own(left, right)
                        && !is_own(right, left) =>
                {
                    compare(left.clone(), *sign, right.clone())
                }
                _ => continue,
            };
            if last(&condition).is_some_and(|last| is_here(&self.layout.values[last]))
                && !conditions.contains(&condition)
            {
                conditions.push(condition);
            }
        }
        conditions
    }
}

/// The name of the `let` that holds a list's length.
fn own_length(list: &Value) -> Expr {
    Expr::name(&format!("{}_len", list.name))
}

fn wheres(conditions: Vec<Expr>) -> impl Iterator<Item = Line> {
    conditions.into_iter().map(|condition| Statement::Where(condition).into())
}

fn repeat(rounds: &Rounds, body: Vec<Line>) -> Vec<Line> {
    let (count, closing) = match rounds {
        Rounds::Count(count) => (Range::Exactly(count.clone()), &None),
        Rounds::Until { closing, most } => {
            (Range::Inclusive(constant(1), most.clone().unwrap_or(ExprKind::Hole.into())), closing)
        }
    };
    let closing =
        closing.iter().map(|line| Statement::Values(line.split(' ').map(fixed).collect()));
    [Statement::Repeat(vec![count], body)].into_iter().chain(closing).map(Line::from).collect()
}

fn fixed(word: &str) -> Field {
    let shape = match word.parse() {
        Ok(number) => ShapeKind::Number(Range::Exactly(constant(number))),
        Err(_) => ShapeKind::Quoted(word.into()),
    };
    Field { name: None, shape: shape.into() }
}
