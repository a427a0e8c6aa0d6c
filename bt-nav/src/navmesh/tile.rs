//! The unit in which a navmesh is stored and replaced. A tile holds no node id, only indices into
//! itself and its neighbours, so navmeshes share it whatever else changes.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{Doors, Exit, Label, Polygon, corner::TileCorners, index::Index, zones::TileZones};
use crate::{collections::sparse_grid::GridKey, math::content_hash::ContentHash};

/// The row and column, relative to a tile, of the tile that each [`Exit::slot`] stands for.
pub(crate) const SLOT_OFFSETS: [GridKey; 5] = [[0, 0], [-1, 0], [0, -1], [0, 1], [1, 0]];

pub(crate) fn get_neighbour_key([row, column]: GridKey, slot: usize) -> GridKey {
    [row + SLOT_OFFSETS[slot][0], column + SLOT_OFFSETS[slot][1]]
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub(super) polygons: Arc<[Polygon]>,
    /// By polygon.
    pub(super) nodes: Vec<Node>,
    pub(super) exits: Vec<Exit>,
    pub(super) index: Index,
    pub(super) zones: TileZones,
    /// They depend on the eight tiles around, so a change of one of those replaces this tile too.
    pub(super) corners: OnceLock<TileCorners>,
    pub(super) hash: SequenceHash,
}

#[derive(Debug)]
pub(super) struct Node {
    pub exits: Range<u32>,
    pub label: Label,
    /// See [`Label::get_mask`].
    pub label_mask: u64,
}

impl Tile {
    /// `exits` must be sorted by [`Exit::from`].
    pub fn new(polygons: Arc<[Polygon]>, exits: Vec<Exit>, doors: &Doors) -> Self {
        let mut end: usize = 0;
        let create_node = |(index, polygon): (u32, &Polygon)| {
            let start: usize = end;
            end += exits[start..].iter().take_while(|exit| exit.from == index).count();
            let label: Label = polygon.label;
            Node { exits: start as u32..end as u32, label, label_mask: label.get_mask(doors) }
        };
        let nodes: Vec<Node> = (0..).zip(polygons.iter()).map(create_node).collect();
        let hashes = polygons.iter().map(|it| it.add_to_hash(ContentHash::NONE, doors));
        Self {
            hash: hashes
                .map(SequenceHash::from_item)
                .fold(SequenceHash::EMPTY, SequenceHash::append),
            index: Index::new(&polygons),
            zones: TileZones::new(&polygons, &exits),
            corners: OnceLock::new(),
            polygons,
            nodes,
            exits,
        }
    }
}

/// A polynomial hash, which is the same however a sequence is split into tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SequenceHash {
    pub value: u64,
    /// The base to the power of the length.
    scale: u64,
}

impl SequenceHash {
    pub const EMPTY: Self = Self { value: 0, scale: 1 };

    fn from_item(hash: ContentHash) -> Self {
        Self { value: hash.to_bits(), scale: 0x9E37_79B9_7F4A_7C15 }
    }

    pub fn append(self, next: Self) -> Self {
        Self {
            value: self.value.wrapping_mul(next.scale).wrapping_add(next.value),
            scale: self.scale.wrapping_mul(next.scale),
        }
    }
}
