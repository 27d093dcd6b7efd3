//! Where the inputs come from. The same round always gives the same input.

use std::path::PathBuf;
use std::sync::Arc;

use super::generator::{Generator, Lazy};
use super::plan::{Stage, Supply};
use crate::compile::Builder;
use crate::judging::helper::HelperProgram;
use crate::judging::validator::Validator;
use crate::workspace::spec_file::{Doubts, SpecFile};
use crate::workspace::{Helper, Problem, archive};
use engine::basics::error::{Error, Result, bail};
use engine::running::scratch::{DataFile, Scratch};
use engine::spec::Recipe;

/// So many inputs are made, to find a short one.
const SHORT_INPUT_TRIES: usize = 8;

#[derive(Clone)]
pub struct Sources<'a> {
    pub spec: Option<Arc<SpecFile>>,
    pub generators: Vec<Arc<Generator<'a>>>,
    fixed: Vec<Arc<Fixed<'a>>>,
    pub validator: Option<Validator>,
    pub(super) scratch: &'a Scratch,
}

/// One of the archive's inputs.
pub(super) enum Fixed<'a> {
    File(PathBuf),
    Printed(Lazy<'a>),
    /// The only one of a problem that takes no input.
    Empty,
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

pub(super) enum Made {
    Input(DataFile, Origin),
    /// With the reason.
    Skipped(String),
}

pub(super) enum Source<'s, 'a> {
    Spec(&'s SpecFile, Recipe),
    Generator(&'s Generator<'a>),
    Fixed(&'s Fixed<'a>),
}

impl<'a> Sources<'a> {
    pub fn new(spec: Option<Arc<SpecFile>>, scratch: &'a Scratch) -> Self {
        Self { spec, generators: Vec::new(), fixed: Vec::new(), validator: None, scratch }
    }

    /// Adds the archive's fixed inputs, and the user's generator or else the archive's.
    pub fn add_generators(&mut self, builder: &'a Builder, problem: &'a Problem) -> Result<()> {
        if let Some(entry) = problem.archive_entry() {
            self.fixed.extend(entry.fixed_inputs().into_iter().map(Fixed::File).map(Arc::new));
            if entry.metadata().takes_no_input {
                self.fixed = vec![Fixed::Empty.into()];
            }
        }
        if let Some(own) = HelperProgram::build(builder, problem, Helper::Generator)? {
            self.generators.push(Generator::own(own, self.spec.clone(), self.scratch).into());
            return Ok(());
        }
        for file in problem.archived(Helper::Generator) {
            let is_single = file.is_single_generator();
            let helper = Lazy::new(Box::new(move || {
                let source = problem.borrowed_source(Helper::Generator, &file)?;
                HelperProgram::of(builder, problem, Helper::Generator, &source, true)
            }));
            match is_single {
                true => self.fixed.push(Fixed::Printed(helper).into()),
                false => self.generators.push(Generator::borrowed(helper, self.scratch).into()),
            }
        }
        if let Some(first) = self.generators.first() {
            let _ = first.helper(); // if it cannot be built, its rounds say why
        }
        Ok(())
    }

    pub fn without_spec(&self) -> Self {
        Self { spec: None, ..self.clone() }
    }

    /// The spec is unchecked, and no validator vouches for its inputs.
    pub(super) fn has_doubtful_spec(&self) -> bool {
        self.spec.as_ref().is_some_and(|file| file.is_unchecked) && self.validator.is_none()
    }

    /// Why an input of this origin may be illegal.
    pub(super) fn doubts(&self, origin: &Origin) -> Option<Doubts> {
        let file = self.spec.as_ref()?;
        (origin.is_from_spec && self.has_doubtful_spec()).then(|| file.doubts())
    }

    pub(super) fn has_only_the_empty_input(&self) -> bool {
        self.fixed.iter().any(|fixed| matches!(**fixed, Fixed::Empty))
    }

    /// The shortest of a few legal inputs that do not come from the spec.
    pub fn short_input(&self) -> Result<Option<DataFile>> {
        let (stage, count) = match self.generators.is_empty() {
            true => (Stage::Fixed, self.fixed.len().min(SHORT_INPUT_TRIES)),
            false => (Stage::Growing, SHORT_INPUT_TRIES),
        };
        let (sources, mut inputs) = (self.without_spec(), Vec::new());
        for seed in 1..=count {
            let number = if stage == Stage::Fixed { seed - 1 } else { 0 };
            if let Made::Input(input, _) =
                sources.make(Round { stage, number, seed: seed as u64 })?
            {
                inputs.push((input.size()?, input));
            }
        }
        Ok(inputs.into_iter().min_by_key(|(size, _)| *size).map(|(_, input)| input))
    }

    pub fn supply(&self) -> Supply {
        Supply {
            is_endless: self.spec.is_some() || !self.generators.is_empty(),
            fixed: self.fixed.len(),
            battery: self.spec.as_ref().map_or(0, |file| Recipe::battery(&file.spec, 0).len()),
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
                    (input, from(format!("{}, with seed {}", generator.helper()?.name, round.seed)))
                }
                Err(error) if generator.is_borrowed => return Ok(Made::Skipped(error.0)),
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
    pub(super) fn source(&self, Round { stage, number, seed }: Round) -> Source<'_, 'a> {
        let generator =
            |turn: usize| Source::Generator(&self.generators[turn % self.generators.len()]);
        let is_generators_turn = number % 3 == 2 && !self.generators.is_empty();
        match (stage, self.spec.as_deref()) {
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
            is_from_spec: true,
            is_at_limits: made.is_at_limits,
            is_capped: made.is_capped,
            shortfall: made.shortfall,
        };
        Ok((self.scratch.file_with(made.text.as_bytes())?, origin))
    }
}

impl Fixed<'_> {
    fn open(&self, scratch: &Scratch) -> Result<(DataFile, Origin)> {
        let (input, name) = match self {
            Self::File(path) => {
                (scratch.open_clean(path)?, format!("the archive's {}", archive::file_name(path)))
            }
            Self::Printed(helper) => {
                let helper = helper.as_ref().map_err(Error::clone)?;
                (helper.output(None, scratch)?, helper.name.clone())
            }
            Self::Empty => (scratch.empty_file()?.into(), "the archive, and is empty".into()),
        };
        Ok((input.clean, from(name)))
    }
}

fn from(source: String) -> Origin {
    Origin { shape: format!("from {source}"), ..Origin::default() }
}
