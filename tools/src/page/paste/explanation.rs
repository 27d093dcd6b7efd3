//! Finds where a sample's output ends and its explanation begins.
//!
//! Plain text does not mark that, not always even with a blank line, and a formula is copied one
//! symbol a line. So this is a judgement, which the user is told of: prose is what is unlike the
//! output above it. AtCoder explains nearly every sample and its outputs are terse, so there the
//! bar is low. Elsewhere an output may well hold sentences.

use std::collections::HashSet;

use super::headings::PageKind;
use super::lines::{self, is_blank, is_english_sentence, split_first, words};
use super::passages::doubled;
use engine::basics::text;

const COMMON_WORDS: &str = "an and are as be by can for from he if in is it of on print she so the there \
    this to we when which will with you";
const EXPLAINING_WORDS: [&str; 4] = ["example", "sample", "test case", "explanation"];
/// A sentence that starts with one of these draws on what stands above it.
const CONCLUDING_WORDS: [&str; 8] =
    ["따라서", "그러므로", "즉", "So", "Thus", "Hence", "Therefore", "よって"];
/// A sentence with formulas is looked for over this many lines.
const REACH: usize = 12;

/// The output of the sample with this `number`, out of all that stands under its heading.
pub fn cut<'a>(body: &'a str, page: PageKind, number: usize, notes: &mut Vec<String>) -> &'a str {
    let mut above = Above::default();
    let first_prose = lines::with_offsets(body).find(|&(offset, line)| {
        let is_prose = !is_blank(line) && above.is_unlike(line, &body[offset..], page);
        above.add(line);
        is_prose
    });
    let first_prose = first_prose.map_or(body.len(), |(offset, _)| offset);
    let mut start = opening(body, first_prose);
    if page == PageKind::AtCoder {
        start = start.min(doubled_formula(body, first_prose).unwrap_or(start));
    }
    let (output, explanation) = body.split_at(start);
    let quote = |text| text::clip(split_first(text).0, 40);
    if !explanation.is_empty() {
        let start = quote(explanation);
        notes.push(format!("sample {number}'s output was taken to end before \"{start}\""));
    }
    let runs_on = is_mid_sentence(explanation) && doubled::formula(explanation).is_none();
    // Codeforces keeps its explanations under a heading of their own.
    if page != PageKind::Codeforces
        && let Some(line) = doubtful_line(output, runs_on)
    {
        notes.push(format!(
            "`add` is unsure where sample {number}'s output ends: \"{}\" was kept, but may be \
             part of an explanation; if it is, delete that part from the case's .out file. \
             `add --clipboard` finds the exact end",
            quote(line)
        ));
    }
    output
}

/// Where the explanation opens, given its first line that reads as prose. Formulas and single
/// words may come before that line. The output always keeps its first line.
fn opening(body: &str, first_prose: usize) -> usize {
    let (above, prose) = body.split_at(first_prose);
    let (mut start, mut offset) = (first_prose, first_prose);
    let first = split_first(above).0;
    let is_conclusion =
        CONCLUDING_WORDS.contains(&prose.split([' ', ',', '、']).next().unwrap_or(""));
    for line in above.lines().rev().take(REACH) {
        offset -= line.len() + 1;
        let is_next_above = is_blank(&body[offset + line.len()..start]);
        let is_premise =
            is_conclusion && is_next_above && line.contains('=') && !first.contains('=');
        let is_broken_off =
            is_mid_sentence(prose) && is_before_formula(line) && !first.ends_with(' ');
        if offset > 0 && (is_premise || is_broken_off) {
            start = offset;
        }
    }
    start
}

/// Where a sentence opens with a formula that was copied twice, just above the first line of prose.
fn doubled_formula(body: &str, first_prose: usize) -> Option<usize> {
    let pads_its_lines = split_first(body).0.ends_with(' ');
    let is_formula = |offset: usize| {
        let Some((tex, after)) = doubled::formula(&body[offset..]) else { return false };
        let (symbol, rest) = (split_first(&body[offset..]).0, split_first(after).0);
        // `No cat`, `1st` and `12` hold no copy of `No`, of `1`, or of `1` and `2`.
        let is_chance = symbol.len() > 1 && symbol.starts_with(|c: char| c.is_ascii_uppercase())
            || rest.starts_with(|c: char| c.is_ascii_alphanumeric())
            || tex != symbol && tex.chars().all(|c| c.is_ascii_digit());
        // An output may repeat itself, so it takes signs, or a sentence that goes on.
        let has_signs = tex != symbol && tex.contains(['=', '^', '_']);
        let is_broken_off = !pads_its_lines && is_before_formula(&format!("{tex}{rest}"));
        has_signs || !is_chance && (is_broken_off || rest.contains(char::is_alphabetic))
    };
    // The output keeps its first line.
    let starts = body[..first_prose].rmatch_indices('\n').map(|(end, _)| end + 1);
    let formula = starts.take(doubled::REACH).filter(|&start| is_formula(start)).last()?;
    // The sentence may open on the line above, as in `Initially, ` or `A size-`.
    let Some((output, line)) = body[..formula - 1].rsplit_once('\n') else { return Some(formula) };
    let opens = is_before_formula(line) && !pads_its_lines
        || line.contains(' ') && line.contains(char::is_alphabetic) && line.ends_with('-');
    Some(if opens { output.len() + 1 } else { formula })
}

