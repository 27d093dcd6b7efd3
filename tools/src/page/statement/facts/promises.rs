//! Reads promises such as "distinct", "sorted" and "even".

use super::names::Order;
use super::scan::Scan;
use super::subject::{Subject, Wanted};
use super::{Fact, Scope, Strength, chains};
use crate::page::statement::formula::{self, call, compare, constant};
use crate::page::statement::layout::{Kind, Value};
use crate::page::statement::phrases::Cue;
use crate::page::statement::tokens::Token;
use engine::spec::syntax::{Comparison, Expr, Function, Operator, Property};

/// As in "서로 다른 두 정수".
const TWO_DISTINCT: [Token; 2] = [Token::Cue(Cue::Distinct), Token::Cue(Cue::Numeral(2))];

pub fn read(scan: &mut Scan, orders: &[Order]) {
    let is_story = scan.is_story;
    let strength = if scan.has(Cue::Unless) { Strength::Guessed } else { Strength::Stated };
    let orders = if is_story { &[] } else { orders };
    for Order { list, sign, is_in_row } in orders {
        match *is_in_row && *sign == Comparison::Unequal {
            true => scan.claim(
                Fact::Condition(property(Property::Distinct, [list.clone()]), Scope::Round),
                strength,
            ),
            false => order(scan, list, *sign, strength),
        }
    }
    for at in 0..scan.tokens.len() {
        let Token::Cue(cue) = scan.tokens[at] else { continue };
        let is_denied = scan.has(Cue::Never);
        let is_read = match cue {
            _ if scan.allows(at) || scan.has(Cue::Allows) && cue != Cue::Distinct => false,
            Cue::Distinct if scan.has(Cue::Allows) && scan.has(Cue::Same) => false,
            Cue::Same if is_denied => distinct(scan, at),
            Cue::Same if !is_story => same_lengths(scan, at),
            _ if is_denied => false,
            Cue::Distinct if scan.tokens.get(at + 1) == Some(&Token::Cue(Cue::From)) => false,
            Cue::Distinct => distinct(scan, at),
            Cue::Permutation => permutation(scan, at),
            _ if is_story => false,
            Cue::After(sign @ (Comparison::Less | Comparison::Greater)) => {
                guess_order_of_pair(scan, at, sign);
                false
            }
            Cue::Sorted(sign) => sorted(scan, at, sign),
            Cue::Remainder(rest) => remainder(scan, at..at + 1, constant(2), rest),
            Cue::Multiple => multiple(scan, at).unwrap_or(false),
            _ => false,
        };
        if is_read {
            scan.take(at..at + 1);
            if cue == Cue::Same {
                scan.take_all(&Token::Cue(Cue::Never));
            }
        }
    }
}

pub fn property(property: Property, values: impl IntoIterator<Item = Expr>) -> Expr {
    call(Function::Property(property), values)
}

/// In a grid, a promise may be about each row or about all of them.
fn promise(scan: &mut Scan, kind: Property, list: &Expr, strength: Strength) {
    let is_grid = has_rows_of_lists(scan, list);
    let scope = if is_grid && (scan.has(Cue::Each) || scan.has(Cue::Line)) {
        Scope::Round
    } else {
        Scope::Test
    };
    let fact = Fact::Condition(property(kind, [list.clone()]), scope);
    scan.claim(fact, if is_grid { Strength::Guessed } else { strength });
}

/// Unlike `Layout::is_grid`, this is false for a list of words: a promise is about the whole words.
fn has_rows_of_lists(scan: &Scan, list: &Expr) -> bool {
    let depth = |value: &Value| value.lists.len() + usize::from(scan.layout.has_rounds(value));
    scan.layout.value(list).is_some_and(|value| depth(value) > 1)
}

