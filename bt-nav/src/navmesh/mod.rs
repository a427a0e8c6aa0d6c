//! Convex polygons. The [`Network`] stores them in tiles and says how they connect, and [`path`]
//! searches them.

mod boundary;
mod changes;
mod corner;
mod coverage;
mod doors;
mod draw;
#[cfg(feature = "baked")]
pub(crate) mod encoding;
#[cfg(feature = "baked")]
mod file;
mod flood;
mod index;
mod layout;
mod link;
mod link_graph;
mod nav_query;
mod network;
mod node_runs;
mod off_mesh;
mod overlaps;
mod path;
mod polygon;
mod portals;
mod ray;
mod ready;
#[cfg(feature = "serde")]
mod state;
#[cfg(feature = "baked")]
mod stored_base;
mod tile;
mod update;
mod walls;
mod warning;
mod zones;

use std::{any::Any, collections::BTreeSet, fmt::Debug, panic::RefUnwindSafe, sync::Arc};

use glam::Vec3;

#[cfg(feature = "baked")]
pub use self::encoding::LoadError;
#[cfg(feature = "serde")]
pub(crate) use self::state::NavmeshState;
use self::{
    changes::Change,
    link_graph::{LinkEnd, LinkGraph},
    path::TableOverlay,
    update::NavmeshDiff,
};
pub(crate) use self::{
    coverage::{Coverage, TileRange, find_tile},
    doors::Doors,
    network::Network,
    off_mesh::OffMeshConnection,
    path::SearchTable,
    polygon::{Label, Polygon, UNITS_PER_METRE},
    portals::{Exit, find_exits},
    tile::{SLOT_OFFSETS, Tile, get_neighbour_key},
    update::Baseline,
    walls::{Wall, WallGroup, Walls},
};
pub use self::{
    link::{LinkError, LinkKind, OffMeshLink},
    ready::PolygonError,
    warning::BakeWarning,
};
use crate::{
    Geometry, Level, QueryOptions,
    math::{content_hash::ContentHash, point::is_near},
    query::{
        nav_query::{NavQuery, Parts},
        options::DEFAULT_OPTIONS,
    },
};

/// A 3D level: the ground where an agent of one size can stand, as connected convex polygons.
///
/// Make one with [`bake`](Self::bake) or [`from_polygons`](Self::from_polygons), and query it
/// through [`Level`]. A clone shares the polygons and tables, and so is cheap.
#[derive(Clone, Debug)]
pub struct Navmesh {
    /// The first nodes. The off-mesh connections follow.
    pub(crate) network: Arc<Network>,
    links: Arc<LinkGraph>,
    next_link_number: u32,
    /// The numbers of the generated links that the game has removed.
    removed_links: Arc<BTreeSet<u32>>,
    doors: Doors,
    tolerance: Tolerance,
    table: Option<TableOverlay>,
    /// Whether `table` was built for this very navmesh, if the level is suited to one.
    pub(crate) is_optimised: bool,
    pub(crate) walls: Arc<Walls>,
    pub(crate) warnings: Arc<[BakeWarning]>,
    /// `None` if the whole level is loaded.
    pub(crate) coverage: Option<Arc<Coverage>>,
    pub(crate) source: Option<Arc<dyn Source>>,
    /// Of the polygons and generated links; of all but the doors' states; and of everything.
    pub(crate) shape: ContentHash,
    graph_hash: ContentHash,
    content_hash: ContentHash,
    /// The latest, oldest first.
    changes: Vec<Change>,
    /// How it differs from the mesh that its baker made before it.
    diff: Option<NavmeshDiff>,
}

/// What a navmesh was baked from, which only the baker can read.
pub(crate) trait Source: Any + Debug + Send + Sync + RefUnwindSafe {}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// How far off the edge a point still counts as on the mesh.
    pub margin: f32,
    /// Ground that differs by more than this in height is another floor.
    pub floor_gap: f32,
}

