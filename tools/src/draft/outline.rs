//! An outline says which lines repeat, and how often. A trace says which step reads each line.

use super::formula::{Formula, Variable};
use super::inputs::Inputs;

/// An outline is a list of these. While it is being searched for, its last blocks are still open.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Line,
    Open(Rounds<'a>),
    Close,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounds<'a> {
    Counted(Formula),
    /// Up to a line with this text, which is then passed.
    Until(&'a str),
    ToEnd,
}

/// A line that a step read.
#[derive(Clone, Copy)]
pub struct Visit {
    pub line: usize,
    /// The round of the innermost block, from 1; 0 outside all blocks.
    pub index: usize,
}

/// What each step of an outline read.
pub struct Trace<'a> {
    pub inputs: &'a Inputs<'a>,
    pub outline: &'a [Step<'a>],
    /// For each `Line` step, its lines in order.
    pub visits: Vec<Vec<Visit>>,
    /// For each `Open` step, how many rounds it had each time.
    pub rounds: Vec<Vec<usize>>,
    /// For each input, how many lines were not reached.
    pub left_over: Vec<usize>,
}

/// Where the reading of one input stands.
struct Cursor {
    line: usize,
    end: usize,
}

impl<'a> Trace<'a> {
    /// `None` if an input does not fit. A block that is still open is read only once.
    pub fn new(outline: &'a [Step<'a>], inputs: &'a Inputs<'a>) -> Option<Self> {
        let (visits, rounds) = (vec![vec![]; outline.len()], vec![vec![]; outline.len()]);
        let mut trace = Self { inputs, outline, visits, rounds, left_over: vec![] };
        for input in &inputs.ranges {
            let mut cursor = Cursor { line: input.start, end: input.end };
            trace.follow_block(0, 0, &mut cursor)?;
            trace.left_over.push(cursor.end.saturating_sub(cursor.line));
        }
        Some(trace)
    }

    pub fn is_complete(&self) -> bool {
        open_blocks(self.outline).is_empty() && self.left_over.iter().all(|&lines| lines == 0)
    }

    /// A formula's value where a line is read.
    pub fn value(&self, formula: Formula, at: Visit) -> Option<usize> {
        formula.value(at.index, |Variable { step, position }| {
            let visits = &self.visits[step];
            let latest = visits[..visits.partition_point(|visit| visit.line <= at.line)].last()?;
            self.inputs.lines[latest.line].number(position)
        })
    }

    fn follow_block(&mut self, mut step: usize, index: usize, cursor: &mut Cursor) -> Option<()> {
        loop {
            let visit = Visit { line: cursor.line, index };
            match self.outline.get(step) {
                None | Some(Step::Close) => return Some(()),
                Some(Step::Line) if cursor.line > cursor.end => return None,
                Some(Step::Line) => {
                    self.visits[step].push(visit);
                    cursor.line += 1;
                }
                Some(&Step::Open(rounds)) => {
                    self.repeat(step, rounds, visit, cursor)?;
                    step = end_of_block(self.outline, step);
                }
            }
            step += 1;
        }
    }

    fn repeat(
        &mut self,
        open: usize,
        rounds: Rounds,
        at: Visit,
        cursor: &mut Cursor,
    ) -> Option<()> {
        let lines_left = cursor.end + 1 - cursor.line;
        let count = match rounds {
            Rounds::Counted(formula) => Some(self.value(formula, at).filter(|&n| n <= lines_left)?),
            Rounds::Until(_) | Rounds::ToEnd => None,
        };
        let is_open = end_of_block(self.outline, open) == self.outline.len();
        for done in 0..=lines_left {
            let is_over = match rounds {
                Rounds::Counted(_) => count == Some(done),
                Rounds::Until(_) if cursor.line >= cursor.end => return None,
                Rounds::Until(sentinel) => self.inputs.lines[cursor.line].text == sentinel,
                Rounds::ToEnd => cursor.line >= cursor.end,
            };
            if is_over {
                cursor.line += usize::from(matches!(rounds, Rounds::Until(_)));
                self.rounds[open].push(done);
                return Some(());
            }
            let start = cursor.line;
            self.follow_block(open + 1, done + 1, cursor)?;
            if is_open {
                // The other rounds need a line each for every line that the block has so far.
                let needed =
                    count.map_or(0, |count| count - 1) * own_lines(self.outline, open).len();
                return (cursor.line + needed <= cursor.end + 1).then_some(());
            }
            if cursor.line == start {
                return None;
            }
        }
        None
    }
}

/// The step that closes a block; the outline's length if none does.
pub fn end_of_block(outline: &[Step], open: usize) -> usize {
    let mut depth = 0;
    let closes = |&step: &usize| {
        match outline[step] {
            Step::Open(_) => depth += 1,
            Step::Close => depth -= 1,
            Step::Line => {}
        }
        depth == 0
    };
    (open..outline.len()).find(closes).unwrap_or(outline.len())
}

/// A block's `Line` steps, without those of the blocks inside it.
pub fn own_lines(outline: &[Step], open: usize) -> Vec<usize> {
    let lines = lines_in_scope(&outline[..end_of_block(outline, open)]);
    let inner = open_blocks(outline).into_iter().find(|&inner| inner > open).unwrap_or(usize::MAX);
    lines.into_iter().filter(|step| (open..inner).contains(step)).collect()
}

/// The steps that open the blocks which are still open after these steps, the outermost first.
pub fn open_blocks(outline: &[Step]) -> Vec<usize> {
    let is_open = |&step: &usize| {
        matches!(outline[step], Step::Open(_)) && end_of_block(outline, step) == outline.len()
    };
    (0..outline.len()).filter(is_open).collect()
}

/// The `Line` steps whose values a step after these can use, the nearest block's first.
pub fn lines_in_scope(outline: &[Step]) -> Vec<usize> {
    let mut blocks = vec![vec![]];
    for (step, kind) in outline.iter().enumerate() {
        match kind {
            Step::Line => blocks.last_mut().into_iter().for_each(|lines| lines.push(step)),
            Step::Open(_) => blocks.push(vec![]),
            Step::Close => drop(blocks.pop()),
        }
    }
    blocks.into_iter().rev().flatten().collect()
}

/// The variables that count this outline's blocks.
pub fn block_counters(outline: &[Step]) -> Vec<Variable> {
    let counters = |step: &Step| match step {
        Step::Open(Rounds::Counted(formula)) => formula.variables(),
        _ => vec![],
    };
    outline.iter().flat_map(counters).collect()
}
