//! Tells whether an input is stored already.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::Path;

use engine::basics::error::{At, Result};
use engine::basics::input_style::InputStyle;
use engine::basics::json::Nesting;
use engine::basics::text;
use engine::running::scratch::DataFile;

/// Equal for inputs that are the same once clean. Between JSON values, spaces do not count.
pub fn fingerprint(input: &Path, style: InputStyle) -> Result<u64> {
    let mut sink = Fingerprint { hasher: DefaultHasher::new(), style, nesting: Nesting::default() };
    text::clean(&mut DataFile::open(input)?.rewound()?, &mut sink).at("read", input)?;
    Ok(sink.hasher.finish())
}

struct Fingerprint {
    hasher: DefaultHasher,
    style: InputStyle,
    nesting: Nesting,
}

impl Write for Fingerprint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.style.is_function() {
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
