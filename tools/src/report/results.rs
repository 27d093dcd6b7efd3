//! A run over stored cases, laid out for people: a line a problem, its failures, and a total.

use std::collections::HashSet;
use std::time::Duration;

use super::judgement::{self, INDENT};
use super::{Console, Line, Style};
use crate::judging::suite::{Outcome, Plan};
use crate::judging::verdict::Status;
use crate::workspace::Problem;
use engine::basics::text;
use engine::basics::units::Bytes;

/// After this many, a problem's failures get one line each.
const IN_DETAIL: usize = 3;
const TITLE_COLUMNS: usize = 44;

#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    /// Many problems: one that is not started takes a line, and the end names those that failed.
    Problems,
    Cases,
    /// One case in full, even if it passes.
    OneCase,
}

pub struct Results {
    console: Console,
    focus: Focus,
    id_width: usize,
    count_width: usize,
    total: Tally,
    current: Section,
    not_started: usize,
    /// The ids of the problems that did not pass, each with its worst status.
    not_passed: Vec<(String, Status)>,
}

#[derive(Default)]
struct Section {
    tally: Tally,
    time: Option<Duration>,
    memory: Option<Bytes>,
    lines: Vec<Line>,
    given_hints: HashSet<String>,
    /// The command that shows the first passing case that wrote to standard error.
    to_see_stderr: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    passed: usize,
    failed: usize,
    unjudged: usize,
}

impl Tally {
    /// For a reader, a failure matters more than a case that could not be judged.
    fn status(&self) -> Status {
        match self {
            Tally { failed: 1.., .. } => Status::Failed,
            Tally { unjudged: 1.., .. } => Status::Trouble,
            _ => Status::Passed,
        }
    }
}

impl Results {
    pub fn new(console: Console, focus: Focus, plans: &[Plan]) -> Self {
        let widths = plans.iter().map(|plan| text::width(&text::visible(&plan.problem.id)));
        let id_width = widths.max().unwrap_or(0);
        let most_cases = plans.iter().map(Plan::case_count).max().unwrap_or(0);
        let count_width = most_cases.to_string().len() * 2 + 1;
        let (total, current, not_started, not_passed) = Default::default();
        Self { console, focus, id_width, count_width, total, current, not_started, not_passed }
    }

    pub fn add(&mut self, outcome: &Outcome) {
        if outcome.is_mended_find() && self.focus != Focus::OneCase {
            let name = outcome.case.map_or("", |case| &case.name);
            let note = format!("  {name} now ends cleanly; it has no answer, so it is not counted");
            self.current.lines.push(Line::new(Style::Dim, note));
        } else {
            self.add_counted(outcome);
        }
        if outcome.is_last {
            self.end_section(outcome.problem);
        }
    }

    fn add_counted(&mut self, outcome: &Outcome) {
        let (judged, section) = (&outcome.judgement, &mut self.current);
        let (status, is_in_full) = (judged.verdict.status(), self.focus == Focus::OneCase);
        match status {
            Status::Passed => section.tally.passed += 1,
            Status::Failed => section.tally.failed += 1,
            Status::Trouble => section.tally.unjudged += 1,
        }
        section.time = section.time.max(judged.time);
        section.memory = section.memory.max(judged.memory);
        if is_in_full || !judged.hints.is_empty() || !judged.passed() {
            let name = outcome.case.map(|case| case.name.as_str());
            section.lines.push(judgement::headline(name, judged));
        }
        let Tally { failed, unjudged, .. } = section.tally;
        let mut details = || {
            let mut shown = judged.clone();
            shown.hints.retain(|hint| section.given_hints.insert(hint.clone()));
            judgement::details(&shown)
        };
        match status {
            _ if is_in_full => section.lines.extend(details()),
            Status::Failed if failed <= IN_DETAIL => {
                section.lines.extend(details());
                section.lines.extend(where_to_look(outcome));
            }
            Status::Trouble if unjudged <= IN_DETAIL => section.lines.extend(details()),
            Status::Passed if judged.wrote_to_stderr && self.focus == Focus::Cases => {
                section.to_see_stderr =
                    section.to_see_stderr.take().or_else(|| command_for(outcome));
            }
            _ => {}
        }
    }

