//! The polygons and links that a changed navmesh's search table was built for. With them, the
//! navmesh that is loaded from a file takes the same steps in each search.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    LoadError, Navmesh, OffMeshConnection, Polygon,
    encoding::{DoorMap, StoredLink, StoredPolygon, ensure},
    node_runs::NodeRuns,
    path::TableOverlay,
};
use crate::{collections::box_tree::Bounds, math::point::is_usable};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredBase {
    polygons: Vec<BasePolygon>,
    /// Each with its number.
    links: Vec<(StoredLink, u32)>,
    changed_bounds: Vec<[[f32; 3]; 2]>,
    may_be_shorter: bool,
}

#[derive(Serialize, Deserialize)]
enum BasePolygon {
    /// The navmesh has it too, after so many polygons that the base lacks.
    Kept(u32),
    Replaced(StoredPolygon),
}

impl StoredBase {
    /// `None` unless `mesh` has the table of another navmesh.
    pub fn encode(mesh: &Navmesh, doors: &DoorMap) -> Option<Self> {
        let overlay: &TableOverlay = mesh.table.as_ref().filter(|_| !mesh.is_optimised)?;
        let mut next_node: u32 = 0;
        let encode_polygon =
            |(node, polygon): (u32, &Polygon)| match overlay.find_current_node(node) {
                Some(node) => BasePolygon::Kept(node - std::mem::replace(&mut next_node, node + 1)),
                None => BasePolygon::Replaced(StoredPolygon::encode(polygon, doors)),
            };
        let (changed_bounds, may_be_shorter) = overlay.get_ground_changes();
        let connections = overlay.table.links.connections.iter();
        Some(Self {
            polygons: (0..).zip(overlay.table.network.get_polygons()).map(encode_polygon).collect(),
            links: connections.map(|it| (StoredLink::encode(it, doors), it.number)).collect(),
            changed_bounds: changed_bounds.iter().map(|bounds| bounds.map(Into::into)).collect(),
            may_be_shorter,
        })
    }

    /// Builds the table, for `mesh` to use.
    pub fn decode(
        &self,
        mesh: &Navmesh,
        doors: &DoorMap,
    ) -> Result<Option<TableOverlay>, LoadError> {
        let (mut runs, mut next_node) = (NodeRuns::default(), 0_u32);
        let decode_polygon = |(base_node, polygon): (u32, &BasePolygon)| match polygon {
            BasePolygon::Replaced(polygon) => polygon.decode(doors),
            BasePolygon::Kept(skipped_count) => {
                let node: u32 = next_node.saturating_add(*skipped_count);
                ensure(node < mesh.network.get_polygon_count(), "a base polygon is missing")?;
                runs.push(base_node..base_node + 1, node);
                next_node = node + 1;
                Ok(mesh.network.get_polygon(node).clone())
            }
        };
        let polygons: Vec<Polygon> =
            (0..).zip(&self.polygons).map(decode_polygon).collect::<Result<_, _>>()?;
        let links = self.links.iter().map(|(link, number)| link.decode(*number, doors));
        let connections: Vec<OffMeshConnection> = links.collect::<Result<_, _>>()?;
        let bounds: Vec<Bounds> = self.changed_bounds.iter().map(|it| it.map(Vec3::from)).collect();
        let is_valid: bool =
            bounds.as_flattened().iter().all(|it| is_usable(it.with_y(0.0)) && it.is_finite());
        ensure(is_valid, "the bounds of a changed tile are malformed")?;
        let mut base: Navmesh =
            Navmesh::from_single_tile(polygons, mesh.doors.clone(), mesh.tolerance)
                .or(Err(LoadError::Damaged("its base polygons overlap")))?
                .with_connections(&connections);
        base.optimise();
        let create_overlay =
            |table: Arc<_>| TableOverlay::from_changes(table, runs, bounds, self.may_be_shorter);
        Ok(base.get_table().map(create_overlay))
    }
}
