//! Sorts a page's lines by the headings above them, and drops those that are not about the input.

use super::{Line, LineKind, Passage, Section};

/// Headings by their letters alone, in lower case.
const HEADINGS: [(Part, &str); 6] = [
    (Part::Start, "문제설명 problemstatement 問題文 standardoutput stdout outputtxt"),
    (Part::Kept(Section::Story), "문제 problem statement description story 問題 ストーリー"),
    (Part::Kept(Section::Input), "입력 입력형식 input inputformat 入力 入力形式"),
    (
        Part::Kept(Section::Limits),
        "제한 제한사항 재한사항 제한조건 제약조건 제약사항 효율성테스트제한사항 \
         constraints constraint limits 制約 制限",
    ),
    (
        Part::Other,
        "출력 출력형식 힌트 노트 출처 서브태스크 서브태스크점 제한시간안내 테스트케이스구성안내 \
         정확성테스트제한사항 정확성테스트케이스제한사항 효율성테스트케이스제한사항 \
         output outputformat note notes hint scoring subtasks partialscore partialscores \
         interaction inputandoutput 出力 入出力 部分点 注釈 注記 注意点",
    ),
    (
        Part::Samples,
        "예제 예시 예제입력 예제입력복사 예제입출력 입출력예 입출력예제 입출력예시 입출력예설명 \
         example examples sampleinput sampleinputcopy 入力例 入力例copy 入出力例",
    ),
];
/// In bytes.
const LONGEST_HEADING: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The story starts here. Above it is the site's own text, or the same page in Japanese.
    Start,
    Kept(Section),
    Other,
    Samples,
}

pub fn passages(lines: Vec<Line>) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut part = Part::Start;
    let mut has_only_story = true;
    for line in lines {
        match (heading(&line), part) {
            (Some(Part::Start), _) if has_only_story || line.text.contains("Problem") => {
                passages.clear();
                part = Part::Kept(Section::Story);
            }
            // BOJ's menu has the same word as its first heading.
            (Some(Part::Kept(Section::Story)), Part::Start) => passages.clear(),
            // A sample's halves have the same headings as the sections.
            (Some(Part::Kept(Section::Limits)), _) => part = Part::Kept(Section::Limits),
            (Some(_), Part::Samples) | (Some(Part::Start), _) => {}
            (Some(next), _) => part = next,
            (None, Part::Other | Part::Samples) => {}
            (None, _) if line.kind == LineKind::Heading => {}
            (None, _) => {
                let section = if let Part::Kept(section) = part { section } else { Section::Story };
                has_only_story &= section == Section::Story;
                let is_block = line.kind == LineKind::Block;
                passages.push(Passage { section, depth: line.depth, is_block, text: line.text });
            }
        }
    }
    passages
}

fn heading(line: &Line) -> Option<Part> {
    let text = line.text.trim();
    let is_sentence = line.kind == LineKind::Prose && text.ends_with('.') && !text.contains('#');
    if text.len() > LONGEST_HEADING || line.kind == LineKind::Block || line.depth > 0 || is_sentence
    {
        return None;
    }
    // Codeforces names the two streams above the story.
    if line.kind == LineKind::Prose && ["input", "output"].contains(&text) {
        return None;
    }
    let letters = text.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
    let has_it = |names: &str| names.split(' ').any(|name| name == letters);
    HEADINGS.iter().find(|(_, names)| has_it(names)).map(|&(part, _)| part)
}
