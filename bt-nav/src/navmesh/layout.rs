//! Which tiles a navmesh has. Navmeshes share this until a tile is loaded or unloaded.

use glam::{IVec2, Vec2, Vec3};

use super::{TileRange, find_tile, get_neighbour_key};
use crate::{
    collections::{
        box_tree::{Bounds, BoxTree},
        key_map::KeyMap,
        sparse_grid::GridKey,
    },
    math::{content_hash::ContentHash, convex::Rectangle},
};

/// Beyond every polygon, in metres.
const MAX_COORDINATE: f32 = 1e12;

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// `None` if one tile, with the key `[0, 0]`, holds all polygons.
    pub tile_size: Option<f64>,
    /// By tile, in ascending order.
    pub keys: Vec<GridKey>,
    /// By tile and slot: the index of that tile, or `u32::MAX`.
    pub neighbours: Vec<[u32; 5]>,
    pub tree: BoxTree,
    indices: KeyMap<u32>,
}

impl Layout {
    pub fn new(keys: Vec<GridKey>, tile_size: Option<f64>) -> Self {
        let indices: KeyMap<u32> = keys.iter().copied().map(hash_key).zip(0..).collect();
        let mut layout = Self { tile_size, keys, indices, ..Self::default() };
        let find_neighbours = |&key: &GridKey| {
            std::array::from_fn(|it| {
                layout.find_index(get_neighbour_key(key, it)).unwrap_or(u32::MAX)
            })
        };
        layout.neighbours = layout.keys.iter().map(find_neighbours).collect();
        layout.tree = BoxTree::new(layout.keys.iter().map(|&key| layout.get_bounds(key)));
        layout
    }

    #[inline]
    pub fn find_index(&self, key: GridKey) -> Option<u32> {
        self.indices.get(&hash_key(key)).copied()
    }

    #[inline]
    pub fn find_index_at(&self, point: Vec2) -> Option<u32> {
        let Some(tile_size) = self.tile_size else {
            return Some(0);
        };
        let IVec2 { x, y: z } = find_tile(point, tile_size);
        self.find_index([z, x])
    }

    /// The bounds of all heights over the tile at `key`.
    pub fn get_bounds(&self, [z, x]: GridKey) -> Bounds {
        let Some(tile_size) = self.tile_size else {
            return [Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE)];
        };
        let Rectangle { min, max } =
            TileRange::from_tile(IVec2::new(x, z)).get_rectangle(tile_size);
        [(min, -MAX_COORDINATE), (max, MAX_COORDINATE)]
            .map(|(corner, height)| Vec3::new(corner.x as f32, height, corner.y as f32))
    }
}

/// No two keys have the same hash.
#[inline]
fn hash_key([row, column]: GridKey) -> u64 {
    ContentHash::NONE.with(u64::from(row as u32) << 32 | u64::from(column as u32)).to_bits()
}
