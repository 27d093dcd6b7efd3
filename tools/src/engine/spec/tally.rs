//! Sums up the values of one name as they are written, so that a report can say what they are like.

#[derive(Clone, Default)]
pub struct Tally {
    count: usize,
    last: i128,
    /// How often a value was above the one before it, and below it.
    rises: usize,
    falls: usize,
    /// By Boyer and Moore's vote, the only value that can be the most of them. `times` counts it
    /// since it took the lead.
    leader: i128,
    lead: usize,
    times: usize,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, value: i128) {
        if self.count > 0 {
            self.rises += usize::from(value > self.last);
            self.falls += usize::from(value < self.last);
        }
        if self.lead == 0 {
            (self.leader, self.times) = (value, 0);
        }
        let is_leader = usize::from(value == self.leader);
        self.lead = self.lead + 2 * is_leader - 1;
        self.times += is_leader;
        self.count += 1;
        self.last = value;
    }

    /// As in "mostly 0". It stays true if any `taken_back` of the values are not in the input.
    pub fn describe(&self, taken_back: usize, show: &dyn Fn(i128) -> String) -> Option<String> {
        Some(match (self.rises, self.falls) {
            _ if self.count < taken_back + 2 => return None,
            (0, 0) => format!("all {}", show(self.leader)),
            _ if self.times > taken_back + self.count * 3 / 5 => {
                format!("mostly {}", show(self.leader))
            }
            (_, 0) => "ascending".into(),
            (0, _) => "descending".into(),
            _ => return None,
        })
    }
}
