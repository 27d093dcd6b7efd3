//! Cuts an output into tokens, in bounded memory.

use std::io::{self, BufRead};

use crate::json::Nesting;

/// A longer token comes in pieces, which are then compared one by one.
const MAX_TOKEN: usize = 256 << 10;

/// Both count from zero; the column is in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

/// The whitespace before a token, apart from any at the ends of lines.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Gap {
    newlines: u64,
    /// A hash of the spaces and tabs after the last newline.
    indent: u64,
}

pub struct Scanner<R> {
    reader: R,
    /// JSON has marks that are tokens of their own, and strings and objects that hold spaces.
    json: bool,
    here: Place,
    nesting: Nesting,
    pub token: Vec<u8>,
    pub gap: Gap,
    /// The token is a further piece of the one before.
    pub continues: bool,
    /// Where the token starts; at the end, where the last one did.
    pub place: Place,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(reader: R, json: bool) -> Self {
        let (here, nesting, token, gap, place) = Default::default();
        Self { reader, json, here, nesting, token, gap, continues: false, place }
    }

    /// Moves to the next token, which is empty at the end.
    pub fn advance(&mut self) -> io::Result<()> {
        self.continues = self.token.len() == MAX_TOKEN;
        self.token.clear();
        self.gap = Gap::default();
        while let Some(&byte) = self.reader.fill_buf()?.first() {
            let is_mark = |byte| self.json && matches!(byte, b'[' | b']' | b',');
            let is_space = byte.is_ascii_whitespace() && !self.nesting.is_open();
            if let Some(&first) = self.token.first() {
                let ends = !self.nesting.is_open()
                    && (is_space || is_mark(byte) || is_mark(first) && !self.continues);
                if ends || self.token.len() == MAX_TOKEN {
                    break;
                }
            } else if !is_space {
                self.continues &= self.nesting.is_open() || !is_mark(byte);
                self.place = self.here;
            }
            self.take(byte, is_space);
        }
        Ok(())
    }

    fn take(&mut self, byte: u8, is_space: bool) {
        self.reader.consume(1);
        self.here = match byte {
            b'\n' => Place { line: self.here.line + 1, column: 0 },
            _ => Place { column: self.here.column + 1, ..self.here },
        };
        self.continues &= !is_space;
        if !is_space {
            self.token.push(byte);
            if self.json {
                self.nesting.follow(byte);
            }
        } else if byte == b'\n' {
            self.gap = Gap { newlines: self.gap.newlines + 1, indent: 0 };
        } else {
            self.gap.indent = (self.gap.indent ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
    }
}
