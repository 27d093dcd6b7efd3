//! What a spec takes although it is written in another way, and what it cannot check.

use crate::sandbox::{ECHO, Sandbox};

fn with_spec(spec: &str) -> Sandbox {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.spec("p", spec);
    sandbox
}

fn check(spec: &str, input: &str) -> crate::sandbox::Ran {
    let sandbox = with_spec(spec);
    sandbox.case("p", "sample-1", input, input);
    sandbox.run("spec p")
}

#[test]
fn aligned_columns_and_tabs_fit() {
    let grid = "n: 1..=9\nrepeat n\n  [1..=99; 2], text(\"a-z\", 1..=3)\n";
    check(grid, "2\n 1  2 a\n10 20   bc\n").exits(0);
    check(grid, "\t1\n1\t2 \tz\n").exits(0);
    check(grid, "2\n 1  2 a\n 1  0 b\n").exits(2).says("line 3: `0` does not fit");
    check(grid, "1\n 1  2 a  b\n").exits(2).says("`b` is one value more");
    check("repeat 1..=9\n  a: 0..=99, b: 0..=99\n0, 0\n", "10  1\n 0  0\n").exits(0);
}

#[test]
fn a_space_in_a_text_is_still_a_character() {
    check("repeat 1..=9\n  text(\"a-z .\", 1..=9)\n\".\"\n", "a b.\n .\nc.\n.\n").exits(0);
    check("repeat 2\n  text(\" *\", 3)\n", "  *\n *.\n").exits(2).says("line 2");
}

#[test]
fn distinct_takes_single_values_and_conditions_can_be_compared() {
    type Holds = fn(&[i64]) -> bool;
    let conditions: [(&str, Holds); 3] = [
        ("distinct(s, a, b)", |v| v[0] != v[1] && v[0] != v[2] && v[1] != v[2]),
        ("(a == 0) == (b == 0)", |v| (v[1] == 0) == (v[2] == 0)),
        ("(s < a) != (a < b && b > 0)", |v| (v[0] < v[1]) != (v[1] < v[2])),
    ];
    for (condition, holds) in conditions {
        let sandbox = with_spec(&format!("s: 0..=2, a: 0..=2, b: 0..=2\nwhere {condition}\n"));
        let mut fitting = 0;
        for n in 0..27 {
            let input = format!("{} {} {}\n", n / 9, n / 3 % 3, n % 3);
            sandbox.case("p", &n.to_string(), &input, &input);
            fitting += usize::from(holds(&[n / 9, n / 3 % 3, n % 3]));
            let made = sandbox.run(&format!("spec p --seed {n}")).exits(0).stdout;
            let values: Vec<i64> = made.split_whitespace().map(|v| v.parse().unwrap()).collect();
            assert!(holds(&values), "{condition}: {made}");
        }
        sandbox.run("spec p").says(&format!(" {fitting} of 27 cases fit"));
    }
}

#[test]
fn an_exponent_may_have_a_plus() {
    check("1e+9, 2.5E+1, 1e1+2", "1000000000 25 12\n").exits(0);
}

#[test]
fn the_help_fits_the_mistake() {
    for (spec, help) in [
        ("n: １..=５", "write narrow digits"),
        ("n: 1...5", "write `..=`"),
        ("x: .5..=1.0", "a decimal as `0.5`"),
        ("x: 1E-6..=1.0", "cannot be negative"),
        ("x: 2..=9\nwhere prime(x)", "needs a generator"),
        ("a: [1..=9; 2]\nwhere sorted(a)", "ascending"),
    ] {
        with_spec(spec).run("spec p").exits(2).says(help).never_says("did you mean");
    }
}

#[test]
fn an_imported_sample_is_official() {
    for (name, status) in [("sample_1", 2), ("00_Sample01", 2), ("sample/1", 2), ("sampled", 0)] {
        let sandbox = with_spec("n: 1..=5\n");
        sandbox.case("p", name, "9\n", "9\n");
        let ran = sandbox.run("stress p --rounds 1").exits(status);
        assert_eq!(ran.stderr.contains("an official sample breaks"), status == 2, "{name}");
    }
}

#[test]
fn a_case_that_is_too_large_is_named_as_that() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "big", "", "");
    let input = std::fs::File::create(sandbox.root.join("testcases/p/big.in")).unwrap();
    input.set_len(2 << 20).unwrap();
    sandbox.run("spec p").exits(2).says("too large to draft").never_says("no cases");

    input.set_len(270 << 20).unwrap();
    sandbox.spec("p", "n: 1..=5\n");
    sandbox.run("spec p").exits(0).says("not checked: big is over").never_says(" fit");
    sandbox.case("p", "small", "1", "1");
    sandbox.run("spec p").exits(0).says("not checked: big is over").says("1 of 1 case fit");
}

#[test]
fn a_length_that_the_items_have_set_binds_the_list_too() {
    let square = "let w: 1..=9\na: [text(\"a-z\", w); w]\n";
    check(square, "ab cd\n").exits(0);
    check(square, "abc def\n").exits(2);
}
