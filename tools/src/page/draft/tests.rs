use super::*;
use engine::basics::random::Random;

fn owned(inputs: &[&str]) -> Vec<String> {
    inputs.iter().map(|input| input.replace('|', "\n").replace('→', "\t") + "\n").collect()
}

/// A draft on one line, without comments, and with `?` for each open range.
fn brief(draft: &Tree) -> String {
    let draft = draft.to_string();
    let lines = draft.lines().filter(|line| !line.starts_with('#'));
    let code = lines.flat_map(|line| line.split("  # ").next()).map(str::trim_end);
    code.collect::<Vec<_>>().join("|").replace("?..=?", "?")
}

#[test]
fn each_example_gives_its_golden_draft() {
    let golden = include_str!("golden.txt").replace("\r\n", "\n");
    let examples: Vec<&str> = golden.split("\n== ").skip(1).collect();
    assert!(examples.len() > 60);
    for example in examples {
        let (title, rest) = example.split_once('\n').unwrap();
        let (mut function, mut inputs, mut expected) = (None, Vec::new(), String::new());
        for line in rest.lines() {
            match line.strip_prefix("< ") {
                Some(input) => inputs.push(input),
                None if line.starts_with("fn ") => function = Some(line),
                None => expected += &format!("{line}\n"),
            }
        }
        let drafts = match function {
            Some(function) => for_arguments(&owned(&inputs), Signature::find(function).as_ref()),
            None => for_stdin(&owned(&inputs)),
        };
        let draft = drafts[0].to_string();
        assert!(draft == expected, "{title}: expected\n{expected}\nbut got\n{draft}");
    }
}

#[test]
fn says_so_where_no_layout_is_found() {
    assert!(for_stdin(&[])[0].to_string().starts_with("# No layout was found"));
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
    let draft = for_stdin(&owned(&["2 0|11 12|13 14", &large]));
    assert_eq!(brief(&draft[0]), "n: ?, m: ?|repeat n|  a: ?, b: ?|repeat m|  c: ?");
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
        assert_eq!("abcdes".chars().fold(brief(&for_stdin(&inputs)[0]), unnamed), expected);
    }
}

#[test]
fn any_text_gives_a_clean_draft() {
    let pieces = "0,1,2,3,-1, , ,\n,\n,\n,a,.,:,\t,\u{1b},한,\",[,],null,18446744073709551615";
    let pieces: Vec<&str> = pieces.split(',').collect();
    let mut random = Random::new(2);
    for _ in 0..300 {
        let inputs: Vec<_> = (0..=random.below(3)).map(|_| random.text(&pieces, 14)).collect();
        let values = [(); 2]
            .map(|()| engine::basics::json::arbitrary::any_value(&mut random, 3).to_string());
        let drafts =
            [for_stdin(&inputs), for_arguments(&values, None), for_arguments(&inputs, None)];
        assert!(drafts.iter().all(|drafts| !drafts.is_empty()), "{inputs:?} {values:?}");
        for draft in drafts.concat() {
            let text = draft.to_string();
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
            assert!(Tree::parse(&text).is_ok_and(|parsed| parsed == draft), "{text}");
        }
    }
}

#[test]
fn a_draft_with_wide_limits_accepts_its_inputs() {
    let pieces = ["0", "1", "2", "3", " -1", " ", " ", "\n", "\n", "\n", "a", "한", "\"", "\\"];
    let mut random = Random::new(21);
    for _ in 0..300 {
        let inputs: Vec<_> =
            (0..=random.below(2)).map(|_| random.text(&pieces, 10) + "\n").collect();
        let draft = for_stdin(&inputs)[0].to_string();
        let source: String = draft.lines().map(with_wide_limits).collect();
        let spec = Tree::parse(&source).and_then(|tree| Spec::from_tree(&tree, InputStyle::Stdin));
        let spec = spec.unwrap_or_else(|error| panic!("{}", error.show("spec", &source)));
        assert!(inputs.iter().all(|input| spec.check(input).is_ok()), "{source}\n{inputs:?}");
    }
}

/// A text may hold a space only if the line's comment shows one.
fn with_wide_limits(line: &str) -> String {
    let characters = if line.contains(" \" ") { "text(\" -~한\"" } else { "text(\"!-~한\"" };
    line.replace("text(?", characters).replace("?..=?", "-1e20..=1e20") + "\n"
}

#[test]
fn samples_that_leave_a_doubt_give_each_layout() {
    let briefs = |drafts: Vec<Tree>| drafts.iter().map(brief).collect::<Vec<_>>();
    let edges = |count| format!("n: ?, m: ?|repeat {count}|  a: ?, b: ?");
    let drafts = briefs(for_stdin(&owned(&["4 4|1 2|2 3|3 4|4 1"])));
    assert_eq!(drafts[..2], [edges("m"), edges("n")]);
    assert_eq!(briefs(for_stdin(&owned(&["9 4|1 2|2 3|3 4|4 1"]))), [edges("m")]);
    assert_eq!(
        briefs(for_arguments(&owned(&["[[1,2],[2,3],[3,1]]"]), None)),
        ["let n: ?|a: [(b: ?, c: ?); n]", "let n: ?, m: ?|a: [[?; m]; n]"]
    );
}

#[test]
fn a_count_that_may_fit_by_chance_leaves_a_doubt() {
    for (first, second) in [
        ("3\n11 12 13 14 15 16\n", "2\n11 12 13 14\n"),
        ("3\n11 12 13\n14 15 16\n17 18 19\n", "2\n11 12\n13 14\n"),
        ("3\n11 12 13\n3\n14 15 16\n", "2\n11 12\n4\n13 14 15 16\n"),
    ] {
        assert!(beyond_doubt(&[first.into()]).is_none(), "{first}");
        assert!(beyond_doubt(&[first.into(), second.into()]).is_some(), "{first}");
    }
}
