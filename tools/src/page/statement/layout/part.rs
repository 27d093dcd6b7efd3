//! What the prose says of one line, or of one run of like lines: its names and its counts.

use std::ops::Range;

use crate::page::statement::formula;
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark, Name};
use crate::page::statement::tokens::{Symbol, is_index};
use engine::spec::syntax::Expr;

/// A mention that is this unlikely names nothing.
pub const NO_NAME: usize = 9;

/// What the statement says of one part. Its expressions have the statement's names.
#[derive(Default)]
pub struct Part {
    pub sentences: Range<usize>,
    /// Its first sentence, from the line's cue on.
    pub opening: Vec<Token>,
    /// How many lines it has, as in "the next N lines".
    pub lines: Option<Expr>,
    /// It may have fewer, as in "at most 100 lines".
    pub may_have_fewer: bool,
    /// It has many lines, as in "from the second line on".
    pub is_many: bool,
    /// Anything else that is counted, as in "N integers" and "of length N".
    pub counts: Vec<Expr>,
    pub mentions: Vec<Mention>,
    pub has_text: bool,
    /// It starts with "each test".
    pub is_of_test: bool,
}

pub struct Mention {
    pub symbol: Symbol,
    /// 0 for the likeliest to stand in the line.
    pub unlikelihood: usize,
    pub nouns: Vec<Token>,
    /// The first and last subscripts of `a_1, …, a_n`.
    pub span: Option<(String, String)>,
}

impl Part {
    /// Adds a piece of this sentence.
    pub fn take(&mut self, tokens: &[Token], sentence: usize) {
        if self.sentences.is_empty() {
            self.sentences.start = sentence;
        }
        self.sentences.end = sentence + 1;
        let is_opening = self.sentences.start == sentence || self.opening.is_empty();
        if is_opening {
            self.opening.extend_from_slice(tokens);
        }
        let (mut brackets, mut nouns) = (0, Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            self.counts.extend(count(before, token, after));
            self.has_text |= token.is(Text) && is_text_itself(before, after);
            match token {
                Mark('(') => brackets += 1,
                Mark(')') => brackets -= 1,
                Name(symbol) => {
                    let aside = usize::from(brackets > 0) + if is_opening { 0 } else { 2 };
                    // In "the coordinates x, y", the words describe both.
                    if nouns.is_empty()
                        && let Some(previous) = self.mentions.last()
                    {
                        nouns.clone_from(&previous.nouns);
                    }
                    let (symbol, nouns) = (symbol.clone(), std::mem::take(&mut nouns));
                    let unlikelihood = unlikelihood(&symbol, before, after) + aside;
                    self.add(Mention { symbol, unlikelihood, nouns, span: None }, before);
                }
                // 사람의 수 is a count.
                Cue(Number) if matches!(before, [.., Cue(Of)]) => nouns.push(Cue(Length)),
                _ if token.is_noun() && brackets == 0 => nouns.push(token.clone()),
                _ => {}
            }
        }
    }

    /// It says that something is given, though perhaps with no name.
    pub fn gives(&self) -> bool {
        self.opening.contains(&Cue(Given)) && !self.opening.contains(&Cue(Tests))
    }

    fn add(&mut self, new: Mention, before: &[Token]) {
        let is_same = |old: &Mention| old.symbol.base == new.symbol.base;
        let ends_list = matches!(before, [.., Mark('…') | Cue(From)] | [.., Mark('…'), _]);
        let first_item =
            self.mentions.iter().find(|old| is_same(old) && !old.symbol.subscripts.is_empty());
        if ends_list && let Some(first) = first_item.map(|first| first.symbol.clone()) {
            self.mentions.retain(|old| !is_same(old) || old.symbol == first);
            for list in self.mentions.iter_mut().filter(|old| is_same(old)) {
                list.span =
                    first.subscripts.last().cloned().zip(new.symbol.subscripts.last().cloned());
                (list.symbol.subscripts, list.unlikelihood) =
                    (Vec::new(), list.unlikelihood.min(new.unlikelihood));
            }
            return;
        }
        // A name keeps the place of its surest mention.
        let is_known = |old: &Mention| {
            old.symbol.spelling() == new.symbol.spelling() || is_same(old) && old.span.is_some()
        };
        match self.mentions.iter_mut().find(|old| is_known(old)) {
            Some(old) if old.unlikelihood <= new.unlikelihood || old.span.is_some() => {
                old.unlikelihood = old.unlikelihood.min(new.unlikelihood)
            }
            _ => {
                self.mentions.retain(|old| !is_known(old));
                self.mentions.push(new);
            }
        }
    }
}

