//! Which parts of a table hold for a navmesh that has changed since the table was built.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::{
    heuristic::measure_landmark_range,
    table::{SearchTable, SiteView},
};
use crate::{
    collections::box_tree::{Bounds, BoxTree, unite_bounds},
    navmesh::{
        Navmesh,
        link_graph::{LinkEnd, LinkGraph},
        network::Network,
        node_runs::NodeRuns,
    },
    query::nav_query::NavLocation,
};

/// With more link ends that the table lacks, their savings are not measured.
const MAX_NEW_END_COUNT: usize = 64;

/// How much a tile that is baked again may shorten a path, in metres, although ground has only
/// been removed. Its outlines are simplified differently.
const REBAKE_SLACK: f32 = 0.05;

#[derive(Clone, Debug)]
pub(crate) struct TableOverlay {
    pub table: Arc<SearchTable>,
    /// `None` if the polygons are those of the table.
    ground: Option<Arc<GroundChanges>>,
    /// Computed by the first search.
    links: Arc<OnceLock<TableChanges>>,
}

#[derive(Debug)]
struct GroundChanges {
    /// From the table's nodes in unchanged tiles to those of the navmesh.
    runs: NodeRuns,
    /// The other tiles.
    bounds: Vec<Bounds>,
    tree: BoxTree,
    may_be_shorter: bool,
}

#[derive(Debug)]
pub(super) struct TableChanges {
    /// The link ends that the table lacks.
    tree: BoxTree,
    /// The rectangle around those ends and the changed tiles.
    rectangle: Option<[DVec2; 2]>,
    /// How much shorter than the landmarks' bound a path through `rectangle` can be, in metres.
    slack: f32,
    /// Whether the polygons and links are those of the table.
    pub is_unchanged: bool,
}

impl TableChanges {
    /// Lowers the landmarks' `bound` between `ends` to what holds after the changes.
    #[inline(always)]
    pub fn correct_bound(&self, bound: f32, ends: [DVec2; 2]) -> f64 {
        let Some([min, max]) = self.rectangle else {
            return bound.into();
        };
        let detour: f64 = ends.iter().map(|end| end.distance(end.clamp(min, max))).sum();
        detour.max((bound - self.slack).into()).min(bound.into())
    }
}

impl TableOverlay {
    /// `may_be_shorter` is false if `network` has no ground that the table's lacks.
    pub(crate) fn new(table: Arc<SearchTable>, network: &Network, may_be_shorter: bool) -> Self {
        let (mut runs, mut changed) = (NodeRuns::default(), Vec::<Bounds>::new());
        let old: &Network = &table.network;
        for (index, entry) in old.tiles.iter().enumerate() {
            match old.find_counterpart(index, network).filter(|(_, new)| new.hash == entry.hash) {
                Some((_, new)) => runs.push(entry.nodes.clone(), new.nodes.start),
                None => changed.push(old.layout.get_bounds(old.layout.keys[index])),
            }
        }
        let added =
            (0..network.tiles.len()).filter(|&it| network.find_counterpart(it, old).is_none());
        changed.extend(added.map(|index| network.layout.get_bounds(network.layout.keys[index])));
        Self::from_changes(table, runs, changed, may_be_shorter)
    }

    /// `runs` maps the table's nodes to the navmesh's, but for those within `bounds`.
    pub(in crate::navmesh) fn from_changes(
        table: Arc<SearchTable>,
        runs: NodeRuns,
        bounds: Vec<Bounds>,
        may_be_shorter: bool,
    ) -> Self {
        let tree = BoxTree::new(bounds.iter().copied());
        let ground = GroundChanges { runs, tree, may_be_shorter, bounds };
        Self {
            table,
            ground: (!ground.bounds.is_empty()).then(|| ground.into()),
            links: Arc::default(),
        }
    }

