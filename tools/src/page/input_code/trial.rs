//! Follows a plan through a sample, as the template's `Input` would. Where a spec has holes, this
//! is what finds the types.

use std::collections::HashMap;

use super::plan::{Counter, Id, Kind, Plan, Read, Rounds, Step, Value};

/// Widens each kind that cannot hold the sample. `None` if the plan does not read it to its end.
pub fn run(plan: &mut Plan, sample: &str) -> Option<()> {
    let mut trial = Trial { values: &mut plan.values, rest: sample, ..Trial::default() };
    trial.block(&plan.steps)?;
    let is_countable = |value: &Value| !value.is_count || value.kind == Kind::Usize;
    (trial.is_at_end() && plan.values.iter().all(is_countable)).then_some(())
}

#[derive(Default)]
struct Trial<'a> {
    values: &'a mut [Value],
    /// What each value was last.
    latest: HashMap<Id, &'a str>,
    /// The integers, by their names in the spec.
    numbers: HashMap<String, i128>,
    rest: &'a str,
    has_left_loop: bool,
}

impl<'a> Trial<'a> {
    fn block(&mut self, steps: &[Step]) -> Option<()> {
        for step in steps {
            match step {
                Step::Let(_, read) => self.read(read)?,
                Step::BreakAt(words) => {
                    if words.iter().all(|(id, word)| self.latest[id] == word) {
                        self.has_left_loop = true;
                        break;
                    }
                }
                Step::Loop(Rounds::Counted(counter), body, _) => {
                    self.repeat(counter, |trial| trial.block(body))?;
                }
                Step::Loop(Rounds::ToEnd, body, _) => {
                    while !self.is_at_end() {
                        let before = self.rest.len();
                        self.block(body)?;
                        if self.rest.len() == before {
                            return None;
                        }
                    }
                }
                Step::Loop(Rounds::ToBreak, body, _) => {
                    while !std::mem::take(&mut self.has_left_loop) {
                        self.block(body)?;
                    }
                }
                Step::Match(forms) => {
                    let key = self.word()?.to_owned();
                    self.block(&forms.iter().find(|(keys, _)| keys.contains(&key))?.1)?;
                }
            }
        }
        Some(())
    }

    fn read(&mut self, read: &Read) -> Option<()> {
        match read {
            &Read::One(id) => {
                if self.values[id].may_have_spaces && self.rest.lines().next()?.trim().contains(' ')
                {
                    self.values[id].kind = Kind::Line;
                }
                let text =
                    if self.values[id].kind == Kind::Line { self.line() } else { self.word() };
                text.map(|text| self.hold(id, text))
            }
            Read::Letters(counter, _) if self.count(counter)? == 0 => Some(()),
            Read::Letters(..) => self.word().map(drop),
            Read::List(counter, item) => self.repeat(counter, |trial| trial.read(item)),
            Read::Tuple(reads) => reads.iter().try_for_each(|read| self.read(read)),
        }
    }

    /// Widens the value's kind until it holds the text.
    fn hold(&mut self, id: Id, text: &'a str) {
        let holds = |kind: &Kind| match kind {
            Kind::Usize => text.parse::<usize>().is_ok(),
            Kind::I64 => text.parse::<i64>().is_ok(),
            Kind::I128 => text.parse::<i128>().is_ok(),
            Kind::F64 => text.parse::<f64>().is_ok(),
            Kind::Char => text.parse::<char>().is_ok(),
            Kind::Keyword | Kind::Bytes | Kind::Line => true,
        };
        let kind = &mut self.values[id].kind;
        if !holds(kind) {
            let wider =
                if text.contains('.') { &[Kind::F64][..] } else { &[Kind::I64, Kind::I128] };
            let found = wider.iter().copied().find(|wider| *wider > *kind && holds(wider));
            *kind = found.unwrap_or(Kind::Bytes);
        }
        self.latest.insert(id, text);
        self.numbers.insert(self.values[id].in_spec.clone(), text.parse().unwrap_or(0));
    }

    fn count(&self, counter: &Counter) -> Option<usize> {
        counter.count.value(&|name| self.numbers.get(name).copied())?.try_into().ok()
    }

    fn repeat(&mut self, counter: &Counter, round: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        let count = self.count(counter).filter(|&count| count <= self.rest.len() + 1)?;
        let outer_index = self.numbers.get("index").copied().unwrap_or(0);
        for index in 1..=count {
            self.numbers.insert("index".into(), index as i128);
            round(self)?;
        }
        self.numbers.insert("index".into(), outer_index);
        Some(())
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(|c| c <= ' ');
        let (word, rest) = rest.split_at(rest.find(|c| c <= ' ').unwrap_or(rest.len()));
        let rest = rest.trim_start_matches([' ', '\t', '\r']);
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        Some(word).filter(|word| !word.is_empty())
    }

    fn line(&mut self) -> Option<&'a str> {
        let line = self.rest.split_inclusive('\n').next()?;
        self.rest = &self.rest[line.len()..];
        Some(line.trim_end_matches(['\r', '\n']))
    }

    fn is_at_end(&self) -> bool {
        self.rest.bytes().all(|byte| byte <= b' ')
    }
}
