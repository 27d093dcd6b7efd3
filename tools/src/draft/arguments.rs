//! Drafts the spec of a function-style problem, where each line is one JSON argument.

use super::page::{BOUNDS, DraftPage, SIZE_NAMES, VALUE_NAMES};
use super::word::{self, WordClass};
use crate::json::{self, Value};
use crate::rust::{Signature, ValueType};

/// Inner lists that always have one length, up to this, are fixed groups such as edges.
const MAX_GROUP: usize = 6;

/// A value, and the number of the input that holds it.
type Sighting<'a> = (usize, &'a Value);
/// One size for each input; `None` where the input does not show it.
type Sizes = Vec<Option<usize>>;

pub fn draft(inputs: &[String], signature: Option<&Signature>) -> String {
    let parse = |input: &String| -> Option<Vec<Value>> {
        let lines = input.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| json::parse(line).ok()).collect()
    };
    let mut calls: Vec<Vec<Value>> = inputs.iter().filter_map(parse).collect();
    let declared = signature.map_or(&[][..], |signature| &signature.parameters);
    let arity = calls.first().map_or(declared.len(), Vec::len);
    let declared = if declared.len() == arity { declared } else { &[] };
    calls.retain(|call| call.len() == arity);

    let mut drafter = ArgumentDrafter { inputs: calls.len(), ..Default::default() };
    if calls.len() < inputs.len() {
        drafter.page.remark("Some inputs are left out: they are not these arguments in JSON.");
    }
    let name = |position: usize| {
        let name = declared.get(position).map(|(name, _)| name.trim_start_matches("r#"));
        drafter.page.fresh_name(name.filter(|name| is_name(name)).unwrap_or(VALUE_NAMES))
    };
    let names: Vec<String> = (0..arity).map(name).collect();
    for (position, name) in names.iter().enumerate() {
        let values: Vec<_> = calls.iter().map(|call| &call[position]).enumerate().collect();
        let kind = declared.get(position).map_or(&ValueType::Unknown, |(_, kind)| kind);
        drafter.parameter(name, &values, kind);
    }
    drafter.finish()
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[derive(Default)]
struct ArgumentDrafter {
    page: DraftPage,
    inputs: usize,
    /// The lengths that a `let` names.
    lets: Vec<(String, Sizes)>,
    /// The lengths that earlier parameters give, such as `n` and `n - 1`.
    given: Vec<(String, Sizes)>,
}

impl ArgumentDrafter {
    fn parameter(&mut self, name: &str, values: &[Sighting], kind: &ValueType) {
        let shape = self.shape(name, values, kind, 0);
        self.page.push(0, &format!("{name}: {shape}"));
        let size = |(_, value): &Sighting| as_number(value)?.parse::<usize>().ok();
        if let Some(sizes) = values.iter().map(size).collect::<Option<Vec<_>>>() {
            self.given.push((name.into(), sizes.iter().copied().map(Some).collect()));
            let one_less = sizes.iter().map(|size| size.checked_sub(1));
            // In one input alone, a difference of one is too often chance.
            if sizes.iter().all(|&size| size > 0) && sizes.iter().any(|&size| size != sizes[0]) {
                self.given.push((format!("{name} - 1"), one_less.collect()));
            }
        }
    }

    fn finish(mut self) -> String {
        let mut values = Vec::new();
        for (name, sizes) in &self.lets {
            self.page.note(name, &word::seen_counts(sizes.iter().flatten().copied()));
            values.push(format!("{name}: {BOUNDS}"));
        }
        if !values.is_empty() {
            self.page.push_first(&format!("let {}", values.join(", ")));
        }
        self.page.finish()
    }

