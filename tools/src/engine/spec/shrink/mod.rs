//! Shrinks an input by its structure: fewer tests, rows and items first, then smaller values.
//!
//! Each candidate is an edited tree, written again within the spec's ranges and then checked, so
//! counts stay right and every candidate is legal. The order is fixed, and so is the result.

mod edits;

use super::choices::Node;
use super::make::Recipe;
use super::part::{Kind, Part, Spec};
use edits::{Removal, Spot};

/// Shrinking stops once it has written this many values, which takes a few seconds.
const MOST_WORK: usize = 12_000_000;
/// The tree of a larger input would take too much memory.
const LARGEST_TREE: usize = 1_200_000;
const LARGEST_TEXT: usize = 12 * LARGEST_TREE;
/// The first pass cuts each list into no more runs than this.
const BIG_STEPS: usize = 16;
/// Every attempt counts as at least this much work, however small its input is.
const WORK_PER_ATTEMPT: usize = 20;
/// An input with fewer values is shrunk at once, without first trying its recipe at smaller sizes.
const FEW_VALUES: usize = 200;

struct Shrinker<'a, F> {
    spec: &'a Spec,
    best: Node,
    cost: Cost,
    work: usize,
    still_fails: F,
}

/// The lower is the simpler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    values: usize,
    choices: usize,
    total: u128,
}

impl Spec {
    /// `shrink_text` for the input of a recipe. The same kind of input with smaller sizes often
    /// fails too, so that is tried first. It saves most of the work.
    pub fn shrink(
        &self,
        recipe: Recipe,
        mut still_fails: impl FnMut(&str) -> Option<bool>,
    ) -> Option<()> {
        let mut failing = self.make(recipe).ok()?;
        for size in (2..20).map(|power| 1 << power) {
            let Ok(smaller) = self.make(recipe.up_to(size)) else { continue };
            if failing.count < FEW_VALUES || smaller.count > failing.count / 2 {
                break;
            }
            if still_fails(&smaller.text)? {
                failing = smaller;
            }
        }
        self.shrink_text(&failing.text, still_fails)
    }

    /// Offers ever simpler forms of any input that fits. When `still_fails` gives `None`, it stops.
    /// It gives `None` itself if it stopped early, or if the input does not fit or is too large.
    pub fn shrink_text(
        &self,
        input: &str,
        still_fails: impl FnMut(&str) -> Option<bool>,
    ) -> Option<()> {
        if input.len() > LARGEST_TEXT {
            return None;
        }
        let tape = self.tape_of(input).filter(|tape| tape.len() <= LARGEST_TREE)?;
        let best = Node::from_tape(&self.root, &mut tape.iter().copied());
        let cost = Cost::of(self.replay(&best)?.count, &tape);
        let mut shrinker = Shrinker { spec: self, best, cost, work: 0, still_fails };
        loop {
            let before = shrinker.cost;
            // Big steps come first: the time may run out before each item has been tried alone.
            for most_runs in [BIG_STEPS, usize::MAX] {
                shrinker.remove_items(most_runs)?;
                shrinker.clear_values(most_runs)?;
            }
            shrinker.lower_values()?;
            if shrinker.cost == before {
                return Some(());
            }
        }
    }
}

