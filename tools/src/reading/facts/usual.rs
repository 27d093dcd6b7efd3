//! Guesses what statements often leave unsaid.

use super::promises::property;
use super::{Claim, Fact, Finding, Scope, Strength};
use crate::reading::formula::{constant, plus};
use crate::reading::layout::{Kind, Layout, Rounds, Value};
use crate::reading::phrases::Cue;
use crate::reading::tokens::Token;
use crate::spec::syntax::{Comparison, Property};

pub fn all(layout: &Layout) -> Vec<Finding> {
    let labels = layout.values.iter().filter_map(|value| label(layout, value));
    let decimals = layout.values.iter().filter_map(|value| {
        let Kind::Decimal(places) = value.kind else { return None };
        let text = format!(
            "the samples give `{}` {places} decimal places, but it may have more",
            value.name
        );
        Some(Finding { text, claims: Vec::new(), has_more: true })
    });
    let letters = layout.values.iter().filter_map(letter);
    labels.chain(letters).chain(tree(layout)).chain(decimals).collect()
}

/// `text` says what the guess is made from.
fn guess(text: String, facts: impl IntoIterator<Item = Fact>) -> Finding {
    let claims = facts.into_iter().map(|fact| Claim { fact, strength: Strength::Guessed });
    Finding { text, claims: claims.collect(), has_more: false }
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
    let first = layout.tests.as_ref().map_or(0, |(start, _)| *start);
    let is_single = |count: &&Value| {
        (first..value.row).contains(&count.row) && !layout.is_many(count) && count.is_number()
    };
    let count = layout.values.iter().find(is_single)?;
    let low = i128::from(!value.words.iter().any(|word| word == "0"));
    let facts = [
        Fact::Relation(constant(low), Comparison::AtMost, value.itself()),
        Fact::Relation(value.itself(), Comparison::AtMost, plus(count.itself(), low - 1)),
    ];
    Some(guess(format!("the samples, where `{}` is never above {}", value.name, count.name), facts))
}

fn letter(value: &Value) -> Option<Finding> {
    let is_letter =
        value.kind == Kind::Text(None) && value.words.iter().all(|word| word.len() == 1);
    let fact = Fact::Relation(value.measure(), Comparison::AtMost, constant(1));
    is_letter.then(|| {
        guess(format!("the samples, where `{}` is always one character", value.name), [fact])
    })
}

fn tree(layout: &Layout) -> Option<Finding> {
    let [from, to] = layout.edges()?;
    let Some(Rounds::Count(count)) = &layout.rows[from.row].rounds else { return None };
    layout.value(&plus(count.clone(), 1))?;
    let fact = Fact::Condition(property(Property::Tree, [from.itself(), to.itself()]), Scope::Test);
    Some(guess(format!("the samples, where the {count} pairs form a tree"), [fact]))
}
