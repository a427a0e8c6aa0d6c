//! Bakes one tile from the source triangles, without voxels.
//!
//! 1. [`floors`] collects the walkable triangles, [`gaps`] adds more across narrow cracks, and
//!    [`ground`] records what hides or blocks each of them.
//! 2. [`boundary`] probes both sides of every edge at which the ground could end. An edge is a
//!    crossing to another floor, or else a barrier: a wall, a ledge or a low ceiling.
//! 3. [`regions`] splits the tile into rectangles in which connected ground has a single layer.
//! 4. [`outline`] subtracts the barriers, offset by the agent's radius, from each rectangle.
//! 5. [`labels`] cuts the result along areas and doors, and [`polygons`] makes it convex.
//! 6. [`merge`] joins polygons across the regions' borders.
//!
//! Only steps 4 and 5 are polygon booleans, on integers. The others clip intervals on a line, so a
//! rounding error can only move an interval's end. All coordinates are relative to the tile.

mod boundary;
mod floors;
mod gaps;
mod ground;
mod input;
mod islands;
mod labels;
mod merge;
mod outline;
mod polygons;
mod regions;
mod solids;

use glam::IVec2;

use self::{boundary::Boundary, ground::Ground, input::TileInput};
use super::{BakeError, BakeSettings, part::Part};
use crate::navmesh::Polygon;

/// `parts` must include each part within [`BakeSettings::get_tile_border`] of the tile.
pub(super) fn bake_tile(
    coordinates: IVec2,
    parts: &[&Part],
    settings: &BakeSettings,
) -> Result<Vec<Polygon>, BakeError> {
    let input = TileInput::new(coordinates, parts, settings);
    let ground = Ground::new(&input)?;
    let boundary = Boundary::new(&ground)?;
    let mut polygons: Vec<Polygon> = Vec::new();
    for region in regions::find_regions(&ground, &boundary)? {
        let shapes = outline::compute_outline(&region, &boundary, &input);
        let shapes = labels::split_by_labels(shapes, &region, &ground, &boundary);
        for shape in shapes {
            polygons.extend(polygons::build_polygons(&shape, &region, &ground, &boundary));
        }
    }
    Ok(merge::merge_polygons(polygons))
}
