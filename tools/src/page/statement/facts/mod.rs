//! What the sentences say about the values of a layout.

mod alphabets;
mod aspect;
mod chains;
mod doubt;
mod graphs;
mod limits;
mod long_numbers;
mod names;
mod nouns;
mod occurrences;
mod promises;
mod scan;
mod sets;
mod shorthand;
mod subject;
mod usual;

use super::layout::{Kind, Layout};
use super::phrases::Cue::*;
use super::sentence::Sentence;
use super::tokens::Token::{self, Cue};
use crate::page::paste::Section;
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::{Comparison, Expr, Shape};

use scan::Scan;

/// In its expressions, the name of a list stands for each of its items.
#[derive(Clone)]
pub enum Fact {
    Relation(Expr, Comparison, Expr),
    Condition(Expr, Scope),
    /// The characters of the text with this name, as in `a-z`.
    Alphabet(String, String),
    /// What the value with this name may be.
    Choice(String, Vec<Shape>),
    /// The form of a query that starts with this number occurs at least once.
    Occurs(i128),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It holds each time that its line occurs.
    Round,
    Test,
    Input,
}

#[derive(Clone)]
pub struct Claim {
    pub fact: Fact,
    pub strength: Strength,
}

/// A weaker claim only fills what the stronger ones leave open.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Strength {
    Guessed,
    /// As `n <= 100` follows from `n * m <= 100`.
    Implied,
    Stated,
}

/// What one sentence gave.
pub struct Finding {
    pub text: String,
    pub claims: Vec<Claim>,
    /// It may limit the input in a way that its sure claims do not cover.
    pub has_more: bool,
}

/// A sentence whose names have become terms.
struct Resolved<'a> {
    sentence: &'a Sentence,
    index: usize,
    tokens: Vec<Token>,
    orders: Vec<names::Order>,
    /// The values that it is about, if it names none.
    nearby: Vec<usize>,
}

/// How widely a noun is matched.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// To the values that it describes best.
    Best,
    /// To each value that it may describe.
    Wide,
}

/// The surest come first, because a guess only fills what is still open.
pub fn all(sentences: &[Sentence], layout: &mut Layout, style: InputStyle) -> Vec<Finding> {
    const MAX_WIDE: usize = 40;
    learn_words(sentences, layout);
    graphs::learn_ends(sentences, layout);
    let mut findings = match style {
        InputStyle::Stdin => long_numbers::learn(sentences, layout),
        InputStyle::Function => Vec::new(),
    };
    let resolved = resolve(sentences, layout);
    findings.extend(read(&resolved, layout, Reach::Best));
    findings.extend(usual::first(layout, &findings));
    let wide = read(&resolved, layout, Reach::Wide);
    findings.extend(wide.iter().flat_map(|finding| for_each_value(finding, layout)).take(MAX_WIDE));
    findings.extend(usual::last(layout, &findings));
    findings
}

/// The story comes last.
fn resolve<'a>(sentences: &'a [Sentence], layout: &Layout) -> Vec<Resolved<'a>> {
    let mut names = names::Names::new(layout);
    // A sentence may use a name that a later one gives to a length.
    for (index, sentence) in sentences.iter().enumerate() {
        names.resolve(&sentence.tokens, index);
    }
    let (mut resolved, mut nearby) = (Vec::new(), Vec::new());
    let mut story_last: Vec<_> = sentences.iter().enumerate().collect();
    story_last.sort_by_cached_key(|(_, sentence)| usize::from(sentence.section == Section::Story));
    for (index, sentence) in story_last {
        let (tokens, orders) = names.resolve(&sentence.tokens, index);
        let named = subject::named_values(layout, &tokens);
        nearby = subject::nearby(layout, index, sentence.section, &named).unwrap_or(nearby);
        resolved.push(Resolved { sentence, index, tokens, orders, nearby: nearby.clone() });
    }
    resolved
}

