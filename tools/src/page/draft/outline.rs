//! An outline says which lines repeat, and how often. A trace says which step reads each line.

use std::ops::Range;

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

impl<'a> Trace<'a> {
    /// `None` if an input does not fit. A block that is still open is read only once.
    pub fn new(outline: &'a [Step<'a>], inputs: &'a Inputs<'a>) -> Option<Self> {
        let (visits, rounds) = (vec![vec![]; outline.len()], vec![vec![]; outline.len()]);
        let mut trace = Self { inputs, outline, visits, rounds, left_over: vec![] };
        for input in &inputs.ranges {
            let mut rest = input.clone();
            trace.follow_block(0, 0, &mut rest)?;
            trace.left_over.push(rest.len());
        }
        Some(trace)
    }

    pub fn is_complete(&self) -> bool {
        self.left_over.iter().all(|&lines| lines == 0) && open_blocks(self.outline).count() == 0
    }

    /// A formula's value where a line is read.
    pub fn value(&self, formula: Formula, at: Visit) -> Option<usize> {
        formula.value(at.index, |Variable { step, position }| {
            let visits = &self.visits[step];
            let latest = visits[..visits.partition_point(|visit| visit.line <= at.line)].last()?;
            self.inputs.lines[latest.line].number(position)
        })
    }

    /// Reads one round of a block from the `rest` of an input, and maybe the empty line after it.
    fn follow_block(&mut self, first: usize, index: usize, rest: &mut Range<usize>) -> Option<()> {
        for step in own_steps(self.outline, first) {
            let visit = Visit { line: rest.start, index };
            if let Step::Open(rounds) = self.outline[step] {
                self.repeat(step, rounds, visit, rest)?;
            } else if rest.start <= rest.end {
                self.visits[step].push(visit);
                rest.start += 1;
            } else {
                return None;
            }
        }
        Some(())
    }

    fn repeat(
        &mut self,
        open: usize,
        rounds: Rounds,
        at: Visit,
        rest: &mut Range<usize>,
    ) -> Option<()> {
        let lines_left = rest.end + 1 - rest.start;
        let count = match rounds {
            Rounds::Counted(formula) => Some(self.value(formula, at).filter(|&n| n <= lines_left)?),
            Rounds::Until(_) | Rounds::ToEnd => None,
        };
        let is_open = end_of_block(self.outline, open) == self.outline.len();
        for done in 0..=lines_left {
            let start = rest.start;
            let is_over = match rounds {
                Rounds::Counted(_) => count == Some(done),
                Rounds::Until(_) if start >= rest.end => return None,
                Rounds::Until(sentinel) => self.inputs.lines[start].text == sentinel,
                Rounds::ToEnd => start >= rest.end,
            };
            if is_over {
                rest.start += usize::from(matches!(rounds, Rounds::Until(_)));
                self.rounds[open].push(done);
                return Some(());
            }
            self.follow_block(open + 1, done + 1, rest)?;
            if is_open {
                // The other rounds need a line each for every line that the block has so far.
                let lines = own_lines(self.outline, open + 1).count();
                let needed = count.map_or(0, |count| count - 1) * lines;
                return (rest.start + needed <= rest.end + 1).then_some(());
            }
            if rest.start == start {
                return None;
            }
        }
        None
    }
}

/// The step that closes a block; the outline's length if none does. A `Line` step ends at itself.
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

/// The steps from `first` to the end of its block, without those of the blocks inside it.
pub fn own_steps(outline: &[Step], first: usize) -> impl Iterator<Item = usize> {
    let steps = std::iter::successors(Some(first), |&step| Some(end_of_block(outline, step) + 1));
    steps.take_while(|&step| matches!(outline.get(step), Some(Step::Line | Step::Open(_))))
}

pub fn own_lines(outline: &[Step], first: usize) -> impl Iterator<Item = usize> {
    own_steps(outline, first).filter(|&step| outline[step] == Step::Line)
}

/// The steps that open the blocks which are still open after these steps, the innermost first.
pub fn open_blocks(outline: &[Step]) -> impl Iterator<Item = usize> {
    (0..outline.len()).rev().filter(|&step| {
        matches!(outline[step], Step::Open(_)) && end_of_block(outline, step) == outline.len()
    })
}

/// The variables that count this outline's blocks.
pub fn block_counters(outline: &[Step]) -> Vec<Variable> {
    let counters = |step: &Step| match step {
        Step::Open(Rounds::Counted(formula)) => formula.variables(),
        _ => vec![],
    };
    outline.iter().flat_map(counters).collect()
}
