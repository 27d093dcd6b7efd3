//! Reads fields and their shapes.

use super::expressions::Amount;
use super::tokens::Token;
use super::{Parsed, SpecParser};
use crate::spec::error::refuse;
use crate::spec::expr::{Expr, Operator};
use crate::spec::interval::{Domain, Interval};
use crate::spec::part::{Bounds, Content, Format, Kind, Layout, Part, Scalar, Span};

impl SpecParser<'_> {
    /// Fields with commas between them. In a group, a `where` may end them.
    pub(super) fn fields(&mut self) -> Parsed<Vec<Part>> {
        let mut fields = vec![self.field()?];
        while *self.peek(1) != Token::Word("where") && self.eat(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Parsed<Part> {
        let start = self.span();
        let (&Token::Word(name), Token::Mark(":")) = (self.peek(0), self.peek(1)) else {
            return self.shape();
        };
        self.used += 2;
        let mut part = self.shape()?;
        quote_as(&mut part, self.since(start));
        self.names.bind(name, start, &mut part)?;
        Ok(part)
    }

    fn shape(&mut self) -> Parsed<Part> {
        let start = self.span();
        let mut sides = vec![self.nested(Self::side)?];
        while self.eat("|") {
            sides.push(self.nested(Self::side)?);
        }
        let rule = self.since(start);
        let mut part = match merged_numbers(&mut sides) {
            Some(one) => one,
            None => Part::new(Kind::Either(sides), rule),
        };
        quote_as(&mut part, rule);
        Ok(part)
    }

    /// A shape with no `|` at its top.
    fn side(&mut self) -> Parsed<Part> {
        let start = self.span();
        let (kind, is_text) = match (self.peek(0).clone(), self.peek(1)) {
            (Token::Mark("["), _) => return self.list(),
            (Token::Mark("("), _) if self.is_at_group() => return self.group(),
            (Token::Word("text"), Token::Mark("(")) => (self.text()?, true),
            (Token::Word("join"), Token::Mark("(")) => (self.join()?, true),
            (Token::Quoted(text), _) => (self.literal(text), true),
            (Token::Word(truth @ ("true" | "false")), _) => (self.literal(truth.into()), false),
            _ => (self.number_range()?, false),
        };
        let part = Part::new(kind, self.since(start));
        if self.glue.is_some() {
            return Ok(part);
        }
        let word =
            Kind::Word { inner: Box::new(part), is_quoted: is_text && self.style.is_function() };
        Ok(Part::new(word, self.since(start)))
    }

    fn literal(&mut self, text: String) -> Kind {
        self.used += 1;
        Kind::Literal(text)
    }

    fn number_range(&mut self) -> Parsed<Kind> {
        let start = self.span();
        let width = match (self.peek(0), self.peek(1)) {
            (Token::Number { width, .. }, _) | (Token::Mark("-"), Token::Number { width, .. }) => {
                *width
            }
            _ => 0,
        };
        if width > 0 && self.style.is_function() && self.glue.is_none() {
            refuse!(
                start,
                "a JSON number has no leading zero",
                "for a string such as \"09:30\", use `join(\":\", 00..=23, 00..=59)`"
            );
        }
        let (bounds, places) = self.bounds()?;
        let slot = self.names.new_slot(Content::Number { places });
        Ok(Kind::Scalar(Scalar {
            slot,
            ranges: vec![bounds],
            format: Format::Number { places, width },
        }))
    }

    /// A value or a range, with its decimal places.
    fn bounds(&mut self) -> Parsed<(Bounds, u32)> {
        let start = self.span();
        let low = self.amount()?;
        let is_exclusive = self.eat("..");
        if !is_exclusive && !self.eat("..=") {
            return Ok((Bounds { low: low.expr, high: None }, low.places));
        }
        let ([low, mut high], places) = Amount::aligned(low, self.amount()?);
        if is_exclusive {
            high = Expr::binary(Operator::Subtract, high, Expr::Constant(1));
        }
        let [low, high] = [low, high].map(|end| super::expressions::folded(end, self.since(start)));
        Ok((Bounds { low: low?, high: Some(high?) }, places))
    }

    /// The count of a `repeat`, a list or a text.
    pub(super) fn length(&mut self) -> Parsed<Vec<Bounds>> {
        let (start, mut ranges) = (self.span(), Vec::new());
        while ranges.is_empty() || self.eat("|") {
            let (bounds, places) = self.bounds()?;
            if places > 0 {
                refuse!(self.since(start), "a count is a whole number", "remove the decimal point");
            }
            ranges.push(bounds);
        }
        Ok(ranges)
    }

    fn list(&mut self) -> Parsed<Part> {
        let start = self.span();
        self.used += 1;
        let length = self.names.open_repetition();
        let item = self.field()?;
        self.names.leave_repetition();
        if !self.eat(";") {
            refuse!(
                self.span(),
                "expected `;` and the list's length here",
                "a list looks like `[1..=100; n]`, and a list of pairs like `[(1..=n, 1..=n); m]`"
            );
        }
        let ranges = self.length()?;
        self.expect("]")?;
        let kind = self.names.close_repetition(length, ranges, item, self.inner_layout());
        Ok(Part::new(kind, self.since(start)))
    }

    /// Tells `(a: 1..=n, b: 1..=n)` from the start of `(n + 1) / 2`.
    fn is_at_group(&self) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.used..] {
            match token {
                Token::Mark("(" | "[") => depth += 1,
                Token::Mark(")" | "]") if depth == 1 => break,
                Token::Mark(")" | "]") => depth -= 1,
                Token::Mark(",") | Token::Quoted(_) if depth == 1 => return true,
                Token::Mark(":" | ";" | "|" | ".." | "..=") | Token::Word("text" | "join") => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn group(&mut self) -> Parsed<Part> {
        let start = self.span();
        self.used += 1;
        let is_named = *self.peek(1) == Token::Mark(":");
        let mut parts = self.fields_and_conditions()?;
        if parts.len() == 1 && !is_named {
            return Ok(parts.remove(0));
        }
        Ok(Part::new(Kind::Sequence(parts, self.inner_layout()), self.since(start)))
    }

    /// Reads up to and including the `)`.
    fn fields_and_conditions(&mut self) -> Parsed<Vec<Part>> {
        let mut parts = self.fields()?;
        while self.eat(",") {
            self.eat_word("where");
            parts.extend(self.conditions()?);
        }
        self.expect(")")?;
        Ok(parts)
    }

    fn inner_layout(&self) -> Layout {
        match &self.glue {
            Some(separator) => Layout::Joined(separator.clone()),
            None if self.style.is_function() => Layout::Array,
            None => Layout::Words,
        }
    }

    fn join(&mut self) -> Parsed<Kind> {
        let (separator, _) = self.opening_text("join(\":\", 00..=23, 00..=59)")?;
        let outer = self.glue.replace(separator.clone());
        let parts = self.fields_and_conditions()?;
        self.glue = outer;
        Ok(Kind::Sequence(parts, Layout::Joined(separator)))
    }

    fn text(&mut self) -> Parsed<Kind> {
        let (characters, span) = self.opening_text("text(\"a-z\", 1..=100)")?;
        let (ranges, lengths) = (alphabet(&characters, span)?, self.length()?);
        self.expect(")")?;
        let length = self.names.open_repetition();
        let slot = self.names.new_slot(Content::Characters);
        let character =
            Part::new(Kind::Scalar(Scalar { slot, ranges, format: Format::Character }), span);
        Ok(self.names.close_repetition(length, lengths, character, Layout::Joined(String::new())))
    }

    /// Reads `name("text",`.
    fn opening_text(&mut self, example: &str) -> Parsed<(String, Span)> {
        self.used += 2;
        let (span, Token::Quoted(text), Token::Mark(",")) =
            (self.span(), self.peek(0).clone(), self.peek(1))
        else {
            refuse!(
                self.span(),
                "expected a text in quotes and a comma here",
                "write it as in `{example}`"
            )
        };
        self.used += 2;
        Ok((text, span))
    }
}

/// `a-z0-9_`. A `-` at either end stands for itself.
fn alphabet(characters: &str, span: Span) -> Parsed<Vec<Bounds>> {
    let (characters, mut domain) = (characters.chars().collect::<Vec<_>>(), Domain::default());
    let mut rest = &characters[..];
    while let [first, ..] = *rest {
        let (last, used) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if first > last
            || (first..=last).any(|c| !crate::text::is_plain(c))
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
