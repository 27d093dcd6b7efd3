//! The `README.md` that the BaekjoonHub extension saves beside a solution. It has a header in
//! Markdown, and then the page's own HTML under Markdown headings.

use super::lines;
use super::stated::{Stated, title};
use engine::basics::text;

/// The first one starts the statement. Only those of BOJ have the other two.
const HEADINGS: [&str; 3] = ["### 문제 설명", "### 입력", "### 출력"];
const FOOTER: &str = "> 출처";
/// What the header's link holds, and the site that it tells.
const SITES: [(&str, &str); 2] = [("acmicpc.net/", "boj"), ("programmers.co.kr/", "programmers")];

pub struct Readme<'a> {
    /// Its times and sizes are those of someone's solution, and no limits.
    header: &'a str,
    pub html: String,
}

impl<'a> Readme<'a> {
    /// Nothing, if the text is no such file.
    pub fn split(text: &'a str) -> Option<Self> {
        let is_one_of = |line: &str, headings: &[&str]| {
            line.starts_with("### ") && headings.contains(&text::composed(line).trim_end())
        };
        let (header, body) = lines::split_before(text, |line| is_one_of(line, &HEADINGS[..1]));
        if !lines::split_first(body).1.trim_start().starts_with('<') {
            return None;
        }
        let mut html = String::new();
        for line in body.lines().take_while(|line| !text::composed(line).starts_with(FOOTER)) {
            if is_one_of(line, &HEADINGS) {
                html.extend(["<h2>", line.trim_start_matches('#'), "</h2>"]);
            } else {
                html.extend([line, "\n"]);
            }
        }
        Some(Self { header, html })
    }

    /// Takes the problem's name from the first line, as in `# [level 2] Boats - 42`.
    pub fn name(&self, stated: &mut Stated) {
        let site = SITES.iter().find(|(host, _)| self.header.contains(host));
        stated.site = site.map(|&(_, site)| site);
        let first = self.header.lines().find_map(|line| line.strip_prefix("# ["));
        let named = first.and_then(|line| line.split_once("] ")?.1.trim_end().rsplit_once(" - "));
        if let Some((title, number)) = named
            && let Ok(number) = number.parse::<u32>()
        {
            stated.title = title::tidy(&text::composed(title));
            stated.id = stated.site.map(|site| format!("{site}_{number}"));
        }
    }
}
