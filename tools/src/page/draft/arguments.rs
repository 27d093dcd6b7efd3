//! Drafts the spec of a function-style problem, where each line is one JSON argument.

use super::builder::{Builder, SIZE_NAMES, VALUE_NAMES};
use super::seen;
use super::word::WordType;
use crate::compile::rust::{Signature, ValueType};
use engine::basics::json::{self, Value};
use engine::spec::syntax::{
    Expr, ExprKind, Field, Line, Operator, Range, Shape, ShapeKind, Statement, Tree,
};

/// Inner lists that always have one length, up to this, are fixed groups such as edges.
const MAX_GROUP: usize = 6;

/// A value, and the number of the input that holds it.
type Occurrence<'a> = (usize, &'a Value);
/// One size for each input; `None` where the input does not show it.
type Sizes = Vec<Option<usize>>;

/// Short inner lists may be fixed groups or rows, so there can be a draft for each reading.
pub fn drafts(inputs: &[String], signature: Option<&Signature>) -> Vec<Tree> {
    let parse = |input: &String| -> Option<Vec<Value>> {
        let lines = input.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| json::parse(line).ok()).collect()
    };
    let mut calls: Vec<Vec<Value>> = inputs.iter().filter_map(parse).collect();
    let declared = signature.map_or(&[][..], |signature| &signature.parameters);
    let arity = calls.first().map_or(declared.len(), Vec::len);
    let declared = if declared.len() == arity { declared } else { &[] };
    calls.retain(|call| call.len() == arity);

    let draft = |has_groups| {
        let mut drafter = Drafter { inputs: calls.len(), has_groups, ..Default::default() };
        let mut lines = drafter.parameters(&calls, declared, arity);
        if calls.len() < inputs.len() {
            let left_out = "Some inputs are left out: they are not these arguments in JSON.";
            lines.insert(0, Line::comment(left_out));
        }
        let lines = drafter.let_line().into_iter().chain(lines).collect();
        drafter.builder.finish(lines)
    };
    let mut drafts = vec![draft(true), draft(false)];
    drafts.dedup();
    drafts
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[derive(Default)]
struct Drafter {
    builder: Builder,
    inputs: usize,
    has_groups: bool,
    /// The lengths that a `let` names.
    lets: Vec<(String, Sizes)>,
    /// The lengths that earlier parameters give, such as `n` and `n - 1`.
    given: Vec<(Expr, Sizes)>,
}

impl Drafter {
    fn parameters(
        &mut self,
        calls: &[Vec<Value>],
        declared: &[(String, ValueType)],
        arity: usize,
    ) -> Vec<Line> {
        let name = |position: usize| {
            let name = declared.get(position).map(|(name, _)| name.trim_start_matches("r#"));
            self.builder.fresh_name(name.filter(|name| is_name(name)).unwrap_or(VALUE_NAMES))
        };
        let names: Vec<String> = (0..arity).map(name).collect();
        let line = |(position, name): (usize, &String)| {
            let values: Vec<_> = calls.iter().map(|call| &call[position]).enumerate().collect();
            let kind = declared.get(position).map_or(&ValueType::Unknown, |(_, kind)| kind);
            let field = Field::named(name, self.shape(name, &values, kind, 0));
            self.offer_as_length(name, &values);
            self.builder.line(Statement::Values(vec![field]))
        };
        names.iter().enumerate().map(line).collect()
    }

    fn offer_as_length(&mut self, name: &str, values: &[Occurrence]) {
        let sizes: Sizes = values.iter().map(|(_, value)| value.to_string().parse().ok()).collect();
        if sizes.contains(&None) {
            return;
        }
        let one_less: Sizes = sizes.iter().map(|&size| size?.checked_sub(1)).collect();
        // In one input alone, a difference of one is too often chance.
        let varies = sizes.iter().any(|&size| size != sizes[0]);
        self.given.push((Expr::name(name), sizes));
        if varies && !one_less.contains(&None) {
            let length = Expr::binary(Operator::Subtract, Expr::name(name), Expr::integer(1));
            self.given.push((length, one_less));
        }
    }

    fn let_line(&mut self) -> Option<Line> {
        let field = |(name, sizes): &(String, Sizes)| {
            self.builder.note(name, &seen::counts(sizes.iter().flatten().copied()));
            Field::named(name, ShapeKind::Number(Range::holes()).into())
        };
        let fields: Vec<Field> = self.lets.iter().map(field).collect();
        (!fields.is_empty()).then(|| self.builder.line(Statement::Let(fields)))
    }

