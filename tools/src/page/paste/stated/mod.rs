//! What a page says of its problem, beside the samples.

mod limits;
pub mod title;
mod tolerance;

use std::time::Duration;

use engine::basics::text;
use engine::basics::units::Bytes;

pub const SPECIAL_JUDGE: &str = "스페셜 저지";
pub const INTERACTIVE: &str = "인터랙티브";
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
    /// Its samples are a dialogue and no cases, so they are left out.
    pub is_interactive: bool,
    /// The headers of the table's columns of arguments, in order.
    pub parameters: Vec<String>,
}

impl Stated {
    /// `marked` has the badges that the markup names.
    pub(super) fn read(statement: &str, marked: &str) -> Self {
        let statement = &text::composed(statement);
        // A table is data, whatever it says.
        let is_prose = |line: &&str| !line.trim().contains('\t') && !line.starts_with('|');
        let prose: String = statement.split_inclusive('\n').filter(is_prose).collect();
        let (mut stated, badges) = title::headline(statement).unwrap_or_default();
        let badges = [badges, marked].concat();
        let says = |phrases: &[&str]| phrases.iter().any(|words| prose.contains(words));
        stated.id = title::boj_id(statement);
        (stated.time, stated.memory) = limits::stated(statement).unzip();
        stated.tolerance = tolerance::stated(&prose);
        // A tolerance does a special judge's work.
        stated.has_several_answers =
            says(&ANY_ANSWER) || badges.contains(SPECIAL_JUDGE) && stated.tolerance.is_none();
        stated.is_interactive = says(&DIALOGUE) || badges.contains(INTERACTIVE);
        stated
    }
}
