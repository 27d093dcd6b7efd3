//! Reads a layout that is drawn in a block, as AtCoder does it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! …
//! u_M v_M
//! ```

use super::{Cell, Form, Kind, Layout, Rounds, Row, Value, trace};
use crate::page::statement::formula;
use crate::page::statement::tokens::{self, Symbol, Token};
use engine::basics::input_style::InputStyle;
use engine::spec::syntax::Expr;

/// A line's words. `c_{1,1}c_{1,2}` is one word of two tokens.
pub type Drawn = Vec<Vec<Token>>;

const DOTS: Token = Token::Mark('…');
const MAX_LINES: usize = 60;

/// Blocks after the first show one test, or the forms of a query.
pub fn layout(blocks: &[&str], queries: &[Drawn], inputs: &[&str]) -> Option<Layout> {
    let lines = |block: &&str| {
        block.lines().take(MAX_LINES).map(drawn).filter(|line| !line.is_empty()).collect()
    };
    let blocks: Vec<Vec<Drawn>> = blocks.iter().map(lines).collect();
    let (first, later) = blocks.split_first()?;
    let samples: Vec<_> = inputs.iter().map(|input| trace::sample(input)).collect();
    let mut layout = Layout::default();
    add_rows(&mut layout, first, later, queries)?;
    layout.fitted(&samples)
}

pub fn drawn(line: &str) -> Drawn {
    let tokens = |word: &str| tokens::of(&format!("${word}$"), InputStyle::Stdin);
    let line: String =
        line.replace(['$', '`'], "").replace('…', " … ").chars().take(1000).collect();
    let mut depth = 0;
    let parts_words = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ' ' && depth == 0
    };
    line.split(parts_words).map(tokens).filter(|word| !word.is_empty()).collect()
}

fn add_rows(
    layout: &mut Layout,
    mut lines: &[Drawn],
    later: &[Vec<Drawn>],
    queries: &[Drawn],
) -> Option<()> {
    while !lines.is_empty() {
        let Some((body, rest)) = repeated(lines) else {
            let form = form(layout, &lines[0], false)?;
            layout.rows.push(Row { rounds: None, lines: vec![vec![form]] });
            lines = &lines[1..];
            continue;
        };
        let (first, last) = (first_symbol(&lines[0])?, first_symbol(&body[0])?);
        let (count, shift) = span(layout, first, last)?;
        let (rounds, before) = (Rounds::Count(count), layout.values.len());
        let stands_for_block = body[0].len() == 1 && last.base.len() > 2;
        match later {
            [test, later @ ..] if stands_for_block && is_test(test, layout, later) => {
                layout.tests = Some((layout.rows.len(), rounds));
                return add_rows(layout, test, later, queries);
            }
            _ if stands_for_block => {
                let forms = if later.is_empty() { queries } else { &later.concat() };
                let lines = vec![query_forms(layout, forms)?];
                layout.rows.push(Row { rounds: Some(rounds), lines });
            }
            _ => {
                let forms = body.iter().map(|line| Some(vec![form(layout, line, true)?]));
                let lines = forms.collect::<Option<_>>()?;
                layout.rows.push(Row { rounds: Some(rounds), lines });
            }
        }
        layout.values[before..].iter_mut().for_each(|value| value.index_shift = shift);
        lines = rest;
    }
    Some(())
}

/// Otherwise the block shows the forms of a query, which most often start with a number.
fn is_test(block: &[Drawn], layout: &Layout, later: &[Vec<Drawn>]) -> bool {
    let starts_with_name = block.first().is_some_and(|line| symbol(&line[0]).is_some());
    starts_with_name && (block.len() > 1 || layout.values.len() == 1 && later.is_empty())
}

/// If the first line repeats: the lines of its last round, and the lines after those.
fn repeated(lines: &[Drawn]) -> Option<(&[Drawn], &[Drawn])> {
    let dots = lines.iter().position(|line| line.iter().flatten().all(|token| *token == DOTS))?;
    let (before, after) = (&lines[..dots], &lines[dots + 1..]);
    let base = |line: &Drawn| first_symbol(line).map(|symbol| symbol.base.clone());
    let is_again = |line: &&Drawn| before.iter().any(|earlier| base(earlier) == base(line));
    let size = after.iter().take_while(is_again).count();
    let size = (1..size).find(|&at| base(&after[at]) == base(&after[0])).map_or(size, |_| size);
    let skipped = after[..size].iter().rposition(|line| base(line) == base(&lines[0]))?;
    (base(&after[0]) == base(&lines[0])).then(|| (&after[skipped..size], &after[size..]))
}

fn first_symbol(line: &Drawn) -> Option<&Symbol> {
    line.iter().find_map(|word| symbol(word))
}

