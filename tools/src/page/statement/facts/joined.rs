//! Guesses that a text such as `09:30` is a few numbers with a mark between them.

use crate::page::statement::layout::Value;
use crate::page::statement::sentence::Sentence;
use engine::spec::syntax::{ExprKind, Number, Range, Shape, ShapeKind};

/// The limits come from a sentence with two such texts, as in "from 00:00 to 23:59".
/// The place of that sentence comes with the shape.
pub fn shape(text: &Value, sentences: &[Sentence]) -> Option<(Shape, Option<usize>)> {
    let first = text.words.first()?;
    let mark = first.chars().find(|&c| ":-/,.".contains(c))?;
    let count = first.split(mark).count();
    let parts = |word: &str| -> Option<Vec<Number>> {
        let parts: Vec<Number> = word.split(mark).map(number).collect::<Option<_>>()?;
        (parts.len() == count).then_some(parts)
    };
    if !text.is_text() || count > 4 || text.words.iter().any(|word| parts(word).is_none()) {
        return None;
    }
    let stated = sentences.iter().enumerate().find_map(|(at, sentence)| {
        let words = sentence.text.split(|c: char| c != mark && !c.is_ascii_digit());
        let [mut low, high] = words.filter_map(parts).collect::<Vec<_>>().try_into().ok()?;
        let is_range = low.iter().zip(&high).all(|(low, high)| low.value <= 1 && high.value > 1);
        // "From 00:01" does not forbid 08:00.
        for seen in text.words.iter().filter_map(|word| parts(word)) {
            low.iter_mut().zip(seen).for_each(|(low, seen)| low.value = low.value.min(seen.value));
        }
        let end = |number| ExprKind::Number(number).into();
        let ranges =
            low.into_iter().zip(high).map(|(low, high)| Range::Inclusive(end(low), end(high)));
        is_range.then(|| (ranges.collect(), Some(at)))
    });
    let (ranges, sentence) = stated.unwrap_or((vec![Range::holes(); count], None));
    let fields = ranges.into_iter().map(|range| Shape::from(ShapeKind::Number(range)).into());
    Some((ShapeKind::Join(mark.into(), fields.collect(), Vec::new()).into(), sentence))
}

fn number(digits: &str) -> Option<Number> {
    let width = if digits.len() > 1 && digits.starts_with('0') { digits.len() } else { 0 };
    Some(Number { value: digits.parse::<u32>().ok()?.into(), places: 0, width })
}
