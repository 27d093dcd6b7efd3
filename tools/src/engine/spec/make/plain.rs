//! A quick way to make the most common repetitions: lists, texts and lines of numbers whose ranges
//! are the same for every item. The general way takes several times as long.

use super::Maker;
use super::constraint::Strategy;
use super::edges::ANY_EDGE;
use super::way::{Pick, Position};
use crate::spec::part::{Format, Kind, Layout, Part, Repetition, Scalar};

/// For fewer items, the preparation costs more than it saves.
const FEWEST_ITEMS: usize = 16;

impl Maker<'_> {
    /// Makes all the items, if the repetition is of that kind. Says whether it did.
    pub(super) fn make_plain_items(&mut self, repetition: &Repetition) -> bool {
        let (slot, position) = (repetition.length.slot, self.frame().position);
        if position.count < FEWEST_ITEMS || repetition.has_sizes || repetition.until.is_some() {
            return false;
        }
        let Some(scalars) = plain_scalars(repetition) else { return false };
        let mut columns = Vec::new();
        for scalar in scalars {
            let domain = self.writer.values.evaluator().domain(&scalar.ranges);
            let mut ends = scalar.ranges.iter().flat_map(|bounds| bounds.ends());
            let is_constant = ends.all(|end| end.all_reads(&mut |read, _| read.0 < slot.0));
            let way = self.way(scalar.slot);
            let is_weight = way.usual == Pick::Gap && self.spec.facts(scalar.slot).weighs.is_some();
            if !is_constant || is_weight || domain.hull().is_none() {
                return false;
            }
            columns.push((scalar, way, way.ranks(&domain, 0), domain));
        }
        // It can keep one constraint: a queue of distinct values for one slot, or one of edges.
        let mut constraints = self.constraints.iter().filter(|own| own.item == slot);
        let (mut queued, mut distinct, mut edges, mut met_goals): (&[_], &[_], &[_], &[_]) =
            Default::default();
        if let Some(only) = constraints.next() {
            match &only.strategy {
                _ if only.lengths.len() > 1 || constraints.next().is_some() => return false,
                Strategy::Distinct { queue, seen: None, .. } if queue.len() >= position.count => {
                    distinct = queue;
                }
                Strategy::Edges { queue, met } => (edges, met_goals) = (queue, met),
                _ => return false,
            }
            queued = &only.columns;
        }
        let end_of = |scalar: &Scalar| queued.iter().position(|(own, _)| *own == scalar.slot);
        for (scalar, _, _, domain) in &columns {
            let fits = |end: usize| {
                edges.iter().all(|&edge| edge == ANY_EDGE || domain.contains(edge[end].into()))
            };
            if !end_of(scalar).is_none_or(fits) {
                return false;
            }
            self.writer.reserve(scalar.slot, position.count);
        }
        let (mut distinct, mut edges) = (distinct.iter().rev(), edges.iter().rev());
        let is_of_words = matches!(repetition.layout, Layout::Block | Layout::Words);
        for index in 0..position.count {
            self.writer.begin_item(repetition, index);
            let at = Position { index, ..position };
            let (rank, edge) = (distinct.next(), edges.next());
            for (scalar, way, ranks, domain) in &columns {
                if is_of_words {
                    self.writer.begin_word(false);
                }
                let value = match (end_of(scalar), rank, edge) {
                    (Some(_), Some(&rank), _) => domain.at(rank),
                    (Some(end), _, Some(&edge)) if edge != ANY_EDGE => edge[end].into(),
                    _ => domain.at(way.rank(domain, *ranks, at, &mut self.random)),
                };
                self.writer.scalar(scalar, value);
            }
            if repetition.layout == Layout::Block {
                self.writer.close(&Layout::Line);
            }
        }
        // Testing a large graph would take a third as long as making it.
        met_goals.iter().for_each(|goal| self.writer.values.evaluator().remember_as_true(goal));
        true
    }
}

/// The one number or character that an item is, or the numbers of the one line that it is.
fn plain_scalars(repetition: &Repetition) -> Option<Vec<&Scalar>> {
    fn shown(part: &Part) -> Option<&Scalar> {
        match &part.kind {
            Kind::Word { inner, is_quoted: false } => shown(inner),
            Kind::Scalar(scalar) if scalar.format != Format::Hidden => Some(scalar),
            _ => None,
        }
    }
    if repetition.layout != Layout::Block {
        return Some(vec![shown(&repetition.body)?]);
    }
    let [line] = repetition.body.children() else { return None };
    match (&line.kind, line.children()) {
        (Kind::Sequence(_, Layout::Line), [Part { kind: Kind::Sequence(fields, _), .. }]) => {
            fields.iter().map(shown).collect()
        }
        _ => None,
    }
}
