//! Expressions and conditions, with their names resolved. A condition's value is 1 or 0.

pub use super::syntax::Property;

/// Where a value is kept while an input is read or made. Every number, text, length and index has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub usize);

impl Slot {
    /// For a repetition's length slot: the slot of its `index`, which is always the next.
    pub fn index(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A decimal is scaled to a whole number: 1.25 is 125.
    Constant(i128),
    /// A `?`, which may be any number.
    Hole,
    /// The slot's latest value.
    Latest(Slot),
    Abs(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Query(Box<Query>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// A question about all the values of a name, once its repetition has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Item(View),
    Length(View),
    /// Folds the term over the rows of the views, with `Add`, `Min` or `Max`.
    Fold(Operator, Expr, Vec<View>),
    Count(View, Expr),
    CountWords(View, Vec<i128>),
    /// -1, 0 or 1, as the first text sorts before, with or after the second.
    Order(View, Spelling),
    Property(Property, Vec<View>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    Of(View),
    Fixed(Vec<i128>),
}

/// A slot's values, as nested lists. A text is one more level, of its characters.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub slot: Slot,
    /// How many of the repetitions around the slot are still running where it is used.
    pub level: usize,
    pub indices: Vec<Expr>,
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn all(conditions: Vec<Self>) -> Self {
        let both = |left, right| Self::binary(Operator::And, left, right);
        conditions.into_iter().reduce(both).unwrap_or(Self::Constant(1))
    }

    /// Calls `visit` on this and on every expression inside it, but not on the term of a fold.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Constant(_) | Self::Hole | Self::Latest(_) => {}
            Self::Abs(inner) => inner.each(visit),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.each(visit)),
            Self::Query(query) => {
                query
                    .views()
                    .iter()
                    .flat_map(|view| &view.indices)
                    .for_each(|index| index.each(visit));
                if let Query::Count(_, value) = &**query {
                    value.each(visit);
                }
            }
        }
    }

    /// The slots whose latest value it reads.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.each(&mut |expr| match expr {
            Self::Latest(slot) if !slots.contains(slot) => slots.push(*slot),
            _ => {}
        });
        slots
    }

    /// Whether `test` holds for each slot that it reads, also in the term of a fold. The second
    /// argument says that all the slot's values are read, and not just the latest.
    pub fn all_reads(&self, test: &mut dyn FnMut(Slot, bool) -> bool) -> bool {
        let mut holds = true;
        self.each(&mut |expr| match expr {
            Self::Latest(slot) => holds &= test(*slot, false),
            Self::Query(query) => {
                holds &= query.views().iter().all(|view| test(view.slot, true));
                if let Query::Fold(_, term, _) = &**query {
                    holds &= term.all_reads(test);
                }
            }
            _ => {}
        });
        holds
    }

    pub fn queries(&self) -> Vec<&Query> {
        let mut queries = Vec::new();
        self.each(&mut |expr| {
            if let Self::Query(query) = expr {
                queries.push(&**query);
            }
        });
        queries
    }
}

impl Property {
    pub fn is_of_graph(self) -> bool {
        matches!(self, Self::Simple | Self::Connected | Self::Tree | Self::Acyclic)
    }
}

impl Query {
    pub fn is_of_graph(&self) -> bool {
        matches!(self, Self::Property(property, _) if property.is_of_graph())
    }

    pub fn views(&self) -> Vec<&View> {
        match self {
            Self::Order(view, Spelling::Of(other)) => vec![view, other],
            Self::Fold(_, _, views) | Self::Property(_, views) => views.iter().collect(),
            Self::Item(view)
            | Self::Length(view)
            | Self::Count(view, _)
            | Self::CountWords(view, _)
            | Self::Order(view, _) => vec![view],
        }
    }
}

impl From<Query> for Expr {
    fn from(query: Query) -> Self {
        Self::Query(Box::new(query))
    }
}
