//! Guesses from the samples what statements often leave unsaid.

use std::collections::HashMap;
use std::hash::Hash;

use super::promises::property;
use super::{Claim, Fact, Finding, Scope, Source, Strength, joined};
use crate::page::statement::formula::{constant, integer, occurs, plus};
use crate::page::statement::layout::{Kind, Layout, Value};
use crate::page::statement::phrases::Cue;
use crate::page::statement::sentence::Sentence;
use crate::page::statement::tokens::Token;
use engine::spec::syntax::{Comparison, Expr, ExprKind, Property};

/// What the samples show well. `said` is what the sentences gave.
pub fn first(layout: &Layout, said: &[Finding]) -> Vec<Finding> {
    let values = || layout.values.iter();
    let permutations = values().filter_map(|list| permutation(layout, list, said));
    let labels = values().filter_map(|value| label(layout, value));
    let letters = values().filter_map(letter);
    permutations.chain(labels).chain(letters).chain(tree(layout, said)).collect()
}

/// What is tried only after every sentence.
pub fn last(layout: &Layout, said: &[Finding], sentences: &[Sentence]) -> Vec<Finding> {
    let values = || layout.values.iter();
    let alphabets = values().filter_map(|text| alphabet(text, said));
    let lengths = values().flat_map(|list| lengths(layout, list, &short_names(layout, list)));
    let markers = values().flat_map(|grid| markers(layout, grid, said));
    let joins = values().filter_map(|text| join(text, sentences));
    alphabets.chain(joins).chain(markers).chain(lengths).collect()
}

/// For a draft: only what is no limit. There, any earlier value or length may give a length.
pub fn of_form(layout: &Layout) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        layout.values.iter().filter_map(|text| join(text, &[])).collect();
    let mut counts = Vec::new();
    for value in &layout.values {
        findings.extend(lengths(layout, value, &counts));
        match (&value.kind, value.lists.first()) {
            (Kind::Integer, None) if !layout.is_many(value) => {
                counts.push(value.itself());
                // In one input alone, a difference of one is too often chance.
                if value.words.iter().any(|word| *word != value.words[0]) {
                    counts.push(plus(value.itself(), -1));
                }
            }
            (_, Some(None)) => {
                counts.push(value.own_length(0));
                counts.extend(value.length(1).filter(|width| layout.value(width).is_some()));
            }
            _ => {}
        }
    }
    findings
}

fn claims(said: &[Finding]) -> impl Iterator<Item = &Claim> {
    said.iter().flat_map(|finding| &finding.claims)
}

/// How often each item occurs.
fn tally<T: Eq + Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut times = HashMap::new();
    items.for_each(|item| *times.entry(item).or_default() += 1);
    times
}

/// `assumed` says in words what the facts say.
fn guess(assumed: String, facts: impl IntoIterator<Item = Fact>) -> Finding {
    let claims = facts.into_iter().map(|fact| Claim { fact, strength: Strength::Guessed });
    Finding { source: Source::Samples(assumed), claims: claims.collect(), needs_its_guesses: false }
}

/// The number of a city is at most the count of the cities.
fn label(layout: &Layout, value: &Value) -> Option<Finding> {
    // The first two of a short line that repeats are most often the ends of an edge.
    let line: Vec<&Value> =
        layout.values.iter().filter(|other| other.row == value.row && other.is_number()).collect();
    let is_short = (2..=3).contains(&line.len()) && layout.is_many(value) && value.lists.is_empty();
    let is_end = is_short && line[..2].iter().any(|end| end.name == value.name);
    let is_label = is_end || value.is_label || value.nouns.contains(&Token::Cue(Cue::Label));
    if !is_label || value.kind != Kind::Integer || layout.is_count(value) {
        return None;
    }
    let count = first_count(layout, value)?;
    let low = i128::from(!value.words.iter().any(|word| word == "0"));
    let facts = [
        Fact::Relation(constant(low), Comparison::AtMost, value.itself()),
        Fact::Relation(value.itself(), Comparison::AtMost, plus(count.itself(), low - 1)),
    ];
    Some(guess(format!("`{}` is never above {}", value.name, count.name), facts))
}

/// The first single number of the test, if it stands before the value.
fn first_count<'a>(layout: &'a Layout, value: &Value) -> Option<&'a Value> {
    let first = layout.start_of_test();
    layout.values.iter().find(|count| {
        (first..value.row).contains(&count.row) && !layout.is_many(count) && count.is_number()
    })
}

fn join(text: &Value, sentences: &[Sentence]) -> Option<Finding> {
    let (shape, sentence) = joined::shape(text, sentences)?;
    let fact = Fact::Choice(text.name.clone(), vec![shape]);
    let guess = guess(format!("`{}` has the form of {}", text.name, text.words[0]), [fact]);
    Some(Finding { source: sentence.map_or(guess.source, Source::Sentence), ..guess })
}

fn letter(value: &Value) -> Option<Finding> {
    let is_letter =
        value.kind == Kind::Text(None) && value.words.iter().all(|word| word.len() == 1);
    let fact = Fact::Relation(value.measure(), Comparison::AtMost, constant(1));
    is_letter.then(|| guess(format!("`{}` is always one character", value.name), [fact]))
}