/// In a grid, an order is that of each row.
fn order(scan: &mut Scan, list: &Expr, sign: Comparison, strength: Strength) {
    let sorted = match formula::direction(sign) {
        0 => return promise(scan, Property::Distinct, list, strength),
        ..0 => Property::Ascending,
        1.. => Property::Descending,
    };
    let is_strict = matches!(sign, Comparison::Less | Comparison::Greater);
    let scope = if has_rows_of_lists(scan, list) { Scope::Round } else { Scope::Test };
    for kind in [sorted].into_iter().chain(is_strict.then_some(Property::Distinct)) {
        scan.claim(Fact::Condition(property(kind, [list.clone()]), scope), strength);
    }
}

/// The values that the phrase is about, and that one test has many of.
fn lists(scan: &Scan, at: usize) -> (Vec<Expr>, Strength) {
    let mut subject = scan.subject(at..at + 1, Wanted::Any);
    subject
        .terms
        .retain(|term| scan.layout.values_in(term).all(|value| scan.layout.is_many(value)));
    (subject.terms, subject.strength)
}

fn sorted(scan: &mut Scan, at: usize, sign: Comparison) -> bool {
    let (lists, strength) = lists(scan, at);
    let [list] = &lists[..] else { return false };
    order(scan, list, sign, strength);
    true
}

/// "The start is less than the end" names no value, so the samples must show which is which.
fn guess_order_of_pair(scan: &mut Scan, at: usize, sign: Comparison) {
    if scan.tokens[..at].last().is_some_and(Token::is_noun)
        && let Some([first, second]) = scan.layout.edges()
    {
        for sign in [sign, formula::flipped(sign)] {
            let order = compare(first.itself(), sign, second.itself());
            scan.claim(Fact::Condition(order, Scope::Round), Strength::Guessed);
        }
    }
}

fn permutation(scan: &mut Scan, at: usize) -> bool {
    let (lists, strength) = lists(scan, at);
    for value in lists.iter().flat_map(|list| scan.layout.values_in(list)) {
        // Only a list in one line shows how many numbers there must be.
        let strength = if value.lists.is_empty() { Strength::Guessed } else { strength };
        promise(scan, Property::Distinct, &value.itself(), strength);
        if let Some(length) = value.lists.first().cloned().flatten() {
            let strength = if strength == Strength::Stated { Strength::Implied } else { strength };
            scan.relate(&constant(1), Comparison::AtMost, &value.itself(), strength);
            scan.relate(&value.itself(), Comparison::AtMost, &length, strength);
        }
    }
    !lists.is_empty()
}

fn same_lengths(scan: &mut Scan, at: usize) -> bool {
    let subject = scan.subject(at..at + 1, Wanted::Length);
    let is_length = |term: &Expr| {
        scan.layout.value(term).is_none_or(|value| value.is_text() || value.kind == Kind::Hidden)
    };
    match &subject.terms[..] {
        [first, second] if is_length(first) && is_length(second) => {
            scan.relate(first, Comparison::Equal, second, subject.strength)
        }
        [width] => return scan.layout.value(width).is_some_and(|value| value.kind == Kind::Hidden),
        _ => return false,
    }
    true
}

/// As in "the pairs (x, y) are distinct".
fn bracketed(tokens: &[Token]) -> Option<Vec<Expr>> {
    let open = tokens.iter().position(|token| *token == Token::Mark('('))?;
    let (terms, [Token::Mark(')'), ..]) = chains::group(&tokens[open + 1..])? else { return None };
    (terms.len() > 1).then_some(terms)
}

