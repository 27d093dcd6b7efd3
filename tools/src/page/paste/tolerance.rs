//! The error that a statement allows in an answer.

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
        JUDGING.iter().find(|word| before.contains(*word) || after.contains(*word))?;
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

/// Those above 0 and below 1, in order.
fn small_numbers(text: &str) -> Vec<f64> {
    let text = plain_notation(text);
    let (mut found, mut rest) = (Vec::new(), text.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (digits, after) = split_digits(&rest[start..]);
        let power = after.trim_start().strip_prefix('×').map(str::trim_start);
        let scaled =
            power.and_then(|power| power.strip_prefix("10")).or(after.strip_prefix(['e', 'E']));
        let number = match (scaled.and_then(negative_exponent), negative_exponent(after)) {
            (Some(exponent), _) => format!("{digits}e-{exponent}"),
            (None, Some(exponent)) if digits == "10" => format!("1e-{exponent}"),
            _ => digits.trim_end_matches('.').into(),
        };
        let is_percent = after.trim_start().starts_with('%');
        found.extend(
            number.parse().ok().filter(|value| 0.0 < *value && *value < 1.0 && !is_percent),
        );
        // The power of a scaled number is not a number of its own.
        rest = scaled.unwrap_or(after);
    }
    found
}

/// Writes `10^{-6}`, `10⁻⁶` and `10−6` alike, as `10-6`.
fn plain_notation(text: &str) -> String {
    let plain = |c| match c {
        '^' | '{' | '}' | '(' | '$' | '\\' => None,
        '−' | '–' | '⁻' => Some('-'),
        '*' | '·' | '⋅' => Some('×'),
        _ => match "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c) {
            Some(digit) => char::from_digit(digit as u32, 10),
            None => Some(c),
        },
    };
    text.replace("\\times", "×").replace("\\cdot", "×").chars().filter_map(plain).collect()
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()))
}

fn negative_exponent(text: &str) -> Option<u8> {
    let (digits, _) = split_digits(text.trim_start().strip_prefix('-')?.trim_start());
    let digits = digits.trim_end_matches('.');
    // MathJax copies a formula twice, as in `10−610−6`.
    digits.strip_suffix("10").filter(|first| !first.is_empty()).unwrap_or(digits).parse().ok()
}
