//! Finds the form that the lines of each step share.

use std::collections::BTreeMap;
use std::ops::Range;

use super::form::{Column, Form, Forms, List};
use super::formula::{Formula, Variable};
use super::inputs::Line;
use super::outline::{self, Rounds, Step, Trace, Visit};
use super::word::{self, WordType};

/// A line with more values than this is a list; with more than `MAX_ALIKE`, if they are of one type.
const MAX_COLUMNS: usize = 12;
const MAX_ALIKE: usize = 8;
const MAX_QUERY_FORMS: usize = 8;
const MAX_VARIABLES: usize = 8;

/// Looks at up to `limit` lines of a step, and as many items of a list. The result is `None` if a
/// step read no line, or a block's count is not a single integer.
pub fn forms<'a>(trace: &Trace<'a>, limit: usize) -> Option<Forms<'a>> {
    let counters = outline::block_counters(trace.outline);
    let mut forms = Forms::new();
    for step in (0..trace.outline.len()).filter(|&step| trace.outline[step] == Step::Line) {
        let all = Some(&trace.visits[step]).filter(|visits| !visits.is_empty())?;
        let visits = all.iter().copied().step_by(all.len().div_ceil(limit)).collect();
        let variables = variables(&trace.outline[..step], &forms);
        let lines = StepLines { trace, step, visits, variables, counters: &counters, limit };
        forms.insert(step, lines.form());
    }
    let is_integer = |n: &Variable| forms[&n.step].integers().contains(&n.position);
    counters.iter().all(is_integer).then_some(forms)
}

/// The integers that a step after these can count with, the nearest block's first.
pub fn variables(outline: &[Step], forms: &Forms) -> Vec<Variable> {
    let of_line = |step: usize| {
        forms[&step].integers().into_iter().map(move |position| Variable { step, position })
    };
    let blocks = outline::open_blocks(outline).map(|open| open + 1).chain([0]);
    let lines = blocks.flat_map(|first| outline::own_lines(outline, first));
    lines.flat_map(of_line).take(MAX_VARIABLES).collect()
}

/// The lines that one step read, and the values that may count their parts.
struct StepLines<'a, 'b> {
    trace: &'b Trace<'a>,
    step: usize,
    visits: Vec<Visit>,
    variables: Vec<Variable>,
    /// The variables that count blocks.
    counters: &'b [Variable],
    /// How many items of a list to look at.
    limit: usize,
}

