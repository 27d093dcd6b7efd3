//! Where the inputs come from. The same round always gives the same input.

use std::path::PathBuf;

use super::generator::Generator;
use super::plan::{Stage, Supply};
use crate::compile::Builder;
use crate::judging::helper::HelperProgram;
use crate::judging::validator::Validator;
use crate::workspace::spec_file::SpecFile;
use crate::workspace::{Helper, Problem, archive};
use engine::basics::error::{Result, bail};
use engine::running::scratch::{DataFile, Scratch};
use engine::spec::Recipe;

pub struct Sources<'a> {
    pub spec: Option<&'a SpecFile>,
    pub generators: Vec<Generator<'a>>,
    fixed: Vec<Fixed>,
    pub validator: Option<Validator>,
    pub(super) scratch: &'a Scratch,
}

/// One of the archive's inputs.
pub(super) enum Fixed {
    File(PathBuf),
    Printed(HelperProgram),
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
    /// Nothing but the spec says that it is legal.
    pub rests_on_spec: bool,
    pub is_from_spec: bool,
    pub is_at_limits: bool,
    /// The limits allow an even larger input.
    pub is_capped: bool,
    /// How it falls short of the limits that it aimed at.
    pub shortfall: Option<String>,
}

pub(super) enum Made {
    Input(DataFile, Origin),
    /// With the reason.
    Skipped(String),
}

pub(super) enum Source<'a> {
    Spec(&'a SpecFile, Recipe),
    Generator(&'a Generator<'a>),
    Fixed(&'a Fixed),
}

impl<'a> Sources<'a> {
    /// The spec and the validator alone.
    pub fn new(
        builder: &'a Builder,
        problem: &Problem,
        spec: Option<&'a SpecFile>,
    ) -> Result<Self> {
        let (validator, scratch) = (Validator::build(builder, problem)?, &builder.scratch);
        Ok(Self { spec, generators: Vec::new(), fixed: Vec::new(), validator, scratch })
    }

    /// Adds the user's generator or the archive's, and the archive's fixed inputs.
    pub fn with_generators(mut self, builder: &Builder, problem: &Problem) -> Result<Self> {
        let scratch = self.scratch;
        if problem.own_helper(Helper::Generator)?.is_some() {
            let own = HelperProgram::build(builder, problem, Helper::Generator)?;
            self.generators.extend(own.map(|helper| Generator::new(helper, self.spec, scratch)));
        }
        let Some(borrowed) = &problem.borrowed else { return Ok(self) };
        self.fixed.extend(borrowed.entry.fixed_inputs().into_iter().map(Fixed::File));
        for (_, file) in borrowed.programs.iter().filter(|(kind, _)| *kind == Helper::Generator) {
            let helper = HelperProgram::borrow(builder, problem, Helper::Generator, file)?;
            match archive::is_single_generator(file) {
                true => self.fixed.push(Fixed::Printed(helper)),
                false => self.generators.push(Generator::new(helper, None, scratch)),
            }
        }
        Ok(self)
    }

    /// The spec, if it is unchecked and no validator vouches for its inputs.
    pub(super) fn doubtful_spec(&self) -> Option<&'a SpecFile> {
        self.spec.filter(|file| file.is_unchecked && self.validator.is_none())
    }

    /// Why an input of this origin must not count against the solution.
    pub fn caveat(&self, origin: &Origin) -> Option<String> {
        self.doubtful_spec().filter(|_| origin.is_from_spec).map(SpecFile::caveat)
    }

    pub fn supply(&self) -> Supply {
        Supply {
            is_endless: self.spec.is_some() || !self.generators.is_empty(),
            fixed: self.fixed.len(),
            battery: self.spec.map_or(0, |file| Recipe::battery(&file.spec, 0).len()),
        }
    }

    pub(super) fn make(&self, round: Round) -> Result<Made> {
        let (input, origin) = match self.source(round) {
            // A hard spec may fail on one recipe. This one works: it was tried when the spec was read.
            Source::Spec(file, recipe) => {
                self.made_by(file, recipe).or_else(|_| self.made_by(file, Recipe::small(0)))?
            }
            Source::Generator(generator) => match generator.input(round.seed) {
                Ok(input) => {
                    (input, from(format!("{}, with seed {}", generator.helper.name, round.seed)))
                }
                Err(error) if generator.helper.is_borrowed => return Ok(Made::Skipped(error.0)),
                Err(error) => bail!("with seed {}, {error}", round.seed),
            },
            Source::Fixed(fixed) => match fixed.open(self.scratch) {
                Ok(opened) => opened,
                Err(error) => return Ok(Made::Skipped(error.0)),
            },
        };
        Ok(self.objection(&input)?.map_or(Made::Input(input, origin), Made::Skipped))
    }

    /// An input of that round's kind, as large as the limits allow, if its source knows them.
    pub(super) fn enlarge(&self, round: Round) -> Option<(DataFile, Origin)> {
        let Source::Spec(file, recipe) = self.source(round) else { return None };
        let made = self.made_by(file, recipe.at_limits(&file.spec)).ok();
        made.filter(|(input, _)| matches!(self.objection(input), Ok(None)))
    }

    pub(super) fn objection(&self, input: &DataFile) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |judge| judge.objection(input, self.scratch))
    }

    /// Beside a spec, the generators take every third round outside the battery.
    pub(super) fn source(&self, Round { stage, number, seed }: Round) -> Source<'_> {
        let generator =
            |turn: usize| Source::Generator(&self.generators[turn % self.generators.len()]);
        let is_generators_turn = number % 3 == 2 && !self.generators.is_empty();
        match (stage, self.spec) {
            (Stage::Fixed, _) => Source::Fixed(&self.fixed[number]),
            (_, None) => generator(number),
            (Stage::Battery, Some(file)) => {
                Source::Spec(file, Recipe::battery(&file.spec, seed)[number])
            }
            _ if is_generators_turn => generator(number / 3),
            (Stage::Growing, Some(file)) => Source::Spec(file, Recipe::growing(number, seed)),
            (Stage::Further, Some(file)) => {
                Source::Spec(file, Recipe::further(&file.spec, number, seed))
            }
        }
    }

    fn made_by(&self, file: &SpecFile, recipe: Recipe) -> Result<(DataFile, Origin)> {
        let made = file.make(recipe)?;
        let origin = Origin {
            shape: made.shape,
            rests_on_spec: self.validator.is_none(),
            is_from_spec: true,
            is_at_limits: made.is_at_limits,
            is_capped: made.is_capped,
            shortfall: made.shortfall,
        };
        Ok((self.scratch.file_with(made.text.as_bytes())?, origin))
    }
}

impl Fixed {
    fn open(&self, scratch: &Scratch) -> Result<(DataFile, Origin)> {
        let (input, name) = match self {
            Self::File(path) => {
                (scratch.open_clean(path)?, format!("the archive's {}", archive::file_name(path)))
            }
            Self::Printed(helper) => (helper.output(None, scratch)?, helper.name.clone()),
        };
        Ok((input.clean, from(name)))
    }
}

fn from(source: String) -> Origin {
    Origin { shape: format!("from {source}"), ..Origin::default() }
}
