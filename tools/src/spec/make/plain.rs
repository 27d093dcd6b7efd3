//! A quick way to make the most common repetitions: lists, texts and lines of numbers whose ranges
//! are the same for every item. The general way takes several times as long.

use super::Maker;
use super::constraint::Strategy;
use super::pattern::{Pattern, Position};
use crate::spec::interval::Domain;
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
            let mut domain = Domain::default();
            self.writer.values.evaluator().fill_domain(&scalar.ranges, &mut domain);
            let is_constant = scalar.ranges.iter().flat_map(|bounds| bounds.ends()).all(|end| {
                end.queries().is_empty() && end.slots().iter().all(|read| read.0 < slot.0)
            });
            let facts = self.spec.facts(scalar.slot);
            let is_weight = self.recipe.pattern == Pattern::Band && facts.weighs.is_some();
            if !is_constant || is_weight || domain.hull().is_none() {
                return false;
            }
            let distribution = self.distribution(scalar.slot);
            columns.push((scalar, distribution, distribution.ranks(&domain, 0), domain));
        }
        // The only constraint that it can keep is a queue of distinct values for one slot.
        let mut constraints = self.constraints.iter_mut().filter(|own| own.item == slot);
        let (queued, queue) = match (constraints.next(), constraints.next()) {
            (None, _) => (None, &mut Vec::new()),
            (Some(only), None) if only.lengths.len() == 1 => match &mut only.strategy {
                Strategy::Distinct { queue, seen: None, .. } if queue.len() >= position.count => {
                    (Some(only.columns[0].0), queue)
                }
                _ => return false,
            },
            _ => return false,
        };
        let is_of_words = matches!(repetition.layout, Layout::Block | Layout::Words);
        for index in 0..position.count {
            self.writer.begin_item(repetition, index);
            let at = Position { index, ..position };
            for (scalar, distribution, ranks, domain) in &columns {
                if is_of_words {
                    self.writer.begin_word(false);
                }
                let value = match queue.pop_if(|_| queued == Some(scalar.slot)) {
                    Some(rank) => domain.at(rank),
                    None => distribution.draw_among(domain, *ranks, at, &mut self.random),
                };
                self.writer.scalar(scalar, value);
            }
            if repetition.layout == Layout::Block {
                self.writer.close(&Layout::Line);
            }
        }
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
