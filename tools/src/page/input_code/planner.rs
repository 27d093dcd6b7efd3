//! Decides how each line of a spec is read.

use super::plan::{Counter, Id, Kind, Plan, Read, Rounds, Step};
use super::values::Values;
use engine::spec::syntax::{
    Expr, ExprKind, Field, Length, Line, Operator, Range, Shape, ShapeKind, Statement, Tree,
};

/// What these names count is answered one by one.
const TEST_COUNTS: [&str; 4] = ["t", "q", "tc", "q_2"];
/// More values than this in a tuple do not fit a line of code.
const LONGEST_TUPLE: usize = 5;
/// Rust cannot print a longer tuple.
const LONGEST_PUSHED: usize = 12;

pub fn plan(tree: &Tree) -> Option<Plan> {
    let mut planner = Planner::default();
    let steps = planner.block(&tree.lines, &[]).filter(|steps| !steps.is_empty())?;
    Some(Plan { steps, values: planner.values.finish() })
}

#[derive(Default)]
struct Planner {
    values: Values,
    /// For each open list or block, how many values were visible before it.
    scopes: Vec<usize>,
    /// Some line so far may be empty. Reading a word passes over it, but reading a line does not.
    has_empty_line: bool,
}

impl Planner {
    /// `closing` has the words of a line that ends the loop in place of the block's first line.
    fn block(&mut self, lines: &[Line], mut closing: &[String]) -> Option<Vec<Step>> {
        let (mut rest, mut steps) = (&statements(lines)[..], Vec::new());
        while let [statement, after @ ..] = rest {
            let forms = after.iter().take_while(|next| matches!(next, Statement::Or(_))).count();
            let all_forms = &rest[..=forms];
            rest = &after[forms..];
            match (statement, std::mem::take(&mut closing)) {
                (Statement::Values(fields), closing) if forms == 0 => {
                    steps.extend(self.line(fields, closing)?)
                }
                (Statement::Values(_), []) => steps.push(self.forms(all_forms)?),
                (Statement::Repeat(length, body), []) => {
                    steps.push(self.repeat(length, body, &mut rest)?)
                }
                _ => return None,
            }
        }
        closing.is_empty().then_some(steps)
    }

    fn line(&mut self, fields: &[Field], closing: &[String]) -> Option<Vec<Step>> {
        let (mut steps, mut singles) = (Vec::new(), Vec::new());
        for (place, field) in (1..).zip(fields) {
            let read = self.read(field, place == fields.len())?;
            let id = match read {
                Read::One(id) | Read::Letters(_, id) => id,
                _ => self.values.declare(name_of(field), "a b c d"),
            };
            if matches!(read, Read::One(_)) {
                singles.push(id);
            }
            steps.push(Step::Let(id, read));
            if place == closing.len() {
                singles.get(place - 1)?;
                steps.push(Step::BreakAt(singles.iter().copied().zip(closing.to_vec()).collect()));
            }
        }
        (closing.len() <= fields.len()).then_some(steps)
    }

    fn forms(&mut self, forms: &[&Statement]) -> Option<Step> {
        let mut arms: Vec<(Vec<String>, _)> = Vec::new();
        for form in forms {
            let (Statement::Values(fields) | Statement::Or(fields)) = form else { return None };
            let (key, rest) = fields.split_first()?;
            let is_new = |key| arms.iter().all(|(taken, _)| !taken.contains(key));
            let keys = fixed_words(&key.shape)?;
            if !keys.iter().all(is_new) {
                return None;
            }
            let outer = self.values.visible.len();
            arms.push((keys, self.line(rest, &[])?));
            self.values.visible.truncate(outer);
        }
        Some(Step::Match(arms))
    }

    /// Takes the closing line from `rest`, if the block has one.
    fn repeat(&mut self, length: &Length, body: &[Line], rest: &mut &[&Statement]) -> Option<Step> {
        let (is_outermost, is_first) = (self.scopes.is_empty(), self.values.all.len() <= 1);
        let mut closing = Vec::new();
        let rounds = match (self.open(length), *rest) {
            (Some(counter), _) => Rounds::Counted(counter),
            (None, []) if is_outermost => Rounds::ToEnd,
            (None, [Statement::Values(fields), after @ ..]) => {
                for field in fields {
                    closing.extend(fixed_words(&field.shape).filter(|words| words.len() == 1)?);
                }
                *rest = after;
                Rounds::ToBreak
            }
            (None, _) => return None,
        };
        let steps = self.block(body, &closing)?;
        let are_tests = match &rounds {
            Rounds::Counted(counter) => {
                TEST_COUNTS.contains(&counter.code.as_str())
                    || is_first && statements(body).len() > 1
            }
            _ => is_outermost,
        };
        let has_answers = |step: &Step| matches!(step, Step::Match(_) | Step::Loop(_, _, None));
        if are_tests && rest.is_empty() || steps.iter().any(has_answers) {
            self.close();
            return Some(Step::Loop(rounds, steps, None));
        }
        self.gather(rounds, steps)
    }

    /// Closes a block whose rounds are kept in a list.
    fn gather(&mut self, rounds: Rounds, steps: Vec<Step>) -> Option<Step> {
        let plain = steps.iter().map(|step| match step {
            Step::Let(id, _) if !self.values.all[*id].is_count => Some(*id),
            _ => None,
        });
        let plain = plain.collect::<Option<Vec<Id>>>().filter(|ids| ids.len() <= LONGEST_TUPLE);
        match (rounds, plain) {
            (Rounds::Counted(counter), Some(ids)) => {
                self.close();
                let list = self.values.declare("", &self.list_names(&ids));
                let reads = steps.into_iter().filter_map(|step| match step {
                    Step::Let(_, read) => Some(read),
                    _ => None,
                });
                Some(Step::Let(list, Read::List(counter, tuple(reads.collect())?.into())))
            }
            _ if steps.len() > LONGEST_PUSHED => None,
            (rounds, _) => {
                // Its name must differ from those in the block.
                let list = self.values.declare("", "rows items");
                self.close();
                self.values.visible.push(list);
                Some(Step::Loop(rounds, steps, Some(list)))
            }
        }
    }

