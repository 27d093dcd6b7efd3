//! The text of `help`.

use super::syntax::{COMMANDS, Syntax};

const OPENING: &str = "\
A local judge for single-file Rust solutions.

Usage: judge <command>    (in a checkout: cargo judge <command>, or cargo make <command>)

";
const CLOSING: &str = "  help [command], --version

You can shorten an id: 9079 means boj_9079. With no id, the solution that you saved last is taken.
Settings are one line in the solution:  // judge: time=1s memory=128MB
  other keys: compare=lines|tokens|json  tolerance=1e-6  ignore-case  wrapping  edition=2021  rust=1.73
Exit status: 0 all passed, 1 a solution failed, 2 something could not be judged or done.
";

pub fn for_all() -> String {
    OPENING.to_owned() + &COMMANDS.iter().map(for_one).collect::<String>() + CLOSING
}

pub fn for_one(command: &Syntax) -> String {
    let usage = format!("{} {}", command.name, command.words);
    let mut text = format!("  {usage:26}{}\n", command.about);
    for flag in command.flags {
        let usage = format!("{} {}", flag.name, flag.value.unwrap_or_default());
        text += &format!("      {usage:24}{}\n", flag.about);
    }
    text
}
