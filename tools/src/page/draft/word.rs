//! What the words at one place have in common.

/// Longer runs of digits are text: they fit no integer type that a statement would mean.
const MAX_DIGITS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum WordType {
    Integer,
    Decimal,
    /// As many integers in each word, parted by this character, as in `12:30`.
    Joined(char, usize),
    Text,
}

impl WordType {
    pub fn of(words: &[&str]) -> Self {
        if words.iter().all(|word| is_integer(word)) {
            Self::Integer
        } else if words.iter().all(|word| is_number(word)) {
            Self::Decimal
        } else {
            let joined = |mark| Some(Self::Joined(mark, joined_parts(words, mark)?));
            [':', '-', '/', ',', '.'].into_iter().find_map(joined).unwrap_or(Self::Text)
        }
    }
}

pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.len() <= MAX_DIGITS && is_digits(digits) && (word == "0" || !digits.starts_with('0'))
}

pub fn is_number(word: &str) -> bool {
    match word.split_once('.') {
        Some((whole, places)) => {
            (whole == "-0" || is_integer(whole)) && places.len() <= MAX_DIGITS && is_digits(places)
        }
        None => is_integer(word),
    }
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn joined_parts(words: &[&str], mark: char) -> Option<usize> {
    let count = words.first()?.split(mark).count();
    let is_number_at = |position| {
        let parts = parts_at(words, mark, position);
        let is_of_one_width = |part: &&str| is_digits(part) && part.len() == parts[0].len().min(4);
        parts.iter().all(|part| is_integer(part)) || parts.iter().all(is_of_one_width)
    };
    let fits = (2..=4).contains(&count)
        && words.iter().all(|word| word.split(mark).count() == count)
        && (0..count).all(is_number_at);
    fits.then_some(count)
}

pub fn parts_at<'a>(words: &[&'a str], mark: char, position: usize) -> Vec<&'a str> {
    words.iter().filter_map(|word| word.split(mark).nth(position)).collect()
}
