//! Says how an input breaks a spec: the line, the value and the rule.

use std::fmt;

use crate::basics::input_style::InputStyle;
use crate::basics::text;
use crate::spec::error::locate;
use crate::spec::eval::{Values, Witness};
use crate::spec::expr::{Expr, Query, Slot};
use crate::spec::interval::Interval;
use crate::spec::part::{Content, Format, Span, Spec};
use crate::spec::write::spell;

pub struct Violation {
    /// The input's line, from 1.
    pub line: usize,
    pub cause: String,
    pub(in crate::spec) rule: Span,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.cause)
    }
}

/// Most mismatches only rule out one reading, so none is put into words until the end.
pub struct Mismatch {
    pub at: usize,
    pub rule: Span,
    pub cause: Cause,
}

pub enum Cause {
    /// With the range that it should be in, where the rule alone does not tell.
    Value(Option<(Interval, Format)>),
    Length {
        start: usize,
        found: i128,
        unit: &'static str,
        wanted: Interval,
    },
    Lacks(&'static str),
    ExtraValue,
    ExtraLine,
    /// A condition, with the offset of the value that breaks it and what the values are.
    Unmet {
        at: Option<usize>,
        facts: String,
    },
}

impl Mismatch {
    /// The mismatch that came later in the input. Where two rules refuse one value, both are quoted.
    pub fn or_further(self, other: Option<Self>) -> Self {
        match other {
            Some(other) if other.at > self.at => other,
            Some(other) if other.at == self.at => match (&other.cause, &self.cause) {
                (Cause::Value(_), Cause::Value(_)) if other.rule != self.rule => {
                    Self { rule: self.rule.to(other.rule), cause: Cause::Value(None), ..self }
                }
                (_, Cause::Unmet { .. }) => self,
                _ => other,
            },
            _ => self,
        }
    }

    pub fn explain(self, spec: &Spec, input: &str) -> Violation {
        let at = match self.cause {
            Cause::Length { start, .. } => start,
            Cause::Unmet { at, .. } => at.unwrap_or(input[..self.at].trim_end().len()),
            _ => self.at,
        };
        let (line, before, rest) = locate(input, at);
        let rule = format!(
            "`{}` (line {} of the spec)",
            text::clip(&spec.quote(self.rule), 80),
            spec.source.bytes().take(self.rule.start).filter(|&byte| byte == b'\n').count() + 1
        );
        let word = word_around(before, rest, spec.style);
        let words = match self.cause {
            Cause::Value(_) | Cause::Length { found: 0, .. }
                if input[at..].trim().is_empty() && before.is_empty() =>
            {
                format!("the input ends before {rule}")
            }
            Cause::Value(_) if rest.trim().is_empty() && word.is_empty() => {
                format!("the line ends before {rule}")
            }
            Cause::Value(_) if word.is_empty() || rest.starts_with('\t') => {
                format!("a tab or an extra space stands at {rule}")
            }
            Cause::Value(None) => format!("`{word}` does not fit {rule}"),
            Cause::Value(Some((range, format))) => {
                format!(
                    "`{word}` does not fit {rule}, which allows {} here",
                    spell_range(range, format)
                )
            }
            Cause::Length { found, unit, wanted, .. } => {
                let wanted = spell_range(wanted, Format::Hidden);
                format!("it has {}, but {rule} needs {wanted}", text::count(found as usize, unit))
            }
            Cause::Lacks(mark) => format!("`{mark}` is missing for {rule}"),
            Cause::ExtraValue => format!("`{word}` is one value more than {rule} has"),
            Cause::ExtraLine => {
                format!("`{}` comes after the spec's last line", text::clip(rest, 30))
            }
            Cause::Unmet { facts, .. } if facts.is_empty() => {
                format!("the values so far break {rule}")
            }
            Cause::Unmet { facts, .. } => format!("{facts}, which breaks {rule}"),
        };
        Violation { line, cause: text::visible(words), rule: self.rule }
    }
}

impl Cause {
    pub fn unmet(condition: &Expr, values: &Values) -> Self {
        let (evaluator, spec) = (values.evaluator(), values.spec);
        let name = |slot: Slot| spec.facts(slot).name.clone().unwrap_or("a length".into());
        let mut facts = Vec::new();
        let mut at = None;
        for query in condition.queries() {
            let views = query.views();
            let named = name(views[0].slot);
            let answer = evaluator.ask(query).and_then(Interval::value);
            match (query, answer) {
                (Query::Property(property, views), _) => {
                    let Some(Witness { row, cause }) = evaluator.witness(*property, views) else {
                        continue;
                    };
                    let rows = || {
                        views
                            .iter()
                            .filter_map(|view| Some((view.slot, evaluator.rows(view)?, row?)))
                    };
                    let shown: Vec<_> = rows()
                        .map(|(slot, rows, row)| spell_entry(rows.get(row), slot, spec))
                        .collect();
                    at = rows().find_map(|(_, rows, row)| rows.offset(row));
                    facts.push(if shown.is_empty() {
                        cause.into()
                    } else {
                        format!("`{}` {cause}", shown.join(" "))
                    });
                }
                (Query::Item(view), Some(item)) => facts.push(format!(
                    "that item of {named} is {}",
                    spell_entry(&[item], view.slot, spec)
                )),
                (Query::Fold(..), Some(total)) => facts
                    .push(format!("that comes to {}", spell_entry(&[total], views[0].slot, spec))),
                (Query::Count(..) | Query::CountWords(..) | Query::Length(_), Some(count)) => {
                    facts.push(format!("the count in {named} is {count}"))
                }
                _ => {}
            }
        }
        let known = condition
            .slots()
            .into_iter()
            .filter_map(|slot| Some((slot, values.latest[slot.0].value()?)));
        let named = known.filter(|(slot, _)| !spec.facts(*slot).ranges.is_empty());
        facts.extend(named.map(|(slot, value)| {
            format!("{} = {}", name(slot), spell_entry(&[value], slot, spec))
        }));
        Self::Unmet { at, facts: facts.join(", ") }
    }
}

fn spell_entry(entry: &[i128], slot: Slot, spec: &Spec) -> String {
    let format = match spec.facts(slot).content {
        Content::Number { places } => Format::Number { places, width: 0 },
        _ => Format::Character,
    };
    text::clip(&entry.iter().map(|&value| spell(value, format)).collect::<String>(), 30)
}

fn spell_range(range: Interval, format: Format) -> String {
    let end =
        |end: i128| if end.saturating_abs() == i128::MAX { "?".into() } else { spell(end, format) };
    range.value().map_or_else(|| format!("{} to {}", end(range.low), end(range.high)), end)
}

/// The word that a place in a line belongs to. Of a long one, the part around that place.
fn word_around(before: &str, rest: &str, style: InputStyle) -> String {
    let is_between = |c: char| c.is_whitespace() || style.is_function() && ",[]".contains(c);
    let start = before.rsplit(is_between).next().unwrap_or_default();
    let end = rest.split(is_between).next().unwrap_or_default();
    let word = match start.char_indices().nth_back(12) {
        Some((cut, _)) => format!("...{}{end}", &start[cut..]),
        None if start.is_empty() && end.is_empty() && style.is_function() => rest.into(),
        None => format!("{start}{end}"),
    };
    text::clip(&word, 30)
}