impl<'a> StepLines<'a, '_> {
    fn line(&self, visit: Visit) -> &'a Line<'a> {
        &self.trace.inputs.lines[visit.line]
    }

    fn width(&self, visit: Visit) -> usize {
        self.line(visit).words.len()
    }

    fn form(&self) -> Form<'a> {
        let width = self.width(self.visits[0]);
        if !self.visits.iter().all(|&visit| self.line(visit).is_evenly_spaced) {
            self.sentence()
        } else if self.visits.iter().all(|&visit| self.width(visit) == width) {
            self.of_one_width(width)
        } else {
            let counted = (0..=3).find_map(|columns| self.counted_list(columns));
            counted.or_else(|| self.queries()).unwrap_or_else(|| self.uncounted())
        }
    }

    fn of_one_width(&self, width: usize) -> Form<'a> {
        if width == 0 {
            return Form::Values(vec![], None);
        }
        let columns = self.columns(&self.visits, 0..width.min(MAX_COLUMNS));
        let is_text = |column: &Column| column.kind == WordType::Text;
        let is_alike = columns.iter().all(|column| is_text(column) == is_text(&columns[0]));
        let counts_a_block = self.counters.iter().any(|counter| counter.step == self.step);
        let may_be_list = width > 1 && is_alike && !counts_a_block;
        let count = may_be_list.then(|| self.formula(&[], |_| width)).flatten();
        match count.filter(|&count| self.is_list(width, count)) {
            Some(count) => self.list(0, Some(count)),
            None if width <= MAX_ALIKE || width <= MAX_COLUMNS && !is_alike => {
                Form::Values(columns, None)
            }
            None if is_alike && !is_text(&columns[0]) && self.visits.len() > 1 => {
                self.counted_list(1).unwrap_or_else(|| self.list(0, Some(Formula::Fixed(width))))
            }
            None => self.counted_list(1).unwrap_or_else(|| self.uncounted()),
        }
    }

    /// Whether a width that never changes equals a count by more than chance.
    fn is_list(&self, width: usize, count: Formula) -> bool {
        let Some(&Step::Open(rounds)) = self.trace.outline[..self.step].last() else {
            return width >= if count.cost() == 0 { 2 } else { 3 };
        };
        let (Rounds::Counted(Formula::Plain(rows)), Formula::Plain(columns)) = (rounds, count)
        else {
            return width >= 5;
        };
        let is_alone =
            self.trace.outline.get(self.step + 1).is_none_or(|&next| next == Step::Close);
        let is_square = columns == rows && self.variables.len() == 1;
        let is_rectangle = columns.follows(rows) && !self.counters.contains(&columns);
        match (is_alone, is_square || is_rectangle) {
            (true, true) => width >= 3,
            (true, false) => width >= 4,
            (false, _) => width >= 5,
        }
    }

    /// A list after this many single values, which may hold its count.
    fn counted_list(&self, columns: usize) -> Option<Form<'a>> {
        if self.visits.iter().any(|&visit| self.width(visit) < columns) {
            return None;
        }
        let own = Form::Values(self.columns(&self.visits, 0..columns), None).integers();
        let count = self.formula(&own, |line| line.words.len() - columns)?;
        Some(self.list(columns, Some(count)))
    }

    fn queries(&self) -> Option<Form<'a>> {
        let mut by_key: BTreeMap<&str, Vec<Visit>> = BTreeMap::new();
        for &visit in &self.visits {
            by_key.entry(self.line(visit).words.first()?).or_default().push(visit);
        }
        let is_code = |key: &&str| key.len() == 1 && key <= &"6" && word::is_digits(key);
        let is_verb = |key: &&str| key.len() <= 16 && key.bytes().all(is_verb_byte);
        let has_keys = by_key.keys().all(is_code) || by_key.keys().all(is_verb);
        if !has_keys || by_key.len() > MAX_QUERY_FORMS {
            return None;
        }
        let mut forms = Vec::new();
        for (&key, visits) in &by_key {
            let width = self.width(visits[0]);
            if width > MAX_COLUMNS || visits.iter().any(|&visit| self.width(visit) != width) {
                return None;
            }
            forms.push((key, self.columns(visits, 1..width)));
        }
        // Sentences, too, start with different words.
        let mut columns = forms.iter().flat_map(|(_, columns)| columns);
        let are_sentences = by_key.len() == self.visits.len()
            && columns.all(|column| column.kind == WordType::Text);
        let is_repeated = self.visits.iter().any(|visit| visit.index > 1);
        (is_repeated && !are_sentences).then_some(Form::Queries(forms))
    }

    fn uncounted(&self) -> Form<'a> {
        match self.list(0, None) {
            Form::Values(_, Some(list)) if list.items.kind == WordType::Text => self.sentence(),
            list => list,
        }
    }

    fn sentence(&self) -> Form<'a> {
        let words = self.visits.iter().map(|&visit| self.line(visit).text).collect();
        let length = self.formula(&[], |line| line.text.chars().count());
        let length = length.filter(|length| length.cost() == 0);
        Form::Sentence(Column { words, kind: WordType::Text, length })
    }

    fn list(&self, columns: usize, count: Option<Formula>) -> Form<'a> {
        let items = self.column(&self.visits, columns..self.limit.saturating_add(columns));
        Form::Values(self.columns(&self.visits, 0..columns), Some(List { items, count }))
    }

    fn columns(&self, visits: &[Visit], positions: Range<usize>) -> Vec<Column<'a>> {
        positions.map(|position| self.column(visits, position..position + 1)).collect()
    }

    fn column(&self, visits: &[Visit], positions: Range<usize>) -> Column<'a> {
        let words_of =
            |visit| self.line(visit).words.iter().take(positions.end).skip(positions.start);
        let words: Vec<_> = visits.iter().flat_map(|&visit| words_of(visit)).copied().collect();
        let column = Column { kind: WordType::of(&words), words, length: None };
        let is_alone = visits.iter().all(|&visit| self.width(visit) == 1);
        let fits = |&length: &Formula| {
            visits.iter().all(|&visit| {
                let length = self.trace.value(length, visit);
                words_of(visit).all(|word| Some(word.chars().count()) == length)
            })
        };
        let length = column.max_length_cost(is_alone).and_then(|most| {
            self.formulas(&[]).into_iter().filter(|length| length.cost() <= most).find(fits)
        });
        if length.is_some() { Column { kind: WordType::Text, length, ..column } } else { column }
    }

    /// The likeliest formula that gives each line's `size`.
    fn formula(&self, own: &[usize], size: impl Fn(&Line) -> usize) -> Option<Formula> {
        let fits = |formula, at| self.trace.value(formula, at) == Some(size(self.line(at)));
        let mut formulas = self.formulas(own).into_iter();
        formulas.find(|&formula| self.visits.iter().all(|&visit| fits(formula, visit)))
    }

    /// The formulas over earlier values, and over those at the positions `own` in the line itself.
    fn formulas(&self, own: &[usize]) -> Vec<Formula> {
        let own = own.iter().rev().map(|&position| Variable { step: self.step, position });
        let mut variables: Vec<_> = own.chain(self.variables.iter().copied()).collect();
        // Of two equal values, one that counts no block comes first: it has no other use.
        variables.sort_by_cached_key(|variable| usize::from(self.counters.contains(variable)));
        let mut formulas = Formula::all_over(&variables);
        if self.visits.iter().any(|visit| visit.index > 1) {
            formulas.extend(Formula::triangles_over(&variables));
        }
        formulas
    }
}

fn is_verb_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() && !byte.is_ascii_digit() && !matches!(byte, b'"' | b'\\')
}
