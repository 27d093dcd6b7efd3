//! Reads expressions and conditions.

use super::parse::Parser;
use super::tokens::Token;
use super::{COMPARISONS, Expr, ExprKind, FUNCTIONS, OPERATORS, Operator, Precedence, Span};
use crate::basics::text;
use crate::spec::error::{Result, refuse};

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Result<Expr> {
        let condition = self.expression()?;
        if matches!(self.peek(0), Token::Mark("=" | "&" | "!")) {
            return Err(self.unexpected("a comparison"));
        }
        Ok(condition)
    }

    fn expression(&mut self) -> Result<Expr> {
        self.operations(Precedence::Or, |parser| {
            parser.operations(Precedence::And, |parser| parser.node(Self::comparison))
        })
    }

    fn comparison(&mut self) -> Result<ExprKind> {
        let (first, mut rest) = (self.arithmetic()?, Vec::new());
        while let Some(&(_, comparison)) = COMPARISONS.iter().find(|(mark, _)| self.eat(mark)) {
            rest.push((comparison, self.arithmetic()?));
        }
        Ok(if rest.is_empty() { first.kind } else { ExprKind::Compare(Box::new(first), rest) })
    }

    pub(super) fn arithmetic(&mut self) -> Result<Expr> {
        self.operations(Precedence::Sum, |parser| {
            parser.operations(Precedence::Product, Self::signed)
        })
    }

    /// Operands with operators of one precedence between them, grouped from the left.
    fn operations(
        &mut self,
        precedence: Precedence,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let mut left = operand(self)?;
        while let Some(&(_, operator, _)) =
            OPERATORS.iter().find(|(mark, _, own)| *own == precedence && self.eat(mark))
        {
            left = Expr::binary(operator, left, operand(self)?);
        }
        Ok(left)
    }

    /// `^` binds tighter than a sign, so `-2^63` is negative.
    fn signed(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.eat("-") {
            let kind = ExprKind::Negative(Box::new(self.nested(Self::signed)?));
            return Ok(Expr { kind, span: self.since(start) });
        }
        let base = self.node(Self::atom)?;
        Ok(match self.eat("^") {
            true => Expr::binary(Operator::Power, base, self.nested(Self::signed)?),
            false => base,
        })
    }

    fn atom(&mut self) -> Result<ExprKind> {
        let (start, token) = (self.span(), self.peek(0).clone());
        self.used += 1;
        Ok(match token {
            Token::Mark("?") => ExprKind::Hole,
            Token::Number(number) => ExprKind::Number(number),
            Token::Quoted(text) => ExprKind::Quoted(text),
            Token::Word(word @ ("true" | "false")) => ExprKind::Quoted(word.into()),
            Token::Word("index") => ExprKind::Index,
            Token::Word(name) if self.eat("(") => self.call(name, start)?,
            Token::Word(name) => {
                self.items(Expr { kind: ExprKind::Name(name.into()), span: start })?
            }
            Token::Mark("(") => {
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                inner.kind
            }
            Token::Mark(_) | Token::End => {
                self.used -= 1;
                return Err(self.unexpected("a value"));
            }
        })
    }

    /// Reads the positions after a name, as in `row[0][0]`.
    fn items(&mut self, mut list: Expr) -> Result<ExprKind> {
        while self.eat("[") {
            let position = self.nested(Self::arithmetic)?;
            self.expect("]")?;
            let span = self.since(list.span);
            list = Expr { kind: ExprKind::Item(Box::new(list), Box::new(position)), span };
        }
        Ok(list.kind)
    }

    /// Reads from after the `(` up to and including the `)`.
    fn call(&mut self, name: &str, span: Span) -> Result<ExprKind> {
        let Some(&(_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let names = FUNCTIONS.map(|(known, _)| known);
            let is_near = |known: &&str| text::edit_distance(name, known) * 3 <= name.len();
            let guess = text::did_you_mean(name, names.into_iter().filter(is_near));
            let all = names.join(", ");
            refuse!(
                span,
                "no function is named `{name}`{guess}",
                "the functions are {all}; any other promise needs a generator (`new ID --helper gen`). A word is `text(\"a-z\", length)`, and to multiply, write `*`"
            )
        };
        let arguments = self.separated(",", |parser| parser.nested(Self::expression))?;
        self.expect(")")?;
        Ok(ExprKind::Call(function, arguments))
    }
}
