//! How a search shares its rounds and its time among its stages.

use std::time::Duration;

/// Without `--seconds` and `--rounds`, these many small inputs and shapes at the limits are tried
/// even after the time is up. So a busy machine finds the common bugs too.
const LEAST_SMALL: usize = 48;
const LEAST_AT_LIMITS: usize = 8;
/// Not even those are started after this long.
const LONGEST: Duration = Duration::from_secs(30);
const GROWING_ROUNDS: usize = 220;

#[derive(Clone, Copy)]
pub enum Budget {
    /// That of `copy`. It has no further stage.
    Quick,
    Usual,
    /// The search stops at whichever comes first.
    Given {
        rounds: Option<usize>,
        time: Option<Duration>,
    },
}

/// The parts of a search, in their order.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The smallest inputs first.
    Growing,
    /// The archive's inputs.
    Fixed,
    /// The inputs at the limits.
    Battery,
    Further,
}

/// What inputs there are.
#[derive(Clone, Copy)]
pub struct Supply {
    pub has_generator: bool,
    pub has_fixed: bool,
    pub has_spec: bool,
}

impl Supply {
    pub fn is_empty(self) -> bool {
        !self.has_spec && !self.has_generator && !self.has_fixed
    }
}

pub struct Phase {
    pub stage: Stage,
    pub least_rounds: usize,
    /// It also ends when its inputs run out.
    pub most_rounds: usize,
    /// From the start of the search.
    deadline: Option<Duration>,
    /// The time that the brute force takes does not count towards the deadline.
    is_own_time: bool,
}

/// A time on the clock, and how much of it each core has waited for the brute force.
#[derive(Clone, Copy)]
pub struct Spent {
    pub in_all: Duration,
    pub waiting: Duration,
    /// Accepted code has broken a limit too. Such a round takes seconds, and shows nothing.
    pub is_in_vain: bool,
}

impl Budget {
    fn time(self) -> Option<Duration> {
        match self {
            Self::Quick => Some(Duration::from_secs(2)),
            Self::Usual => Some(Duration::from_secs(10)),
            Self::Given { time, .. } => time,
        }
    }

    pub fn shrinking_time(self) -> Duration {
        Duration::from_secs(if let Self::Quick = self { 2 } else { 10 })
    }

    pub fn rounds(self) -> usize {
        if let Self::Given { rounds: Some(rounds), .. } = self { rounds } else { usize::MAX }
    }

    pub fn phases(self, supply: Supply) -> Vec<Phase> {
        let is_given = matches!(self, Self::Given { .. });
        let phase = |stage, least_rounds, most_rounds, time_share| Phase {
            stage,
            least_rounds: if is_given {
                usize::from(stage == Stage::Growing)
            } else {
                least_rounds
            },
            most_rounds,
            deadline: self.time().map(|time| time.mul_f64(time_share)),
            is_own_time: !is_given && stage != Stage::Further,
        };
        let has_large = supply.has_fixed || supply.has_spec;
        let kept_for_large = if has_large { self.rounds() / 4 } else { 0 };
        let (small, all) = (GROWING_ROUNDS.min(self.rounds() - kept_for_large), usize::MAX);
        vec![
            phase(Stage::Growing, LEAST_SMALL, small, if has_large { 0.4 } else { 1.0 }),
            phase(Stage::Fixed, all, all, 1.0),
            phase(Stage::Battery, LEAST_AT_LIMITS, all, 1.0),
            phase(Stage::Further, 0, if let Self::Quick = self { 0 } else { all }, 1.0),
        ]
    }

    /// The brute force may take about half of a phase's time. Past that, inputs are tried without it.
    pub fn may_wait(self, in_phase: Spent) -> bool {
        self.time().is_none_or(|time| in_phase.waiting <= time / 8 + in_phase.in_all / 2)
    }
}

impl Phase {
    pub fn has_time_for(&self, round: usize, spent: Spent) -> bool {
        let not_counted = if self.is_own_time { spent.waiting } else { Duration::ZERO };
        round < self.least_rounds && spent.in_all < LONGEST && !spent.is_in_vain
            || self.deadline.is_none_or(|deadline| spent.in_all < deadline + not_counted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPEC: Supply = Supply { has_generator: false, has_fixed: false, has_spec: true };

    fn spent(in_all: u64, waiting: u64) -> Spent {
        let [in_all, waiting] = [in_all, waiting].map(Duration::from_secs);
        Spent { in_all, waiting, is_in_vain: false }
    }

    #[test]
    fn the_least_work_is_done_after_the_time_is_up_but_not_after_the_cap() {
        let phases = Budget::Quick.phases(SPEC);
        assert!(phases[0].has_time_for(47, spent(9, 0)) && phases[2].has_time_for(7, spent(9, 0)));
        assert!(
            !phases[0].has_time_for(48, spent(9, 0)) && !phases[2].has_time_for(8, spent(9, 0))
        );
        assert!(!phases[0].has_time_for(0, spent(31, 0)));
        assert!(!phases[2].has_time_for(2, Spent { is_in_vain: true, ..spent(9, 0) }));
    }

    #[test]
    fn a_slow_brute_force_takes_no_time_from_the_battery_unless_the_time_was_given() {
        assert!(Budget::Usual.phases(SPEC)[2].has_time_for(19, spent(12, 5)));
        let given = Budget::Given { rounds: None, time: Some(Duration::from_secs(10)) };
        assert!(!given.phases(SPEC)[2].has_time_for(0, spent(12, 5)));
        assert!(given.may_wait(spent(4, 3)) && !given.may_wait(spent(4, 4)));
    }
}
