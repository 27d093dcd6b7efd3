//! An input as a tree of its choices, which the shrinker edits and the maker replays.

use super::part::{Kind, Part};

#[derive(Clone, PartialEq)]
pub struct Node {
    /// A value, or the side of a `|`.
    pub choice: i128,
    /// The parts of a sequence, the items of a repetition, or the one side that was chosen.
    pub children: Vec<Node>,
}

impl Node {
    pub const fn value(choice: i128) -> Self {
        Self { choice, children: Vec::new() }
    }

    /// Reads the choices that were recorded for this part.
    pub fn from_tape(part: &Part, tape: &mut impl Iterator<Item = i128>) -> Self {
        let part = part.bare();
        let has_choice = part.scalar().is_some() || matches!(part.kind, Kind::Either(_));
        let choice = if has_choice { tape.next().unwrap_or(0) } else { 0 };
        let (mut node, count) = match &part.kind {
            Kind::Repetition(_) => (Self::value(0), choice as usize),
            Kind::Either(_) => (Self::value(choice), 1),
            _ => (Self::value(choice), part.children().len()),
        };
        let child = |index| Self::from_tape(node.part_of_child(part, index), tape);
        node.children = (0..count).map(child).collect();
        node
    }

    /// `part` is this node's own, and it must be bare.
    pub fn part_of_child<'a>(&self, part: &'a Part, index: usize) -> &'a Part {
        match &part.kind {
            Kind::Either(sides) => sides[self.choice as usize].bare(),
            Kind::Repetition(repetition) => repetition.body.bare(),
            _ => part.children()[index].bare(),
        }
    }

    /// For a child that is missing, replaying takes the simplest choices.
    pub fn child(&self, index: usize) -> &Node {
        static SIMPLEST: Node = Node::value(0);
        self.children.get(index).unwrap_or(&SIMPLEST)
    }
}
