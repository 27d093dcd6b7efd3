//! Reads pasted or typed text from a terminal.
//!
//! A terminal's own line editing drops whatever passes its buffer (4,095 bytes on Linux, 1,024 on
//! macOS), so it is switched off, and the little editing that a paste needs is done here.

use std::io::{self, BufRead};

use super::Console;
use crate::page::paste::PASTE_LIMIT;
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
use engine::running::process::platform::RawInput;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const CTRL_Z: u8 = 0x1A;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;

pub struct Prompt {
    _raw: RawInput,
    /// Keys that came after the end of the previous answer.
    unread: Vec<u8>,
}

impl Prompt {
    /// `None` if the terminal's line editing cannot be switched off.
    pub fn open() -> Option<Self> {
        Some(Self { _raw: RawInput::enter().ok()?, unread: Vec::new() })
    }

    /// Reads up to Ctrl-D, or on Windows also Ctrl-Z.
    pub fn ask(&mut self, question: &str) -> Result<Vec<u8>> {
        Console::Stderr.write_verbatim(&format!("{}\r\n", text::visible(question)));
        let mut editor = Editor::default();
        let mut keys = std::mem::take(&mut self.unread);
        loop {
            let end = keys
                .iter()
                .position(|&key| key == CTRL_C || key == CTRL_D || key == CTRL_Z && cfg!(windows));
            keys[..end.unwrap_or(keys.len())].iter().for_each(|&key| editor.press(key));
            Console::Stderr.write_verbatim(&std::mem::take(&mut editor.echo));
            if let Some(end) = end {
                Console::Stderr.write_verbatim(if editor.line.is_empty() { "" } else { "\r\n" });
                if keys[end] == CTRL_C {
                    bail!("cancelled; nothing was stored");
                }
                self.unread = keys.split_off(end + 1);
                editor.text.append(&mut editor.line);
                return Ok(editor.text);
            }
            let mut stdin = io::stdin().lock();
            keys = stdin
                .fill_buf()
                .map_err(|error| Error(format!("cannot read the terminal: {error}")))?
                .to_vec();
            stdin.consume(keys.len());
            // Windows turns Ctrl-Z into an empty read. Elsewhere, the terminal has gone away.
            if keys.is_empty() {
                keys.push(if cfg!(windows) { CTRL_Z } else { CTRL_C });
            }
        }
    }
}

#[derive(Default)]
struct Editor {
    text: Vec<u8>,
    line: Vec<u8>,
    /// How much of `line` has been echoed; the rest is half a character.
    echoed: usize,
    echo: String,
    previous: u8,
    in_escape: bool,
}

impl Editor {
    fn press(&mut self, key: u8) {
        let previous = std::mem::replace(&mut self.previous, key);
        // Arrow keys and the like: `ESC [` or `ESC O`, then anything up to a final letter.
        if self.in_escape || previous == ESCAPE && matches!(key, b'[' | b'O') {
            self.in_escape = !self.in_escape || !(0x40..0x7F).contains(&key);
            return;
        }
        match key {
            // Past the limit, the rest is still read, or it would spill into the shell.
            _ if self.text.len() + self.line.len() > PASTE_LIMIT.0 as usize => {}

            b'\n' if previous == b'\r' => {}
            b'\r' | b'\n' => {
                self.text.extend(self.line.drain(..).chain([b'\n']));
                self.echoed = 0;
                self.echo += "\r\n";
            }
            BACKSPACE | DELETE => {
                self.erase(self.line.iter().rposition(|byte| byte & 0xC0 != 0x80).unwrap_or(0))
            }
            CTRL_U => self.erase(0),
            CTRL_W => {
                let space = self.line.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
                self.erase(space.map_or(0, |index| index + 1));
            }
            _ if key.is_ascii_control() && key != b'\t' => {}
            _ => {
                self.line.push(key);
                let fresh = &self.line[self.echoed..];
                if !str::from_utf8(fresh).is_err_and(|error| error.error_len().is_none()) {
                    self.echo += &text::visible(fresh);
                    self.echoed = self.line.len();
                }
            }
        }
    }

    fn erase(&mut self, start: usize) {
        let on_screen = text::visible(&self.line[start.min(self.echoed)..self.echoed]);
        self.echo += &"\x08 \x08".repeat(text::width(&on_screen));
        self.line.truncate(start);
        self.echoed = self.echoed.min(start);
    }
}
