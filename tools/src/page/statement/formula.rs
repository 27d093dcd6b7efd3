//! Reads arithmetic from tokens, and works with the expressions that come of it.

use super::phrases::Cue;
use super::tokens::Token;
use engine::spec::syntax::{Comparison, Expr, ExprKind, Function, Number, Operator};

type Parsed<'a> = Option<(Expr, &'a [Token])>;

/// The longest expression that the tokens start with, and the tokens after it.
pub fn parse(tokens: &[Token]) -> Parsed<'_> {
    let (mut left, mut rest) = product(tokens)?;
    while let [Token::Mark(sign @ ('+' | '-')), after @ ..] = rest
        && let Some((right, after)) = product(after)
    {
        let operator = if *sign == '+' { Operator::Add } else { Operator::Subtract };
        (left, rest) = (folded(Expr::binary(operator, left, right)), after);
    }
    Some((left, rest))
}

/// The longest expression that the tokens end with, and where it starts.
pub fn parse_last(tokens: &[Token]) -> Option<(Expr, usize)> {
    const LONGEST: usize = 16;
    (tokens.len().saturating_sub(LONGEST)..tokens.len()).find_map(|start| {
        let (expr, rest) = parse(&tokens[start..])?;
        rest.is_empty().then_some((expr, start))
    })
}

fn product(tokens: &[Token]) -> Parsed<'_> {
    let (mut left, mut rest) = power(tokens)?;
    loop {
        let last = &tokens[tokens.len() - rest.len() - 1];
        let (operator, after) = match (last, rest) {
            (_, [Token::Mark('*'), after @ ..]) => (Operator::Multiply, after),
            (_, [Token::Word(times), after @ ..]) if times == "x" => (Operator::Multiply, after),
            (_, [Token::Mark('/'), after @ ..]) => (Operator::Divide, after),
            (_, [Token::Word(word), after @ ..]) if word.ends_with("mod") => {
                (Operator::Remainder, after)
            }
            // `2N`, and `N(N-1)`.
            (Token::Number(_), [Token::Name(_) | Token::Term(_), ..]) => (Operator::Multiply, rest),
            (
                _,
                [Token::Mark('('), Token::Name(_) | Token::Term(_), Token::Mark('+' | '-'), ..],
            ) => (Operator::Multiply, rest),
            _ => return Some((left, rest)),
        };
        let Some((right, after)) = power(after) else { return Some((left, rest)) };
        (left, rest) = (folded(Expr::binary(operator, left, right)), after);
    }
}

fn power(tokens: &[Token]) -> Parsed<'_> {
    if let [Token::Mark('-'), rest @ ..] = tokens {
        let (inner, rest) = power(rest)?;
        return Some((negative(inner), rest));
    }
    let (base, rest) = atom(tokens)?;
    let [Token::Mark('^'), rest @ ..] = rest else { return Some((base, rest)) };
    let (exponent, rest) = power(rest)?;
    Some((folded(Expr::binary(Operator::Power, base, exponent)), rest))
}

fn atom(tokens: &[Token]) -> Parsed<'_> {
    let (first, rest) = tokens.split_first()?;
    match first {
        Token::Number(number) => Some((ExprKind::Number(*number).into(), rest)),
        Token::Cue(Cue::Numeral(value) | Cue::Scale(value)) => Some((constant(*value), rest)),
        Token::Name(symbol) => Some((Expr::name(&symbol.spelling()), rest)),
        Token::Term(term) => Some((term.clone(), rest)),
        Token::Mark('(' | '{') => {
            let (inner, [Token::Mark(')' | '}'), rest @ ..]) = parse(rest)? else { return None };
            Some((inner, rest))
        }
        Token::Mark('∑') => {
            let (inner, rest) = product(rest)?;
            Some((call(Function::Sum, [inner]), rest))
        }
        Token::Mark('|') => {
            let (inner, [Token::Mark('|'), rest @ ..]) = parse(rest)? else { return None };
            Some((call(Function::Abs, [inner]), rest))
        }
        Token::Word(name) if name == "min" || name == "max" => {
            let (mut arguments, mut rest) = (Vec::new(), rest);
            while let [Token::Mark('(' | '{' | ','), after @ ..] = rest {
                let (argument, after) = parse(after)?;
                arguments.push(argument);
                rest = after;
            }
            let [Token::Mark(')' | '}'), rest @ ..] = rest else { return None };
            Some((call(if name == "min" { Function::Min } else { Function::Max }, arguments), rest))
        }
        _ => None,
    }
}

