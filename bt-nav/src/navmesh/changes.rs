//! The record of recent changes, from which an agent tells whether its path is affected.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Navmesh, OffMeshConnection, node_runs::NodeRuns};
use crate::math::{content_hash::ContentHash, plane::union};

/// An agent that has missed more changes plans again.
const MAX_CHANGE_COUNT: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Change {
    before: ContentHash,
    /// Without this, all nodes are as they were.
    remap: Option<NodeRemap>,
    /// The lowest and highest corner of where paths may have become shorter.
    opening: Option<[Vec2; 2]>,
}

/// By old node: the new one, if it is still there.
#[derive(Clone, Debug)]
pub(super) struct NodeRemap {
    pub polygons: Arc<NodeRuns>,
    /// The id of the first old connection.
    pub polygon_count: u32,
    pub connections: Arc<[Option<u32>]>,
}

impl Navmesh {
    /// Call this after any change.
    pub(super) fn record_change(&mut self, remap: Option<NodeRemap>, opening: Option<[Vec2; 2]>) {
        if self.changes.len() == MAX_CHANGE_COUNT {
            self.changes.remove(0);
        }
        self.changes.push(Change { before: self.content_hash, remap, opening });
        self.update_content_hash();
    }

    /// Records a change from the `old` connections, which has left the polygons as they were.
    pub(super) fn record_link_change(&mut self, old: &[OffMeshConnection]) {
        let (connections, opening) = self.compare_connections(old);
        let (mut polygons, polygon_count) = (NodeRuns::default(), self.network.get_polygon_count());
        polygons.push(0..polygon_count, 0);
        let remap = NodeRemap { polygons: polygons.into(), polygon_count, connections };
        self.record_change(Some(remap), opening);
    }

    /// Returns the node that each of the `old` connections has now, and the bounds of the new ones.
    pub(super) fn compare_connections(
        &self,
        old: &[OffMeshConnection],
    ) -> (Arc<[Option<u32>]>, Option<[Vec2; 2]>) {
        let get_key = |connection: &OffMeshConnection| {
            let ends = connection.get_positions().map(|end| end.to_array().map(f32::to_bits));
            connection.is_attached.then_some((connection.number, ends))
        };
        let nodes = (self.network.get_polygon_count()..).zip(self.links.connections.iter());
        let mut added: BTreeMap<_, u32> =
            nodes.filter_map(|(node, it)| Some((get_key(it)?, node))).collect();
        let remap: Arc<[Option<u32>]> =
            old.iter().map(|it| added.get(&get_key(it)?).copied()).collect();
        old.iter().filter_map(get_key).for_each(|key| _ = added.remove(&key));
        let added = added.into_values().filter_map(|node| self.get_connection(node));
        (remap, compute_bounds(added.flat_map(OffMeshConnection::get_positions)))
    }

    /// Call this after a change of the connections or the table.
    pub(super) fn update_graph_hash(&mut self) {
        let hash: ContentHash = self.shape.with(self.is_optimised.into());
        let connections = (0..).zip(self.links.connections.iter());
        self.graph_hash =
            connections.fold(hash, |hash, (index, it)| it.add_to_hash(hash, index, &self.doors));
    }

    pub(super) fn update_content_hash(&mut self) {
        self.content_hash = self.graph_hash.with_set(self.doors.state_hash);
    }

    /// The changes since the mesh last had `content_hash`, if they are still recorded.
    pub(super) fn get_changes_since(&self, content_hash: ContentHash) -> Option<&[Change]> {
        let first: usize = self.changes.iter().rposition(|change| change.before == content_hash)?;
        Some(&self.changes[first..])
    }
}

/// The lowest and highest corner of `points`, seen from above.
pub(super) fn compute_bounds(points: impl Iterator<Item = Vec3>) -> Option<[Vec2; 2]> {
    points.map(|point| [point.xz(); 2]).reduce(union)
}

impl Change {
    /// Whether it may have been a door that closed.
    pub fn may_close_door(&self) -> bool {
        self.remap.is_none()
    }

    #[inline]
    pub fn remap_node(&self, node: u32) -> Option<u32> {
        let Some(NodeRemap { polygons, polygon_count, connections }) = &self.remap else {
            return Some(node);
        };
        match node.checked_sub(*polygon_count) {
            Some(index) => *connections.get(index as usize)?,
            None => polygons.find_new_id(node),
        }
    }

    /// Whether a path of less than `length` could join `ends` through what has opened.
    pub fn may_shorten(&self, ends: [Vec2; 2], length: f32) -> bool {
        let get_distance = |[min, max]: [Vec2; 2]| {
            ends.iter().map(|end| end.distance(end.clamp(min, max))).sum::<f32>()
        };
        self.opening.is_some_and(|opening| get_distance(opening) < length)
    }
}
