//! What a search has measured.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use super::sources::{Origin, Source};
use super::trial::{Remark, Tried};
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::TRUSTED_PEAK;
use engine::running::scratch::DataFile;

/// Two inputs of one size count as the same if they agree in this much of their start.
pub(super) const COMPARED_START: Bytes = Bytes::kb(64);

#[derive(Default)]
pub struct Coverage {
    pub rounds: usize,
    /// The different inputs, and those of them whose answers were compared.
    pub tried: Inputs,
    pub compared: Inputs,
    /// These two count rounds.
    pub skipped: usize,
    pub at_limits: usize,
    /// The first remark of each kind, with the number of that kind.
    pub remarks: Vec<(Remark, usize)>,
    /// How many of the battery's inputs there was no time or no round left for.
    pub battery_left: usize,
    /// The spec gave no more inputs, and it is sure to have no more.
    pub is_exhausted: bool,
    pub is_complete: bool,
    pub is_capped: bool,
    /// Why the first skipped input was skipped.
    pub skip_reason: Option<String>,
    /// Of the first input that aimed at the limits and fell short.
    pub shortfall: Option<String>,
    /// Each of these comes with its input's shape.
    pub slowest: Option<(Duration, String)>,
    pub heaviest: Option<(Bytes, String)>,
    /// The input at the limits that took the most memory, or with no figure, was the largest.
    pub(super) heaviest_source: Option<((Option<Bytes>, Bytes), Source)>,
}

#[derive(Default)]
pub struct Inputs {
    digests: HashSet<String>,
    /// With its shape.
    pub largest: Option<(Bytes, String)>,
}

/// One round, without its files.
pub struct Measured {
    origin: Origin,
    size: Bytes,
    digest: String,
    was_compared: bool,
    remark: Option<Remark>,
    time: Option<Duration>,
    memory: Option<Bytes>,
}

impl Measured {
    pub fn of(origin: Origin, tried: &Tried) -> Result<Self> {
        let Tried { case, judgement, was_compared, remark, .. } = tried;
        let (size, time, memory) = (case.input.size()?, judgement.time, judgement.memory);
        let (digest, was_compared, remark) = (digest(&case.input)?, *was_compared, remark.clone());
        Ok(Self { origin, size, digest, was_compared, remark, time, memory })
    }
}

impl Coverage {
    pub(super) fn skip(&mut self, reason: String) {
        self.skipped += 1;
        self.skip_reason.get_or_insert(reason);
    }

    pub(super) fn add(&mut self, measured: &Measured) {
        let Measured { origin, .. } = measured;
        self.tried.add(measured);
        if measured.was_compared {
            self.compared.add(measured);
        }
        if let Some(new) = &measured.remark {
            match self.remarks.iter_mut().find(|(old, _)| discriminant(old) == discriminant(new)) {
                Some((_, count)) => *count += 1,
                None => self.remarks.push((new.clone(), 1)),
            }
        }
        self.at_limits += usize::from(origin.is_at_limits);
        self.is_capped |= origin.is_capped;
        self.shortfall = self.shortfall.take().or_else(|| origin.shortfall.clone());
        let weight = (measured.memory, measured.size);
        if origin.is_at_limits && self.heaviest_source.is_none_or(|(most, _)| weight > most) {
            self.heaviest_source = Some((weight, origin.source));
        }
        self.add_figures(measured);
    }

    pub(super) fn add_figures(&mut self, Measured { origin, time, memory, .. }: &Measured) {
        keep_larger(&mut self.slowest, *time, &origin.shape);
        let memory = memory.filter(|&memory| origin.is_at_limits || memory > TRUSTED_PEAK);
        keep_larger(&mut self.heaviest, memory, &origin.shape);
    }
}

impl Inputs {
    pub fn count(&self) -> usize {
        self.digests.len()
    }

    fn add(&mut self, measured: &Measured) {
        self.digests.insert(measured.digest.clone());
        keep_larger(&mut self.largest, Some(measured.size), &measured.origin.shape);
    }
}

pub(super) fn digest(input: &DataFile) -> Result<String> {
    Ok(text::digest(&(input.size()?.0, input.head(COMPARED_START)?)))
}

fn keep_larger<T: PartialOrd>(record: &mut Option<(T, String)>, figure: Option<T>, shape: &str) {
    if let Some(figure) =
        figure.filter(|figure| record.as_ref().is_none_or(|(most, _)| figure > most))
    {
        *record = Some((figure, shape.into()));
    }
}
