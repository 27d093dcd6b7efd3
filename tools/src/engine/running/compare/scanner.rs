//! Cuts an output into tokens, in bounded memory.

use std::io::{self, BufRead};

use crate::basics::json::Nesting;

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

impl Gap {
    fn add(&mut self, space: u8) {
        if space == b'\n' {
            *self = Self { newlines: self.newlines + 1, indent: 0 };
        } else {
            self.indent = (self.indent ^ u64::from(space)).wrapping_mul(0x100_0000_01B3);
        }
    }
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
        let was_cut = self.token.len() == MAX_TOKEN;
        self.continues = was_cut && self.peek()?.is_some_and(|byte| self.is_in_word(byte));
        self.token.clear();
        self.gap = Gap::default();
        while let Some(space) = self.peek()?.filter(|&byte| self.is_space(byte)) {
            self.gap.add(space);
            self.step_over(space);
        }

        let Some(first) = self.peek()? else { return Ok(()) };
        self.place = self.here;
        let is_word = self.is_in_word(first);
        self.keep(first);
        while is_word
            && self.token.len() < MAX_TOKEN
            && let Some(byte) = self.peek()?.filter(|&byte| self.is_in_word(byte))
        {
            self.keep(byte);
        }
        Ok(())
    }

    fn is_space(&self, byte: u8) -> bool {
        byte.is_ascii_whitespace() && !self.nesting.is_open()
    }

    fn is_in_word(&self, byte: u8) -> bool {
        let is_mark = self.json && matches!(byte, b'[' | b']' | b',');
        self.nesting.is_open() || !(byte.is_ascii_whitespace() || is_mark)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn keep(&mut self, byte: u8) {
        self.token.push(byte);
        if self.json {
            self.nesting.follow(byte);
        }
        self.step_over(byte);
    }

    fn step_over(&mut self, byte: u8) {
        self.reader.consume(1);
        self.here = match byte {
            b'\n' => Place { line: self.here.line + 1, column: 0 },
            _ => Place { column: self.here.column + 1, ..self.here },
        };
    }
}
