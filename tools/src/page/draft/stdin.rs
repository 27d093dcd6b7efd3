//! Builds the draft of an outline and the forms of its lines.

use std::collections::HashMap;

use super::builder::{Builder, SIZE_NAMES, TEXT_NAMES, VALUE_NAMES};
use super::form::{Column, Form, Forms, List};
use super::formula::{Formula, Variable};
use super::infer;
use super::inputs::Inputs;
use super::outline::{self, Rounds, Step, Trace};
use super::word::WordType;
use engine::spec::syntax::{
    Expr, ExprKind, Field, Line, Number, Range, Shape, ShapeKind, Statement, Tree,
};

const VAGUE: &str = "Some lines show no clear form, so check this layout against the statement.";
const NO_LAYOUT: &str = "No layout was found, so this only says that the input is lines of text.";

/// `None` if the outline does not fit all of the inputs.
pub fn draft(outline: &[Step], inputs: &Inputs) -> Option<Tree> {
    let trace = &Trace::new(outline, inputs).filter(Trace::is_complete)?;
    let forms = &infer::forms(trace, usize::MAX)?;
    let mut drafter = Drafter { trace, forms, builder: Builder::default(), names: HashMap::new() };
    let mut lines = drafter.block(0);
    if forms.values().any(Form::is_vague) {
        lines.insert(0, Line::comment(VAGUE));
    }
    Some(drafter.builder.finish(lines))
}

/// A draft that any input fits.
pub fn any_lines(inputs: &Inputs) -> Tree {
    let lines = inputs.ranges.iter().flat_map(|range| &inputs.lines[range.clone()]);
    let texts: Vec<&str> = lines.map(|line| line.text).collect();
    let mut builder = Builder::default();
    let text = Field::named("s", builder.text("s", &texts, None));
    let body = vec![builder.line(Statement::Values(vec![text]))];
    let count = builder.count(None, inputs.ranges.iter().map(|range| range.len()));
    let lines = vec![Line::comment(NO_LAYOUT), builder.line(Statement::Repeat(count, body))];
    builder.finish(lines)
}

struct Drafter<'a> {
    trace: &'a Trace<'a>,
    forms: &'a Forms<'a>,
    builder: Builder,
    names: HashMap<Variable, String>,
}

impl Drafter<'_> {
    /// The lines from this step to the end of its block.
    fn block(&mut self, first: usize) -> Vec<Line> {
        let outline = self.trace.outline;
        let lines = |step| match outline[step] {
            Step::Open(rounds) => self.repeat(step, rounds),
            _ => self.lines(step),
        };
        outline::own_steps(outline, first).flat_map(lines).collect()
    }

    /// A `repeat`, and its sentinel line if it has one.
    fn repeat(&mut self, step: usize, rounds: Rounds) -> Vec<Line> {
        let body = self.block(step + 1);
        let known = if let Rounds::Counted(count) = rounds { Some(self.expr(count)) } else { None };
        let count = self.builder.count(known, self.trace.rounds[step].iter().copied());
        let mut lines = vec![self.builder.line(Statement::Repeat(count, body))];
        if let Rounds::Until(sentinel) = rounds {
            let fields = sentinel.split(' ').map(literal).collect();
            lines.push(self.builder.line(Statement::Values(fields)));
        }
        lines
    }

    /// One line, or one for each kind of query.
    fn lines(&mut self, step: usize) -> Vec<Line> {
        let fields = match &self.forms[&step] {
            Form::Queries(queries) => return self.queries(queries),
            Form::Sentence(column) => vec![self.field(column)],
            Form::Values(columns, list) => {
                let mut fields = self.single_values(step, columns);
                fields.extend(list.as_ref().map(|list| self.list(step, list)));
                fields
            }
        };
        vec![self.builder.line(Statement::Values(fields))]
    }

    fn queries(&mut self, queries: &[(&str, Vec<Column>)]) -> Vec<Line> {
        let mut lines = Vec::new();
        for (key, columns) in queries {
            let mut fields = vec![literal(key)];
            fields.extend(columns.iter().map(|column| self.field(column)));
            let statement = if lines.is_empty() { Statement::Values } else { Statement::Or };
            lines.push(self.builder.line(statement(fields)));
        }
        lines
    }

    fn single_values(&mut self, step: usize, columns: &[Column]) -> Vec<Field> {
        let mut counters = outline::block_counters(self.trace.outline);
        counters.extend(self.forms.values().flat_map(Form::counters));
        let is_header = counters.iter().any(|counter| counter.step == step);
        let mut fields = Vec::new();
        for (position, column) in columns.iter().enumerate() {
            let choices = match column.kind {
                _ if step == 0 && columns.len() == 1 && self.counts_tests() => "t",
                WordType::Integer if is_header || step == 0 && columns.len() <= 2 => SIZE_NAMES,
                _ => name_choices(column),
            };
            let name = self.builder.fresh_name(choices);
            fields.push(Field::named(&name, self.shape(&name, column)));
            self.names.insert(Variable { step, position }, name);
        }
        fields
    }

    /// Whether the first value counts a block of several lines that is all the rest.
    fn counts_tests(&self) -> bool {
        let outline = self.trace.outline;
        let first = Formula::Plain(Variable { step: 0, position: 0 });
        outline.len() > 4
            && outline[1] == Step::Open(Rounds::Counted(first))
            && outline::end_of_block(outline, 1) + 1 == outline.len()
    }

    fn field(&mut self, column: &Column) -> Field {
        let name = self.builder.fresh_name(name_choices(column));
        Field::named(&name, self.shape(&name, column))
    }

    fn list(&mut self, step: usize, list: &List) -> Field {
        let Field { name, shape } = self.field(&list.items);
        let Trace { inputs, visits, .. } = self.trace;
        let widths = visits[step].iter().map(|visit| inputs.lines[visit.line].words.len());
        let count = self.builder.count(list.count.map(|count| self.expr(count)), widths);
        Field { name, shape: ShapeKind::List(Box::new(shape.into()), count).into() }
    }

    fn shape(&mut self, name: &str, column: &Column) -> Shape {
        let (words, length) = (&column.words, column.length.map(|length| self.expr(length)));
        match column.kind {
            WordType::Integer | WordType::Decimal => self.builder.number(name, words),
            WordType::Text => self.builder.text(name, words, length),
            WordType::Joined(mark, count) => self.builder.joined(name, words, mark, count),
        }
    }

    fn expr(&self, formula: Formula) -> Expr {
        formula.expr(&|variable| Expr::name(&self.names[&variable]))
    }
}

fn name_choices(column: &Column) -> &'static str {
    if column.kind == WordType::Text { TEXT_NAMES } else { VALUE_NAMES }
}

/// A word of a sentinel line, or the key of a query.
fn literal(word: &str) -> Field {
    let digits = word.trim_start_matches('-');
    let Ok(value) = digits.replace('.', "").parse() else {
        return Shape::from(ShapeKind::Quoted(word.into())).into();
    };
    let places = digits.split_once('.').map_or(0, |(_, places)| places.len() as u32);
    let mut number = Expr::from(ExprKind::Number(Number { value, places, width: 0 }));
    if word.starts_with('-') {
        number = ExprKind::Negative(Box::new(number)).into();
    }
    Shape::from(ShapeKind::Number(Range::Exactly(number))).into()
}
