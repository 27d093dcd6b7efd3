//! A problem's generator, as a source of inputs.

use std::fs;
use std::sync::{Arc, LazyLock, OnceLock};

use super::draws::{self, Draw, Replay};
use crate::judging::helper::HelperProgram;
use crate::workspace::spec_file::SpecFile;
use engine::basics::error::{At, Error, Result, bail};
use engine::running::scratch::{DataFile, Scratch};

/// A program that is built when it is first needed.
pub type Lazy<'a> =
    LazyLock<Result<HelperProgram>, Box<dyn FnOnce() -> Result<HelperProgram> + Send + 'a>>;

pub struct Generator<'a> {
    helper: Lazy<'a>,
    pub is_borrowed: bool,
    /// Its inputs must fit this, unless it is unchecked.
    spec: Option<Arc<SpecFile>>,
    scratch: &'a Scratch,
    /// Tells of the first input that broke an unchecked spec.
    pub warning: OnceLock<String>,
}

impl<'a> Generator<'a> {
    pub fn own(helper: HelperProgram, spec: Option<Arc<SpecFile>>, scratch: &'a Scratch) -> Self {
        let helper = Lazy::new(Box::new(|| Ok(helper)));
        Self { helper, is_borrowed: false, spec, scratch, warning: OnceLock::new() }
    }

    pub fn borrowed(helper: Lazy<'a>, scratch: &'a Scratch) -> Self {
        Self { helper, is_borrowed: true, spec: None, scratch, warning: OnceLock::new() }
    }

    pub(super) fn helper(&self) -> Result<&HelperProgram> {
        self.helper.as_ref().map_err(Error::clone)
    }

    pub(super) fn input(&self, seed: u64) -> Result<DataFile> {
        self.legal_output(&self.with_seed(seed)?)
    }

    /// Says whether the generator records its draws. Without them, nothing can be shrunk.
    pub(super) fn shrink(
        &self,
        seed: u64,
        mut still_fails: impl FnMut(DataFile) -> Option<bool>,
    ) -> bool {
        let recorded =
            self.with_seed(seed).and_then(|seeded| self.record(seeded)).map(|(_, draws)| draws);
        let Some(recorded) = recorded.ok().filter(|draws| !draws.is_empty()) else { return false };
        draws::shrink(recorded, |candidate, best| {
            // A generator that fails on a candidate only rules that candidate out.
            let Ok((input, used)) = self.replay(seed, candidate) else {
                return Some(Replay { used: best.to_vec(), fails: false });
            };
            let fails = draws::is_simpler(&used, best) && still_fails(input)?;
            Some(Replay { used, fails })
        });
        true
    }

    fn with_seed(&self, seed: u64) -> Result<HelperProgram> {
        Ok(self.helper()?.changed(|program| program.with_argument(seed.to_string())))
    }

    fn legal_output(&self, helper: &HelperProgram) -> Result<DataFile> {
        let input = helper.output(None, self.scratch)?.clean;
        if let Some(file) = &self.spec
            && let Some(violation) = file.violation(&input)?
        {
            let breach = format!(
                "{} printed an input that breaks {}; fix one of the two\n{violation}",
                helper.name, file.label
            );
            if !file.is_unchecked {
                bail!("{breach}");
            }
            self.warning.get_or_init(|| breach);
        }
        Ok(input)
    }

    /// The input that these draws make, with those of them that it took.
    fn replay(&self, seed: u64, draws: &[Draw]) -> Result<(DataFile, Vec<Draw>)> {
        let lines: String = draws.iter().map(|draw| format!("{draw}\n")).collect();
        let file = self.scratch.file_with(lines.as_bytes())?;
        let seeded = self.with_seed(seed)?;
        self.record(seeded.changed(|program| program.with_variable("JUDGE_REPLAY", &file.path)))
    }

    fn record(&self, helper: HelperProgram) -> Result<(DataFile, Vec<Draw>)> {
        let file = self.scratch.empty_file()?;
        let helper = helper.changed(|program| program.with_variable("JUDGE_RECORD", &file.path));
        let input = self.legal_output(&helper)?;
        let recorded = fs::read_to_string(&file.path).at("read", &file.path)?;
        Ok((input, recorded.lines().flat_map(str::parse).collect()))
    }
}
