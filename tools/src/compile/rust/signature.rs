//! The parameters and the result of `solution`: read from its source, or inferred from examples.

use std::fmt;

use super::functions::Function;
use super::items::Item;
use super::{Code, ValueType};
use engine::basics::json;

/// The template's parameter: a `solution` that still has it says nothing about the problem.
const PLACEHOLDER: &str = "example";
/// An alias may name itself.
const MAX_TYPE_DEPTH: usize = 16;
/// The most that a tuple can have and still be printed, and that the call of `solution` takes.
const MAX_PARAMETERS: usize = 12;
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

pub struct Signature {
    pub parameters: Vec<(String, ValueType)>,
    pub result: ValueType,
}

impl Signature {
    /// `None` until the user has given `solution` its parameters.
    pub fn find(source: &str) -> Option<Self> {
        let code = Code::of(source);
        let solution = code.all_functions().find(|function| function.name == "solution")?;
        let signature = Self::parse(&solution, &code)?;
        (signature.parameters.first()?.0 != PLACEHOLDER).then_some(signature)
    }

    pub(super) fn parse(function: &Function, code: &Code) -> Option<Self> {
        let (_, rest) = function.signature.split_once('(')?;
        let (list, result) = rest.rsplit_once("->").unwrap_or((rest, ""));
        let parameter = |text: &str| {
            let (name, kind) = text.split_once(':')?;
            Some((name.split_whitespace().last()?.to_owned(), parse_type(kind, code, 0)))
        };
        let list = split_outside_brackets(list.trim_end().strip_suffix(')')?, ',');
        let passed = list.filter(|text| !text.trim().is_empty()).skip(function.takes_self().into());
        let parameters = passed.map(parameter).collect::<Option<_>>()?;
        Some(Self { parameters, result: parse_type(result, code, 0) })
    }

    /// An example is its input, with one value a line, and its output. `None` if no Rust type fits.
    pub fn infer(columns: &[String], examples: &[(&str, &str)]) -> Option<Self> {
        let mut kinds = vec![ValueType::Unknown; columns.len() + 1];
        for (input, output) in examples {
            for (kind, line) in kinds.iter_mut().zip(input.lines().chain([*output])) {
                *kind = kind.clone().widened(&json::parse(line).ok()?)?;
            }
        }
        let result = kinds.pop()?;
        let mut parameters: Vec<(String, ValueType)> = Vec::new();
        for (number, (column, kind)) in (1..).zip(columns.iter().zip(kinds)) {
            let mut name = identifier(column).unwrap_or(format!("arg{number}"));
            while parameters.iter().any(|(other, _)| *other == name) {
                name += &number.to_string();
            }
            parameters.push((name, kind));
        }
        (1..=MAX_PARAMETERS).contains(&parameters.len()).then_some(Self { parameters, result })
    }
}

/// As Rust, without a body.
impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let list = self.parameters.iter().map(|(name, kind)| format!("{name}: {}", kind.to_rust()));
        let list = list.collect::<Vec<_>>().join(", ");
        write!(formatter, "fn solution({list}) -> {}", self.result.to_rust())
    }
}

fn parse_type(text: &str, code: &Code, depth: usize) -> ValueType {
    let words = text.trim().trim_start_matches('&').split_whitespace();
    let words: Vec<_> = words.filter(|word| *word != "mut" && !word.starts_with('\'')).collect();
    let kind = words.join(" ");
    let has_bits = |bits: &str| bits == "size" || bits.parse::<u8>().is_ok();
    let inside = |open, close| kind.strip_prefix(open)?.strip_suffix(close);
    let array_item = || split_outside_brackets(inside("[", ']')?, ';').next();
    let alias = |item: Item| {
        let ["type", name, "=", first, ..] = item.rest[..] else { return None };
        let aliased = code.text()[code.offset_of(first)..item.place.end].strip_suffix(';')?;
        (name == kind).then(|| parse_type(aliased, code, depth + 1))
    };
    match kind.as_str() {
        _ if depth == MAX_TYPE_DEPTH => ValueType::Unknown,
        "String" | "str" | "char" => ValueType::Text,
        "bool" => ValueType::Bool,
        "f32" | "f64" => ValueType::Float,
        _ if kind.strip_prefix(['i', 'u']).is_some_and(has_bits) => ValueType::Integer,
        _ => match inside("Vec<", '>').or_else(array_item) {
            Some(item) => ValueType::List(Box::new(parse_type(item, code, depth + 1))),
            None => code.items().find_map(alias).unwrap_or(ValueType::Unknown),
        },
    }
}

pub fn split_outside_brackets(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |c: char| {
        depth += i32::from("<([".contains(c)) - i32::from(">)]".contains(c));
        c == mark && depth == 0
    })
}

/// `캐시크기(cacheSize)` gives `cache_size`, and `type` gives `type_`.
fn identifier(column: &str) -> Option<String> {
    let name = column.split_once('(').map_or(column, |(_, inner)| inner);
    let (mut snake, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            snake.push(' ');
        }
        let is_legal = c.is_ascii_alphanumeric() || matches!(c, '가'..='힣');
        snake.push(if is_legal { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    let name = snake.split_whitespace().collect::<Vec<_>>().join("_");
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(if is_keyword(&name) { name + "_" } else { name })
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}
