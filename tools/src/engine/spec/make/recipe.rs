//! What kind of input to make: how large, and in which way each name is chosen.

use super::edges::{BAND, GraphShape};
use super::way::{Mix, Pick, Way};
use crate::basics::random::{self, Random};
use crate::spec::eval::{Lookahead, Values};
use crate::spec::expr::{Query, Slot};
use crate::spec::part::{Kind, Layout, Part, Spec};

/// No input has more numbers and characters than this, unless its smallest legal form does.
pub const MOST_VALUES: usize = 5_000_000;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub(super) seed: u64,
    pub(super) sizing: Sizing,
    pub(super) ways: Ways,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sizing {
    /// Each size is up to this far above its lowest.
    UpTo(i128),
    /// Every size is at its highest. Where they cannot all be, they are about equal.
    Balanced,
    /// The same, with as few tests as there can be.
    OneTest,
    /// Each size in turn takes all that it can.
    FirstCome,
    /// The first size is at its highest, and the others at half of theirs.
    Halves,
    /// This size is at its highest, and the others at their lowest.
    Only(Slot),
    /// The seed is the input's number among all that the spec allows. It decides every choice.
    Numbered,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ways {
    /// Each name draws its own way from this seed.
    Drawn(u64),
    /// Each name draws only which end of its range it is at.
    Corner(u64),
    Fixed(Shape),
}

/// Ways that go together. A search has too few inputs at the limits to leave these to chance.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// For a pair of positions, such as the ends of an edge or of a range.
    ends: [Pick; 2],
    others: Way,
    /// For the forms of a line with `or`.
    forms: Pick,
    graph: GraphShape,
}

impl Shape {
    /// A number that the input has just once is at its highest.
    pub const RANDOM: Self = Self::all(Pick::Any, GraphShape::Random);
    pub const LOWEST: Self = Self::all(Pick::Lowest, GraphShape::Star);
    pub const HIGHEST: Self = Self::all(Pick::Highest, GraphShape::Path);
    pub const PATH: Self = Self { ends: [Pick::From(1), Pick::To(1)], ..Self::HIGHEST };
    /// Such values meet the most conditions by chance.
    pub const NEAR_ZERO: Self = Self { others: Way::NEAR_ZERO, ..Self::RANDOM };
    const RISING: Self = Self::all(Pick::Rising, GraphShape::Path);
    const WIDEST: Self = Self { ends: [Pick::Lowest, Pick::Highest], ..Self::HIGHEST };
    /// Each vertex is joined to the next few, and a long edge is heavy. A search that takes vertices
    /// in the wrong order then finds a shorter way again and again.
    const BAND: Self =
        Self { ends: [Pick::From(BAND), Pick::To(BAND)], ..Self::all(Pick::Gap, GraphShape::Band) };

    const fn all(pick: Pick, graph: GraphShape) -> Self {
        Self { ends: [pick; 2], others: Way::only(pick), forms: Pick::Any, graph }
    }
}

impl Recipe {
    /// An input that is short enough to read.
    pub fn small(seed: u64) -> Self {
        Self { seed, sizing: Sizing::UpTo(6), ways: Ways::Drawn(seed) }
    }

    pub fn largest(spec: &Spec, seed: u64) -> Self {
        Self { seed, sizing: spec.largest_sizing(), ways: Ways::Fixed(Shape::RANDOM) }
    }

    pub(super) fn numbered(number: u64) -> Self {
        Self { sizing: Sizing::Numbered, ..Self::small(number) }
    }

    /// The inputs at the limits, the likeliest to fail first.
    pub fn battery(spec: &Spec, seed: u64) -> Vec<Self> {
        let (largest, random) = (spec.largest_sizing(), Shape::RANDOM);
        let sizes = (0..spec.slots.len()).map(Slot).filter(|&slot| spec.facts(slot).is_size);
        let (has_tests, has_sizes) = (largest == Sizing::OneTest, sizes.clone().count() > 1);
        let has_weights = spec.slots.iter().any(|facts| facts.weighs.is_some());
        let has_graph = spec.slots.iter().flat_map(|facts| &facts.goals).any(Query::is_of_graph);
        let has_pairs = has_graph || spec.slots.iter().any(|facts| facts.bounded_by.is_some());
        let has_forms = spec.root.has(&has_forms);
        let star = |ends| Shape { ends, graph: GraphShape::Star, ..random };
        let last_differs =
            Way { other: Some((Pick::Highest, Mix::Outlier(100))), ..Way::only(Pick::Lowest) };
        let mut kinds = vec![
            (true, largest, random),
            (true, largest, Shape::HIGHEST),
            (true, largest, Shape::LOWEST),
            (has_tests, Sizing::FirstCome, Shape::HIGHEST),
            (has_weights, largest, Shape::BAND),
            (has_pairs, largest, Shape::PATH),
            (has_pairs, largest, Shape::WIDEST),
            (true, largest, Shape::RISING),
            (true, largest, Shape::all(Pick::Falling, GraphShape::ShuffledPath)),
            (has_pairs, largest, star([Pick::Lowest, Pick::To(1)])),
            (has_pairs, largest, star([Pick::To(1), Pick::Lowest])),
            (true, largest, Shape::all(Pick::NearBound, GraphShape::Binary)),
            (has_tests, Sizing::Balanced, random),
            (has_forms, largest, Shape { forms: Pick::Lowest, ..Shape::WIDEST }),
            (has_forms, largest, Shape { forms: Pick::Highest, ..Shape::WIDEST }),
            (has_forms, largest, Shape { forms: Pick::Rising, ..random }),
            (has_sizes, Sizing::Halves, Shape::LOWEST),
            (has_sizes, Sizing::Halves, Shape { others: last_differs, ..Shape::LOWEST }),
        ];
        kinds.extend(sizes.take(6).map(|slot| (has_sizes, Sizing::Only(slot), Shape::HIGHEST)));
        let (mut seeds, mut all) = (Random::new(seed), Vec::new());
        for (_, sizing, shape) in kinds.into_iter().filter(|kind| kind.0) {
            all.push(Self { seed: seeds.draw(), sizing, ways: Ways::Fixed(shape) });
        }
        for ways in [Ways::Corner, Ways::Drawn].repeat(3) {
            all.push(Self { seed: seeds.draw(), sizing: largest, ways: ways(seeds.draw()) });
        }
        all
    }

