//! What is made of specs that are hard to meet, and what is said about it.

use std::collections::{BTreeSet, BinaryHeap};

use super::{MOST_VALUES, MadeInput, Recipe, Swarm};
use crate::spec::Spec;
use crate::spec::tests::parsed;

const EDGES: &str = "n: 2..=2000\nrepeat n - 1\n  a: 1..=n, b: 1..=n\n";

fn made(spec: &Spec, recipe: Recipe) -> MadeInput {
    spec.make(recipe).unwrap_or_else(|error| panic!("{}", error.show("spec", &spec.source)))
}

fn largest(source: &str) -> MadeInput {
    let spec = parsed(source);
    made(&spec, Recipe::largest(&spec, 1))
}

fn rows(text: &str) -> Vec<Vec<usize>> {
    text.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

#[test]
fn hard_conditions_reach_the_limit() {
    for source in [
        format!("{EDGES}where tree(a, b) && distinct(b)"),
        format!("{EDGES}where distinct(a) && tree(a, b)"),
        format!("{EDGES}where tree(a, b) && ascending(a)"),
        format!("{EDGES}where tree(a, b) && descending(b) && distinct(b)"),
        format!("{EDGES}  where a < b\nwhere tree(a, b) && distinct(b)"),
        format!("{EDGES}where connected(a, b) && ascending(a)"),
        format!("{}where tree(a, b) && distinct(b)", EDGES.replace("b: 1", "b: 2")),
        "n: 2..=2000\na: [1..=n; n]\nwhere distinct(a) && a[0] == 1 && a[n - 1] == n".into(),
        "n: 2..=2000\na: [1..=1e9; n]\nwhere max(a) - min(a) <= 10".into(),
        "n: 2..=2000\na: [0..=1e9; n]\nwhere min(a) + 7 == max(a)".into(),
        "n: 2..=2000\nrepeat n\n  a: 1..=1e9, b: 1..=1e9\nwhere max(a) < min(b)".into(),
    ] {
        let spec = parsed(&source);
        for recipe in Recipe::battery(&spec, 1).into_iter().take(8) {
            let input = made(&spec, recipe);
            assert!(rows(&input.text)[0][0] >= 1990, "{source}\n{}", input.shape);
            assert!(input.is_at_limits && input.shortfall.is_none(), "{source}");
        }
    }
}

#[test]
fn a_size_that_was_missed_is_said() {
    let input = largest("n: 1..=3000\na: [1..=1e9; n]\nwhere sum(a) < 2 * max(a)");
    let n = rows(&input.text)[1].len();
    assert_eq!(input.shortfall, Some(format!("n reached {n} of 3,000")));
    assert!(!input.is_at_limits && input.shape.starts_with(&format!("n = {n}")));
}

#[test]
fn sizes_are_read_from_the_input() {
    let spec = parsed("t: 1..=3\nrepeat t\n  s: text(\"ab\", 1..=900)");
    for seed in 0..20 {
        let input = made(&spec, Recipe::small(seed));
        let words: Vec<usize> = input.text.lines().skip(1).map(str::len).collect();
        let sizes = format!("t = {}, len(s) up to {}", words.len(), words.iter().max().unwrap());
        assert!(input.shape.starts_with(&sizes), "{}", input.shape);
        assert!(!input.is_at_limits && input.shortfall.is_none());
    }
    assert!(
        largest("h: 1..=900, w: 1..=900\nwhere h * w <= 900\nrepeat h\n  [0..=1; w]").is_at_limits
    );
    assert!(!Swarm::new(&parsed("0 | text(\"ab\", 1..=900)"), 1).next().unwrap().is_at_limits);
    let spec = parsed("n: 1..=1e6");
    assert_eq!(largest(&spec.source).text, "1000000\n");
    for input in Recipe::battery(&spec, 1).into_iter().map(|recipe| made(&spec, recipe)) {
        assert_eq!(input.is_at_limits, rows(&input.text)[0][0] >= 500_000);
    }
}

#[test]
fn values_vary_or_it_is_said_that_they_do_not() {
    let pairs = "repeat 2000\n  a: 1..=1e9, b: 1..=1e9\n  where ";
    for condition in ["a % b == 0", "0 == (a + 1) % b"] {
        let input = largest(&format!("{pairs}{condition}"));
        let different: BTreeSet<_> = rows(&input.text).iter().map(|row| row[1]).collect();
        assert!(different.len() > 500 && input.shortfall.is_none(), "{condition}");
    }
    let input = largest(&format!("{}a % b + a % (b * b) == 0", pairs.replace("2000", "300")));
    assert!(input.shortfall.unwrap().starts_with("b is nearly always 1"));
}

#[test]
fn an_early_shape_defeats_dijkstra_with_a_max_heap() {
    let graph = "n: 2..=150, m: 1..=4500\nrepeat m\n  a: 1..=n, b: 1..=n, w: 1..=1000\n";
    for condition in ["", "where simple(a, b) && connected(a, b)"] {
        let spec = parsed(&format!("{graph}{condition}"));
        let is_slow = |recipe| {
            let mut next = vec![Vec::new(); 151];
            for edge in &rows(&made(&spec, recipe).text)[1..] {
                next[edge[0]].push((edge[1], edge[2]));
                next[edge[1]].push((edge[0], edge[2]));
            }
            let (mut best, mut heap) = (vec![usize::MAX; 151], BinaryHeap::from([(0, 1)]));
            // With a min-heap, it would pop no more often than there are edges.
            (0..45_000).all(|_| {
                let Some((far, from)) = heap.pop() else { return false };
                for &(to, weight) in if far > best[from] { &[][..] } else { &next[from] } {
                    if far + weight < best[to] {
                        best[to] = far + weight;
                        heap.push((best[to], to));
                    }
                }
                true
            })
        };
        assert!(Recipe::battery(&spec, 1).into_iter().take(8).any(is_slow), "{condition}");
    }
}

#[test]
fn a_search_tries_the_largest_amount_with_the_smallest_coin() {
    let spec = parsed("n: 1..=100, amount: 1..=1e5\ncoins: [1..=1e5; n]");
    assert!(Swarm::new(&spec, 1).take(250).any(|input| input.text == "1 100000\n1\n"));
}

#[test]
fn few_inputs_are_all_tried_once() {
    for (source, count) in [
        ("n: 1..=1000", 1000),
        ("7", 1),
        ("n: 1..=20, k: 1..=n", 210),
        ("n: 1..=4\np: [1..=n; n]\nwhere distinct(p)", 1 + 2 + 6 + 24),
        ("n: 1..=30, d: 1..=n\nwhere n % d == 0", 111),
        ("text(\"ab\", 1..=5)\nor \"none\", 1..=3", 62 + 3),
        ("n: 2..=3\nrepeat n - 1\n  a: 1..=n, b: a..=n\nwhere tree(a, b)", 1 + 3 * 2),
    ] {
        let spec = parsed(source);
        let mut swarm = Swarm::new(&spec, 1);
        let inputs: Vec<_> = swarm.by_ref().map(|input| input.text).collect();
        assert_eq!((inputs.len(), BTreeSet::from_iter(&inputs).len()), (count, count), "{source}");
        assert!(swarm.is_complete(), "{source}");
    }
}

#[test]
fn a_search_that_only_finds_no_more_is_not_complete() {
    let spec = parsed("n: 1..=1e9\nwhere n < 4");
    let mut swarm = Swarm::new(&spec, 1);
    assert_eq!((swarm.by_ref().count(), swarm.is_complete()), (3, false));
}

#[test]
fn a_few_large_repeats_do_not_end_a_search() {
    let long = "x".repeat(20_000);
    let spec = parsed(&format!("[1..=1e9; 2]\nrepeat 80\n  \"{long}\""));
    assert_eq!(Swarm::new(&spec, 1).take(4).count(), 4);
}

#[test]
fn large_inputs_get_as_many_rounds_as_they_are_worth() {
    let large_ones = |most: usize| {
        let spec = parsed(&format!("n: 1..={most}\na: [1..=1e9; n]"));
        Swarm::new(&spec, 1).take(500).filter(|input| input.count > most / 2).count()
    };
    assert!(large_ones(50) > 150);
    assert!((1..10).contains(&large_ones(50_000)));
}

#[test]
fn a_search_leans_towards_what_a_validator_accepts() {
    let spec = parsed("n: 20..=60\na: [1..=1e9; n]");
    let accepted = |is_told: bool| {
        let (mut swarm, mut accepted) = (Swarm::new(&spec, 1), 0);
        for _ in 0..300 {
            let input = swarm.next().unwrap();
            let a = &rows(&input.text)[1];
            let is_valid = a.iter().all(|&value| value > 999_990_000);
            accepted += usize::from(is_valid);
            if is_told {
                swarm.note_validity(input.recipe, is_valid);
            }
        }
        accepted
    };
    assert!(accepted(true) > 2 * accepted(false), "{} {}", accepted(true), accepted(false));
}

#[test]
fn what_is_said_of_a_name_is_true_of_its_values() {
    let mut said = BTreeSet::new();
    for condition in ["", "where distinct(a)", "where sum(a) % 3 == 1", "where ascending(a)"] {
        let spec = parsed(&format!("n: 1..=60\na: [0..=99; n]\n{condition}"));
        for input in Swarm::new(&spec, 1).take(200) {
            let a = &rows(&input.text)[1];
            let Some((sizes, words)) = input.shape.split_once(", a: ") else { continue };
            let (word, value) = words.split_once(' ').unwrap_or((words, ""));
            let times = a.iter().filter(|item| item.to_string() == value).count();
            let is_true = match word {
                "all" => times == a.len(),
                "mostly" => 2 * times > a.len(),
                "ascending" => a.is_sorted(),
                _ => word == "descending" && a.iter().rev().is_sorted(),
            };
            assert!(is_true && sizes == format!("n = {}", a.len()), "{}: {a:?}", input.shape);
            said.insert(word.to_owned());
        }
    }
    assert_eq!(said.len(), 4);
}

#[test]
fn a_shape_has_the_names_of_the_spec() {
    let shapes = |source: &str| {
        let spec = parsed(source);
        let battery = Recipe::battery(&spec, 1).into_iter();
        Vec::from_iter(battery.map(|recipe| made(&spec, recipe).shape))
    };
    let grid = shapes("n: 1..=9\nrepeat n\n  row: text(\".#\", n)");
    assert_eq!(grid[1], "n = 9, row: all \".\"");
    let tree = shapes(&format!("{EDGES}where tree(a, b)"));
    assert_eq!(
        tree[1..3],
        ["n = 2,000, a: ascending, b: ascending", "n = 2,000, a: all 1, b: ascending"]
    );
}

#[test]
fn a_list_is_not_read_again_for_each_line() {
    for end in
        ["sum(a)", "max(a) + min(a)", "count(a, 1) + 1", "count(a, x) + 1", "sum(max(a) - a) + x"]
    {
        let source = format!("n: 1..=20_000\na: [1..=9; n]\nrepeat n\n  x: 1..=9, k: 1..={end}");
        // Making gives up at a size where it has to read too much.
        assert!(largest(&source).text.starts_with("20000\n"), "{end}");
    }
    for source in [
        "n: 1..=20_000\na: [1..=1e9; n]\nrepeat n\n  x: 1..=9\n  where x > 1 || distinct(a)",
        "n: 1..=20_000\nrepeat 4\n  a: [1..=9; n]\nrepeat n\n  x: 0..=3, k: 1..=sum(a[x])",
    ] {
        assert!(largest(source).text.starts_with("20000\n"), "{source}");
    }
}

#[test]
fn what_is_remembered_of_a_list_follows_its_values() {
    let spec =
        parsed("repeat 2\n  a: [0..=9; 20]\n  repeat 2\n    x: 0..=9, sum(a * x), count(a, x)");
    let (ones, twos) = (["1"; 20].join(" "), ["2"; 20].join(" "));
    let input = format!("{ones}\n1 20 20\n2 40 0\n{twos}\n2 80 20\n3 120 0\n");
    assert!(spec.check(&input).is_ok());
    assert!(spec.check(&input.replace("2 80 20", "2 40 0")).is_err());

    let spec = parsed("a: [0..=9; 20]\nrepeat 2\n  b: [0..=9; 2]\n  sum(a * max(b))");
    assert!(spec.check(&format!("{ones}\n1 2\n40\n3 1\n60\n")).is_ok());
    assert!(spec.check(&format!("{ones}\n1 2\n40\n3 1\n40\n")).is_err());
}

#[test]
fn the_cap_counts_the_characters_of_fixed_text() {
    let long = "x".repeat(30_000);
    for line in [format!("\"{long}\""), format!("join(\"{long}\", 1..=9, 1..=9)")] {
        let input = largest(&format!("repeat 1..=1e9\n  {line}"));
        assert!((MOST_VALUES / 2..MOST_VALUES + 1000).contains(&input.text.len()));
        assert!(input.is_capped && input.is_at_limits);
    }
}

#[test]
fn a_condition_deep_inside_changes_an_outer_value() {
    for (first, condition) in [
        ("k: 1..=100", "x * x == k"),
        ("k: \"A\" | \"B\" | \"C\" | \"D\"", "k == \"C\""),
        ("k: [1..=9; 3]", "x < k[0] - 7"),
        ("k: [1..=20; 3]", "distinct(k) && sum(k) == 50"),
    ] {
        let nest = "repeat 2\n  repeat 2\n    repeat 2\n      x: 1..=9\n      where";
        let spec = parsed(&format!("{first}\n{nest} {condition}"));
        (0..10).for_each(|seed| drop(made(&spec, Recipe::small(seed))));
    }
}

/// The maker does not check so large an input, and it trusts its plan of the edges.
#[test]
fn a_large_graph_fits_its_spec() {
    let edges = "n: 2..=52_000, m: 1..=60_000\nrepeat m\n  a: 1..=n, b: 1..=n\nwhere";
    for condition in ["tree(a, b)", "connected(a, b)", "simple(a, b) && acyclic(b, a)"] {
        let spec = parsed(&format!("{edges} {condition}"));
        for recipe in Recipe::battery(&spec, 1).into_iter().take(3) {
            let input = made(&spec, recipe);
            assert!(input.count > 100_000 && spec.check(&input.text).is_ok(), "{condition}");
        }
    }
}
