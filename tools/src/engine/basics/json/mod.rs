//! JSON (RFC 8259), read strictly. Numbers keep their digits, so big integers stay exact.

pub mod arbitrary;
#[cfg(test)]
mod tests;

use std::fmt;

const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(String),
    String(String),
    Array(Vec<Value>),
    Object(Vec<(String, Value)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invalid {
    TooDeep,
    /// The offset of the first byte that does not fit.
    At(usize),
}

impl Value {
    /// A member of an object; `Null` if there is none.
    pub fn get(&self, key: &str) -> &Value {
        let Value::Object(members) = self else {
            return &Value::Null;
        };
        let member = members.iter().rfind(|(name, _)| name == key);
        member.map_or(&Value::Null, |(_, value)| value)
    }
}

pub fn parse(text: &str) -> Result<Value, Invalid> {
    Parser { text, rest: text, keeps_items: true }.document()
}

/// Accepts what `parse` accepts, but builds no value, which takes many times the text's memory.
pub fn check(text: &str) -> Result<(), Invalid> {
    Parser { text, rest: text, keeps_items: false }.document().map(drop)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// If not, every array and object comes out empty.
    keeps_items: bool,
}

impl Parser<'_> {
    fn invalid(&self) -> Invalid {
        Invalid::At(self.text.len() - self.rest.len())
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, mark: &str) -> Result<(), Invalid> {
        self.skip_space();
        if self.eat(mark) { Ok(()) } else { Err(self.invalid()) }
    }

    fn document(&mut self) -> Result<Value, Invalid> {
        let value = self.value(0)?;
        self.skip_space();
        if self.rest.is_empty() { Ok(value) } else { Err(self.invalid()) }
    }

    fn value(&mut self, depth: usize) -> Result<Value, Invalid> {
        self.skip_space();
        if depth == MAX_DEPTH && self.rest.starts_with(['[', '{']) {
            Err(Invalid::TooDeep)
        } else if self.eat("[") {
            self.list("]", |parser| parser.value(depth + 1)).map(Value::Array)
        } else if self.eat("{") {
            let member = |parser: &mut Self| {
                let key = parser.string()?;
                parser.expect(":")?;
                Ok((key, parser.value(depth + 1)?))
            };
            self.list("}", member).map(Value::Object)
        } else if self.rest.starts_with('"') {
            self.string().map(Value::String)
        } else if self.eat("true") {
            Ok(Value::Bool(true))
        } else if self.eat("false") {
            Ok(Value::Bool(false))
        } else if self.eat("null") {
            Ok(Value::Null)
        } else {
            self.number()
        }
    }

    fn list<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T, Invalid>,
    ) -> Result<Vec<T>, Invalid> {
        let (mut items, mut separator) = (Vec::new(), "");
        while self.expect(close).is_err() {
            self.expect(std::mem::replace(&mut separator, ","))?;
            let item = item(self)?;
            if self.keeps_items {
                items.push(item);
            }
        }
        Ok(items)
    }

    fn number(&mut self) -> Result<Value, Invalid> {
        let start = self.rest;
        self.eat("-");
        if !self.eat("0") {
            self.digits()?;
        }
        if self.eat(".") {
            self.digits()?;
        }
        if self.eat("e") || self.eat("E") {
            let _signed = self.eat("+") || self.eat("-");
            self.digits()?;
        }
        Ok(Value::Number(start[..start.len() - self.rest.len()].into()))
    }

    fn digits(&mut self) -> Result<(), Invalid> {
        let count = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        self.rest = &self.rest[count..];
        if count > 0 { Ok(()) } else { Err(self.invalid()) }
    }

    fn string(&mut self) -> Result<String, Invalid> {
        self.expect("\"")?;
        let mut string = String::new();
        loop {
            let special = self.rest.find(|c| c == '"' || c == '\\' || c < ' ');
            let (plain, rest) = self.rest.split_at(special.unwrap_or(self.rest.len()));
            string += plain;
            self.rest = rest;
            if self.eat("\"") {
                return Ok(string);
            }
            string.push(self.escape().ok_or(self.invalid())?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        const SHORT: [&str; 8] = ["\\\"", "\\\\", "\\/", "\\n", "\\t", "\\r", "\\b", "\\f"];
        if let Some(index) = SHORT.iter().position(|escape| self.eat(escape)) {
            return "\"\\/\n\t\r\x08\x0C".chars().nth(index);
        }
        // This takes a second unit only after the first half of a surrogate pair.
        let units = std::iter::from_fn(|| {
            let (hex, rest) = self.rest.strip_prefix("\\u")?.split_at_checked(4)?;
            self.rest = rest;
            if hex.starts_with('+') { None } else { u16::from_str_radix(hex, 16).ok() }
        });
        char::decode_utf16(units).next()?.ok()
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Invalid::TooDeep => write!(formatter, "JSON nested more than {MAX_DEPTH} deep"),
            Invalid::At(offset) => write!(formatter, "not valid JSON at byte {}", offset + 1),
        }
    }
}

/// One line of JSON, with no spaces.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => out.write_str("null"),
            Value::Bool(value) => write!(out, "{value}"),
            Value::Number(digits) => out.write_str(digits),
            Value::String(text) => out.write_str(&quoted(text)),
            Value::Array(items) => {
                write!(out, "[{}]", Vec::from_iter(items.iter().map(Value::to_string)).join(","))
            }
            Value::Object(members) => {
                let members = members.iter().map(|(key, value)| format!("{}:{value}", quoted(key)));
                write!(out, "{{{}}}", Vec::from_iter(members).join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => json.extend(c.escape_default()),
            _ if c.is_control() => json += &format!("\\u{:04x}", c as u32),
            _ => json.push(c),
        }
    }
    json + "\""
}

/// Follows JSON a byte at a time, to tell whether a string or an object is open.
#[derive(Default)]
pub struct Nesting {
    in_string: bool,
    escaped: bool,
    objects: usize,
}

impl Nesting {
    pub fn is_open(&self) -> bool {
        self.in_string || self.objects > 0
    }

    pub fn follow(&mut self, byte: u8) {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            b'\\' => self.escaped = self.in_string,
            b'{' if !self.in_string => self.objects += 1,
            b'}' if !self.in_string => self.objects = self.objects.saturating_sub(1),
            _ => {}
        }
    }
}
