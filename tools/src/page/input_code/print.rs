//! Writes a plan as Rust.

use std::borrow::Borrow;
use std::mem::take;

use super::plan::{Counter, Id, Kind, Plan, Read, Rounds, Step, Value};

const WIDTH: usize = 100;
const INDENT: &str = "    ";
pub const LAST_LINE: &str = "Ok(()) // replace the example output with your answer";

pub fn body(plan: &Plan) -> String {
    let mut printer = Printer { values: &plan.values, text: String::new(), depth: 1 };
    printer.block(&plan.steps, vec![], None);
    printer.line(LAST_LINE);
    printer.text
}

struct Printer<'a> {
    values: &'a [Value],
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    fn braces(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.line("}");
    }

    /// Ends by pushing its values to `list`, or else by printing them, so that none is unused.
    fn block(&mut self, steps: &[Step], mut unused: Vec<Id>, list: Option<Id>) {
        for step in steps {
            match step {
                Step::Let(id, read) => self.binding(*id, read),
                Step::BreakAt(words) => self.break_at(words),
                Step::Loop(rounds, body, Some(list)) => {
                    self.line(&format!("let mut {} = Vec::new();", self.values[*list].name));
                    self.repeat(rounds, body, vec![], Some(*list));
                }
                Step::Loop(rounds, body, None) => {
                    self.repeat(rounds, body, take(&mut unused), None)
                }
                Step::Match(forms) => self.forms(forms, take(&mut unused)),
            }
            if let Step::Let(id, _) | Step::Loop(_, _, Some(id)) = *step
                && !self.values[id].is_count
            {
                unused.push(id);
            }
        }
        let names: Vec<&str> = unused.iter().map(|&id| self.values[id].name.as_str()).collect();
        if let Some(list) = list {
            self.line(&format!("{}.push({});", self.values[list].name, tuple(&names)));
        } else if !names.is_empty() {
            self.line(&format!("writeln!(out, \"{{{}:?}}\")?;", names.join(":?} {")));
        }
    }

    fn binding(&mut self, id: Id, read: &Read) {
        let head = format!("let {}: {} =", self.values[id].name, self.type_of(read));
        let value = format!("{};", self.expression(read));
        if self.depth * INDENT.len() + head.len() + value.len() < WIDTH {
            self.line(&format!("{head} {value}"));
        } else {
            self.line(&head);
            self.line(&format!("{INDENT}{value}"));
        }
    }

    fn break_at(&mut self, words: &[(Id, String)]) {
        let test = |(id, word): &(Id, String)| {
            let Value { name, kind, .. } = &self.values[*id];
            match (kind, word.parse::<i128>(), word.parse::<char>()) {
                (Kind::Usize | Kind::I64 | Kind::I128, Ok(number), _) => {
                    format!("{name} == {number}")
                }
                (Kind::F64, Ok(number), _) => format!("{name} == {number}.0"),
                (Kind::Char, _, Ok(letter)) => format!("{name} == {letter:?}"),
                (Kind::Bytes, ..) => format!("{name} == b\"{}\"", word.as_bytes().escape_ascii()),
                (Kind::Keyword | Kind::Line, ..) => format!("{name} == {word:?}"),
                _ => format!("{name}.to_string() == {word:?}"),
            }
        };
        let tests: Vec<String> = words.iter().map(test).collect();
        self.braces(&format!("if {}", tests.join(" && ")), |printer| printer.line("break;"));
    }

    fn repeat(&mut self, rounds: &Rounds, body: &[Step], unused: Vec<Id>, list: Option<Id>) {
        let head = match rounds {
            Rounds::Counted(counter) => {
                let (index, range) = self.range(counter);
                format!("for {index} in {range}")
            }
            Rounds::ToEnd => "while !input.is_at_end()".into(),
            Rounds::ToBreak => "loop".into(),
        };
        self.braces(&head, |printer| printer.block(body, unused, list));
    }

    fn forms(&mut self, forms: &[(Vec<String>, Vec<Step>)], mut unused: Vec<Id>) {
        let is_number = |key: &String| key.parse::<i64>().is_ok_and(|n| n.to_string() == *key);
        let has_numbers = forms.iter().flat_map(|(keys, _)| keys).all(is_number);
        let key =
            if has_numbers { "input.read::<i64>()" } else { "input.read::<String>().as_str()" };
        self.braces(&format!("match {key}"), |printer| {
            for (keys, steps) in forms {
                let spell =
                    |key: &String| if has_numbers { key.clone() } else { format!("{key:?}") };
                let head = keys.iter().map(spell).collect::<Vec<_>>().join(" | ") + " =>";
                let unused = take(&mut unused);
                if steps.is_empty() && unused.is_empty() {
                    printer.line(&format!("{head} {{}}"));
                } else {
                    printer.braces(&head, |printer| printer.block(steps, unused, None));
                }
            }
            printer.line("_ => unreachable!(),");
        });
    }

    fn type_of(&self, read: &Read) -> String {
        match read {
            Read::One(id) | Read::Letters(_, id) => match self.values[*id].kind {
                Kind::Usize => "usize",
                Kind::I64 => "i64",
                Kind::I128 => "i128",
                Kind::F64 => "f64",
                Kind::Char => "char",
                Kind::Bytes => "Vec<u8>",
                Kind::Keyword | Kind::Line => "String",
            }
            .into(),
            Read::List(_, item) => format!("Vec<{}>", self.type_of(item)),
            Read::Tuple(reads) => {
                tuple(&reads.iter().map(|read| self.type_of(read)).collect::<Vec<_>>())
            }
        }
    }

    fn expression(&self, read: &Read) -> String {
        let kind = |id: Id| self.values[id].kind;
        match read {
            &Read::One(id) if kind(id) == Kind::Bytes => "input.bytes()".into(),
            &Read::One(id) if kind(id) == Kind::Line => "input.line()".into(),
            Read::One(_) => "input.read()".into(),
            Read::Letters(Counter { code, .. }, _) => {
                format!("if {code} == 0 {{ Vec::new() }} else {{ input.bytes() }}")
            }
            Read::List(counter, item) => match **item {
                Read::One(id) if kind(id) < Kind::Bytes => format!("input.vec({})", counter.code),
                _ => {
                    let (index, range) = self.range(counter);
                    format!("({range}).map(|{index}| {}).collect()", self.expression(item))
                }
            },
            Read::Tuple(reads) => {
                tuple(&reads.iter().map(|read| self.expression(read)).collect::<Vec<_>>())
            }
        }
    }

    /// The variable of a loop, and its range.
    fn range(&self, Counter { code, index, .. }: &Counter) -> (&str, String) {
        let Value { name, is_count, .. } = &self.values[*index];
        if *is_count { (name, format!("1..={code}")) } else { ("_", format!("0..{code}")) }
    }
}

fn tuple(items: &[impl Borrow<str>]) -> String {
    if let [one] = items { one.borrow().into() } else { format!("({})", items.join(", ")) }
}
