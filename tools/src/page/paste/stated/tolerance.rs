//! The error that a statement allows in an answer.

use crate::page::paste::passages::notation;

const ERRORS: [&str; 5] = ["오차", "誤差", "error", "precision", "tolerance"];
/// A sentence about the judging has one of these too. One in the story seldom does.
const JUDGING: [&str; 14] = [
    "절대", "상대", "허용", "정답", "인정", "絶対", "相対", "許容", "正解", "bsolute", "elative",
    "accept", "correct", "allowed",
];
const SENTENCE_ENDS: [&str; 4] = [". ", ".\n", "。", "．"];
/// How many characters of a sentence are read on each side of the word.
const REACH: usize = 200;
/// Bounds the time that a paste of nothing but such words takes.
const MAX_MENTIONS: usize = 100;

pub fn stated(statement: &str) -> Option<f64> {
    let mentions = |word| statement.match_indices(word).take(MAX_MENTIONS);
    ERRORS.into_iter().flat_map(mentions).find_map(|(at, _)| {
        let (before, after) = sentence_around(statement, at);
        if !JUDGING.iter().any(|word| before.contains(word) || after.contains(word)) {
            return None;
        }
        small_numbers(after).first().copied().or(small_numbers(before).pop())
    })
}

fn sentence_around(text: &str, at: usize) -> (&str, &str) {
    let (before, after) = text.split_at(at);
    let start = before.char_indices().nth_back(REACH).map_or(0, |(start, _)| start);
    let end = after.char_indices().nth(REACH).map_or(after.len(), |(end, _)| end);
    let (mut before, mut after) = (&before[start..], &after[..end]);
    for mark in SENTENCE_ENDS {
        before = before.rsplit_once(mark).map_or(before, |(_, rest)| rest);
        after = after.split_once(mark).map_or(after, |(rest, _)| rest);
    }
    (before, after)
}

/// Those above 0 and below 1, in order. A percentage is none of them.
fn small_numbers(text: &str) -> Vec<f64> {
    // Plain text has lost its powers, so `10^{-6}` is first brought down to `10-6`.
    let flat = notation::formula(text).to_lowercase().replace(['^', '{', '}', '(', '＄'], "");
    let flat = flat.replace("*10-", "e-").replace("10-", " 1e-");
    let words = flat.split(|c: char| !c.is_ascii_digit() && !".e-%".contains(c));
    let numbers = words.filter_map(|word| word.trim_matches(['.', 'e', '-']).parse().ok());
    numbers.filter(|&number| 0.0 < number && number < 1.0).collect()
}
