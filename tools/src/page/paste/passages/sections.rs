//! Sorts a page's lines by the headings above them, and drops those that are not about the input.

use super::{Passage, Section};
use crate::page::paste::headings::{self, Part};
use crate::page::paste::marked::{Line, LineKind};
use engine::basics::text;

pub fn passages(lines: &[Line]) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut part = Part::Start;
    let mut has_only_story = true;
    for line in lines {
        match (heading(line), part) {
            (Some(Part::Start), _) if has_only_story || line.text.contains("Problem") => {
                passages.clear();
                part = Part::Kept(Section::Story);
            }
            // BOJ's menu has the same word as its first heading.
            (Some(Part::Kept(Section::Story)), Part::Start) => passages.clear(),
            // A sample's halves have the same headings as the sections.
            (Some(Part::Kept(Section::Limits)), _) => part = Part::Kept(Section::Limits),
            (Some(_), Part::Table | Part::Examples | Part::Sample(..)) | (Some(Part::Start), _) => {
            }
            (Some(next), _) => part = next,
            (None, Part::Start | Part::Kept(_)) if line.kind != LineKind::Heading => {
                let section = if let Part::Kept(section) = part { section } else { Section::Story };
                has_only_story &= section == Section::Story;
                let (is_block, text) = (line.kind == LineKind::Block, text::composed(&line.text));
                passages.push(Passage { section, depth: line.depth, is_block, text });
            }
            (None, _) => {}
        }
    }
    passages
}

fn heading(line: &Line) -> Option<Part> {
    let text = line.text.trim();
    let is_prose = line.kind != LineKind::Heading;
    let is_sentence = is_prose && text.ends_with('.') && !text.contains('#');
    // Codeforces names the two streams above the story.
    let is_stream = is_prose && ["input", "output"].contains(&text);
    if line.kind == LineKind::Block || line.depth > 0 || is_sentence || is_stream {
        return None;
    }
    headings::parts(text).next()
}
