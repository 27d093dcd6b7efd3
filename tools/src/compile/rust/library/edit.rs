//! Changes to a source that leave its lines at their numbers.

use std::cmp::Reverse;
use std::ops::Range;

/// Puts other text in a place. An edit inside the place of another has no effect.
pub struct Edit {
    place: Range<usize>,
    text: String,
}

impl Edit {
    pub fn new(place: Range<usize>, text: impl Into<String>) -> Self {
        Self { place, text: text.into() }
    }

    pub fn insert(offset: usize, text: String) -> Self {
        Self::new(offset..offset, text)
    }
}

/// Empty lines stand for those that were removed.
pub fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|Edit { place, .. }| (place.start, !place.is_empty(), Reverse(place.end)));
    let (mut result, mut done) = (String::new(), 0);
    for Edit { place, text } in edits {
        let Some(kept) = source.get(done..place.start) else { continue };
        done = place.end;
        result.extend([kept, &text]);
        result.extend(source[place].matches('\n'));
    }
    result + &source[done..]
}
