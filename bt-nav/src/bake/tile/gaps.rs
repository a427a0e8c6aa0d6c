//! Bridges cracks between floors: gaps between planks, open risers and sloping kerbs.
//!
//! The lower floor is extended horizontally until it is under the higher one. Later stages treat
//! the extension as any other floor, so a wall in the crack still blocks it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    floors::Floor,
    input::{TileInput, get_bounds},
};
use crate::{
    bake::BakeError,
    collections::{box_tree::BoxTree, intervals::Intervals},
    math::convex::{Line, Linear, Rectangle, compute_centre, get_half_planes},
};

/// The number of evenly spaced distances at which the far side of a crack is probed, and then that
/// of a riser.
const PROBE_COUNT: u8 = 8;

/// Returns the floors that fill the cracks between `floors`, which `tree` indexes.
pub(super) fn bridge_gaps(
    floors: &[Floor],
    tree: &BoxTree,
    input: &TileInput,
) -> Result<Vec<Floor>, BakeError> {
    let (max_extension, gradient) =
        (input.settings.get_max_extension(), input.settings.get_max_gradient());
    let limits = input.get_barrier_rectangle().expand(1.5 * max_extension).get_half_planes();
    // A crack that is no deeper than this is walked through.
    let max_dip: f64 = (2.0 * input.settings.get_height_tolerance()).min(input.get_max_step(0.0));
    let spacing: f64 = input.max_gap / f64::from(PROBE_COUNT);
    let riser_spacing: f64 = (max_extension - input.max_gap) / f64::from(PROBE_COUNT);
    let (mut extensions, mut candidates) = (Vec::<Floor>::new(), Vec::<u32>::new());
    for floor in floors {
        for index in (0..3).filter(|&index| floor.neighbours[index].is_none()) {
            let (line, range) = Line::from_segment(floor.get_edge(index));
            let Some(range) = line.clip(range, limits) else {
                continue;
            };
            let [bottom, top] = floor.get_height_range(&line.get_segment(range));
            let rise = [-input.skin, input.get_max_step(top)];
            let strip = [line, line.offset_left(-max_extension)].map(|it| it.get_segment(range));
            let strip = Rectangle::from_points(strip.into_iter().flatten()).expand(input.skin);
            let heights = [bottom - input.max_gap, top + rise[1]];
            tree.collect_overlapping(get_bounds(strip, heights), &mut candidates);
            input.add_work(candidates.len() * usize::from(PROBE_COUNT));
            candidates.retain(|&other| {
                let is_beyond = |&at: &DVec2| floor.half_planes[index].evaluate(at) < -input.skin;
                floors[other as usize].vertices.iter().any(is_beyond)
            });

            let mut open = Intervals::new(range);
            for probe_index in 0..=2 * PROBE_COUNT {
                if open.is_empty() || (probe_index > PROBE_COUNT && riser_spacing == 0.0) {
                    break;
                }
                // The first probe finds the floors that adjoin, and need no extension.
                let (distance, rise) = match probe_index {
                    0 => (input.skin / 2.0, [-max_dip, rise[1]]),
                    1..=PROBE_COUNT => (spacing * f64::from(probe_index), rise),
                    // Beyond a crack's width, only the top of a steep riser is reached.
                    _ => {
                        let distance =
                            input.max_gap + riser_spacing * f64::from(probe_index - PROBE_COUNT);
                        (distance, [(distance - riser_spacing) * gradient, rise[1]])
                    }
                };
                let probe = line.offset_left(-distance);
                let shift = probe.origin - line.origin;
                let edge_height = floor.height.add_constant(-floor.height.gradient.dot(shift));
                for other in candidates.iter().map(|&other| &floors[other as usize]) {
                    let Some(hit) = (open.get_span())
                        .and_then(|span| other.clip_line(probe, span, input.skin))
                        .and_then(|hit| {
                            probe.clip(hit, other.height.subtract(edge_height).bound(rise))
                        })
                    else {
                        continue;
                    };
                    for part in open.intersect(hit).iter().filter(|_| probe_index > 0) {
                        let edge: [DVec2; 2] = line.get_segment(part);
                        if part[1] - part[0] > input.skin
                            && (probe_index <= PROBE_COUNT || has_riser(floor, edge, shift, input))
                        {
                            extensions.extend(extend_floor(floor, edge, shift));
                        }
                    }
                    open.subtract(hit);
                }
            }
        }
        input.check_work_limit(floor.source_index)?;
    }
    Ok(extensions)
}

/// Whether a steep face is within a step above the middle of what [`extend_floor`] would add.
fn has_riser(floor: &Floor, edge: [DVec2; 2], shift: DVec2, input: &TileInput) -> bool {
    let (point, bottom) =
        (compute_centre(&edge) + shift / 2.0, floor.height.evaluate(compute_centre(&edge)));
    let top: f64 = bottom + input.get_max_step(bottom);
    let column = get_bounds(Rectangle { min: point, max: point }, [bottom, top]);
    input.prism_tree.any_overlapping(column, |_| true)
        || input.tree.any_overlapping(column, |index| {
            let triangle = &input.triangles[index as usize];
            // A triangle that faces up has its interior on the right in the XZ plane.
            !triangle.is_walkable
                && get_half_planes(&triangle.vertices.map(DVec3::xz))
                    .all(|it| it.evaluate(point) <= 0.0)
                && (bottom..=top)
                    .contains(&Linear::from_triangle(triangle.vertices).evaluate(point))
        })
}

/// The two triangles that an `edge` of `floor` sweeps when it moves by `shift`.
fn extend_floor(floor: &Floor, edge: [DVec2; 2], shift: DVec2) -> [Floor; 2] {
    let [start, end] = edge.map(|at| DVec3::new(at.x, floor.height.evaluate(at), at.y));
    let shift = DVec3::new(shift.x, 0.0, shift.y);
    [[end, start, start + shift], [end, start + shift, end + shift]]
        .map(|triangle| Floor::new(triangle, floor.source_index))
}
