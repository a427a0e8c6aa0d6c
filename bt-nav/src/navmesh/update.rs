//! Swaps one navmesh for the next.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::{Vec2, Vec3};

use super::{
    Doors, Label, Navmesh, OffMeshConnection, Polygon,
    changes::{NodeRemap, compute_bounds},
    network::Network,
    node_runs::NodeRuns,
};
use crate::math::{content_hash::ContentHash, plane::union};

/// What a navmesh's successor is compared with.
#[derive(Clone, Debug)]
pub(crate) struct Baseline {
    network: Arc<Network>,
    doors: Doors,
    shape: ContentHash,
    /// Receives the navmesh that an update replaces, so that the game's thread does not free it.
    replaced: Arc<Mutex<Option<Navmesh>>>,
}

/// How a navmesh's polygons differ from those of a [`Baseline`].
#[derive(Clone, Debug)]
pub(super) struct NavmeshDiff {
    baseline_shape: ContentHash,
    polygons: Arc<NodeRuns>,
    opening: Option<[Vec2; 2]>,
    replaced: Weak<Mutex<Option<Navmesh>>>,
}

impl Navmesh {
    /// Becomes another navmesh, which a [`Baker`](crate::Baker) has made or a file has held. Call
    /// it between frames.
    ///
    /// The doors that are still there keep their state. The links that the game has added stay, in
    /// place of any that it added to the other, and one is out of use for as long as an end has no
    /// ground. Only agents whose paths are cut, or who may now have a shorter way, plan again.
    #[doc(alias = "swap", alias = "carve")]
    pub fn update(&mut self, next: Self) {
        let old: Self = std::mem::replace(self, next);
        let mut added: Vec<OffMeshConnection> = old.split_connections().1.to_vec();
        for Label { door, .. } in added.iter_mut().map(|connection| &mut connection.label) {
            *door = self.doors.get_or_insert(old.doors.get_name(*door));
        }
        for (name, old_number) in old.doors.iter() {
            self.copy_door_state(name, old.doors.is_closed(old_number));
        }
        (self.next_link_number, self.removed_links) =
            (old.next_link_number, old.removed_links.clone());
        self.set_added_connections(added);

        // A baker has done the comparing on its own thread, unless a mesh was skipped.
        let diff = self.diff.take().filter(|diff| diff.baseline_shape == old.shape);
        let NavmeshDiff { polygons, opening, replaced, .. } =
            diff.unwrap_or_else(|| self.compare_polygons(&old.create_baseline(), true));
        let (connections, link_opening) = self.compare_connections(&old.links.connections);
        (self.changes, self.content_hash) = (old.changes.clone(), old.content_hash);
        let opening = opening.into_iter().chain(link_opening).reduce(union);
        let polygon_count: u32 = old.network.get_polygon_count();
        self.record_change(Some(NodeRemap { polygons, polygon_count, connections }), opening);
        if let Some(replaced) = replaced.upgrade() {
            *replaced.lock().unwrap_or_else(PoisonError::into_inner) = Some(old);
        }
    }

    /// Sets the state of a door, and returns whether the level has it or may load it later. A
    /// closed door of a tile that is not loaded is kept.
    pub(super) fn copy_door_state(&mut self, name: &str, is_closed: bool) -> bool {
        let may_load: bool = self.coverage.as_ref().is_some_and(|it| it.has_unknown_doors);
        let number = match may_load && is_closed {
            true => Some(self.doors.get_or_insert(Some(name))),
            false => self.doors.find_number(name),
        };
        number.map(|number| self.doors.set_closed(number, is_closed)).is_some() || may_load
    }

    pub(crate) fn create_baseline(&self) -> Baseline {
        let (network, doors) = (self.network.clone(), self.doors.clone());
        Baseline { network, doors, shape: self.shape, replaced: Arc::default() }
    }

    /// Does the work of an [`update`](Self::update) from `baseline` in advance, and makes this
    /// navmesh the baseline. `may_open` is false if ground has only been removed.
    pub(crate) fn advance_baseline(&mut self, baseline: &mut Baseline, may_open: bool) {
        let mut diff: NavmeshDiff = self.compare_polygons(baseline, may_open);
        *baseline = self.create_baseline();
        diff.replaced = Arc::downgrade(&baseline.replaced);
        self.diff = Some(diff);
    }

    fn compare_polygons(&self, old: &Baseline, may_open: bool) -> NavmeshDiff {
        let (network, mut runs) = (&*self.network, NodeRuns::default());
        // The new ids of the old polygons in tiles that differ, and which tiles are the same.
        let mut kept_nodes: Vec<u32> = Vec::new();
        let mut is_tile_shared: Vec<bool> = vec![false; network.tiles.len()];
        for (index, entry) in old.network.tiles.iter().enumerate() {
            let counterpart = old.network.find_counterpart(index, network);
            if let Some((index, new)) =
                counterpart.filter(|(_, it)| Arc::ptr_eq(&it.tile, &entry.tile))
            {
                runs.push(entry.nodes.clone(), new.nodes.start);
                is_tile_shared[index] = true;
                continue;
            }
            // Polygons that stay keep their order, so most are found after the one before.
            let mut guess: u32 = counterpart.map_or(0, |(_, new)| new.nodes.start);
            for (old_node, polygon) in entry.nodes.clone().zip(entry.tile.polygons.iter()) {
                if let Some(node) = self.find_same_polygon(polygon, &old.doors, guess) {
                    runs.push(old_node..old_node + 1, node);
                    kept_nodes.push(node);
                    guess = node + 1;
                }
            }
        }
        kept_nodes.sort_unstable();
        let tiles = network
            .tiles
            .iter()
            .zip(is_tile_shared)
            .filter(|&(_, is_shared)| may_open && !is_shared);
        let added = tiles
            .flat_map(|(it, _)| it.nodes.clone())
            .filter(|it| kept_nodes.binary_search(it).is_err());
        let opening =
            compute_bounds(added.map(|it| network.get_polygon(it)).flat_map(|it| [it.min, it.max]));
        NavmeshDiff {
            baseline_shape: old.shape,
            polygons: runs.into(),
            opening,
            replaced: Weak::new(),
        }
    }

    /// The node that equals `polygon`, which is of a navmesh with `doors`. `guess` is tried first.
    fn find_same_polygon(&self, polygon: &Polygon, doors: &Doors, guess: u32) -> Option<u32> {
        let is_same = |&node: &u32| {
            let other: &Polygon = self.network.get_polygon(node);
            other.has_same_ground(polygon)
                && other.label.area == polygon.label.area
                && self.doors.get_name(other.label.door) == doors.get_name(polygon.label.door)
        };
        Some(guess).filter(|&it| it < self.network.get_polygon_count()).filter(is_same).or_else(
            || {
                let centre: Vec3 = polygon.corners().sum::<Vec3>() / polygon.outline.len() as f32;
                Some(self.network.find_ground(centre, self.tolerance.floor_gap)?.node)
                    .filter(is_same)
            },
        )
    }
}
