//! Each condition against a naive twin: a plain function that shares no code with the spec.
//!
//! The maker and the shrinker filter their inputs with the checker, so only a twin can show that
//! all three are wrong together.

use std::collections::BTreeSet;

use crate::basics::input_style::InputStyle;
use crate::basics::random::Random;
use crate::spec::{Recipe, Spec};

/// The format of an input, to which a test adds one condition.
struct Format<T> {
    spec: &'static str,
    /// A small input in this format, which may or may not meet a condition.
    any: fn(&mut Random) -> String,
    read: fn(&str) -> T,
}

impl<T> Format<T> {
    fn hold(&self, condition: &str, twin: fn(&T) -> bool) {
        let source = format!("{}\nwhere {condition}\n", self.spec);
        let spec = Spec::parse(&source, InputStyle::Stdin)
            .unwrap_or_else(|error| panic!("{}", error.show("spec", &source)));
        let is_legal = |input: &str| twin(&(self.read)(input));
        assert_checker_agrees(&spec, condition, self.any, is_legal);
        assert_made_inputs_are_legal(&spec, condition, is_legal);
        assert_shrunk_inputs_are_legal(&spec, condition, is_legal);
    }
}

fn assert_checker_agrees(
    spec: &Spec,
    condition: &str,
    any: fn(&mut Random) -> String,
    is_legal: impl Fn(&str) -> bool,
) {
    let mut random = Random::new(1);
    let inputs: BTreeSet<_> = (0..2000).map(|_| any(&mut random)).collect();
    for input in &inputs {
        assert_eq!(spec.check(input).is_ok(), is_legal(input), "checking {condition}:\n{input}");
    }
    let accepted = inputs.iter().filter(|input| is_legal(input)).count();
    let rejected = inputs.len() - accepted;
    assert!(accepted >= 10 && rejected >= 10, "{condition}: {accepted} in, {rejected} out");
}

fn assert_made_inputs_are_legal(spec: &Spec, condition: &str, is_legal: impl Fn(&str) -> bool) {
    let small = (0..60).map(|seed| Recipe::small(seed).up_to(1 + i128::from(seed) / 4));
    let mut inputs = BTreeSet::new();
    for recipe in small.chain(Recipe::battery(spec, 1)) {
        let Ok(made) = spec.make(recipe) else { panic!("nothing was made for {condition}") };
        assert!(is_legal(&made.text), "making {condition}:\n{}", made.text);
        inputs.insert(made.text);
    }
    assert!(inputs.len() >= 20, "{condition}: only {} different inputs", inputs.len());
}

fn assert_shrunk_inputs_are_legal(spec: &Spec, condition: &str, is_legal: impl Fn(&str) -> bool) {
    let (mut random, mut offered) = (Random::new(2), 0);
    for seed in 0..24 {
        spec.shrink(Recipe::small(seed), |input| {
            assert!(is_legal(input), "shrinking {condition}:\n{input}");
            offered += 1;
            Some(random.below(4) == 0)
        });
    }
    assert!(offered >= 10, "{condition}: only {offered} candidates");
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn all_differ<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|at| !items[..at].contains(&items[at]))
}

fn rises<T: Ord>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] <= pair[1])
}

fn falls<T: Ord>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] >= pair[1])
}

fn any_row(random: &mut Random, length: usize, values: &[&str]) -> String {
    (0..length).map(|_| random.pick(values)).collect::<Vec<_>>().join(" ") + "\n"
}

const LIST: Format<Vec<i64>> = Format {
    spec: "n: 1..=12\na: [-99..=99; n]",
    any: |random| {
        let n = 1 + random.below(5);
        format!("{n}\n{}", any_row(random, n, &["-99", "-1", "0", "1", "2", "3", "10"]))
    },
    read: |input| numbers(input)[1..].to_vec(),
};

const PAIR: Format<(i64, i64)> = Format {
    spec: "x: -9..=9, y: -9..=9",
    any: |random| any_row(random, 2, &["-9", "-4", "-3", "0", "2", "3", "4", "5", "9"]),
    read: |input| (numbers(input)[0], numbers(input)[1]),
};

/// Rows of different lengths, as one list.
const ROWS: Format<Vec<i64>> = Format {
    spec: "t: 1..=4\nrepeat t\n  n: 1..=3\n  a: [0..=20; n]",
    any: |random| {
        let t = 1 + random.below(3);
        let rows = (0..t).map(|_| {
            let n = 1 + random.below(3);
            format!("{n}\n{}", any_row(random, n, &["0", "1", "2", "3", "4", "20"]))
        });
        format!("{t}\n{}", rows.collect::<String>())
    },
    read: |input| input.lines().step_by(2).skip(1).flat_map(numbers).collect(),
};

const TEXT: Format<Vec<u8>> = Format {
    spec: "s: text(\"a-h\", 1..=8)",
    any: |random| {
        let length = 1 + random.below(5);
        any_row(random, length, &["a", "b", "c", "h"]).replace(' ', "")
    },
    read: |input| input.trim().into(),
};

const WORDS: Format<Vec<String>> = Format {
    spec: "n: 1..=8\nrepeat n\n  s: text(\"a-c\", 1..=3)",
    any: |random| {
        let n = 1 + random.below(4);
        let words = any_row(random, n, &["a", "aa", "ab", "abc", "b", "ba", "c"]);
        format!("{n}\n{}", words.replace(' ', "\n"))
    },
    read: |input| input.lines().skip(1).map(String::from).collect(),
};

