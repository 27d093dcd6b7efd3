//! What is wrong with a spec, shown as rustc would show it.

use super::syntax::Span;
use crate::basics::text;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    pub span: Span,
    pub cause: String,
    pub remedy: String,
}

impl Error {
    pub fn new(span: Span, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), remedy: remedy.into() }
    }

    pub fn show(&self, file: &str, source: &str) -> String {
        let (number, before, rest) = locate(source, self.span.start);
        let marked = &rest[..rest.len().min(self.span.end - self.span.start)];
        let shown = |piece: &str| text::visible(piece.replace('\t', "    "));
        let (column, margin) = (before.chars().count() + 1, " ".repeat(number.to_string().len()));
        let indent = " ".repeat(text::width(&shown(before)));
        let marks = "^".repeat(text::width(&shown(marked)).max(1));
        format!(
            "{file}:{number}:{column}: {}\n{number} | {}{}\n{margin} | {indent}{marks}\n{margin} = help: {}",
            self.cause,
            shown(before),
            shown(rest),
            self.remedy
        )
    }
}

/// The number of the line that holds an offset, and that line's text before it and from it on.
pub fn locate(text: &str, offset: usize) -> (usize, &str, &str) {
    let (before, after) = text.split_at(offset);
    let number = before.matches('\n').count() + 1;
    (
        number,
        before.rsplit('\n').next().unwrap_or(before),
        after.split('\n').next().unwrap_or(after),
    )
}

macro_rules! refuse {
    ($span:expr, $cause:literal, $remedy:literal) => {
        return Err($crate::spec::error::Error::new($span, format!($cause), format!($remedy)))
    };
}
pub(super) use refuse;
