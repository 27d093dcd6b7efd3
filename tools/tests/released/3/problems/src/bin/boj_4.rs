//! boj_4

// judge: time=1s memory=256MB

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::{any::type_name, str::FromStr};

// `input` has `read()`, `vec(n)`, `bytes()`, `line()` and `is_at_end()`.
// In an interactive problem, call `out.flush()?` after each question.
fn solve(input: &mut Input, out: &mut impl Write) -> io::Result<()> {
    let n: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    writeln!(out, "{}", a.iter().fold(0, |total, x| (total + x * x) % 1_000_000_007))
}

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    solve(&mut Input::default(), &mut out)?;
    out.flush()
}

#[derive(Default)]
struct Input {
    text: String, // whole lines of standard input
    at: usize,    // where the unread part of `text` starts
}

#[allow(dead_code)]
impl Input {
    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        assert!(!self.is_at_end(), "the input ended early");
        let rest = self.text[self.at..].trim_start_matches(|c| c <= ' ');
        let (word, rest) = rest.split_at(rest.bytes().take_while(|&c| c > b' ').count());
        let rest = rest.trim_start_matches([' ', '\t', '\r']);
        self.at = self.text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
        let Ok(value) = word.parse() else { panic!("{:?} is not a {}", word, type_name::<T>()) };
        value
    }

    fn vec<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }

    fn bytes(&mut self) -> Vec<u8> {
        self.read::<String>().into_bytes()
    }

    fn line(&mut self) -> String {
        assert!(self.at < self.text.len() || self.fill(), "the input ended early");
        let line = self.text[self.at..].split_inclusive('\n').next().unwrap();
        self.at += line.len();
        line.trim_end_matches(['\r', '\n']).to_owned()
    }

    fn is_at_end(&mut self) -> bool {
        self.text.bytes().skip(self.at).all(|c| c <= b' ') && (!self.fill() || self.is_at_end())
    }

    /// Adds the lines that have arrived, or waits for one. Says whether there was any.
    #[cold]
    fn fill(&mut self) -> bool {
        self.text.drain(..std::mem::take(&mut self.at));
        let mut stdin = io::stdin().lock();
        let last_newline = stdin.fill_buf().unwrap().iter().rposition(|&c| c == b'\n').unwrap_or(0);
        stdin.by_ref().take(last_newline as u64).read_to_string(&mut self.text).unwrap();
        stdin.read_line(&mut self.text).unwrap() > 0
    }
}
