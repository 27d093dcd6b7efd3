//! What a search has measured.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use super::sources::{Origin, Round};
use super::trial::{Remark, Tried};
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::process::TRUSTED_PEAK;

/// Two inputs of one size count as the same if they agree in this much of their start.
const COMPARED_START: Bytes = Bytes::kb(64);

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
    pub is_capped: bool,
    /// Why the first skipped input was skipped.
    pub skip_reason: Option<String>,
    /// Of the first input that aimed at the limits and fell short.
    pub shortfall: Option<String>,
    /// Each of these comes with its input's shape.
    pub slowest: Option<(Duration, String)>,
    pub heaviest: Option<(Bytes, String)>,
    /// The round at the limits that took the most memory, or with no figure, had the largest input.
    pub(super) heaviest_round: Option<((Option<Bytes>, Bytes), Round)>,
}

#[derive(Default)]
pub struct Inputs {
    digests: HashSet<String>,
    /// With its shape.
    pub largest: Option<(Bytes, String)>,
}

/// One round, without its files.
pub struct Measured {
    round: Round,
    origin: Origin,
    size: Bytes,
    digest: String,
    was_compared: bool,
    remark: Option<Remark>,
    time: Option<Duration>,
    memory: Option<Bytes>,
}

impl Measured {
    pub fn of(round: Round, origin: Origin, tried: &Tried) -> Result<Self> {
        let Tried { case, judgement, was_compared, remark, .. } = tried;
        let (size, time, memory) = (case.input.size()?, judgement.time, judgement.memory);
        let digest = text::digest(&(size.0, case.input.head(COMPARED_START)?));
        Ok(Self {
            round,
            origin,
            size,
            digest,
            was_compared: *was_compared,
            remark: remark.clone(),
            time,
            memory,
        })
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
        if origin.is_at_limits && self.heaviest_round.is_none_or(|(most, _)| weight > most) {
            self.heaviest_round = Some((weight, measured.round));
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

fn keep_larger<T: PartialOrd>(record: &mut Option<(T, String)>, figure: Option<T>, shape: &str) {
    if let Some(figure) =
        figure.filter(|figure| record.as_ref().is_none_or(|(most, _)| figure > most))
    {
        *record = Some((figure, shape.into()));
    }
}
