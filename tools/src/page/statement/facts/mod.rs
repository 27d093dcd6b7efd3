//! What the sentences say about the values of a layout.

mod alphabets;
mod aspect;
mod chains;
mod decimals;
mod graphs;
pub mod guesses;
mod joined;
mod leftovers;
mod limits;
mod names;
mod nouns;
mod occurrences;
mod promises;
mod scan;
mod sets;
mod shorthand;
mod subject;

use super::formula;
use super::layout::{Kind, Layout};
use super::phrases::Cue::*;
use super::sentence::Sentence;
use super::tokens::Token::{self, Cue};
use crate::page::paste::Section;
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::{Comparison, Expr, Shape};

use scan::Scan;

/// The name of the number that starts each form of a query.
pub const KIND: &str = "kind";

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

/// The claims that stand or fall together.
pub struct Finding {
    pub source: Source,
    pub claims: Vec<Claim>,
    /// Its sentence counts as unread if the spec does not say what its guesses say.
    pub needs_its_guesses: bool,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    /// Its place among the sentences.
    Sentence(usize),
    /// What is assumed, in words.
    Samples(String),
}

/// What a sentence is about, and whether the rules have read all that matters in it.
#[derive(Clone, Default)]
pub struct Gist {
    pub named: Vec<usize>,
    /// The values that it may be about without naming them.
    pub nearby: Vec<usize>,
    /// It has a number or an alphabet, as a limit does.
    pub has_figure: bool,
    /// It speaks of lines or tests that repeat.
    pub is_of_lines: bool,
    pub is_story: bool,
    /// It may limit the input in a way that its claims do not cover.
    pub has_more: bool,
}

impl Fact {
    /// The names of the values that it limits.
    pub fn names(&self, layout: &Layout) -> Vec<String> {
        match self {
            Self::Relation(left, _, right) => {
                let last = layout.last_in(left).max(layout.last_in(right));
                last.iter().map(|&at| layout.values[at].name.clone()).collect()
            }
            Self::Condition(condition, _) => {
                let named = formula::names(condition);
                layout
                    .values
                    .iter()
                    .map(|value| value.name.clone())
                    .filter(|name| named.contains(name))
                    .collect()
            }
            Self::Alphabet(name, _) | Self::Choice(name, _) => vec![name.clone()],
            Self::Occurs(_) => vec![KIND.into()],
        }
    }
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

/// The surest findings come first, because a guess only fills what is still open.
/// There is one gist for each sentence.
pub fn all(
    sentences: &[Sentence],
    layout: &mut Layout,
    style: InputStyle,
) -> (Vec<Finding>, Vec<Gist>) {
    const MAX_WIDE: usize = 40;
    learn_words(sentences, layout);
    // The types of a function's parameters follow its examples.
    if !style.is_function() {
        decimals::learn(sentences, layout);
    }
    decimals::note_places(layout);
    graphs::learn_ends(sentences, layout);
    let resolved = resolve(sentences, layout);
    let (mut findings, gists) = read(&resolved, layout, Reach::Best);
    findings.extend(guesses::first(layout, &findings));
    let (wide, _) = read(&resolved, layout, Reach::Wide);
    findings.extend(wide.iter().flat_map(|finding| for_each_slot(finding, layout)).take(MAX_WIDE));
    findings.extend(guesses::last(layout, &findings, sentences));
    (findings, gists)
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
    story_last.sort_by_key(|(_, sentence)| sentence.section == Section::Story);
    for (index, sentence) in story_last {
        let (tokens, orders) = names.resolve(&sentence.tokens, index);
        let named = subject::named_values(layout, &tokens);
        nearby = subject::nearby(layout, index, sentence.section, &named).unwrap_or(nearby);
        resolved.push(Resolved { sentence, index, tokens, orders, nearby: nearby.clone() });
    }
    resolved
}

fn read(sentences: &[Resolved], layout: &Layout, reach: Reach) -> (Vec<Finding>, Vec<Gist>) {
    let (mut first, mut later, mut seen) = (Vec::new(), Vec::new(), sets::Seen::default());
    let mut gists = vec![Gist::default(); sentences.len()];
    for Resolved { sentence, index, tokens, orders, nearby } in sentences {
        let is_story = sentence.section == Section::Story;
        if !is_story && sentence.is_of_output() {
            continue;
        }
        let mut scan =
            Scan { layout, tokens: tokens.clone(), nearby, is_story, reach, claims: Vec::new() };
        apply_rules(&mut scan, orders, &mut seen);
        gists[*index] = Gist {
            named: subject::named_values(layout, tokens),
            nearby: nearby.clone(),
            has_figure: tokens.iter().any(|one| matches!(one, Token::Number(_) | Cue(Alphabet(_)))),
            is_of_lines: sentence.has(Tests)
                || sentence.has(EndOfFile)
                || sentence.has(Line) && (sentence.has(Each) || sentence.has(From)),
            is_story,
            has_more: scan.has_more(sentence.section, *index),
        };

        // A bound that the story gives by name is surer than one that a noun has to match.
        let is_named = |claim: &Claim| {
            claim.strength == Strength::Stated && matches!(claim.fact, Fact::Relation(..))
        };
        let list =
            if is_story && scan.claims.iter().any(is_named) { &mut first } else { &mut later };
        let source = Source::Sentence(*index);
        list.push(Finding { source, claims: scan.into_claims(), needs_its_guesses: !is_story });
    }
    first.extend(later);
    (first, gists)
}

/// Each rule takes the tokens that it reads, so the rules that need more of a phrase come first.
fn apply_rules(scan: &mut Scan, orders: &[names::Order], seen: &mut sets::Seen) {
    // A formula means only one thing, and its numbers must not be read as anything else.
    chains::read(scan, !orders.is_empty());
    // "At least one `x`" is no limit on a value, and its `x` is no alphabet.
    occurrences::read(scan);
    limits::read(scan);
    // The digits that are left are characters if there is a text, and otherwise values.
    alphabets::read(scan, seen);
    sets::read(scan, seen);
    // "No edge occurs twice" is about both ends of the edge, and not about each list.
    graphs::read(scan);
    promises::read(scan, orders);
}

/// Parts the guessed bounds and alphabets, so that each value's and each length's stand alone.
fn for_each_slot(finding: &Finding, layout: &Layout) -> Vec<Finding> {
    let slot = |claim: &Claim| match &claim.fact {
        _ if claim.strength != Strength::Guessed => None,
        Fact::Relation(left, _, right) => {
            Some(if layout.last_in(left) > layout.last_in(right) { left } else { right }.clone())
        }
        Fact::Alphabet(name, _) => Some(Expr::name(name)),
        _ => None,
    };
    let (mut rest, mut parts) = (finding.claims.clone(), Vec::new());
    while let Some(first) = rest.iter().find_map(slot) {
        let claims = rest.extract_if(.., |claim| slot(claim).as_ref() == Some(&first)).collect();
        parts.push(Finding { source: finding.source.clone(), claims, needs_its_guesses: false });
    }
    parts
}

/// Learns what the words around each name say of its value.
fn learn_words(sentences: &[Sentence], layout: &mut Layout) {
    for value in layout.values.iter_mut().filter(|value| value.name.starts_with(['x', 'y'])) {
        value.nouns.push(Cue(Coordinate));
    }
    for (index, sentence) in sentences.iter().enumerate() {
        for (at, token) in sentence.tokens.iter().enumerate() {
            let Token::Name(symbol) = token else { continue };
            let Some(value) = layout.meant_by(symbol, index) else { continue };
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
