//! Plain text and Markdown to lines.

use super::doubled;
use crate::page::paste::headings::fence_indent;
use crate::page::paste::marked::{FORMULA, LITERAL, Line, LineKind};

pub fn lines(text: &str) -> Vec<Line> {
    let text = doubled::undo(&text.replace([FORMULA, LITERAL], ""));
    let mut lines: Vec<Line> = Vec::new();
    let (mut in_fence, mut above) = (false, "");
    for line in text.lines() {
        let is_fence = fence_indent(line).is_some();
        in_fence ^= is_fence;
        match lines.last_mut() {
            _ if is_fence && in_fence => {
                lines.push(Line { kind: LineKind::Block, ..Line::default() })
            }
            _ if is_fence => {}
            Some(block) if in_fence => block.text.extend([line, "\n"]),
            _ if line.trim_matches([' ', '-', '*', '=', '|', ':']).is_empty() && line != ":" => {}
            Some(last) if continues(above, line) => last.text += &without_markdown(line),
            _ => lines.push(new_line(line)),
        }
        above = line;
    }
    lines
}

/// A browser breaks the line before a formula of AtCoder or BOJ, and after one of Codeforces.
fn continues(above: &str, line: &str) -> bool {
    let is_before =
        line.starts_with([FORMULA, '$']) && above.ends_with([' ', '(', '[', '-', ',', '、']);
    let is_after =
        line.starts_with([' ', '.', ',', ')', ';', '?', '-']) && list_item(line).is_none();
    !above.trim().is_empty() && (is_before || is_after && !line.starts_with("  "))
}

fn new_line(line: &str) -> Line {
    let kind = if line.starts_with("##") { LineKind::Heading } else { LineKind::Prose };
    let (depth, text) = list_item(line).unwrap_or((0, line));
    Line { text: without_markdown(text), depth, kind }
}

/// Its depth and its text.
fn list_item(line: &str) -> Option<(usize, &str)> {
    let (mark, text) = line.trim_start().split_once(' ')?;
    ["-", "*", "•"].contains(&mark).then_some((if line.starts_with("  ") { 2 } else { 1 }, text))
}

fn without_markdown(text: &str) -> String {
    let text = text.replace("<sup>", "^{").replace("<sub>", "_{");
    let text = text.replace("</sup>", "}").replace("</sub>", "}");
    let is_paired = |mark: &str| text.matches(mark).count().is_multiple_of(2);
    let plain = if is_paired("**") { text.replace("**", "") } else { text.clone() };
    if is_paired("`") { plain.replace('`', &LITERAL.to_string()) } else { plain }
}
