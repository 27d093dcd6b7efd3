//! Learns which inputs are beyond a brute force.
//!
//! A spec makes inputs of every size, and a brute force is meant to be slow. A quick answer to one
//! large input says little of the next, which may not be all zeros. So once it was slow on two
//! inputs, it gets those as hard only while slow runs have taken no more of its time than quick ones.
//! All times are CPU times, so a busy machine does not change what it is asked.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use engine::basics::error::{At, Result};
use engine::running::scratch::DataFile;

/// The time that it gets on a small input and on one at the limits, beside the time it takes to start.
const SMALL_TIME: Duration = Duration::from_millis(400);
const LARGE_TIME: Duration = Duration::from_secs(2);
/// An answer that takes longer is used, but counts as slow.
const COSTLY: Duration = Duration::from_millis(100);
const TINY: Hardness = Hardness { values: 16, digits: 2 };

/// How long an answer is waited for.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    None,
    Short,
    Long,
    /// All the time that a helper gets.
    Full,
}

/// How hard an input is: by how many values it has, and by how long its longest number is.
#[derive(Clone, Copy, Default)]
pub struct Hardness {
    values: u64,
    digits: u64,
}

/// What the runs so far have shown of its speed.
#[derive(Default)]
pub struct Pace {
    /// The time of its quickest run, which is mostly start-up.
    start_up: Option<Duration>,
    /// The most values, and the most digits, that it has answered.
    reached: Hardness,
    /// The inputs on which it was slow, and those of them that it could not answer.
    slow: Vec<Hardness>,
    beyond: Vec<Hardness>,
    quick_time: Duration,
    slow_time: Duration,
    /// On the clock, for all its runs.
    pub waited: Duration,
}

impl Pace {
    /// `None` if the input is not worth asking about.
    pub fn time_for(&self, hardness: Hardness, patience: Patience) -> Option<Duration> {
        let is_past = |marks: &[Hardness]| {
            self.slow_time > self.quick_time
                && marks.iter().filter(|mark| hardness.is_at_least(**mark)).count() >= 2
        };
        let time = match patience {
            Patience::None => return None,
            _ if is_past(&self.beyond) => return None,
            Patience::Short if is_past(&self.slow) => return None,
            Patience::Short if self.start_up.is_some() => SMALL_TIME,
            Patience::Short | Patience::Long => LARGE_TIME,
            Patience::Full => return Some(Duration::MAX),
        };
        Some(time + self.start_up.unwrap_or_default() * 3)
    }

    pub fn has_answered(&self) -> bool {
        self.start_up.is_some()
    }

    pub fn note_answer(&mut self, hardness: Hardness, time: Duration) {
        let start_up = self.start_up.map_or(time, |quickest| quickest.min(time));
        if time > COSTLY + start_up * 3 {
            self.slow.push(self.mark_for(hardness));
            self.slow_time += time;
        } else {
            self.quick_time += time;
        }
        self.start_up = Some(start_up);
        self.reached = Hardness {
            values: self.reached.values.max(hardness.values),
            digits: self.reached.digits.max(hardness.digits),
        };
    }

    pub fn note_timeout(&mut self, hardness: Hardness, time: Duration) {
        // If it hangs on a tiny input, and has answered a harder one, the size was not the cause.
        if TINY.is_at_least(hardness) && self.reached.is_at_least(hardness) {
            return;
        }
        self.slow.push(self.mark_for(hardness));
        self.beyond.push(self.mark_for(hardness));
        self.slow_time += time;
    }

    /// If many numbers are no longer than some that it has managed, then their count was the cause.
    fn mark_for(&self, hardness: Hardness) -> Hardness {
        let is_by_count = !hardness.has_few_values() && hardness.digits <= self.reached.digits;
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

    pub fn has_few_values(self) -> bool {
        self.values <= TINY.values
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
    fn the_first_input_and_large_ones_get_the_longer_time() {
        assert_eq!(Pace::default().time_for(input(5, 3), Patience::Short), Some(LARGE_TIME));
        assert_eq!(
            started().time_for(input(9, 3), Patience::Short),
            Some(SMALL_TIME + START_UP * 3)
        );
        assert_eq!(
            started().time_for(input(9, 3), Patience::Long),
            Some(LARGE_TIME + START_UP * 3)
        );
    }

    #[test]
    fn failing_on_many_values_rules_out_as_many_of_any_length() {
        let mut pace = started();
        pace.note_timeout(input(30, 3), SMALL_TIME);
        assert!(pace.time_for(input(30, 1), Patience::Long).is_some(), "one costs only itself");
        pace.note_timeout(input(30, 3), SMALL_TIME);
        assert_eq!(pace.time_for(input(30, 1), Patience::Long), None);
        assert!(pace.time_for(input(29, 18), Patience::Short).is_some());
    }

    #[test]
    fn failing_on_long_numbers_does_not_rule_out_many_short_ones() {
        let mut pace = started();
        (0..2).for_each(|_| pace.note_timeout(input(2, 10), SMALL_TIME));
        assert_eq!(pace.time_for(input(2, 10), Patience::Long), None);
        assert!(pace.time_for(input(1000, 9), Patience::Short).is_some());
    }

    #[test]
    fn after_two_slow_answers_such_an_input_is_tried_only_with_long_patience() {
        let mut pace = started();
        (0..2).for_each(|_| pace.note_answer(input(20, 3), COSTLY * 2));
        assert_eq!(pace.time_for(input(20, 3), Patience::Short), None);
        assert!(pace.time_for(input(20, 3), Patience::Long).is_some());
        assert!(pace.time_for(input(19, 3), Patience::Short).is_some());
    }

    #[test]
    fn a_hard_input_gets_its_turn_after_quick_answers_that_took_as_long() {
        let mut pace = started();
        pace.note_answer(input(1000, 3), START_UP);
        (0..2).for_each(|_| pace.note_timeout(input(30, 3), SMALL_TIME));
        assert_eq!(pace.time_for(input(30, 3), Patience::Short), None);
        (0..80).for_each(|_| pace.note_answer(input(5, 3), START_UP));
        assert!(pace.time_for(input(30, 3), Patience::Short).is_some());
    }

    #[test]
    fn a_slow_start_does_not_make_an_input_costly() {
        let mut pace = Pace::default();
        pace.note_answer(input(5, 3), COSTLY * 3);
        (0..2).for_each(|_| pace.note_answer(input(20, 3), COSTLY * 4));
        assert!(pace.time_for(input(20, 3), Patience::Short).is_some());
    }
}
