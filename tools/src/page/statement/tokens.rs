//! Cuts a sentence into tokens: numbers, names, marks, quoted text, known phrases and other words.

use super::phrases::{self, Cue, is_hangul};
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::{Comparison, Expr, Number};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(Number),
    Name(Symbol),
    /// A name that is known to stand for this part of the input.
    Term(Expr),
    Compare(Comparison),
    Mark(char),
    Quoted(String),
    Cue(Cue),
    Word(String),
    /// A rule has read what stood here.
    Used,
}

/// `A_{i,j}`, `A[i][j]`, `x1` or `N`.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub base: String,
    pub subscripts: Vec<String>,
}

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('\'', '\''), ('‘', '’'), ('“', '”'), ('«', '»'), ('「', '」'), ('`', '`')];
const COMPARISONS: [(char, Comparison); 6] = [
    ('≤', Comparison::AtMost),
    ('≥', Comparison::AtLeast),
    ('<', Comparison::Less),
    ('>', Comparison::Greater),
    ('≠', Comparison::Unequal),
    ('=', Comparison::Equal),
];
/// Longer words are no names, and longer numbers are beyond a spec.
const LONGEST_NAME: usize = 30;

impl Symbol {
    /// How many subscripts belong to the name: they tell `x_1` from `x_2`, and `S_X` from `S_Y`.
    pub fn labels(&self) -> usize {
        self.subscripts.iter().filter(|subscript| is_label(subscript)).count()
    }

    /// It is one of many, as `a_i` is.
    pub fn is_indexed(&self) -> bool {
        self.subscripts.iter().any(|subscript| is_index(subscript))
    }

    pub fn spelling(&self) -> String {
        let labels: String =
            self.subscripts.iter().filter(|subscript| is_label(subscript)).cloned().collect();
        let gap = if labels.starts_with(char::is_alphabetic) { "_" } else { "" };
        format!("{}{gap}{labels}", self.base)
    }
}

pub fn is_index(name: &str) -> bool {
    ["i", "j", "k"].contains(&name)
}

fn is_label(subscript: &str) -> bool {
    let is_indices = subscript.chars().all(|letter| "ijkl".contains(letter));
    subscript.chars().all(|c| c.is_ascii_alphanumeric()) && !is_indices
}

impl Token {
    pub fn is(&self, cue: Cue) -> bool {
        *self == Self::Cue(cue)
    }

    /// A comma or an "and".
    pub fn joins(&self) -> bool {
        matches!(self, Self::Mark(',' | '、') | Self::Cue(Cue::And))
    }

    /// It can tell which value a sentence is about.
    pub fn is_noun(&self) -> bool {
        use Cue::*;
        matches!(
            self,
            Self::Word(_)
                | Self::Cue(
                    Label | Coordinate | Length | Digits | Tests | Edge | Link | Text | Item
                )
        )
    }
}

pub fn of(sentence: &str, style: InputStyle) -> Vec<Token> {
    let is_english = !sentence.contains(|c: char| c.is_alphabetic() && c > '\u{3000}');
    let sentence = &phrases::spaced(sentence);
    let bounded = bounded_names(sentence);
    let mut lexer =
        Lexer { rest: sentence, tokens: vec![], in_formula: false, is_english, bounded, style };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.take(first);
    }
    lexer.tokens.retain(|token| !token.is(Cue::Filler));
    lexer.tokens
}

/// The words between the signs of `1 ≤ nb, nd, nc ≤ 100`.
fn bounded_names(sentence: &str) -> Vec<&str> {
    let pieces: Vec<&str> = sentence.split(['≤', '<']).collect();
    let inner = pieces.get(1..pieces.len() - 1).unwrap_or_default();
    let lists = inner.iter().map(|list| list.split(',').map(str::trim).collect::<Vec<_>>());
    lists.filter(|names| names.iter().all(|name| (1..=3).contains(&name.len()))).flatten().collect()
}