    /// The shape of values that stand inside `depth` lists. If there are none, their type gives it.
    fn shape(
        &mut self,
        name: &str,
        values: &[Occurrence],
        kind: &ValueType,
        depth: usize,
    ) -> Shape {
        let (mut numbers, mut texts, mut lists, mut bools) = (vec![], vec![], vec![], 0);
        for &(input, value) in values {
            match value {
                Value::Number(digits) => numbers.push(digits.as_str()),
                Value::String(text) => texts.push((input, text.as_str())),
                Value::Array(items) => lists.push((input, items.as_slice())),
                Value::Bool(_) => bools += 1,
                Value::Null | Value::Object(_) => {}
            }
        }
        let declared = values.is_empty().then_some(kind);

        let mut shapes = Vec::new();
        if !numbers.is_empty()
            || matches!(declared, Some(ValueType::Integer | ValueType::Float | ValueType::Unknown))
        {
            shapes.push(self.builder.number(name, &numbers));
        }
        if bools > 0 || matches!(declared, Some(ValueType::Bool)) {
            shapes.extend([true, false].map(|value| ShapeKind::Bool(value).into()));
        }
        if !texts.is_empty() || matches!(declared, Some(ValueType::Text)) {
            shapes.push(self.text(name, &texts, depth));
        }
        if !lists.is_empty() || matches!(declared, Some(ValueType::List(_))) {
            let item = if let ValueType::List(item) = kind { item } else { &ValueType::Unknown };
            shapes.push(self.list(name, &lists, item, depth));
        }
        if numbers.len() + bools + texts.len() + lists.len() < values.len() {
            self.builder.note(name, "null or an object, which a spec cannot describe");
            shapes.push(ShapeKind::Number(Range::Exactly(ExprKind::Hole.into())).into());
        }
        if shapes.len() == 1 { shapes.remove(0) } else { ShapeKind::Either(shapes).into() }
    }

    fn text(&mut self, name: &str, texts: &[(usize, &str)], depth: usize) -> Shape {
        let words: Vec<&str> = texts.iter().map(|&(_, text)| text).collect();
        if let WordType::Joined(mark, count) = WordType::of(&words) {
            return self.builder.joined(name, &words, mark, count);
        }
        let sizes = self.sizes(texts.iter().map(|(input, text)| (*input, text.chars().count())));
        // Words in a list are rows of a grid only if several stand together, and are not letters.
        let are_rows = texts.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1.len() > 1);
        let length = sizes.filter(|_| depth == 0 || are_rows).map(|sizes| self.length(sizes));
        self.builder.text(name, &words, length)
    }

    fn list(
        &mut self,
        name: &str,
        lists: &[(usize, &[Value])],
        item: &ValueType,
        depth: usize,
    ) -> Shape {
        let lengths = lists.iter().map(|(input, list)| (*input, list.len()));
        let sizes = self.sizes(lengths.clone());
        if depth == 1 && sizes.as_ref().is_some_and(|sizes| self.is_group(lists, sizes)) {
            return self.group(lists, item);
        }
        let count = sizes.map(|sizes| self.length(sizes));
        let items =
            lists.iter().flat_map(|&(input, list)| list.iter().map(move |item| (input, item)));
        let shape = self.shape(name, &items.collect::<Vec<_>>(), item, depth + 1);
        let count = self.builder.count(count, lengths.map(|(_, length)| length));
        ShapeKind::List(Box::new(shape.into()), count).into()
    }

    /// Whether inner lists are fixed groups, not the rows of a grid.
    fn is_group(&self, lists: &[(usize, &[Value])], sizes: &Sizes) -> bool {
        let width = lists.first().map_or(0, |(_, list)| list.len());
        let most = if self.inputs > 1 { MAX_GROUP } else { 3 };
        self.has_groups
            && (2..=most).contains(&width)
            && lists.iter().all(|(_, list)| list.len() == width)
            && (width == 2 && lists.len() != 2 * self.inputs || self.known_length(sizes).is_none())
    }

    fn group(&mut self, lists: &[(usize, &[Value])], item: &ValueType) -> Shape {
        let member = |position: usize| {
            let name = self.builder.fresh_name(VALUE_NAMES);
            let values: Vec<_> =
                lists.iter().map(|&(input, list)| (input, &list[position])).collect();
            Field::named(&name, self.shape(&name, &values, item, 2))
        };
        ShapeKind::Group((0..lists[0].1.len()).map(member).collect(), vec![]).into()
    }

    /// Each input's one length; `None` if an input has two.
    fn sizes(&self, lengths: impl Iterator<Item = (usize, usize)>) -> Option<Sizes> {
        let mut sizes = vec![None; self.inputs];
        for (input, length) in lengths {
            if *sizes[input].get_or_insert(length) != length {
                return None;
            }
        }
        Some(sizes)
    }

    fn known_length(&self, sizes: &Sizes) -> Option<Expr> {
        let is_seen = sizes.iter().any(Option::is_some);
        let lets = self.lets.iter().map(|(name, sizes)| (Expr::name(name), sizes));
        let mut known =
            self.given.iter().map(|(length, sizes)| (length.clone(), sizes)).chain(lets);
        known.find(|&(_, known)| is_seen && known == sizes).map(|(length, _)| length)
    }

    fn length(&mut self, sizes: Sizes) -> Expr {
        self.known_length(&sizes).unwrap_or_else(|| {
            let name = self.builder.fresh_name(SIZE_NAMES);
            self.lets.push((name.clone(), sizes));
            Expr::name(&name)
        })
    }
}
