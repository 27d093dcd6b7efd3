//! Property tests of the paste parsers. `tests/cli/add.rs` has the pages and tables by example.

mod html;
mod stated;

use super::*;
use engine::basics::json::Value;
use engine::basics::json::arbitrary::any_value;
use engine::basics::random::Random;

fn pairs(text: &str, expected: &Expected) -> Vec<(String, String)> {
    let paste = parse(text.as_bytes(), expected).unwrap_or_else(|error| panic!("{error}\n{text}"));
    paste.samples.into_iter().map(|sample| (sample.input, sample.output.unwrap())).collect()
}

/// Lines of numbers and marks, with leading spaces and inner blank lines.
fn any_block(random: &mut Random) -> String {
    let line = |random: &mut Random| {
        random.text(&[" "], 2) + "1" + &random.text(&["2", " 30", " -4"], 4) + "\n"
    };
    let first = line(random);
    first
        + &(0..random.below(4)).map(|_| random.text(&["\n"], 1) + &line(random)).collect::<String>()
}

#[test]
fn a_rendered_page_parses_back() {
    let sites = [
        (
            "입력\n첫째 줄에 N이 주어진다.\n출력\n답을 출력한다.\n",
            "예제 입력 N 복사",
            "예제 출력 N 복사",
            "힌트\n1 2\n",
        ),
        (
            "Input\nN\nOutput\nPrint it.\n",
            "Sample Input NCopy\nCopy",
            "Sample Output NCopy\nCopy",
            "\nThe sum is 3.\n",
        ),
        ("入力\nN\n", "入力例 N", "出力例 N", "\n和は 3 です。\n"),
        (
            "Input\nOne integer.\nOutput\nIts double.\nExamples\n",
            "InputCopy",
            "OutputCopy",
            "Note\n1 2\n",
        ),
    ];
    let mut random = Random::new(10);
    for _ in 0..2000 {
        let (statement, input_heading, output_heading, after) = random.pick(&sites);
        let markdown = random.pick(&[false, true]);
        let samples: Vec<_> = (0..=random.below(3))
            .map(|_| (any_block(&mut random), any_block(&mut random)))
            .collect();
        let mut page = statement.to_owned();
        for (number, (input, output)) in (1..).zip(&samples) {
            for (heading, block) in [(input_heading, input), (output_heading, output)] {
                let heading = heading.replace('N', &format!("{number}"));
                page += &match markdown {
                    true => format!("### {heading}\n\n```text\n{block}```\n\n"),
                    false => format!("{heading}\n{block}"),
                };
            }
        }
        let page = (page + after).replace('\n', random.pick(&["\n", "\r\n"]));
        assert_eq!(pairs(&page, &Expected::Text), samples, "{page}");
    }
}

#[test]
fn a_rendered_table_parses_back() {
    let mut random = Random::new(11);
    for _ in 0..2000 {
        let header = &["a", "b", "c", "result"][random.below(3)..];
        let mut rows = vec![header.iter().map(|name| name.to_string()).collect::<Vec<_>>()];
        for _ in 0..=random.below(3) {
            rows.push(header.iter().map(|_| any_value(&mut random, 2).to_string()).collect());
        }
        let render = |escape: fn(&String) -> String, open, between, close| -> Vec<String> {
            let row = |row: &Vec<String>| {
                format!(
                    "{open}{}{close}\n",
                    row.iter().map(escape).collect::<Vec<_>>().join(between)
                )
            };
            rows.iter().map(row).collect()
        };
        let tabs = render(String::clone, "", "\t", "").concat();
        let mut markdown = render(|cell| cell.replace('|', "\\|"), "| ", " | ", " |");
        markdown.insert(1, "|---".repeat(header.len()) + "|\n");
        let entities = |cell: &String| {
            cell.replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('"', "&quot;")
                .replace("  ", "&nbsp;&nbsp;")
        };
        let html = format!(
            "<table>{}</table>",
            render(entities, "<tr><td>", "</td><td>", "</td></tr>").concat()
        );

        let case = |row: &Vec<String>| {
            (row[..row.len() - 1].join("\n") + "\n", row[row.len() - 1].clone() + "\n")
        };
        let expected: Vec<_> = rows[1..].iter().map(case).collect();
        for text in [tabs, markdown.concat(), html] {
            assert_eq!(pairs(&text, &Expected::Arguments(None)), expected, "{text}");
        }
    }
}

