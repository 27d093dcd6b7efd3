//! Turns a syntax tree into parts: names are resolved, and types are checked. This file lowers lines.

mod calls;
mod expressions;
mod facts;
mod names;
mod shapes;

use super::error::{Result, refuse};
use super::expr::{Expr, Slot, View};
use super::part::{Format, Kind, Layout, Part, Spec};
use super::syntax::{self, ExprKind, Field, Length, Line, Node, Operator, Span, Statement, Tree};
use crate::basics::input_style::InputStyle;
use names::NameTable;

struct Lowering<'a> {
    names: NameTable<'a>,
    style: InputStyle,
    /// The separator of the `join` that is being lowered.
    separator: Option<&'a str>,
    /// The names that the `sum` which is being lowered takes a value at a time.
    folded_views: Option<Vec<View>>,
    first_hole: Option<Span>,
}

/// `source` is the text that the tree's spans point into.
pub fn lower(tree: &Tree, source: &str, style: InputStyle) -> Result<Spec> {
    if tree.lines.iter().all(|line| line.statement.kind == Statement::Empty) {
        refuse!(Span::default(), "the spec is empty", "describe the first line, as in `n: 1..=100`")
    }
    let names = NameTable::default();
    let mut lowering =
        Lowering { names, style, separator: None, folded_views: None, first_hole: None };
    let root = lowering.block(&tree.lines)?;
    let (slots, first_hole) = (lowering.names.slots, lowering.first_hole);
    Ok(facts::work_out(Spec { source: source.into(), root, slots, style, first_hole }))
}

impl<'a> Lowering<'a> {
    fn block(&mut self, lines: &'a [Line]) -> Result<Part> {
        let statements = lines.iter().map(|line| &line.statement);
        let mut statements = statements.filter(|line| line.kind != Statement::Empty).peekable();
        let mut parts = Vec::new();
        while let Some(Node { kind, span }) = statements.next() {
            match kind {
                Statement::Empty => {}
                Statement::Repeat(length, body) => parts.push(self.repeat(length, body, *span)?),
                Statement::Let(fields) => parts.extend(self.hidden_values(fields)?),
                Statement::Where(condition) => parts.extend(self.conditions(condition)?),
                Statement::Or(_) => refuse!(
                    *span,
                    "`or` has no line above it",
                    "put it right under the line's first form"
                ),
                Statement::Values(fields) => {
                    let (mut forms, mut conditions) = (vec![(&fields[..], *span)], Vec::new());
                    while let Some(next) = statements.peek() {
                        match &next.kind {
                            Statement::Or(fields) if conditions.is_empty() => {
                                forms.push((fields, next.span));
                            }
                            Statement::Where(condition) => conditions.push(condition),
                            _ => break,
                        }
                        statements.next();
                    }
                    parts.extend(self.input_line(&forms, &conditions)?);
                }
            }
        }
        let rule = parts.iter().map(|part| part.rule).reduce(Span::to).unwrap_or_default();
        Ok(Part::new(Kind::Sequence(parts, Layout::Block), rule))
    }

    fn repeat(&mut self, length: &Length, body: &'a [Line], span: Span) -> Result<Part> {
        if self.style.is_function() {
            refuse!(
                span,
                "a function has a fixed number of arguments",
                "use a list, as in `a: [1..=9; n]`"
            );
        }
        let ranges = self.length(length)?;
        let slot = self.names.open_repetition();
        let body = self.block(body)?;
        Ok(Part::new(self.names.close_repetition(slot, ranges, body, Layout::Block), span))
    }

    fn hidden_values(&mut self, fields: &'a [Field]) -> Result<Vec<Part>> {
        let hide = |field: Part| {
            let inner = field.children().first().map(|inner| inner.kind.clone());
            let (Kind::Word { .. }, Some(Kind::Scalar(mut scalar))) = (&field.kind, inner) else {
                refuse!(
                    field.rule,
                    "`let` takes numbers only",
                    "write a range, as in `let n: 1..=10`"
                )
            };
            scalar.format = Format::Hidden;
            Ok(Part::new(Kind::Scalar(scalar), field.rule))
        };
        self.fields(fields, false)?.into_iter().map(hide).collect()
    }

    /// One part for each side of a `&&`, so that a message can name the side that fails.
    fn conditions(&mut self, condition: &syntax::Expr) -> Result<Vec<Part>> {
        match &condition.kind {
            ExprKind::Binary(Operator::And, left, right) => {
                Ok([self.conditions(left)?, self.conditions(right)?].concat())
            }
            _ => Ok(vec![Part::new(Kind::Where(self.truth(condition)?), condition.span)]),
        }
    }

    /// A line with all its forms, and the `where` lines right after it.
    fn input_line(
        &mut self,
        written_forms: &[(&'a [Field], Span)],
        conditions: &[&syntax::Expr],
    ) -> Result<Vec<Part>> {
        let (mut line, mut forms) = (self.names.begin_line(), Vec::new());
        for &(fields, span) in written_forms {
            if self.style.is_function() && fields.len() != 1 {
                refuse!(
                    span,
                    "each line is one argument of the function",
                    "give each argument a line of its own"
                );
            }
            forms.push((self.fields(fields, true)?, span));
            self.names.end_form(&mut line);
        }
        self.names.end_line(&line);

        let mut after = Vec::new();
        for condition in conditions {
            for condition in self.conditions(condition)? {
                let having = line.forms_with(&slots_used(&condition));
                if having.is_empty() {
                    refuse!(
                        condition.rule,
                        "no form has all the names in this condition",
                        "write one `where` line for each form"
                    );
                }
                if having.len() == forms.len() {
                    after.push(condition);
                } else {
                    having.into_iter().for_each(|form| forms[form].0.push(condition.clone()));
                }
            }
        }
        self.names.hide_partial(&line);

        let whole = forms.iter().map(|form| form.1).reduce(Span::to).unwrap_or_default();
        let as_line = |(fields, rule)| Part::new(Kind::Sequence(fields, Layout::Words), rule);
        let mut forms: Vec<Part> = forms.into_iter().map(as_line).collect();
        let content =
            if forms.len() == 1 { forms.remove(0) } else { Part::new(Kind::Either(forms), whole) };
        after.insert(0, Part::new(Kind::Sequence(vec![content], Layout::Line), whole));
        Ok(after)
    }

    fn hole(&mut self, span: Span) -> Expr {
        self.first_hole.get_or_insert(span);
        Expr::Hole
    }
}

fn slots_used(condition: &Part) -> Vec<Slot> {
    let Kind::Where(expr) = &condition.kind else { return Vec::new() };
    let viewed = expr.queries().into_iter().flat_map(|query| query.views()).map(|view| view.slot);
    expr.slots().into_iter().chain(viewed).collect()
}
