//! `distinct`, `ascending`, `tree` and the others, on values that are all known.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;
use std::slice;

use super::Evaluator;
use super::values::{Column, ListAt};
use crate::basics::random;
use crate::spec::expr::{Property, Slot, View};
use crate::spec::interval::Interval;

/// Why a property does not hold.
pub struct Witness {
    /// The first row that shows it, if one does.
    pub row: Option<usize>,
    pub cause: &'static str,
}

/// The numbers or the words of a view.
pub struct Rows<'a> {
    column: &'a Column,
    level: usize,
    numbers: Range<usize>,
}

impl<'a> Rows<'a> {
    pub fn get(&self, row: usize) -> &'a [i128] {
        if self.level == self.column.depth() {
            return slice::from_ref(&self.column.values[self.numbers.start + row]);
        }
        self.column.flat(self.list(row))
    }

    /// Where the row stands in the input.
    pub fn offset(&self, row: usize) -> Option<usize> {
        let first = self.column.inside(self.list(row), self.column.depth()).next()?;
        self.column.offsets.get(first).map(|&offset| offset as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a [i128]> {
        (0..self.numbers.len()).map(|row| self.get(row))
    }

    fn list(&self, row: usize) -> ListAt {
        ListAt { level: self.level, number: self.numbers.start + row }
    }
}

impl<'a> Evaluator<'a> {
    /// Whole words in a list of texts; otherwise single numbers or characters.
    pub fn rows(&self, view: &View) -> Option<Rows<'a>> {
        let (column, list) = (self.values.column(view.slot), self.list(view)?);
        let level = column.depth() - usize::from(self.values.spec.has_words(view));
        Some(Rows { column, level, numbers: column.inside(list, level) })
    }

    pub fn witness(&self, property: Property, views: &[View]) -> Option<Witness> {
        let Some(columns) = views.iter().map(|view| self.rows(view)).collect::<Option<Vec<_>>>()
        else {
            return Some(Witness { row: None, cause: "there is no such item" });
        };
        let count = columns.iter().map(|rows| rows.numbers.len()).min()?;
        let at = |cause, row: Option<usize>| row.map(|row| Witness { row: Some(row), cause });
        let steps = |is_wrong: fn(&[i128], &[i128]) -> bool| {
            (1..count).find(|&row| is_wrong(columns[0].get(row - 1), columns[0].get(row)))
        };
        let (from, to) = (self.flat(&views[0])?, self.flat(views.last()?)?);
        let edge = |row: usize| [from[row], to[row]];
        match property {
            Property::Distinct => {
                let values = |row| columns.iter().map(move |rows| rows.get(row));
                let hash = |row| values(row).fold(0, random::hash);
                at("comes twice", first_repeat(count, hash, |row| Vec::from_iter(values(row))))
            }
            Property::Ascending => at("is below the one before it", steps(|a, b| a > b)),
            Property::Descending => at("is above the one before it", steps(|a, b| a < b)),
            Property::Simple => {
                let ends = |row: usize| [from[row].min(to[row]), from[row].max(to[row])];
                let hash = |row| random::hash(0, &ends(row));
                at("is a loop", (0..count).find(|&row| from[row] == to[row]))
                    .or_else(|| at("comes twice", first_repeat(count, hash, ends)))
            }
            Property::Acyclic => has_cycle((0..count).map(edge).collect())
                .then_some(Witness { row: None, cause: "the edges form a cycle" }),
            Property::Connected | Property::Tree => {
                let vertices = self.vertices(views)?;
                let apart = Some(Witness { row: None, cause: "some vertices are not connected" });
                if vertices.size() > count as i128 + 1 {
                    return apart;
                }
                match join_all(vertices, (0..count).map(edge)) {
                    (_, Some(row)) if property == Property::Tree => at("closes a cycle", Some(row)),
                    (2.., _) => apart,
                    _ => None,
                }
            }
        }
    }

    /// Every value that either end of an edge can take.
    pub fn vertices(&self, views: &[View]) -> Option<Interval> {
        let mut open = Evaluator { latest: self.latest.clone(), ..*self };
        let slots = &self.values.spec.slots;
        for view in views {
            // An end may be bounded by other values of its item, so those take their whole ranges.
            let around = slots[view.slot.0].path.get(view.level)?;
            for slot in (around.0..slots.len()).map(Slot) {
                let is_index = slots[slot.0].ranges.is_empty() && slot != *around;
                let range = match slots[slot.0].path.contains(around) || slot == around.index() {
                    false => continue,
                    true if is_index => Interval::new(1, open.latest[slot.0 - 1].high.max(1)),
                    true => open.domain_of(slot).hull().unwrap_or(Interval::ANY),
                };
                open.latest.to_mut()[slot.0] = range;
            }
        }
        views.iter().filter_map(|view| open.domain_of(view.slot).hull()).reduce(Interval::hull)
    }
}

/// The earliest row that is the same as one before it.
fn first_repeat<Row: Hash + Eq>(
    count: usize,
    hash: impl Fn(usize) -> u64,
    row: impl Fn(usize) -> Row,
) -> Option<usize> {
    // Usually all rows differ, and sorting their hashes is the quickest way to see that.
    let mut hashes: Vec<u64> = (0..count).map(hash).collect();
    hashes.sort_unstable();
    if hashes.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut seen = HashSet::new();
    (0..count).find(|&number| !seen.insert(row(number)))
}

/// By union-find: how many connected parts the graph has, and the first edge that closes a cycle.
fn join_all(vertices: Interval, edges: impl Iterator<Item = [i128; 2]>) -> (usize, Option<usize>) {
    let mut leaders: Vec<u32> = (0..vertices.size() as u32).collect();
    let (mut parts, mut closing) = (leaders.len(), None);
    for (row, [from, to]) in edges.enumerate() {
        let mut leader = |end| {
            let mut vertex = (vertices.nearest(end) - vertices.low) as usize;
            while leaders[vertex] as usize != vertex {
                leaders[vertex] = leaders[leaders[vertex] as usize];
                vertex = leaders[vertex] as usize;
            }
            vertex
        };
        let (a, b) = (leader(from), leader(to));
        leaders[a.max(b)] = a.min(b) as u32;
        if a == b { closing = closing.or(Some(row)) } else { parts -= 1 }
    }
    (parts, closing)
}

/// Kahn's algorithm: takes away vertices that no edge enters, for as long as there are any.
fn has_cycle(mut edges: Vec<[i128; 2]>) -> bool {
    edges.sort_unstable();
    // A vertex is known by the position of its first outgoing edge. One with none is in no cycle.
    let first_from = |vertex| {
        Some(edges.partition_point(|edge| edge[0] < vertex))
            .filter(|&at| edges.get(at).is_some_and(|edge| edge[0] == vertex))
    };
    let targets: Vec<Option<usize>> = edges.iter().map(|edge| first_from(edge[1])).collect();
    let mut entering = vec![0; edges.len()];
    targets.iter().flatten().for_each(|&target| entering[target] += 1);
    let is_vertex = |&at: &usize| at == 0 || edges[at - 1][0] != edges[at][0];
    let mut free: Vec<usize> =
        (0..edges.len()).filter(is_vertex).filter(|&at| entering[at] == 0).collect();
    while let Some(vertex) = free.pop() {
        let outgoing = (vertex..edges.len()).take_while(|&at| edges[at][0] == edges[vertex][0]);
        for target in outgoing.filter_map(|at| targets[at]) {
            entering[target] -= 1;
            if entering[target] == 0 {
                free.push(target);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}
