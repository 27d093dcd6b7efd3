//! Follows a layout, and writes the Rust that reads each of its rows.

use std::mem::take;

use super::variables::{Type, Variable, has_index, is_reserved};
use crate::page::statement::layout::{Cell, Form, Layout, Rounds, Row};
use engine::spec::syntax::{Expr, ExprKind, Operator};

const WIDTH: usize = 100;
const INDENT: &str = "    ";
pub const LAST_LINE: &str = "Ok(()) // replace the example output with your answer";
/// What these names count is answered one by one.
const TEST_COUNTS: [&str; 4] = ["t", "q", "tc", "q_2"];
/// More values than this in a tuple do not fit a line of code.
const LONGEST_TUPLE: usize = 5;
/// Rust cannot print a longer tuple.
const LONGEST_PUSHED: usize = 12;

pub fn body(layout: &Layout, variables: &[Variable]) -> Option<String> {
    let names = variables.iter().map(|variable| variable.name.clone()).collect();
    let mut printer = Printer {
        layout,
        variables,
        names,
        unused: Vec::new(),
        index: None,
        text: String::new(),
        depth: 1,
    };
    match &layout.tests {
        Some((start, rounds)) => {
            let (head, test) = layout.rows.split_at(*start);
            printer.rows(head, &[], false)?;
            printer.index = None;
            printer.repeat(rounds, |printer| {
                printer.rows(test, &rounds.closing_words(), true)?;
                printer.answer()
            })?;
        }
        None => {
            printer.rows(&layout.rows, &[], true)?;
            printer.answer()?;
        }
    }
    printer.line(LAST_LINE);
    Some(printer.text)
}

struct Printer<'a> {
    layout: &'a Layout,
    variables: &'a [Variable],
    /// The names that are taken.
    names: Vec<String>,
    /// The variables that are read and not used yet. The example output prints them.
    unused: Vec<String>,
    /// The variable of the loop in hand, if a count needs it.
    index: Option<String>,
    text: String,
    depth: usize,
}

impl<'a> Printer<'a> {
    /// `closing` may stand in place of the first line. `is_last` says that no row follows these.
    fn rows(&mut self, rows: &[Row], mut closing: &[&str], is_last: bool) -> Option<()> {
        for (place, row) in (1..).zip(rows) {
            match (&row.rounds, take(&mut closing)) {
                (None, closing) => self.lines(row, closing)?,
                (Some(rounds), []) => self.repeated(row, rounds, is_last && place == rows.len())?,
                (Some(_), _) => return None,
            }
        }
        Some(())
    }

    fn repeated(&mut self, row: &Row, rounds: &Rounds, is_last: bool) -> Option<()> {
        let is_outermost = self.depth == 1;
        let are_tests = match rounds {
            Rounds::Count(count) => {
                let is_all =
                    self.layout.rows.len() == 2 && self.layout.rows[0].lines[0][0].len() == 1;
                TEST_COUNTS.contains(&count.to_string().as_str()) || is_all && row.lines.len() > 1
            }
            Rounds::Until { closing: None, .. } if !is_last || !is_outermost => return None,
            Rounds::Until { .. } => is_outermost,
        };
        let cells = row.lines.concat().concat();
        let own: Vec<&Variable> = cells.iter().filter_map(|cell| self.variable(cell)).collect();
        let is_triangle = own.iter().flat_map(|one| &one.items).any(has_index);
        self.index = is_triangle.then(|| self.free_name(&["i", "j", "k"]));

        if are_tests && is_last || row.has_forms() {
            return self.repeat(rounds, |printer| {
                printer.lines(row, &rounds.closing_words())?;
                printer.answer()
            });
        }
        let is_plain = own.len() == cells.len() && own.iter().all(|one| !one.is_count);
        match rounds {
            Rounds::Count(count) if is_plain && own.len() <= LONGEST_TUPLE => {
                self.collect(count, &own)
            }
            _ if own.len() > LONGEST_PUSHED => None,
            _ => self.push_each(row, rounds),
        }
    }

