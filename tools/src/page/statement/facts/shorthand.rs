//! Rewrites some short or wordy forms in a sentence, so that the rules meet fewer forms.

use crate::page::statement::layout::{Layout, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Compare, Cue, Mark, Name, Word};
use crate::page::statement::tokens::{self, Symbol};
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::Comparison;

pub fn plain(tokens: &[Token], layout: &Layout, sentence: usize) -> Vec<Token> {
    let is_value = |symbol: &Symbol| layout.meant_by(symbol, sentence).is_some();
    let tokens = with_members_named(tokens, layout);
    let spelled_out = tokens.iter().flat_map(|token| match token {
        Name(symbol) if !is_value(symbol) => {
            numbered(symbol, layout).unwrap_or(vec![token.clone()])
        }
        _ => vec![token.clone()],
    });
    without_glosses(with_sum(spelled_out.collect()), is_value)
}

/// After "each row is [시작 시각, 가격]", these words are the names of a row's two values.
fn with_members_named(tokens: &[Token], layout: &Layout) -> Vec<Token> {
    let mut named = Vec::new();
    for token in tokens {
        match token {
            Token::Quoted(words) if !words.is_ascii() => {
                named.extend(tokens::of(words, InputStyle::Function))
            }
            _ => named.push(token.clone()),
        }
        let is_ending = |member: &&Value| {
            member.member_of.is_some()
                && member.symbol.is_none()
                && !member.nouns.is_empty()
                && named.ends_with(&member.nouns)
        };
        if let Some(member) = layout.values.iter().find(is_ending) {
            named.truncate(named.len() - member.nouns.len());
            named.push(Name(Symbol { base: member.name.clone(), subscripts: Vec::new() }));
        }
    }
    named
}

/// If the input has `a_1`, `a_2` and `a_3`, then `a_i` stands for all three.
fn numbered(symbol: &Symbol, layout: &Layout) -> Option<Vec<Token>> {
    let is_one = |own: &&Symbol| {
        symbol.labels() == 0
            && own.base == symbol.base
            && own.subscripts.len() == symbol.subscripts.len()
    };
    let symbols = layout.values.iter().flat_map(|value| &value.symbol).filter(is_one);
    let mut listed: Vec<Token> = symbols.flat_map(|own| [Name(own.clone()), Mark(',')]).collect();
    listed.pop().map(|_| listed)
}

/// `a_1 + a_2 + … + a_n` becomes `∑ a`.
fn with_sum(mut tokens: Vec<Token>) -> Vec<Token> {
    const DOTS: [Token; 3] = [Mark('+'), Mark('…'), Mark('+')];
    let is_in_sum = |token: &&Token| matches!(token, Name(_) | Mark('+' | '|'));
    let Some(dots) = tokens.windows(3).position(|three| three == DOTS) else { return tokens };
    let start = dots - tokens[..dots].iter().rev().take_while(is_in_sum).count();
    let end = dots + 3 + tokens[dots + 3..].iter().take_while(is_in_sum).count();
    let last_plus = (dots..end).rfind(|&at| tokens[at] == Mark('+')).unwrap_or(dots);
    for token in &mut tokens[last_plus..end] {
        if let Name(symbol) = token {
            symbol.subscripts.clear();
        }
    }
    tokens.splice(start..=last_plus, [Mark('∑')]);
    tokens
}

/// In Korean, "the board (`land`)" becomes "`land`", and "`a` (its height)" becomes "`a`".
fn without_glosses(tokens: Vec<Token>, is_value: impl Fn(&Symbol) -> bool) -> Vec<Token> {
    let is_gloss = |token: &Token| match token {
        Name(symbol) => symbol.base.len() > 2 && !is_value(symbol),
        Word(word) => !word.is_ascii(),
        _ => matches!(token, Cue(Of | Each | Length | Rows | Columns) | Compare(Comparison::Equal)),
    };
    let mut kept = Vec::new();
    for token in tokens {
        // As in "`land`의 길이 = 땅의 세로 길이 ≤ 500".
        if matches!(token, Compare(_))
            && let Some(equal) = kept.iter().rposition(|token| matches!(token, Compare(_)))
            && let [Compare(Comparison::Equal), words @ ..] = &kept[equal..]
            && matches!(words, [Word(_), ..])
            && words.iter().all(is_gloss)
        {
            kept.truncate(equal);
        }
        let open = kept.iter().rposition(|earlier| *earlier == Mark('(') && token == Mark(')'));
        match open.map(|open| kept.split_at(open)) {
            Some((before, [_, inside @ ..])) if inside.iter().all(is_gloss) => {
                kept.truncate(before.len())
            }
            Some(([before @ .., Word(word)], [_, Name(symbol)]))
                if !word.is_ascii() && is_value(symbol) =>
            {
                kept.drain(before.len()..before.len() + 2);
            }
            _ => kept.push(token),
        }
    }
    kept
}
