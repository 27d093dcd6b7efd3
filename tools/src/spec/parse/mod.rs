//! A spec's text to its tree of parts. This file reads lines and blocks.

mod calls;
mod expressions;
mod names;
mod shapes;
mod survey;
mod tokens;

use std::iter::Peekable;
use std::vec;

use super::error::{Error, refuse};
use super::expr::{Expr, Operator, Slot, View};
use super::part::{Format, Kind, Layout, Part, Span, Spec};
use crate::input_style::InputStyle;
use names::NameTable;
use tokens::{Token, TokenLine};

const MAX_NESTING: usize = 24;

type Parsed<T> = Result<T, Error>;

struct SpecParser<'a> {
    lines: Peekable<vec::IntoIter<TokenLine<'a>>>,
    /// The line that is being read, and how many of its tokens are used.
    tokens: Vec<(Token<'a>, Span)>,
    used: usize,
    nesting: usize,
    names: NameTable<'a>,
    style: InputStyle,
    /// The separator of the `join` that is being read.
    glue: Option<String>,
    /// The names that the `sum` which is being read takes a value at a time.
    folded_views: Option<Vec<View>>,
}

pub fn parse(source: &str, style: InputStyle) -> Parsed<Spec> {
    let mut lines = tokens::lines(source)?.into_iter().peekable();
    let Some(indent) = lines.peek().map(|line| line.indent) else {
        refuse!(Span::default(), "the spec is empty", "describe the first line, as in `n: 1..=100`")
    };
    let (tokens, used, nesting, names, glue, folded_views) = Default::default();
    let mut parser = SpecParser { lines, tokens, used, nesting, names, style, glue, folded_views };
    let root = parser.block(indent)?;
    if let Some(line) = parser.lines.next() {
        refuse!(line.tokens[0].1, "this line is indented less than the first", "line them up");
    }
    Ok(survey::finish(Spec { source: source.into(), root, slots: parser.names.slots, style }))
}

impl<'a> SpecParser<'a> {
    fn block(&mut self, indent: usize) -> Parsed<Part> {
        let mut parts = Vec::new();
        while self.next_line(indent, |_| true) {
            let start = self.span();
            if self.eat_word("repeat") {
                parts.push(self.repeat(start, indent)?);
            } else if self.eat_word("let") {
                parts.extend(self.hidden_values()?);
            } else if self.eat_word("where") {
                parts.extend(self.where_line()?);
            } else if self.eat_word("or") {
                refuse!(
                    start,
                    "`or` has no line above it",
                    "put it right under the line's first form"
                );
            } else {
                parts.extend(self.input_line(indent)?);
            }
        }
        if let Some(line) = self.lines.peek().filter(|line| line.indent > indent) {
            refuse!(
                line.tokens[0].1,
                "this line is indented, but no `repeat` opens its block",
                "line it up with the line that it follows"
            );
        }
        let rule = parts.iter().map(|part| part.rule).reduce(Span::to).unwrap_or_default();
        Ok(Part::new(Kind::Sequence(parts, Layout::Block), rule))
    }

    fn repeat(&mut self, start: Span, indent: usize) -> Parsed<Part> {
        if self.style.is_function() {
            refuse!(
                start,
                "a function has a fixed number of arguments",
                "use a list, as in `a: [1..=9; n]`"
            );
        }
        let ranges = self.length()?;
        self.end_of_line()?;
        let rule = self.since(start);
        let Some(inner) = self.lines.peek().map(|line| line.indent).filter(|&inner| inner > indent)
        else {
            refuse!(rule, "this `repeat` has no block", "indent the lines to repeat")
        };
        let length = self.names.open_repetition();
        let body = self.nested(|parser| parser.block(inner))?;
        Ok(Part::new(self.names.close_repetition(length, ranges, body, Layout::Block), rule))
    }

    fn hidden_values(&mut self) -> Parsed<Vec<Part>> {
        let hide = |field: Part| {
            let inner = field.children().first().map(|inner| inner.kind.clone());
            let (Kind::Word { .. }, Some(Kind::Scalar(mut scalar))) = (&field.kind, inner) else {
                refuse!(
                    field.rule,
                    "`let` takes numbers only",
                    "write a range, as in `let n: 1..=10`"
                )
            };
            scalar.format = Format::Hidden;
            Ok(Part::new(Kind::Scalar(scalar), field.rule))
        };
        let fields = self.fields()?;
        self.end_of_line()?;
        fields.into_iter().map(hide).collect()
    }

    /// One part for each side of a `&&`, so that a message can name the side that fails.
    fn conditions(&mut self) -> Parsed<Vec<Part>> {
        let start = self.span();
        let mut sides = self.conjunction()?;
        if self.eat("||") {
            let both = |all: Expr, (side, _)| Expr::binary(Operator::And, all, side);
            let left = sides.into_iter().fold(Expr::Constant(1), both);
            sides = vec![(Expr::binary(Operator::Or, left, self.condition()?), self.since(start))];
        }
        Ok(sides.into_iter().map(|(side, rule)| Part::new(Kind::Where(side), rule)).collect())
    }