const GRAPH: Format<Graph> = Format {
    spec: "n: 1..=9, m: 0..=14\nrepeat m\n  u: 1..=n, v: 1..=n",
    any: |random| {
        let (n, m) = (1 + random.below(5), random.below(7));
        let edges = (0..m).map(|_| any_row(random, 2, &["1", "2", "3", "4", "5"][..n]));
        format!("{n} {m}\n{}", edges.collect::<String>())
    },
    read: |input| {
        let numbers = numbers(input);
        Graph { n: numbers[0], edges: numbers[2..].chunks(2).map(|e| (e[0], e[1])).collect() }
    },
};

struct Graph {
    n: i64,
    edges: Vec<(i64, i64)>,
}

impl Graph {
    fn both_ways(&self) -> Vec<(i64, i64)> {
        self.edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]).collect()
    }

    /// A loop is the same edge both ways, so it fails too.
    fn is_simple(&self) -> bool {
        all_differ(&self.both_ways())
    }

    fn is_connected(&self) -> bool {
        reachable(1, &self.both_ways()).len() as i64 == self.n
    }

    fn is_tree(&self) -> bool {
        self.is_connected() && self.edges.len() as i64 == self.n - 1
    }

    fn is_acyclic(&self) -> bool {
        self.edges.iter().all(|&(u, v)| !reachable(v, &self.edges).contains(&u))
    }
}

fn reachable(start: i64, edges: &[(i64, i64)]) -> Vec<i64> {
    let mut seen = vec![start];
    while let Some(&(_, v)) = edges.iter().find(|(u, v)| seen.contains(u) && !seen.contains(v)) {
        seen.push(v);
    }
    seen
}

#[test]
fn distinct() {
    LIST.hold("distinct(a)", |a| all_differ(a));
    ROWS.hold("distinct(a)", |a| all_differ(a));
    TEXT.hold("distinct(s)", |s| all_differ(s));
    WORDS.hold("distinct(s)", |s| all_differ(s));
    GRAPH.hold("distinct(u, v)", |graph| all_differ(&graph.edges));
}

#[test]
fn ascending() {
    LIST.hold("ascending(a)", |a| rises(a));
    LIST.hold("ascending(a) && distinct(a)", |a| rises(a) && all_differ(a));
    TEXT.hold("ascending(s)", |s| rises(s));
    WORDS.hold("ascending(s)", |s| rises(s));
}

#[test]
fn descending() {
    LIST.hold("descending(a)", |a| falls(a));
    LIST.hold("descending(a) && distinct(a)", |a| falls(a) && all_differ(a));
    TEXT.hold("descending(s)", |s| falls(s));
    WORDS.hold("descending(s)", |s| falls(s));
}

#[test]
fn simple() {
    GRAPH.hold("simple(u, v)", Graph::is_simple);
}

#[test]
fn connected() {
    GRAPH.hold("connected(u, v)", Graph::is_connected);
    GRAPH.hold("connected(u, v) && simple(u, v)", |g| g.is_connected() && g.is_simple());
}

#[test]
fn tree() {
    GRAPH.hold("tree(u, v)", Graph::is_tree);
}

#[test]
fn acyclic() {
    GRAPH.hold("acyclic(u, v)", Graph::is_acyclic);
    GRAPH.hold("acyclic(u, v) && distinct(u, v)", |g| g.is_acyclic() && all_differ(&g.edges));
}

#[test]
fn sum() {
    LIST.hold("sum(a) <= 3", |a| a.iter().sum::<i64>() <= 3);
    LIST.hold("sum(a) > 3", |a| a.iter().sum::<i64>() > 3);
    LIST.hold("sum(a) == 3", |a| a.iter().sum::<i64>() == 3);
    ROWS.hold("sum(a) <= 22", |a| a.iter().sum::<i64>() <= 22);
    ROWS.hold("sum(n) <= 5", |a| a.len() <= 5);
}

#[test]
fn count() {
    LIST.hold("count(a, 0) == 1", |a| a.iter().filter(|&&x| x == 0).count() == 1);
    ROWS.hold("count(a, 0) <= 1", |a| a.iter().filter(|&&x| x == 0).count() <= 1);
    TEXT.hold("count(s, \"b\") >= 2", |s| s.iter().filter(|&&c| c == b'b').count() >= 2);
    WORDS.hold("count(s, \"b\") == 1", |s| s.concat().matches('b').count() == 1);
}

#[test]
fn len() {
    LIST.hold("len(a) <= 3", |a| a.len() <= 3);
    TEXT.hold("len(s) >= 4", |s| s.len() >= 4);
    WORDS.hold("sum(len(s)) <= 6", |s| s.concat().len() <= 6);
}

#[test]
fn min_and_max() {
    PAIR.hold("min(x, y) <= -4", |&(x, y)| x <= -4 || y <= -4);
    PAIR.hold("max(x, y) <= 3", |&(x, y)| x <= 3 && y <= 3);
    LIST.hold("min(a) <= -1", |a| a.iter().any(|&x| x <= -1));
    LIST.hold("max(a) >= 3", |a| a.iter().any(|&x| x >= 3));
}
