//! Which tiles of a streamed level are loaded. Tile `(0, 0)` has its minimum corner at the origin.

use glam::{DVec2, IVec2, Vec2};

use crate::math::convex::Rectangle;

/// A rectangle of tiles, including both corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TileRange {
    pub min: IVec2,
    pub max: IVec2,
}

impl TileRange {
    pub const ALL: Self = Self { min: IVec2::MIN, max: IVec2::MAX };
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    pub fn from_tile(coordinates: IVec2) -> Self {
        Self { min: coordinates, max: coordinates }
    }

    /// The tiles that touch the rectangle between two opposite corners.
    pub fn from_corners([a, b]: [Vec2; 2], tile_size: f64) -> Self {
        Self { min: find_tile(a.min(b), tile_size), max: find_tile(a.max(b), tile_size) }
    }

    pub fn contains(&self, coordinates: IVec2) -> bool {
        self.min.cmple(coordinates).all() && coordinates.cmple(self.max).all()
    }

    pub fn intersect(&self, other: &Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max })
    }

    pub fn unite(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn get_rectangle(&self, tile_size: f64) -> Rectangle {
        let [min, max]: [DVec2; 2] = [self.min.as_dvec2(), self.max.as_dvec2() + 1.0];
        Rectangle { min: min * tile_size, max: max * tile_size }
    }
}

#[derive(Debug)]
pub(crate) struct Coverage {
    pub tile_size: f64,
    /// The extent of the whole level.
    pub level: TileRange,
    pub loaded: Vec<TileRange>,
    /// Whether the navmesh lacks the doors of the tiles that are not loaded.
    pub has_unknown_doors: bool,
}

impl Coverage {
    /// Whether `point` is within the level's extent, in a tile that is not loaded.
    pub fn is_unloaded(&self, point: Vec2) -> bool {
        let tile: IVec2 = find_tile(point, self.tile_size);
        self.level.contains(tile) && !self.loaded.iter().any(|range| range.contains(tile))
    }
}

pub(crate) fn find_tile(point: Vec2, tile_size: f64) -> IVec2 {
    (point.as_dvec2() / tile_size).floor().as_ivec2()
}
