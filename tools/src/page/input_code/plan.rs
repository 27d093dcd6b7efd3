//! What the reading code does, before it is written as Rust.

use engine::spec::syntax::Expr;

pub struct Plan {
    pub steps: Vec<Step>,
    pub values: Vec<Value>,
}

/// A place in `Plan::values`.
pub type Id = usize;

/// A variable of the code, or the items of one.
#[derive(Default)]
pub struct Value {
    pub name: String,
    pub in_spec: String,
    pub kind: Kind,
    /// The code uses it to count what it reads.
    pub is_count: bool,
    /// It is a text of unknown characters at the end of its line.
    pub may_have_spaces: bool,
    pub is_never_negative: bool,
    pub least: Option<i128>,
    pub largest: Option<i128>,
    /// The value that bounds it from above, if it is never negative.
    pub limit: Option<Id>,
}

/// A later kind can hold whatever an earlier one can, except that `Char` holds no number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    #[default]
    Usize,
    I64,
    I128,
    F64,
    Char,
    /// One of a few fixed words, as a `String`.
    Keyword,
    Bytes,
    Line,
}

pub enum Step {
    Let(Id, Read),
    /// Leaves the loop if these values are these words.
    BreakAt(Vec<(Id, String)>),
    /// With an id, the rounds' values are gathered in that list. Otherwise each gets an answer.
    Loop(Rounds, Vec<Step>, Option<Id>),
    /// Reads a word, and follows the steps that have it as a key.
    Match(Vec<(Vec<String>, Vec<Step>)>),
}

pub enum Read {
    One(Id),
    /// A word with this many letters. With none, there is no word to read.
    Letters(Counter, Id),
    List(Counter, Box<Read>),
    Tuple(Vec<Read>),
}

pub enum Rounds {
    Counted(Counter),
    ToEnd,
    ToBreak,
}

pub struct Counter {
    pub count: Expr,
    /// The count in Rust.
    pub code: String,
    /// The variable that runs from 1 to the count.
    pub index: Id,
}