    pub fn is_at_limits(self) -> bool {
        !matches!(self.sizing, Sizing::UpTo(_) | Sizing::Numbered)
    }

    /// The same kind of input, as large as it can be.
    pub fn at_limits(self, spec: &Spec) -> Self {
        Self { sizing: spec.largest_sizing(), ..self }
    }

    /// The same kind of input, with smaller sizes.
    pub(in crate::spec) fn up_to(self, size: i128) -> Self {
        Self { sizing: Sizing::UpTo(size), ..self }
    }

    /// How many values the input may have.
    pub(super) fn room(self) -> usize {
        match self.sizing {
            Sizing::UpTo(size) => (size as usize).saturating_mul(20).clamp(300, MOST_VALUES),
            _ => MOST_VALUES,
        }
    }

    pub(super) fn is_random(self) -> bool {
        self.ways == Ways::Fixed(Shape::RANDOM)
    }

    pub(super) fn way_of(self, spec: &Spec, slot: Slot) -> Way {
        let facts = spec.facts(slot);
        let beside = spec.slots[..slot.0].iter().filter(|other| other.path == facts.path);
        let end = beside.filter(|other| other.bounded_by.is_some()).count() % 2;
        match (self.ways, facts.bounded_by) {
            (Ways::Drawn(seed), Some(_)) => Way { window: None, ..drawn_way(seed, slot.0) },
            (Ways::Drawn(seed), None) => drawn_way(seed, slot.0),
            (Ways::Corner(seed), _) => Way::at_corner(random::hash(seed, &[slot.0 as i128])),
            (Ways::Fixed(shape), Some(_)) => Way::only(shape.ends[end]),
            _ if self.is_random() && spec.is_single_number(slot) => Way::only(Pick::Highest),
            (Ways::Fixed(shape), None) => shape.others,
        }
    }

    /// The way of choosing among the sides of a `|`, or among the forms of a line.
    pub(super) fn way_of_sides(self, sides: &[Part]) -> Way {
        match (self.ways, &sides[0].kind) {
            (Ways::Drawn(seed) | Ways::Corner(seed), _) => {
                Way { window: None, ..drawn_way(seed, !sides[0].numbers.start) }
            }
            (Ways::Fixed(shape), Kind::Sequence(_, Layout::Words)) => Way::only(shape.forms),
            (Ways::Fixed(shape), _) => shape.others,
        }
    }

    pub(super) fn graph(self) -> GraphShape {
        use GraphShape::{Binary, Path, ShuffledPath, Star};
        let (any, shapes) = (GraphShape::Random, [ShuffledPath, Path, Star, Binary]);
        match self.ways {
            Ways::Drawn(seed) | Ways::Corner(seed) => {
                *shapes.get(Random::new(!seed).below(7)).unwrap_or(&any)
            }
            Ways::Fixed(shape) => shape.graph,
        }
    }
}

/// Many bugs need several names to be alike, such as all small. So an input often has only a few
/// ways, and each name takes one of them.
fn drawn_way(seed: u64, name: usize) -> Way {
    let count = Random::new(seed).pick(&[1, 1, 2, 2, 3, 100]);
    let number = random::hash(seed, &[name as i128]) % count;
    Way::drawn(random::hash(!seed, &[number.into()]))
}

impl Spec {
    /// Where tests share a limit, one huge test is the hardest input.
    pub(super) fn largest_sizing(&self) -> Sizing {
        let limits_a_size = |goal: &Query| {
            matches!(goal, Query::Fold(..))
                && goal.views().iter().any(|view| {
                    self.facts(view.slot).is_size
                        || self.facts(view.slot).path.len() > view.level + 1
                })
        };
        let has_total = self.slots.iter().any(|facts| facts.goals.iter().any(limits_a_size));
        let values = Values::new(self);
        let is_huge = Lookahead::new(&values, 0)
            .walk(&self.root)
            .is_ok_and(|size| size.high > MOST_VALUES as i128);
        let has_tests = self.slots.iter().any(|facts| facts.counts_tests);
        if has_tests && (has_total || is_huge) { Sizing::OneTest } else { Sizing::Balanced }
    }
}

fn has_forms(part: &Part) -> bool {
    matches!(&part.kind, Kind::Sequence(parts, Layout::Line) if matches!(parts[0].kind, Kind::Either(_)))
}
