use super::*;
use crate::basics::input_style::InputStyle;
use crate::basics::random::Random;
use crate::spec::Spec;

fn some<T>(random: &mut Random, least: usize, make: impl Fn(&mut Random) -> T) -> Vec<T> {
    (0..least + random.below(3)).map(|_| make(random)).collect()
}

fn any_text(random: &mut Random) -> String {
    random.text(&["a", "한", "\"", "\\", "#", "?", "-"], 4)
}

fn any_number(random: &mut Random) -> Number {
    let (value, places, width) = random.pick(&[
        (0, 0, 0),
        (1000, 0, 0),
        (200_000, 0, 0),
        (2_000_000_000, 0, 0),
        (1_000_000_007, 0, 0),
        (5, 2, 0),
        (7, 0, 2),
        (50, 2, 2),
    ]);
    Number { value, places, width }
}

fn any_expr(random: &mut Random, depth: usize) -> Expr {
    let inner = |random: &mut Random| any_expr(random, depth - 1);
    let name = || ExprKind::Name("n".into());
    Expr::from(match random.below(if depth == 0 { 4 } else { 10 }) {
        0 => ExprKind::Hole,
        1 => ExprKind::Number(any_number(random)),
        2 => ExprKind::Index,
        3 => name(),
        4 => ExprKind::Item(Box::new(name().into()), Box::new(inner(random))),
        5 => ExprKind::Negative(Box::new(inner(random))),
        6 => ExprKind::Call(random.pick(&FUNCTIONS).1, some(random, 1, inner)),
        7 => {
            let rest = some(random, 1, |random| (random.pick(&COMPARISONS).1, inner(random)));
            ExprKind::Compare(Box::new(inner(random)), rest)
        }
        _ => Expr::binary(random.pick(&OPERATORS).1, inner(random), inner(random)).kind,
    })
}

fn any_range(random: &mut Random) -> Range {
    let [low, high] = [(); 2].map(|()| any_expr(random, 2));
    match random.below(3) {
        0 => Range::Exactly(low),
        1 => Range::Inclusive(low, high),
        _ => Range::Exclusive(low, high),
    }
}

fn any_field(random: &mut Random, depth: usize) -> Field {
    let inner = |random: &mut Random| any_field(random, depth - 1);
    let conditions = some(random, 0, |random| any_expr(random, 1));
    let shape = match random.below(if depth == 0 { 4 } else { 8 }) {
        0 => ShapeKind::Number(any_range(random)),
        1 => ShapeKind::Quoted(any_text(random)),
        2 => ShapeKind::Bool(random.below(2) == 0),
        3 => {
            let characters = Some(any_text(random)).filter(|text| !text.is_empty());
            ShapeKind::Text(characters.into(), some(random, 1, any_range))
        }
        4 => ShapeKind::List(Box::new(inner(random)), some(random, 1, any_range)),
        5 => ShapeKind::Group(some(random, 2, inner), conditions),
        6 => ShapeKind::Join(any_text(random), some(random, 1, inner), conditions),
        _ => ShapeKind::Either(some(random, 2, |random| inner(random).shape)),
    };
    let name = random.pick(&[None, Some("a"), Some("점수_2")]);
    Field { name: name.map(|name| name.to_owned().into()), shape: shape.into() }
}

fn any_line(random: &mut Random, depth: usize) -> Line {
    let field = |random: &mut Random| any_field(random, 2);
    let comment = Some(any_text(random)).filter(|text| !text.is_empty());
    let statement = match random.below(if depth == 0 { 5 } else { 7 }) {
        0 if comment.is_some() => Statement::Empty,
        0 | 1 => Statement::Values(some(random, 0, field)),
        2 => Statement::Or(some(random, 0, field)),
        3 => Statement::Let(some(random, 1, field)),
        4 => Statement::Where(any_expr(random, 3)),
        _ => {
            let mut body = some(random, 0, |random| any_line(random, depth - 1));
            let blank = Line { statement: Statement::Values(Vec::new()).into(), comment: None };
            body.insert(random.below(body.len() + 1), blank);
            Statement::Repeat(some(random, 1, any_range), body)
        }
    };
    Line { statement: statement.into(), comment }
}

#[test]
fn a_printed_tree_parses_to_itself() {
    let mut random = Random::new(30);
    for _ in 0..1500 {
        let tree = Tree { lines: some(&mut random, 1, |random| any_line(random, 2)) };
        let printed = tree.to_string();
        let parsed = Tree::parse(&printed).map_err(|error| error.show("spec", &printed));
        assert!(
            parsed.as_ref() == Ok(&tree),
            "{printed}\n{:?}",
            parsed.map(|tree| tree.to_string())
        );
    }
}

#[test]
fn a_tidy_spec_prints_as_it_was_written() {
    let source = "\
# Many tests.
t: 1..=10_000     # tests
repeat t
  n: 1..=2^31 - 1, a: [-1e9..=?; n]
  s: text(?, n)   # unread: \"odd\"
where sum(n) <= (1 + 1) * 100_000
";
    let aligned = source.replace("   # ", "  # ");
    assert_eq!(Tree::parse(source).unwrap().to_string(), aligned);
}

#[test]
fn a_comment_cannot_add_a_line() {
    let line = Line { statement: Statement::Empty.into(), comment: Some("a\nn: 1\r\x1b".into()) };
    assert_eq!(Tree { lines: vec![line] }.to_string(), "# a n: 1  \n");
}

#[test]
fn a_hole_is_unbounded_when_checking_and_refused_when_making() {
    let source =
        "n: 1..=?, x: ?..=?\nw: [text(?, 1..=?); n]\ns: text(?, ?..=?)\nrepeat ?\n  0..=1\n9";
    let spec = Spec::parse(source, InputStyle::Stdin).unwrap();
    assert!(spec.check("2 -00.25\n한 b\nwith spaces\n1\n0\n9\n").is_ok());
    assert!(spec.check("1 100000000000000000000\na\n\n9\n").is_ok());
    for broken in ["0 1\n\ns\n9\n", "2 1\na\ns\n9\n", "1 x\na\ns\n9\n", "1 1\na b\ns\n9\n"] {
        assert!(spec.check(broken).is_err(), "{broken}");
    }
    let error = spec.make(crate::spec::Recipe::small(0)).err().unwrap();
    assert!(error.show("spec", source).starts_with("spec:1:8: the spec is not finished"));
}
