//! Asks a brute force for answers, and learns which inputs are beyond it.
//!
//! A spec makes inputs of every size, and a brute force is meant to be slow. So once it has run out
//! of time on an input, it is not asked about any that is as hard.

use std::io::{BufRead, BufReader};
use std::sync::Mutex;
use std::time::Duration;

use crate::error::{At, Result};
use crate::judging::helper::HelperProgram;
use crate::process::{Limits, Overrun};
use crate::scratch::{CleanFile, DataFile, Scratch};

/// The time that it gets on a small input and on one at the limits, beside the time it takes to start.
const SMALL_TIME: Duration = Duration::from_millis(400);
const LARGE_TIME: Duration = Duration::from_secs(2);
/// A small input that takes longer is answered, but no other like it is worth the search's time.
const COSTLY: Duration = Duration::from_millis(100);
/// A brute force that crashes on fewer values than this was not merely given too many.
const ALWAYS_MANAGEABLE: u64 = 16;

pub struct Brute {
    helper: HelperProgram,
    /// `None` if it must answer every input.
    pace: Option<Mutex<Pace>>,
}

/// How hard an input is: by how many values it has, and by how long its longest number is.
#[derive(Clone, Copy, Default)]
pub struct Hardness {
    pub values: u64,
    digits: u64,
}

/// What the runs so far have shown of its speed.
#[derive(Default)]
struct Pace {
    /// The time of its quickest run, which is mostly start-up.
    start_up: Option<Duration>,
    /// The most values, and the most digits, that it has answered.
    reached: Hardness,
    /// Inputs that it answered slowly, and inputs that it could not answer.
    costly: Vec<Hardness>,
    beyond: Vec<Hardness>,
    /// Why it gave up on a large input, if it was not the time limit.
    crash: Option<String>,
}

impl Brute {
    pub fn for_every_input(helper: HelperProgram) -> Self {
        Self { helper, pace: None }
    }

    pub fn while_quick(helper: HelperProgram) -> Self {
        Self { helper, pace: Some(Mutex::default()) }
    }

    pub fn crash(&self) -> Option<String> {
        self.pace.as_ref()?.lock().unwrap().crash.clone()
    }

    /// `None` if the input is beyond it. An input that `matters` gets more time.
    pub fn answer(
        &self,
        input: &DataFile,
        matters: bool,
        scratch: &Scratch,
    ) -> Result<Option<CleanFile>> {
        let Some(pace) = &self.pace else {
            return self.helper.output(Some(input), scratch).map(Some);
        };
        let hardness = Hardness::of(input)?;
        let Some(time) = pace.lock().unwrap().time_for(hardness, matters) else { return Ok(None) };
        let limits = Limits { time, ..self.helper.limits };
        let finished = self.helper.program.run(Some(input), limits, scratch)?;
        let (time, overrun) = (finished.exit.time, finished.exit.overrun);
        let answer = self.helper.output_of(finished, scratch);

        let mut pace = pace.lock().unwrap();
        let is_larger_than_ever =
            hardness.values > pace.reached.values.max(ALWAYS_MANAGEABLE) && pace.start_up.is_some();
        match answer {
            Ok(answer) => {
                pace.note_answer(hardness, time);
                return Ok(Some(answer));
            }
            Err(_) if overrun.is_some_and(|overrun| overrun != Overrun::Idle) => {}
            Err(error) if is_larger_than_ever || hardness.digits > pace.reached.digits.max(6) => {
                pace.crash.get_or_insert(error.0.lines().next().unwrap_or_default().into());
            }
            Err(error) => return Err(error),
        }
        pace.note_failure(hardness);
        Ok(None)
    }
}

impl Pace {
    fn time_for(&self, hardness: Hardness, matters: bool) -> Option<Duration> {
        let is_past = |marks: &[Hardness]| marks.iter().any(|mark| hardness.is_at_least(*mark));
        let time = if matters || self.start_up.is_none() { LARGE_TIME } else { SMALL_TIME };
        (!is_past(&self.beyond) && (matters || !is_past(&self.costly)))
            .then(|| time + self.start_up.unwrap_or_default() * 3)
    }

