//! Reads which characters or words a text may have.

use super::scan::Scan;
use super::sets::{Seen, digit};
use super::subject::Wanted;
use super::{Fact, Scope, Strength};
use crate::page::statement::formula::{compare, constant, item};
use crate::page::statement::layout::{Kind, Value};
use crate::page::statement::phrases::Cue::*;
use crate::page::statement::tokens::Token::{self, Cue, Mark, Quoted, Word};
use engine::spec::syntax::{Comparison, Expr, ExprKind, Operator, ShapeKind};

pub fn read(scan: &mut Scan, seen: &mut Seen) {
    leading_zero(scan);
    if scan.has(Never) && !scan.has(ConsistsOf) {
        return;
    }
    // After "소문자로 이루어진 문자열 s", a story goes on with other characters.
    let is_named = |three: &[Token]| matches!(three, [Cue(ConsistsOf), Cue(Text), Token::Term(_)]);
    let end = if scan.is_story { scan.tokens.windows(3).position(is_named) } else { None };
    let (places, found): (Vec<usize>, Vec<String>) =
        (0..end.unwrap_or(scan.tokens.len())).filter_map(|at| Some((at, piece(scan, at)?))).unzip();
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return };
    let subject = scan.subject(first..last + 1, Wanted::Text);
    let strength = if is_whole(scan, &places) { subject.strength } else { Strength::Guessed };
    let has_range = places.iter().any(|&at| matches!(scan.tokens[at], Cue(_)));

    for text in subject.terms.iter().flat_map(|term| scan.layout.values_in(term)) {
        let Some(pieces) = seen.of(text, scan.is_story) else { continue };
        if strength == Strength::Stated {
            pieces.clear();
        }
        for piece in &found {
            if !pieces.contains(piece) {
                pieces.push(piece.clone());
            }
        }
        let fact = match has_range {
            true => Some(Fact::Alphabet(text.name.clone(), alphabet(pieces))),
            false => choice_or_alphabet(text, pieces, scan.has(ConsistsOf)),
        };
        if let Some(fact) = fact {
            scan.claim(fact, strength);
            places.iter().for_each(|&at| scan.take(at..at + 1));
            scan.take_all(&Mark('∈'));
        }
    }
}

/// "It has no leading zero" allows a lone 0. "It does not start with 0" needs an exception for that.
fn leading_zero(scan: &mut Scan) {
    let is_cue = |token: &Token| matches!(token, Cue(NoLeadingZero | StartsWith));
    let Some(at) = scan.tokens.iter().position(is_cue) else { return };
    let is_denied = scan.has(Never) && (0..at).any(|at| piece(scan, at).as_deref() == Some("0"));
    if scan.is_story || !is_denied && !scan.has(NoLeadingZero) {
        return;
    }
    let subject = scan.subject(at..at + 1, Wanted::Text);
    for text in subject.terms.iter().filter_map(|term| scan.layout.value(term)) {
        let zero = ExprKind::Quoted("0".into()).into();
        let mut promise = compare(item(text.itself(), constant(0)), Comparison::Unequal, zero);
        if scan.has(NoLeadingZero) || scan.has(Unless) {
            let is_one_digit = compare(text.measure(), Comparison::Equal, constant(1));
            promise = Expr::binary(Operator::Or, is_one_digit, promise);
        }
        scan.claim(Fact::Condition(promise, Scope::Round), Strength::Guessed);
    }
}

/// "It consists of a, b and c" lists all the characters, but "a is a wall" may not.
fn is_whole(scan: &Scan, places: &[usize]) -> bool {
    let is_prose = |token: &Token| token.is(Topic) || matches!(token, Word(word) if word.len() > 1);
    let is_one_list = !scan.tokens[places[0]..places[places.len() - 1]].iter().any(is_prose);
    let lists = [Cue(ConsistsOf), Cue(Or), Cue(Characters), Mark('∈')]
        .iter()
        .any(|token| scan.tokens.contains(token));
    let has_only_ranges = places.iter().all(|&at| matches!(scan.tokens[at], Cue(_)));
    is_one_list && (lists || has_only_ranges) && !scan.has(Unless)
}

/// A few one-letter samples do not show that a text which "consists of" letters has only one.
fn choice_or_alphabet(text: &Value, pieces: &[String], consists: bool) -> Option<Fact> {
    const FEW: usize = 3;
    let has_word = pieces.iter().any(|piece| piece.chars().count() > 1 && !is_range(piece));
    let is_one_piece = text.words.iter().all(|word| pieces.contains(word));
    if is_one_piece && (has_word || !consists || text.words.len() > FEW) {
        let words = pieces.iter().map(|piece| ShapeKind::Quoted(piece.clone()).into());
        return Some(Fact::Choice(text.name.clone(), words.collect()));
    }
    (!has_word).then(|| Fact::Alphabet(text.name.clone(), alphabet(pieces)))
}

