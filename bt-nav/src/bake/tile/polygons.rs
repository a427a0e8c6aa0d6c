//! Splits a shape into convex polygons, and gives each the source triangles under it as heights.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};
use i_triangle::{advanced::convex::ConvexSplitStrategy, int::triangulatable::IntTriangulatable};

use super::{
    boundary::Boundary,
    floors::Floor,
    ground::Ground,
    labels::find_label,
    outline::{Contour, Shape, to_metres},
    regions::{Region, find_common_plane},
    solids::is_inside_solid,
};
use crate::{
    math::convex::{
        Convex, Line, Linear, Rectangle, clip_polygon, compute_centre, compute_signed_area,
        get_half_planes,
    },
    navmesh::{Label, Polygon, UNITS_PER_METRE},
};

/// Point queries test every edge of a polygon.
pub(super) const MAX_VERTEX_COUNT: usize = 12;

/// Returns nothing if `shape` is off the region's exposed ground, or inside a solid.
pub(super) fn build_polygons(
    shape: &Shape,
    region: &Region,
    ground: &Ground,
    boundary: &Boundary,
) -> Vec<Polygon> {
    let contours: Vec<Contour> = match &shape[..] {
        [contour] if contour.len() == 3 || region.barriers.is_empty() && is_rectangle(contour) => {
            shape.clone()
        }
        _ => (shape.triangulate().into_delaunay())
            .to_convex_polygons_with_max_vertices(MAX_VERTEX_COUNT, ConvexSplitStrategy::Fan),
    };
    let outlines = contours.iter().map(|it| it.iter().copied().map(to_metres).collect::<Convex>());
    let outlines: Vec<Convex> = outlines.filter(|it| compute_signed_area(it) > 0.0).collect();
    let compare_areas =
        |a: &&Convex, b: &&Convex| compute_signed_area(a).total_cmp(&compute_signed_area(b));
    let Some(sample) = outlines.iter().max_by(compare_areas).map(|it| compute_centre(it)) else {
        return Vec::new();
    };
    let Some(floor) = find_exposed_floor(sample, region, ground) else {
        return Vec::new();
    };
    let height = floor.height.evaluate(sample);
    if is_inside_solid(sample, height, ground.input) {
        return Vec::new();
    }
    let (label, origin) = (find_label(sample, height, ground.input), ground.input.origin);
    let build_polygon = |outline: &Convex| {
        let to_cell = |vertex: &DVec2| origin + (vertex * UNITS_PER_METRE).as_ivec2();
        let cells: Arc<[IVec2]> = outline.iter().map(to_cell).collect();
        let surface = build_surface(outline, floor, region, ground, boundary);
        create_polygon(cells, surface, label)
    };
    outlines.iter().map(build_polygon).collect()
}

pub(super) fn create_polygon(
    cells: Arc<[IVec2]>,
    surface: Arc<[[Vec3; 3]]>,
    label: Label,
) -> Polygon {
    let to_world = |cell: &IVec2| -> Vec2 { (cell.as_dvec2() / UNITS_PER_METRE).as_vec2() };
    Polygon::new(cells.iter().map(to_world).collect(), cells, surface, label)
}

fn is_rectangle(contour: &Contour) -> bool {
    matches!(contour[..], [a, b, c, d] if a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x)
}

fn find_exposed_floor<'a>(point: DVec2, region: &Region, ground: &'a Ground) -> Option<&'a Floor> {
    let line = Line { origin: point, direction: DVec2::X };
    let is_under = |&&index: &&u32| {
        ground.get_floor(index).clip_line(line, [0.0; 2], ground.input.skin).is_some()
            && ground.is_exposed(index, point)
    };
    region.floors.iter().find(is_under).map(|&index| ground.get_floor(index))
}

/// Returns triangles whose highest is the ground at each point of `outline`. `fallback` serves a
/// sliver that lies in a crack between floors.
fn build_surface(
    outline: &Convex,
    fallback: &Floor,
    region: &Region,
    ground: &Ground,
    boundary: &Boundary,
) -> Arc<[[Vec3; 3]]> {
    let half_planes: Vec<Linear> = get_half_planes(outline).collect();
    let bounds = Rectangle::from_points(outline.iter().copied());
    let clip_floor = |&index: &u32| {
        let floor = Some(ground.get_floor(index)).filter(|it| it.rectangle.intersects(bounds))?;
        let part = clip_polygon(&floor.vertices, half_planes.iter().copied());
        // A floor that is exposed in only a part of the outline has a crossing in it.
        let has_crossing = || {
            let mut lines =
                boundary.get_crossings(index).iter().map(|it| Line::from_segment(it.segment));
            lines.any(|(line, range)| line.clip(range, half_planes.iter().copied()).is_some())
        };
        let is_used = compute_signed_area(&part) > 1e-10
            && (ground.is_exposed(index, compute_centre(&part)) || has_crossing());
        is_used.then_some((floor, part))
    };
    let parts: Vec<(&Floor, Convex)> = region.floors.iter().filter_map(clip_floor).collect();

    let origin = ground.input.origin.as_dvec2() / UNITS_PER_METRE;
    let mut triangles: Vec<[Vec3; 3]> = Vec::new();
    let mut add_fan = |floor: &Floor, vertices: &[DVec2]| {
        let lift = |vertex: DVec2| {
            let world = (vertex + origin).as_vec2();
            Vec3::new(world.x, floor.height.evaluate(vertex) as f32, world.y)
        };
        let fan = vertices[1..].array_windows().map(|&[b, c]| [vertices[0], b, c].map(lift));
        triangles.extend(fan);
    };
    let tolerance = ground.input.settings.get_height_tolerance();
    let plane = find_common_plane(parts.iter().map(|(floor, part)| (*floor, part)), tolerance);
    match plane.or(parts.is_empty().then_some(fallback)) {
        Some(floor) if floor.height.gradient == DVec2::ZERO => add_fan(floor, &outline[..3]),
        Some(floor) => add_fan(floor, outline),
        None => {
            for (floor, part) in &parts {
                // A small triangle is stored whole, which takes less than the fan of its part.
                let size = |it: Rectangle| (it.max - it.min).max_element();
                let is_small = size(floor.rectangle) <= size(bounds);
                add_fan(floor, if is_small { &floor.vertices } else { part });
            }
        }
    }
    triangles.into()
}
