//! Works out what the whole tree says about each slot and each repetition.

use crate::spec::expr::{Expr, Operator, Query, Slot};
use crate::spec::part::{Bounds, Kind, Layout, Part, SlotFacts, Spec};

pub fn work_out(mut spec: Spec) -> Spec {
    note_uses(&mut spec.slots, &spec.root, 0, false);
    find_sizes(&mut spec.slots);
    complete(&mut spec.slots, &mut spec.root, &mut 0);
    spec
}

/// `level` counts the repetitions around the part.
fn note_uses(slots: &mut [SlotFacts], part: &Part, level: usize, is_optional: bool) {
    let is_repetition = matches!(part.kind, Kind::Repetition(_));
    if let Some(scalar) = part.scalar() {
        scalar
            .ranges
            .iter()
            .flat_map(Bounds::ends)
            .for_each(|end| note_expr(slots, end, is_repetition));
        let facts = &mut slots[scalar.slot.0];
        facts.ranges.extend(scalar.ranges.iter().cloned());
        facts.is_optional |= is_optional;
        facts.is_size |= is_repetition && scalar.exact().is_none();
    }
    match &part.kind {
        Kind::Spelled(slot, _) => slots[slot.0].is_optional |= is_optional,
        Kind::Where(condition) => {
            note_expr(slots, condition, false);
            note_goals(slots, condition);
            if let Some((multiple, divisor)) = divisibility(condition) {
                let facts = &mut slots[divisor.0];
                let is_always = facts.path.len() == level && !is_optional;
                if is_always && facts.divides.is_none() {
                    facts.divides = Some(multiple.clone());
                }
            }
        }
        _ => {}
    }
    let is_optional = is_optional || matches!(part.kind, Kind::Either(_));
    for child in part.children() {
        note_uses(slots, child, level + usize::from(is_repetition), is_optional);
    }
}

fn note_expr(slots: &mut [SlotFacts], expr: &Expr, is_length: bool) {
    for slot in expr.slots() {
        let facts = &mut slots[slot.0];
        *if is_length { &mut facts.is_count } else { &mut facts.is_limit } = true;
    }
    for query in expr.queries() {
        query.views().iter().for_each(|view| slots[view.slot.0].is_kept = true);
        if let Query::Fold(_, term, _) = query {
            note_expr(slots, term, false);
        }
    }
}

/// Tells each repetition what this condition asks about it, so that the maker can aim for that.
/// A question about several lists, as in `distinct(x, y)`, goes to the one that is made last.
fn note_goals(slots: &mut [SlotFacts], condition: &Expr) {
    for query in condition.queries() {
        let is_whole_condition = matches!(condition, Expr::Query(_));
        let views = query.views();
        let asked = views.iter().filter_map(|view| slots[view.slot.0].path.get(view.level));
        let Some(&length) = asked.max_by_key(|length| length.0) else { continue };
        let goals = &mut slots[length.0].goals;
        let can_steer = is_whole_condition || !matches!(query, Query::Property(..));
        if can_steer && !goals.contains(query) {
            goals.push(query.clone());
        }
    }
}

/// Marks the slots that decide how large the input is. With `m: 1..=n` and `repeat m`, `m` is
/// a size, and so is `n`, which bounds it. Going backwards passes the mark along such a chain.
fn find_sizes(slots: &mut [SlotFacts]) {
    for own in (0..slots.len()).rev() {
        slots[own].is_size |= slots[own].is_count && !slots[own].ranges.is_empty();
        let facts = slots[own].clone();
        for slot in facts.ranges.iter().flat_map(Bounds::ends).flat_map(Expr::slots) {
            let other = &mut slots[slot.0];
            let is_index = other.ranges.is_empty() && other.name.is_none();
            let bounds_repeated_values = other.path.len() < facts.path.len();
            if !is_index && (facts.is_size || bounds_repeated_values) {
                other.is_size = true;
            }
        }
    }
    for own in 0..slots.len() {
        let upper_ends = slots[own].ranges.iter().filter_map(|bounds| bounds.high.as_ref());
        let size = upper_ends.flat_map(Expr::slots).find(|slot| slots[slot.0].is_size);
        slots[own].bounded_by = if slots[own].is_size { None } else { size };
        let facts = &slots[own];
        let is_end =
            |slot: &Slot| slots[slot.0].bounded_by.is_some() && slots[slot.0].path == facts.path;
        let ends: Vec<Slot> = (0..own).map(Slot).filter(is_end).collect();
        let is_weight = !facts.path.is_empty() && !facts.is_size && size.is_none();
        slots[own].weighs = if is_weight { ends.try_into().ok() } else { None };
    }
}

/// Numbers the parts, and fills in the repetitions. Gives the slots that the part fills.
fn complete(slots: &mut [SlotFacts], part: &mut Part, next: &mut usize) -> Vec<Slot> {
    let number = *next;
    *next += 1;
    let children = part.children_mut().iter_mut();
    let mut filled: Vec<Slot> = children.flat_map(|child| complete(slots, child, next)).collect();
    part.numbers = number..*next;
    match &mut part.kind {
        Kind::Sequence(parts, Layout::Block) => note_ending_lines(parts),
        Kind::Repetition(repetition) => {
            filled.sort_by_key(|slot| slot.0);
            filled.dedup();
            repetition.kept = filled.iter().copied().filter(|slot| slots[slot.0].is_kept).collect();
            repetition.has_sizes = filled.iter().any(|slot| slots[slot.0].is_size);
            for slot in repetition.length.slots_read().into_iter().chain([repetition.length.slot]) {
                slots[slot.0].counts_tests |= repetition.has_sizes;
            }
        }
        _ => {}
    }
    let spelled = if let Kind::Spelled(slot, _) = part.kind { Some(slot) } else { None };
    if let Some(slot) = part.scalar().map(|scalar| scalar.slot).or(spelled) {
        let facts = &mut slots[slot.0];
        if facts.part == 0 {
            facts.part = number;
        }
        filled.push(slot);
    }
    filled
}

/// The two sides of `a % b == 0`, if `a` is known before `b`.
fn divisibility(condition: &Expr) -> Option<(&Expr, Slot)> {
    let Expr::Binary(Operator::Equal, sides) = condition else { return None };
    let ([side, Expr::Constant(0)] | [Expr::Constant(0), side]) = &**sides else { return None };
    let Expr::Binary(Operator::Remainder, sides) = side else { return None };
    let [multiple, Expr::Latest(divisor)] = &**sides else { return None };
    let is_known = multiple.slots().iter().all(|slot| slot.0 < divisor.0);
    (is_known && multiple.queries().is_empty()).then_some((multiple, *divisor))
}

/// Tells each block with no count which line ends it.
fn note_ending_lines(parts: &mut [Part]) {
    let lets = parts.iter().filter(|part| !part.is_shown()).filter_map(Part::scalar);
    let hidden: Vec<Slot> = lets.map(|scalar| scalar.slot).collect();
    for index in 0..parts.len() {
        let next = parts[index + 1..].iter().find_map(first_line).cloned();
        if let Kind::Repetition(repetition) = &mut parts[index].kind {
            let length = &repetition.length;
            let shows_no_count = length.exact().is_none_or(|count| *count == Expr::Hole)
                || length.slots_read().iter().any(|slot| hidden.contains(slot));
            repetition.until = if shows_no_count { next } else { None };
        }
    }
}

fn first_line(part: &Part) -> Option<&Part> {
    match &part.kind {
        Kind::Sequence(_, Layout::Line) => Some(part),
        _ => part.children().iter().find_map(first_line),
    }
}
