//! The ways in which one part of the prose can stand in the input, each with a cost.
//! A way costs nothing if it does what the statement says.

use super::block::{self, Drawn};
use super::candidate::{self, Candidate, Tail, is_text};
use super::part::{Mention, Part};
use super::{Kind, Layout, Rounds, Row, Value};
use crate::page::statement::formula;
use crate::page::statement::phrases::Cue;
use engine::spec::syntax::{Expr, Operator};

/// A line with more words than this is a list.
const MAX_SINGLES: usize = 8;

// The costs.
/// Another way is a little likelier.
const SECOND_CHOICE: usize = 1;
/// A count that the statement has, but not for this.
const OTHER_HINT: usize = 1;
/// A count that only the samples show. These two come on top, for `n - 1` and `2 * n`.
const GUESS: usize = 2;
const ONE_LESS: usize = 2;
const TWICE: usize = 3;
const TEXT_AS_NUMBER: usize = 2;
const UNUSED_HINT: usize = 3;
const SKIPPED_NAMES: usize = 4;
/// A line is taken as it is: as a text, or as a list of the samples' width.
const UNEXPLAINED_LINE: usize = 5;
const UNCOUNTED_LINES: usize = 7;
const UNCOUNTED_LIST: usize = 8;

/// What is known before the search.
pub struct Known<'a> {
    pub queries: &'a [Drawn],
    pub closing: Option<String>,
    /// The statement says that the input goes on until the file ends.
    pub runs_to_end: bool,
}

/// The cheapest first, and only those that cost less than `limit`.
/// `next` has the line that comes next in each sample.
pub fn candidates(
    so_far: &Candidate,
    part: &Part,
    known: &Known,
    next: &[&[&str]],
    limit: usize,
) -> Vec<Candidate> {
    let mut all = Vec::new();
    for (rounds, cost) in rounds(&so_far.layout, part, known, next) {
        if so_far.cost + cost >= limit {
            continue;
        }
        let mut start = so_far.plus(cost);
        if let Some(Rounds::Count(count)) = &rounds
            && cost >= GUESS
        {
            match so_far.layout.value(count) {
                Some(_) => start.layout.guess(format!("a line occurs {count} times")),
                None => start.layout.doubts.push(format!("a line occurs {count} times")),
            }
        }
        let mut layout = start.layout.clone();
        if rounds.is_some()
            && let Some(query) = block::query_forms(&mut layout, known.queries)
        {
            layout.rows.push(Row { rounds: rounds.clone(), lines: vec![query] });
            let unused = cost_of_skipping(&start.layout, part).saturating_sub(1);
            all.push(Candidate { layout, cost: start.cost + unused });
        }
        all.extend(lines(&start, part, &rounds, next, limit));
    }
    all.sort_by_key(|candidate| candidate.cost);
    all
}

/// How often the part's line may occur. `None` is once.
fn rounds(
    layout: &Layout,
    part: &Part,
    known: &Known,
    next: &[&[&str]],
) -> Vec<(Option<Rounds>, usize)> {
    let stated = part.lines.as_ref().and_then(|lines| layout.resolve(lines));
    if part.may_have_fewer
        && let Some(most) = stated
    {
        let until = Rounds::Until { closing: known.closing.clone(), most: Some(most) };
        return vec![(Some(until), 0), (None, UNUSED_HINT)];
    }
    // "Each test has two lines" does not say that the two are alike.
    let is_firm = stated.as_ref().is_some_and(|lines| formula::integer(lines).is_none());
    let unsaid = if part.is_many || part.lines.is_some() { 0 } else { SECOND_CHOICE };
    let mut all = vec![(None, if is_firm || part.is_many { UNUSED_HINT } else { 0 })];
    for (count, cost) in counts(layout, part, stated.clone()) {
        // "Two integers" counts lines only if each line has one of them.
        let is_of_values = formula::integer(&count).is_some() && stated.as_ref() != Some(&count);
        if !is_of_values || next.iter().all(|words| words.len() == 1) && !known.runs_to_end {
            let unused = if is_firm && cost > 0 { UNUSED_HINT } else { 0 };
            all.push((Some(Rounds::Count(count)), cost + unused + unsaid));
        }
    }
    if known.closing.is_some() {
        all.push((Some(Rounds::until(known.closing.clone())), GUESS + unsaid));
    }
    all.push((Some(Rounds::until(None)), if known.runs_to_end { unsaid } else { UNCOUNTED_LINES }));
    all
}

