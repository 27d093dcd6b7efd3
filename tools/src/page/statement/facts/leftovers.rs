//! Decides whether what is left of a sentence may still limit the input. The spec then quotes it.

use super::Fact;
use super::scan::Scan;
use crate::page::paste::Section;
use crate::page::statement::formula;
use crate::page::statement::layout::{Rounds, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark};
use engine::spec::syntax::{Expr, ExprKind, Function};

impl Scan<'_> {
    /// `index` is the number of the sentence.
    pub fn has_more(&self, section: Section, index: usize) -> bool {
        let is_of_layout = section == Section::Input && self.is_of_layout(index);
        let has_limit = (0..self.tokens.len()).any(|at| self.is_limiting(at, is_of_layout));
        // A sentence that ends with a colon only announces the next ones.
        let explains = self.has(Means) || self.tokens.last() == Some(&Mark(':'));
        let has_odd_word = self.has_unknown_word() && !explains && !self.has(Allows);
        match section {
            Section::Story => self.promises_in_story(),
            Section::Limits => has_limit || has_odd_word,
            // Here most words only describe the values.
            Section::Input => has_limit || has_odd_word && self.claims.is_empty() && !is_of_layout,
        }
    }

    fn promises_in_story(&self) -> bool {
        let has_many = self.layout.values.iter().any(|value| self.layout.is_many(value));
        let is_of_input = has_many && (self.has(Given) || self.has(All)) && !self.has(Unless);
        let is_distinct = is_of_input && (self.has(Distinct) || self.has(Permutation));
        let has_lists = self.layout.values.iter().filter(|value| value.lists == [None]).count() > 1;
        let is_as_long = has_lists && self.has(Length) && self.has(Same);
        (is_distinct || is_as_long || self.has(Guarantees)) && !self.has(Allows)
    }

    fn is_of_layout(&self, index: usize) -> bool {
        let starts_here = |value: &Value| value.sentences.clone().next() == Some(index);
        [Line, OnePerLine, Tests, EndOfFile].into_iter().any(|cue| self.has(cue))
            || self.layout.values.iter().any(starts_here)
    }

    fn has_unknown_word(&self) -> bool {
        let is_sum = |part: &Expr| matches!(part.kind, ExprKind::Call(Function::Sum, _));
        let has_read_sum = self.claims.iter().any(|claim| match &claim.fact {
            Fact::Condition(condition, _) => !formula::parts(condition, is_sum).is_empty(),
            _ => false,
        });
        let is_word = |token: &Token| {
            matches!(
                token,
                Token::Word(_) | Token::Quoted(_) | Cue(Digits | Link | Reaches | Cycle | Kind(_))
            )
        };
        self.tokens.iter().any(is_word) || self.has(Sum) && !has_read_sum
    }

    /// In "a는 …을 의미하며, a의 합은 10입니다", only the first clause says what a value stands for.
    fn is_in_explanation(&self, at: usize) -> bool {
        let has_ended = self.tokens[..at].windows(2).any(|two| two == [Cue(Means), Mark(',')]);
        self.has(Means) && !has_ended || self.tokens[at..].contains(&Cue(Means))
    }

    fn is_limiting(&self, at: usize, is_of_layout: bool) -> bool {
        let (previous, next) = (self.tokens[..at].last(), self.tokens.get(at + 1));
        match &self.tokens[at] {
            Compare(_) | Mark('?' | '∈' | '∉' | '∑') | Cue(After(_) | NoLeadingZero) => true,
            Cue(Distinct) => !self.allows(at),
            _ if self.has(Allows) => false,
            Cue(Before(_)) if self.tokens.get(at + 2) == Some(&Cue(Line)) => !self
                .layout
                .all_rounds()
                .any(|one| matches!(one, Rounds::Until { most: Some(_), .. })),
            Cue(Guarantees) => self.has_unknown_word(),
            Cue(
                Before(_) | Least(_) | Never | Sorted(_) | Permutation | Remainder(_) | Multiple,
            ) => true,
            Cue(Tree | Simple | Connected | AtMostOne) => true,
            _ if self.is_in_explanation(at) => false,
            // As in "the cost when it rains" and "the songs that exist".
            Cue(Unless | Promises) if is_of_layout => false,
            Cue(Same | Unless | Unsayable | IsNot) => true,
            // "Exactly n integers" only counts.
            Cue(Promises) => !matches!(next, Some(Token::Term(_) | Token::Used)),
            Token::Number(_) => {
                let is_formula =
                    |token| matches!(token, Some(&Mark('+' | '-' | '*') | &Token::Term(_)));
                let counts = matches!(next, Some(Cue(Nth | Line | Counted | Number | Label)));
                !counts && !is_formula(previous) && !is_formula(next)
            }
            _ => false,
        }
    }
}