/// `2 * 10^5` becomes `200_000`, but `2^31 - 1` is easier to read as it is.
pub fn folded(expr: Expr) -> Expr {
    let has_power = expr.to_string().contains('^');
    let is_plain = |value: &i128| !has_power || value % 10 == 0 || value.unsigned_abs() < 1 << 20;
    integer(&expr).filter(is_plain).map_or(expr, constant)
}

pub fn constant(value: i128) -> Expr {
    let magnitude = Number { value: value.saturating_abs(), places: 0, width: 0 };
    let magnitude = ExprKind::Number(magnitude).into();
    if value < 0 { negative(magnitude) } else { magnitude }
}

pub fn negative(expr: Expr) -> Expr {
    match expr.kind {
        ExprKind::Negative(inner) => *inner,
        _ => ExprKind::Negative(Box::new(expr)).into(),
    }
}

pub fn call(function: Function, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    ExprKind::Call(function, arguments.into_iter().collect()).into()
}

pub fn compare(left: Expr, comparison: Comparison, right: Expr) -> Expr {
    ExprKind::Compare(Box::new(left), vec![(comparison, right)]).into()
}

/// As in `count(grid, "S") == 1`.
pub fn occurs(within: Expr, symbol: Expr, comparison: Comparison, times: Expr) -> Expr {
    compare(call(Function::Count, [within, symbol]), comparison, times)
}

pub fn item(list: Expr, position: Expr) -> Expr {
    ExprKind::Item(Box::new(list), Box::new(position)).into()
}

/// With a constant at its end worked in, so that `n - 1` plus 1 is `n`.
pub fn plus(expr: Expr, amount: i128) -> Expr {
    if let ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) =
        &expr.kind
        && let Some(own) = integer(right).filter(|own| own.unsigned_abs() < 1 << 20)
    {
        return plus(*left.clone(), amount + if *operator == Operator::Add { own } else { -own });
    }
    let operator = if amount < 0 { Operator::Subtract } else { Operator::Add };
    if amount == 0 { expr } else { folded(Expr::binary(operator, expr, constant(amount.abs()))) }
}

/// The value of a constant.
pub fn integer(expr: &Expr) -> Option<i128> {
    // `2.5 * 10^5`
    if let ExprKind::Binary(Operator::Multiply, left, right) = &expr.kind
        && let ExprKind::Number(Number { value: digits, places: places @ 1.., .. }) = left.kind
    {
        let (scaled, unit) = (digits.checked_mul(integer(right)?)?, 10_i128.checked_pow(places)?);
        return (scaled % unit == 0).then(|| scaled / unit);
    }
    expr.value(&|_| None)
}

/// Replaces the outermost parts for which `change` gives something.
pub fn rewrite(expr: &Expr, change: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Expr {
    if let Some(changed) = change(expr) {
        return changed;
    }
    let mut expr = expr.clone();
    let parts: Vec<&mut Expr> = match &mut expr.kind {
        ExprKind::Negative(inner) => vec![inner],
        ExprKind::Item(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
        ExprKind::Compare(first, rest) => {
            rest.iter_mut().map(|(_, next)| next).chain([&mut **first]).collect()
        }
        ExprKind::Call(_, arguments) => arguments.iter_mut().collect(),
        _ => Vec::new(),
    };
    parts.into_iter().for_each(|part| *part = rewrite(part, change));
    expr
}

/// The outermost parts that pass the test.
pub fn parts(expr: &Expr, is_wanted: impl Fn(&Expr) -> bool) -> Vec<Expr> {
    let mut found = Vec::new();
    rewrite(expr, &mut |part| {
        if !is_wanted(part) {
            return None;
        }
        found.push(part.clone());
        Some(part.clone())
    });
    found
}

/// A range can be given for it: it is a value, a character or a length.
pub fn is_slot(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Name(_) | ExprKind::Item(..) | ExprKind::Call(Function::Len, _))
}

/// The sign that holds when the two sides change places.
pub fn flipped(sign: Comparison) -> Comparison {
    match sign {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Equal | Comparison::Unequal => sign,
    }
}

/// -1 if the left side is the smaller, 1 if it is the greater, and otherwise 0.
pub fn direction(sign: Comparison) -> i8 {
    match sign {
        Comparison::Less | Comparison::AtMost => -1,
        Comparison::Equal | Comparison::Unequal => 0,
        Comparison::Greater | Comparison::AtLeast => 1,
    }
}

pub fn names(expr: &Expr) -> Vec<String> {
    let names = parts(expr, |part| matches!(part.kind, ExprKind::Name(_)));
    names.iter().map(Expr::to_string).collect()
}