/// The expressions that may count something here.
fn counts(layout: &Layout, part: &Part, stated: Option<Expr>) -> Vec<(Expr, usize)> {
    let hint_cost = if stated.is_some() { OTHER_HINT } else { 0 };
    let hinted = part.counts.iter().filter_map(|count| layout.resolve(count));
    let mut all: Vec<_> = stated.map(|count| (count, 0)).into_iter().collect();
    all.extend(hinted.map(|count| (count, hint_cost)));
    let is_single = |value: &&Value| !layout.is_many(value) && value.kind == Kind::Integer;
    for value in layout.values.iter().filter(is_single) {
        if value.row < layout.start_of_test() {
            continue;
        }
        let is_count = value.nouns.iter().any(|noun| noun.is(Cue::Length))
            || ["n", "m", "q"].contains(&value.name.as_str());
        let cost = GUESS + second_choice_if(!is_count) + second_choice_if(layout.is_count(value));
        let twice = Expr::binary(Operator::Multiply, formula::constant(2), value.itself());
        all.extend([
            (value.itself(), cost),
            (formula::plus(value.itself(), -1), cost + ONE_LESS),
            (twice, cost + TWICE),
        ]);
    }
    let is_first = |at: usize| all[..at].iter().all(|(earlier, _)| *earlier != all[at].0);
    (0..all.len()).filter(|&at| is_first(at)).map(|at| all[at].clone()).collect()
}

fn second_choice_if(is_second: bool) -> usize {
    if is_second { SECOND_CHOICE } else { 0 }
}

/// One candidate for each form that the line may have.
fn lines(
    start: &Candidate,
    part: &Part,
    rounds: &Option<Rounds>,
    next: &[&[&str]],
    limit: usize,
) -> Vec<Candidate> {
    let narrowest = next.iter().map(|words| words.len()).min().unwrap_or(0);
    let widest = next.iter().map(|words| words.len()).max().unwrap_or(0);
    let mentions = candidate::free_names(&start.layout, part, next);
    let line = Line { start, part, mentions, next, narrowest, widest, repeats: rounds.is_some() };

    let mut all = Vec::new();
    for (singles, tail, cost) in [line.plain(), line.counted(), line.uncounted()].concat() {
        if start.cost + cost >= limit {
            continue;
        }
        let mut longer = start.plus(cost);
        if part.is_many && rounds.is_none() && longer.layout.tests.is_none() {
            longer.layout.guess("a line occurs only once".into());
        }
        let cells = longer.declare(part, &line.mentions, singles, tail, next[0]);
        longer.layout.rows.push(Row { rounds: rounds.clone(), lines: vec![vec![cells]] });
        if ignores_count(&longer.layout, part) {
            longer.cost += UNUSED_HINT;
        }
        all.push(longer);
    }
    if rounds.is_none() && widest == 1 {
        all.extend(line.one_per_line());
    }
    all
}

/// How many single values a line has, what follows them, and the cost.
type Reading = (usize, Tail, usize);

/// What the prose and the samples show of the next line.
struct Line<'a> {
    start: &'a Candidate,
    part: &'a Part,
    mentions: Vec<&'a Mention>,
    next: &'a [&'a [&'a str]],
    narrowest: usize,
    widest: usize,
    repeats: bool,
}

