//! The lines of all inputs, split into words.

use std::ops::Range;

pub struct Inputs<'a> {
    /// An empty line follows each input, since checking forgives a missing one at the end.
    pub lines: Vec<Line<'a>>,
    /// Each input's lines, without that empty one.
    pub ranges: Vec<Range<usize>>,
}

pub struct Line<'a> {
    pub text: &'a str,
    pub words: Vec<&'a str>,
    /// Whether single spaces part the words, with none in front.
    pub is_evenly_spaced: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(texts: impl Iterator<Item = &'a String>) -> Self {
        let (mut lines, mut ranges) = (Vec::new(), Vec::new());
        for text in texts {
            let start = lines.len();
            lines.extend(text.trim_end_matches([' ', '\t', '\n']).lines().map(Line::new));
            ranges.push(start..lines.len());
            lines.push(Line::new(""));
        }
        Self { lines, ranges }
    }
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim_end_matches([' ', '\t']);
        let words = text.split(' ').filter(|word| !word.is_empty()).collect();
        Self { text, words, is_evenly_spaced: !text.starts_with(' ') && !text.contains("  ") }
    }

    pub fn number(&self, position: usize) -> Option<usize> {
        self.words.get(position)?.parse().ok()
    }

    /// Whether this is a line such as `0 0`, with which statements end a list.
    pub fn is_sentinel(&self) -> bool {
        const MARKS: [&str; 12] =
            ["0", "-1", "0.0", "#", "*", ".", "$", "***", "end", "eoi", "endofinput", "stop"];
        let is_mark = |word: &&str| MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(word));
        self.is_evenly_spaced
            && (1..=8).contains(&self.words.len())
            && self.words.iter().all(is_mark)
    }
}