    /// The bounds of the changed tiles, and whether paths may have become shorter.
    #[cfg(feature = "baked")]
    pub(in crate::navmesh) fn get_ground_changes(&self) -> (&[Bounds], bool) {
        self.ground.as_ref().map_or((&[], false), |it| (&it.bounds, it.may_be_shorter))
    }

    /// Call this after a change of the navmesh's links.
    pub(in crate::navmesh) fn invalidate_links(&mut self) {
        self.links = Arc::default();
    }

    #[inline]
    pub(super) fn get_changes(&self, mesh: &Navmesh) -> &TableChanges {
        self.links.get_or_init(|| {
            let is_new = |end: &&LinkEnd| !self.table.indices.contains_key(&end.key);
            let new_ends: Vec<&LinkEnd> = mesh.links.ends.iter().filter(is_new).collect();
            let slack: f32 = match &self.ground {
                _ if new_ends.len() > MAX_NEW_END_COUNT => f32::INFINITY,
                Some(ground) if ground.may_be_shorter => f32::INFINITY,
                ground => {
                    let first_ends = new_ends.iter().filter(|end| end.side == 0);
                    let savings = first_ends.map(|end| self.compute_saving(mesh, end));
                    savings.sum::<f32>() + ground.as_ref().map_or(0.0, |_| REBAKE_SLACK)
                }
            };
            let get_bounds = |end: &&LinkEnd| {
                let position: Vec3 = get_location(&mesh.links, end).position;
                [position - 0.01, position + 0.01]
            };
            let is_unchanged: bool = self.ground.is_none()
                && new_ends.is_empty()
                && mesh.links.ends.len() == self.table.links.ends.len();
            let tree = BoxTree::new(new_ends.iter().map(get_bounds));
            let bounds = self.ground.iter().filter_map(|it| it.tree.bounds).chain(tree.bounds);
            let rectangle =
                bounds.reduce(unite_bounds).map(|it| it.map(|corner| corner.xz().as_dvec2()));
            TableChanges { tree, rectangle, slack, is_unchanged }
        })
    }

    /// By how much the connection of `end` can be shorter than the landmarks' bound between its
    /// ends.
    fn compute_saving(&self, mesh: &Navmesh, end: &LinkEnd) -> f32 {
        let ends: [&LinkEnd; 2] = [end, mesh.links.get_opposite_end(end)];
        let ranges = ends.map(|end| {
            let location: NavLocation = self.locate_in_table(get_location(&mesh.links, end))?;
            measure_landmark_range(&self.table, location, false, &mut Vec::new(), |_| {})
        });
        let [Some(from), Some(to)] = ranges else {
            return f32::INFINITY;
        };
        (from.get_max_difference(&to) - ends[0].position.distance(ends[1].position) as f32).max(0.0)
    }

    /// Where a `location` of the navmesh is on the table's polygons.
    #[inline]
    pub(super) fn locate_in_table(&self, location: NavLocation) -> Option<NavLocation> {
        match self.ground {
            None => Some(location),
            Some(_) => self.table.network.find_nearest(location.position, REBAKE_SLACK, |_| true),
        }
    }

    /// The navmesh's id for a `node` of the table, unless its tile has changed.
    #[inline(always)]
    pub(in crate::navmesh) fn find_current_node(&self, node: u32) -> Option<u32> {
        self.ground.as_ref().map_or(Some(node), |ground| ground.runs.find_new_id(node))
    }

    /// Whether nothing has changed within `view`.
    #[inline(always)]
    pub(super) fn is_view_current(&self, view: &SiteView, links: &TableChanges) -> bool {
        let is_clear = |tree: &BoxTree| !tree.any_overlapping(view.bounds, |_| true);
        links.is_unchanged
            || (is_clear(&links.tree) && self.ground.as_ref().is_none_or(|it| is_clear(&it.tree)))
    }
}

fn get_location(links: &LinkGraph, end: &LinkEnd) -> NavLocation {
    links.connections[end.connection as usize].ends[end.side]
}
