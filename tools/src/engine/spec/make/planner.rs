//! Plans, at the start of a repetition, how its items will meet the conditions on all of them.

use std::collections::HashSet;

use super::constraint::{Constraint, Count, Sorted, Strategy, Sum};
use super::edges::{ANY_EDGE, GraphRules};
use super::recipe::{MOST_VALUES, Recipe, Sizing};
use super::way::{Pick, Position, Way};
use super::{Frame, SlotState};
use crate::basics::random::Random;
use crate::spec::eval::{Evaluator, Lookahead, Values};
use crate::spec::expr::{Expr, Operator, Property, Query, Slot, View};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Content, Part};
use crate::spec::search;

/// Distinct rows are drawn from a list of all possible ones if there are at most this many times as
/// many as are needed. Otherwise a random row is seldom taken already.
const DENSE: i128 = 8;
/// One try in so many plans no edges, because some ranges allow only trees of their own kind, as
/// `index + 1, 1..=index` does.
const TRIES_PER_UNPLANNED_GRAPH: usize = 4;
const ALONE: Position = Position { index: 0, count: 1, row: 0 };

pub struct Planner<'m, 'a> {
    /// The repetition, its length's slot and value, and the item that it stands in.
    pub part: &'a Part,
    pub slot: Slot,
    pub length: Interval,
    pub frame: &'m Frame<'a>,
    pub values: &'m Values<'a>,
    /// Knows the interval of each value to come.
    pub ahead: Evaluator<'m>,
    pub slots: &'m [SlotState],
    pub recipe: Recipe,
    pub random: &'m mut Random,
    /// The answers that earlier goals have settled on.
    pub settled: Vec<(&'a Query, Interval)>,
}

impl<'a> Planner<'_, 'a> {
    /// `None` if the goal is left to chance. The repetition will have the frame `first_frame`.
    pub fn plan(&mut self, goal: &'a Query, first_frame: usize) -> Option<Constraint<'a>> {
        let views = goal.views();
        let path = self.item_path(goal, views[0]);
        let is_inside = path.first() == Some(&self.slot)
            && views.iter().all(|view| self.item_path(goal, view) == path);
        let is_whole =
            matches!(goal, Query::Item(_)) || views.iter().all(|view| view.indices.is_empty());
        if !is_inside || !is_whole {
            return None;
        }
        let item = *path.last()?;
        let columns = views.iter().map(|view| (view.slot, self.is_of_words(goal, view))).collect();
        let lengths = path.iter().map(|length| self.ahead.latest[length.0]).collect();
        let strategy = self.strategy(goal)?;
        Some(Constraint { goal, strategy, columns, item, first_frame, lengths, filled: 0 })
    }

    /// The repetitions from the goal's own down to the one whose items are the view's rows.
    fn item_path(&self, goal: &Query, view: &View) -> &'a [Slot] {
        let facts = self.values.spec.facts(view.slot);
        let path = facts.path.get(view.level..).unwrap_or_default();
        let skips_characters = facts.content == Content::Characters && self.is_of_words(goal, view);
        &path[..path.len() - usize::from(skips_characters)]
    }

    fn is_of_words(&self, goal: &Query, view: &View) -> bool {
        matches!(goal, Query::CountWords(..) | Query::Property(..))
            && self.values.spec.has_words(view)
    }

