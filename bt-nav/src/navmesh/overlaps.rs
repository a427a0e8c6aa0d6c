//! Finds polygons that cover the same ground. Only shared edges join polygons, so those would look
//! connected and not be.

use glam::{DVec2, Vec3};

use super::Polygon;
use crate::{
    collections::box_tree::BoxTree,
    math::{
        convex::{Convex, clip_polygon, compute_centre, get_half_planes},
        plane::rounding,
    },
};

/// A thinner overlap, in metres, is the rounding of a shared edge.
const MIN_OVERLAP_WIDTH: f64 = 0.002;

/// Bounds the time for a fan of slivers, whose bounding boxes all overlap.
const MAX_CANDIDATE_COUNT: usize = 256;

/// Returns the indices of two polygons that overlap within `max_height_difference` of each other.
pub(super) fn find_overlap(polygons: &[Polygon], max_height_difference: f32) -> Option<[usize; 2]> {
    let tree = BoxTree::new(polygons.iter().map(|polygon| [polygon.min, polygon.max]));
    polygons.iter().enumerate().find_map(|(index, polygon)| {
        let margin = Vec3::new(-1e-3, max_height_difference, -1e-3);
        let (mut found, mut candidate_count) = (None, 0_usize);
        tree.any_overlapping([polygon.min - margin, polygon.max + margin], |other| {
            let other = other as usize;
            if other > index && is_overlapping([polygon, &polygons[other]], max_height_difference) {
                found = Some([index, other]);
            }
            candidate_count += 1;
            found.is_some() || candidate_count == MAX_CANDIDATE_COUNT
        });
        found
    })
}

fn is_overlapping(pair: [&Polygon; 2], max_height_difference: f32) -> bool {
    let [first, second]: [Convex; 2] =
        pair.map(|it| it.outline.iter().map(|at| at.as_dvec2()).collect());
    let inset: f64 = MIN_OVERLAP_WIDTH + f64::from(rounding(pair[0].outline[0]));
    // A repeated vertex makes an edge with no direction.
    let half_planes = get_half_planes(&second).filter(|plane| plane.gradient != DVec2::ZERO);
    let shared: Convex = clip_polygon(&first, half_planes.map(|plane| plane.add_constant(-inset)));
    let is_at_same_height = |point: DVec2| {
        let [a, b] = pair.map(|polygon| polygon.height(point.as_vec2()));
        (a - b).abs() <= max_height_difference
    };
    shared.len() >= 3 && is_at_same_height(compute_centre(&shared))
}
