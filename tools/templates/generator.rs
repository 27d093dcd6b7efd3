//! Prints one random input. Small inputs find most bugs, and keep the brute force quick.

use std::env;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

fn main() {
    let mut random = Random::from_arguments();
    let count = random.range(1, 10);
    let numbers: Vec<i64> = (0..count).map(|_| random.range(1, 100)).collect();
    todo!("judge: print an input, such as {count} and {numbers:?}");
}

/// Seeded random numbers. To shrink a failing input, `judge stress` has the draws recorded, then
/// replays fewer and smaller ones; so take every choice from here, the simplest as the lowest.
struct Random {
    state: u64,
    replay: Option<std::vec::IntoIter<u64>>,
    record: Option<BufWriter<File>>,
}

impl Random {
    fn from_arguments() -> Self {
        let replay = env::var_os("JUDGE_REPLAY").map(|path| fs::read_to_string(path).unwrap());
        let draws = |text: String| text.lines().flat_map(str::parse).collect::<Vec<u64>>();
        let record = env::var_os("JUDGE_RECORD").map(|path| File::create(path).unwrap());
        Self {
            state: env::args().nth(1).map_or(0, |seed| seed.parse().unwrap()),
            replay: replay.map(|text| draws(text).into_iter()),
            record: record.map(BufWriter::new),
        }
    }

    /// A number from `low` to `high`, both included.
    #[track_caller]
    fn range(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "the range is empty");
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15); // SplitMix64
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        let span = high.abs_diff(low);
        let draw = match &mut self.replay {
            Some(draws) => draws.next().expect("no draws left").min(span),
            None => (mixed ^ mixed >> 31) % span.saturating_add(1),
        };
        if let Some(record) = &mut self.record {
            writeln!(record, "{draw}").unwrap();
        }
        low.wrapping_add_unsigned(draw)
    }
}
