//! Lowers fields and their shapes.

use super::Lowering;
use super::expressions::{Amount, folded};
use crate::spec::error::{Result, refuse};
use crate::spec::expr::{Expr, Operator};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Bounds, Content, Format, Kind, Layout, Part, Scalar};
use crate::spec::syntax::{self, ExprKind, Field, Length, Node, Range, Shape, ShapeKind, Span};

impl<'a> Lowering<'a> {
    pub(super) fn fields(&mut self, fields: &'a [Field], end_line: bool) -> Result<Vec<Part>> {
        let lower = |(number, field)| self.field(field, end_line && number == fields.len());
        (1..).zip(fields).map(lower).collect()
    }

    fn field(&mut self, Field { name, shape }: &'a Field, ends_line: bool) -> Result<Part> {
        let mut part = self.shape(shape, ends_line)?;
        quote_as(&mut part, name.as_ref().map_or(shape.span, |name| name.span.to(shape.span)));
        if let Some(name) = name {
            self.names.bind(&name.kind, name.span, &mut part)?;
        }
        Ok(part)
    }

    fn shape(&mut self, shape: &'a Shape, ends_line: bool) -> Result<Part> {
        let part = |kind| Part::new(kind, shape.span);
        let (word, is_string) = match &shape.kind {
            ShapeKind::List(item, length) => return self.list(item, length).map(part),
            ShapeKind::Group(fields, conditions) => {
                return self.group(fields, conditions).map(part);
            }
            ShapeKind::Either(sides) => {
                let sides = sides.iter().map(|side| self.shape(side, ends_line));
                let mut sides = sides.collect::<Result<_>>()?;
                return Ok(merged_numbers(&mut sides).unwrap_or_else(|| part(Kind::Either(sides))));
            }
            ShapeKind::Number(range) => (self.number(range)?, false),
            ShapeKind::Bool(value) => (Kind::Literal(value.to_string()), false),
            ShapeKind::Quoted(text) => (Kind::Literal(text.clone()), true),
            ShapeKind::Text(characters, length) => {
                (self.text(characters, length, ends_line)?, true)
            }
            ShapeKind::Join(separator, fields, conditions) => {
                let outer = self.separator.replace(separator);
                let joined = self.group(fields, conditions)?;
                self.separator = outer;
                (joined, true)
            }
        };
        if self.separator.is_some() {
            return Ok(part(word));
        }
        let is_quoted = is_string && self.style.is_function();
        Ok(part(Kind::Word { inner: Box::new(part(word)), is_quoted }))
    }

    fn number(&mut self, range: &Range) -> Result<Kind> {
        let width = padded_width(range.low());
        if width > 0 && self.style.is_function() && self.separator.is_none() {
            refuse!(
                range.low().span,
                "a JSON number has no leading zero",
                "for a string such as \"09:30\", use `join(\":\", 00..=23, 00..=59)`"
            );
        }
        let (bounds, places) = self.bounds(range)?;
        let slot = self.names.new_slot(Content::Number { places });
        let format = Format::Number { places, width };
        Ok(Kind::Scalar(Scalar { slot, ranges: vec![bounds], format }))
    }

    /// A value or a range, with its decimal places.
    fn bounds(&mut self, range: &Range) -> Result<(Bounds, u32)> {
        let low = self.amount(range.low())?;
        if let Range::Exactly(_) = range {
            return Ok((Bounds { low: low.expr, high: None }, low.places));
        }
        let ([low, mut high], places) = Amount::aligned(low, self.amount(range.high())?);
        if let Range::Exclusive(..) = range {
            high = Expr::binary(Operator::Subtract, high, Expr::Constant(1));
        }
        let span = range.low().span.to(range.high().span);
        Ok((Bounds { low: folded(low, span)?, high: Some(folded(high, span)?) }, places))
    }

    pub(super) fn length(&mut self, length: &Length) -> Result<Vec<Bounds>> {
        let whole = |range: &Range| match self.bounds(range)? {
            (bounds, 0) => Ok(bounds),
            _ => refuse!(
                range.low().span.to(range.high().span),
                "a count is a whole number",
                "remove the decimal point"
            ),
        };
        length.iter().map(whole).collect()
    }

