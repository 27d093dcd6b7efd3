use super::*;

/// The code without its last line and its first indent.
fn code(spec: &str, sample: &str) -> Option<String> {
    let code = from_tree(&Tree::parse(spec).ok().unwrap(), &[sample.into()])?;
    let lines = code.lines().filter(|line| !line.ends_with(LAST_LINE));
    Some(lines.map(|line| &line[4..]).collect::<Vec<_>>().join("\n"))
}

#[test]
fn tests_get_a_loop_and_edges_are_tuples() {
    let spec = "t: 1..=100\nrepeat t\n  n: 1..=?, m: 1..=?\n  a: [1..=10^9; n]\n  \
        repeat m\n    u: 1..=n, v: 1..=n\n";
    assert_eq!(
        code(spec, "1\n2 1\n5 6\n1 2\n").unwrap(),
        r#"let t: usize = input.read();
for _ in 0..t {
    let n: usize = input.read();
    let m: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    let edges: Vec<(usize, usize)> = (0..m).map(|_| (input.read(), input.read())).collect();
    writeln!(out, "{a:?} {edges:?}")?;
}"#
    );
}

#[test]
fn each_shape_gets_its_type_and_each_loop_its_form() {
    for (spec, sample, wanted) in [
        ("h: 1..=9, w: 1..=9\nrepeat h\n  row: text(\".#\", w)", "1 2\n.#\n", "grid: Vec<Vec<u8>>"),
        ("n: 0..2^63", "1\n", "n: i64"),
        ("n: 0..=2^63", "1\n", "n: i128"),
        ("n: 0..=9\ns: text(\"a\", n)\nk: 1..=9", "1\na\n1\n", "= if n == 0 { Vec::new() } else {"),
        ("n: 1..=9\na: [?..=n; n]", "1\n1\n", "a: Vec<i64>"),
        ("l: -9..=9, r: l..=9\na: [l..=r; 2]", "1 2\n1 2\n", "r: i64"),
        ("h: 1..=9\na: [1..=2 * h; 2]", "1\n1 2\n", "a: Vec<i64>"),
        ("q: 1..=9\nrepeat q\n  i: 1..=9", "1\n1\n", "let i: i64"),
        ("x: 0.0..=1.5", "1\n", "x: f64"),
        ("x: ?..=?", "1.5\n", "x: f64"),
        ("s: text(?, 1..=?)", "a b\n", "s: String = input.line()"),
        ("s: text(\"a\", 1..=9)\nk: 1..=len(s)", "a\n1\n", "k: usize"),
        ("n: 1..=9\na: [-n..=n; 2^n]", "1\n1 1\n", "a: Vec<i64> = input.vec(1 << n)"),
        ("n: 1..=9\nrepeat n\n  a: [0..=9; index]", "2\n1\n2 3\n", "(1..=n).map(|i| input.vec(i))"),
        ("type: 1..=9, out: 1..=9", "1 2\n", "{type_:?} {out_:?}"),
        ("repeat 1..=9\n  a: 1..=9, b: 1..=9\n0, 0", "1 2\n0 0\n", "if a == 0 && b == 0 {"),
        ("repeat 1..=9\n  a: 1..=9", "1\n2\n", "while !input.is_at_end() {"),
        ("q: 1..=9\nrepeat q\n  \"{\\\"\"\n  or \"b\", x: 1..=9", "1\nb 1\n", r#""{\"" => {}"#),
    ] {
        let code = code(spec, sample).unwrap_or_default();
        assert!(code.contains(wanted), "{spec}\n{code}");
    }
}

#[test]
fn a_very_wide_line_or_a_sample_that_is_not_read_to_its_end_gives_no_code() {
    let wide = format!("repeat 2\n  {}", ["1..=9"; 13].join(", "));
    assert_eq!(code(&wide, &"1 ".repeat(26)), None);
    assert_eq!(code("n: 1..=9", "1 2\n"), None);
    assert_eq!(code("n: 1..=9\na: [1..=9; n]", "2\n1\n"), None);
}
