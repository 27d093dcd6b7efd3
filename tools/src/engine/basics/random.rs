//! Seeded random numbers (SplitMix64), the same on every platform.

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.draw() % bound as u64) as usize
    }

    /// The bound must be above zero.
    pub fn below_wide(&mut self, bound: i128) -> i128 {
        let high = u128::from(self.draw());
        match u64::try_from(bound) {
            Ok(bound) => ((high * u128::from(bound)) >> 64) as i128,
            Err(_) => ((high << 64 | u128::from(self.draw())) % bound as u128) as i128,
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Up to `most` pieces, joined. The parsers' property tests make their inputs with it.
    pub fn text(&mut self, pieces: &[&str], most: usize) -> String {
        (0..self.below(most + 1)).map(|_| self.pick(pieces)).collect()
    }
}

fn mix(bits: u64) -> u64 {
    let mixed = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

/// Adds some numbers to a hash.
pub fn hash(so_far: u64, numbers: &[i128]) -> u64 {
    let add =
        |hash: u64, &number: &i128| mix(hash ^ number as u64).wrapping_add((number >> 64) as u64);
    numbers.iter().fold(Random::new(so_far).draw(), add)
}
