//! A layout that is not finished yet. Each new line gets the names that the prose most likely gives.

use super::part::{Mention, NO_NAME, Part};
use super::{Cell, Kind, Layout, Value};
use crate::page::statement::phrases::Cue;
use crate::page::statement::tokens::{Symbol, Token};
use engine::spec::syntax::Expr;

// The costs.
const UNUSED_NAME: usize = 2;
const UNNAMED: usize = 1;

#[derive(Clone)]
pub struct Candidate {
    pub layout: Layout,
    /// It is 0 if the layout does what the statement says.
    pub cost: usize,
}

/// What ends a line, after its single values.
#[derive(Clone)]
pub enum Tail {
    Nothing,
    List(Option<Expr>),
    /// A list whose count only the samples show.
    Guessed(Expr),
    /// One word, of this length if that is known.
    Word(Option<Expr>),
    Sentence,
}

/// The names that may stand in a line like these lines of the samples.
pub fn free_names<'a>(layout: &Layout, part: &'a Part, lines: &[&[&str]]) -> Vec<&'a Mention> {
    // A name is free if it is new, or if the rows that had it have ended.
    let is_free = |Mention { symbol, unlikelihood, .. }: &&Mention| match layout
        .spelled(&symbol.spelling())
    {
        Some(old) if layout.is_many(&layout.values[old]) => *unlikelihood == 0,
        // `d_i` is not the single value `d`.
        _ if symbol.is_indexed() => *unlikelihood < NO_NAME,
        Some(_) => false,
        None => {
            *unlikelihood == 0
                || *unlikelihood < NO_NAME
                    && layout.resolve(&Expr::name(&symbol.spelling())).is_none()
        }
    };
    // In "B is black, and W is white", these are the characters of the line.
    let is_character = |Mention { symbol: Symbol { base, subscripts }, nouns, .. }: &&Mention| {
        let is_bare_capital = subscripts.is_empty() && !base.starts_with(char::is_lowercase);
        is_bare_capital
            && nouns.last() != Some(&Token::Cue(Cue::Text))
            && lines.concat().iter().any(|word| word.contains(base))
    };
    part.mentions.iter().filter(is_free).filter(|mention| !is_character(mention)).collect()
}

impl Candidate {
    pub fn plus(&self, cost: usize) -> Self {
        Self { layout: self.layout.clone(), cost: self.cost + cost }
    }

    /// Gives the likeliest names to the values of a line, in the order of the statement.
    /// `words` is such a line from a sample.
    pub fn declare(
        &mut self,
        part: &Part,
        mentions: &[&Mention],
        singles: usize,
        tail: Tail,
        words: &[&str],
    ) -> Vec<Cell> {
        let width = singles + usize::from(!matches!(tail, Tail::Nothing));
        let named = self.names(mentions, width, singles, is_text(words[0]));
        let is_counted = part.counts.contains(&Expr::integer(singles));
        if singles > 1
            && mentions.is_empty()
            && !is_counted
            && !part.opening.iter().any(Token::joins)
        {
            self.layout.guess(format!("a line has {singles} values"));
        }
        let mut cells = Vec::new();
        for (position, (mention, nouns)) in named.into_iter().zip(nouns(part, width)).enumerate() {
            let mut value = Value { nouns, sentences: part.sentences.clone(), ..Value::default() };
            if let Some(Mention { symbol, nouns, span, .. }) = mention {
                value.symbol = Some(symbol.clone());
                value.nouns = if nouns.is_empty() { value.nouns } else { nouns.clone() };
                let first = span.as_ref().and_then(|(first, _)| first.parse::<i8>().ok());
                value.index_shift = first.map_or(0, |first| i128::from(first) - 1);
            }
            match &tail {
                _ if position < singles => {}
                Tail::List(count) => value.lists.push(count.clone()),
                Tail::Guessed(count) => value.lists.push(Some(count.clone())),
                Tail::Word(length) => value.kind = Kind::Text(length.clone()),
                Tail::Sentence => value.kind = Kind::Sentence,
                Tail::Nothing => {}
            }
            let is_text = value.is_text() || words.get(position).is_some_and(|word| is_text(word));
            let fallback = if is_text { "s word name" } else { self.fallback(&value, part, width) };
            cells.push(Cell::Value(self.layout.declare(value, fallback)));
        }
        if let (Tail::Guessed(count), Some(list)) = (tail, self.layout.values.last()) {
            self.layout.guess(format!("`{}` has {count} items", list.name));
        }
        cells
    }

    fn names<'a>(
        &mut self,
        mentions: &[&'a Mention],
        width: usize,
        singles: usize,
        starts_with_text: bool,
    ) -> Vec<Option<&'a Mention>> {
        let mut places: Vec<usize> = (0..mentions.len()).collect();
        places.sort_by_key(|&place| mentions[place].unlikelihood);
        let left_out = places.split_off(width.min(places.len()));
        places.sort();
        let unused = left_out.iter().filter(|&&place| mentions[place].unlikelihood == 0).count();
        self.cost += UNUSED_NAME * unused.min(2) + UNNAMED * (width - places.len()).min(6);

        let mut named: Vec<_> = places.iter().map(|&place| Some(mentions[place])).collect();
        if named.len() + 1 == width && starts_with_text {
            // As in "a sign and a number x".
            named.insert(0, None);
        } else if (1..singles).contains(&named.len()) {
            self.layout.doubts.push("a line has more values than names".into());
        }
        named.resize(width, None);
        named
    }

    /// The usual names for a number that the statement does not name.
    fn fallback(&self, value: &Value, part: &Part, width: usize) -> &'static str {
        let is_single = value.lists.is_empty() && !part.is_many && part.lines.is_none();
        let is_first = self.layout.values.is_empty();
        if is_single && is_first && value.nouns.contains(&Token::Cue(Cue::Tests)) {
            "t"
        } else if is_single && (width == 1 || self.layout.rows.is_empty()) {
            "n m k"
        } else {
            "a b c d e f g"
        }
    }
}

pub fn is_text(word: &str) -> bool {
    word.parse::<f64>().is_err()
}

/// The words that describe each value of a line. In "the red, green and blue cost", all share them.
fn nouns(part: &Part, width: usize) -> Vec<Vec<Token>> {
    let of = |words: &[Token]| words.iter().filter(|word| word.is_noun()).cloned().collect();
    // "Two towns and a distance" describes three values.
    let times = |words: &[Token]| {
        if width == 3 && words.contains(&Token::Cue(Cue::Numeral(2))) { 2 } else { 1 }
    };
    let each: Vec<Vec<Token>> =
        part.opening.split(Token::joins).flat_map(|words| vec![of(words); times(words)]).collect();
    let is_apart = each.len() == width && each.iter().rev().skip(1).all(|own| own.len() > 1);
    if is_apart { each } else { vec![of(&part.opening); width] }
}
