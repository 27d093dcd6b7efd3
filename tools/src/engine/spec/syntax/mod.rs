//! A spec as it is written, with its holes and comments. Whoever makes or reads a spec uses this
//! tree. `Tree::parse` reads text, and `Display` prints text that parses to the same tree.

mod build;
mod inspect;
mod parse;
mod parse_expr;
mod print;
#[cfg(test)]
mod tests;
mod tokens;

pub use print::quoted;

/// The words that cannot name a value.
pub const KEYWORDS: [&str; 8] = ["let", "repeat", "where", "or", "blank", "index", "true", "false"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub statement: Node<Statement>,
    /// The text after the `#`.
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// The line has only its comment.
    Empty,
    /// One line of the input. With no fields, it is `blank`.
    Values(Vec<Field>),
    /// Another form of the line above.
    Or(Vec<Field>),
    Let(Vec<Field>),
    Repeat(Length, Vec<Line>),
    Where(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Option<Node<String>>,
    pub shape: Shape,
}

pub type Shape = Node<ShapeKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum ShapeKind {
    Number(Range),
    Quoted(String),
    Bool(bool),
    /// The characters are as in `"a-z"`, or `None` for a hole.
    Text(Node<Option<String>>, Length),
    List(Box<Field>, Length),
    /// Fields, and conditions on them.
    Group(Vec<Field>, Vec<Expr>),
    /// The same, as one word with this text between the fields.
    Join(String, Vec<Field>, Vec<Expr>),
    Either(Vec<Shape>),
}

/// The count of a `repeat`, a list or a text lies in any of these ranges.
pub type Length = Vec<Range>;

#[derive(Clone, Debug, PartialEq)]
pub enum Range {
    Exactly(Expr),
    /// `low..=high`
    Inclusive(Expr, Expr),
    /// `low..high`
    Exclusive(Expr, Expr),
}

pub type Expr = Node<ExprKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// `?`: a number that is yet to be filled in.
    Hole,
    Number(Number),
    Quoted(String),
    Index,
    Name(String),
    /// `list[position]`
    Item(Box<Expr>, Box<Expr>),
    Negative(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// One comparison, or a chain such as `1 <= l <= r`.
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Call(Function, Vec<Expr>),
}

/// A number with no sign. `1.25` has the value 125 and two places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: i128,
    pub places: u32,
    /// How many digits stand before the point, if it is written with a leading zero. Otherwise 0.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Abs,
    Len,
    Sum,
    Count,
    Property(Property),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Distinct,
    Ascending,
    Descending,
    Simple,
    Connected,
    Tree,
    Acyclic,
}

/// How tightly an operator binds, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

const OPERATORS: [(&str, Operator, Precedence); 8] = [
    ("||", Operator::Or, Precedence::Or),
    ("&&", Operator::And, Precedence::And),
    ("+", Operator::Add, Precedence::Sum),
    ("-", Operator::Subtract, Precedence::Sum),
    ("*", Operator::Multiply, Precedence::Product),
    ("/", Operator::Divide, Precedence::Product),
    ("%", Operator::Remainder, Precedence::Product),
    ("^", Operator::Power, Precedence::Power),
];

const COMPARISONS: [(&str, Comparison); 6] = [
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
];

pub const FUNCTIONS: [(&str, Function); 13] = [
    ("min", Function::Min),
    ("max", Function::Max),
    ("abs", Function::Abs),
    ("len", Function::Len),
    ("sum", Function::Sum),
    ("count", Function::Count),
    ("distinct", Function::Property(Property::Distinct)),
    ("ascending", Function::Property(Property::Ascending)),
    ("descending", Function::Property(Property::Descending)),
    ("simple", Function::Property(Property::Simple)),
    ("connected", Function::Property(Property::Connected)),
    ("tree", Function::Property(Property::Tree)),
    ("acyclic", Function::Property(Property::Acyclic)),
];

/// A piece of the tree, with its place in the source. The place does not count for `==`.
#[derive(Clone, Debug)]
pub struct Node<K> {
    pub kind: K,
    pub span: Span,
}

/// Some bytes of the source. It is empty in a tree that was not parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl<K: PartialEq> PartialEq for Node<K> {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl<K> From<K> for Node<K> {
    fn from(kind: K) -> Self {
        Self { kind, span: Span::default() }
    }
}

pub fn is_reserved(name: &str) -> bool {
    KEYWORDS.contains(&name)
        || matches!(name, "text" | "join")
        || FUNCTIONS.iter().any(|&(function, _)| function == name)
}

impl Span {
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl Range {
    pub fn low(&self) -> &Expr {
        let (Self::Exactly(low) | Self::Inclusive(low, _) | Self::Exclusive(low, _)) = self;
        low
    }

    pub fn high(&self) -> &Expr {
        let (Self::Exactly(high) | Self::Inclusive(_, high) | Self::Exclusive(_, high)) = self;
        high
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let span = left.span.to(right.span);
        Self { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), span }
    }
}