/// A text of which nothing is said has only digits, or the characters of another text.
fn alphabet(text: &Value, said: &[Finding]) -> Option<Finding> {
    let is_said = |claim: &Claim| match &claim.fact {
        Fact::Alphabet(name, _) | Fact::Choice(name, _) => *name == text.name,
        _ => false,
    };
    let of_other = |claim: &Claim| match &claim.fact {
        Fact::Alphabet(_, characters) => Some(characters.clone()),
        _ => None,
    };
    let characters = match text.words.concat() {
        _ if !text.is_text() || claims(said).any(is_said) => return None,
        _ if text.looks_binary() => "01".into(),
        all if all.chars().all(|c| c.is_ascii_digit()) => "0-9".into(),
        _ => claims(said).find_map(of_other)?,
    };
    let fact = Fact::Alphabet(text.name.clone(), characters);
    Some(guess(format!("`{}` has only these characters", text.name), [fact]))
}

/// The statement gives no greatest value, and each sample has the numbers from 1 up in some order.
fn permutation(layout: &Layout, list: &Value, said: &[Finding]) -> Option<Finding> {
    const SHORTEST: usize = 4;
    let is_bound = |claim: &Claim| match &claim.fact {
        Fact::Relation(low, _, high) if *low == list.itself() => {
            claim.strength == Strength::Stated || integer(high).is_some()
        }
        _ => false,
    };
    let numbers: Vec<usize> =
        list.words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let times = tally(numbers.iter().copied());
    let times = |number: usize| times.get(&number).copied().unwrap_or(0);
    let has_no_gap =
        |&number: &usize| number == 1 || number > 1 && times(number - 1) >= times(number);
    let is_shuffled = numbers.iter().all(has_no_gap) && times(SHORTEST) > 0 && !numbers.is_sorted();
    let is_listed =
        list.lists.len() == 1 || layout.count_of(list) == Some(first_count(layout, list)?.itself());
    if !is_shuffled || !is_listed || claims(said).any(is_bound) {
        return None;
    }
    let facts = [
        Fact::Relation(constant(1), Comparison::AtMost, list.itself()),
        Fact::Relation(
            list.itself(),
            Comparison::AtMost,
            list.length(0).or(layout.count_of(list))?,
        ),
        Fact::Condition(property(Property::Distinct, [list.itself()]), Scope::Test),
    ];
    Some(guess(format!("`{}` is a permutation", list.name), facts))
}

/// A grid with a few kinds of cell often has one start and one goal.
fn markers(layout: &Layout, grid: &Value, said: &[Finding]) -> Vec<Finding> {
    const FEW: usize = 8;
    let is_few = |kinds: usize| (3..=FEW).contains(&kinds);
    // A text of letters alone is a word, and one with a `-` has a whole range of them.
    let is_map = |all: &str| {
        is_few(all.len()) && !all.chars().all(char::is_alphabetic) && !all.contains('-')
    };
    let has_few_kinds = claims(said).any(|claim| match &claim.fact {
        Fact::Alphabet(name, all) => *name == grid.name && is_map(all),
        Fact::Choice(name, all) => *name == grid.name && grid.is_number() && is_few(all.len()),
        _ => false,
    });
    let symbols = if has_few_kinds && layout.is_grid(grid) { grid.symbols() } else { Vec::new() };
    let (mut times, mut guesses) = (tally(symbols.iter().map(Expr::to_string)), Vec::new());
    for symbol in &symbols {
        let Some((spelling, times)) = times.remove_entry(&symbol.to_string()) else { continue };
        // One sample says little of a number, but a letter for a single cell is common.
        if times > 1 || spelling.contains(char::is_alphabetic) {
            let once = occurs(grid.itself(), symbol.clone(), Comparison::Equal, constant(1));
            let fact = Fact::Condition(once, Scope::Test);
            guesses.push(guess(format!("`{}` has one {symbol}", grid.name), [fact]));
        }
    }
    guesses
}

/// A function often takes a list, and its length before it, under a name such as `n`.
fn short_names(layout: &Layout, list: &Value) -> Vec<Expr> {
    let is_count = |count: &&Value| {
        let is_single = count.kind == Kind::Integer && !layout.is_many(count);
        count.row < list.row && is_single && count.name.len() == 1
    };
    layout.values.iter().filter(is_count).map(Value::itself).collect()
}

/// A length may be one of these counts. Rows may also form a triangle.
fn lengths(layout: &Layout, list: &Value, counts: &[Expr]) -> Vec<Finding> {
    let counts = counts.iter().cloned();
    let pairs: Vec<(Expr, Expr)> = match (&list.kind, &list.lists[..]) {
        (Kind::Hidden, _) => {
            counts.chain([2, 3].map(constant)).map(|count| (list.itself(), count)).collect()
        }
        (_, [None]) if layout.has_rounds(list) => {
            vec![(list.own_length(0), ExprKind::Index.into())]
        }
        (_, [None, inner @ ..]) => {
            let triangle = (inner == [None]).then(|| (list.own_length(1), ExprKind::Index.into()));
            counts.map(|count| (list.own_length(0), count)).chain(triangle).collect()
        }
        _ => Vec::new(),
    };
    let same = |(length, count): (Expr, Expr)| {
        let text = format!("`{length}` is always {count}");
        guess(text, [Fact::Relation(length, Comparison::Equal, count)])
    };
    pairs.into_iter().map(same).collect()
}

/// There is one pair fewer than there are of something else.
fn tree(layout: &Layout, said: &[Finding]) -> Option<Finding> {
    let [from, to] = layout.edges()?;
    let length = layout.outermost(from).own_length(0);
    let stated = claims(said).find_map(|claim| match &claim.fact {
        Fact::Relation(left, Comparison::Equal, count) if *left == length => Some(count.clone()),
        _ => None,
    });
    let count = layout.count_of(from).or(stated)?;
    layout.value(&plus(count.clone(), 1))?;
    let fact = Fact::Condition(property(Property::Tree, [from.itself(), to.itself()]), Scope::Test);
    Some(guess(format!("the {count} pairs form a tree"), [fact]))
}
