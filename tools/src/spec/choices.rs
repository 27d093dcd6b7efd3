//! An input as a tree of its choices, and the way back from an edited tree to text.

use super::interval::{Domain, Interval};
use super::part::{Kind, Part, Repetition, Scalar};
use super::write::Writer;

/// An edit must not make an input grow without bound.
const MOST_ADDED_ITEMS: usize = 1000;

#[derive(Clone, PartialEq)]
pub enum Node {
    /// A part that chooses nothing. As a wish, it asks for the simplest.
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
}

impl Writer<'_> {
    /// Writes the part as near to `wish` as its ranges and lengths allow. `None` if a rule breaks.
    pub fn write_like(&mut self, part: &Part, wish: &Node) -> Option<()> {
        let item = |index: usize| wish.items().get(index).unwrap_or(&Node::Nothing);
        match &part.kind {
            Kind::Literal(text) => self.literal(text),
            Kind::Where(condition) => self.values.evaluator().may_hold(condition).then_some(())?,
            Kind::Scalar(scalar) => {
                self.write_nearest(
                    scalar,
                    if let Node::Value(value) = wish { *value } else { 0 },
                    Interval::ANY,
                )?;
            }
            Kind::Word { inner, is_quoted } => {
                let opening = self.begin_word(*is_quoted);
                self.write_like(inner, wish)?;
                self.end_word(opening);
            }
            Kind::Spelled(slot, inner) => {
                let start = self.text.len();
                self.write_like(inner, wish)?;
                self.values.set_spelling(*slot, &self.text[start..], start);
            }
            Kind::Either(sides) => {
                let (side, inner) =
                    if let Node::Side(side, inner) = wish { (*side, &**inner) } else { (0, wish) };
                self.record(side as i128);
                self.write_like(&sides[side], inner)?;
            }
            Kind::Sequence(parts, layout) => {
                self.open(layout);
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 && part.is_shown() {
                        self.separate(layout);
                    }
                    self.write_like(part, item(index))?;
                }
                self.close(layout);
            }
            Kind::Repetition(repetition) => {
                let wished = wish.items().len();
                let limit = Interval::new(0, (wished + MOST_ADDED_ITEMS) as i128);
                let length = self.write_nearest(&repetition.length, wished as i128, limit)?;
                self.values.enter(repetition);
                self.open(&repetition.layout);
                self.write_items(repetition, (0..length as usize).map(item))?;
                self.close(&repetition.layout);
            }
        }
        Some(())
    }

    pub fn write_items<'n>(
        &mut self,
        repetition: &Repetition,
        items: impl Iterator<Item = &'n Node>,
    ) -> Option<()> {
        for (number, item) in (1..).zip(items) {
            self.values.latest[repetition.length.slot.index().0] = Interval::point(number);
            if number > 1 {
                self.separate(&repetition.layout);
            }
            self.write_like(&repetition.body, item)?;
        }
        Some(())
    }

    fn write_nearest(&mut self, scalar: &Scalar, wish: i128, limit: Interval) -> Option<i128> {
        let mut domain = Domain::default();
        self.values.evaluator().fill_domain(&scalar.ranges, &mut domain);
        domain.keep_within(limit);
        let value = domain.nearest(wish)?;
        self.scalar(scalar, value);
        Some(value)
    }
}
