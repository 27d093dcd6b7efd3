//! Cuts an input that holds many tests into those tests.

use std::ops::Range;

use super::Reader;
use crate::spec::eval::Values;
use crate::spec::part::{Kind, Layout, Part, Repetition, Spec};

/// What statements call the number of tests.
const COUNT_NAMES: [&str; 6] = ["t", "tc", "tests", "cases", "testcases", "test_cases"];

pub struct Tests<'a> {
    /// The lines of each test.
    pub each: Vec<&'a str>,
    /// The input's first line is the number of tests.
    is_counted: bool,
    /// What follows the last test, such as a line `0 0`.
    ending: &'a str,
}

impl Tests<'_> {
    /// A whole input that has only these tests.
    pub fn input_of(&self, tests: Range<usize>) -> String {
        let count = if self.is_counted { format!("{}\n", tests.len()) } else { String::new() };
        count + &self.each[tests].concat() + self.ending
    }
}

impl Spec {
    /// `None` unless the input fits, and the spec shows that it is tests and nothing else.
    pub fn tests_in<'a>(&self, input: &'a str) -> Option<Tests<'a>> {
        let parts = self.root.children();
        let (index, tests) =
            parts.iter().enumerate().find_map(|(index, part)| match &part.kind {
                Kind::Repetition(tests) if self.repeats_tests(tests) => Some((index, tests)),
                _ => None,
            })?;
        self.check(input).ok()?;
        let mut values = Values::new(self);
        let mut reader = Reader::new(input, 0, &mut values);
        parts[..index].iter().try_for_each(|part| reader.part(part)).ok()?;
        let opening = &input[..reader.at];
        reader.values.enter(tests);
        let mut each = Vec::new();
        while !reader.rest().trim_start().is_empty()
            && !tests.until.as_ref().is_some_and(|line| reader.would_fit(line))
        {
            let start = reader.at;
            reader.item(tests, each.len() as i128).ok()?;
            each.push(Some(&input[start..reader.at]).filter(|test| !test.is_empty())?);
        }
        let is_counted = !opening.is_empty();
        (!is_counted || opening.trim().parse() == Ok(each.len())).then(|| Tests {
            each,
            is_counted,
            ending: &input[reader.at..],
        })
    }

    /// The items of a list also repeat. Tests are counted by a name such as `t`, or each has
    /// several lines and a size of its own.
    fn repeats_tests(
        &self,
        Repetition { length, body, layout, has_sizes, .. }: &Repetition,
    ) -> bool {
        let mut names =
            length.slots_read().into_iter().filter_map(|slot| self.facts(slot).name.as_ref());
        let is_named = names.any(|name| COUNT_NAMES.contains(&name.to_lowercase().as_str()));
        let has_lines = |part: &Part| matches!(&part.kind, Kind::Sequence(lines, Layout::Block) if lines.iter().filter(|line| line.is_shown()).count() > 1);
        *layout == Layout::Block && (is_named || *has_sizes && has_lines(body))
    }
}
