//! Splits code into tokens, and reads its items and paths from them.

use std::fmt;
use std::ops::Range;

use super::code::{Code, is_in_word, word_or_mark};

/// What may stand before the word that says what an item is.
const QUALIFIERS: [&str; 4] = ["pub", "unsafe", "async", "extern"];
const TYPES: [&str; 4] = ["struct", "enum", "union", "trait"];

/// An item such as `#[inline] pub fn f() {}`. Its parts are tokens.
pub struct Item<'a> {
    /// From the end of the item before, so that it has its comments too.
    pub place: Range<usize>,
    pub tokens: Vec<&'a str>,
    /// Each one's first token is its `#`.
    pub attributes: Vec<Vec<&'a str>>,
    /// From the word that says what it is, such as `fn`.
    pub rest: Vec<&'a str>,
}

impl<'a> Item<'a> {
    pub fn keyword(&self) -> &'a str {
        self.rest.first().unwrap_or(&"")
    }

    pub fn name(&self) -> &'a str {
        self.rest.iter().skip(1).find(|&&token| is_word(token) && token != "mut").unwrap_or(&"")
    }

    /// `r#type` gives `type`.
    pub fn plain_name(&self) -> &'a str {
        self.name().trim_start_matches("r#")
    }

    pub fn attribute(&self, name: &str) -> Option<&Vec<&'a str>> {
        self.attributes.iter().find(|it| it.iter().find(|it| is_word(it)) == Some(&name))
    }

    pub fn is_for_tests(&self) -> bool {
        let starts = ["#[test]", "#[cfg(test)]", "#[cfg(all(test,"];
        self.attributes.iter().any(|it| starts.iter().any(|start| it.concat().starts_with(start)))
    }

    pub fn is_public(&self) -> bool {
        self.tokens[..self.tokens.len() - self.rest.len()].contains(&"pub")
    }

    /// A trait counts as a type.
    pub fn is_type(&self) -> bool {
        TYPES.contains(&self.keyword())
    }

    /// Whether it defines its `name`.
    pub fn is_definition(&self) -> bool {
        let others = ["fn", "const", "static", "type", "mod", "macro_rules"];
        self.is_type() || others.contains(&self.keyword())
    }

    /// The types that it defines, at any depth. `struct $name` gives `name`.
    pub fn types(&self) -> impl Iterator<Item = &'a str> {
        self.rest.windows(3).filter_map(|window| match *window {
            [keyword, "$", name] | [keyword, name, _] if TYPES.contains(&keyword) => Some(name),
            _ => None,
        })
    }

    /// As in `a::b! { c }`.
    pub fn is_macro_call(&self) -> bool {
        self.rest
            .split(|token| ["{", "(", "["].contains(token))
            .next()
            .is_some_and(|it| it.ends_with(&["!"]))
    }

    /// What stands before its `{`, and what follows from there.
    pub fn head_and_body(&self) -> (&[&'a str], &[&'a str]) {
        self.rest.split_at(self.rest.iter().position(|&it| it == "{").unwrap_or(self.rest.len()))
    }
}

/// `a::{b, c as d}` has two of these.
#[derive(Clone, Default)]
pub struct Path<'a> {
    pub segments: Vec<&'a str>,
    pub alias: Option<&'a str>,
}

impl Path<'_> {
    pub fn is_in_std(&self) -> bool {
        matches!(self.segments[..], ["std" | "core" | "alloc", ..])
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let alias = self.alias.map_or(String::new(), |alias| format!(" as {alias}"));
        write!(formatter, "{}{alias}", self.segments.join("::"))
    }
}