    fn list_names(&self, ids: &[Id]) -> String {
        let values: Vec<_> = ids.iter().map(|&id| &self.values.all[id]).collect();
        let names: Vec<&str> = values.iter().map(|value| value.name.as_str()).collect();
        let has_one_limit = || values[0].limit.is_some() && values[0].limit == values[1].limit;
        match names[..] {
            ["row"] => "grid rows".into(),
            [name] => name.into(),
            [from, _, ..] if from == "u" || from != "l" && has_one_limit() => "edges items".into(),
            _ if values.iter().all(|value| value.in_spec.len() == 1) => names.concat() + " items",
            _ => "items rows".into(),
        }
    }

    fn read(&mut self, field: &Field, ends_line: bool) -> Option<Read> {
        match &field.shape.kind {
            ShapeKind::List(item, length) => {
                let (counter, item) = (self.open(length)?, self.read(item, false)?);
                self.close();
                self.has_empty_line |= self.values.may_be_zero(&counter.count);
                Some(Read::List(counter, item.into()))
            }
            ShapeKind::Group(fields, _) if fields.len() <= LONGEST_TUPLE => {
                tuple(fields.iter().map(|field| self.read(field, false)).collect::<Option<_>>()?)
            }
            _ => {
                let outer = self.scopes.last().map_or(&[][..], |&end| &self.values.visible[..end]);
                let outer = outer.to_vec();
                let id = self.values.declare_single(name_of(field), &field.shape, &outer)?;
                self.values.all[id].may_have_spaces &= ends_line;
                match (self.values.all[id].kind, &field.shape.kind) {
                    (Kind::Line, _) if !ends_line || self.has_empty_line => None,
                    (Kind::Bytes, ShapeKind::Text(_, length))
                        if length.iter().any(|range| self.values.may_be_zero(range.low())) =>
                    {
                        let counter = self.open(length)?;
                        self.close();
                        self.has_empty_line = true;
                        Some(Read::Letters(counter, id))
                    }
                    _ => Some(Read::One(id)),
                }
            }
        }
    }

    /// Starts a list or a block, with its index. `None` if the input does not show its count.
    fn open(&mut self, length: &Length) -> Option<Counter> {
        let count = if let [Range::Exactly(count)] = &length[..] { Some(count) } else { None };
        let code = count.and_then(|count| self.count(count, 0));
        self.scopes.push(self.values.visible.len());
        // It gets a name only if it is used, so that a statement's own `i` keeps its name.
        let index = self.values.add(String::new(), "index");
        Some(Counter { count: count?.clone(), code: code?, index })
    }

    fn close(&mut self) {
        self.values.visible.truncate(self.scopes.pop().unwrap_or(0));
    }

    /// The count in Rust. It is in brackets if it binds less tightly than `least`.
    fn count(&mut self, expr: &Expr, least: u8) -> Option<String> {
        if let Some(fixed) = expr.value(&|_| None) {
            return u32::try_from(fixed).ok().map(|fixed| fixed.to_string());
        }
        let ExprKind::Binary(operator, left, right) = &expr.kind else {
            let id = self.values.find(&expr.to_string())?;
            if self.values.all[id].name.is_empty() {
                self.values.all[id].name = self.values.free_name("i j k");
            }
            self.values.make_size(id);
            self.values.all[id].is_count = true;
            return Some(self.values.all[id].name.clone());
        };
        let (mark, own) = match operator {
            Operator::Power if **left == Expr::integer(2) => ("<<", 0),
            Operator::Add => ("+", 1),
            Operator::Subtract => ("-", 1),
            Operator::Multiply => ("*", 2),
            Operator::Divide => ("/", 2),
            _ => return None,
        };
        let code = match mark {
            "<<" => format!("1 << {}", self.count(right, 3)?),
            _ => format!("{} {mark} {}", self.count(left, own)?, self.count(right, own + 1)?),
        };
        Some(if own < least { format!("({code})") } else { code })
    }
}

/// The statements that read something.
fn statements(lines: &[Line]) -> Vec<&Statement> {
    let reads = |statement: &&Statement| match statement {
        Statement::Values(fields) => !fields.is_empty(),
        other => matches!(other, Statement::Or(_) | Statement::Repeat(..)),
    };
    lines.iter().map(|line| &line.statement.kind).filter(reads).collect()
}

/// The words of a shape that has only fixed ones, such as `1 | 2` or `"push"`.
fn fixed_words(shape: &Shape) -> Option<Vec<String>> {
    match &shape.kind {
        ShapeKind::Quoted(word) => Some(vec![word.clone()]),
        ShapeKind::Number(Range::Exactly(number)) => {
            Some(vec![number.value(&|_| None)?.to_string()])
        }
        ShapeKind::Either(sides) => {
            Some(sides.iter().map(fixed_words).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

fn name_of(field: &Field) -> &str {
    field.name.as_ref().map_or("", |name| &name.kind)
}

fn tuple(mut reads: Vec<Read>) -> Option<Read> {
    if reads.len() > 1 { Some(Read::Tuple(reads)) } else { reads.pop() }
}