/// A character, a range of them, or a quoted word.
fn piece(scan: &Scan, at: usize) -> Option<String> {
    let range = [at, at.saturating_sub(2)]
        .into_iter()
        .find_map(|start| range(&scan.tokens[start..], at - start));
    if range.is_some() {
        return range;
    }
    match &scan.tokens[at..] {
        [Quoted(text), ..] => {
            let is_word = text.len() > 1 && !scan.is_story && scan.layout.named(text).is_none();
            (text.len() == 1 || is_word).then(|| text.clone())
        }
        [Cue(Alphabet(" ")), ..] => {
            let is_listed = scan.tokens[..at].last().is_some_and(Token::joins);
            (scan.has(ConsistsOf) && (is_listed || is_in_samples(scan, ' '))).then(|| " ".into())
        }
        // 숫자 is also "a number".
        [Cue(Alphabet("0-9")), Token::Term(_), Cue(Topic), ..] => None,
        [Cue(Alphabet("0-9")), ..] if may_mean_binary(scan) => None,
        [Cue(Alphabet(range)), ..] => Some(range.to_string()),
        [token, ..] if scan.is_story => {
            capital(token).filter(|&letter| is_in_samples(scan, letter)).map(String::from)
        }
        // Plain text has no quotes around a mark.
        [Mark(mark), next, ..] if !"(),".contains(*mark) && is_in_samples(scan, *mark) => {
            (scan.has(ConsistsOf) || matches!(next, Cue(Topic | And | Or)))
                .then(|| mark.to_string())
        }
        [token @ Word(_), ..] => {
            let has_letters =
                scan.tokens.iter().filter_map(capital).any(|letter| is_in_samples(scan, letter));
            if has_letters { capital(token).map(String::from) } else { None }
        }
        _ => digit(&scan.tokens, at),
    }
}

/// A statement may say "digits" for a grid of 0 and 1. The guess is then left to the samples.
fn may_mean_binary(scan: &Scan) -> bool {
    let ranges = scan.tokens.iter().filter(|token| matches!(token, Cue(Alphabet(_))));
    let mut texts = scan.layout.values.iter().filter(|value| value.is_text());
    ranges.count() == 1 && texts.all(|text| text.looks_binary() && scan.layout.is_grid(text))
}

/// As in "from 'a' to 'f'", if one of its two ends stands at `end`.
fn range(tokens: &[Token], end: usize) -> Option<String> {
    let range = match tokens {
        [_, to, ..] if end == 1 || !matches!(to, Cue(From | Until) | Mark('-' | '~')) => {
            return None;
        }
        [Quoted(low), _, Quoted(high), ..] => format!("{low}-{high}"),
        [Token::Number(low), _, Token::Number(high), ..] => format!("{low}-{high}"),
        _ => return None,
    };
    is_range(&range).then_some(range)
}

/// A letter with no quotes, as in "B is black".
fn capital(token: &Token) -> Option<char> {
    let Word(word) = token else { return None };
    word.parse().ok().filter(char::is_ascii_uppercase)
}

fn is_in_samples(scan: &Scan, character: char) -> bool {
    scan.layout.values.iter().filter(|value| value.is_text()).any(|text| {
        text.kind == Kind::Sentence && character == ' '
            || text.words.iter().any(|word| word.contains(character))
    })
}

fn is_range(piece: &str) -> bool {
    piece.as_bytes().chunks(3).all(|range| match range {
        [low, b'-', high] => low < high && low.is_ascii_alphanumeric(),
        _ => false,
    })
}

fn is_within(piece: &str, range: &str) -> bool {
    let holds =
        |byte: u8| range.as_bytes().chunks(3).any(|ends| (ends[0]..=ends[2]).contains(&byte));
    let mut characters = piece.bytes().filter(|&byte| byte != b'-');
    piece != range && piece != "-" && is_range(range) && characters.all(holds)
}

/// "Digits from 1 to 9" and "the capitals A and B" mean less than the range that they start with.
/// The two ends of a range do not narrow it, as in "capitals from A to Z".
fn is_narrowed(range: &str, pieces: &[String]) -> bool {
    let inner: Vec<&String> = pieces.iter().filter(|piece| is_within(piece, range)).collect();
    let is_list = inner.len() > 1 && inner.iter().any(|piece| !range.contains(piece.as_str()));
    is_list
        || inner.iter().any(|piece| is_range(piece))
        || range == "01" && pieces.contains(&"0".into())
}

/// A `-` stands last, where it makes no range.
fn alphabet(pieces: &[String]) -> String {
    let mut kept: Vec<&str> = pieces.iter().map(String::as_str).collect();
    kept.retain(|piece| !is_narrowed(piece, pieces));
    kept.sort_by_key(|&piece| piece == "-");
    kept.iter().copied().filter(|piece| !kept.iter().any(|range| is_within(piece, range))).collect()
}
