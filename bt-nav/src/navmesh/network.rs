//! The polygons of a navmesh, as a graph that is stored in tiles.
//!
//! A node's id is its rank, by tile and then by index in the tile. So ids depend on the contents
//! alone, and a navmesh that is loaded from a file as one tile has the same.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use glam::{DVec2, Vec2};

use super::{
    Exit, Label, Polygon, Tile,
    layout::Layout,
    tile::{Node, SequenceHash},
    zones::Zones,
};
use crate::{
    collections::sparse_grid::GridKey,
    math::{content_hash::ContentHash, plane::edges},
};

/// The least distance in metres by which a point is moved inside a polygon.
const MIN_INSET: f64 = 1e-7;

/// The number of node ids for each entry of [`Network::pages`].
const PAGE_SIZE: u32 = 16;

#[derive(Debug)]
pub(crate) struct Network {
    pub(super) layout: Arc<Layout>,
    pub(super) tiles: Vec<TileEntry>,
    /// By page of node ids, the tile that has the first.
    pages: Vec<u32>,
    pub(super) zones: Arc<Zones>,
    pub(super) hash: ContentHash,
}

/// A tile, with copies of what is read from every tile after a change.
#[derive(Clone, Debug)]
pub(super) struct TileEntry {
    pub tile: Arc<Tile>,
    pub nodes: Range<u32>,
    pub hash: SequenceHash,
}

/// A node by its tile and its index there, which is quicker to follow than its id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct NodeAddress {
    pub tile: u32,
    pub index: u32,
}

#[derive(Clone, Copy)]
pub(super) struct NodeView<'a> {
    pub id: u32,
    pub address: NodeAddress,
    pub tile: &'a Tile,
    node: &'a Node,
}

impl Default for Network {
    fn default() -> Self {
        Self::number_nodes(Arc::default(), Vec::new())
    }
}

impl Network {
    /// The network with each tile of `changes` inserted, replaced or, for `None`, removed. They
    /// must include the eight tiles around each one whose polygons differ.
    pub fn apply_changes(
        &self,
        changes: BTreeMap<GridKey, Option<Tile>>,
        tile_size: Option<f64>,
    ) -> Self {
        let is_replacement = |(&key, tile): (&GridKey, &Option<Tile>)| {
            tile.is_some() == self.layout.find_index(key).is_some()
        };
        let keeps_layout: bool =
            changes.iter().all(is_replacement) && self.layout.tile_size == tile_size;
        let changed_keys: Vec<GridKey> = changes.keys().copied().collect();
        let changes = changes.into_iter().map(|(key, tile)| (key, tile.map(TileEntry::new)));
        let (layout, tiles): (Arc<Layout>, Vec<TileEntry>) = if keeps_layout {
            let mut tiles: Vec<TileEntry> = self.tiles.clone();
            for (index, entry) in
                changes.filter_map(|(key, it)| self.layout.find_index(key).zip(it))
            {
                tiles[index as usize] = entry;
            }
            (self.layout.clone(), tiles)
        } else {
            let old = self.layout.keys.iter().copied().zip(self.tiles.iter().cloned().map(Some));
            let mut all: BTreeMap<GridKey, Option<TileEntry>> = old.collect();
            all.extend(changes);
            let (keys, tiles) = all.into_iter().filter_map(|(key, it)| Some((key, it?))).unzip();
            (Arc::new(Layout::new(keys, tile_size)), tiles)
        };

        let mut network = Self::number_nodes(layout, tiles);
        let changed: Vec<u32> =
            changed_keys.into_iter().filter_map(|key| network.layout.find_index(key)).collect();
        let keeps_zones: bool =
            keeps_layout && changed.iter().all(|&tile| self.has_same_zones(&network, tile));
        network.zones =
            if keeps_zones { self.zones.clone() } else { Arc::new(Zones::new(&network)) };
        changed.into_iter().for_each(|tile| _ = network.get_tile_corners(tile));
        network
    }

    fn number_nodes(layout: Arc<Layout>, mut tiles: Vec<TileEntry>) -> Self {
        let node_count: usize = tiles.iter().map(|entry| entry.nodes.len()).sum();
        let mut pages: Vec<u32> = Vec::with_capacity(node_count.div_ceil(PAGE_SIZE as usize));
        let (mut hash, mut end) = (SequenceHash::EMPTY, 0_u32);
        for (index, entry) in (0..).zip(&mut tiles) {
            entry.nodes = end..end + entry.nodes.len() as u32;
            (hash, end) = (hash.append(entry.hash), entry.nodes.end);
            pages.resize(end.div_ceil(PAGE_SIZE) as usize, index);
        }
        let hash: ContentHash = ContentHash::NONE.with(hash.value);
        Self { layout, tiles, pages, zones: Arc::default(), hash }
    }

