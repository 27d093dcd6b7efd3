//! `golden.txt` has an example for every rule and every kind of phrase.

use std::fmt::Write;
use std::mem::discriminant;

use super::facts::{self, Fact, Source, Strength};
use super::phrases::{self, Cue};
use super::tokens::{self, Token};
use super::{Reading, sentence};
use crate::page::paste::{Passage, Section, Statement};
use engine::basics::input_style::InputStyle;
use engine::basics::random::Random;
use engine::spec::Spec;

pub struct Example {
    pub title: String,
    statement: Statement,
    parameters: Vec<String>,
    pub inputs: Vec<String>,
    expected: String,
}

pub fn golden() -> Vec<Example> {
    let golden = include_str!("golden.txt").replace("\r\n", "\n");
    golden.split("\n== ").skip(1).map(Example::parse).collect()
}

impl Example {
    fn parse(text: &str) -> Self {
        let (title, rest) = text.split_once('\n').unwrap();
        let (mut passages, mut parameters) = (String::new(), Vec::new());
        let (mut inputs, mut expected) = (Vec::new(), String::new());
        for line in rest.lines() {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("S:" | "I:" | "L:" | "B:", _) => passages += &format!("{line}\n"),
                ("fn", names) => parameters = names.split(' ').map(String::from).collect(),
                ("<", input) => inputs.push(input.replace('|', "\n") + "\n"),
                _ => expected += &format!("{line}\n"),
            }
        }
        Self { title: title.into(), statement: statement(&passages), parameters, inputs, expected }
    }

    pub fn style(&self) -> InputStyle {
        if self.parameters.is_empty() { InputStyle::Stdin } else { InputStyle::Function }
    }

    pub fn read(&self) -> Option<Reading> {
        let inputs: Vec<&str> = self.inputs.iter().map(String::as_str).collect();
        super::spec(&self.statement, &inputs, self.style(), &self.parameters)
    }

    /// Each sentence with its tokens, and the claims that came of it.
    fn tokens_and_claims(&self) -> String {
        let sentences = sentence::all(&self.statement.passages, self.style()).unwrap();
        let mut layout = self.read().map(|reading| reading.layout).unwrap_or_default();
        let (findings, _) = facts::all(&sentences, &mut layout, self.style());
        let mut text = String::new();
        for (at, sentence) in sentences.iter().enumerate() {
            let tokens: Vec<String> = sentence.tokens.iter().map(shown).collect();
            writeln!(text, "  {}\n    {}", sentence.text, tokens.join(" ")).unwrap();
            let own = findings.iter().filter(|finding| finding.source == Source::Sentence(at));
            for claim in own.flat_map(|finding| &finding.claims) {
                let fact = match &claim.fact {
                    Fact::Relation(left, sign, right) => format!("{left} {sign:?} {right}"),
                    Fact::Condition(condition, _) => condition.to_string(),
                    Fact::Alphabet(name, characters) => format!("{name} has {characters:?}"),
                    Fact::Choice(name, shapes) => format!("{name} is one of {}", shapes.len()),
                    Fact::Occurs(key) => format!("query {key} occurs"),
                };
                let verb = if claim.strength == Strength::Guessed { "guesses" } else { "claims" };
                writeln!(text, "    {verb} {fact}").unwrap();
            }
        }
        text
    }
}

fn shown(token: &Token) -> String {
    match token {
        Token::Cue(cue) => format!("{cue:?}"),
        Token::Name(symbol) => format!("${}", symbol.spelling()),
        Token::Number(number) => number.to_string(),
        other => format!("{other:?}"),
    }
}

/// Each line is a passage, as in `golden.txt`.
fn statement(text: &str) -> Statement {
    let passage = |line: &str| {
        let (section, text) = match line.split_at_checked(2) {
            Some(("S:", text)) => (Section::Story, text.into()),
            Some(("L:", text)) => (Section::Limits, text.into()),
            Some(("B:", text)) => (Section::Input, text.replace('/', "\n")),
            Some(("I:", text)) => (Section::Input, text.into()),
            _ => (Section::Input, line.into()),
        };
        Passage { section, depth: 0, is_block: line.starts_with("B:"), text: text.trim().into() }
    };
    Statement { passages: text.lines().map(passage).collect(), repairs: Vec::new() }
}

