//! The ways in which one part of the prose can stand in the input, each with a cost.
//! A way costs nothing if it does what the statement says.

use super::block::{self, Drawn};
use super::naming::{self, Tail, is_text};
use super::part::{Mention, Part};
use super::{Kind, Layout, Rounds, Row, Value};
use crate::page::statement::formula;
use crate::page::statement::phrases::Cue;
use engine::spec::syntax::{Expr, Operator};

/// A line with more words than this is a list.
const MAX_SINGLES: usize = 8;

// The costs.
const OTHER_HINT: usize = 1;
const GUESS: usize = 2;
const UNUSED_HINT: usize = 3;
const SKIPPED_NAMES: usize = 4;
const VAGUE: usize = 7;

/// A layout that is not finished yet.
#[derive(Clone)]
pub struct Way {
    pub layout: Layout,
    pub cost: usize,
}

/// The lines that are known before the search.
pub struct Forms<'a> {
    pub queries: &'a [Drawn],
    pub closing: Option<String>,
}

impl Way {
    pub fn plus(&self, cost: usize) -> Self {
        Self { layout: self.layout.clone(), cost: self.cost + cost }
    }
}

/// Only those that cost less than `limit`. `next` has the line that comes next in each sample.
pub fn ways(so_far: &Way, part: &Part, forms: &Forms, next: &[&[&str]], limit: usize) -> Vec<Way> {
    let mut ways = Vec::new();
    for (rounds, cost) in rounds(&so_far.layout, part, &forms.closing) {
        if so_far.cost + cost >= limit {
            continue;
        }
        let mut start = so_far.plus(cost);
        if let Some(Rounds::Count(count)) = &rounds
            && cost >= GUESS
        {
            let is_unlikely = so_far.layout.value(count).is_none();
            let remarks =
                if is_unlikely { &mut start.layout.doubts } else { &mut start.layout.guesses };
            remarks.push(format!("a line occurs {count} times"));
        }
        let mut layout = start.layout.clone();
        if rounds.is_some()
            && let Some(query) = block::query_forms(&mut layout, forms.queries)
        {
            layout.rows.push(Row { rounds: rounds.clone(), lines: vec![query] });
            let unused = cost_of_skipping(&start.layout, part).saturating_sub(1);
            ways.push(Way { layout, cost: start.cost + unused });
        }
        ways.extend(lines(&start, part, &rounds, next, limit));
    }
    ways.sort_by_cached_key(|way| way.cost);
    ways
}

fn rounds(layout: &Layout, part: &Part, closing: &Option<String>) -> Vec<(Option<Rounds>, usize)> {
    let stated = part.lines.as_ref().and_then(|lines| layout.resolve(lines));
    // "Each test has two lines" does not say that the two are alike.
    let is_firm = stated.as_ref().is_some_and(|lines| formula::integer(lines).is_none());
    let unused = if is_firm { UNUSED_HINT } else { 0 };
    let mut all = vec![(None, if is_firm || part.is_many { UNUSED_HINT } else { 0 })];
    let counts = counts(layout, part, stated).into_iter();
    let is_plain = !part.is_many && part.lines.is_none();
    all.extend(counts.map(|(count, cost)| {
        (
            Some(Rounds::Count(count)),
            cost + if cost > 0 { unused } else { 0 } + usize::from(is_plain),
        )
    }));
    all.extend(
        closing
            .is_some()
            .then(|| (Some(Rounds::Until(closing.clone())), GUESS + usize::from(is_plain))),
    );
    all.push((Some(Rounds::Until(None)), VAGUE));
    all
}

/// The expressions that may count something here.
fn counts(layout: &Layout, part: &Part, stated: Option<Expr>) -> Vec<(Expr, usize)> {
    let hint_cost = if stated.is_some() { OTHER_HINT } else { 0 };
    let hinted = part.counts.iter().filter_map(|count| layout.resolve(count));
    let mut all: Vec<_> = stated.map(|count| (count, 0)).into_iter().collect();
    all.extend(hinted.map(|count| (count, hint_cost)));
    let is_single = |value: &&Value| !layout.is_many(value) && value.kind == Kind::Integer;
    let first = layout.tests.as_ref().map_or(0, |(start, _)| *start);
    for value in layout.values.iter().filter(is_single).filter(|value| value.row >= first) {
        let is_count = value.nouns.iter().any(|noun| noun.is(Cue::Length))
            || ["n", "m", "q"].contains(&value.name.as_str());
        let cost = GUESS + usize::from(!is_count) + usize::from(layout.is_count(value));
        let twice = Expr::binary(Operator::Multiply, formula::constant(2), value.itself());
        all.extend([
            (value.itself(), cost),
            (formula::plus(value.itself(), -1), cost + 2),
            (twice, cost + 3),
        ]);
    }
    let is_first = |at: usize| all[..at].iter().all(|(earlier, _)| *earlier != all[at].0);
    (0..all.len()).filter(|&at| is_first(at)).map(|at| all[at].clone()).collect()
}

