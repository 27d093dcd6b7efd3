//! Lowers the calls of functions: `min`, `sum`, `count`, `distinct` and the rest.

use super::Lowering;
use super::expressions::{Amount, Typed, codes, combined};
use crate::spec::error::{Result, refuse};
use crate::spec::expr::{Expr, Operator, Property, Query, View};
use crate::spec::part::Content;
use crate::spec::syntax::{self, Function, Span};

/// `distinct` compares each pair of single values.
const MAX_SINGLE_VALUES: usize = 26;

impl Lowering<'_> {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[syntax::Expr],
        span: Span,
    ) -> Result<Typed> {
        Ok(Typed::Amount(match (function, arguments) {
            (Function::Property(property), _) => {
                return self.property(property, arguments, span).map(Typed::Truth);
            }
            (Function::Sum, [term]) => self.fold(Operator::Add, term, span)?,
            (Function::Min, [term]) => self.fold(Operator::Min, term, span)?,
            (Function::Max, [term]) => self.fold(Operator::Max, term, span)?,
            (Function::Min | Function::Max, [first, rest @ ..]) => {
                let operator =
                    if function == Function::Min { Operator::Min } else { Operator::Max };
                let first = self.amount(first)?;
                rest.iter().try_fold(first, |all, next| {
                    combined(operator, all, self.amount(next)?, span)
                })?
            }
            (Function::Abs, [inner]) => {
                let Amount { expr, places } = self.amount(inner)?;
                Amount { expr: Expr::Abs(Box::new(expr)), places }
            }
            (Function::Len, [list]) => Amount::whole(self.length_of(list)?),
            (Function::Count, [list, wanted]) => Amount::whole(self.count(list, wanted, span)?),
            (Function::Count, _) => {
                refuse!(span, "this takes two values", "write it as in `count(a, 0)`")
            }
            _ => refuse!(span, "this takes one value", "write it as in `sum(a)` or `abs(x - y)`"),
        }))
    }

    /// Inside `sum(n * m)`, each name of many values stands for one of them at a time.
    fn fold(&mut self, operator: Operator, term: &syntax::Expr, span: Span) -> Result<Amount> {
        let outer = self.folded_views.replace(Vec::new());
        let term = self.typed(term);
        let views = std::mem::replace(&mut self.folded_views, outer).unwrap_or_default();
        let (term, views) = match term? {
            // As in `sum(row[0])`.
            Typed::Many(view) => match self.names.slots[view.slot.0].content {
                Content::Number { places } => {
                    (Amount { expr: Expr::Latest(view.slot), places }, vec![view])
                }
                _ => refuse!(
                    span,
                    "this is text, not numbers",
                    "for a total length, write it as in `sum(len(s))`"
                ),
            },
            term => (self.as_amount(term, span)?, views),
        };
        if views.is_empty() {
            refuse!(
                span,
                "there is only one value here",
                "put this line after the `repeat` has ended, with less indent"
            );
        }
        self.check_same_rows(&views, span)?;
        let expr = Query::Fold(operator, term.expr, views).into();
        Ok(Amount { expr, places: term.places })
    }

    /// Whether a fold is being read that can take this name a value at a time. If so, it now does.
    pub(super) fn is_in_fold(&mut self, view: &View) -> bool {
        let is_numbers = view.indices.is_empty() && !self.names.slots[view.slot.0].is_text();
        let Some(views) = &mut self.folded_views else { return false };
        if is_numbers && !views.contains(view) {
            views.push(view.clone());
        }
        is_numbers
    }

    fn length_of(&mut self, list: &syntax::Expr) -> Result<Expr> {
        let view = self.many(list)?;
        let facts = &self.names.slots[view.slot.0];
        // The repetition's own length slot is better than a query: lengths can be steered.
        let is_plain = view.indices.is_empty() && !facts.is_optional;
        if self.folded_views.is_none() || self.levels_left(&view) == 1 {
            return Ok(match facts.path.get(view.level) {
                Some(&length) if is_plain => Expr::Latest(length),
                _ => Query::Length(view).into(),
            });
        }
        if !view.indices.is_empty() || facts.content == Content::Spelling {
            refuse!(
                list.span,
                "these lengths cannot be added up",
                "name a `text` or a list, and use that name"
            );
        }
        let slot = facts.path[facts.path.len() - 1];
        self.is_in_fold(&View { slot, ..view });
        Ok(Expr::Latest(slot))
    }

    fn count(&mut self, list: &syntax::Expr, wanted: &syntax::Expr, span: Span) -> Result<Expr> {
        let view = self.many(list)?;
        let (content, has_words) =
            (self.names.slots[view.slot.0].content, self.levels_left(&view) > 1);
        let query = match (content, self.outside_fold(wanted)?) {
            (Content::Number { places }, wanted) => {
                Query::Count(view, self.as_amount(wanted, span)?.with_places(places))
            }
            (_, Typed::Character(expr)) => Query::Count(view, expr),
            (_, wanted) => {
                let word = match wanted {
                    Typed::Quoted(text) => codes(&text),
                    Typed::Amount(Amount { expr: Expr::Constant(number), places: 0 }) => {
                        codes(&number.to_string())
                    }
                    _ => refuse!(
                        span,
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
                        span,
                        "in one text, only single characters are counted",
                        "give one character"
                    ),
                }
            }
        };
        Ok(query.into())
    }

    fn property(&mut self, property: Property, names: &[syntax::Expr], span: Span) -> Result<Expr> {
        if property == Property::Distinct && names.len() > 1 {
            let values =
                names.iter().map(|name| self.outside_fold(name)).collect::<Result<Vec<_>>>()?;
            if !values.iter().any(|value| matches!(value, Typed::Many(_))) {
                return self.all_differ(&values, span);
            }
        }
        let views = names.iter().map(|name| self.many(name)).collect::<Result<Vec<_>>>()?;
        let is_whole = |view: &View| self.names.slots[view.slot.0].content == Content::default();
        match property {
            Property::Distinct => {}
            Property::Ascending | Property::Descending if views.len() == 1 => {}
            Property::Ascending | Property::Descending => {
                refuse!(span, "this takes one name", "write it as in `ascending(a)`")
            }
            _ if views.len() == 2 && views.iter().all(is_whole) => {}
            _ => refuse!(
                span,
                "a graph needs the two ends of its edges, as whole numbers",
                "write it as in `tree(a, b)`"
            ),
        }
        self.check_same_rows(&views, span)?;
        Ok(Query::Property(property, views).into())
    }

    fn all_differ(&self, values: &[Typed], span: Span) -> Result<Expr> {
        if values.len() > MAX_SINGLE_VALUES {
            refuse!(span, "this takes up to {MAX_SINGLE_VALUES} single values", "use a list");
        }
        let mut tests = Vec::new();
        for (index, later) in values.iter().enumerate() {
            for earlier in &values[..index] {
                let [a, b] = self.comparable(earlier.clone(), later.clone(), span)?;
                tests.push(Expr::binary(Operator::Unequal, a, b));
            }
        }
        Ok(Expr::all(tests))
    }

    fn outside_fold(&mut self, expr: &syntax::Expr) -> Result<Typed> {
        let outer = self.folded_views.take();
        let typed = self.typed(expr);
        self.folded_views = outer;
        typed
    }

    /// A list or a text, also inside a fold.
    fn many(&mut self, expr: &syntax::Expr) -> Result<View> {
        let Typed::Many(view) = self.outside_fold(expr)? else {
            refuse!(
                expr.span,
                "this is one value, but many are needed",
                "name a list, or put this line after the `repeat` has ended, with less indent"
            )
        };
        Ok(view)
    }

    /// Two lists of one length, as in `x: [..; n]` and `y: [..; n]`, have the same rows too.
    fn check_same_rows(&self, views: &[View], span: Span) -> Result<()> {
        let rows = |view: &View| {
            let is_words = self.names.slots[view.slot.0].is_text() && self.levels_left(view) > 1;
            (view.level, self.levels_left(view) - usize::from(is_words))
        };
        if views.iter().any(|view| rows(view) != rows(&views[0])) {
            refuse!(
                span,
                "these names are not from the same `repeat` or list",
                "use names that stand side by side"
            );
        }
        Ok(())
    }
}
