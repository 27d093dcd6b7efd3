//! Plans, at the start of a repetition, how its items will meet the conditions on all of them.

use std::collections::HashSet;

use super::edges::GraphRules;
use super::pattern::{Pattern, Position};
use super::recipe::{MOST_VALUES, Sizing};
use super::steering::{Aim, Steering};
use super::{Maker, Making};
use crate::spec::choices::Node;
use crate::spec::eval::{Evaluator, Lookahead};
use crate::spec::expr::{Expr, Operator, Property, Query, Slot, View};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Content, Part, Repetition, Spec};
use crate::spec::search;
use crate::spec::write::Checkpoint;

/// Distinct rows are drawn from a list of all possible ones if there are at most this many times as
/// many as are needed. Otherwise a random row is seldom taken already.
const DENSE: i128 = 8;

/// A repetition that is about to start.
struct Start<'a> {
    part: &'a Part,
    length: i128,
    goals: &'a [Query],
    /// The interval of each value to come.
    lookahead: Vec<Interval>,
}

impl<'a> Maker<'a> {
    pub(super) fn start_steering(
        &mut self,
        part: &'a Part,
        repetition: &'a Repetition,
        length: i128,
    ) -> Making {
        let slot = repetition.length.slot;
        let goals = &self.spec.facts(slot).goals;
        if goals.is_empty() || length == 0 {
            return Ok(());
        }
        let mut lookahead = Lookahead::new(&self.writer.values, part.numbers.start);
        lookahead.tried = Some(Interval::point(length));
        lookahead.walk(self.frame().body)?;
        let start =
            Start { part, length, goals, lookahead: lookahead.evaluator.latest.into_owned() };

        let first = self.steerings.len();
        for goal in goals {
            let views = goal.views();
            let items = self.item_path(goal, views[0]);
            let is_inside = items.first() == Some(&slot)
                && views.iter().all(|view| self.item_path(goal, view) == items);
            let is_whole =
                matches!(goal, Query::Item(_)) || views.iter().all(|view| view.indices.is_empty());
            if let (true, Some(&item)) = (is_inside && is_whole, items.last())
                && let Some(aim) = self.aim(goal, &start)
            {
                let lengths = items.iter().map(|length| start.lookahead[length.0]).collect();
                self.steerings.push(Steering::new(goal, aim, item, self.frames.len(), lengths));
            }
        }
        self.steerings[first..].sort_by_key(Steering::urgency);
        let shortage = self.steerings[first..]
            .iter()
            .find_map(|steering| steering.most_items().filter(|&most| most < length));
        self.shortages.extend(shortage.map(|most| (slot, most)));
        if shortage.is_some() { Err(part.rule) } else { Ok(()) }
    }

