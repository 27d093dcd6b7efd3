//! Offers the rows that may come next in a layout, each with its cost.

use std::collections::BTreeMap;

use super::cost;
use crate::page::statement::layout::trace::{Sample, Trace};
use crate::page::statement::layout::{Cell, Form, Kind, Layout, Rounds, Row, Value};
use engine::spec::syntax::{Expr, ExprKind, Operator};

/// A line with more values than this is a list.
const MAX_SINGLES: usize = 8;
const MAX_BEFORE_LIST: usize = 2;
/// A longer word is a text: it fits no integer type that a statement would mean.
const MAX_DIGITS: usize = 20;
const MAX_QUERY_FORMS: usize = 8;
const MAX_COUNTING_VALUES: usize = 8;
/// The form of a row is told from this many of its lines in each sample.
const LINES_SEEN: usize = 48;

const TESTS: &str = "t";
const SIZE_NAMES: &str = "n m k q p r";
const VALUE_NAMES: &str = "a b c d e f g h x y z u v w";
const TEXT_NAMES: &str = "s w p r u v";

/// A layout that any lines fit, or else one for inputs that have none.
pub fn any_lines(samples: &[Sample]) -> Layout {
    let mut layout = Layout::default();
    if samples.iter().all(Vec::is_empty) {
        return with_row(layout, &None, vec![Vec::new()]);
    }
    let text = declare(&mut layout, Value { kind: Kind::Sentence, ..Value::default() }, TEXT_NAMES);
    with_row(layout, &Some(Rounds::until(None)), vec![vec![text]])
}

/// The layouts that go one step further for less than `limit`, and what that step costs.
pub fn after(
    layout: &Layout,
    traces: &[Trace],
    closing: Option<&str>,
    limit: usize,
) -> Vec<(usize, Layout)> {
    let lists =
        (0..=MAX_BEFORE_LIST).map(|before| lengths(layout, traces, before)).collect::<Vec<_>>();
    let mut all = Vec::new();
    for (cost, rounds) in rounds(layout, traces, closing) {
        let mut lines = Vec::new();
        for trace in traces {
            let count = match &rounds {
                None => 1,
                Some(Rounds::Count(count)) => trace.count(count).unwrap_or(0),
                Some(Rounds::Until { closing, .. }) => {
                    trace.rest.len().saturating_sub(closing.iter().count())
                }
            };
            lines.extend(trace.rest.iter().take(count.min(LINES_SEEN)).map(|words| &words[..]));
        }
        if cost + cost::LIST >= limit || lines.is_empty() {
            continue;
        }
        let next = Next { layout, traces, rounds, lines };
        let forms = next.singles().into_iter().chain(next.lists(&lists));
        let forms = forms.chain(next.query().or_else(|| next.uncounted()));
        all.extend(forms.map(|(more, longer)| (cost + more, longer)));
        // A count inside each test explains most of its lines. `cost::of_whole` looks for one.
        let cost = if let Some(Rounds::Until { closing: Some(_), .. }) = next.rounds {
            cost / 3
        } else {
            cost
        };
        all.extend(next.tests().map(|(more, longer)| (cost + more, longer)));
    }
    all.retain(|(cost, _)| *cost < limit);
    all
}

/// How often the next line may occur. `None` is once.
fn rounds(
    layout: &Layout,
    traces: &[Trace],
    closing: Option<&str>,
) -> Vec<(usize, Option<Rounds>)> {
    let mut counts = counts(layout, false);
    if layout.tests.is_some() {
        counts.extend((3..=10).map(|fixed| (cost::FIXED_COUNT, Expr::integer(fixed))));
    }
    let fits =
        |count: &Expr, trace: &Trace| trace.count(count).is_some_and(|n| n <= trace.rest.len());
    counts.retain(|(_, count)| traces.iter().all(|trace| fits(count, trace)));
    let mut all = vec![(0, None)];
    all.extend(counts.into_iter().map(|(cost, n)| (cost::COUNTED + cost, Some(Rounds::Count(n)))));

    let left: Vec<usize> = traces.iter().map(|trace| trace.rest.len()).collect();
    let mut cost = cost::UNCOUNTED_LINE * left.iter().max().map_or(0, |&most| most.min(10));
    if !layout.rows.is_empty() {
        cost += cost::LATE_UNCOUNTED;
    }
    if let Some(closing) = closing {
        let without_it = cost.saturating_sub(cost::UNCOUNTED_LINE);
        all.push((without_it, Some(Rounds::until(Some(closing.into())))));
    }
    if left.len() > 1 && left.iter().all(|&lines| lines == left[0]) {
        cost += cost::NEVER_VARIES;
    }
    if layout.tests.is_none() {
        all.push((cost + cost::TO_THE_END, Some(Rounds::until(None))));
    }
    all
}

