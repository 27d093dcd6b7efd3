//! Reads numbers, fixed text and `let` values.

use super::violation::Cause;
use super::{Fits, Reader};
use crate::spec::expr::Expr;
use crate::spec::interval::Interval;
use crate::spec::part::{Format, Part, Scalar};

/// No number of 128 bits is longer, with its sign, its point and some padding.
const LONGEST_NUMBER: usize = 60;

impl Reader<'_, '_> {
    pub(super) fn number(&mut self, part: &Part, scalar: &Scalar) -> Fits {
        let rest = self.rest().as_bytes();
        let is_in_number = |&(index, byte): &(usize, &u8)| {
            byte.is_ascii_digit() || *byte == b'.' || index == 0 && *byte == b'-'
        };
        let mut length =
            rest.iter().take(LONGEST_NUMBER).enumerate().take_while(is_in_number).count();
        if self.in_join && length > 1 {
            length -= self.choose(length);
        }
        let value = match &scalar.ranges[..] {
            [only] if only.ends().all(|end| *end == Expr::Hole) => whole_part(&rest[..length]),
            _ => parse(&rest[..length], scalar.format),
        };
        let evaluator = self.values.evaluator();
        let ranges = || scalar.ranges.iter().filter_map(|bounds| evaluator.range(bounds));
        let Some(value) = value.filter(|&value| ranges().any(|range| range.contains(value))) else {
            let is_worth_telling = scalar.ranges.len() == 1 && !scalar.slots_read().is_empty();
            let range = if is_worth_telling { ranges().next() } else { None };
            return self.fail(part, Cause::Value(range.map(|range| (range, scalar.format))));
        };
        self.values.set(scalar.slot, value, Some(self.at));
        self.values.record(value);
        self.at += length;
        Ok(())
    }

    pub(super) fn literal(&mut self, part: &Part, text: &str) -> Fits {
        let start = self.at;
        if text.chars().all(|c| self.next_character() == Some(c)) {
            return Ok(());
        }
        self.at = start;
        self.fail(part, Cause::Value(None))
    }

    /// Until a length shows it, a `let` value is any value of its range.
    pub(super) fn hidden(&mut self, part: &Part, scalar: &Scalar) -> Fits {
        let domain = self.values.evaluator().domain(&scalar.ranges);
        self.lets.offsets.insert(scalar.slot, self.at);
        let known = self.lets.shown.get(&(scalar.slot, self.at)).copied();
        let range = match (known, domain.hull()) {
            (Some(value), _) if domain.contains(value) => Interval::point(value),
            (None, Some(hull)) => hull,
            _ => return self.fail(part, Cause::Unmet { at: None, facts: String::new() }),
        };
        self.values.set(scalar.slot, range.low, Some(self.at));
        self.values.record(range.low);
        self.values.latest[scalar.slot.0] = range;
        Ok(())
    }

    /// Moves past one character of the line, or inside quotes, of the JSON string.
    pub(super) fn next_character(&mut self) -> Option<char> {
        let rest = self.rest();
        let (c, length) = match rest.chars().next()? {
            '\n' => return None,
            '"' if self.in_quotes => return None,
            '\\' if self.in_quotes => [2, 6, 12]
                .into_iter()
                .find_map(|length| Some((unescape(rest.get(..length)?)?, length)))?,
            c => (c, c.len_utf8()),
        };
        self.at += length;
        Some(c)
    }
}

fn unescape(escape: &str) -> Option<char> {
    match crate::basics::json::parse(&format!("\"{escape}\"")) {
        Ok(crate::basics::json::Value::String(text)) => text.parse().ok(),
        _ => None,
    }
}

/// `?..=?` says nothing of decimal places or of zeros in front.
fn whole_part(written: &[u8]) -> Option<i128> {
    let written = str::from_utf8(written).ok()?;
    let (whole, fraction) = written.split_once('.').unwrap_or((written, "0"));
    fraction.parse::<u128>().and(whole.parse()).ok()
}

/// The number, scaled by its format's places, if it is written as the format allows.
fn parse(written: &[u8], format: Format) -> Option<i128> {
    let Format::Number { places, width } = format else { return None };
    let unsigned = written.strip_prefix(b"-").unwrap_or(written);
    let (whole, fraction) = match unsigned.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < unsigned.len() => (&unsigned[..point], &unsigned[point + 1..]),
        _ => (unsigned, &[][..]),
    };
    let width = width.max(1);
    let is_padded_right = whole.len() == width || whole.len() > width && whole[0] != b'0';
    if !is_padded_right {
        return None;
    }
    let missing_places = places.checked_sub(fraction.len() as u32)?;
    let mut digits = whole.iter().chain(fraction).map(|&byte| char::from(byte).to_digit(10));
    // Most numbers need no multiplication in 128 bits, which is slow.
    let value = match whole.len() + fraction.len() {
        ..19 => digits.try_fold(0, |value, digit| Some(value * 10 + u64::from(digit?)))?.into(),
        _ => digits
            .try_fold(0_i128, |value, digit| value.checked_mul(10)?.checked_add(digit?.into()))?,
    };
    let value = if missing_places == 0 {
        value
    } else {
        value.checked_mul(10_i128.checked_pow(missing_places)?)?
    };
    Some(if unsigned.len() < written.len() { -value } else { value })
}