impl Line<'_> {
    fn has_words(&self) -> bool {
        self.next.concat().iter().any(|word| is_text(word))
    }

    /// It has only single values.
    fn plain(&self) -> Vec<Reading> {
        let mut all = Vec::new();
        // Only the statement can say that `101` is a text.
        let is_digits = self.part.has_text && self.widest == 1 && !self.has_words();
        if is_digits {
            all.push((0, Tail::Word(None), SECOND_CHOICE));
        }
        let mut widths = vec![self.narrowest, self.widest];
        widths.dedup();
        widths.retain(|&width| width <= MAX_SINGLES.max(self.mentions.len()));
        for width in widths {
            let may_be_list = self.mentions.is_empty() && !self.repeats && width > 2;
            let cost = if is_digits { TEXT_AS_NUMBER } else { second_choice_if(may_be_list) };
            all.push((width, Tail::Nothing, cost));
        }
        all
    }

    /// It ends with a list or a word whose length is known.
    fn counted(&self) -> Vec<Reading> {
        let mut all = Vec::new();
        for singles in 0..=self.widest.min(2) {
            let mut before = self.start.clone();
            before.declare(self.part, &self.mentions, singles, Tail::List(None), self.next[0]);
            let list = before.layout.values.pop().and_then(|list| list.symbol);
            let mention = self.mentions.iter().find(|one| Some(&one.symbol) == list.as_ref());
            let span = mention.and_then(|mention| mention.span.as_ref());
            let stated = span.and_then(|(first, last)| block::count(&before.layout, first, last));
            for (count, cost) in counts(&before.layout, self.part, stated.map(|(count, _)| count)) {
                if self.widest == 1 && singles == 0 && cost < GUESS {
                    let is_digits = self.next.iter().all(|words| words[0].parse::<u64>().is_ok());
                    let unsaid = second_choice_if(is_digits && !self.part.has_text);
                    all.push((0, Tail::Word(Some(count.clone())), cost + unsaid));
                }
                // Pairs in many lines are likelier than lists of two.
                let is_few = formula::integer(&count).is_some_and(|count| count <= 3)
                    || self.repeats && self.narrowest == 2 && self.widest == 2;
                let tail =
                    if cost < GUESS { Tail::List(Some(count)) } else { Tail::Guessed(count) };
                all.push((singles, tail, cost + singles + second_choice_if(is_few)));
            }
        }
        all
    }

    /// Nothing says how long it is.
    fn uncounted(&self) -> Vec<Reading> {
        let as_seen = (0, Tail::Guessed(formula::constant(self.widest as i128)), UNEXPLAINED_LINE);
        let free = match self.has_words() {
            true if self.part.has_text && self.widest > 1 => (0, Tail::Sentence, SECOND_CHOICE),
            true => (0, Tail::Sentence, UNEXPLAINED_LINE),
            false => (0, Tail::List(None), UNCOUNTED_LIST),
        };
        vec![as_seen, free]
    }

    /// As in "A, B and C, each on a line of its own".
    fn one_per_line(&self) -> Option<Candidate> {
        let mut longer = self.start.plus(second_choice_if(!self.part.is_many));
        for mention in self.mentions.iter().filter(|mention| mention.unlikelihood == 0) {
            let cells = longer.declare(self.part, &[mention], 1, Tail::Nothing, self.next[0]);
            longer.layout.rows.push(Row { rounds: None, lines: vec![vec![cells]] });
        }
        (longer.layout.rows.len() > self.start.layout.rows.len() + 2).then_some(longer)
    }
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
    let mut sure = part.mentions.iter().filter(|mention| mention.unlikelihood == 0);
    match sure.any(|mention| layout.spelled(&mention.symbol.spelling()).is_none()) {
        true => SKIPPED_NAMES,
        false => usize::from(part.is_many) + usize::from(part.mentions.is_empty() && part.gives()),
    }
}