/// The counts that the layout's single values give. A triangle's rows also have `index`.
fn counts(layout: &Layout, has_index: bool) -> Vec<(usize, Expr)> {
    use Operator::{Add, Multiply, Power, Subtract};
    let (one, two, index) = (Expr::integer(1), Expr::integer(2), Expr::from(ExprKind::Index));
    let of =
        |operator, left: &Expr, right: &Expr| Expr::binary(operator, left.clone(), right.clone());
    let mut singles: Vec<&Value> =
        layout.values.iter().filter(|one| !layout.is_many(one)).collect();
    singles.drain(..singles.len().saturating_sub(MAX_COUNTING_VALUES));

    let mut all = if has_index { vec![(cost::INDEX, index.clone())] } else { Vec::new() };
    for (at, value) in singles.iter().enumerate() {
        let n = value.itself();
        let mut own = vec![(0, n.clone()), (cost::ONE_LESS, of(Subtract, &n, &one))];
        if has_index {
            let narrowing = of(Subtract, &n, &index);
            own.extend([(cost::ONE_LESS, of(Add, &narrowing, &one)), (cost::ONE_LESS, narrowing)]);
        }
        // Each rare count slows the search, so only the first line gives them.
        if value.row == layout.start_of_test() {
            let mut rare = vec![of(Multiply, &two, &n), of(Add, &n, &one), of(Power, &two, &n)];
            for m in singles[at + 1..].iter().filter(|other| other.row == value.row) {
                rare.extend([of(Add, &n, &m.itself()), of(Multiply, &n, &m.itself())]);
            }
            own.extend(rare.into_iter().map(|count| (cost::RARE_COUNT, count)));
        }
        let outer = if value.name == TESTS { cost::OUTER_COUNT } else { 0 };
        all.extend(own.into_iter().map(|(cost, count)| (cost + outer, count)));
    }
    all
}

/// The counts that give the length of a list in some sample's next line, after this many values.
fn lengths(layout: &Layout, traces: &[Trace], before: usize) -> Vec<(usize, Expr)> {
    let mut start = layout.clone();
    singles(&mut start, &vec!["0"; before], SIZE_NAMES);
    let fits = |count: &Expr, trace: &Trace| {
        let Some(words) = trace.rest.first() else { return false };
        let named = |name: &str| match start.named(name) {
            None => Some(1), // It is `index`.
            Some(at) if at < layout.values.len() => trace.latest(name),
            Some(at) => words.get(at - layout.values.len())?.parse().ok(),
        };
        words.len() >= before && count.value(&named) == Some((words.len() - before) as i128)
    };
    let mut counts = counts(&start, true);
    counts.retain(|(_, count)| traces.iter().any(|trace| fits(count, trace)));
    counts
}

/// A row whose rounds are chosen, and the lines of the samples that it would read.
struct Next<'a> {
    layout: &'a Layout,
    traces: &'a [Trace<'a>],
    rounds: Option<Rounds>,
    lines: Vec<&'a [&'a str]>,
}