/// A page, a table or a pair, with up to three scraps of markup put in anywhere.
fn any_damaged_paste(random: &mut Random) -> String {
    let scraps = "\n~\n~\t~|~|-|~---\n~```\n~# ~    ~예제 입력 1\n~예제 출력 1\n~Input\n~Output\n~Example\n~\
        Copy~Note\n~result~a~1~1,000~[~]~,~\"~“~'~\\~<table>~<tr>~<td>~<~&#~;~다.~시간 제한 1 초~MB";
    let scraps: Vec<&str> = scraps.split('~').collect();
    let mut text = String::from(random.pick(&[
        "[\"x\"]\n---\n2\n",
        "a\tresult\n[\"x\"]\t2\n[]\t3\n",
        "|a|result|\n|-|-|\n|[\"x\"]|2|\n",
        "<table><tr><td>a<td>result<tr><td>[\"x\"]<td>2</table>",
        "예제 입력 1\n1 2\n3\n예제 출력 1\n4\n5\n",
        "Example\nInput\n1\nOutput\n2\nInput\n3\nOutput\n4\n",
    ]));
    for _ in 0..random.below(4) {
        let places: Vec<usize> = text.char_indices().map(|(place, _)| place).collect();
        text.insert_str(random.pick(&places), random.pick(&scraps));
    }
    text
}

#[test]
fn any_paste_is_refused_or_gives_well_formed_cases() {
    const ROUNDS: usize = 30_000;
    let kinds = [
        Expected::Text,
        Expected::Arguments(None),
        Expected::Arguments(Signature::find("fn solution(a: Vec<String>) -> i32 {")),
    ];
    let mut random = Random::new(12);
    let (mut texts, mut tables) = (0, 0);
    for round in 0..ROUNDS {
        let (text, expected) = (any_damaged_paste(&mut random), &kinds[round % 3]);
        let Ok(Paste { samples, .. }) = parse(text.as_bytes(), expected) else { continue };
        assert!(!samples.is_empty(), "{text:?}");
        for block in blocks(&samples) {
            let last_line = block.strip_suffix('\n').and_then(|block| block.rsplit('\n').next());
            let ends_well = last_line.is_some_and(|line| !line.trim().is_empty());
            assert!(block.is_empty() || ends_well, "{text:?}");
        }
        let is_page = from_html(text.as_bytes(), expected, false).unwrap().is_none()
            && !headings::find(&text).is_empty();
        if is_page || samples[0].official.is_none() {
            assert_lines_come_in_order(&samples, &text);
            texts += 1;
        } else {
            assert_cases_are_json(&samples, expected, &text);
            tables += 1;
        }
    }
    assert!(texts > ROUNDS / 4 && tables > ROUNDS / 8, "{texts} texts, {tables} tables");
}

fn blocks(samples: &[Sample]) -> impl Iterator<Item = &String> {
    samples.iter().flat_map(|sample| [&sample.input].into_iter().chain(&sample.output))
}

/// Markdown's indent is all that a line may lose.
fn assert_lines_come_in_order(samples: &[Sample], text: &str) {
    let mut pasted = text.lines();
    for line in blocks(samples).flat_map(|block| block.lines()) {
        let is_its_source =
            |source: &str| source.strip_suffix(line).is_some_and(|lost| lost.trim().is_empty());
        assert!(pasted.any(is_its_source), "{line:?} in {text:?}");
    }
}

fn assert_cases_are_json(samples: &[Sample], expected: &Expected, text: &str) {
    let values = |block: &str| -> Vec<Value> {
        block.lines().map(|line| json::parse(line).expect(text)).collect()
    };
    for (number, sample) in (1..).zip(samples) {
        let (arguments, result) = (values(&sample.input), values(sample.output.as_ref().unwrap()));
        assert_eq!((sample.official, result.len()), (Some(number), 1), "{text:?}");
        assert!(!arguments.is_empty(), "{text:?}");
        assert_eq!(arguments.len(), samples[0].input.lines().count(), "{text:?}");
        if let Expected::Arguments(Some(_)) = expected {
            let ([Value::Array(items)], [Value::Number(_)]) = (&arguments[..], &result[..]) else {
                panic!("{text:?}")
            };
            assert!(items.iter().all(|item| matches!(item, Value::String(_))), "{text:?}");
        }
    }
}

#[test]
fn any_source_gives_a_signature_with_parameters_or_none() {
    let pieces = [
        "(",
        ")",
        "<",
        ">",
        "->",
        "{",
        ",",
        ":",
        "a",
        "Vec",
        "&",
        "[",
        "]",
        " type a = a;",
        "한",
        "a: a",
    ];
    let mut random = Random::new(13);
    for _ in 0..50_000 {
        let source = format!("fn solution({}", random.text(&pieces, 8));
        assert!(Signature::find(&source).is_none_or(|signature| !signature.parameters.is_empty()));
    }
}

#[test]
fn a_rendered_request_parses_back() {
    let mut random = Random::new(14);
    for _ in 0..500 {
        let [input, output] =
            [(); 2].map(|()| random.text(&["1", "\n", "\"", "\\", "한", "😀"], 8) + "\n");
        let (quoted_input, quoted_output) =
            (Value::String(input.clone()), Value::String(output.clone()));
        let (tests, extra) = (
            format!(r#"[{{"input":{quoted_input},"output":{quoted_output}}}]"#),
            any_value(&mut random, 2),
        );
        let body = format!(r#"{{"name":"A","url":"u","timeLimit":{extra},"tests":{tests}}}"#);
        let task = companion::parse(body.as_bytes()).unwrap();
        assert_eq!(task.samples, [Sample { official: Some(1), input, output: Some(output) }]);
    }
}
