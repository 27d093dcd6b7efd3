//! Judges an output, for a problem that has several right answers.

use std::{env, fs, process, str::FromStr};

// Each file has `read()` and `vec(n)`. `answer` is the case's `.out`, and is empty if there is none.
// If the output is wrong, call `reject("the reason")`. If it is right, just return.
#[allow(unused_variables)]
fn check(input: &mut Words, output: &mut Words, answer: &mut Words) {
    let n: i64 = input.read();
    let printed: i64 = output.read();
    if !(1..=n).contains(&printed) {
        reject(&format!("{printed} is not between 1 and {n}"));
    }
    todo!("judge: replace this example with your check")
}

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3].map(Words::from_argument);
    check(&mut input, &mut output, &mut answer);
    if let Some(word) = output.words.next() {
        reject(&format!("the output goes on after its end, with {word:?}"));
    }
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    process::exit(1)
}

/// The words of one file. A bad word in the output is a wrong answer. Elsewhere it is a panic.
struct Words {
    words: std::vec::IntoIter<String>,
    is_output: bool,
}

#[allow(dead_code)]
impl Words {
    fn from_argument(number: usize) -> Self {
        let bytes = fs::read(env::args_os().nth(number).unwrap()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let words: Vec<String> = text.split_whitespace().map(String::from).collect();
        Self { words: words.into_iter(), is_output: number == 2 }
    }

    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        let word = self.words.next();
        if let Some(Ok(value)) = word.as_deref().map(str::parse) {
            return value;
        }
        let found = word.map_or("nothing".into(), |word| format!("{word:?}"));
        let reason = format!("expected a value of type {}, got {found}", std::any::type_name::<T>());
        assert!(self.is_output, "{}", reason);
        reject(&reason)
    }

    #[track_caller]
    fn vec<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        let mut values = Vec::new(); // `count` may come from a wrong output, so no room is reserved
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }
}