/// The `n` of "n integers", or of "of length n".
fn count(before: &[Token], token: &Token, after: &[Token]) -> Option<Expr> {
    match token {
        Cue(Counted | Number | Characters | Text | Distinct | Least(_) | Alphabet(_)) => {
            formula::parse_last(before)
                .map(|(count, _)| count)
                .filter(|count| formula::integer(count) != Some(1))
        }
        Cue(Length) => formula::parse(after.strip_prefix(&[Cue(Topic)]).unwrap_or(after))
            .map(|(count, _)| count),
        _ => None,
    }
}

/// How unlikely it is that a name stands in the line, going by the words around it.
fn unlikelihood(symbol: &Symbol, before: &[Token], after: &[Token]) -> usize {
    const LONGEST_NAME: usize = 6;
    let neighbours = || [before.last(), after.first()].into_iter().flatten();
    let is_introduced = matches!(before, [.., Cue(Number)]);
    let is_compared = neighbours().any(|next| matches!(next, Compare(_)));
    let is_label = matches!(after, [Cue(Label), ..]);

    let is_ordinal = matches!(after, [Cue(Nth), ..] | [Mark('-' | '+'), _, ..]);
    let is_i_or_j = ["i", "j"].contains(&symbol.base.as_str()) && symbol.subscripts.is_empty();
    let is_position = is_i_or_j && !is_introduced && (is_compared || !neighbours().any(is_listed));
    if is_ordinal
        || is_position
        || is_label && is_index(&symbol.base)
        || symbol.base.len() > LONGEST_NAME
    {
        return NO_NAME;
    }
    // As in "Y대학교", or an English word in a Korean sentence.
    let is_in_word =
        matches!(after, [Token::Word(word), ..] if !word.is_ascii() || before.is_empty());
    let is_word = symbol.base.len() > 2 && !is_introduced;
    let weak = usize::from(is_label || is_compared || is_in_word || is_word);
    if is_owner(symbol, before, after) { 2 } else { weak }
}

fn is_listed(token: &Token) -> bool {
    token.joins() || matches!(token, Name(_))
}

/// As the A in "A의 크기 N", and the a in "n — the length of a".
fn is_owner(symbol: &Symbol, before: &[Token], after: &[Token]) -> bool {
    let starts_owners = after.iter().find(|next| !is_listed(next)) == Some(&Cue(Of))
        && after.first() != Some(&Cue(And))
        && !before.contains(&Cue(Given));
    let is_in_gloss = matches!(before, [.., Cue(Of)]) && before.contains(&Mark('—'));
    starts_owners
        || matches!(after, [Cue(Of | Counted), ..])
        || is_in_gloss && symbol.subscripts.is_empty()
}

/// "A string", but not "the length of the string".
fn is_text_itself(before: &[Token], after: &[Token]) -> bool {
    let next: Vec<&Token> =
        after.iter().filter(|token| !matches!(token, Name(_))).take(2).collect();
    let is_owner =
        matches!(next[..], [Cue(Of), Cue(Length | Number)]) && !before.contains(&Cue(Given));
    let is_in_gloss = before.contains(&Mark('—')) && before.contains(&Cue(Of));
    !is_owner && !is_in_gloss
}
