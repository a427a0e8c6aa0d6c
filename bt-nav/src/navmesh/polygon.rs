use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Doors;
use crate::math::{
    content_hash::ContentHash,
    plane::{edges, nearest_on_segment, side},
};

/// The resolution of the lattice on which polygons are joined: about a millimetre.
pub(crate) const UNITS_PER_METRE: f64 = 1024.0;

/// A point counts as inside a triangle down to the negative of this barycentric weight.
const EDGE_TOLERANCE: f32 = 1e-4;

/// A convex piece of walkable ground.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon {
    /// The inside is left of each edge.
    pub outline: Arc<[Vec2]>,
    /// The outline in whole cells. Joining polygons by those needs no tolerance.
    pub cells: Arc<[IVec2]>,
    /// Never empty. The highest of these at a point of the outline is the ground.
    pub surface: Arc<[[Vec3; 3]]>,
    pub label: Label,
    pub min: Vec3,
    pub max: Vec3,
}

/// What decides whether ground can be walked on, and at what cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label {
    pub area: u8,
    /// Counted from 1. The ground outside doors has 0.
    pub door: u32,
}

impl Label {
    /// One of the 32 low bits for an area other than 0, and one of the high bits for a door. Labels
    /// whose masks have no bit in common with a query's are open, and cost as area 0 does.
    pub fn get_mask(self, doors: &Doors) -> u64 {
        u64::from(self.area != 0) << (self.area % 32)
            | u64::from(self.door != 0) << (32 + doors.get_mask_bit(self.door))
    }

    pub fn add_to_hash(self, content_hash: ContentHash, doors: &Doors) -> ContentHash {
        content_hash.with(doors.get_name_hash(self.door) << 8 | u64::from(self.area))
    }
}

impl Polygon {
    pub fn new(
        outline: Arc<[Vec2]>,
        cells: Arc<[IVec2]>,
        surface: Arc<[[Vec3; 3]]>,
        label: Label,
    ) -> Self {
        let heights = surface.as_flattened().iter().map(|vertex| vertex.y);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(a, b), y| (a.min(y), b.max(y)));
        let min = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
        let (min, max) = (Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y));
        Self { outline, cells, surface, label, min, max }
    }

    pub fn add_to_hash(&self, content_hash: ContentHash, doors: &Doors) -> ContentHash {
        let pair = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        let content_hash =
            self.label.add_to_hash(content_hash.with(pair(self.min.y, self.max.y)), doors);
        self.outline
            .iter()
            .fold(content_hash, |content_hash, corner| content_hash.with(pair(corner.x, corner.y)))
    }

    /// Whether the outlines and the heights are equal.
    pub fn has_same_ground(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.surface, &other.surface)
            || (self.outline == other.outline && self.surface == other.surface)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.outline.iter().map(|&corner| Vec3::new(corner.x, self.height(corner), corner.y))
    }

    pub fn area(&self) -> f32 {
        let fan = edges(&self.outline).map(|(a, b)| side(a, b, self.outline[0]));
        fan.sum::<f64>() as f32 / 2.0
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        edges(&self.outline).fold(true, |inside, (a, b)| inside & (side(a, b, point) >= 0.0))
    }

    /// The point of the polygon nearest to `point`, seen from above.
    pub fn clamp(&self, point: Vec2) -> Vec2 {
        edges(&self.outline)
            .filter(|&(a, b)| side(a, b, point) < 0.0)
            .map(|(a, b)| nearest_on_segment(a, b, point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    pub fn height(&self, point: Vec2) -> f32 {
        if self.min.y == self.max.y {
            return self.min.y;
        }
        // Rounding can leave a point on an edge outside every triangle: take the nearest miss.
        let (mut height, mut best) = (self.min.y, f32::MIN);
        for (y, inside) in self.surface.iter().filter_map(|&triangle| height_on(triangle, point)) {
            let inside = inside.min(-EDGE_TOLERANCE);
            if inside > best || (inside == best && y > height) {
                (height, best) = (y, inside);
            }
        }
        height
    }
}

/// The height of a triangle at or near `point`, and the smallest barycentric weight there, which
/// is negative outside. `None` for a triangle that is a line from above.
fn height_on([a, b, c]: [Vec3; 3], point: Vec2) -> Option<(f32, f32)> {
    let (ab, ac, offset) = ((b - a).xz(), (c - a).xz(), point - a.xz());
    let along = Vec2::new(offset.perp_dot(ac), ab.perp_dot(offset)) / ab.perp_dot(ac);
    let weights = along.extend(1.0 - along.element_sum());
    let clamped = weights.max(Vec3::ZERO);
    let rise = (clamped.x * (b.y - a.y) + clamped.y * (c.y - a.y)) / clamped.element_sum();
    along.is_finite().then(|| (a.y + rise, weights.min_element()))
}
