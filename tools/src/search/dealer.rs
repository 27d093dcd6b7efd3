//! Decides where each round's input comes from. It does so in the order of the rounds, whichever
//! core asks first, so the same seed always gives the same inputs.

use std::collections::HashMap;
use std::ops::Range;

use super::coverage::Coverage;
use super::plan::Stage;
use super::sources::{Source, Sources};
use engine::spec::{MadeInput, Swarm};

pub struct Dealer<'a> {
    swarm: Option<Swarm<'a>>,
    generators: usize,
    fixed: Range<usize>,
    first_seed: u64,
    /// How many rounds the spec and the generators have shared, and how many the generators had.
    shared: usize,
    generated: usize,
    /// For each round so far.
    dealt: Vec<Source>,
    /// The swarm's inputs that no round has fetched yet.
    waiting: HashMap<usize, MadeInput>,
}

impl<'a> Dealer<'a> {
    pub fn new(sources: &'a Sources, first_seed: u64) -> Self {
        let swarm = sources.spec.as_ref().map(|file| Swarm::new(&file.spec, first_seed));
        let (generators, fixed) = (sources.generators.len(), 0..sources.fixed.len());
        let (shared, generated, dealt, waiting) = Default::default();
        Self { swarm, generators, fixed, first_seed, shared, generated, dealt, waiting }
    }

    pub fn can_try_all(&self) -> bool {
        self.swarm.as_ref().is_some_and(Swarm::can_try_all)
    }

    /// A round's source, with its input if that is made already. `None` if the stage has no more.
    pub fn deal(&mut self, round: usize, stage: Stage) -> Option<(Source, Option<MadeInput>)> {
        while self.dealt.len() <= round {
            let source = match stage {
                Stage::Fixed => Source::Fixed(self.fixed.next()?),
                Stage::Battery => self.ask_swarm(Swarm::next_at_limits)?,
                Stage::Growing | Stage::Further => self.next_shared()?,
            };
            self.dealt.push(source);
        }
        Some((self.dealt[round], self.waiting.remove(&round)))
    }

    /// Hears which inputs of a batch were legal, and tells how far the spec's inputs have come.
    pub fn note(&mut self, validated: &[(Source, bool)], coverage: &mut Coverage) {
        let Some(swarm) = &mut self.swarm else { return };
        for &(source, is_valid) in validated {
            if let Source::Spec(recipe) = source {
                swarm.note_validity(recipe, is_valid);
            }
        }
        coverage.is_exhausted = swarm.is_exhausted();
        coverage.is_complete = swarm.is_complete() && coverage.rounds == self.dealt.len();
        coverage.battery_left = if coverage.is_complete { 0 } else { swarm.left_at_limits() };
    }

    /// Beside a spec, the generators take every third round.
    fn next_shared(&mut self) -> Option<Source> {
        let is_generators_turn = self.generators > 0 && self.shared % 3 == 2;
        let seed = self.first_seed.wrapping_add(self.shared as u64);
        self.shared += 1;
        if !is_generators_turn && let Some(source) = self.ask_swarm(Swarm::next) {
            return Some(source);
        }
        let number = self.generated.checked_rem(self.generators)?;
        self.generated += 1;
        Some(Source::Generator { number, seed })
    }

    fn ask_swarm(&mut self, next: fn(&mut Swarm<'a>) -> Option<MadeInput>) -> Option<Source> {
        let made = next(self.swarm.as_mut()?)?;
        let source = Source::Spec(made.recipe);
        self.waiting.insert(self.dealt.len(), made);
        Some(source)
    }
}
