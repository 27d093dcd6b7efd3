//! Each solution beside its reference, on the reference's worst case: an unsolvable input of the
//! largest size. As whole programs, which a judge times, and as the bare algorithms.
#![allow(dead_code)] // the `main` of each included file

#[path = "../../../problems/src/bin/boj_9079.rs"]
mod coins;
#[path = "../../../problems/examples/boj_9079_brute.rs"]
mod coins_brute;
#[path = "../../../problems/src/bin/programmers_131703.rs"]
mod grid;
#[path = "../../../problems/examples/programmers_131703_brute.rs"]
mod grid_brute;

use std::hint::black_box;

use crate::rig::{Race, Rig, project_file, spawn_on};

pub fn compare() {
    let zeros = vec![vec![0; 10]; 10];
    let mut corner = zeros.clone();
    corner[9][9] = 1;
    programs("boj_9079", &format!("10\n{}", "T H H\nH H H\nH H H\n".repeat(10)));
    Race::default()
        .with("solution", || assert_eq!(black_box(coins::fewest_moves())[1], -1))
        .with("reference", || {
            (0..10).for_each(|_| assert_eq!(coins_brute::search(black_box(1)), -1))
        })
        .run("boj_9079, the algorithm alone", 1001);
    programs("programmers_131703", &format!("{zeros:?}\n{corner:?}\n"));
    let grids = || black_box((zeros.clone(), corner.clone()));
    let time = |solution: fn(_, _) -> i32| {
        let (beginning, target) = grids();
        assert_eq!(solution(beginning, target), -1);
    };
    Race::default()
        .with("solution", || time(grid::solution))
        .with("reference", || time(grid_brute::solution))
        .run("programmers_131703, the algorithm alone", 21);
}

fn programs(id: &str, input: &str) {
    let rig = Rig::new(id);
    rig.write("input", input);
    let [solution, reference] =
        [format!("problems/src/bin/{id}.rs"), format!("problems/examples/{id}_brute.rs")].map(
            |path| {
                rig.write(&path, &project_file(&path));
                rig.compile(&path)
            },
        );
    Race::default()
        .with("solution", || spawn_on(&solution, &rig.root.join("input")))
        .with("reference", || spawn_on(&reference, &rig.root.join("input")))
        .run(&format!("{id}, the whole program"), 101);
}
