//! Guesses whether a level was exported with the wrong units or axes.

use glam::{DVec3, Vec3};

use super::{BakeError, BakeSettings, part::Part};
use crate::{BakeWarning, import::geometry::area_vector, math::plane::edges};

/// Returns the doubts about `level` that `settings` ask for.
pub(super) fn find_warnings(level: &Part, settings: &BakeSettings) -> Vec<BakeWarning> {
    let orientation = settings.check_orientation.then(|| check_orientation(level));
    let units = settings.check_units.then(|| check_units(level, settings));
    [orientation, units].into_iter().flatten().flatten().collect()
}

/// Names the likeliest reason why `level` has no walkable ground.
pub(super) fn explain_empty_navmesh(level: &Part, settings: &BakeSettings) -> BakeError {
    match check_orientation(level).filter(|_| settings.check_orientation) {
        Some(BakeWarning::UpsideDown) => BakeError::UpsideDown,
        Some(BakeWarning::ZUp) => BakeError::ZUp,
        _ => BakeError::NothingWalkable {
            size: compute_size(level),
            radius: settings.agent_radius,
            height: settings.agent_height,
        },
    }
}

/// The extent of the faces along each axis.
pub(super) fn compute_size(level: &Part) -> Vec3 {
    let vertices = level.get_faces().flat_map(|(_, vertices)| vertices);
    let [min, max] =
        vertices.fold([Vec3::MAX, Vec3::MIN], |[min, max], at| [min.min(at), max.max(at)]);
    (max - min).max(Vec3::ZERO)
}

/// A level in centimetres looks vast, and has almost no edge of the agent's size.
fn check_units(level: &Part, settings: &BakeSettings) -> Option<BakeWarning> {
    let (mut area, mut edge_count, mut long_edge_count) = (0.0_f64, 0_usize, 0_usize);
    for (face, vertices) in level.get_faces() {
        area += if face.is_walkable { f64::from(area_vector(vertices).y) } else { 0.0 };
        let is_long = |&(a, b): &(Vec3, Vec3)| a.distance(b) >= 5.0 * settings.agent_height;
        (edge_count, long_edge_count) =
            (edge_count + 3, long_edge_count + edges(&vertices).filter(is_long).count());
    }
    let is_vast = area.sqrt() >= f64::from(100.0 * settings.agent_height);
    (is_vast && 4 * long_edge_count >= 3 * edge_count)
        .then(|| BakeWarning::Centimetres { size: compute_size(level) })
}

/// A level shows more area upwards, in its floors, than in any other direction, or not much less.
fn check_orientation(level: &Part) -> Option<BakeWarning> {
    let areas = level.get_faces().map(|(_, vertices)| area_vector(vertices).as_dvec3());
    let front: DVec3 = areas.clone().map(|area| area.max(DVec3::ZERO)).sum();
    let back: DVec3 = areas.map(|area| -area.min(DVec3::ZERO)).sum();
    let size = compute_size(level);
    // Long walls face along Z too, but from both sides, and in a level that is deeper than tall.
    let floors_face_z = front.z > 2.0 * back.z || size.y > 2.0 * size.z;
    if front.z > 2.0 * front.y.max(front.x) && floors_face_z {
        Some(BakeWarning::ZUp)
    } else {
        (back.y > 2.0 * front.y).then_some(BakeWarning::UpsideDown)
    }
}
