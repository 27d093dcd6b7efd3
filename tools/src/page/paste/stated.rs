//! What a page says of its problem, beside the samples.

use std::time::Duration;

use super::title::{self, INTERACTIVE, SPECIAL_JUDGE};
use super::{limits, tolerance};
use engine::basics::error::{Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;

/// How statements say that several answers are right.
const ANY_ANSWER: [&str; 6] = [
    "아무거나 출력",
    "아무 거나 출력",
    "아무것이나 출력",
    "print any of them",
    "output any of them",
    "どれを出力しても",
];

/// How they say that the solution talks with the judge.
const DIALOGUE: [&str; 5] = [
    "This is an interactive",
    "This problem is interactive",
    "この問題はインタラクティブ",
    "この問題は インタラクティブ",
    "인터랙티브 문제",
];

#[derive(Default)]
pub struct Stated {
    /// The prefix of its site's ids.
    pub site: Option<&'static str>,
    /// Its place in a contest, such as `A`, `B2` or `Ex`.
    pub letter: Option<String>,
    pub title: Option<String>,
    /// Only where the page shows the problem's number.
    pub id: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<Bytes>,
    pub tolerance: Option<f64>,
    pub has_several_answers: bool,
    /// The headers of the table's columns of arguments, in order.
    pub parameters: Vec<String>,
}

impl Stated {
    /// `marked` has the badges that the markup names.
    pub(super) fn read(statement: &str, marked: &str, parameters: Vec<String>) -> Self {
        let statement = &text::composed(statement);
        let (time, memory) = limits::stated(statement).unzip();
        // A table of examples is data, whatever it says.
        let is_prose = |line: &&str| parameters.is_empty() || !line.contains(['\t', '|']);
        let prose: String = statement.split_inclusive('\n').filter(is_prose).collect();
        let (headline, badges) = title::headline(statement).unwrap_or_default();
        let (tolerance, id) = (tolerance::stated(&prose), title::boj_id(statement));
        // A tolerance does a special judge's work.
        let has_several_answers = ANY_ANSWER.iter().any(|words| prose.contains(words))
            || [badges, marked].concat().contains(SPECIAL_JUDGE) && tolerance.is_none();
        Self { id, time, memory, tolerance, has_several_answers, parameters, ..headline }
    }
}

pub fn refuse_interactive(statement: &str, marked: &str) -> Result<()> {
    let statement = &text::composed(statement);
    let badges = [title::headline(statement).unwrap_or_default().1, marked].concat();
    if badges.contains(INTERACTIVE) || DIALOGUE.iter().any(|words| statement.contains(words)) {
        bail!(
            "this problem is interactive, so its samples are no cases; nothing was stored\n\
             start an interactor with {}, and add the inputs that it reads",
            text::helper_command("ID", "interact")
        );
    }
    Ok(())
}
