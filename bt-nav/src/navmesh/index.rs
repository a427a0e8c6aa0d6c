//! Finds polygons by position. Nearly every point stands on one, which a hashed lattice finds at
//! once. The rest go to a tree of boxes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Navmesh, Polygon, network::Network};
use crate::{
    collections::{
        box_tree::BoxTree,
        spatial_hash::{Buckets, SpatialHash},
    },
    math::{plane::horizontal_distance, point::is_usable},
    query::nav_query::{NavLocation, NavQuery},
};

/// About how many squares of the lattice a polygon covers.
const SQUARES_PER_POLYGON: f32 = 6.0;
/// A fuller bucket is left to the tree.
const MAX_BUCKET: usize = 48;

/// A point that is at most this far below a surface belongs to it, in metres.
const MAX_DEPTH: f32 = 0.25;
/// How far below a point its floor is looked for, when another is nearer above it, in metres.
const MAX_FLOOR_DISTANCE: f32 = 20.0;

/// That of one tile.
#[derive(Debug)]
pub(super) struct Index {
    tree: BoxTree,
    spatial_hash: SpatialHash,
    buckets: Buckets,
    /// Sorted by bucket.
    nodes: Vec<u32>,
}

impl Index {
    pub fn new(polygons: &[Polygon]) -> Self {
        let mean = |of: fn(Vec2) -> f32| {
            let sizes = polygons.iter().map(|p| f64::from(of((p.max - p.min).xz())));
            (sizes.sum::<f64>() / polygons.len() as f64) as f32
        };
        // The second term keeps long slivers from covering any number of squares.
        let side = (mean(Vec2::element_product) / SQUARES_PER_POLYGON).sqrt();
        let side = side.max(mean(Vec2::element_sum) / SQUARES_PER_POLYGON).max(1e-3);
        let spatial_hash = SpatialHash::new(side, 8 * polygons.len());
        let mut entries = Vec::new();
        for (node, polygon) in (0..).zip(polygons) {
            let (min, max) =
                (spatial_hash.square(polygon.min.xz()), spatial_hash.square(polygon.max.xz()));
            let squares = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| [x, y]));
            entries.extend(squares.map(|square| (spatial_hash.bucket(square.into()), node)));
        }
        let (mut buckets, mut nodes) = (Buckets::default(), vec![0; entries.len()]);
        buckets.sort(&spatial_hash, entries.iter().copied(), |index, node| nodes[index] = node);
        let tree = BoxTree::new(polygons.iter().map(|polygon| [polygon.min, polygon.max]));
        Self { tree, spatial_hash, buckets, nodes }
    }
}

impl Network {
    /// The ground straight above or below `point`, if it is less than `max_distance` away.
    #[inline]
    pub(super) fn find_ground(&self, point: Vec3, max_distance: f32) -> Option<NavLocation> {
        let at: Vec2 = point.xz();
        let entry = self.tiles.get(self.layout.find_index_at(at)? as usize)?;
        let Index { spatial_hash, buckets, nodes, .. } = &entry.tile.index;
        let bucket = spatial_hash.bucket(spatial_hash.square(at));
        nodes[buckets.places(bucket, bucket)].iter().take(MAX_BUCKET).find_map(|&index| {
            let polygon: &Polygon = &entry.tile.polygons[index as usize];
            let outside: Vec3 = (polygon.min - point).max(point - polygon.max);
            if (outside.x.max(outside.z) > 0.0) | (outside.y >= max_distance)
                || !polygon.contains(at)
            {
                return None;
            }
            let (position, node) = (point.with_y(polygon.height(at)), entry.nodes.start + index);
            ((position.y - point.y).abs() < max_distance).then_some(NavLocation { position, node })
        })
    }

    /// The highest ground at `point` that is between the heights `bottom` and `top`.
    pub(crate) fn find_highest_ground(&self, point: Vec2, [bottom, top]: [f32; 2]) -> Option<Vec3> {
        let column: [Vec3; 2] = [bottom, top].map(|height| point.extend(height).xzy());
        let polygons = self.layout.tree.find_overlapping(column).into_iter().flat_map(|index| {
            let tile = &self.tiles[index as usize].tile;
            tile.index
                .tree
                .find_overlapping(column)
                .into_iter()
                .map(|it| &tile.polygons[it as usize])
        });
        let heights = polygons.filter(|it| it.contains(point)).map(|it| it.height(point));
        let height = heights.filter(|height| (bottom..=top).contains(height)).reduce(f32::max)?;
        Some(point.extend(height).xzy())
    }

    /// The nearest point within `range` on a node that `is_included`. Of equally near nodes the
    /// last is taken, so the result does not depend on the tiling.
    pub(super) fn find_nearest(
        &self,
        point: Vec3,
        range: f32,
        is_included: impl Fn(u32) -> bool,
    ) -> Option<NavLocation> {
        let (mut best, mut best_distance) = (None::<NavLocation>, range * range);
        // Allows for the rounding of the distances to boxes.
        let get_limit = |squared_distance: f32| (squared_distance * 1.0001).next_up();
        let tiles = is_usable(point).then_some(&self.layout.tree)?;
        tiles.each_nearer(point, get_limit(best_distance), |tile| {
            let entry = &self.tiles[tile as usize];
            entry.tile.index.tree.each_nearer(point, get_limit(best_distance), |index| {
                let (node, polygon) =
                    (entry.nodes.start + index, &entry.tile.polygons[index as usize]);
                if is_included(node) {
                    let at: Vec2 = polygon.clamp(point.xz());
                    let position = Vec3::new(at.x, polygon.height(at), at.y);
                    let distance: f32 = position.distance_squared(point);
                    if distance < best_distance
                        || (distance == best_distance && best.is_none_or(|it| it.node < node))
                    {
                        (best, best_distance) = (Some(NavLocation { position, node }), distance);
                    }
                }
                get_limit(best_distance)
            });
            get_limit(best_distance)
        });
        best
    }
}

impl Navmesh {
    /// The floor under `point`, if `nearest` is too far above the point to be its floor.
    #[inline]
    pub(super) fn find_floor_beneath(
        &self,
        point: Vec3,
        nearest: NavLocation,
    ) -> Option<NavLocation> {
        if nearest.position.y - point.y <= MAX_DEPTH {
            return None;
        }
        let top: f32 = (point.y + MAX_DEPTH).min(nearest.position.y - self.tolerance.floor_gap);
        // Next to a wall, a point is off the edge of its floor.
        let is_beneath = |node: u32| {
            let ground: Vec3 = self.ground(node, self.clamp(node, point.xz()));
            ground.y <= top && horizontal_distance(ground, point) <= self.tolerance.margin / 2.0
        };
        self.network.find_nearest(point, MAX_FLOOR_DISTANCE, is_beneath)
    }
}