    /// One `let` for a list of all the rounds.
    fn collect(&mut self, count: &Expr, own: &[&Variable]) -> Option<()> {
        let value = match own {
            [one] if one.items.is_none() => self.list(count, one)?,
            _ => {
                let reads = own.iter().map(|one| self.read(one)).collect::<Option<Vec<_>>>()?;
                let (index, range) = self.range(count)?;
                format!("({range}).map(|{index}| {}).collect()", tuple(&reads))
            }
        };
        let names: Vec<&str> = own.iter().map(|one| one.name.as_str()).collect();
        let name = match (&names[..], own) {
            ([name], _) => name.to_string(),
            (["u", ..], _) => self.free_name(&["edges", "items"]),
            ([from, ..], [a, b, ..]) if *from != "l" && a.limit.is_some() && a.limit == b.limit => {
                self.free_name(&["edges", "items"])
            }
            _ if names.iter().all(|name| name.len() == 1) => {
                self.free_name(&[&names.concat(), "items"])
            }
            _ => self.free_name(&["items", "rows"]),
        };
        let types: Vec<String> = own.iter().map(|one| type_of(one)).collect();
        self.binding(&name, &format!("Vec<{}>", tuple(&types)), &value);
        self.unused.push(name);
        Some(())
    }

    /// A loop that pushes each round to a list.
    fn push_each(&mut self, row: &Row, rounds: &Rounds) -> Option<()> {
        let (list, outer) = (self.free_name(&["rows", "items"]), take(&mut self.unused));
        self.line(&format!("let mut {list} = Vec::new();"));
        self.repeat(rounds, |printer| {
            printer.lines(row, &rounds.closing_words())?;
            let round = tuple(&take(&mut printer.unused));
            printer.line(&format!("{list}.push({round});"));
            Some(())
        })?;
        self.unused = [outer, vec![list]].concat();
        Some(())
    }

    fn lines(&mut self, row: &Row, mut closing: &[&str]) -> Option<()> {
        row.lines.iter().try_for_each(|forms| match (&forms[..], take(&mut closing)) {
            ([form], closing) => self.form(form, closing),
            (_, []) => self.query(forms),
            _ => None,
        })
    }

    fn form(&mut self, cells: &[Cell], closing: &[&str]) -> Option<()> {
        let mut tests = Vec::new();
        for (place, cell) in cells.iter().enumerate() {
            let Some(variable) = self.variable(cell) else {
                self.line("input.read::<String>();");
                continue;
            };
            self.binding(&variable.name, &type_of(variable), &self.read(variable)?);
            if !variable.is_count {
                self.unused.push(variable.name.clone());
            }
            if let (Some(word), None) = (closing.get(place), &variable.items) {
                tests.push(equals(variable, word));
                if tests.len() == closing.len() {
                    self.line(&format!("if {} {{", tests.join(" && ")));
                    self.line(&format!("{INDENT}break;"));
                    self.line("}");
                }
            }
        }
        if tests.len() == closing.len() { Some(()) } else { None }
    }

    /// Each form must start with a word of its own.
    fn query(&mut self, forms: &[Form]) -> Option<()> {
        let mut keys: Vec<&str> = Vec::new();
        for form in forms {
            match form.first()? {
                Cell::Fixed(key) if !keys.contains(&key.as_str()) => keys.push(key),
                _ => return None,
            }
        }
        let has_numbers =
            keys.iter().all(|key| key.parse::<i64>().is_ok_and(|n| n.to_string() == *key));
        let read =
            if has_numbers { "input.read::<i64>()" } else { "input.read::<String>().as_str()" };
        self.braces(&format!("match {read}"), |printer| {
            for (key, form) in keys.iter().zip(forms) {
                let head = if has_numbers { format!("{key} =>") } else { format!("{key:?} =>") };
                if form.len() == 1 && printer.unused.is_empty() {
                    printer.line(&format!("{head} {{}}"));
                } else {
                    printer.braces(&head, |printer| {
                        printer.form(&form[1..], &[])?;
                        printer.answer()
                    })?;
                }
            }
            printer.line("_ => unreachable!(),");
            Some(())
        })
    }

    fn repeat(
        &mut self,
        rounds: &Rounds,
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let head = match rounds {
            Rounds::Count(count) => {
                let (index, range) = self.range(count)?;
                format!("for {index} in {range}")
            }
            Rounds::Until { closing: None, .. } => "while !input.is_at_end()".into(),
            Rounds::Until { .. } => "loop".into(),
        };
        self.braces(&head, body)
    }

    /// Prints what was read, so that no variable is unused.
    fn answer(&mut self) -> Option<()> {
        if !self.unused.is_empty() {
            let names = take(&mut self.unused).join(":?} {");
            self.line(&format!("writeln!(out, \"{{{names}:?}}\")?;"));
        }
        Some(())
    }

