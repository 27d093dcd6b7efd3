//! The edits that shrinking tries on an input's tree.

use std::ops::Range;

use crate::spec::choices::Node;
use crate::spec::expr::Slot;
use crate::spec::part::{Format, Kind, Part, Scalar, Spec};

/// A place in a tree.
#[derive(Clone)]
pub struct Spot<'a> {
    part: &'a Part,
    pub path: Vec<usize>,
}

/// The places of such parts, in the order of the input.
pub fn spots<'a>(part: &'a Part, node: &Node, is_wanted: fn(&Part) -> bool) -> Vec<Spot<'a>> {
    let mut all = Vec::from_iter(is_wanted(part).then(|| Spot { part, path: Vec::new() }));
    for (index, child) in node.children.iter().enumerate() {
        for mut spot in spots(node.part_of_child(part, index), child, is_wanted) {
            spot.path.insert(0, index);
            all.push(spot);
        }
    }
    all
}

/// Calls `edit` on a node, and then on all that is left inside it.
fn edit_all(part: &Part, node: &mut Node, edit: &mut impl FnMut(&Part, &mut Node)) {
    edit(part, node);
    for index in 0..node.children.len() {
        edit_all(node.part_of_child(part, index), &mut node.children[index], edit);
    }
}

fn edit_numbers(part: &Part, node: &mut Node, mut edit: impl FnMut(&Scalar, &mut i128)) {
    edit_all(part, node, &mut |part, node| {
        if let Kind::Scalar(scalar) = &part.kind {
            edit(scalar, &mut node.choice);
        }
    });
}

fn node_at<'t>(tree: &'t mut Node, path: &[usize]) -> Option<&'t mut Node> {
    path.iter().try_fold(tree, |node, &index| node.children.get_mut(index))
}

impl Spot<'_> {
    pub fn node<'t>(&self, tree: &'t Node) -> Option<&'t Node> {
        self.path.iter().try_fold(tree, |node, &index| node.children.get(index))
    }

    pub fn is_size(&self, spec: &Spec) -> bool {
        self.part.scalar().is_some_and(|scalar| spec.facts(scalar.slot).is_size)
    }

    /// The part and the node of the item in which a slot has its value.
    fn scope_of<'s, 't>(
        &self,
        slot: Slot,
        spec: &'s Spec,
        tree: &'t mut Node,
    ) -> Option<(&'s Part, &'t mut Node)> {
        let (mut part, mut node, mut path) = (&spec.root, tree, self.path.iter());
        let mut levels = spec.facts(slot).path.len();
        while levels > 0 {
            let &index = path.next().filter(|&&index| index < node.children.len())?;
            levels -= usize::from(matches!(part.kind, Kind::Repetition(_)));
            part = node.part_of_child(part, index);
            node = &mut node.children[index];
        }
        Some((part, node))
    }
}

/// Zero also gives a `|` its first side, in its simplest form.
pub fn with_value(tree: &Node, spots: &[&Spot], value: i128) -> Node {
    let mut tree = tree.clone();
    for spot in spots {
        if let Some(node) = node_at(&mut tree, &spot.path) {
            *node = Node::value(value);
        }
    }
    tree
}

/// Every value is replaced by its rank, counted from zero outwards, which keeps order and ties.
pub fn with_ranks(spec: &Spec, tree: &Node) -> Node {
    let is_value =
        |scalar: &Scalar| scalar.format != Format::Character && !spec.facts(scalar.slot).is_size;
    let (mut tree, mut all) = (tree.clone(), vec![0]);
    edit_numbers(&spec.root, &mut tree, |scalar, value| {
        if is_value(scalar) {
            all.push(*value);
        }
    });
    all.sort_unstable();
    all.dedup();
    let rank = |value: i128| all.partition_point(|&other| other < value) as i128;
    edit_numbers(&spec.root, &mut tree, |scalar, value| {
        if is_value(scalar) {
            *value = rank(*value) - rank(0);
        }
    });
    tree
}

/// Takes some items out of the repetition at a spot.
pub struct Removal<'a> {
    pub spot: &'a Spot<'a>,
    pub items: Range<usize>,
}

