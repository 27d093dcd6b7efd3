//! Finds the values that a phrase is about: best by a name beside it.

use std::ops::Range;

use super::scan::Scan;
use super::{Reach, Strength};
use crate::page::paste::Section;
use crate::page::statement::formula::{self, call};
use crate::page::statement::layout::{Kind, Layout};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Cue, Mark, Term, Word};
use engine::spec::syntax::{Expr, ExprKind, Function, Operator};

pub struct Subject {
    pub terms: Vec<Expr>,
    pub strength: Strength,
}

/// What kind of value the phrase can be about.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Number,
    Length,
    Text,
    Any,
}

pub fn named_values(layout: &Layout, tokens: &[Token]) -> Vec<usize> {
    let terms =
        tokens.iter().filter_map(|token| if let Term(term) = token { Some(term) } else { None });
    terms.flat_map(formula::names).filter_map(|name| layout.named(&name)).collect()
}

/// The values of the line that the sentence describes, or else the first that it names.
/// Nothing, if they are the same as for the sentence before.
pub fn nearby(
    layout: &Layout,
    sentence: usize,
    section: Section,
    named: &[usize],
) -> Option<Vec<usize>> {
    let all = 0..layout.values.len();
    let described: Vec<usize> =
        all.clone().filter(|&at| layout.values[at].sentences.contains(&sentence)).collect();
    match (section, named.first()) {
        _ if !described.is_empty() => Some(described),
        (Section::Story, _) => Some(all.collect()),
        (_, Some(&first)) => {
            let with_members =
                all.filter(|&at| at == first || layout.values[at].member_of == Some(first));
            Some(with_members.collect())
        }
        _ => None,
    }
}

impl Scan<'_> {
    /// What the phrase at this place is about.
    pub fn subject(&self, place: Range<usize>, mut wanted: Wanted) -> Subject {
        let before = visible(&self.tokens[..place.start]);
        let after = visible(&self.tokens[place.end..]);
        let line = before.iter().rposition(|token| token.is(Line)).map_or(0, |at| at + 1);
        let (phrase, clause) = subject_phrase(&before[line..]);
        let has_name = phrase.iter().any(|token| matches!(token, Term(_)));
        if wanted == Wanted::Number && clause.contains(&Cue(Length)) && !has_name {
            wanted = Wanted::Length;
        }

        let mut subject = self.by_name(phrase, &after, wanted).unwrap_or_else(|| {
            let described = after.iter().take_while(|token| is_description(token)).count();
            self.by_nouns(phrase, &after[..described], wanted)
        });
        subject.terms.retain(|term| self.suits(term, wanted));
        let is_absolute = clause.iter().chain(after.iter().take(2)).any(|token| token.is(Absolute));
        for term in &mut subject.terms {
            if wanted == Wanted::Length
                && let Some(length) = self.list_length(term, subject.strength)
            {
                *term = length;
            }
            if is_absolute {
                *term = call(Function::Abs, [term.clone()]);
            }
        }
        if phrase.contains(&Cue(Sum)) && matches!(wanted, Wanted::Number | Wanted::Length) {
            // "The sum of the stones' weights" is not about the number of stones.
            if !has_name && subject.terms.iter().any(|term| self.is_many(term)) {
                subject.terms.retain(|term| self.is_many(term));
            }
            subject.terms = self.sums(subject.terms);
        }
        subject
    }

    fn by_name(&self, phrase: &[Token], after: &[Token], wanted: Wanted) -> Option<Subject> {
        let suits = |term: &Expr| self.suits(term, wanted);
        // A name that stands alone is the subject, even if the phrase does not suit it.
        let is_alone = matches!(phrase, [Term(_)] | [Term(_), Mark('∈'), ..]);
        let later = terms_after(after).filter(|subject| subject.terms.iter().all(suits));
        let earlier =
            terms_before(phrase).filter(|subject| is_alone || subject.terms.iter().any(suits));
        later.or(earlier)
    }

    /// "The length of each road" is no length of their list, if the layout gives that already.
    fn list_length(&self, term: &Expr, strength: Strength) -> Option<Expr> {
        let list = self.layout.value(term).filter(|value| !value.is_text())?;
        let is_free = list.lists.first() == Some(&None);
        if is_free || strength == Strength::Stated { list.length(0) } else { None }
    }

    pub fn suits(&self, term: &Expr, wanted: Wanted) -> bool {
        let Some(value) = self.layout.values_in(term).next() else { return false };
        let is_whole = self.layout.value(term).is_some();
        match wanted {
            Wanted::Number => value.kind != Kind::Group || !is_whole,
            Wanted::Length => {
                value.length(0).is_some()
                    || self.layout.is_count(value)
                    || value.nouns.contains(&Cue(Length))
                    || self.reach == Reach::Wide
            }
            Wanted::Text => value.is_text() && !matches!(term.kind, ExprKind::Call(..)),
            Wanted::Any => is_whole,
        }
    }

    fn is_many(&self, term: &Expr) -> bool {
        self.layout.values_in(term).any(|value| self.layout.is_many(value))
    }

    /// "The sum of n" is over all tests, but "the sum of a and b" may be `a + b`.
    fn sums(&self, terms: Vec<Expr>) -> Vec<Expr> {
        if terms.len() == 1 || self.has(Tests) || terms.iter().all(|term| self.is_many(term)) {
            return terms.into_iter().map(|term| call(Function::Sum, [term])).collect();
        }
        terms
            .into_iter()
            .reduce(|left, right| Expr::binary(Operator::Add, left, right))
            .into_iter()
            .collect()
    }
}