fn symbol(word: &[Token]) -> Option<&Symbol> {
    if let [Token::Name(symbol), ..] = word { Some(symbol) } else { None }
}

/// The `count` along the subscript that changes. In a grid, either may be that of the rows.
fn span(layout: &Layout, first: &Symbol, last: &Symbol) -> Option<(Expr, i128)> {
    let (first, last) = first.subscripts.iter().zip(&last.subscripts).find(|(a, b)| a != b)?;
    count(layout, first, last)
}

/// How many items there are from one subscript to another, and how far the first is from 1.
pub fn count(layout: &Layout, first: &str, last: &str) -> Option<(Expr, i128)> {
    let shift = i128::from(first.parse::<u8>().ok()?) - 1;
    let mut last = tokens::of(&format!("${last}$"), InputStyle::Stdin);
    for token in &mut last {
        // In `A_{N,1} … A_{N,C_N}`, the count is the `C` of the same round.
        if let Token::Name(symbol) = token
            && layout.spelled(&symbol.spelling()).is_none()
        {
            symbol.subscripts.clear();
        }
    }
    let (last, []) = formula::parse(&last)? else { return None };
    Some((formula::plus(layout.resolve(&last)?, -shift), shift))
}

/// The forms of a query may share a name.
pub fn query_forms(layout: &mut Layout, forms: &[Drawn]) -> Option<Vec<Form>> {
    let forms = forms.iter().map(|line| form(layout, line, false));
    forms.collect::<Option<Vec<_>>>().filter(|forms| !forms.is_empty())
}

fn form(layout: &mut Layout, line: &Drawn, has_rounds: bool) -> Option<Form> {
    let (mut cells, mut rest) = (Vec::new(), &line[..]);
    while let [word, after @ ..] = rest {
        rest = after;
        let symbol = match &word[..] {
            [Token::Name(symbol), ..]
                if symbol.base.len() <= 2
                    || !cells.is_empty()
                    || after.is_empty() && has_rounds =>
            {
                symbol
            }
            [Token::Name(Symbol { base: word, .. }) | Token::Quoted(word)] => {
                cells.push(Cell::Fixed(word.clone()));
                continue;
            }
            [Token::Number(number)] => {
                cells.push(Cell::Fixed(number.to_string()));
                continue;
            }
            [Token::Mark(mark)] => {
                cells.push(Cell::Fixed(mark.to_string()));
                continue;
            }
            _ => return None,
        };
        let is_same = |word: &&Vec<Token>| {
            word[0] == DOTS || self::symbol(word).is_some_and(|next| next.base == symbol.base)
        };
        let run = &after[..after.iter().take_while(is_same).count()];
        let mut value = Value { symbol: Some(symbol.clone()), ..Value::default() };
        let is_glued = word.len() > 1;
        if run.iter().any(|word| word[0] == DOTS) || is_glued {
            let Some(Token::Name(last)) = run.last().unwrap_or(word).last() else { return None };
            let (count, shift) = span(layout, symbol, last)?;
            value.symbol = Some(Symbol { base: symbol.base.clone(), subscripts: Vec::new() });
            value.index_shift = shift;
            match is_glued {
                true => value.kind = Kind::Text(Some(count)),
                false => value.lists.push(Some(count)),
            }
            rest = &after[run.len()..];
        } else if has_rounds {
            let subscripts = symbol.subscripts.iter().skip(1).cloned().collect();
            value.symbol = Some(Symbol { base: symbol.base.clone(), subscripts });
        }
        let is_shared = |&index: &usize| layout.values[index].row == layout.rows.len();
        let spelling = value.symbol.as_ref()?.spelling();
        let shared = layout.spelled(&spelling).filter(is_shared);
        cells.push(Cell::Value(shared.unwrap_or_else(|| layout.declare(value, ""))));
    }
    Some(cells)
}

/// The forms of a query that a list shows, as in "1 i x: set the i-th number to x".
pub fn listed_queries<'a>(passages: impl Iterator<Item = &'a str>) -> Vec<Drawn> {
    let form = |passage: &str| {
        let (form, _) = passage.split_once([':', '—', '–']).or(passage.split_once(" - "))?;
        let form = form.replace(['"', '\'', '“', '”', '«', '»', '$', '`'], " ");
        let key = form.split_whitespace().next().filter(|key| key.is_ascii())?;
        let names = drawn(&form.trim_start()[key.len()..]);
        let is_name = |word: &Vec<Token>| {
            word.len() == 1 && symbol(word).is_some_and(|name| name.base.len() <= 3)
        };
        names.iter().all(is_name).then(|| [vec![vec![Token::Quoted(key.into())]], names].concat())
    };
    let forms: Vec<Drawn> = passages.filter_map(form).take(MAX_LINES).collect();
    if forms.len() > 1 { forms } else { Vec::new() }
}
