//! Says what values were seen, for a draft's comments.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::page::statement::layout::{Kind, Layout, Value};
use engine::basics::text;
use engine::spec::syntax::{Line, ShapeKind, Statement, quoted};

/// With this many of an alphabet's characters seen, a comment names the whole alphabet.
const MANY_CHARACTERS: usize = 7;
const ALPHABETS: [RangeInclusive<char>; 4] = ['a'..='z', 'A'..='Z', '0'..='9', '가'..='힣'];

/// Gives each line a comment on its values, such as `seen: n 3 to 5, s "HT" of length 4`.
pub fn add_to(lines: &mut [Line], layout: &Layout) {
    for line in lines {
        if let Statement::Repeat(_, body) = &mut line.statement.kind {
            add_to(body, layout);
        }
        let mut notes = Vec::new();
        for field in line.statement.kind.fields() {
            let value = field.name.as_ref().and_then(|name| layout.named(&name.kind));
            if let Some(value) = value.map(|at| &layout.values[at])
                && let Some(seen) = of(value, &field.item().shape.kind)
            {
                notes.push(format!("{} {seen}", value.name));
            }
        }
        if !notes.is_empty() {
            line.comment = Some(format!("seen: {}", notes.join(", ")));
        }
    }
}

fn of(value: &Value, shape: &ShapeKind) -> Option<String> {
    let words = || value.words.iter().map(String::as_str);
    match shape {
        ShapeKind::Number(_) => {
            let key = |word: &&str| word.parse().unwrap_or(0.0);
            let order = |a: &&str, b: &&str| f64::total_cmp(&key(a), &key(b));
            range(words().min_by(order), words().max_by(order))
        }
        // Its form shows whether its limits need zeros in front.
        ShapeKind::Join(..) => range(words().min(), words().max()),
        ShapeKind::Text(..) if value.kind == Kind::Sentence => {
            Some(characters(&words().chain([" "]).collect::<Vec<_>>()))
        }
        ShapeKind::Text(..) => {
            let lengths = || words().map(|word| word.chars().count());
            let lengths = range(lengths().min(), lengths().max())?;
            Some(format!("{} of length {lengths}", characters(&words().collect::<Vec<_>>())))
        }
        _ => None,
    }
}

fn range<T: PartialEq + Display>(low: Option<T>, high: Option<T>) -> Option<String> {
    let (low, high) = (low?, high?);
    Some(if low == high { low.to_string() } else { format!("{low} to {high}") })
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
