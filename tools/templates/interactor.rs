//! Plays the judge's part in an interactive problem.

use std::{env, fs, io, process, str::FromStr};

// `case` is the text of the case's `.in`, which the solution does not see.
// `println!` sends a line to the solution, and `solution.read()` takes its next word.
// If the solution is wrong, call `reject("the reason")`. If it is right, just return.
fn interact(case: &str, solution: &mut Solution) {
    let secret: i64 = case.trim().parse().unwrap();
    for question in 1.. {
        let guess: i64 = solution.read();
        if question > 7 {
            reject("the solution asked more than 7 questions");
        }
        if guess == secret {
            break;
        }
        println!("{}", if guess < secret { "higher" } else { "lower" });
    }
    println!("right");
    todo!("judge: replace this example with your dialogue")
}

fn main() {
    let case = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    interact(&case, &mut Solution { unread: Vec::new() });
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    process::exit(1)
}

struct Solution {
    unread: Vec<String>, // the rest of its latest line, with the last word first
}

impl Solution {
    /// A missing or bad word is a wrong answer.
    fn read<T: FromStr>(&mut self) -> T {
        while self.unread.is_empty() {
            let Some(Ok(line)) = io::stdin().lines().next() else {
                reject("the solution stopped too early, or did not print text")
            };
            self.unread = line.split_whitespace().rev().map(String::from).collect();
        }
        let (word, wanted) = (self.unread.pop().unwrap(), std::any::type_name::<T>());
        let Ok(value) = word.parse() else {
            reject(&format!("expected a value of type {wanted}, got {word:?}"))
        };
        value
    }
}
