//! The line that heads a page's text, where its place is certain.

use super::{INTERACTIVE, SPECIAL_JUDGE, Stated};
use crate::page::paste::lines::is_blank;

const LONGEST: usize = 300;
/// What BOJ shows after a title. One that ends another comes later.
const BADGES: [&str; 18] = [
    "부분 성공",
    "성공",
    "실패",
    "다국어",
    SPECIAL_JUDGE,
    "서브태스크",
    INTERACTIVE,
    "함수 구현",
    "언어 제한",
    "전체 채점",
    "부분 점수",
    "점수",
    "투 스텝",
    "클래스 구현",
    "번외",
    "출처",
    "분류",
    "채점 준비 중",
];
/// Menus that may stand between a title and the line that marks its place.
const MENUS: [&str; 8] =
    ["한국어", "영어", "English", "Editorial", "解説", "도움말", "컴파일 옵션", "/"];
/// The end of the editor's menus on Programmers, which leave the title's place unclear.
const EDITOR_MENUS: [&str; 3] = ["emacs", "sublimevimemacs", "darklight"];

/// The site, the letter and the title. With them come the badges, as BOJ words them.
pub fn headline(text: &str) -> Option<(Stated, &str)> {
    let lines = text.lines().map(str::trim).filter(|line| !is_blank(line) && !MENUS.contains(line));
    let (mut two_above, mut above) = ("", "");
    for line in lines {
        let starts = |labels: &[&str]| labels.iter().any(|label| line.starts_with(label));
        if starts(&["시간 제한"]) && line.contains("메모리 제한") {
            return Some(with_badges(above));
        } else if starts(&["Time Limit", "Time limit", "実行時間制限", "時間制限"]) {
            let menus = ["/", "Editorial", "解説"];
            let above =
                menus.iter().fold(above, |line, menu| line.trim_end_matches(menu).trim_end());
            return with_letter(above, " - ", "atcoder");
        } else if starts(&["time limit per test"]) {
            return with_letter(above, ". ", "codeforces");
        } else if line == "문제 설명" {
            let is_menu = |line: &str| EDITOR_MENUS.iter().any(|menu| line.ends_with(menu));
            let title = if is_menu(above) || is_menu(two_above) { None } else { tidy(above) };
            return Some((Stated { site: Some("programmers"), title, ..Stated::default() }, ""));
        }
        (two_above, above) = (above, line);
    }
    None
}

/// On one line, and with no control characters.
pub fn tidy(title: &str) -> Option<String> {
    let title = Some(title.trim()).filter(|title| (1..=LONGEST).contains(&title.len()))?;
    let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    (!title.contains(char::is_control)).then_some(title)
}

/// A space stands before the first badge. Without it, the word may be the title's own.
fn with_badges(line: &str) -> (Stated, &str) {
    let mut title = line;
    while let Some(rest) = BADGES.iter().find_map(|badge| title.trim_end().strip_suffix(badge)) {
        title = rest;
    }
    let is_certain = title == line || title.ends_with(' ');
    let badges = &line[title.len()..];
    let numbered = title.split_once("번 - ").filter(|(number, _)| number.parse::<u32>().is_ok());
    let title = if is_certain { tidy(numbered.map_or(title, |(_, title)| title)) } else { None };
    (Stated { site: Some("boj"), title, ..Stated::default() }, badges)
}

fn with_letter(line: &str, mark: &str, site: &'static str) -> Option<(Stated, &'static str)> {
    let (letter, title) = line.split_once(mark)?;
    let is_letter = letter.len() <= 3 && letter.chars().all(|c| c.is_ascii_alphanumeric());
    let (site, letter) = (Some(site), Some(letter.into()));
    is_letter.then(|| (Stated { site, letter, title: tidy(title), ..Stated::default() }, ""))
}

/// BOJ shows a problem's number above its limits, as in `1000번`.
pub fn boj_id(text: &str) -> Option<String> {
    let number = |line: &str| {
        let (digits, rest) = line.trim().split_once('번')?;
        let is_alone = rest.is_empty() || rest.starts_with(':') || rest.starts_with(" - ");
        (is_alone && digits.parse::<u32>().is_ok()).then(|| format!("boj_{digits}"))
    };
    text.split_once("시간 제한")?.0.lines().rev().find_map(number)
}