    /// The repetitions from the goal's own down to the one whose items are the view's rows.
    fn item_path(&self, goal: &Query, view: &View) -> &'a [Slot] {
        let facts = self.spec.facts(view.slot);
        let path = facts.path.get(view.level..).unwrap_or_default();
        let skips_characters = facts.content == Content::Characters && self.is_of_words(goal, view);
        &path[..path.len() - usize::from(skips_characters)]
    }

    fn is_of_words(&self, goal: &Query, view: &View) -> bool {
        let facts = self.spec.facts(view.slot);
        matches!(goal, Query::CountWords(..) | Query::Property(..))
            && facts.is_text()
            && view.level + 1 < facts.depth()
    }

    fn foresight(&self, start: &Start) -> Evaluator<'_> {
        let mut evaluator = Lookahead::new(&self.writer.values, start.part.numbers.start).evaluator;
        evaluator.latest = start.lookahead.clone().into();
        evaluator
    }

    /// The answer to a goal that is nearest to the wish, among those that the conditions allow.
    fn allowed_answer(
        &self,
        goal: &Query,
        start: &Start,
        domain: &Domain,
        wish: i128,
    ) -> Option<i128> {
        search::nearest(domain, wish, None, |answer| {
            let mut lookahead = Lookahead::new(&self.writer.values, start.part.numbers.start);
            (lookahead.tried, lookahead.evaluator.assumed) =
                (Some(Interval::point(start.length)), Some((goal, answer)));
            lookahead.walk(self.frame().body).is_ok()
        })
    }

    fn aim(&mut self, goal: &'a Query, start: &Start) -> Option<Aim<'a>> {
        let view = goal.views()[0];
        let (slot, is_spelled) =
            (view.slot, self.spec.facts(view.slot).content == Content::Spelling);
        match goal {
            Query::Item(_) if !is_spelled => {
                let foresight = self.foresight(start);
                let indices = view
                    .indices
                    .iter()
                    .map(|index| foresight.evaluate(index)?.value())
                    .collect::<Option<_>>()?;
                let domain = Some(foresight.domain_of(slot)).filter(|domain| domain.size() > 0)?;
                let wish = self.habit(slot).draw(
                    &domain,
                    Position { index: 0, count: 1, row: 0 },
                    &mut self.random,
                );
                Some(Aim::Pin { indices, value: self.allowed_answer(goal, start, &domain, wish)? })
            }
            Query::Fold(operator, term, _) => self.total(goal, *operator, term, start),
            Query::Count(_, wanted) if !is_spelled => {
                let wanted = vec![self.foresight(start).evaluate(wanted)?.value()?];
                Some(Aim::Count {
                    wanted,
                    is_word: false,
                    left: self.target_count(goal, start)?,
                    is_chosen: false,
                })
            }
            Query::CountWords(_, word) => Some(Aim::Count {
                wanted: word.clone(),
                is_word: true,
                left: self.target_count(goal, start)?,
                is_chosen: false,
            }),
            Query::Property(Property::Distinct, views) => self.distinct(goal, views, start),
            Query::Property(property, views) if property.is_of_graph() => {
                self.graph(goal, views, start)
            }
            Query::Property(property, _) if !is_spelled && !self.is_of_words(goal, view) => {
                let foresight = self.foresight(start);
                let (domain, rows) =
                    (foresight.domain_of(slot), foresight.rows_to_come(view, false).high);
                domain.hull()?;
                let ranks = self.habit(slot).ranks(&domain, rows.saturating_mul(2));
                let step = i128::from(has_goal(start.goals, Property::Distinct, &[slot]));
                let range = Interval::new(domain.at(ranks.low), domain.at(ranks.high));
                Some(Aim::Sorted { is_rising: *property == Property::Ascending, step, range })
            }
            _ => None,
        }
    }

    fn total(
        &mut self,
        goal: &Query,
        operator: Operator,
        term: &'a Expr,
        start: &Start,
    ) -> Option<Aim<'a>> {
        let foresight = self.foresight(start);
        let (each, possible) = (foresight.evaluate(term)?, foresight.ask(goal)?);
        let [low, high] = [possible.low, possible.high]
            .map(|end| self.allowed_answer(goal, start, &possible.into(), end));
        let allowed = Interval::new(low?, high?);
        let is_of_sizes = term.slots().iter().any(|&slot| self.spec.facts(slot).is_size);
        let shares = match self.recipe.sizing {
            _ if each.low < 0 || allowed.high == possible.high => None,
            Sizing::UpTo(_) => self.random.pick(&[None, Some(2), Some(2)]),
            Sizing::OneTest if is_of_sizes => None,
            _ => Some(if is_of_sizes || self.recipe.pattern != Pattern::Random { 1 } else { 2 }),
        };
        Some(match operator {
            Operator::Add => Aim::Total { term, left: allowed, each, shares },
            Operator::Max => Aim::Extreme {
                term,
                all: Interval::new(each.low, allowed.high),
                one: Some(allowed),
            },
            _ => Aim::Extreme {
                term,
                all: Interval::new(allowed.low, each.high),
                one: Some(allowed),
            },
        })
    }

    fn target_count(&mut self, goal: &Query, start: &Start) -> Option<i128> {
        let (foresight, view) = (self.foresight(start), goal.views()[0]);
        let rows = foresight.rows_to_come(view, matches!(goal, Query::CountWords(..)));
        let (most, by_chance) =
            (rows.high.min(MOST_VALUES as i128), foresight.domain_of(view.slot).size().max(2));
        let wish = self.random.pick(&[most / by_chance, most / by_chance, 0, most / 2, most]);
        let wish = if self.frame().failures > 0 { self.random.pick(&[0, wish / 2]) } else { wish };
        self.allowed_answer(goal, start, &Interval::new(0, rows.high).into(), wish)
    }

    fn distinct(&mut self, goal: &Query, views: &[View], start: &Start) -> Option<Aim<'a>> {
        let slots: Vec<Slot> = views.iter().map(|view| view.slot).collect();
        let are_words: Vec<bool> = views.iter().map(|view| self.is_of_words(goal, view)).collect();
        let is_sorted = [Property::Ascending, Property::Descending]
            .iter()
            .any(|&order| has_goal(start.goals, order, &slots));
        let foresight = self.foresight(start);
        let rows = foresight.rows_to_come(&views[0], false).high;
        let domains: Vec<Domain> = slots.iter().map(|&slot| foresight.domain_of(slot)).collect();
        let possible = domains.iter().map(Domain::size).fold(1, i128::saturating_mul);
        let can_queue = !is_sorted
            && !are_words.contains(&true)
            && (1..=MOST_VALUES as i128).contains(&rows.min(possible));
        let queue = match &domains[..] {
            [domain] if can_queue => {
                self.distinct_values(slots[0], domain, rows.min(possible) as usize)
            }
            _ if can_queue && possible <= (DENSE * rows + 64).min(MOST_VALUES as i128) => {
                let mut numbers: Vec<i128> = (0..possible).collect();
                self.random.shuffle(&mut numbers);
                numbers
            }
            _ => Vec::new(),
        };
        let is_assured = slots.len() == 1
            && self.frame().failures == 0
            && (is_sorted || !queue.is_empty() && start.goals.len() == 1);
        let capacity = rows.clamp(0, MOST_VALUES as i128) as usize;
        let seen = (!is_assured || are_words[0])
            .then(|| HashSet::with_capacity_and_hasher(capacity, Default::default()));
        Some(Aim::Distinct { are_words, domains, queue, seen })
    }

    /// Ranks by the slot's habit, pushed apart until all differ. The first to be used comes last.
    fn distinct_values(&mut self, slot: Slot, domain: &Domain, count: usize) -> Vec<i128> {
        let habit = self.habit(slot);
        let ranks = habit.ranks(domain, count as i128);
        let mut drawn: Vec<i128> = (0..count)
            .map(|index| match ranks.size() == count as i128 {
                true => ranks.low,
                false => {
                    habit.rank(domain, ranks, Position { index, count, row: 0 }, &mut self.random)
                }
            })
            .collect();
        drawn.sort_unstable();
        let mut lowest_free = ranks.low;
        for (index, rank) in drawn.iter_mut().enumerate() {
            *rank = (*rank).max(lowest_free).min(ranks.high - (count - 1 - index) as i128);
            lowest_free = *rank + 1;
        }
        match habit.pattern {
            Pattern::Falling => {}
            Pattern::Rising | Pattern::Lowest | Pattern::Path => drawn.reverse(),
            _ => self.random.shuffle(&mut drawn),
        }
        drawn
    }

    /// The first condition on a graph plans for all of them.
    fn graph(&mut self, goal: &Query, views: &[View], start: &Start) -> Option<Aim<'a>> {
        let is_on_it = |other: &&Query| matches!(other, Query::Property(property, ends) if property.is_of_graph() && ends == views);
        let ends = [views[0].slot, views[1].slot];
        let has = |property| has_goal(start.goals, property, &ends);
        let foresight = self.foresight(start);
        let count = foresight.rows_to_come(&views[0], false).value()?;
        let rules = GraphRules {
            vertices: foresight
                .vertices(views)
                .filter(|_| start.goals.iter().find(is_on_it) == Some(goal))?,
            is_connected: has(Property::Connected) || has(Property::Tree),
            is_simple: has(Property::Simple) || has(Property::Acyclic) && has(Property::Distinct),
            is_acyclic: has(Property::Acyclic),
        };
        // Some ranges allow only trees of their own kind, as `index + 1, 1..=index` does.
        if self.frame().failures % 4 == 2 || count > MOST_VALUES as i128 {
            return None;
        }
        let mut queue = self.recipe.graph.edges(rules, count as usize, &mut self.random);
        queue.reverse();
        Some(Aim::Edges { queue })
    }

    /// Words are sorted once they are all made. Gives their slot, and whether they rise.
    pub(super) fn words_to_sort(&self, length: Slot) -> Option<(Slot, bool)> {
        self.spec.facts(length).goals.iter().find_map(|goal| match goal {
            Query::Property(order @ (Property::Ascending | Property::Descending), views)
                if self.is_of_words(goal, &views[0]) =>
            {
                Some((views[0].slot, *order == Property::Ascending))
            }
            _ => None,
        })
    }

    pub(super) fn sort_items(
        &mut self,
        repetition: &Repetition,
        start: Checkpoint,
        keys: Vec<Vec<i128>>,
        is_rising: bool,
    ) -> Making {
        let mut tape = self.writer.tape.iter().flat_map(|tape| &tape[start.tape..]).copied();
        let mut items: Vec<_> = keys
            .into_iter()
            .map(|key| (key, Node::from_tape(&repetition.body, &mut tape)))
            .collect();
        items.sort_by(|(a, _), (b, _)| if is_rising { a.cmp(b) } else { b.cmp(a) });
        self.writer.rewind(start);
        self.writer
            .write_items(repetition, items.iter().map(|(_, item)| item))
            .ok_or(repetition.body.rule)
    }
}

/// If so, making needs a tape.
pub fn sorts_words(spec: &Spec) -> bool {
    spec.slots.iter().flat_map(|facts| &facts.goals).any(|goal| {
        matches!(goal, Query::Property(Property::Ascending | Property::Descending, views) if spec.facts(views[0].slot).is_text())
    })
}

fn has_goal(goals: &[Query], wanted: Property, slots: &[Slot]) -> bool {
    goals.iter().any(|goal| {
        matches!(goal, Query::Property(property, views) if *property == wanted && views.len() == slots.len() && views.iter().all(|view| slots.contains(&view.slot)))
    })
}