    fn where_line(&mut self) -> Parsed<Vec<Part>> {
        let conditions = self.conditions()?;
        self.end_of_line()?;
        Ok(conditions)
    }

    /// A line with all its forms, and the `where` lines right after it.
    fn input_line(&mut self, indent: usize) -> Parsed<Vec<Part>> {
        let mut line = self.names.begin_line();
        let mut forms = vec![self.form()?];
        self.names.end_form(&mut line);
        while self.next_line(indent, |first| *first == Token::Word("or")) {
            self.used += 1;
            forms.push(self.form()?);
            self.names.end_form(&mut line);
        }
        self.names.end_line(&line);

        let mut after = Vec::new();
        while self.next_line(indent, |first| *first == Token::Word("where")) {
            self.used += 1;
            for condition in self.where_line()? {
                let having = line.forms_with(&slots_used(&condition));
                if having.is_empty() {
                    refuse!(
                        condition.rule,
                        "no form has all the names in this condition",
                        "write one `where` line for each form"
                    );
                }
                if having.len() == forms.len() {
                    after.push(condition);
                } else {
                    having.into_iter().for_each(|form| forms[form].0.push(condition.clone()));
                }
            }
        }
        self.names.hide_partial(&line);

        let whole = forms.iter().map(|form| form.1).reduce(Span::to).unwrap_or_default();
        let as_line = |(fields, rule)| Part::new(Kind::Sequence(fields, Layout::Words), rule);
        let mut forms: Vec<Part> = forms.into_iter().map(as_line).collect();
        let content =
            if forms.len() == 1 { forms.remove(0) } else { Part::new(Kind::Either(forms), whole) };
        after.insert(0, Part::new(Kind::Sequence(vec![content], Layout::Line), whole));
        Ok(after)
    }

    fn form(&mut self) -> Parsed<(Vec<Part>, Span)> {
        let start = self.span();
        let fields = if self.eat_word("blank") { Vec::new() } else { self.fields()? };
        self.end_of_line()?;
        if self.style.is_function() && fields.len() != 1 {
            refuse!(
                self.since(start),
                "each line is one argument of the function",
                "give each argument a line of its own"
            );
        }
        Ok((fields, self.since(start)))
    }

    /// Moves to the next line, if it has this indent and such a first token.
    fn next_line(&mut self, indent: usize, starts_so: impl Fn(&Token) -> bool) -> bool {
        let line = self.lines.next_if(|line| line.indent == indent && starts_so(&line.tokens[0].0));
        line.map(|line| (self.tokens, self.used) = (line.tokens, 0)).is_some()
    }

    fn end_of_line(&mut self) -> Parsed<()> {
        if *self.peek(0) == Token::End {
            Ok(())
        } else {
            Err(self.unexpected("`,` or the end of the line"))
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            refuse!(self.span(), "this is nested too deep", "use at most {MAX_NESTING} levels");
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens.get(self.used + ahead).map_or(&Token::End, |(token, _)| token)
    }

    /// The next token's span.
    fn span(&self) -> Span {
        self.tokens[self.used.min(self.tokens.len() - 1)].1
    }

    /// From `start` to the last token that was used.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.used.saturating_sub(1)].1)
    }

    fn eat(&mut self, mark: &'static str) -> bool {
        let is_there = *self.peek(0) == Token::Mark(mark);
        self.used += usize::from(is_there);
        is_there
    }

    /// Before a `:`, a keyword is a mistaken name, and is left for that message.
    fn eat_word(&mut self, word: &str) -> bool {
        let is_there = *self.peek(0) == Token::Word(word) && *self.peek(1) != Token::Mark(":");
        self.used += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, mark: &'static str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let remedy = match self.peek(0) {
            Token::Mark("<" | "<=" | ">" | ">=" | "==" | "!=") => {
                "write limits as a range, as in `n: 1..=100`; any other condition goes on a `where` line"
            }
            Token::Mark("=") => "write `n: 1..=100` to name a value, and `==` to compare",
            Token::Mark("&") => "write `&&`",
            Token::Mark("!") => "write the opposite comparison, such as `!=`",
            Token::Mark(":") => {
                "a name stands before its shape, as in `n: 1..=100`; a `repeat` line has no `:`"
            }
            Token::Word("x" | "X") => "to multiply, write `*`; between two values, write `,`",
            Token::Word("and" | "or") => {
                "write `&&` or `||` in a condition, and `|` between shapes"
            }
            _ => "a line looks like `n: 1..=100, a: [0..=9; n]`",
        };
        Error::new(self.span(), format!("expected {wanted} here"), remedy)
    }
}

fn slots_used(condition: &Part) -> Vec<Slot> {
    let Kind::Where(expr) = &condition.kind else { return Vec::new() };
    let viewed = expr.queries().into_iter().flat_map(|query| query.views()).map(|view| view.slot);
    expr.slots().into_iter().chain(viewed).collect()
}
