//! Random specs, each with a validator that shares no code with the checker.

use std::collections::BTreeSet;
use std::str::Lines;

use crate::basics::random::Random;

/// Reads a block's lines. `None` if they are illegal.
type Validator = fn(&mut Input) -> Option<()>;

/// `#` stands for the block's number, which keeps names apart, and `V` for a limit.
const BLOCKS: &[(&str, Validator)] = &[
    ("a#: [-5..=V; n]", |it| it.list(it.n, -5, it.v).map(drop)),
    ("a#: [1..=n; n]\nwhere distinct(a#)", |it| holds(are_distinct(&it.list(it.n, 1, it.n)?))),
    ("a#: [0..=V; m]\nwhere ascending(a#) && sum(a#) <= V", |it| {
        let a = it.list(it.m, 0, it.v)?;
        holds(a.is_sorted() && a.iter().sum::<i128>() <= it.v)
    }),
    ("a#: [-V..=V; n]\nwhere descending(a#) && distinct(a#)", |it| {
        holds(it.list(it.n, -it.v, it.v)?.is_sorted_by(|a, b| a > b))
    }),
    ("a#: [0..=V; n + 1]\nwhere min(a#) == 7 && max(a#) == 30", |it| {
        let a = it.list(it.n + 1, 7, 30)?;
        holds(a.contains(&7) && a.contains(&30))
    }),
    ("repeat m\n  l#: 1..=n, r#: l#..=n\n  or \"add\", -1 | 1..=V", |it| {
        (0..it.m).try_for_each(|_| match it.words()?[..] {
            ["add", x] => holds(x == "-1" || number(x, 1, it.v).is_some()),
            [l, r] => number(r, number(l, 1, it.n)?, it.n).map(drop),
            _ => None,
        })
    }),
    ("repeat n - 1\n  u#: 1..=n, v#: 1..=n\nwhere tree(u#, v#)", |it| {
        let (edges, mut reached) = (it.pairs(it.n - 1, 1, it.n)?, BTreeSet::from([1]));
        while let Some(edge) =
            edges.iter().find(|[u, v]| reached.contains(u) != reached.contains(v))
        {
            reached.extend(edge);
        }
        holds(reached.len() as i128 == it.n)
    }),
    ("k#: 0..=m\nrepeat k#\n  u#: 1..n, v#: u# + 1..=n\nwhere distinct(u#, v#)", |it| {
        let k = it.list(1, 0, it.m)?[0];
        let pairs = it.pairs(k, 1, it.n)?;
        holds(are_distinct(&pairs) && pairs.iter().all(|[u, v]| u < v))
    }),
    (
        "k#: 0..=40\nrepeat k#\n  u#: 1..=n, v#: 1..=n\nwhere simple(u#, v#) && acyclic(u#, v#)",
        |it| {
            let k = it.list(1, 0, 40)?[0];
            let mut edges = it.pairs(k, 1, it.n)?;
            holds(are_distinct(&edges))?;
            // A loop, or an edge and its reverse, is a cycle too.
            while let Some(at) = edges.iter().position(|[u, _]| edges.iter().all(|[_, v]| v != u)) {
                edges.remove(at);
            }
            holds(edges.is_empty())
        },
    ),
    (
        "repeat n\n  g#: text(\".S*\", m + 1)\nwhere count(g#, \"S\") == 1 && g#[0][0] != \"*\"",
        |it| {
            let rows: Vec<_> = (0..it.n).map(|_| it.lines.next()).collect::<Option<_>>()?;
            holds(rows.iter().all(|row| is_text(row, ".S*", it.m + 1, it.m + 1)))?;
            holds(rows.concat().matches('S').count() == 1 && !rows[0].starts_with('*'))
        },
    ),
    (
        "t#: 1..=9\nrepeat t#\n  s#: text(\"ab\", 1..=20)\nwhere sum(len(s#)) <= 30 && distinct(s#)",
        |it| {
            let t = it.list(1, 1, 9)?[0];
            let words: Vec<_> = (0..t).map(|_| it.lines.next()).collect::<Option<_>>()?;
            holds(words.iter().all(|word| is_text(word, "ab", 1, 20)))?;
            holds(words.concat().len() <= 30 && are_distinct(&words))
        },
    ),
    ("repeat 0..=9\n  x#: 0..=3, y#: 0..=3\n0, 0", |it| {
        (0..=9).find(|_| it.list(2, 0, 3).is_none_or(|pair| pair == [0, 0]))?;
        holds(it.last == "0 0")
    }),
    ("w#: [text(\"a-c\", 1..=3); n]\nwhere ascending(w#)", |it| {
        let words = it.words()?;
        holds(words.iter().all(|word| is_text(word, "abc", 1, 3)))?;
        holds(words.len() as i128 == it.n && words.is_sorted())
    }),
    ("w#: [\"in\" | \"out\"; n]\nwhere count(w#, \"in\") == 1", |it| {
        let words = it.words()?;
        let count = |wanted| words.iter().filter(|&&word| word == wanted).count() as i128;
        holds(words.len() as i128 == it.n && count("in") == 1 && count("out") == it.n - 1)
    }),
    ("[join(\":\", 00..=23, 00..=59); m]\n0.00..=9.99", |it| {
        let times = it.words()?;
        for time in &times {
            let (hour, minute) = time.split_once(':')?;
            holds(hour.len() == 2 && minute.len() == 2)?;
            number(hour, 0, 23).and(number(minute, 0, 59))?;
        }
        let (whole, cents) = it.lines.next()?.split_once('.')?;
        number(whole, 0, 9).and(number(cents, 0, 99))?;
        holds(times.len() as i128 == it.m && cents.len() == 2)
    }),
    ("let h#: 0..=4\n[(p#: 0..=h#, q#: 0..=9, where p# != q#); h#]", |it| {
        let words = it.words()?;
        let h = words.len() as i128 / 2;
        holds(h <= 4)?;
        words
            .chunks(2)
            .try_for_each(|pair| holds(number(pair[0], 0, h)? != number(pair.get(1)?, 0, 9)?))
    }),
    ("repeat n\n  [1..=9; index]\nblank", |it| {
        (1..=it.n).try_for_each(|index| it.list(index, 1, 9).map(drop))?;
        holds(it.words()?.is_empty())
    }),
    ("x#: 1..=V, y#: 1..=V\nwhere x# * y# <= V && x# % 2 == 1", |it| {
        let pair = it.list(2, 1, it.v)?;
        holds(pair[0] * pair[1] <= it.v && pair[0] % 2 == 1)
    }),
];

