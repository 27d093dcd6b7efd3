//! Says what values were seen, for a draft's comments.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use engine::basics::text;
use engine::spec::syntax::quoted;

/// With this many of an alphabet's characters seen, a comment names the whole alphabet.
const MANY_CHARACTERS: usize = 7;
const ALPHABETS: [RangeInclusive<char>; 4] = ['a'..='z', 'A'..='Z', '0'..='9', '가'..='힣'];

/// Such as `3 to 5`, or `0.5 to 2.25 (2 places)`.
pub fn numbers(words: &[&str]) -> String {
    // The integer tells apart those that are too large for a float to.
    let key = |word: &str| (word.parse().unwrap_or(0.0_f64), word.parse().unwrap_or(0_i128));
    let order = |a: &&&str, b: &&&str| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal);
    let range = range(words.iter().min_by(order).zip(words.iter().max_by(order)));
    match words.iter().filter_map(|word| Some(word.split_once('.')?.1.len())).max() {
        None => range,
        Some(1) => format!("{range} (1 place)"),
        Some(places) => format!("{range} ({places} places)"),
    }
}

pub fn counts(counts: impl Iterator<Item = usize> + Clone) -> String {
    range(counts.clone().min().zip(counts.max()))
}

fn range<T: PartialEq + Display>(ends: Option<(T, T)>) -> String {
    match ends {
        None => "none".into(),
        Some((low, high)) if low == high => low.to_string(),
        Some((low, high)) => format!("{low} to {high}"),
    }
}

/// The characters as `text` takes them, such as `"HT"` or `"a-z"`. It takes only plain ones.
pub fn characters(words: &[&str]) -> String {
    let mut seen = BTreeSet::new();
    seen.extend(words.iter().flat_map(|word| word.chars()).filter(|&c| text::is_plain(c)));
    // Anywhere but last, a dash would make a range.
    let dash = if seen.remove(&'-') { "-" } else { "" };
    let mut text = String::new();
    for alphabet in ALPHABETS {
        if seen.range(alphabet.clone()).count() >= MANY_CHARACTERS {
            text.extend([*alphabet.start(), '-', *alphabet.end()]);
            seen.retain(|c| !alphabet.contains(c));
        }
    }
    let (ascii, others): (Vec<char>, Vec<char>) = seen.into_iter().partition(char::is_ascii);
    text.extend(ascii);
    let may_span = |low: u32, high: u32| {
        (low..=high).all(|code| char::from_u32(code).is_some_and(text::is_plain))
    };
    for run in others.chunk_by(|&low, &high| may_span(low.into(), high.into())) {
        match *run {
            [first, .., last] if run.len() >= MANY_CHARACTERS => text.extend([first, '-', last]),
            _ => text.extend(run),
        }
    }
    quoted(&(text + dash))
}
