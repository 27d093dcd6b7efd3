//! Making the largest input of a spec, beside a program that only reads that input.

use std::process::Stdio;

use crate::rig::{Race, Rig, spawn_on};

const READER: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers.iter().fold(0, |all, number| all ^ number));
}"#;
const GRAPH_READER: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut neighbours = vec![Vec::new(); numbers.next().unwrap() + 1];
    for _ in 0..numbers.next().unwrap() {
        let (a, b) = (numbers.next().unwrap(), numbers.next().unwrap());
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    println!("{}", neighbours[1].len());
}"#;
const SPECS: [(&str, &str); 3] = [
    (
        "a simple, connected graph of 300,000 edges",
        "n: 2..=100_000, m: 1..=300_000\nrepeat m\n  a: 1..=n, b: 1..=n\nwhere simple(a, b) && connected(a, b)",
    ),
    (
        "a list of 200,000 values, and as many queries up to its sum",
        "n: 1..=200_000, q: 1..=200_000\na: [1..=1e9; n]\nrepeat q\n  k: 1..=sum(a)",
    ),
    (
        "a list of 100,000 values that are close together",
        "n: 1..=100_000\na: [1..=1e9; n]\nwhere max(a) - min(a) <= 10",
    ),
];

pub fn largest() {
    let rig = Rig::new("making");
    rig.write("problems/src/bin/p.rs", READER);
    rig.write("graph.rs", GRAPH_READER);
    let [reader, graph_reader] =
        ["problems/src/bin/p.rs", "graph.rs"].map(|path| rig.compile(path));
    let input = rig.root.join("input");
    for (title, spec) in SPECS {
        rig.write("testcases/p/input.spec", spec);
        let make = || rig.judge("spec p --largest --seed 1");
        let made = make().stdout(Stdio::piped()).output().unwrap();
        let said = String::from_utf8_lossy(&made.stderr);
        assert!(made.status.success() && !said.contains("falls short"), "{title}: {said}");
        rig.write("input", &String::from_utf8_lossy(&made.stdout));
        let mut race = Race::default().with("reading the numbers", || spawn_on(&reader, &input));
        if spec.contains("connected") {
            race = race.with("reading it as a graph", || spawn_on(&graph_reader, &input));
        }
        race.with_command("making it", make()).run(title, 21);
    }
}
