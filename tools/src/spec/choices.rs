//! An input as a tree of its choices, which the shrinker edits and the maker replays.

use super::part::{Kind, Part};

#[derive(Clone, PartialEq)]
pub enum Node {
    /// No choice. Where the part needs one, replaying takes the simplest.
    Nothing,
    Value(i128),
    Side(usize, Box<Node>),
    /// The parts of a sequence, or the items of a repetition.
    Items(Vec<Node>),
}

impl Node {
    /// Reads the choices that a `Writer` recorded for this part.
    pub fn from_tape(part: &Part, tape: &mut impl Iterator<Item = i128>) -> Self {
        match &part.kind {
            Kind::Literal(_) | Kind::Where(_) => Self::Nothing,
            Kind::Word { inner, .. } | Kind::Spelled(_, inner) => Self::from_tape(inner, tape),
            Kind::Scalar(_) => tape.next().map_or(Self::Nothing, Self::Value),
            Kind::Sequence(parts, _) => {
                Self::Items(parts.iter().map(|part| Self::from_tape(part, tape)).collect())
            }
            Kind::Either(sides) => {
                let side = tape.next().unwrap_or(0) as usize;
                Self::Side(side, Box::new(Self::from_tape(&sides[side], tape)))
            }
            Kind::Repetition(repetition) => {
                let length = tape.next().unwrap_or(0);
                Self::Items((0..length).map(|_| Self::from_tape(&repetition.body, tape)).collect())
            }
        }
    }

    pub fn children(&self) -> &[Node] {
        if let Self::Side(_, inner) = self { std::slice::from_ref(inner) } else { self.items() }
    }

    pub fn children_mut(&mut self) -> &mut [Node] {
        match self {
            Self::Side(_, inner) => std::slice::from_mut(inner),
            Self::Items(items) => items,
            Self::Nothing | Self::Value(_) => &mut [],
        }
    }

    pub fn items(&self) -> &[Node] {
        if let Self::Items(items) = self { items } else { &[] }
    }

    pub fn item(&self, index: usize) -> &Node {
        self.items().get(index).unwrap_or(&Self::Nothing)
    }

    /// The value or the length that was chosen, or else zero.
    pub fn number(&self) -> i128 {
        if let Self::Value(value) = self { *value } else { self.items().len() as i128 }
    }
}
