//! A page's lines, whether they came from HTML or from text, with the formulas marked.

/// These stand around a formula's TeX and around literal text, until `notation` spells them.
pub const FORMULA: char = '\u{1}';
pub const LITERAL: char = '\u{2}';

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// How many lists it is in.
    pub depth: usize,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LineKind {
    #[default]
    Prose,
    Heading,
    /// All of a `<pre>` block or of a code block.
    Block,
    /// A row of the HTML table with this number. A tab stands before each cell.
    Row(usize),
}

impl Line {
    /// As a browser shows it: with no marks, and with one space for each run of white space.
    pub fn cells(&self) -> impl Iterator<Item = String> {
        self.text.split('\t').skip(usize::from(matches!(self.kind, LineKind::Row(_)))).map(|cell| {
            let cell = cell.replace([FORMULA, LITERAL], "");
            let words: String =
                cell.split_ascii_whitespace().flat_map(|word| [" ", word]).collect();
            words.replace('\u{A0}', " ").trim().into()
        })
    }

    pub fn shown(&self) -> String {
        self.cells().fold(String::new(), |line, cell| line + "\t" + &cell).trim().into()
    }
}