impl Navmesh {
    /// The outline of each polygon.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Vec3>> {
        self.network.get_polygons().map(Polygon::corners)
    }

    /// The walkable area in square metres, seen from above and summed over all floors.
    pub fn area(&self) -> f32 {
        self.network.get_polygons().map(|p| f64::from(p.area())).sum::<f64>() as f32
    }

    /// Doubts about the units and axes of the level that it was baked from, which are also logged.
    ///
    /// ```
    /// use bt_nav::{BakeWarning, Geometry, Navmesh};
    ///
    /// let room_in_centimetres = Geometry::new().floor([0.0, 0.0], [400.0, 300.0], 0.0);
    /// let mesh = Navmesh::bake(&room_in_centimetres, &Default::default())?;
    /// assert!(matches!(mesh.get_warnings(), [BakeWarning::Centimetres { .. }]));
    /// # Ok::<(), bt_nav::BakeError>(())
    /// ```
    pub fn get_warnings(&self) -> &[BakeWarning] {
        &self.warnings
    }

    /// The same navmesh, with these triangles as what blocks [sight](Level::can_see) besides its
    /// doors. Any that is not finite is left out.
    ///
    /// A baked navmesh has those that it was baked from. One of ready polygons has none at first,
    /// and then each of its edges blocks sight.
    #[must_use]
    pub fn with_walls(self, geometry: &Geometry) -> Self {
        let doors = self.walls.iter().filter(|&(_, door)| door != 0);
        let triangles =
            geometry.triangles().iter().filter(|corners| corners.iter().copied().all(is_near));
        let walls = triangles.map(|&corners| (corners, 0)).chain(doors).collect();
        self.within(Walls::new(walls))
    }

    pub(crate) fn within(self, walls: Walls) -> Self {
        Self { walls: Arc::new(walls), ..self }
    }

    /// Brings searches to full speed on a navmesh that a [`Baker`](crate::Baker) has changed. Until
    /// then paths are as short, but take longer to find near the changes.
    pub fn optimise(&mut self) {
        if !std::mem::replace(&mut self.is_optimised, true) {
            self.build_table();
            self.update_graph_hash();
            self.record_change(None, None);
        }
    }

    fn build_table(&mut self) {
        let table = SearchTable::new(self.network.clone(), self.links.clone());
        self.set_table(table.map(Arc::new), false);
    }

    pub(crate) fn get_table(&self) -> Option<Arc<SearchTable>> {
        self.table.as_ref().map(|overlay| overlay.table.clone())
    }

    /// `may_be_shorter` is false if the navmesh has no ground that the table's lacks.
    pub(crate) fn set_table(&mut self, table: Option<Arc<SearchTable>>, may_be_shorter: bool) {
        self.table = table.map(|it| TableOverlay::new(it, &self.network, may_be_shorter));
    }

    /// Not yet optimised.
    pub(crate) fn new(network: Arc<Network>, doors: Doors, tolerance: Tolerance) -> Self {
        let mut mesh = Self {
            shape: network.hash,
            network,
            links: Arc::default(),
            next_link_number: 0,
            removed_links: Arc::default(),
            doors,
            tolerance,
            table: None,
            is_optimised: false,
            walls: Arc::default(),
            warnings: Arc::default(),
            coverage: None,
            source: None,
            graph_hash: ContentHash::NONE,
            content_hash: ContentHash::NONE,
            changes: Vec::new(),
            diff: None,
        };
        mesh.update_graph_hash();
        mesh.update_content_hash();
        mesh
    }

    /// What a metre costs. It is infinite in a closed door or an excluded area.
    #[inline]
    fn get_price(&self, label: Label, options: &QueryOptions) -> f32 {
        if self.doors.is_closed(label.door) { f32::INFINITY } else { options.cost(label.area) }
    }

    /// `node` must be a polygon.
    #[inline]
    fn get_node_price(&self, node: u32, options: &QueryOptions) -> f32 {
        self.get_price(self.network.get_node(node).get_label(), options)
    }

    /// The cost of crossing a connection from `end`, which is infinite if that is not allowed.
    fn get_link_cost(&self, end: &LinkEnd, options: &QueryOptions) -> f32 {
        let connection: &OffMeshConnection = &self.links.connections[end.connection as usize];
        let ([from, to], price) =
            (connection.get_positions(), self.get_price(connection.label, options));
        if connection.can_enter_at(end.side) && price.is_finite() {
            from.distance(to) * price
        } else {
            f32::INFINITY
        }
    }

    /// The union of the [masks](Label::get_mask) of the labels whose price is not that of area 0.
    #[inline]
    fn get_special_mask(&self, options: &QueryOptions) -> u64 {
        u64::from(self.doors.closed_mask) << 32 | u64::from(options.get_special_area_mask())
    }

    fn find_label(&self, node: u32) -> Option<Label> {
        match node < self.network.get_polygon_count() {
            true => Some(self.network.get_node(node).get_label()),
            false => self.get_connection(node).map(|connection| connection.label),
        }
    }

    #[inline]
    fn get_connection(&self, node: u32) -> Option<&OffMeshConnection> {
        self.links.connections.get(node.checked_sub(self.network.get_polygon_count())? as usize)
    }
}

impl Level for Navmesh {
    type Point = Vec3;
}

impl Parts for Navmesh {
    fn parts(&self) -> (&impl NavQuery, &QueryOptions) {
        (self, &DEFAULT_OPTIONS)
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
