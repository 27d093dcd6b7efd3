//! Makes a legal input by a recipe.
//!
//! The maker walks the spec and draws each value by the recipe's pattern. Three things keep the
//! input legal: it looks ahead before it settles on a value (`choosing`), it steers a repetition
//! towards the conditions on it (`goals`, `steering`), and it makes an item again if a rule breaks
//! all the same. Every range and condition is tested on the way.

mod choosing;
mod edges;
mod goals;
mod items;
mod pattern;
mod plain;
mod recipe;
mod steering;

use super::error::Error;
use super::eval::{Lookahead, Values};
use super::expr::Slot;
use super::interval::{Domain, Interval};
use super::part::{Content, Format, Kind, Part, Span, Spec};
use super::write::{Writer, spell};
use crate::random::Random;
use crate::text;
use items::Frame;
use pattern::{Habit, Pattern};
use recipe::Sizing;
pub use recipe::{MOST_VALUES, Recipe};
use steering::{Steering, Wish};

/// A spec whose smallest input has more values than this is refused.
const FAR_TOO_MANY: i128 = 10 * MOST_VALUES as i128;

pub struct MadeInput {
    pub text: String,
    /// As in "n = 100,000, all equal".
    pub shape: String,
    /// How many numbers and characters it has.
    pub count: usize,
    /// The limits allow a larger input than `MOST_VALUES`.
    pub is_capped: bool,
    pub(super) tape: Option<Vec<i128>>,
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
    steerings: Vec<Steering<'a>>,
    /// These three have an entry for each slot.
    habits: Vec<Habit>,
    wishes: Vec<Wish>,
    last_found: Vec<Option<i128>>,
    /// Lengths that turned out to have no room for more items than this.
    shortages: Vec<(Slot, i128)>,
    /// The work that has come to nothing. It is bounded, so that no spec can cause a hang.
    waste: usize,
    is_capped: bool,
    domain: Domain,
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

    pub fn make(&self, recipe: Recipe) -> Result<MadeInput, Error> {
        self.make_with_tape(recipe, goals::sorts_words(self))
    }

    /// If the recipe's sizes give no legal input, others are tried.
    pub(super) fn make_with_tape(
        &self,
        recipe: Recipe,
        keeps_tape: bool,
    ) -> Result<MadeInput, Error> {
        let others: &[i128] = match recipe.sizing {
            Sizing::UpTo(size) | Sizing::Near(size) => &[size / 8, size.min(50) * 4 + 8],
            _ => &[20_000, 300, 10, 0],
        };
        let mut outcome = Maker::new(self, recipe, keeps_tape).finish();
        for &size in others {
            outcome = outcome.or_else(|rule| {
                Maker::new(self, recipe.up_to(size), keeps_tape).finish().map_err(|_| rule)
            });
        }
        outcome.map_err(|rule| {
            let remedy = "check it against the statement; if it is right, it is too hard to hit by chance, so leave it out and write a generator";
            Error::new(rule, "no input was found that satisfies this", remedy)
        })
    }
}

impl<'a> Maker<'a> {
    fn new(spec: &'a Spec, recipe: Recipe, keeps_tape: bool) -> Self {
        let slots = || (0..spec.slots.len()).map(Slot);
        Self {
            spec,
            recipe,
            writer: Writer::new(spec, keeps_tape),
            random: Random::new(recipe.seed),
            frames: Vec::new(),
            steerings: Vec::new(),
            habits: slots().map(|slot| Habit::of(spec, slot, recipe)).collect(),
            wishes: slots().map(|_| Wish::default()).collect(),
            last_found: slots().map(|_| None).collect(),
            shortages: Vec::new(),
            waste: 0,
            is_capped: false,
            domain: Domain::default(),
        }
    }

    fn finish(mut self) -> Making<MadeInput> {
        self.whole_input()?;
        let (shape, is_capped) = (self.shape(), self.is_capped);
        let Writer { text, count, tape, .. } = self.writer;
        Ok(MadeInput { text, shape, count, is_capped, tape })
    }

    fn part(&mut self, part: &'a Part) -> Making {
        match &part.kind {
            Kind::Literal(text) => self.writer.literal(text),
            Kind::Scalar(scalar) => {
                let value = self.choose(part, scalar, Interval::ANY)?;
                self.writer.scalar(scalar, value);
            }
            Kind::Word { inner, is_quoted } => {
                let opening = self.writer.begin_word(*is_quoted);
                let made = self.part(inner);
                self.writer.end_word(opening);
                made?;
            }
            Kind::Spelled(slot, inner) => {
                let start = self.writer.text.len();
                self.part(inner)?;
                self.writer.values.set_spelling(*slot, &self.writer.text[start..], start);
            }
            Kind::Sequence(parts, layout) => {
                self.writer.open(layout);
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 && part.is_shown() {
                        self.writer.separate(layout);
                    }
                    self.part(part)?;
                }
                self.writer.close(layout);
            }
            Kind::Either(sides) => self.either(part, sides)?,
            Kind::Repetition(repetition) => self.repetition(part, repetition)?,
            Kind::Where(condition) if self.writer.values.evaluator().may_hold(condition) => {}
            Kind::Where(_) => return Err(part.rule),
        }
        Ok(())
    }

    fn either(&mut self, part: &Part, sides: &'a [Part]) -> Making {
        let (first, start) = (self.choose_side(sides), self.writer.checkpoint());
        for side in (first..sides.len()).chain(0..first) {
            self.writer.record(side as i128);
            if self.part(&sides[side]).is_ok() {
                return Ok(());
            }
            self.writer.rewind(start);
        }
        Err(part.rule)
    }

    /// The named sizes, or with none the named numbers, and the pattern.
    fn shape(&self) -> String {
        let has_sizes = self.spec.slots.iter().any(|facts| facts.is_size && facts.name.is_some());
        let named =
            self.spec.slots.iter().zip(&self.writer.values.latest).filter_map(|(facts, latest)| {
                let Content::Number { places } = facts.content else { return None };
                let value = latest
                    .value()
                    .filter(|_| if has_sizes { facts.is_size } else { facts.path.is_empty() })?;
                let value = if places == 0 {
                    text::grouped(value)
                } else {
                    spell(value, Format::Number { places, width: 0 })
                };
                Some(format!("{} = {value}", facts.name.as_ref()?))
            });
        let mut words: Vec<String> = named.take(4).collect();
        if words.is_empty() {
            words.push(format!("{} values", text::grouped(self.writer.count as i128)));
        }
        let graph = self.recipe.graph.name().filter(|_| self.spec.has_graph());
        words.extend(graph.filter(|&name| name != self.recipe.pattern.name()).map(String::from));
        words.push(self.recipe.pattern.name().into());
        words.join(", ")
    }
}
