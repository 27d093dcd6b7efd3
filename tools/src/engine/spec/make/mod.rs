//! Makes a legal input by a recipe, or again from its choices.
//!
//! The maker walks the spec and draws each value in its name's way. Three things keep the
//! input legal: it looks ahead before it settles on a value (`choosing`), it restricts the items of
//! a repetition to meet the conditions on them (`planner`, `constraint`), and it makes an item again
//! if a rule breaks all the same (`items`). Every range and condition is tested on the way,
//! except what the planned edges of a graph are sure to meet (`plain`).

mod choosing;
mod constraint;
mod edges;
mod items;
mod measure;
mod plain;
mod planner;
mod recipe;
mod swarm;
#[cfg(test)]
mod tests;
mod way;

use super::choices::Node;
use super::error::Error;
use super::eval::{Lookahead, Values};
use super::expr::{Expr, Slot};
use super::interval::{Domain, Interval};
use super::part::{Kind, Part, Repetition, Scalar, Span, Spec};
use super::write::Writer;
use crate::basics::random::Random;
use crate::basics::text;
use constraint::{Constraint, Restriction};
use items::word_order;
pub use recipe::{MOST_VALUES, Recipe};
use recipe::{Shape, Sizing, Ways};
pub use swarm::{OPENING_INPUTS, Swarm};
use way::{Position, Way};

/// An edit of the choices must not make an input grow without bound.
const MOST_ADDED_ITEMS: i128 = 1000;
/// A spec whose smallest input has more values than this is refused.
const FAR_TOO_MANY: i128 = 10 * MOST_VALUES as i128;
/// The sizes to try, in order, if no input at the limits is found.
const FALLBACK_SIZES: [i128; 4] = [20_000, 300, 10, 0];

pub struct MadeInput {
    pub text: String,
    pub recipe: Recipe,
    /// As in "n = 25, a: mostly 0".
    pub shape: String,
    /// How many numbers and characters it has.
    pub count: usize,
    /// The limits allow a larger input than `MOST_VALUES`.
    pub is_capped: bool,
    /// Its sizes are at least half of what the limits allow, or it is capped.
    pub is_at_limits: bool,
    /// How it falls short of the limits that its recipe aimed at, as in "n reached 10 of 100,000".
    pub shortfall: Option<String>,
}

/// The rule that could not be kept.
type Making<T = ()> = Result<T, Span>;

struct Maker<'a> {
    spec: &'a Spec,
    recipe: Recipe,
    writer: Writer<'a>,
    random: Random,
    /// The items that are being made, outermost first. The first is the whole input.
    frames: Vec<Frame<'a>>,
    constraints: Vec<Constraint<'a>>,
    slots: Vec<SlotState>,
    /// Lengths that turned out to have no room for more items than this.
    length_caps: Vec<(Slot, i128)>,
    /// How many values failed tries have cost. It is bounded, so that no spec can cause a hang.
    discarded: usize,
    is_capped: bool,
    /// In a numbered input: in how many ways the choices so far could have been made.
    combinations: i128,
    /// The values to choose from. It is kept only to save an allocation for each value.
    domain: Domain,
}

/// An item that is being made.
struct Frame<'a> {
    body: &'a Part,
    position: Position,
    /// The input may have this many values by the item's end.
    room: usize,
    /// How often it and the items around it have failed.
    failures: usize,
    /// Looking ahead at each value is slow, so most items are first tried without.
    looks_ahead: bool,
    /// Looking ahead changed a value, so the next item will likely need it too.
    was_narrowed: bool,
    /// The interval that each of these terms of a `sum`, `min` or `max` must be in.
    terms: Vec<(&'a Expr, Interval)>,
}

struct SlotState {
    way: Way,
    restriction: Restriction,
    /// At the limits: the size that it was first given, before any try had failed.
    aim: Option<i128>,
    /// What the last search for a legal value found. The next one often finds the same.
    last_found: Option<i128>,
    /// How many searches in a row had to leave the drawn value for that one.
    stuck: usize,
}

