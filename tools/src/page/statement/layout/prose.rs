//! Cuts the prose of an input section into parts: one for each line, or each run of like lines.

use std::ops::Range;

use super::block::Drawn;
use super::part::Part;
use super::{Layout, search};
use crate::page::paste::Section;
use crate::page::statement::formula;
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::Token::{self, Cue, Mark};
use crate::page::statement::tokens::is_index;
use engine::spec::syntax::{Comparison, Expr, ExprKind, Operator};

pub fn layout(sentences: &[Sentence], queries: &[Drawn], inputs: &[&str]) -> Option<Layout> {
    let (mut parts, mut part, mut has_tests) = (Vec::new(), Part::default(), false);
    for (index, sentence) in
        sentences.iter().enumerate().filter(|(_, sentence)| sentence.section == Section::Input)
    {
        let mut start = 0;
        for (at, cue) in line_cues(&sentence.tokens) {
            part.take(&sentence.tokens[start..at.start], index);
            if cue.starts_part && !goes_on(&part, &cue, index) {
                parts.push(std::mem::take(&mut part));
            }
            part.lines = cue.lines.or(part.lines);
            part.may_have_fewer |= cue.may_have_fewer;
            part.is_of_test |= cue.is_of_test;
            part.is_many |= cue.is_many;
            part.take(&[], index);
            start = at.end;
        }
        part.take(&sentence.tokens[start..], index);
        has_tests |= sentence.has(Tests);
    }
    parts.push(part);
    let described: Vec<Drawn> = sentences.iter().filter_map(described_query).collect();
    let queries = if queries.is_empty() && described.len() > 1 { &described } else { queries };
    let is_end = |one: &Sentence| one.section != Section::Story && one.has(EndOfFile);
    search::best(&parts, has_tests, sentences.iter().any(is_end), queries, inputs)
}

/// "If t = 1, then two integers i and x follow" gives the form `1 i x`.
fn described_query(sentence: &Sentence) -> Option<Drawn> {
    let tokens = sentence.tokens.strip_prefix(&[Cue(Unless)]).unwrap_or(&sentence.tokens);
    let [Token::Name(_), Token::Compare(Comparison::Equal), key @ Token::Number(_), rest @ ..] =
        tokens
    else {
        return None;
    };
    let mut part = Part::default();
    part.take(rest, 0);
    let names = part.mentions.into_iter().filter(|mention| mention.unlikelihood == 0);
    let words = [key.clone()].into_iter().chain(names.map(|mention| Token::Name(mention.symbol)));
    (sentence.section == Section::Input).then(|| words.map(|word| vec![word]).collect())
}

/// "From the second line, n lines" has two cues, but is one part.
fn goes_on(part: &Part, cue: &LineCue, sentence: usize) -> bool {
    let describes =
        part.opening.iter().any(|token| token.is_noun() || matches!(token, Cue(Given | Number)));
    let has_just_started =
        !describes && (part.sentences.start == sentence || part.opening.is_empty());
    let gets_its_count = part.is_many && part.lines.is_none() && cue.lines.is_some();
    part.mentions.is_empty() && (has_just_started || gets_its_count)
}

#[derive(Default)]
struct LineCue {
    starts_part: bool,
    is_of_test: bool,
    is_many: bool,
    may_have_fewer: bool,
    lines: Option<Expr>,
}

/// Where the sentence speaks of a line, and what it says of it.
fn line_cues(tokens: &[Token]) -> Vec<(Range<usize>, LineCue)> {
    let mut cues: Vec<(Range<usize>, LineCue)> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let from = cues.last().map_or(0, |(place, _)| place.end);
        let (before, next) = (&tokens[from..at], tokens.get(at + 1));
        let (start, cue) = match (before, token) {
            (_, Cue(Line)) => line_cue(before, next),
            // Some call a line a row.
            ([.., Cue(Ordinal)] | [Cue(Numeral(_)), Cue(Nth)], Cue(Rows)) => line_cue(before, next),
            (_, Cue(OnePerLine)) => (before.len(), LineCue { is_many: true, ..LineCue::default() }),
            ([Cue(Each)] | [Cue(Of), Cue(Each)], Cue(Tests)) if from == 0 => {
                (0, LineCue { starts_part: true, is_of_test: true, ..LineCue::default() })
            }
            _ => continue,
        };
        cues.push((from + start..at + 1, cue));
    }
    cues
}

/// `before` is what stands before the word "line". Gives where the cue starts in it.
fn line_cue(before: &[Token], next: Option<&Token>) -> (usize, LineCue) {
    let is_linking = |token: &&Token| matches!(token, Cue(Of | Each | Counted | Nth) | Mark('-'));
    let (before, links) =
        before.split_at(before.len() - before.iter().rev().take_while(is_linking).count());
    let (is_from, is_until) = (next == Some(&Cue(From)), next == Some(&Cue(Until)));
    let is_nth = links.contains(&Cue(Nth));
    let mut cue =
        LineCue { starts_part: !is_until, is_many: is_from || is_until, ..LineCue::default() };
    let Some((number, start)) = formula::parse_last(before) else {
        let is_each = links.contains(&Cue(Each));
        cue.starts_part &= before.last().map_or(!is_each, |last| last.is(Ordinal));
        cue.is_many |= is_each;
        return (before.len(), cue);
    };
    if is_until {
        // "Up to line m + 2" makes m lines. "Up to line n" most often starts at the second line.
        cue.lines = Some(match number.kind {
            ExprKind::Binary(Operator::Add, lines, _) => *lines,
            ExprKind::Number(_) => number,
            _ => formula::plus(number, -1),
        });
    } else if !is_nth {
        cue.lines = Some(number).filter(|lines| formula::integer(lines) != Some(1));
        cue.may_have_fewer = matches!(before[..start], [.., Cue(Before(Comparison::AtMost))]);
    } else if is_position(&number) {
        cue.starts_part = false;
    }
    (start, cue)
}

/// "The i-th line" and "the r-th line" are each line of a part.
fn is_position(number: &Expr) -> bool {
    let is_bare = matches!(number.kind, ExprKind::Name(_));
    formula::names(number)
        .iter()
        .any(|name| is_index(name) || is_bare && name.starts_with(char::is_lowercase))
}