impl Next<'_> {
    fn singles(&self) -> Option<(usize, Layout)> {
        let first = self.lines[0];
        if first.len() > MAX_SINGLES || self.lines.iter().any(|words| words.len() != first.len()) {
            return None;
        }
        let has_more_lines = self.traces.iter().any(|trace| trace.rest.len() > 1);
        let may_count = self.rounds.is_none()
            && (has_more_lines || self.layout.rows.is_empty() && first.len() <= 2);
        let mut layout = self.layout.clone();
        let form = singles(&mut layout, first, if may_count { SIZE_NAMES } else { VALUE_NAMES });
        let is_prose = first.len() > 3 && !first.iter().any(|word| is_number(word));
        let cost = if is_prose {
            cost::SENTENCE
        } else {
            cost::SINGLES + cost::WIDE * first.len().saturating_sub(3)
        };
        Some((cost, with_row(layout, &self.rounds, vec![form])))
    }

    /// A list, perhaps after a few values. `lengths` has the counts for each number of those.
    fn lists(&self, lengths: &[Vec<(usize, Expr)>]) -> Vec<(usize, Layout)> {
        let (first, mut all) = (self.lines[0], Vec::new());
        let is_even = self.lines.iter().all(|words| words.len() == first.len());
        for (before, counts) in lengths.iter().enumerate().take(first.len() + 1) {
            let mut counts = counts.clone();
            if is_even || self.rounds.is_none() {
                // Without a name for `index`, a triangle's count has no value.
                counts.retain(|(_, count)| {
                    count.value(&|name| (name != "index").then_some(1)).is_some()
                });
            }
            if is_even && before == 0 && first.len() > MAX_SINGLES && self.lines.len() > 1 {
                counts.push((cost::RARE_COUNT, Expr::integer(first.len())));
            }
            for (cost, count) in counts {
                let mut layout = self.layout.clone();
                let mut form = singles(&mut layout, &vec!["0"; before], SIZE_NAMES);
                let is_own = layout.last_in(&count) >= Some(self.layout.values.len());
                let stray = if before > 0 && !is_own { cost::BEFORE_LIST } else { 0 };
                let list = Value { lists: vec![Some(count)], ..Value::default() };
                form.push(declare(
                    &mut layout,
                    list,
                    names_for(first[first.len() - 1], VALUE_NAMES),
                ));
                let cost =
                    cost::LIST + cost::BEFORE_LIST * before + cost.min(cost::RARE_LENGTH) + stray;
                all.push((cost, with_row(layout, &self.rounds, vec![form])));
            }
        }
        all
    }

    /// Lines of several widths, where the first word tells the form.
    fn query(&self) -> Option<(usize, Layout)> {
        let forms: BTreeMap<&str, &[&str]> =
            self.lines.iter().map(|&line| (line[0], line)).collect();
        let is_code = |key: &&str| key.parse::<u8>().is_ok_and(|code| code <= 6);
        let is_verb = |key: &&str| key.len() <= 16 && !key.contains(|c: char| c.is_ascii_digit());
        let widths = || forms.values().map(|words| words.len());
        // Sentences, too, start with different words.
        let are_sentences = forms.len() == self.lines.len()
            && !self.lines.concat().iter().any(|word| is_number(word));
        if self.rounds.is_none()
            || forms.len() > MAX_QUERY_FORMS
            || !forms.keys().all(is_code) && !forms.keys().all(is_verb)
            || widths().min() == widths().max()
            || widths().max() > Some(MAX_SINGLES)
            || are_sentences
        {
            return None;
        }
        let mut layout = self.layout.clone();
        let form = |(key, words): (&&str, &&[&str])| {
            [vec![Cell::Fixed(key.to_string())], singles(&mut layout, &words[1..], VALUE_NAMES)]
                .concat()
        };
        let forms: Vec<Form> = forms.iter().map(form).collect();
        Some((cost::QUERY + cost::QUERY_FORM * forms.len(), with_row(layout, &self.rounds, forms)))
    }

    /// Whole lines of text, or lists that nothing counts.
    fn uncounted(&self) -> Option<(usize, Layout)> {
        let numeric = self.lines.iter().filter(|words| words.iter().all(|word| is_number(word)));
        let text = Value { kind: Kind::Sentence, ..Value::default() };
        let (cost, value, names) = match numeric.count() {
            0 => (cost::SENTENCE, text, TEXT_NAMES),
            some if some < self.lines.len() => (cost::SENTENCE + 3 * cost::MIXED, text, TEXT_NAMES),
            _ if self.lines.iter().all(|words| words.len() <= 3) && self.singles().is_some() => {
                return None;
            }
            _ => {
                let list = Value { lists: vec![None], ..Value::default() };
                (cost::LIST + cost::UNCOUNTED_LIST, list, VALUE_NAMES)
            }
        };
        let mut layout = self.layout.clone();
        let form = vec![declare(&mut layout, value, names)];
        Some((cost, with_row(layout, &self.rounds, vec![form])))
    }

    /// All the rows from here on repeat together.
    fn tests(&self) -> Option<(usize, Layout)> {
        let (Some(mut rounds), None) = (self.rounds.clone(), &self.layout.tests) else {
            return None;
        };
        let mut layout = self.layout.clone();
        let cost = match (&mut layout.values[..], &mut rounds) {
            ([], _) => 0,
            ([only], Rounds::Count(count)) if *count == only.itself() => {
                only.name = TESTS.into();
                *count = only.itself();
                0
            }
            (_, Rounds::Count(count)) if self.layout.value(count).is_none() => return None,
            _ => cost::LATE_BLOCK,
        };
        layout.tests = Some((layout.rows.len(), rounds));
        Some((cost, layout))
    }
}

fn with_row(mut layout: Layout, rounds: &Option<Rounds>, forms: Vec<Form>) -> Layout {
    layout.rows.push(Row { rounds: rounds.clone(), lines: vec![forms] });
    layout
}

/// One value for each of these words.
fn singles(layout: &mut Layout, words: &[&str], names: &str) -> Form {
    let single = |word: &&str| {
        let kind = if word.len() > MAX_DIGITS { Kind::Text(None) } else { Kind::Integer };
        declare(layout, Value { kind, ..Value::default() }, names_for(word, names))
    };
    words.iter().map(single).collect()
}

fn declare(layout: &mut Layout, value: Value, names: &str) -> Cell {
    Cell::Value(layout.declare(value, names))
}

fn names_for<'a>(word: &str, of_numbers: &'a str) -> &'a str {
    if is_number(word) { of_numbers } else { TEXT_NAMES }
}

fn is_number(word: &str) -> bool {
    word.len() <= MAX_DIGITS && word.parse::<f64>().is_ok()
}
