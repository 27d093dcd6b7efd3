//! Makes simpler forms of a failing input, in the best way that its source allows.

use std::time::{Duration, Instant};

use super::sources::{Round, Source, Sources};
use crate::scratch::DataFile;
use crate::workspace::spec_file::{self, LARGEST_CHECKED};

/// Where an input cannot be shrunk, the generators get this many more seeds, or this much time, to
/// make a shorter one that fails.
const FURTHER_SEEDS: u64 = 1000;
const FURTHER_TIME: Duration = Duration::from_secs(3);

/// What came of a simpler input.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attempt {
    StillFails,
    Harmless,
    OutOfTime,
}

/// How simpler inputs were looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Spec,
    Draws,
    FurtherSeeds,
}

impl Sources<'_> {
    /// Offers `attempt` legal, simpler forms of that round's input, and goes on from each that
    /// still fails.
    pub(super) fn shrink(
        &self,
        round: Round,
        failing: &DataFile,
        attempt: &mut dyn FnMut(DataFile) -> Attempt,
    ) -> Way {
        let mut if_legal = |input: DataFile| match self.objection(&input) {
            Ok(None) => attempt(input),
            _ => Attempt::Harmless,
        };
        let source = self.source(round);
        if let Source::Generator(generator) = source
            && generator.shrink(round.seed, &mut if_legal)
        {
            return Way::Draws;
        }
        let still_fails = |text: &str| match if_legal(self.scratch.file_with(text.as_bytes()).ok()?)
        {
            Attempt::OutOfTime => None,
            outcome => Some(outcome == Attempt::StillFails),
        };
        let text = || spec_file::read_text(failing, LARGEST_CHECKED).ok()?;
        if let Source::Spec(file, recipe) = source {
            file.spec.shrink(recipe, still_fails);
        } else if let Some(file) = self.spec.filter(|_| self.doubtful_spec().is_none())
            && let Some(text) = text().filter(|text| file.spec.check(text).is_ok())
        {
            file.spec.shrink_text(&text, still_fails);
        } else {
            self.try_further_seeds(round.seed, failing, &mut if_legal);
            return Way::FurtherSeeds;
        }
        Way::Spec
    }

    fn try_further_seeds(
        &self,
        seed: u64,
        failing: &DataFile,
        attempt: &mut dyn FnMut(DataFile) -> Attempt,
    ) {
        let (started, mut shortest) = (Instant::now(), failing.size().unwrap_or_default());
        let turns = (1..=FURTHER_SEEDS).zip(self.generators.iter().cycle());
        for (step, generator) in turns.take_while(|_| started.elapsed() < FURTHER_TIME) {
            let Ok(input) = generator.input(seed.wrapping_add(step)) else { continue };
            let size = input.size().unwrap_or(shortest);
            if size < shortest && attempt(input) == Attempt::StillFails {
                shortest = size;
            }
        }
    }
}
