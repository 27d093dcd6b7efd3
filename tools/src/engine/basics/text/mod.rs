//! Users' text: decoding it, and making it safe and measurable for a terminal.

mod clean;

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{MAIN_SEPARATOR, Path};

pub use clean::{clean, clean_bytes, not_utf8};

/// One printable line. Stray bytes, control codes and invisible characters become escapes.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                '\t' | '\n' | '\r' => write!(shown, "{}", c.escape_default()),
                _ if c.is_ascii_control() => write!(shown, "\\x{:02X}", c as u32),
                _ if is_invisible(c) => write!(shown, "{}", c.escape_unicode()),
                _ => shown.write_char(c),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02X}");
        }
    }
    shown
}

/// It shows on a terminal as itself.
pub fn is_plain(c: char) -> bool {
    !c.is_control() && !is_invisible(c)
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{80}'..='\u{A0}' | '\u{AD}' | '\u{2000}'..='\u{200F}' | '\u{2028}'..='\u{202F}'
        | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
}

/// Terminal columns: two for Korean and other wide characters, none for combining ones.
pub fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> usize {
    match c as u32 {
        // The second range joins a leading consonant: macOS may store file names that way.
        0x300..=0x36F | 0x1160..=0x11FF | 0x3099..=0x309A | 0xFE00..=0xFE0F => 0,
        0x1100..=0x115F | 0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF => 2,
        0xFE30..=0xFE6F | 0xFF01..=0xFF60 | 0xFFE0..=0xFFE6 => 2,
        0x1F300..=0x1FAFF | 0x20000..=0x3FFFD => 2,
        _ => 1,
    }
}

pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// The text, or as much of it as fits with `...` after it.
pub fn clip(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut used = "...".len();
    let fits = |c: &char| {
        used += char_width(*c);
        used <= columns
    };
    text.chars().take_while(fits).collect::<String>() + "..."
}

/// The lines of some output, each printable and short.
pub fn short_lines(bytes: &[u8]) -> Vec<String> {
    let shorten = |line: &[u8]| clip(&visible(&line[..line.len().min(1000)]), 160);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).map(shorten).collect()
}

/// A path as the user would type it from the current folder.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(rest) if rest.as_os_str().is_empty() => ".".into(),
        Ok(rest) => slashed(rest),
        Err(_) if path.is_relative() => slashed(path),
        Err(_) => path.display().to_string(),
    }
}

/// A relative path with `/` between its parts, on every platform.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A command line for the user to type, starting the way this one did.
pub fn command(words: &[&str]) -> String {
    let program = if std::env::var_os("CARGO").is_some() { "cargo judge" } else { "judge" };
    // A Unix shell takes a backslash for an escape, except between single quotes.
    let is_special = |c: char| "\"$`!".contains(c) || c == '\\' && cfg!(unix);
    let quote = |word: &&str| match word {
        _ if word.contains(is_special) => format!(" '{}'", word.replace('\'', r"'\''")),
        _ if word.chars().all(|c| c.is_alphanumeric() || "-_./:\\".contains(c)) => {
            format!(" {word}")
        }
        _ => format!(" \"{word}\""),
    };
    program.to_owned() + &words.iter().map(quote).collect::<String>()
}

/// The command that starts a helper, in backticks.
pub fn helper_command(id: &str, kind: &str) -> String {
    format!("`{}`", command(&["new", id, "--helper", kind]))
}

/// macOS can save a Hangul syllable as its two or three letters (NFD). This joins them again.
pub fn composed(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for c in text.chars() {
        let last = joined.chars().next_back().map_or(0, u32::from);
        // Unicode orders syllables by first consonant, then by 21 vowels, then by 28 endings.
        let syllable = match (last, u32::from(c)) {
            (0x1100..=0x1112, vowel @ 0x1161..=0x1175) => {
                0xAC00 + ((last - 0x1100) * 21 + vowel - 0x1161) * 28
            }
            (0xAC00..=0xD7A3, ending @ 0x11A8..=0x11C2) if (last - 0xAC00).is_multiple_of(28) => {
                last + ending - 0x11A7
            }
            _ => {
                joined.push(c);
                continue;
            }
        };
        joined.pop();
        joined.extend(char::from_u32(syllable));
    }
    joined
}

/// `1 case`, `2 cases`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1,000,000`.
pub fn grouped(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

/// `; did you mean …?` with the nearest of the names, or some of them if none is near.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let distance = |name: &&str| {
        let parts = name.split('_').chain([*name]);
        parts.map(|part| edit_distance(typed, part)).min()
    };
    let names: Vec<&str> = names.into_iter().collect();
    match names.iter().copied().min_by_key(distance) {
        None => String::new(),
        Some(name) if distance(&name) < Some(typed.chars().count()) || name.starts_with(typed) => {
            format!("; did you mean `{name}`?")
        }
        Some(_) => format!("; there are: {}", clip(&names.join(", "), 100)),
    }
}

pub fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.chars().count()).collect();
    for (i, x) in a.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.chars().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j].min(row[j + 1]) + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[row.len() - 1]
}

/// A short name for a value, the same from run to run.
pub fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let group = |chunk: &[u8]| {
        let bits = (0..3).fold(0, |bits, i| bits << 8 | usize::from(*chunk.get(i).unwrap_or(&0)));
        [0, 1, 2, 3]
            .map(|i| if i <= chunk.len() { DIGITS[bits >> (18 - 6 * i) & 63] as char } else { '=' })
    };
    bytes.chunks(3).flat_map(group).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_matches_the_vectors_of_rfc_4648() {
        let encoded = ["", "f", "fo", "foo", "foobar"].map(|text| super::base64(text.as_bytes()));
        assert_eq!(encoded, ["", "Zg==", "Zm8=", "Zm9v", "Zm9vYmFy"]);
    }
}