/// Without what is used up, and without brackets.
fn visible(tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    for token in tokens.iter().filter(|token| !matches!(token, Token::Used | Mark('(' | ')'))) {
        if !(token.joins() && kept.last().is_some_and(Token::joins)) {
            kept.push(token.clone());
        }
    }
    kept
}

/// The words that name the subject, and all the words from there on.
fn subject_phrase(before: &[Token]) -> (&[Token], &[Token]) {
    let ends = |token: &Token| matches!(token, Cue(Topic | Given));
    let start_of = |end: usize| before[..end].iter().rposition(ends).map_or(0, |at| at + 1);
    let last = &before[start_of(before.len())..];
    let names_something = |token: &Token| {
        matches!(token, Term(_) | Word(_) | Cue(Number | Text | Item | Label | Characters | Tests))
    };
    // In "`words` is a list of …, and the length is 5", the length is that of `words`.
    if let [Term(_), Cue(Topic), .., Cue(Given) | Mark(','), Cue(Length), Cue(Topic)] = before {
        return (&before[..1], &before[before.len() - 2..]);
    }
    let mut topics = (0..before.len()).rev().filter(|&at| before[at].is(Topic));
    match topics.find(|&end| before[start_of(end)..end].iter().any(names_something)) {
        Some(end) if terms_before(last).is_none() => {
            (&before[start_of(end)..end], &before[start_of(end)..])
        }
        None if terms_before(last).is_none() => (before, before),
        _ => (last, last),
    }
}

fn is_description(token: &Token) -> bool {
    token.is_noun()
        || matches!(
            token,
            Token::Quoted(_)
                | Cue(Of
                    | Number
                    | Characters
                    | Least(_)
                    | Alphabet(_)
                    | ConsistsOf
                    | Distinct
                    | Counted
                    | Numeral(_)
                    | Permutation)
        )
}

/// The `n` of "n integers" is not what the sentence is about.
pub fn is_count(after: &[Token]) -> bool {
    let mut after = after
        .iter()
        .skip_while(|token| matches!(token, Mark('+' | '-') | Token::Number(_) | Cue(Distinct)));
    matches!(after.next(), Some(Cue(Counted | Number | Line | Characters | Text | Nth | Label)))
}

/// As in "positive integers a and b".
fn terms_after(after: &[Token]) -> Option<Subject> {
    let is_skipped = |&at: &usize| {
        is_description(&after[at]) || matches!(after[at], Term(_)) && is_count(&after[at + 1..])
    };
    let start = (0..after.len()).take_while(is_skipped).count();
    let terms = terms(after[start..].iter());
    let has_words = after[..start].iter().any(|token| matches!(token, Word(_)));
    let is_owner = matches!(after[..start], [.., Word(_) | Cue(Number | Characters), Cue(Of)]);
    (!terms.is_empty() && !is_owner).then_some(Subject {
        terms,
        strength: if has_words { Strength::Guessed } else { Strength::Stated },
    })
}

/// As in "N과 M은", and in "the sum of n * m over all tests".
fn terms_before(phrase: &[Token]) -> Option<Subject> {
    let is_summed = |at: usize| matches!(phrase[..at], [.., Cue(Sum), Cue(Of)]);
    let is_named = |at: usize| {
        matches!(&phrase[at], Term(term) if term.kind != ExprKind::Index)
            && (!is_count(&phrase[at + 1..]) || is_summed(at))
    };
    let last = (0..phrase.len()).rfind(|&at| is_named(at))?;
    let end = last + 1 + usize::from(phrase.get(last + 1) == Some(&Mark('|')));
    let (expr, start) = formula::parse_last(&phrase[..end])?;
    let mut terms = if start == last { terms(phrase[..end].iter().rev()) } else { vec![expr] };
    terms.reverse();
    // "The product of A" is not A.
    let is_owner = phrase[last..]
        .iter()
        .any(|token| matches!(token, Word(_) | Mark('^' | '*' | '+' | '-' | '/')))
        || matches!(phrase[..start], [.., Word(_) | Cue(Number), Cue(Of)]);
    Some(Subject { terms, strength: if is_owner { Strength::Guessed } else { Strength::Stated } })
}

/// The terms that the tokens start with, if commas or "and" join them.
fn terms<'t>(tokens: impl Iterator<Item = &'t Token> + Clone) -> Vec<Expr> {
    // As in "the sum of n and the sum of q".
    let has_sums = tokens.clone().filter(|token| token.is(Sum)).count() > 1;
    let is_of_sum = |token: &Token| has_sums && matches!(token, Cue(Sum | Of));
    let mut terms = Vec::new();
    for (at, token) in tokens.enumerate() {
        match token {
            Term(term) if !terms.contains(term) => terms.push(term.clone()),
            _ if at > 0 && (token.joins() || is_of_sum(token) || matches!(token, Term(_))) => {}
            _ => break,
        }
    }
    terms
}
