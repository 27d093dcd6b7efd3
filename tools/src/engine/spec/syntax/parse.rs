//! Reads lines, fields and shapes.

use std::collections::VecDeque;

use super::tokens::{self, Token, TokenLine};
use super::{Expr, Field, Length, Line, Node, Range, Shape, ShapeKind, Span, Statement, Tree};
use crate::spec::error::{Error, Result, refuse};

const MAX_NESTING: usize = 24;

#[derive(Default)]
pub(super) struct Parser<'a> {
    lines: VecDeque<TokenLine<'a>>,
    /// The line that is being read, and how many of its tokens are used.
    tokens: Vec<(Token<'a>, Span)>,
    pub used: usize,
    nesting: usize,
}

impl Tree {
    pub fn parse(source: &str) -> Result<Self> {
        let mut parser = Parser { lines: tokens::lines(source)?.into(), ..Parser::default() };
        let mut lines = parser.block(parser.next_indent().unwrap_or(0))?;
        if let Some(line) = parser.lines.iter().find(|line| line.has_code()) {
            refuse!(line.tokens[0].1, "this line is indented less than the first", "line them up");
        }
        lines.extend(parser.block(0)?); // only comments are left
        Ok(Self { lines })
    }
}

impl<'a> Parser<'a> {
    fn block(&mut self, indent: usize) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        // A comment may stand further left than the block that goes on below it.
        while self.lines.front().map(|line| line.indent).max(self.next_indent()) >= Some(indent)
            && let Some(line) = self.lines.pop_front()
        {
            if line.has_code() && line.indent > indent {
                refuse!(
                    line.tokens[0].1,
                    "this line is indented, but no `repeat` opens its block",
                    "line it up with the line that it follows"
                );
            }
            (self.tokens, self.used) = (line.tokens, 0);
            let mut statement = self.node(Self::statement)?;
            if *self.peek(0) != Token::End {
                return Err(self.unexpected("`,` or the end of the line"));
            }
            if let Statement::Repeat(_, body) = &mut statement.kind {
                let Some(inner) = self.next_indent().filter(|&inner| inner > indent) else {
                    refuse!(
                        statement.span,
                        "this `repeat` has no block",
                        "indent the lines to repeat"
                    )
                };
                *body = self.nested(|parser| parser.block(inner))?;
            }
            lines.push(Line { statement, comment: line.comment.map(String::from) });
        }
        Ok(lines)
    }

    /// The indent of the next line that is more than a comment.
    fn next_indent(&self) -> Option<usize> {
        self.lines.iter().find(|line| line.has_code()).map(|line| line.indent)
    }

    fn statement(&mut self) -> Result<Statement> {
        Ok(if *self.peek(0) == Token::End {
            Statement::Empty
        } else if self.eat_keyword("repeat") {
            Statement::Repeat(self.length()?, Vec::new())
        } else if self.eat_keyword("let") {
            Statement::Let(self.fields()?)
        } else if self.eat_keyword("where") {
            Statement::Where(self.condition()?)
        } else if self.eat_keyword("or") {
            Statement::Or(self.form()?)
        } else {
            Statement::Values(self.form()?)
        })
    }

    fn form(&mut self) -> Result<Vec<Field>> {
        if self.eat_keyword("blank") { Ok(Vec::new()) } else { self.fields() }
    }

    /// Fields with commas between them. In a group, a `where` may end them.
    fn fields(&mut self) -> Result<Vec<Field>> {
        let mut fields = vec![self.field()?];
        while *self.peek(1) != Token::Word("where") && self.eat(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Result<Field> {
        let mut name = None;
        if let (&Token::Word(word), Token::Mark(":")) = (self.peek(0), self.peek(1)) {
            name = Some(Node { kind: word.into(), span: self.span() });
            self.used += 2;
        }
        Ok(Field { name, shape: self.node(Self::shape)? })
    }

    fn shape(&mut self) -> Result<ShapeKind> {
        let mut sides: Vec<Shape> =
            self.separated("|", |parser| parser.nested(|parser| parser.node(Self::side)))?;
        Ok(if sides.len() == 1 { sides.remove(0).kind } else { ShapeKind::Either(sides) })
    }

    /// A shape with no `|` at its top.
    fn side(&mut self) -> Result<ShapeKind> {
        let shape = match (self.peek(0), self.peek(1)) {
            (Token::Mark("["), _) => return self.list(),
            (Token::Mark("("), _) if self.is_at_group() => return self.group(),
            (Token::Word("text"), Token::Mark("(")) => return self.text(),
            (Token::Word("join"), Token::Mark("(")) => return self.join(),
            (Token::Quoted(text), _) => ShapeKind::Quoted(text.clone()),
            (Token::Word(word @ ("true" | "false")), _) => ShapeKind::Bool(*word == "true"),
            _ => return self.range().map(ShapeKind::Number),
        };
        self.used += 1;
        Ok(shape)
    }

    fn range(&mut self) -> Result<Range> {
        let low = self.arithmetic()?;
        Ok(if self.eat("..") {
            Range::Exclusive(low, self.arithmetic()?)
        } else if self.eat("..=") {
            Range::Inclusive(low, self.arithmetic()?)
        } else {
            Range::Exactly(low)
        })
    }

    fn length(&mut self) -> Result<Length> {
        self.separated("|", Self::range)
    }

    fn list(&mut self) -> Result<ShapeKind> {
        self.expect("[")?;
        let item = self.field()?;
        if !self.eat(";") {
            refuse!(
                self.span(),
                "expected `;` and the list's length here",
                "a list looks like `[1..=100; n]`, and a list of pairs like `[(1..=n, 1..=n); m]`"
            );
        }
        let length = self.length()?;
        self.expect("]")?;
        Ok(ShapeKind::List(Box::new(item), length))
    }

    /// Tells `(a: 1..=n, b: 1..=n)` from the start of `(n + 1) / 2`.
    fn is_at_group(&self) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.used..] {
            match token {
                Token::Mark("(" | "[") => depth += 1,
                Token::Mark(")" | "]") if depth == 1 => break,
                Token::Mark(")" | "]") => depth -= 1,
                Token::Mark(",") | Token::Quoted(_) if depth == 1 => return true,
                Token::Mark(":" | ";" | "|" | ".." | "..=") | Token::Word("text" | "join") => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn group(&mut self) -> Result<ShapeKind> {
        self.expect("(")?;
        let (mut fields, conditions) = self.fields_and_conditions()?;
        Ok(match (&fields[..], &conditions[..]) {
            ([Field { name: None, .. }], []) => fields.remove(0).shape.kind,
            _ => ShapeKind::Group(fields, conditions),
        })
    }

    /// Reads up to and including the `)`.
    fn fields_and_conditions(&mut self) -> Result<(Vec<Field>, Vec<Expr>)> {
        let (fields, mut conditions) = (self.fields()?, Vec::new());
        while self.eat(",") {
            self.eat_keyword("where");
            conditions.push(self.condition()?);
        }
        self.expect(")")?;
        Ok((fields, conditions))
    }

    fn join(&mut self) -> Result<ShapeKind> {
        self.used += 2;
        let separator = self.first_argument("join(\":\", 00..=23, 00..=59)")?;
        let (fields, conditions) = self.fields_and_conditions()?;
        Ok(ShapeKind::Join(separator, fields, conditions))
    }

    fn text(&mut self) -> Result<ShapeKind> {
        self.used += 2;
        let span = self.span();
        let kind = match self.eat("?") {
            true => self.expect(",").map(|()| None)?,
            false => Some(self.first_argument("text(\"a-z\", 1..=100)")?),
        };
        let length = self.length()?;
        self.expect(")")?;
        Ok(ShapeKind::Text(Node { kind, span }, length))
    }

    /// Reads a text in quotes, and the comma after it.
    fn first_argument(&mut self, example: &str) -> Result<String> {
        let (Token::Quoted(text), Token::Mark(",")) = (self.peek(0).clone(), self.peek(1)) else {
            refuse!(
                self.span(),
                "expected a text in quotes and a comma here",
                "write it as in `{example}`"
            )
        };
        self.used += 2;
        Ok(text)
    }

    /// One item or more, with this mark between them.
    pub fn separated<T>(
        &mut self,
        mark: &'static str,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(mark) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn node<K>(&mut self, parse: impl FnOnce(&mut Self) -> Result<K>) -> Result<Node<K>> {
        let start = self.span();
        Ok(Node { kind: parse(self)?, span: self.since(start) })
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            refuse!(self.span(), "this is nested too deep", "use at most {MAX_NESTING} levels");
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens.get(self.used + ahead).map_or(&Token::End, |(token, _)| token)
    }

    /// The next token's span.
    pub fn span(&self) -> Span {
        self.tokens[self.used.min(self.tokens.len() - 1)].1
    }

    /// From `start` to the last token that was used.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.used.saturating_sub(1)].1)
    }

    pub fn eat(&mut self, mark: &'static str) -> bool {
        let is_there = *self.peek(0) == Token::Mark(mark);
        self.used += usize::from(is_there);
        is_there
    }

    /// Before a `:`, a keyword is a mistaken name, and is left for that message.
    fn eat_keyword(&mut self, word: &str) -> bool {
        let is_there = *self.peek(0) == Token::Word(word) && *self.peek(1) != Token::Mark(":");
        self.used += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, mark: &'static str) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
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