impl<F: FnMut(&str) -> Option<bool>> Shrinker<'_, F> {
    /// Goes on from the candidate if it is legal, simpler, and still fails.
    fn attempt(&mut self, candidate: &Node) -> Option<bool> {
        self.attempt_below(self.cost, candidate)
    }

    fn attempt_below(&mut self, bound: Cost, candidate: &Node) -> Option<bool> {
        self.work += self.cost.choices + WORK_PER_ATTEMPT;
        if self.work >= MOST_WORK {
            return None;
        }
        let Some(writer) = self.spec.replay(candidate) else { return Some(false) };
        let tape = writer.values.tape.unwrap_or_default();
        let cost = Cost::of(writer.count, &tape);
        let is_better = cost < bound
            && self.spec.check(&writer.text).is_ok()
            && (self.still_fails)(&writer.text)?;
        if is_better {
            (self.best, self.cost) =
                (Node::from_tape(&self.spec.root, &mut tape.into_iter()), cost);
        }
        Some(is_better)
    }

    /// Takes runs of items out of each repetition: all, then halves, and so on, for as long as
    /// that makes no more than `most_runs` runs.
    fn remove_items(&mut self, most_runs: usize) -> Option<()> {
        let spec = self.spec;
        let is_repetition = |part: &Part| matches!(part.kind, Kind::Repetition(_));
        let mut spots = edits::spots(&spec.root, &self.best, is_repetition);
        for number in 0.. {
            let Some(spot) = spots.get(number).cloned() else { break };
            let (length, before) =
                (|best: &Node| spot.node(best).map_or(0, |node| node.children.len()), self.cost);
            let mut size = length(&self.best).next_power_of_two();
            while size > length(&self.best) / most_runs {
                let mut start = 0;
                while start < length(&self.best) {
                    let removal = Removal {
                        spot: &spot,
                        items: start..(start + size).min(length(&self.best)),
                    };
                    if !self.attempt_shorter(removal.candidates(spec, &self.best.clone()))? {
                        start += size;
                    }
                }
                size /= 2;
            }
            if self.cost != before {
                spots = edits::spots(&spec.root, &self.best, is_repetition);
            }
        }
        Some(())
    }

    /// A removal whose items come back must not count, or it would lower a size one by one.
    fn attempt_shorter(&mut self, candidates: impl IntoIterator<Item = Node>) -> Option<bool> {
        for candidate in candidates {
            if self.attempt_below(Cost { total: 0, ..self.cost }, &candidate)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Gives runs of values their simplest form, in the same way.
    fn clear_values(&mut self, most_runs: usize) -> Option<()> {
        let spec = self.spec;
        self.attempt(&edits::with_ranks(spec, &self.best))?;
        let spots = edits::spots(&spec.root, &self.best, is_choice);
        let values: Vec<_> = spots.iter().filter(|spot| !spot.is_size(spec)).collect();
        let mut size = values.len().next_power_of_two();
        while size > values.len() / most_runs {
            for run in values.chunks(size) {
                self.attempt(&edits::with_value(&self.best, run, 0))?;
            }
            size /= 2;
        }
        Some(())
    }

    fn lower_values(&mut self) -> Option<()> {
        let spec = self.spec;
        let spots = edits::spots(&spec.root, &self.best, is_choice);
        for spot in &spots {
            // Equal values may have to stay equal, so they first go down together.
            let is_equal = |other: &&Spot| {
                !other.is_size(spec) && other.node(&self.best) == spot.node(&self.best)
            };
            let equals: Vec<_> = spots.iter().filter(is_equal).collect();
            self.work += spots.len();
            if equals.len() > 1 && equals[0].path == spot.path {
                self.lower(&equals)?;
            }
            self.lower(&[spot])?;
        }
        Some(())
    }

    /// Moves equal values towards zero, by a binary search.
    fn lower(&mut self, spots: &[&Spot]) -> Option<()> {
        let current = |best: &Node| {
            let number = spots[0].node(best).filter(|node| node.children.is_empty());
            number.map_or(0, |node| node.choice)
        };
        let sign = current(&self.best).signum();
        // The magnitudes below this one have been ruled out. 0, 1 and 2 are tried one by one.
        let mut low = 0;
        while low < current(&self.best).saturating_abs() {
            let failing = current(&self.best).saturating_abs();
            let tried = if low <= 2 { low } else { low + (failing - low - 1) / 2 };
            let is_better = self.attempt(&edits::with_value(&self.best, spots, sign * tried))?;
            if !is_better || current(&self.best).saturating_abs() >= failing {
                low = tried + 1;
            }
        }
        Some(())
    }
}

fn is_choice(part: &Part) -> bool {
    matches!(part.kind, Kind::Scalar(_) | Kind::Either(_))
}

impl Cost {
    fn of(values: usize, tape: &[i128]) -> Self {
        let total =
            tape.iter().fold(0, |total, choice| choice.unsigned_abs().saturating_add(total));
        Self { values, choices: tape.len(), total }
    }
}
