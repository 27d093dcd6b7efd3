//! Property tests of the paste parsers. `tests/cli/add.rs` has the pages and tables by example.

use super::*;
use crate::json::Value;
use crate::json::tests::any_value;
use crate::random::Random;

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
        let entities =
            |cell: &String| cell.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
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

#[test]
fn any_paste_is_refused_or_gives_well_formed_cases() {
    let pieces = [
        "\n",
        "\n",
        "\n",
        "\t",
        "\t",
        "|",
        "|-|",
        "---",
        "```",
        "# ",
        "    ",
        "예제 입력 1",
        "예제 출력 1",
        "Input",
        "Output",
        "Example",
        "Copy",
        "Note",
        "result",
        "출력",
        "a",
        "1",
        "1,000",
        "[",
        "]",
        ",",
        "\"",
        "“",
        "'",
        "\\",
        "<table>",
        "<tr>",
        "<td>",
        "</tr>",
        "<",
        "&#",
        ";",
        "다.",
        "시간 제한 1 초",
        "MB",
    ];
    let kinds = [
        Expected::Text,
        Expected::Arguments(None),
        Expected::Arguments(Signature::find("fn solution(a: Vec<String>) -> i32 {")),
    ];
    let mut random = Random::new(12);
    for round in 0..60_000 {
        let start = random.pick(&[
            "",
            "a\tresult\n",
            "|a|result|\n|-|-|\n",
            "<table><tr><td>result",
            "예제 입력 1\n",
        ]);
        let text = start.to_owned() + &random.text(&pieces, 12);
        for sample in
            parse(text.as_bytes(), &kinds[round % 3]).map(|paste| paste.samples).unwrap_or_default()
        {
            let mut blocks = [sample.input].into_iter().chain(sample.output);
            assert!(blocks.all(|block| block.is_empty() || block.ends_with('\n')), "{text:?}");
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
            [(); 2].map(|()| random.text(&["1", "\n", "\"", "\\", "한", "😀"], 8));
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
