use super::*;
use engine::basics::random::Random;
use engine::spec::syntax::Tree;

fn owned(inputs: &[&str]) -> Vec<String> {
    inputs.iter().map(|input| input.replace('|', "\n").replace('→', "\t") + "\n").collect()
}

fn borrowed(inputs: &[String]) -> Vec<&str> {
    inputs.iter().map(String::as_str).collect()
}

fn tree(inputs: &[String]) -> Tree {
    for_stdin(&borrowed(inputs)).unwrap().tree
}

/// A draft on one line, without comments, and with `?` for each open range.
fn brief(draft: &Tree) -> String {
    let draft = draft.to_string();
    let lines = draft.lines().filter(|line| !line.starts_with('#'));
    let code = lines.flat_map(|line| line.split("  # ").next()).map(str::trim_end);
    code.collect::<Vec<_>>()
        .join("|")
        .replace("?..=?", "?")
        .replace("1..=?", "?")
        .replace("0..=?", "?")
}

#[test]
fn each_example_gives_its_golden_draft() {
    let golden = include_str!("golden.txt").replace("\r\n", "\n");
    let examples: Vec<&str> = golden.split("\n== ").skip(1).collect();
    assert!(examples.len() > 50);
    let mut failures = String::new();
    for example in examples {
        let (title, rest) = example.split_once('\n').unwrap();
        let (mut function, mut inputs, mut expected) = (None, Vec::new(), String::new());
        for line in rest.lines() {
            match line.strip_prefix("< ") {
                Some(input) => inputs.push(input),
                None if line.starts_with("fn") => {
                    function = Some(line.split(' ').skip(1).map(String::from).collect::<Vec<_>>());
                }
                None => expected += &format!("{line}\n"),
            }
        }
        let inputs = owned(&inputs);
        let draft = match function {
            Some(names) => for_arguments(&borrowed(&inputs), &names),
            None => for_stdin(&borrowed(&inputs)),
        };
        let draft = draft.map_or("no draft\n".into(), |draft| draft.tree.to_string());
        if draft != expected {
            failures += &format!("== {title}\nexpected:\n{expected}but got:\n{draft}\n");
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn characters_are_ready_to_copy() {
    assert_eq!(seen::characters(&["a-b", "+"]), r#""+ab-""#);
    assert_eq!(seen::characters(&["quick brown", "X"]), r#""a-z X""#);
    assert_eq!(seen::characters(&["\"\t\\"]), r#""\"\\""#);
}

#[test]
fn a_comment_shows_only_escapes_and_ranges_that_a_spec_takes() {
    assert_eq!(seen::characters(&["e\u{301}"]), "\"e\u{301}\"");
    assert_eq!(seen::characters(&["αβγδεζηθ😀"]), "\"α-θ😀\"");
    assert_eq!(seen::characters(&["°一二三四五六七！"]), "\"°一-四！\"");
}

#[test]
fn a_large_input_must_fit_too() {
    let large = format!("3000 2|{}7|8", "11 12|".repeat(3000));
    let draft = tree(&owned(&["2 0|11 12|13 14", &large]));
    assert_eq!(brief(&draft), "n: ?, m: ?|repeat n|  a: ?, b: ?|repeat m|  c: ?");
}

/// The lines that `n` and `m` give, and their draft, with `@` for each name.
fn random_part(kind: usize, n: usize, m: usize, random: &mut Random) -> (String, &'static str) {
    let mut numbers = |lines: usize, width: usize| -> String {
        let mut line =
            || (0..width).map(|_| format!("{} ", 100 + random.below(900))).collect::<String>();
        (0..lines).map(|_| line() + "\n").collect()
    };
    match kind {
        0 => (numbers(1, n), "@: [?; n]"),
        1 => (numbers(m, 3), "repeat m|  @: ?, @: ?, @: ?"),
        2 => (numbers(n - 1, 2), "repeat n - 1|  @: ?, @: ?"),
        3 => (numbers(n, m), "repeat n|  @: [?; m]"),
        _ => (("x".repeat(m) + "\n").repeat(n), "repeat n|  @: text(?, m)"),
    }
}

#[test]
fn inputs_of_a_random_layout_give_it_back() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let (first, has_tests) = (random.below(5), random.below(2) == 0);
        let kinds = [first, (first + 1 + random.below(4)) % 5];
        let mut layout = Vec::new();
        let mut case = |n, m| {
            let parts = kinds.map(|kind| random_part(kind, n, m, &mut random));
            layout = vec!["n: ?, m: ?", parts[0].1, parts[1].1];
            format!("{n} {m}\n{}{}", parts[0].0, parts[1].0)
        };
        let mut inputs = vec![case(4, 7), case(6, 5), case(5, 9)];
        let mut expected = layout.join("|");
        if has_tests {
            inputs = vec![format!("3\n{}", inputs.concat())];
            expected = format!("t: ?|repeat t|  {}", expected.replace('|', "|  "));
        }
        let unnamed = |draft: String, name| draft.replace(&format!("{name}:"), "@:");
        assert_eq!("abcdes".chars().fold(brief(&tree(&inputs)), unnamed), expected);
    }
}

#[test]
fn any_text_gives_a_clean_draft() {
    let pieces = "0,1,2,3,-1, , ,\n,\n,\n,a,.,:,\t,\u{1b},한,\",[,],null,18446744073709551615";
    let pieces: Vec<&str> = pieces.split(',').collect();
    let mut random = Random::new(2);
    for _ in 0..150 {
        let inputs: Vec<_> = (0..=random.below(3)).map(|_| random.text(&pieces, 14)).collect();
        let values = [(); 2]
            .map(|()| engine::basics::json::arbitrary::any_value(&mut random, 3).to_string());
        let (inputs, values) = (borrowed(&inputs), borrowed(&values));
        let drafts = [for_stdin(&inputs), for_arguments(&values, &[]), for_arguments(&inputs, &[])];
        for draft in drafts.into_iter().flatten().map(|draft| draft.tree) {
            let text = draft.to_string();
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
            assert!(Tree::parse(&text).is_ok_and(|parsed| parsed == draft), "{text}");
        }
    }
}

#[test]
fn lines_of_plain_words_always_give_a_draft() {
    let pieces = ["0", "1", "2", "3", " -1", " 2", " a", "\n1", "\na", "한", "\"", "\\"];
    let mut random = Random::new(21);
    for _ in 0..100 {
        let input = |random: &mut Random| format!("1{}\n", random.text(&pieces, 10));
        let inputs: Vec<_> = (0..=random.below(2)).map(|_| input(&mut random)).collect();
        assert!(for_stdin(&borrowed(&inputs)).is_some(), "{inputs:?}");
    }
}

#[test]
fn a_count_that_may_fit_by_chance_leaves_a_doubt() {
    for (first, second) in [
        ("3\n11 12 13 14 15 16\n", "2\n11 12 13 14\n"),
        ("3\n11 12 13\n14 15 16\n17 18 19\n", "2\n11 12\n13 14\n"),
        ("3\n11 12 13\n3\n14 15 16\n", "2\n11 12\n4\n13 14 15 16\n"),
    ] {
        assert!(!for_stdin(&[first]).unwrap().is_layout_sure, "{first}");
        assert!(for_stdin(&[first, second]).unwrap().is_layout_sure, "{first}");
    }
}