/// A line with words or signs of a kind that the first line lacks, or one that prose runs on from.
fn doubtful_line(output: &str, prose_runs_on: bool) -> Option<&str> {
    let (first, rest) = split_first(lines::without_leading_blanks(output));
    let is_sign = |line: &str| line.parse().is_ok_and(|c: char| !c.is_alphanumeric());
    let signs: [fn(&str) -> bool; 5] =
        [is_asian, is_english_phrase, has_formula, is_sign, |line| line.contains('=')];
    let new_signs: Vec<_> = signs.into_iter().filter(|shows| !shows(first)).collect();
    let unlike = rest.lines().find(|line| new_signs.iter().any(|shows| shows(line)));
    if unlike.is_none() && prose_runs_on {
        rest.lines().rfind(|line| !is_blank(line))
    } else {
        unlike
    }
}

/// The first line of `text`, with those that a browser broke off from it at formulas.
fn rejoined(text: &str) -> String {
    let mut sentence = String::new();
    for line in text.lines().take(REACH) {
        if !sentence.is_empty() && !sentence.ends_with([' ', '$']) && !line.starts_with('$') {
            break;
        }
        sentence += line;
    }
    sentence
}

fn is_mid_sentence(prose: &str) -> bool {
    prose.starts_with(|c: char| c.is_ascii_digit() || c.is_lowercase() || " ,=$".contains(c))
}

/// A browser breaks the line before a formula or a subscript, and leaves the space behind.
fn is_before_formula(line: &str) -> bool {
    line.ends_with(' ') && line.contains(char::is_alphabetic)
}

/// As in `$3$`. Prices, as in `$3 $4`, and drawings, as in `$.$`, are none.
fn has_formula(line: &str) -> bool {
    let Some((formula, _)) = line.split_once('$').and_then(|(_, rest)| rest.split_once('$')) else {
        return false;
    };
    formula.contains(char::is_alphanumeric) && !formula.ends_with(' ')
}

/// What the output has been like so far.
#[derive(Default)]
struct Above {
    alphabet: HashSet<char>,
    has_asian: bool,
    has_asian_sentences: bool,
    has_phrases: bool,
    ends_blank: bool,
}

impl Above {
    fn add(&mut self, line: &str) {
        self.alphabet.extend(line.chars());
        self.has_asian |= is_asian(line);
        self.has_asian_sentences |= is_asian(line) && is_asian_sentence(line);
        self.has_phrases |= line.trim().contains(' ') && words(line).next().is_some();
        self.ends_blank = line.trim().is_empty();
    }

    /// `onward` is the text from this line on.
    fn is_unlike(&self, line: &str, onward: &str, page: PageKind) -> bool {
        let is_terse = page == PageKind::AtCoder;
        if self.alphabet.is_empty() {
            let is_long_sentence = is_english_sentence(line) && words(line).count() > 5;
            return is_terse && (is_asian(line) || is_long_sentence);
        }
        if is_terse {
            let is_set_apart = self.ends_blank && !self.could_continue(line);
            return is_asian(line) || is_english_phrase(line) || is_set_apart;
        }
        if is_asian(line) || has_formula(line) {
            let whole = rejoined(onward);
            if is_asian(&whole) {
                return self.is_unlike_asian(line, &whole);
            }
        }
        let explains = || EXPLAINING_WORDS.iter().any(|word| line.to_lowercase().contains(word));
        !self.has_phrases && is_english_sentence(line) && (self.ends_blank || explains())
    }

    /// `whole` is the line with the rest of its sentence.
    fn is_unlike_asian(&self, line: &str, whole: &str) -> bool {
        let is_full_sentence = words(whole).count() > 2 && ends_as_korean(whole);
        if has_formula(whole) && is_asian_sentence(whole) {
            // A word of the output may end with a space too.
            !self.has_asian || line.trim().contains(' ') || has_formula(line) || self.ends_blank
        } else if self.has_asian {
            let is_set_apart = self.ends_blank && !self.has_phrases && is_asian_sentence(line);
            is_set_apart || is_full_sentence && !self.has_asian_sentences
        } else {
            self.ends_blank || is_asian_sentence(line) || is_full_sentence
        }
    }

    /// Numbers, a single word, or marks that the output has used already.
    fn could_continue(&self, line: &str) -> bool {
        let is_word = line.len() > 1 && line.chars().all(char::is_alphabetic);
        let is_known =
            |c: char| c.is_ascii_digit() || " -".contains(c) || self.alphabet.contains(&c);
        is_word || line.chars().all(is_known)
    }
}

/// A sentence, or the piece of one that stands before or after a formula.
fn is_english_phrase(line: &str) -> bool {
    let is_common =
        |word: &str| COMMON_WORDS.split(' ').any(|common| word.eq_ignore_ascii_case(common));
    let opens_sentence = is_before_formula(line)
        && line.starts_with(char::is_uppercase)
        && line.contains(char::is_lowercase);
    is_english_sentence(line)
        || opens_sentence && words(line).count() > 1
        || line.contains(' ') && words(line).any(is_common)
}

fn is_asian_sentence(line: &str) -> bool {
    words(line).count() > 2 || ends_as_korean(line)
}

fn ends_as_korean(line: &str) -> bool {
    text::composed(line).trim_end().ends_with("다.")
}

fn is_asian(line: &str) -> bool {
    line.contains(
        |c| matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ぁ'..='ヿ' | '、' | '。'),
    )
}
