//! Reads the calls of functions: `min`, `sum`, `count`, `distinct` and the rest.

use super::expressions::{Amount, Typed, codes};
use super::tokens::Token;
use super::{Parsed, SpecParser};
use crate::spec::error::{Error, refuse};
use crate::spec::expr::{Expr, Operator, Property, Query, View};
use crate::spec::part::{Content, Span};
use crate::text;

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "len", "sum", "count"];
const PROPERTIES: [(&str, Property); 7] = [
    ("distinct", Property::Distinct),
    ("ascending", Property::Ascending),
    ("descending", Property::Descending),
    ("simple", Property::Simple),
    ("connected", Property::Connected),
    ("tree", Property::Tree),
    ("acyclic", Property::Acyclic),
];

impl SpecParser<'_> {
    /// Reads from after the `(` up to and including the `)`.
    pub(super) fn call(&mut self, name: &str, start: Span) -> Parsed<Typed> {
        let typed = match name {
            "sum" => self.fold(Operator::Add, start)?,
            "min" => self.extreme(Operator::Min, start)?,
            "max" => self.extreme(Operator::Max, start)?,
            "abs" => {
                let Amount { expr, places } = self.amount()?;
                Typed::Amount(Amount { expr: Expr::Abs(Box::new(expr)), places })
            }
            "len" => Typed::Amount(Amount::whole(self.length_of()?)),
            "count" => Typed::Amount(Amount::whole(self.count(start)?)),
            _ => match PROPERTIES.iter().find(|(known, _)| *known == name) {
                Some(&(_, property)) => Typed::Truth(self.property(property, start)?),
                None => {
                    let names = FUNCTIONS.into_iter().chain(PROPERTIES.map(|(name, _)| name));
                    let cause =
                        format!("no function is named `{name}`{}", text::did_you_mean(name, names));
                    return Err(Error::new(
                        start,
                        cause,
                        "a word is `text(\"a-z\", length)`, and to multiply, write `*`",
                    ));
                }
            },
        };
        self.expect(")")?;
        Ok(typed)
    }

    /// `max(a, b)` of numbers, or `max(a)` of a list.
    fn extreme(&mut self, operator: Operator, start: Span) -> Parsed<Typed> {
        if !self.has_second_argument() {
            return self.fold(operator, start);
        }
        let mut result = Typed::Amount(self.amount()?);
        while self.eat(",") {
            let next = Typed::Amount(self.amount()?);
            result = self.combined(operator, result, next, start)?;
        }
        Ok(result)
    }

    fn has_second_argument(&self) -> bool {
        let mut depth = 0;
        let mut inside = self.tokens[self.used..].iter().map_while(|(token, _)| {
            depth += i32::from(*token == Token::Mark("(")) - i32::from(*token == Token::Mark(")"));
            (depth >= 0).then_some(depth == 0 && *token == Token::Mark(","))
        });
        inside.any(|is_comma| is_comma)
    }

    /// Inside `sum(n * m)`, each name of many values stands for one of them at a time.
    fn fold(&mut self, operator: Operator, start: Span) -> Parsed<Typed> {
        let outer = self.folded_views.replace(Vec::new());
        let term = self.expression();
        let views = std::mem::replace(&mut self.folded_views, outer).unwrap_or_default();
        let (term, views) = match term? {
            // As in `sum(row[0])`.
            Typed::Many(view) => match self.names.slots[view.slot.0].content {
                Content::Number { places } => {
                    (Amount { expr: Expr::Latest(view.slot), places }, vec![view])
                }
                _ => refuse!(
                    self.since(start),
                    "this is text, not numbers",
                    "for a total length, write it as in `sum(len(s))`"
                ),
            },
            term => (self.as_amount(term, start)?, views),
        };
        if views.is_empty() {
            refuse!(
                self.since(start),
                "there is only one value here",
                "put this line after the `repeat` has ended, with less indent"
            );
        }
        self.check_same_rows(&views, start)?;
        let expr = Query::Fold(operator, term.expr, views).into();
        Ok(Typed::Amount(Amount { expr, places: term.places }))
    }

    /// Whether a fold is being read that can take this name a value at a time. If so, it now does.
    pub(super) fn is_in_fold(&mut self, view: &View) -> bool {
        let is_numbers = view.indices.is_empty() && !self.names.slots[view.slot.0].is_text();
        let Some(views) = self.folded_views.as_mut().filter(|_| is_numbers) else { return false };
        views.extend((!views.contains(view)).then(|| view.clone()));
        true
    }

    fn length_of(&mut self) -> Parsed<Expr> {
        let view = self.many()?;
        let facts = &self.names.slots[view.slot.0];
        // The repetition's own length slot is better than a query: lengths can be steered.
        let is_plain = view.indices.is_empty() && !facts.is_optional;
        if self.folded_views.is_none() || self.levels_left(&view) == 1 {
            let length = facts.path.get(view.level).filter(|_| is_plain).copied();
            return Ok(length.map_or_else(|| Query::Length(view).into(), Expr::Latest));
        }
        let Some(&slot) = facts
            .path
            .last()
            .filter(|_| view.indices.is_empty() && facts.content != Content::Spelling)
        else {
            refuse!(
                self.span(),
                "these lengths cannot be added up",
                "name a `text` or a list, and use that name"
            )
        };
        self.is_in_fold(&View { slot, ..view });
        Ok(Expr::Latest(slot))
    }

    fn count(&mut self, start: Span) -> Parsed<Expr> {
        let view = self.many()?;
        self.expect(",")?;
        let (content, has_words) =
            (self.names.slots[view.slot.0].content, self.levels_left(&view) > 1);
        let outer = self.folded_views.take();
        let wanted = self.expression();
        self.folded_views = outer;
        let query = match (content, wanted?) {
            (Content::Number { places }, wanted) => {
                Query::Count(view, self.as_amount(wanted, start)?.with_places(places))
            }
            (_, Typed::Character(expr)) => Query::Count(view, expr),
            (_, wanted) => {
                let word = match wanted {
                    Typed::Quoted(text) => codes(&text),
                    Typed::Amount(Amount { expr: Expr::Constant(number), places: 0 }) => {
                        codes(&number.to_string())
                    }
                    _ => refuse!(
                        self.since(start),
                        "this cannot be counted in a text",
                        "put the character or the word in quotes"
                    ),
                };
                match word[..] {
                    [code] if content == Content::Characters || !has_words => {
                        Query::Count(view, Expr::Constant(code))
                    }
                    _ if has_words => Query::CountWords(view, word),
                    _ => refuse!(
                        self.since(start),
                        "in one text, only single characters are counted",
                        "give one character"
                    ),
                }
            }
        };
        Ok(query.into())
    }

    fn property(&mut self, property: Property, start: Span) -> Parsed<Expr> {
        let mut views = vec![self.many()?];
        while self.eat(",") {
            views.push(self.many()?);
        }
        let is_whole = |view: &View| self.names.slots[view.slot.0].content == Content::default();
        match property {
            Property::Distinct => {}
            Property::Ascending | Property::Descending if views.len() == 1 => {}
            Property::Ascending | Property::Descending => {
                refuse!(self.since(start), "this takes one name", "write it as in `ascending(a)`")
            }
            _ if views.len() == 2 && views.iter().all(is_whole) => {}
            _ => refuse!(
                self.since(start),
                "a graph needs the two ends of its edges, as whole numbers",
                "write it as in `tree(a, b)`"
            ),
        }
        self.check_same_rows(&views, start)?;
        Ok(Query::Property(property, views).into())
    }

    /// A list or a text, also inside a fold.
    fn many(&mut self) -> Parsed<View> {
        let (start, outer) = (self.span(), self.folded_views.take());
        let typed = self.expression();
        self.folded_views = outer;
        let Typed::Many(view) = typed? else {
            refuse!(
                self.since(start),
                "this is one value, but many are needed",
                "name a list, or put this line after the `repeat` has ended, with less indent"
            )
        };
        Ok(view)
    }

    /// Two lists of one length, as in `x: [..; n]` and `y: [..; n]`, have the same rows too.
    fn check_same_rows(&self, views: &[View], start: Span) -> Parsed<()> {
        let rows = |view: &View| {
            let is_words = self.names.slots[view.slot.0].is_text() && self.levels_left(view) > 1;
            (view.level, self.levels_left(view) - usize::from(is_words))
        };
        if views.iter().any(|view| rows(view) != rows(&views[0])) {
            refuse!(
                self.since(start),
                "these names are not from the same `repeat` or list",
                "use names that stand side by side"
            );
        }
        Ok(())
    }
}