struct Lexer<'a> {
    rest: &'a str,
    tokens: Vec<Token>,
    in_formula: bool,
    /// In other languages, any Latin word is a name.
    is_english: bool,
    /// These are names even where they look like words.
    bounded: Vec<&'a str>,
    style: InputStyle,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, first: char) {
        let after = &self.rest[first.len_utf8()..];
        if first.is_ascii_digit() {
            return self.number();
        } else if first.is_ascii_alphabetic() {
            return self.latin_word();
        } else if is_hangul(first) {
            return self.korean_word();
        } else if let Some((quoted, rest)) = self.quoted(first, after) {
            return self.push(Token::Quoted(quoted.into()), rest);
        } else if first.is_alphabetic() {
            let unknown = (Token::Word(first.into()), after);
            let known = phrases::longest(self.rest).map(|(cue, rest)| (Token::Cue(cue), rest));
            let (token, rest) = known.unwrap_or(unknown);
            return self.push(token, rest);
        }
        self.rest = after;
        match COMPARISONS.iter().find(|(mark, _)| *mark == first) {
            Some(&(_, comparison)) => {
                self.push(Token::Compare(comparison), after.trim_start_matches('='));
            }
            None if first == '$' || first == '`' => self.in_formula = !self.in_formula,
            None if first.is_whitespace() => {}
            None if first == '–' && self.in_formula => self.tokens.push(Token::Mark('-')),
            None if first == '∑' => {
                self.push(Token::Mark(first), after_script('^', after_script('_', after)))
            }
            None => self.tokens.push(Token::Mark(first)),
        }
    }

    fn push(&mut self, token: Token, rest: &'a str) {
        self.tokens.push(token);
        self.rest = rest;
    }

    /// On Programmers, backticks mark names and formulas. Elsewhere, they mark text.
    fn quoted(&self, first: char, after: &'a str) -> Option<(&'a str, &'a str)> {
        let &(_, close) = QUOTES.iter().find(|(open, _)| *open == first)?;
        let (inside, rest) = after.split_once(close)?;
        let is_formula = first == '`'
            && self.style.is_function()
            && (self.in_formula || inside.contains(char::is_alphanumeric));
        let is_apostrophe = first == '\'' && inside.len() > 1 && inside.contains(' ');
        let bare = inside.trim_matches(['`', '$', '"', '\'']);
        (!is_formula && !is_apostrophe)
            .then_some((if bare.is_empty() { inside } else { bare }, rest))
    }

    fn number(&mut self) {
        let (whole, mut rest) = split_while(self.rest, |c| c.is_ascii_digit());
        let mut digits = whole.to_owned();
        while let Some(after) =
            [" 000", ",000", "'000"].iter().find_map(|group| rest.strip_prefix(group))
        {
            (digits, rest) = (digits + "000", after);
        }
        let (fraction, after) = split_while(rest.strip_prefix('.').unwrap_or(""), char::is_numeric);
        let rest = if fraction.is_empty() { rest } else { after };
        // In "0과 1만", 만 means "only".
        let is_meant =
            |&(scale, _): &(i128, &str)| digits != "0" && digits != "1" || scale > 10_000;
        let (scale, rest) = phrases::scale(rest).filter(is_meant).unwrap_or((1, rest));
        let value = (digits + fraction).parse().ok().and_then(|value| scale.checked_mul(value));
        let number =
            |value| Token::Number(Number { value, places: fraction.len() as u32, width: 0 });
        let rest = if self.in_formula { rest } else { phrases::after_unit(rest) };
        match value {
            Some(value) if fraction.len() < LONGEST_NAME => self.push(number(value), rest),
            _ => self.push(Token::Mark('?'), rest),
        }
    }

    fn latin_word(&mut self) {
        let is_prose = self.is_english && !self.in_formula;
        let (word, rest) = split_while(self.rest, |c| c.is_ascii_alphabetic());
        let (next, _) = split_while(rest.strip_prefix(' ').unwrap_or(""), |c| c > ' ');
        let is_article = ["a", "A", "I"].contains(&word)
            && next.starts_with(|c: char| c.is_alphabetic() || "$`\"".contains(c))
            && !["and", "or", "is"].contains(&next);
        let is_compared = matches!(self.tokens.last(), Some(Token::Compare(_)))
            || rest.trim_start().starts_with(['≤', '<']);
        let is_symbol = word.len() == 1
            || is_compared
            || self.bounded.contains(&word)
            || rest.starts_with(|c: char| c == '_' || c.is_numeric());
        let is_function =
            ["min", "max"].contains(&word) && rest.trim_start().starts_with(['(', '{']);
        let rest =
            ["'s ", "’s "].iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest);
        match phrases::longest(self.rest) {
            _ if self.has_lost_subscript(word) => {
                let (base, subscript) = word.split_at(1);
                self.push(
                    Token::Name(Symbol { base: base.into(), subscripts: vec![subscript.into()] }),
                    rest,
                );
            }
            _ if is_function || ["mod", "bmod"].contains(&word) => {
                self.push(Token::Word(word.into()), rest);
            }
            Some((cue, rest)) if is_prose || cue == Cue::EndOfFile => {
                self.push(Token::Cue(cue), rest);
            }
            _ if is_prose && is_article => self.rest = rest,
            _ if is_prose && !is_symbol || word.len() > LONGEST_NAME => {
                self.push(Token::Word(word.trim_end_matches('s').to_lowercase()), rest);
            }
            _ => self.symbol(),
        }
    }

    /// Plain text spells `a_i` as "ai", and `a_1, …, a_n` as "a1, …, an".
    fn has_lost_subscript(&self, word: &str) -> bool {
        let ends_list = match &self.tokens[..] {
            [.., Token::Name(item), Token::Mark(','), Token::Mark('…'), Token::Mark(',')]
            | [.., Token::Name(item), Token::Mark('…')] => word.starts_with(&item.base),
            _ => false,
        };
        let is_bare = !self.style.is_function() && !self.rest[word.len()..].starts_with('_');
        is_bare && word.len() == 2 && (ends_list || word.ends_with(['i', 'j']))
    }

    fn symbol(&mut self) {
        let is_function = self.style.is_function();
        let is_in_base =
            |c: char| c.is_ascii_alphabetic() || is_function && (c == '_' || c.is_ascii_digit());
        let (base, rest) = split_while(self.rest, is_in_base);
        let (digits, mut rest) = split_while(rest, |c| c.is_ascii_digit());
        let mut subscripts: Vec<&str> = [digits].into_iter().filter(|d| !d.is_empty()).collect();
        loop {
            let enclosed = |open: &str, close| rest.strip_prefix(open)?.split_once(close);
            let bare =
                rest.strip_prefix('_').map(|rest| match rest.starts_with(char::is_numeric) {
                    true => split_while(rest, char::is_numeric),
                    false => rest.split_at(rest.chars().next().map_or(0, char::len_utf8)),
                });
            let Some((inside, after)) = enclosed("_{", '}').or(enclosed("[", ']')).or(bare) else {
                break;
            };
            subscripts.extend(inside.split(','));
            rest = after;
        }
        let subscripts = subscripts.iter().map(|text| text.replace([' ', '$'], "")).collect();
        self.push(Token::Name(Symbol { base: base.into(), subscripts }), rest);
    }

    /// A particle follows a word without a space, but it may stand apart from a name or a number.
    fn korean_word(&mut self) {
        let (word, after) = split_while(self.rest, is_hangul);
        let follows_symbol = matches!(
            self.tokens.last(),
            Some(
                Token::Name(_) | Token::Number(_) | Token::Quoted(_) | Token::Mark(')' | ']' | '|')
            )
        );
        let is_bare = follows_symbol || phrases::longest(self.rest).is_none();
        let is_particle = is_bare && phrases::particle(word).is_some();
        let known = phrases::longest(self.rest)
            .filter(|(_, rest)| !is_particle || rest.len() < after.len());
        if let Some((cue, rest)) = known {
            self.push(Token::Cue(cue), rest);
        } else if !is_particle {
            // The 이 of 높이 is no particle.
            let is_ending = |&at: &usize| phrases::particle(&word[at..]).is_some();
            let starts = word.char_indices().skip(1).map(|(at, _)| at);
            let is_kept = |&at: &usize| at == '높'.len_utf8() && word[at..].starts_with('이');
            let stem = starts.filter(|at| !is_kept(at)).find(is_ending).unwrap_or(word.len());
            self.push(Token::Word(word[..stem].into()), &self.rest[stem..]);
        }
        let (mut ending, rest) = split_while(self.rest, is_hangul);
        while let Some((cue, more)) = phrases::particle(ending) {
            self.tokens.push(Token::Cue(cue));
            ending = more;
        }
        self.rest = if rest.len() < after.len() { rest } else { after };
    }
}

/// Skips a subscript or a superscript.
fn after_script(mark: char, text: &str) -> &str {
    let Some(script) = text.strip_prefix(mark) else { return text };
    let braced = script.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    braced.map_or(script.strip_prefix(|_| true).unwrap_or(""), |(_, rest)| rest)
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}
