//! How unlikely a layout is. A plain line costs about 10, and whatever is rare in statements, or
//! leaves the samples unexplained, costs more. The weights come from trials on real problems.

use crate::page::statement::layout::{Kind, Layout, Rounds, Value};
use engine::spec::syntax::{Expr, ExprKind, Operator};

// A line.
pub const SINGLES: usize = 10;
/// For each single value after the third.
pub const WIDE: usize = 2;
pub const LIST: usize = 8;
/// For each value before a list.
pub const BEFORE_LIST: usize = 7;
pub const UNCOUNTED_LIST: usize = 45;
pub const QUERY: usize = 14;
pub const QUERY_FORM: usize = 5;
pub const SENTENCE: usize = 22;
/// Numbers among texts hint at lines that do not belong together.
pub const MIXED: usize = 14;

// Lines that repeat.
pub const COUNTED: usize = 2;
/// For each line that no count explains, up to ten.
pub const UNCOUNTED_LINE: usize = 3;
pub const TO_THE_END: usize = 22;
/// Inputs that all have as many lines seldom run to the end.
pub const NEVER_VARIES: usize = 10;
/// A block of several lines, or one with no count, most often starts the input.
pub const LATE_BLOCK: usize = 5;
pub const LATE_UNCOUNTED: usize = 14;

// A count. A plain name costs nothing.
pub const INDEX: usize = 3;
pub const ONE_LESS: usize = 5;
pub const RARE_COUNT: usize = 15;
/// No count costs more than this as the length of a list.
pub const RARE_LENGTH: usize = 11;
pub const FIXED_COUNT: usize = 33;
/// In a test, it uses the count of the tests.
pub const OUTER_COUNT: usize = 14;

// What only the whole samples show.
const UNPROVEN_ROUNDS: usize = 4;
const SHORT_LIST: usize = 9;
const UNUSED_LINE: usize = 4;
const UNUSED_ONE: usize = 3;
const UNUSED_COUNT_OF_TESTS: usize = 10;
const TESTS_WITHOUT_COUNTS: usize = 20;
const SECOND_USE: usize = 2;

/// What a layout that has the samples' words costs, beyond its rows.
pub fn of_whole(layout: &Layout) -> usize {
    let counts: Vec<&Expr> = layout.all_rounds().filter_map(Rounds::count).collect();
    let is_unproven = |count: &&Expr| seen(layout, count).iter().all(|&rounds| rounds <= 1);
    let is_used_again = |at: &usize| counts[..*at].contains(&counts[*at]);
    let values = || layout.values.iter();
    let has_no_count = layout.tests.is_some() && !values().any(|value| layout.is_count(value));
    UNPROVEN_ROUNDS * counts.iter().copied().filter(is_unproven).count()
        + SECOND_USE * (0..counts.len()).filter(is_used_again).count()
        + TESTS_WITHOUT_COUNTS * usize::from(has_no_count)
        + SHORT_LIST * values().filter(|list| is_short(layout, list)).count()
        + MIXED * values().filter(|text| is_mixed(text)).count()
        + (0..layout.rows.len() - 1).map(|row| of_unused_values(layout, row)).sum::<usize>()
}

/// A count that takes several values is proved. One that never changes must be an ordinary one.
pub fn may_be_chance(layout: &Layout) -> bool {
    /// A line this short may be a fixed group of values, such as `x y z`.
    const LONGEST_GROUP: i128 = 4;
    let is_rare = |count: &Expr| match &count.kind {
        ExprKind::Binary(operator, ..) => *operator != Operator::Subtract,
        _ => false,
    };
    let is_chance = |count: &Expr| is_rare(count) && constant(layout, count).is_some();
    let is_doubtful_list = |list: &Value| match (list.lists.first(), layout.count_of(list)) {
        (None, _) => false,
        (Some(None), _) => true,
        (Some(Some(count)), rows) => {
            let is_square = layout.has_rounds(list) && rows.as_ref() == Some(count);
            is_chance(count)
                || is_square && constant(layout, count).is_some_and(|n| n <= LONGEST_GROUP)
        }
    };
    layout.all_rounds().filter_map(Rounds::count).any(is_chance)
        || layout.values.iter().any(|value| is_doubtful_list(value) || is_mixed(value))
}

/// The values that a count has in the samples. None, if it changes with `index`.
fn seen(layout: &Layout, count: &Expr) -> Vec<i128> {
    let times = layout.values_in(count).map(|value| value.words.len()).max().unwrap_or(1);
    let at = |time: usize| {
        count.value(&|name| {
            let words = &layout.values[layout.named(name)?].words;
            words.get(time).or(words.last())?.parse().ok()
        })
    };
    (0..times).filter_map(at).collect()
}

/// The count's value, if the samples show only one.
fn constant(layout: &Layout, count: &Expr) -> Option<i128> {
    let mut seen = seen(layout, count);
    seen.dedup();
    if let [only] = seen[..] { Some(only) } else { None }
}

/// Its length never changes, and is so small that it may equal its count by chance.
fn is_short(layout: &Layout, list: &Value) -> bool {
    let Some(Some(count)) = list.lists.first() else { return false };
    let rows = layout.rows[list.row].rounds.as_ref().map(Rounds::count);
    let place = |count: &Expr| layout.named(&layout.value(count)?.name);
    let shortest = match (rows.map(|rows| rows.and_then(place)), place(count)) {
        (None, Some(_)) => 2,
        (None, None) => 3,
        // A square, or a grid with its height and its width side by side.
        (Some(Some(rows)), Some(columns)) if columns == rows + 1 => 3,
        (Some(Some(rows)), Some(columns)) if columns == rows && is_alone(layout, rows) => 3,
        (Some(Some(_)), Some(_)) => 4,
        (Some(_), _) => 5,
    };
    constant(layout, count).is_some_and(|length| length < shortest)
}

fn is_alone(layout: &Layout, value: usize) -> bool {
    layout.values.iter().filter(|other| other.row == layout.values[value].row).count() == 1
}

fn is_mixed(text: &Value) -> bool {
    let is_digits = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
    text.kind == Kind::Text(None)
        && text.words.iter().any(|word| word.parse::<f64>().is_ok())
        && !text.words.iter().all(is_digits)
}

/// Integers before other lines most often count something.
fn of_unused_values(layout: &Layout, row: usize) -> usize {
    let is_integer =
        |value: &&Value| value.row == row && value.kind == Kind::Integer && !layout.is_many(value);
    let integers: Vec<&Value> = layout.values.iter().filter(is_integer).collect();
    let unused: Vec<usize> =
        (0..integers.len()).filter(|&at| !layout.is_count(integers[at])).collect();
    let has_one = unused.iter().any(|&at| integers[at].words.iter().all(|word| word == "1"));
    let has_counts = layout.values.iter().any(|value| layout.is_count(value));
    match unused.len() {
        0 => 0,
        _ if row > 0 && !has_counts => 0,
        _ if row == 0 && integers.len() == 1 && has_one && layout.rows.len() > 2 => {
            UNUSED_COUNT_OF_TESTS
        }
        all if all == integers.len() => UNUSED_LINE,
        _ if has_one => UNUSED_ONE,
        // Where vertices and edges are as many, the edges count the lines.
        _ => usize::from(unused.contains(&1)),
    }
}
