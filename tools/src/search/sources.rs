//! Where the inputs come from. The same source always gives the same input.

use std::path::PathBuf;
use std::sync::Arc;

use super::generator::{Generator, Lazy};
use super::plan::Supply;
use crate::compile::Builder;
use crate::judging::helper::HelperProgram;
use crate::judging::validator::Validator;
use crate::workspace::spec_file::{Doubts, SpecFile};
use crate::workspace::{Helper, Problem, archive};
use engine::basics::error::{Error, Result, bail};
use engine::running::scratch::{DataFile, Scratch};
use engine::spec::{MadeInput, Recipe};

/// So many inputs are made, to find a short one.
const SHORT_INPUT_TRIES: usize = 8;

#[derive(Clone)]
pub struct Sources<'a> {
    pub spec: Option<Arc<SpecFile>>,
    pub generators: Vec<Arc<Generator<'a>>>,
    pub(super) fixed: Vec<Arc<Fixed<'a>>>,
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
pub enum Source {
    Spec(Recipe),
    /// Which of the generators, from 0.
    Generator {
        number: usize,
        seed: u64,
    },
    Fixed(usize),
}

/// What is known of an input from its making.
#[derive(Clone)]
pub struct Origin {
    pub source: Source,
    /// As in "n = 25, a: mostly 0", or "from the archive's 1.in".
    pub shape: String,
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
        (origin.is_from_spec() && self.has_doubtful_spec()).then(|| file.doubts())
    }

    pub(super) fn has_only_the_empty_input(&self) -> bool {
        self.fixed.iter().any(|fixed| matches!(**fixed, Fixed::Empty))
    }

    /// The shortest of a few legal inputs.
    pub fn short_input(&self) -> Result<Option<DataFile>> {
        let seeds = 1..=SHORT_INPUT_TRIES as u64;
        let sources: Vec<Source> = if !self.generators.is_empty() {
            seeds.map(|seed| Source::Generator { number: 0, seed }).collect()
        } else if self.spec.is_some() && !self.has_doubtful_spec() {
            seeds.map(|seed| Source::Spec(Recipe::small(seed))).collect()
        } else {
            (0..self.fixed.len()).map(Source::Fixed).take(SHORT_INPUT_TRIES).collect()
        };
        let mut inputs = Vec::new();
        for source in sources {
            if let Made::Input(input, _) = self.make(source, None)? {
                inputs.push((input.size()?, input));
            }
        }
        Ok(inputs.into_iter().min_by_key(|(size, _)| *size).map(|(_, input)| input))
    }

    pub fn supply(&self) -> Supply {
        let (has_generator, has_fixed) = (!self.generators.is_empty(), !self.fixed.is_empty());
        Supply { has_generator, has_fixed, has_spec: self.spec.is_some() }
    }

    /// `ready` saves making a spec's input again.
    pub(super) fn make(&self, source: Source, ready: Option<MadeInput>) -> Result<Made> {
        let (input, name) = match source {
            Source::Spec(recipe) => {
                let file = self.spec.as_ref().expect("a recipe comes from the spec");
                let MadeInput { text, shape, is_at_limits, is_capped, shortfall, .. } =
                    ready.map_or_else(|| file.make(recipe), Ok)?;
                let origin = Origin { source, shape, is_at_limits, is_capped, shortfall };
                return self.vetted(self.scratch.file_with(text.as_bytes())?, origin);
            }
            Source::Generator { number, seed } => {
                let generator = &self.generators[number];
                match generator.input(seed) {
                    Ok(input) => (input, format!("{}, with seed {seed}", generator.helper()?.name)),
                    Err(error) if generator.is_borrowed => return Ok(Made::Skipped(error.0)),
                    Err(error) => bail!("with seed {seed}, {error}"),
                }
            }
            Source::Fixed(number) => match self.fixed[number].open(self.scratch) {
                Ok(opened) => opened,
                Err(error) => return Ok(Made::Skipped(error.0)),
            },
        };
        let (shape, is_at_limits, is_capped) = (format!("from {name}"), false, false);
        self.vetted(input, Origin { source, shape, is_at_limits, is_capped, shortfall: None })
    }

    fn vetted(&self, input: DataFile, origin: Origin) -> Result<Made> {
        Ok(self.objection(&input)?.map_or(Made::Input(input, origin), Made::Skipped))
    }

    pub(super) fn objection(&self, input: &DataFile) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |judge| judge.objection(input, self.scratch))
    }
}

impl Origin {
    pub fn is_from_spec(&self) -> bool {
        matches!(self.source, Source::Spec(_))
    }
}

impl Fixed<'_> {
    fn open(&self, scratch: &Scratch) -> Result<(DataFile, String)> {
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
        Ok((input.clean, name))
    }
}
