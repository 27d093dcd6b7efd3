//! Tells whether an input is stored already.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::Path;

use crate::error::{At, Result};
use crate::input_style::InputStyle;
use crate::json::Nesting;
use crate::scratch::DataFile;
use crate::text;
use crate::workspace::Problem;

/// Equal for inputs that are the same once clean. Between JSON values, spaces do not count.
pub fn fingerprint(input: &Path, problem: &Problem) -> Result<u64> {
    let is_json = problem.site.style == InputStyle::Function;
    let mut sink = Fingerprint { is_json, ..Fingerprint::default() };
    text::clean(DataFile::open(input)?.rewound()?, &mut sink).at("read", input)?;
    Ok(sink.hasher.finish())
}

#[derive(Default)]
struct Fingerprint {
    hasher: DefaultHasher,
    is_json: bool,
    nesting: Nesting,
}

impl Write for Fingerprint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_json {
            for &byte in bytes {
                self.nesting.follow(byte);
                if byte != b' ' || self.nesting.is_open() {
                    self.hasher.write_u8(byte);
                }
            }
        } else {
            self.hasher.write(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