#[test]
fn each_example_gives_its_golden_spec() {
    let mut failures = String::new();
    for example in golden() {
        let spec = example.read().map_or("no spec\n".into(), |reading| reading.tree.to_string());
        if spec != example.expected {
            let (Example { title, expected, .. }, why) = (&example, example.tokens_and_claims());
            failures += &format!(
                "== {title}\nexpected:\n{expected}but got:\n{spec}tokens and claims:\n{why}\n"
            );
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn every_kind_of_phrase_of_every_language_is_in_an_example() {
    let examples = golden();
    let texts = examples.iter().flat_map(|example| &example.statement.passages);
    let texts: Vec<&str> = texts.map(|passage| passage.text.as_str()).collect();
    let mut missing = Vec::new();
    for table in phrases::TABLES {
        let first_letter = table[0].1.chars().next().unwrap();
        let is_in_language = |text: &&&str| match first_letter {
            'a'..='z' => !text.contains(|c: char| c > '\u{3000}'),
            '가'..='힣' => text.contains(phrases::is_hangul),
            _ => text.contains(|c| ('ぁ'..='ん').contains(&c)),
        };
        let texts = texts.iter().filter(is_in_language);
        let tokens: Vec<Token> =
            texts.flat_map(|text| tokens::of(text, InputStyle::Stdin)).collect();
        // These two leave no token of their own.
        for (cue, row) in
            table.iter().filter(|(cue, _)| !matches!(cue, Cue::Filler | Cue::Scale(_)))
        {
            let is_alike = |token: &Token| matches!(token, Token::Cue(own) if discriminant(own) == discriminant(cue));
            if !tokens.iter().any(is_alike) {
                missing.push(row);
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn no_count_comes_from_the_samples_alone_without_a_mark() {
    let sample =
        |lines: usize, width: usize| format!("{}\n", ["7"; 12][..width].join(" ")).repeat(lines);
    // Each statement leaves open how many lines there are, or how many values a line has.
    let of_lines = (1..=5).map(|lines| sample(lines, 2)).collect::<Vec<_>>();
    let of_one_value = (1..=5).map(|lines| sample(lines, 1)).collect::<Vec<_>>();
    let of_one_line = [2, 3, 5, 12].map(|width| sample(1, width)).to_vec();
    for (text, samples) in [
        ("Each line has two integers a and b (1 ≤ a, b ≤ 9).", &of_lines),
        (
            "Each line has two integers a and b (1 ≤ a, b ≤ 9). Read until the end of the file.",
            &of_lines,
        ),
        ("각 줄에 두 정수 A와 B가 주어진다. (1 ≤ A, B ≤ 9)", &of_lines),
        ("두 정수 A와 B가 주어진다. (1 ≤ A, B ≤ 9) 입력은 EOF로 끝난다.", &of_lines),
        ("한 줄에 하나씩 9 이하의 자연수가 주어진다.", &of_one_value),
        ("첫째 줄에 정수들이 주어진다. 각 정수는 1 이상 9 이하이다.", &of_one_line),
        ("The only line contains integers $a_i$ ($1≤a_i≤9$).", &of_one_line),
    ] {
        for sample in samples {
            let Some(Reading { tree, .. }) =
                super::spec(&statement(text), &[sample], InputStyle::Stdin, &[])
            else {
                continue;
            };
            let spec = Spec::from_tree(&tree, InputStyle::Stdin).ok().unwrap();
            let is_open = samples.iter().all(|other| spec.check(other).is_ok());
            let is_marked = tree.to_string().contains("# guess:") || tree.to_string().contains('?');
            assert!(is_open || is_marked, "{text}\n{sample}\n{tree}");
        }
    }
}

#[test]
fn a_sample_of_nothing_gives_no_spec_if_the_statement_has_lines() {
    let lines = statement("The input has up to 100 lines.");
    assert!(super::spec(&lines, &[""], InputStyle::Stdin, &[]).is_none());
}

#[test]
fn any_statement_gives_nothing_or_a_spec_that_its_sample_fits() {
    #[rustfmt::skip]
    let pieces = [
        "N", "M", "$a_i$", "$A_{i,j}$", "S", "i", "$a_1,…,a_N$", "1", "0", "10^18", "2.5", "99999999999999999999999999999999999999",
        "≤", "≤", "<", "≠", "=", "∈", "∑", "+", "-", "*", "/", "^", "|", "(", ")", "{", "}", "[", "]", ",", "…", "~", "'", "`", "$", "\"x\"", "#",
        " ", " ", ". ", "\n", "\nL:", "\nS:", "\nB:", "첫째 줄에 ", "개의 줄에 ", "이 주어진다", "의 길이는 ", "의 원소", " 이하", " 이상 ", "부터 ", "까지 ",
        "서로 다른 ", "합은 ", "의 배수", "소문자", "로 이루어진 ", " lines ", " each test case ", " contains ", " sum of ", " or ", " tree ", " string ", "以下",
    ];
    let inputs = ["3\n", "3 2\n1 2 3\n", "2\n1 2\n2 1\n", "2 3\nabc\n101\n", "2\n1.5 -2\n0 0\n"];
    let (mut random, mut specs) = (Random::new(19), 0);
    for round in 0..600 {
        let text = format!(
            "첫째 줄에 N, M이 주어진다. 다음 줄에 $a_i$와 S가 주어진다.\n{}",
            random.text(&pieces, 40)
        );
        let (style, input) = match round % 3 {
            0 => (InputStyle::Function, "3\n[[1, 2], [2, 3]]\n[\"ab\", \"c\"]\n"),
            _ => (InputStyle::Stdin, random.pick(&inputs)),
        };
        let parameters = ["N", "A", "S"].map(String::from);
        let Some(Reading { tree, .. }) =
            super::spec(&statement(&text), &[input], style, &parameters)
        else {
            continue;
        };
        let printed = engine::spec::syntax::Tree::parse(&tree.to_string());
        let fits = printed
            .and_then(|tree| Spec::from_tree(&tree, style))
            .is_ok_and(|spec| spec.check(input).is_ok());
        assert!(fits, "{text}\n{tree}");
        specs += 1;
    }
    assert!(specs > 400, "{specs}");
}