    pub fn get_polygon_count(&self) -> u32 {
        self.tiles.last().map_or(0, |entry| entry.nodes.end)
    }

    /// The ids of the polygons in the tile at `key`.
    pub fn get_tile_nodes(&self, key: GridKey) -> Range<u32> {
        self.layout.find_index(key).map_or(0..0, |tile| self.tiles[tile as usize].nodes.clone())
    }

    #[inline]
    pub fn get_polygon(&self, id: u32) -> &Polygon {
        let NodeAddress { tile, index } = self.find_address(id);
        &self.tiles[tile as usize].tile.polygons[index as usize]
    }

    pub fn get_polygons(&self) -> impl ExactSizeIterator<Item = &Polygon> {
        (0..self.get_polygon_count()).map(|id| self.get_polygon(id))
    }

    #[inline]
    fn find_address(&self, id: u32) -> NodeAddress {
        let mut tile: u32 = self.pages[(id / PAGE_SIZE) as usize];
        while id >= self.tiles[tile as usize].nodes.end {
            tile += 1;
        }
        NodeAddress { tile, index: id - self.tiles[tile as usize].nodes.start }
    }

    #[inline]
    pub(super) fn get_node(&self, id: u32) -> NodeView<'_> {
        self.get_node_at(self.find_address(id))
    }

    #[inline(always)]
    pub(super) fn get_node_at(&self, address: NodeAddress) -> NodeView<'_> {
        let TileEntry { tile, nodes, .. } = &self.tiles[address.tile as usize];
        NodeView {
            id: nodes.start + address.index,
            address,
            tile,
            node: &tile.nodes[address.index as usize],
        }
    }

    /// Where an `exit` of a node in `tile` leads.
    #[inline(always)]
    pub(super) fn get_exit_address(&self, tile: u32, exit: &Exit) -> NodeAddress {
        NodeAddress {
            tile: self.layout.neighbours[tile as usize][usize::from(exit.slot)],
            index: exit.to,
        }
    }

    /// Each exit of `node`, with the node that it leads to.
    #[inline(always)]
    pub(super) fn get_neighbours<'a>(
        &'a self,
        node: NodeView<'a>,
    ) -> impl Iterator<Item = (&'a Exit, NodeView<'a>)> {
        node.get_exits().iter().map(move |exit| (exit, self.follow_exit(node, exit)))
    }

    #[inline(always)]
    pub(super) fn follow_exit(&self, node: NodeView, exit: &Exit) -> NodeView<'_> {
        self.get_node_at(self.get_exit_address(node.address.tile, exit))
    }

    /// The index and the entry in `other` of the tile that has the index `tile` here.
    pub(super) fn find_counterpart<'a>(
        &self,
        tile: usize,
        other: &'a Self,
    ) -> Option<(usize, &'a TileEntry)> {
        let index: usize = match Arc::ptr_eq(&self.layout, &other.layout) {
            true => tile,
            false => other.layout.find_index(self.layout.keys[tile])? as usize,
        };
        Some((index, other.tiles.get(index)?))
    }
}

impl TileEntry {
    fn new(tile: Tile) -> Self {
        Self { nodes: 0..tile.nodes.len() as u32, hash: tile.hash, tile: Arc::new(tile) }
    }
}

impl<'a> NodeView<'a> {
    #[inline(always)]
    pub fn get_exits(self) -> &'a [Exit] {
        &self.tile.exits[self.node.exits.start as usize..self.node.exits.end as usize]
    }

    #[inline]
    pub fn get_polygon(self) -> &'a Polygon {
        &self.tile.polygons[self.address.index as usize]
    }

    #[inline]
    pub fn get_label(self) -> Label {
        self.node.label
    }

    #[inline]
    pub fn get_label_mask(self) -> u64 {
        self.node.label_mask
    }

    /// Returns `point`, moved towards the centre until it is strictly inside each edge and portal.
    /// All of those then face away from it, and no rounding puts it behind a wall.
    pub fn move_inside(self, point: DVec2) -> DVec2 {
        let outline: &[Vec2] = &self.get_polygon().outline;
        let is_inside = |point: DVec2| {
            let portals = self.get_exits().iter().map(|exit| (exit.ends[1], exit.ends[0]));
            edges(outline).chain(portals).all(|(right, left)| {
                (right.as_dvec2() - point).perp_dot(left.as_dvec2() - point) > 0.0 || right == left
            })
        };
        if is_inside(point) {
            return point;
        }
        let centre: DVec2 =
            outline.iter().map(|it| it.as_dvec2()).sum::<DVec2>() / outline.len() as f64;
        let (direction, length) = (centre - point).normalize_and_length();
        let distances = std::iter::successors(Some(MIN_INSET), |distance| Some(distance * 8.0));
        let mut points = distances.take_while(|&it| it < length).map(|it| point + direction * it);
        points.find(|&point| is_inside(point)).unwrap_or(centre)
    }
}