impl Spec {
    /// Refuses a spec of which no input can be made.
    pub(super) fn check_satisfiable(&self) -> Result<(), Error> {
        let values = Values::new(self);
        match Lookahead::new(&values, 0).walk(&self.root) {
            Err(rule) => Err(Error::new(
                rule,
                "no input can satisfy this",
                "check it and the ranges of its values against the statement",
            )),
            Ok(size) if size.low > FAR_TOO_MANY => {
                let cause = format!(
                    "even the smallest input has over {} values",
                    text::grouped(FAR_TOO_MANY)
                );
                Err(Error::new(self.root.rule, cause, "check the counts against the statement"))
            }
            Ok(_) => self.make(Recipe::small(0)).map(drop),
        }
    }

    /// The input that is as near to these choices as the ranges allow. `None` if a rule breaks.
    pub(super) fn replay(&self, choices: &Node) -> Option<Writer<'_>> {
        Some(Maker::replaying(self, choices)?.writer)
    }

    /// As `MadeInput::shape`, for any input that fits.
    pub fn shape_of(&self, input: &str) -> Option<String> {
        let choices = Node::from_tape(&self.root, &mut self.tape_of(input)?.into_iter());
        let maker = Maker::replaying(self, &choices)?;
        Some(maker.shape())
    }

    /// If the recipe's sizes give no legal input, others are tried, and at last other values too.
    pub fn make(&self, recipe: Recipe) -> Result<MadeInput, Error> {
        self.check_finished()?;
        let sizes: &[i128] = match recipe.sizing {
            Sizing::UpTo(size) => &[size / 8, size.min(50) * 4 + 8],
            _ => &FALLBACK_SIZES,
        };
        let mut maker = Maker::new(self, recipe);
        let mut outcome = maker.whole_input();
        let last = Recipe { ways: Ways::Fixed(Shape::NEAR_ZERO), ..recipe.up_to(0) };
        for other in sizes.iter().map(|&size| recipe.up_to(size)).chain([last]) {
            let Err(rule) = outcome else { break };
            let failed = std::mem::replace(&mut maker, Maker::new(self, other));
            maker.slots.iter_mut().zip(failed.slots).for_each(|(own, old)| own.aim = old.aim);
            outcome = maker.whole_input().map_err(|_| rule);
        }
        outcome.map(|()| maker.measured(recipe)).map_err(|rule| {
            let remedy = "check it against the statement; if it is right, it is too hard to hit by chance, so leave it out and write a generator (`new ID --helper gen`)";
            Error::new(rule, "no input was found that satisfies this", remedy)
        })
    }
}

impl<'a> Maker<'a> {
    fn new(spec: &'a Spec, recipe: Recipe) -> Self {
        let state = |slot| SlotState {
            way: recipe.way_of(spec, Slot(slot)),
            restriction: Restriction::NONE,
            aim: None,
            last_found: None,
            stuck: 0,
        };
        let sorts_words = (0..spec.slots.len()).any(|slot| word_order(spec, Slot(slot)).is_some());
        let mut writer = Writer::new(spec);
        writer.values.tape = sorts_words.then(Vec::new);
        Self {
            spec,
            recipe,
            writer,
            random: Random::new(recipe.seed),
            frames: Vec::new(),
            constraints: Vec::new(),
            slots: (0..spec.slots.len()).map(state).collect(),
            length_caps: Vec::new(),
            discarded: 0,
            is_capped: false,
            combinations: 1,
            domain: Domain::default(),
        }
    }

    fn replaying(spec: &'a Spec, choices: &Node) -> Option<Self> {
        let mut maker = Self::new(spec, Recipe::small(0));
        maker.writer.values.tape = Some(Vec::new());
        maker.part(&spec.root, Some(choices)).ok()?;
        Some(maker)
    }