    /// The shape of values that stand inside `depth` lists. The type speaks where none was seen.
    fn shape(&mut self, name: &str, values: &[Sighting], kind: &ValueType, depth: usize) -> String {
        let numbers: Vec<&str> = values.iter().filter_map(|(_, value)| as_number(value)).collect();
        let texts: Vec<_> =
            values.iter().filter_map(|&(input, value)| Some((input, as_text(value)?))).collect();
        let lists: Vec<_> =
            values.iter().filter_map(|&(input, value)| Some((input, as_list(value)?))).collect();
        let bools = values.iter().filter(|(_, value)| matches!(value, Value::Bool(_))).count();
        let declared = values.is_empty().then_some(kind);

        let mut shapes = Vec::new();
        if !numbers.is_empty()
            || matches!(declared, Some(ValueType::Integer | ValueType::Float | ValueType::Unknown))
        {
            shapes.push(self.page.number(name, &numbers));
        }
        if bools > 0 || matches!(declared, Some(ValueType::Bool)) {
            shapes.push("true | false".into());
        }
        if !texts.is_empty() || matches!(declared, Some(ValueType::Text)) {
            shapes.push(self.text(name, &texts, depth));
        }
        if !lists.is_empty() || matches!(declared, Some(ValueType::List(_))) {
            let item = if let ValueType::List(item) = kind { item } else { &ValueType::Unknown };
            shapes.push(self.list(name, &lists, item, depth));
        }
        if numbers.len() + bools + texts.len() + lists.len() < values.len() {
            self.page.note(name, "null or an object, which a spec cannot describe");
            shapes.push("?".into());
        }
        shapes.join(" | ")
    }

    fn text(&mut self, name: &str, texts: &[(usize, &str)], depth: usize) -> String {
        let words: Vec<&str> = texts.iter().map(|&(_, text)| text).collect();
        if let WordClass::Joined(mark, count) = WordClass::of(&words) {
            return self.page.joined(name, &words, mark, count);
        }
        let sizes = self.sizes(texts.iter().map(|(input, text)| (*input, text.chars().count())));
        // Words in a list are rows of a grid only if several stand together, and are not letters.
        let are_rows = texts.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1.len() > 1);
        let length = sizes.filter(|_| depth == 0 || are_rows).map(|sizes| self.length(sizes));
        self.page.text(name, &words, length)
    }

    fn list(
        &mut self,
        name: &str,
        lists: &[(usize, &[Value])],
        item: &ValueType,
        depth: usize,
    ) -> String {
        let lengths = lists.iter().map(|(input, list)| (*input, list.len()));
        let sizes = self.sizes(lengths.clone());
        if depth == 1 && sizes.as_ref().is_some_and(|sizes| self.is_group(lists, sizes)) {
            return self.group(lists, item);
        }
        let count = sizes.map(|sizes| self.length(sizes));
        let items =
            lists.iter().flat_map(|&(input, list)| list.iter().map(move |item| (input, item)));
        let shape = self.shape(name, &items.collect::<Vec<_>>(), item, depth + 1);
        if count.is_none() {
            self.page.note("count", &word::seen_counts(lengths.map(|(_, length)| length)));
        }
        format!("[{shape}; {}]", count.as_deref().unwrap_or(BOUNDS))
    }

    /// Whether inner lists are fixed groups, not the rows of a grid.
    fn is_group(&self, lists: &[(usize, &[Value])], sizes: &Sizes) -> bool {
        let width = lists.first().map_or(0, |(_, list)| list.len());
        let most = if self.inputs > 1 { MAX_GROUP } else { 3 };
        (2..=most).contains(&width)
            && lists.iter().all(|(_, list)| list.len() == width)
            && (width == 2 && lists.len() != 2 * self.inputs || self.known_length(sizes).is_none())
    }

    fn group(&mut self, lists: &[(usize, &[Value])], item: &ValueType) -> String {
        let member = |position: usize| {
            let name = self.page.fresh_name(VALUE_NAMES);
            let values: Vec<_> =
                lists.iter().map(|&(input, list)| (input, &list[position])).collect();
            format!("{name}: {}", self.shape(&name, &values, item, 2))
        };
        format!("({})", (0..lists[0].1.len()).map(member).collect::<Vec<_>>().join(", "))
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

    fn known_length(&self, sizes: &Sizes) -> Option<String> {
        let is_seen = sizes.iter().any(Option::is_some);
        let mut known = self.given.iter().chain(&self.lets);
        known.find(|(_, known)| is_seen && known == sizes).map(|(name, _)| name.clone())
    }

    fn length(&mut self, sizes: Sizes) -> String {
        self.known_length(&sizes).unwrap_or_else(|| {
            let name = self.page.fresh_name(SIZE_NAMES);
            self.lets.push((name.clone(), sizes));
            name
        })
    }
}

fn as_number(value: &Value) -> Option<&str> {
    if let Value::Number(digits) = value { Some(digits) } else { None }
}

fn as_text(value: &Value) -> Option<&str> {
    if let Value::String(text) = value { Some(text) } else { None }
}

fn as_list(value: &Value) -> Option<&[Value]> {
    if let Value::Array(items) = value { Some(items) } else { None }
}