/// A line with `n` and `m`, and then a few blocks.
pub struct Sample {
    pub source: String,
    n: (i128, i128),
    m: fn(i128) -> (i128, i128),
    /// Each with its `V`.
    blocks: Vec<(Validator, i128)>,
}

impl Sample {
    pub fn any(random: &mut Random) -> Self {
        let n = random.pick(&[(1, 1), (1, 6), (2, 30)]);
        let (m_range, m): (_, fn(_) -> _) = match random.below(3) {
            0 => ("0..=3", |_| (0, 3)),
            1 => ("1..=n", |n| (1, n)),
            _ => ("n..=2 * n", |n| (n, 2 * n)),
        };
        let (mut source, mut blocks) =
            (format!("n: {}..={}, m: {m_range}\n", n.0, n.1), Vec::new());
        for number in 0..=random.below(3) {
            let (block, validator) = random.pick(BLOCKS);
            let (limit, v) = random.pick(&[("40", 40), ("1e9", 1_000_000_000), ("2^63", 1 << 63)]);
            source += &(block.replace('#', &number.to_string()).replace('V', limit) + "\n");
            blocks.push((validator, v));
        }
        Self { source, n, m, blocks }
    }

    pub fn allows(&self, text: &str) -> bool {
        self.validate(text.lines()).is_some()
    }

    fn validate(&self, mut lines: Lines) -> Option<()> {
        let (n, m) = lines.next()?.split_once(' ')?;
        let n = number(n, self.n.0, self.n.1)?;
        let (low, high) = (self.m)(n);
        let mut input = Input { lines, last: "", n, m: number(m, low, high)?, v: 0 };
        for &(validator, v) in &self.blocks {
            input.v = v;
            validator(&mut input)?;
        }
        holds(input.lines.next().is_none())
    }
}

struct Input<'a> {
    lines: Lines<'a>,
    /// The line that `words` read last.
    last: &'a str,
    n: i128,
    m: i128,
    v: i128,
}

impl<'a> Input<'a> {
    fn words(&mut self) -> Option<Vec<&'a str>> {
        self.last = self.lines.next()?;
        Some(self.last.split_whitespace().collect())
    }

    fn list(&mut self, length: i128, low: i128, high: i128) -> Option<Vec<i128>> {
        let words = self.words().filter(|words| words.len() as i128 == length)?;
        words.into_iter().map(|word| number(word, low, high)).collect()
    }

    fn pairs(&mut self, lines: i128, low: i128, high: i128) -> Option<Vec<[i128; 2]>> {
        (0..lines).map(|_| self.list(2, low, high)?.try_into().ok()).collect()
    }
}

fn holds(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn number(word: &str, low: i128, high: i128) -> Option<i128> {
    word.parse().ok().filter(|value| (low..=high).contains(value))
}

fn is_text(word: &str, letters: &str, shortest: i128, longest: i128) -> bool {
    word.chars().all(|c| letters.contains(c))
        && (shortest..=longest).contains(&(word.len() as i128))
}

fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|at| !items[..at].contains(&items[at]))
}