/// What else changes with a removal.
#[derive(Clone, Copy)]
enum Repair {
    /// The same items go from every repetition with this count, as a column does from every row.
    Everywhere,
    /// The others lose their last items.
    OnlyHere,
    /// As `Everywhere`, and positions after the gap move down.
    MovePositions,
    /// The vertex `gone` becomes `kept`, those above it move down, and the size that bounds them too.
    Merge { size: Slot, gone: i128, kept: i128 },
}

impl Removal<'_> {
    /// The ways to do it that keep the counts right.
    pub fn candidates<'t>(
        &'t self,
        spec: &'t Spec,
        tree: &'t Node,
    ) -> impl Iterator<Item = Node> + 't {
        let Kind::Repetition(repetition) = &self.spot.part.kind else {
            unreachable!("the spot is a repetition's")
        };
        let mut counts: Vec<Option<Slot>> = match repetition.length.exact() {
            Some(length) => length.slots().into_iter().map(Some).collect(),
            None => vec![None],
        };
        counts.retain(|count| count.is_none_or(|slot| spec.facts(slot).is_size));
        let mut repairs = vec![Repair::Everywhere, Repair::MovePositions, Repair::OnlyHere];
        repairs.extend(self.merges(spec, &repetition.body, tree));
        let ways = counts
            .into_iter()
            .flat_map(move |count| repairs.clone().into_iter().map(move |repair| (count, repair)));
        ways.filter_map(|(count, repair)| self.apply(spec, tree, count, repair))
    }

    /// One edge of a tree, or one item of a permutation, can go only together with a vertex.
    fn merges(&self, spec: &Spec, body: &Part, tree: &Node) -> Vec<Repair> {
        let item = self.spot.node(tree).and_then(|node| node.children.get(self.items.start));
        let (Some(item), 1) = (item, self.items.len()) else { return Vec::new() };
        let mut ends = Vec::new();
        edit_numbers(body.bare(), &mut item.clone(), |scalar, value| {
            ends.extend(spec.facts(scalar.slot).bounded_by.map(|size| (size, *value)));
        });
        match ends[..] {
            [(size, gone)] => vec![Repair::Merge { size, gone, kept: gone }],
            [(size, a), (_, b)] => vec![Repair::Merge { size, gone: a.max(b), kept: a.min(b) }],
            _ => Vec::new(),
        }
    }

    fn apply(&self, spec: &Spec, tree: &Node, count: Option<Slot>, repair: Repair) -> Option<Node> {
        let (mut tree, removed) = (tree.clone(), self.items.len() as i128);
        let remove = |node: &mut Node| {
            let length = node.children.len();
            node.children.drain(self.items.start.min(length)..self.items.end.min(length));
        };
        if count.is_none() || matches!(repair, Repair::OnlyHere) {
            remove(node_at(&mut tree, &self.spot.path)?);
        }
        if let Some(count) = count {
            let (part, scope) = self.spot.scope_of(count, spec, &mut tree)?;
            edit_all(part, scope, &mut |part, node| match (&part.kind, repair) {
                (Kind::Repetition(_), Repair::OnlyHere) => {}
                (Kind::Repetition(other), _) if other.length.slots_read().contains(&count) => {
                    remove(node);
                }
                (Kind::Scalar(scalar), _) if scalar.slot == count => node.choice -= removed,
                (Kind::Scalar(scalar), Repair::MovePositions)
                    if spec.facts(scalar.slot).bounded_by == Some(count) =>
                {
                    let after_gap = node.choice.saturating_sub(self.items.start as i128);
                    node.choice -= after_gap.clamp(0, removed);
                }
                _ => {}
            });
        }
        if let Repair::Merge { size, gone, kept } = repair {
            let (part, scope) = self.spot.scope_of(size, spec, &mut tree)?;
            edit_numbers(part, scope, |scalar, value| {
                if spec.facts(scalar.slot).bounded_by == Some(size) {
                    *value = if *value == gone { kept } else { *value - i128::from(*value > gone) };
                } else if scalar.slot == size && count != Some(size) {
                    *value -= 1;
                }
            });
        }
        Some(tree)
    }
}