/// "Distinct" may be about pairs, about the ends of an edge, about one line, or about a list.
fn distinct(scan: &mut Scan, at: usize) -> bool {
    if let Some(terms) = bracketed(&scan.tokens[..at]) {
        let fact = Fact::Condition(property(Property::Distinct, terms), Scope::Test);
        scan.claim(fact, Strength::Stated);
        return true;
    }
    let Subject { terms, strength } = distinct_subject(scan, at);
    let values: Vec<&Value> = terms.iter().flat_map(|term| scan.layout.values_in(term)).collect();
    let many: Vec<&Value> = values.iter().copied().filter(|one| scan.layout.is_many(one)).collect();
    let is_named = strength == Strength::Stated;
    let are_singles = values.len() > 1 && values.iter().all(|value| value.lists.is_empty());

    let fact = if !is_named && scan.is_story && !(values.len() == 1 && counts_subject(scan, at)) {
        return false;
    } else if !is_named && values.len() != 1 && speaks_of_ends(scan, at) {
        let Some(ends) = values[..].try_into().ok().or(scan.layout.edges()) else { return false };
        unequal(ends)
    } else if are_singles {
        let is_of_line = is_named || scan.tokens[at..].starts_with(&TWO_DISTINCT);
        match values[..] {
            [first, second] if is_of_line || !scan.layout.is_many(first) => {
                unequal([first, second])
            }
            _ if is_of_line => Fact::Condition(property(Property::Distinct, terms), Scope::Round),
            _ => Fact::Condition(property(Property::Distinct, terms), Scope::Test),
        }
    } else {
        let strength = if values.len() == 1 { strength } else { Strength::Guessed };
        many.iter().for_each(|list| promise(scan, Property::Distinct, &list.itself(), strength));
        return !many.is_empty();
    };
    // "x and y are distinct" may be about each line, or about all of them.
    scan.claim(fact, if many.is_empty() { strength } else { Strength::Guessed });
    true
}

/// In "no pair occurs twice", the noun may be that of their count too. So what repeats goes first.
fn distinct_subject(scan: &Scan, at: usize) -> Subject {
    let mut subject = scan.subject(at..at + 1, Wanted::Any);
    if subject.strength == Strength::Guessed {
        let nearby = scan.nearby.iter().map(|&at| &scan.layout.values[at]);
        let many = nearby.filter(|value| scan.layout.is_many(value)).map(Value::itself).collect();
        if let Some(terms) = [lists(scan, at).0, many].into_iter().find(|terms| !terms.is_empty()) {
            subject.terms = terms;
        }
    }
    subject
}

/// As in "N개의 수는 모두 다르다". A story that does not count them speaks of other things.
fn counts_subject(scan: &Scan, at: usize) -> bool {
    scan.has(Cue::Counted) && scan.tokens[..at].ends_with(&[Token::Cue(Cue::Topic)])
}

/// As in "the start and the end differ".
fn speaks_of_ends(scan: &Scan, at: usize) -> bool {
    let before = &scan.tokens[..at];
    (before.contains(&Token::Cue(Cue::And)) || scan.has(Cue::Label))
        && !before.ends_with(&[Token::Cue(Cue::Coordinate), Token::Cue(Cue::Topic)])
}

fn unequal([first, second]: [&Value; 2]) -> Fact {
    Fact::Condition(compare(first.itself(), Comparison::Unequal, second.itself()), Scope::Round)
}

/// "A multiple of 3", or "3의 배수".
fn multiple(scan: &mut Scan, at: usize) -> Option<bool> {
    if let [before @ .., Token::Cue(Cue::Of)] = &scan.tokens[..at] {
        let (divisor, start) = formula::parse_last(before)?;
        return Some(remainder(scan, start..at + 1, divisor, 0));
    }
    let (divisor, rest) = formula::parse(&scan.tokens[at + 1..])?;
    Some(remainder(scan, at..scan.tokens.len() - rest.len(), divisor, 0))
}

fn remainder(scan: &mut Scan, place: std::ops::Range<usize>, divisor: Expr, rest: i128) -> bool {
    let subject = scan.subject(place.clone(), Wanted::Number);
    if subject.strength != Strength::Stated {
        return false;
    }
    for term in subject.terms {
        let term = scan.layout.value(&term).map_or(term.clone(), Value::measure);
        let remainder = Expr::binary(Operator::Remainder, term, divisor.clone());
        scan.claim(
            Fact::Condition(compare(remainder, Comparison::Equal, constant(rest)), Scope::Round),
            Strength::Stated,
        );
    }
    scan.take(place);
    true
}
