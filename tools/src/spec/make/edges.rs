//! Makes the edges of a graph.

use std::collections::HashSet;

use crate::random::{QuickHash, Random};
use crate::spec::interval::Interval;

pub const BAND: usize = 30;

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
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Random | Self::Band => None,
            Self::Path | Self::ShuffledPath => Some("a path"),
            Self::Star => Some("a star"),
            Self::Binary => Some("a binary tree"),
        }
    }

    /// Up to `count` edges: fewer if no more fit. `None` stands for any edge at all.
    pub fn edges(
        self,
        rules: GraphRules,
        count: usize,
        random: &mut Random,
    ) -> Vec<Option<[i64; 2]>> {
        // The edges touch no more vertices than this, however many there are.
        let used = rules.vertices.size().min(2 * count as i128 + 2) as usize;
        let has_tree = rules.is_connected || !matches!(self, Self::Random | Self::Band);
        let parent = |child: u32| match self {
            Self::Random => [random.below(child as usize) as u32, child],
            Self::Path | Self::ShuffledPath | Self::Band => [child - 1, child],
            Self::Star => [0, child],
            Self::Binary => [(child - 1) / 2, child],
        };
        let mut pairs: Vec<_> =
            (1..used as u32).take(if has_tree { count } else { 0 }).map(parent).collect();
        if self == Self::Band {
            let gaps = 1 + usize::from(has_tree)..=BAND;
            let band = (0..used).flat_map(|a| gaps.clone().map(move |gap| [a, a + gap]));
            let band = band.filter(|&[_, b]| b < used).map(|[a, b]| [a as u32, b as u32]);
            pairs.extend(band.take(count - pairs.len()));
        }
        if rules.is_simple || rules.is_acyclic {
            add_pairs(&mut pairs, used, count, rules.is_simple, random);
        }

        let is_shuffled = matches!(self, Self::Random | Self::ShuffledPath) && !rules.keeps_labels;
        let mut labels: Vec<i128> =
            (0..used as i128).map(|vertex| rules.vertices.low + vertex).collect();
        if is_shuffled {
            let stride = rules.vertices.size() / used as i128;
            labels.iter_mut().for_each(|label| {
                *label += (*label - rules.vertices.low) * (stride - 1) + random.below_wide(stride)
            });
            // The root is often the lowest vertex, and then no child can be.
            let kept = usize::from(rules.is_rooted && random.below(2) == 0);
            random.shuffle(&mut labels[kept..]);
        }
        if is_shuffled && !rules.is_acyclic && !rules.is_rooted {
            pairs.iter_mut().for_each(|pair| pair.swap(0, 1 - random.below(2)));
        }
        if !rules.is_simple && !rules.is_acyclic {
            pairs.resize(count, [u32::MAX; 2]); // no vertex has this number
        }
        if is_shuffled {
            random.shuffle(&mut pairs);
        }
        let label = |vertex: u32| Some(*labels.get(vertex as usize)? as i64);
        pairs.into_iter().map(|[a, b]| Some([label(a)?, label(b)?])).collect()
    }
}

/// Adds pairs of a lower and a higher vertex, which can form no directed cycle.
fn add_pairs(
    pairs: &mut Vec<[u32; 2]>,
    vertices: usize,
    count: usize,
    is_simple: bool,
    random: &mut Random,
) {
    if pairs.len() >= count || vertices < 2 {
        return;
    }
    let key = |[a, b]: [u32; 2]| u64::from(a) << 32 | u64::from(b);
    let mut taken = HashSet::with_capacity_and_hasher(count, QuickHash::default());
    taken.extend(pairs.iter().copied().map(key));
    if is_simple && vertices * (vertices - 1) / 2 < 3 * count {
        let all = (0..vertices as u32).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut free: Vec<_> = all.filter(|&pair| !taken.contains(&key(pair))).collect();
        random.shuffle(&mut free);
        return pairs.extend(free.into_iter().take(count - pairs.len()));
    }
    while pairs.len() < count {
        let (a, b) = (random.below(vertices) as u32, random.below(vertices) as u32);
        if a != b && (!is_simple || taken.insert(key([a.min(b), a.max(b)]))) {
            pairs.push([a.min(b), a.max(b)]);
        }
    }
}
