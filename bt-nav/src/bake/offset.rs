//! Offsets outlines by the agent's radius.

use std::f64::consts::PI;

use glam::DVec2;

use super::BakeSettings;
use crate::math::convex::Line;

/// Returns the vertices of a convex polygon that contains every point within the agent's radius of
/// `segment`. Its sides are at exactly that distance, and its ends circumscribe half circles.
pub(super) fn offset_segment(
    segment: [DVec2; 2],
    settings: &BakeSettings,
) -> impl Iterator<Item = DVec2> {
    let radius = f64::from(settings.agent_radius);
    // A polygon of `2 * n` sides exceeds its inscribed circle by less than `1.32 * radius / n²`.
    let vertex_count = (1.32 * radius / settings.get_outline_tolerance()).sqrt() / 2.0;
    let vertex_count = 2 * (vertex_count.ceil() as u32).clamp(2, 16);
    let half_turn = DVec2::from_angle(PI / f64::from(2 * vertex_count));
    let direction = Line::from_segment(segment).0.direction;
    let first = half_turn.rotate(-direction.perp()) * radius / half_turn.x;
    let turn = half_turn.rotate(half_turn);
    let spokes = std::iter::successors(Some(first), move |&spoke| Some(turn.rotate(spoke)));
    let centres =
        (0..2 * vertex_count).map(move |index| segment[usize::from(index < vertex_count)]);
    centres.zip(spokes).map(|(centre, spoke)| centre + spoke)
}
