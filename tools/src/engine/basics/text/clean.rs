//! Turns text as editors, shells and browsers save it into clean UTF-8 with LF, a chunk at a time.

use std::borrow::Cow;
use std::io::{self, Read, Write};

const CHUNK: usize = 32 << 10;

#[derive(Clone, Copy, Default)]
pub struct Cleaned {
    pub changed: bool,
    /// There were no-break or zero-width spaces, which the user cannot see and should hear of.
    pub odd_spaces: bool,
}

/// Joins the two bytes of a UTF-16 unit.
type ByteOrder = fn([u8; 2]) -> u16;

/// Copies `reader` to `writer` as UTF-8, with no byte-order mark and an LF after every line.
pub fn clean(reader: &mut dyn Read, writer: &mut dyn Write) -> io::Result<Cleaned> {
    let (mut pending, mut cleaned) = (Vec::with_capacity(CHUNK + 4), Cleaned::default());
    let (mut encoding, mut last_read, mut last_written) = (None, None, '\n');
    let mut at_end = false;
    while !at_end {
        at_end = reader.take(CHUNK as u64).read_to_end(&mut pending)? < CHUNK;
        let utf16 = *encoding.get_or_insert_with(|| utf16_order(&pending));
        let (text, used) = match utf16 {
            None => decode_utf8(&pending, at_end)?,
            Some(order) => decode_utf16(&pending, order, at_end)?,
        };
        if text.contains('\0') {
            return Err(invalid("it holds NUL bytes, so it is not UTF-8 or UTF-16 text"));
        }
        let is_plain = text.is_ascii() && !text.contains('\r') && last_read != Some('\r');
        let normalize = |c| normalize(last_read.replace(c), c, &mut cleaned);
        let normal: Cow<str> =
            if is_plain { (&*text).into() } else { text.chars().filter_map(normalize).collect() };
        cleaned.changed |= utf16.is_some() || normal != text;
        last_read = text.chars().next_back();
        last_written = normal.chars().next_back().unwrap_or(last_written);
        writer.write_all(normal.as_bytes())?;
        pending.drain(..used);
    }
    if last_written != '\n' {
        cleaned.changed = true;
        writer.write_all(b"\n")?;
    }
    Ok(cleaned)
}

pub fn clean_bytes(bytes: &[u8]) -> io::Result<(String, Cleaned)> {
    let mut text = Vec::new();
    let cleaned = clean(&mut &*bytes, &mut text)?;
    Ok((String::from_utf8(text).map_err(io::Error::other)?, cleaned))
}

pub fn not_utf8() -> io::Error {
    invalid("it is not UTF-8, but perhaps CP949, UTF-16 or another encoding")
}

fn invalid(cause: &str) -> io::Error {
    let message = format!("{cause}; save it as UTF-8");
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// The byte-order mark decides. Stored UTF-16 cases without one have always opened, so those are
/// known by the zero half of their ASCII characters.
fn utf16_order(start: &[u8]) -> Option<ByteOrder> {
    let head = &start[..start.len().min(256)];
    let many_zeros = |first| {
        let halves = head.iter().skip(first).step_by(2);
        halves.filter(|&&byte| byte == 0).count() * 6 > head.len()
    };
    match head {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ if many_zeros(1) => Some(u16::from_le_bytes),
        _ if many_zeros(0) => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// The whole characters in `bytes`, and how many bytes they took.
fn decode_utf8(bytes: &[u8], at_end: bool) -> io::Result<(Cow<'_, str>, usize)> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok((text.into(), bytes.len())),
        Err(cut) if cut.error_len().is_none() && !at_end => {
            decode_utf8(&bytes[..cut.valid_up_to()], true)
        }
        Err(_) => Err(not_utf8()),
    }
}

fn decode_utf16(bytes: &[u8], order: ByteOrder, at_end: bool) -> io::Result<(Cow<'_, str>, usize)> {
    let mut units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(order).collect();
    units.pop_if(|last| (0xD800..0xDC00).contains(last));
    let used = units.len() * 2;
    match String::from_utf16(&units) {
        Ok(text) if !at_end || used == bytes.len() => Ok((text.into(), used)),
        _ => Err(invalid("it is damaged UTF-16")),
    }
}

/// What a character becomes. Only the first one of a text has no `previous`.
fn normalize(previous: Option<char>, c: char, cleaned: &mut Cleaned) -> Option<char> {
    let replacement = match (previous, c) {
        (_, '\r') => return Some('\n'),
        (Some('\r'), '\n') | (None, '\u{FEFF}') => return None,
        (_, '\u{A0}' | '\u{2007}' | '\u{202F}') => Some(' '),
        (_, '\u{200B}' | '\u{2060}' | '\u{FEFF}') => None,
        _ => return Some(c),
    };
    cleaned.odd_spaces = true;
    replacement
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::random::Random;

    #[test]
    fn every_way_of_saving_a_text_reads_back_across_chunk_ends() {
        let mut random = Random::new(1);
        for _ in 0..40 {
            let length = [3, 40, CHUNK][random.below(3)];
            let mut text = random.text(&["1", " ", "가", "😀", "a\n"], length) + "\n";
            text.insert(0, '7');
            let saved = format!("\u{FEFF}{}", text.replace('\n', random.pick(&["\r\n", "\r"])));
            let little = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [saved.into_bytes(), little, big] {
                let (clean, cleaned) = clean_bytes(&bytes).unwrap();
                assert!(clean == text && cleaned.changed && !cleaned.odd_spaces);
            }
            assert!(!clean_bytes(text.as_bytes()).unwrap().1.changed);
        }
    }

    #[test]
    fn any_bytes_are_refused_or_become_text_that_needs_no_more_cleaning() {
        let mut random = Random::new(2);
        let alphabet = b"\0\r\n a\xFF\xFE\xEF\xBB\xBF\xC2\xA0\xD8";
        for _ in 0..20_000 {
            let bytes: Vec<u8> = (0..random.below(8)).map(|_| random.pick(alphabet)).collect();
            if let Ok((text, _)) = clean_bytes(&bytes) {
                assert!(!clean_bytes(text.as_bytes()).unwrap().1.changed, "{bytes:?}");
            }
        }
    }
}
