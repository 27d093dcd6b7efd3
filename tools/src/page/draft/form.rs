//! The forms that a line can have, and how unlikely each is.

use std::collections::BTreeMap;

use super::formula::{Formula, Variable};
use super::word::{self, WordType};

/// The form of each `Line` step of an outline.
pub type Forms<'a> = BTreeMap<usize, Form<'a>>;

pub enum Form<'a> {
    /// Single values, and perhaps a list after them. With neither, the line is blank.
    Values(Vec<Column<'a>>, Option<List<'a>>),
    /// The values that follow each first word.
    Queries(Vec<(&'a str, Vec<Column<'a>>)>),
    /// Whole lines of text, with spaces.
    Sentence(Column<'a>),
}

/// The words at one place of the lines.
pub struct Column<'a> {
    pub words: Vec<&'a str>,
    pub kind: WordType,
    /// What gives a text's length.
    pub length: Option<Formula>,
}

pub struct List<'a> {
    pub items: Column<'a>,
    pub count: Option<Formula>,
}

impl Form<'_> {
    pub fn cost(&self) -> usize {
        let of_columns = |columns: &[Column]| columns.iter().map(Column::cost).sum::<usize>();
        match self {
            Self::Values(columns, None) if columns.is_empty() => 1,
            Self::Values(columns, None) => {
                10 + columns.len().saturating_sub(3) + of_columns(columns)
            }
            Self::Values(columns, Some(list)) => {
                let count = list.count.map_or(45, |count| count.cost().min(12));
                8 + 7 * columns.len() + count + of_columns(columns) + list.items.cost()
            }
            Self::Queries(forms) => {
                14 + forms.iter().map(|(_, columns)| 5 + of_columns(columns)).sum::<usize>()
            }
            Self::Sentence(column) => 22 + 3 * column.cost(),
        }
    }

    /// The variables that give this line's counts and lengths.
    pub fn counters(&self) -> Vec<Variable> {
        let formulas = match self {
            Self::Queries(_) => vec![],
            Self::Sentence(column) => vec![column.length],
            Self::Values(columns, list) => {
                let of_list = list.iter().flat_map(|list| [list.count, list.items.length]);
                columns.iter().map(|column| column.length).chain(of_list).collect()
            }
        };
        formulas.into_iter().flatten().flat_map(Formula::variables).collect()
    }

    /// Whether no count or common type was found for the lines.
    pub fn is_vague(&self) -> bool {
        match self {
            Self::Queries(_) => false,
            Self::Sentence(column) => column.cost() > 0,
            Self::Values(_, list) => list.as_ref().is_some_and(|list| list.count.is_none()),
        }
    }

    /// The positions of the single integers.
    pub fn integers(&self) -> Vec<usize> {
        let Self::Values(columns, _) = self else {
            return vec![];
        };
        (0..columns.len()).filter(|&at| columns[at].kind == WordType::Integer).collect()
    }
}

impl Column<'_> {
    /// The highest cost of a formula that would give these words' lengths by more than chance.
    pub fn max_length_cost(&self, is_alone_in_line: bool) -> Option<usize> {
        let longest = self.words.iter().map(|word| word.len()).max()?;
        if self.kind == WordType::Text {
            let is_telling = longest >= 5 || self.words.iter().any(|word| word.len() != longest);
            return (longest >= 2).then_some(if is_telling { usize::MAX } else { 0 });
        }
        // A row of a grid may look like a number.
        let has_digits_to = |top| {
            self.words.iter().all(|word| word.bytes().all(|byte| (b'0'..=top).contains(&byte)))
        };
        let is_telling = longest >= 4 || self.words.len() >= 3 || has_digits_to(b'1');
        (is_alone_in_line && longest >= 3 && is_telling && has_digits_to(b'9')).then_some(0)
    }

    /// Numbers among texts hint at lines that do not belong together.
    fn cost(&self) -> usize {
        let is_numeric = |text: &&str| text.split(' ').take(8).all(word::is_number);
        let is_digits = |text: &&str| word::is_digits(text);
        let is_mixed = self.kind == WordType::Text
            && self.length.is_none()
            && self.words.iter().any(is_numeric)
            && !self.words.iter().all(is_digits);
        if is_mixed { 14 } else { 0 }
    }
}
