use glam::Vec3;

use super::{Label, Navmesh};
use crate::{Ink, QueryOptions, query::nav_query::Shape};

/// The polygons from the lowest up, then the edges of the mesh, then the links.
pub(super) fn draw(
    mesh: &Navmesh,
    options: &QueryOptions,
    mut shape: impl FnMut(Shape, &[Vec3], Ink),
) {
    let ink = |label: Label, plain| match label {
        _ if mesh.get_price(label, options).is_infinite() => Ink::Blocked,
        _ if plain == Ink::Link => plain,
        Label { door: 1.., .. } => Ink::Door,
        Label { area: 1.., .. } => Ink::Area(label.area),
        _ => plain,
    };
    let mut polygons: Vec<_> = mesh.network.get_polygons().collect();
    let floor = |height: f32| (height / mesh.tolerance.floor_gap) as i32;
    polygons.sort_by_key(|polygon| (floor(polygon.min.y), polygon.label.door, polygon.label.area));
    for polygon in polygons {
        shape(
            Shape::Polygon,
            &polygon.corners().collect::<Vec<_>>(),
            ink(polygon.label, Ink::Ground),
        );
    }

    for edge in
        (0..mesh.network.get_polygon_count()).flat_map(|node| mesh.find_boundary_edges(node))
    {
        shape(Shape::Line, &edge, Ink::Edge);
    }

    for connection in mesh.links.connections.iter().filter(|connection| connection.is_attached) {
        shape(
            Shape::Line,
            &connection.ends.map(|end| end.position),
            ink(connection.label, Ink::Link),
        );
    }
}
