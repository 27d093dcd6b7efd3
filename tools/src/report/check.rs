//! What `copy` checked.

use super::{Console, Line, Style};
use crate::submission::Check;

pub fn show(console: Console, check: &Check) {
    let (style, label, text) = match check {
        Check::Passed(text) => (Style::Green, "ok: ", text),
        Check::Failed(text) => (Style::Red, "FAILED: ", text),
        Check::Warning(text) => (Style::Yellow, "warning: ", text),
        Check::NotMade(text) => (Style::Yellow, "not checked: ", text),
    };
    console.print(&Line::new(style, label).and_text(text, "  "));
}