    fn frame(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// Writes a part. Its choices are taken from `replayed`, or without that, drawn.
    fn part(&mut self, part: &'a Part, replayed: Option<&Node>) -> Making {
        match &part.kind {
            Kind::Literal(text) => self.writer.literal(text),
            Kind::Scalar(scalar) => {
                self.scalar(part, scalar, replayed.map(|node| node.choice))?;
            }
            Kind::Word { inner, is_quoted } => {
                let opening = self.writer.begin_word(*is_quoted);
                let made = self.part(inner, replayed);
                self.writer.end_word(opening);
                made?;
            }
            Kind::Spelled(slot, inner) => {
                let start = self.writer.text.len();
                self.part(inner, replayed)?;
                self.writer.values.set_spelling(*slot, &self.writer.text[start..], None);
            }
            Kind::Sequence(parts, layout) => {
                self.writer.open(layout);
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 && part.is_shown() {
                        self.writer.separate(layout);
                    }
                    self.part(part, replayed.map(|node| node.child(index)))?;
                }
                self.writer.close(layout);
            }
            Kind::Either(sides) => self.either(part, sides, replayed)?,
            Kind::Repetition(repetition) => {
                let items = replayed.map(|node| node.children.len() as i128);
                let length = self.scalar(part, &repetition.length, items)?;
                self.writer.values.enter(repetition);
                self.writer.open(&repetition.layout);
                match replayed {
                    Some(node) => self
                        .replay_items(repetition, (0..length as usize).map(|at| node.child(at)))?,
                    None => self.make_items(part, repetition, length)?,
                }
                self.writer.close(&repetition.layout);
            }
            Kind::Where(condition) if self.writer.values.evaluator().may_hold(condition) => {}
            Kind::Where(_) => return Err(part.rule),
        }
        Ok(())
    }

    /// Writes a value or a length.
    fn scalar(&mut self, part: &Part, scalar: &Scalar, replayed: Option<i128>) -> Making<i128> {
        let mut domain = std::mem::take(&mut self.domain);
        self.writer.values.evaluator().fill_domain(&scalar.ranges, &mut domain);
        let is_numbered = self.recipe.sizing == Sizing::Numbered;
        if matches!(part.kind, Kind::Repetition(_)) {
            let most = match replayed {
                Some(length) if !is_numbered => length + MOST_ADDED_ITEMS,
                _ => FAR_TOO_MANY,
            };
            domain.keep_within(Interval::new(0, most));
        }
        if let Some(multiple) = &self.spec.facts(scalar.slot).divides
            && let Some(multiple) = self.writer.values.evaluator().evaluate(multiple)
            && !is_numbered
        {
            domain.prefer_divisors_of(multiple.low);
        }
        let value = match replayed {
            _ if is_numbered => domain.at(self.next_digit(domain.size()).ok_or(part.rule)?),
            Some(value) => domain.nearest(value).ok_or(part.rule)?,
            None => self.choose(part, scalar.slot, &mut domain)?,
        };
        self.domain = domain;
        self.writer.scalar(scalar, value);
        Ok(value)
    }

    /// An input's number has a digit for each choice, whose base is how many options there are.
    fn next_digit(&mut self, options: i128) -> Option<i128> {
        let digit = (i128::from(self.recipe.seed) / self.combinations).checked_rem(options)?;
        self.combinations = self.combinations.saturating_mul(options);
        (self.combinations <= swarm::FEW_INPUTS).then_some(digit)
    }

    /// If a drawn side breaks a rule, the others are tried.
    fn either(&mut self, part: &Part, sides: &'a [Part], replayed: Option<&Node>) -> Making {
        let (first, tries, inner) = match replayed {
            Some(_) if self.recipe.sizing == Sizing::Numbered => {
                (self.next_digit(sides.len() as i128).ok_or(part.rule)? as usize, 1, replayed)
            }
            Some(node) => (node.choice as usize, 1, Some(node.child(0))),
            None => (self.choose_side(sides), sides.len(), None),
        };
        let start = self.writer.checkpoint();
        for side in (first..sides.len()).chain(0..first).take(tries) {
            self.writer.values.record(side as i128);
            if self.part(&sides[side], inner).is_ok() {
                return Ok(());
            }
            self.writer.rewind(start);
        }
        Err(part.rule)
    }

    fn replay_items<'n>(
        &mut self,
        repetition: &'a Repetition,
        items: impl Iterator<Item = &'n Node>,
    ) -> Making {
        for (index, item) in items.enumerate() {
            self.writer.begin_item(repetition, index);
            self.part(&repetition.body, Some(item))?;
        }
        Ok(())
    }
}
