//! Off-mesh links as nodes of the graph.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Doors, Label, LinkKind};
use crate::{
    math::{
        content_hash::ContentHash,
        plane::{horizontal_distance, nearest_on_segment},
    },
    query::nav_query::NavLocation,
};

/// Set in the number of a generated link. The two lowest bits are its kind, and the rest a hash.
pub(super) const GENERATED_BIT: u32 = 1 << 31;

/// A link, or one lane of a wide link, as a node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OffMeshConnection {
    /// The number of its link.
    pub number: u32,
    /// The ends before they are moved to the nearest ground.
    pub requested_ends: [Vec3; 2],
    pub ends: [NavLocation; 2],
    pub is_attached: bool,
    pub is_two_way: bool,
    pub label: Label,
}

impl OffMeshConnection {
    pub fn new(number: u32, requested_ends: [Vec3; 2], is_two_way: bool, label: Label) -> Self {
        let ends = requested_ends.map(|position| NavLocation { position, node: 0 });
        Self { number, requested_ends, ends, is_attached: false, is_two_way, label }
    }

    /// Its number depends only on `kind` and `ends`, so it is the same in every bake that has it.
    pub fn new_generated(kind: LinkKind, ends: [Vec3; 2], area: u8) -> Self {
        let hash = ContentHash::NONE.with_floats(ends.iter().flat_map(Vec3::to_array));
        let number: u32 = GENERATED_BIT | (hash.to_bits() as u32) << 2 | kind as u32;
        Self::new(number, ends, false, Label { area, door: 0 })
    }

    pub fn is_generated(&self) -> bool {
        self.number & GENERATED_BIT != 0
    }

    pub fn get_positions(&self) -> [Vec3; 2] {
        self.ends.map(|end| end.position)
    }

    /// `index` is its own among the connections.
    pub fn add_to_hash(&self, content_hash: ContentHash, index: u32, doors: &Doors) -> ContentHash {
        let flags: u64 = u64::from(self.number ^ index) << 2
            | u64::from(self.is_generated() && !self.is_attached) << 1
            | u64::from(self.is_two_way);
        let content_hash: ContentHash = self.label.add_to_hash(content_hash, doors).with(flags);
        content_hash.with_floats(self.requested_ends.iter().flat_map(Vec3::to_array))
    }

    /// Whether it may be entered at the end with the index `side`.
    pub fn can_enter_at(&self, side: usize) -> bool {
        self.is_two_way || side == 0
    }

    pub fn height(&self, point: Vec2) -> f32 {
        let [from, to] = self.get_positions();
        let along = nearest_on_segment(from.xz(), to.xz(), point).distance(from.xz());
        from.y + (to.y - from.y) * along / horizontal_distance(from, to).max(f32::MIN_POSITIVE)
    }
}
