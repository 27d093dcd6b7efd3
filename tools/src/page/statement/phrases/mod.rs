//! The phrases that the reader knows. Each language has a table, and all tables give the same cues.
//! The rules match cues, so a synonym is one more entry here. Another word order needs a rule.

mod english;
mod japanese;
mod korean;

use engine::spec::syntax::Comparison;

/// A cue, and its phrases with `|` between them. A space in a phrase may be missing in the text.
/// A phrase that ends with `*` may have any ending. The longest phrase wins.
pub type Table = &'static [(Cue, &'static str)];

#[cfg(test)]
pub const TABLES: [Table; 3] = [english::PHRASES, korean::PHRASES, japanese::PHRASES];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    // Grammar.
    /// It means nothing, and is left out.
    Filler,
    And,
    Or,
    Of,
    /// What stands before it is the subject: "is", 은, は.
    Topic,
    /// "is given": a clause ends here.
    Given,
    Each,
    All,
    Numeral(i128),
    /// It multiplies the number before it, as 만 does.
    Scale(i128),

    // The layout.
    Line,
    /// "first", "next" or "last": before `Line`, another line starts.
    Ordinal,
    /// The place of a query's form among the forms, as in "of the second kind".
    Kind(i128),
    /// The end of "the n-th".
    Nth,
    From,
    Until,
    OnePerLine,
    /// The input goes on until the file ends.
    EndOfFile,
    Tests,
    Query,
    /// The expression before it counts something, as in "n integers" and N개.
    Counted,
    Number,
    /// "real number". A sentence notes its place, and the rules see `Number` there.
    Real,
    Text,
    Characters,
    /// The number of a vertex or of another thing.
    Label,
    Coordinate,

    // What is said of a value.
    Length,
    Item,
    Rows,
    Columns,
    Square,
    /// The length of a number.
    Digits,
    Absolute,
    Sum,

    // Limits.
    /// The value compares in this way with the expression before the phrase, as in "100 이하".
    After(Comparison),
    /// The same with the expression after the phrase, as in "at most 100".
    Before(Comparison),
    Between,
    /// The least value, as "positive" gives 1.
    Least(i128),
    /// "is not", after the value that is ruled out.
    IsNot,
    NoLeadingZero,
    StartsWith,
    Alphabet(&'static str),
    ConsistsOf,

    // Promises.
    Distinct,
    /// With `Never`, it promises distinct values.
    Same,
    Never,
    Sorted(Comparison),
    Permutation,
    Tree,
    Simple,
    Connected,
    Edge,
    SelfLoop,
    Cycle,
    /// It joins two things, as a road does.
    Link,
    /// With `All`, it promises a connected graph.
    Reaches,
    /// Of two vertices, it promises that no edge occurs twice.
    AtMostOne,
    Remainder(i128),
    Multiple,

    // What a whole sentence does.
    /// It says what may happen, so it limits nothing.
    Allows,
    /// It is about one input, and not about all.
    Example,
    /// It speaks of what to print or return.
    Output,
    /// It says what a value stands for.
    Means,
    /// It surely promises something, even in the story.
    Guarantees,
    /// It may promise something, though the reader may not know what.
    Promises,
    /// It promises what no spec can say, as "prime" does.
    Unsayable,
    /// It narrows or conditions what it says, in a way that the reader does not know.
    Unless,
}

/// The longest phrase that the text starts with: its cue, and the text after it.
pub fn longest(text: &str) -> Option<(Cue, &str)> {
    let first = text.chars().next()?;
    let table = match first {
        _ if first.is_ascii() => english::PHRASES,
        _ if is_hangul(first) => korean::PHRASES,
        _ => japanese::PHRASES,
    };
    let phrases = table.iter().flat_map(|&(cue, row)| row.split('|').map(move |one| (cue, one)));
    let found = phrases.filter_map(|(cue, phrase)| Some((cue, after(phrase, text)?, phrase.len())));
    let best = found.min_by_key(|&(_, rest, size)| (rest.len(), usize::MAX - size));
    best.map(|(cue, rest, _)| (cue, rest))
}

/// Puts a space before the Korean words that are often glued to the word before them.
pub fn spaced(sentence: &str) -> String {
    let space = |text: String, word| text.replace(word, &format!(" {word}")).replace("  ", " ");
    korean::GLUED.split('|').fold(sentence.into(), space)
}

/// A number's scale may have any word after it, as in 10만보다.
pub fn scale(text: &str) -> Option<(i128, &str)> {
    if let Some((Cue::Filler, _)) = longest(text) {
        return None;
    }
    let scales = korean::PHRASES.iter().filter_map(|&(cue, word)| match cue {
        Cue::Scale(scale) => Some((scale, text.strip_prefix(word)?)),
        _ => None,
    });
    scales.min_by_key(|(_, rest)| rest.len())
}

/// The text after a number, without a unit such as the "kg" of "40kg".
pub fn after_unit(text: &str) -> &str {
    ["kg", "km", "cm", "ml"].iter().find_map(|unit| after(unit, text)).unwrap_or(text)
}

pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

fn after<'a>(phrase: &str, mut text: &'a str) -> Option<&'a str> {
    let mut last = ' ';
    for wanted in phrase.chars() {
        text = match wanted {
            '*' => return Some(text.trim_start_matches(|c| is_same_word(last, c))),
            ' ' => text.strip_prefix([' ', '-']).unwrap_or(text),
            _ => text.strip_prefix([wanted, wanted.to_ascii_uppercase()])?,
        };
        last = wanted;
    }
    let ending = &text[..text.find(|c| !is_same_word(last, c)).unwrap_or(text.len())];
    is_only_particles(ending).then_some(text)
}

/// Japanese has no spaces, so there any character may start a word.
fn is_same_word(last: char, next: char) -> bool {
    let is_latin = |c: char| c.is_ascii_alphanumeric() || c == '_';
    is_hangul(last) && is_hangul(next) || is_latin(last) && is_latin(next)
}

/// The particle that a Korean word's ending starts with, if all the ending is particles.
pub fn particle(ending: &str) -> Option<(Cue, &str)> {
    let all =
        korean::PARTICLES.iter().flat_map(|&(cue, row)| row.split('|').map(move |one| (cue, one)));
    let found = all.filter_map(|(cue, particle)| Some((cue, ending.strip_prefix(particle)?)));
    found.filter(|(_, rest)| is_only_particles(rest)).min_by_key(|(_, rest)| rest.len())
}

fn is_only_particles(ending: &str) -> bool {
    const LONGEST_ENDING: usize = 24;
    ending.is_empty() || ending.len() <= LONGEST_ENDING && particle(ending).is_some()
}
