//! The layout of a function's arguments. The examples show it, and the statement names its parts.

use super::{Cell, Kind, Layout, Row, Value};
use crate::page::statement::phrases::Cue;
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::{self, Symbol, Token};
use engine::basics::input_style::InputStyle;
use engine::basics::json::{self, Value as Json};

/// Rows of one width up to this, such as edges, are groups.
const MAX_GROUP: usize = 8;
const UNNAMED: &str = "a b c d e f g h";

pub fn layout(parameters: &[String], sentences: &[Sentence], inputs: &[&str]) -> Option<Layout> {
    let parse = |input: &&str| input.lines().map(|line| json::parse(line).ok()).collect();
    let calls: Vec<Vec<Json>> = inputs.iter().map(parse).collect::<Option<_>>()?;
    let mut layout = Layout::default();
    for (position, parameter) in parameters.iter().enumerate() {
        let arguments = calls.iter().map(|call| call.get(position)).collect::<Option<Vec<_>>>()?;
        let index = declare(&mut layout, parameter, &arguments, sentences)?;
        layout.rows.push(Row { rounds: None, lines: vec![vec![vec![Cell::Value(index)]]] });
    }
    Some(layout).filter(|layout| !layout.rows.is_empty())
}

fn declare(
    layout: &mut Layout,
    name: &str,
    arguments: &[&Json],
    sentences: &[Sentence],
) -> Option<usize> {
    let mut value = leaf(name, arguments)?;
    let rows = items(arguments).unwrap_or_default();
    let is_even = |rows: &[&Json]| rows.iter().all(|row| size(row) == size(&rows[0]));
    let is_grid =
        arguments.iter().all(|&argument| is_even(&items(&[argument]).unwrap_or_default()));

    if value.lists.len() == 2
        && is_even(&rows)
        && let Some(names) = member_names(name, size(rows.first()?), arguments.len(), sentences)
    {
        let group =
            layout.declare(Value { lists: vec![None], kind: Kind::Group, ..value }, UNNAMED);
        for (position, name) in names.iter().enumerate() {
            let column: Vec<&Json> =
                items(&rows)?.into_iter().skip(position).step_by(names.len()).collect();
            layout.declare(Value { member_of: Some(group), ..leaf(name, &column)? }, UNNAMED);
        }
        return Some(group);
    }
    let has_rows = value.lists.len() == 2
        || value.lists.len() == 1 && value.is_text() && rows.iter().any(|row| size(row) > 2);
    let is_stated = sentences.iter().any(|sentence| {
        sentence.text.contains(name)
            && sentence.has(Cue::Same)
            && sentence.has(Cue::Length)
            && sentence.has(Cue::All)
    });
    let has_width = value.length(1).is_some() && value.length(2).is_none();
    if is_grid && (has_rows && rows.len() > arguments.len() || has_width && is_stated) {
        let about = || sentences.iter().filter(|sentence| sentence.text.contains(name));
        let symbol = about().find_map(side);
        let says_square = symbol.is_some() || about().any(|sentence| sentence.has(Cue::Square));
        let symbol = symbol.filter(|side| layout.spelled(&side.base).is_none());
        let width =
            layout.declare(Value { symbol, kind: Kind::Hidden, ..Value::default() }, "width");
        let width = Some(layout.values[width].itself());
        let is_square = |argument: &&Json| {
            items(&[argument]).is_some_and(|rows| rows.first().map(size) == Some(rows.len()))
        };
        if says_square && arguments.iter().all(is_square) {
            value.lists[0].clone_from(&width);
        }
        match value.lists.get_mut(1) {
            Some(inner) => *inner = width,
            None => value.kind = Kind::Text(width),
        }
        if !is_stated && !says_square && !about().any(|sentence| sentence.has(Cue::Columns)) {
            layout.guess(format!("all items of `{name}` have one length"));
        }
    }
    Some(layout.declare(value, UNNAMED))
}

/// The n of "an n * n board".
fn side(sentence: &Sentence) -> Option<Symbol> {
    sentence.tokens.windows(3).find_map(|three| match three {
        [Token::Name(rows), _, Token::Name(columns)] if rows == columns && !three[1].joins() => {
            Some(rows.clone())
        }
        _ => None,
    })
}

fn size(row: &&Json) -> usize {
    match row {
        Json::Array(items) => items.len(),
        Json::String(text) => text.chars().count(),
        _ => 0,
    }
}

/// The items of these lists, if all are lists.
fn items<'a>(lists: &[&'a Json]) -> Option<Vec<&'a Json>> {
    let items =
        lists.iter().map(|list| if let Json::Array(items) = list { Some(items) } else { None });
    Some(items.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn leaf(name: &str, values: &[&Json]) -> Option<Value> {
    if !values.is_empty()
        && let Some(items) = items(values)
    {
        let mut value = leaf(name, &items)?;
        value.lists.push(None);
        value.is_ever_empty.insert(0, values.iter().any(|list| size(list) == 0));
        return Some(value);
    }
    let word = |value: &&Json| match value {
        Json::Number(word) | Json::String(word) => Some(word.clone()),
        Json::Bool(value) => Some(value.to_string()),
        _ => None,
    };
    let words: Vec<String> = values.iter().map(word).collect::<Option<_>>()?;
    let kind = match values.first() {
        Some(Json::String(_)) => Kind::Text(None),
        Some(Json::Bool(_)) => Kind::Bool,
        _ => Kind::of(&words),
    };
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let symbol = is_name.then(|| Symbol { base: name.into(), subscripts: Vec::new() });
    let nouns = if is_name { Vec::new() } else { tokens::of(name, InputStyle::Function) };
    let is_ever_empty = vec![words.iter().any(String::is_empty)];
    Some(Value { symbol, nouns, kind, words, is_ever_empty, ..Value::default() })
}

/// The names in "each row of `edges` is [a, b, cost]". A name may be a few words, or be missing.
fn member_names(
    list: &str,
    width: usize,
    calls: usize,
    sentences: &[Sentence],
) -> Option<Vec<String>> {
    if !(2..=MAX_GROUP).contains(&width) {
        return None;
    }
    // With no statement, rows are groups if they are short, or as wide in every call.
    if sentences.is_empty() && (width <= 3 || calls > 1) {
        return Some(vec![String::new(); width]);
    }
    let about = || sentences.iter().rev().filter(|sentence| sentence.text.contains(list));
    let listed = |sentence: &Sentence| {
        let brackets = sentence.text.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
        let names = |(inside, _): (&str, &str)| -> Vec<String> {
            inside.split(',').map(|name| name.trim_matches([' ', '`', '"', '$']).into()).collect()
        };
        let is_name = |name: &String| name.starts_with(char::is_alphabetic);
        brackets.map(names).find(|names| names.len() == width && names.iter().all(is_name))
    };
    let by_position = |sentence: &Sentence| {
        sentence.text.contains(&format!("{list}[i][1]")).then(|| vec![String::new(); width])
    };
    let names = about().find_map(listed).or(about().find_map(by_position));
    names.or(sentences.iter().find_map(listed))
}
