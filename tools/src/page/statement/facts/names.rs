//! Turns the statement's names into terms: `A_i` into `a`, and "the length of S" into `len(s)`.

use super::aspect::{Aspect, Reference};
use super::shorthand;
use crate::page::statement::formula;
use crate::page::statement::layout::{Kind, Layout, Value};
use crate::page::statement::phrases::Cue::From;
use crate::page::statement::tokens::{self, Symbol, Token};
use engine::spec::syntax::{Comparison, Expr, ExprKind, Operator};

/// How one item of a list compares with a later one, as in `A_i < A_j`.
pub struct Order {
    pub list: Expr,
    pub sign: Comparison,
    /// The two are in one row of a grid, as `A_{i,j}` and `A_{i,k}` are.
    pub is_in_row: bool,
}

pub struct Names<'a> {
    layout: &'a Layout,
    /// The names that the statement gives to lengths, as in "the length of `board` (= N)".
    aliases: Vec<(Symbol, Expr)>,
}

impl<'a> Names<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, aliases: Vec::new() }
    }

    pub fn resolve(&mut self, tokens: &[Token], sentence: usize) -> (Vec<Token>, Vec<Order>) {
        let tokens = shorthand::plain(tokens, self.layout, sentence);
        let (mut done, mut orders, mut rest) = (Vec::new(), Vec::new(), &tokens[..]);
        while let [first, after @ ..] = rest {
            let group = self.group(&mut rest, sentence, &mut orders);
            if group.is_empty() {
                done.push(match first {
                    Token::Name(symbol) => self.unknown(symbol),
                    _ => first.clone(),
                });
                rest = after;
                continue;
            }
            let mut aspect = Aspect::default();
            if group.iter().any(|reference| reference.value.length(0).is_some()) {
                aspect.take_before(&mut done);
                aspect.take_after(&mut rest);
                aspect.take_sum(&mut rest);
                aspect.take_topic(group[0], rest);
            }
            for term in group.iter().flat_map(|reference| aspect.terms(*reference)) {
                rest = self.skip_alias(rest, &term, sentence);
                done.extend([Token::Term(term), Token::Mark(',')]);
            }
            done.pop();
        }
        (done, orders)
    }

    /// The references that the tokens start with, if commas or "and" join them.
    fn group(
        &self,
        rest: &mut &[Token],
        sentence: usize,
        orders: &mut Vec<Order>,
    ) -> Vec<Reference<'a>> {
        let (mut group, mut next) = (Vec::new(), *rest);
        while let Some((reference, after)) = self.reference(next, sentence, orders) {
            group.push(reference);
            *rest = after;
            match after.iter().take_while(|token| token.joins()).count() {
                0 => break,
                joints => next = &after[joints..],
            }
        }
        group
    }

    fn reference<'t>(
        &self,
        tokens: &'t [Token],
        sentence: usize,
        orders: &mut Vec<Order>,
    ) -> Option<(Reference<'a>, &'t [Token])> {
        let [Token::Name(symbol), rest @ ..] = tokens else { return None };
        let index = self.layout.meant_by(symbol, sentence)?;
        let value = &self.layout.values[index];
        if let (Kind::Group, [_, position]) = (&value.kind, &symbol.subscripts[..]) {
            let mut members =
                self.layout.values.iter().filter(|member| member.member_of == Some(index));
            let value = members.nth(position.parse().ok()?)?;
            return Some((Reference { value, depth: 0 }, rest));
        }

        let (run, rest) = rest.split_at(self.other_items(symbol, rest, sentence));
        if let [Token::Compare(sign), .., Token::Name(last)] = run {
            let is_backwards = last.subscripts.concat() == "i-1";
            let sign = if is_backwards { formula::flipped(*sign) } else { *sign };
            let is_in_row = symbol.subscripts.first() == last.subscripts.first();
            orders.push(Order { list: value.itself(), sign, is_in_row });
        }
        let labels = value.symbol.as_ref().map_or(0, Symbol::labels);
        let depth = symbol
            .subscripts
            .len()
            .saturating_sub(labels + usize::from(self.layout.has_rounds(value)));
        (!run.is_empty() || is_every_item(symbol, value))
            .then_some((Reference { value, depth }, rest))
    }

    /// How many tokens go on with the same value, as in `a_1, a_2, …, a_n` or `a_i < a_{i+1}`.
    fn other_items(&self, first: &Symbol, rest: &[Token], sentence: usize) -> usize {
        let is_link = |token: &Token| match token {
            Token::Compare(sign) => *sign != Comparison::Equal,
            _ => token.joins() || matches!(token, Token::Mark('…') | Token::Cue(From)),
        };
        let is_other_item = |token: &Token| {
            let Token::Name(other) = token else { return false };
            let is_same_value =
                self.layout.meant_by(other, sentence) == self.layout.meant_by(first, sentence);
            is_same_value && other.subscripts != first.subscripts && !other.subscripts.is_empty()
        };
        let longest =
            rest.iter().take_while(|token| is_link(token) || is_other_item(token)).count();
        rest[..longest].iter().rposition(is_other_item).map_or(0, |last| last + 1)
    }

    /// An alias, a position, a product such as `NM`, or else only a word.
    fn unknown(&self, symbol: &Symbol) -> Token {
        if let Some((_, term)) = self.aliases.iter().find(|(alias, _)| alias == symbol) {
            return Token::Term(term.clone());
        }
        let letters =
            symbol.base.chars().map(|letter| self.layout.resolve(&Expr::name(&letter.to_string())));
        let multiply = |left, right| Expr::binary(Operator::Multiply, left, right);
        match letters
            .collect::<Option<Vec<_>>>()
            .and_then(|letters| letters.into_iter().reduce(multiply))
        {
            Some(product) if symbol.subscripts.is_empty() => Token::Term(product),
            _ if tokens::is_index(&symbol.spelling()) => Token::Term(ExprKind::Index.into()),
            _ if self.layout.values.iter().any(|value| value.is_spelled(&symbol.base)) => {
                self.first_item(symbol).map_or(Token::Mark('?'), Token::Term)
            }
            _ => Token::Word(symbol.spelling()),
        }
    }

    /// `A_1`, or `a[0]` if the statement counts from 0.
    fn first_item(&self, symbol: &Symbol) -> Option<Expr> {
        let list = self.layout.values.iter().find(|value| value.is_spelled(&symbol.base))?;
        let first = if list.lists == [None] { 0 } else { 1 + list.index_shift };
        let is_flat =
            list.kind == Kind::Integer && self.layout.is_many(list) && !self.layout.is_grid(list);
        (is_flat && symbol.subscripts == [first.to_string()])
            .then(|| formula::item(list.itself(), formula::constant(0)))
    }

    fn skip_alias<'t>(&mut self, tokens: &'t [Token], term: &Expr, sentence: usize) -> &'t [Token] {
        use Token::{Compare, Mark, Name};
        let (alias, rest) = match tokens {
            [Mark('('), Compare(Comparison::Equal), Name(alias), Mark(')'), rest @ ..] => {
                (alias, rest)
            }
            [Compare(Comparison::Equal), Name(alias), rest @ ..]
                if matches!(rest, [] | [Compare(_) | Mark(')'), ..]) =>
            {
                (alias, rest)
            }
            _ => return tokens,
        };
        if self.aliases.contains(&(alias.clone(), term.clone())) {
            return rest;
        } else if self.layout.meant_by(alias, sentence).is_some()
            || matches!(self.unknown(alias), Token::Term(_))
        {
            return tokens;
        }
        self.aliases.push((alias.clone(), term.clone()));
        rest
    }
}

/// `A_1`, `A_{i+1}` and `A_{i,i}` are only some of the items.
fn is_every_item(symbol: &Symbol, value: &Value) -> bool {
    let is_diagonal = matches!(&symbol.subscripts[..], [first, second] if first == second);
    let is_plain = !is_diagonal && symbol.subscripts.concat().chars().all(char::is_alphanumeric);
    let is_in_other_case = !value.is_spelled(&symbol.base) && symbol.labels() == 0;
    symbol.subscripts.is_empty()
        || is_in_other_case
        || is_plain && value.is_spelled(&symbol.spelling())
}
