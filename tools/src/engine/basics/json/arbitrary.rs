//! Random JSON values, for property tests.

use super::Value;
use crate::basics::random::Random;

pub fn any_value(random: &mut Random, depth: usize) -> Value {
    let pieces = ["a", " ", "\"", "\\", "\n", "\x1B", "한", "😀", "]", ",", "|", "<", "&"];
    let count = random.below(4);
    match random.below(if depth == 0 { 4 } else { 6 }) {
        0 => Value::Null,
        1 => Value::Bool(count < 2),
        2 => Value::Number(random.pick(&["0", "-7", "2.50", "1E+9", "9007199254740993"]).into()),
        3 => Value::String(random.text(&pieces, 6)),
        4 => Value::Array((0..count).map(|_| any_value(random, depth - 1)).collect()),
        _ => {
            let member = |key: usize| (key.to_string(), any_value(random, depth - 1));
            Value::Object((0..count).map(member).collect())
        }
    }
}
