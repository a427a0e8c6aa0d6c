//! Makes a navmesh of baked tiles, each time that some of them have changed.

use std::{collections::BTreeSet, sync::Arc};

use glam::IVec2;

use super::{
    BakeError, BakeSettings,
    join::TileMap,
    links::{generate_links, get_max_link_length},
};
use crate::{
    Navmesh,
    collections::sparse_grid::{GridKey, SparseGrid},
    navmesh::{Baseline, Doors, OffMeshConnection, Polygon, TileRange, Walls},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Assembler {
    pub doors: Doors,
    tiles: TileMap,
    /// By row and column, the links that were generated from a tile's edges. None is out of date.
    links: SparseGrid<Arc<[OffMeshConnection]>>,
    /// The tiles whose links are missing from `links`.
    stale_links: BTreeSet<GridKey>,
    /// That of the latest navmesh.
    pub baseline: Option<Baseline>,
    /// Whether a change since the latest navmesh may have made a path shorter.
    pub may_open: bool,
}

impl Assembler {
    pub fn has_tile(&self, coordinates: IVec2) -> bool {
        self.tiles.contains(coordinates)
    }

    pub fn insert_tile(
        &mut self,
        coordinates: IVec2,
        polygons: Vec<Polygon>,
        settings: &BakeSettings,
    ) {
        self.tiles.insert(coordinates, polygons);
        self.invalidate_links(TileRange::from_tile(coordinates), settings);
    }

    pub fn retain_tiles(
        &mut self,
        mut is_kept: impl FnMut(IVec2) -> bool,
        settings: &BakeSettings,
    ) {
        for tile in self.tiles.find_tiles(TileRange::ALL).into_iter().filter(|&it| !is_kept(it)) {
            self.invalidate_range(TileRange::from_tile(tile), settings);
        }
    }

    /// Drops the tiles in `range`, whose geometry has changed, and the links that pass near it.
    pub fn invalidate_range(&mut self, range: TileRange, settings: &BakeSettings) {
        self.tiles.find_tiles(range).into_iter().for_each(|tile| self.tiles.remove(tile));
        self.invalidate_links(range, settings);
    }

    /// Marks the links of the tiles in and near `range` as out of date.
    fn invalidate_links(&mut self, range: TileRange, settings: &BakeSettings) {
        if let Some(reach) = get_link_reach(settings) {
            let (min, max) = (range.min - reach, range.max + reach);
            let keys: Vec<GridKey> = self.links.find_keys([min.y, min.x], [max.y, max.x]).collect();
            keys.into_iter().for_each(|key| self.links.remove(key));
            let tiles: Vec<IVec2> = self.tiles.find_tiles(TileRange { min, max });
            self.stale_links.extend(tiles.into_iter().map(|tile| [tile.y, tile.x]));
        }
    }

    /// Joins the tiles and generates their links. Pass the result to [`Self::publish_navmesh`].
    pub fn join_tiles(
        &mut self,
        walls: Walls,
        settings: &BakeSettings,
    ) -> Result<Navmesh, BakeError> {
        let mesh: Navmesh = self.tiles.join(self.doors.clone(), settings)?.within(walls);
        for key in std::mem::take(&mut self.stale_links) {
            let mut links: Vec<OffMeshConnection> = Vec::new();
            for node in mesh.network.get_tile_nodes(key) {
                generate_links(&mesh, node, settings, &mut links);
            }
            if !links.is_empty() {
                self.links.insert(key, links.into());
            }
        }
        let keys = self.links.find_keys([i32::MIN; 2], [i32::MAX; 2]);
        let lists = keys.filter_map(|key| self.links.get(key));
        let links: Vec<OffMeshConnection> = lists.flat_map(|it| it.iter().cloned()).collect();
        Ok(mesh.with_connections(&links))
    }

    /// Optimises the first navmesh, and prepares each later one for [`Navmesh::update`].
    pub fn publish_navmesh(&mut self, mesh: &mut Navmesh) {
        let may_open: bool = std::mem::take(&mut self.may_open);
        match &mut self.baseline {
            Some(baseline) => mesh.advance_baseline(baseline, may_open),
            None => {
                mesh.optimise();
                self.baseline = Some(mesh.create_baseline());
            }
        }
    }
}

/// The distance in tiles within which a change can affect generated links, if there are any. An
/// island that is dropped or kept can extend into the next tile.
fn get_link_reach(settings: &BakeSettings) -> Option<i32> {
    let length: f32 = get_max_link_length(settings)? + settings.agent_radius;
    Some((f64::from(length) / settings.get_tile_size()).ceil() as i32 + 1)
}