    fn variable(&self, cell: &Cell) -> Option<&'a Variable> {
        if let Cell::Value(at) = *cell { Some(&self.variables[at]) } else { None }
    }

    fn read(&self, variable: &Variable) -> Option<String> {
        match &variable.items {
            Some(count) => self.list(count, variable),
            None => self.item(variable),
        }
    }

    fn list(&self, count: &Expr, variable: &Variable) -> Option<String> {
        let count = self.count(count, 0)?;
        Some(match variable.kind {
            Type::Bytes | Type::Line => {
                format!("(0..{count}).map(|_| {}).collect()", self.item(variable)?)
            }
            _ => format!("input.vec({count})"),
        })
    }

    fn item(&self, variable: &Variable) -> Option<String> {
        Some(match (variable.kind, &variable.letters) {
            (_, Some(letters)) => {
                format!(
                    "if {} == 0 {{ Vec::new() }} else {{ input.bytes() }}",
                    self.count(letters, 0)?
                )
            }
            (Type::Bytes, _) => "input.bytes()".into(),
            (Type::Line, _) => "input.line()".into(),
            _ => "input.read()".into(),
        })
    }

    /// The variable of a loop, and its range. The spec's `index` counts from 1.
    fn range(&self, count: &Expr) -> Option<(&str, String)> {
        let count = self.count(count, 0)?;
        Some(match &self.index {
            Some(index) => (index, format!("1..={count}")),
            None => ("_", format!("0..{count}")),
        })
    }

    /// The count in Rust. It is in brackets if it binds less tightly than `least`.
    fn count(&self, count: &Expr, least: u8) -> Option<String> {
        if let Some(fixed) = count.value(&|_| None) {
            return u32::try_from(fixed).ok().map(|fixed| fixed.to_string());
        }
        let (operator, left, right) = match &count.kind {
            ExprKind::Binary(operator, left, right) => (operator, left, right),
            ExprKind::Name(name) => {
                return Some(self.variables[self.layout.named(name)?].name.clone());
            }
            ExprKind::Index => return self.index.clone(),
            _ => return None,
        };
        let (mark, own) = match operator {
            Operator::Power if **left == Expr::integer(2) => ("<<", 0),
            Operator::Add => ("+", 1),
            Operator::Subtract => ("-", 1),
            Operator::Multiply => ("*", 2),
            Operator::Divide => ("/", 2),
            _ => return None,
        };
        let code = match mark {
            "<<" => format!("1 << {}", self.count(right, 3)?),
            _ => format!("{} {mark} {}", self.count(left, own)?, self.count(right, own + 1)?),
        };
        Some(if own < least { format!("({code})") } else { code })
    }

    fn free_name(&mut self, choices: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", choices[choices.len() - 1]));
        let mut names = choices.iter().map(|name| name.to_string()).chain(numbered);
        let is_free = |name: &String| !self.names.contains(name) && !is_reserved(name);
        let name = names.find(is_free).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    fn binding(&mut self, name: &str, kind: &str, value: &str) {
        let head = format!("let {name}: {kind} =");
        if self.depth * INDENT.len() + head.len() + value.len() + 1 < WIDTH {
            self.line(&format!("{head} {value};"));
        } else {
            self.line(&head);
            self.line(&format!("{INDENT}{value};"));
        }
    }

    fn braces(&mut self, head: &str, inside: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.line(&format!("{head} {{"));
        self.depth += 1;
        inside(self)?;
        self.depth -= 1;
        self.line("}");
        Some(())
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }
}

fn type_of(variable: &Variable) -> String {
    let item = match variable.kind {
        Type::Usize => "usize",
        Type::I64 => "i64",
        Type::I128 => "i128",
        Type::F64 => "f64",
        Type::Char => "char",
        Type::Bytes => "Vec<u8>",
        Type::Keyword | Type::Line => "String",
    };
    if variable.items.is_some() { format!("Vec<{item}>") } else { item.into() }
}

/// The test for a word of a closing line. The variable's type holds that word.
fn equals(Variable { name, kind, .. }: &Variable, word: &str) -> String {
    match kind {
        Type::F64 if !word.contains('.') => format!("{name} == {word}.0"),
        Type::Usize | Type::I64 | Type::I128 | Type::F64 => format!("{name} == {word}"),
        Type::Char => format!("{name} == '{word}'"),
        Type::Bytes => format!("{name} == b{word:?}"),
        Type::Keyword | Type::Line => format!("{name} == {word:?}"),
    }
}

fn tuple(items: &[String]) -> String {
    if let [one] = items { one.clone() } else { format!("({})", items.join(", ")) }
}