    fn list(&mut self, item: &'a Field, length: &Length) -> Result<Kind> {
        let slot = self.names.open_repetition();
        let item = self.field(item, false)?;
        self.names.leave_repetition();
        let ranges = self.length(length)?;
        Ok(self.names.close_repetition(slot, ranges, item, self.inner_layout()))
    }

    fn group(&mut self, fields: &'a [Field], conditions: &[syntax::Expr]) -> Result<Kind> {
        let mut parts = self.fields(fields, false)?;
        for condition in conditions {
            parts.extend(self.conditions(condition)?);
        }
        Ok(Kind::Sequence(parts, self.inner_layout()))
    }

    fn inner_layout(&self) -> Layout {
        match self.separator {
            Some(separator) => Layout::Joined(separator.into()),
            None if self.style.is_function() => Layout::Array,
            None => Layout::Words,
        }
    }

    /// A hole stands for any characters, but for a space only where that cannot part two words.
    fn text(
        &mut self,
        characters: &Node<Option<String>>,
        length: &Length,
        ends_line: bool,
    ) -> Result<Kind> {
        let ranges = match &characters.kind {
            Some(written) => alphabet(written, characters.span)?,
            None => {
                let first = if ends_line || self.style.is_function() { b' ' } else { b'!' };
                let high = Some(self.hole(characters.span));
                vec![Bounds { low: Expr::Constant(first.into()), high }]
            }
        };
        let lengths = self.length(length)?;
        let length = self.names.open_repetition();
        let slot = self.names.new_slot(Content::Characters);
        let character = Scalar { slot, ranges, format: Format::Character };
        let character = Part::new(Kind::Scalar(character), characters.span);
        Ok(self.names.close_repetition(length, lengths, character, Layout::Joined(String::new())))
    }
}

/// The width of the number that an expression starts with, such as 2 for `00`.
fn padded_width(expr: &syntax::Expr) -> usize {
    match &expr.kind {
        ExprKind::Number(number) => number.width,
        ExprKind::Negative(first) | ExprKind::Binary(_, first, _) => padded_width(first),
        _ => 0,
    }
}

/// `a-z0-9_`. A `-` at either end stands for itself.
fn alphabet(characters: &str, span: Span) -> Result<Vec<Bounds>> {
    let (characters, mut domain) = (characters.chars().collect::<Vec<_>>(), Domain::default());
    let mut rest = &characters[..];
    while let [first, ..] = *rest {
        let (last, used) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if first > last
            || (first..=last).any(|c| !crate::basics::text::is_plain(c))
            || (first..last).contains(&'\u{D7FF}')
        {
            refuse!(
                span,
                "`{first}-{last}` is no range of visible characters",
                "for a minus sign, put `-` first or last, as in \"+*-\""
            );
        }
        domain.add(Interval::new(u32::from(first).into(), u32::from(last).into()));
        rest = &rest[used..];
    }
    if domain.hull().is_none() {
        refuse!(span, "this text has no characters to use", "list them, as in \"a-z\"");
    }
    let bounds = |piece: &Interval| Bounds {
        low: Expr::Constant(piece.low),
        high: Some(Expr::Constant(piece.high)),
    };
    Ok(domain.pieces().iter().map(bounds).collect())
}

/// `-1 | 1..=n` is one number with two ranges. So is any single shape itself.
fn merged_numbers(sides: &mut Vec<Part>) -> Option<Part> {
    fn number(side: &mut Part) -> Option<&mut Scalar> {
        match &mut side.kind {
            Kind::Word { inner, .. } => number(inner),
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }
    if sides.len() > 1 {
        let mut numbers: Vec<_> = sides.iter_mut().map(number).collect::<Option<_>>()?;
        let (first, others) = numbers.split_first_mut()?;
        if others.iter().any(|other| other.format != first.format) {
            return None;
        }
        others.iter_mut().for_each(|other| first.ranges.append(&mut other.ranges));
    }
    Some(sides.swap_remove(0))
}

/// A message quotes the whole field, except that the fields of a group speak for themselves.
fn quote_as(part: &mut Part, rule: Span) {
    part.rule = rule;
    if !matches!(part.kind, Kind::Sequence(_, Layout::Words | Layout::Array) | Kind::Where(_)) {
        let shown = part.children_mut().iter_mut().filter(|child| child.is_shown());
        shown.for_each(|child| quote_as(child, rule));
    }
}