fn read(sentences: &[Resolved], layout: &Layout, reach: Reach) -> Vec<Finding> {
    let (mut first, mut later, mut seen) = (Vec::new(), Vec::new(), sets::Seen::default());
    for Resolved { sentence, index, tokens, orders, nearby } in sentences {
        let (tokens, is_story) = (tokens.clone(), sentence.section == Section::Story);
        let mut scan = Scan { layout, tokens, nearby, is_story, reach, claims: Vec::new() };

        chains::read(&mut scan, !orders.is_empty());
        occurrences::read(&mut scan);
        limits::read(&mut scan);
        alphabets::read(&mut scan, &mut seen);
        sets::read(&mut scan, &mut seen);
        graphs::read(&mut scan);
        promises::read(&mut scan, orders);

        let has_more = scan.has_more(sentence.section, *index);
        // A bound that the story gives by name is surer than one that a noun has to match.
        let is_named = |claim: &Claim| {
            claim.strength == Strength::Stated && matches!(claim.fact, Fact::Relation(..))
        };
        let list =
            if is_story && scan.claims.iter().any(is_named) { &mut first } else { &mut later };
        list.push(Finding { text: sentence.text.clone(), claims: scan.into_claims(), has_more });
    }
    first.extend(later);
    first
}

/// Parts the guessed bounds and alphabets, so that each value's can be kept or dropped alone.
fn for_each_value(finding: &Finding, layout: &Layout) -> Vec<Finding> {
    let owner = |claim: &Claim| match &claim.fact {
        _ if claim.strength != Strength::Guessed => None,
        Fact::Relation(left, _, right) => layout.last_in(left).max(layout.last_in(right)),
        Fact::Alphabet(name, _) => layout.named(name),
        _ => None,
    };
    let of_value = |value| {
        let claims: Vec<Claim> =
            finding.claims.iter().filter(|claim| owner(claim) == Some(value)).cloned().collect();
        (!claims.is_empty()).then(|| Finding {
            text: finding.text.clone(),
            claims,
            has_more: false,
        })
    };
    (0..layout.values.len()).filter_map(of_value).collect()
}

/// Learns what the words around each name say of its value.
fn learn_words(sentences: &[Sentence], layout: &mut Layout) {
    for value in layout.values.iter_mut().filter(|value| value.name.starts_with(['x', 'y'])) {
        value.nouns.push(Cue(Coordinate));
    }
    for (index, sentence) in sentences.iter().enumerate() {
        for (at, token) in sentence.tokens.iter().enumerate() {
            let Token::Name(symbol) = token else { continue };
            let Some(value) = names::value_of(layout, symbol, index) else { continue };
            let (before, after) = (&sentence.tokens[..at], &sentence.tokens[at + 1..]);
            let is_text = sentence.section == Section::Limits
                && is_called_text(before, after)
                && !layout.is_count(&layout.values[value]);
            let value = &mut layout.values[value];
            value.nouns.extend(nouns_at_end(before));
            value.is_label |=
                matches!(after, [Cue(Label), Token::Word(_) | Cue(Label), ..]) && !value.is_text();
            if is_text && value.kind == Kind::Integer {
                value.kind = Kind::Text(None);
            }
        }
    }
}

fn nouns_at_end(words: &[Token]) -> impl Iterator<Item = Token> {
    const MAX_NOUNS: usize = 4;
    // As in 길이가 C인.
    let words =
        if let [.., Cue(Length), Cue(Topic)] = words { &words[..words.len() - 1] } else { words };
    let describes = |word: &&Token| {
        word.is_noun() || matches!(word, Cue(Of | Number | Counted) | Token::Number(_))
    };
    words.iter().rev().take_while(describes).filter(|word| word.is_noun()).take(MAX_NOUNS).cloned()
}

/// "S and T are binary strings" tells `101` from a number.
fn is_called_text(before: &[Token], after: &[Token]) -> bool {
    let said = after.iter().skip_while(|token| token.joins() || matches!(token, Token::Name(_)));
    let said = said.filter(|token| !matches!(token, Cue(Alphabet(_) | Least(_) | Each)));
    said.take(2).eq(&[Cue(Topic), Cue(Text)]) && before.last() != Some(&Cue(Of))
}
