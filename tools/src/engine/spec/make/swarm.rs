//! The inputs of one search, one after another, and none of them twice.
//!
//! Small inputs find most logic bugs, and larger ones find the rest. So each scale gets an equal
//! share of the work. Work is counted in values and not in seconds, so that one seed always gives
//! the same inputs.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

use super::recipe::{Recipe, Shape, Sizing, Ways};
use super::{MadeInput, Maker};
use crate::basics::random::Random;
use crate::spec::part::Spec;

/// Each scale's size, where `None` is the limits, and how many turns it sits out at the start.
/// Sizes grow, so that a slow brute force runs out of time on one input and not on many.
const SCALES: [(Option<i128>, usize); 9] = [
    (Some(2), 0),
    (Some(5), 0),
    (Some(10), 1),
    (Some(18), 3),
    (Some(40), 4),
    (Some(200), 8),
    (Some(1600), 14),
    (Some(20_000), 40),
    (None, 40),
];
/// A search opens with the very smallest sizes, and the lowest or the highest values.
pub const OPENING_INPUTS: usize = 3;
/// Starting the programs of a round costs about as much as so many values do.
const ROUND: usize = 5000;
/// A spec that allows no more inputs than this can be tried in full.
pub(super) const FEW_INPUTS: i128 = 10_000;
/// Nor may any of them have more values than this.
const FEW_VALUES: usize = 1000;
/// After so much work with no new input, there are likely no more.
const MOST_WASTED: usize = 300 * ROUND;
/// A recipe that gives no input counts as this much work, and no repeat counts as more.
const FAILURE: usize = 10 * ROUND;

pub struct Swarm<'a> {
    spec: &'a Spec,
    random: Random,
    /// The very smallest inputs, and those at the limits. In both, the next one is the last.
    opening: Vec<(Sizing, Shape)>,
    battery: Vec<Recipe>,
    /// The work that each scale has had.
    spent: [usize; SCALES.len()],
    /// The work since the last new input.
    wasted: usize,
    seen: HashSet<u64>,
    /// The numbers of the inputs that may be left, or `None` if there are too many.
    numbers: Option<Vec<u64>>,
    /// The inputs that a validator accepted.
    accepted: Vec<Recipe>,
    rejected: usize,
}

impl<'a> Swarm<'a> {
    pub fn new(spec: &'a Spec, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let numbers = all_numbers(spec, &mut random);
        let smallest: [_; OPENING_INPUTS] =
            [(1, Shape::HIGHEST), (0, Shape::HIGHEST), (0, Shape::LOWEST)];
        Self {
            spec,
            random,
            opening: smallest.map(|(size, shape)| (Sizing::UpTo(size), shape)).into(),
            battery: Recipe::battery(spec, !seed).into_iter().rev().collect(),
            wasted: 0,
            spent: SCALES.map(|(_, turns)| turns * ROUND),
            seen: HashSet::new(),
            numbers,
            accepted: Vec::new(),
            rejected: 0,
        }
    }

    pub fn can_try_all(&self) -> bool {
        self.numbers.is_some()
    }

    /// Whether it has given every input that the spec allows.
    pub fn is_complete(&self) -> bool {
        self.numbers.as_ref().is_some_and(Vec::is_empty)
    }

    /// Whether it finds no more inputs, although there may be some.
    pub fn is_exhausted(&self) -> bool {
        self.wasted >= MOST_WASTED || self.is_complete()
    }

    /// Takes a validator's word on an input. The inputs after that depend on it.
    pub fn note_validity(&mut self, recipe: Recipe, is_valid: bool) {
        if is_valid {
            self.accepted.push(recipe);
        } else {
            self.rejected += 1;
        }
    }

    /// The next input of `Recipe::battery`.
    pub fn next_at_limits(&mut self) -> Option<MadeInput> {
        let recipes = std::iter::from_fn(|| self.battery.pop());
        let mut inputs = recipes.filter_map(|recipe| self.spec.make(recipe).ok());
        inputs.find(|made| self.seen.insert(digest(made)))
    }

    pub fn left_at_limits(&self) -> usize {
        self.battery.len()
    }

    fn recipe(&mut self, size: Option<i128>) -> Recipe {
        let seed = self.random.draw();
        if let Some((sizing, shape)) = self.opening.pop() {
            return Recipe { seed, sizing, ways: Ways::Fixed(shape) };
        }
        let sizing = match size {
            Some(size) => Sizing::UpTo(size - self.random.below_wide(size / 4 + 1)),
            None => self.spec.largest_sizing(),
        };
        let ways = if self.leans() {
            // A tiny input is often accepted by luck, so a larger one says more.
            let [a, b] = [(); 2].map(|()| self.random.pick(&self.accepted));
            if a.room() > b.room() { a.ways } else { b.ways }
        } else if size > Some(40) && self.random.below(4) == 0 {
            // A brute force cannot answer these at the limits, where they find most.
            Ways::Fixed(self.random.pick(&[Shape::PATH, Shape::PATH, Shape::LOWEST]))
        } else if self.random.below(7) == 0 {
            Ways::Corner(seed)
        } else {
            Ways::Drawn(seed)
        };
        Recipe { seed, sizing, ways }
    }

    /// Whether to take ways that were accepted before. The more are rejected, the likelier that is.
    fn leans(&mut self) -> bool {
        let accepted = self.accepted.len();
        let rejected = self.rejected.min(4 * accepted); // new ways still get some turns
        rejected > 0 && self.random.below(accepted + rejected) < rejected
    }

    fn next_numbered(&mut self) -> Option<MadeInput> {
        let numbers = self.numbers.as_mut()?;
        let mut inputs = std::iter::from_fn(|| numbers.pop()).filter_map(|number| {
            let mut maker = Maker::new(self.spec, Recipe::numbered(number));
            maker.whole_input().ok()?;
            Some(maker.measured(Recipe::numbered(number)))
        });
        inputs.find(|made| self.seen.insert(digest(made)))
    }
}

/// Every input has one of these numbers, although not every number gives an input. One choice can
/// lead to further ones, so the last number is learned on the way.
fn all_numbers(spec: &Spec, random: &mut Random) -> Option<Vec<u64>> {
    let (mut number, mut end) = (0, 1);
    while number < end {
        let mut maker = Maker::new(spec, Recipe::numbered(number));
        let _ = maker.whole_input(); // an illegal input has made its choices too
        if maker.combinations > FEW_INPUTS || maker.writer.count > FEW_VALUES {
            return None;
        }
        (number, end) = (number + 1, end.max(maker.combinations as u64));
    }
    let mut numbers = Vec::from_iter(0..end);
    random.shuffle(&mut numbers); // so that a short search sees all parts of a range
    Some(numbers)
}

fn digest(made: &MadeInput) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(made.text.as_bytes());
    hasher.finish()
}

impl Iterator for Swarm<'_> {
    type Item = MadeInput;

    fn next(&mut self) -> Option<MadeInput> {
        while !self.is_exhausted() {
            let scale = (0..SCALES.len()).min_by_key(|&scale| self.spent[scale])?;
            let made = self.spec.make(self.recipe(SCALES[scale].0)).ok();
            let work = made.as_ref().map_or(FAILURE, |made| ROUND + made.count);
            self.spent[scale] += work;
            self.wasted += work.min(FAILURE);
            let new = made.filter(|made| self.seen.insert(digest(made)));
            let new = new.or_else(|| self.next_numbered());
            if new.is_some() {
                self.wasted = 0;
                return new;
            }
        }
        None
    }
}
