//! Shrinks a generator's random draws rather than its text. Every candidate is then an input that
//! the generator could have made, so counts and constraints stay valid.
//!
//! The order of candidates is fixed, so the same find always shrinks to the same input.

use engine::basics::random::Random;

/// How far above the lowest allowed value a random choice was.
pub type Draw = u64;

/// Sizes are mostly drawn first, and shrinking them pays most.
const LEADING: usize = 4;
/// Up to this many draws, a cut is tried at every offset.
const THOROUGH: usize = 100;
const REDRAWS: usize = 12;

pub struct Replay {
    /// The draws that the generator really took.
    pub used: Vec<Draw>,
    /// They are simpler than the best so far, and the solution still fails.
    pub fails: bool,
}

pub fn is_simpler(draws: &[Draw], than: &[Draw]) -> bool {
    (draws.len(), draws) < (than.len(), than)
}

/// `replay` gets a candidate and the best so far. When it gives `None` to stop, so does this.
pub fn shrink(
    draws: Vec<Draw>,
    replay: impl FnMut(&[Draw], &[Draw]) -> Option<Replay>,
) -> Option<()> {
    let mut shrinker =
        Shrinker { original: draws.clone(), best: draws, replay, random: Random::new(0) };
    loop {
        let before = shrinker.best.clone();
        shrinker.lower_each(0..LEADING)?;
        shrinker.clear_blocks()?;
        shrinker.lower_each(LEADING..shrinker.best.len())?;
        if shrinker.best == before {
            return Some(());
        }
    }
}

struct Shrinker<F> {
    original: Vec<Draw>,
    best: Vec<Draw>,
    replay: F,
    random: Random,
}

impl<F: FnMut(&[Draw], &[Draw]) -> Option<Replay>> Shrinker<F> {
    fn attempt(&mut self, candidate: &[Draw]) -> Option<Replay> {
        // A generator that wants more draws than the best took fails: it would be no simpler, and
        // one that draws until two values differ would never end on zeros.
        let mut padded = candidate.to_vec();
        padded.resize(self.best.len(), 0);
        let replay = (self.replay)(&padded, &self.best)?;
        if replay.fails {
            self.best.clone_from(&replay.used);
        }
        Some(replay)
    }

    /// Lowers each draw by as much as it can: all of it, then half, a quarter, and so on.
    fn lower_each(&mut self, indices: std::ops::Range<usize>) -> Option<()> {
        for index in indices {
            let mut step = self.best.get(index).copied().unwrap_or(0);
            while step > 0 {
                if self.best.get(index).is_none_or(|&draw| draw < step)
                    || !self.lower(index, step)?
                {
                    step /= 2;
                }
            }
        }
        Some(())
    }

    fn lower(&mut self, index: usize, step: Draw) -> Option<bool> {
        let mut lowered = self.best.clone();
        lowered[index] -= step;
        let replay = self.attempt(&lowered)?;
        let lost = lowered.len().saturating_sub(replay.used.len());
        if replay.fails || lost == 0 {
            return Some(replay.fails);
        }
        // That draw was a count, and the last items went. Try losing other items instead.
        let stride = if lowered.len() > THOROUGH { lost } else { 1 };
        for start in (index + 1..=lowered.len() - lost).rev().step_by(stride).skip(1) {
            if self.attempt(&[&lowered[..start], &lowered[start + lost..]].concat())?.fails {
                return Some(true);
            }
        }
        // In a grid, a lost column shifts every later cell. Fresh contents may fail just as well.
        for _ in 0..REDRAWS {
            let kept = index + 1 + self.random.below(LEADING);
            let mut redrawn = lowered.clone();
            redrawn.iter_mut().skip(kept).for_each(|draw| *draw = self.random.pick(&self.original));
            if self.attempt(&redrawn)?.fails {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Removes or zeroes runs of draws, the longest first.
    fn clear_blocks(&mut self) -> Option<()> {
        let mut size = self.best.len().next_power_of_two() / 2;
        while size > 0 {
            let mut start = 0;
            while start < self.best.len() {
                let end = (start + size).min(self.best.len());
                let (before, after) = (&self.best[..start], &self.best[end..]);
                let removed = [before, after].concat();
                let zeroed = [before, &vec![0; end - start], after].concat();
                if !self.attempt(&removed)?.fails {
                    if zeroed != self.best {
                        self.attempt(&zeroed)?;
                    }
                    start = end;
                }
            }
            size /= 2;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generator draws a count, then that many items; the bug needs a 7 before a 500 or more.
    #[test]
    fn a_long_list_shrinks_to_the_two_items_that_matter() {
        let fails =
            |items: &[Draw]| items.iter().skip_while(|&&item| item != 7).any(|&item| item >= 500);
        let mut random = Random::new(9);
        for _ in 0..20 {
            let mut best: Vec<Draw> = (0..=1000).map(|_| 8 + random.draw() % 400).collect();
            (best[0], best[1 + random.below(500)], best[501 + random.below(500)]) = (1000, 7, 987);
            let finished = shrink(best.clone(), |candidate, than| {
                let draw = |index| candidate.get(index).map_or(0, |&draw: &Draw| draw.min(1000));
                let used: Vec<Draw> = (0..=draw(0) as usize).map(draw).collect();
                let fails = is_simpler(&used, than) && fails(&used[1..]);
                best = if fails { used.clone() } else { than.to_vec() };
                Some(Replay { used, fails })
            });
            assert_eq!((finished, best), (Some(()), vec![2, 7, 500]));
        }
    }
}
