//! A tree of boxes with four children to a node, which are tested together. It is built several
//! times as fast as parry3d's, which took longer than all the rest of loading a level.

use glam::{Vec3, Vec4};

/// The lowest and the highest corner.
pub(crate) type Bounds = [Vec3; 2];

#[inline]
pub(crate) fn unite_bounds(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Four boxes: for each corner and axis, their four coordinates.
type Quad = [[Vec4; 3]; 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    /// The items, in the order of the lowest level's boxes.
    items: Vec<u32>,
    /// From the leaves up. Box `n` of a level holds quad `n` of the level below.
    levels: Vec<Vec<Quad>>,
    pub bounds: Option<Bounds>,
}

impl BoxTree {
    /// The boxes must be finite.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let boxes: Vec<_> = boxes.collect();
        let mut middles: Vec<_> = boxes.iter().map(|[min, max]| min + max).zip(0..).collect();
        arrange(&mut middles);
        let items: Vec<u32> = middles.into_iter().map(|(_, item)| item).collect();
        let mut boxes: Vec<_> = items.iter().map(|&item| boxes[item as usize]).collect();
        let mut levels = Vec::new();
        while boxes.len() > usize::from(!levels.is_empty()) {
            levels.push(boxes.chunks(4).map(quad).collect());
            boxes = boxes
                .chunks(4)
                .filter_map(|four| four.iter().copied().reduce(unite_bounds))
                .collect();
        }
        Self { items, levels, bounds: boxes.pop() }
    }

    /// Whether any item whose box the line meets `is_hit`.
    #[inline]
    pub fn any_along(&self, [from, to]: [Vec3; 2], mut is_hit: impl FnMut(u32) -> bool) -> bool {
        // A finite stand-in for dividing by 0 keeps the products from being NaN.
        let inverse = (to - from).recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
        let meets = |quad: &Quad| {
            let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::ONE);
            for axis in 0..3 {
                let [a, b] = [0, 1].map(|corner| (quad[corner][axis] - from[axis]) * inverse[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            }
            enters.cmple(leaves).bitmask()
        };
        self.any_below(self.levels.len(), 0, &meets, &mut is_hit)
    }

    /// Whether `is_hit` is true of any item whose box overlaps or touches `[min, max]`.
    #[inline]
    pub fn any_overlapping(&self, [min, max]: Bounds, mut is_hit: impl FnMut(u32) -> bool) -> bool {
        let overlaps = |[low, high]: &Quad| {
            let test_axis = |axis: usize| {
                low[axis].cmple(Vec4::splat(max[axis])) & high[axis].cmpge(Vec4::splat(min[axis]))
            };
            (test_axis(0) & test_axis(1) & test_axis(2)).bitmask()
        };
        self.any_below(self.levels.len(), 0, &overlaps, &mut is_hit)
    }

    /// Overwrites `items` with those whose boxes overlap or touch `bounds`, in the tree's order.
    pub fn collect_overlapping(&self, bounds: Bounds, items: &mut Vec<u32>) {
        items.clear();
        self.any_overlapping(bounds, |item| {
            items.push(item);
            false
        });
    }

    /// Returns the items whose boxes overlap or touch `bounds`, in ascending order.
    pub fn find_overlapping(&self, bounds: Bounds) -> Vec<u32> {
        let mut items: Vec<u32> = Vec::new();
        self.collect_overlapping(bounds, &mut items);
        items.sort_unstable();
        items
    }

    fn any_below(
        &self,
        height: usize,
        index: usize,
        meets: &impl Fn(&Quad) -> u32,
        is_hit: &mut impl FnMut(u32) -> bool,
    ) -> bool {
        let Some(level) = height.checked_sub(1) else {
            return self.items.get(index).is_some_and(|&item| is_hit(item));
        };
        let met = self.levels[level].get(index).map_or(0, meets);
        (0..4).any(|child| {
            met >> child & 1 == 1 && self.any_below(level, 4 * index + child, meets, is_hit)
        })
    }

    /// Gives items whose boxes are less than `limit` from a point, in squared distance, and mostly
    /// the nearer ones first. `visit` returns the limit from then on.
    pub fn each_nearer(&self, point: Vec3, mut limit: f32, mut visit: impl FnMut(u32) -> f32) {
        self.each_below(self.levels.len(), 0, point, &mut limit, &mut visit);
    }

    fn each_below(
        &self,
        height: usize,
        index: usize,
        point: Vec3,
        limit: &mut f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) {
        let Some(level) = height.checked_sub(1) else {
            *limit = self.items.get(index).map_or(*limit, |&item| visit(item));
            return;
        };
        let Some([min, max]) = self.levels[level].get(index) else {
            return;
        };
        let gap =
            |axis: usize| (min[axis] - point[axis]).max(point[axis] - max[axis]).max(Vec4::ZERO);
        let mut distances: Vec4 = (0..3).map(|axis| gap(axis) * gap(axis)).sum();
        while distances.min_element() < *limit {
            let child = distances.min_position();
            distances[child] = f32::INFINITY;
            self.each_below(level, 4 * index + child, point, limit, visit);
        }
    }
}

/// Halves the items along their longest axis, again and again, so that each run of a power of four
/// lies together.
fn arrange(middles: &mut [(Vec3, u32)]) {
    if middles.len() <= 4 {
        return;
    }
    let sample = middles.iter().step_by(middles.len().div_ceil(16));
    let [min, max] =
        sample.fold([Vec3::MAX, Vec3::MIN], |[min, max], &(at, _)| [min.min(at), max.max(at)]);
    let (axis, half) = ((max - min).max_position(), middles.len().next_power_of_two() / 2);
    middles.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = middles.split_at_mut(half);
    arrange(low);
    arrange(high);
}

/// With fewer than four, the last stands in for children that turn out not to exist.
fn quad(boxes: &[Bounds]) -> Quad {
    let four = [0, 1, 2, 3].map(|child| boxes[child.min(boxes.len() - 1)]);
    [0, 1].map(|corner| [0, 1, 2].map(|axis| four.map(|bounds| bounds[corner][axis]).into()))
}
