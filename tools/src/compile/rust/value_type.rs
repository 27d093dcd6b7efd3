//! The type of an argument or a result, as far as JSON can tell types apart.

use std::fmt;

use engine::basics::json::{Nesting, Value};

#[derive(Clone)]
pub enum ValueType {
    Integer,
    Float,
    Bool,
    Text,
    List(Box<ValueType>),
    Unknown,
}

impl ValueType {
    /// The narrowest type that holds this one's values and `value` too.
    pub(super) fn widened(self, value: &Value) -> Option<Self> {
        Some(match (self, value) {
            (Self::Unknown | Self::Integer, Value::Number(text)) if text.parse::<i64>().is_ok() => {
                Self::Integer
            }
            (Self::Unknown | Self::Integer | Self::Float, Value::Number(_)) => Self::Float,
            (Self::Unknown | Self::Bool, Value::Bool(_)) => Self::Bool,
            (Self::Unknown | Self::Text, Value::String(_)) => Self::Text,
            (Self::Unknown, Value::Array(_)) => {
                Self::List(Box::new(Self::Unknown)).widened(value)?
            }
            (Self::List(item), Value::Array(items)) => {
                Self::List(Box::new(items.iter().try_fold(*item, Self::widened)?))
            }
            _ => return None,
        })
    }

    /// As it is written in a new `solution`.
    pub(super) fn to_rust(&self) -> String {
        match self {
            // Hidden tests have larger numbers than the examples, and `usize` has 32 bits there.
            Self::Unknown | Self::Integer => "i64".into(),
            Self::Float => "f64".into(),
            Self::Bool => "bool".into(),
            Self::Text => "String".into(),
            Self::List(item) => format!("Vec<{}>", item.to_rust()),
        }
    }

    /// Whether valid JSON has this type. The first byte of each value tells, so none is built.
    pub fn fits(&self, json: &str) -> bool {
        let (mut nesting, mut depth, mut starts_value) = (Nesting::default(), 0, true);
        for byte in json.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            if !nesting.is_open() {
                match byte {
                    b']' => depth -= 1,
                    _ if starts_value && !self.may_start_with(byte, depth) => return false,
                    b'[' => depth += 1,
                    _ => {}
                }
                starts_value = matches!(byte, b'[' | b',');
            }
            nesting.follow(byte);
        }
        true
    }

    /// Asks about a value that stands inside `depth` lists.
    fn may_start_with(&self, byte: u8, depth: usize) -> bool {
        match self {
            Self::List(item) if depth > 0 => item.may_start_with(byte, depth - 1),
            Self::List(_) => byte == b'[',
            Self::Integer | Self::Float => byte == b'-' || byte.is_ascii_digit(),
            Self::Bool => matches!(byte, b't' | b'f'),
            Self::Text => byte == b'"',
            Self::Unknown => true,
        }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer | Self::Float => formatter.write_str("a number"),
            Self::Bool => formatter.write_str("true or false"),
            Self::Text => formatter.write_str("a string"),
            Self::List(item) => write!(formatter, "a list with each item {item}"),
            Self::Unknown => formatter.write_str("a JSON value"),
        }
    }
}
