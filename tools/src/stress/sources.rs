//! Where the inputs come from. The same round always gives the same input.

use super::generator::Generator;
use super::plan::Stage;
use crate::error::{Error, Result};
use crate::scratch::{DataFile, Scratch};
use crate::spec::Recipe;
use crate::workspace::spec_file::SpecFile;

/// There is at least one of the spec and the generator.
pub struct Sources<'a> {
    pub spec: Option<&'a SpecFile>,
    pub generator: Option<Generator<'a>>,
    pub scratch: &'a Scratch,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub stage: Stage,
    /// Within its stage, from 0.
    pub number: usize,
    pub seed: u64,
}

/// What is known of an input from its making.
#[derive(Clone, Default)]
pub struct Origin {
    /// As in "n = 100,000, all equal".
    pub shape: String,
    pub is_from_spec: bool,
    pub is_at_limits: bool,
    /// The limits allow an even larger input.
    pub is_capped: bool,
    /// How it falls short of the limits that it aimed at.
    pub shortfall: Option<String>,
}

enum Source<'a> {
    Spec(&'a SpecFile, Recipe),
    Generator(&'a Generator<'a>),
}

/// What came of a simpler input.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    StillFails,
    Harmless,
    OutOfTime,
}

impl Sources<'_> {
    pub(super) fn battery_size(&self) -> usize {
        self.spec.map_or(0, |file| Recipe::battery(&file.spec, 0).len())
    }

    pub(super) fn make(&self, round: Round) -> Result<(DataFile, Origin)> {
        match self.source(round) {
            // A hard spec may fail on one recipe. This one works: it was tried when the spec was read.
            Source::Spec(file, recipe) => {
                self.made_by(file, recipe).or_else(|_| self.made_by(file, Recipe::small(0)))
            }
            Source::Generator(generator) => {
                let input = generator.input(round.seed);
                let input =
                    input.map_err(|error| Error(format!("with seed {}, {error}", round.seed)))?;
                let shape = format!("from the generator, with seed {}", round.seed);
                Ok((input, Origin { shape, ..Origin::default() }))
            }
        }
    }

    /// An input of that round's kind, as large as the limits allow, if its source knows them.
    pub(super) fn enlarge(&self, round: Round) -> Option<(DataFile, Origin)> {
        let Source::Spec(file, recipe) = self.source(round) else { return None };
        self.made_by(file, recipe.at_limits(&file.spec)).ok()
    }

    /// Offers `attempt` simpler forms of that round's input, and goes on from each that still fails.
    /// Says whether its source can shrink at all.
    pub(super) fn shrink(
        &self,
        round: Round,
        attempt: &mut dyn FnMut(DataFile) -> Attempt,
    ) -> bool {
        let (file, recipe) = match self.source(round) {
            Source::Spec(file, recipe) => (file, recipe),
            Source::Generator(generator) => return generator.shrink(round.seed, attempt),
        };
        file.spec.shrink(recipe, |text| {
            match attempt(self.scratch.file_with(text.as_bytes()).ok()?) {
                Attempt::OutOfTime => None,
                outcome => Some(outcome == Attempt::StillFails),
            }
        });
        true
    }

    /// Beside a spec, the generator takes every third round outside the battery.
    fn source(&self, Round { stage, number, seed }: Round) -> Source<'_> {
        let file = match (self.spec, &self.generator) {
            (Some(_), Some(generator)) if stage != Stage::Battery && number % 3 == 2 => {
                return Source::Generator(generator);
            }
            (None, Some(generator)) => return Source::Generator(generator),
            (spec, _) => spec.expect("a search has a source"),
        };
        let recipe = match stage {
            Stage::Growing => Recipe::growing(number, seed),
            Stage::Battery => Recipe::battery(&file.spec, seed)[number],
            Stage::Further => Recipe::further(&file.spec, number, seed),
        };
        Source::Spec(file, recipe)
    }

    fn made_by(&self, file: &SpecFile, recipe: Recipe) -> Result<(DataFile, Origin)> {
        let made = file.make(recipe)?;
        let origin = Origin {
            shape: made.shape,
            is_from_spec: true,
            is_at_limits: made.is_at_limits,
            is_capped: made.is_capped,
            shortfall: made.shortfall,
        };
        Ok((self.scratch.file_with(made.text.as_bytes())?, origin))
    }
}