    /// For a hint that comes after every verdict, so it must say what it is about.
    pub fn add_hint(&self, outcome: &Outcome, hint: &str) {
        let mut names = outcome.case.map(|case| format!("{}  ", case.name)).unwrap_or_default();
        if self.focus == Focus::Problems {
            names = format!("{}  {names}", outcome.problem.id);
        }
        let label = Line::new(Style::Yellow, "  hint: ").and(Style::Bold, names);
        self.console.print(&[label.and(Style::Plain, hint)]);
    }

    pub fn finish(&self) {
        let Tally { passed, failed, unjudged } = self.total;
        let mut total = format!("{passed} passed, {failed} failed");
        if unjudged > 0 {
            total += &format!(", {unjudged} unjudged");
        }
        let mut total = Line::new(self.total.status().into(), total);
        if self.not_started > 0 {
            let count = text::count(self.not_started, "problem");
            total = total.and(Style::Yellow, format!("; {count} not started"));
        }
        self.console.print(&[Line::default(), total]);
        if self.focus == Focus::Problems {
            self.name_those_not_passed();
        }
    }

    fn name_those_not_passed(&self) {
        let mut first = None;
        for (label, status) in [("failed: ", Status::Failed), ("not judged: ", Status::Trouble)] {
            let having = self.not_passed.iter().filter(|(_, other)| *other == status);
            let ids: Vec<&str> = having.map(|(id, _)| id.as_str()).collect();
            if let Some(&id) = ids.first() {
                self.console
                    .print(&[Line::new(status.into(), label).and(Style::Plain, ids.join(", "))]);
                first = first.or(Some(id));
            }
        }
        if let Some(id) = first {
            self.console.say(&format!("next: {}", super::command(&["test", id])));
        }
    }

    fn end_section(&mut self, problem: &Problem) {
        let section = std::mem::take(&mut self.current);
        let id = Line::new(Style::Bold, text::pad(&text::visible(&problem.id), self.id_width + 2));
        let title = problem.title().map(|title| format!("  {}", text::clip(&title, TITLE_COLUMNS)));
        let titled = |line: Line| line.and(Style::Dim, title.unwrap_or_default());
        if self.focus == Focus::Problems && problem.untouched().is_some() {
            self.not_started += 1;
            return self.console.print(&[titled(id.and(Style::Yellow, "not started"))]);
        }
        let (Tally { passed, failed, unjudged }, status) = (section.tally, section.tally.status());
        self.total.passed += passed;
        self.total.failed += failed;
        self.total.unjudged += unjudged;
        if status != Status::Passed {
            self.not_passed.push((problem.id.clone(), status));
        }

        let count = match (passed, section.time) {
            (0, None) => "-".into(),
            _ => format!("{passed}/{}", passed + failed + unjudged),
        };
        let time = section.time.map(|time| format!(" {:4} ms", judgement::milliseconds(time)));
        let memory = section.memory.map(|memory| format!(" {:5.1} MB", memory.in_mb()));
        let line = id
            .and(status.into(), format!("{count:>0$}", self.count_width))
            .and(Style::Plain, time.unwrap_or_default() + &memory.unwrap_or_default());
        let mut lines = section.lines;
        lines.insert(0, titled(line));
        if let (Some(command), Status::Passed) = (section.to_see_stderr, status) {
            let note = format!("  it wrote to standard error; to see that: {command}");
            lines.push(Line::new(Style::Dim, note));
        }
        self.console.print(&lines);
    }
}

fn where_to_look(outcome: &Outcome) -> Option<Line> {
    let input = text::path(outcome.case?.input_path().ok()?);
    let command = command_for(outcome)?;
    Some(Line::new(Style::Dim, format!("{INDENT}input: {input}    in full: {command}")))
}

/// The command that judges this case alone.
fn command_for(&Outcome { problem, case, .. }: &Outcome) -> Option<String> {
    let substitute = problem.substitute.as_deref().map(text::path);
    let mut words = vec!["test", &problem.id];
    words.extend(substitute.iter().flat_map(|file| ["--source", file]));
    if problem.is_debugged {
        words.push("--debug");
    }
    if case?.name.starts_with('-') {
        words.push("--");
    }
    words.push(&case?.name);
    Some(super::command(&words))
}
