//! The layout of an input: which values stand where, and what the statement calls them.

pub mod arguments;
pub mod block;
mod candidate;
mod lines;
mod part;
pub mod prose;
mod search;
pub mod trace;

use super::formula::{self, call, item};
use super::tokens::{Symbol, Token};
use engine::spec::syntax::{self, Expr, ExprKind, Function};

#[derive(Clone, Default)]
pub struct Layout {
    /// In the order of the input.
    pub values: Vec<Value>,
    pub rows: Vec<Row>,
    /// The rows from here on are one test of many.
    pub tests: Option<(usize, Rounds)>,
    /// An empty line stands before this row. After the last row, it ends each test.
    pub blank_before: Option<usize>,
    /// Why the layout may be wrong.
    pub doubts: Vec<String>,
    /// What is assumed, in words.
    pub guesses: Vec<String>,
}

/// A line of the input, or a few lines that repeat together.
#[derive(Clone)]
pub struct Row {
    pub rounds: Option<Rounds>,
    /// Each line has one form, or several if it is a query.
    pub lines: Vec<Vec<Form>>,
}

pub type Form = Vec<Cell>;

#[derive(Clone, PartialEq)]
pub enum Cell {
    /// Its place in `Layout::values`.
    Value(usize),
    Fixed(String),
}

#[derive(Clone)]
pub enum Rounds {
    Count(Expr),
    /// Up to the closing line, or else to the end of the input.
    Until {
        closing: Option<String>,
        most: Option<Expr>,
    },
}

#[derive(Clone, Default)]
pub struct Value {
    /// Its name in the spec.
    pub name: String,
    /// Its name in the statement, if it has one.
    pub symbol: Option<Symbol>,
    /// The words that describe it.
    pub nouns: Vec<Token>,
    /// The sentences that describe its line.
    pub sentences: std::ops::Range<usize>,
    /// Its place in `Layout::rows`.
    pub row: usize,
    /// The lengths of the lists around it in its line, the outermost first, where they are known.
    pub lists: Vec<Option<Expr>>,
    /// It is a part of each item in this earlier list, as `b` is in `edges: [(a, b); m]`.
    pub member_of: Option<usize>,
    /// The statement counts its items from this number plus one.
    pub index_shift: i128,
    /// The statement uses it as the number of a thing, as in "vertex a".
    pub is_label: bool,
    pub kind: Kind,
    /// What the samples hold for it.
    pub words: Vec<String>,
    /// For each of its lists and then its text, whether an argument in the samples has an empty one.
    pub is_ever_empty: Vec<bool>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Kind {
    #[default]
    Integer,
    /// With this many places.
    Decimal(u32),
    /// With its length, if the layout shows it.
    Text(Option<Expr>),
    /// A text that takes the rest of its line.
    Sentence,
    Bool,
    /// The later values that are its members say what it holds.
    Group,
    /// A `let`: a length that several lists share.
    Hidden,
}

impl Rounds {
    pub fn until(closing: Option<String>) -> Self {
        Self::Until { closing, most: None }
    }

    pub fn count(&self) -> Option<&Expr> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }

    /// None, if no line closes the rounds.
    pub fn closing_words(&self) -> Vec<&str> {
        match self {
            Self::Until { closing: Some(line), .. } => line.split(' ').collect(),
            _ => Vec::new(),
        }
    }
}

impl Row {
    /// It is a query of several forms.
    pub fn has_forms(&self) -> bool {
        self.lines.iter().any(|forms| forms.len() > 1)
    }
}

impl Kind {
    pub fn of(words: &[String]) -> Self {
        let is_integer = |word: &str| word.parse::<i128>().is_ok_and(|n| n.to_string() == word);
        let places = |word: &String| match word.split_once('.') {
            Some((whole, places)) if places.len() < 20 && places.parse::<u128>().is_ok() => {
                (whole == "-0" || is_integer(whole)).then_some(places.len() as u32)
            }
            _ => is_integer(word).then_some(0),
        };
        match words.iter().try_fold(0, |most, word| Some(places(word)?.max(most))) {
            Some(0) => Self::Integer,
            Some(places) => Self::Decimal(places),
            None => Self::Text(None),
        }
    }
}