fn lines(
    start: &Way,
    part: &Part,
    rounds: &Option<Rounds>,
    next: &[&[&str]],
    limit: usize,
) -> Vec<Way> {
    let narrowest = next.iter().map(|words| words.len()).min().unwrap_or(0);
    let widest = next.iter().map(|words| words.len()).max().unwrap_or(0);
    let is_words = next.iter().flat_map(|words| *words).any(|word| is_text(word));
    let mentions = naming::candidates(&start.layout, part, next);
    let mut ways = Vec::new();
    let mut add = |singles: usize, tail: Tail, cost: usize| {
        if start.cost + cost >= limit {
            return;
        }
        let mut way = start.plus(cost);
        let cells = way.declare(part, &mentions, singles, tail, next[0]);
        way.layout.rows.push(Row { rounds: rounds.clone(), lines: vec![vec![cells]] });
        way.cost += UNUSED_HINT * usize::from(ignores_count(&way.layout, part));
        ways.push(way);
    };
    // Only the statement can say that `101` is a text.
    let is_digits = part.has_text && widest == 1 && !is_words;
    if is_digits {
        add(0, Tail::Word(None), 1);
    }
    for width in if narrowest == widest { vec![widest] } else { vec![narrowest, widest] } {
        if width <= MAX_SINGLES.max(mentions.len()) {
            let may_be_list = mentions.is_empty() && rounds.is_none() && width > 2;
            add(width, Tail::Nothing, 2 * usize::from(is_digits) + usize::from(may_be_list));
        }
    }
    for singles in 0..=widest.min(2) {
        let mut before = start.clone();
        before.declare(part, &mentions, singles, Tail::List(None), next[0]);
        let list = before.layout.values.pop().and_then(|list| list.symbol);
        let span = mentions
            .iter()
            .find(|mention| Some(&mention.symbol) == list.as_ref())
            .and_then(|mention| mention.span.as_ref());
        let stated = span.and_then(|(first, last)| block::count(&before.layout, first, last));
        for (count, cost) in counts(&before.layout, part, stated.map(|(count, _)| count)) {
            if widest == 1 && singles == 0 && cost < GUESS {
                let is_digits = next.iter().all(|words| words[0].parse::<u64>().is_ok());
                add(
                    0,
                    Tail::Word(Some(count.clone())),
                    cost + usize::from(is_digits && !part.has_text),
                );
            }
            let is_few = formula::integer(&count).is_some_and(|count| count <= 3);
            // Pairs in many lines are likelier than lists of two.
            let is_few = is_few || rounds.is_some() && narrowest == 2 && widest == 2;
            add(singles, Tail::List(Some(count)), cost + singles + usize::from(is_few));
        }
    }
    add(0, Tail::List(Some(formula::constant(widest as i128))), VAGUE - 2);
    match is_words {
        true => add(0, Tail::Sentence, if part.has_text && widest > 1 { 1 } else { VAGUE - 2 }),
        false => add(0, Tail::List(None), VAGUE + 1),
    }
    if rounds.is_none() && widest == 1 {
        ways.extend(one_per_line(start, part, &mentions, next[0]));
    }
    ways
}

/// As in "A, B and C, each on a line of its own".
fn one_per_line(start: &Way, part: &Part, mentions: &[&Mention], words: &[&str]) -> Option<Way> {
    let mut way = start.plus(usize::from(!part.is_many));
    for mention in mentions.iter().filter(|mention| mention.doubt == 0) {
        let cells = way.declare(part, &[mention], 1, Tail::Nothing, words);
        way.layout.rows.push(Row { rounds: None, lines: vec![vec![cells]] });
    }
    (way.layout.rows.len() > start.layout.rows.len() + 2).then_some(way)
}

/// The statement counts something by a value, but the last row does not.
fn ignores_count(layout: &Layout, part: &Part) -> bool {
    let counts = part.counts.iter().filter_map(|count| layout.resolve(count));
    let names = counts.flat_map(|count| formula::names(&count));
    let row = layout.rows.len() - 1;
    let is_flat =
        |value: &Value| !layout.is_many(value) && !matches!(value.kind, Kind::Text(Some(_)));
    names.filter_map(|name| layout.named(&name)).any(|index| layout.values[index].row < row)
        && layout.values.iter().filter(|value| value.row == row).all(is_flat)
}

/// A part that names nothing new may be a remark, such as "each test has two lines".
pub fn cost_of_skipping(layout: &Layout, part: &Part) -> usize {
    let mut sure = part.mentions.iter().filter(|mention| mention.doubt == 0);
    match sure.any(|mention| layout.spelled(&mention.symbol.spelling()).is_none()) {
        true => SKIPPED_NAMES,
        false => usize::from(part.is_many) + usize::from(part.mentions.is_empty() && part.gives()),
    }
}
