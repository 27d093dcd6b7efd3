//! Reads blocks, lists and texts, and finds their lengths.

use super::violation::Cause;
use super::{Backtrack, Fits, Reader};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Format, Kind, Layout, Part, Repetition, Scalar};
use crate::spec::search;

/// Items that take no room, such as empty lines at the end, are not counted beyond this.
const MOST_EMPTY_ITEMS: i128 = 1 << 23;

impl Reader<'_, '_> {
    pub(super) fn repetition(&mut self, part: &Part, repetition: &Repetition) -> Fits {
        let (start, length) = (self.at, &repetition.length);
        let mut lengths = self.values.evaluator().domain(&length.ranges);
        lengths.keep_within(Interval::NATURAL);
        let Some(wanted) = lengths.hull() else {
            return self.fail(part, Cause::Unmet { at: None, facts: String::new() });
        };
        self.values.enter(repetition);
        let length_at = self.values.mark().tape;
        self.values.record(0);
        let (found, unit) = match &repetition.body.kind {
            Kind::Scalar(letter) if letter.format == Format::Character => {
                (self.text(part, letter, wanted)?, "character")
            }
            _ if repetition.layout == Layout::Block => (self.block(repetition, wanted)?, "item"),
            _ => (self.list(part, repetition, wanted)?, "item"),
        };
        if !lengths.contains(found) || !self.solve(length, found) {
            return self.fail(part, Cause::Length { start, found, unit, wanted });
        }
        self.values.set(length.slot, found, Some(start));
        if let Some(tape) = &mut self.values.tape {
            tape[length_at] = found;
        }
        Ok(())
    }

    pub(super) fn item(&mut self, repetition: &Repetition, before: i128) -> Fits {
        self.values.latest[repetition.length.slot.index().0] = Interval::point(before + 1);
        if before > self.input.len() as i128 + MOST_EMPTY_ITEMS {
            return self.fail(&repetition.body, Cause::Value(None));
        }
        if before > 0 {
            self.separator(&repetition.body, &repetition.layout)?;
        }
        match repetition.layout {
            Layout::Words | Layout::Array => {
                self.in_any_way(|reader| reader.part(&repetition.body))
            }
            _ => self.part(&repetition.body),
        }
    }

    fn block(&mut self, repetition: &Repetition, wanted: Interval) -> Result<i128, Backtrack> {
        let mut found = 0;
        while found < wanted.high {
            let is_open = wanted.value().is_none();
            let is_at_end = found >= wanted.low && self.rest().trim_start().is_empty();
            if is_open
                && (is_at_end || repetition.until.as_ref().is_some_and(|line| self.would_fit(line)))
            {
                break;
            }
            let start = self.bookmark();
            match self.item(repetition, found) {
                Ok(()) => found += 1,
                // The last block of a test ends where the next test starts.
                Err(Backtrack) if is_open && repetition.until.is_none() && found >= wanted.low => {
                    self.return_to(start);
                    break;
                }
                Err(Backtrack) => return Err(Backtrack),
            }
        }
        Ok(found)
    }

    fn list(
        &mut self,
        part: &Part,
        repetition: &Repetition,
        wanted: Interval,
    ) -> Result<i128, Backtrack> {
        let (layout, mut found) = (&repetition.layout, 0);
        self.bracket(part, layout, "[")?;
        loop {
            let goes_on = match layout {
                Layout::Array => !self.rest().trim_start().starts_with(']'),
                _ if found >= wanted.high => false,
                Layout::Words if self.is_at_line_end() => {
                    // Only items that may be empty can still come.
                    found < wanted.low && self.would_fit(&repetition.body)
                }
                _ => found < wanted.low || self.choose(2) == 0,
            };
            if !goes_on {
                break;
            }
            self.item(repetition, found)?;
            found += 1;
        }
        self.bracket(part, layout, "]")?;
        Ok(found)
    }

    /// Takes all the characters that fit. In a `join`, or with spaces among them, maybe fewer.
    fn text(&mut self, part: &Part, letter: &Scalar, wanted: Interval) -> Result<i128, Backtrack> {
        let letters = self.values.evaluator().domain(&letter.ranges);
        let start = self.bookmark();
        let may_stop_early = self.in_join || !self.in_quotes && letters.contains(b' '.into());
        let most = if may_stop_early { wanted.high } else { i128::MAX };
        let mut found = self.take_letters(letter, &letters, most);
        if may_stop_early && found > wanted.low {
            let fewer = self.choose((found - wanted.low + 1) as usize) as i128;
            if fewer > 0 {
                self.return_to(start);
                found = self.take_letters(letter, &letters, found - fewer);
            }
        }
        let is_whole = may_stop_early
            || if self.in_quotes { self.rest().starts_with('"') } else { self.is_at_word_end() };
        if is_whole { Ok(found) } else { self.fail(part, Cause::Value(None)) }
    }

    fn take_letters(&mut self, letter: &Scalar, letters: &Domain, most: i128) -> i128 {
        let mut found = 0;
        while found < most {
            let start = self.at;
            let code = self.next_character().map(|c| i128::from(u32::from(c)));
            let Some(code) = code.filter(|&code| letters.contains(code)) else {
                self.at = start;
                break;
            };
            self.values.set(letter.slot, code, Some(start));
            self.values.record(code);
            found += 1;
        }
        found
    }

    /// Reads a `let` value off a length. Says whether some value gives that length.
    fn solve(&mut self, length: &Scalar, found: i128) -> bool {
        let (Some(expr), 1..) = (length.exact(), self.lets.offsets.len()) else { return true };
        let is_unknown = |slot: &_| {
            self.lets.offsets.contains_key(slot) && self.values.latest[slot.0].value().is_none()
        };
        let [slot] = expr.slots().into_iter().filter(is_unknown).collect::<Vec<_>>()[..] else {
            // The items may have set the value, after the possible lengths were worked out.
            return self
                .values
                .evaluator()
                .evaluate(expr)
                .is_none_or(|length| length.contains(found));
        };
        let mut evaluator = self.values.evaluator();
        let domain = evaluator.domain_of(slot);
        let value = search::nearest(&domain, found, None, |tried| {
            evaluator.latest.to_mut()[slot.0] = tried;
            evaluator.evaluate(expr).is_some_and(|length| length.contains(found))
        });
        let Some(value) = value else { return false };
        self.lets.solved.push((slot, self.values.latest[slot.0]));
        self.values.replace_latest(slot, value);
        self.lets.shown.insert((slot, self.lets.offsets[&slot]), value);
        true
    }
}