impl Value {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text(_) | Kind::Sentence)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Decimal(_) | Kind::Hidden)
    }

    /// The characters of a text, or else the numbers, as often as the samples have them.
    pub fn symbols(&self) -> Vec<Expr> {
        match self.is_text() {
            true => {
                self.words.concat().chars().map(|c| ExprKind::Quoted(c.into()).into()).collect()
            }
            false => {
                self.words.iter().flat_map(|word| word.parse()).map(formula::constant).collect()
            }
        }
    }

    /// Its samples have enough digits to show that these are only 0 and 1.
    pub fn looks_binary(&self) -> bool {
        const ENOUGH: usize = 12;
        let all = self.words.concat();
        self.is_text() && all.len() >= ENOUGH && all.chars().all(|c| c == '0' || c == '1')
    }

    pub fn itself(&self) -> Expr {
        Expr::name(&self.name)
    }

    pub fn is_spelled(&self, spelling: &str) -> bool {
        self.symbol.as_ref().is_some_and(|own| own.spelling() == spelling)
    }

    /// `len(a)`, `len(a[index])` and so on.
    pub fn own_length(&self, depth: usize) -> Expr {
        let inner = (0..depth).fold(self.itself(), |list, _| item(list, ExprKind::Index.into()));
        call(Function::Len, [inner])
    }

    /// The length of the list or text that stands inside this many of its lists.
    pub fn length(&self, depth: usize) -> Option<Expr> {
        match (self.lists.get(depth), &self.kind) {
            (Some(Some(known)), _) => Some(known.clone()),
            (None, _) if depth > self.lists.len() || !self.is_text() => None,
            (None, Kind::Text(Some(known))) => Some(known.clone()),
            _ => Some(self.own_length(depth)),
        }
    }

    /// What a number in the statement limits: the value, or the length of a text.
    pub fn measure(&self) -> Expr {
        self.length(self.lists.len()).unwrap_or(self.itself())
    }
}

impl Layout {
    /// Adds a value to the row that comes next, under a name that is still free.
    pub fn declare(&mut self, mut value: Value, fallback: &str) -> usize {
        let own = value.symbol.as_ref().map(|symbol| snake_case(&symbol.spelling()));
        let choices: Vec<&str> = own.as_deref().unwrap_or(fallback).split(' ').collect();
        let numbered = (2..).map(|number| format!("{}_{number}", choices[0]));
        let mut names = choices.iter().map(|&name| name.to_owned()).chain(numbered);
        let is_free = |name: &String| !syntax::is_reserved(name) && self.named(name).is_none();
        value.name = names.find(is_free).unwrap_or_default();
        value.row = self.rows.len();
        self.values.push(value);
        self.values.len() - 1
    }

    /// Notes what only the samples say.
    pub fn guess(&mut self, assumed: String) {
        self.guesses.push(format!("{assumed}, as in the samples"));
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.values.iter().position(|value| value.name == name)
    }

    /// The latest value that the statement spells like this.
    fn spelled(&self, spelling: &str) -> Option<usize> {
        self.values.iter().rposition(|value| value.is_spelled(spelling))
    }

    /// The value that a sentence means by this name. A later line may use a name again.
    pub fn meant_by(&self, symbol: &Symbol, sentence: usize) -> Option<usize> {
        let is_many = |at: &usize| self.is_many(&self.values[*at]);
        let is_indexed =
            |at: &usize| self.values[*at].symbol.as_ref().is_some_and(Symbol::is_indexed);
        // A block has no sentences. There, `u_i` is of an edge, and `u` is of a later query.
        let is_before = |at: &usize| match &self.values[*at].sentences {
            own if own.is_empty() => symbol.subscripts.is_empty(),
            own => own.start <= sentence,
        };
        let spelled = |spelling: &str| {
            let mut all: Vec<usize> =
                (0..self.values.len()).filter(|&at| self.values[at].is_spelled(spelling)).collect();
            // With a single `d` and many `d_i`, the subscript tells which is meant.
            if all.iter().any(is_indexed) && !all.iter().all(is_many) {
                all.retain(|at| is_indexed(at) == symbol.is_indexed());
            }
            all.iter().copied().rfind(is_before).or(all.first().copied())
        };
        spelled(&symbol.spelling())
            .or(spelled(&symbol.base).filter(|at| is_many(at) || self.values[*at].is_text()))
            .or(self.named(&symbol.spelling().to_lowercase()))
    }

