//! A problem's spec, as a source of inputs. They are made in the runner, with no process.

use super::source::{Attempt, Input, InputSource, Round, Stage};
use crate::error::Result;
use crate::scratch::{DataFile, Scratch};
use crate::spec::Recipe;
use crate::workspace::spec_file::SpecFile;

pub struct FromSpec<'a> {
    file: &'a SpecFile,
    scratch: &'a Scratch,
}

impl<'a> FromSpec<'a> {
    pub fn new(file: &'a SpecFile, scratch: &'a Scratch) -> Self {
        Self { file, scratch }
    }

    pub fn battery_size(&self) -> usize {
        Recipe::battery(&self.file.spec, 0).len()
    }

    fn recipe(&self, Round { stage, number, seed }: Round) -> Recipe {
        match stage {
            Stage::Growing => Recipe::growing(number, seed),
            Stage::Battery => Recipe::battery(&self.file.spec, seed)[number],
            Stage::Further => Recipe::further(&self.file.spec, number, seed),
        }
    }

    fn input(&self, recipe: Recipe) -> Result<Input> {
        let made = self.file.make(recipe)?;
        let file = self.scratch.file_with(made.text.as_bytes())?;
        Ok(Input {
            file,
            shape: made.shape,
            is_at_limits: made.is_at_limits,
            is_capped: made.is_capped,
        })
    }
}

impl InputSource for FromSpec<'_> {
    fn make(&self, round: Round) -> Result<Input> {
        // A hard spec may fail on one recipe. This one works: it was tried when the spec was read.
        self.input(self.recipe(round)).or_else(|_| self.input(Recipe::small(0)))
    }

    fn enlarge(&self, round: Round) -> Option<Input> {
        self.input(self.recipe(round).at_limits(&self.file.spec)).ok()
    }

    fn shrink(&self, round: Round, attempt: &mut dyn FnMut(DataFile) -> Attempt) -> bool {
        self.file.spec.shrink(self.recipe(round), |text| {
            match attempt(self.scratch.file_with(text.as_bytes()).ok()?) {
                Attempt::OutOfTime => None,
                outcome => Some(outcome == Attempt::StillFails),
            }
        });
        true
    }
}