    fn goals(&self) -> &'a [Query] {
        &self.values.spec.facts(self.slot).goals
    }

    fn has_goal(&self, wanted: Property, of: &[View]) -> bool {
        let is_among = |view: &View| of.iter().any(|other| other.slot == view.slot);
        self.goals().iter().any(|goal| {
            matches!(goal, Query::Property(property, views)
                if *property == wanted && views.len() == of.len() && views.iter().all(is_among))
        })
    }

    fn way(&self, slot: Slot) -> Way {
        self.slots[slot.0].way.after(self.frame.failures)
    }

    /// The answer to a goal that is nearest to `target`, among those that the conditions allow.
    fn allowed_answer(&self, goal: &Query, domain: &Domain, target: i128) -> Option<i128> {
        search::nearest(domain, target, None, |answer| {
            let assumed = [&self.settled[..], &[(goal, answer)]].concat();
            let mut lookahead = Lookahead::trying(self.values, self.part, self.length);
            lookahead.evaluator.assumed = &assumed;
            lookahead.walk(self.frame.body).is_ok()
        })
    }

    fn strategy(&mut self, goal: &'a Query) -> Option<Strategy<'a>> {
        let view = goal.views()[0];
        let is_spelled = self.values.spec.facts(view.slot).content == Content::Spelling;
        let domain = self.ahead.domain_of(view.slot);
        match goal {
            Query::Fold(Operator::Add, term, _) => self.sum(goal, term),
            Query::Fold(operator, term, _) => self.extreme(goal, *operator, term),
            Query::CountWords(_, word) => self.count(goal, word.clone()),
            Query::Property(Property::Distinct, views) => self.distinct(views),
            Query::Property(property, views) if property.is_of_graph() => self.graph(goal, views),
            _ if is_spelled => None,
            Query::Count(_, value) => self.count(goal, vec![self.ahead.evaluate(value)?.value()?]),
            _ if domain.size() == 0 => None,
            Query::Item(_) => {
                let indices = view.indices.iter().map(|index| self.ahead.evaluate(index)?.value());
                let indices = indices.collect::<Option<_>>()?;
                let target = self.way(view.slot).draw(&domain, ALONE, self.random);
                Some(Strategy::Item { indices, value: self.allowed_answer(goal, &domain, target)? })
            }
            Query::Property(order, views) if !self.values.spec.has_words(view) => {
                let rows = self.ahead.rows_to_come(view, false).high;
                let ranks = self.way(view.slot).ranks(&domain, rows.saturating_mul(2));
                let step = i128::from(self.has_goal(Property::Distinct, views));
                let range = Interval::new(domain.at(ranks.low), domain.at(ranks.high));
                let is_rising = *order == Property::Ascending;
                Some(Strategy::Sorted(Sorted { is_rising, step, range }))
            }
            _ => None,
        }
    }

    /// All the answers to a `sum`, `min` or `max` that the conditions allow.
    fn allowed_answers(&self, goal: &Query) -> Option<Interval> {
        let possible = self.ahead.ask(goal)?;
        let nearest = |end| self.allowed_answer(goal, &possible.into(), end);
        Some(Interval::new(nearest(possible.low)?, nearest(possible.high)?))
    }

    fn extreme(
        &mut self,
        goal: &'a Query,
        operator: Operator,
        term: &'a Expr,
    ) -> Option<Strategy<'a>> {
        let (each, mut allowed) = (self.ahead.evaluate(term)?, self.allowed_answers(goal)?);
        // In `max(a) - min(a) <= 10`, each could be anything until the other is known. So every
        // second try settles on one answer, and the later goals are planned around it.
        let mut later = self.goals().iter().skip_while(|other| *other != goal).skip(1);
        if self.frame.failures % 2 == 1 && later.any(|other| matches!(other, Query::Fold(..))) {
            let domain = allowed.into();
            let target = self.way(goal.views()[0].slot).draw(&domain, ALONE, self.random);
            allowed = Interval::point(self.allowed_answer(goal, &domain, target)?);
            self.settled.push((goal, allowed));
        }
        let all = match operator {
            Operator::Max => Interval::new(each.low, allowed.high),
            _ => Interval::new(allowed.low, each.high),
        };
        Some(Strategy::Extreme { term, all, one: Some(allowed) })
    }

    fn sum(&mut self, goal: &'a Query, term: &'a Expr) -> Option<Strategy<'a>> {
        let (each, allowed) = (self.ahead.evaluate(term)?, self.allowed_answers(goal)?);
        let is_of_sizes = term.slots().iter().any(|&slot| self.values.spec.facts(slot).is_size);
        let shares = match self.recipe.sizing {
            _ if each.low < 0 || allowed.high == self.ahead.ask(goal)?.high => None,
            Sizing::UpTo(_) => self.random.pick(&[None, Some(2), Some(2)]),
            Sizing::OneTest if is_of_sizes => None,
            _ if is_of_sizes => Some(1),
            _ if self.way(goal.views()[0].slot).usual == Pick::Any => Some(2),
            _ => Some(1),
        };
        Some(Strategy::Sum(Sum { term, left: allowed, each, shares }))
    }

    fn count(&mut self, goal: &Query, wanted: Vec<i128>) -> Option<Strategy<'a>> {
        let view = goal.views()[0];
        let rows = self.ahead.rows_to_come(view, self.is_of_words(goal, view)).high;
        let most = rows.min(MOST_VALUES as i128);
        let by_chance = most / self.ahead.domain_of(view.slot).size().max(2);
        let mut target = self.random.pick(&[by_chance, by_chance, 0, most / 2, most]);
        if self.frame.failures > 0 {
            target = self.random.pick(&[0, target / 2]);
        }
        let left = self.allowed_answer(goal, &Interval::new(0, rows).into(), target)?;
        Some(Strategy::Count(Count { wanted, left, is_picked: false }))
    }

    fn distinct(&mut self, views: &[View]) -> Option<Strategy<'a>> {
        let has_words = views.iter().any(|view| self.values.spec.has_words(view));
        let is_sorted =
            self.has_goal(Property::Ascending, views) || self.has_goal(Property::Descending, views);
        let rows = self.ahead.rows_to_come(&views[0], false).high;
        let domains: Vec<_> = views.iter().map(|view| self.ahead.domain_of(view.slot)).collect();
        let possible = domains.iter().map(Domain::size).fold(1, i128::saturating_mul);
        let (needed, most) = (rows.min(possible), MOST_VALUES as i128);
        let mut queue = Vec::new();
        if !is_sorted && !has_words && (1..=most).contains(&needed) {
            if let [domain] = &domains[..] {
                let way = self.way(views[0].slot);
                queue = way.distinct_ranks(domain, needed as usize, self.random);
            } else if possible <= (DENSE * rows + 64).min(most) {
                queue.extend(0..possible);
                self.random.shuffle(&mut queue);
            }
        }
        let cannot_repeat = views.len() == 1
            && !has_words
            && self.frame.failures == 0
            && (is_sorted || !queue.is_empty() && self.goals().len() == 1);
        let seen = (!cannot_repeat).then(|| HashSet::with_capacity(rows.clamp(0, most) as usize));
        Some(Strategy::Distinct { domains, queue, seen })
    }

    /// The first condition on a graph plans for all of them.
    fn graph(&mut self, goal: &Query, views: &[View]) -> Option<Strategy<'a>> {
        let first =
            self.goals().iter().find(|other| other.is_of_graph() && other.views() == goal.views());
        let count = self.ahead.rows_to_come(&views[0], false).value()?;
        let is_unplanned = self.frame.failures % TRIES_PER_UNPLANNED_GRAPH == 2;
        if first != Some(goal) || is_unplanned || count > MOST_VALUES as i128 {
            return None;
        }
        let has = |property| self.has_goal(property, views);
        let end_with = |property| (0..2).find(|&end| self.has_goal(property, &views[end..=end]));
        let (all, child) = (self.ahead.vertices(views)?, end_with(Property::Distinct));
        let vertices = all.overlap(Interval::new(i64::MIN.into(), i64::MAX.into()))?;
        let (rising, falling) = (end_with(Property::Ascending), end_with(Property::Descending));
        let rules = GraphRules {
            vertices,
            is_connected: has(Property::Connected) || has(Property::Tree),
            is_simple: has(Property::Simple) || has(Property::Acyclic) && has(Property::Distinct),
            is_acyclic: has(Property::Acyclic),
            is_rooted: child.is_some(),
            // A sorted or a rooted edge cannot be turned round to meet a rule such as `a < b`.
            keeps_labels: self.frame.failures % 2 == 1 && child.or(rising).or(falling).is_some(),
        };
        let mut queue = self.recipe.graph().edges(rules, count as usize, self.random);
        if child == Some(0) {
            queue.iter_mut().for_each(|edge| edge.reverse());
        }
        if let Some(end) = rising.or(falling) {
            let mut any = || (vertices.low + self.random.below_wide(vertices.size())) as i64;
            queue
                .iter_mut()
                .filter(|edge| **edge == ANY_EDGE)
                .for_each(|edge| *edge = [any(), any()]);
            let sign = if rising.is_some() { 1 } else { -1 };
            queue.sort_by_key(|edge| sign * i128::from(edge[end]));
        }
        queue.reverse();
        let is_met = |goal: &&Query| match goal {
            Query::Property(property, ends) if ends == views && ends[0] != ends[1] => {
                match property {
                    Property::Simple | Property::Acyclic => true,
                    Property::Connected => all == vertices && all.size() <= count + 1,
                    Property::Tree => all == vertices && all.size() == count + 1,
                    _ => false,
                }
            }
            _ => false,
        };
        Some(Strategy::Edges { queue, met: self.goals().iter().filter(is_met).collect() })
    }
}
