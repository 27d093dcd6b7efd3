//! Writes the shape of one value.

use super::bounds::{self, Bounds, Side};
use super::{Writer, own_length};
use crate::page::statement::facts::{Fact, Strength};
use crate::page::statement::formula::{self, call, constant, integer, item, plus};
use crate::page::statement::layout::{Kind, Value};
use engine::spec::syntax::{Expr, ExprKind, Field, Function, Range, Shape, ShapeKind};

impl Writer<'_> {
    pub fn field(&mut self, index: usize) -> Field {
        let value = &self.layout.values[index];
        let mut lengths: Vec<Range> =
            (0..value.lists.len()).map(|depth| self.length(value, depth)).collect();
        if self.needs_own_length(value)
            && let Some(outer) = lengths.first_mut()
        {
            let range = std::mem::replace(outer, Range::Exactly(own_length(value)));
            self.lets.push(Field::named(
                &own_length(value).to_string(),
                ShapeKind::Number(range).into(),
            ));
        }
        let leaf = match value.kind {
            Kind::Group => self.group(index),
            _ => self.leaf(value),
        };
        self.visible.push(index);
        let wrap =
            |inner: Shape, length| ShapeKind::List(Box::new(inner.into()), vec![length]).into();
        Field::named(&value.name, lengths.into_iter().rev().fold(leaf, wrap))
    }

    /// Its items are limited by its own length, which then needs a name.
    fn needs_own_length(&self, value: &Value) -> bool {
        let length = call(Function::Len, [value.itself()]);
        let is_inner = |slot: &Expr| {
            *slot != length
                && self
                    .layout
                    .values_in(slot)
                    .any(|inner| self.layout.outermost(inner).name == value.name)
        };
        let has_length = |side: &Expr| !formula::parts(side, |part| *part == length).is_empty();
        self.claims.iter().any(|claim| match &claim.fact {
            Fact::Relation(left, _, right) => {
                is_inner(left) && has_length(right) || is_inner(right) && has_length(left)
            }
            _ => false,
        })
    }

    fn group(&mut self, index: usize) -> Shape {
        let is_member = |&at: &usize| self.layout.values[at].member_of == Some(index);
        let members: Vec<usize> = (0..self.layout.values.len()).filter(is_member).collect();
        let fields = members.iter().map(|&member| self.field(member)).collect();
        let is_here = |last: &Value| last.member_of == Some(index);
        ShapeKind::Group(fields, self.conditions(super::Scope::Round, &is_here)).into()
    }

    fn leaf(&mut self, value: &Value) -> Shape {
        let choices = self.choices(value);
        let mut sides = match &value.kind {
            Kind::Bool => vec![ShapeKind::Bool(true).into(), ShapeKind::Bool(false).into()],
            Kind::Text(_) | Kind::Sentence if !choices.is_empty() => choices,
            Kind::Text(_) | Kind::Sentence => {
                let length = self.length(value, value.lists.len());
                vec![ShapeKind::Text(self.alphabet(value).into(), vec![length]).into()]
            }
            Kind::Decimal(places) => {
                let [low, high] = [Side::Low, Side::High].map(|side| {
                    self.decimal_end(value, side, *places).unwrap_or(ExprKind::Hole.into())
                });
                vec![ShapeKind::Number(Range::Inclusive(low, high)).into()]
            }
            _ => self.integers(value, choices),
        };
        if sides.len() == 1 { sides.remove(0) } else { ShapeKind::Either(sides).into() }
    }

    fn integers(&mut self, value: &Value, mut choices: Vec<Shape>) -> Vec<Shape> {
        let has_zero = value.words.iter().any(|word| word == "0");
        let is_count = self.layout.is_count(value) && value.member_of.is_none();
        let range = self.range(value, &value.itself(), is_count.then_some(!has_zero));
        let is_stated =
            self.has_stated(|fact| matches!(fact, Fact::Choice(name, _) if *name == value.name));
        // In "-1, or from 1 to n", the choice is beside the range and not within it.
        let is_beside = choices.iter().any(|choice| only_integer(choice) < integer(range.low()));
        if !is_stated && range.high().kind != ExprKind::Hole {
            choices.clear();
        }
        if choices.is_empty() || is_stated && is_beside {
            choices.push(ShapeKind::Number(range).into());
            return choices;
        }
        without_gaps(&choices).map_or(choices, |range| vec![ShapeKind::Number(range).into()])
    }

    fn decimal_end(&self, value: &Value, side: Side, places: u32) -> Option<Expr> {
        let slot = value.itself();
        let bounds = self.with_bounds(value, &slot, |bounds| bounds.on(&slot, side));
        bounds.first()?.of_decimal(side, places)
    }

    fn has_stated(&self, is_wanted: impl Fn(&Fact) -> bool) -> bool {
        self.claims.iter().any(|claim| claim.strength == Strength::Stated && is_wanted(&claim.fact))
    }

    /// The claims of the first strength that has any.
    fn strongest<T>(&self, pick: impl Fn(&Fact) -> Option<T>) -> Vec<T> {
        let of = |strength| {
            self.claims
                .iter()
                .filter(|claim| claim.strength == strength)
                .filter_map(|claim| pick(&claim.fact))
                .collect::<Vec<_>>()
        };
        let mut stated = of(Strength::Stated);
        if stated.is_empty() {
            stated.extend(of(Strength::Guessed).pop());
        }
        stated
    }

    pub fn choices(&self, value: &Value) -> Vec<Shape> {
        let has_alphabet =
            self.has_stated(|fact| matches!(fact, Fact::Alphabet(name, _) if *name == value.name));
        let all = self.strongest(|fact| match fact {
            Fact::Choice(name, shapes) if *name == value.name && !has_alphabet => {
                Some(shapes.clone())
            }
            _ => None,
        });
        let mut choices = Vec::new();
        for choice in all.concat() {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    /// The characters of a grid of digits may have bounds instead.
    fn alphabet(&self, value: &Value) -> Option<String> {
        let stated = self.strongest(|fact| match fact {
            Fact::Alphabet(name, characters) if *name == value.name => Some(characters.clone()),
            _ => None,
        });
        let character = item(value.itself(), ExprKind::Index.into());
        let digit = |side| {
            let bound =
                self.with_bounds(value, &character, |bounds| bounds.on(&character, side)).pop()?;
            integer(&bound.of_integer(side)).filter(|digit| (0..=9).contains(digit))
        };
        let digits =
            digit(Side::Low).zip(digit(Side::High)).map(|(low, high)| format!("{low}-{high}"));
        digits.or(stated.into_iter().next())
    }

    fn length(&mut self, value: &Value, depth: usize) -> Range {
        match value.length(depth) {
            Some(slot) if slot == value.own_length(depth) => {
                self.range(value, &slot, Some(value.is_ever_empty.get(depth) != Some(&true)))
            }
            Some(known) => Range::Exactly(known),
            None => Range::holes(),
        }
    }

    /// A count needs no stated low end. `is_positive` says whether that is 1 or 0.
    fn range(&mut self, value: &Value, slot: &Expr, is_positive: Option<bool>) -> Range {
        if let Some(exactly) = self.with_bounds(value, slot, |bounds| bounds.exactly(slot)) {
            return Range::Exactly(self.reach(value, &exactly, Side::Low));
        }
        let [low, high] = [Side::Low, Side::High].map(|side| {
            let bounds = self.with_bounds(value, slot, |bounds| bounds.on(slot, side));
            let limits =
                bounds.into_iter().map(|bound| self.reach(value, &bound.of_integer(side), side));
            bounds::tightest(limits.collect(), side, &|limit| self.extremes(limit))
        });
        let low = low.or(is_positive.map(|is_positive| constant(is_positive.into())));
        if let Some(([least, _], [_, greatest])) = low
            .as_ref()
            .and_then(|low| self.extremes(low))
            .zip(high.as_ref().and_then(|high| self.extremes(high)))
        {
            self.extremes.push((slot.clone(), [least, greatest]));
        }
        let [low, high] = [low, high].map(|end| end.unwrap_or(ExprKind::Hole.into()));
        if low == high && low.kind != ExprKind::Hole {
            Range::Exactly(low)
        } else {
            Range::Inclusive(low, high)
        }
    }

    fn with_bounds<T>(&self, value: &Value, slot: &Expr, find: impl Fn(Bounds) -> T) -> T {
        let outer_length = call(Function::Len, [self.layout.outermost(value).itself()]);
        let is_known = |limit: &Expr| {
            let limit = formula::rewrite(limit, &mut |part| {
                (*part == outer_length && part != slot).then(|| constant(0))
            });
            formula::names(&limit)
                .iter()
                .all(|name| self.layout.named(name).is_some_and(|at| self.visible.contains(&at)))
        };
        find(Bounds { claims: self.claims, is_known: &is_known })
    }

    /// An earlier list is read item by item if it is as long as this one. Otherwise all of it counts.
    fn reach(&self, value: &Value, limit: &Expr, side: Side) -> Expr {
        let outer = self.layout.outermost(value);
        formula::rewrite(limit, &mut |part| {
            if let ExprKind::Call(Function::Len, list) = &part.kind {
                return Some(if list[0] == outer.itself() {
                    own_length(outer)
                } else {
                    part.clone()
                });
            }
            let other = self.layout.value(part)?;
            let has_ended =
                !other.lists.is_empty() || other.row != value.row && self.layout.is_many(other);
            has_ended.then(|| {
                match self.layout.count_of(other) == self.layout.count_of(value)
                    && self.layout.is_many(value)
                {
                    true => item(part.clone(), plus(ExprKind::Index.into(), -1)),
                    false => call(
                        if side == Side::Low { Function::Max } else { Function::Min },
                        [part.clone()],
                    ),
                }
            })
        })
    }

    /// The least and the greatest that a constant, or a slot plus a constant, can be.
    fn extremes(&self, limit: &Expr) -> Option<[i128; 2]> {
        let slots = formula::parts(limit, formula::is_slot);
        let at = |end: usize| {
            let known = |part: &Expr| {
                Some(constant(self.extremes.iter().rfind(|(slot, _)| slot == part)?.1[end]))
            };
            integer(&formula::rewrite(limit, &mut |part| known(part)))
        };
        let (first, second) = (at(0)?, at(1)?);
        (slots.len() <= 1).then_some([first.min(second), first.max(second)])
    }
}

fn only_integer(choice: &Shape) -> Option<i128> {
    let ShapeKind::Number(only) = &choice.kind else { return None };
    integer(only.low())
}

/// `0 | 1 | 2` is `0..=2`.
fn without_gaps(choices: &[Shape]) -> Option<Range> {
    let numbers: Vec<i128> = choices.iter().map(only_integer).collect::<Option<_>>()?;
    let (least, greatest) = (*numbers.iter().min()?, *numbers.iter().max()?);
    (least < greatest && greatest.checked_sub(least)? == numbers.len() as i128 - 1)
        .then(|| Range::Inclusive(constant(least), constant(greatest)))
}
