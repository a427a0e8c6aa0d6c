//! Finds the tiles that have ground.

use std::{collections::BTreeSet, ops::RangeInclusive};

use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};

use super::{
    BakeError, BakeSettings,
    diagnosis::compute_size,
    part::{Face, Part},
    settings::TILE_CELLS,
};
use crate::{
    collections::box_tree::Bounds,
    import::geometry::area_vector,
    math::convex::{Rectangle, clip_polygon, compute_signed_area},
    navmesh::TileRange,
};

/// The tiles that geometry within `bounds` can affect.
pub(super) fn find_affected_tiles([min, max]: Bounds, settings: &BakeSettings) -> TileRange {
    let border = settings.get_tile_border() as f32 + 0.05;
    TileRange::from_corners([min.xz() - border, max.xz() + border], settings.get_tile_size())
}

/// The bounds of all heights over `rectangle`.
pub(super) fn extrude_rectangle(rectangle: Rectangle) -> Bounds {
    [(rectangle.min, f32::MIN), (rectangle.max, f32::MAX)]
        .map(|(corner, height)| corner.as_vec2().extend(height).xzy())
}

/// Adds to `tiles` the row and column of each tile of `range` in which `parts` have a face that
/// `is_included`.
pub(super) fn collect_tiles(
    range: TileRange,
    parts: &[&Part],
    is_included: impl Fn(&Face) -> bool,
    settings: &BakeSettings,
    tiles: &mut BTreeSet<[i32; 2]>,
) -> Result<(), BakeError> {
    let tile_size: f64 = settings.get_tile_size();
    let rectangle: Rectangle = range.get_rectangle(tile_size).expand(settings.get_max_extension());
    let (limits, bounds) = (rectangle.get_half_planes(), extrude_rectangle(rectangle));
    let max_tile_count = (settings.max_cells as f64 / (TILE_CELLS * TILE_CELLS)).ceil();
    // Floors above each other share tiles, but each of them is work.
    let mut area_in_tiles: f64 = 0.0;
    for part in parts {
        for (_, vertices) in part.find_faces(bounds).filter(|(face, _)| is_included(face)) {
            let outline = clip_polygon(&vertices.map(|vertex| vertex.xz().as_dvec2()), limits);
            area_in_tiles += compute_signed_area(&outline).abs() / (tile_size * tile_size);
            for (z, columns) in rasterise_polygon(&outline, settings) {
                if area_in_tiles.max(tiles.len() as f64) > max_tile_count {
                    return Err(create_size_error(part, settings));
                }
                let columns = columns.filter(|&x| range.contains(IVec2::new(x, z)));
                tiles.extend(columns.map(|x| [z, x]));
            }
        }
    }
    Ok(())
}

/// The tiles within a bridged crack's width of a convex polygon, row by row.
fn rasterise_polygon(
    outline: &[DVec2],
    settings: &BakeSettings,
) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> {
    let (size, margin) = (settings.get_tile_size(), settings.get_max_extension());
    let get_tiles = move |points: &[DVec2]| {
        let Rectangle { min, max } = Rectangle::from_points(points.iter().copied()).expand(margin);
        [min, max].map(|corner| (corner / size).floor().as_ivec2())
    };
    let [min, max] = get_tiles(outline);
    (min.y..=max.y).map(move |z| {
        let (min, max) =
            (DVec2::new(-1e9, f64::from(z) * size), DVec2::new(1e9, f64::from(z + 1) * size));
        let row = Rectangle { min, max }.expand(margin);
        let [first, last] = get_tiles(&clip_polygon(outline, row.get_half_planes()));
        (z, first.x..=last.x)
    })
}

fn create_size_error(part: &Part, settings: &BakeSettings) -> BakeError {
    let get_area = |vertices: [Vec3; 3]| area_vector(vertices).length();
    let largest = part.get_faces().max_by(|a, b| get_area(a.1).total_cmp(&get_area(b.1)));
    BakeError::TooLarge {
        size: compute_size(part),
        largest: largest.map_or(0, |(face, _)| face.source_index as usize),
        max_cells: settings.max_cells,
    }
}
