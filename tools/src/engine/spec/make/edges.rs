//! Makes the edges of a graph.

use crate::basics::random::Random;
use crate::spec::interval::Interval;

pub const BAND: u8 = 30;
/// Stands for any edge at all. No planned edge is a loop.
pub const ANY_EDGE: Edge = [i64::MIN; 2];
/// In a small graph, each pair of vertices has a place of its own in the table of taken pairs.
const FEWEST_PLACES: usize = 1 << 12;

pub type Edge = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum GraphShape {
    Random,
    /// 1-2, 2-3 and so on, in that order.
    Path,
    ShuffledPath,
    Star,
    Binary,
    /// Each vertex is joined to the next `BAND`.
    Band,
}

/// What the spec asks of a graph.
#[derive(Clone, Copy)]
pub struct GraphRules {
    /// They all fit an `i64`.
    pub vertices: Interval,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_acyclic: bool,
    /// Each edge goes from a parent to its child.
    pub is_rooted: bool,
    /// Each edge goes from a lower vertex to a higher one.
    pub keeps_labels: bool,
}

impl GraphShape {
    /// Up to `count` edges: fewer if no more fit.
    pub fn edges(self, rules: GraphRules, count: usize, random: &mut Random) -> Vec<Edge> {
        // The edges touch no more vertices than this, however many there are.
        let used = rules.vertices.size().min(2 * count as i128 + 2) as i64;
        let has_tree = rules.is_connected || !matches!(self, Self::Random | Self::Band);
        let parent = |child: i64| match self {
            Self::Random => [random.below(child as usize) as i64, child],
            Self::Path | Self::ShuffledPath | Self::Band => [child - 1, child],
            Self::Star => [0, child],
            Self::Binary => [(child - 1) / 2, child],
        };
        let mut pairs: Vec<_> =
            (1..used).take(if has_tree { count } else { 0 }).map(parent).collect();
        if self == Self::Band {
            let gaps = 1 + i64::from(has_tree)..=i64::from(BAND);
            let band = (0..used).flat_map(|a| gaps.clone().map(move |gap| [a, a + gap]));
            pairs.extend(band.filter(|&[_, b]| b < used).take(count - pairs.len()));
        }
        if rules.is_simple || rules.is_acyclic {
            add_pairs(&mut pairs, used as usize, count, rules.is_simple, random);
        }

        let is_shuffled = matches!(self, Self::Random | Self::ShuffledPath) && !rules.keeps_labels;
        let stride = if is_shuffled { rules.vertices.size() / i128::from(used) } else { 1 };
        let label = |vertex: i64| {
            let offset = if is_shuffled { random.below_wide(stride) } else { 0 };
            (rules.vertices.low + i128::from(vertex) * stride + offset) as i64
        };
        let mut labels: Vec<i64> = (0..used).map(label).collect();
        if is_shuffled {
            // The root is often the lowest vertex, and then no child can be.
            let kept = usize::from(rules.is_rooted && random.below(2) == 0);
            random.shuffle(&mut labels[kept..]);
        }
        pairs.iter_mut().flatten().for_each(|end| *end = labels[*end as usize]);
        if is_shuffled && !rules.is_acyclic && !rules.is_rooted {
            pairs.iter_mut().for_each(|pair| pair.swap(0, 1 - random.below(2)));
        }
        if !rules.is_simple && !rules.is_acyclic {
            pairs.resize(count, ANY_EDGE);
        }
        if is_shuffled {
            random.shuffle(&mut pairs);
        }
        pairs
    }
}

/// Adds pairs of a lower and a higher vertex, which can form no directed cycle.
fn add_pairs(
    pairs: &mut Vec<Edge>,
    vertices: usize,
    count: usize,
    is_simple: bool,
    random: &mut Random,
) {
    if pairs.len() >= count || vertices < 2 {
        return;
    }
    // Pairs may share a place in this table, which only costs another draw. In a dense graph, which
    // needs every pair, they never do. A hash set would take several times as long.
    let places = (4 * count).max(FEWEST_PLACES).next_power_of_two();
    let place = |[a, b]: Edge| (b * (b - 1) / 2 + a) as usize & (places - 1);
    let mut is_taken = vec![false; places];
    pairs.iter().for_each(|&pair| is_taken[place(pair)] = true);
    if is_simple && vertices * (vertices - 1) / 2 < 3 * count {
        let all = (0..vertices as i64).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut free: Vec<_> = all.filter(|&pair| !is_taken[place(pair)]).collect();
        random.shuffle(&mut free);
        return pairs.extend(free.into_iter().take(count - pairs.len()));
    }
    while pairs.len() < count {
        let (a, b) = (random.below(vertices) as i64, random.below(vertices) as i64);
        let pair = [a.min(b), a.max(b)];
        if a != b && !(is_simple && std::mem::replace(&mut is_taken[place(pair)], true)) {
            pairs.push(pair);
        }
    }
}
