//! Joins the polygons of tiles into one navmesh. Only the tiles that have changed, and those around
//! them, are joined again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::IVec2;

use super::{BakeError, BakeSettings, islands::IslandFilter};
use crate::{
    Navmesh,
    collections::sparse_grid::{GridKey, SparseGrid},
    navmesh::{
        Doors, Exit, Network, Polygon, SLOT_OFFSETS, Tile, TileRange, Tolerance, find_exits,
        get_neighbour_key,
    },
};

#[derive(Clone, Debug, Default)]
pub(super) struct TileMap {
    tiles: SparseGrid<BakedTile>,
    /// The tiles that have been inserted or removed since `network` was made.
    changed_keys: BTreeSet<GridKey>,
    network: Arc<Network>,
}

/// A tile with its small islands, which a change next to it may enlarge.
#[derive(Clone, Debug, Default)]
struct BakedTile {
    polygons: Arc<[Polygon]>,
    exits: Arc<[Exit]>,
    /// By polygon, its index in the network's tile, unless its island is too small.
    kept_indices: Arc<[Option<u32>]>,
}

impl TileMap {
    pub fn contains(&self, IVec2 { x, y: z }: IVec2) -> bool {
        self.tiles.get([z, x]).is_some()
    }

    pub fn find_tiles(&self, TileRange { min, max }: TileRange) -> Vec<IVec2> {
        self.tiles
            .find_keys([min.y, min.x], [max.y, max.x])
            .map(|[z, x]| IVec2::new(x, z))
            .collect()
    }

    pub fn insert(&mut self, IVec2 { x, y: z }: IVec2, polygons: Vec<Polygon>) {
        self.tiles.insert([z, x], BakedTile { polygons: polygons.into(), ..BakedTile::default() });
        self.changed_keys.insert([z, x]);
    }

    pub fn remove(&mut self, IVec2 { x, y: z }: IVec2) {
        self.tiles.remove([z, x]);
        self.changed_keys.insert([z, x]);
    }

    /// The navmesh of all tiles, less the islands that are too small.
    pub fn join(&mut self, doors: Doors, settings: &BakeSettings) -> Result<Navmesh, BakeError> {
        let floor_gap: f32 = settings.max_step.max(settings.agent_height / 2.0);
        let keys: BTreeSet<GridKey> =
            self.changed_keys.iter().copied().flat_map(get_slot_keys).collect();
        for &key in &keys {
            let exits: Arc<[Exit]> = self.find_exits(key, floor_gap, settings)?.into();
            self.tiles.get_mut(key).into_iter().for_each(|tile| tile.exits = exits.clone());
        }
        self.filter_islands(keys, settings);

        let get_surrounding_keys = |[z, x]: GridKey| {
            (z - 1..=z + 1).flat_map(move |z| (x - 1..=x + 1).map(move |x| [z, x]))
        };
        let keys: BTreeSet<GridKey> = std::mem::take(&mut self.changed_keys)
            .into_iter()
            .flat_map(get_surrounding_keys)
            .collect();
        let changes: BTreeMap<GridKey, Option<Tile>> =
            keys.into_iter().map(|key| (key, self.build_tile(key, &doors))).collect();
        self.network =
            Arc::new(self.network.apply_changes(changes, Some(settings.get_tile_size())));
        let tolerance = Tolerance { margin: settings.agent_radius + 1.0, floor_gap };
        Ok(Navmesh::new(self.network.clone(), doors, tolerance))
    }

    fn find_exits(
        &self,
        key: GridKey,
        floor_gap: f32,
        settings: &BakeSettings,
    ) -> Result<Vec<Exit>, BakeError> {
        let [min, max]: [IVec2; 2] = [0, 1].map(|offset| {
            (IVec2::new(key[1], key[0]) + offset)
                .saturating_mul(IVec2::splat(settings.get_tile_units()))
        });
        let is_in_tile = |cell: &IVec2| (min.cmple(*cell) & cell.cmple(max)).all();
        let mut polygons: Vec<(u8, u32, &Polygon)> = Vec::new();
        for (slot, tile) in (0..).zip(get_slot_keys(key).map(|key| self.tiles.get(key))) {
            let all = tile.into_iter().flat_map(|tile| (0..).zip(tile.polygons.iter()));
            let touching =
                all.filter(|(_, polygon)| slot == 0 || polygon.cells.iter().any(is_in_tile));
            polygons.extend(touching.map(|(index, polygon)| (slot, index, polygon)));
        }
        find_exits(&polygons, floor_gap).map_err(|Polygon { min, .. }| BakeError::Tile {
            x: min.x,
            z: min.z,
            reason: "floors lie too close together".into(),
        })
    }

    /// Updates `kept_indices` in the tiles at `pending`, and as far beyond as they change.
    fn filter_islands(&mut self, mut pending: BTreeSet<GridKey>, settings: &BakeSettings) {
        let tiles: SparseGrid<BakedTile> = self.tiles.clone();
        let get_tile = |key: GridKey| tiles.get(key).map(|tile| (&*tile.polygons, &*tile.exits));
        let mut filter = IslandFilter::new(get_tile, settings.min_island_area);
        let mut seen_keys: BTreeSet<GridKey> = pending.clone();
        while let Some(key) = pending.pop_first() {
            let Some(tile) = self.tiles.get_mut(key) else {
                continue;
            };
            let mut indices = 0_u32..;
            let flags = (0..tile.polygons.len() as u32).map(|index| filter.is_kept((key, index)));
            let kept_indices: Arc<[Option<u32>]> =
                flags.map(|it| it.then(|| indices.next())?).collect();
            if kept_indices != tile.kept_indices {
                tile.kept_indices = kept_indices;
                self.changed_keys.insert(key);
                pending.extend(get_slot_keys(key).filter(|&key| seen_keys.insert(key)));
            }
        }
    }

    fn build_tile(&self, key: GridKey, doors: &Doors) -> Option<Tile> {
        let BakedTile { polygons, exits, kept_indices } = self.tiles.get(key)?;
        let slots: Vec<Option<&BakedTile>> =
            get_slot_keys(key).map(|key| self.tiles.get(key)).collect();
        let renumber = |exit: &Exit| {
            let to: u32 = slots[usize::from(exit.slot)]?.kept_indices[exit.to as usize]?;
            Some(Exit { from: kept_indices[exit.from as usize]?, to, ..*exit })
        };
        let kept = polygons.iter().zip(kept_indices.iter()).filter(|(_, index)| index.is_some());
        let polygons: Arc<[Polygon]> = match kept_indices.contains(&None) {
            true => kept.map(|(polygon, _)| polygon.clone()).collect(),
            false => polygons.clone(),
        };
        Some(Tile::new(polygons, exits.iter().filter_map(renumber).collect(), doors))
    }
}

/// By slot, the keys of the tile at `key` and of its neighbours.
fn get_slot_keys(key: GridKey) -> impl Iterator<Item = GridKey> {
    (0..SLOT_OFFSETS.len()).map(move |slot| get_neighbour_key(key, slot))
}
