//! 수 더하기

// judge: time=1s memory=128MB

use std::any::type_name;
use std::io::{self, BufRead, BufWriter, Write};
use std::str::FromStr;

// `input` has `read()`, `vec(n)`, `bytes()`, `line()` and `is_at_end()`.
// In an interactive problem, call `out.flush()?` after each question.
fn solve(input: &mut Input, out: &mut impl Write) -> io::Result<()> {
    let n: usize = input.read();
    let numbers: Vec<i32> = input.vec(n);
    writeln!(out, "{}", numbers.iter().sum::<i32>())
}

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    solve(&mut Input::default(), &mut out)?;
    out.flush()
}

/// Reads standard input, and never waits for more than one line.
#[derive(Default)]
struct Input {
    text: String,
    at: usize,
    is_after_word: bool,
}

#[allow(dead_code)]
impl Input {
    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        assert!(!self.is_at_end(), "the input ended early");
        let bytes = self.text.as_bytes();
        let start = self.at + bytes[self.at..].iter().take_while(|&&c| c <= b' ').count();
        self.at = start + bytes[start..].iter().take_while(|&&c| c > b' ').count();
        self.is_after_word = true;
        match self.text[start..self.at].parse() {
            Ok(value) => value,
            _ => panic!("{:?} is not a {}", &self.text[start..self.at], type_name::<T>()),
        }
    }

    fn vec<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }

    fn bytes(&mut self) -> Vec<u8> {
        self.read::<String>().into_bytes()
    }

    /// The next line. After a word, it is the rest of that word's line, unless that is blank.
    fn line(&mut self) -> String {
        let mut line = self.text[self.at..].split_inclusive('\n').next().unwrap_or("").to_owned();
        self.at += line.len();
        if !line.ends_with('\n') {
            io::stdin().read_line(&mut line).unwrap();
        }
        assert!(!line.is_empty(), "the input ended early");
        match (std::mem::take(&mut self.is_after_word), line.trim()) {
            (true, "") => self.line(),
            (true, rest) => rest.to_owned(),
            (false, _) => line.trim_end_matches(['\r', '\n']).to_owned(),
        }
    }

    fn is_at_end(&mut self) -> bool {
        while self.text.as_bytes()[self.at..].iter().all(|&c| c <= b' ') {
            if !self.fill() {
                return true;
            }
        }
        false
    }

    /// Takes what has arrived, up to the end of a word. Says whether there was anything.
    fn fill(&mut self) -> bool {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        while let arrived @ 1.. = bytes.write(stdin.fill_buf().unwrap()).unwrap() {
            stdin.consume(arrived);
            if bytes[bytes.len() - 1] <= b' ' {
                break;
            }
        }
        self.text.drain(..std::mem::take(&mut self.at));
        self.text += std::str::from_utf8(&bytes).unwrap();
        !bytes.is_empty()
    }
}