impl Code {
    /// Words, `::` and single marks, as slices of `text()`.
    pub fn tokens(&self) -> Vec<&str> {
        let is_space = |c: char| c.is_whitespace() || c == '\u{FEFF}';
        let (mut tokens, mut rest) = (Vec::new(), self.text().trim_start_matches(is_space));
        while !rest.is_empty() {
            let length = match rest.strip_prefix("r#") {
                Some(raw_name) if is_word(raw_name) => 2 + word_or_mark(raw_name),
                _ if rest.starts_with("::") => 2,
                _ => word_or_mark(rest),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start_matches(is_space);
        }
        tokens
    }

    pub fn place_of(&self, first: &str, last: &str) -> Range<usize> {
        self.offset_of(first)..self.offset_of(last) + last.len()
    }

    pub fn place_of_all(&self, tokens: &[&str]) -> Range<usize> {
        self.place_of(tokens[0], tokens[tokens.len() - 1])
    }

    /// The top-level items, without those that only `cargo test` builds.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.items_of(&self.tokens(), 0).into_iter().filter(|item| !item.is_for_tests())
    }

    /// The items between the braces of this one.
    pub fn items_inside<'a>(&self, item: &Item<'a>) -> Vec<Item<'a>> {
        match item.head_and_body().1 {
            [open, inside @ .., "}"] => self.items_of(inside, self.offset_of(open) + 1),
            _ => Vec::new(),
        }
    }

    /// The first item's place begins at `start`. An inner attribute is an item of its own.
    pub fn items_of<'a>(&self, mut tokens: &[&'a str], mut start: usize) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        while !tokens.is_empty() {
            let (mut attributes, mut rest) = (Vec::new(), tokens);
            let is_inner = tokens.starts_with(&["#", "!"]);
            while rest.first() == Some(&"#") && (!is_inner || attributes.is_empty()) {
                attributes.extend(rest.split_off(..length_to(rest, &["]"])).map(Vec::from));
            }
            let length = if is_inner { 0 } else { skip_qualifiers(&mut rest) };
            let own = tokens.split_off(..tokens.len() - rest.len() + length).unwrap_or_default();
            let end = self.place_of_all(own).end;
            items.push(Item {
                place: start..end,
                tokens: own.into(),
                attributes,
                rest: rest[..length].into(),
            });
            start = end;
        }
        items
    }
}

/// Moves on to the keyword of an item, and gives the item's length from there.
fn skip_qualifiers(rest: &mut &[&str]) -> usize {
    loop {
        match rest {
            ["pub", "(", ..] => *rest = &rest[length_to(rest, &[")"])..],
            ["const", "fn" | "unsafe" | "extern", ..] => *rest = &rest[1..],
            [word, ..] if QUALIFIERS.contains(word) => *rest = &rest[1..],
            ["use" | "const" | "static" | "type", ..] => return length_to(rest, &[";"]),
            _ => return length_to(rest, &[";", "}"]),
        }
    }
}

/// Up to and with the first of the `ends` that leaves no bracket open.
fn length_to(tokens: &[&str], ends: &[&str]) -> usize {
    let mut depth = 0_usize;
    let end = tokens.iter().position(|token| {
        match *token {
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && ends.contains(token)
    });
    end.map_or(tokens.len(), |end| end + 1)
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// The paths of the `use` that these tokens start with.
pub fn imports<'a>(tokens: &[&'a str]) -> Vec<Path<'a>> {
    let (mut paths, mut path, mut groups) = (Vec::new(), Path::default(), Vec::new());
    for pair in tokens[..length_to(tokens, &[";"])].windows(2) {
        match *pair {
            [_, "{"] => groups.push(path.clone()),
            [last, end @ ("," | "}" | ";")] => {
                if (is_word(last) || last == "*") && !path.segments.is_empty() {
                    paths.push(path);
                }
                if end == "}" {
                    groups.pop();
                }
                path = groups.last().cloned().unwrap_or_default();
            }
            ["as", alias] => path.alias = Some(alias),
            [_, "self"] if !path.segments.is_empty() => {}
            [_, "as" | "::" | "$"] => {}
            [.., segment] => path.segments.push(segment),
            [] => {}
        }
    }
    paths
}
