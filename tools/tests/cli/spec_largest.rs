//! `spec --largest` reaches the limits, or says that it did not.

use crate::sandbox::{ECHO, Sandbox};

#[test]
fn largest_says_when_it_falls_short() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.spec("p", "n: 1..=1e6\n");
    let ran = sandbox.run("spec p --largest").exits(0);
    assert_eq!(ran.stdout, "1000000\n");
    assert!(!ran.stderr.contains("short"));

    sandbox.spec("p", "n: 1..=3000\na: [1..=1e9; n]\nwhere sum(a) < 2 * max(a)\n");
    let ran = sandbox.run("spec p --largest").exits(0);
    let n = ran.stdout.lines().next().unwrap();
    assert!(ran.stderr.contains(&format!("n reached {n} of 3,000")), "{}", ran.stderr);
}