    fn note_answer(&mut self, hardness: Hardness, time: Duration) {
        let start_up = self.start_up.map_or(time, |quickest| quickest.min(time));
        if time > COSTLY + start_up * 3 {
            let mark = self.mark_for(hardness);
            self.costly.retain(|other| !other.is_at_least(mark));
            self.costly.push(mark);
        }
        self.start_up = Some(start_up);
        self.reached = Hardness {
            values: self.reached.values.max(hardness.values),
            digits: self.reached.digits.max(hardness.digits),
        };
    }

    fn note_failure(&mut self, hardness: Hardness) {
        self.beyond.push(self.mark_for(hardness));
    }

    /// If the numbers are no longer than some that it has managed, then their count was the cause.
    fn mark_for(&self, hardness: Hardness) -> Hardness {
        let is_by_count =
            hardness.values > self.reached.values && hardness.digits <= self.reached.digits;
        if is_by_count { Hardness { digits: 0, ..hardness } } else { hardness }
    }
}

impl Hardness {
    /// A number is one value, and so is any other character but for spaces and JSON's marks. So
    /// many digits that no integer type holds them are characters too.
    pub fn of(input: &DataFile) -> Result<Self> {
        let (mut hardness, mut digits) = (Self::default(), 0);
        let mut reader = BufReader::new(input.rewound()?);
        loop {
            let bytes = reader.fill_buf().at("read", &input.path)?;
            for byte in bytes {
                digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
                let is_value = matches!(digits, 1 | 20..)
                    || digits == 0
                        && !matches!(byte, b' ' | b'\n' | b'-' | b',' | b'[' | b']' | b'"');
                hardness.values += u64::from(is_value);
                hardness.digits = hardness.digits.max(digits.min(20));
            }
            match bytes.len() {
                0 => return Ok(hardness),
                length => reader.consume(length),
            }
        }
    }

    fn is_at_least(self, other: Self) -> bool {
        self.values >= other.values && self.digits >= other.digits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START_UP: Duration = Duration::from_millis(10);

    fn input(values: u64, digits: u64) -> Hardness {
        Hardness { values, digits }
    }

    /// After one quick answer to 5 values of up to 3 digits.
    fn started() -> Pace {
        let mut pace = Pace::default();
        pace.note_answer(input(5, 3), START_UP);
        pace
    }

    #[test]
    fn the_first_input_and_those_that_matter_get_the_longer_time() {
        assert_eq!(Pace::default().time_for(input(5, 3), false), Some(LARGE_TIME));
        assert_eq!(started().time_for(input(9, 3), false), Some(SMALL_TIME + START_UP * 3));
        assert_eq!(started().time_for(input(9, 3), true), Some(LARGE_TIME + START_UP * 3));
    }

    #[test]
    fn failing_on_many_values_rules_out_as_many_of_any_length() {
        let mut pace = started();
        pace.note_failure(input(30, 3));
        assert_eq!(pace.time_for(input(30, 1), true), None);
        assert!(pace.time_for(input(29, 18), false).is_some());
    }

    #[test]
    fn failing_on_long_numbers_does_not_rule_out_many_short_ones() {
        let mut pace = started();
        pace.note_failure(input(2, 10));
        assert_eq!(pace.time_for(input(2, 10), true), None);
        assert!(pace.time_for(input(1000, 9), false).is_some());
    }

    #[test]
    fn after_a_slow_answer_such_an_input_is_tried_only_if_it_matters() {
        let mut pace = started();
        pace.note_answer(input(20, 3), COSTLY * 2);
        assert_eq!(pace.time_for(input(20, 3), false), None);
        assert!(pace.time_for(input(20, 3), true).is_some());
        assert!(pace.time_for(input(19, 3), false).is_some());
    }

    #[test]
    fn a_slow_start_does_not_make_an_input_costly() {
        let mut pace = Pace::default();
        pace.note_answer(input(5, 3), COSTLY * 3);
        pace.note_answer(input(20, 3), COSTLY * 4);
        assert!(pace.time_for(input(20, 3), false).is_some());
    }
}
