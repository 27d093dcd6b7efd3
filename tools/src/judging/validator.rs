//! Asks a validator whether an input is legal.

use super::helper::HelperProgram;
use crate::compile::Builder;
use crate::workspace::cases::Case;
use crate::workspace::{Helper, Problem};
use engine::basics::error::{Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::{DataFile, Scratch};

#[derive(Clone)]
pub struct Validator(HelperProgram);

impl Validator {
    pub fn build(builder: &Builder, problem: &Problem) -> Result<Option<Self>> {
        Ok(HelperProgram::build(builder, problem, Helper::Validator)?.map(Self))
    }

    /// Why the input is not legal. A failed `assert!` is a way to say so, and so is a `solution`
    /// that returns false.
    pub fn objection(&self, input: &DataFile, scratch: &Scratch) -> Result<Option<String>> {
        let Self(HelperProgram { program, limits, name, .. }) = self;
        let finished = program.run(Some(input), *limits, scratch)?;
        if finished.exit.overrun.is_some() {
            bail!("{name} went over its time or memory; it must end on every input");
        }
        if finished.exit.is_clean() {
            return match finished.stdout.head(Bytes::kb(1))?.trim_ascii() {
                _ if !program.has_result_file() => Ok(None),
                b"true" => Ok(None),
                b"false" => Ok(Some(format!("{name} rejects it"))),
                _ => bail!("{name} returned neither true nor false; make it return a bool"),
            };
        }
        let said = text::short_lines(&finished.stderr.tail(Bytes::kb(4))?);
        let is_reason = |line: &&String| !line.is_empty() && !line.starts_with("note: ");
        Ok(Some(match said.iter().rfind(is_reason) {
            Some(reason) => format!("{name} rejects it: {reason}"),
            None => format!("{name} rejects it"),
        }))
    }

    /// A warning if the user's own validator rejects an official sample.
    pub fn doubt(&self, problem: &Problem, scratch: &Scratch) -> Option<String> {
        let rejected = |sample: &Case| {
            let objection = self.objection(&sample.open_input(scratch).ok()?, scratch).ok()??;
            Some(format!("{} is official, but {objection}; check the validator", sample.name))
        };
        if self.0.is_borrowed {
            return None;
        }
        problem.cases().ok()?.iter().filter(|case| case.is_sample()).find_map(rejected)
    }
}