    /// The same expression with the spec's names, if it has only single values that are declared.
    pub fn resolve(&self, written: &Expr) -> Option<Expr> {
        let single = |spelling: &str| {
            let value =
                &self.values[self.spelled(spelling).or(self.named(&spelling.to_lowercase()))?];
            (value.is_number() && value.lists.is_empty() && !self.has_rounds(value))
                .then(|| value.itself())
        };
        let is_known = formula::names(written).iter().all(|name| single(name).is_some());
        is_known.then(|| formula::rewrite(written, &mut |part| single(&part.to_string())))
    }

    /// The value, if the expression is only its name.
    pub fn value(&self, expr: &Expr) -> Option<&Value> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        self.values.get(self.named(name)?)
    }

    pub fn values_in(&self, expr: &Expr) -> impl Iterator<Item = &Value> + use<'_> {
        formula::names(expr).into_iter().filter_map(|name| self.values.get(self.named(&name)?))
    }

    /// The place of the latest value that the expression names.
    pub fn last_in(&self, expr: &Expr) -> Option<usize> {
        formula::names(expr).iter().filter_map(|name| self.named(name)).max()
    }

    /// The list that it is a member of, or else itself.
    pub fn outermost<'a>(&'a self, value: &'a Value) -> &'a Value {
        value.member_of.map_or(value, |list| &self.values[list])
    }

    /// How many of it one test has, where the layout shows that.
    pub fn count_of(&self, value: &Value) -> Option<Expr> {
        let rounds = self.rows[value.row].rounds.as_ref().and_then(Rounds::count);
        rounds.or(value.lists.first().and_then(Option::as_ref)).cloned()
    }

    /// The two values that are likeliest to be the ends of an edge.
    pub fn edges(&self) -> Option<[&Value; 2]> {
        let is_end = |value: &Value| {
            self.is_many(value) && value.lists.is_empty() && value.kind == Kind::Integer
        };
        let is_pair = |pair: &&[Value]| pair.iter().all(is_end) && pair[0].row == pair[1].row;
        self.values.windows(2).find(is_pair).map(|pair| [&pair[0], &pair[1]])
    }

    /// The first row of a test. Without tests, the whole input is one.
    pub fn start_of_test(&self) -> usize {
        self.tests.as_ref().map_or(0, |(start, _)| *start)
    }

    /// How often each row repeats, and then the tests.
    pub fn all_rounds(&self) -> impl Iterator<Item = &Rounds> {
        let of_rows = self.rows.iter().flat_map(|row| &row.rounds);
        of_rows.chain(self.tests.iter().map(|(_, rounds)| rounds))
    }

    /// Something repeats, and the input does not say how often.
    fn has_open_end(&self) -> bool {
        self.all_rounds().any(|rounds| matches!(rounds, Rounds::Until { .. }))
    }

    /// Its row repeats, apart from the tests.
    pub fn has_rounds(&self, value: &Value) -> bool {
        self.rows.get(value.row).is_some_and(|row| row.rounds.is_some())
    }

    /// One test has many of it.
    pub fn is_many(&self, value: &Value) -> bool {
        !value.lists.is_empty() || value.member_of.is_some() || self.has_rounds(value)
    }

    /// It has rows of numbers or of characters.
    pub fn is_grid(&self, value: &Value) -> bool {
        value.lists.len() + usize::from(self.has_rounds(value)) + usize::from(value.is_text()) > 1
    }

    /// It says how long a list or a text is, or how often something repeats.
    pub fn is_count(&self, counter: &Value) -> bool {
        let counts = self.all_rounds().filter_map(Rounds::count).cloned();
        let lengths =
            |value: &Value| (0..3).filter_map(|depth| value.length(depth)).collect::<Vec<_>>();
        let lengths = self.values.iter().flat_map(lengths);
        counter.is_number()
            && counter.lists.is_empty()
            && counts.chain(lengths).any(|count| formula::names(&count).contains(&counter.name))
    }
}

/// `myString` becomes `my_string`, and `N` becomes `n`.
fn snake_case(name: &str) -> String {
    let mut lower = String::new();
    for (previous, next) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if previous.is_lowercase() && next.is_uppercase() {
            lower.push('_');
        }
        lower.push(next.to_ascii_lowercase());
    }
    lower
}
