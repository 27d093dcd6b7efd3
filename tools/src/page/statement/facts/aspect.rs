//! Reads the words around a name that pick a part of its value, such as "the length of each row of".

use crate::page::statement::formula::{call, item};
use crate::page::statement::layout::Value;
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token;
use engine::spec::syntax::{Expr, ExprKind, Function};

/// A value, or what stands inside some of its lists.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub value: &'a Value,
    pub depth: usize,
}

/// What the words around a name pick from it.
#[derive(Default)]
pub struct Aspect {
    deeper: usize,
    /// How much deeper still each length is. "Rows and columns" are two.
    lengths: Vec<usize>,
    is_text: bool,
    is_sum: bool,
}

impl Aspect {
    /// As in "the length of each element of".
    pub fn take_before(&mut self, done: &mut Vec<Token>) {
        loop {
            let kept = done.iter().rposition(|token| !matches!(token, Token::Cue(Each | Text)));
            match done[..kept.map_or(0, |last| last + 1)] {
                [.., Token::Cue(Length), Token::Cue(Of)] => self.lengths = vec![0],
                [.., Token::Cue(Item | Characters), Token::Cue(Of)] => self.deeper += 1,
                _ => return,
            }
            done.truncate(kept.unwrap_or(1) - 1);
        }
    }

    /// As in "의 각 원소의 길이".
    pub fn take_after(&mut self, rest: &mut &[Token]) {
        let (mut axes, mut is_each) = (Vec::new(), false);
        let tokens = *rest;
        for (at, token) in tokens.iter().enumerate() {
            let is_owned = tokens[0].is(Of);
            match token {
                Token::Cue(Number) if matches!(tokens[..at], [.., Token::Cue(All | Each)]) => {
                    self.deeper += 1
                }
                Token::Cue(Of | All | Number) | Token::Mark('(') if is_owned => continue,
                Token::Cue(Each) if is_owned => {
                    is_each = true;
                    continue;
                }
                Token::Cue(And) | Token::Mark(',') if !axes.is_empty() => continue,
                Token::Cue(Rows) if is_each => self.deeper += 1,
                Token::Cue(Rows) => axes.push(0),
                Token::Cue(Columns) => axes.push(1),
                Token::Cue(Item) => self.deeper += 1,
                Token::Cue(Text) if is_owned => self.is_text = true,
                Token::Mark(')') if tokens[..at].contains(&Token::Mark('(')) => {}
                Token::Cue(Length) => {
                    self.lengths = if axes.is_empty() { vec![0] } else { axes };
                    *rest = &tokens[at + 1..];
                    return;
                }
                _ => return,
            }
            if axes.is_empty() {
                *rest = &tokens[at + 1..];
            }
        }
    }

    /// In "`words` has the length 5", the length is that of the list, and not of each word.
    pub fn take_topic(&mut self, Reference { value, depth }: Reference, rest: &[Token]) {
        let is_whole =
            value.is_text() && !value.lists.is_empty() && depth + self.deeper == 0 && !self.is_text;
        let first = rest
            .iter()
            .find(|token| matches!(token, Token::Cue(Length | Item | Each | Alphabet(_))));
        if is_whole
            && rest.first() == Some(&Token::Cue(Topic))
            && first == Some(&Token::Cue(Length))
            && (!rest.contains(&Token::Cue(Text))
                || rest.windows(2).any(|two| two == [Token::Mark(','), Token::Cue(Length)]))
        {
            self.lengths = vec![0];
        }
    }

    /// As in "의 합", where it is one side of a comparison.
    pub fn take_sum(&mut self, rest: &mut &[Token]) {
        if let [Token::Cue(Of), Token::Cue(Sum), after @ ..] = rest
            && matches!(after, [] | [Token::Compare(_), ..])
        {
            (self.is_sum, *rest) = (true, after);
        }
    }

    pub fn terms(&self, Reference { value, depth }: Reference) -> Vec<Expr> {
        if self.is_sum {
            let each = if self.lengths.is_empty() { value.itself() } else { value.own_length(0) };
            return vec![call(Function::Sum, [each])];
        }
        let depth = if self.is_text { value.lists.len().max(1) } else { depth + self.deeper };
        // "The number of the elements" is the length of their list.
        let length = |more: &usize| {
            value.length(depth + more).or_else(|| value.length(depth.checked_sub(1)?))
        };
        match self.lengths.iter().map(length).collect::<Option<Vec<_>>>() {
            Some(lengths) if !lengths.is_empty() => lengths,
            _ if value.is_text() && depth > value.lists.len() => {
                vec![item(value.itself(), ExprKind::Index.into())]
            }
            _ => vec![value.itself()],
        }
    }
}
