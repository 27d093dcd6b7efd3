//! A lowered spec: a tree of parts. Lines, lists, groups and texts are all sequences or repetitions,
//! and differ only in their layout. Checking, making and shrinking each walk this one tree.

use std::ops::Range;

use super::expr::{Expr, Query, Slot};
pub use super::syntax::Span;
use crate::basics::input_style::InputStyle;

pub struct Spec {
    pub source: String,
    pub(super) root: Part,
    pub(super) slots: Vec<SlotFacts>,

    pub(super) style: InputStyle,
    pub(super) first_hole: Option<Span>,
}

#[derive(Clone)]
pub struct Part {
    pub kind: Kind,
    /// The rule to quote when an input does not fit this part.
    pub rule: Span,
    /// Parts are numbered in the order of the input. These are its number and its descendants'.
    pub numbers: Range<usize>,
}

#[derive(Clone)]
pub enum Kind {
    Scalar(Scalar),
    Literal(String),
    Either(Vec<Part>),
    Sequence(Vec<Part>, Layout),
    Repetition(Box<Repetition>),
    /// One word of a line, or one JSON number or string.
    Word {
        inner: Box<Part>,
        is_quoted: bool,
    },
    /// A named part that is neither a number nor a `text`. Its value is its spelling.
    Spelled(Slot, Box<Part>),
    Where(Expr),
}

/// A number, a character or a length.
#[derive(Clone)]
pub struct Scalar {
    pub slot: Slot,
    /// It may take a value from any of these.
    pub ranges: Vec<Bounds>,
    pub format: Format,
}

#[derive(Clone)]
pub struct Bounds {
    pub low: Expr,
    /// Included. `None` where there is just the one value.
    pub high: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Number {
        places: u32,
        width: usize,
    },
    Character,
    /// A `let` value or a length, which the input does not show.
    Hidden,
}

#[derive(Clone, PartialEq)]
pub enum Layout {
    /// Whole lines, one after another.
    Block,
    /// Words, and then a line end.
    Line,
    Words,
    Array,
    /// The pieces of one word, with this text between them.
    Joined(String),
}

#[derive(Clone)]
pub struct Repetition {
    pub length: Scalar,
    pub body: Part,
    pub layout: Layout,
    /// A block of lines with no count ends at a line that fits this.
    pub until: Option<Part>,
    /// The slots inside it whose values are kept.
    pub kept: Vec<Slot>,
    /// Its items choose sizes of their own, as tests do.
    pub has_sizes: bool,
}

/// What is known of a slot before any input is.
#[derive(Clone, Default)]
pub struct SlotFacts {
    pub name: Option<String>,
    /// The length slots of the repetitions around it, outermost first.
    pub path: Vec<Slot>,
    pub content: Content,
    /// The ranges of every scalar that fills it.
    pub ranges: Vec<Bounds>,
    /// The number of the first part that fills it.
    pub part: usize,
    /// An item of its repetition may lack it, because it is on one side of a `|` or an `or`.
    pub is_optional: bool,
    /// All its values are kept, for a query.
    pub is_kept: bool,
    /// It stands in a length.
    pub is_count: bool,
    /// It stands in a range or a condition.
    pub is_limit: bool,
    /// It decides how large the input is: it counts something, or bounds repeated values.
    pub is_size: bool,
    /// It counts items that have sizes of their own.
    pub counts_tests: bool,
    /// The size that bounds it, as `n` bounds a vertex or a position.
    pub bounded_by: Option<Slot>,
    /// The two positions before it in its item, as the ends of an edge stand before its weight.
    pub weighs: Option<[Slot; 2]>,
    /// A condition says that this is a multiple of it.
    pub divides: Option<Expr>,
    /// For a length slot: what conditions ask about its repetition.
    pub goals: Vec<Query>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Number {
        places: u32,
    },
    /// The characters of a `text`. The last slot of its path is the text's length.
    Characters,
    Spelling,
}

impl Default for Content {
    fn default() -> Self {
        Self::Number { places: 0 }
    }
}

impl Spec {
    pub(super) fn facts(&self, slot: Slot) -> &SlotFacts {
        &self.slots[slot.0]
    }

    /// Some of the source, on one line.
    pub(super) fn quote(&self, span: Span) -> String {
        let lines = self.source.get(span.start..span.end).unwrap_or_default().lines();
        lines.map(str::trim).collect::<Vec<_>>().join(" ")
    }
}

impl Part {
    pub fn new(kind: Kind, rule: Span) -> Self {
        Self { kind, rule, numbers: 0..0 }
    }

    pub fn children(&self) -> &[Part] {
        match &self.kind {
            Kind::Either(parts) | Kind::Sequence(parts, _) => parts,
            Kind::Repetition(repetition) => std::slice::from_ref(&repetition.body),
            Kind::Word { inner, .. } | Kind::Spelled(_, inner) => std::slice::from_ref(inner),
            Kind::Scalar(_) | Kind::Literal(_) | Kind::Where(_) => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Part] {
        match &mut self.kind {
            Kind::Either(parts) | Kind::Sequence(parts, _) => parts,
            Kind::Repetition(repetition) => std::slice::from_mut(&mut repetition.body),
            Kind::Word { inner, .. } | Kind::Spelled(_, inner) => std::slice::from_mut(inner),
            Kind::Scalar(_) | Kind::Literal(_) | Kind::Where(_) => &mut [],
        }
    }

    /// Without the word and the name around it, which make no choice.
    pub fn bare(&self) -> &Part {
        match &self.kind {
            Kind::Word { inner, .. } | Kind::Spelled(_, inner) => inner.bare(),
            _ => self,
        }
    }

    /// The scalar that this part chooses itself: its value, or its length.
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.kind {
            Kind::Scalar(scalar) => Some(scalar),
            Kind::Repetition(repetition) => Some(&repetition.length),
            _ => None,
        }
    }

    /// It has a place in the input, as a condition or a `let` value has not.
    pub fn is_shown(&self) -> bool {
        !matches!(self.kind, Kind::Where(_) | Kind::Scalar(Scalar { format: Format::Hidden, .. }))
    }

    /// Whether this or any part inside it is such a part.
    pub fn has(&self, is_such: &impl Fn(&Part) -> bool) -> bool {
        is_such(self) || self.children().iter().any(|child| child.has(is_such))
    }
}

impl Scalar {
    /// The one value that it must have, if it has no choice.
    pub fn exact(&self) -> Option<&Expr> {
        match &self.ranges[..] {
            [Bounds { low, high: None }] => Some(low),
            _ => None,
        }
    }

    /// The slots that its ranges read.
    pub fn slots_read(&self) -> Vec<Slot> {
        self.ranges.iter().flat_map(Bounds::ends).flat_map(Expr::slots).collect()
    }
}

impl Bounds {
    pub fn ends(&self) -> impl Iterator<Item = &Expr> {
        [&self.low].into_iter().chain(&self.high)
    }
}

impl SlotFacts {
    pub fn is_text(&self) -> bool {
        !matches!(self.content, Content::Number { .. })
    }

    /// How many levels of lists its values form.
    pub fn depth(&self) -> usize {
        self.path.len() + usize::from(self.content == Content::Spelling)
    }
}
